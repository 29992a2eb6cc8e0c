//! What the terminal needs from the program that embeds it: files, clocks and a random seed.
//!
//! Nothing here writes. Saves go through a `SaveStore`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The desktop or a browser.
pub trait Host: FileSystem + Sync {
    /// A monotonic clock, which may start anywhere.
    fn uptime(&self) -> Duration;
    /// The wall clock, as the time since 1970 UTC.
    fn unix_time(&self) -> Duration;
    /// How far local time is ahead of UTC now.
    fn utc_offset_s(&self) -> i32;
    /// Differs at each call.
    fn random_seed(&self) -> u64;
}

/// The files that the user's disks are read from. Every method follows symbolic links. Which paths
/// a program may read is decided by the caller.
pub trait FileSystem {
    /// None if nothing can be found at the path.
    fn metadata(&self, path: &Path) -> Option<Metadata>;
    /// The absolute path, with no links in it.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// The paths directly inside a folder. Empty if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
    /// The paths down to `depth` levels below `root`, without entering a folder that `keep` rejects.
    /// Links that are broken, form a loop or lead outside `root` are left out.
    fn walk<'a>(
        &'a self,
        root: &'a Path,
        depth: usize,
        keep: fn(&Path) -> bool,
    ) -> Box<dyn Iterator<Item = (PathBuf, FileKind)> + 'a>;
    /// A PNG's width and height, from its header alone.
    fn png_size(&self, path: &Path) -> Option<(u32, u32)>;

    fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|metadata| metadata.kind == FileKind::File)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_some_and(|metadata| metadata.kind == FileKind::Folder)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub kind: FileKind,
    pub bytes: u64,
    /// Since 1970.
    pub modified_ns: Option<u64>,
    /// None where the file system keeps no birth times.
    pub id: Option<FileId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A device, a pipe or a socket, which is never read.
    Special,
}

/// Identifies a file across renames. An inode's number is reused once it is free, but not with the
/// same birth time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileId {
    /// 0 where the system gives none.
    pub inode: u64,
    /// Since 1970.
    pub born_ns: u64,
}
