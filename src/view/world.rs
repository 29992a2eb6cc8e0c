//! A galaxy with all that the map works out about it once. Making one visits every sector, so it
//! is done off the drawing thread.

use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;

use super::map::Census;
use crate::galaxy::{Galaxy, SectorId, Star};
use crate::logbook::{GalaxyBook, GalaxySource, OpenGalaxy};
use crate::render::GlowPicture;
use crate::system;

pub struct World {
    pub title: String,
    pub source: GalaxySource,
    pub book: GalaxyBook,
    pub galaxy: Arc<Galaxy>,
    pub fingerprint: u64,
    /// Home until the user chooses another.
    pub default_home: SectorId,
    pub wants_inverting: bool,
    pub(super) glow: Arc<GlowPicture>,
    pub(super) census: Census,
    pub(super) constellations: Vec<[Star; 2]>,
}

impl World {
    pub fn new(open: OpenGalaxy) -> Result<Self> {
        let galaxy = &open.galaxy;
        let glow = || open.painting.for_glow().map(|picture| GlowPicture::new(&picture));
        let survey = || (system::fingerprint(galaxy), open.default_home(), Census::new(galaxy));
        let (glow, (fingerprint, default_home, census)) = rayon::join(glow, survey);
        Ok(Self {
            title: open.title(),
            constellations: galaxy.constellation_lines(),
            source: open.source,
            book: open.book,
            galaxy: Arc::new(open.galaxy),
            fingerprint,
            default_home,
            wants_inverting: open.wants_inverting,
            glow: Arc::new(glow?),
            census,
        })
    }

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
