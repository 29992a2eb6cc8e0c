//! What the logbook needs from its host. Nothing else in this layer reaches a file, a lock or a clock.
//!
//! A path here is only a key, which messages also show to the user. The store need not be a file system.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

/// The services and places that make a [`super::Logbook`].
pub struct HostServices {
    pub store: Box<dyn ByteStore>,
    pub pictures: Box<dyn PictureFiles>,
    pub now: fn() -> jiff::Timestamp,
    pub folders: Folders,
}

/// Where in the store things go. A folder that is None reads as empty, and cannot be written.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    pub data: Option<PathBuf>,
    pub screenshots: Option<PathBuf>,
    pub exports: Option<PathBuf>,
}

impl Folders {
    pub fn under(data: PathBuf) -> Self {
        Self {
            screenshots: Some(data.join("screenshots")),
            exports: Some(data.join("exports")),
            data: Some(data),
        }
    }
}

/// Files of bytes in a tree of folders, which other processes may be using too.
///
/// Reads and writes are streams, since a painting's densities can take a gigabyte.
pub trait ByteStore: Send + Sync {
    /// Fails with [`io::ErrorKind::NotFound`] only if there is no such file, since the logbook then
    /// starts a fresh one.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>>;

    /// Creates or replaces a file atomically: readers see all of the old or all of the new, and after
    /// a failure, even of `fill`, the old is as it was. Its folder must exist.
    fn replace(&self, path: &Path, fill: Fill<'_>) -> Result<()>;

    /// The logbook sees first that `to` is free.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove_file(&self, path: &Path) -> io::Result<()>;

    /// With any parents that are missing. It may exist already.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// With all that is in it.
    fn remove_folder(&self, path: &Path) -> io::Result<()>;

    /// In no set order. A folder that cannot be read gives one error.
    fn list(&self, folder: &Path) -> Vec<io::Result<Entry>>;

    /// Follows links. None if nothing is there.
    fn metadata(&self, path: &Path) -> Option<Metadata>;

    /// Whether anything has this name, even a link that leads nowhere.
    fn is_taken(&self, path: &Path) -> bool {
        self.metadata(path).is_some()
    }

    /// Waits for the exclusive lock of this name, and creates its folder. The lock ends when it is
    /// dropped or the process dies. The store may leave a file at `path`.
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    /// As [`Self::lock`], but None at once if the lock is held.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>>;

    /// The files that [`Self::replace`] is filling in a folder, or that a killed process left there.
    fn temporary_files(&self, _folder: &Path) -> Vec<TemporaryFile> {
        Vec::new()
    }
}

impl dyn ByteStore + '_ {
    /// [`ByteStore::replace`], with an error that names the file.
    pub fn write(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.replace(path, Box::new(fill))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    pub(super) fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_some()
    }
}

pub trait Reader: Read + Seek {}

impl<T: Read + Seek> Reader for T {}

/// Writes a file's new contents.
pub type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

/// A guard that holds a lock until it is dropped.
pub type Lock = Box<dyn Send + Sync>;

pub struct Entry {
    pub path: PathBuf,
    /// False for a link to a folder.
    pub is_folder: bool,
}

pub struct Metadata {
    pub is_folder: bool,
    /// None if the store keeps no times.
    pub modified: Option<SystemTime>,
}

pub struct TemporaryFile {
    pub path: PathBuf,
    /// The name of the file that it was to replace.
    pub target: String,
}

/// The user's own pictures, which lie outside the store and are only read.
pub trait PictureFiles: Send + Sync {
    /// False for a pipe, which [`Self::open`] can still read once.
    fn is_file(&self, path: &Path) -> bool;

    fn open(&self, path: &Path) -> Result<Box<dyn Read>>;

    /// The one spelling of a path that the library stores. The file need not exist.
    fn canonical(&self, path: &Path) -> PathBuf;
}
