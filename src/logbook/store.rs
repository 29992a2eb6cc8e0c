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

use super::{Logbook, NO_FOLDER, write_whole};

/// The default stands for a file that does not exist yet.
pub(super) trait Document: Serialize + DeserializeOwned + Default {
    /// Rises when an older release would misread the file or drop part of it.
    const FORMAT: u32;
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
        let Some(folder) = &self.data_folder else { return Ok(T::default()) };
        let path = folder.join(name);
        parse(&path)?.or_else(|_| {
            let _lock = lock(&path)?;
            // Another process may have dealt with it meanwhile.
            parse(&path)?.or_else(|damage| Err(set_aside(&path, &damage)?))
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

    /// Returns the document as it was written. If the file was damaged, the change is made to a fresh
    /// one and the error tells of the old.
    pub(super) fn try_update<T: Document>(
        &self,
        name: &str,
        change: impl FnOnce(&mut T) -> Result<()>,
    ) -> Result<T> {
        let path = self.path(name)?;
        let _lock = lock(&path)?;
        let (mut contents, report) = match parse(&path)? {
            Ok(contents) => (contents, Ok(())),
            Err(damage) => (T::default(), Err(set_aside(&path, &damage)?)),
        };
        let saved = change(&mut contents).and_then(|()| {
            let document = Versioned { format: T::FORMAT, contents };
            write_whole(&path, |file| Ok(serde_json::to_writer_pretty(file, &document)?))?;
            Ok(document.contents)
        });
        report.and(saved)
    }

    pub(super) fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.data_folder.as_ref().context(NO_FOLDER)?.join(name))
    }
}

/// The inner error is damage; after the outer one the file must be left alone.
fn parse<T: Document>(path: &Path) -> Result<serde_json::Result<T>> {
    let mut text = Vec::new();
    match File::open(path).and_then(|file| {
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file)
            .read_to_end(&mut text)
    }) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Ok(T::default())),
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
    Ok(serde_json::from_slice::<Versioned<T>>(&text).map(|file| file.contents))
}

/// On a file of its own, since the document's is replaced by each write.
pub(super) fn lock(path: &Path) -> Result<File> {
    let take = || {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(path.with_added_extension("lock"))?;
        file.lock().map(|()| file)
    };
    take().with_context(|| format!("cannot write {}", path.display()))
}

/// Renames the file to a name that is free, and returns the report of that.
fn set_aside(path: &Path, damage: &serde_json::Error) -> Result<anyhow::Error> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let aside: PathBuf = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    std::fs::rename(path, &aside)
        .with_context(|| format!("{} is damaged, and cannot be moved", path.display()))?;
    Ok(anyhow!("a damaged file ({damage}) was set aside as {}", aside.display()))
}
