//! The far stars that the shader cannot make: the layers', and the generator's near Sol. They are in
//! blocks of neighbours, so that a picture pays only for those that it may show.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::far_field::luminosity_suns;
use crate::galaxy::{Galaxy, Star};
use crate::render::{LIST_BLOCK, ListedStar, Slot, StarList};

pub struct Listed {
    pub list: StarList,
    pub blocks: Vec<Block>,
}

/// A box round some consecutive stars of a list, from its origin.
pub struct Block {
    pub middle_ly: Vec3,
    pub half_size_ly: Vec3,
    /// The brightest.
    pub tier: usize,
}

impl Listed {
    pub fn of(galaxy: &Arc<Galaxy>) -> Self {
        let origin_ly = origin_ly(galaxy);
        let (stars, galaxy) = (in_blocks(galaxy, origin_ly), Arc::clone(galaxy));
        let blocks = stars.chunks(LIST_BLOCK).map(Block::round).collect();
        Self {
            list: StarList::new(origin_ly, stars, move || in_blocks(&galaxy, origin_ly)),
            blocks,
        }
    }
}

pub fn origin_ly(galaxy: &Galaxy) -> DVec3 {
    galaxy.sol().map(|sol| sol.position_ly).unwrap_or_default()
}

fn in_blocks(galaxy: &Galaxy, origin_ly: DVec3) -> Vec<ListedStar> {
    let to_list = |(tier, star)| listed_star(galaxy, tier, &star, origin_ly);
    let mut stars: Vec<_> = galaxy.stars_beyond_twin().into_iter().map(to_list).collect();
    let mut first = 0;
    for tier in stars.chunk_by_mut(|a, b| a.tier == b.tier) {
        // Its first few fill the last block of the tier before.
        let spare = usize::next_multiple_of(first, LIST_BLOCK) - first;
        first += tier.len();
        gather(tier.get_mut(spare..).unwrap_or_default());
    }
    stars
}

impl Block {
    fn round(stars: &[ListedStar]) -> Self {
        let offsets = || stars.iter().map(|star| star.offset_ly);
        let (low, high) =
            (offsets().fold(Vec3::MAX, Vec3::min), offsets().fold(Vec3::MIN, Vec3::max));
        Self {
            middle_ly: low.midpoint(high),
            half_size_ly: 0.5 * (high - low),
            tier: stars[0].tier as usize,
        }
    }
}

/// Orders stars as the leaves of a k-d tree, a block to each.
fn gather(stars: &mut [ListedStar]) {
    if stars.len() > LIST_BLOCK {
        let axis = Block::round(stars).half_size_ly.max_position();
        let half = (stars.len() / 2).next_multiple_of(LIST_BLOCK);
        stars.select_nth_unstable_by(half, |a, b| a.offset_ly[axis].total_cmp(&b.offset_ly[axis]));
        let (low, high) = stars.split_at_mut(half);
        gather(low);
        gather(high);
    }
}

pub fn listed_star(galaxy: &Galaxy, tier: usize, star: &Star, origin_ly: DVec3) -> ListedStar {
    let mean = galaxy.mean_stars(star.id.sector);
    let share_per_ly = galaxy.disc(mean).share_near(star.position_ly.y, 0.5);
    let luminosity = star.abs_mag().map_or(0.0, luminosity_suns);
    ListedStar {
        offset_ly: (star.position_ly - origin_ly).as_vec3(),
        scale: (mean * share_per_ly / galaxy.sector_ly().powi(2)) as f32,
        slot: Slot::new([luminosity; 2], star.physique().temperature_k as f32),
        tier: tier as u32,
    }
}
