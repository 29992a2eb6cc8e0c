//! Reading a disk from the host's files, and noticing when they are edited.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::kind::is_lua_file;
use super::{AUTORUN, Disk, DiskError, Entry, Location};
use crate::arcade::host::{FileKind, FileSystem};

pub(super) const MOST_ENTRIES: usize = 10_000;
pub(super) const MOST_BYTES: u64 = 128 << 20;

/// Each file's modification time and length when it was read; none if it was looked for and missing.
pub(super) type Stamps = BTreeMap<PathBuf, Option<(u64, u64)>>;

impl Disk {
    pub(super) fn read_folder(&mut self, root: &Path) -> Result<(), DiskError> {
        let files = self.host;
        let mut names =
            walk(root, 1, files).filter_map(|(path, _)| Some(path.file_name()?.to_owned()));
        let autorun = names.find(|name| name.eq_ignore_ascii_case(AUTORUN));
        let autorun = autorun.ok_or_else(|| DiskError::NoAutorun(root.to_owned()))?;
        self.program = autorun.display().to_string();

        let found: Vec<_> = walk(root, usize::MAX, files).collect();
        self.stamps = stamps(&found, files);
        let bytes: u64 = self.stamps.values().flatten().map(|(_, length)| length).sum();
        if found.len() > MOST_ENTRIES || bytes > MOST_BYTES {
            return Err(DiskError::TooLarge(root.to_owned()));
        }
        for (path, kind) in found {
            let names = path.iter().skip(root.iter().count());
            let name = names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/");
            let entry = if kind == FileKind::Folder { Entry::Folder } else { read(&path, files)? };
            self.entries.insert(name, entry);
        }
        Ok(())
    }

    pub(super) fn read_file(&mut self, path: &Path, name: String) -> Result<(), DiskError> {
        self.stamps.insert(path.to_owned(), stamp(path, self.host));
        let held = self.files().map(|(_, bytes)| bytes.len() as u64);
        let bytes = held.sum::<u64>() + stamp(path, self.host).map_or(0, |(_, length)| length);
        if bytes > MOST_BYTES || self.entries.len() >= MOST_ENTRIES {
            return Err(DiskError::TooLarge(path.to_owned()));
        }
        self.entries.insert(name, read(path, self.host)?);
        Ok(())
    }

    /// For a lone Lua file's `require`: adds the named Lua file from the same folder, if it exists.
    /// Other kinds of disk are complete already.
    pub(in crate::arcade) fn fetch_module(&mut self, name: &str) {
        let Location::Path(lone) = &self.location else { return };
        let Some(root) = lone.parent().filter(|_| !self.is_folder()) else { return };
        let is_plain = |part| matches!(part, std::path::Component::Normal(_));
        let path = root.join(name);
        if !Path::new(name).components().all(is_plain)
            || self.stamps.contains_key(&path)
            || self.stamps.len() >= MOST_ENTRIES
        {
            return;
        }
        let is_lua_inside =
            real_within(root, &path, self.host).is_some_and(|real| is_lua_file(&real, self.host));
        if is_lua_inside && self.read_file(&path, name.to_owned()).is_ok() {
            for (end, _) in name.match_indices('/') {
                self.entries.insert(name[..end].to_owned(), Entry::Folder);
            }
        } else {
            self.watch(path);
        }
    }

    /// Watches a file that was not found, since creating it counts as an edit.
    pub(super) fn watch(&mut self, path: PathBuf) {
        if self.stamps.len() < MOST_ENTRIES {
            self.stamps.insert(path.clone(), stamp(&path, self.host));
        }
    }

    /// Whether its source has been edited since it was read.
    pub fn is_stale(&self) -> bool {
        match &self.location {
            Location::Path(root) if self.is_folder() => {
                stamps(&walk(root, usize::MAX, self.host).collect::<Vec<_>>(), self.host)
                    != self.stamps
            }
            _ => self.stamps.iter().any(|(path, &old)| stamp(path, self.host) != old),
        }
    }
}

/// Where a path leads once its links are followed, if that exists and is at or below the root.
pub(super) fn real_within(root: &Path, path: &Path, files: &dyn FileSystem) -> Option<PathBuf> {
    files.canonicalize(path).ok().filter(|real| real.starts_with(root))
}

/// Plain files and folders, without hidden ones and editors' backups. It stops one past the limit,
/// which is enough to show that a folder is too large.
fn walk<'a>(
    root: &'a Path,
    depth: usize,
    files: &'a dyn FileSystem,
) -> impl Iterator<Item = (PathBuf, FileKind)> {
    let is_source = |path: &Path| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        !name.starts_with(b".") && !name.ends_with(b"~")
    };
    let found = files.walk(root, depth, is_source);
    found.filter(|(_, kind)| *kind != FileKind::Special).take(MOST_ENTRIES + 1)
}

fn stamps(found: &[(PathBuf, FileKind)], files: &dyn FileSystem) -> Stamps {
    let plain = found.iter().filter(|(_, kind)| *kind == FileKind::File);
    plain.map(|(path, _)| (path.clone(), stamp(path, files))).collect()
}

fn stamp(path: &Path, files: &dyn FileSystem) -> Option<(u64, u64)> {
    let metadata = files.metadata(path)?;
    Some((metadata.modified_ns?, metadata.bytes))
}

fn read(path: &Path, files: &dyn FileSystem) -> Result<Entry, DiskError> {
    files.read(path).map(Entry::File).map_err(|error| DiskError::Read(path.to_owned(), error))
}
