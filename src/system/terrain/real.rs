//! The ground of the Earth, the Moon and Mars: a survey, and below its cells, seeded detail that is as
//! rugged as the survey is there.

use std::sync::OnceLock;

use glam::DVec3;

use super::craters::Craters;
use super::noise::Noise;
use super::survey::Survey;
use super::{Ground, HILL_SIZES_KM, smoothstep};
use crate::galaxy::asset::{Asset, asset};
use crate::system::Body;

/// The sea floor is not surveyed. It falls to this within a cell of the coast.
const SHELF_KM: f64 = 0.25;
const BEACH_KM: f64 = 0.004;

#[derive(Debug)]
pub struct RealGround {
    name: &'static str,
    pub file: Asset,
    survey: OnceLock<Survey>,
    pub highest_km: f64,
    has_seas: bool,
    /// The height of the seeded peaks over the survey's ruggedness, and its limit.
    peaks_gain: f64,
    most_peaks_km: f64,
    /// Below about this ruggedness, the peaks fall away faster than it does.
    gentle_km: f64,
    /// Water and ice carve sharp crests. With neither, hills are round.
    has_crests: bool,
    /// The typical slope of each size of hill, on a plain and in a range.
    roughness: [f64; 2],
    /// Those too small for the survey.
    pub craters: Craters,
}

static WORLDS: [RealGround; 3] = [
    RealGround {
        name: "Earth",
        file: asset!("assets/worlds/heights/earth.bin"),
        survey: OnceLock::new(),
        highest_km: 9.75,
        has_seas: true,
        peaks_gain: 21.0,
        most_peaks_km: 3.0,
        gentle_km: 0.2,
        has_crests: true,
        roughness: [0.004, 0.025],
        craters: Craters { share: 0.0, largest_cell_km: 0.0, deepest_km: 1.0 },
    },
    RealGround {
        name: "Moon",
        file: asset!("assets/worlds/heights/moon.bin"),
        survey: OnceLock::new(),
        highest_km: 12.0,
        has_seas: false,
        peaks_gain: 2.0,
        most_peaks_km: 0.35,
        gentle_km: 1e-6,
        has_crests: false,
        roughness: [0.003, 0.03],
        craters: Craters { share: 1.0, largest_cell_km: 22.0, deepest_km: 2.5 },
    },
    RealGround {
        name: "Mars",
        file: asset!("assets/worlds/heights/mars.bin"),
        survey: OnceLock::new(),
        highest_km: 23.0,
        has_seas: false,
        peaks_gain: 3.0,
        most_peaks_km: 2.0,
        gentle_km: 0.03,
        has_crests: true,
        roughness: [0.01, 0.04],
        craters: Craters { share: 0.3, largest_cell_km: 90.0, deepest_km: 1.5 },
    },
];

impl RealGround {
    pub fn of(body: &Body) -> Option<&'static Self> {
        WORLDS.iter().find(|world| body.real_name() == Some(world.name))
    }

    /// `up` is the vertical there. The survey is unpacked into `own`, or else into the one that all share.
    pub fn at(
        &self,
        own: Option<&OnceLock<Survey>>,
        noise: Noise,
        [direction, up]: [DVec3; 2],
        radius_km: f64,
    ) -> Ground {
        let survey = own.unwrap_or(&self.survey).get_or_init(|| Survey::new(self.file.bytes()));
        let (reading, place_km) = (survey.at(up), direction * radius_km);
        let cell_km = survey.cell_angle() * radius_km;
        let mut inland = reading.land;
        if inland.abs() < 0.9 {
            let coves = noise.layer(9).fbm(place_km, [0.8 * cell_km, 0.02], 0.55);
            inland += 0.5 * coves * smoothstep(0.9, 0.3, inland.abs());
        }
        if inland < 0.0 {
            return Ground { depth_km: -SHELF_KM * inland, region: inland, ..Ground::default() };
        }

        // The Earth's survey is smoothed over much of Asia, where only its tilt and its height tell of a range.
        let implied_km = 0.3 * reading.tilt_km + 0.3 * smoothstep(4.9, 5.8, reading.height_km);
        let rugged_km = reading.ruggedness_km.max(f64::from(self.has_seas) * implied_km);
        // Gentle country is smoother than its share of a range's ruggedness would make it.
        let ruggedness_km = rugged_km * rugged_km / (rugged_km + self.gentle_km);
        let mut peaks_km = levelled(self.peaks_gain * ruggedness_km, self.most_peaks_km);
        if self.has_seas {
            // No valley is cut below the sea, and lowlands have low hills.
            let share = 0.35 + 0.9 * smoothstep(0.2, 1.8, reading.height_km);
            peaks_km = levelled(peaks_km, share * reading.height_km.max(0.0) + 0.01);
        }
        let mountains = peaks_km / self.most_peaks_km;
        let peaks = if self.has_crests {
            let bent_km = noise.warp(place_km, 0.7 * cell_km, 0.2);
            noise.layer(4).ridged(bent_km, [1.05 * cell_km, 0.04], 0.43)
        } else {
            noise.layer(4).fbm(place_km, [1.3 * cell_km, 0.3], 0.4)
        };
        let (hills_km, grain) = noise.layer(6).hills(place_km, [0.4 * cell_km, HILL_SIZES_KM[1]]);
        let roughness = self.roughness[0] + (self.roughness[1] - self.roughness[0]) * mountains;
        let (craters_km, lightness) = self.craters.at(noise.layer(7), place_km, radius_km);
        // A smooth plain is young, and has not been pounded for as long.
        let pounding = 0.22 + 0.78 * smoothstep(0.05, 0.4, mountains);

        let height_km =
            reading.height_km + peaks_km * peaks + roughness * hills_km + pounding * craters_km;
        let beach_km = BEACH_KM * smoothstep(0.0, 0.04, inland) * smoothstep(0.9, 0.3, inland);
        Ground {
            height_km: height_km * smoothstep(0.0, 0.6, inland) + beach_km,
            depth_km: 0.0,
            region: inland,
            mountains,
            lightness: pounding * lightness,
            grain,
        }
    }
}

/// About `value` while that is small, and never as much as `most`.
fn levelled(value: f64, most: f64) -> f64 {
    most * value / (value * value + most * most).sqrt()
}
