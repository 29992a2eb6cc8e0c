//! Versioned JSON documents, safe when two processes write or one is killed.
//!
//! A write replaces the whole file atomically, so a reader needs no lock. A change reads, edits and
//! writes under the document's lock.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{ByteStore, Lock, Logbook, NO_FOLDER};

/// The default stands for a file that does not exist yet.
pub(super) trait Document: Serialize + DeserializeOwned + Default {
    /// Rises when an older release would misread the file or drop part of it.
    const FORMAT: u32;
    /// Whether a second copy, the spare, is written too, from which a damaged file is restored.
    const HAS_SPARE: bool = false;

    /// If so it is not indented, which makes it quicker to read.
    fn is_large(&self) -> bool {
        false
    }
}

const EXTENSION: &str = ".json";
const SPARE_EXTENSION: &str = ".spare.json";

/// A document that could be read.
pub struct Loaded<T> {
    pub contents: T,
    /// What to tell the user, if the file was damaged and was restored from its spare.
    pub repair: Option<anyhow::Error>,
}

#[derive(Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    contents: T,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Logbook {
    /// A damaged file is moved aside, so only this read fails. A file in a newer format is left alone,
    /// and every read fails.
    pub(super) fn read<T: Document>(&self, name: &str) -> Result<T> {
        let Loaded { contents, repair } = self.load(name)?;
        repair.map_or(Ok(contents), Err)
    }

    /// As [`Self::read`], but succeeds if a damaged file can be restored from its spare.
    pub(super) fn load<T: Document>(&self, name: &str) -> Result<Loaded<T>> {
        if let Some(contents) = self.peek(name)? {
            // Reading should work where writing does not.
            _ = self.add_missing_spare::<T>(name);
            return Ok(Loaded { contents, repair: None });
        }
        let path = self.path(name)?;
        let _lock = self.lock(name)?;
        match recover(self.store(), &path)? {
            (None, Some(damage)) => Err(damage),
            (contents, repair) => Ok(Loaded { contents: contents.unwrap_or_default(), repair }),
        }
    }

    /// For a file from a release that kept none.
    fn add_missing_spare<T: Document>(&self, name: &str) -> Result<()> {
        let (store, path) = (self.store(), self.path(name)?);
        let is_missing = |spare: &PathBuf| !store.exists(spare) && store.exists(&path);
        if let Some(spare) = spare_of::<T>(&path).filter(is_missing) {
            let _lock = self.lock(name)?;
            store.write(&spare, |file| {
                Ok(std::io::copy(&mut store.open(&path)?, file).map(drop)?)
            })?;
        }
        Ok(())
    }

    /// Reads without locking or repairing. None if the file is damaged, or only its spare is left.
    pub(super) fn peek<T: Document>(&self, name: &str) -> Result<Option<T>> {
        let Some(folder) = &self.host.folders.data else { return Ok(Some(T::default())) };
        let path = folder.join(name);
        Ok(match parse(self.store(), &path)? {
            Ok(None) if !spare_of::<T>(&path).is_some_and(|spare| self.store().exists(&spare)) => {
                Some(T::default())
            }
            Ok(contents) => contents,
            Err(_) => None,
        })
    }

    pub(super) fn update<T: Document>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T),
    ) -> Result<()> {
        let change = |contents: &mut T| {
            change(contents);
            Ok(())
        };
        self.try_update(name, change).map(drop)
    }

    /// Returns the document as it was written. If the file was damaged, the change is still made, to
    /// its spare or else to a fresh document, and the damage is returned as the error.
    pub(super) fn try_update<T: Document>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T) -> Result<()>,
    ) -> Result<T> {
        let path = self.path(name)?;
        path.parent().into_iter().for_each(|folder| remove_abandoned_files(self.store(), folder));
        let _lock = self.lock(name)?;
        let (contents, damage) = recover(self.store(), &path)?;
        let mut contents: T = contents.unwrap_or_default();
        let saved = change(&mut contents).and_then(|()| save(self.store(), &path, &contents));
        damage.map_or(saved, Err).map(|()| contents)
    }

    /// Waits for the sole right to change a document or a folder.
    pub(super) fn lock(&self, name: &str) -> Result<Lock> {
        let path = self.path(name)?;
        let lock = self.store().lock(&lock_of(&path));
        lock.with_context(|| format!("cannot write {}", path.display()))
    }

    pub(super) fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.host.folders.data.as_ref().context(NO_FOLDER)?.join(name))
    }
}

fn spare_of<T: Document>(path: &Path) -> Option<PathBuf> {
    T::HAS_SPARE.then(|| path.with_extension(&SPARE_EXTENSION[1..]))
}

/// The spare is written first, so that on a full disk the document itself is left unchanged.
fn save<T: Document>(store: &dyn ByteStore, path: &Path, contents: &T) -> Result<()> {
    let text = to_bytes(contents)?;
    let mut paths = spare_of::<T>(path).into_iter().chain([path.to_owned()]);
    paths.try_for_each(|path| store.write(&path, |file| Ok(file.write_all(&text)?)))
}

/// Sets a damaged file aside, and restores it from its spare. Gives the contents if there are any, and a
/// report of any damage. The caller holds the document's lock.
fn recover<T: Document>(
    store: &dyn ByteStore,
    path: &Path,
) -> Result<(Option<T>, Option<anyhow::Error>)> {
    let mut reports = Vec::new();
    let mut read = |path: &Path| match parse::<T>(store, path)? {
        Ok(contents) => anyhow::Ok(contents),
        Err(damage) => {
            reports.push(set_aside(store, path, &damage)?);
            Ok(None)
        }
    };
    if let Some(contents) = read(path)? {
        return Ok((Some(contents), None));
    }
    let spare = spare_of::<T>(path).map(|spare| read(&spare)).transpose()?.flatten();
    if let Some(contents) = &spare {
        save(store, path, contents)?;
        reports.push(format!("{} was restored from its spare", path.display()));
    }
    Ok((spare, (!reports.is_empty()).then(|| anyhow!(reports.join("; ")))))
}

/// Removes the temporary files of writers that were killed. A live writer would hold the document's lock.
fn remove_abandoned_files(store: &dyn ByteStore, folder: &Path) {
    let temporary = store.temporary_files(folder).into_iter();
    for file in temporary.filter(|file| file.target.ends_with(EXTENSION)) {
        let document = folder.join(file.target.replace(SPARE_EXTENSION, EXTENSION));
        if let Ok(Some(_lock)) = store.try_lock(&lock_of(&document)) {
            _ = store.remove_file(&file.path);
        }
    }
}

/// None if there is no file. The inner error means that the file is damaged. The outer one means that it
/// is unreadable or in a newer format, and must be left alone.
fn parse<T: Document>(store: &dyn ByteStore, path: &Path) -> Result<serde_json::Result<Option<T>>> {
    let text = match store.open(path).and_then(utf8) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Ok(None)),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let contents = contents_of::<T>(&text);
    if matches!(contents, Ok(None)) {
        bail!(
            "{} is from a newer Tau Ceti, so this one neither reads nor changes it",
            path.display()
        );
    }
    Ok(contents)
}

pub(super) fn to_bytes<T: Document>(contents: &T) -> serde_json::Result<Vec<u8>> {
    let file = Versioned { format: T::FORMAT, contents };
    if contents.is_large() { serde_json::to_vec(&file) } else { serde_json::to_vec_pretty(&file) }
}

/// For a document that is not in the store.
pub(super) fn from_bytes<T: Document>(bytes: &[u8]) -> Result<T> {
    contents_of(&utf8(bytes)?)?.context("it is from a newer Tau Ceti")
}

fn utf8(file: impl Read) -> std::io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut file = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    file.read_to_end(&mut text).map(|_| text)
}

/// None if it is in a newer format.
fn contents_of<T: Document>(text: &[u8]) -> serde_json::Result<Option<T>> {
    let Version { format } = serde_json::from_slice(text)?;
    (format <= T::FORMAT).then(|| serde_json::from_slice(text)).transpose()
}

/// The lock is a file of its own, since each write replaces the document's.
fn lock_of(path: &Path) -> PathBuf {
    path.with_added_extension("lock")
}

/// Renames a damaged file to a free name, and returns what to tell the user.
fn set_aside(store: &dyn ByteStore, path: &Path, damage: &serde_json::Error) -> Result<String> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let aside: PathBuf = names.find(|name| !store.is_taken(name)).unwrap_or_default();
    store
        .rename(path, &aside)
        .with_context(|| format!("{} is damaged, and cannot be moved", path.display()))?;
    Ok(format!("a damaged file ({damage}) was set aside as {}", aside.display()))
}
