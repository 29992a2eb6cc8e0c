//! The fingerprint: the hash of a galaxy's sampled stars, continued over some of their systems.

use glam::DVec3;

use super::{Date, System, Terrain};
use crate::galaxy::Galaxy;
use crate::galaxy::fingerprint::Hash;

const STARS_PER_SYSTEM: usize = 8;
const SOME_DATE: Date = Date::from_days_since_j2000(12_345.678);
const SOME_PLACES: [DVec3; 2] = [DVec3::new(0.6, -0.64, -0.48), DVec3::new(0.046, 0.882, 0.469)];

/// What [`add_system`] hashed for the Solar System in release 0.1.0. Copied places depend on it, so it is
/// never rewritten, however Sol's bodies improve. A line is some text, a bar, and words in hexadecimal.
const FIRST_EDITION_SOL: &str = include_str!("first_edition_sol.txt");

/// A hash of a galaxy's densities and settings, of a fixed sample of its stars, and of some of their
/// systems: bodies, names, orbits and terrain. Equal fingerprints mean equal invented stars and systems.
///
/// Corrections to the real stars or to the Solar System do not change it. See
/// [`Galaxy::catalogue_edition`].
pub fn fingerprint(galaxy: &Galaxy) -> u64 {
    let (mut hash, sample) = galaxy.hash_and_sample();
    for (index, profile) in sample.iter().enumerate() {
        if profile.star.is_sol() {
            add_first_edition_sol(&mut hash);
        } else if index % STARS_PER_SYSTEM == 0 || profile.known.is_some() {
            add_system(&mut hash, &System::invented(galaxy.seed(), profile));
        }
    }
    hash.0
}

fn add_system(hash: &mut Hash, system: &System) {
    hash.add(system.to_galaxy.to_array().map(f64::to_bits));
    for body in &system.bodies {
        let rings = body.rings.as_ref().map_or(0.0, |rings| rings.inner_km + rings.outer_km);
        let pressure = body.atmosphere.map_or(0.0, |air| air.pressure_bar);
        hash.add_text(&format!("{} {}", body.name, body.nature));
        hash.add([body.seed]);
        hash.add(
            [body.mass_kg, body.radius_km, body.temperature_k, rings, pressure].map(f64::to_bits),
        );
        hash.add(body.offset_km(SOME_DATE).to_array().map(f64::to_bits));
        hash.add(body.orientation(SOME_DATE).to_array().map(f64::to_bits));
        if let Some(terrain) = Terrain::of(body) {
            hash.add(SOME_PLACES.map(|place| terrain.surface_km(place.normalize()).to_bits()));
        }
    }
    for belt in &system.belts {
        hash.add_text(&belt.name);
        hash.add([belt.inner_km, belt.outer_km].map(f64::to_bits));
    }
}

fn add_first_edition_sol(hash: &mut Hash) {
    let word = |word| u64::from_str_radix(word, 16).expect("the words are hexadecimal");
    for (text, words) in FIRST_EDITION_SOL.lines().filter_map(|line| line.split_once('|')) {
        hash.add_text(text);
        hash.add(words.split(' ').map(word));
    }
}
