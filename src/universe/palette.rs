//! The colours of stars, and of everything that marks them.

use glam::Vec3;

use crate::galaxy::{Kind, Star};
use crate::render::Colour;

/// The weights of linear red, green and blue, from Rec. 709.
pub const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

pub const GRID: Colour = Colour::rgb(30, 190, 90);
pub const MARKED_SECTOR: Colour = Colour::rgb(130, 255, 170);
pub const STALK_ABOVE: Colour = Colour::rgb(255, 255, 255);
pub const STALK_BELOW: Colour = Colour::rgb(255, 220, 40);
pub const CONSTELLATION: Colour = Colour([90, 150, 235, 150]);
pub const BLACK_HOLE: Colour = Colour::rgb(190, 110, 255);
pub const LABEL: Colour = Colour::rgb(222, 230, 240);
pub const SELECTION: Colour = Colour::rgb(110, 225, 255);
pub const ROUTE: Colour = Colour::rgb(255, 150, 50);
pub const GAP: Colour = Colour::rgb(255, 80, 70);
pub const FOUND: Colour = Colour::rgb(120, 255, 150);
pub const SHIP: Colour = Colour::rgb(255, 226, 90);
pub const VISITED: Colour = Colour([255, 226, 90, 120]);
pub const CLOSEST: Colour = BOOKMARK;
pub const FARTHEST: Colour = SELECTION;
pub const LANDMARK: Colour = Colour::rgb(0, 235, 100);
pub const SECRET: Colour = Colour::rgb(190, 140, 255);
pub const BOOKMARK: Colour = Colour::rgb(255, 130, 203);

/// A black body's hue at each temperature, deepened so that classes can be told apart in a few
/// pixels.
const BY_TEMPERATURE: [(f32, Vec3); 8] = [
    (2_400.0, Vec3::new(255.0, 84.0, 58.0)),
    (3_500.0, Vec3::new(255.0, 128.0, 78.0)),
    (4_600.0, Vec3::new(255.0, 184.0, 100.0)),
    (5_700.0, Vec3::new(255.0, 234.0, 150.0)),
    (6_700.0, Vec3::new(255.0, 250.0, 225.0)),
    (8_500.0, Vec3::new(215.0, 228.0, 255.0)),
    (15_000.0, Vec3::new(150.0, 186.0, 255.0)),
    (35_000.0, Vec3::new(116.0, 148.0, 255.0)),
];

pub fn star_colour(star: &Star) -> Colour {
    match star.kind {
        Kind::WhiteDwarf => Colour::rgb(225, 235, 255),
        Kind::NeutronStar => Colour::rgb(120, 255, 240),
        Kind::BlackHole => BLACK_HOLE,
        _ => of_temperature(star.physique().temperature_k as f32),
    }
}

pub fn of_temperature(temperature_k: f32) -> Colour {
    let mixed = between(&BY_TEMPERATURE, temperature_k);
    Colour::rgb(mixed.x as u8, mixed.y as u8, mixed.z as u8)
}

pub fn linear_of_temperature(temperature_k: f32) -> Vec3 {
    let Colour([red, green, blue, _]) = of_temperature(temperature_k);
    (Vec3::new(red.into(), green.into(), blue.into()) / 255.0).powf(2.2)
}

/// The linear colour of a star's disc. It is warmer than a black body's, as through a solar filter.
pub fn sun_hue(temperature_k: f32) -> Vec3 {
    const HUES: [(f32, Vec3); 8] = [
        (2_400.0, Vec3::new(1.0, 0.11, 0.02)),
        (3_600.0, Vec3::new(1.0, 0.23, 0.04)),
        (4_600.0, Vec3::new(1.0, 0.37, 0.08)),
        (5_800.0, Vec3::new(1.0, 0.54, 0.17)),
        (6_900.0, Vec3::new(1.0, 0.82, 0.56)),
        (8_500.0, Vec3::new(0.62, 0.75, 1.0)),
        (15_000.0, Vec3::new(0.33, 0.52, 1.0)),
        (35_000.0, Vec3::new(0.23, 0.4, 1.0)),
    ];
    between(&HUES, temperature_k)
}

fn between(table: &[(f32, Vec3)], temperature_k: f32) -> Vec3 {
    let hotter = table.partition_point(|&(kelvin, _)| kelvin < temperature_k);
    let hotter = hotter.clamp(1, table.len() - 1);
    let ((cool_k, cool), (hot_k, hot)) = (table[hotter - 1], table[hotter]);
    cool.lerp(hot, ((temperature_k - cool_k) / (hot_k - cool_k)).clamp(0.0, 1.0))
}
