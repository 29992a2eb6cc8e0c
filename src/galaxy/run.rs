//! The one path by which stars are generated: runs of consecutive stars, made a batch at a time.
//!
//! Callers pull stars one by one, through adapters that the compiler cannot always see through. Making
//! a batch in one tight loop keeps the generators in registers whatever the caller does.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::kinds::Tier;
use super::{Ball, Disc, SectorId, Star, StarId, neighbourhood};

/// One gives x and the other z, in steps of less than the Earth's distance from the Sun. Their low
/// bits together give the height.
pub(super) const POSITION_DRAWS: u64 = 2;
const LOW_BITS: u32 = 10;
/// Small enough to stay in the first-level cache, and to waste little when a caller stops early.
const BATCH_STARS: u32 = 128;

/// Consecutive stars of one tier of one sector.
#[derive(Clone)]
pub(super) struct Run {
    /// The galaxy's seed, if these stars may have to make room for real ones.
    pub seed_if_near_sol: Option<u64>,
    /// Its stars in this ball are left out of lists.
    pub hidden: Option<Ball>,
    /// So are these numbers, which are in order.
    pub removed: Option<Arc<[u32]>>,
    /// Both are at the first of `numbers`.
    pub positions: Pcg32,
    pub kinds: Pcg32,
    pub sector: SectorId,
    pub sector_ly: f64,
    pub disc: Disc,
    pub tier: &'static Tier,
    pub tier_start: u32,
    pub share_per_star: f64,
    pub numbers: Range<u32>,
}

impl Run {
    pub fn first(self) -> Option<Star> {
        let mut star = self.clone().first_as_drawn()?;
        self.make_room(std::slice::from_mut(&mut star));
        Some(star)
    }

    /// Before it makes room for any real star.
    pub fn first_as_drawn(mut self) -> Option<Star> {
        let mut star = self.numbers.next().map(|number| self.draw(number))?;
        self.set_heights(std::slice::from_mut(&mut star));
        Some(star)
    }

    /// Takes a batch off its front.
    fn fill(&mut self, batch: &mut Vec<Star>) {
        let numbers = self.numbers.start..self.numbers.end.min(self.numbers.start + BATCH_STARS);
        // A local copy, since the compiler must assume that a write to `batch` could change `self`.
        let removed = self.removed.take();
        let mut run = Self { removed: None, ..self.clone() };
        run.numbers.start = numbers.end;
        batch.extend(numbers.map(|number| run.draw(number)));
        *self = Self { removed, ..run };
        self.set_heights(batch);
        self.make_room(batch);
    }

    /// Until [`Self::set_heights`], its y is the share of its tier that lies below it.
    #[inline(always)]
    fn draw(&mut self, number: u32) -> Star {
        let draws = [self.positions.next_u32(), self.positions.next_u32()];
        // A whole part and a fraction of `bits` bits, times a scale. The two convert to f64 exactly.
        let fixed = |whole: u32, fraction: u32, bits: u32, scale: f64| {
            (i64::from(whole) << bits | i64::from(fraction)) as f64 * (scale / f64::from(1 << bits))
        };
        let x = fixed(self.sector.x, draws[0] >> LOW_BITS, u32::BITS - LOW_BITS, self.sector_ly);
        let z = fixed(self.sector.y, draws[1] >> LOW_BITS, u32::BITS - LOW_BITS, self.sector_ly);
        let (upper, lower) = (draws[0] % (1 << LOW_BITS), draws[1] % (1 << LOW_BITS));
        let (rank, within_rank) = (number - self.tier_start, upper << LOW_BITS | lower);
        let y = fixed(rank, within_rank, 2 * LOW_BITS, self.share_per_star);
        let (kind, magnitude) = self.tier.pick(self.kinds.next_u32());
        let id = StarId { sector: self.sector, number };
        Star { id, position_ly: DVec3::new(x, y, z), kind, magnitude, row: None, class: None }
    }

    /// Works in pairs, so that the compiler can do two square roots and two divisions at once.
    #[inline]
    fn set_heights(&self, stars: &mut [Star]) {
        let (disc, (pairs, odd)) = (self.disc, stars.as_chunks_mut());
        for [one, other] in pairs {
            (one.position_ly.y, other.position_ly.y) =
                (disc.height_ly(one.position_ly.y), disc.height_ly(other.position_ly.y));
        }
        for star in odd {
            star.position_ly.y = disc.height_ly(star.position_ly.y);
        }
    }

    /// No star of a batch that it has just made is farther from a point than this, squared. They lie in
    /// one sector and rise in height, so the first and the last bound the rest.
    fn farthest_squared(&self, batch: &[Star], from_ly: DVec3) -> f64 {
        let (Some(first), Some(last), None) = (batch.first(), batch.last(), self.seed_if_near_sol)
        else {
            return f64::INFINITY;
        };
        let corner = |step: u32, star: &Star| {
            let [x, z] =
                [self.sector.x, self.sector.y].map(|at| f64::from(at + step) * self.sector_ly);
            (DVec3::new(x, star.position_ly.y, z) - from_ly).abs()
        };
        corner(0, first).max(corner(1, last)).length_squared()
    }

    fn make_room(&self, stars: &mut [Star]) {
        if let Some(seed) = self.seed_if_near_sol {
            for star in stars {
                neighbourhood::make_room(star, seed, self.tier.sky_reach_ly);
            }
        }
    }
}

pub(super) enum Source {
    Generated(Run),
    /// From the layers.
    Listed(Vec<Star>),
}

/// The stars of some sources, one source after another.
pub(super) struct Stars<S> {
    sources: S,
    run: Option<Run>,
    /// A ball's centre and squared radius. Generated stars outside it are left out.
    within: Option<(DVec3, f64)>,
    batch: Vec<Star>,
    taken: usize,
}

impl<S: Iterator<Item = Source>> Stars<S> {
    pub fn new(sources: S, within: Option<Ball>) -> Self {
        let within = within.map(|ball| (ball.centre_ly, ball.greatest_squared_distance()));
        Self { sources, run: None, within, batch: Vec::new(), taken: 0 }
    }

    /// Leaves the batch empty only when there are no more stars.
    #[inline(never)]
    fn refill(&mut self) {
        self.batch.clear();
        self.taken = 0;
        while self.batch.is_empty() {
            if let Some(run) = self.run.as_mut().filter(|run| !run.numbers.is_empty()) {
                run.fill(&mut self.batch);
                if let Some((centre_ly, most)) = self.within
                    && run.farthest_squared(&self.batch, centre_ly) > most
                {
                    retain_within(&mut self.batch, centre_ly, most);
                }
                if let Some(hidden) = run.hidden {
                    self.batch.retain(|star| !hidden.contains(star.position_ly));
                }
                if let Some(removed) = &run.removed {
                    self.batch.retain(|star| removed.binary_search(&star.id.number).is_err());
                }
                continue;
            }
            match self.sources.next() {
                Some(Source::Generated(run)) => self.run = Some(run),
                Some(Source::Listed(stars)) if stars.is_empty() => {}
                Some(Source::Listed(stars)) => self.batch = stars,
                None => return,
            }
        }
    }
}

/// As `Vec::retain`, but with no branch, which at a ball's surface could not be predicted.
fn retain_within(stars: &mut Vec<Star>, centre_ly: DVec3, most_squared: f64) {
    let (slots, mut kept) = (&mut stars[..], 0);
    for index in 0..slots.len() {
        let is_within = centre_ly.distance_squared(slots[index].position_ly) <= most_squared;
        slots[kept] = slots[index];
        kept += usize::from(is_within);
    }
    stars.truncate(kept);
}

impl<S: Iterator<Item = Source>> Iterator for Stars<S> {
    type Item = Star;

    #[inline]
    fn next(&mut self) -> Option<Star> {
        if self.taken == self.batch.len() {
            self.refill();
        }
        let star = *self.batch.get(self.taken)?;
        self.taken += 1;
        Some(star)
    }
}
