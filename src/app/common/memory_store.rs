//! A tree of files in memory, for a host with no file system. It notes what changes, so that the host can
//! keep a copy that lasts.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};

use crate::logbook::{ByteStore, Entry, Fill, Lock, Metadata, PictureFiles, Reader};

/// Clones share their contents, as two windows share a disk.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, Arc<[u8]>>,
    folders: BTreeSet<PathBuf>,
    changed: BTreeSet<PathBuf>,
    locks: BTreeSet<PathBuf>,
    others_locks: BTreeSet<PathBuf>,
}

impl MemoryStore {
    /// Makes its folder too.
    pub fn put(&self, path: &Path, bytes: impl Into<Vec<u8>>) {
        self.restore(path, Some(bytes.into().into()));
        self.contents().changed.insert(path.to_owned());
    }

    /// Sets or removes a file, which does not count as a change.
    pub fn restore(&self, path: &Path, bytes: Option<Arc<[u8]>>) {
        let Contents { files, folders, .. } = &mut *self.contents();
        files.remove(path);
        if let Some(bytes) = bytes {
            folders.extend(path.ancestors().skip(1).map(Path::to_owned));
            files.insert(path.to_owned(), bytes);
        }
    }

    pub fn get(&self, path: &Path) -> Option<Arc<[u8]>> {
        self.contents().files.get(path).cloned()
    }

    pub fn files(&self) -> BTreeMap<PathBuf, Arc<[u8]>> {
        self.contents().files.clone()
    }

    pub fn has_changes(&self) -> bool {
        !self.contents().changed.is_empty()
    }

    /// The files that have been written or removed since the last call.
    pub fn take_changes(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut self.contents().changed)
    }

    /// Those that are held now.
    pub fn locks(&self) -> BTreeSet<PathBuf> {
        self.contents().locks.clone()
    }

    /// Those that other copies of the store hold.
    pub fn set_others_locks(&self, locks: BTreeSet<PathBuf>) {
        self.contents().others_locks = locks;
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        let Contents { files, changed, .. } = &mut *self.contents();
        let bytes = files.remove(path).ok_or(ErrorKind::NotFound)?;
        changed.insert(path.to_owned());
        Ok(bytes)
    }
}

impl ByteStore for MemoryStore {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(Cursor::new(self.get(path).ok_or(ErrorKind::NotFound)?)))
    }

    fn replace(&self, path: &Path, fill: Fill<'_>) -> Result<()> {
        let folder = path.parent().unwrap_or(path);
        ensure!(
            self.contents().folders.contains(folder),
            "there is no folder {}",
            folder.display()
        );
        let mut bytes = Vec::new();
        fill(&mut bytes).map(|()| self.put(path, bytes))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.take(from).map(|bytes| self.put(to, &*bytes))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.take(path).map(drop)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.contents().folders.extend(path.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        let Contents { files, folders, changed, .. } = &mut *self.contents();
        changed
            .extend(files.extract_if(.., |file, _| file.starts_with(path)).map(|(file, _)| file));
        folders.retain(|folder| !folder.starts_with(path));
        Ok(())
    }

    fn list(&self, folder: &Path) -> Vec<io::Result<Entry>> {
        let Contents { files, folders, .. } = &*self.contents();
        let inside = files.keys().chain(folders).filter(|path| path.parent() == Some(folder));
        inside
            .map(|path| Ok(Entry { path: path.clone(), is_folder: folders.contains(path) }))
            .collect()
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let contents = self.contents();
        let is_folder = contents.folders.contains(path);
        (is_folder || contents.files.contains_key(path))
            .then_some(Metadata { is_folder, modified: None })
    }

    /// Its host has one thread, so a wait would never end.
    fn lock(&self, path: &Path) -> io::Result<Lock> {
        Ok(self.try_lock(path)?.ok_or(ErrorKind::Deadlock)?)
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        self.create_folder(path.parent().unwrap_or(path))?;
        let Contents { locks, others_locks, .. } = &mut *self.contents();
        let is_free = !others_locks.contains(path) && locks.insert(path.to_owned());
        Ok(is_free.then(|| Box::new(Guard(self.clone(), path.to_owned())) as Lock))
    }
}

struct Guard(MemoryStore, PathBuf);

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.contents().locks.remove(&self.1);
    }
}

impl PictureFiles for MemoryStore {
    fn is_file(&self, path: &Path) -> bool {
        self.get(path).is_some()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>> {
        Ok(ByteStore::open(self, path)?)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}
