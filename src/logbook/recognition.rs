//! Which kept galaxy a picture belongs to.
//!
//! A picture is known again by its bytes if it has moved, and by its path and its looks if it has been
//! repainted. A galaxy that only looks like it, or has other options, is suggested but never taken.

use std::path::Path;

use super::resemblance::resembles;
use super::shelf::BUILT_IN;
use super::{GalaxyBook, GalaxySource, KeptGalaxy, Log, Logbook, OpenGalaxy, log, painting};
use crate::galaxy::DensityMap;

/// Each comparison reads a painting, so only a galaxy's latest few are tried.
const MOST_COMPARED_PAINTINGS: usize = 4;

impl GalaxySource {
    /// The galaxy with these options that has this very file as a painting. Galaxies that were copied from
    /// one another share some.
    pub(super) fn holder<'a>(&self, shelf: &'a [KeptGalaxy], file: &str) -> Option<&'a KeptGalaxy> {
        let holders =
            shelf.iter().rev().filter(|kept| kept.has_options_of(self) && kept.has_file(file));
        holders.max_by_key(|kept| self.closeness(kept, file))
    }

    /// Higher for a galaxy that was at this path, and then for one whose latest painting is this file.
    fn closeness(&self, kept: &KeptGalaxy, file: &str) -> (bool, bool) {
        let is_latest = kept.paintings.last().is_some_and(|painting| painting.file == file);
        (self.picture.as_deref().is_some_and(|path| kept.was_at(path)), is_latest)
    }
}

impl GalaxyBook {
    /// The book that the source's entries now go in. It is another if, since this one was opened, the
    /// picture has parted from its copies.
    pub fn current(&self, source: &GalaxySource) -> Self {
        let Some(path) = source.picture.as_deref() else { return self.clone() };
        let (mut shelf, _) = self.logbook.galaxies();
        shelf.retain(|kept| {
            kept.was_at(path) && kept.has_options_of(source) && kept.has_file(&self.painting)
        });
        let moved = shelf.first().filter(|_| shelf.iter().all(|kept| kept.folder != self.folder));
        moved.map_or_else(|| self.clone(), |kept| kept.book(&self.logbook, &self.painting))
    }
}

impl KeptGalaxy {
    /// None if none of its paintings can be read.
    pub(super) fn looks_like(&self, logbook: &Logbook, densities: &DensityMap) -> Option<bool> {
        let latest = self.paintings.iter().rev().take(MOST_COMPARED_PAINTINGS);
        let folders = latest.map(|painting| self.folder(logbook).join(&painting.file));
        let mut kept = folders.filter_map(|folder| painting::kept_densities(&folder).ok());
        let first = resembles(&kept.next()?, densities);
        Some(first || kept.any(|kept| resembles(&kept, densities)))
    }

    /// How to carry its log over to a picture.
    fn repaint_command(&self, picture: &Path) -> String {
        format!("`tauceti galaxy repaint {:?} --galaxy \"{}\"`", self.name, picture.display())
    }
}

impl OpenGalaxy {
    /// For a file that no galaxy has: joins the galaxy that was at its path, if it looks like that one's.
    pub(super) fn recognise_repainting(&mut self, path: &Path, shelf: &[KeptGalaxy]) {
        let Some(densities) = self.painting.densities() else { return };
        let logbook = &self.book.logbook;
        let mut before =
            shelf.iter().filter(|kept| kept.has_options_of(&self.source) && kept.was_at(path));
        if let Some(kept) =
            before.clone().find(|kept| kept.looks_like(logbook, densities) != Some(false))
        {
            self.book = kept.book(logbook, &self.book.painting);
        } else if let Some(kept) = before.next() {
            self.warnings.push(format!(
                "{0} does not resemble the picture of {1:?} that was there, so it is a new galaxy. `--galaxy {1:?}` opens the old one, and {2} carries its log over.",
                self.source.title(),
                kept.name,
                kept.repaint_command(path),
            ));
        }
    }

    /// For a user who finds nothing in this galaxy's log: a sentence on the one that was probably meant,
    /// among those whose log `is_wanted`.
    pub fn suggest_other(&self, is_wanted: impl Fn(&Log) -> bool) -> Option<String> {
        let logbook = &self.book.logbook;
        let has_entries = |book: GalaxyBook| {
            book.folder != self.book.folder
                && logbook
                    .peek(&book.file(log::FILE_NAME))
                    .is_ok_and(|log| log.is_some_and(|log| is_wanted(&log)))
        };
        let (mut shelf, _) = logbook.galaxies();
        shelf.retain(|kept| has_entries(kept.book(logbook, BUILT_IN)));
        let advice = |kept: &KeptGalaxy, what: &str| {
            format!(
                "Did you mean {0:?}, {what}? `--galaxy {0:?}`, with no other options, opens it.",
                kept.name
            )
        };

        let path = self.source.picture.as_deref();
        let is_same_picture = |kept: &&KeptGalaxy| {
            kept.has_file(&self.book.painting)
                || (path.is_some_and(|path| kept.was_at(path))
                    && !kept.has_options_of(&self.source))
        };
        let closeness = |kept: &&KeptGalaxy| self.source.closeness(kept, &self.book.painting);
        if let Some(kept) = shelf.iter().rev().filter(is_same_picture).max_by_key(closeness) {
            let options = Some(kept.source().options()).filter(|options| !options.is_empty());
            return Some(advice(
                kept,
                &format!("the same picture with {}", options.as_deref().unwrap_or("no options")),
            ));
        }
        if let Some((path, densities)) = path.zip(self.painting.densities()) {
            let kept =
                shelf.iter().find(|kept| kept.looks_like(logbook, densities) == Some(true))?;
            let command = kept.repaint_command(path);
            return Some(format!(
                "{} {command} carries its log over to this picture.",
                advice(kept, "whose picture is like this one")
            ));
        }
        if has_entries(GalaxyBook::fresh(logbook, &GalaxySource::default(), BUILT_IN)) {
            return Some(
                "Did you mean the usual Milky Way? Leave out the options that choose a galaxy."
                    .to_owned(),
            );
        }
        shelf
            .first()
            .filter(|_| self.source.is_plain_milky_way())
            .map(|kept| advice(kept, "a galaxy of your own"))
    }
}
