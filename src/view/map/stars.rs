//! From the starfield to billboards and stalks.

use glam::{FloatExt, Vec2, Vec3};

use super::detail::Detail;
use super::palette;
use super::starfield::{MappedStar, Starfield};
use crate::galaxy::Star;
use crate::render::{Colour, DrawList, Line, Sprite, SpriteShape};
use crate::view::camera::View;
use crate::view::curves::smoothstep;

/// A star fades in over this much prominence.
const FADE_IN: f32 = 1.6;
/// What each doubling of distance from the focus costs a star in weight.
const ALOOFNESS_COST: f32 = 1.1;
/// From afar stars only sparkle on the glow. At full strength they would be grit on it.
const REMOTE_OPACITY: f32 = 0.45;
const SMALLEST_RADIUS_PT: f32 = 0.85;
const LARGEST_RADIUS_PT: f32 = 9.0;
/// A halo may reach into the view from this far outside it.
const SCREEN_MARGIN_PT: f32 = 4.0 * LARGEST_RADIUS_PT;
const SELECTED_LEAST_RADIUS_PT: f32 = 2.0;
const PICK_RADIUS_PT: f32 = 9.0;

/// About this many stars have stalks...
const STALKS: f32 = 55.0;
/// ...within this many view radii of the focus.
const STALK_REACH: f32 = 1.35;

/// A star on the screen in this frame.
#[derive(Clone, Copy)]
pub struct ShownStar {
    pub mapped: MappedStar,
    pub is_selected: bool,
    pub point_pt: Vec2,
    pub radius_pt: f32,
    pub opacity: f32,
    /// Its claim to attention: high for the bright and the near, and the same from every angle.
    pub weight: f32,
    position: Vec3,
    from_focus_ly: f32,
}

impl ShownStar {
    /// How far from its middle a label should start.
    pub fn clearance_pt(&self) -> f32 {
        if self.is_selected { self.ring_radius_pt() + 4.0 } else { 1.3 * self.radius_pt + 4.0 }
    }

    pub fn ring_radius_pt(&self) -> f32 {
        1.5 * self.radius_pt + 6.0
    }
}

pub fn in_view(
    starfield: &Starfield,
    selected: Option<MappedStar>,
    view: &View,
    detail: &Detail,
) -> Vec<ShownStar> {
    let mut shown = Vec::new();
    for layer in starfield.layers() {
        if detail.standing(layer.top_rarity(), 0.0, 0.0).prominence <= 0.0 {
            continue;
        }
        let others = layer
            .stars
            .iter()
            .filter(|mapped| Some(mapped.star.id) != selected.map(|selected| selected.star.id));
        shown.extend(others.filter_map(|mapped| {
            let mut star = show(mapped, view, detail)?;
            star.opacity *= layer.arrival(&mapped.star);
            (star.opacity > 0.01).then_some(star)
        }));
    }
    // However faint or far, the selected star stays in sight.
    shown.extend(selected.and_then(|mapped| show(&mapped, view, detail)).map(|star| ShownStar {
        is_selected: true,
        radius_pt: star.radius_pt.max(SELECTED_LEAST_RADIUS_PT),
        opacity: 1.0,
        ..star
    }));
    shown
}

#[inline]
fn show(mapped: &MappedStar, view: &View, detail: &Detail) -> Option<ShownStar> {
    let position = view.relative(mapped.star.position_ly);
    let point_pt = view.lens.project(position)?;
    if point_pt.min(view.lens.size_pt() - point_pt).min_element() < -SCREEN_MARGIN_PT {
        return None;
    }
    let from_focus_ly = mapped.star.position_ly.distance(detail.focus_ly) as f32;
    let standing = detail.standing(mapped.rarity, mapped.crowding, from_focus_ly);
    let weight = standing.prominence - ALOOFNESS_COST * standing.aloofness;

    // A little perspective tells near from far, and the fade spares the camera a faceful of star.
    let depth = position.dot(view.lens.forward) / view.camera.distance_ly as f32;
    let perspective = depth.clamp(0.3, 1.6).sqrt().recip();
    let growth = 0.31.lerp(0.2, detail.overview).lerp(0.1, detail.remoteness);
    let radius_pt = SMALLEST_RADIUS_PT * ((growth * weight).exp2() * perspective).max(1.0);
    let backdrop =
        1.0.lerp(0.4, smoothstep(0.6, 2.2, standing.aloofness).max(0.7 * detail.remoteness));
    Some(ShownStar {
        mapped: *mapped,
        is_selected: false,
        point_pt,
        radius_pt: LARGEST_RADIUS_PT * radius_pt / radius_pt.hypot(LARGEST_RADIUS_PT),
        opacity: smoothstep(0.0, FADE_IN, standing.prominence)
            * backdrop.lerp(1.0, smoothstep(1.0, 8.0, weight))
            * smoothstep(0.02, 0.15, depth)
            * 1.0.lerp(REMOTE_OPACITY, detail.remoteness.powi(2)),
        weight,
        position,
        from_focus_ly,
    })
}

pub fn draw(
    shown: &[ShownStar],
    view: &View,
    detail: &Detail,
    grid_height_ly: f64,
    list: &mut DrawList,
) {
    let reach_ly = STALK_REACH * detail.view_radius_ly;
    let least_rarity = detail.rarity_of_brightest(STALKS, reach_ly);
    for star in shown {
        let (position, radius_pt) = (star.position, star.radius_pt);
        let stalk = smoothstep(reach_ly, 0.7 * reach_ly, star.from_focus_ly)
            * smoothstep(-0.5, 0.5, star.mapped.rarity - least_rarity)
            * (1.0 - detail.remoteness)
            * star.opacity;
        let stalk = if star.is_selected { 1.0 } else { stalk };
        if stalk > 0.01 {
            let position_ly = star.mapped.star.position_ly;
            let foot = view.relative(position_ly.with_y(grid_height_ly));
            let colour = if position_ly.y >= grid_height_ly {
                palette::STALK_ABOVE
            } else {
                palette::STALK_BELOW
            };
            draw_stalk(position, foot, colour.faded(0.62 * stalk), list);
        }
        let colour = star.mapped.colour.faded(star.opacity);
        list.sprites.push(Sprite { position, radius_pt, colour, shape: SpriteShape::Star });
        if star.is_selected {
            let radius_pt = star.ring_radius_pt();
            list.sprites.push(Sprite {
                position,
                radius_pt,
                colour: palette::SELECTION,
                shape: SpriteShape::Ring,
            });
        }
    }
}

fn draw_stalk(star: Vec3, foot: Vec3, colour: Colour, list: &mut DrawList) {
    list.lines.push(Line { start: foot, end: star, taper: [0.0, 0.45], width_pt: 1.0, colour });
    list.sprites.push(Sprite { position: foot, radius_pt: 1.3, colour, shape: SpriteShape::Dot });
}

/// The star meant by pointing here. A large one beats a speck that is a little closer.
pub fn pick(shown: &[ShownStar], point_pt: Vec2) -> Option<Star> {
    let miss_pt =
        |star: &ShownStar| star.point_pt.distance(point_pt) - 2.5 * star.radius_pt * star.opacity;
    shown
        .iter()
        .filter(|star| star.opacity > 0.2)
        .filter(|star| star.point_pt.distance(point_pt) < PICK_RADIUS_PT + star.radius_pt)
        .min_by(|a, b| miss_pt(a).total_cmp(&miss_pt(b)))
        .map(|star| star.mapped.star)
}
