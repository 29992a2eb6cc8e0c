//! One sector's stars.
//!
//! Stars are numbered tier by tier, brightest tier first, and within a tier from the lowest to the
//! highest. So the bright stars are a prefix, a range of heights is a range of numbers in each
//! tier, and any star is reached by skipping the generators ahead.

use std::ops::Range;

use glam::DVec3;

use super::kinds::{self, TIERS, share_before_tier};
use super::random::{self, Property, unit};
use super::run::{POSITION_DRAWS, Run, Source, Stars};
use super::{Disc, Galaxy, SectorId, Star, StarId, Word, count, names, neighbourhood};

/// A column of space over one cell of the picture. Making one is cheap, and generates no star.
#[derive(Clone, Copy, Debug)]
pub struct Sector<'a> {
    galaxy: &'a Galaxy,
    id: SectorId,
    count: u32,
    /// Added before a tier's boundary is rounded down, so that a tier which is owed a hundredth of
    /// a star gets one in a hundred sectors.
    tier_offset: f64,
    disc: Disc,
}

impl<'a> Sector<'a> {
    pub(super) fn new(galaxy: &'a Galaxy, id: SectorId) -> Self {
        let mean = galaxy.mean_stars(id);
        Self {
            galaxy,
            id,
            count: count::draw(mean, &mut random::generator(galaxy.seed, id, Property::Count)),
            tier_offset: tier_offset(galaxy, id),
            disc: galaxy.disc(mean),
        }
    }

    /// False only if the sector has no star before `tier`. Several times cheaper than making it.
    #[inline]
    pub(super) fn may_have_stars_before(galaxy: &Galaxy, id: SectorId, tier: usize) -> bool {
        let mean = galaxy.mean_stars(id);
        mean > 0.0
            && count::upper_bound(mean) * share_before_tier(tier) + tier_offset(galaxy, id) >= 1.0
    }

    /// Its place on the grid.
    pub fn id(&self) -> SectorId {
        self.id
    }

    /// Its name, which no other sector has.
    pub fn name(&self) -> Word {
        names::sector_name(self.galaxy.seed, self.id)
    }

    /// How many stars it holds, real ones included and hidden ones not.
    pub fn count(&self) -> u32 {
        self.shown_count() + self.galaxy.layer_stars_of(self.id).count() as u32
    }

    /// How many invented stars it holds, hidden ones included. They are numbered from 0.
    pub fn invented_count(&self) -> u32 {
        self.count
    }

    /// Its middle, in the galactic plane.
    pub fn centre_ly(&self) -> DVec3 {
        DVec3::new(f64::from(self.id.x) + 0.5, 0.0, f64::from(self.id.y) + 0.5)
            * self.galaxy.sector_ly
    }

    /// The star with this number.
    pub fn star(&self, number: u32) -> Option<Star> {
        let id = StarId { sector: self.id, number };
        if let Some(star) = self.galaxy.atlas.as_ref().and_then(|layer| layer.star(id)) {
            return Some(star).filter(|star| star.id == id);
        }
        if number >= self.count {
            return self.galaxy.layer_star(number).filter(|star| star.id.sector == self.id);
        }
        self.run_of_one(number)?.first()
    }

    /// An invented star as it would be with no real stars to make room for.
    pub(super) fn star_as_drawn(&self, number: u32) -> Option<Star> {
        self.run_of_one(number)?.first_as_drawn()
    }

    /// The star that has this own name here, in any letter case.
    pub fn star_named(&self, own_name: &str) -> Option<Star> {
        let own_name = own_name.to_ascii_lowercase();
        self.star(names::star_number(self.galaxy.seed, self.id, &self.name(), &own_name)?)
    }

    /// Every star, in order of number.
    pub fn stars(&self) -> impl Iterator<Item = Star> + use<'a> {
        Stars::new(self.sources(), None)
    }

    /// The `limit` brightest stars, brightest first, in time proportional to `limit`.
    pub fn brightest(&self, limit: usize) -> Vec<Star> {
        let mut stars: Vec<Star> = self.galaxy.layer_stars_of(self.id).collect();
        for tier in self.shown_tiers() {
            // Counted, since a star near Sol may have been dimmed out of its tier.
            let bound = kinds::tier(tier).magnitudes.start;
            if stars.len() >= limit
                && stars.iter().filter(|star| star.magnitude < bound).count() >= limit
            {
                break;
            }
            stars.extend(self.stars_of_tier(tier));
        }
        if limit < stars.len() {
            stars.select_nth_unstable_by(limit, Star::brighter_first);
            stars.truncate(limit);
        }
        stars.sort_unstable_by(Star::brighter_first);
        stars
    }

    /// The invented ones.
    pub(super) fn stars_of_tier(&self, tier: usize) -> impl Iterator<Item = Star> + use<> {
        Stars::new(
            std::iter::once(Source::Generated(self.listed_run(tier, self.numbers(tier)))),
            None,
        )
    }

    /// None if it has no star in the first `tiers` tiers.
    #[cfg(feature = "viewer")]
    pub(super) fn seed(&self, tiers: usize) -> Option<super::SectorSeed> {
        let fewer = |tier: &usize| self.tier_start(*tier) > 0;
        Some(super::SectorSeed {
            first_tier: (1..=tiers).rev().take_while(fewer).last()? - 1,
            id: self.id,
            count: self.count,
            tier_offset: (self.tier_offset * (1_u64 << 32) as f64) as u32,
            fullness: self.galaxy.mean_stars(self.id) / self.galaxy.stars_per_white_sector,
            tiers_near_sol: Self::tiers_near_sol(self.galaxy, self.id),
        })
    }

    /// How many tiers, from the brightest, may have to make room for real stars.
    #[cfg(feature = "viewer")]
    pub(super) fn tiers_near_sol(galaxy: &Galaxy, id: SectorId) -> usize {
        let gap_ly = gap_to_sol_ly(galaxy, id);
        (0..TIERS).take_while(|&tier| is_near_sol(gap_ly, tier)).count()
    }

    /// A tier's invented stars between two heights, and a few more on either side.
    pub(super) fn run_between(&self, tier: usize, heights_ly: Range<f64>) -> Run {
        let numbers = self.numbers(tier);
        let lift_ly = neighbourhood::most_lift_ly(gap_to_sol_ly(self.galaxy, self.id));
        let heights_ly = heights_ly.start - lift_ly..heights_ly.end + lift_ly;
        let rank = |height_ly| self.disc.share_below(height_ly) * numbers.len() as f64;
        // Covers the rounding between a height and its share.
        const SLACK: f64 = 1e-6;
        let start = numbers.start + (rank(heights_ly.start) - SLACK) as u32;
        let end = numbers.start + (rank(heights_ly.end) + SLACK) as u32 + 1;
        self.listed_run(tier, start..end.min(numbers.end))
    }

    pub(super) fn numbers(&self, tier: usize) -> Range<u32> {
        self.tier_start(tier)..self.tier_start(tier + 1)
    }

    /// Those that have an invented star, unless all are hidden.
    fn shown_tiers(self) -> impl Iterator<Item = usize> {
        let tiers = if self.galaxy.is_only_real { 0 } else { TIERS };
        (0..tiers).filter(move |&tier| !self.numbers(tier).is_empty())
    }

    /// Of the invented stars.
    pub(super) fn shown_count(&self) -> u32 {
        if self.galaxy.is_only_real {
            return 0;
        }
        let hidden = self.galaxy.hidden_in(self.id).map_or(0, |ball| {
            let heights_ly = ball.centre_ly.y - ball.radius_ly..ball.centre_ly.y + ball.radius_ly;
            let runs = self.shown_tiers().map(|tier| self.run_between(tier, heights_ly.clone()));
            let unhidden = runs.map(|run| Source::Generated(Run { hidden: None, ..run }));
            Stars::new(unhidden, Some(ball)).count()
        });
        let removed = self.galaxy.removed_in(self.id);
        let removed = removed.map_or(0, |numbers| numbers.partition_point(|&it| it < self.count));
        self.count - (hidden + removed) as u32
    }

    fn sources(self) -> impl Iterator<Item = Source> {
        let listed = move || Source::Listed(self.galaxy.layer_stars_of(self.id).collect());
        self.shown_tiers()
            .map(move |tier| Source::Generated(self.listed_run(tier, self.numbers(tier))))
            .chain(std::iter::once_with(listed))
    }

    fn tier_start(&self, tier: usize) -> u32 {
        (f64::from(self.count) * share_before_tier(tier) + self.tier_offset) as u32
    }

    fn run_of_one(&self, number: u32) -> Option<Run> {
        let tier = (0..TIERS).rev().find(|&tier| self.tier_start(tier) <= number)?;
        Some(self.run(tier, number..self.count.min(number.saturating_add(1))))
    }

    /// Without the stars that the atlas hides or stands in for.
    fn listed_run(&self, tier: usize, numbers: Range<u32>) -> Run {
        Run { removed: self.galaxy.removed_in(self.id).cloned(), ..self.run(tier, numbers) }
    }

    fn run(&self, tier: usize, numbers: Range<u32>) -> Run {
        let generator = |property, draws_per_star| {
            let mut generator = random::generator(self.galaxy.seed, self.id, property);
            generator.advance(draws_per_star * u64::from(numbers.start));
            generator
        };
        let whole_tier = self.numbers(tier);
        let is_near_sol = is_near_sol(gap_to_sol_ly(self.galaxy, self.id), tier);
        Run {
            seed_if_near_sol: is_near_sol.then_some(self.galaxy.seed),
            hidden: self.galaxy.hidden_in(self.id),
            removed: None,
            positions: generator(Property::Position, POSITION_DRAWS),
            kinds: generator(Property::Kind, 1),
            sector: self.id,
            sector_ly: self.galaxy.sector_ly,
            disc: self.disc,
            tier: kinds::tier(tier),
            tier_start: whole_tier.start,
            share_per_star: 1.0 / whole_tier.len() as f64,
            numbers,
        }
    }
}

impl Galaxy {
    /// The stars of some sectors, each sector's in order of number. A sector that is off the grid has
    /// none. This is faster than chaining each [`Sector::stars`].
    pub fn stars_of(
        &self,
        sectors: impl IntoIterator<Item = SectorId>,
    ) -> impl Iterator<Item = Star> {
        let sectors = sectors.into_iter().filter_map(|id| self.sector(id).ok());
        Stars::new(sectors.flat_map(Sector::sources), None)
    }
}

#[inline]
fn tier_offset(galaxy: &Galaxy, id: SectorId) -> f64 {
    unit(&mut random::generator(galaxy.seed, id, Property::TierOffset))
}

fn gap_to_sol_ly(galaxy: &Galaxy, id: SectorId) -> f64 {
    if galaxy.makes_room_for_sol { neighbourhood::gap_ly(id) } else { f64::INFINITY }
}

fn is_near_sol(gap_ly: f64, tier: usize) -> bool {
    gap_ly < kinds::tier(tier).sky_reach_ly || neighbourhood::most_lift_ly(gap_ly) > 0.0
}
