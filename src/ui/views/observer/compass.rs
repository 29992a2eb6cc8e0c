//! The true horizon, with its ticks and its compass points.

use glam::{DVec2, Vec2};

use crate::render::{Colour, DrawList};
use crate::state::{Observer, format};
use crate::ui::views::captions::Captions;
use crate::universe::View;
use crate::universe::curves::log_smoothstep;

const COLOUR: Colour = Colour::rgb(255, 228, 185);
const TICK_STEP_DEG: usize = 15;
const POINT_STEP_DEG: usize = 45;
/// Of a plain tick, and of a compass point's.
const TICKS_PT: [f32; 2] = [3.0, 7.0];
/// Between these heights the limb sinks far below the level, which then marks nothing.
const FADES_KM: [f64; 2] = [20.0, 200.0];

/// The line itself is for the night, when the ground cannot be told from the sky.
pub fn draw(
    observer: &Observer,
    view: &View,
    darkness: f32,
    captions: &mut Captions<'_>,
    list: &mut DrawList,
) {
    let opacity =
        observer.arrival() * log_smoothstep(FADES_KM[1], FADES_KM[0], observer.stance().height_km);
    if opacity == 0.0 {
        return;
    }
    let point_angle = view.projection.pixel_angle() * view.projection.px_per_point;
    let at = |azimuth_deg: usize, below_pt: f32| {
        let altitude = -f64::from(below_pt * point_angle);
        observer.horizon().direction(DVec2::new((azimuth_deg as f64).to_radians(), altitude))
    };
    for azimuth_deg in (0..360_usize).step_by(TICK_STEP_DEG) {
        let is_point = azimuth_deg.is_multiple_of(POINT_STEP_DEG);
        let [top, foot] = [0.0, TICKS_PT[usize::from(is_point)]].map(|pt| at(azimuth_deg, pt));
        let next = at(azimuth_deg + TICK_STEP_DEG, 0.0);
        list.markers.extend(view.line(top, next, 1.0, COLOUR.faded(0.16 * darkness * opacity)));
        list.markers.extend(view.line(top, foot, 1.0, COLOUR.faded(0.5 * opacity)));
        if let Some(point_pt) = view.projection.project(foot.as_vec3()).filter(|_| is_point) {
            let name = format::compass_point(azimuth_deg as f64);
            // By day a faint one would be lost.
            let strength = if name.len() == 1 { 1.0 } else { 1.0 - 0.4 * darkness };
            captions.centre(name, point_pt + 9.0 * Vec2::Y, COLOUR.faded(strength * opacity));
        }
    }
}
