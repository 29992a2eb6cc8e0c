//! One sector's stars.
//!
//! Stars are numbered tier by tier, brightest tier first, and within a tier from the lowest to the
//! highest. So the bright stars are a prefix, a range of heights is a range of numbers in each
//! tier, and any star is reached by skipping the generators ahead.

use std::ops::Range;

use glam::DVec3;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::kinds::{self, TIERS, Tier, share_before_tier};
use super::random::{self, Property, unit};
use super::{
    Disc, FIRST_REAL_NUMBER, Galaxy, SectorId, Star, StarId, Word, count, names, neighbourhood,
};

/// One gives x and the other z, in steps of less than the Earth's distance from the Sun. Their low
/// bits together give the height.
const POSITION_DRAWS: u64 = 2;
const LOW_BITS: u32 = 10;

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

    /// How many stars it holds, real ones included.
    pub fn count(&self) -> u32 {
        self.count + self.real_stars().len() as u32
    }

    /// How many invented stars it holds. They are numbered from 0.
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
        if number >= FIRST_REAL_NUMBER {
            return self.real_stars().find(|star| star.id.number == number);
        }
        self.run_of_one(number)?.next()
    }

    /// An invented star as it would be with no real stars to make room for.
    pub(super) fn star_as_drawn(&self, number: u32) -> Option<Star> {
        self.run_of_one(number)?.draw()
    }

    /// The star that has this own name here, in any letter case.
    pub fn star_named(&self, own_name: &str) -> Option<Star> {
        let own_name = own_name.to_ascii_lowercase();
        self.star(names::star_number(self.galaxy.seed, self.id, &self.name(), &own_name)?)
    }

    /// Every star, in order of number.
    pub fn stars(&self) -> impl Iterator<Item = Star> + use<'a> {
        let sector = *self;
        (0..TIERS)
            .flat_map(move |tier| sector.run(tier, sector.numbers(tier)))
            .chain(self.real_stars())
    }

    /// The `limit` brightest stars, brightest first, in time proportional to `limit`.
    pub fn brightest(&self, limit: usize) -> Vec<Star> {
        let mut stars: Vec<Star> = self.real_stars().collect();
        for tier in (0..TIERS).filter(|&tier| !self.numbers(tier).is_empty()) {
            // Counted, since a star near Sol may have been dimmed out of its tier.
            let bound = kinds::tier(tier).magnitudes.start;
            if stars.len() >= limit
                && stars.iter().filter(|star| star.magnitude < bound).count() >= limit
            {
                break;
            }
            stars.extend(self.run(tier, self.numbers(tier)));
        }
        if limit < stars.len() {
            stars.select_nth_unstable_by(limit, Star::brighter_first);
            stars.truncate(limit);
        }
        stars.sort_unstable_by(Star::brighter_first);
        stars
    }

    /// A tier's invented stars between two heights, and a few more on either side.
    pub(super) fn stars_between(&self, tier: usize, heights_ly: Range<f64>) -> Run {
        let numbers = self.numbers(tier);
        let lift_ly = neighbourhood::most_lift_ly(self.gap_to_sol_ly());
        let heights_ly = heights_ly.start - lift_ly..heights_ly.end + lift_ly;
        let rank = |height_ly| self.disc.share_below(height_ly) * numbers.len() as f64;
        // Covers the rounding between a height and its share.
        const SLACK: f64 = 1e-6;
        let start = numbers.start + (rank(heights_ly.start) - SLACK) as u32;
        let end = numbers.start + (rank(heights_ly.end) + SLACK) as u32 + 1;
        self.run(tier, start..end.min(numbers.end))
    }

    pub(super) fn numbers(&self, tier: usize) -> Range<u32> {
        self.tier_start(tier)..self.tier_start(tier + 1)
    }

    fn real_stars(&self) -> impl ExactSizeIterator<Item = Star> + use<> {
        self.galaxy.real_stars(self.id, self.id)
    }

    fn gap_to_sol_ly(&self) -> f64 {
        if self.galaxy.has_real_stars { neighbourhood::gap_ly(self.id) } else { f64::INFINITY }
    }

    fn tier_start(&self, tier: usize) -> u32 {
        (f64::from(self.count) * share_before_tier(tier) + self.tier_offset) as u32
    }

    fn run_of_one(&self, number: u32) -> Option<Run> {
        let tier = (0..TIERS).rev().find(|&tier| self.tier_start(tier) <= number)?;
        Some(self.run(tier, number..self.count.min(number.saturating_add(1))))
    }

    fn run(&self, tier: usize, numbers: Range<u32>) -> Run {
        let generator = |property, draws_per_star| {
            let mut generator = random::generator(self.galaxy.seed, self.id, property);
            generator.advance(draws_per_star * u64::from(numbers.start));
            generator
        };
        let whole_tier = self.numbers(tier);
        let gap_ly = self.gap_to_sol_ly();
        let is_near_sol =
            gap_ly < kinds::tier(tier).sky_reach_ly || neighbourhood::most_lift_ly(gap_ly) > 0.0;
        Run {
            seed_if_near_sol: is_near_sol.then_some(self.galaxy.seed),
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

#[inline]
fn tier_offset(galaxy: &Galaxy, id: SectorId) -> f64 {
    unit(&mut random::generator(galaxy.seed, id, Property::TierOffset))
}

/// Consecutive stars of one tier.
pub(super) struct Run {
    /// The galaxy's, if these stars may have to make room for real ones.
    seed_if_near_sol: Option<u64>,
    positions: Pcg32,
    kinds: Pcg32,
    sector: SectorId,
    sector_ly: f64,
    disc: Disc,
    tier: &'static Tier,
    tier_start: u32,
    share_per_star: f64,
    numbers: Range<u32>,
}

impl Run {
    /// The next star, before it makes room for any real one.
    #[inline(always)]
    fn draw(&mut self) -> Option<Star> {
        let number = self.numbers.next()?;
        let draws = [self.positions.next_u32(), self.positions.next_u32()];
        let [across, down] =
            draws.map(|draw| f64::from(draw >> LOW_BITS) / f64::from(1 << (u32::BITS - LOW_BITS)));
        let [upper, lower] = draws.map(|draw| draw % (1 << LOW_BITS));
        let x = (f64::from(self.sector.x) + across) * self.sector_ly;
        let z = (f64::from(self.sector.y) + down) * self.sector_ly;
        let within_rank = f64::from(upper << LOW_BITS | lower) / f64::from(1 << (2 * LOW_BITS));
        let rank = f64::from(number - self.tier_start) + within_rank;
        let y = self.disc.height_ly(rank * self.share_per_star);
        let (kind, magnitude) = self.tier.pick(self.kinds.next_u32());
        let id = StarId { sector: self.sector, number };
        Some(Star { id, position_ly: DVec3::new(x, y, z), kind, magnitude })
    }
}

impl Iterator for Run {
    type Item = Star;

    #[inline]
    fn next(&mut self) -> Option<Star> {
        match self.seed_if_near_sol {
            Some(seed) => {
                Some(neighbourhood::make_room(self.draw()?, seed, self.tier.sky_reach_ly))
            }
            None => self.draw(),
        }
    }

    /// Asks once whether Sol is near. Asking for each star keeps them out of registers, at three
    /// times the cost.
    #[inline]
    fn fold<B, F: FnMut(B, Star) -> B>(mut self, start: B, add: F) -> B {
        match self.seed_if_near_sol {
            Some(_) => std::iter::from_fn(|| self.next()).fold(start, add),
            None => std::iter::from_fn(|| self.draw()).fold(start, add),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.numbers.size_hint()
    }
}
