//! The Earth and the Moon, from their real maps.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use image::RgbImage;
use image::imageops::{self, FilterType};

use super::gas::clouds;
use super::{Noise, Sheet, Spot};
use crate::system::Body;
use crate::view::curves::smoothstep;

const EARTH: &[u8] = include_bytes!("../../../../assets/sky/earth.jpg");
const EARTH_AT_NIGHT: &[u8] = include_bytes!("../../../../assets/sky/earth_night.jpg");
const MOON: &[u8] = include_bytes!("../../../../assets/sky/moon.jpg");

pub fn sheet(body: &Body, noise: &Noise, width: usize) -> Option<Sheet> {
    let open = |bytes| {
        imageops::resize(
            &image::load_from_memory(bytes).expect("it is a JPEG").into_rgb8(),
            width as u32,
            width as u32 / 2,
            FilterType::CatmullRom,
        )
    };
    match body.name.as_str() {
        "Earth" if body.is_real => {
            let (day, night) = rayon::join(|| open(EARTH), || open(EARTH_AT_NIGHT));
            Some(Sheet::new(width, |place| {
                let (colour, lights) = (colour_at(&day, place), colour_at(&night, place));
                Spot {
                    colour,
                    gloss: smoothstep(0.02, 0.08, colour.z - colour.x.max(colour.y)),
                    // The map has no weather, so this is invented. Little of it lies over deserts.
                    cloud: clouds(
                        noise,
                        place,
                        1.0 - 0.85 * smoothstep(0.05, 0.2, colour.x - colour.z),
                    ),
                    glow: smoothstep(0.12, 0.9, lights.x).sqrt(),
                    ..Spot::default()
                }
            }))
        }
        "Moon" if body.is_real => {
            let map = open(MOON);
            Some(Sheet::new(width, |place| {
                let (colour, grain) =
                    (colour_at(&map, place), noise.fractal(place, 0, [40.0, 400.0], 0.7));
                // It has no heights, but its bright highlands are rough and its dark seas smooth.
                let height = 0.004 * colour.x + 0.0012 * grain * colour.x;
                Spot {
                    colour: (colour * (1.3 + 0.1 * grain) + 0.1) * Vec3::new(1.0, 0.985, 0.96),
                    height,
                    ..Spot::default()
                }
            }))
        }
        _ => None,
    }
}

fn colour_at(map: &RgbImage, place: Vec3) -> Vec3 {
    let [x, y] = [place.y.atan2(place.x) + PI, place.z.clamp(-1.0, 1.0).acos()]
        .map(|angle| (angle / TAU * map.width() as f32) as u32);
    Vec3::from(map.get_pixel(x % map.width(), y.min(map.height() - 1)).0.map(f32::from)) / 255.0
}
