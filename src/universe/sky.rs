//! The stars as they look from inside a system: by apparent magnitude, and joined into constellations.

use glam::Vec3;

use super::curves::{levelled, smoothstep};
use super::palette;
use super::surface::linear;
use super::view::View;
use crate::galaxy::{Star, clear_reach_ly};
use crate::render::{Colour, Line};

pub const NAKED_EYE_LIMIT: f32 = 6.6;
const FADE_PAST_LIMIT: f32 = 0.2;
const LARGEST_RADIUS_PT: f32 = 7.0;
/// Of a star at the limit, when a point spans the usual angle: 45° over 720.
pub(super) const FAINTEST_FLUX: f32 = 0.6;
const USUAL_POINT_ANGLE: f32 = 0.001_15;
const BRIGHTEST_FLUX: f32 = 1500.0;
/// The gaps between a constellation's line and its two stars, summed, in radians.
const GAP: f64 = 0.012;

/// The size and the opacity of a star's mark, for its label and for pointing at it.
pub fn point(magnitude: f32, limit: f32) -> (f32, f32) {
    let excess = limit - magnitude;
    let radius_pt = 0.85 * (0.29 * (excess - 1.5).clamp(0.0, 30.0)).exp2();
    (
        levelled(radius_pt, LARGEST_RADIUS_PT),
        smoothstep(-FADE_PAST_LIMIT, 0.3, excess) * (0.34 + 0.25 * excess).min(1.0),
    )
}

/// A star of this absolute magnitude is not seen from any farther.
pub fn reach_ly(abs_mag: f32, limit: f32) -> f64 {
    clear_reach_ly((limit + FADE_PAST_LIMIT - abs_mag).into())
}

/// In radiance times square points, to match the far stars that take over beyond the limit.
pub fn flux(magnitude: f32, limit: f32, view: &View) -> f32 {
    let flux = FAINTEST_FLUX * gain(view) * 10_f32.powf(0.4 * (limit - magnitude).min(15.0));
    levelled(flux, BRIGHTEST_FLUX) * handover(magnitude, limit)
}

/// The factor on a point's flux that keeps it in step with the glow: the square of the magnification.
pub(super) fn gain(view: &View) -> f32 {
    magnification(view).powi(2)
}

/// The share of a star's light that is not left to the far stars.
pub(super) fn handover(magnitude: f32, limit: f32) -> f32 {
    smoothstep(-FADE_PAST_LIMIT, 0.3, limit - magnitude)
}

/// The light of something of this magnitude, over that of the full Moon.
pub(super) fn full_moons(magnitude: f32) -> f32 {
    10_f32.powf(0.4 * (-12.7 - magnitude))
}

/// How many times larger than usual the sky looks.
pub fn magnification(view: &View) -> f32 {
    USUAL_POINT_ANGLE / (view.projection.pixel_angle() * view.projection.px_per_point)
}

/// The linear light, of luminance 1, that a colour of the map stands for. The map's are deeper.
pub fn tint(Colour([red, green, blue, _]): Colour) -> Vec3 {
    let light =
        linear(Vec3::new(red.into(), green.into(), blue.into()) / 255.0).lerp(Vec3::ONE, 0.2);
    light / light.dot(palette::LUMINANCE)
}

/// They join the stars in space, so they come apart as the camera leaves Sol.
pub fn draw_constellations(pairs: &[[Star; 2]], view: &View, opacity: f32, lines: &mut Vec<Line>) {
    lines.extend(pairs.iter().filter_map(|pair| {
        let [start, end] = pair.map(|star| view.offset_ly(star.position_ly));
        // Drawn between directions, since one star may be a hundred times as far as the other.
        let (start, end) = (start.normalize(), end.normalize());
        let gap = (GAP / start.distance(end)).min(0.3) / 2.0;
        let far_ly = 1.0 + view.focus.distance_ly;
        view.line(
            start.lerp(end, gap) * far_ly,
            end.lerp(start, gap) * far_ly,
            1.0,
            palette::CONSTELLATION.faded(opacity),
        )
    }));
}
