//! How brightly the picture glows: in full from afar, and as a faint band from among the stars.

use std::sync::Arc;

use glam::{DVec2, FloatExt};

use super::detail::Detail;
use crate::render::Glow;
use crate::view::World;
use crate::view::camera::View;
use crate::view::curves::log_smoothstep;

/// Gain and ceiling from among the stars. The ceiling keeps labels legible even in the core.
const WITHIN: [f32; 2] = [0.03, 0.016];
/// Gain and ceiling with the whole galaxy in view.
const AFAR: [f32; 2] = [1.15, 6.0];
/// The same where every star is drawn, and the glow is only a backdrop to them.
const BACKDROP: [f32; 2] = [0.16, 0.06];

pub fn glow(world: &World, view: &View, detail: &Detail) -> Glow {
    let away = log_smoothstep(0.003, 0.9, view.camera.distance_ly / world.width_ly());
    let [gain, ceiling] = [0, 1].map(|part| {
        let afar = BACKDROP[part].ln().lerp(AFAR[part].ln(), detail.vastness);
        WITHIN[part].ln().lerp(afar, away * away).exp()
    });
    Glow {
        picture: Arc::clone(&world.glow),
        eye: view.eye_ly.as_vec3(),
        extent: DVec2::from(world.galaxy.extent_ly()).as_vec2(),
        thickness: world.galaxy.thickness_ly() as f32,
        gain,
        ceiling,
    }
}
