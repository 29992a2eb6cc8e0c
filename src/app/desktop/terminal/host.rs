//! The desktop's files and clocks, as the terminal sees them.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use walkdir::{DirEntry, WalkDir};

use crate::arcade::{FileId, FileKind, FileSystem, Host, Metadata};

pub struct Desktop;

impl Host for Desktop {
    fn uptime(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn unix_time(&self) -> Duration {
        UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn utc_offset_s(&self) -> i32 {
        TimeZone::system().to_offset(Timestamp::now()).seconds()
    }

    fn random_seed(&self) -> u64 {
        RandomState::new().hash_one(())
    }
}

impl FileSystem for Desktop {
    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let metadata = path.metadata().ok()?;
        let id = |born| FileId { inode: inode(&metadata), born_ns: nanoseconds(born) };
        Some(Metadata {
            kind: kind(metadata.file_type()),
            bytes: metadata.len(),
            modified_ns: metadata.modified().ok().map(nanoseconds),
            id: metadata.created().ok().map(id),
        })
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn walk<'a>(
        &'a self,
        root: &'a Path,
        depth: usize,
        keep: fn(&Path) -> bool,
    ) -> Box<dyn Iterator<Item = (PathBuf, FileKind)> + 'a> {
        let belongs = move |entry: &DirEntry| {
            let is_inside = || entry.path().canonicalize().is_ok_and(|real| real.starts_with(root));
            keep(entry.path()) && (!entry.path_is_symlink() || is_inside())
        };
        let walk = WalkDir::new(root).follow_links(true).min_depth(1).max_depth(depth);
        // Broken links and loops come as errors, which `flatten` drops.
        let entries = walk.into_iter().filter_entry(belongs).flatten();
        Box::new(entries.map(|entry| (entry.path().to_owned(), kind(entry.file_type()))))
    }

    fn png_size(&self, path: &Path) -> Option<(u32, u32)> {
        image::image_dimensions(path).ok()
    }
}

fn kind(file_type: fs::FileType) -> FileKind {
    match file_type {
        _ if file_type.is_file() => FileKind::File,
        _ if file_type.is_dir() => FileKind::Folder,
        _ => FileKind::Special,
    }
}

#[cfg(unix)]
fn inode(metadata: &fs::Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(metadata)
}

/// Stable Rust does not give Windows' file index, so there a file's id is only its birth time.
#[cfg(not(unix))]
fn inode(_: &fs::Metadata) -> u64 {
    0
}

fn nanoseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64
}
