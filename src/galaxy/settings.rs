//! From a density map and the user's choices to a galaxy.

use super::density::check_sides;
use super::{DensityMap, Error, Galaxy};

/// The side of a sector in all but very small galaxies.
pub const SECTOR_LY: f64 = 50.0;
/// The most stars that a sector may be expected to hold.
pub const MAX_SECTOR_STARS: u32 = 16_000_000;
/// The most stars that may be asked of a galaxy.
pub const MAX_GALAXY_STARS: f64 = 1e14;

const WHITE_SECTOR_STARS: f64 = 50_000.0;
/// With fewer sectors across than this, a picture loses its shape.
const FEWEST_COLUMNS: u32 = 64;
const WIDTHS_PER_THICKNESS: f64 = 50.0;
const LEAST_DEFAULT_THICKNESS_LY: f64 = 20.0;
/// Up to this many sectors it takes no noticeable time to hit a total exactly.
const MOST_SECTORS_FOR_EXACT_TOTAL: u32 = 256 * 256;

/// The choices that, with a density map, fix every star.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Settings {
    /// Another seed gives other stars and names in the same shape.
    pub seed: u64,
    /// The width along x. By default each cell of the map is one sector.
    pub width_ly: Option<f64>,
    /// The disc's thickness. By default a fiftieth of the width, and at least 20.
    pub thickness_ly: Option<f64>,
    /// The number of stars: exact on grids of up to 65,536 sectors, and the mean on larger ones.
    /// By default a white sector holds 50,000 on average.
    pub stars: Option<f64>,
}

impl Settings {
    /// Checks what can be checked without a picture, so that a mistake is reported before one is
    /// decoded.
    pub fn check(&self) -> Result<(), Error> {
        let check = |what, value: Option<f64>, least, most| {
            value.map(|value| Error::check_range(what, value, least, most)).transpose()
        };
        check("width in ly", self.width_ly, 1.0, f64::from(super::MAX_SIDE) * SECTOR_LY)?;
        check("thickness in ly", self.thickness_ly, 0.01, 1e6)?;
        check("number of stars", self.stars, 1.0, MAX_GALAXY_STARS)?;
        Ok(())
    }

    /// The grid of sectors for a picture of this size, and a sector's side.
    fn grid(&self, [width, height]: [u32; 2]) -> Result<([u32; 2], f64), Error> {
        let Some(width_ly) = self.width_ly else {
            return Ok(([width, height], SECTOR_LY));
        };
        let fewest = f64::from(FEWEST_COLUMNS.min(width));
        let (columns, sector_ly) = if width_ly < fewest * SECTOR_LY {
            (fewest, width_ly / fewest)
        } else {
            ((width_ly / SECTOR_LY).round(), SECTOR_LY)
        };
        let rows = (columns * f64::from(height) / f64::from(width)).round().max(1.0);
        Ok((check_sides(columns as u64, rows as u64)?, sector_ly))
    }
}

impl Galaxy {
    /// The galaxy that a density map and settings describe.
    pub fn new(densities: DensityMap, settings: &Settings) -> Result<Self, Error> {
        Self::with_white_sector(densities, WHITE_SECTOR_STARS, settings)
    }

    pub(super) fn with_white_sector(
        densities: DensityMap,
        stars_per_white_sector: f64,
        settings: &Settings,
    ) -> Result<Self, Error> {
        settings.check()?;
        let ([columns, rows], sector_ly) = settings.grid(densities.size())?;
        // Enlarged twice or more, the densest cell keeps its share of the whole. So too many stars can
        // be refused before the large grid is made.
        let [width, height] = densities.size();
        if let Some(stars) = settings.stars.filter(|_| columns >= 2 * width && rows >= 2 * height) {
            let sectors_per_cell = f64::from(columns * rows) / f64::from(width * height);
            check_fullest(
                stars * f64::from(densities.max()) / densities.total() as f64 / sectors_per_cell,
            )?;
        }
        let densities = densities.resampled(columns, rows)?;
        let densest = densities.max();
        if densest == 0 {
            return Err(Error::AllBlack);
        }

        let stars_per_white_sector = settings.stars.map_or(stars_per_white_sector, |stars| {
            stars * f64::from(DensityMap::WHITE) / densities.total() as f64
        });
        let width_ly = f64::from(columns) * sector_ly;
        let thickness_ly = settings
            .thickness_ly
            .unwrap_or((width_ly / WIDTHS_PER_THICKNESS).max(LEAST_DEFAULT_THICKNESS_LY));
        let mut galaxy = Self {
            densities,
            seed: settings.seed,
            sector_ly,
            thickness_ly,
            stars_per_white_sector,
            makes_room_for_sol: false,
            layers: Vec::new(),
            atlas: None,
            is_only_real: false,
            deep_sky: Default::default(),
        };

        check_fullest(galaxy.mean_stars_at(densest))?;
        if let Some(stars) = settings.stars
            && columns * rows <= MOST_SECTORS_FOR_EXACT_TOTAL
        {
            galaxy.rescale_to_exactly(stars.round() as u64);
        }
        Ok(galaxy)
    }

    /// Someone who asks for 500 stars should not get 483. Each sector's count rises with the
    /// scale, a star at a time, so bisection finds a scale at which they add up.
    fn rescale_to_exactly(&mut self, stars: u64) {
        const HALVINGS: usize = 64;
        // Ten standard deviations of the total, and more where a handful of stars is asked for.
        let slack = 1.0 + 10.0 / (stars as f64).sqrt() + 30.0 / stars as f64;
        let mut low = self.stars_per_white_sector / slack;
        let mut high = self.stars_per_white_sector * slack;
        for _ in 0..HALVINGS {
            match self.count_stars().cmp(&stars) {
                std::cmp::Ordering::Equal => return,
                std::cmp::Ordering::Less => low = self.stars_per_white_sector,
                std::cmp::Ordering::Greater => high = self.stars_per_white_sector,
            }
            self.stars_per_white_sector = low.midpoint(high);
        }
    }
}

fn check_fullest(stars: f64) -> Result<(), Error> {
    if stars > f64::from(MAX_SECTOR_STARS) { Err(Error::SectorTooFull { stars }) } else { Ok(()) }
}
