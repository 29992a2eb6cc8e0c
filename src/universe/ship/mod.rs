//! The ship, from outside or from the pilot's seat.

pub mod models;

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::curves::smoothstep;
use super::orrery::Orrery;
use super::view::View;
use crate::flight::{Flight, MAIN_KM_S2, Status};
use crate::render::{Lighting, Mesh, MeshInstance, Scene};
use crate::system::units::LY_KM;

const SHADOW_RADIUS_KM: f32 = 0.0068;
const FLAME_M: f32 = 13.0;
const GEAR_DOWN_KM: f64 = 0.5;

/// The ship, as a camera asks for it.
#[derive(Clone, Copy)]
pub struct ShipShot<'a> {
    pub flight: &'a Flight,
    /// The camera is then at [`models::EYE_M`].
    pub is_from_inside: bool,
    /// Real time, which makes the flames flicker.
    pub age_s: f64,
}

impl ShipShot<'_> {
    pub fn lighting(&self, orrery: &Orrery) -> Lighting {
        let pose = self.flight.pose();
        orrery.lighting(pose.body, orrery.system().to_galaxy * pose.state.position_km)
    }

    /// With its shadow and, at night, its lamp on any ground.
    pub fn draw(&self, orrery: &Orrery, view: &View, lighting: Lighting, scene: &mut Scene) {
        let pose = self.flight.pose();
        let position = orrery.position_from(pose.body, pose.state.position_km);
        let middle = (view.eye.to(position) * LY_KM).as_vec3();
        if let Some(world) = &mut scene.world {
            let cos_sun_zenith = -world.centre.normalize().dot(world.to_sun);
            world.ship = (middle, SHADOW_RADIUS_KM);
            world.lamp = 0.6 * smoothstep(0.02, -0.06, cos_sun_zenith);
        }

        let axes = Mat3::from_quat((orrery.system().to_galaxy * pose.attitude).as_quat()) * 0.001;
        let part = |mesh: &Arc<Mesh>, origin, axes| MeshInstance {
            mesh: Arc::clone(mesh),
            origin,
            axes,
            lighting,
        };
        if self.is_from_inside {
            return scene.meshes.insert(0, part(&models::CABIN, Vec3::ZERO, axes));
        }
        let mut parts = vec![part(&models::SHIP, middle, axes)];
        let is_low = self
            .flight
            .mooring(&pose)
            .is_some_and(|mooring| mooring.body == pose.body && mooring.gap_km < GEAR_DOWN_KM);
        if is_low && !matches!(self.flight.status(), Status::Wrecked(_)) {
            parts.push(part(&models::GEAR, middle, axes));
        }
        let power = (pose.thrust_km_s2.dot(pose.nose()) / MAIN_KM_S2) as f32;
        if power.abs() > 0.02 {
            let flicker = 1.0 + 0.06 * (53.0 * self.age_s as f32).sin();
            let length = FLAME_M * flicker * power.abs().sqrt().copysign(power);
            let nozzle = axes * Vec3::Z * models::NOZZLES_Z[usize::from(power > 0.0)];
            let stretch = Mat3::from_diagonal(Vec3::new(1.0, 1.0, length));
            parts.push(part(&models::FLAMES, middle + nozzle, axes * stretch));
        }
        scene.meshes.splice(..0, parts);
    }
}
