//! A short proof that two machines, or two releases, make the same galaxy.

use super::random::mix;
use super::{Galaxy, Sector, Star};

/// Rises whenever the same picture and settings would give different stars or names.
pub const GENERATOR_VERSION: u32 = 1;

const SAMPLED_SECTORS: u64 = 512;

impl Galaxy {
    /// A hash of the densities, the settings and a fixed sample of stars: their ids, names, positions and
    /// properties.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Hash(GENERATOR_VERSION.into());
        hash.add(self.size().map(u64::from));
        hash.add([self.seed]);
        hash.add(
            [self.stars_per_white_sector, self.sector_ly, self.thickness_ly].map(f64::to_bits),
        );

        // Sampled by density, so that a small shape on a large black canvas is not missed.
        let stride = self.densities.total().div_ceil(SAMPLED_SECTORS);
        let mut since_sample = 0;
        for id in self.sector_ids() {
            let density = u64::from(self.densities.get(id.x, id.y));
            hash.add([density]);
            since_sample += density;
            if since_sample >= stride {
                since_sample %= stride;
                let sector = Sector::new(self, id);
                hash.add([sector.count().into()]);
                // Numbers a third of the one before reach every tier.
                let last = sector.count().checked_sub(1);
                let numbers =
                    std::iter::successors(last, |&number| (number > 0).then_some(number / 3));
                for star in numbers.filter_map(|number| sector.star(number)) {
                    self.add_star(&mut hash, &star);
                }
            }
        }
        hash.0
    }

    fn add_star(&self, hash: &mut Hash, star: &Star) {
        let physique = star.physique();
        let text = format!("{} {} {}", star.id, self.name(star), physique.class);
        hash.add(text.bytes().map(u64::from));
        hash.add(star.position_ly.to_array().map(f64::to_bits));
        hash.add([star.magnitude.to_bits().into()]);
        hash.add(
            [physique.temperature_k, physique.mass_suns, physique.radius_suns].map(f64::to_bits),
        );
    }
}

/// The standard library's hashers may change between releases.
struct Hash(u64);

impl Hash {
    fn add(&mut self, values: impl IntoIterator<Item = u64>) {
        self.0 = values.into_iter().fold(self.0, |hash, value| mix(hash ^ value).wrapping_add(1));
    }
}
