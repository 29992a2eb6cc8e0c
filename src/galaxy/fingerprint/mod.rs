//! The stars' part of the fingerprint, which shows that two machines or two releases make the same galaxy.
//!
//! It covers only what is frozen, and reads no layer. The Milky Way's does include some real stars, as
//! constants: `first_edition` says why.

mod first_edition;

use super::random::mix;
use super::{Ball, Galaxy, Profile, SOL_LY, Sector, SectorId, TIERS};

/// Rises whenever the same picture and settings would give different stars, names or systems.
pub const GENERATOR_VERSION: u32 = 1;

const SAMPLED_SECTORS: u64 = 512;
const SAMPLED_NEAR_SOL_LY: f64 = 20.0;

impl Galaxy {
    /// A hash of the densities, the settings and a fixed sample of stars: their ids, names, positions
    /// and properties; and those stars. [`crate::system::fingerprint`] adds their systems.
    pub(crate) fn hash_and_sample(&self) -> (Hash, Vec<Profile>) {
        if self.atlas.is_some() {
            return self.without_atlas().hash_and_sample();
        }
        let mut hash = Hash(GENERATOR_VERSION.into());
        hash.add(self.size().map(u64::from));
        hash.add([self.seed]);
        hash.add(
            [self.stars_per_white_sector, self.sector_ly, self.thickness_ly].map(f64::to_bits),
        );

        // Sampled by density, so that a small shape on a large black canvas is not missed.
        let stride = self.densities.total().div_ceil(SAMPLED_SECTORS);
        let (mut since_sample, mut sample) = (0, Vec::new());
        for id in self.sector_ids() {
            let density = u64::from(self.densities.get(id.x, id.y));
            hash.add([density]);
            since_sample += density;
            if since_sample >= stride {
                since_sample %= stride;
                let sector = Sector::new(self, id);
                hash.add([sector.invented_count().into()]);
                // Numbers a third of the one before reach every tier.
                let last = sector.invented_count().checked_sub(1);
                let numbers =
                    std::iter::successors(last, |&number| (number > 0).then_some(number / 3));
                sample.extend(numbers.filter_map(|number| sector.star(number)));
            }
        }
        if self.makes_room_for_sol {
            let near_sol = Ball { centre_ly: SOL_LY, radius_ly: SAMPLED_NEAR_SOL_LY };
            // With no layer to hide them.
            let generator = Self { layers: Vec::new(), is_only_real: false, ..self.clone() };
            sample.extend(generator.generated_stars_in(near_sol, 0..TIERS));
        }
        let mut sample: Vec<Profile> = sample.iter().map(|star| self.profile(star)).collect();
        if self.makes_room_for_sol {
            sample.extend(first_edition::near_sol());
        }
        sample.iter().for_each(|profile| hash.add_star(profile));
        (hash, sample)
    }

    /// A hash of all that a sector's stars depend on. If it is the same in two galaxies, such as those
    /// of a picture before and after it is repainted, so are they.
    pub fn sector_stamp(&self, id: SectorId) -> u64 {
        let mut hash = Hash(GENERATOR_VERSION.into());
        let mean = self.mean_stars(id);
        hash.add([self.seed, id.x.into(), id.y.into(), self.makes_room_for_sol.into()]);
        // Not the mean itself: with a fixed total, any repainting shifts that a little everywhere.
        hash.add([Sector::new(self, id).invented_count().into()]);
        let lengths_ly = [self.sector_ly, self.disc(mean).height_ly(1.0)];
        hash.add(lengths_ly.map(|ly| (ly as f32).to_bits().into()));
        hash.0
    }
}

/// A hash that never changes, as the standard library's may between releases.
pub(crate) struct Hash(pub u64);

impl Hash {
    pub fn add(&mut self, values: impl IntoIterator<Item = u64>) {
        self.0 = values.into_iter().fold(self.0, |hash, value| mix(hash ^ value).wrapping_add(1));
    }

    pub fn add_text(&mut self, text: &str) {
        self.add(text.bytes().map(u64::from));
    }

    fn add_star(&mut self, Profile { star, name, physique, .. }: &Profile) {
        self.add_text(&format!("{} {name} {}", star.id, physique.class));
        self.add(star.position_ly.to_array().map(f64::to_bits));
        self.add([star.magnitude.to_bits().into()]);
        self.add(
            [physique.temperature_k, physique.mass_suns, physique.radius_suns].map(f64::to_bits),
        );
    }
}

#[cfg(all(test, feature = "milky-way"))]
mod tests {
    use crate::galaxy::{Settings, milky_way};

    #[test]
    fn the_milky_ways_hash_and_sample_are_the_same_without_the_catalogue() {
        let mut galaxy = milky_way::galaxy(&Settings::default()).unwrap();
        let (hash, sample) = galaxy.hash_and_sample();
        galaxy.layers.clear();
        assert_eq!(galaxy.sol(), None);
        assert_eq!(galaxy.hash_and_sample().0.0, hash.0);
        assert!(sample.iter().all(|profile| profile.star.row.is_none()));
    }
}
