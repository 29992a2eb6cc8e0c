//! The stars around a point.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::run::{Source, Stars};
use super::{Error, Galaxy, Sector, SectorId, Star, TIERS};

/// The most stars that [`Galaxy::nearest_first`] may be expected to return.
pub const MAX_BALL_STARS: u32 = 5_000_000;
/// Far larger than any galaxy, and still safe to square.
pub const MAX_RADIUS_LY: f64 = 1e12;

/// A region of space, its surface included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ball {
    /// Its middle.
    pub centre_ly: DVec3,
    /// Its radius.
    pub radius_ly: f64,
}

impl Ball {
    /// Whether a point is in it.
    pub fn contains(&self, position_ly: DVec3) -> bool {
        self.centre_ly.distance(position_ly) <= self.radius_ly
    }

    /// The greatest squared distance from its centre at which [`Self::contains`] holds, so that a test
    /// against it needs no square root. Rounding can put it a step or two from the radius squared.
    pub(super) fn greatest_squared_distance(self) -> f64 {
        if self.radius_ly.is_nan() || self.radius_ly < 0.0 {
            return f64::NEG_INFINITY;
        }
        let mut squared = self.radius_ly * self.radius_ly;
        while squared.sqrt() > self.radius_ly {
            squared = squared.next_down();
        }
        while squared.is_finite() && squared.next_up().sqrt() <= self.radius_ly {
            squared = squared.next_up();
        }
        squared
    }

    /// A small ball that holds all that two have in common.
    pub(super) fn around_overlap(self, other: Self) -> Self {
        let (apart_ly, own_ly, others_ly) =
            (self.centre_ly.distance(other.centre_ly), self.radius_ly, other.radius_ly);
        // From this centre to the plane in which the two surfaces meet.
        let along_ly =
            (own_ly * own_ly + (apart_ly - others_ly) * (apart_ly + others_ly)) / (2.0 * apart_ly);
        if along_ly > 0.0 && along_ly < apart_ly {
            Self {
                centre_ly: self.centre_ly.lerp(other.centre_ly, along_ly / apart_ly),
                radius_ly: (own_ly * own_ly - along_ly * along_ly).max(0.0).sqrt() + 1e-4 * own_ly,
            }
        } else if own_ly <= others_ly {
            self
        } else {
            other
        }
    }

    /// The heights that it spans at a horizontal distance from its middle.
    fn heights_ly(&self, offset_ly: DVec2) -> Range<f64> {
        let half = (self.radius_ly * self.radius_ly - offset_ly.length_squared()).max(0.0).sqrt();
        self.centre_ly.y - half..self.centre_ly.y + half
    }
}

impl Galaxy {
    /// The stars in a ball, nearest to its middle first.
    pub fn nearest_first(&self, ball: Ball) -> Result<Vec<Star>, Error> {
        Error::check_range("radius in ly", ball.radius_ly, 1e-6, MAX_RADIUS_LY)?;
        let mut expected = 0.0;
        for id in self.generated_sectors_under(ball) {
            expected += self.expected_stars(id, ball);
            if expected > f64::from(MAX_BALL_STARS) {
                return Err(Error::BallTooFull { radius_ly: ball.radius_ly });
            }
        }
        let mut stars: Vec<Star> = self.stars_in(ball, 0..TIERS).collect();
        let distance = |star: &Star| star.position_ly.distance_squared(ball.centre_ly);
        stars.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id)));
        Ok(stars)
    }

    /// The stars of some tiers in a ball, lazily and in a fixed order. The cost is a few
    /// nanoseconds for each sector under the ball, plus the stars at the ball's heights in them.
    pub fn stars_in(&self, ball: Ball, tiers: Range<usize>) -> impl Iterator<Item = Star> {
        let runs = self.runs_in(ball, tiers.clone());
        let listed = std::iter::once_with(move || Source::Listed(self.layer_stars_in(ball, tiers)));
        Stars::new(runs.chain(listed), Some(ball))
    }

    /// As [`Galaxy::stars_in`], without the layers' stars.
    pub(crate) fn generated_stars_in(
        &self,
        ball: Ball,
        tiers: Range<usize>,
    ) -> impl Iterator<Item = Star> {
        Stars::new(self.runs_in(ball, tiers), Some(ball))
    }

    /// They hold every generated star of these tiers in a ball, and some outside it.
    fn runs_in(&self, ball: Ball, tiers: Range<usize>) -> impl Iterator<Item = Source> {
        let end = tiers.end.min(TIERS);
        self.generated_sectors_under(ball)
            .filter(move |&id| Sector::may_have_stars_before(self, id, end))
            .flat_map(move |id| {
                let sector = Sector::new(self, id);
                let [low, high] = self.corners_ly(id);
                let centre = ball.centre_ly.xz();
                let heights_ly = ball.heights_ly(centre.clamp(low, high) - centre);
                (tiers.start..end).filter(move |&tier| !sector.numbers(tier).is_empty()).map(
                    move |tier| Source::Generated(sector.run_between(tier, heights_ly.clone())),
                )
            })
    }

    /// About how many stars a ball holds, without making any.
    pub fn expected_stars_in(&self, ball: Ball) -> f64 {
        if self.is_only_real {
            return self.layer_stars_in(ball, 0..TIERS).len() as f64;
        }
        let own =
            self.atlas().entries().filter(|it| it.id.is_own() && ball.contains(it.position_ly));
        self.sectors_under(ball).map(|id| self.expected_stars(id, ball)).sum::<f64>()
            + own.count() as f64
    }

    /// None if no invented star is shown.
    fn generated_sectors_under(&self, ball: Ball) -> impl Iterator<Item = SectorId> {
        self.sectors_under(ball).take(if self.is_only_real { 0 } else { usize::MAX })
    }

    fn sectors_under(&self, ball: Ball) -> impl Iterator<Item = SectorId> {
        let [columns, rows] = self.size();
        let cells = |centre_ly: f64, half_ly: f64, side: u32| {
            let cell = |ly: f64| (ly / self.sector_ly).floor();
            cell(centre_ly - half_ly) as u32..((cell(centre_ly + half_ly) + 1.0) as u32).min(side)
        };
        let Ball { centre_ly, radius_ly } = ball;
        cells(centre_ly.z, radius_ly, rows).flat_map(move |y| {
            let top_ly = f64::from(y) * self.sector_ly;
            let gap_ly = centre_ly.z.clamp(top_ly, top_ly + self.sector_ly) - centre_ly.z;
            let half_ly = (radius_ly * radius_ly - gap_ly * gap_ly).max(0.0).sqrt();
            cells(centre_ly.x, half_ly, columns).map(move |x| SectorId { x, y })
        })
    }

    /// Takes the ball's depth in the middle of the part of the sector that its bounding box covers.
    fn expected_stars(&self, id: SectorId, ball: Ball) -> f64 {
        let mean = self.mean_stars(id);
        if mean == 0.0 {
            return 0.0;
        }
        let centre = ball.centre_ly.xz();
        let [low, high] = self.corners_ly(id);
        let (low, high) = (low.max(centre - ball.radius_ly), high.min(centre + ball.radius_ly));
        let covered = ((high - low) / self.sector_ly).element_product();
        let heights_ly = ball.heights_ly(low.midpoint(high) - centre);
        let disc = self.disc(mean);
        mean * covered * (disc.share_below(heights_ly.end) - disc.share_below(heights_ly.start))
    }

    pub(super) fn corners_ly(&self, id: SectorId) -> [DVec2; 2] {
        let low = DVec2::new(id.x.into(), id.y.into());
        [low * self.sector_ly, (low + 1.0) * self.sector_ly]
    }
}
