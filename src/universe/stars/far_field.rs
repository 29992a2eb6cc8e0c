//! The galaxy as the far stars' shader is told of it: the generator's constants, and its sectors in pages.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3Swizzles};

use super::listed::{Listed, listed_star, origin_ly};
use super::plan::{self, PageSummary};
use crate::galaxy::{Galaxy, Physique, SectorSeed, share_before_tier, slots_of_tier};
use crate::render::{
    GalaxyVolume, Generator, LIST_BLOCK, ListedStar, Luminosities, SectorRecord, Sight, Slot,
    StarBatch, StarBudget, StarList, StarPlan, StarSource,
};
use crate::universe::density::DensityPyramid;

/// A frame looks at every page, so there are never more along a side than this.
const MOST_PAGES_A_SIDE: u32 = 96;
const SUNS_ABS_MAG: f32 = 4.83;

/// How a galaxy's sectors are grouped.
#[derive(Clone, Copy)]
pub struct Paging {
    /// In sectors, and a power of two.
    pub side: u32,
    pub pages: UVec2,
}

impl Paging {
    pub fn of(galaxy: &Galaxy) -> Self {
        let size = UVec2::from(galaxy.size());
        let side = size.max_element().div_ceil(MOST_PAGES_A_SIDE).next_power_of_two().max(4);
        Self { side, pages: (size + side - 1) / side }
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = UVec2> {
        (0..self.pages.element_product()).map(move |index| self.cell(index))
    }

    fn cell(self, index: u32) -> UVec2 {
        UVec2::new(index % self.pages.x, index / self.pages.x)
    }
}

pub struct FarField {
    galaxy: Arc<Galaxy>,
    pub(super) generator: Generator,
    pub(super) paging: Paging,
    /// Those that have stars.
    pub(super) pages: Vec<PageSummary>,
    listed: OnceLock<Listed>,
    /// The highest among the listed stars.
    pub(super) listed_grain: f32,
}

pub fn generator(galaxy: &Galaxy) -> Generator {
    let (paging, mut slots) = (Paging::of(galaxy), Vec::new());
    let tier_luminosities = std::array::from_fn(|tier| {
        let mut middles = Vec::new();
        for (kind, magnitudes @ [brightest, faintest]) in slots_of_tier(tier) {
            let middle = brightest.midpoint(faintest);
            let temperature_k = Physique::of(kind, middle.into()).temperature_k;
            slots.push(Slot::new(magnitudes.map(luminosity_suns), temperature_k as f32));
            middles.push(luminosity_suns(middle));
        }
        let moment =
            |power| middles.iter().map(|suns| suns.powi(power)).sum::<f32>() / middles.len() as f32;
        (moment(1), (moment(2) / moment(1).powi(2)).ln())
    });
    let [thinnest_ly, thickest_ly] =
        [0.0, galaxy.white_sector_stars()].map(|mean| galaxy.disc(mean).half_thickness_ly() as f32);
    Generator {
        sector_ly: galaxy.sector_ly(),
        pages: paging.pages.element_product(),
        sectors_per_page: paging.side.pow(2),
        white_stars: galaxy.white_sector_stars() as f32,
        half_thickness_ly: Vec2::new(thinnest_ly, thickest_ly - thinnest_ly),
        streams: galaxy.streams(),
        slots,
        tier_luminosities,
        tier_shares: std::array::from_fn(|tier| {
            (share_before_tier(tier + 1) - share_before_tier(tier)) as f32
        }),
    }
}

/// In visible light.
pub fn luminosity_suns(abs_mag: f32) -> f32 {
    10_f32.powf(0.4 * (SUNS_ABS_MAG - abs_mag))
}

impl FarField {
    pub fn new(
        galaxy: Arc<Galaxy>,
        generator: Generator,
        density: &DensityPyramid,
        volume: &GalaxyVolume,
    ) -> Self {
        let paging = Paging::of(&galaxy);
        let summary = |(index, cell)| {
            let mean = density.block_mean(paging.side, cell);
            let grain = highest_grain(volume, cell);
            (mean > 0.0).then(|| PageSummary::new(&galaxy, paging, (index, cell), mean, grain))
        };
        let pages: Vec<_> = (0..).zip(paging.cells()).filter_map(summary).collect();

        let page_ly = f64::from(paging.side) * galaxy.sector_ly();
        Self {
            listed_grain: highest_grain(volume, (origin_ly(&galaxy).xz() / page_ly).as_uvec2()),
            listed: OnceLock::new(),
            galaxy,
            generator,
            paging,
            pages,
        }
    }

    /// Makes the listed stars, which takes too long for a frame.
    pub fn prepare(&self) {
        self.listed_blocks();
    }

    pub(super) fn is_prepared(&self) -> bool {
        self.listed.get().is_some()
    }

    pub(super) fn listed_blocks(&self) -> &Listed {
        self.listed.get_or_init(|| Listed::of(&self.galaxy))
    }

    /// Every star that a plan could show from an eye, made by the CPU. The shader is measured against this.
    pub fn stars_of(&self, plan: &StarPlan, eye_ly: DVec3) -> Vec<ListedStar> {
        let (galaxy, origin_ly) = (&*self.galaxy, self.listed().origin_ly);
        let of_batch = |batch: &StarBatch| {
            let (tiers, reach_ly) =
                (batch.tiers.start as usize..batch.tiers.end as usize, f64::from(batch.reach_ly));
            let is_in_reach = move |seed: &SectorSeed| {
                let middle_ly =
                    (DVec2::new(seed.id.x.into(), seed.id.y.into()) + 0.5) * galaxy.sector_ly();
                middle_ly.distance(eye_ly.xz()) < reach_ly + galaxy.sector_ly()
            };
            let seeds = self.seeds(batch.page, batch.tiers.end).filter(is_in_reach);
            seeds.flat_map(move |seed| {
                galaxy.stars_of_twin(
                    seed.id,
                    tiers.clone(),
                    eye_ly.y - reach_ly..eye_ly.y + reach_ly,
                )
            })
        };
        let made = plan
            .batches
            .iter()
            .flat_map(of_batch)
            .map(|(tier, star)| listed_star(galaxy, tier, &star, origin_ly));
        let listed = self.listed().stars.take();
        let block = |&index: &u32| listed.chunks(LIST_BLOCK).nth(index as usize);
        plan.listed.iter().filter_map(block).flatten().copied().chain(made).collect()
    }

    fn seeds(&self, page: u32, tiers: u32) -> impl Iterator<Item = SectorSeed> + use<'_> {
        let first = self.paging.cell(page) * self.paging.side;
        let end = first + self.paging.side;
        self.galaxy.sector_seeds(first.x..end.x, first.y..end.y, tiers as usize)
    }
}

/// The grain map has a texel for each page, and is filtered, so a page's neighbours count too.
fn highest_grain(volume: &GalaxyVolume, cell: UVec2) -> f32 {
    let (size, grains) = &volume.grain;
    let at = |step: u32| {
        let near = (cell + UVec2::new(step % 3, step / 3)).saturating_sub(UVec2::ONE).min(size - 1);
        grains[(near.y * size.x + near.x) as usize]
    };
    (0..9).map(at).fold(f32::MIN, f32::max).min(volume.most_grain)
}

impl StarSource for FarField {
    fn generator(&self) -> &Generator {
        &self.generator
    }

    fn listed(&self) -> &StarList {
        &self.listed_blocks().list
    }

    fn plan(&self, sight: &Sight, luminosities: &Luminosities, budget: StarBudget) -> StarPlan {
        plan::plan(self, sight, luminosities, budget)
    }

    fn sectors(&self, page: u32, tiers: u32) -> Vec<(u32, SectorRecord)> {
        let record = |seed: SectorSeed| {
            let SectorSeed { id, count, tier_offset, fullness, first_tier, tiers_near_sol } = seed;
            let id = UVec2::new(id.x, id.y);
            (
                first_tier as u32,
                SectorRecord::new(id, count, tiers_near_sol as u32, tier_offset, fullness as f32),
            )
        };
        self.seeds(page, tiers).map(record).collect()
    }
}
