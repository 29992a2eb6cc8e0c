//! A galaxy, with all that is worked out about it once.

use std::sync::Arc;

use glam::DVec3;

use super::density::DensityPyramid;
use crate::galaxy::{Galaxy, SectorId, Star};
use crate::logbook::GalaxySource;
use crate::render::GlowPicture;

/// Plain data, which the host makes off the frame's thread.
pub struct World {
    pub title: String,
    pub source: GalaxySource,
    pub galaxy: Arc<Galaxy>,
    pub fingerprint: u64,
    /// Home until the user chooses another.
    pub default_home: SectorId,
    pub glow: Arc<GlowPicture>,
    pub density: DensityPyramid,
    pub constellations: Vec<[Star; 2]>,
}

impl World {
    /// The longer side of the grid.
    pub fn width_ly(&self) -> f64 {
        let [x, z] = self.galaxy.extent_ly();
        x.max(z)
    }

    pub fn centre_ly(&self) -> DVec3 {
        let [x, z] = self.galaxy.extent_ly();
        DVec3::new(x, 0.0, z) / 2.0
    }
}
