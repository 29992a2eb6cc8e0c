//! Tours: views in order, with captions and times.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::library::numbered;
use super::names::typeable_name;
use super::{Log, Viewpoint};
use crate::galaxy::Galaxy;
use crate::galaxy::atlas::is_same_name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tour {
    pub name: String,
    /// There is at least one.
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    /// Unique in its tour. An edit goes by it, since a secret or another writer may shift a stop's place.
    pub id: u32,
    pub view: Viewpoint,
    pub title: String,
    pub caption: String,
    /// How long the camera stays.
    pub seconds: f64,
    /// How long it takes to come from the stop before. With none, as long as suits the way; 0 is a cut.
    pub flight_seconds: Option<f64>,
    pub overlays: Overlays,
}

/// What is drawn over a stop's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overlays {
    pub grid: bool,
    /// With orbit lines and the compass.
    pub labels: bool,
    pub constellations: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TourEdit {
    /// Starts the tour, if there is none of that name.
    Append(Box<Stop>),
    /// Replaces the stop that has its id.
    Revise(Box<Stop>),
    /// The first takes the place of the second, and those between make way.
    Move([u32; 2]),
    /// A tour goes with its last stop.
    RemoveStop(u32),
    Remove,
}

impl Tour {
    pub const MOST_STOPS: usize = 1000;

    /// What is private to a log, the ids and what was followed, is left out of the comparison.
    fn has_stops_of(&self, other: &Self) -> bool {
        let bare = |stop: &Stop| Stop {
            id: 0,
            view: Viewpoint { following: None, ..stop.view.clone() },
            ..stop.clone()
        };
        self.stops.iter().map(bare).eq(other.stops.iter().map(bare))
    }
}

impl Stop {
    pub const USUAL_SECONDS: f64 = 4.0;
    pub const MOST_SECONDS: f64 = 3600.0;
    pub const MOST_CAPTION_LETTERS: usize = 500;

    pub fn new(view: Viewpoint, overlays: Overlays) -> Self {
        let (title, caption) = Default::default();
        Self {
            id: 0,
            view,
            title,
            caption,
            seconds: Self::USUAL_SECONDS,
            flight_seconds: None,
            overlays,
        }
    }

    /// For a list: its title, or else its caption, or else what it shows.
    pub fn label(&self, galaxy: &Galaxy) -> String {
        let written = [&self.title, &self.caption].into_iter().find(|text| !text.trim().is_empty());
        written.cloned().unwrap_or_else(|| self.view.title(galaxy))
    }

    pub(super) fn check(&self) -> Result<()> {
        let most = Self::MOST_CAPTION_LETTERS;
        let is_short = |text: &String| text.chars().count() <= most;
        ensure!(
            is_short(&self.title) && is_short(&self.caption),
            "a caption has at most {most} letters"
        );
        for seconds in self.flight_seconds.into_iter().chain([self.seconds]) {
            ensure!(
                (0.0..=Self::MOST_SECONDS).contains(&seconds),
                "a time of {seconds} s is out of range: it is 0 to {} s",
                Self::MOST_SECONDS
            );
        }
        Ok(())
    }
}

impl Log {
    pub(super) fn edit_tour(&mut self, name: &str, edit: TourEdit) -> Result<()> {
        let found = self.tours.iter().position(|tour| is_same_name(&tour.name, name));
        if let TourEdit::Append(stop) | TourEdit::Revise(stop) = &edit {
            stop.check()?;
        }
        if let (None, TourEdit::Append(stop)) = (found, &edit) {
            self.tours.push(Tour { name: typeable_name(name)?, stops: vec![Stop::clone(stop)] });
            return Ok(());
        }
        let stops =
            &mut self.tours[found.with_context(|| format!("there is no tour {name:?}"))?].stops;
        let place =
            |id: u32| stops.iter().position(|it| it.id == id).context("that stop has been removed");
        match edit {
            TourEdit::Append(stop) => {
                ensure!(
                    stops.len() < Tour::MOST_STOPS,
                    "a tour has at most {} stops",
                    Tour::MOST_STOPS
                );
                let id = stops.iter().map(|it| it.id.wrapping_add(1)).max().unwrap_or(0);
                stops.push(Stop { id, ..*stop });
            }
            TourEdit::Revise(stop) => {
                let place = place(stop.id)?;
                stops[place] = *stop;
            }
            TourEdit::Move([moved, to]) => {
                let [from, to] = [place(moved)?, place(to)?];
                let stop = stops.remove(from);
                stops.insert(to, stop);
            }
            TourEdit::RemoveStop(id) => stops.retain(|stop| stop.id != id),
            TourEdit::Remove => stops.clear(),
        }
        self.tours.retain(|tour| !tour.stops.is_empty());
        Ok(())
    }

    /// The name that a tour from elsewhere is kept under: the first that is free, or that has it already.
    pub fn name_for(&self, tour: &Tour) -> String {
        let suits = |name: &String| {
            let old = self.tours.iter().find(|old| is_same_name(&old.name, name));
            old.is_none_or(|old| old.has_stops_of(tour))
        };
        numbered(&tour.name, ' ').find(suits).unwrap_or_default()
    }

    pub(super) fn keep_tour(&mut self, tour: Tour) {
        let name = self.name_for(&tour);
        if !self.tours.iter().any(|old| is_same_name(&old.name, &name)) {
            self.tours.push(Tour { name, ..tour });
        }
    }

    /// Without the stops at places that are missing from `shown` because they are secret.
    pub fn tour_seen_in(&self, shown: &Galaxy, tour: &Tour) -> Option<Tour> {
        let mut tour = tour.clone();
        tour.stops.retain(|stop| !self.hides_view(shown, &stop.view));
        (!tour.stops.is_empty()).then_some(tour)
    }
}
