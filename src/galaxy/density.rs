//! The one thing a galaxy stores: a density for each sector.

use std::fmt;

use super::Error;

/// The most pixels, or sectors, along a side.
pub const MAX_SIDE: u32 = 16_384;

/// A grid of linear densities, from 0 (no stars) to [`DensityMap::WHITE`].
#[derive(Clone)]
pub struct DensityMap {
    size: [u32; 2],
    cells: Cells,
}

#[derive(Clone)]
enum Cells {
    Plain(Vec<u32>),
    /// Read in place: widening the built-in map would cost as much as decoding it.
    Indexed {
        levels: Vec<u8>,
        table: Box<[u32; 256]>,
    },
}

impl DensityMap {
    /// The density of a white pixel.
    pub const WHITE: u32 = 1 << 24;

    /// A map from densities given row by row.
    pub fn new(columns: u32, rows: u32, densities: Vec<u32>) -> Result<Self, Error> {
        let size = checked_size(columns, rows, densities.len())?;
        Self { size, cells: Cells::Plain(densities) }.no_denser_than_white()
    }

    /// A map from one byte a sector, given row by row, and the density that each byte stands for.
    pub fn indexed(
        columns: u32,
        rows: u32,
        levels: Vec<u8>,
        table: [u32; 256],
    ) -> Result<Self, Error> {
        let size = checked_size(columns, rows, levels.len())?;
        Self { size, cells: Cells::Indexed { levels, table: Box::new(table) } }
            .no_denser_than_white()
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
        match &self.cells {
            Cells::Plain(densities) => densities[index],
            Cells::Indexed { levels, table } => table[usize::from(levels[index])],
        }
    }

    /// The map with full and empty exchanged.
    pub fn inverted(mut self) -> Self {
        let densities = match &mut self.cells {
            Cells::Plain(densities) => densities.as_mut_slice(),
            Cells::Indexed { table, .. } => table.as_mut_slice(),
        };
        for density in densities {
            *density = Self::WHITE - *density;
        }
        self
    }

    pub(super) fn total(&self) -> u64 {
        match &self.cells {
            Cells::Plain(densities) => densities.iter().map(|&density| u64::from(density)).sum(),
            Cells::Indexed { levels, table } => {
                levels.iter().map(|&level| u64::from(table[usize::from(level)])).sum()
            }
        }
    }

    pub(super) fn max(&self) -> u32 {
        match &self.cells {
            Cells::Plain(densities) => densities.iter().copied().fold(0, u32::max),
            Cells::Indexed { levels, table } if table.is_sorted() => {
                table[usize::from(levels.iter().copied().fold(0, u8::max))]
            }
            Cells::Indexed { levels, table } => {
                levels.iter().map(|&level| table[usize::from(level)]).fold(0, u32::max)
            }
        }
    }

    fn no_denser_than_white(self) -> Result<Self, Error> {
        let densities = match &self.cells {
            Cells::Plain(densities) => densities.as_slice(),
            Cells::Indexed { table, .. } => table.as_slice(),
        };
        let densest = densities.iter().copied().fold(0, u32::max);
        Error::check_range("density", densest.into(), 0.0, Self::WHITE.into())?;
        Ok(self)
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
