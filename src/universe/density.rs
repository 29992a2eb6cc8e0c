//! Quick, smooth estimates of how many stars lie within a distance of a point.
//!
//! The map's detail follows these, so they must change continuously as the focus moves. They are
//! read from a density pyramid (mipmaps of the mean stars a sector), at the same few points whatever
//! the radius.

use glam::{DVec2, DVec3, FloatExt, IVec2, UVec2, Vec3Swizzles};
use half::f16;

use crate::galaxy::{Galaxy, SectorId};

const SAMPLES: u32 = 48;
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// A level is read when its cells are about this many to the radius.
const CELLS_PER_RADIUS: f64 = 4.0;

const LEAST_RADIUS_LOG2: f32 = -8.0;
const RADII_PER_OCTAVE: f32 = 3.0;
/// Out to 16 million light years, beyond the farthest camera.
const RADII: usize = 97;

pub struct DensityPyramid {
    /// Mean stars a sector, over blocks of 2, 4, 8... sectors a side.
    levels: Vec<Level>,
    total: f64,
}

struct Level {
    size: UVec2,
    /// The means' square roots, which fit in half floats.
    roots: Vec<f16>,
}

impl Level {
    fn halving(size: UVec2, finer: impl Fn(UVec2) -> f32) -> Self {
        let size = (size + 1) / 2;
        let corners = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
        let mean =
            |cell: UVec2| corners.map(|corner| finer(cell * 2 + corner)).iter().sum::<f32>() / 4.0;
        let mut roots = Vec::with_capacity(size.element_product() as usize);
        roots.extend(cells.map(|cell| f16::from_f32(mean(cell).sqrt())));
        Self { size, roots }
    }

    fn get(&self, cell: UVec2) -> f32 {
        if cell.cmplt(self.size).all() {
            self.roots[(cell.y * self.size.x + cell.x) as usize].to_f32().powi(2)
        } else {
            0.0
        }
    }
}

impl DensityPyramid {
    /// A move of less than this changes no estimate that could be seen.
    pub const RESOLUTION_LY: f64 = 1e-5;

    pub fn new(galaxy: &Galaxy) -> Self {
        let first = Level::halving(galaxy.size().into(), |cell| sector_mean(galaxy, cell));
        let total = 4.0 * first.roots.iter().map(|root| root.to_f64().powi(2)).sum::<f64>();
        let coarser = |level: &Level| {
            (level.size != UVec2::ONE).then(|| Level::halving(level.size, |cell| level.get(cell)))
        };
        Self { levels: std::iter::successors(Some(first), coarser).collect(), total }
    }

    pub fn total(&self) -> f64 {
        self.total
    }

    /// Stars a sector, over a square of sectors whose side is a power of two, from 2 up.
    pub fn block_mean(&self, side: u32, cell: UVec2) -> f32 {
        let level = side.ilog2() as usize;
        // The last level is one cell, and a larger square only adds empty space to it.
        let beyond = level.saturating_sub(self.levels.len());
        self.levels[level - beyond - 1].get(cell) / (1 << (2 * beyond)) as f32
    }

    pub fn around(&self, galaxy: &Galaxy, centre_ly: DVec3) -> Surroundings {
        // Evenly over the unit disc, each with half the ball's height there.
        let samples: Vec<(DVec2, f64)> = (0..SAMPLES)
            .map(|index| {
                let area = (f64::from(index) + 0.5) / f64::from(SAMPLES);
                (
                    DVec2::from_angle(f64::from(index) * GOLDEN_ANGLE) * area.sqrt(),
                    (1.0 - area).sqrt(),
                )
            })
            .collect();
        let extent_ly = DVec2::from(galaxy.extent_ly());

        let mut most = 0.0_f64;
        let counts = std::array::from_fn(|index| {
            let radius_ly = radius_at(index as f32);
            // The samples would straddle a galaxy much smaller than the ball, so they shrink to it.
            let spread_ly = radius_ly.min(extent_ly.length());
            let level = (spread_ly / galaxy.sector_ly() / CELLS_PER_RADIUS).log2().round() as usize;
            let sum: f64 = samples
                .iter()
                .map(|&(offset, half_height)| {
                    let mean = self.mean_at(galaxy, level, centre_ly.xz() + offset * spread_ly);
                    let (disc, half_ly) = (galaxy.disc(mean), half_height * radius_ly);
                    mean * (disc.share_below(centre_ly.y + half_ly)
                        - disc.share_below(centre_ly.y - half_ly))
                })
                .sum();
            let sectors = std::f64::consts::PI * (spread_ly / galaxy.sector_ly()).powi(2);
            most = most.max(sum / f64::from(SAMPLES) * sectors).min(self.total);
            most as f32
        });
        Surroundings { counts }
    }

    /// Interpolated between the four nearest cells of a level, where level 0 is the galaxy itself.
    fn mean_at(&self, galaxy: &Galaxy, level: usize, point_ly: DVec2) -> f64 {
        let level = level.min(self.levels.len());
        let cell = point_ly / (galaxy.sector_ly() * f64::from(1_u32 << level)) - 0.5;
        let (corner, within) = (cell.floor().as_ivec2(), (cell - cell.floor()).as_vec2());
        let get = |step: IVec2| {
            // Negative cells wrap round to far off the grid, where there are no stars either.
            let cell = corner.wrapping_add(step).as_uvec2();
            level
                .checked_sub(1)
                .map_or_else(|| sector_mean(galaxy, cell), |level| self.levels[level].get(cell))
        };
        let row = |y| get(IVec2::new(0, y)).lerp(get(IVec2::new(1, y)), within.x);
        row(0).lerp(row(1), within.y).into()
    }
}

fn sector_mean(galaxy: &Galaxy, cell: UVec2) -> f32 {
    galaxy.mean_stars(SectorId { x: cell.x, y: cell.y }) as f32
}

fn radius_at(index: f32) -> f64 {
    (LEAST_RADIUS_LOG2 + index / RADII_PER_OCTAVE).exp2().into()
}

/// The stars within each distance of one point.
#[derive(Clone, Copy)]
pub struct Surroundings {
    counts: [f32; RADII],
}

impl Surroundings {
    pub fn stars_within(&self, radius_ly: f32) -> f32 {
        self.stars_within_log2(radius_ly.log2())
    }

    /// For a caller that has the radius's logarithm already.
    #[inline]
    pub fn stars_within_log2(&self, radius_log2: f32) -> f32 {
        let place = ((radius_log2 - LEAST_RADIUS_LOG2) * RADII_PER_OCTAVE).max(0.0);
        let index = (place as usize).min(RADII - 2);
        self.counts[index].lerp(self.counts[index + 1], (place - index as f32).min(1.0))
    }

    /// The inverse of [`Self::stars_within`]; none if there are not that many.
    pub fn radius_holding(&self, stars: f64) -> Option<f64> {
        let stars = stars as f32;
        let outer = self.counts.partition_point(|&count| count < stars).max(1);
        let (inner_count, outer_count) = (self.counts[outer - 1], *self.counts.get(outer)?);
        let between = f32::inverse_lerp(inner_count, outer_count, stars).max(0.0);
        Some(radius_at((outer - 1) as f32 + between))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::galaxy::{Ball, DensityMap, Settings, TIERS};

    #[test]
    fn estimates_are_close_to_true_counts_at_every_scale() {
        let ramp = (0..100 * 80).map(|cell| 2000 * (10 + cell % 100)).collect();
        let galaxy =
            Galaxy::new(DensityMap::new(100, 80, ramp).unwrap(), &Settings::default()).unwrap();
        let centre_ly = DVec3::new(1800.0, 20.0, 2100.0);
        let surroundings = DensityPyramid::new(&galaxy).around(&galaxy, centre_ly);
        for radius_ly in [60.0, 200.0, 900.0, 3000.0, 1e6] {
            let truth = galaxy.stars_in(Ball { centre_ly, radius_ly }, 0..TIERS).count() as f32;
            let ratio = surroundings.stars_within(radius_ly as f32) / truth;
            assert!((0.85..1.15).contains(&ratio), "{radius_ly} ly: {ratio}");
        }
    }
}
