//! Reading a disk from the host's files, and noticing when they are edited.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::{AUTORUN, Disk, DiskError, Entry, Location};

pub(super) const MOST_ENTRIES: usize = 10_000;
pub(super) const MOST_BYTES: u64 = 128 << 20;

/// Each file's time and length as it was read; none for one that was looked for and missing.
pub(super) type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

impl Disk {
    pub(super) fn read_folder(&mut self, root: &Path) -> Result<(), DiskError> {
        let autorun = walk(root, 1).find(|entry| entry.file_name().eq_ignore_ascii_case(AUTORUN));
        let autorun = autorun.ok_or_else(|| DiskError::NoAutorun(root.to_owned()))?;
        self.program = autorun.file_name().display().to_string();

        let found: Vec<DirEntry> = walk(root, usize::MAX).collect();
        self.stamps = stamps(&found);
        let bytes: u64 = self.stamps.values().flatten().map(|(_, length)| length).sum();
        if found.len() > MOST_ENTRIES || bytes > MOST_BYTES {
            return Err(DiskError::TooLarge(root.to_owned()));
        }
        for entry in found {
            let names = entry.path().iter().skip(root.iter().count());
            let name = names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/");
            let entry =
                if entry.file_type().is_dir() { Entry::Folder } else { read(entry.path())? };
            self.entries.insert(name, entry);
        }
        Ok(())
    }

    pub(super) fn read_file(&mut self, path: &Path, name: String) -> Result<(), DiskError> {
        self.stamps.insert(path.to_owned(), stamp(path));
        let held = self.files().map(|(_, bytes)| bytes.len() as u64);
        let bytes = held.sum::<u64>() + stamp(path).map_or(0, |(_, length)| length);
        if bytes > MOST_BYTES || self.entries.len() >= MOST_ENTRIES {
            return Err(DiskError::TooLarge(path.to_owned()));
        }
        self.entries.insert(name, read(path)?);
        Ok(())
    }

    /// Adds a Lua file from beside a lone one, if there is such a file. `name` has no `..` in it.
    pub(in crate::arcade) fn summon(&mut self, name: &str) {
        let Location::Path(lone) = &self.location else { return };
        let Some(root) = lone.parent().filter(|_| !lone.is_dir()) else { return };
        let is_plain = |part| matches!(part, std::path::Component::Normal(_));
        let path = root.join(name);
        if !Path::new(name).components().all(is_plain)
            || self.stamps.contains_key(&path)
            || self.stamps.len() >= MOST_ENTRIES
        {
            return;
        }
        let is_lua_inside = real_within(root, &path).is_some_and(|real| is_lua_file(&real));
        if is_lua_inside && self.read_file(&path, name.to_owned()).is_ok() {
            for (end, _) in name.match_indices('/') {
                self.entries.insert(name[..end].to_owned(), Entry::Folder);
            }
        } else {
            self.watch(path);
        }
    }

    /// Writing a file that was missing is an edit too.
    pub(super) fn watch(&mut self, path: PathBuf) {
        if self.stamps.len() < MOST_ENTRIES {
            self.stamps.insert(path.clone(), stamp(&path));
        }
    }

    /// Whether its source has been edited since it was read.
    pub fn is_stale(&self) -> bool {
        match &self.location {
            Location::Path(root) if root.is_dir() => {
                stamps(&walk(root, usize::MAX).collect::<Vec<_>>()) != self.stamps
            }
            _ => self.stamps.iter().any(|(path, &old)| stamp(path) != old),
        }
    }
}

/// Where a path leads once its links are followed, if that exists and is at or below the root.
pub(super) fn real_within(root: &Path, path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().filter(|real| real.starts_with(root))
}

pub(super) fn is_lua_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
        && path.is_file()
}

/// Plain files and folders, to one more than a disk holds. Left out are hidden ones, editors'
/// backups, and links that lead out, nowhere or in a circle.
fn walk(root: &Path, depth: usize) -> impl Iterator<Item = DirEntry> {
    let belongs = move |entry: &DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        !name.starts_with(b".")
            && !name.ends_with(b"~")
            && (entry.file_type().is_file() || entry.file_type().is_dir())
            && (!entry.path_is_symlink() || real_within(root, entry.path()).is_some())
    };
    let walk = WalkDir::new(root).follow_links(true).min_depth(1).max_depth(depth);
    walk.into_iter().filter_entry(belongs).flatten().take(MOST_ENTRIES + 1)
}

fn stamps(entries: &[DirEntry]) -> Stamps {
    let files = entries.iter().filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().to_owned(), stamp(file.path()))).collect()
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn read(path: &Path) -> Result<Entry, DiskError> {
    std::fs::read(path).map(Entry::File).map_err(|error| DiskError::Read(path.to_owned(), error))
}
