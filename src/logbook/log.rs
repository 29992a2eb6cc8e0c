//! What the user has marked in one galaxy.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::document::{Document, Loaded};
use super::legacy::StoredLog;
use super::names::{checked_name, reads_as_body_of};
use super::{
    Change, Discovery, Draft, GalaxyBook, NotedStar, OwnName, SavedRoute, SavedView, Tour, TourEdit,
};
use crate::galaxy::atlas::{Atlas, Entry, is_same_name};
use crate::galaxy::{Galaxy, SectorId, StarId};

pub(super) const FILE_NAME: &str = "log.json";
pub const MOST_NOTE_LETTERS: usize = 1_000_000;
/// With more entries than this, a log is written with no indentation.
const MOST_INDENTED_ENTRIES: usize = 2000;

/// Each list is in the order in which it was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredLog")]
pub struct Log {
    pub(super) home: Option<SectorId>,
    pub atlas: Atlas,
    /// In a galaxy from a shared file, the atlas as that file last gave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shared: Option<Atlas>,
    pub views: Vec<SavedView>,
    pub routes: Vec<SavedRoute>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tours: Vec<Tour>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub discoveries: Vec<Discovery>,
}

impl Document for Log {
    /// [`StoredLog`] reads format 1.
    const FORMAT: u32 = 2;
    const HAS_SPARE: bool = true;

    fn is_large(&self) -> bool {
        self.atlas.stars.len() > MOST_INDENTED_ENTRIES
    }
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
    Atlas(Change),
    /// Of the tour of this name.
    Tour(String, TourEdit),
    /// Under [`Log::name_for`] it.
    KeepTour(Tour),
    Discover(Discovery),
}

impl Log {
    /// The home that the user chose, if it is still on the grid.
    pub fn home(&self, galaxy: &Galaxy) -> Option<SectorId> {
        self.home.filter(|&id| galaxy.sector(id).is_ok())
    }

    /// None if it has no bookmark.
    pub fn note(&self, id: StarId) -> Option<&str> {
        self.atlas.entry(id)?.note.as_deref()
    }

    pub fn own_name(&self, id: StarId) -> Option<&str> {
        self.atlas.entry(id)?.name.as_deref()
    }

    pub fn has_bookmarks(&self) -> bool {
        self.atlas.entries().any(|entry| entry.note.is_some())
    }

    /// Refuses a name that another star has, and a change to one that is kept secret from whoever asks.
    pub fn check_seen(&self, edit: &Edit, shown: &Galaxy) -> Result<()> {
        let (id, name) = match edit {
            Edit::Name(own) => (Some(own.star.id), Some(&own.name)),
            Edit::ReviseName(star, draft) if draft.edited != draft.original => {
                (Some(star.id), draft.edited.as_ref())
            }
            Edit::SaveView(view) => (None, Some(&view.name)),
            Edit::Tour(name, TourEdit::Remove) => {
                let tour = self.tours.iter().find(|tour| is_same_name(&tour.name, name));
                ensure!(
                    tour.is_none_or(|tour| self.tour_seen_in(shown, tour).as_ref() == Some(tour)),
                    "this tour can be removed only with secrets shown (--secrets)"
                );
                return Ok(());
            }
            _ => return Ok(()),
        };
        // `apply` refuses this too, but has no galaxy to name the other star by.
        if let Some(name) = name
            && let Some(other) = shown.own_name(name)
            && other.name.iter().any(|own| is_same_name(own, name))
            && id.is_none_or(|id| !self.own_name(id).is_some_and(|old| is_same_name(old, name)))
        {
            bail!("{name:?} is already your name for {}", shown.name_of_entry(other));
        }
        let is_secret =
            |atlas: &Atlas| id.and_then(|id| atlas.entry(id)).is_some_and(|entry| entry.secret);
        ensure!(
            is_secret(&self.atlas) == is_secret(shown.atlas()),
            "this star can be renamed only with secrets shown (--secrets)"
        );
        Ok(())
    }

    /// Changes nothing if it fails.
    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        match edit {
            Edit::Home(sector) => self.home = Some(sector),
            Edit::Bookmark { star, note } => {
                check_length(note.as_deref())?;
                let note = note.or(self.note(star.id).map(str::to_owned));
                self.set_note(&star, Some(note.unwrap_or_default()))?;
            }
            Edit::RemoveBookmark(id) => self.atlas.revise(id, |entry| entry.note = None),
            Edit::ReviseNote(star, draft) => {
                check_length(draft.edited.as_deref())?;
                let note = draft.merged_into(self.note(star.id));
                self.set_note(&star, note)?;
            }
            Edit::ReviseName(star, draft) => self.revise_name(&star, &draft)?,
            Edit::Name(own) => self.set_name(&own.star, own.name)?,
            Edit::RemoveName(id) => self.remove_name(id)?,
            Edit::Atlas(change) => change.apply_to(&mut self.atlas),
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
            Edit::Tour(name, edit) => self.edit_tour(&name, edit)?,
            Edit::KeepTour(tour) => self.keep_tour(tour),
            Edit::Discover(discovery) => self.add_discoveries([discovery]),
        }
        Ok(())
    }

    fn entry_of(&mut self, star: &NotedStar) -> Result<&mut Entry> {
        let is_there = !star.id.is_own() || self.atlas.entry(star.id).is_some();
        ensure!(is_there, "{} has been removed from the atlas", star.name);
        Ok(self.atlas.entry_or(star.entry()))
    }

    fn set_note(&mut self, star: &NotedStar, note: Option<String>) -> Result<()> {
        if note.is_none() {
            self.atlas.revise(star.id, |entry| entry.note = None);
            return Ok(());
        }
        let turn = self.atlas.next_turn();
        let entry = self.entry_of(star)?;
        entry.noted_turn = if entry.note.is_none() { turn } else { entry.noted_turn };
        entry.note = note;
        Ok(())
    }

    fn set_name(&mut self, star: &NotedStar, name: String) -> Result<()> {
        // A star may keep the name that it has, even one that clashes.
        if !self.own_name(star.id).is_some_and(|old| is_same_name(old, &name)) {
            self.check_not_own_name(&name)?;
            let names_a_view = self.views.iter().any(|view| is_same_name(&view.name, &name));
            ensure!(!names_a_view, "{name:?} is already the name of a view of yours");
            self.check_not_own_body(&name, Some(star.id))?;
            let views = self.views.iter().filter(|old| old.view.star != Some(star.id));
            let mut taken = self.names_besides(Some(star.id)).chain(views.map(|old| &old.name));
            if let Some(old) = taken.find(|old| reads_as_body_of(old, &name)) {
                bail!("your name {old:?} would hide a body of {name:?}: choose another name");
            }
        }
        let turn = self.atlas.next_turn();
        let entry = self.entry_of(star)?;
        entry.named_turn = if entry.name.is_none() { turn } else { entry.named_turn };
        entry.name = Some(name);
        Ok(())
    }

    fn remove_name(&mut self, id: StarId) -> Result<()> {
        ensure!(
            !id.is_own(),
            "a star of your own needs a name: give it another, or remove the star"
        );
        self.atlas.revise(id, |entry| entry.name = None);
        Ok(())
    }

    /// A star has one name, so if two writers each gave it one, the earlier goes into its note.
    fn revise_name(&mut self, star: &NotedStar, draft: &Draft) -> Result<()> {
        if draft.edited == draft.original {
            return Ok(());
        }
        let stored = self.own_name(star.id).map(str::to_owned);
        let (name, displaced) = draft.resolve(stored.as_deref());
        match name {
            Some(name) => self.set_name(star, name.to_owned())?,
            None => self.remove_name(star.id)?,
        }
        let Some(displaced) = displaced else { return Ok(()) };
        let remark = Draft { original: None, edited: Some(format!("Also named {displaced}")) };
        self.set_note(star, remark.merged_into(self.note(star.id)))
    }

    fn names_besides(&self, star: Option<StarId>) -> impl Iterator<Item = &String> {
        let others =
            self.atlas.entries().filter(move |it| star.is_none_or(|id| !id.is_same_star(it.id)));
        others.filter_map(|entry| entry.name.as_ref())
    }

    /// Of any star but the one that the name is for.
    fn check_not_own_body(&self, name: &str, star: Option<StarId>) -> Result<()> {
        match self.names_besides(star).find(|own| reads_as_body_of(name, own)) {
            Some(own) => bail!("{name:?} reads as a body of {own:?}: choose another name"),
            None => Ok(()),
        }
    }

    fn check_not_own_name(&self, name: &str) -> Result<()> {
        let has_it = |entry: &&Entry| entry.name.iter().any(|own| is_same_name(own, name));
        match self.atlas.entries().find(has_it) {
            Some(entry) if entry.secret => bail!("{name:?} is taken: choose another name"),
            Some(entry) => bail!("{name:?} is already your name for the star {}", entry.id),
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
    /// `galaxy` is the open painting's.
    pub fn log(&self, galaxy: &Galaxy) -> Result<Loaded<Log>> {
        let mut loaded: Loaded<Log> = self.logbook.load(&self.file(FILE_NAME))?;
        self.recover_stars(&mut loaded.contents, galaxy);
        Ok(loaded)
    }

    /// Returns the log as it then is, with whatever other processes have added.
    pub fn edit(&self, galaxy: &Galaxy, edit: Edit) -> Result<Log> {
        self.update_log(galaxy, |log| log.apply(edit))
    }

    /// Under the log's lock. Nothing is written if `change` fails.
    pub fn update_log(
        &self,
        galaxy: &Galaxy,
        change: impl FnOnce(&mut Log) -> Result<()>,
    ) -> Result<Log> {
        self.pin_painting();
        self.logbook.try_update(&self.file(FILE_NAME), |log: &mut Log| {
            self.recover_stars(log, galaxy);
            change(log)
        })
    }
}
