//! Resampling by area, in integers. An image library's filters work in floats and change between
//! releases, and either would move stars.

use super::density::check_sides;
use super::{DensityMap, Error};

impl DensityMap {
    /// The same picture on another grid: each new cell is the mean of the area that it covers.
    pub fn resampled(self, columns: u32, rows: u32) -> Result<Self, Error> {
        if check_sides(columns.into(), rows.into())? == self.size() {
            return Ok(self);
        }
        let [old_columns, old_rows] = self.size();
        let cell_area = u64::from(old_columns) * u64::from(old_rows);
        let column_overlaps: Vec<Vec<_>> =
            (0..columns).map(|column| overlaps(column, columns, old_columns).collect()).collect();

        let mut densities = Vec::with_capacity(columns as usize * rows as usize);
        let mut strip = vec![0_u64; old_columns as usize];
        for row in 0..rows {
            strip.fill(0);
            for (old_row, height) in overlaps(row, rows, old_rows) {
                for (old_column, sum) in (0..).zip(&mut strip) {
                    *sum += height * u64::from(self.get(old_column, old_row));
                }
            }
            densities.extend(column_overlaps.iter().map(|parts| {
                let sum: u64 = parts.iter().map(|&(old, width)| width * strip[old as usize]).sum();
                ((sum + cell_area / 2) / cell_area) as u32
            }));
        }
        Self::new(columns, rows, densities)
    }
}

/// The old cells under a new one, and how much of each. The axis is `new_cells * old_cells` units
/// long, so that every edge is a whole number.
fn overlaps(cell: u32, new_cells: u32, old_cells: u32) -> impl Iterator<Item = (u32, u64)> {
    let (start, end) = (cell * old_cells, (cell + 1) * old_cells);
    (start / new_cells..end.div_ceil(new_cells)).map(move |old| {
        let length = end.min((old + 1) * new_cells) - start.max(old * new_cells);
        (old, u64::from(length))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(map: &DensityMap) -> Vec<u32> {
        let [columns, rows] = map.size();
        (0..rows).flat_map(|y| (0..columns).map(move |x| map.get(x, y))).collect()
    }

    #[test]
    fn three_cells_become_two_by_sharing_the_middle_one() {
        let map = DensityMap::new(3, 1, vec![300, 600, 0]).unwrap();
        assert_eq!(cells(&map.resampled(2, 1).unwrap()), [400, 200]);
    }

    #[test]
    fn enlarging_blends_only_the_cell_that_straddles_an_edge() {
        let map = DensityMap::new(1, 2, vec![100, 300]).unwrap();
        assert_eq!(cells(&map.resampled(2, 3).unwrap()), [100, 100, 200, 200, 300, 300]);
    }
}
