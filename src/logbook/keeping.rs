//! Putting an open galaxy on the shelf.
//!
//! Identical copies of a picture are one galaxy. Once two of them differ, the original keeps the galaxy,
//! and the other gets one of its own that starts with a copy of the log.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::shelf::{self, FOLDER, KeptPainting, remembered};
use super::source::PictureFile;
use super::store::lock;
use super::{GalaxySource, KeptGalaxy, Log, Logbook, OpenGalaxy, painting, write_whole};
use crate::system;

/// So many are kept even if nothing refers to them.
const RECENT_PAINTINGS: usize = 4;

impl OpenGalaxy {
    /// Lists it among the user's galaxies, and keeps its densities. This must come before anything is
    /// written in its log.
    pub fn keep(&mut self) -> Result<()> {
        if self.source.is_plain_milky_way() {
            return Ok(());
        }
        let logbook = self.book.logbook.clone();
        // Over all galaxies, so that no two take one name.
        let _lock = lock(&logbook.path(FOLDER)?)?;
        let (mut shelf, _) = logbook.galaxies();
        let by_folder = shelf.iter().find(|kept| self.is_kept() && kept.folder == self.book.folder);
        // One that was reopened from the shelf, perhaps in an old painting, says nothing of its picture.
        if let Some(kept) = by_folder.filter(|_| self.is_from_shelf) {
            return self.shelve_as(kept.clone());
        }
        // Another process may have kept it since it was opened.
        let known = self.source.holder(&shelf, &self.book.painting).or(by_folder).cloned();
        let kept = match (known, self.source.picture.as_deref().map(remembered)) {
            (Some(kept), Some(path)) => self.part_from_copies(kept, path, &mut shelf)?,
            (Some(kept), None) => kept,
            (None, path) => {
                let has_entries = |log: &Log| *log != Log::default();
                let suggestion = path.as_ref().and_then(|_| self.suggest_other(has_entries));
                self.warnings
                    .extend(suggestion.map(|other| format!("This starts a new log. {other}")));
                let mut kept = KeptGalaxy::new(&self.source, &self.book.painting, &shelf);
                kept.paths.extend(path);
                kept
            }
        };
        self.shelve_as_latest(kept)
    }

    /// Whether its picture was found on the shelf.
    pub fn is_kept(&self) -> bool {
        self.book.name.is_some()
    }

    /// Gives the galaxy that the picture at `path` belongs to from now on.
    fn part_from_copies(
        &mut self,
        mut kept: KeptGalaxy,
        path: String,
        shelf: &mut Vec<KeptGalaxy>,
    ) -> Result<KeptGalaxy> {
        let logbook = self.book.logbook.clone();
        // Each with the hash of the file there.
        let mut differing: Vec<(String, String)> = Vec::new();
        for other in std::mem::take(&mut kept.paths) {
            if other != path {
                let Some(file) = self.version_at(&other, &kept) else { continue };
                differing.extend((file != self.book.painting).then(|| (other.clone(), file)));
            }
            kept.paths.push(other);
        }
        // Before the path joins them: one that is new to the galaxy is a copy, whatever it is called.
        let original = kept.original().cloned().unwrap_or_default();
        if !kept.paths.contains(&path) {
            kept.paths.push(path.clone());
        }

        if let Some((_, file)) = differing.iter().find(|(other, _)| *other == original) {
            let mut fork = self.fork(&kept, &path, &original, shelf)?;
            fork.paths = kept
                .paths
                .extract_if(.., |path| differing.iter().all(|(other, _)| other != path))
                .collect();
            kept.make_latest(file);
            logbook.shelve(&kept)?;
            return Ok(fork);
        }
        for (other, file) in differing {
            let mut fork = self.fork(&kept, &other, &path, shelf)?;
            fork.make_latest(&file);
            logbook.shelve(&fork)?;
            kept.paths.retain(|path| *path != other);
            shelf.push(fork);
        }
        Ok(kept)
    }

    /// The hash of the file at one of a galaxy's paths. None if it is gone, or is an unrelated picture.
    fn version_at(&self, path: &str, kept: &KeptGalaxy) -> Option<String> {
        let path = Some(Path::new(path)).filter(|path| path.is_absolute() && path.is_file())?;
        let file = PictureFile::read(path).ok()?;
        let hash = file.hash.clone();
        let is_unrelated = !kept.has_file(&hash)
            && hash != self.book.painting
            && file.decode(self.source.invert).is_ok_and(|picture| {
                kept.looks_like(&self.book.logbook, &picture.into_densities()) == Some(false)
            });
        (!is_unrelated).then_some(hash)
    }

    /// A galaxy for the picture at `path`, with copies of all of `kept`'s files. It is not yet shelved.
    fn fork(
        &mut self,
        kept: &KeptGalaxy,
        path: &str,
        other_path: &str,
        shelf: &[KeptGalaxy],
    ) -> Result<KeptGalaxy> {
        let source = GalaxySource { picture: Some(path.into()), ..kept.source() };
        // No file has this hash, so no other picture will look for its log in the new folder.
        let mut fork =
            KeptGalaxy::new(&source, &format!("copy of {} at {path}", kept.folder), shelf);
        (fork.paths, fork.paintings, fork.opened_ms) =
            (vec![path.to_owned()], kept.paintings.clone(), kept.opened_ms);
        let logbook = &self.book.logbook;
        copy_contents(&kept.folder(logbook), &fork.folder(logbook))?;
        self.warnings.push(format!(
            "{path} now differs from {other_path}, so it is a galaxy of its own, {:?}, with a copy of the log",
            fork.name
        ));
        Ok(fork)
    }

    fn shelve_as_latest(&mut self, mut kept: KeptGalaxy) -> Result<()> {
        let (file, folder) = (self.book.painting.clone(), kept.folder(&self.book.logbook));
        self.painting.keep_in(&folder.join(&file))?;
        if !kept.make_latest(&file) {
            let fingerprint = format!("{:016x}", system::fingerprint(&self.galaxy));
            kept.paintings.push(KeptPainting { file, fingerprint });
        }
        let is_spent = |old: &mut KeptPainting| {
            u128::from_str_radix(&old.file, 16).is_ok()
                && painting::is_unused(&folder.join(&old.file))
        };
        let older = ..kept.paintings.len().saturating_sub(RECENT_PAINTINGS);
        let dropped: Vec<_> = kept.paintings.extract_if(older, is_spent).collect();
        self.shelve_as(kept)?;
        // One that is left only takes up room.
        dropped.iter().for_each(|old| _ = std::fs::remove_dir_all(folder.join(&old.file)));
        Ok(())
    }

    fn shelve_as(&mut self, mut kept: KeptGalaxy) -> Result<()> {
        kept.opened_ms = jiff::Timestamp::now().as_millisecond();
        // Even if it cannot be shelved, it must not write in the log of a galaxy that it has parted from.
        self.book = kept.book(&self.book.logbook, &self.book.painting);
        self.book.logbook.shelve(&kept)
    }
}

impl Logbook {
    /// Makes a picture the next painting of a kept galaxy, wherever it is and whatever it looks like.
    pub fn repaint_galaxy(&self, name: &str, picture: PathBuf) -> Result<OpenGalaxy> {
        let _lock = lock(&self.path(FOLDER)?)?;
        let (shelf, _) = self.galaxies();
        let mut kept = shelf::named(&shelf, name)?.clone();
        anyhow::ensure!(
            !kept.paths.is_empty(),
            "{:?} is the Milky Way, which has no picture of yours",
            kept.name
        );
        anyhow::ensure!(picture.is_file(), "there is no file {}", picture.display());
        kept.paths = vec![remembered(&picture)];
        let mut open =
            GalaxySource { picture: Some(picture.clone()), ..kept.source() }.open(self)?;
        let is_rival = |other: &KeptGalaxy| {
            other.folder != kept.folder
                && other.has_options_of(&open.source)
                && other.was_at(&picture)
        };
        let rivals: Vec<_> = shelf.into_iter().filter(is_rival).collect();
        open.shelve_as_latest(kept)?;
        for mut rival in rivals {
            rival.give_up(&picture);
            self.shelve(&rival)?;
        }
        Ok(open)
    }
}

/// All but the card, the locks and any drafts.
fn copy_contents(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry.with_context(|| format!("cannot read {}", from.display()))?;
        let (name, copy) =
            (entry.file_name().to_string_lossy(), to.join(entry.path().strip_prefix(from)?));
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(&copy)
                .with_context(|| format!("cannot write in {}", copy.display()))?;
        } else if !(name.starts_with('.') || name.starts_with("galaxy.") || name.ends_with(".lock"))
        {
            write_whole(&copy, |file| {
                Ok(std::io::copy(&mut File::open(entry.path())?, file).map(drop)?)
            })?;
        }
    }
    Ok(())
}
