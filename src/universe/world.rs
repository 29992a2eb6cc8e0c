//! A galaxy, with all that is worked out about it once.

use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec3;
use image::{DynamicImage, RgbaImage};

use super::density::DensityPyramid;
use super::stars::{self, FarField};
use crate::galaxy::{Galaxy, SectorId, Star};
use crate::logbook::{GalaxySource, OpenGalaxy, Painting};
use crate::render::{GalaxyVolume, Nebulae};
use crate::system;

const THUMBNAIL_SIDE: u32 = 256;

/// Plain data, which the host makes off the frame's thread. A copy shares all that is large.
#[derive(Clone)]
pub struct World {
    pub title: String,
    pub source: GalaxySource,
    /// With as much of the atlas as is shown.
    pub galaxy: Arc<Galaxy>,
    pub fingerprint: u64,
    /// Home until the user chooses another.
    pub default_home: SectorId,
    pub thumbnail: RgbaImage,
    pub volume: Arc<GalaxyVolume>,
    /// The atlas is no part of it, so an edit need not make it again.
    far_field: Arc<Mutex<Arc<FarField>>>,
    pub nebulae: Arc<Nebulae>,
    pub density: Arc<DensityPyramid>,
    pub constellations: Vec<[Star; 2]>,
}

impl World {
    /// It visits every sector, and reads the galaxy's picture.
    pub fn new(open: OpenGalaxy) -> anyhow::Result<Self> {
        let galaxy = &open.galaxy;
        let picture = || open.painting.for_glow().map(|picture| picture.to_rgba8());
        let (picture, (generator, density)) =
            rayon::join(picture, || (stars::generator(galaxy), DensityPyramid::new(galaxy)));
        let picture = picture?;
        let again = open.painting.glow_source(&picture);
        let is_milky_way = matches!(open.painting, Painting::MilkyWay { .. });
        let mean_luminosity = generator.luminosities(1.0).mean;
        let sky = || (super::deep_sky::nebulae(galaxy), galaxy.constellation_lines());
        let (volume, ((nebulae, constellations), fingerprint, default_home)) = rayon::join(
            || {
                super::volume::volume(
                    &picture,
                    again,
                    is_milky_way,
                    galaxy,
                    &density,
                    mean_luminosity,
                )
            },
            || (sky(), system::fingerprint(galaxy), open.default_home()),
        );
        let (title, galaxy) = (open.title(), Arc::new(open.galaxy));
        Ok(Self {
            title,
            source: open.source,
            fingerprint,
            default_home,
            thumbnail: DynamicImage::from(picture).thumbnail(THUMBNAIL_SIDE, THUMBNAIL_SIDE).into(),
            far_field: Mutex::new(Arc::new(FarField::new(
                Arc::clone(&galaxy),
                generator,
                &density,
                &volume,
            )))
            .into(),
            volume: Arc::new(volume),
            nebulae: Arc::new(nebulae),
            constellations,
            density: density.into(),
            galaxy,
        })
    }

    /// For the same galaxy with another atlas.
    pub fn with_galaxy(&self, galaxy: Arc<Galaxy>) -> Self {
        Self { galaxy, ..self.clone() }
    }

    pub fn far_field(&self) -> Arc<FarField> {
        Arc::clone(&self.far_field.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Once the whole catalogue has replaced the abridged one.
    pub(super) fn relist_stars(&self) {
        let Self { galaxy, density, volume, .. } = self;
        let fresh =
            FarField::new(galaxy.without_atlas().into(), stars::generator(galaxy), density, volume);
        fresh.prepare();
        *self.far_field.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(fresh);
    }

    /// The longer side of the grid.
    pub fn width_ly(&self) -> f64 {
        let [x, z] = self.galaxy.extent_ly();
        x.max(z)
    }

    /// The lowest and the highest corner of a box that holds every star.
    pub fn bounds_ly(&self) -> [DVec3; 2] {
        let [x, z] = self.galaxy.extent_ly();
        // The thickest disc ends at 3.6 thicknesses.
        let top_ly = (4.0 * self.galaxy.thickness_ly()).max(self.galaxy.max_layer_height_ly());
        [DVec3::new(0.0, -top_ly, 0.0), DVec3::new(x, top_ly, z)]
    }

    pub fn centre_ly(&self) -> DVec3 {
        let [x, z] = self.galaxy.extent_ly();
        DVec3::new(x, 0.0, z) / 2.0
    }
}
