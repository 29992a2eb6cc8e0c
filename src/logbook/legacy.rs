//! Logbook format 1, whose names and bookmarks were two lists. Each becomes part of its star's entry.

use std::sync::Arc;

use serde::Deserialize;

use super::{Discovery, GalaxyBook, Log, NotedStar, SavedRoute, SavedView, Tour, noted};
use crate::galaxy::atlas::{Atlas, Drawn, Entry};
use crate::galaxy::{FIRST_REAL_NUMBER, Galaxy, SectorId};

/// A log in any format.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct StoredLog {
    home: Option<SectorId>,
    atlas: Atlas,
    shared: Option<Atlas>,
    views: Vec<SavedView>,
    routes: Vec<SavedRoute>,
    tours: Vec<Tour>,
    discoveries: Vec<Discovery>,
    bookmarks: Vec<Bookmark>,
    names: Vec<OwnName>,
}

#[derive(Deserialize)]
struct Bookmark {
    star: NotedStar,
    note: String,
}

#[derive(Deserialize)]
struct OwnName {
    star: NotedStar,
    name: String,
}

impl From<StoredLog> for Log {
    fn from(stored: StoredLog) -> Self {
        let StoredLog {
            home,
            mut atlas,
            shared,
            views,
            routes,
            mut tours,
            discoveries,
            bookmarks,
            names,
        } = stored;
        for (turn, OwnName { star, name }) in (1..).zip(names) {
            let entry = entry_of(&mut atlas, star);
            (entry.name, entry.named_turn) = (Some(name), turn);
        }
        for (turn, Bookmark { star, note }) in (1..).zip(bookmarks) {
            let entry = entry_of(&mut atlas, star);
            (entry.note, entry.noted_turn) = (Some(note), turn);
        }
        tours.retain(|tour| !tour.stops.is_empty());
        Self { home, atlas, shared, views, routes, tours, discoveries }
    }
}

fn entry_of(atlas: &mut Atlas, star: NotedStar) -> &mut Entry {
    let stamp = (star.id.number < FIRST_REAL_NUMBER).then_some(star.stamp);
    let fresh =
        Entry { id: star.id, position_ly: star.position_ly.into(), stamp, ..Entry::default() };
    Arc::make_mut(atlas.stars.entry(star.id.key()).or_insert_with(|| fresh.into()))
}

impl GalaxyBook {
    /// Finds the star that each entry of format 1 was written about: in the open painting, or else in the
    /// one that was kept for it. One that is in neither keeps its stamp.
    pub(super) fn recover_stars(&self, log: &mut Log, galaxy: &Galaxy) {
        let mut recover_from = |galaxy: &Galaxy| {
            let mut are_all_found = true;
            for entry in log.atlas.stars.values_mut().filter(|entry| entry.stamp.is_some()) {
                let is_as_then = entry.stamp == Some(noted::stamp(galaxy, [entry.id.sector]));
                match galaxy.star(entry.id).ok().filter(|_| is_as_then) {
                    Some(star) => {
                        let entry = Arc::make_mut(entry);
                        (entry.position_ly, entry.drawn, entry.stamp) =
                            (star.position_ly, Drawn::of(&star), None);
                    }
                    None => are_all_found = false,
                }
            }
            are_all_found
        };
        if recover_from(&galaxy.without_atlas()) {
            return;
        }
        let (library, _) = self.logbook.galaxies();
        let Some(kept) = library.iter().find(|kept| kept.folder == self.folder) else { return };
        let earlier = kept.paintings.iter().rev().filter(|painting| painting.hash != self.painting);
        let mut opened =
            earlier.filter_map(|it| kept.open(&self.logbook, Some(&it.fingerprint)).ok());
        _ = opened.any(|open| recover_from(&open.galaxy));
    }
}
