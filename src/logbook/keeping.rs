//! Adding an open galaxy to the library.
//!
//! Identical copies of a picture are one galaxy. Once two of them differ, the original keeps the galaxy,
//! and the other gets one of its own that starts with a copy of the log.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::library::{self, KeptPainting};
use super::painting::PaintingFolder;
use super::source::PictureFile;
use super::{ByteStore, GalaxySource, KeptGalaxy, Log, Logbook, OpenGalaxy};
use crate::system;

/// This many of a galaxy's latest paintings are never pruned, even if nothing refers to them.
const RECENT_PAINTINGS: usize = 4;

impl OpenGalaxy {
    /// Lists it among the user's galaxies, and keeps its densities. This must come before anything is
    /// written in its log.
    pub fn keep(&mut self) -> Result<()> {
        if self.source.is_plain_milky_way() {
            return Ok(());
        }
        let logbook = self.book.logbook.clone();
        let _lock = logbook.lock_library()?;
        let (mut library, _) = logbook.galaxies();
        let by_folder =
            library.iter().find(|kept| self.is_kept() && kept.folder == self.book.folder);
        // Its picture was not read, and the open painting may be an old one, so its paths and its latest
        // painting stay as they are.
        if let Some(kept) = by_folder.filter(|_| self.is_from_library) {
            return self.register(kept.clone());
        }
        // Another process may have kept it since it was opened.
        let known = self
            .source
            .find_by_hash(&logbook, &library, &self.book.painting)
            .or(by_folder)
            .cloned();
        let path = self.source.picture.as_deref().map(|path| logbook.stored_path(path));
        let kept = match (known, path) {
            (Some(kept), Some(path)) => self.fork_diverged_copies(kept, path, &mut library)?,
            (Some(kept), None) => kept,
            (None, path) => {
                let has_entries = |log: &Log| *log != Log::default();
                let suggestion = path.as_ref().and_then(|_| self.suggest_other(has_entries));
                self.warnings
                    .extend(suggestion.map(|other| format!("This starts a new log. {other}")));
                let mut kept = KeptGalaxy::new(&self.source, &self.book.painting, &library);
                kept.paths.extend(path);
                kept
            }
        };
        self.register_as_latest(kept)
    }

    /// Stores a shared file's atlas, unless the log has that edition.
    fn keep_edition(&mut self) -> Result<()> {
        let Some(edition) = &self.edition else { return Ok(()) };
        if self.book.log(&self.galaxy)?.contents.shared.as_ref() != Some(edition) {
            self.book.update_log(&self.galaxy, |log| {
                log.take_edition(edition);
                Ok(())
            })?;
        }
        self.edition = None;
        Ok(())
    }

    /// Whether its picture was found in the library.
    pub fn is_kept(&self) -> bool {
        self.book.name.is_some()
    }

    /// Forks the galaxy for each copy of its picture that no longer matches the one at `path`. Returns the
    /// galaxy that `path` belongs to from now on.
    fn fork_diverged_copies(
        &mut self,
        mut kept: KeptGalaxy,
        path: String,
        library: &mut Vec<KeptGalaxy>,
    ) -> Result<KeptGalaxy> {
        let logbook = self.book.logbook.clone();
        // The other paths whose file differs, each with its hash.
        let mut differing: Vec<(String, String)> = Vec::new();
        for other in std::mem::take(&mut kept.paths) {
            if other != path {
                let Some(hash) = self.hash_at(&other, &kept) else { continue };
                differing.extend((hash != self.book.painting).then(|| (other.clone(), hash)));
            }
            kept.paths.push(other);
        }
        // Before the path joins them: one that is new to the galaxy is a copy, whatever it is called.
        let original = kept.original().cloned().unwrap_or_default();
        if !kept.paths.contains(&path) {
            kept.paths.push(path.clone());
        }

        if let Some((_, hash)) = differing.iter().find(|(other, _)| *other == original) {
            let mut fork = self.fork(&kept, &path, &original, library)?;
            fork.paths = kept
                .paths
                .extract_if(.., |path| differing.iter().all(|(other, _)| other != path))
                .collect();
            kept.make_latest(hash);
            logbook.save_manifest(&kept)?;
            return Ok(fork);
        }
        for (other, hash) in differing {
            let mut fork = self.fork(&kept, &other, &path, library)?;
            fork.make_latest(&hash);
            logbook.save_manifest(&fork)?;
            kept.paths.retain(|path| *path != other);
            library.push(fork);
        }
        Ok(kept)
    }

    /// The hash of the file at one of a galaxy's paths. None if it is gone, or is an unrelated picture.
    fn hash_at(&self, path: &str, kept: &KeptGalaxy) -> Option<String> {
        let pictures = self.book.logbook.pictures();
        let path =
            Some(Path::new(path)).filter(|path| path.has_root() && pictures.is_file(path))?;
        let file = PictureFile::read(pictures, path).ok()?;
        let hash = file.hash.clone();
        let is_unrelated = !kept.has_painting(&hash)
            && hash != self.book.painting
            && file.decode(self.source.invert).is_ok_and(|picture| {
                kept.looks_like(&self.book.logbook, &picture.into_densities()) == Some(false)
            });
        (!is_unrelated).then_some(hash)
    }

    /// A galaxy for the picture at `path`, with copies of all of `kept`'s files. Its manifest is not yet saved.
    fn fork(
        &mut self,
        kept: &KeptGalaxy,
        path: &str,
        other_path: &str,
        library: &[KeptGalaxy],
    ) -> Result<KeptGalaxy> {
        let source = GalaxySource { picture: Some(path.into()), ..kept.source() };
        // No file has this hash, so no other picture will look for its log in the new folder.
        let mut fork =
            KeptGalaxy::new(&source, &format!("copy of {} at {path}", kept.folder), library);
        (fork.paths, fork.paintings, fork.opened_ms) =
            (vec![path.to_owned()], kept.paintings.clone(), kept.opened_ms);
        let logbook = &self.book.logbook;
        copy_contents(logbook.store(), &kept.folder(logbook), &fork.folder(logbook))?;
        self.warnings.push(format!(
            "{path} now differs from {other_path}, so it is a galaxy of its own, {:?}, with a copy of the log",
            fork.name
        ));
        Ok(fork)
    }

    /// Makes the open painting the galaxy's latest, and prunes old ones that nothing refers to.
    fn register_as_latest(&mut self, mut kept: KeptGalaxy) -> Result<()> {
        let (hash, logbook) = (self.book.painting.clone(), self.book.logbook.clone());
        let galaxy_folder = kept.folder(&logbook);
        let folder_of = |hash: &str| PaintingFolder::new(&logbook, galaxy_folder.join(hash));
        folder_of(&hash).save(&self.painting)?;
        if !kept.make_latest(&hash) {
            let fingerprint = format!("{:016x}", system::fingerprint(&self.galaxy));
            let is_built_in = self.edition.is_some() && self.painting.densities().is_none();
            kept.paintings.push(KeptPainting { hash, fingerprint, is_built_in });
        }
        // A manifest can be edited, so only a folder that is named by a real hash is ever removed.
        let can_prune = |old: &mut KeptPainting| {
            u128::from_str_radix(&old.hash, 16).is_ok() && folder_of(&old.hash).is_unused()
        };
        let older = ..kept.paintings.len().saturating_sub(RECENT_PAINTINGS);
        let dropped: Vec<_> = kept.paintings.extract_if(older, can_prune).collect();
        self.register(kept)?;
        dropped.iter().for_each(|old| folder_of(&old.hash).remove());
        self.keep_edition()
    }

    /// Saves the manifest, and points this galaxy's book at it.
    fn register(&mut self, mut kept: KeptGalaxy) -> Result<()> {
        kept.opened_ms = (self.book.logbook.host.now)().as_millisecond();
        // The book changes first: even if the save fails, a fork must not write in the original's log.
        self.book = kept.book(&self.book.logbook, &self.book.painting);
        self.book.logbook.save_manifest(&kept)
    }
}

impl Logbook {
    /// Makes a picture the next painting of a kept galaxy, wherever it is and whatever it looks like.
    pub fn repaint_galaxy(&self, name: &str, picture: PathBuf) -> Result<OpenGalaxy> {
        let _lock = self.lock_library()?;
        let (library, _) = self.galaxies();
        let mut kept = library::named(&library, name)?.clone();
        anyhow::ensure!(
            !kept.paths.is_empty(),
            "{:?} is the Milky Way, which has no picture of yours",
            kept.name
        );
        anyhow::ensure!(
            self.pictures().is_file(&picture),
            "there is no file {}",
            picture.display()
        );
        kept.paths = vec![self.stored_path(&picture)];
        let mut open =
            GalaxySource { picture: Some(picture.clone()), ..kept.source() }.open(self)?;
        let is_rival = |other: &KeptGalaxy| {
            other.folder != kept.folder
                && other.has_options_of(&open.source)
                && other.was_at(self, &picture)
        };
        let rivals: Vec<_> = library.into_iter().filter(is_rival).collect();
        open.register_as_latest(kept)?;
        for mut rival in rivals {
            rival.give_up(self, &picture);
            self.save_manifest(&rival)?;
        }
        Ok(open)
    }
}

/// Copies a galaxy's folder, without its manifest, its locks and any temporary files.
fn copy_contents(store: &dyn ByteStore, from: &Path, to: &Path) -> Result<()> {
    let entries: std::io::Result<Vec<_>> = store.list(from).into_iter().collect();
    let entries = entries.with_context(|| format!("cannot read {}", from.display()))?;
    store.create_folder(to).with_context(|| format!("cannot write in {}", to.display()))?;
    for entry in entries {
        let name = entry.path.file_name().unwrap_or_default();
        let (copy, name) = (to.join(name), name.to_string_lossy());
        if entry.is_folder {
            copy_contents(store, &entry.path, &copy)?;
        } else if !(name.starts_with('.') || name.starts_with("galaxy.") || name.ends_with(".lock"))
        {
            store.write(&copy, |file| {
                Ok(std::io::copy(&mut store.open(&entry.path)?, file).map(drop)?)
            })?;
        }
    }
    Ok(())
}
