//! The real maps of the Solar System's bodies.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{Vec2, Vec3};
use image::{DynamicImage, GenericImageView};

use crate::galaxy::asset::{Asset, asset};
use crate::system::Body;

/// Decoded files are kept up to this, the oldest going first. It holds any one, or what a site on the Earth needs.
const MOST_KEPT_BYTES: usize = 8 << 20;
/// A finer map is in zones of latitude, from north to south, as `tools/worlds/pack.py` cuts it.
const ZONED_WIDTH: u32 = 4096;
const OVERVIEW_WIDTH: u32 = 1024;
const ZONES: usize = 16;
const ZONE_ROWS: u32 = ZONED_WIDTH / 2 / ZONES as u32;
const LUMA: Vec3 = Vec3::new(0.3, 0.59, 0.11);

/// By the addresses of their files' bytes.
static DECODED: Mutex<Vec<(usize, Arc<DynamicImage>)>> = Mutex::new(Vec::new());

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
    zones: Option<&'static [Asset; ZONES]>,
    /// None if it is used as it is.
    grading: Option<Grading>,
    mean: OnceLock<Vec3>,
}

impl Source {
    fn zones_for(&self, texels_round: f64) -> Option<&'static [Asset; ZONES]> {
        self.zones.filter(|_| texels_round as u32 > OVERVIEW_WIDTH)
    }
}

macro_rules! source {
    ($name:literal, $file:literal $(with $zones:ident)? $(, $mean:literal, $contrast:literal, $saturation:literal)?) => {
        Source {
            name: $name,
            jpeg: asset!("assets/worlds/maps/", $file, ".jpg"),
            zones: [$(Some(&$zones),)? None][0],
            grading: [$(Some(Grading { mean: $mean, contrast: $contrast, saturation: $saturation }),)? None][0],
            mean: OnceLock::new(),
        }
    };
}

macro_rules! zones {
    ($file:literal) => { zones!($file: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($file:literal: $($zone:literal)+) => {
        [$(asset!("assets/worlds/maps/", $file, "_zone_", $zone, ".jpg")),+]
    };
}

static EARTH_ZONES: [Asset; ZONES] = zones!("earth");
static MOON_ZONES: [Asset; ZONES] = zones!("moon");

#[rustfmt::skip]
static SOURCES: [Source; 24] = [
    source!("Mercury",      "mercury",       0x7e7870, 0.65, 0.0),
    source!("Venus",        "venus_surface", 0x6e6052, 0.6,  0.0),
    source!("Venus clouds", "venus_clouds",  0xeee2c4, 0.8,  0.7),
    source!("Earth",        "earth" with EARTH_ZONES),
    source!("Earth clouds", "earth_clouds"),
    source!("Earth lights", "earth_night"),
    source!("Moon",         "moon" with MOON_ZONES, 0x82807c, 0.85, 0.0),
    source!("Mars",         "mars",          0x86604a, 1.35, 0.5),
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

pub struct Photograph {
    texels: Texels,
    /// With the map's own mean.
    grading: Option<(Grading, Vec3)>,
}

enum Texels {
    Whole(Arc<DynamicImage>),
    /// Each is decoded when it is first read.
    Zoned(Vec<(Asset, OnceLock<Arc<DynamicImage>>)>),
}

impl Photograph {
    /// Those of all its layers that are read at a resolution.
    pub fn files_of(body: &Body, texels_round: f64) -> impl Iterator<Item = Asset> {
        let is_its = |source: &&Source| source.name.split(' ').next() == Some(body.former_name());
        let files = move |source: &'static Source| {
            source.zones_for(texels_round).into_iter().flatten().chain([&source.jpeg])
        };
        SOURCES.iter().filter(|_| body.is_real).filter(is_its).flat_map(files).copied()
    }

    /// `layer` is empty for the ground. The map is made smaller if it has far more than `texels_round`.
    pub fn of(body: &Body, layer: &str, texels_round: f64) -> Option<Self> {
        let is_it = |source: &&Source| {
            source.name.strip_prefix(body.former_name()).is_some_and(|rest| rest.trim() == layer)
        };
        let source = SOURCES.iter().filter(|_| body.is_real).find(is_it)?;
        let mean = || *source.mean.get_or_init(|| mean(&decoded(source.jpeg)));
        let grading = source.grading.map(|grading| (grading, mean()));
        let texels = match source.zones_for(texels_round) {
            Some(zones) => Texels::Zoned(zones.map(|zone| (zone, OnceLock::new())).into()),
            None => Texels::Whole(shrunk(decoded(source.jpeg), texels_round as u32)),
        };
        Some(Self { texels, grading })
    }

    /// In radians.
    pub fn texel_angle(&self) -> f32 {
        TAU / self.texels.width() as f32
    }

    /// sRGB, where the vertical is `up`, and then some texels east and south.
    pub fn at(&self, up: Vec3, shift_px: Vec2) -> Vec3 {
        let angles = Vec2::new(up.y.atan2(up.x) + PI, up.truncate().length().atan2(up.z));
        let colour = self.texels.bilinear(angles / self.texel_angle() + shift_px);
        self.grading.map_or(colour, |(Grading { mean: wanted, contrast, saturation }, mean)| {
            let lightness = (colour.dot(LUMA) / mean.dot(LUMA)).max(0.02);
            let hue = Vec3::ONE.lerp(colour / (mean * lightness), saturation);
            super::look::from_hex(wanted) * lightness.powf(contrast) * hue
        })
    }
}

impl Texels {
    fn width(&self) -> u32 {
        match self {
            Self::Whole(picture) => picture.width(),
            Self::Zoned(_) => ZONED_WIDTH,
        }
    }

    /// `place` is in texels, from the top left corner.
    fn bilinear(&self, place: Vec2) -> Vec3 {
        let (width, texel) = (self.width() as i32, place - 0.5);
        let (corner, share) = (texel.floor().as_ivec2(), texel.fract_gl());
        let row = |down: i32| {
            let (picture, y) = self.row((corner.y + down).clamp(0, width / 2 - 1) as u32);
            let at = |right: i32| level(picture, (corner.x + right).rem_euclid(width) as u32, y);
            at(0).lerp(at(1), share.x)
        };
        row(0).lerp(row(1), share.y)
    }

    /// The picture that has a row of the map, and its place there.
    fn row(&self, y: u32) -> (&DynamicImage, u32) {
        match self {
            Self::Whole(picture) => (picture, y),
            Self::Zoned(zones) => {
                let (jpeg, picture) = &zones[(y / ZONE_ROWS) as usize];
                (picture.get_or_init(|| decoded(*jpeg)), y % ZONE_ROWS)
            }
        }
    }
}

fn shrunk(whole: Arc<DynamicImage>, width: u32) -> Arc<DynamicImage> {
    if 3 * width < whole.width() {
        Arc::new(whole.thumbnail_exact(width, width / 2))
    } else {
        whole
    }
}

/// Without the poles, which are a small part of the globe.
fn mean(picture: &DynamicImage) -> Vec3 {
    let small = picture.thumbnail_exact(16, 8);
    (16..112).map(|index| level(&small, index % 16, index / 16)).sum::<Vec3>() / 96.0
}

fn level(picture: &DynamicImage, x: u32, y: u32) -> Vec3 {
    let [red, green, blue, _] = picture.get_pixel(x, y).0;
    Vec3::from([red, green, blue].map(f32::from)) / 255.0
}

/// They are decoded again if they are needed. It never waits, so they stay if an export is decoding one.
pub fn forget_decoded() {
    if let Ok(mut kept) = DECODED.try_lock() {
        kept.clear();
    }
}

fn decoded(jpeg: Asset) -> Arc<DynamicImage> {
    let bytes = jpeg.bytes();
    let address = bytes.as_ptr().addr();
    let mut kept = DECODED.lock().unwrap_or_else(PoisonError::into_inner);
    let place = kept.iter().position(|&(kept, _)| kept == address);
    let decode = || Arc::new(image::load_from_memory(bytes).expect("it is a JPEG"));
    let picture = place.map_or_else(decode, |place| kept.remove(place).1);
    kept.push((address, Arc::clone(&picture)));
    while kept.iter().map(|(_, it)| it.as_bytes().len()).sum::<usize>() > MOST_KEPT_BYTES {
        kept.remove(0);
    }
    picture
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zones_join_into_the_map_that_their_overview_shows() {
        for source in SOURCES.iter().filter(|source| source.zones.is_some()) {
            let zones = source.zones.unwrap().map(|zone| (zone, OnceLock::new()));
            let (fine, overview) = (Texels::Zoned(zones.into()), decoded(source.jpeg));
            let scale = ZONED_WIDTH / overview.width();
            // Four rows of the zones to one of the overview, and a sixteenth of the way round at a time.
            for (y, left) in
                (0..overview.height()).flat_map(|y| (0..16).map(move |part| (y, 64 * part)))
            {
                let texel = |index: u32| {
                    let (picture, row) = fine.row(scale * y + index % scale);
                    level(picture, scale * left + index / scale, row)
                };
                let zoned =
                    (0..64 * scale * scale).map(texel).sum::<Vec3>() / (scale * scale) as f32;
                let whole = (left..left + 64).map(|x| level(&overview, x, y)).sum::<Vec3>();
                let error = (zoned - whole).abs().max_element() / 64.0;
                assert!(error < 0.08, "{}, row {y}: {error}", source.name);
            }
        }
    }
}
