//! How brightly the picture glows: in full from afar, and as a faint band from among the stars.

use std::sync::Arc;

use glam::{DVec2, FloatExt};

use super::Lod;
use crate::render::Glow;
use crate::universe::curves::log_smoothstep;
use crate::universe::view::View;
use crate::universe::world::World;

/// The ceiling keeps labels legible even in the core.
const WITHIN: Exposure = Exposure { gain: 0.012, ceiling: 0.045, depth_compression: 0.1 };
const SKY: Exposure = Exposure { gain: 0.038, ceiling: 0.09, depth_compression: 0.0 };
const AFAR: Exposure = Exposure { gain: 1.25, ceiling: 12.0, depth_compression: 0.62 };
/// From afar where every star is drawn, and the glow is only a backdrop to them.
const BACKDROP: Exposure = Exposure { gain: 0.08, ceiling: 0.04, depth_compression: 0.8 };

/// From among the stars the glow is a dim haze, so it is drawn at a lower resolution.
const AMONG_STARS_FINENESS: f32 = 0.45;

#[derive(Clone, Copy)]
struct Exposure {
    gain: f32,
    ceiling: f32,
    depth_compression: f32,
}

impl Exposure {
    fn towards(self, other: Self, share: f32) -> Self {
        let geometric = |from: f32, to: f32| from * (to / from).powf(share);
        Self {
            gain: geometric(self.gain, other.gain),
            ceiling: geometric(self.ceiling, other.ceiling),
            depth_compression: self.depth_compression.lerp(other.depth_compression, share),
        }
    }
}

pub fn glow(world: &World, view: &View, lod: &Lod) -> Glow {
    let away = log_smoothstep(0.004, 0.8, view.focus.distance_ly / world.width_ly());
    let Exposure { gain, ceiling, depth_compression } = WITHIN
        .towards(BACKDROP.towards(AFAR, lod.glow_weight), away)
        .towards(SKY, lod.sky_weight * lod.glow_weight);
    let structure =
        log_smoothstep(0.002, 0.02, view.focus.distance_ly / world.width_ly()).max(lod.sky_weight);
    Glow {
        picture: Arc::clone(&world.glow),
        eye: view.eye.coarse_ly.as_vec3(),
        extent: DVec2::from(world.galaxy.extent_ly()).as_vec2(),
        thickness: world.galaxy.thickness_ly() as f32,
        gain,
        ceiling,
        depth_compression,
        mottling: lod.sky_weight * lod.glow_weight,
        fineness: lod.quality.fineness() * AMONG_STARS_FINENESS.lerp(1.0, structure),
    }
}
