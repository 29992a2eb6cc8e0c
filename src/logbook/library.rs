//! The library: the galaxies that the user has kept. Each has a folder with its log, its paintings (the
//! versions of its picture), and a manifest that says what it is made from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::document::{Document, Loaded};
use super::names::{MOST_NAME_LETTERS, checked_name, find_named};
use super::painting::PaintingFolder;
use super::{GalaxySource, Lock, Logbook};
use crate::galaxy::Settings;
use crate::galaxy::atlas::is_same_name;

pub(super) const FOLDER: &str = "galaxies";
const MANIFEST: &str = "galaxy.json";
/// Stands for the hash of the built-in picture.
pub(super) const BUILT_IN: &str = "built-in";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeptGalaxy {
    #[serde(skip)]
    pub(super) folder: String,
    pub name: String,
    /// Where its picture and any identical copies were last seen. Empty for the Milky Way, and a
    /// file name alone if another galaxy has taken its only path.
    pub(super) paths: Vec<String>,
    invert: bool,
    settings: Settings,
    /// The one that was painted or opened most recently is last.
    pub(super) paintings: Vec<KeptPainting>,
    /// When it was last opened, in Unix time.
    pub(super) opened_ms: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptPainting {
    /// A hash of the picture's file, and the name of its folder.
    #[serde(rename = "file")]
    pub hash: String,
    pub fingerprint: String,
    /// It is a shared file of the Milky Way, which needs no densities.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_built_in: bool,
}

impl Document for KeptGalaxy {
    const FORMAT: u32 = 1;
    /// Without its manifest, a repainted picture could not be matched with its log.
    const HAS_SPARE: bool = true;
}

impl KeptGalaxy {
    /// Picks a name and a folder that are free in the library. It has no paths or paintings yet.
    pub(super) fn new(source: &GalaxySource, hash: &str, library: &[Self]) -> Self {
        let stem = source.picture.as_deref().and_then(Path::file_stem);
        let stem = stem.map_or_else(|| source.title(), |stem| stem.display().to_string());
        let stem: String =
            stem.chars().filter(|c| !c.is_control()).take(MOST_NAME_LETTERS - 10).collect();
        let name = numbered(&stem, ' ').find(|name| is_free(name, library, ""));
        let folder = numbered(&folder_for(source, hash), '-')
            .find(|folder| library.iter().all(|kept| kept.folder != *folder));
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

    /// The fingerprint of its latest painting.
    pub fn fingerprint(&self) -> &str {
        self.paintings.last().map_or("", |painting| &painting.fingerprint)
    }

    pub fn folder(&self, logbook: &Logbook) -> PathBuf {
        logbook.path(FOLDER).unwrap_or_default().join(&self.folder)
    }

    pub(super) fn painting_folder(&self, logbook: &Logbook, hash: &str) -> PaintingFolder {
        PaintingFolder::new(logbook, self.folder(logbook).join(hash))
    }

    /// The path of the original picture, as against its copies: the one that the galaxy is named after,
    /// or else the oldest.
    pub(super) fn original(&self) -> Option<&String> {
        let is_namesake =
            |path: &&String| Path::new(path).file_stem().is_some_and(|stem| *stem == *self.name);
        self.paths.iter().find(is_namesake).or(self.paths.first())
    }

    /// `hash` names the painting that is open.
    pub(super) fn book(&self, logbook: &Logbook, hash: &str) -> GalaxyBook {
        GalaxyBook {
            logbook: logbook.clone(),
            folder: self.folder.clone(),
            painting: hash.to_owned(),
            name: Some(self.name.clone()),
        }
    }

    pub(super) fn has_options_of(&self, source: &GalaxySource) -> bool {
        (self.invert, self.settings) == (source.invert, source.settings)
    }

    pub(super) fn was_at(&self, logbook: &Logbook, path: &Path) -> bool {
        self.paths.contains(&logbook.stored_path(path))
    }

    /// From now on the picture at this path is not its own.
    pub(super) fn give_up(&mut self, logbook: &Logbook, path: &Path) {
        self.paths.retain(|old| *old != logbook.stored_path(path));
        if self.paths.is_empty() {
            self.paths.extend(path.file_name().map(|name| name.display().to_string()));
        }
    }

    pub(super) fn has_painting(&self, hash: &str) -> bool {
        self.paintings.iter().any(|painting| painting.hash == hash)
    }

    /// False if it has no such painting.
    pub(super) fn make_latest(&mut self, hash: &str) -> bool {
        self.paintings.sort_by_key(|painting| painting.hash == hash);
        self.has_painting(hash)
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
    /// The book of a galaxy that is not in the library.
    pub(super) fn fresh(logbook: &Logbook, source: &GalaxySource, hash: &str) -> Self {
        let folder = folder_for(source, hash);
        Self { logbook: logbook.clone(), folder, painting: hash.to_owned(), name: None }
    }

    /// Exempts the open painting from pruning, since an entry or a copied place refers to it.
    pub fn pin_painting(&self) {
        self.painting_folder().iter().for_each(PaintingFolder::pin);
    }

    pub(super) fn file(&self, name: &str) -> String {
        format!("{FOLDER}/{}/{name}", self.folder)
    }

    pub(super) fn painting_folder(&self) -> Result<PaintingFolder> {
        Ok(PaintingFolder::new(&self.logbook, self.logbook.path(&self.file(&self.painting))?))
    }
}

impl Logbook {
    /// The library, most recently opened first, and an error for each manifest that was damaged or
    /// unreadable. The plain Milky Way needs no entry, and is not listed.
    pub fn galaxies(&self) -> (Vec<KeptGalaxy>, Vec<anyhow::Error>) {
        let (mut galaxies, mut problems) = (Vec::new(), Vec::new());
        let entries = self.path(FOLDER).map(|path| self.store().list(&path)).unwrap_or_default();
        // A galaxy's folder may be a link, which an entry's own `is_folder` does not follow.
        let is_folder = |path: &PathBuf| self.store().metadata(path).is_some_and(|it| it.is_folder);
        for path in entries.into_iter().flatten().map(|entry| entry.path).filter(is_folder) {
            let folder = path.file_name().unwrap_or_default().display().to_string();
            match self.load::<KeptGalaxy>(&format!("{FOLDER}/{folder}/{MANIFEST}")) {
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
        let (new, _lock) = (checked_name(new)?, self.lock_library()?);
        let (galaxies, _) = self.galaxies();
        let kept = named(&galaxies, old)?;
        ensure!(is_free(&new, &galaxies, &kept.folder), "another galaxy is named {new:?}");
        self.save_manifest(&KeptGalaxy { name: new, ..kept.clone() })
    }

    /// Adds a galaxy from another logbook, or only the paintings that this one lacks. The caller holds
    /// the library's lock.
    pub(super) fn adopt(&self, mut theirs: KeptGalaxy) -> Result<()> {
        let (library, _) = self.galaxies();
        theirs
            .paintings
            .retain(|it| it.hash == BUILT_IN || u128::from_str_radix(&it.hash, 16).is_ok());
        let Some(ours) = library.iter().find(|kept| kept.folder == theirs.folder) else {
            let name = numbered(&theirs.name, ' ').find(|name| is_free(name, &library, ""));
            return self.save_manifest(&KeptGalaxy { name: name.unwrap_or_default(), ..theirs });
        };
        theirs.paintings.retain(|painting| !ours.has_painting(&painting.hash));
        let paintings = [theirs.paintings, ours.paintings.clone()].concat();
        self.save_manifest(&KeptGalaxy { paintings, ..ours.clone() })
    }

    /// One lock covers all galaxies, so that no two take the same name.
    pub(super) fn lock_library(&self) -> Result<Lock> {
        self.lock(FOLDER)
    }

    /// A picture's path as a manifest stores it.
    pub(super) fn stored_path(&self, picture: &Path) -> String {
        self.pictures().canonical(picture).display().to_string()
    }

    /// The caller holds the library's lock.
    pub(super) fn save_manifest(&self, kept: &KeptGalaxy) -> Result<()> {
        let manifest = format!("{FOLDER}/{}/{MANIFEST}", kept.folder);
        self.update(&manifest, |old: &mut KeptGalaxy| old.clone_from(kept))
    }
}

pub(super) fn named<'a>(library: &'a [KeptGalaxy], name: &str) -> Result<&'a KeptGalaxy> {
    find_named(library, name, |kept| &kept.name)
        .with_context(|| format!("no galaxy is kept as {name:?}; `tauceti galaxy list` names them"))
}

/// The name is a hash of what the galaxy is made from, so its log is found again even if the manifest and
/// its spare are both lost.
fn folder_for(source: &GalaxySource, hash: &str) -> String {
    if source.is_plain_milky_way() {
        return "milky-way".to_owned();
    }
    let Settings { seed, width_ly, thickness_ly, stars } = source.settings;
    let [width, thickness, stars] =
        [width_ly, thickness_ly, stars].map(|value| value.map_or(0, f64::to_bits));
    let key = format!("{hash} {} {seed} {width} {thickness} {stars}", source.invert);
    format!("{:016x}", xxh3_64(key.as_bytes()))
}

/// The stem itself, and then the stem with 2, 3 and so on, cut short if that would be too long for a name.
pub(super) fn numbered(stem: &str, separator: char) -> impl Iterator<Item = String> {
    let with_number = move |number: u32| {
        let ending = format!("{separator}{number}");
        let kept: String = stem.chars().take(MOST_NAME_LETTERS - ending.len()).collect();
        kept.trim_end().to_owned() + &ending
    };
    std::iter::once(stem.to_owned()).chain((2..).map(with_number))
}

fn is_free(name: &str, galaxies: &[KeptGalaxy], own_folder: &str) -> bool {
    !GalaxySource::names_milky_way(name)
        && !galaxies.iter().any(|kept| kept.folder != own_folder && is_same_name(&kept.name, name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_numbered_name_is_never_too_long() {
        let longest = "é".repeat(MOST_NAME_LETTERS);
        let names: Vec<String> = numbered(&longest, ' ').take(12).collect();
        assert!(names.iter().all(|name| name.chars().count() == MOST_NAME_LETTERS));
        assert!(names[0] == longest && names[11].ends_with("é 12"));
    }
}
