//! The whole logbook as one file, which carries it between machines, and to and from a browser.
//!
//! It is JSON: `format`, and `logbook`, which holds each file by its path. Loading one removes nothing.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::saves::OverlayFile;
use super::ship::{Controls, ShipFile};
use super::stored::Stored;
use super::{KeptGalaxy, Log, Logbook, Preferences, Trail};
use crate::arcade::{Change, KnownGames, Records};

const MOST_BYTES: u64 = 1 << 30;

#[derive(Default, Serialize, Deserialize)]
struct Archive {
    logbook: BTreeMap<String, Stored>,
}

impl Document for Archive {
    const FORMAT: u32 = 1;
}

/// Merges one file into a logbook, and adds a line for whatever of it could not be taken.
type Merge = Box<dyn FnOnce(&Logbook, &str, &mut Vec<String>) -> Result<()>>;
type Parser = fn(Vec<u8>) -> Result<Merge>;

impl Logbook {
    pub fn save_archive(&self, out: &mut dyn Write) -> Result<()> {
        let mut archive = Archive::default();
        self.gather("", &mut archive)?;
        Ok(out.write_all(&document::to_bytes(&archive)?)?)
    }

    /// Merges it into this logbook. Returns a line for each thing of which only one can be kept.
    pub fn load_archive(&self, path: &Path) -> Result<Vec<String>> {
        // All is read before anything is written.
        let read = || {
            let bytes = self.read_at_most(path, MOST_BYTES)?;
            let archive: Archive = document::from_bytes(&bytes)?;
            let parse = |(name, stored): (String, Stored)| {
                let (Some(parser), Change::File(bytes)) = (parser_of(&name), stored.into_change())
                else {
                    bail!("{name:?} is no part of a logbook");
                };
                Ok((parser(bytes).with_context(|| name.clone())?, name))
            };
            archive.logbook.into_iter().map(parse).collect::<Result<Vec<_>>>()
        };
        let mut files =
            read().with_context(|| format!("cannot load {} as a logbook", path.display()))?;
        // A manifest comes after the paintings that it lists.
        files.sort_by_key(|(_, name)| name.ends_with(".json"));
        let (mut clashes, _lock) = (Vec::new(), self.lock_library()?);
        files.into_iter().try_for_each(|(merge, name)| merge(self, &name, &mut clashes))?;
        Ok(clashes)
    }

    fn gather(&self, folder: &str, archive: &mut Archive) -> Result<()> {
        let (store, path) = (self.store(), self.path(folder)?);
        let cannot_read = |path: &Path| format!("cannot read {}", path.display());
        for entry in if store.exists(&path) { store.list(&path) } else { Vec::new() } {
            let path = entry.with_context(|| cannot_read(&path))?.path;
            let name = format!("{folder}{}", path.file_name().unwrap_or_default().display());
            let is_folder = store.metadata(&path).is_some_and(|it| it.is_folder);
            if is_folder && name.matches('/').count() < 3 {
                self.gather(&(name + "/"), archive)?;
            } else if let Some(parser) = parser_of(&name) {
                let mut bytes = Vec::new();
                let read = store.open(&path).and_then(|mut file| file.read_to_end(&mut bytes));
                // One damaged file would keep the whole archive from loading.
                let checked = read.map_err(Into::into).and_then(|_| parser(bytes.clone()));
                checked.map(drop).with_context(|| cannot_read(&path))?;
                archive.logbook.insert(name, Stored::of(&Change::File(bytes)));
            }
        }
        Ok(())
    }
}

/// None for locks, spares, exports and all else that does not travel.
fn parser_of(name: &str) -> Option<Parser> {
    let is_plain = |part: &&str| {
        let is_allowed = |c: char| c.is_alphanumeric() || " -_.".contains(c);
        part.starts_with(char::is_alphanumeric) && part.chars().all(is_allowed)
    };
    let parts: Vec<&str> = name.split('/').collect();
    let parser: Parser = match parts[..] {
        ["settings.json"] => if_absent::<Preferences>,
        ["controls.json"] => if_absent::<Controls>,
        ["disks.json"] => games,
        ["scores.json"] => scores,
        ["disks", file] if file.split_once('.').is_some_and(|(_, end)| end == "json") => overlay,
        ["galaxies", _, "log.json"] => log,
        ["galaxies", _, "trail.json"] => if_absent::<Trail>,
        ["galaxies", _, "ship.json"] => ship,
        ["galaxies", _, "galaxy.json"] => manifest,
        ["galaxies", _, _, "glow.png" | "densities.png"] => painting,
        _ => return None,
    };
    parts.iter().all(is_plain).then_some(parser)
}

fn merging<T: Document + 'static>(
    bytes: &[u8],
    merge: fn(&mut T, T) -> Option<String>,
) -> Result<Merge> {
    let theirs: T = document::from_bytes(bytes)?;
    Ok(Box::new(move |logbook, name, clashes| {
        logbook.update(name, |ours| clashes.extend(merge(ours, theirs)))
    }))
}

fn if_absent<T: Document + 'static>(bytes: Vec<u8>) -> Result<Merge> {
    let theirs: T = document::from_bytes(&bytes)?;
    Ok(Box::new(move |logbook, name, _| match logbook.store().exists(&logbook.path(name)?) {
        true => Ok(()),
        false => logbook.update(name, |ours| *ours = theirs),
    }))
}

fn scores(bytes: Vec<u8>) -> Result<Merge> {
    merging(&bytes, |ours: &mut Records, theirs| {
        theirs.best_scores.iter().for_each(|(disk, &score)| ours.submit(disk, score));
        None
    })
}

/// A game that is then opened from another path is recognised by its code.
fn games(bytes: Vec<u8>) -> Result<Merge> {
    merging(&bytes, |ours: &mut KnownGames, mut theirs| {
        theirs.games.append(&mut ours.games);
        *ours = theirs;
        None
    })
}

fn overlay(bytes: Vec<u8>) -> Result<Merge> {
    merging(&bytes, |ours: &mut OverlayFile, theirs| {
        let mut differs = false;
        for (path, stored) in theirs.paths {
            differs |= *ours.paths.entry(path).or_insert_with(|| stored.clone()) != stored;
        }
        ours.disk = theirs.disk;
        differs.then(|| format!("{} keeps the saves that it had here", ours.disk))
    })
}

fn log(bytes: Vec<u8>) -> Result<Merge> {
    merging(&bytes, Log::merge)
}

fn ship(bytes: Vec<u8>) -> Result<Merge> {
    merging(&bytes, |ours: &mut ShipFile, theirs| {
        let theirs = theirs.saved?;
        let ours = ours.saved.get_or_insert_with(|| theirs.clone());
        (*ours != theirs).then(|| {
            format!(
                "the ship stays at {}, and the file's, at {}, was not taken",
                ours.star.name, theirs.star.name
            )
        })
    })
}

fn manifest(bytes: Vec<u8>) -> Result<Merge> {
    let mut theirs: KeptGalaxy = document::from_bytes(&bytes)?;
    Ok(Box::new(move |logbook, name, _| {
        name.split('/').nth(1).unwrap_or_default().clone_into(&mut theirs.folder);
        logbook.adopt(theirs)
    }))
}

/// A painting's folder is named by a hash of it, so one that is here already is the same.
fn painting(bytes: Vec<u8>) -> Result<Merge> {
    Ok(Box::new(move |logbook, name, _| {
        let (store, path) = (logbook.store(), logbook.path(name)?);
        let folder = path.parent().unwrap_or(&path);
        super::painting::PaintingFolder::new(logbook, folder.to_owned()).pin();
        if store.exists(&path) {
            return Ok(());
        }
        store.create_folder(folder)?;
        store.write(&path, |file| Ok(file.write_all(&bytes)?))
    }))
}
