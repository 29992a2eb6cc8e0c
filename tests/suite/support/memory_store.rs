//! A logbook's host that keeps everything in memory, as a browser's might.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, ensure};
use tauceti::logbook::{
    ByteStore, Entry, Fill, Folders, HostServices, Lock, Logbook, Metadata, PictureFiles, Reader,
};

/// Clones share their contents, as two windows share a disk.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, Vec<u8>>,
    folders: BTreeSet<PathBuf>,
    locks: BTreeSet<PathBuf>,
}

impl MemoryStore {
    /// Its clock stands still, at the start of 1970.
    pub fn logbook(&self, folder: &Path) -> Logbook {
        Logbook::new(HostServices {
            store: Box::new(self.clone()),
            pictures: Box::new(self.clone()),
            now: || jiff::Timestamp::UNIX_EPOCH,
            folders: Folders::under(folder.to_owned()),
        })
    }

    pub fn put(&self, path: &Path, bytes: impl Into<Vec<u8>>) {
        self.contents().files.insert(path.to_owned(), bytes.into());
    }

    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        self.contents().files.clone()
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }

    fn take(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.contents().files.remove(path).ok_or(ErrorKind::NotFound)?)
    }
}

impl ByteStore for MemoryStore {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        let bytes = self.contents().files.get(path).cloned().ok_or(ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn replace(&self, path: &Path, fill: Fill<'_>) -> Result<()> {
        let has_folder = self.contents().folders.contains(path.parent().unwrap());
        ensure!(has_folder, "its folder was never created");
        let mut bytes = Vec::new();
        fill(&mut bytes).map(|()| self.put(path, bytes))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.take(from).map(|bytes| self.put(to, bytes))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.take(path).map(drop)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.contents().folders.extend(path.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        let mut contents = self.contents();
        contents.files.retain(|file, _| !file.starts_with(path));
        contents.folders.retain(|folder| !folder.starts_with(path));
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

    /// Its tests have one thread, so a wait would be a deadlock.
    fn lock(&self, path: &Path) -> io::Result<Lock> {
        Ok(self.try_lock(path)?.expect("the logbook waited for a lock that it holds"))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        self.create_folder(path.parent().unwrap())?;
        let is_free = self.contents().locks.insert(path.to_owned());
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
        self.contents().files.contains_key(path)
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>> {
        Ok(ByteStore::open(self, path)?)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}
