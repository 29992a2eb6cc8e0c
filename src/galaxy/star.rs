//! One star.

use std::cmp::Ordering;

use glam::DVec3;

use super::atlas::OwnClass;
use super::catalogue::Row;
use super::{FullName, Galaxy, Kind, KnownSystem, Physique, StarId, kinds};

/// The primary of a system. Its name comes from [`Galaxy::name`](super::Galaxy::name).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Star {
    /// Its address.
    pub id: StarId,
    /// Where it is.
    pub position_ly: DVec3,
    /// Its stage of life.
    pub kind: Kind,
    /// Its place on its kind's track. A black hole has a nominal one that sorts it last.
    pub(super) magnitude: f32,
    /// Where the catalogue describes it, if it does.
    pub(super) row: Option<Row>,
    /// The class that the user gave it.
    pub(super) class: Option<OwnClass>,
}

impl Star {
    /// Absolute visual magnitude; none for a black hole.
    pub fn abs_mag(&self) -> Option<f32> {
        (self.kind != Kind::BlackHole).then_some(self.magnitude)
    }

    /// Its class, temperature, mass, radius and luminosity.
    pub fn physique(&self) -> Physique {
        match (self.evidence(), self.class) {
            (Some(evidence), _) => evidence.physique(),
            (_, Some(class)) => class.physique(),
            _ => Physique::of(self.kind, self.magnitude.into()),
        }
    }

    /// The share of all stars that outshine it, from 0 to 1.
    pub fn share_brighter(&self) -> f64 {
        kinds::share_brighter_than(self.magnitude.into())
    }

    /// How far it is from another.
    pub fn distance_ly(&self, other: &Self) -> f64 {
        self.position_ly.distance(other.position_ly)
    }

    /// A total order: by brightness, then by id.
    pub fn brighter_first(&self, other: &Self) -> Ordering {
        self.magnitude.total_cmp(&other.magnitude).then_with(|| self.id.cmp(&other.id))
    }
}

/// A star as the generator of systems needs it. With the galaxy's seed, this fixes its system.
pub(crate) struct Profile {
    pub star: Star,
    pub name: FullName,
    pub physique: Physique,
    /// Only the fingerprint's copy of the first edition has one.
    pub known: Option<KnownSystem>,
}

impl Galaxy {
    pub(crate) fn profile(&self, star: &Star) -> Profile {
        Profile { star: *star, name: self.name(star), physique: star.physique(), known: None }
    }
}
