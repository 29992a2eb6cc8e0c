//! What `shaders/far_stars.wesl` needs to be told in order to make stars. The renderer knows no galaxy,
//! so it asks a [`StarSource`].

use std::ops::Range;
use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{DVec3, UVec2, Vec2, Vec3};

use crate::render::{Projection, Remade, Tile};

/// The generator's tiers of brightness.
pub const TIERS: usize = 17;
/// A tier fades in as stars over this many doublings of its apparent brightness.
pub const TIER_FADE: f32 = 1.5;
/// A list is drawn in blocks of this many stars.
pub const LIST_BLOCK: usize = 64;

#[derive(Clone)]
pub struct FarStars {
    pub source: Arc<dyn StarSource>,
    /// Any more points to draw, such as a cluster's.
    pub swarms: Vec<StarList>,
    /// The power to which luminosities are raised. Above 1, more of the light is in the brightest stars.
    pub contrast: f32,
    /// Stars brighter than this apparent magnitude are drawn by other means...
    pub yield_magnitude: f32,
    /// ...to this degree, from 0 to 1.
    pub yielded: f32,
    /// No star at that magnitude is given more flux than this, in radiance times square points, and a fainter
    /// one is given less. It may be infinite.
    pub ceiling: f32,
}

impl FarStars {
    pub(super) fn luminosities(&self) -> Luminosities {
        self.source.generator().luminosities(self.contrast)
    }

    /// Whether a cluster is so near that even a draft with no other stars would look wrong without it.
    pub(super) fn has_large_swarm(&self) -> bool {
        self.swarms.iter().any(|swarm| swarm.count > 10_000)
    }
}

impl PartialEq for FarStars {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
            && (&self.swarms, self.contrast, self.yield_magnitude, self.yielded)
                == (&other.swarms, other.contrast, other.yield_magnitude, other.yielded)
            && self.ceiling == other.ceiling
    }
}

/// A galaxy's sectors, in square pages.
pub trait StarSource: Send + Sync {
    fn generator(&self) -> &Generator;

    /// The stars that the shader cannot make.
    fn listed(&self) -> &StarList;

    /// Which stars to draw. The same budget gives the same `faintest` for each tile of a picture.
    fn plan(&self, sight: &Sight, luminosities: &Luminosities, budget: StarBudget) -> StarPlan;

    /// A page's sectors that have a star in the first `tiers` tiers, each with the first tier that does.
    fn sectors(&self, page: u32, tiers: u32) -> Vec<(u32, SectorRecord)>;
}

/// The generator's constants for one galaxy.
pub struct Generator {
    pub sector_ly: f64,
    pub pages: u32,
    pub sectors_per_page: u32,
    /// The mean count of a white sector.
    pub white_stars: f32,
    /// A sector's half thickness is x, plus y times the square root of its fullness.
    pub half_thickness_ly: Vec2,
    /// For each 100 columns: the PCG streams of positions and of kinds.
    pub streams: Vec<[u64; 2]>,
    /// The same number for each tier, all equally likely.
    pub slots: Vec<Slot>,
    /// For each tier: its mean luminosity in Suns, and the variance of the natural logarithm.
    pub tier_luminosities: [(f32, f32); TIERS],
    /// Each tier's share of all stars.
    pub tier_shares: [f32; TIERS],
}

/// The tiers' luminosities as they are drawn: each star's is raised to a power, and all are scaled so
/// that their mean is kept.
#[derive(Clone, Copy)]
pub struct Luminosities {
    /// log2 of each tier's mean.
    pub of_tiers: [f32; TIERS],
    pub mean: f32,
    pub(super) power: f32,
    pub(super) scale_log2: f32,
}

impl Generator {
    pub fn luminosities(&self, power: f32) -> Luminosities {
        // Exact if a tier is log-normal. Those that matter are narrow, and so nearly are.
        let raised = |power: f32| {
            self.tier_luminosities.map(|(mean, variance)| {
                mean.powf(power) * (0.5 * variance * power * (power - 1.0)).exp()
            })
        };
        let mean_of = |tiers: [f32; TIERS]| {
            tiers.iter().zip(self.tier_shares).map(|(mean, share)| mean * share).sum::<f32>()
        };
        let mean = mean_of(raised(1.0));
        let scale_log2 = (mean / mean_of(raised(power))).log2();
        Luminosities {
            of_tiers: raised(power).map(|tier| tier.log2() + scale_log2),
            mean,
            power,
            scale_log2,
        }
    }
}

/// A narrow range of luminosities at one temperature. `light_of` in the shader unpacks it.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, NoUninit)]
pub struct Slot(u32);

impl Slot {
    /// In Suns, the brighter first.
    pub fn new(luminosities: [f32; 2], temperature_k: f32) -> Self {
        let [first, last] = luminosities.map(|suns| ((suns.log2() + 40.0) * 256.0).round() as u32);
        let warmth = (64.0 * 1e4 / temperature_k).round().min(255.0) as u32;
        Self(first.min(0x3fff) << 18 | first.saturating_sub(last).min(1023) << 8 | warmth)
    }
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct SectorRecord {
    id: u32,
    count_and_listed_tiers: u32,
    tier_offset: u32,
    root_fullness: f32,
}

impl SectorRecord {
    /// The first `listed_tiers` are left to the source's list. `tier_offset` is in 2^-32 stars.
    pub fn new(id: UVec2, count: u32, listed_tiers: u32, tier_offset: u32, fullness: f32) -> Self {
        Self {
            id: id.y << 16 | id.x,
            count_and_listed_tiers: listed_tiers << 24 | count,
            tier_offset,
            root_fullness: fullness.sqrt(),
        }
    }

    pub(super) fn count(&self) -> u32 {
        self.count_and_listed_tiers & 0xff_ffff
    }
}

/// Stars in a buffer, which stays on the GPU for as long as it exists.
#[derive(Clone)]
pub struct StarList {
    pub origin_ly: DVec3,
    pub stars: Arc<Remade<Vec<ListedStar>>>,
    pub count: usize,
    /// Whether they are the galaxy's own, and so take their light from the volume.
    pub are_of_volume: bool,
}

impl StarList {
    /// Of the galaxy's own stars. `again` makes the same ones.
    pub fn new(
        origin_ly: DVec3,
        stars: Vec<ListedStar>,
        again: impl Fn() -> Vec<ListedStar> + Send + Sync + 'static,
    ) -> Self {
        let count = stars.len();
        Self { origin_ly, stars: Arc::new(Remade::new(stars, again)), count, are_of_volume: true }
    }

    pub fn all_blocks(&self) -> Vec<u32> {
        (0..self.count.div_ceil(LIST_BLOCK) as u32).collect()
    }
}

impl PartialEq for StarList {
    fn eq(&self, other: &Self) -> bool {
        self.origin_ly == other.origin_ly && Arc::ptr_eq(&self.stars, &other.stars)
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, NoUninit)]
pub struct ListedStar {
    pub offset_ly: Vec3,
    /// For one of the galaxy's own, the stars in a cubic light year round it. In a swarm, the intensity of
    /// each solar luminosity, in the picture's whites times square light years.
    pub scale: f32,
    pub slot: Slot,
    pub tier: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StarBudget {
    pub most_stars: u64,
    /// A star is left to the glow if it would add less than this to its cell, in whites.
    pub least_whites: f32,
}

/// Where stars are seen from.
pub struct Sight {
    pub eye_ly: DVec3,
    pub picture: Frustum,
    pub tile: Frustum,
    /// The width of a cell of the stars' grid, in radians.
    pub cell_angle: f32,
    /// As in [`Sky`](super::Sky), over the radiance of the picture's white.
    pub white: f32,
}

/// The inward normals of its four sides, which meet at the eye.
#[derive(Clone, Copy, PartialEq)]
pub struct Frustum(pub [Vec3; 4]);

impl Frustum {
    pub(in crate::render) fn of(projection: &Projection, tile: Tile, margin_px: f32) -> Self {
        let (half, centre) = tile.in_clip_space();
        let half = half + 2.0 * margin_px / projection.size_px.as_vec2();
        let [low, high] = [centre - half, centre + half].map(|ndc| ndc * projection.half_extent);
        let Projection { right, up, forward, .. } = *projection;
        let normals = [
            right - forward * low.x,
            forward * high.x - right,
            up - forward * low.y,
            forward * high.y - up,
        ];
        Self(normals.map(Vec3::normalize))
    }

    /// It may say so of a box that only lies near an edge.
    pub fn meets_box(&self, middle: Vec3, half_size: Vec3) -> bool {
        self.0.iter().all(|normal| normal.dot(middle) + normal.abs().dot(half_size) > 0.0)
    }

    /// Of some heights from the eye, those at which a square column is inside; none if it is nowhere.
    #[inline]
    pub fn heights_in(&self, middle: Vec2, half_side: f32, most: [f32; 2]) -> Option<[f32; 2]> {
        let [mut low, mut high] = most;
        for normal in self.0 {
            let inside = normal.x * middle.x
                + normal.z * middle.y
                + half_side * (normal.x.abs() + normal.z.abs());
            if normal.y >= 0.0 {
                low = low.max(-inside / normal.y.max(1e-9));
            } else {
                high = high.min(-inside / normal.y);
            }
        }
        (low < high).then_some([low, high])
    }
}

pub struct StarPlan {
    /// log2 of the light below which a tier is left to the glow: its mean luminosity, times the volume's
    /// grain, over its distance squared.
    pub faintest: f32,
    /// Which blocks of the source's list to draw.
    pub listed: Vec<u32>,
    /// Those of one page are together.
    pub batches: Vec<StarBatch>,
}

impl StarPlan {
    /// All the light is the glow's.
    pub const NONE: Self = Self { faintest: 1e3, listed: Vec::new(), batches: Vec::new() };
}

/// Some tiers of every sector of a page.
#[derive(Clone)]
pub struct StarBatch {
    pub page: u32,
    /// A single tier is cut to the heights that are in view, and several are made whole.
    pub tiers: Range<u32>,
    /// The end of the tiers of the page's last batch.
    pub page_tiers: u32,
    /// No farther star shows.
    pub reach_ly: f32,
    /// About how many stars it makes, and the greatest share of any one sector's that is.
    pub stars: f32,
    pub sector_share: f32,
    /// About how many of them are merged into each splat.
    pub merging: f32,
}
