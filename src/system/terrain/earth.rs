//! The Earth's real coasts, and where its great ranges run. Their peaks are invented.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::smoothstep;

/// Equirectangular, from the north-west. A byte is above 127 on land, and more so far inland.
const COASTS: &[u8; WIDTH * WIDTH / 2] = include_bytes!("../../../assets/sky/earth_coasts.bin");
const WIDTH: usize = 1024;

/// The latitude and longitude of each end, the half width, all in degrees, and the height from 0 to 1.
#[rustfmt::skip]
const RANGES: [([f64; 2], [f64; 2], f64, f64); 12] = [
    ([36.0, 74.0], [29.0, 86.0], 4.0, 1.0),      // Karakoram and Himalaya
    ([32.0, 86.0], [30.0, 99.0], 5.5, 0.85),     // Tibet
    ([40.0, 71.0], [43.0, 86.0], 2.5, 0.7),      // Tian Shan
    ([42.0, 42.0], [29.0, 55.0], 3.0, 0.55),     // Caucasus and Zagros
    ([45.0, 6.5], [47.3, 14.0], 1.6, 0.6),       // Alps
    ([31.0, -8.0], [35.0, 5.0], 1.6, 0.45),      // Atlas
    ([13.0, 38.0], [-3.0, 36.0], 3.0, 0.45),     // East Africa
    ([6.0, -74.0], [-9.0, -78.0], 2.2, 0.7),     // Andes
    ([-9.0, -78.0], [-18.0, -67.0], 3.0, 0.85),
    ([-18.0, -67.0], [-42.0, -71.0], 3.0, 0.85),
    ([63.0, -150.0], [57.0, -128.0], 3.0, 0.6),  // Alaska
    ([57.0, -128.0], [36.0, -107.0], 5.5, 0.55), // Rockies
];

/// In degrees.
pub fn latitude_and_longitude(direction: DVec3) -> DVec2 {
    DVec2::new(libm::asin(direction.z.clamp(-1.0, 1.0)), libm::atan2(direction.y, direction.x))
        * (360.0 / TAU)
}

/// From -1 in mid ocean, through 0 at the coast, to 1.
pub fn inland(place: DVec2) -> f64 {
    let texel = DVec2::new(place.y + 180.0, 90.0 - place.x) * (WIDTH as f64 / 360.0) - 0.5;
    let (corner, share) = (texel.floor(), texel - texel.floor());
    let at = |right: f64, down: f64| {
        let column = (corner.x + right + WIDTH as f64) as usize % WIDTH;
        let row = ((corner.y + down) as usize).min(WIDTH / 2 - 1);
        f64::from(COASTS[row * WIDTH + column]) / 127.5 - 1.0
    };
    let row = |down| at(0.0, down) * (1.0 - share.x) + at(1.0, down) * share.x;
    row(0.0) * (1.0 - share.y) + row(1.0) * share.y
}

/// From 0 to 1.
pub fn mountains(place: DVec2) -> f64 {
    let squeeze = DVec2::new(1.0, libm::cos(place.x * (PI / 180.0)));
    let height = |&(start, end, half_width, height): &([f64; 2], [f64; 2], f64, f64)| {
        let (start, line) = (DVec2::from(start), DVec2::from(end) - DVec2::from(start));
        let along = ((place - start).dot(line) / line.length_squared()).clamp(0.0, 1.0);
        let away = ((place - start - line * along) * squeeze).length();
        height * smoothstep(half_width, 0.2 * half_width, away)
    };
    RANGES.iter().map(height).fold(0.0, f64::max)
}
