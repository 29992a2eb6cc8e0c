//! A painting is one version of a galaxy's picture. A copy of it is kept with the log.
//!
//! The copy is of the densities, not of the file, since another decoder might read the file a level
//! differently and so move stars. A small picture beside it is for the glow, and
//! its knots seed the nebulae.

use std::borrow::Cow;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageFormat, ImageResult, RgbaImage};

use super::{Logbook, density_file};
use crate::galaxy::{DensityMap, Galaxy, Knot, Picture};

const MILKY_WAY_PICTURE: &[u8] = include_bytes!("../../assets/milky_way.jpg");
/// The largest texture that wgpu guarantees on every backend.
const MOST_GLOW_SIDE: u32 = 2048;
const GLOW_FILE: &str = "glow.png";
const DENSITIES_FILE: &str = "densities.png";
/// An empty file that marks a painting to which nothing refers yet. Only a marked painting is ever pruned.
const UNUSED_MARKER: &str = "unused";

pub enum Painting {
    MilkyWay {
        is_inverted: bool,
    },
    /// Inverted, if that was asked for.
    Decoded {
        densities: DensityMap,
        glow: Arc<DynamicImage>,
    },
    Kept {
        densities: DensityMap,
        folder: PaintingFolder,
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

    /// The picture for the glow, small enough for any GPU.
    pub fn for_glow(&self) -> Result<Cow<'_, DynamicImage>> {
        Ok(fitted(match self {
            Self::MilkyWay { is_inverted } => {
                let mut picture = image::load_from_memory(MILKY_WAY_PICTURE)?;
                if *is_inverted {
                    picture.invert();
                }
                Cow::Owned(picture)
            }
            Self::Decoded { glow, .. } => Cow::Borrowed(&**glow),
            Self::Kept { folder, .. } => Cow::Owned(folder.glow()?),
        }))
    }

    /// Gives [`Self::for_glow`]'s picture again, and cannot fail. The built-in one takes no memory.
    pub fn glow_source(&self, glow: &RgbaImage) -> Box<dyn Fn() -> RgbaImage + Send + Sync> {
        if let Self::MilkyWay { is_inverted } = *self {
            let painting = Self::MilkyWay { is_inverted };
            return Box::new(move || painting.for_glow().expect("it is built in").to_rgba8());
        }
        let glow = glow.clone();
        Box::new(move || glow.clone())
    }

    /// Gives a galaxy the knots of this picture. They are found in the very pixels that are kept, so
    /// they stay as they are.
    pub(super) fn seed_nebulae(&self, galaxy: Galaxy) -> Galaxy {
        match self {
            Self::MilkyWay { .. } => galaxy,
            Self::Decoded { glow, .. } => {
                let glow = Arc::clone(glow);
                galaxy.with_knots(move || Some(knots_of(&glow)))
            }
            Self::Kept { folder, .. } => {
                let folder = folder.clone();
                galaxy.with_knots(move || folder.glow().ok().as_ref().map(knots_of))
            }
        }
    }
}

/// What is transparent counts as black.
fn knots_of(picture: &DynamicImage) -> Vec<Knot> {
    let on_black = |&image::Rgba([red, green, blue, alpha]): &image::Rgba<u8>| {
        [red, green, blue].map(|channel| (u16::from(channel) * u16::from(alpha) / 255) as u8)
    };
    let pixels: Vec<[u8; 3]> = picture.to_rgba8().pixels().map(on_black).collect();
    Knot::all_in(picture.width() as usize, &pixels)
}

/// Where the copy of one painting is, or will be.
#[derive(Clone)]
pub struct PaintingFolder {
    logbook: Logbook,
    path: PathBuf,
}

impl PaintingFolder {
    pub(super) fn new(logbook: &Logbook, path: PathBuf) -> Self {
        Self { logbook: logbook.clone(), path }
    }

    /// Does nothing if the copy is complete already. The caller holds the library's lock.
    pub(super) fn save(&self, painting: &Painting) -> Result<()> {
        let Some(densities) = painting.densities().filter(|_| !self.is_complete()) else {
            return Ok(());
        };
        let (store, folder) = (self.logbook.store(), &self.path);
        let cannot_write = || format!("cannot write in {}", folder.display());
        // A folder that exists has only lost a file. Entries may refer to it, so it gets no marker.
        if !store.exists(folder) {
            store.create_folder(folder).with_context(cannot_write)?;
            let marker = store.replace(&folder.join(UNUSED_MARKER), Box::new(|_| Ok(())));
            marker.with_context(cannot_write)?;
        }
        for abandoned in store.temporary_files(folder) {
            _ = store.remove_file(&abandoned.path);
        }
        let glow = painting.for_glow()?;
        store.write(&folder.join(GLOW_FILE), |file| {
            Ok(glow.write_with_encoder(PngEncoder::new(file))?)
        })?;
        store.write(&folder.join(DENSITIES_FILE), |file| density_file::write(file, densities))
    }

    pub(super) fn is_complete(&self) -> bool {
        [GLOW_FILE, DENSITIES_FILE].iter().all(|name| self.has(name))
    }

    pub(super) fn densities(&self) -> Result<DensityMap> {
        let path = self.path.join(DENSITIES_FILE);
        let read = || density_file::read(BufReader::new(self.logbook.store().open(&path)?));
        read().with_context(|| cannot_read(&path))
    }

    fn glow(&self) -> Result<DynamicImage> {
        let path = self.path.join(GLOW_FILE);
        let read = || -> ImageResult<_> {
            image::load(BufReader::new(self.logbook.store().open(&path)?), ImageFormat::Png)
        };
        read().with_context(|| cannot_read(&path))
    }

    pub(super) fn is_unused(&self) -> bool {
        self.has(UNUSED_MARKER)
    }

    /// Exempts it from pruning.
    pub(super) fn pin(&self) {
        // This fails only if it is pinned already, or if the folder is read-only and so cannot be pruned.
        _ = self.logbook.store().remove_file(&self.path.join(UNUSED_MARKER));
    }

    /// A failure is ignored, since what is left only wastes space.
    pub(super) fn remove(&self) {
        _ = self.logbook.store().remove_folder(&self.path);
    }

    fn has(&self, name: &str) -> bool {
        self.logbook.store().exists(&self.path.join(name))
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

fn cannot_read(path: &Path) -> String {
    format!("cannot read {} (delete it, and open the picture itself)", path.display())
}
