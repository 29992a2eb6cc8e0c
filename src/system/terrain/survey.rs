//! A real world's measured heights, as `tools/worlds/pack.py` packs them.
//!
//! The grid is equirectangular, from the north-west, but a row near a pole has fewer cells. A file starts
//! with little-endian i32s: the count of rows, a level's step in metres, the height of level 0 in steps,
//! and the length of each band of rows. Level 0 is the sea.
//!
//! Each band is a raw deflate stream of zigzag LEB128 numbers. A row is its count of cells, and then
//! each level less the one before it. If the band's row above is as long, that is first subtracted.

use std::f64::consts::{PI, TAU};
use std::fmt;
use std::sync::OnceLock;

use glam::{DVec3, DVec4};

const BAND_ROWS: usize = 24;
const SEA_LEVEL: u16 = 0;
const RUN_CELLS: usize = 32;

pub struct Survey {
    rows: usize,
    step_km: f64,
    lowest_steps: f64,
    bands: Vec<Band>,
}

struct Band {
    packed: &'static [u8],
    rows: OnceLock<Vec<Row>>,
}

/// In runs of cells. All the runs of open sea are one, which leaves the Earth a third of its size.
struct Row {
    cells: usize,
    /// Of each run, its place among those that are kept.
    places: Box<[u16]>,
    runs: Box<[[u16; RUN_CELLS]]>,
}

/// The survey between its cells. Each figure is continuous.
pub struct Reading {
    /// The sea counts as 0.
    pub height_km: f64,
    /// The standard deviation of the nearby cells from their own plane.
    pub ruggedness_km: f64,
    /// How much that plane rises across a cell.
    pub tilt_km: f64,
    /// From -1 at sea, through 0 at the coast, to 1.
    pub land: f64,
}

impl fmt::Debug for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Survey").finish_non_exhaustive()
    }
}

impl Survey {
    pub fn new(packed: &'static [u8]) -> Self {
        let word = |index: usize| i32::from_le_bytes(packed.as_chunks().0[index]);
        let count = (word(0) as usize).div_ceil(BAND_ROWS);
        let mut rest = &packed[4 * (3 + count)..];
        let band = |index| Band {
            packed: rest.split_off(..word(3 + index) as usize).expect("the file is whole"),
            rows: OnceLock::new(),
        };
        Self {
            rows: word(0) as usize,
            step_km: f64::from(word(1)) / 1000.0,
            lowest_steps: word(2).into(),
            bands: (0..count).map(band).collect(),
        }
    }

    /// From north to south, in radians.
    pub fn cell_angle(&self) -> f64 {
        PI / self.rows as f64
    }

    /// Where the vertical has this direction. It need not be a unit vector.
    pub fn at(&self, up: DVec3) -> Reading {
        let last_row = (self.rows - 1) as f64;
        let from_pole = libm::atan2(up.truncate().length(), up.z);
        let y = (from_pole / self.cell_angle() - 0.5).clamp(0.0, last_row);
        let turns = libm::atan2(up.y, up.x) / TAU + 1.5;
        let down = Taps::new(y + 1.0);

        let [mut height, mut land, mut mean, mut square, mut east] = [DVec4::ZERO; 5];
        for tap in 0..4 {
            let row = self.row((down.first + tap).clamp(1, self.rows) - 1);
            // Two whole turns keep the place positive in a row of one cell.
            let across = Taps::new((turns + 1.0) * row.cells as f64 - 0.5);
            let levels = [0, 1, 2, 3].map(|step| row.level((across.first + step) % row.cells));
            let is_dry = DVec4::from(levels.map(|level| f64::from(level != SEA_LEVEL)));
            let heights =
                (DVec4::from(levels.map(f64::from)) + self.lowest_steps) * self.step_km * is_dry;
            height[tap] = across.catmull_rom.dot(heights);
            land[tap] = across.catmull_rom.dot(is_dry);
            mean[tap] = across.b_spline.dot(heights);
            square[tap] = across.b_spline.dot(heights * heights);
            east[tap] = across.b_spline.dot(heights * across.offsets);
        }
        // A weighted least-squares plane. The weights' own variance is a third.
        let [level, east, south] =
            [mean, east, mean * down.offsets].map(|it| down.b_spline.dot(it));
        let variance =
            down.b_spline.dot(square) - level * level - 3.0 * (east * east + south * south);
        // At a pole, its ruggedness and its tilt would depend on the longitude.
        let off_pole = y.min(last_row - y).min(1.0);
        Reading {
            height_km: down.catmull_rom.dot(height),
            ruggedness_km: (variance.max(0.0) + 1e-6).sqrt() * off_pole,
            tilt_km: 3.0 * (east * east + south * south).sqrt() * off_pole,
            land: 2.0 * down.catmull_rom.dot(land) - 1.0,
        }
    }

    fn row(&self, index: usize) -> &Row {
        let band = &self.bands[index / BAND_ROWS];
        &band.rows.get_or_init(|| unpack(band.packed))[index % BAND_ROWS]
    }
}

impl Row {
    fn new(levels: &[u16]) -> Self {
        let mut runs = vec![[SEA_LEVEL; RUN_CELLS]];
        let keep = |levels: &[u16]| {
            if levels.iter().all(|&level| level == SEA_LEVEL) {
                return 0;
            }
            runs.push_mut([SEA_LEVEL; RUN_CELLS])[..levels.len()].copy_from_slice(levels);
            runs.len() as u16 - 1
        };
        let places = levels.chunks(RUN_CELLS).map(keep).collect();
        Self { cells: levels.len(), places, runs: runs.into() }
    }

    fn level(&self, cell: usize) -> u16 {
        self.runs[usize::from(self.places[cell / RUN_CELLS])][cell % RUN_CELLS]
    }
}

/// The four cells round a place on one axis, with two cubics' weights for them.
struct Taps {
    first: usize,
    /// From the place.
    offsets: DVec4,
    /// It passes through the cells' values.
    catmull_rom: DVec4,
    /// It has no negative weights.
    b_spline: DVec4,
}

impl Taps {
    /// The place must be at least 1.
    fn new(place: f64) -> Self {
        let cell = place as usize;
        let t = place - cell as f64;
        let cubic = |rows: [[f64; 4]; 4]| {
            rows.into_iter().fold(DVec4::ZERO, |sum, row| sum * t + DVec4::from(row))
        };
        Self {
            first: cell - 1,
            offsets: DVec4::new(-1.0, 0.0, 1.0, 2.0) - t,
            catmull_rom: cubic([
                [-1., 3., -3., 1.],
                [2., -5., 4., -1.],
                [-1., 0., 1., 0.],
                [0., 2., 0., 0.],
            ]) / 2.0,
            b_spline: cubic([
                [-1., 3., -3., 1.],
                [3., -6., 3., 0.],
                [-3., 0., 3., 0.],
                [1., 4., 1., 0.],
            ]) / 6.0,
        }
    }
}

fn unpack(packed: &[u8]) -> Vec<Row> {
    let bytes = miniz_oxide::inflate::decompress_to_vec(packed).expect("the band is whole");
    let mut numbers = bytes.split_inclusive(|byte| byte & 128 == 0).map(|bytes| {
        let zigzag = bytes.iter().rfold(0, |high, &byte| high << 7 | i32::from(byte & 127));
        (zigzag >> 1) ^ -(zigzag & 1)
    });
    let mut rows: Vec<Vec<u16>> = Vec::new();
    while let Some(count) = numbers.next() {
        let above = rows.last().filter(|above| above.len() == count as usize);
        let (mut row, mut rise) = (Vec::with_capacity(count as usize), 0);
        for (column, step) in numbers.by_ref().take(count as usize).enumerate() {
            rise += step;
            row.push((rise + above.map_or(0, |above| above[column].into())) as u16);
        }
        rows.push(row);
    }
    rows.iter().map(|levels| Row::new(levels)).collect()
}
