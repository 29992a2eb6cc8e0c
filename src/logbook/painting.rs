//! A galaxy's picture, and the copy of it that is kept with its log.
//!
//! The copy is of the densities, not of the file, since another decoder might read the file a level
//! differently and so move stars. A small picture beside it is for the glow.

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::DynamicImage;
use image::codecs::png::PngEncoder;

use super::file::drafts_in;
use super::{density_file, write_whole};
use crate::galaxy::{DensityMap, Picture};

const MILKY_WAY_PICTURE: &[u8] = include_bytes!("../../assets/milky_way.jpg");
/// The least that wgpu promises for a texture on any backend.
const MOST_GLOW_SIDE: u32 = 2048;
const GLOW_FILE: &str = "glow.png";
const DENSITIES_FILE: &str = "densities.png";
/// An empty file in a painting that nothing refers to yet. Only such a painting is ever deleted.
const UNUSED_MARKER: &str = "unused";

pub enum Painting {
    MilkyWay {
        is_inverted: bool,
    },
    /// Inverted, if that was asked for.
    Decoded {
        densities: DensityMap,
        glow: DynamicImage,
    },
    Kept {
        densities: DensityMap,
        folder: PathBuf,
    },
}

impl Painting {
    /// None for the Milky Way.
    pub(super) fn densities(&self) -> Option<&DensityMap> {
        match self {
            Self::MilkyWay { .. } => None,
            Self::Decoded { densities, .. } | Self::Kept { densities, .. } => Some(densities),
        }
    }

    /// Small enough for any GPU.
    pub fn for_glow(&self) -> Result<Cow<'_, DynamicImage>> {
        Ok(fitted(match self {
            Self::MilkyWay { is_inverted } => {
                let mut picture = image::load_from_memory(MILKY_WAY_PICTURE)?;
                if *is_inverted {
                    picture.invert();
                }
                Cow::Owned(picture)
            }
            Self::Decoded { glow, .. } => Cow::Borrowed(glow),
            Self::Kept { folder, .. } => {
                let path = folder.join(GLOW_FILE);
                Cow::Owned(image::open(&path).with_context(|| cannot_read(&path))?)
            }
        }))
    }

    /// Does nothing if it is there already. Only under the lock on all galaxies.
    pub(super) fn keep_in(&self, folder: &Path) -> Result<()> {
        let Some(densities) = self.densities().filter(|_| !is_kept_in(folder)) else {
            return Ok(());
        };
        let cannot_write = || format!("cannot write in {}", folder.display());
        // One that has only lost a file may be referred to.
        if !folder.exists() {
            std::fs::create_dir_all(folder).with_context(cannot_write)?;
            File::create(folder.join(UNUSED_MARKER)).with_context(cannot_write)?;
        }
        drafts_in(folder).for_each(|(abandoned, _)| _ = std::fs::remove_file(abandoned));
        let glow = self.for_glow()?;
        write_whole(&folder.join(GLOW_FILE), |file| {
            Ok(glow.write_with_encoder(PngEncoder::new(file))?)
        })?;
        write_whole(&folder.join(DENSITIES_FILE), |file| density_file::write(file, densities))
    }
}

pub(super) fn glow_of(picture: &Picture) -> DynamicImage {
    fitted(Cow::Borrowed(picture.image())).into_owned()
}

fn fitted(picture: Cow<'_, DynamicImage>) -> Cow<'_, DynamicImage> {
    if picture.width().max(picture.height()) > MOST_GLOW_SIDE {
        Cow::Owned(picture.thumbnail(MOST_GLOW_SIDE, MOST_GLOW_SIDE))
    } else {
        picture
    }
}

pub(super) fn is_kept_in(folder: &Path) -> bool {
    [GLOW_FILE, DENSITIES_FILE].iter().all(|name| folder.join(name).exists())
}

pub(super) fn kept_densities(folder: &Path) -> Result<DensityMap> {
    let path = folder.join(DENSITIES_FILE);
    density_file::read(&path).with_context(|| cannot_read(&path))
}

pub(super) fn is_unused(folder: &Path) -> bool {
    folder.join(UNUSED_MARKER).exists()
}

pub(super) fn mark_used(folder: &Path) {
    // It fails if the painting is marked already, or in a folder where nothing can be deleted anyway.
    _ = std::fs::remove_file(folder.join(UNUSED_MARKER));
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {} (delete it, and open the picture itself)", path.display())
}
