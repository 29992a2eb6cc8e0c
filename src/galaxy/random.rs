//! Where every random number comes from.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{SectorId, StarId};

/// What a stream of random numbers decides. Each has its own, so a new one moves nothing.
#[derive(Clone, Copy)]
pub(crate) enum Property {
    TierOffset = 1,
    Count = 2,
    Position = 3,
    Kind = 4,
    OwnName = 5,
    SectorName = 6,
    MakingRoom = 7,
    Companions = 8,
    Planets = 9,
    Moons = 10,
    Climate = 11,
    Spin = 12,
    Rings = 13,
    Belts = 14,
    Surface = 15,
    Frame = 16,
    Stations = 17,
    DeepSky = 32,
    DeepSkySite = 33,
}

/// SplitMix64's finaliser: a bijection that turns near numbers into unrelated ones.
#[inline]
pub(crate) fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// A key that belongs to one property of one galaxy.
#[inline]
pub(super) fn galaxy_key(galaxy_seed: u64, property: Property) -> u64 {
    mix(mix(galaxy_seed) ^ (property as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// A sector's generator for one property.
///
/// The seed is `X + 100*Y`. Sectors 100 columns and one row apart share it, so `X / 100` chooses
/// the stream. The stream goes into the state as well, since PCG streams that start from one state
/// are correlated.
#[inline]
pub(super) fn generator(galaxy_seed: u64, sector: SectorId, property: Property) -> Pcg32 {
    let seed = u64::from(sector.x) + 100 * u64::from(sector.y);
    let stream = stream(galaxy_seed, sector.x, property);
    Pcg32::new(mix(seed ^ stream), stream)
}

#[inline]
pub(super) fn stream(galaxy_seed: u64, column: u32, property: Property) -> u64 {
    mix(galaxy_key(galaxy_seed, property) ^ u64::from(column / 100))
}

/// A key that belongs to one star, from which its system's generators are made.
pub(crate) fn star_key(galaxy_seed: u64, star: StarId) -> u64 {
    // One of the user's own keeps its system wherever it is dragged.
    let star = if star.is_own() { star.key() } else { star };
    mix(generator(galaxy_seed, star.sector, Property::Planets).next_u64() ^ u64::from(star.number))
}

/// A number in [0, 1) from one draw.
#[inline]
pub(crate) fn unit(generator: &mut Pcg32) -> f64 {
    f64::from(generator.next_u32()) / (1_u64 << 32) as f64
}
