//! The stars as they look from inside a system: by apparent magnitude, and joined into constellations.

use glam::Vec3;

use super::curves::{levelled, smoothstep};
use super::palette;
use super::view::View;
use crate::galaxy::{Star, clear_reach_ly};
use crate::render::{Colour, Line};

pub const NAKED_EYE_LIMIT: f32 = 6.6;
const FADE_PAST_LIMIT: f32 = 0.2;
const LARGEST_RADIUS_PT: f32 = 7.0;
/// The gaps between a constellation's line and its two stars, summed, in radians.
const GAP: f64 = 0.012;

/// A star's radius and opacity.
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

/// The eye sees paler colours than the map's.
pub fn colour(Colour([red, green, blue, _]): Colour) -> Colour {
    let pale = Vec3::new(red.into(), green.into(), blue.into()).lerp(Vec3::splat(255.0), 0.3);
    Colour::rgb(pale.x as u8, pale.y as u8, pale.z as u8)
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
