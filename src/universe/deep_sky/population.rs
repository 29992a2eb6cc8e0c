//! The stars of a cluster, those that light a nebula, or a galaxy's brightest. They are only points of light, and are numbered
//! from the brightest.
//!
//! Lengths are in the object's radii, and an intensity is in the picture's whites times square radii.

use std::ops::Range;

use glam::{FloatExt, Vec3, vec3};

use super::dice::Dice;
use super::galaxies::GalaxyModel;
use super::photometry;
use crate::galaxy::{DeepSkyKind, DeepSkyObject};

/// The light of the stars too faint to be counted, over that of those that are: if they are old, and young.
const UNRESOLVED_LIGHT: [Vec3; 2] = [vec3(0.45, 0.33, 0.21), vec3(0.04, 0.08, 0.2)];
/// The catalogue of stars has every one that is brighter than this from Sol, so no point may be.
const CATALOGUED_MAGNITUDE: f32 = 7.0;
/// The share of a real cluster's light, and of a galaxy's, that is in its points.
const CLUSTER_SHARE: f32 = 0.75;
const SPIRAL_SHARE: f32 = 0.09;
const IRREGULAR_SHARE: f32 = 0.35;
const DWARF_SHARE: f32 = 0.8;
/// A globular cluster of this absolute magnitude has the usual number of points. It is M 13's.
const USUAL_GLOBULAR_MAGNITUDE: f32 = -8.6;

#[derive(Clone, Copy)]
pub struct Population {
    pub count: u32,
    /// Of the Plummer sphere that they fill.
    pub core_radius: f32,
    /// Intensity falls as `brightest * (1 + number / knee) ^ -slope`.
    brightest: f32,
    knee: f32,
    slope: f32,
    is_old: bool,
    /// Where they lie, if that is not a ball.
    galaxy: Option<GalaxyModel>,
}

pub struct Member {
    pub offset: Vec3,
    pub intensity: f32,
    pub temperature_k: f32,
}

impl Population {
    pub fn of(object: &DeepSkyObject) -> Self {
        let (size, galaxy) = (Dice::new(object, 1).unit(), GalaxyModel::of(object));
        let (count, core_radius, brightest, knee, slope) = match object.kind {
            DeepSkyKind::GlobularCluster => (60_000, 0.15.lerp(0.26, size), 2e-3, 30.0, 0.95),
            DeepSkyKind::OpenCluster => (300 + (900.0 * size) as u32, 0.3, 4e-2, 5.0, 1.4),
            DeepSkyKind::Emission => (500, 0.1.lerp(0.2, size), 2.5e-2, 2.0, 1.3),
            DeepSkyKind::Reflection => (24, 0.2, 8e-2, 1.0, 1.5),
            DeepSkyKind::Planetary => (1, 0.0, 1.5e-2, 1.0, 0.0),
            DeepSkyKind::Asterism => (asterism_count(object), 1.0, 4e-2, 8.0, 0.7),
            _ => match galaxy {
                Some(galaxy) if galaxy.forms_stars() => (60_000, 0.0, 1.0, 60.0, 0.6),
                Some(galaxy) if galaxy.is_dwarf => (30_000, 0.3, 1.0, 100.0, 0.7),
                _ => (0, 0.0, 0.0, 1.0, 0.0),
            },
        };
        let is_old = galaxy
            .map_or(object.kind == DeepSkyKind::GlobularCluster, |galaxy| !galaxy.forms_stars());
        Self { count, core_radius, brightest, knee, slope, is_old, galaxy }.fitted_to(object)
    }

    /// Gives a real object its measured light and, if it is a globular cluster, its core.
    fn fitted_to(mut self, object: &DeepSkyObject) -> Self {
        let Some(seen) = object.observation.as_ref().filter(|_| self.count > 0) else {
            return self;
        };
        if let Some((half_light_ly, magnitude)) = seen.half_light_radius_ly.zip(seen.abs_magnitude)
        {
            // Half of a Plummer sphere's light seems to come from within its core's radius.
            self.core_radius = (half_light_ly / object.radius_ly) as f32;
            let richness =
                10_f32.powf(0.4 * (USUAL_GLOBULAR_MAGNITUDE - magnitude)).clamp(0.03, 3.0);
            (self.count, self.knee) = ((self.count as f32 * richness) as u32, self.knee * richness);
        }
        let wanted = match (self.galaxy, object.kind) {
            (Some(galaxy), _) if galaxy.is_dwarf => Some(galaxy.intensity * DWARF_SHARE),
            (Some(galaxy), _) => {
                Some(galaxy.intensity * SPIRAL_SHARE.lerp(IRREGULAR_SHARE, galaxy.stage.powi(4)))
            }
            (
                _,
                DeepSkyKind::OpenCluster | DeepSkyKind::GlobularCluster | DeepSkyKind::Asterism,
            ) => photometry::intensity(object).map(|whole| CLUSTER_SHARE * whole),
            _ => None,
        };
        self.brightest *= wanted.map_or(1.0, |wanted| wanted / self.intensity());
        self.brightest =
            self.brightest.min(photometry::intensity_at_magnitude(object, CATALOGUED_MAGNITUDE));
        self
    }

    /// Of them all.
    pub fn intensity(&self) -> f32 {
        let power = 1.0 - self.slope;
        self.brightest * self.knee * ((1.0 + self.count as f32 / self.knee).powf(power) - 1.0)
            / power
    }

    pub fn unresolved_light(&self) -> Vec3 {
        UNRESOLVED_LIGHT[usize::from(!self.is_old)] * self.intensity()
    }

    /// Those of some numbers, which are always asked for in the same ranges.
    pub fn members(
        self,
        object: &DeepSkyObject,
        numbers: Range<u32>,
    ) -> impl Iterator<Item = Member> + use<> {
        let mut dice = Dice::new(object, 2 + u64::from(numbers.start));
        // The share of a Plummer sphere that is inside the ball.
        let inside = (1.0 + self.core_radius.powi(2)).powf(-1.5);
        (numbers.start..numbers.end.min(self.count)).map(move |number| {
            let root = (dice.unit() * inside).cbrt();
            let radius = self.core_radius * root / (1.0 - root * root).max(1e-6).sqrt();
            // The brightest of a young group is what lights its nebula.
            let radius = if number == 0 && !self.is_old { 0.0 } else { radius };
            let fading = (1.0 + number as f32 / self.knee).powf(-self.slope);
            let offset = radius * dice.direction();
            Member {
                offset: self.galaxy.map_or(offset, |galaxy| galaxy.star(offset, &mut dice)),
                intensity: self.brightest * fading,
                temperature_k: self.temperature_k(fading, dice.unit()),
            }
        })
    }

    /// `fading` is its light over the brightest's.
    fn temperature_k(&self, fading: f32, draw: f32) -> f32 {
        match (self.is_old, draw) {
            // The horizontal branch, and blue stragglers.
            (true, ..0.3) if (0.012..0.25).contains(&fading) => 12_000.0.lerp(40_000.0, draw),
            (true, ..0.04) => 11_000.0,
            // Up the giant branch, stars grow cooler.
            (true, _) => 6200.0.lerp(3900.0, (8.0 * fading).powf(0.45).min(1.0)),
            // A few have become red giants already.
            (false, ..0.1) if fading < 0.9 => 3800.0,
            (false, _) => 5000.0.lerp(30_000.0, fading.powf(0.45)),
        }
    }
}

/// A small one is a few stars, and a large one is a window on many.
fn asterism_count(object: &DeepSkyObject) -> u32 {
    let size_arcmin = object.observation.as_ref().map_or(0.0, |seen| seen.size_arcmin[0]);
    (1.0 + size_arcmin.powf(1.2)).round() as u32
}
