//! Versioned JSON documents, safe when two processes write or one is killed.
//!
//! A write replaces the whole file by renaming, so a reader needs no lock. A change reads, edits and
//! writes under a lock, which the system lets go of if the process dies.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::file::drafts_in;
use super::{Logbook, NO_FOLDER, write_whole};

/// The default stands for a file that does not exist yet.
pub(super) trait Document: Serialize + DeserializeOwned + Default {
    /// Rises when an older release would misread the file or drop part of it.
    const FORMAT: u32;
    /// Whether it is written twice, so that it can be restored if one file is damaged.
    const HAS_SPARE: bool = false;
}

const EXTENSION: &str = ".json";
const SPARE_EXTENSION: &str = ".spare.json";

/// A document that could be read.
pub struct Loaded<T> {
    pub contents: T,
    /// For the user, if the file was damaged and this came from its spare.
    pub repair: Option<anyhow::Error>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    contents: T,
}

#[derive(Deserialize)]
struct AnyContents {}

impl Logbook {
    /// A damaged file is set aside and is an error this once. A newer one is an error and stays.
    pub(super) fn read<T: Document>(&self, name: &str) -> Result<T> {
        let Loaded { contents, repair } = self.load(name)?;
        repair.map_or(Ok(contents), Err)
    }

    /// As [`Self::read`], but damage that the spare makes good is no error.
    pub(super) fn load<T: Document>(&self, name: &str) -> Result<Loaded<T>> {
        if let Some(contents) = self.peek(name)? {
            // Reading should work where writing does not.
            _ = self.add_missing_spare::<T>(name);
            return Ok(Loaded { contents, repair: None });
        }
        let path = self.path(name)?;
        let _lock = lock(&path)?;
        match recover(&path)? {
            (None, Some(damage)) => Err(damage),
            (contents, repair) => Ok(Loaded { contents: contents.unwrap_or_default(), repair }),
        }
    }

    /// For a file from a release that kept none.
    fn add_missing_spare<T: Document>(&self, name: &str) -> Result<()> {
        let path = self.path(name)?;
        if let Some(spare) = spare_of::<T>(&path).filter(|spare| !spare.exists() && path.exists()) {
            let _lock = lock(&path)?;
            let text = std::fs::read(&path)?;
            write_whole(&spare, |file| Ok(file.write_all(&text)?))?;
        }
        Ok(())
    }

    /// Changes nothing on the disk. None if the file is damaged, or only its spare is left.
    pub(super) fn peek<T: Document>(&self, name: &str) -> Result<Option<T>> {
        let Some(folder) = &self.data_folder else { return Ok(Some(T::default())) };
        let path = folder.join(name);
        Ok(match parse(&path)? {
            Ok(None) if !spare_of::<T>(&path).is_some_and(|spare| spare.exists()) => {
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

    /// Returns the document as it was written. If the file was damaged, the change is made to its
    /// spare or else to a fresh one, and the error tells of the old.
    pub(super) fn try_update<T: Document>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T) -> Result<()>,
    ) -> Result<T> {
        let path = self.path(name)?;
        path.parent().into_iter().for_each(clear_abandoned_drafts);
        let _lock = lock(&path)?;
        let (contents, damage) = recover(&path)?;
        let mut contents: T = contents.unwrap_or_default();
        let saved = change(&mut contents).and_then(|()| save(&path, &contents));
        damage.map_or(saved, Err).map(|()| contents)
    }

    pub(super) fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.data_folder.as_ref().context(NO_FOLDER)?.join(name))
    }
}

fn spare_of<T: Document>(path: &Path) -> Option<PathBuf> {
    T::HAS_SPARE.then(|| path.with_extension(&SPARE_EXTENSION[1..]))
}

/// The spare goes first, so that a full disk fails the change before the document has it.
fn save<T: Document>(path: &Path, contents: &T) -> Result<()> {
    let text = serde_json::to_vec_pretty(&Versioned { format: T::FORMAT, contents })?;
    let mut paths = spare_of::<T>(path).into_iter().chain([path.to_owned()]);
    paths.try_for_each(|path| write_whole(&path, |file| Ok(file.write_all(&text)?)))
}

/// Sets a damaged file aside, and restores it from its spare. Gives the contents if there are any, and a
/// report of any damage. Only under the document's lock.
fn recover<T: Document>(path: &Path) -> Result<(Option<T>, Option<anyhow::Error>)> {
    let mut reports = Vec::new();
    let mut read = |path: &Path| match parse::<T>(path)? {
        Ok(contents) => anyhow::Ok(contents),
        Err(damage) => {
            reports.push(set_aside(path, &damage)?);
            Ok(None)
        }
    };
    if let Some(contents) = read(path)? {
        return Ok((Some(contents), None));
    }
    let spare = spare_of::<T>(path).map(|spare| read(&spare)).transpose()?.flatten();
    if let Some(contents) = &spare {
        save(path, contents)?;
        reports.push(format!("{} was restored from its spare", path.display()));
    }
    Ok((spare, (!reports.is_empty()).then(|| anyhow!(reports.join("; ")))))
}

/// A draft whose document nobody has locked is from a writer that was killed.
fn clear_abandoned_drafts(folder: &Path) {
    for (draft, name) in drafts_in(folder).filter(|(_, name)| name.ends_with(EXTENSION)) {
        let document = folder.join(name.replace(SPARE_EXTENSION, EXTENSION));
        if let Ok(lock) = lock_file(&document)
            && lock.try_lock().is_ok()
        {
            _ = std::fs::remove_file(draft);
        }
    }
}

/// None if there is no file. The inner error is damage; after the outer one the file must be left alone.
fn parse<T: Document>(path: &Path) -> Result<serde_json::Result<Option<T>>> {
    let mut text = Vec::new();
    match File::open(path).and_then(|file| {
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file)
            .read_to_end(&mut text)
    }) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Ok(None)),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    if serde_json::from_slice::<Versioned<AnyContents>>(&text)
        .is_ok_and(|file| file.format > T::FORMAT)
    {
        bail!(
            "{} is from a newer Tau Ceti, so this one neither reads nor changes it",
            path.display()
        );
    }
    Ok(serde_json::from_slice::<Versioned<T>>(&text).map(|file| Some(file.contents)))
}

/// Waits for the sole right to change a document or a folder, which lasts until the result is dropped.
pub(super) fn lock(path: &Path) -> Result<File> {
    let file = lock_file(path).and_then(|file| file.lock().map(|()| file));
    file.with_context(|| format!("cannot write {}", path.display()))
}

/// A file of its own, since the document's is replaced by each write.
fn lock_file(path: &Path) -> std::io::Result<File> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::options().create(true).append(true).read(true).open(path.with_added_extension("lock"))
}

/// Renames the file to a name that is free, and returns the report of that.
fn set_aside(path: &Path, damage: &serde_json::Error) -> Result<String> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let aside: PathBuf = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    std::fs::rename(path, &aside)
        .with_context(|| format!("{} is damaged, and cannot be moved", path.display()))?;
    Ok(format!("a damaged file ({damage}) was set aside as {}", aside.display()))
}
