//! What the map adds to its stars: stalks to the grid for the brightest, and rings round those pinned.

use crate::render::{DrawList, Line, Sprite, SpriteShape};
use crate::universe::curves::smoothstep;
use crate::universe::{Lod, View, VisibleStar, palette};

/// About this many stars have stalks...
const STALKS: f32 = 55.0;
/// ...within this many view radii of the focus.
const STALK_REACH: f32 = 1.35;

/// Into a list that goes under the stars.
pub fn draw_stalks(
    stars: &[VisibleStar],
    view: &View,
    lod: &Lod,
    grid_height_ly: f64,
    list: &mut DrawList,
) {
    let reach_ly = STALK_REACH * lod.view_radius_ly;
    let least_rarity = lod.rarity_of_brightest(STALKS, reach_ly);
    for star in stars.iter().filter(|star| star.is_selected || star.from_focus_ly < reach_ly) {
        let opacity = smoothstep(reach_ly, 0.7 * reach_ly, star.from_focus_ly)
            * smoothstep(-0.5, 0.5, star.mapped.rarity - least_rarity)
            * (1.0 - lod.far_weight)
            * star.opacity;
        let opacity = (1.0 - lod.sky_weight) * if star.is_selected { 1.0 } else { opacity };
        if opacity <= 0.01 {
            continue;
        }
        let position_ly = star.mapped.star.position_ly;
        let foot = view.relative(position_ly.with_y(grid_height_ly));
        let is_above = position_ly.y >= grid_height_ly;
        let colour = if is_above { palette::STALK_ABOVE } else { palette::STALK_BELOW };
        let colour = colour.faded(0.62 * opacity);
        list.lines.push(Line {
            start: foot,
            end: star.position,
            taper: [0.0, 0.45],
            width_pt: 1.0,
            colour,
        });
        list.sprites.push(Sprite {
            position: foot,
            radius_pt: 1.3,
            colour,
            shape: SpriteShape::Dot,
        });
    }
}

pub fn draw_rings(stars: &[VisibleStar], lod: &Lod, list: &mut DrawList) {
    list.sprites.extend(stars.iter().filter_map(|star| {
        Some(Sprite {
            colour: star.ring?.faded(1.0 - lod.sky_weight),
            position: star.position,
            radius_pt: star.ring_radius_pt(),
            shape: SpriteShape::Ring,
        })
    }));
}
