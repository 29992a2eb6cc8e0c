//! Planets and moons as an observer sees them: points of light by their magnitudes, which a telescope
//! resolves into discs.

use std::f32::consts::PI;

use glam::{FloatExt, Vec3};

use super::{LEAST_GLOBE_RADIUS_PT, MARKER_RADIUS_PT, SystemFrame};
use crate::render::PointLight;
use crate::universe::curves::smoothstep;
use crate::universe::sky::{self, full_moons};
use crate::universe::surface::Look;
use crate::universe::vision::Vision;

/// A disc keeps some of its point's glare up to this radius, so that it does not dim as it resolves.
const GLARING_RADIUS_PT: f32 = 16.0;
const MOST_GLARE: f32 = 14.0;
/// A disc must outshine the day's sky, which is drawn far brighter beside it than it is.
const GAIN_BY_DAY: f32 = 2.2;
/// It falls steeply with the phase, or it would show round a crescent's dark side.
const FULL_MOONS_HALO: f32 = 20_000.0;
/// A body has a label once its flux is between these.
const NAMED_FLUX: [f32; 2] = [1.0, 2.0];

/// The light of a body that does not shine.
#[derive(Clone, Copy)]
pub(super) struct Reflection {
    /// In radiance times square points.
    flux: f32,
    /// The flux that a bright moon keeps behind its disc, for the halo.
    halo: f32,
    radius_pt: f32,
}

impl Reflection {
    /// Multiplies the light on its globe.
    pub fn glare(self, vision: Vision) -> f32 {
        let radiance = self.flux / (PI * self.radius_pt.max(MARKER_RADIUS_PT).powi(2));
        1.0.lerp(GAIN_BY_DAY, 1.0 - vision.darkness())
            + radiance.min(MOST_GLARE) * smoothstep(GLARING_RADIUS_PT, 0.0, self.radius_pt).powi(3)
    }

    /// From 0 while it is too faint to be seen to 1.
    pub fn visibility(self) -> f32 {
        smoothstep(NAMED_FLUX[0], NAMED_FLUX[1], self.flux).max(self.resolved_share())
    }

    /// How far its point of light is bright. A point's halo falls as the fourth power of the distance.
    pub fn halo_pt(self) -> f32 {
        (self.flux * (1.0 - self.resolved_share())).sqrt().sqrt()
    }

    fn resolved_share(self) -> f32 {
        smoothstep(LEAST_GLOBE_RADIUS_PT, MARKER_RADIUS_PT, self.radius_pt)
    }
}

impl SystemFrame<'_> {
    /// It has no flux for a camera, or out of view.
    pub(super) fn reflection(&self, index: usize) -> Reflection {
        let seen = &self.seen[index];
        let is_seen = self.vision.weight > 0.0
            && index != self.shot.followed
            && self.system.bodies[index].abs_mag.is_none()
            && self.view.may_show(seen.from_eye_ly.normalize().as_vec3(), 0.01);
        let magnitude = is_seen.then(|| self.orrery.magnitude(index, self.eye_ly())).flatten();
        let flux = magnitude.map_or(0.0, |magnitude| self.vision.body_flux(magnitude, self.view));
        let moons = magnitude.map_or(0.0, full_moons).min(1.0);
        let halo = FULL_MOONS_HALO * moons.powf(1.5) * self.vision.weight * self.vision.darkness();
        Reflection { flux, halo, radius_pt: seen.radius_pt }
    }

    pub(super) fn point_light(
        &self,
        index: usize,
        reflection: Reflection,
        opacity: f32,
    ) -> Option<PointLight> {
        let flux = opacity * reflection.flux * (1.0 - reflection.resolved_share()).powi(2)
            + reflection.halo * smoothstep(GLARING_RADIUS_PT, 0.0, reflection.radius_pt);
        (flux > 0.0).then(|| PointLight {
            position: self.seen[index].from_eye_ly.as_vec3(),
            flux: flux
                * sky::tint(Look::of(&self.system.bodies[index]).marker()).lerp(Vec3::ONE, 0.2),
            glare_pt: 0.0,
        })
    }
}
