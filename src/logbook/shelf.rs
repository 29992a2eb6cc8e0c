//! The galaxies that the user has kept. Each has a folder: what it is made from, the last few
//! paintings of its picture, and its log.
//!
//! A picture is known again by its bytes if it has moved, and by its path if it has been repainted.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::names::{checked_name, find_named, is_same_name};
use super::store::{Document, lock};
use super::{GalaxySource, Logbook, OpenGalaxy};
use crate::galaxy::Settings;
use crate::system;

const FOLDER: &str = "galaxies";
/// Written twice, since without it a repainted picture could not be matched with its log.
const CARDS: [&str; 2] = ["galaxy.json", "galaxy.spare.json"];
const MOST_PAINTINGS: usize = 4;
/// In place of a file's hash.
pub(super) const BUILT_IN: &str = "built-in";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeptGalaxy {
    #[serde(skip)]
    folder: String,
    pub name: String,
    /// Where its picture and any copies are, the latest last. None for the Milky Way.
    paths: Vec<String>,
    invert: bool,
    settings: Settings,
    /// The latest last.
    paintings: Vec<KeptPainting>,
    /// In Unix time.
    opened_ms: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptPainting {
    /// A hash of the picture's file, and the name of its folder.
    pub file: String,
    pub fingerprint: String,
}

impl Document for KeptGalaxy {
    const FORMAT: u32 = 1;
}

impl KeptGalaxy {
    pub fn source(&self) -> GalaxySource {
        GalaxySource {
            picture: self.paths.last().map(PathBuf::from),
            invert: self.invert,
            settings: self.settings,
        }
    }

    /// Of its latest painting.
    pub fn fingerprint(&self) -> &str {
        self.paintings.last().map_or("", |painting| &painting.fingerprint)
    }

    pub fn folder(&self, logbook: &Logbook) -> PathBuf {
        logbook.path(FOLDER).unwrap_or_default().join(&self.folder)
    }

    pub(super) fn paintings(&self) -> &[KeptPainting] {
        &self.paintings
    }

    pub(super) fn book(&self, logbook: &Logbook) -> GalaxyBook {
        GalaxyBook {
            logbook: logbook.clone(),
            folder: self.folder.clone(),
            name: Some(self.name.clone()),
        }
    }

    pub(super) fn has_options_of(&self, source: &GalaxySource) -> bool {
        (self.invert, self.settings) == (source.invert, source.settings)
    }

    pub(super) fn was_at(&self, path: &Path) -> bool {
        self.paths.contains(&remembered(path))
    }

    fn note_picture(&mut self, open: &OpenGalaxy) {
        if let Some(path) = open.source.picture.as_deref().map(remembered) {
            // A path that it has moved from is free for another picture.
            self.paths.retain(|old| *old != path && Path::new(old).exists());
            self.paths.push(path);
        }
        let known = self.paintings.extract_if(.., |painting| painting.file == open.file).next();
        self.paintings.push(known.unwrap_or_else(|| KeptPainting {
            file: open.file.clone(),
            fingerprint: format!("{:016x}", system::fingerprint(&open.galaxy)),
        }));
    }

    pub(super) fn has_file(&self, file: &str) -> bool {
        self.paintings.iter().any(|painting| painting.file == file)
    }
}

/// One galaxy's part of the logbook.
#[derive(Clone, Debug)]
pub struct GalaxyBook {
    pub logbook: Logbook,
    folder: String,
    /// None until it is kept, and for the built-in galaxy.
    pub(super) name: Option<String>,
}

impl GalaxyBook {
    /// The folder follows from what the galaxy is made of, so two processes that keep it at once agree.
    pub(super) fn fresh(logbook: &Logbook, source: &GalaxySource, file: &str) -> Self {
        let Settings { seed, width_ly, thickness_ly, stars } = source.settings;
        let [width, thickness, stars] =
            [width_ly, thickness_ly, stars].map(|value| value.map_or(0, f64::to_bits));
        let key = format!("{file} {} {seed} {width} {thickness} {stars}", source.invert);
        let folder = if source.is_plain_milky_way() {
            "milky-way".to_owned()
        } else {
            format!("{:016x}", xxh3_64(key.as_bytes()))
        };
        Self { logbook: logbook.clone(), folder, name: None }
    }

    pub(super) fn file(&self, name: &str) -> String {
        format!("{FOLDER}/{}/{name}", self.folder)
    }

    pub(super) fn painting_folder(&self, file: &str) -> Result<PathBuf> {
        self.logbook.path(&self.file(file))
    }
}

impl Logbook {
    /// The last opened first, with what went wrong for any that cannot be read. The plain Milky Way is
    /// always there, and is not among them.
    pub fn galaxies(&self) -> (Vec<KeptGalaxy>, Vec<anyhow::Error>) {
        let (mut galaxies, mut problems) = (Vec::new(), Vec::new());
        let entries = self.path(FOLDER).ok().and_then(|path| path.read_dir().ok());
        for entry in entries.into_iter().flatten().flatten().filter(|entry| entry.path().is_dir()) {
            let folder = entry.file_name().display().to_string();
            let read = |card| {
                self.read::<KeptGalaxy>(&format!("{FOLDER}/{folder}/{card}"))
                    .map_err(|problem| problems.push(problem))
                    .ok()
            };
            let kept = CARDS.into_iter().filter_map(read).find(|kept| !kept.paintings.is_empty());
            galaxies.extend(kept.map(|kept| KeptGalaxy { folder, ..kept }));
        }
        galaxies.sort_by(|a, b| (b.opened_ms, &a.name).cmp(&(a.opened_ms, &b.name)));
        (galaxies, problems)
    }

    pub fn rename_galaxy(&self, old: &str, new: &str) -> Result<()> {
        let (new, _lock) = (checked_name(new)?, lock(&self.path(FOLDER)?)?);
        let (galaxies, _) = self.galaxies();
        let kept = find_named(&galaxies, old, |kept| &kept.name).with_context(|| {
            format!("no galaxy is kept as {old:?}; `tauceti galaxy list` names them")
        })?;
        ensure!(is_free(&new, &galaxies, &kept.folder), "another galaxy is named {new:?}");
        self.shelve(&KeptGalaxy { name: new, ..kept.clone() })
    }

    /// Only under the lock on all galaxies.
    fn shelve(&self, kept: &KeptGalaxy) -> Result<()> {
        CARDS.iter().try_for_each(|card| {
            self.update(&kept.book(self).file(card), |old: &mut KeptGalaxy| old.clone_from(kept))
        })
    }
}

impl OpenGalaxy {
    /// Lists it among the user's galaxies, and keeps its densities. This must come before anything is
    /// written in its log.
    pub fn keep(&mut self) -> Result<()> {
        if self.source.is_plain_milky_way() {
            return Ok(());
        }
        let (book, logbook) = (&self.book, &self.book.logbook);
        // Over all galaxies, so that no two take one name.
        let _lock = lock(&logbook.path(FOLDER)?)?;
        self.painting.keep_in(&book.painting_folder(&self.file)?)?;
        let (galaxies, _) = logbook.galaxies();
        let mut kept =
            galaxies.iter().find(|kept| kept.folder == book.folder).cloned().unwrap_or_else(|| {
                let stem = self.source.suggested_name();
                let mut names = [stem.clone()]
                    .into_iter()
                    .chain((2..).map(|number| format!("{stem} {number}")));
                let name =
                    names.find(|name| is_free(name, &galaxies, &book.folder)).unwrap_or(stem);
                KeptGalaxy {
                    folder: book.folder.clone(),
                    name,
                    invert: self.source.invert,
                    settings: self.source.settings,
                    ..KeptGalaxy::default()
                }
            });
        kept.opened_ms = jiff::Timestamp::now().as_millisecond();
        // One that was reopened from the shelf, perhaps in an old painting, says nothing of its picture.
        if !self.is_from_shelf {
            kept.note_picture(self);
        }
        let dropped: Vec<_> =
            kept.paintings.drain(..kept.paintings.len().saturating_sub(MOST_PAINTINGS)).collect();
        logbook.shelve(&kept)?;
        for painting in
            dropped.iter().filter(|painting| u128::from_str_radix(&painting.file, 16).is_ok())
        {
            // One that is left only takes up room.
            _ = std::fs::remove_dir_all(book.painting_folder(&painting.file)?);
        }
        self.book.name = Some(kept.name);
        Ok(())
    }

    /// Whether its picture was found on the shelf.
    pub fn is_kept(&self) -> bool {
        self.book.name.is_some()
    }
}

fn is_free(name: &str, galaxies: &[KeptGalaxy], own_folder: &str) -> bool {
    !GalaxySource::names_milky_way(name)
        && !galaxies.iter().any(|kept| kept.folder != own_folder && is_same_name(&kept.name, name))
}

/// The same however the way to its folder is spelled, and whether or not the file is still there.
fn remembered(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    resolved().as_ref().unwrap_or(&path).display().to_string()
}
