//! The real maps of the Solar System's bodies.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, Mutex, PoisonError};

use glam::{U8Vec3, Vec2, Vec3};
use image::{DynamicImage, GenericImageView, GrayImage, Luma, imageops};

use crate::galaxy::asset::{Asset, asset};
use crate::system::Body;

/// Decoded maps are kept up to this, the oldest going first. It holds the Earth's three.
const MOST_KEPT_BYTES: usize = 19 << 20;
/// A colour map this wide is kept as its JPEG has it, with half as many texels of hue each way.
const LEAST_SUBSAMPLED_WIDTH: u32 = 4096;
const LUMA: Vec3 = Vec3::new(0.3, 0.59, 0.11);

static DECODED: Mutex<Vec<(&str, Arc<Decoded>)>> = Mutex::new(Vec::new());

/// A map's levels are not albedos, and many a map's colours are exaggerated or missing.
#[derive(Clone, Copy)]
struct Grading {
    /// 0xRRGGBB: the colour that its mean becomes.
    mean: u32,
    /// Powers on how far its lightness and its hue are from the mean.
    contrast: f32,
    saturation: f32,
}

struct Source {
    name: &'static str,
    jpeg: Asset,
    /// None if it is used as it is.
    grading: Option<Grading>,
}

macro_rules! source {
    ($name:literal, $file:literal $(, $mean:literal, $contrast:literal, $saturation:literal)?) => {
        Source {
            name: $name,
            jpeg: asset!("assets/worlds/maps/", $file, ".jpg"),
            grading: [$(Some(Grading { mean: $mean, contrast: $contrast, saturation: $saturation }),)? None][0],
        }
    };
}

#[rustfmt::skip]
static SOURCES: [Source; 24] = [
    source!("Mercury",      "mercury",       0x7e7870, 0.65, 0.0),
    source!("Venus",        "venus_surface", 0x6e6052, 0.6,  0.0),
    source!("Venus clouds", "venus_clouds",  0xeee2c4, 0.8,  0.7),
    source!("Earth",        "earth"),
    source!("Earth clouds", "earth_clouds"),
    source!("Earth lights", "earth_night"),
    source!("Moon",         "moon",          0x82807c, 0.85, 0.0),
    source!("Mars",         "mars",          0x8c664e, 1.35, 0.5),
    source!("Deimos",       "deimos",        0x746a60, 0.9,  0.8),
    source!("Ceres",        "ceres",         0x605e5a, 0.9,  0.4),
    source!("Jupiter",      "jupiter",       0xac9e8a, 1.15, 1.25),
    source!("Io",           "io",            0xc2ac70, 0.9,  1.0),
    source!("Europa",       "europa",        0xcec4ae, 1.3,  1.5),
    source!("Ganymede",     "ganymede",      0x968e82, 1.0,  0.8),
    source!("Saturn",       "saturn",        0xccb890, 1.3,  1.2),
    source!("Mimas",        "mimas",         0xb8b6b2, 0.9,  0.4),
    source!("Enceladus",    "enceladus",     0xdee4e8, 0.45, 0.0),
    source!("Tethys",       "tethys",        0xcac8c2, 0.8,  0.6),
    source!("Dione",        "dione",         0xb8b6b2, 0.8,  0.6),
    source!("Rhea",         "rhea",          0xb6b2aa, 0.8,  0.6),
    source!("Titan",        "titan_surface", 0x786448, 0.6,  0.0),
    source!("Uranus",       "uranus",        0xa4ccd2, 1.0,  1.0),
    source!("Neptune",      "neptune",       0x80aad4, 1.2,  1.2),
    source!("Pluto",        "pluto",         0xac927c, 0.9,  0.8),
];

struct Decoded {
    picture: DynamicImage,
    /// A finer one of its lightness alone.
    luma: Option<DynamicImage>,
    mean: Vec3,
}

pub struct Photograph {
    decoded: Arc<Decoded>,
    grading: Option<Grading>,
}

impl Photograph {
    /// Those of all its layers.
    pub fn files_of(body: &Body) -> impl Iterator<Item = Asset> {
        let is_its = |source: &&Source| source.name.split(' ').next() == Some(body.former_name());
        SOURCES.iter().filter(|_| body.is_real).filter(is_its).map(|source| source.jpeg)
    }

    /// `layer` is empty for the ground. The map is made smaller if it has far more than `texels_round`.
    pub fn of(body: &Body, layer: &str, texels_round: f64) -> Option<Self> {
        let is_it = |source: &&Source| {
            source.name.strip_prefix(body.former_name()).is_some_and(|rest| rest.trim() == layer)
        };
        let source = SOURCES.iter().filter(|_| body.is_real).find(is_it)?;
        let (whole, width) = (decoded(source), texels_round as u32);
        let decoded = if 3 * width < whole.width() {
            let picture = whole.picture.thumbnail_exact(width, width / 2);
            Arc::new(Decoded { picture, luma: None, ..*whole })
        } else {
            whole
        };
        Some(Self { decoded, grading: source.grading })
    }

    /// In radians.
    pub fn texel_angle(&self) -> f32 {
        TAU / self.decoded.width() as f32
    }

    /// sRGB, where the vertical is `up`, and then some texels east and south.
    pub fn at(&self, up: Vec3, shift_px: Vec2) -> Vec3 {
        let Decoded { picture, luma, mean } = &*self.decoded;
        let angles = Vec2::new(up.y.atan2(up.x) + PI, up.truncate().length().atan2(up.z));
        let turns = (angles + shift_px * self.texel_angle()) / TAU;
        let mut colour = bilinear(picture, turns);
        if let Some(luma) = luma {
            colour =
                (colour + bilinear(luma, turns) - colour.dot(LUMA)).clamp(Vec3::ZERO, Vec3::ONE);
        }
        self.grading.map_or(colour, |Grading { mean: wanted, contrast, saturation }| {
            let lightness = (colour.dot(LUMA) / mean.dot(LUMA)).max(0.02);
            let hue = Vec3::ONE.lerp(colour / (*mean * lightness), saturation);
            super::look::from_hex(wanted) * lightness.powf(contrast) * hue
        })
    }
}

impl Decoded {
    fn new(jpeg: &[u8]) -> Self {
        let picture = image::load_from_memory(jpeg).expect("it is a JPEG");
        let (picture, luma) = match picture {
            DynamicImage::ImageRgb8(whole) if whole.width() >= LEAST_SUBSAMPLED_WIDTH => {
                let (width, height) = whole.dimensions();
                let luma =
                    |x, y| Luma([(U8Vec3::from(whole[(x, y)].0).as_vec3().dot(LUMA) + 0.5) as u8]);
                let luma = GrayImage::from_fn(width, height, luma);
                (imageops::thumbnail(&whole, width / 2, height / 2).into(), Some(luma.into()))
            }
            other => (other, None),
        };
        let small = picture.thumbnail_exact(16, 8);
        // Without the poles, which are a small part of the globe.
        let mean =
            (16..112).map(|index| level(&small, index % 16, index / 16)).sum::<Vec3>() / 96.0;
        Self { picture, luma, mean }
    }

    fn width(&self) -> u32 {
        self.luma.as_ref().unwrap_or(&self.picture).width()
    }

    fn bytes(&self) -> usize {
        self.luma.iter().chain([&self.picture]).map(|it| it.as_bytes().len()).sum()
    }
}

/// `turns` are eastwards from its left edge, and southwards from its top.
fn bilinear(picture: &DynamicImage, turns: Vec2) -> Vec3 {
    let texel = turns * picture.width() as f32 - 0.5;
    let (corner, share) = (texel.floor().as_ivec2(), texel.fract_gl());
    let at = |right: i32, down: i32| {
        let x = (corner.x + right).rem_euclid(picture.width() as i32) as u32;
        level(picture, x, (corner.y + down).clamp(0, picture.height() as i32 - 1) as u32)
    };
    let row = |down| at(0, down).lerp(at(1, down), share.x);
    row(0).lerp(row(1), share.y)
}

fn level(picture: &DynamicImage, x: u32, y: u32) -> Vec3 {
    let [red, green, blue, _] = picture.get_pixel(x, y).0;
    Vec3::from([red, green, blue].map(f32::from)) / 255.0
}

fn decoded(source: &'static Source) -> Arc<Decoded> {
    let mut kept = DECODED.lock().unwrap_or_else(PoisonError::into_inner);
    let place = kept.iter().position(|(name, _)| *name == source.name);
    let decode = || Arc::new(Decoded::new(source.jpeg.bytes()));
    let decoded = place.map_or_else(decode, |place| kept.remove(place).1);
    kept.push((source.name, Arc::clone(&decoded)));
    while kept.iter().map(|(_, it)| it.bytes()).sum::<usize>() > MOST_KEPT_BYTES {
        kept.remove(0);
    }
    decoded
}
