//! What the user has marked in one galaxy.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::names::{checked_name, is_same_name};
use super::store::Document;
use super::{GalaxyBook, NotedStar, OwnName, SavedRoute, SavedView};
use crate::galaxy::{Galaxy, SectorId, Star, StarId};

const FILE_NAME: &str = "log.json";
pub const MOST_NOTE_LETTERS: usize = 1_000_000;

/// Each list is in the order in which it was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Log {
    home: Option<SectorId>,
    pub bookmarks: Vec<Bookmark>,
    pub names: Vec<OwnName>,
    pub views: Vec<SavedView>,
    pub routes: Vec<SavedRoute>,
}

impl Document for Log {
    const FORMAT: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub star: NotedStar,
    pub note: String,
}

/// Saved one at a time, so that a change in one process does not undo another's.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Home(SectorId),
    /// With no note, any old one stays.
    Bookmark {
        star: NotedStar,
        note: Option<String>,
    },
    RemoveBookmark(StarId),
    Name(OwnName),
    RemoveName(StarId),
    SaveView(SavedView),
    RemoveView(String),
    SaveRoute(SavedRoute),
    RemoveRoute(String),
}

impl Log {
    /// The one that the user chose, if it is still on the grid.
    pub fn home(&self, galaxy: &Galaxy) -> Option<SectorId> {
        self.home.filter(|&id| galaxy.sector(id).is_ok())
    }

    /// The bookmarked stars that are still there.
    pub fn bookmarked(&self, galaxy: &Galaxy) -> Vec<Star> {
        self.bookmarks.iter().filter_map(|bookmark| galaxy.star(bookmark.star.id).ok()).collect()
    }

    /// For an export, which gives each note to whatever star now has its id.
    pub fn repaint_warning(&self, galaxy: &Galaxy) -> Option<String> {
        let changed = self.noted_stars().filter(|noted| noted.has_changed(galaxy));
        let (all, gone) = changed.fold((0, 0), |(all, gone), noted| {
            (all + 1, gone + usize::from(galaxy.star(noted.id).is_err()))
        });
        (all > 0).then(|| format!("repainting has changed the stars of {all} of your bookmarks and names; {gone} of those are gone, and are left out"))
    }

    /// Changes nothing if it fails.
    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        match edit {
            Edit::Home(sector) => self.home = Some(sector),
            Edit::Bookmark { star, note } => {
                let letters = note.as_ref().map_or(0, |note| note.chars().count());
                ensure!(
                    letters <= MOST_NOTE_LETTERS,
                    "a note has at most {MOST_NOTE_LETTERS} letters"
                );
                match self.bookmarks.iter_mut().find(|old| old.star.id == star.id) {
                    Some(old) => {
                        *old = Bookmark { star, note: note.unwrap_or_else(|| old.note.clone()) }
                    }
                    None => self.bookmarks.push(Bookmark { star, note: note.unwrap_or_default() }),
                }
            }
            Edit::RemoveBookmark(id) => self.bookmarks.retain(|old| old.star.id != id),
            Edit::Name(own) => {
                let is_rival = |old: &&OwnName| {
                    old.star.id != own.star.id && is_same_name(&old.name, &own.name)
                };
                if let Some(rival) = self.names.iter().find(is_rival) {
                    bail!("{:?} is already your name for {}", own.name, rival.star.name);
                }
                match self.names.iter_mut().find(|old| old.star.id == own.star.id) {
                    Some(old) => *old = own,
                    None => self.names.push(own),
                }
            }
            Edit::RemoveName(id) => self.names.retain(|old| old.star.id != id),
            Edit::SaveView(mut view) => {
                view.name = unused(&view.name, "view", self.views.iter().map(|old| &old.name))?;
                self.views.push(view);
            }
            Edit::RemoveView(name) => self.views.retain(|old| old.name != name),
            Edit::SaveRoute(mut route) => {
                route.name = unused(&route.name, "route", self.routes.iter().map(|old| &old.name))?;
                self.routes.push(route);
            }
            Edit::RemoveRoute(name) => self.routes.retain(|old| old.name != name),
        }
        Ok(())
    }
}

fn unused<'a>(
    name: &str,
    what: &str,
    mut taken: impl Iterator<Item = &'a String>,
) -> Result<String> {
    let name = checked_name(name)?;
    ensure!(
        !taken.any(|old| is_same_name(old, &name)),
        "a {what} is saved as {name:?} already: remove it, or choose another name"
    );
    Ok(name)
}

impl GalaxyBook {
    pub fn log(&self) -> Result<Log> {
        self.logbook.read(&self.file(FILE_NAME))
    }

    /// Returns the log as it then is, with whatever other processes have added.
    pub fn edit(&self, edit: Edit) -> Result<Log> {
        self.logbook.try_update(&self.file(FILE_NAME), |log: &mut Log| log.apply(edit))
    }
}
