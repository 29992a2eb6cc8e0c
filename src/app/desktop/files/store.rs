//! The logbook's byte store on the file system.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io;
use std::path::Path;

use super::atomic;
use crate::logbook::{ByteStore, Entry, Fill, Lock, Metadata, Reader, TemporaryFile};

pub struct FileStore;

impl ByteStore for FileStore {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(File::open(path)?))
    }

    fn replace(&self, path: &Path, fill: Fill<'_>) -> anyhow::Result<()> {
        atomic::replace(path, fill)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir_all(path)
    }

    fn list(&self, folder: &Path) -> Vec<io::Result<Entry>> {
        let describe = |entry: DirEntry| {
            Ok(Entry { is_folder: entry.file_type()?.is_dir(), path: entry.path() })
        };
        match folder.read_dir() {
            Ok(entries) => entries.map(|entry| entry.and_then(describe)).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let metadata = path.metadata().ok()?;
        Some(Metadata { is_folder: metadata.is_dir(), modified: metadata.modified().ok() })
    }

    fn is_taken(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file = open_lock_file(path)?;
        file.lock()?;
        Ok(Box::new(file))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let file = open_lock_file(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Box::new(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn temporary_files(&self, folder: &Path) -> Vec<TemporaryFile> {
        atomic::temporary_files(folder)
    }
}

fn open_lock_file(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::options().create(true).append(true).read(true).open(path)
}
