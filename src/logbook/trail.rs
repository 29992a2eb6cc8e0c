//! The navigation history: where the window was left, and the places that Back and Forward lead to.

use anyhow::Result;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{GalaxyBook, Logbook, Named};
use crate::galaxy::{Galaxy, Place, SOL_LY, SectorId, Star, StarId};
use crate::system::System;

const FILE_NAME: &str = "trail.json";
const MOST_STEPS: usize = 100;

/// All that is needed to restore a view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// Relative to `body` if there is one, since galactic coordinates are too coarse for a moon.
    pub focus_ly: [f64; 3],
    pub distance_ly: f64,
    pub yaw_deg: f64,
    pub pitch_deg: f64,
    /// The vertical field of view, unless it is the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fov_deg: Option<f64>,
    /// The star that is selected, or that `body` belongs to.
    pub star: Option<StarId>,
    /// The body that the camera moves with.
    pub body: Option<String>,
    /// The catalogue's, if `body` is a real planet and has the name of one that release 0.1.0 invented.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edition: Option<u32>,
    /// The date, in days from J2000. Only a view of a body has one.
    pub day: Option<f64>,
    /// The name of the nebula or cluster that is selected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nebula: Option<String>,
    /// The rest is then of the map's camera, above the site.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ground: Option<GroundView>,
    /// The star, and any body of it, that the observer was following. It tells whether the view gives a
    /// secret away, and is no part of a copied place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub following: Option<Box<(StarId, Option<String>)>>,
}

/// The view of an observer who stands on a [`Viewpoint`]'s body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroundView {
    /// Latitude and longitude.
    pub site_deg: [f64; 2],
    pub height_km: f64,
    /// Azimuth and altitude.
    pub facing_deg: [f64; 2],
    /// The vertical field of view, unless it is the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fov_deg: Option<f64>,
}

impl Viewpoint {
    pub fn sector(&self, galaxy: &Galaxy) -> SectorId {
        let of_system = self.star.filter(|_| self.body.is_some()).map(|id| id.sector);
        of_system.unwrap_or_else(|| galaxy.sector_nearest(self.focus_ly.into()).id())
    }

    /// The index of its body, which may have been renamed with its star. None if that is gone, or was an
    /// invented one that a real one has replaced.
    pub fn body_in(&self, galaxy: &Galaxy, system: &System) -> Option<usize> {
        let is_meant = |&index: &usize| self.edition.is_some() || !system.replaces_invented(index);
        system.once_named(galaxy, self.body.as_ref()?).filter(is_meant)
    }

    /// Its focus, given its star. If it was centred on a real star that a better distance has since moved
    /// well away along the line of sight from Sol, it follows.
    pub fn focus_on(&self, star: &Star) -> DVec3 {
        /// In radians: catalogues differ in a fast star's direction by this much.
        const SAME_DIRECTION: f64 = 1e-4;
        /// In camera distances.
        const OFF_CENTRE: f64 = 0.05;
        let focus_ly = DVec3::from(self.focus_ly);
        let [was, is] =
            [focus_ly, star.position_ly].map(|place_ly| (place_ly - SOL_LY).normalize());
        let has_moved = star.is_real()
            && was.distance(is) < SAME_DIRECTION
            && focus_ly.distance(star.position_ly) > OFF_CENTRE * self.distance_ly;
        if has_moved { star.position_ly } else { focus_ly }
    }

    /// Its star if that is still there, or else its sector.
    pub fn place(&self, galaxy: &Galaxy) -> Place {
        let star = self.star.and_then(|id| galaxy.star(id).ok());
        star.map_or(Place::Sector(self.sector(galaxy)), Place::Star)
    }

    /// The name of what it shows.
    pub fn title(&self, galaxy: &Galaxy) -> String {
        let subject = self.body.clone().or(self.nebula.clone());
        let is_of_all = self.distance_ly > galaxy.extent_ly()[0] / 2.0;
        let subject = subject.or(is_of_all.then(|| "The whole galaxy".to_owned()));
        subject.unwrap_or_else(|| galaxy.place_name(&self.place(galaxy)))
    }

    /// Whether that is the body or the nebula that it shows.
    pub fn is_of(&self, named: &Named) -> bool {
        match named {
            Named::Body(body) => {
                self.star.is_some_and(|id| id.is_same_star(body.star.id))
                    && self.body.as_ref() == Some(&body.name)
            }
            Named::DeepSky(object) => self.nebula.as_ref() == Some(&object.name),
            _ => false,
        }
    }

    /// Whether the two look at one place from about one distance, from whatever side.
    pub fn is_like(&self, other: &Self) -> bool {
        let nearer_ly = self.distance_ly.min(other.distance_ly);
        self.body == other.body
            && (self.body.is_none() || self.star == other.star)
            && DVec3::from(self.focus_ly).distance(other.focus_ly.into()) < 0.02 * nearer_ly
            && self.distance_ly.max(other.distance_ly) < 1.5 * nearer_ly
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trail {
    pub here: Option<Viewpoint>,
    /// Both are stacks: the next step is the last item.
    pub back: Vec<Viewpoint>,
    pub forward: Vec<Viewpoint>,
}

impl Document for Trail {
    const FORMAT: u32 = 1;
}

impl Trail {
    /// Notes a place that is being left for a new one.
    pub fn leave(&mut self, place: Viewpoint) {
        self.back.pop_if(|last| last.is_like(&place));
        self.back.push(place);
        self.back.drain(..self.back.len().saturating_sub(MOST_STEPS));
        self.forward.clear();
    }

    /// Where a step from `here` leads.
    pub fn step(&mut self, here: Viewpoint, is_back: bool) -> Option<Viewpoint> {
        let (ahead, behind) = if is_back {
            (&mut self.back, &mut self.forward)
        } else {
            (&mut self.forward, &mut self.back)
        };
        let next = ahead.pop()?;
        behind.push(here);
        Some(next)
    }
}

impl Logbook {
    /// Whether the window has never been open, on any galaxy.
    pub fn is_unused(&self) -> bool {
        let galaxies = self.path(super::library::FOLDER).map(|folder| self.store().list(&folder));
        !galaxies
            .into_iter()
            .flatten()
            .flatten()
            .any(|it| self.store().exists(&it.path.join(FILE_NAME)))
    }
}

impl GalaxyBook {
    pub fn trail(&self) -> Result<Trail> {
        self.logbook.read(&self.file(FILE_NAME))
    }

    pub fn set_trail(&self, trail: Trail) -> Result<()> {
        self.logbook.update(&self.file(FILE_NAME), |old| *old = trail)
    }
}
