//! Disks: a built-in one, a folder, a lone Lua file or a cart. Each is read into memory when it is
//! inserted.

mod built_in;
mod folder;
mod identity;
mod kind;
mod known;
mod neighbours;
pub(super) mod sketch;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use built_in::BuiltIn;
pub use built_in::STARTER;
use folder::Stamps;
pub use identity::Identity;
pub use kind::{CART_PICTURE_SIZE, is_cart_name};
pub use known::{Claim, KnownGames, Origin};
use sketch::shingles;

use super::host::{FileSystem, Host};

const AUTORUN: &str = "autorun.lua";

#[derive(Debug, thiserror::Error)]
pub enum DiskError {
    #[error("{0} is no folder, file or built-in disk ({names})", names = built_in::ALL.each_ref().map(|disk| disk.name).join(", "))]
    Unknown(PathBuf),
    #[error("{0} is not a folder, a .lua file, or a .p8 or .p8.png cart")]
    Foreign(PathBuf),
    #[error("{0} has no {AUTORUN} to start: add one, or give one of its .lua or .p8 files")]
    NoAutorun(PathBuf),
    #[error("{0} is too large for a disk, which holds {files} files and {megabytes} MB", files = folder::MOST_ENTRIES, megabytes = folder::MOST_BYTES >> 20)]
    TooLarge(PathBuf),
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, std::io::Error),
}

/// Where a disk comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    BuiltIn(&'static BuiltIn),
    /// Absolute, with no link in it.
    Path(PathBuf),
}

impl Location {
    pub fn built_in() -> impl Iterator<Item = Self> {
        built_in::ALL.iter().map(Self::BuiltIn)
    }

    /// A built-in disk's name, or else a path.
    pub fn find(given: &Path, files: &dyn FileSystem) -> Result<Self, DiskError> {
        let is_named = |disk: &&BuiltIn| given.as_os_str().eq_ignore_ascii_case(disk.name);
        if let Some(disk) = built_in::ALL.iter().find(is_named) {
            return Ok(Self::BuiltIn(disk));
        }
        match files.canonicalize(given) {
            Ok(path) if Self::could_be(&path, files) => Ok(Self::Path(path)),
            Ok(_) => Err(DiskError::Foreign(given.to_owned())),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                Err(DiskError::Unknown(given.to_owned()))
            }
            Err(error) => Err(DiskError::Read(given.to_owned(), error)),
        }
    }

    /// Whether it is a folder, a Lua file or a cart.
    pub fn could_be(path: &Path, files: &dyn FileSystem) -> bool {
        kind::could_be_disk(path, files)
    }

    /// Its path, if it is a folder with no program of its own to start.
    pub fn plain_folder(&self, files: &dyn FileSystem) -> Option<&Path> {
        let Self::Path(path) = self else { return None };
        let is_autorun =
            |it: &PathBuf| it.file_name().is_some_and(|name| name.eq_ignore_ascii_case(AUTORUN));
        (files.is_folder(path) && !files.list(path).iter().any(is_autorun)).then_some(path)
    }

    /// Whether it is such a folder, with carts in it.
    pub fn is_folder_of_carts(&self, files: &dyn FileSystem) -> bool {
        let paths = self.plain_folder(files).map(|folder| files.list(folder)).unwrap_or_default();
        paths.iter().any(|path| kind::is_cart_file(path, files))
    }

    pub(super) fn is_cart(&self, files: &dyn FileSystem) -> bool {
        match self {
            Self::BuiltIn(disk) => disk.files[0].0 != AUTORUN,
            Self::Path(path) => kind::is_cart_file(path, files),
        }
    }

    /// A built-in disk's name, or the path. The saves of a disk that has never moved are under it.
    pub fn key(&self) -> String {
        match self {
            Self::BuiltIn(disk) => disk.name.to_owned(),
            Self::Path(path) => path.display().to_string(),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::BuiltIn(disk) => disk.title.to_owned(),
            Self::Path(path) => path.file_name().unwrap_or_default().display().to_string(),
        }
    }

    pub fn read(&self, host: &'static dyn Host) -> Result<Disk, DiskError> {
        let mut disk = Disk {
            host,
            location: self.clone(),
            is_cart: self.is_cart(host),
            is_in_page: false,
            program: AUTORUN.to_owned(),
            entries: BTreeMap::new(),
            stamps: Stamps::new(),
        };
        match self {
            Self::BuiltIn(built_in) => {
                let entry =
                    |&(name, text): &(&str, &str)| (name.to_owned(), Entry::File(text.into()));
                built_in.files[0].0.clone_into(&mut disk.program);
                disk.entries.extend(built_in.files.iter().map(entry));
            }
            Self::Path(path) if host.is_folder(path) => disk.read_folder(path)?,
            Self::Path(path) => {
                disk.program = self.title();
                disk.read_file(path, self.title())?;
            }
        }
        Ok(disk)
    }
}

#[derive(Clone)]
pub(super) enum Entry {
    File(Vec<u8>),
    Folder,
}

#[derive(Clone)]
pub struct Disk {
    pub(super) host: &'static dyn Host,
    pub(super) location: Location,
    pub(super) is_cart: bool,
    /// It is an exported page's, and has no paths.
    pub(super) is_in_page: bool,
    /// The file that starts when the disk is inserted.
    pub(super) program: String,
    /// By path from the root, with forward slashes.
    pub(super) entries: BTreeMap<String, Entry>,
    stamps: Stamps,
}

impl Disk {
    /// Carts that are in memory, by their files' names. The first is the one that starts.
    pub fn of_carts(host: &'static dyn Host, files: Vec<(String, Vec<u8>)>) -> Self {
        let program = files.first().map(|(name, _)| name.clone()).unwrap_or_default();
        Self {
            host,
            location: Location::Path(program.clone().into()),
            is_cart: true,
            is_in_page: true,
            program,
            entries: files.into_iter().map(|(name, bytes)| (name, Entry::File(bytes))).collect(),
            stamps: Stamps::new(),
        }
    }

    /// Whether a path leads to one of the files that it has read.
    pub fn has_read(&self, path: &Path) -> bool {
        let real = |path| self.host.canonicalize(path).ok();
        real(path)
            .is_some_and(|own| self.stamps.keys().any(|other| real(other).as_ref() == Some(&own)))
    }

    /// None for a built-in disk.
    pub fn identity(&self) -> Option<Identity> {
        let Location::Path(path) = &self.location else { return None };
        // Every game from `--new` has this code, so it does not help to tell games apart.
        let starter: BTreeSet<u32> =
            STARTER.iter().flat_map(|(_, code)| shingles(code.as_bytes())).collect();
        let sources = self.files().filter(|(name, _)| name.to_lowercase().ends_with(".lua"));
        let own =
            sources.flat_map(|(_, code)| shingles(code)).filter(|hash| !starter.contains(hash));
        let program = if self.is_folder() { path.join(&self.program) } else { path.clone() };
        Some(Identity::new(path, &program, own.collect(), self.host))
    }

    pub fn is_folder(&self) -> bool {
        matches!(&self.location, Location::Path(path) if self.host.is_folder(path))
    }

    /// The source files that have been read, by name.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.entries.iter().filter_map(|(name, entry)| match entry {
            Entry::File(bytes) => Some((name.as_str(), &bytes[..])),
            Entry::Folder => None,
        })
    }
}
