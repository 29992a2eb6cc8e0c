//! The stars that one frame draws as sprites, each with its size and opacity.

use glam::{FloatExt, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::starfield::Starfield;
use super::{Lod, MappedStar};
use crate::galaxy::dimming;
use crate::render::{Colour, PointLight, Sprite, SpriteShape};
use crate::universe::curves::{levelled, smoothstep};
use crate::universe::marks::{Mark, Subject};
use crate::universe::sky;
use crate::universe::view::View;

const USUAL_STARS: usize = 4096;
/// A star fades in over this much prominence.
const FADE_IN: f32 = 1.6;
/// What each doubling of distance from the focus costs a star in weight.
const DISTANCE_COST: f32 = 1.1;
/// From afar, sprites at full opacity would look like noise on the glow.
const REMOTE_OPACITY: f32 = 0.45;
const SMALLEST_RADIUS_PT: f32 = 0.85;
const LARGEST_RADIUS_PT: f32 = 9.0;
/// A halo may reach into the view from this far outside it.
const SCREEN_MARGIN_PT: f32 = 4.0 * LARGEST_RADIUS_PT;
/// That of a field of 53°.
const WIDE_HALF_EXTENT: f32 = 0.5;
const PINNED_LEAST_RADIUS_PT: f32 = 2.0;
const PIN_RING_GAP_PT: f32 = 3.0;
/// What a name that people know adds to a star's claim to a label.
const FAME: f32 = 1.5;
const FAMOUS_WITHIN_LY: f32 = 20.0;
const LANDMARKS_FAME: f32 = 8.0;
/// In the sky, only stars this much brighter than the faintest have their names.
const NAMED_IN_SKY: f32 = 4.2;
/// What each star's light is short by as the map begins to give way to the sky.
const DUSK_FLUX: f32 = 0.4 * sky::FAINTEST_FLUX;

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
pub struct VisibleStar {
    pub mapped: MappedStar,
    pub is_selected: bool,
    pub point_pt: Vec2,
    pub radius_pt: f32,
    pub opacity: f32,
    /// As in [`Mark`].
    pub weight: f32,
    /// None unless it is pinned.
    pub ring: Option<Colour>,
    /// From the eye.
    pub position: Vec3,
    pub from_focus_ly: f32,
}

impl VisibleStar {
    pub fn mark(&self) -> Mark {
        let fame = match self.mapped.star {
            star if star.is_landmark() => LANDMARKS_FAME,
            star if star.has_given_name() && self.from_focus_ly < FAMOUS_WITHIN_LY => FAME,
            _ => 0.0,
        };
        let Self { point_pt, radius_pt, opacity, is_selected, .. } = *self;
        Mark {
            subject: Subject::Star(self.mapped.star.id),
            point_pt,
            radius_pt: radius_pt
                + if self.ring.is_some() && !is_selected { PIN_RING_GAP_PT / 2.0 } else { 0.0 },
            halo_pt: 0.0,
            weight: self.weight + fame,
            opacity,
            is_selected,
        }
    }

    pub fn ring_radius_pt(&self) -> f32 {
        if self.is_selected {
            self.mark().ring_radius_pt()
        } else {
            self.radius_pt + PIN_RING_GAP_PT
        }
    }

    /// On the map.
    pub(super) fn symbol(&self, lod: &Lod) -> Sprite {
        let Self { position, radius_pt, mapped: MappedStar { colour, .. }, .. } = *self;
        // From afar the far stars stand for all but those that may have a label.
        let own = if self.ring.is_some() { 1.0 } else { smoothstep(3.0, 9.0, self.weight) * 0.8 };
        let colour =
            colour.faded(self.opacity * (1.0 - lod.sky_weight) * 1.0.lerp(own, lod.afar_weight));
        let radius_pt = radius_pt * 1.0.lerp(0.6, lod.afar_weight * f32::from(self.ring.is_none()));
        Sprite { position, radius_pt, colour, shape: SpriteShape::Star }
    }

    /// In the sky.
    pub(super) fn light(&self, view: &View, lod: &Lod) -> Option<PointLight> {
        let magnitude = self.mapped.star.abs_mag()? + dimming(self.position.length().into()) as f32;
        let flux = lod.vision.star_flux(magnitude, lod.sky_limit, view) * lod.sky_weight;
        // The brightest come out first, as at dusk, which also spreads their cost over many frames.
        let flux = flux - DUSK_FLUX * (1.0 - lod.sky_weight);
        let tint = sky::tint(self.mapped.colour);
        (flux >= 0.0).then(|| PointLight {
            position: self.position,
            flux: tint * flux,
            glare_pt: 0.0,
        })
    }

    /// Whether it is bright enough in the sky to be named there.
    pub fn stands_out(&self) -> bool {
        self.weight > NAMED_IN_SKY
    }
}

/// A star with several pins takes the first one's ring and the greatest weight.
pub(super) fn in_view(
    starfield: &Starfield,
    pins: &[Pin],
    view: &View,
    lod: &Lod,
) -> Vec<VisibleStar> {
    let (mut on_top, mut pinned) = (Vec::new(), FxHashMap::default());
    for pin in pins {
        let Some(star) = show(&pin.mapped, view, lod) else { continue };
        let place = *pinned.entry(star.mapped.star.id).or_insert_with(|| {
            on_top.push(VisibleStar {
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

    let mut shown = Vec::with_capacity(USUAL_STARS);
    for cache in starfield.caches() {
        if lod.weights(cache.top_rarity(), 0.0, 0.0).prominence <= 0.0 {
            continue;
        }
        for mapped in &cache.candidates(view, lod, SCREEN_MARGIN_PT) {
            let Some(mut star) = show(mapped, view, lod) else { continue };
            star.opacity *= cache.arrival(&mapped.star);
            if star.opacity > 0.01 && !pinned.contains_key(&mapped.star.id) {
                shown.push(star);
            }
        }
    }
    shown.extend(on_top);
    shown
}

#[inline(always)]
fn show(mapped: &MappedStar, view: &View, lod: &Lod) -> Option<VisibleStar> {
    let position = view.relative(mapped.star.position_ly);
    let point_pt = view.projection.project(position)?;
    if point_pt.min(view.projection.size_pt() - point_pt).min_element() < -SCREEN_MARGIN_PT {
        return None;
    }
    let from_focus_ly = mapped.star.position_ly.distance(lod.focus_ly) as f32;
    let weights = lod.weights(mapped.rarity, mapped.crowding, from_focus_ly);
    let weight = weights.prominence - DISTANCE_COST * weights.distance_log2;

    // A little perspective tells near from far. A star just in front of the camera fades out.
    let depth = position.dot(view.projection.forward) / view.focus.distance_ly as f32;
    let perspective = depth.clamp(0.3, 1.6).sqrt().recip();
    let growth = 0.31.lerp(0.2, lod.overview_weight).lerp(0.1, lod.far_weight);
    let radius_pt = SMALLEST_RADIUS_PT * ((growth * weight).exp2() * perspective).max(1.0);
    let backdrop =
        1.0.lerp(0.4, smoothstep(0.6, 2.2, weights.distance_log2).max(0.7 * lod.far_weight));
    // A wide field crowds the stars together, so they shrink with it.
    let radius_pt =
        radius_pt * (WIDE_HALF_EXTENT / view.projection.half_extent.min_element()).min(1.0).sqrt();
    let mut shown = VisibleStar {
        mapped: *mapped,
        is_selected: false,
        ring: None,
        point_pt,
        radius_pt: levelled(radius_pt, LARGEST_RADIUS_PT),
        opacity: smoothstep(
            0.0,
            FADE_IN,
            weights.prominence - lod.glow_weight * lod.quality.thinning(),
        ) * backdrop.lerp(1.0, smoothstep(1.0, 8.0, weight))
            * smoothstep(0.02, 0.15, depth)
            * 1.0.lerp(REMOTE_OPACITY, lod.far_weight.powi(2)),
        weight,
        position,
        from_focus_ly,
    };
    if lod.sky_weight > 0.0 {
        let away_ly = view.offset_ly(mapped.star.position_ly).length();
        let magnitude =
            mapped.star.abs_mag().map_or(99.0, |abs_mag| abs_mag + dimming(away_ly) as f32);
        let (radius_pt, opacity) = sky::point(magnitude, lod.sky_limit);
        let blend = |on_map: f32, in_sky: f32| on_map.lerp(in_sky, lod.sky_weight);
        shown.radius_pt = blend(shown.radius_pt, radius_pt);
        shown.opacity = blend(shown.opacity, opacity);
        shown.weight = blend(shown.weight, (lod.sky_limit - magnitude).max(-9.0));
    }
    Some(shown)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{DQuat, DVec3, UVec2};

    use super::super::Stars;
    use super::*;
    use crate::logbook::{GalaxySource, Logbook};
    use crate::universe::{CameraPose, Focus, Position, Quality, StarFilter, Tick};

    #[test]
    fn culling_drops_no_star_that_would_show() {
        let open = GalaxySource::default().open(&Logbook::default()).unwrap();
        let (world, tasks) =
            (Arc::new(crate::universe::World::new(open).unwrap()), crate::app::host().tasks);
        let sol_ly = world.galaxy.sol().unwrap().position_ly;
        for centre_ly in [sol_ly, world.centre_ly(), sol_ly.with_x(25_000.0)] {
            let mut stars = Stars::new(&world, &tasks);
            for distance_ly in [1e-4, 0.5, 3.0, 60.0, 2e3, 2e5] {
                let (focus, orientation) =
                    (Focus { centre_ly, distance_ly }, DQuat::from_rotation_x(-0.5));
                let eye = Position::new(centre_ly).shifted(orientation * DVec3::Z * distance_ly);
                let pose = CameraPose { eye, orientation, half_extent: 0.4, focus };
                let view = View::new(pose, UVec2::new(1280, 720), 1.0);
                let lod = stars.lod(focus, Quality::default());
                stars.starfield.request(&lod, StarFilter::default());
                while tasks.pending() > 0 {
                    pollster::block_on(tasks.idle());
                    stars.advance(&mut Tick::new(1.0));
                }
                stars.advance(&mut Tick::new(1.0));
                let shows = |mapped: &&MappedStar| {
                    show(mapped, &view, &lod).is_some_and(|star| star.opacity > 0.01)
                };
                let caches = || stars.starfield.caches().iter();
                let all = caches().flat_map(|cache| cache.stars()).filter(shows).count();
                let kept = in_view(&stars.starfield, &[], &view, &lod).len();
                assert!(all > 0 && kept == all, "{kept} of {all} from {pose:?}");
            }
        }
    }
}
