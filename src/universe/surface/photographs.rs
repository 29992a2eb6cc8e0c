//! The Earth and the Moon, from their real maps.

use std::borrow::Cow;
use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use image::RgbImage;
use image::imageops;

use super::{Look, Noise, Spot, solid};
use crate::system::{Body, Ground};
use crate::universe::curves::smoothstep;

static EARTH: LazyLock<RgbImage> =
    LazyLock::new(|| decode(include_bytes!("../../../assets/sky/earth.jpg")));
static EARTH_AT_NIGHT: LazyLock<RgbImage> =
    LazyLock::new(|| decode(include_bytes!("../../../assets/sky/earth_night.jpg")));
static MOON: LazyLock<RgbImage> =
    LazyLock::new(|| decode(include_bytes!("../../../assets/sky/moon.jpg")));

/// For land where the photograph, which is coarser than the coast, has sea.
const COASTAL_GREEN: Vec3 = Vec3::new(0.24, 0.33, 0.15);

type Map = Cow<'static, RgbImage>;

pub enum Photographs {
    Earth { day: Map, night: Map },
    Moon(Map),
}

fn decode(bytes: &[u8]) -> RgbImage {
    image::load_from_memory(bytes).expect("it is a JPEG").into_rgb8()
}

impl Photographs {
    pub fn of(body: &Body, texels_round: f64) -> Option<Self> {
        let fitted = |map: &'static RgbImage| match texels_round as u32 {
            width if 4 * width < map.width() => {
                Cow::Owned(imageops::thumbnail(map, width, width / 2))
            }
            _ => Cow::Borrowed(map),
        };
        match body.name.as_str() {
            "Earth" if body.is_real => {
                Some(Self::Earth { day: fitted(&EARTH), night: fitted(&EARTH_AT_NIGHT) })
            }
            "Moon" if body.is_real => Some(Self::Moon(fitted(&MOON))),
            _ => None,
        }
    }

    pub fn spot(&self, look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
        // Seen closely, texels would show as a grid. Jittered, they pass for detail.
        let jitter =
            Vec2::from([0, 1].map(|layer| noise.fbm(place, layer, [220.0, 3000.0], 0.7))) * 1.6;
        let (day, night) = match self {
            Self::Earth { day, night } => {
                (colour_at(day, place, jitter), colour_at(night, place, jitter))
            }
            Self::Moon(map) => {
                let colour =
                    (colour_at(map, place, jitter) * 1.3 + 0.1) * Vec3::new(1.0, 0.985, 0.96);
                return Spot { colour, ..Spot::default() };
            }
        };
        let is_wet = smoothstep(0.0, 0.05, day.z - day.x.max(day.y)) * smoothstep(0.5, 0.35, day.x);
        // The map has no weather, so that is invented. Little of it lies over deserts.
        let cloud = 1.0 - 0.85 * smoothstep(0.05, 0.2, day.x - day.z);
        if ground.depth_km > 0.0 {
            return Spot {
                colour: solid::water(look, ground).lerp(day, 0.5 * is_wet),
                gloss: 1.0,
                cloud,
                ..Spot::default()
            };
        }
        let grain = ground.grain as f32;
        let land = (day.powf(0.85)
            * (1.0 - Vec3::new(0.12, 0.2, 0.2) * smoothstep(0.05, 0.25, day.x - day.z)))
        .lerp(COASTAL_GREEN, is_wet)
            * (1.0 + Vec3::new(0.2, 0.08, 0.05) * grain * smoothstep(0.8, 0.4, day.y));
        Spot {
            colour: solid::by_height(land, ground),
            cloud,
            glow: smoothstep(0.12, 0.9, night.x * (1.0 + 1.5 * grain)).sqrt(),
            ..Spot::default()
        }
    }
}

fn colour_at(map: &RgbImage, place: Vec3, shift_px: Vec2) -> Vec3 {
    let angles = Vec2::new(place.y.atan2(place.x) + PI, place.truncate().length().atan2(place.z));
    let texel = angles / TAU * map.width() as f32 - 0.5 + shift_px;
    let (corner, share) = (texel.floor().as_ivec2(), texel.fract_gl());
    let at = |right: i32, down: i32| {
        let x = (corner.x + right).rem_euclid(map.width() as i32) as u32;
        let y = (corner.y + down).clamp(0, map.height() as i32 - 1) as u32;
        Vec3::from(map.get_pixel(x, y).0.map(f32::from))
    };
    let row = |down| at(0, down).lerp(at(1, down), share.x);
    row(0).lerp(row(1), share.y) / 255.0
}
