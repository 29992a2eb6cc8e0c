//! Craters of every size. Each size has a lattice, and a cell holds at most one crater, wholly inside
//! it, so a place need ask only its own cell.

use glam::DVec3;

use super::noise::{Noise, OCTAVE_ROTATION, cell_of};
use super::smoothstep;

const SIZE_STEP: f64 = 1.42;
const SMALLEST_CELL_KM: f64 = 0.045;
/// The largest and the smallest cells of those that are only painted.
const PIT_CELLS_KM: [f64; 2] = [0.06, 0.0015];
/// How far the rim's outer slope and a young crater's bright debris reach, in the crater's radii.
const RIM_REACH: f64 = 1.7;
const DEBRIS_REACH: f64 = 4.0;
/// A typical crater's width, in cells.
const WIDTH: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Craters {
    /// The share of cells that hold a crater.
    pub share: f64,
    pub largest_cell_km: f64,
    /// Large craters slump, and are never much deeper than this.
    pub deepest_km: f64,
}

impl Craters {
    /// What they add to the height, and to the lightness from -1 to 1.
    pub fn at(&self, noise: Noise, place_km: DVec3, radius_km: f64) -> (f64, f64) {
        self.between([self.largest_cell_km, SMALLEST_CELL_KM], noise, place_km, radius_km)
    }

    /// The same for those that are too small to trouble a ship. Any air erases them first.
    pub fn pits_at(&self, noise: Noise, place_km: DVec3, radius_km: f64) -> (f64, f64) {
        let pits = Self { share: 0.6 * self.share * self.share, ..*self };
        pits.between(PIT_CELLS_KM, noise, place_km, radius_km)
    }

    fn between(
        &self,
        [mut cell_km, smallest_km]: [f64; 2],
        noise: Noise,
        mut place_km: DVec3,
        radius_km: f64,
    ) -> (f64, f64) {
        let (mut height_km, mut lightness) = (0.0, 0.0);
        while self.share > 0.0 && cell_km > smallest_km.max(noise.finest_km / WIDTH) {
            place_km = OCTAVE_ROTATION * place_km;
            if let Some([rise_km, light]) = self.in_cell(noise, place_km, radius_km, cell_km) {
                let lod_weight = noise.lod_weight(WIDTH * cell_km);
                height_km += lod_weight * rise_km;
                lightness += lod_weight * light;
            }
            cell_km /= SIZE_STEP;
        }
        (height_km, lightness)
    }

    #[inline]
    fn in_cell(
        &self,
        noise: Noise,
        place_km: DVec3,
        radius_km: f64,
        cell_km: f64,
    ) -> Option<[f64; 2]> {
        let point = place_km / cell_km;
        let (cell, within) = cell_of(point);
        let hash = noise.hash(cell);
        let unit = |field: u32| f64::from((hash >> (54 - 10 * field)) as u32 & 1023) / 1024.0;
        if unit(0) >= self.share {
            return None;
        }
        let corner = point - within;
        let aloft = corner + 0.3 + 0.4 * DVec3::new(unit(1), unit(2), unit(3));
        let centre = aloft * (radius_km / cell_km / aloft.length()) - corner;
        let reach = centre.min(1.0 - centre).min_element();
        let offset = within - centre;
        if reach < 0.1 || offset.length_squared() >= reach * reach {
            return None;
        }

        let age = unit(4);
        let is_young = age < 0.06;
        let radius = reach / if is_young { DEBRIS_REACH } else { RIM_REACH };
        let (bearing, distance) = offset.normalize_and_length();
        let own = Noise { seed: hash, ..noise };
        let away = distance / radius * (1.05 + 0.035 * own.at(bearing * 2.3));
        let bowl = -smoothstep(1.0, 0.3 + 0.3 * smoothstep(2.0, 20.0, radius * cell_km), away);
        let outer_slope = smoothstep(RIM_REACH, 0.95, away);
        let rim = 0.3 * smoothstep(0.6, 1.0, away) * outer_slope * outer_slope;
        let peak = 0.45 * smoothstep(0.25, 0.0, away) * smoothstep(10.0, 30.0, radius * cell_km);
        let fresh_km = 0.3 * radius * cell_km;
        let depth_km = (1.0 - 0.8 * age) * fresh_km / (1.0 + fresh_km / self.deepest_km);
        let rays = if is_young {
            smoothstep(DEBRIS_REACH * (0.6 + 0.28 * own.at(bearing * 6.0)).min(1.0), 0.5, away)
        } else {
            0.0
        };
        Some([
            depth_km * (bowl + rim + peak),
            (0.1 * bowl + 0.4 * rim) * (1.0 - age) + 0.7 * rays * rays,
        ])
    }
}
