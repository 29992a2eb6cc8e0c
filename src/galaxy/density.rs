//! The one thing a galaxy stores: a density for each sector.

use std::fmt;
use std::sync::Arc;

use super::Error;

/// The most pixels, or sectors, along a side.
pub const MAX_SIDE: u32 = 16_384;

/// A grid of linear densities, from 0 (no stars) to [`DensityMap::WHITE`]. Clones share the cells.
#[derive(Clone)]
pub struct DensityMap {
    size: [u32; 2],
    cells: Arc<Cells>,
}

/// A grey picture's own samples serve as indices, so the largest takes 256 MB where it would take 1 GB.
#[derive(Clone)]
pub(crate) enum Cells {
    Plain(Vec<u32>),
    Indexed8 {
        levels: Vec<u8>,
        table: Box<[u32; 1 << 8]>,
    },
    #[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only pictures have 16 bits"))]
    Indexed16 {
        levels: Vec<u16>,
        table: Box<[u32; 1 << 16]>,
    },
}

impl DensityMap {
    /// The density of a white pixel.
    pub const WHITE: u32 = 1 << 24;

    /// A map from densities given row by row.
    pub fn new(columns: u32, rows: u32, densities: Vec<u32>) -> Result<Self, Error> {
        Self::from_cells(columns, rows, Cells::Plain(densities))
    }

    /// A map from one byte a sector, given row by row, and the density that each byte stands for.
    pub fn indexed(
        columns: u32,
        rows: u32,
        levels: Vec<u8>,
        table: [u32; 256],
    ) -> Result<Self, Error> {
        Self::from_cells(columns, rows, Cells::Indexed8 { levels, table: Box::new(table) })
    }

    pub(crate) fn from_cells(columns: u32, rows: u32, cells: Cells) -> Result<Self, Error> {
        let (count, densities) = match &cells {
            Cells::Plain(densities) => (densities.len(), densities.as_slice()),
            Cells::Indexed8 { levels, table } => (levels.len(), table.as_slice()),
            Cells::Indexed16 { levels, table } => (levels.len(), table.as_slice()),
        };
        let size = checked_size(columns, rows, count)?;
        let densest = densities.iter().copied().fold(0, u32::max);
        Error::check_range("density", densest.into(), 0.0, Self::WHITE.into())?;
        Ok(Self { size, cells: Arc::new(cells) })
    }

    #[cfg(feature = "viewer")]
    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    /// Columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The density of one cell; zero off the grid.
    #[inline]
    pub fn get(&self, column: u32, row: u32) -> u32 {
        if column >= self.size[0] || row >= self.size[1] {
            return 0;
        }
        let index = row as usize * self.size[0] as usize + column as usize;
        match &*self.cells {
            Cells::Plain(densities) => densities[index],
            Cells::Indexed8 { levels, table } => table[usize::from(levels[index])],
            Cells::Indexed16 { levels, table } => table[usize::from(levels[index])],
        }
    }

    /// The map with full and empty exchanged.
    pub fn inverted(mut self) -> Self {
        let densities = match Arc::make_mut(&mut self.cells) {
            Cells::Plain(densities) => densities.as_mut_slice(),
            Cells::Indexed8 { table, .. } => table.as_mut_slice(),
            Cells::Indexed16 { table, .. } => table.as_mut_slice(),
        };
        for density in densities {
            *density = Self::WHITE - *density;
        }
        self
    }

    pub(super) fn total(&self) -> u64 {
        self.fold(0, |sum, density| sum + u64::from(density))
    }

    pub(super) fn max(&self) -> u32 {
        match &*self.cells {
            // Comparing bytes is many times quicker, and every look-up pays for this.
            Cells::Indexed8 { levels, table } if table.is_sorted() => {
                table[usize::from(levels.iter().copied().fold(0, u8::max))]
            }
            _ => self.fold(0, u32::max),
        }
    }

    fn fold<T>(&self, start: T, add: impl FnMut(T, u32) -> T) -> T {
        match &*self.cells {
            Cells::Plain(densities) => densities.iter().copied().fold(start, add),
            Cells::Indexed8 { levels, table } => {
                levels.iter().map(|&level| table[usize::from(level)]).fold(start, add)
            }
            Cells::Indexed16 { levels, table } => {
                levels.iter().map(|&level| table[usize::from(level)]).fold(start, add)
            }
        }
    }
}

impl fmt::Debug for DensityMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DensityMap").field("size", &self.size).finish_non_exhaustive()
    }
}

pub(super) fn check_sides(columns: u64, rows: u64) -> Result<[u32; 2], Error> {
    let sides = 1..=u64::from(MAX_SIDE);
    if sides.contains(&columns) && sides.contains(&rows) {
        Ok([columns as u32, rows as u32])
    } else {
        Err(Error::GridSize { columns, rows })
    }
}

fn checked_size(columns: u32, rows: u32, given: usize) -> Result<[u32; 2], Error> {
    let size = check_sides(columns.into(), rows.into())?;
    let expected = columns as usize * rows as usize;
    if given == expected { Ok(size) } else { Err(Error::DensityCount { given, expected }) }
}
