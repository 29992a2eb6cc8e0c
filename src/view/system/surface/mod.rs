//! Paints a body's surface as a map, from its nature and its seed. The Earth and the Moon have real ones.

mod craters;
mod gas;
mod look;
mod noise;
mod photographs;
mod solid;

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
pub use look::Look;
use noise::Noise;
use rayon::prelude::*;

use crate::render::{GlobeMaps, MipChain};
use crate::system::{Body, Nature};

/// One place on a surface.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// sRGB, from 0 to 1.
    colour: Vec3,
    /// In radii, and much exaggerated.
    height: f32,
    gloss: f32,
    cloud: f32,
    glow: f32,
}

/// Spots in rows from north to south, each from 180 degrees west eastwards.
struct Sheet {
    width: usize,
    spots: Vec<Spot>,
}

impl Sheet {
    fn new(width: usize, spot_at: impl Fn(Vec3) -> Spot + Sync) -> Self {
        let spots = (0..width * width / 2)
            .into_par_iter()
            .map(|index| spot_at(direction(width, index % width, index / width)));
        Self { width, spots: spots.collect() }
    }

    fn into_maps(self) -> GlobeMaps {
        let (width, rows) = (self.width, self.width / 2);
        let at = |x: usize, y: usize| &self.spots[y.min(rows - 1) * width + x % width];
        let bytes = |values: [f32; 4]| Rgba(values.map(|value| (value * 255.0 + 0.5) as u8));
        let colour = |x: u32, y: u32| {
            bytes(at(x as usize, y as usize).colour.extend(at(x as usize, y as usize).gloss).into())
        };
        let detail = |x: u32, y: u32| {
            let (x, y) = (x as usize, y as usize);
            let rise = Vec2::new(
                at(x + 1, y).height - at(x + width - 1, y).height,
                at(x, y.saturating_sub(1)).height - at(x, y + 1).height,
            );
            let girth = (PI * (y as f32 + 0.5) / rows as f32).sin().max(0.05);
            let slope = rise / Vec2::new(girth, 1.0) * (width as f32 / (2.0 * TAU));
            bytes([0.5 + 0.5 * slope.x, 0.5 + 0.5 * slope.y, at(x, y).cloud, at(x, y).glow])
        };
        let (colour, detail) = rayon::join(
            || MipChain::new(RgbaImage::from_fn(width as u32, rows as u32, colour)),
            || MipChain::new(RgbaImage::from_fn(width as u32, rows as u32, detail)),
        );
        GlobeMaps { colour, detail }
    }
}

/// From the body's centre, with z to its north and x to longitude 0.
fn direction(width: usize, x: usize, y: usize) -> Vec3 {
    let (longitude, from_pole) =
        (TAU * (x as f32 + 0.5) / width as f32 - PI, TAU * (y as f32 + 0.5) / width as f32);
    (Vec2::from_angle(longitude) * from_pole.sin()).extend(from_pole.cos())
}

/// In one colour, at once.
pub fn plain(body: &Body) -> GlobeMaps {
    Sheet {
        width: 2,
        spots: vec![Spot { colour: Look::of(body).colours[1], ..Spot::default() }; 2],
    }
    .into_maps()
}

pub fn paint(body: &Body, width: u32) -> GlobeMaps {
    let (look, width) = (Look::of(body), width as usize);
    let noise = Noise::new(body.seed, width);
    if let Some(sheet) = photographs::sheet(body, &noise, width) {
        return sheet.into_maps();
    }
    let painter = match body.nature {
        Nature::Star | Nature::BlackHole => gas::star,
        Nature::GasGiant
        | Nature::IceGiant
        | Nature::MiniNeptune
        | Nature::Greenhouse
        | Nature::Hazy => gas::bands,
        Nature::Terran | Nature::Ocean => solid::seas,
        Nature::Desert => solid::desert,
        Nature::Ice => solid::ice,
        Nature::Lava => solid::lava,
        Nature::Volcanic => solid::sulphur,
        _ => solid::rock,
    };
    let mut sheet = Sheet::new(width, |place| painter(&look, &noise, place));
    craters::strike(&mut sheet, body.seed, look.craters);
    sheet.into_maps()
}
