//! The files that the user has opened, and how the terminal sees them and the clocks.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use js_sys::{Map, Uint8Array};
use tauceti::arcade::{FileKind, FileSystem, Host, Location, Metadata};
use tauceti::logbook::ByteStore;
use web_time::Instant;
use xxhash_rust::xxh3::xxh3_64;

use crate::page;
use crate::storage::{OPENED, STORE};

/// Every tab reads what is kept, and it shares the browser's quota with the logbook.
const MOST_KEPT_BYTES: u64 = 16_000_000;

/// Takes files by their paths, and returns the path of the one that is to be opened. They outlast the tab
/// only if that is a disk, so that the terminal's menu can offer it again.
pub fn keep(name: &str, files: &Map) -> PathBuf {
    let inside = |name: &str| {
        let parts = Path::new(name).components().filter(|it| matches!(it, Component::Normal(_)));
        Path::new(OPENED).join(parts.collect::<PathBuf>())
    };
    let (chosen, mut paths, mut total_bytes) = (inside(name), Vec::new(), 0);
    if Browser.is_folder(&chosen) {
        _ = STORE.remove_folder(&chosen);
    }
    files.for_each(&mut |bytes, name| {
        let (path, bytes) =
            (inside(&name.as_string().unwrap_or_default()), Uint8Array::new(&bytes));
        total_bytes += u64::from(bytes.length());
        STORE.restore(&path, Some(bytes.to_vec().into()));
        paths.push(path);
    });
    let is_disk =
        |disk: Location| disk.plain_folder(&Browser).is_none() || disk.is_folder_of_carts(&Browser);
    if total_bytes <= MOST_KEPT_BYTES && Location::find(&chosen, &Browser).is_ok_and(is_disk) {
        paths.iter().for_each(|path| STORE.put(path, &*STORE.get(path).unwrap_or_default()));
    }
    chosen
}

pub struct Browser;

impl Host for Browser {
    fn uptime(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn unix_time(&self) -> Duration {
        page::now().as_duration().unsigned_abs()
    }

    fn utc_offset_s(&self) -> i32 {
        page::utc_offset_s()
    }

    fn random_seed(&self) -> u64 {
        xxh3_64(&js_sys::Math::random().to_le_bytes())
    }
}

/// It has only what the user opened.
impl FileSystem for Browser {
    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let path = self.canonicalize(path).ok()?;
        let bytes = STORE.get(&path);
        Some(Metadata {
            kind: if bytes.is_some() { FileKind::File } else { FileKind::Folder },
            bytes: bytes.as_ref().map_or(0, |bytes| bytes.len() as u64),
            // No times are kept. This too changes when the file does.
            modified_ns: bytes.map(|bytes| xxh3_64(&bytes[..bytes.len().min(1 << 20)])),
            id: None,
        })
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        let mut real = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir => _ = real.pop(),
                other => real.push(other),
            }
        }
        let is_there = real.starts_with(OPENED) && STORE.metadata(&real).is_some();
        Ok(is_there.then_some(real).ok_or(ErrorKind::NotFound)?)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(STORE.get(&self.canonicalize(path)?).ok_or(ErrorKind::IsADirectory)?.to_vec())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = self.canonicalize(folder).map(|real| STORE.list(&real)).unwrap_or_default();
        entries.into_iter().flatten().map(|entry| entry.path).collect()
    }

    fn walk<'a>(
        &'a self,
        root: &'a Path,
        depth: usize,
        keep: fn(&Path) -> bool,
    ) -> Box<dyn Iterator<Item = (PathBuf, FileKind)> + 'a> {
        let inside = self.list(root).into_iter().filter(move |path| depth > 0 && keep(path));
        Box::new(inside.flat_map(move |path| {
            let kind = if self.is_folder(&path) { FileKind::Folder } else { FileKind::File };
            let below: Vec<_> = self.walk(&path, depth - 1, keep).collect();
            [(path, kind)].into_iter().chain(below)
        }))
    }

    fn png_size(&self, path: &Path) -> Option<(u32, u32)> {
        let file = Cursor::new(STORE.get(&self.canonicalize(path).ok()?)?);
        image::ImageReader::with_format(file, image::ImageFormat::Png).into_dimensions().ok()
    }
}
