//! The built-in galaxy: 2720 x 2720 sectors and just over 100 billion stars.

use std::sync::Arc;

use super::catalogue::Catalogue;
pub use super::neighbourhood::{SOL_LY, SOL_SECTOR};
use super::{DensityMap, Error, Galaxy, Knot, Settings};

const WIDTH_LY: f64 = 136_000.0;
/// The mean count of a sector at the density map's highest level.
pub const WHITE_SECTOR_STARS: f64 = 2_200_000.0;

/// One level a sector, made by `examples/make_density_map.rs`. It is a PNG because JPEG decoders
/// differ.
pub const DENSITY_PNG: &[u8] = include_bytes!("../../assets/milky_way_density.png");

/// The knots of its picture, made by `examples/make_knots.rs`. They are listed for the same reason.
const KNOTS_CSV: &str = include_str!("../../assets/milky_way_knots.csv");

/// The density that each level of the map stands for. Levels are even steps of `log(1 + stars)`.
pub fn level_densities() -> [u32; 256] {
    let step = libm::log1p(WHITE_SECTOR_STARS) / 255.0;
    std::array::from_fn(|level| {
        let stars = libm::expm1(step * level as f64);
        (stars / WHITE_SECTOR_STARS * f64::from(DensityMap::WHITE)).round() as u32
    })
}

/// The Milky Way's densities.
pub fn densities() -> DensityMap {
    let levels = image::load_from_memory_with_format(DENSITY_PNG, image::ImageFormat::Png)
        .expect("the built-in map is a PNG")
        .into_luma8();
    DensityMap::indexed(levels.width(), levels.height(), levels.into_raw(), level_densities())
        .expect("the built-in map is within the limits")
}

/// The Milky Way. It cannot fail with the default settings. It has Sol and the real stars, unless it
/// is given another width.
pub fn galaxy(settings: &Settings) -> Result<Galaxy, Error> {
    let knots = || KNOTS_CSV.lines().skip(1).map(Knot::from_row).collect();
    let mut galaxy = galaxy_from(densities(), settings)?.with_knots(knots);
    if galaxy.extent_ly() == [WIDTH_LY; 2] {
        galaxy.makes_room_for_sol = true;
        galaxy.layers.push(Arc::new(Catalogue));
    }
    Ok(galaxy)
}

/// A galaxy whose white sectors are as full as the Milky Way's, for an altered copy of its map.
pub fn galaxy_from(densities: DensityMap, settings: &Settings) -> Result<Galaxy, Error> {
    Galaxy::with_white_sector(densities, WHITE_SECTOR_STARS, settings)
}
