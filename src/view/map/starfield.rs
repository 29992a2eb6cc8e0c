//! Keeps the stars that the map may need, generating them off the drawing thread.
//!
//! There is a layer for each tier of brightness: a ball around the focus, somewhat wider than that
//! tier is ever shown. How far a tier is shown does not depend on the camera's angle or distance, so
//! turning and zooming generate nothing. When the focus nears a ball's margin, a worker makes a new
//! ball while the old one is still drawn.

use std::ops::Range;
use std::sync::{Arc, mpsc};

use super::detail::Detail;
use crate::galaxy::{Ball, Star, TIERS, share_before_tier};
use crate::render::Colour;
use crate::view::World;
use crate::view::curves::smoothstep;
use crate::view::navigator::{Colouring, Sift};

/// A new ball holds this many times the stars needed...
const FRESH_MARGIN: f64 = 2.4;
/// ...and is replaced when it no longer covers this many times.
const STALE_MARGIN: f64 = 1.4;
/// Several times the usual. The census can be far out beside a sharp edge in the picture.
const MOST_LAYER_STARS: usize = 80_000;
const EVERYWHERE_LY: f64 = 1e9;
const FADE_IN_S: f32 = 0.3;
const RUN_STARS: usize = 256;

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

/// Stars so alike that one distance culls them all.
struct Run {
    stars: Vec<MappedStar>,
    top_rarity: f32,
    least_abs_mag: f32,
}

impl Run {
    fn deal(mut stars: Vec<MappedStar>) -> Vec<Self> {
        stars.sort_unstable_by(|a, b| b.rarity.total_cmp(&a.rarity));
        let run = |stars: &[MappedStar]| {
            let abs_mags = stars.iter().filter_map(|mapped| mapped.star.abs_mag());
            Self {
                stars: stars.to_vec(),
                top_rarity: stars[0].rarity,
                least_abs_mag: abs_mags.fold(f32::INFINITY, f32::min),
            }
        };
        stars.chunks(RUN_STARS).map(run).collect()
    }
}

pub struct Layer {
    tiers: Range<usize>,
    /// The ball last asked for.
    requested: Option<Ball>,
    is_loading: bool,
    runs: Vec<Run>,
    /// The ball that `runs` fill, and the one before it.
    filled: Option<Ball>,
    previous: Option<Ball>,
    age_s: f32,
}

impl Layer {
    /// The rarity of its brightest possible star.
    pub fn top_rarity(&self) -> f32 {
        -share_before_tier(self.tiers.start).log2() as f32
    }

    /// Leaves out most of those that are too faint to show from here, for the cost of a distance each.
    pub fn candidates<'a>(&'a self, detail: &'a Detail) -> impl Iterator<Item = &'a MappedStar> {
        self.runs.iter().flat_map(move |run| {
            let most = detail.shown_within_ly(run.top_rarity, run.least_abs_mag).powi(2);
            let stars = if most > 0.0 { &run.stars[..] } else { &[] };
            stars.iter().filter(move |mapped| {
                mapped.star.position_ly.distance_squared(detail.focus_ly) < most
            })
        })
    }

    #[cfg(test)]
    pub fn stars(&self) -> impl Iterator<Item = &MappedStar> {
        self.runs.iter().flat_map(|run| &run.stars)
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

struct Delivery {
    layer: usize,
    ball: Ball,
    runs: Vec<Run>,
}

pub struct Starfield {
    world: Arc<World>,
    sift: Sift,
    layers: Vec<Layer>,
    sender: mpsc::Sender<Delivery>,
    deliveries: mpsc::Receiver<Delivery>,
}

impl Starfield {
    pub fn new(world: Arc<World>) -> Self {
        // The tiers that are needed everywhere share one layer, and so one scan of the galaxy.
        let everywhere = Detail::share_shown_everywhere(world.census.total(), FRESH_MARGIN);
        let shared = (0..TIERS).take_while(|&tier| share_before_tier(tier) <= everywhere).count();
        let layers = std::iter::once(0..shared)
            .chain((shared..TIERS).map(|tier| tier..tier + 1))
            .map(|tiers| Layer {
                tiers,
                requested: None,
                is_loading: false,
                runs: Vec::new(),
                filled: None,
                previous: None,
                age_s: FADE_IN_S,
            })
            .collect();
        let (sender, deliveries) = mpsc::channel();
        Self { world, sift: Sift::default(), layers, sender, deliveries }
    }

    /// The old stars are drawn until the workers have sifted them again.
    pub fn sift(&mut self, sift: Sift) {
        if std::mem::replace(&mut self.sift, sift) != sift {
            self.layers.iter_mut().for_each(|layer| layer.requested = None);
        }
    }

    pub fn is_unsifted(&self) -> bool {
        self.sift == Sift::default()
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn is_changing(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_loading || layer.age_s < FADE_IN_S)
    }

    /// Whether each layer's first stars have come and faded in.
    pub fn has_opened(&self) -> bool {
        self.layers.iter().all(|layer| {
            layer.previous.is_some() || (layer.filled.is_some() && layer.age_s >= FADE_IN_S)
        })
    }

    /// Takes in what the workers have finished, without waiting.
    pub fn advance(&mut self, seconds: f64) {
        for layer in &mut self.layers {
            layer.age_s += seconds as f32;
        }
        while let Ok(delivery) = self.deliveries.try_recv() {
            self.accept(delivery);
        }
    }

    /// Starts work on the layers that are running out, the near and quick ones first.
    pub fn request(&mut self, detail: &Detail) {
        for (index, layer) in self.layers.iter_mut().enumerate().rev() {
            let share = share_before_tier(layer.tiers.start);
            let reach_ly = |margin| detail.reach_ly(share, margin).unwrap_or(EVERYWHERE_LY);
            let covers = |ball: Ball| {
                ball.radius_ly >= EVERYWHERE_LY
                    || ball.centre_ly.distance(detail.focus_ly) + reach_ly(STALE_MARGIN)
                        <= ball.radius_ly
            };
            if layer.is_loading || layer.requested.is_some_and(covers) {
                continue;
            }
            let ball = Ball { centre_ly: detail.focus_ly, radius_ly: reach_ly(FRESH_MARGIN) };
            (layer.requested, layer.is_loading) = (Some(ball), true);
            let (world, tiers, sender) =
                (Arc::clone(&self.world), layer.tiers.clone(), self.sender.clone());
            let sift = self.sift;
            rayon::spawn_fifo(move || {
                let (ball, runs) = generate(&world, ball, tiers, sift);
                // Nobody is listening if another galaxy was opened meanwhile.
                _ = sender.send(Delivery { layer: index, ball, runs });
            });
        }
    }

    /// Blocks until every layer is complete and fully faded in.
    pub fn wait_for(&mut self, detail: &Detail) {
        self.request(detail);
        while self.layers.iter().any(|layer| layer.is_loading) {
            let delivery = self.deliveries.recv().expect("this holds a sender");
            self.accept(delivery);
            self.request(detail);
        }
        self.advance(FADE_IN_S.into());
    }

    fn accept(&mut self, Delivery { layer, ball, runs }: Delivery) {
        let layer = &mut self.layers[layer];
        layer.previous = layer.filled.replace(ball);
        (layer.runs, layer.is_loading, layer.age_s) = (runs, false, 0.0);
    }
}

/// The stars of a ball or, if they are too many, of the largest ball inside it that a layer can hold.
fn generate(world: &World, ball: Ball, tiers: Range<usize>, sift: Sift) -> (Ball, Vec<Run>) {
    const HALVINGS: u32 = 8;
    let galaxy = &world.galaxy;
    let within = |radius_ly| {
        let ball = Ball { radius_ly, ..ball };
        let stars: Vec<Star> =
            galaxy.stars_in(ball, tiers.clone()).take(MOST_LAYER_STARS).collect();
        (stars.len() < MOST_LAYER_STARS).then_some((ball, stars))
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
    let kept = stars.into_iter().filter(|star| sift.filter.matches(galaxy, star));
    (ball, Run::deal(kept.map(|star| MappedStar::new(world, star, sift.colouring)).collect()))
}
