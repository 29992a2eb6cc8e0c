//! Which far stars a picture draws: those that look brightest from the eye, as many as its budget allows.
//!
//! One threshold of apparent brightness gives each tier a reach. The glow's shader knows the same
//! threshold, and leaves out just the light of the stars within it. So the budget changes a picture's
//! grain, and not its light.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::far_field::{FarField, Paging};
use super::listed::{Block, Listed};
use crate::galaxy::{Disc, Galaxy, TIERS, share_before_tier};
use crate::render::{Frustum, Luminosities, Sight, StarBatch, StarBudget, StarPlan, TIER_FADE};

/// Tiers with fewer stars than this in a sector are made together and whole, since seeding a thread for
/// each would cost more than the stars that it could cull.
const FEWEST_TO_CULL: f32 = 6.0;
/// The thin disc's light falls on the few stars that are near the plane, which makes them about this
/// many times brighter than the grain says.
const THIN_DISC_BOOST: f32 = 4.0;
/// What a star that is out of view, or a thread that has none, costs over a star that is drawn.
const DROPPED_COST: f32 = 0.25;
/// The estimates are means, and a picture must not go over its budget by chance.
const BUDGET_SHARE: f32 = 0.95;
/// Thresholds at which every star is drawn, and none.
const THRESHOLDS: [f32; 2] = [-90.0, 38.0];
const HALVINGS: u32 = 13;

pub struct PageSummary {
    index: u32,
    middle_ly: Vec2,
    stars: f32,
    /// The highest on it.
    grain: f32,
    disc: Disc,
    /// Of its fullest possible sector.
    top_ly: f32,
    /// How many tiers are too sparse to cull.
    whole_tiers: usize,
}

impl PageSummary {
    pub fn new(
        galaxy: &Galaxy,
        paging: Paging,
        (index, cell): (u32, UVec2),
        mean: f32,
        grain: f32,
    ) -> Self {
        let sectors = paging.side.pow(2) as f32;
        let fullest = f64::from(mean * sectors).min(galaxy.white_sector_stars());
        let is_sparse = |&tier: &usize| mean * share_of(tier..tier + 1) < FEWEST_TO_CULL;
        Self {
            index,
            middle_ly: (cell.as_vec2() + 0.5) * paging.side as f32 * galaxy.sector_ly() as f32,
            stars: mean * sectors,
            grain,
            disc: galaxy.disc(mean.into()),
            top_ly: galaxy.disc(fullest).height_ly(1.0) as f32,
            whole_tiers: (0..TIERS).take_while(is_sparse).count(),
        }
    }
}

fn share_of(tiers: std::ops::Range<usize>) -> f32 {
    (share_before_tier(tiers.end) - share_before_tier(tiers.start)) as f32
}

/// A page that is in view.
struct Seen<'a> {
    page: &'a PageSummary,
    /// From the eye.
    middle_ly: Vec2,
    heights_ly: [f32; 2],
    /// The share of its stars that are at those heights.
    height_share: f32,
    nearest_ly: f32,
    /// log2 of the most light that reaches the eye from each solar luminosity on it.
    nearness: f32,
}

struct Planner<'a> {
    field: &'a FarField,
    eye_ly: Vec3,
    half_page_ly: f32,
    /// log2 of each tier's mean luminosity.
    luminosities: [f32; TIERS],
}

pub fn plan(
    field: &FarField,
    sight: &Sight,
    luminosities: &Luminosities,
    budget: StarBudget,
) -> StarPlan {
    let planner = Planner {
        field,
        eye_ly: sight.eye_ly.as_vec3(),
        half_page_ly: 0.5 * field.paging.side as f32 * field.generator.sector_ly as f32,
        luminosities: luminosities.of_tiers,
    };
    let in_picture = planner.pages_in(&sight.picture);
    let least_light =
        budget.least_whites * sight.white * sight.cell_angle.powi(2) / THIN_DISC_BOOST;
    let visible = (least_light.log2() - TIER_FADE / 2.0).max(THRESHOLDS[0]);
    let faintest = planner.faintest(&in_picture, visible, BUDGET_SHARE * budget.most_stars as f32);

    let in_tile =
        if sight.tile == sight.picture { in_picture } else { planner.pages_in(&sight.tile) };
    let mut batches = Vec::new();
    for seen in &in_tile {
        planner.add_batches(seen, faintest, sight.cell_angle, &mut batches);
    }
    StarPlan { faintest, listed: planner.listed(&sight.tile, faintest), batches }
}

impl<'a> Planner<'a> {
    fn pages_in(&self, frustum: &Frustum) -> Vec<Seen<'a>> {
        let see = |page: &'a PageSummary| {
            let middle_ly = page.middle_ly - self.eye_ly.xz();
            let column_ly = [-page.top_ly, page.top_ly].map(|height_ly| height_ly - self.eye_ly.y);
            let heights_ly @ [low, high] =
                frustum.heights_in(middle_ly, self.half_page_ly, column_ly)?;
            let across_ly = (middle_ly.abs() - self.half_page_ly).max(Vec2::ZERO);
            let nearest_ly = across_ly.extend(0.0_f32.clamp(low, high)).length().max(1e-3);
            let height_share = self.share_between(page, heights_ly);
            let nearness = page.grain - 2.0 * nearest_ly.log2();
            Some(Seen { page, middle_ly, heights_ly, height_share, nearest_ly, nearness })
        };
        self.field.pages.iter().filter_map(see).collect()
    }

    /// The lowest threshold, from `lowest` up, that keeps to a number of stars.
    fn faintest(&self, pages: &[Seen<'_>], lowest: f32, most_stars: f32) -> f32 {
        let fits = |faintest: f32| {
            pages.iter().map(|seen| self.stars_on(seen, faintest)).sum::<f32>() <= most_stars
        };
        if fits(lowest) {
            return lowest;
        }
        let [mut low, mut high] = THRESHOLDS;
        for _ in 0..HALVINGS {
            let middle = low.midpoint(high);
            *(if middle > lowest && fits(middle) { &mut high } else { &mut low }) = middle;
        }
        high
    }

    fn tiers_shown(&self, nearness: f32, faintest: f32) -> usize {
        self.luminosities.partition_point(|luminosity| luminosity + nearness > faintest)
    }

    fn reach_ly(&self, seen: &Seen<'_>, tier: usize, faintest: f32) -> f32 {
        (0.5 * (self.luminosities[tier] + seen.page.grain - faintest)).min(40.0).exp2()
    }

    fn listed(&self, frustum: &Frustum, faintest: f32) -> Vec<u32> {
        let Listed { list, blocks } = self.field.listed_blocks();
        let may_show = |block: &Block| {
            let middle_ly = list.origin_ly.as_vec3() - self.eye_ly + block.middle_ly;
            // A light year more covers the rounding of an eye that is far from the galaxy's corner.
            let half_size_ly = block.half_size_ly + 1.0;
            let nearest_ly = (middle_ly.abs() - half_size_ly).max(Vec3::ZERO).length().max(1e-3);
            // The grain is higher on some pages than at the origin.
            let nearness = self.field.listed_grain + 2.0 - 2.0 * nearest_ly.log2();
            self.luminosities[block.tier] + nearness > faintest
                && frustum.meets_box(middle_ly, half_size_ly)
        };
        (0..).zip(blocks).filter(|(_, block)| may_show(block)).map(|(index, _)| index).collect()
    }

    /// About how many stars its batches draw, with a part of those that they make only to drop.
    fn stars_on(&self, seen: &Seen<'_>, faintest: f32) -> f32 {
        let end = self.tiers_shown(seen.nearness, faintest);
        let whole = seen.page.whole_tiers.min(end);
        let in_view = if seen.nearest_ly > seen.page.top_ly {
            share_of(0..end) * seen.height_share
        } else {
            let share = |tier| {
                let [area, heights] =
                    self.shares_in_reach(seen, self.reach_ly(seen, tier, faintest));
                share_of(tier..tier + 1) * area * heights
            };
            (0..end).map(share).sum()
        };
        let threads = (end - whole) as f32 * self.field.generator.sectors_per_page as f32;
        (seen.page.stars * in_view.max(DROPPED_COST * share_of(0..whole)))
            .max(DROPPED_COST * threads)
    }

    /// Of a page's sectors, and of the stars of each that are in view.
    fn shares_in_reach(&self, seen: &Seen<'_>, reach_ly: f32) -> [f32; 2] {
        // A sector is made whole across, however little of it is in reach.
        let wide_ly = Vec2::splat(reach_ly + self.field.generator.sector_ly as f32);
        let [first, last] = [-1.0, 1.0]
            .map(|side| (seen.middle_ly + side * self.half_page_ly).clamp(-wide_ly, wide_ly));
        let area = ((last - first) / (2.0 * self.half_page_ly)).element_product();
        [
            area,
            self.share_between(seen.page, seen.heights_ly.map(|ly| ly.clamp(-reach_ly, reach_ly))),
        ]
    }

    fn share_between(&self, page: &PageSummary, heights_ly: [f32; 2]) -> f32 {
        let [low, high] = heights_ly.map(|ly| page.disc.share_below((ly + self.eye_ly.y).into()));
        (high - low) as f32
    }

    fn add_batches(
        &self,
        seen: &Seen<'_>,
        faintest: f32,
        cell_angle: f32,
        batches: &mut Vec<StarBatch>,
    ) {
        let (page, end) = (seen.page, self.tiers_shown(seen.nearness, faintest));
        let whole = page.whole_tiers.min(end);
        let batch = |tiers: std::ops::Range<usize>, [area, heights]: [f32; 2], merging| StarBatch {
            page: page.index,
            page_tiers: end as u32,
            reach_ly: self.reach_ly(seen, tiers.start, faintest),
            stars: page.stars * share_of(tiers.clone()) * area * heights,
            sector_share: share_of(tiers.clone()) * heights,
            tiers: tiers.start as u32..tiers.end as u32,
            merging,
        };
        if whole > 0 {
            batches.push(batch(0..whole, [1.0; 2], 1.0));
        }
        // As the shader merges them, on average over a column.
        let cell_ly = seen.nearest_ly * cell_angle;
        let sharing = if cell_ly > self.field.generator.sector_ly as f32 {
            0.16 * cell_ly / page.disc.half_thickness_ly() as f32 * page.stars
                / self.field.generator.sectors_per_page as f32
        } else {
            0.0
        };
        for tier in whole..end {
            let shares = self.shares_in_reach(seen, self.reach_ly(seen, tier, faintest));
            let merging = (sharing * share_of(tier..tier + 1)).clamp(1.0, 256.0);
            batches.push(batch(tier..tier + 1, shares, merging));
        }
    }
}
