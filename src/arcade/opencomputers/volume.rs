//! The files that a program sees: its disk and its overlay, merged in memory. No path that a program
//! gives is ever opened on the host, so none can lead out of the disk.

use std::collections::{BTreeMap, BTreeSet};

use crate::arcade::disk::{Disk, Entry};
use crate::arcade::saves::{Change, Changes, Overlay};

/// What programs may write to one disk.
pub const MOST_WRITTEN_BYTES: usize = 16 << 20;
/// What each path costs besides its contents, which also limits how many there are.
const BYTES_PER_PATH: usize = 1024;
const MOST_PATH_BYTES: usize = 512;
/// This folder is never saved.
const TEMPORARY: &str = "tmp";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("no such file or directory")]
    Missing,
    #[error("is a directory")]
    IsFolder,
    #[error("file or directory with that name already exists")]
    Exists,
    #[error("not enough space")]
    Full,
}

type Result<T> = std::result::Result<T, FileError>;

pub struct Volume {
    disk: Disk,
    overlay: Overlay,
    written_bytes: usize,
    unsaved: BTreeSet<String>,
}

impl Volume {
    pub fn new(mut disk: Disk, overlay: Overlay) -> Self {
        // OpenOS programs expect these.
        for folder in ["", "home", TEMPORARY] {
            disk.entries.entry(folder.to_owned()).or_insert(Entry::Folder);
        }
        // A folder that holds saves may have left the source since.
        for (path, _) in overlay.iter().filter(|(_, change)| **change != Change::Removed) {
            for (end, _) in path.match_indices('/') {
                disk.entries.entry(path[..end].to_owned()).or_insert(Entry::Folder);
            }
        }
        let written_bytes = overlay.values().map(cost).sum();
        Self { disk, overlay, written_bytes, unsaved: BTreeSet::new() }
    }

    pub fn disk(&self) -> &Disk {
        &self.disk
    }

    pub fn written_bytes(&self) -> usize {
        self.written_bytes
    }

    pub fn path_count(&self) -> usize {
        self.disk.entries.len() + self.overlay.len()
    }

    pub fn read(&self, path: &str) -> Result<&[u8]> {
        self.contents(&canonical(path)?)?.ok_or(FileError::IsFolder)
    }

    /// On a lone file's disk, reads a required module from the same folder on the host.
    pub fn fetch_module(&mut self, path: &str) {
        if let Ok(path) = canonical(path) {
            self.disk.fetch_module(&path);
        }
    }

    /// Sorted, with a slash after each folder.
    pub fn list(&self, path: &str) -> Result<Vec<String>> {
        let path = canonical(path)?;
        self.check_folder(&path)?;
        let name = |child: String| {
            let (parent, name) = split(&child);
            let slash = if self.check_folder(&child).is_ok() { "/" } else { "" };
            (parent == path).then(|| format!("{name}{slash}"))
        };
        Ok(self.inside(&path).into_iter().filter_map(name).collect())
    }

    /// Makes an empty file, in place of any that is there.
    pub fn create(&mut self, path: &str) -> Result<()> {
        let path = canonical(path)?;
        self.check_folder(split(&path).0)?;
        if self.check_folder(&path).is_ok() {
            return Err(FileError::IsFolder);
        }
        self.set(path, Change::File(Vec::new()))
    }

    pub fn write(&mut self, path: &str, offset: usize, bytes: &[u8]) -> Result<()> {
        let path = canonical(path)?;
        if !matches!(self.overlay.get(&path), Some(Change::File(_))) {
            self.set(path.clone(), Change::File(self.read(&path)?.to_vec()))?;
        }
        let end = offset.saturating_add(bytes.len());
        let growth = end.saturating_sub(self.read(&path)?.len());
        self.check_room(growth)?;
        self.written_bytes += growth;
        if let Some(Change::File(contents)) = self.overlay.get_mut(&path) {
            contents.resize(contents.len() + growth, 0);
            contents[offset..end].copy_from_slice(bytes);
        }
        self.mark_unsaved(path);
        Ok(())
    }

    /// Makes its parents too.
    pub fn make_folder(&mut self, path: &str) -> Result<()> {
        let path = canonical(path)?;
        if self.contents(&path).is_ok() {
            return Err(FileError::Exists);
        }
        let parent = split(&path).0;
        if self.check_folder(parent).is_err() {
            self.make_folder(parent)?;
        }
        self.set(path, Change::Folder)
    }

    /// Removes all that is in it too.
    pub fn remove(&mut self, path: &str) -> Result<()> {
        let path = canonical(path)?;
        self.contents(&path)?;
        for path in self.inside(&path).into_iter().chain((!path.is_empty()).then_some(path)) {
            let hidden = self.disk.entries.contains_key(&path).then_some(Change::Removed);
            self.put(path, hidden);
        }
        Ok(())
    }

    /// A file may replace a file. Nothing changes unless all of it can be moved.
    pub fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let (from, to) = (canonical(from)?, canonical(to)?);
        let is_file = self.contents(&from)?.is_some();
        self.check_folder(split(&to).0)?;
        let is_taken = self.contents(&to).is_ok_and(|old| old.is_none() || !is_file);
        if is_taken || from.is_empty() || to.starts_with(&format!("{from}/")) {
            return Err(FileError::Exists);
        }
        let (mut moved, mut growth) = (BTreeMap::new(), 0);
        for path in self.inside(&from).into_iter().chain([from.clone()]) {
            let change =
                self.contents(&path)?.map_or(Change::Folder, |bytes| Change::File(bytes.to_vec()));
            growth += cost(&change).saturating_sub(self.overlay.get(&path).map_or(0, cost));
            moved.insert(canonical(&format!("{to}{}", &path[from.len()..]))?, change);
        }
        self.check_room(growth)?;
        self.remove(&from)?;
        moved.into_iter().for_each(|(path, change)| self.put(path, Some(change)));
        Ok(())
    }

    /// What was written since the last call.
    pub fn take_changes(&mut self) -> Changes {
        let with_change = |path: String| (path.clone(), self.overlay.get(&path).cloned());
        std::mem::take(&mut self.unsaved).into_iter().map(with_change).collect()
    }

    /// None for a folder.
    fn contents(&self, path: &str) -> Result<Option<&[u8]>> {
        match (self.overlay.get(path), self.disk.entries.get(path)) {
            (Some(Change::File(bytes)), _) | (None, Some(Entry::File(bytes))) => Ok(Some(bytes)),
            (Some(Change::Folder), _) | (None, Some(Entry::Folder)) => Ok(None),
            (Some(Change::Removed), _) | (None, None) => Err(FileError::Missing),
        }
    }

    fn check_folder(&self, path: &str) -> Result<()> {
        self.contents(path)?.map_or(Ok(()), |_| Err(FileError::Missing))
    }

    fn check_room(&self, growth: usize) -> Result<()> {
        let fits = growth <= MOST_WRITTEN_BYTES.saturating_sub(self.written_bytes);
        fits.then_some(()).ok_or(FileError::Full)
    }

    /// Every path below a folder, however deep.
    fn inside(&self, folder: &str) -> BTreeSet<String> {
        let is_below = |path: &&String| {
            path.strip_prefix(folder).is_some_and(|rest| {
                rest.starts_with('/') || (folder.is_empty() && !rest.is_empty())
            })
        };
        let paths = self.disk.entries.keys().chain(self.overlay.keys()).filter(is_below);
        paths.filter(|path| self.contents(path).is_ok()).cloned().collect()
    }

    fn set(&mut self, path: String, change: Change) -> Result<()> {
        let old_cost = self.overlay.get(&path).map_or(0, cost);
        self.check_room(cost(&change).saturating_sub(old_cost))?;
        self.put(path, Some(change));
        Ok(())
    }

    fn put(&mut self, path: String, change: Option<Change>) {
        self.written_bytes -= self.overlay.remove(&path).as_ref().map_or(0, cost);
        self.written_bytes += change.as_ref().map_or(0, cost);
        self.overlay.extend(change.map(|change| (path.clone(), change)));
        self.mark_unsaved(path);
    }

    fn mark_unsaved(&mut self, path: String) {
        if path.split('/').next() != Some(TEMPORARY) {
            self.unsaved.insert(path);
        }
    }
}

fn cost(change: &Change) -> usize {
    match change {
        Change::File(bytes) => BYTES_PER_PATH + bytes.len(),
        Change::Folder => BYTES_PER_PATH,
        Change::Removed => 0,
    }
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// From the disk's root, which is the empty path. Above the root there is nothing.
fn canonical(path: &str) -> Result<String> {
    if path.len() > MOST_PATH_BYTES {
        return Err(FileError::Missing);
    }
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop().ok_or(FileError::Missing)?,
            _ => names.push(name),
        }
    }
    Ok(names.join("/"))
}
