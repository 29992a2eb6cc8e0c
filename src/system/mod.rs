//! Star to bodies: companions, planets, moons, stations, rings and belts, where each is on any date, and
//! their ground and air.
//!
//! A [`System`] is a pure function of its star and the galaxy's seed. Lengths are in kilometres, and
//! positions are in the system's own frame, with z along its north. Sol's is the J2000 ecliptic.
//!
//! ```
//! use tauceti::galaxy::{DensityMap, Galaxy, SectorId, Settings};
//! use tauceti::system::{Date, System};
//!
//! let galaxy = Galaxy::new(DensityMap::new(1, 1, vec![DensityMap::WHITE])?, &Settings::default())?;
//! let star = galaxy.sector(SectorId { x: 0, y: 0 })?.brightest(1)[0];
//! let system = System::of(&galaxy, &star);
//! for (index, body) in system.bodies.iter().enumerate() {
//!     println!("{} is at {} km", body.name, system.position_km(index, Date::J2000));
//! }
//! # Ok::<(), tauceti::galaxy::Error>(())
//! ```

mod accretion;
mod air;
mod authored;
mod body;
mod brightness;
mod date;
mod delta_t;
#[cfg(feature = "viewer")]
mod editions;
mod feature;
mod fingerprint;
mod invent;
mod lookup;
mod orbit;
mod provenance;
mod search;
mod site;
mod sol;
pub mod station;
mod terrain;
pub mod units;
mod vantage;
mod wonder;

use std::ops::RangeInclusive;

pub use accretion::AccretionDisc;
pub use air::Air;
pub use authored::{Authored, BodyPath, entry_at};
#[cfg(feature = "viewer")]
pub(crate) use body::gases;
pub use body::{Atmosphere, Belt, Body, BodyKind, Nature, Rings, Spin};
pub use date::Date;
pub use feature::Feature;
pub use fingerprint::fingerprint;
use glam::{DQuat, DVec3};
pub use invent::light_for;
pub(crate) use orbit::stumpff;
pub use orbit::{Ellipse, Orbit};
pub use provenance::{Figure, Provenance};
pub use search::{DEFAULT_RADIUS_LY, Filter, MAX_FOUND, Search, WorldFilter};
pub use site::{Site, SiteError};
pub use sol::{Eclipse, EclipseDepth, EclipseKind, SmallBody, SmallBodyClass};
pub(crate) use terrain::smoothstep;
pub use terrain::{Ground, Terrain};
pub use vantage::{Horizontal, Sighting, Vantage, equatorial_deg};
pub use wonder::Wonder;

use crate::galaxy::{Galaxy, Profile, Star};

/// A star and all that orbits it.
#[derive(Clone, Debug)]
pub struct System {
    /// The star on the map, which is the first body.
    pub star: Star,
    /// From the inside out, each planet followed by its station and moons. Sol's small bodies come last.
    pub bodies: Vec<Body>,
    /// From the inside out.
    pub belts: Vec<Belt>,
    /// Where a planet like the Earth could keep liquid water.
    pub habitable_zone_km: RangeInclusive<f64>,
    /// From the system's axes to the galaxy's.
    pub to_galaxy: DQuat,
}

impl System {
    /// The system of any star.
    pub fn of(galaxy: &Galaxy, star: &Star) -> Self {
        let seed = galaxy.seed();
        let mut system = match star.observed() {
            None => Self::invented(seed, &galaxy.profile(star)),
            Some(_) if star.is_sol() => sol::system(star).with_stations(),
            Some(observed) => {
                invent::observed::system(seed, star, galaxy.name(star).to_string(), &observed)
                    .with_stations()
            }
        };
        if let Some(entry) = galaxy.atlas().entry(star.id).filter(|entry| entry.changes_system()) {
            invent::authored::apply(&mut system, seed, entry, &galaxy.name(star).own());
        }
        if galaxy.is_only_real() && star.observed().is_some() { system.only_real() } else { system }
    }

    fn invented(galaxy_seed: u64, profile: &Profile) -> Self {
        invent::system(galaxy_seed, profile).with_stations()
    }

    fn with_stations(mut self) -> Self {
        station::add_to(&mut self);
        self
    }

    /// Its parent must come before that place.
    fn insert(&mut self, index: usize, body: Body) {
        let parents = self.bodies.iter_mut().filter_map(|body| body.parent.as_mut());
        parents.filter(|parent| **parent >= index).for_each(|parent| *parent += 1);
        self.bodies.insert(index, body);
    }

    /// Whatever orbits a body that is removed goes too.
    fn retain(&mut self, keeps: impl Fn(usize, &Body) -> bool) {
        let mut new_indices: Vec<Option<usize>> = Vec::new();
        for (index, mut body) in std::mem::take(&mut self.bodies).into_iter().enumerate() {
            let parent = body.parent.map(|parent| new_indices[parent]);
            let is_kept = parent != Some(None) && keeps(index, &body);
            new_indices.push(is_kept.then_some(self.bodies.len()));
            body.parent = parent.flatten();
            self.bodies.extend(is_kept.then_some(body));
        }
    }

    /// The index after a body and all that orbits it, which follow it.
    fn end_of_family(&self, index: usize) -> usize {
        let is_of_it = |&other: &usize| self.lineage(other).any(|ancestor| ancestor == index);
        index + (index..self.bodies.len()).take_while(is_of_it).count()
    }

    /// All but Sol's dwarf planets, asteroids and comets, which follow these. Pluto is among these.
    pub fn major_bodies(&self) -> &[Body] {
        &self.bodies[..self.bodies.partition_point(|body| body.small_body().is_none())]
    }

    /// A body's place from the first star.
    pub fn position_km(&self, index: usize, date: Date) -> DVec3 {
        self.lineage(index).map(|index| self.bodies[index].offset_km(date)).sum()
    }

    /// A body, its parent, and so on to the first star.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.bodies[index].parent)
    }

    /// The first of a body's lineage that orbits a star: a moon's planet. None for the first star.
    pub fn branch_of(&self, index: usize) -> Option<usize> {
        let is_star = |parent: usize| self.bodies[parent].kind() == BodyKind::Star;
        self.lineage(index).find(|&index| self.bodies[index].parent.is_some_and(is_star))
    }

    /// Whether a planet, or a moon's planet, orbits in its star's habitable zone.
    pub fn is_in_habitable_zone(&self, index: usize) -> bool {
        let planet = self
            .lineage(index)
            .map(|index| &self.bodies[index])
            .find(|body| body.kind() == BodyKind::Planet && body.small_body().is_none());
        planet.is_some_and(|planet| {
            let zone_km = match planet.parent {
                Some(star @ 1..) => habitable_zone_km(self.bodies[star].luminosity_suns()),
                _ => self.habitable_zone_km.clone(),
            };
            planet.ellipse(Date::J2000).is_some_and(|ellipse| zone_km.contains(&ellipse.axis_km))
        })
    }
}

/// Kopparapu's limits for the Sun, moved with the square root of a star's light.
fn habitable_zone_km(luminosity_suns: f64) -> RangeInclusive<f64> {
    let scale_km = luminosity_suns.sqrt() * units::AU_KM;
    0.95 * scale_km..=1.67 * scale_km
}
