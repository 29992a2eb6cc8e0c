//! What the user has marked in one galaxy.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::document::{Document, Loaded};
use super::names::{checked_name, is_same_name, reads_as_body_of};
use super::{Draft, GalaxyBook, NotedStar, OwnName, SavedRoute, SavedView};
use crate::galaxy::{Galaxy, SectorId, StarId};

pub(super) const FILE_NAME: &str = "log.json";
pub const MOST_NOTE_LETTERS: usize = 1_000_000;

/// Each list is in the order in which it was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Log {
    pub(super) home: Option<SectorId>,
    pub bookmarks: Vec<Bookmark>,
    pub names: Vec<OwnName>,
    pub views: Vec<SavedView>,
    pub routes: Vec<SavedRoute>,
}

impl Document for Log {
    const FORMAT: u32 = 1;
    const HAS_SPARE: bool = true;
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
    /// If `note` is None, the bookmark keeps the note that it has.
    Bookmark {
        star: NotedStar,
        note: Option<String>,
    },
    RemoveBookmark(StarId),
    /// Merged with whatever another writer has stored meanwhile. A result of None removes the bookmark.
    ReviseNote(NotedStar, Draft),
    ReviseName(NotedStar, Draft),
    Name(OwnName),
    RemoveName(StarId),
    SaveView(SavedView),
    RemoveView(String),
    SaveRoute(SavedRoute),
    RemoveRoute(String),
}

impl Log {
    /// The home that the user chose, if it is still on the grid.
    pub fn home(&self, galaxy: &Galaxy) -> Option<SectorId> {
        self.home.filter(|&id| galaxy.sector(id).is_ok())
    }

    /// A warning for exports, which attach each note to whichever star has its id now.
    pub fn repaint_warning(&self, galaxy: &Galaxy) -> Option<String> {
        let changed = self.noted_stars().filter(|noted| noted.has_changed(galaxy));
        let (all, gone) = changed.fold((0, 0), |(all, gone), noted| {
            (all + 1, gone + usize::from(galaxy.star(noted.id).is_err()))
        });
        (all > 0).then(|| format!("repainting has changed the stars of {all} of your bookmarks and names; {gone} of those are gone"))
    }

    /// The stars that have a bookmark, and then those that have a name.
    pub fn noted_stars(&self) -> impl Iterator<Item = &NotedStar> {
        let bookmarked = self.bookmarks.iter().map(|bookmark| &bookmark.star);
        bookmarked.chain(self.names.iter().map(|own| &own.star))
    }

    /// None if it has no bookmark.
    pub fn note(&self, id: StarId) -> Option<&str> {
        self.bookmarks
            .iter()
            .find(|bookmark| bookmark.star.id.is_same_star(id))
            .map(|bookmark| &*bookmark.note)
    }

    pub fn own_name(&self, id: StarId) -> Option<&str> {
        self.names.iter().find(|own| own.star.id.is_same_star(id)).map(|own| &*own.name)
    }

    /// Changes nothing if it fails.
    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        match edit {
            Edit::Home(sector) => self.home = Some(sector),
            Edit::Bookmark { star, note } => {
                check_length(note.as_deref())?;
                let note = note.or(self.note(star.id).map(str::to_owned));
                self.set_note(star, Some(note.unwrap_or_default()));
            }
            Edit::RemoveBookmark(id) => self.bookmarks.retain(|old| !old.star.id.is_same_star(id)),
            Edit::ReviseNote(star, draft) => {
                check_length(draft.edited.as_deref())?;
                let note = draft.merged_into(self.note(star.id));
                self.set_note(star, note);
            }
            Edit::ReviseName(star, draft) => self.revise_name(star, &draft)?,
            Edit::Name(own) => self.set_name(own)?,
            Edit::RemoveName(id) => self.names.retain(|old| !old.star.id.is_same_star(id)),
            Edit::SaveView(mut view) => {
                view.name = free_name(&view.name, "view", self.views.iter().map(|old| &old.name))?;
                self.check_not_own_name(&view.name)?;
                self.check_not_own_body(
                    &view.name,
                    view.view.star.filter(|_| view.view.body.is_some()),
                )?;
                self.views.push(view);
            }
            Edit::RemoveView(name) => self.views.retain(|old| old.name != name),
            Edit::SaveRoute(mut route) => {
                route.name =
                    free_name(&route.name, "route", self.routes.iter().map(|old| &old.name))?;
                self.routes.push(route);
            }
            Edit::RemoveRoute(name) => self.routes.retain(|old| old.name != name),
        }
        Ok(())
    }

    fn set_note(&mut self, star: NotedStar, note: Option<String>) {
        match (self.bookmarks.iter().position(|old| old.star.id.is_same_star(star.id)), note) {
            (Some(place), Some(note)) => self.bookmarks[place] = Bookmark { star, note },
            (None, Some(note)) => self.bookmarks.push(Bookmark { star, note }),
            (Some(place), None) => _ = self.bookmarks.remove(place),
            (None, None) => {}
        }
    }

    fn set_name(&mut self, own: OwnName) -> Result<()> {
        let place = self.names.iter().position(|old| old.star.id.is_same_star(own.star.id));
        // A star may keep the name that it has, even one that clashes.
        if !place.is_some_and(|place| is_same_name(&self.names[place].name, &own.name)) {
            self.check_not_own_name(&own.name)?;
            let names_a_view = self.views.iter().any(|view| is_same_name(&view.name, &own.name));
            ensure!(!names_a_view, "{:?} is already the name of a view of yours", own.name);
            self.check_not_own_body(&own.name, Some(own.star.id))?;
            let others = self.names.iter().filter(|old| !old.star.id.is_same_star(own.star.id));
            let views = self.views.iter().filter(|old| old.view.star != Some(own.star.id));
            let mut taken = others.map(|old| &old.name).chain(views.map(|old| &old.name));
            if let Some(old) = taken.find(|old| reads_as_body_of(old, &own.name)) {
                bail!("your name {old:?} would hide a body of {:?}: choose another name", own.name);
            }
        }
        match place {
            Some(place) => self.names[place] = own,
            None => self.names.push(own),
        }
        Ok(())
    }

    /// A star has one name, so if two writers each gave it one, the earlier goes into its note.
    fn revise_name(&mut self, star: NotedStar, draft: &Draft) -> Result<()> {
        let stored = self.own_name(star.id).map(str::to_owned);
        let (name, displaced) = draft.resolve(stored.as_deref());
        match name {
            Some(name) => self.set_name(OwnName { star: star.clone(), name: name.to_owned() })?,
            None => self.names.retain(|old| !old.star.id.is_same_star(star.id)),
        }
        if let Some(displaced) = displaced {
            let remark = Draft { original: None, edited: Some(format!("Also named {displaced}")) };
            let note = remark.merged_into(self.note(star.id));
            self.set_note(star, note);
        }
        Ok(())
    }

    /// Of any star but the one that the name is for.
    fn check_not_own_body(&self, name: &str, star: Option<StarId>) -> Result<()> {
        let mut others = self.names.iter().filter(|own| Some(own.star.id) != star);
        match others.find(|own| reads_as_body_of(name, &own.name)) {
            Some(own) => bail!("{name:?} reads as a body of {:?}: choose another name", own.name),
            None => Ok(()),
        }
    }

    fn check_not_own_name(&self, name: &str) -> Result<()> {
        match self.names.iter().find(|own| is_same_name(&own.name, name)) {
            Some(own) => bail!("{name:?} is already your name for {}", own.star.name),
            None => Ok(()),
        }
    }
}

fn check_length(note: Option<&str>) -> Result<()> {
    let letters = note.map_or(0, |note| note.chars().count());
    ensure!(letters <= MOST_NOTE_LETTERS, "a note has at most {MOST_NOTE_LETTERS} letters");
    Ok(())
}

fn free_name<'a>(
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
    pub fn log(&self) -> Result<Loaded<Log>> {
        self.logbook.load(&self.file(FILE_NAME))
    }

    /// Returns the log as it then is, with whatever other processes have added.
    pub fn edit(&self, edit: Edit) -> Result<Log> {
        self.pin_painting();
        self.logbook.try_update(&self.file(FILE_NAME), |log: &mut Log| log.apply(edit))
    }
}
