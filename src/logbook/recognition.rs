//! Which kept galaxy a picture belongs to.
//!
//! A picture is known again by its bytes if it has moved, and by its path and its looks if it has been
//! repainted. A galaxy that only looks like it, or has other options, is suggested but never taken.

use std::path::Path;

use super::library::BUILT_IN;
use super::resemblance::resembles;
use super::{GalaxyBook, GalaxySource, KeptGalaxy, Log, Logbook, OpenGalaxy, log};
use crate::galaxy::DensityMap;

/// Each comparison reads a painting, so only a galaxy's latest few are tried.
const MOST_COMPARED_PAINTINGS: usize = 4;

impl GalaxySource {
    /// The galaxy with these options that has a painting with this hash. Forks share paintings, so it
    /// takes the closest.
    pub(super) fn find_by_hash<'a>(
        &self,
        logbook: &Logbook,
        library: &'a [KeptGalaxy],
        hash: &str,
    ) -> Option<&'a KeptGalaxy> {
        let matches = library
            .iter()
            .rev()
            .filter(|kept| kept.has_options_of(self) && kept.has_painting(hash));
        matches.max_by_key(|kept| self.closeness(logbook, kept, hash))
    }

    /// Higher for a galaxy that was at this path, and then for one whose latest painting has this hash.
    fn closeness(&self, logbook: &Logbook, kept: &KeptGalaxy, hash: &str) -> (bool, bool) {
        let is_latest = kept.paintings.last().is_some_and(|painting| painting.hash == hash);
        (self.picture.as_deref().is_some_and(|path| kept.was_at(logbook, path)), is_latest)
    }
}

impl GalaxyBook {
    /// The book that the source's entries now go in. It is a fork's if, since this one was opened, the
    /// picture has come to differ from its copies.
    pub fn current(&self, source: &GalaxySource) -> Self {
        let Some(path) = source.picture.as_deref() else { return self.clone() };
        let (mut owners, _) = self.logbook.galaxies();
        owners.retain(|kept| {
            kept.was_at(&self.logbook, path)
                && kept.has_options_of(source)
                && kept.has_painting(&self.painting)
        });
        let fork = owners.first().filter(|_| owners.iter().all(|kept| kept.folder != self.folder));
        fork.map_or_else(|| self.clone(), |kept| kept.book(&self.logbook, &self.painting))
    }
}

impl KeptGalaxy {
    /// None if none of its paintings can be read.
    pub(super) fn looks_like(&self, logbook: &Logbook, densities: &DensityMap) -> Option<bool> {
        let latest = self.paintings.iter().rev().take(MOST_COMPARED_PAINTINGS);
        let folders = latest.map(|painting| self.painting_folder(logbook, &painting.hash));
        let mut kept = folders.filter_map(|folder| folder.densities().ok());
        let first = resembles(&kept.next()?, densities);
        Some(first || kept.any(|kept| resembles(&kept, densities)))
    }

    /// The command that carries its log over to a picture.
    fn repaint_command(&self, picture: &Path) -> String {
        format!("`tauceti galaxy repaint {:?} --galaxy \"{}\"`", self.name, picture.display())
    }
}

impl OpenGalaxy {
    /// Called for a picture with an unknown hash. If a kept galaxy was at its path and looks like it, the
    /// picture is taken for a repainting of that galaxy.
    pub(super) fn recognise_repainting(&mut self, path: &Path, library: &[KeptGalaxy]) {
        let densities = self.painting.densities();
        let logbook = &self.book.logbook;
        let mut before = library
            .iter()
            .filter(|kept| kept.has_options_of(&self.source) && kept.was_at(logbook, path));
        let is_alike = |kept: &&KeptGalaxy| match densities {
            Some(densities) => kept.looks_like(logbook, densities) != Some(false),
            None => kept.paintings.iter().all(|painting| painting.is_built_in),
        };
        if let Some(kept) = before.clone().find(is_alike) {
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

    /// A "Did you mean" for a user who finds nothing in this galaxy's log. It considers only the galaxies
    /// whose log `is_wanted`.
    pub fn suggest_other(&self, is_wanted: impl Fn(&Log) -> bool) -> Option<String> {
        let logbook = &self.book.logbook;
        let has_entries = |book: GalaxyBook| {
            book.folder != self.book.folder
                && logbook
                    .peek(&book.file(log::FILE_NAME))
                    .is_ok_and(|log| log.is_some_and(|log| is_wanted(&log)))
        };
        let (mut library, _) = logbook.galaxies();
        library.retain(|kept| has_entries(kept.book(logbook, BUILT_IN)));
        let advice = |kept: &KeptGalaxy, what: &str| {
            format!(
                "Did you mean {0:?}, {what}? `--galaxy {0:?}`, with no other options, opens it.",
                kept.name
            )
        };

        let path = self.source.picture.as_deref();
        let is_same_picture = |kept: &&KeptGalaxy| {
            kept.has_painting(&self.book.painting)
                || (path.is_some_and(|path| kept.was_at(logbook, path))
                    && !kept.has_options_of(&self.source))
        };
        let closeness =
            |kept: &&KeptGalaxy| self.source.closeness(logbook, kept, &self.book.painting);
        if let Some(kept) = library.iter().rev().filter(is_same_picture).max_by_key(closeness) {
            let options = Some(kept.source().options()).filter(|options| !options.is_empty());
            return Some(advice(
                kept,
                &format!("the same picture with {}", options.as_deref().unwrap_or("no options")),
            ));
        }
        if let Some((path, densities)) = path.zip(self.painting.densities()) {
            let kept =
                library.iter().find(|kept| kept.looks_like(logbook, densities) == Some(true))?;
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
        library
            .first()
            .filter(|_| self.source.is_plain_milky_way())
            .map(|kept| advice(kept, "a galaxy of your own"))
    }
}
