//! Makes `assets/milky_way_density.png` from `assets/milky_way.jpg`.
//!
//! The picture is tone-mapped, so its core is far too faint beside its arms. Its luminance is
//! multiplied by an exponential disc to undo that. Running this again with another JPEG decoder may
//! change a few levels and so move stars: the PNG in the repository is the definition.
//!
//! That file is then packed tighter by oxipng, for the site. It keeps the Up filter, which is the quickest to decode.

use std::fs::File;
use std::io::{BufReader, BufWriter};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use tauceti::galaxy::{DensityMap, Picture, SECTOR_LY, milky_way};

const SIDE: u32 = 2720;
const SCALE_LENGTH_LY: f64 = 7000.0;
const TOTAL_STARS: f64 = 1.02e11;

fn main() -> anyhow::Result<()> {
    let picture = Picture::decode(BufReader::new(File::open("assets/milky_way.jpg")?))?;
    let light = picture.densities().resampled(SIDE, SIDE)?;
    let weight = |x: u32, y: u32| {
        let from_centre = |cell| (f64::from(cell) + 0.5 - f64::from(SIDE) / 2.0) * SECTOR_LY;
        let radius_ly = libm::hypot(from_centre(x), from_centre(y));
        f64::from(light.get(x, y)) * libm::exp(-radius_ly / SCALE_LENGTH_LY)
    };
    let total: f64 = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| weight(x, y))).sum();
    let density_per_weight =
        TOTAL_STARS / total / milky_way::WHITE_SECTOR_STARS * f64::from(DensityMap::WHITE);

    let table = milky_way::level_densities().map(f64::from);
    let levels = image::GrayImage::from_fn(SIDE, SIDE, |x, y| {
        let density = weight(x, y) * density_per_weight;
        let nearest = table.array_windows().take_while(|[a, b]| a.midpoint(*b) < density).count();
        image::Luma([nearest as u8])
    });
    let file = BufWriter::new(File::create("assets/milky_way_density.png")?);
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Up);
    Ok(levels.write_with_encoder(encoder)?)
}
