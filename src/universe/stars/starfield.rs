//! Streams in the stars that may be drawn as sprites.
//!
//! Each tier of brightness has a cache: a ball around the focus, somewhat wider than that tier is ever
//! shown. How far a tier is shown does not depend on the camera's angle or distance, so turning and
//! zooming generate nothing. When the focus nears a ball's margin, a task makes a new ball while the
//! old one is still drawn.

use std::ops::Range;
use std::sync::Arc;

use super::chunk::{Chunk, Culler};
use super::{Colouring, Lod, StarFilter};
use crate::galaxy::{Ball, Star, TIERS, share_before_tier};
use crate::render::Colour;
use crate::tasks::{Priority, Task, Tasks};
use crate::universe::curves::smoothstep;
use crate::universe::tick::Tick;
use crate::universe::view::View;
use crate::universe::world::World;

/// A new ball holds this many times the stars needed...
const FRESH_MARGIN: f64 = 2.4;
/// ...and is replaced when it no longer covers this many times.
const STALE_MARGIN: f64 = 1.4;
/// Several times the usual. The estimate can be far out beside a sharp edge in the picture.
const MOST_CACHED_STARS: usize = 80_000;
/// The level of detail knows only the picture's stars, so more of the user's own than this are thinned
/// evenly. The map pins those that are near.
const MOST_OWN_STARS: usize = 2000;
const EVERYWHERE_LY: f64 = 1e9;
const FADE_IN_S: f32 = 0.3;
/// The labels wait for the first stars, which therefore fade in this many times as fast.
const FIRST_HASTE: f32 = 4.0;

/// A star with what the map needs of it in every frame.
#[derive(Clone, Copy)]
pub struct MappedStar {
    pub star: Star,
    /// Minus the base-2 logarithm of the share of stars that outshine it.
    pub rarity: f32,
    /// How many times fuller its sector is than a moderate one, in powers of two; at least 0.
    pub crowding: f32,
    pub colour: Colour,
}

impl MappedStar {
    pub fn new(world: &World, star: Star, colouring: Colouring) -> Self {
        let fullness =
            world.galaxy.mean_stars(star.id.sector) / world.galaxy.mean_stars(world.default_home);

        let rarity = -world.galaxy.map_rank(&star).max(1e-15).log2() as f32;
        Self {
            star,
            rarity,
            crowding: fullness.log2().max(0.0) as f32,
            colour: colouring.of(&world.galaxy, &star),
        }
    }
}

pub struct TierCache {
    tiers: Range<usize>,
    /// The ball last asked for.
    requested: Option<Ball>,
    loading: Option<Task<(Ball, Vec<Chunk>)>>,
    chunks: Vec<Chunk>,
    /// The ball that `chunks` fill, and the one before it.
    filled: Option<Ball>,
    previous: Option<Ball>,
    age_s: f32,
}

impl TierCache {
    /// The rarity of its brightest possible star.
    pub fn top_rarity(&self) -> f32 {
        -share_before_tier(self.tiers.start).log2() as f32
    }

    /// Every star that may show, or may come within `margin_pt` of the picture.
    pub fn candidates(&self, view: &View, lod: &Lod, margin_pt: f32) -> Vec<MappedStar> {
        let Some(ball) = self.filled else { return Vec::new() };
        let (culler, mut kept) =
            (Culler::new(view, lod, ball.centre_ly, margin_pt), Vec::with_capacity(1024));
        self.chunks.iter().for_each(|chunk| culler.gather(chunk, &mut kept));
        // They lie scattered in memory. In a loop that only copies them, their cache misses overlap.
        kept.into_iter().copied().collect()
    }

    #[cfg(test)]
    pub fn stars(&self) -> impl Iterator<Item = &MappedStar> {
        self.chunks.iter().flat_map(|chunk| &chunk.stars)
    }

    /// Below 1 for stars that have only just arrived, which happens when the focus outruns the worker.
    #[inline]
    pub fn arrival(&self, star: &Star) -> f32 {
        if self.age_s >= FADE_IN_S
            || self.previous.is_some_and(|ball| ball.contains(star.position_ly))
        {
            1.0
        } else {
            smoothstep(0.0, FADE_IN_S, self.age_s)
        }
    }
}

pub struct Starfield {
    world: Arc<World>,
    tasks: Tasks,
    filter: StarFilter,
    caches: Vec<TierCache>,
}

impl Starfield {
    pub fn new(world: Arc<World>, tasks: Tasks) -> Self {
        // The tiers that are needed everywhere share one cache, and so one scan of the galaxy.
        let everywhere = Lod::share_shown_everywhere(world.density.total(), FRESH_MARGIN);
        let shared = (0..TIERS).take_while(|&tier| share_before_tier(tier) <= everywhere).count();
        let caches = std::iter::once(0..shared)
            .chain((shared..TIERS).map(|tier| tier..tier + 1))
            .map(|tiers| TierCache {
                tiers,
                requested: None,
                loading: None,
                chunks: Vec::new(),
                filled: None,
                previous: None,
                age_s: FADE_IN_S,
            })
            .collect();
        Self { world, tasks, filter: StarFilter::default(), caches }
    }

    pub fn caches(&self) -> &[TierCache] {
        &self.caches
    }

    /// Whether each cache's first stars have come and faded in.
    pub fn has_arrived(&self) -> bool {
        self.caches.iter().all(|cache| {
            cache.previous.is_some() || (cache.filled.is_some() && cache.age_s >= FADE_IN_S)
        })
    }

    pub fn advance(&mut self, tick: &mut Tick) {
        for cache in &mut self.caches {
            cache.age_s += tick.seconds as f32 * cache.previous.map_or(FIRST_HASTE, |_| 1.0);
            if let Some((ball, chunks)) = Task::take(&mut cache.loading) {
                cache.previous = cache.filled.replace(ball);
                (cache.chunks, cache.age_s) = (chunks, 0.0);
            }
            tick.animate_if(cache.age_s < FADE_IN_S);
        }
    }

    /// A star that the new atlas has changed goes at once, since it may have become secret.
    pub fn set_world(&mut self, world: Arc<World>) {
        let old = std::mem::replace(&mut self.world, world);
        let (before, now) = (old.galaxy.atlas(), &self.world.galaxy);
        let is_stale = |MappedStar { star, .. }: &MappedStar| {
            before.entry(star.id).is_some() && now.star(star.id) != Ok(*star)
        };
        for cache in &mut self.caches {
            let mut stars = cache.chunks.iter().flat_map(|chunk| &chunk.stars);
            if let Some(ball) = cache.filled.filter(|_| stars.any(is_stale)) {
                let stars = cache.chunks.drain(..).flat_map(|chunk| chunk.stars);
                cache.chunks =
                    Chunk::split(stars.filter(|star| !is_stale(star)).collect(), ball.centre_ly);
            }
        }
        self.refill();
    }

    /// The old stars are drawn until the new ones come.
    pub fn refill(&mut self) {
        self.caches.iter_mut().for_each(|cache| (cache.requested, cache.loading) = (None, None));
    }

    /// Starts tasks for the caches that are running out, the near and quick ones first. After a change
    /// of filter, the old stars are drawn until the new ones come.
    pub fn request(&mut self, lod: &Lod, filter: StarFilter) {
        let is_refiltered = std::mem::replace(&mut self.filter, filter) != filter;
        for cache in self.caches.iter_mut().rev() {
            let share = share_before_tier(cache.tiers.start);
            let reach_ly = |margin| lod.reach_ly(share, margin).unwrap_or(EVERYWHERE_LY);
            let covers = |ball: Ball| {
                ball.radius_ly >= EVERYWHERE_LY
                    || ball.centre_ly.distance(lod.focus_ly) + reach_ly(STALE_MARGIN)
                        <= ball.radius_ly
            };
            if !is_refiltered && (cache.loading.is_some() || cache.requested.is_some_and(covers)) {
                continue;
            }
            let ball = Ball { centre_ly: lod.focus_ly, radius_ly: reach_ly(FRESH_MARGIN) };
            let (world, tiers) = (Arc::clone(&self.world), cache.tiers.clone());
            let work = async move { generate(&world, ball, tiers, filter) };
            cache.requested = Some(ball);
            cache.loading = Some(self.tasks.spawn(Priority::High, work));
        }
    }
}

/// The stars of a ball or, if they are too many, of the largest ball inside it that a cache can hold.
fn generate(
    world: &World,
    ball: Ball,
    tiers: Range<usize>,
    filter: StarFilter,
) -> (Ball, Vec<Chunk>) {
    const HALVINGS: u32 = 8;
    let only_real = filter.is_only_real.then(|| world.galaxy.only_real());
    let galaxy = only_real.as_ref().unwrap_or(&world.galaxy);
    let own_stars = galaxy.atlas().stars.keys().filter(|id| id.is_own()).count();
    let stride = own_stars.div_ceil(MOST_OWN_STARS).max(1) as u32;
    let within = |radius_ly| {
        let ball = Ball { radius_ly, ..ball };
        let stars = galaxy.stars_in(ball, tiers.clone());
        let stars = stars.filter(|star| !star.id.is_own() || star.id.number.is_multiple_of(stride));
        let stars: Vec<Star> = stars.take(MOST_CACHED_STARS).collect();
        (stars.len() < MOST_CACHED_STARS).then_some((ball, stars))
    };
    let (ball, stars) = within(ball.radius_ly).unwrap_or_else(|| {
        let mut best = (Ball { radius_ly: 0.0, ..ball }, Vec::new());
        let [x, z] = galaxy.extent_ly();
        let mut too_wide_ly = ball.radius_ly.min(x + z + 8.0 * galaxy.thickness_ly());
        for _ in 0..HALVINGS {
            let radius_ly = best.0.radius_ly.midpoint(too_wide_ly);
            match within(radius_ly) {
                Some(fitting) => best = fitting,
                None => too_wide_ly = radius_ly,
            }
        }
        best
    });
    let kept = stars.into_iter().filter(|star| filter.terms.matches(galaxy, star));
    let mapped = kept.map(|star| MappedStar::new(world, star, filter.colouring)).collect();
    (ball, Chunk::split(mapped, ball.centre_ly))
}
