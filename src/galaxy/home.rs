//! Where to start in a galaxy that nobody has seen yet.

use super::{Galaxy, Sector, SectorId};

/// Half the stars lie in sectors emptier than the median, but those of a photograph crowd into its
/// core, so home is a little below it.
const SHARE_IN_EMPTIER_SECTORS: f64 = 0.4;
/// Densities are told apart to this many leading bits.
const HISTOGRAM_BITS: u32 = 3;

impl Galaxy {
    /// A moderately dense sector that has stars, in like surroundings, and near the middle.
    pub fn suggested_home(&self) -> SectorId {
        let target = f64::from(self.moderate_density());
        let mismatch = |density: f64| (density - target).abs() / (density + target);
        let [columns, rows] = self.size().map(f64::from);
        let off_centre = |id: SectorId| {
            let (x, y) = (f64::from(id.x) / columns - 0.5, f64::from(id.y) / rows - 0.5);
            x * x + y * y
        };

        let mut best = (f64::INFINITY, SectorId { x: self.size()[0] / 2, y: self.size()[1] / 2 });
        for id in self.sector_ids() {
            let own_cost = mismatch(self.densities.get(id.x, id.y).into()) + off_centre(id);
            if own_cost < best.0 {
                let cost = own_cost + mismatch(self.density_around(id));
                if cost < best.0 && Sector::new(self, id).count() > 0 {
                    best = (cost, id);
                }
            }
        }
        best.1
    }

    fn moderate_density(&self) -> u32 {
        // For each bucket: the sum of its densities, and one of them.
        let mut buckets = vec![(0_u64, 0_u32); 1 << (8 + HISTOGRAM_BITS)];
        for id in self.sector_ids() {
            let density = self.densities.get(id.x, id.y);
            // A float's exponent and leading bits are a cheap logarithm.
            let bucket = (density as f32).to_bits() >> (f32::MANTISSA_DIGITS - 1 - HISTOGRAM_BITS);
            let (sum, sample) = &mut buckets[bucket as usize];
            *sum += u64::from(density);
            *sample = density;
        }
        let mut remaining = SHARE_IN_EMPTIER_SECTORS * self.densities.total() as f64;
        let reached = buckets.into_iter().find(|&(sum, _)| {
            remaining -= sum as f64;
            remaining <= 0.0
        });
        reached.map_or(1, |(_, density)| density)
    }

    /// The mean over 5 x 5 sectors, which tells an arm from a foreground star in a photograph.
    fn density_around(&self, id: SectorId) -> f64 {
        let around = |centre: u32| (-2..=2).map(move |step| centre.wrapping_add_signed(step));
        let cells = around(id.y).flat_map(|y| around(id.x).map(move |x| (x, y)));
        cells.map(|(x, y)| f64::from(self.densities.get(x, y))).sum::<f64>() / 25.0
    }
}
