//! The galaxy's brightest stars, from a few hundred thousand to ten million, for views from afar.
//!
//! They are made once, a tier at a time and only when wanted. Each tier is split round-robin
//! into batches, so any number of whole batches is an even sample of the galaxy.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, FloatExt, Vec3};
use rayon::prelude::*;

use super::Lod;
use crate::galaxy::{Ball, MAX_RADIUS_LY, Star, TIERS, share_before_tier};
use crate::render::{FarStar, Starlight};
use crate::tasks::{Priority, Task, Tasks, yield_now};
use crate::universe::curves::{log_smoothstep, smoothstep};
use crate::universe::quality::Quality;
use crate::universe::tick::Tick;
use crate::universe::view::View;
use crate::universe::world::World;

const LEAST_BATCH_STARS: f64 = 65_536.0;
/// A GPU finishes each batch before it starts the next, so the large tiers have large ones.
const MOST_BATCHES_A_TIER: f64 = 18.0;
/// Rows of sectors, which the cores share.
const ROWS_PER_SLICE: u32 = 64;
/// The box reaches this many thicknesses above and below the plane.
const HALF_HEIGHT: f64 = 6.0;
/// They fade in between these camera distances, in widths of the galaxy.
const SHOWN_FROM: [f64; 2] = [0.004, 0.03];
const FADE_IN_S: f32 = 0.6;
/// This many stars have their full light. Fainter ones have less, so more of them add mostly grain.
const FULL_STARS: f64 = 40_000.0;
const DIMMING: f64 = 0.6;
/// Stars in full sectors are dimmed by this power of their crowding, since the glow is bright there.
const THINNING: f64 = 0.6;
/// The exposure from among the stars, and with the whole galaxy in view.
const GAINS: [f32; 2] = [1.1, 0.3];
const USUAL_HEIGHT_PT: f32 = 720.0;
const RED_BELOW_K: f64 = 6500.0;
const COLOURS: [Vec3; 2] = [Vec3::new(0.72, 0.83, 1.0), Vec3::new(1.0, 0.8, 0.58)];

type Batches = Vec<Arc<Vec<FarStar>>>;

pub struct Farfield {
    world: Arc<World>,
    tasks: Tasks,
    /// The brightest first.
    batches: Batches,
    /// The tiers before this have been asked for.
    next_tier: usize,
    coming: Option<Task<Batches>>,
    age_s: f32,
}

impl Farfield {
    pub fn new(world: Arc<World>, tasks: Tasks) -> Self {
        Self { world, tasks, batches: Vec::new(), next_tier: 0, coming: None, age_s: 0.0 }
    }

    pub fn advance(&mut self, tick: &mut Tick) {
        self.age_s += if self.batches.is_empty() { 0.0 } else { tick.seconds as f32 };
        self.batches.extend(Task::take(&mut self.coming).into_iter().flatten());
        tick.animate_if(!self.batches.is_empty() && self.age_s < FADE_IN_S);
    }

    /// What there is so far. It starts work on any more that is wanted.
    pub fn starlight(&mut self, view: &View, lod: &Lod) -> Starlight {
        let distance_ly = view.focus.distance_ly;
        let strength = lod.glow_weight
            * log_smoothstep(SHOWN_FROM[0], SHOWN_FROM[1], distance_ly / self.world.width_ly());
        let wanted = lod.quality.far_stars();
        if strength == 0.0 {
            return Starlight::default();
        }
        self.request(wanted);
        let mut left = wanted as i64;
        let is_needed = |batch: &&Arc<Vec<FarStar>>| {
            left -= batch.len() as i64;
            left + batch.len() as i64 / 2 >= 0
        };
        let (corner_ly, size) = bounds_ly(&self.world);
        // In a small window more stars share each pixel, so each is dimmed.
        let room = (view.projection.size_pt().min_element() / USUAL_HEIGHT_PT).min(1.0).powi(2);
        Starlight {
            batches: self.batches.iter().take_while(is_needed).cloned().collect(),
            corner: corner_ly - view.eye.coarse_ly,
            size,
            full_within: distance_ly,
            gain: strength
                * GAINS[0].lerp(GAINS[1] * room, lod.far_weight)
                * smoothstep(0.0, FADE_IN_S, self.age_s)
                // Still farther off they would heap up in ever fewer pixels.
                * (self.world.width_ly() / distance_ly).min(1.0).powi(2) as f32,
            colours: COLOURS,
        }
    }

    fn request(&mut self, wanted: usize) {
        // Each tier is four times the last, so one is not made for the sake of the last tenth.
        let is_enough = |&tier: &usize| stars_before(&self.world, tier) >= 0.9 * wanted as f64;
        let end = (0..TIERS).find(is_enough).unwrap_or(TIERS);
        if self.coming.is_none() && end > self.next_tier {
            let (world, tiers) = (Arc::clone(&self.world), self.next_tier..end);
            let task =
                self.tasks.spawn(Priority::Low, async move { generate(&world, tiers).await });
            (self.coming, self.next_tier) = (Some(task), end);
        }
    }
}

fn stars_before(world: &World, tier: usize) -> f64 {
    share_before_tier(tier) * world.density.total()
}

/// The corner and the size of the box in which positions are quantised.
fn bounds_ly(world: &World) -> (DVec3, DVec3) {
    let half_ly = DVec3::Y * HALF_HEIGHT * world.galaxy.thickness_ly();
    (-half_ly, 2.0 * (world.centre_ly() + half_ly))
}

async fn generate(world: &World, tiers: Range<usize>) -> Batches {
    let stars_before = |tier| stars_before(world, tier);
    // The first tiers are too small to have batches of their own.
    let first_split =
        tiers.clone().find(|&tier| stars_before(tier + 1) > LEAST_BATCH_STARS).unwrap_or(tiers.end);
    let stars_of = |tier: usize| stars_before(tier + 1) - stars_before(tier);
    let ways = |tier| (stars_of(tier) / LEAST_BATCH_STARS).ceil().min(MOST_BATCHES_A_TIER) as usize;
    let kept = |tier| {
        let share = (Quality::MOST_FAR_STARS as f64 - stars_before(tier)) / stars_of(tier);
        (share.min(1.0) * ways(tier) as f64).ceil() as usize
    };

    let mut batches = round_robin(world, tiers.start..first_split, 1, 1).await;
    for tier in first_split..tiers.end {
        batches.extend(round_robin(world, tier..tier + 1, ways(tier), kept(tier)).await);
    }
    batches.iter_mut().for_each(Vec::shrink_to_fit);
    batches.into_iter().filter(|batch| !batch.is_empty()).map(Arc::new).collect()
}

/// Splits all the stars of some tiers round-robin into `ways` batches, and keeps the first `kept` of those.
async fn round_robin(
    world: &World,
    tiers: Range<usize>,
    ways: usize,
    kept: usize,
) -> Vec<Vec<FarStar>> {
    let (galaxy, everywhere) =
        (&world.galaxy, Ball { centre_ly: world.centre_ly(), radius_ly: MAX_RADIUS_LY });
    let (mut batches, mut next) = (vec![Vec::new(); kept], 0);
    let mut distribute = |stars: Vec<Star>| {
        batches.par_iter_mut().enumerate().for_each(|(index, batch)| {
            let own = stars.iter().skip((index + ways - next) % ways).step_by(ways);
            batch.extend(own.map(|star| pack(world, star)));
        });
        next = (next + stars.len()) % ways;
    };
    for top in (0..galaxy.size()[1]).step_by(ROWS_PER_SLICE as usize) {
        let row = |y| galaxy.generated_stars_in_rows(everywhere, tiers.clone(), y..y + 1);
        distribute((top..top + ROWS_PER_SLICE).into_par_iter().flat_map_iter(row).collect());
        yield_now().await;
    }
    distribute(galaxy.layer_stars_in(everywhere, tiers).into_iter().collect());
    batches
}

fn pack(world: &World, star: &Star) -> FarStar {
    let (galaxy, (corner_ly, size_ly)) = (&world.galaxy, bounds_ly(world));
    let rank = (galaxy.map_rank(star) * world.density.total() / FULL_STARS).max(1.0);
    let crowding =
        (galaxy.mean_stars(star.id.sector) / galaxy.mean_stars(world.default_home)).max(1.0);
    let light = rank.powf(-DIMMING) * crowding.powf(-THINNING);
    let is_red = star.physique().temperature_k < RED_BELOW_K;
    FarStar::new((star.position_ly - corner_ly) / size_ly, light as f32, is_red)
}
