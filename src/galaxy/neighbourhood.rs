//! How invented stars make room for the real ones around Sol. None is removed, so counts stay exact.
//!
//! Three things happen, in order. Heights are stretched a little, so that invented and catalogued stars
//! together have the usual density. A star that is then too near Sol moves sideways in its sector. One
//! that would outshine the real sky is dimmed. All this is part of the frozen generator: its figures were
//! fitted to the first edition of the catalogue, and it never reads the catalogue.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::photometry::{FAINTEST_REAL_SKY, dimming};
use super::random::{self, Property, unit};
use super::{Galaxy, Kind, SECTOR_LY, Sector, SectorId, Star, kinds};

/// Where the Sun is.
pub const SOL_LY: DVec3 = DVec3::new(68_025.0, 0.0, 94_125.0);
/// The sector that holds [`SOL_LY`].
pub const SOL_SECTOR: SectorId = SectorId { x: 1360, y: 1882 };

/// The catalogue is complete this far out.
const CLEARED_LY: f64 = 14.0;

/// Beside Sol, heights grow by this share; the catalogue adds about that many stars there.
const STRETCH: f64 = 0.65;
/// The stretch fades out at these distances up and across.
const STRETCH_HEIGHT_LY: f64 = 90.0;
const STRETCH_RADIUS_LY: f64 = 110.0;
/// No star's height changes by more.
const MOST_LIFT_LY: f64 = STRETCH * STRETCH_HEIGHT_LY / 2.0 + 0.01;
/// Far more than any star needs.
const DRAWS_PER_MOVE: u64 = 128;

/// Of these absolute magnitudes the real sky has half the stars that the generator would give it.
const SCARCE_MAGNITUDES: Range<f32> = -2.0..1.5;
/// Beyond this none of those is dimmed.
const SCARCE_WITHIN_LY: f64 = 1500.0;

impl Galaxy {
    /// [`Star::share_brighter`], for a map that shows only the brightest. Where the real stars are too
    /// few to stand in for those dimmed, every second one keeps its rank, or Sol would sit in a hole.
    /// Those at the catalogue's limit of distance rank lower, or it would sit in a ring.
    pub fn map_rank(&self, star: &Star) -> f64 {
        if let Some(layer) = self.layer_of(star.id.number) {
            return layer.map_rank(star);
        }
        let may_keep_rank = self.makes_room_for_sol
            && star.id.number.wrapping_add(star.id.sector.x + star.id.sector.y).is_multiple_of(2)
            && star.position_ly.distance(SOL_LY) < SCARCE_WITHIN_LY;
        may_keep_rank
            .then(|| Sector::new(self, star.id.sector).star_as_drawn(star.id.number))
            .flatten()
            .filter(|drawn| SCARCE_MAGNITUDES.contains(&drawn.magnitude))
            .unwrap_or(*star)
            .share_brighter()
    }
}

/// From Sol to the nearest point of a sector.
pub(super) fn gap_ly(sector: SectorId) -> f64 {
    let low = DVec2::new(sector.x.into(), sector.y.into()) * SECTOR_LY;
    SOL_LY.xz().clamp(low, low + SECTOR_LY).distance(SOL_LY.xz())
}

/// How much a star's height may change in a sector that far from Sol.
pub(super) fn most_lift_ly(gap_ly: f64) -> f64 {
    if gap_ly < STRETCH_RADIUS_LY { MOST_LIFT_LY } else { 0.0 }
}

/// `sky_reach_ly` is that of the brightest star that this one could have been.
#[inline]
pub(super) fn make_room(star: &mut Star, galaxy_seed: u64, sky_reach_ly: f64) {
    let position = &mut star.position_ly;
    let nearness = (1.0
        - position.xz().distance_squared(SOL_LY.xz()) / (STRETCH_RADIUS_LY * STRETCH_RADIUS_LY))
        .max(0.0);
    let height = position.y / STRETCH_HEIGHT_LY;
    position.y += STRETCH * nearness * position.y / (1.0 + height * height);

    // Nearly every star is too far off for the rest. The extra light year covers rounding.
    let affected_ly = sky_reach_ly.max(CLEARED_LY) + 1.0;
    if position.distance_squared(SOL_LY) < affected_ly * affected_ly {
        move_and_dim(star, galaxy_seed, sky_reach_ly);
    }
}

fn move_and_dim(star: &mut Star, galaxy_seed: u64, sky_reach_ly: f64) {
    let position = &mut star.position_ly;
    if position.distance(SOL_LY) <= CLEARED_LY {
        let mut generator = random::generator(galaxy_seed, star.id.sector, Property::MakingRoom);
        generator.advance(DRAWS_PER_MOVE * u64::from(star.id.number));
        while position.distance(SOL_LY) <= CLEARED_LY {
            position.x = (f64::from(star.id.sector.x) + unit(&mut generator)) * SECTOR_LY;
            position.z = (f64::from(star.id.sector.y) + unit(&mut generator)) * SECTOR_LY;
        }
    }

    let distance_ly = position.distance(SOL_LY);
    if distance_ly < sky_reach_ly {
        let limit = FAINTEST_REAL_SKY - dimming(distance_ly);
        let excess = limit - f64::from(star.magnitude);
        if excess > 0.0 {
            // Spread out beyond the limit, not piled up at it.
            star.magnitude = (limit + 0.5 * excess) as f32;
            if !kinds::can_be_as_faint_as(star.kind, star.magnitude.into()) {
                star.kind = Kind::MainSequence;
            }
        }
    }
}
