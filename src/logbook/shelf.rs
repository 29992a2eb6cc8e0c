//! The galaxies that the user has kept. Each has a folder: a card that says what it is made from, the
//! paintings of its picture, and its log.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::names::{MOST_NAME_LETTERS, checked_name, find_named, is_same_name};
use super::store::{Document, Loaded, lock};
use super::{GalaxySource, Logbook, painting};
use crate::galaxy::Settings;

pub(super) const FOLDER: &str = "galaxies";
const CARD: &str = "galaxy.json";
/// In place of a file's hash.
pub(super) const BUILT_IN: &str = "built-in";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeptGalaxy {
    #[serde(skip)]
    pub(super) folder: String,
    pub name: String,
    /// Where its picture and any identical copies were last seen. None for the Milky Way, and a
    /// file name alone if another galaxy has taken its only path.
    pub(super) paths: Vec<String>,
    invert: bool,
    settings: Settings,
    /// The latest last.
    pub(super) paintings: Vec<KeptPainting>,
    /// In Unix time.
    pub(super) opened_ms: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptPainting {
    /// A hash of the picture's file, and the name of its folder.
    pub file: String,
    pub fingerprint: String,
}

impl Document for KeptGalaxy {
    const FORMAT: u32 = 1;
    /// Without its card, a repainted picture could not be matched with its log.
    const HAS_SPARE: bool = true;
}

impl KeptGalaxy {
    /// With no paths or paintings yet, and a name and a folder that no galaxy on the shelf has.
    pub(super) fn new(source: &GalaxySource, file: &str, shelf: &[Self]) -> Self {
        let stem = source.picture.as_deref().and_then(Path::file_stem);
        let stem = stem.map_or_else(|| source.title(), |stem| stem.display().to_string());
        let stem: String =
            stem.chars().filter(|c| !c.is_control()).take(MOST_NAME_LETTERS - 10).collect();
        let name = numbered(&stem, ' ').find(|name| is_free(name, shelf, ""));
        let folder = numbered(&folder_for(source, file), '-')
            .find(|folder| shelf.iter().all(|kept| kept.folder != *folder));
        Self {
            folder: folder.unwrap_or_default(),
            name: name.unwrap_or_default(),
            invert: source.invert,
            settings: source.settings,
            ..Self::default()
        }
    }

    pub fn source(&self) -> GalaxySource {
        GalaxySource {
            picture: self.original().map(PathBuf::from),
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

    /// The one of its paths that is no copy: the one that it is named after, or else the oldest.
    pub(super) fn original(&self) -> Option<&String> {
        let is_namesake =
            |path: &&String| Path::new(path).file_stem().is_some_and(|stem| *stem == *self.name);
        self.paths.iter().find(is_namesake).or(self.paths.first())
    }

    /// `file` is the painting that is open.
    pub(super) fn book(&self, logbook: &Logbook, file: &str) -> GalaxyBook {
        GalaxyBook {
            logbook: logbook.clone(),
            folder: self.folder.clone(),
            painting: file.to_owned(),
            name: Some(self.name.clone()),
        }
    }

    pub(super) fn has_options_of(&self, source: &GalaxySource) -> bool {
        (self.invert, self.settings) == (source.invert, source.settings)
    }

    pub(super) fn was_at(&self, path: &Path) -> bool {
        self.paths.contains(&remembered(path))
    }

    /// From now on the picture at this path is not its own.
    pub(super) fn give_up(&mut self, path: &Path) {
        self.paths.retain(|old| *old != remembered(path));
        if self.paths.is_empty() {
            self.paths.extend(path.file_name().map(|name| name.display().to_string()));
        }
    }

    pub(super) fn has_file(&self, file: &str) -> bool {
        self.paintings.iter().any(|painting| painting.file == file)
    }

    /// False if it has no such painting.
    pub(super) fn make_latest(&mut self, file: &str) -> bool {
        self.paintings.sort_by_key(|painting| painting.file == file);
        self.has_file(file)
    }
}

/// One galaxy's part of the logbook.
#[derive(Clone, Debug)]
pub struct GalaxyBook {
    pub logbook: Logbook,
    pub(super) folder: String,
    /// A hash of the picture's file, or [`BUILT_IN`].
    pub(super) painting: String,
    /// None until it is kept, and for the built-in galaxy.
    pub(super) name: Option<String>,
}

impl GalaxyBook {
    /// Of a galaxy that is not on the shelf.
    pub(super) fn fresh(logbook: &Logbook, source: &GalaxySource, file: &str) -> Self {
        let folder = folder_for(source, file);
        Self { logbook: logbook.clone(), folder, painting: file.to_owned(), name: None }
    }

    /// Keeps the open painting for good, since an entry or a copied place refers to it.
    pub fn pin_painting(&self) {
        self.painting_folder().iter().for_each(|folder| painting::mark_used(folder));
    }

    pub(super) fn file(&self, name: &str) -> String {
        format!("{FOLDER}/{}/{name}", self.folder)
    }

    pub(super) fn painting_folder(&self) -> Result<PathBuf> {
        self.logbook.path(&self.file(&self.painting))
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
            match self.load::<KeptGalaxy>(&format!("{FOLDER}/{folder}/{CARD}")) {
                Ok(Loaded { contents, repair }) => {
                    problems.extend(repair);
                    galaxies.push(KeptGalaxy { folder, ..contents });
                }
                Err(problem) => problems.push(problem),
            }
        }
        galaxies.retain(|kept| !kept.paintings.is_empty());
        galaxies.sort_by(|a, b| (b.opened_ms, &a.name).cmp(&(a.opened_ms, &b.name)));
        (galaxies, problems)
    }

    pub fn rename_galaxy(&self, old: &str, new: &str) -> Result<()> {
        let (new, _lock) = (checked_name(new)?, lock(&self.path(FOLDER)?)?);
        let (galaxies, _) = self.galaxies();
        let kept = named(&galaxies, old)?;
        ensure!(is_free(&new, &galaxies, &kept.folder), "another galaxy is named {new:?}");
        self.shelve(&KeptGalaxy { name: new, ..kept.clone() })
    }

    /// Only under the lock on all galaxies.
    pub(super) fn shelve(&self, kept: &KeptGalaxy) -> Result<()> {
        let card = format!("{FOLDER}/{}/{CARD}", kept.folder);
        self.update(&card, |old: &mut KeptGalaxy| old.clone_from(kept))
    }
}

pub(super) fn named<'a>(shelf: &'a [KeptGalaxy], name: &str) -> Result<&'a KeptGalaxy> {
    find_named(shelf, name, |kept| &kept.name)
        .with_context(|| format!("no galaxy is kept as {name:?}; `tauceti galaxy list` names them"))
}

/// It follows from what the galaxy is made of, so a log is found again even if both its cards are lost.
fn folder_for(source: &GalaxySource, file: &str) -> String {
    if source.is_plain_milky_way() {
        return "milky-way".to_owned();
    }
    let Settings { seed, width_ly, thickness_ly, stars } = source.settings;
    let [width, thickness, stars] =
        [width_ly, thickness_ly, stars].map(|value| value.map_or(0, f64::to_bits));
    let key = format!("{file} {} {seed} {width} {thickness} {stars}", source.invert);
    format!("{:016x}", xxh3_64(key.as_bytes()))
}

/// The stem itself, and then the stem with 2, 3 and so on.
fn numbered(stem: &str, separator: char) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned())
        .chain((2..).map(move |number| format!("{stem}{separator}{number}")))
}

fn is_free(name: &str, galaxies: &[KeptGalaxy], own_folder: &str) -> bool {
    !GalaxySource::names_milky_way(name)
        && !galaxies.iter().any(|kept| kept.folder != own_folder && is_same_name(&kept.name, name))
}

/// The same however the way to its folder is spelled, and whether or not the file is still there.
pub(super) fn remembered(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    resolved().as_ref().unwrap_or(&path).display().to_string()
}
