//! From the starfield to billboards and stalks.

use std::collections::HashMap;

use glam::{FloatExt, Vec2, Vec3};

use super::detail::Detail;
use super::starfield::{MappedStar, Starfield};
use super::{Mark, Subject, palette, sky};
use crate::galaxy::dimming;
use crate::render::{Colour, DrawList, Line, Sprite, SpriteShape};
use crate::view::camera::View;
use crate::view::curves::{levelled, smoothstep};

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
const PINNED_LEAST_RADIUS_PT: f32 = 2.0;
const PIN_RING_GAP_PT: f32 = 3.0;
/// What a name that people know adds to a star's claim to a label.
const FAME: f32 = 1.5;
const FAMOUS_WITHIN_LY: f32 = 20.0;
const SOLS_FAME: f32 = 8.0;
/// In the sky, only stars this much brighter than the faintest have their names.
const NAMED_IN_SKY: f32 = 4.2;

/// About this many stars have stalks...
const STALKS: f32 = 55.0;
/// ...within this many view radii of the focus.
const STALK_REACH: f32 = 1.35;

/// A star that is in sight however faint or far it is.
#[derive(Clone, Copy)]
pub struct Pin {
    pub mapped: MappedStar,
    pub ring: Colour,
    pub is_selected: bool,
    /// The least opacity, and the least weight, that it has.
    pub presence: f32,
    pub weight: f32,
}

/// A star on the screen in this frame.
#[derive(Clone, Copy)]
pub struct ShownStar {
    pub mapped: MappedStar,
    pub is_selected: bool,
    pub point_pt: Vec2,
    pub radius_pt: f32,
    pub opacity: f32,
    /// As in [`Mark`].
    pub weight: f32,
    ring: Option<Colour>,
    position: Vec3,
    from_focus_ly: f32,
}

impl ShownStar {
    pub fn mark(&self) -> Mark {
        let fame = match self.mapped.star {
            star if star.is_landmark() => SOLS_FAME,
            star if star.has_given_name() && self.from_focus_ly < FAMOUS_WITHIN_LY => FAME,
            _ => 0.0,
        };
        let Self { point_pt, radius_pt, opacity, is_selected, .. } = *self;
        Mark {
            subject: Subject::Star(self.mapped.star.id),
            point_pt,
            radius_pt: radius_pt
                + if self.ring.is_some() && !is_selected { PIN_RING_GAP_PT / 2.0 } else { 0.0 },
            weight: self.weight + fame,
            opacity,
            is_selected,
        }
    }

    /// Whether it is bright enough in the sky to be named there.
    pub fn stands_out(&self) -> bool {
        self.weight > NAMED_IN_SKY
    }
}

/// Of several pins in one star, the first gives the ring and the heaviest the weight.
pub fn in_view(
    starfield: &Starfield,
    pins: &[Pin],
    view: &View,
    detail: &Detail,
) -> Vec<ShownStar> {
    let (mut on_top, mut pinned) = (Vec::new(), HashMap::new());
    for pin in pins {
        let Some(star) = show(&pin.mapped, view, detail) else { continue };
        let place = *pinned.entry(star.mapped.star.id).or_insert_with(|| {
            on_top.push(ShownStar {
                is_selected: pin.is_selected,
                ring: Some(pin.ring),
                radius_pt: star.radius_pt.max(PINNED_LEAST_RADIUS_PT),
                ..star
            });
            on_top.len() - 1
        });
        let star = &mut on_top[place];
        star.opacity = star.opacity.max(pin.presence);
        star.weight = star.weight.max(pin.weight);
    }

    let mut shown = Vec::new();
    for layer in starfield.layers() {
        if detail.standing(layer.top_rarity(), 0.0, 0.0).prominence <= 0.0 {
            continue;
        }
        shown.extend(layer.candidates(detail).filter_map(|mapped| {
            let mut star = show(mapped, view, detail)?;
            star.opacity *= layer.arrival(&mapped.star);
            (star.opacity > 0.01 && !pinned.contains_key(&mapped.star.id)).then_some(star)
        }));
    }
    shown.extend(on_top);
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
    let mut shown = ShownStar {
        mapped: *mapped,
        is_selected: false,
        ring: None,
        point_pt,
        radius_pt: levelled(radius_pt, LARGEST_RADIUS_PT),
        opacity: smoothstep(
            0.0,
            FADE_IN,
            standing.prominence - detail.vastness * detail.quality.thinning(),
        ) * backdrop.lerp(1.0, smoothstep(1.0, 8.0, weight))
            * smoothstep(0.02, 0.15, depth)
            * 1.0.lerp(REMOTE_OPACITY, detail.remoteness.powi(2)),
        weight,
        position,
        from_focus_ly,
    };
    if detail.sky > 0.0 {
        let away_ly = view.offset_ly(mapped.star.position_ly).length();
        let magnitude =
            mapped.star.abs_mag().map_or(99.0, |abs_mag| abs_mag + dimming(away_ly) as f32);
        let (radius_pt, opacity) = sky::point(magnitude, detail.sky_limit);
        let blend = |on_map: f32, in_sky: f32| on_map.lerp(in_sky, detail.sky);
        shown.radius_pt = blend(shown.radius_pt, radius_pt);
        shown.opacity = blend(shown.opacity, opacity);
        shown.weight = blend(shown.weight, (detail.sky_limit - magnitude).max(-9.0));
    }
    Some(shown)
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
        let stalk = (1.0 - detail.sky) * if star.is_selected { 1.0 } else { stalk };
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
        let colour =
            if detail.sky > 0.5 { sky::colour(star.mapped.colour) } else { star.mapped.colour }
                .faded(star.opacity);
        list.sprites.push(Sprite { position, radius_pt, colour, shape: SpriteShape::Star });
        if let Some(ring) = star.ring {
            let radius_pt = if star.is_selected {
                star.mark().ring_radius_pt()
            } else {
                radius_pt + PIN_RING_GAP_PT
            };
            list.sprites.push(Sprite {
                position,
                radius_pt,
                colour: ring.faded(1.0 - detail.sky),
                shape: SpriteShape::Ring,
            });
        }
    }
}

fn draw_stalk(star: Vec3, foot: Vec3, colour: Colour, list: &mut DrawList) {
    list.lines.push(Line { start: foot, end: star, taper: [0.0, 0.45], width_pt: 1.0, colour });
    list.sprites.push(Sprite { position: foot, radius_pt: 1.3, colour, shape: SpriteShape::Dot });
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::UVec2;

    use super::*;
    use crate::logbook::{GalaxySource, Logbook};
    use crate::view::{Camera, Quality, World};

    #[test]
    fn culling_drops_no_star_that_would_show() {
        let folder = tempfile::tempdir().unwrap();
        let open = GalaxySource::default().open(&Logbook::in_folder(folder.path().into())).unwrap();
        let world = Arc::new(World::new(open).unwrap());
        let sol_ly = world.galaxy.sol().unwrap().position_ly;
        for focus_ly in [sol_ly, world.centre_ly(), sol_ly.with_x(25_000.0)] {
            let mut starfield = Starfield::new(Arc::clone(&world));
            for distance_ly in [1e-4, 0.5, 3.0, 60.0, 2e3, 2e5] {
                let camera = Camera::new(focus_ly, distance_ly, 0.3, 0.5);
                let view = camera.view(UVec2::new(1280, 720), 1.0);
                let detail = Detail::new(&world, camera, Quality::default());
                starfield.wait_for(&detail);
                let shows = |mapped: &&MappedStar| {
                    show(mapped, &view, &detail).is_some_and(|star| star.opacity > 0.01)
                };
                let layers = || starfield.layers().iter();
                let all = layers().flat_map(|layer| layer.stars()).filter(shows).count();
                let kept =
                    layers().flat_map(|layer| layer.candidates(&detail)).filter(shows).count();
                assert!(all > 0 && kept == all, "{kept} of {all} from {camera:?}");
            }
        }
    }
}
