//! A galaxy with the user's log of it, which is what nearly every command works on.

use anyhow::{Result, bail};
use glam::DVec3;

use super::report;
use crate::galaxy::atlas::{Atlas, Entry};
use crate::galaxy::{Error, Galaxy, Place, SectorId, Star, StarId, fold_typed};
use crate::logbook::export::StarRecord;
use crate::logbook::{
    Change, Disclosure, Edit, Log, NameIndex, Named, OpenGalaxy, PlaceLink, Viewpoint, guesses,
};
use crate::state::State;
use crate::system::{self, BodyKind, System};

pub const NO_STARS: &str = "this galaxy has no stars";

pub struct Charted {
    pub open: OpenGalaxy,
    /// As much of it as the command was asked to see.
    pub log: Log,
    /// With its secrets.
    pub whole_log: Log,
    pub disclosure: Disclosure,
    /// With as much of the atlas as `log` has.
    galaxy: Galaxy,
    /// False if the log could not be read, or had to be restored. That has been reported.
    pub was_log_sound: bool,
    names: NameIndex,
}

/// What a `PLACE` on the command line can be.
pub enum Destination {
    Named(Named),
    View(Viewpoint),
}

impl Charted {
    /// For a question about the galaxy, which a log that cannot be read should not stop.
    pub fn leniently(open: OpenGalaxy, disclosure: Disclosure) -> Self {
        let mut charted = Self::without_log(open, disclosure);
        charted.read_log().unwrap_or_else(|error| report(format_args!("{error:#}")));
        charted
    }

    /// For a question about one star or sector, or about what is within a radius of it. Of a large log, it
    /// has only that part.
    pub fn about(
        open: OpenGalaxy,
        disclosure: Disclosure,
        text: &str,
        radius_ly: Option<f64>,
    ) -> Self {
        let Some(log) = open.log_about(text, radius_ly) else {
            return Self::leniently(open, disclosure);
        };
        let mut charted = Self { was_log_sound: true, ..Self::without_log(open, disclosure) };
        charted.set_log(log);
        charted
    }

    /// For a command about the log itself. A picture that has moved or been repainted is noted as such.
    pub fn strictly(open: OpenGalaxy, disclosure: Disclosure) -> Result<Self> {
        let mut charted = Self::without_log(open, disclosure);
        if charted.open.is_kept() {
            // Reading should work where writing does not.
            _ = charted.keep();
        }
        charted.read_log()?;
        Ok(charted)
    }

    pub fn galaxy(&self) -> &Galaxy {
        &self.galaxy
    }

    /// For a file that others may see. It has secrets only if the command was asked for them.
    pub fn galaxy_with(&self, disclosure: Disclosure) -> Galaxy {
        self.whole_log
            .over(&self.galaxy, Disclosure { secrets: self.disclosure.secrets, ..disclosure })
    }

    /// A body stands for its star and a nebula for the star nearest its middle, and the user is told.
    pub fn star(&self, text: &str) -> Result<Star> {
        let named = self.star_or_body(text)?;
        self.star_for(&named)
    }

    /// A star, or the star of a body's system.
    pub fn host(&self, named: &Named) -> Result<Star> {
        match named {
            Named::DeepSky(_) | Named::Constellation(..) => self.star_for(named),
            _ => named.star(self.galaxy()),
        }
    }

    /// Only a star will do, since an edit must land on the very thing that was named.
    pub fn star_to_edit(&self, text: &str) -> Result<Star> {
        match self.star_or_body(text)? {
            Named::Star(star) | Named::System(star) => Ok(star),
            body => bail!(
                "{text:?} is {}, and only a system's first star takes a bookmark or a name",
                body.describe(self.galaxy())
            ),
        }
    }

    /// As [`Self::star_to_edit`], even if the log alone remembers the star.
    pub fn id_to_edit(&self, text: &str) -> Result<StarId> {
        let (folded, id) = (fold_typed(text), text.parse().ok());
        let galaxy = self.galaxy();
        let is_it = |entry: &&Entry| {
            Some(entry.id) == id
                || (entry.is_repainted() && fold_typed(&galaxy.name_of_entry(entry)) == folded)
        };
        let noted = galaxy.own_name(text).or_else(|| galaxy.atlas().entries().find(is_it));
        noted.map_or_else(|| Ok(self.star_to_edit(text)?.id), |entry| Ok(entry.id))
    }

    /// A star, or the one in the middle of a sector.
    pub fn stop(&self, text: &str) -> Result<Star> {
        self.star_for(&self.named(text)?)
    }

    pub fn home(&self) -> SectorId {
        self.log.home(self.galaxy()).unwrap_or_else(|| self.open.default_home())
    }

    pub fn home_star(&self) -> Result<Star> {
        self.star_for(&Named::Sector(self.home()))
    }

    /// Where a destination is, or else home.
    pub fn position_ly(&self, destination: Option<Destination>) -> Result<DVec3> {
        let place = match destination {
            None => Place::Sector(self.home()),
            Some(Destination::Named(Named::DeepSky(object))) => return Ok(object.centre_ly),
            Some(Destination::Named(named)) => named.place(),
            Some(Destination::View(view)) if view.body.is_none() => {
                return Ok(view.focus_ly.into());
            }
            Some(Destination::View(view)) => view.place(self.galaxy()),
        };
        Ok(match place {
            Place::Star(star) => star.position_ly,
            Place::Sector(id) => self.galaxy().sector(id)?.centre_ly(),
        })
    }

    pub fn destination(&self, text: &str) -> Result<Destination> {
        let Some(saved) = self.names.view(self.galaxy(), text) else {
            return self.named(text).map(Destination::Named);
        };
        self.warn_if_hiding(text, "a view", |hidden| saved.view.is_of(hidden));
        Ok(Destination::View(saved.view.clone()))
    }

    /// The index of one of a system's bodies, which may go by the user's name for the star.
    pub fn body(&self, system: &System, text: &str) -> Result<usize> {
        if let Some(index) = system.find(self.galaxy(), text) {
            return Ok(index);
        }
        match self.names.exact(self.galaxy(), text) {
            Ok(Some(Named::Star(star))) if star == system.star => Ok(0),
            Ok(Some(Named::Body(body))) if body.star == system.star => Ok(body.index),
            Ok(Some(body @ Named::Body(_))) => {
                let (what, here) = (body.describe(self.galaxy()), &system.bodies[0].name);
                bail!("{text:?} is {what}, not at {here}: give its star with --at")
            }
            Err(lacking @ Error::NoSuchBody { .. }) => Err(lacking.into()),
            _ => Err(system.no_such_body(text).into()),
        }
    }

    /// Whether the text names anything but a sector, or is meant as a body's name.
    pub fn is_name(&self, text: &str) -> bool {
        match self.names.exact(self.galaxy(), text) {
            _ if self.galaxy().own_name(text).is_some() => true,
            Ok(named) => !matches!(named, None | Some(Named::Sector(_))),
            Err(error) => {
                matches!(
                    error,
                    Error::NoSuchBody { .. }
                        | Error::AmbiguousFeature { .. }
                        | Error::AmbiguousBody { .. }
                )
            }
        }
    }

    /// The galaxy's fingerprint is worked out once, for any number of views.
    pub fn linker(&self) -> impl Fn(&Viewpoint) -> PlaceLink {
        let fingerprint = system::fingerprint(self.galaxy());
        move |view| PlaceLink {
            source: self.open.source.clone(),
            fingerprint,
            view: view.clone(),
            tour: None,
        }
    }

    pub fn record(&self, star: &Star) -> StarRecord<'_> {
        StarRecord::new(self.galaxy(), star)
    }

    pub fn record_from(&self, centre: &Star, star: &Star) -> StarRecord<'_> {
        StarRecord { distance_ly: Some(centre.distance_ly(star)), ..self.record(star) }
    }

    pub fn keep(&mut self) -> Result<()> {
        let kept = self.open.keep();
        self.open.warnings.drain(..).for_each(report);
        kept
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        self.whole_log.check_seen(&edit, self.galaxy())?;
        self.keep()?;
        self.set_log(self.open.book.edit(&self.open.galaxy, edit)?);
        self.open.index_log();
        Ok(())
    }

    /// `edit` is given the whole atlas.
    pub fn revise<T>(&mut self, edit: impl FnOnce(&mut Atlas, &Galaxy) -> Result<T>) -> Result<T> {
        let mut atlas = self.whole_log.atlas.clone();
        let outcome = edit(&mut atlas, &self.open.galaxy)?;
        self.edit(Edit::Atlas(Change::between(&self.whole_log.atlas, &atlas))).map(|()| outcome)
    }

    pub fn named(&self, text: &str) -> Result<Named> {
        self.warn_of_own_name(text);
        let named = self.names.find(self.galaxy(), text)?;
        if let (Named::Sector(id), Some((star, _))) = (&named, self.galaxy().exact_star(text)) {
            report(format_args!("{text:?} is taken as sector {id}; the star is {}", star.id));
        }
        Ok(named)
    }

    /// As [`Self::named`], but a real star comes before a sector of the same name.
    pub fn object(&self, text: &str) -> Result<Named> {
        match self.names.exact(self.galaxy(), text) {
            Ok(Some(Named::Sector(_))) if let Some((star, _)) = self.galaxy().exact_star(text) => {
                Ok(Named::Star(star))
            }
            Ok(Some(Named::Sector(_))) if guesses::is_missing(self.galaxy(), text) => {
                Err(Error::NotInCatalogue { text: text.to_owned() }.into())
            }
            _ => self.named(text),
        }
    }

    pub fn star_or_body(&self, text: &str) -> Result<Named> {
        self.warn_of_own_name(text);
        match self.names.exact(self.galaxy(), text)? {
            None if let Some(error) = guesses::unknown(self.galaxy(), text) => Err(error.into()),
            Some(Named::Sector(_)) | None => Ok(Named::Star(self.galaxy().find_star(text)?)),
            Some(named) => Ok(named),
        }
    }

    /// A companion is part of the one star that the map shows, so that needs no remark.
    pub fn star_for(&self, named: &Named) -> Result<Star> {
        let star = named.star(self.galaxy())?;
        let stand_in = match named {
            Named::Body(body) if body.kind != BodyKind::Star => Some("that star"),
            Named::Feature(..) => Some("that star"),
            Named::DeepSky(_) => Some("the star nearest its middle"),
            Named::Constellation(..) => Some("its brightest star"),
            _ => None,
        };
        if let Some(stand_in) = stand_in {
            let (name, what) = (named.name(self.galaxy()), named.describe(self.galaxy()));
            report(format_args!("{name} is {what}, so {stand_in} stands for it"));
        }
        Ok(star)
    }

    fn warn_of_own_name(&self, text: &str) {
        let Some(own) = self.galaxy().own_name(text) else { return };
        if own.is_repainted() {
            report(format_args!(
                "the sector of {text:?} has been repainted, so this may be another star"
            ));
        }
        self.warn_if_hiding(
            text,
            "a star",
            |hidden| matches!(hidden, Named::Star(star) if star.id.is_same_star(own.id)),
        );
    }

    /// New names cannot hide a star, a sector or a body, but stored ones may.
    fn warn_if_hiding(&self, text: &str, what: &str, is_itself: impl Fn(&Named) -> bool) {
        let hidden = NameIndex::default().exact(&self.open.galaxy, text).ok().flatten();
        if let Some(hidden) =
            hidden.filter(|hidden| !is_itself(hidden) && !hidden.yields_its_name())
        {
            let hidden = hidden.describe(self.galaxy());
            report(format_args!("{text:?} is taken as your name for {what}, not as {hidden}"));
        }
    }

    fn without_log(open: OpenGalaxy, disclosure: Disclosure) -> Self {
        let ((log, whole_log, names), galaxy) = (Default::default(), open.galaxy.clone());
        Self { open, log, whole_log, disclosure, galaxy, names, was_log_sound: false }
    }

    fn read_log(&mut self) -> Result<()> {
        let loaded = self.open.log()?;
        self.was_log_sound = loaded.repair.inspect(|repair| report(repair)).is_none();
        self.set_log(loaded.contents);
        Ok(())
    }

    fn set_log(&mut self, log: Log) {
        self.galaxy = log.over(&self.open.galaxy, self.disclosure);
        self.log = log.seen_in(&self.galaxy, self.disclosure);
        (self.names, self.whole_log) = (NameIndex::new(&self.log), log);
    }
}

impl Destination {
    /// At once.
    pub fn show_on(&self, state: &mut State) {
        match self {
            Self::Named(named) => state.start_at(named),
            Self::View(view) => state.jump_to(view),
        }
    }
}
