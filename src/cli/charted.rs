//! A galaxy with the user's log of it, which is what nearly every command works on.

use anyhow::{Context, Result};

use super::report;
use crate::galaxy::{Galaxy, Place, Star};
use crate::logbook::export::StarRecord;
use crate::logbook::{Annotations, Edit, Log, OpenGalaxy, Viewpoint, find_named};
use crate::view::Map;

pub struct Charted {
    pub open: OpenGalaxy,
    pub log: Log,
    pub annotations: Annotations,
}

/// What a `PLACE` on the command line can be.
pub enum Destination {
    Place(Place),
    View(Viewpoint),
}

impl Charted {
    /// For a question about the galaxy, which a log that cannot be read should not stop.
    pub fn leniently(open: OpenGalaxy) -> Self {
        let log = open.book.log().inspect_err(|error| report(format_args!("{error:#}")));
        Self::with(open, log.unwrap_or_default())
    }

    /// For a command about the log itself. A picture that has moved or been repainted is noted as such.
    pub fn strictly(mut open: OpenGalaxy) -> Result<Self> {
        if open.is_kept() {
            // Reading should work where writing does not.
            _ = open.keep();
        }
        let log = open.book.log()?;
        Ok(Self::with(open, log))
    }

    pub fn galaxy(&self) -> &Galaxy {
        &self.open.galaxy
    }

    pub fn star(&self, text: &str) -> Result<Star> {
        self.warn_if_repainted(text);
        Ok(self.log.find_star(self.galaxy(), text)?)
    }

    /// A star, or the one in the middle of a sector.
    pub fn stop(&self, text: &str) -> Result<Star> {
        self.galaxy().star_at(self.place(text)?).context("this galaxy has no stars")
    }

    pub fn home_star(&self) -> Result<Star> {
        let home = self.log.home(self.galaxy()).unwrap_or_else(|| self.open.default_home());
        self.galaxy().star_at(Place::Sector(home)).context("this galaxy has no stars")
    }

    /// A star's name counts before a saved view's, and that before a sector's.
    pub fn destination(&self, text: &str) -> Result<Destination> {
        let view = find_named(&self.log.views, text, |saved| &saved.name);
        Ok(match view.filter(|_| !self.log.is_a_star(self.galaxy(), text)) {
            Some(saved) => Destination::View(saved.view.clone()),
            None => Destination::Place(self.place(text)?),
        })
    }

    pub fn record(&self, star: &Star) -> StarRecord<'_> {
        StarRecord::new(self.galaxy(), &self.annotations, star)
    }

    pub fn record_from(&self, centre: &Star, star: &Star) -> StarRecord<'_> {
        StarRecord { distance_ly: Some(centre.distance_ly(star)), ..self.record(star) }
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        self.open.keep()?;
        self.log = self.open.book.edit(edit)?;
        self.annotations = self.log.annotations();
        Ok(())
    }

    fn place(&self, text: &str) -> Result<Place> {
        self.warn_if_repainted(text);
        Ok(self.log.find_place(self.galaxy(), text)?)
    }

    fn warn_if_repainted(&self, text: &str) {
        let own = find_named(&self.log.names, text, |own| &own.name);
        if let Some(own) = own.filter(|own| own.star.has_changed(self.galaxy())) {
            report(format_args!(
                "the sector of {:?} has been repainted, so this may be another star",
                own.name
            ));
        }
    }

    fn with(open: OpenGalaxy, log: Log) -> Self {
        Self { open, annotations: log.annotations(), log }
    }
}

impl Destination {
    /// At once.
    pub fn show_on(&self, map: &mut Map) {
        match self {
            Self::Place(place) => map.start_at(*place),
            Self::View(view) => map.jump_to(view),
        }
    }
}
