//! The ground of a solid body: one function from a direction to a height, at any resolution. It is what
//! a ship hits, and what is drawn.

mod craters;
mod noise;
mod real;
mod survey;

use std::sync::{Arc, OnceLock};

use craters::Craters;
use glam::DVec3;
use noise::Noise;
use real::RealGround;
use survey::Survey;

use super::invent::Key;
use super::{Body, Nature};
use crate::galaxy::random::Property;

/// A smaller body's gravity is too weak to make it round.
const ROUND_FROM_KM: f64 = 300.0;
const HILL_SIZES_KM: [f64; 2] = [9.0, 0.005];
/// How cratered the Solar System's own are, where that differs from others of their nature.
#[rustfmt::skip]
const KNOWN_CRATERING: [(&str, f64); 7] = [
    ("Mercury", 1.0), ("Pluto", 0.15), ("Europa", 0.01), ("Ganymede", 0.45), ("Callisto", 1.0),
    ("Enceladus", 0.12), ("Triton", 0.03),
];

/// A body's ground. Directions are unit vectors in the body's own axes.
#[derive(Clone, Debug)]
pub struct Terrain {
    seed: u64,
    radius_km: f64,
    equatorial_km: f64,
    roundness: f64,
    /// About the height of its highest mountains.
    relief_km: f64,
    lumps_km: f64,
    /// Subtracted from the broadest noise, so that 0 is the shore.
    shore: f64,
    has_seas: bool,
    /// It replaces all that is invented here.
    real: Option<&'static RealGround>,
    own_survey: Option<Arc<OnceLock<Survey>>>,
    /// How mountainous it is, from 0 to 1.
    mountains: f64,
    /// The typical slope of each size of hill.
    roughness: f64,
    craters: Craters,
}

/// One place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ground {
    /// Above the body's ellipsoid. A sea's is 0.
    pub height_km: f64,
    /// Of water, methane or lava; 0 on land.
    pub depth_km: f64,
    /// From about -1 in the great basins to 1 on the highlands.
    pub region: f64,
    /// From 0 on a plain to 1 in a range.
    pub mountains: f64,
    /// What craters have done to its shade, from -1 to 1.
    pub lightness: f64,
    /// Mottling of every size, from about -1 to 1.
    pub grain: f64,
}

impl Terrain {
    /// That of its measured heights.
    #[doc(hidden)]
    pub fn file_of(body: &Body) -> Option<crate::galaxy::asset::Asset> {
        RealGround::of(body).map(|real| real.file)
    }

    /// None where there is nothing to stand on.
    pub fn of(body: &Body) -> Option<Self> {
        if !body.is_landable() {
            return None;
        }
        let mut rng = Key(body.seed).rng(Property::Surface);
        let [wetness, age] = [(); 2].map(|()| rng.uniform(0.0, 1.0));
        let thin_air = smoothstep(0.3, 0.0, body.atmosphere.map_or(0.0, |air| air.pressure_bar));
        let (shore, mountains, roughness, cratering) = match body.nature {
            Nature::Terran => (Some(0.03 + 0.16 * wetness), 1.0, 0.035, 0.0),
            Nature::Ocean => (Some(0.36 + 0.08 * wetness), 1.0, 0.04, 0.0),
            Nature::Hazy => (Some(-0.33), 0.4, 0.025, 0.0),
            Nature::Lava => (Some(-0.2 - 0.1 * wetness), 0.8, 0.05, 0.0),
            Nature::Volcanic => (None, 0.7, 0.025, 0.0),
            Nature::Greenhouse => (None, 0.8, 0.03, 0.02),
            Nature::Desert => (None, 0.9, 0.035, 0.25 * thin_air),
            Nature::Ice if body.radius_km < 1000.0 => (None, 0.3, 0.035, 0.3 + 0.6 * age),
            Nature::Ice => (None, 0.55, 0.035, 0.5 * age * age * thin_air),
            _ => (None, 0.35, 0.035, 0.6 + 0.4 * age),
        };
        let known = KNOWN_CRATERING.iter().find(|(name, _)| body.real_name() == Some(name));
        // Rock can bear a higher mountain where it weighs less.
        let relief_km =
            (6.5 * (9.8 / body.gravity_m_s2()).sqrt()).min(8.0).min(0.02 * body.radius_km);
        Some(Self {
            seed: body.seed,
            radius_km: body.radius_km,
            equatorial_km: body.equatorial_radius_km(),
            roundness: body.roundness,
            relief_km,
            lumps_km: 0.13 * body.radius_km * smoothstep(ROUND_FROM_KM, 60.0, body.radius_km),
            shore: shore.unwrap_or(0.0),
            has_seas: shore.is_some(),
            real: RealGround::of(body),
            own_survey: None,
            mountains,
            roughness,
            craters: Craters {
                share: known.map_or(cratering, |&(_, share)| share),
                largest_cell_km: body.radius_km * 0.9,
                deepest_km: 0.8 * relief_km + 0.04 * body.radius_km.min(100.0),
            },
        })
    }

    /// The same ground, for reading much of a world: the heights that it unpacks go when it and its clones do.
    #[doc(hidden)]
    pub fn unshared(&self) -> Self {
        Self { own_survey: self.real.map(|_| Arc::default()), ..self.clone() }
    }

    /// No ground is higher than this, nor lower by as much.
    pub fn highest_km(&self) -> f64 {
        self.real.map_or(1.5 * self.relief_km + 1.2 * self.lumps_km, |real| real.highest_km)
    }

    /// Whether its heights are measured, as those of the Earth, the Moon and Mars are.
    pub fn is_surveyed(&self) -> bool {
        self.real.is_some()
    }

    /// Whether it is too small to be round.
    pub fn is_lumpy(&self) -> bool {
        self.lumps_km > 0.0
    }

    /// From the centre to the ground or the sea.
    pub fn surface_km(&self, direction: DVec3) -> f64 {
        self.level_km(direction) + self.at(direction, 0.0).height_km
    }

    /// From the centre to height 0.
    pub fn level_km(&self, direction: DVec3) -> f64 {
        self.equatorial_km / direction.with_z(direction.z / self.roundness).length()
    }

    /// Of the ground's plane over a few metres, in the body's axes.
    pub fn normal(&self, direction: DVec3, across_km: f64) -> DVec3 {
        let (east, north) = direction.any_orthonormal_pair();
        let point = |towards: DVec3| {
            let beside = (direction + towards * (0.5 * across_km / self.radius_km)).normalize();
            beside * self.surface_km(beside)
        };
        (point(east) - point(-east)).cross(point(north) - point(-north)).normalize()
    }

    /// About how high the ground stands against the sky, in one direction from a place above it: the sine
    /// of that angle from the level. Both are in the body's axes.
    pub fn skyline(&self, eye_km: DVec3, towards: DVec3) -> f64 {
        const NEAREST_KM: f64 = 0.015;
        const STRIDE: f64 = 1.2;
        let up = eye_km.normalize();
        let onwards = towards.reject_from_normalized(up).normalize_or_zero();
        let height = |away_km: f64| {
            let place = (up + onwards * (away_km / self.radius_km)).normalize();
            let ground_km = self.level_km(place) + self.at(place, 0.03 * away_km).height_km;
            (place * ground_km - eye_km).normalize().dot(up)
        };
        std::iter::successors(Some(NEAREST_KM), |away_km| Some(STRIDE * away_km))
            .take_while(|&away_km| away_km < (20.0 * self.highest_km()).min(self.radius_km))
            .map(height)
            .fold(-1.0, f64::max)
    }

    /// Features smaller than `finest_km` are left out, which makes a coarse look quick.
    pub fn at(&self, direction: DVec3, finest_km: f64) -> Ground {
        let (noise, radius_km) = (Noise { seed: self.seed, finest_km }, self.radius_km);
        if let Some(real) = self.real {
            let up = direction.with_z(direction.z / (self.roundness * self.roundness));
            return real.at(self.own_survey.as_deref(), noise, [direction, up], radius_km);
        }
        let place_km = direction * radius_km;
        let (region, mountains) = self.layout(noise, direction);

        let mut height_km = self.relief_km * 0.22 * region;
        if mountains > 0.0 {
            let sizes_km = [2.8 * self.relief_km, 0.01 * self.relief_km];
            let peaks = noise.layer(4).ridged(place_km, sizes_km, 0.42);
            height_km += self.relief_km * mountains * (0.62 + 0.52 * peaks);
        }
        if self.is_lumpy() {
            let sizes_km = [1.1 * radius_km, 0.1 * radius_km];
            height_km += self.lumps_km * noise.layer(5).fbm(place_km, sizes_km, 0.35);
        }
        let sizes_km = [HILL_SIZES_KM[0].min(0.2 * radius_km), HILL_SIZES_KM[1]];
        let (hills_km, grain) = noise.layer(6).hills(place_km, sizes_km);
        let inland = if self.has_seas { 0.15 + 0.85 * smoothstep(0.0, 0.25, region) } else { 1.0 };
        height_km += hills_km * self.roughness * (inland + mountains);
        let (craters_km, lightness) = self.craters.at(noise.layer(7), place_km, radius_km);

        // Eased towards the limit, so that no summit is sawn off.
        let share = (height_km + craters_km) / self.highest_km();
        let squared = share * share;
        let height_km = self.highest_km() * share / (1.0 + squared * squared).sqrt().sqrt();
        let depth_km = if self.has_seas { (-height_km).max(0.0) } else { 0.0 };
        Ground { height_km: height_km + depth_km, depth_km, region, mountains, lightness, grain }
    }

    /// The same with craters down to half a metre across, for shading. They are dressing, which no ship hits.
    #[doc(hidden)]
    pub fn pitted_at(&self, direction: DVec3, finest_km: f64) -> Ground {
        let (ground, noise) = (self.at(direction, finest_km), Noise { seed: self.seed, finest_km });
        let craters = self.real.map_or(self.craters, |real| real.craters);
        let (rise_km, lightness) =
            craters.pits_at(noise.layer(10), direction * self.radius_km, self.radius_km);
        let lightness = ground.lightness + 0.4 * lightness;
        Ground { height_km: ground.height_km + 0.6 * rise_km, lightness, ..ground }
    }

    /// Its region, and how mountainous it is.
    fn layout(&self, noise: Noise, direction: DVec3) -> (f64, f64) {
        let radius_km = self.radius_km;
        let drifted_km = noise.warp(direction * radius_km, 0.55 * radius_km, 0.16);
        let ranges = noise.layer(8).ridged(drifted_km, [0.17 * radius_km, 0.012 * radius_km], 0.6);
        let ranges = smoothstep(-0.1, 0.75, ranges);
        let sizes_km = [0.7 * radius_km, 0.002 * radius_km];
        let region = noise.layer(9).fbm(drifted_km, sizes_km, 0.55) - self.shore;
        let highland = if self.has_seas { [0.0, 0.16] } else { [-0.25, 0.15] };
        (region, self.mountains * ranges * smoothstep(highland[0], highland[1], region))
    }
}

/// 0 up to `from` and 1 from `to` on. `from` may be the larger.
#[inline]
pub(crate) fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
