//! Picture to sectors to stars.
//!
//! An invented [`Star`] is stored nowhere: it is a pure function of the [`DensityMap`], the
//! [`Settings`] and its [`StarId`]. Only integer arithmetic, the exactly rounded float operations
//! and `libm` go into one, so every machine finds the same stars. The Milky Way has the real stars as
//! a layer over those.
//!
//! Distances are in light years: x runs along the picture's columns, z down its rows, and y is the
//! height above the galactic plane.
//!
//! ```
//! use tauceti::galaxy::{DensityMap, Galaxy, SectorId, Settings};
//!
//! let densities = DensityMap::new(2, 2, vec![0, 1000, 50_000, DensityMap::WHITE])?;
//! let galaxy = Galaxy::new(densities, &Settings::default())?;
//!
//! let star = galaxy.sector(SectorId { x: 1, y: 1 })?.brightest(1)[0];
//! let name = galaxy.name(&star).to_string();
//! assert_eq!(galaxy.find_star(&name)?, star);
//! # Ok::<(), tauceti::galaxy::Error>(())
//! ```

#[doc(hidden)]
pub mod asset;
#[doc(hidden)]
pub mod atlas;
mod ball;
#[cfg_attr(not(feature = "milky-way"), allow(dead_code, reason = "only it has a star layer"))]
mod catalogue;
mod class;
mod constellation;
mod count;
mod deep_sky;
mod density;
mod disc;
mod error;
pub(crate) mod fingerprint;
mod home;
mod id;
mod kinds;
mod layer;
mod lookup;
#[cfg(feature = "milky-way")]
pub mod milky_way;
mod names;
mod neighbourhood;
mod photometry;
#[cfg(feature = "pictures")]
mod picture;
pub(crate) mod random;
mod resample;
mod route;
mod run;
mod sector;
mod settings;
mod star;
#[cfg(feature = "viewer")]
mod twin;

pub use ball::{Ball, MAX_BALL_STARS, MAX_RADIUS_LY};
pub use catalogue::{
    EQUATORIAL_TO_GALAXY, FIRST_REAL_NUMBER, KnownCompanion, KnownPlanet, KnownSystem,
    LY_PER_PARSEC, TAU_CETI_NUMBER, packing,
};
pub(crate) use catalogue::{Evidence, Observed, ObservedOrbit, ObservedPlanet};
pub use class::ClassPattern;
pub use constellation::{Constellation, Figure};
pub use deep_sky::{DeepSkyId, DeepSkyKind, DeepSkyObject, Knot, Observation, Tint};
#[cfg(feature = "pictures")]
pub(crate) use density::Cells;
pub use density::{DensityMap, MAX_SIDE};
pub use disc::Disc;
pub use error::Error;
pub use fingerprint::GENERATOR_VERSION;
pub use id::{SectorId, StarId};
pub use kinds::{Kind, Physique, SpectralClass, TIERS, share_before_tier};
pub(crate) use kinds::{
    SUN_TEMPERATURE_K, dwarf_magnitude_of_mass, magnitudes_where, tiers_down_to,
};
pub(crate) use layer::Member;
pub use lookup::Place;
pub(crate) use lookup::echo;
pub(crate) use names::split_designation;
pub use names::{FullName, Word, fold_typed};
pub use neighbourhood::{SOL_LY, SOL_SECTOR};
pub use photometry::{clear_reach_ly, dimming};
#[cfg(feature = "pictures")]
pub use picture::{Picture, PictureError};
pub use route::{Gap, MAX_JUMPS, Route, RouteError, RouteRules};
pub use sector::Sector;
pub use settings::{MAX_GALAXY_STARS, MAX_SECTOR_STARS, SECTOR_LY, Settings};
pub(crate) use star::Profile;
pub use star::Star;
#[cfg(feature = "viewer")]
pub(crate) use twin::{SectorSeed, slots_of_tier};

use std::sync::Arc;

use glam::DVec3;
use layer::{FIRST_LAYER_NUMBER, StarLayer};

/// A grid of sectors, each a column of space whose stars are worked out on demand.
#[derive(Clone, Debug)]
pub struct Galaxy {
    densities: DensityMap,
    seed: u64,
    sector_ly: f64,
    thickness_ly: f64,
    stars_per_white_sector: f64,
    /// Whether the generator clears a space round Sol. That is frozen, whatever the layers hold.
    makes_room_for_sol: bool,
    /// In order of their ranges of N.
    layers: Vec<Arc<dyn StarLayer>>,
    /// Over them all.
    atlas: Option<Arc<atlas::AtlasLayer>>,
    is_only_real: bool,
    deep_sky: deep_sky::DeepSky,
}

impl Galaxy {
    /// Columns and rows of sectors.
    pub fn size(&self) -> [u32; 2] {
        self.densities.size()
    }

    /// The side of a sector: [`SECTOR_LY`], or less in a very small galaxy.
    pub fn sector_ly(&self) -> f64 {
        self.sector_ly
    }

    /// The grid's extent along x and z.
    pub fn extent_ly(&self) -> [f64; 2] {
        self.size().map(|side| f64::from(side) * self.sector_ly)
    }

    /// The disc's nominal thickness; see [`Galaxy::disc`] for its thickness at a place.
    pub fn thickness_ly(&self) -> f64 {
        self.thickness_ly
    }

    /// No star is farther above or below the plane. The disc's thin tails reach well past its
    /// nominal thickness.
    pub fn max_height_ly(&self) -> f64 {
        self.disc(self.mean_stars_at(self.densities.max())).height_ly(1.0)
    }

    /// The seed that was given in the [`Settings`].
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// One sector, if it is on the grid.
    pub fn sector(&self, id: SectorId) -> Result<Sector<'_>, Error> {
        self.sector_at(id.x.into(), id.y.into())
    }

    /// [`Galaxy::sector`] for coordinates that may be negative or huge.
    pub fn sector_at(&self, x: i64, y: i64) -> Result<Sector<'_>, Error> {
        let size = self.size();
        match (u32::try_from(x), u32::try_from(y)) {
            (Ok(x), Ok(y)) if x < size[0] && y < size[1] => {
                Ok(Sector::new(self, SectorId { x, y }))
            }
            _ => Err(Error::OffGrid { x, y, size }),
        }
    }

    /// The sector that holds a position, or the nearest one if it is off the grid.
    pub fn sector_nearest(&self, position_ly: DVec3) -> Sector<'_> {
        Sector::new(self, self.sector_nearest_id(position_ly))
    }

    fn sector_nearest_id(&self, position_ly: DVec3) -> SectorId {
        let [columns, rows] = self.size();
        let index = |ly: f64, side: u32| ((ly / self.sector_ly) as u32).min(side - 1);
        SectorId { x: index(position_ly.x, columns), y: index(position_ly.z, rows) }
    }

    /// Every sector's id, row by row.
    pub fn sector_ids(&self) -> impl Iterator<Item = SectorId> + use<> {
        let [columns, rows] = self.size();
        (0..rows).flat_map(move |y| (0..columns).map(move |x| SectorId { x, y }))
    }

    /// The star with this id, in logarithmic time. A real star is found by its number alone, so its id
    /// still answers after a better distance has moved it to another sector.
    pub fn star(&self, id: StarId) -> Result<Star, Error> {
        // It may lie off the grid, if the picture has been cut since.
        if let Some(star) = self.atlas.as_ref().and_then(|layer| layer.star(id)) {
            return Ok(star);
        }
        let sector = self.sector(id.sector)?;
        let star = self.layer_star(id.number).or_else(|| sector.star(id.number));
        star.ok_or(Error::NoSuchNumber { id, count: sector.invented_count() })
    }

    /// A star's full name, which no other star in the galaxy has.
    pub fn name(&self, star: &Star) -> FullName {
        match self.layer_of(star.id.number) {
            Some(layer) => FullName::Real(layer.name(star)),
            None if star.id.number < FIRST_LAYER_NUMBER => names::full_name(self.seed, star.id),
            // It is from a layer of another galaxy.
            None => FullName::Real(star.id.to_string()),
        }
    }

    /// The exact number of stars. This visits every sector.
    pub fn count_stars(&self) -> u64 {
        let invented = self.sector_ids().map(|id| u64::from(Sector::new(self, id).shown_count()));
        let is_hidden = |entry: &&atlas::Entry| {
            entry.hidden && self.star(entry.id).is_ok_and(|star| star.is_real())
        };
        let hidden_real = self.atlas().entries().filter(is_hidden).count() as u64;
        invented.chain(self.layers().map(StarLayer::count)).sum::<u64>() - hidden_real
    }

    /// The mean about which a sector's count is drawn; zero off the grid.
    pub fn mean_stars(&self, id: SectorId) -> f64 {
        self.mean_stars_at(self.densities.get(id.x, id.y))
    }

    /// How stars are spread in height in a sector of this mean count.
    pub fn disc(&self, mean_stars: f64) -> Disc {
        Disc::new(self.thickness_ly, mean_stars / self.stars_per_white_sector)
    }

    fn mean_stars_at(&self, density: u32) -> f64 {
        f64::from(density) / f64::from(DensityMap::WHITE) * self.stars_per_white_sector
    }
}
