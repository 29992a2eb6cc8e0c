//! The files that a cart may read: those at or below its own folder.

use std::path::{Path, PathBuf};

use super::folder::real_within;
use super::{Disk, Entry, Location};

impl Disk {
    /// By a path from the cart's folder. The error starts with that path.
    pub(in crate::arcade) fn beside(&mut self, name: &str) -> Result<&[u8], String> {
        if !self.entries.contains_key(name) {
            let path = self.find_beside(name).map_err(|problem| format!("{name}: {problem}"))?;
            self.read_file(&path, name.to_owned()).map_err(|error| format!("{name}: {error}"))?;
        }
        match self.entries.get(name) {
            Some(Entry::File(bytes)) => Ok(bytes),
            _ => Err(format!("{name}: it is a folder")),
        }
    }

    /// Where such a file really is.
    pub(in crate::arcade) fn path_beside(&mut self, name: &str) -> Option<PathBuf> {
        self.find_beside(name).ok()?.canonicalize().ok()
    }

    fn find_beside(&mut self, name: &str) -> Result<PathBuf, &'static str> {
        const OUTSIDE: &str = "it is outside the cart's folder";
        const MISSING: &str = "there is no such file";
        let Location::Path(cart) = &self.location else { return Err(MISSING) };
        let root = cart.parent().ok_or(MISSING)?.to_owned();
        let mut path = root.clone();
        for (index, part) in name.split(['/', '\\']).enumerate() {
            match part {
                "" if index == 0 => return Err(OUTSIDE),
                "" | "." => {}
                ".." if path != root => _ = path.pop(),
                _ if part == ".." || part.contains(':') => return Err(OUTSIDE),
                _ if part.starts_with('.') => return Err("a cart cannot read hidden files"),
                _ => path = in_any_case(&path, part),
            }
        }
        match real_within(&root, &path) {
            Some(real) if real.is_file() => Ok(path),
            None if path.exists() => Err(OUTSIDE),
            _ => {
                self.watch(path);
                Err(MISSING)
            }
        }
    }
}

/// Most carts are made where case does not matter, in an editor that types only small letters.
fn in_any_case(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact;
    }
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let alike: Vec<_> =
        entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).collect();
    if let [only] = &alike[..] { only.path() } else { exact }
}
