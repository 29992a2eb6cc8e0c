//! A galaxy's picture, and the copy of it that is kept with its log.
//!
//! The copy is of the densities, not of the file, since another decoder might read the file a level
//! differently and so move stars. They are a PNG with one little-endian `u32` in each RGBA pixel. A small
//! picture beside it is for the glow.

use std::borrow::Cow;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, ImageFormat, ImageReader};

use super::write_whole;
use crate::galaxy::{DensityMap, Picture};

const MILKY_WAY_PICTURE: &[u8] = include_bytes!("../../assets/milky_way.jpg");
/// The least that wgpu promises for a texture on any backend.
const MOST_GLOW_SIDE: u32 = 2048;

pub enum Painting {
    MilkyWay {
        is_inverted: bool,
    },
    /// Inverted, if that was asked for.
    Decoded(Picture),
    /// In this folder.
    Kept(PathBuf),
}

impl Painting {
    /// Small enough for any GPU.
    pub fn for_glow(&self) -> Result<Cow<'_, DynamicImage>> {
        let picture = match self {
            Self::MilkyWay { is_inverted } => {
                let mut picture = image::load_from_memory(MILKY_WAY_PICTURE)?;
                if *is_inverted {
                    picture.invert();
                }
                Cow::Owned(picture)
            }
            Self::Decoded(picture) => Cow::Borrowed(picture.image()),
            Self::Kept(folder) => Cow::Owned(read_png(&folder.join("glow.png"))?),
        };
        Ok(if picture.width().max(picture.height()) > MOST_GLOW_SIDE {
            Cow::Owned(picture.thumbnail(MOST_GLOW_SIDE, MOST_GLOW_SIDE))
        } else {
            picture
        })
    }

    /// Does nothing unless it was freshly decoded.
    pub(super) fn keep_in(&self, folder: &Path) -> Result<()> {
        let Self::Decoded(picture) = self else { return Ok(()) };
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        let glow = self.for_glow()?;
        write_whole(&folder.join("glow.png"), |file| {
            Ok(glow.write_with_encoder(PngEncoder::new(file))?)
        })?;

        let densities = picture.densities();
        let [columns, rows] = densities.size();
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let bytes: Vec<u8> =
            cells.flat_map(|(column, row)| densities.get(column, row).to_le_bytes()).collect();
        write_whole(&folder.join("densities.png"), |file| {
            Ok(PngEncoder::new(file).write_image(
                &bytes,
                columns,
                rows,
                ExtendedColorType::Rgba8,
            )?)
        })
    }
}

pub(super) fn is_kept_in(folder: &Path) -> bool {
    ["glow.png", "densities.png"].iter().all(|name| folder.join(name).exists())
}

pub(super) fn kept_densities(folder: &Path) -> Result<DensityMap> {
    let pixels = read_png(&folder.join("densities.png"))?.into_rgba8();
    let densities = pixels.pixels().map(|pixel| u32::from_le_bytes(pixel.0)).collect();
    Ok(DensityMap::new(pixels.width(), pixels.height(), densities)?)
}

fn read_png(path: &Path) -> Result<DynamicImage> {
    let read = || {
        let mut reader =
            ImageReader::with_format(BufReader::new(File::open(path)?), ImageFormat::Png);
        reader.no_limits();
        reader.decode()
    };
    read().with_context(|| {
        format!("cannot read {} (delete it, and open the picture itself)", path.display())
    })
}
