//! How invented stars make room for the real ones around Sol. None is removed, so counts stay exact.
//!
//! Three things happen, in order. Heights are stretched a little, so that invented and catalogued stars
//! together have the usual density. A star that is then too near Sol moves sideways in its sector. One
//! that would outshine the real sky is dimmed.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};

use super::random::{self, Property, unit};
use super::real::SOL_LY;
use super::{Galaxy, Kind, SECTOR_LY, Sector, SectorId, Star, kinds};

/// The catalogue is complete this far out.
const CLEARED_LY: f64 = 14.0;
/// The catalogue has every star that looks brighter than this from Sol, and this is a hair fainter.
const FAINTEST_REAL_SKY: f64 = 6.52;
const LY_PER_MAGNITUDE_OF_DUST: f64 = 3000.0;
const TEN_PARSECS_LY: f64 = 32.615_637_77;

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

/// Enough to lose the 199 stars at the catalogue's limit among their neighbours.
const LIMIT_THINNING: f64 = 100.0;

impl Galaxy {
    /// [`Star::share_brighter`], for a map that shows only the brightest. Where the real stars are too
    /// few to stand in for those dimmed, every second one keeps its rank, or Sol would sit in a hole.
    /// Those at the catalogue's limit of distance rank lower, or it would sit in a ring.
    pub fn map_rank(&self, star: &Star) -> f64 {
        if star.is_at_catalogues_limit() {
            return (star.share_brighter() * LIMIT_THINNING).min(1.0);
        }
        let may_keep_rank = self.has_real_stars
            && !star.is_real()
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

/// Apparent magnitude less absolute magnitude, at a distance and through the dust on the way.
pub fn dimming(distance_ly: f64) -> f64 {
    5.0 * libm::log10(distance_ly / TEN_PARSECS_LY) + distance_ly / LY_PER_MAGNITUDE_OF_DUST
}

/// The distance at which a star would be dimmed this much with no dust. With dust it is less.
pub fn clear_reach_ly(dimming: f64) -> f64 {
    TEN_PARSECS_LY * libm::exp10(dimming / 5.0)
}

/// How far away a star of this absolute magnitude would still be part of the sky from Sol.
pub(super) fn sky_reach_ly(magnitude: f64) -> f64 {
    let (mut near, mut far) = (0.0_f64, 1e5);
    for _ in 0..20 {
        let middle = near.midpoint(far);
        *(if magnitude + dimming(middle) < FAINTEST_REAL_SKY { &mut near } else { &mut far }) =
            middle;
    }
    far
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
#[cold]
pub(super) fn make_room(mut star: Star, galaxy_seed: u64, sky_reach_ly: f64) -> Star {
    let position = &mut star.position_ly;
    let nearness = (1.0
        - position.xz().distance_squared(SOL_LY.xz()) / (STRETCH_RADIUS_LY * STRETCH_RADIUS_LY))
        .max(0.0);
    let height = position.y / STRETCH_HEIGHT_LY;
    position.y += STRETCH * nearness * position.y / (1.0 + height * height);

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
    star
}
