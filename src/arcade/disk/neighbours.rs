//! The files that a cart may read: those at or below its own folder.

use std::path::{Path, PathBuf};

use super::folder::real_within;
use super::{Disk, Entry, Location};
use crate::arcade::host::FileSystem;

impl Disk {
    /// Reads a file by its path from the cart's folder. The error starts with that path.
    pub(in crate::arcade) fn read_neighbour(&mut self, name: &str) -> Result<&[u8], String> {
        if !self.entries.contains_key(name) {
            let path = self.find_neighbour(name).map_err(|problem| format!("{name}: {problem}"))?;
            self.read_file(&path, name.to_owned()).map_err(|error| format!("{name}: {error}"))?;
        }
        match self.entries.get(name) {
            Some(Entry::File(bytes)) => Ok(bytes),
            _ => Err(format!("{name}: it is a folder")),
        }
    }

    /// Of all that is in the cart's folder, in lower case.
    pub(in crate::arcade) fn neighbour_names(&self) -> Vec<String> {
        let Location::Path(cart) = &self.location else { return Vec::new() };
        let paths = cart.parent().map(|folder| self.host.list(folder)).unwrap_or_default();
        paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_lowercase())).collect()
    }

    /// The canonical path of such a file.
    pub(in crate::arcade) fn neighbour_path(&mut self, name: &str) -> Option<PathBuf> {
        let path = self.find_neighbour(name).ok()?;
        self.host.canonicalize(&path).ok()
    }

    fn find_neighbour(&mut self, name: &str) -> Result<PathBuf, &'static str> {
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
                _ => path = in_any_case(&path, part, self.host),
            }
        }
        match real_within(&root, &path, self.host) {
            Some(real) if self.host.is_file(&real) => Ok(path),
            None if self.host.exists(&path) => Err(OUTSIDE),
            _ => {
                self.watch(path);
                Err(MISSING)
            }
        }
    }
}

/// Falls back on the one name that matches in any letter case. Most carts are made on file systems that
/// ignore case, in an editor that types only lower case.
fn in_any_case(folder: &Path, name: &str, files: &dyn FileSystem) -> PathBuf {
    let exact = folder.join(name);
    if files.exists(&exact) {
        return exact;
    }
    let mut alike = files.list(folder);
    alike.retain(|path| path.file_name().is_some_and(|other| other.eq_ignore_ascii_case(name)));
    if let [only] = &alike[..] { only.clone() } else { exact }
}
