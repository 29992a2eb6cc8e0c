//! The ship, from outside or from the pilot's seat.

mod cabin;
mod dust;
mod hull;
pub(super) mod materials;
pub mod models;

use std::sync::Arc;

use glam::{DVec3, Mat3, Quat, Vec3};

use super::curves::smoothstep;
use super::orrery::Orrery;
use super::view::View;
use crate::flight::{FEET_M, Flight, GEAR_KM, MAIN_KM_S2, Pose, Status};
use crate::render::{Gas, Lighting, Mesh, MeshInstance, Scene};
use crate::system::units::LY_KM;

const PLUME_M: f32 = 24.0;
/// The air round the ship starts to glow at the first speed, if it drags by the second, in km/s and km/s².
const GLOWING_FROM: [f32; 2] = [1.2, 2e-4];
const GEAR_DOWN_KM: f64 = 0.5;
const MOST_LEG_TRAVEL_M: f32 = 0.9;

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

    /// With its lamp on any ground at night.
    pub fn draw(&self, orrery: &Orrery, view: &View, lighting: Lighting, scene: &mut Scene) {
        let pose = self.flight.pose();
        let position = orrery.position_from(pose.body, pose.state.position_km);
        let middle = (view.eye.to(position) * LY_KM).as_vec3();
        if let Some(world) = &mut scene.world {
            let planet = &world.planet;
            world.ship = Some(planet.orientation.inverse() * middle);
            world.lamp =
                0.6 * smoothstep(-0.08, -0.16, planet.eye.normalize().dot(planet.sun.direction));
        }

        let axes = Mat3::from_quat((orrery.system().to_galaxy * pose.attitude).as_quat()) * 0.001;
        let part = |mesh: &Arc<Mesh>, origin, axes| MeshInstance {
            mesh: Arc::clone(mesh),
            origin,
            axes,
            lighting,
            gas: None,
        };
        let glow = |mesh, origin, axes, glow| MeshInstance {
            gas: Some(Gas { glow, dust: 0.0 }),
            ..part(mesh, origin, axes)
        };
        scene.meshes.extend(dust::puffs(self, orrery, middle, lighting));
        let flicker = 1.0 + 0.06 * (53.0 * self.age_s as f32).sin();
        if self.is_from_inside {
            return scene.meshes.insert(0, part(&models::CABIN, Vec3::ZERO, axes));
        }
        let mut parts = vec![part(&models::SHIP, middle, axes)];
        if let Some(mooring) = self.flight.mooring(&pose)
            && mooring.gap_km < GEAR_DOWN_KM
            && !matches!(self.flight.status(), Status::Wrecked(_))
        {
            let is_at_station = self.flight.space().is_station(mooring.body);
            for (leg, foot_m) in models::LEGS.iter().zip(FEET_M) {
                let travel_m = if is_at_station { 0.0 } else { self.leg_travel_m(&pose, foot_m) };
                let growth = travel_m / (1000.0 * GEAR_KM as f32 + hull::HIP_Y);
                let stretch = Mat3::from_diagonal(Vec3::ONE + growth * Vec3::Y);
                parts.push(part(leg, middle - axes.y_axis * growth * hull::HIP_Y, axes * stretch));
            }
        }
        let power = (pose.thrust_km_s2.dot(pose.nose()) / MAIN_KM_S2) as f32;
        if power.abs() > 0.02 {
            let length = PLUME_M * flicker * power.abs().sqrt().copysign(power);
            let nozzle = axes * Vec3::Z * hull::NOZZLES_Z[usize::from(power > 0.0)];
            let stretch = Mat3::from_diagonal(Vec3::new(1.0, 1.0, length));
            parts.push(glow(&models::PLUMES, middle + nozzle, axes * stretch, 1.0));
        }
        if let Some((way, heat)) = self.entry(orrery) {
            let axes = Mat3::from_quat(Quat::from_rotation_arc(Vec3::NEG_Z, way)) * 0.001;
            let grown = Mat3::from_diagonal(Vec3::new(1.0, 1.0, 0.9 + 0.1 * heat * flicker));
            parts.push(glow(&models::BOW_SHOCK, middle, axes * grown, heat));
        }
        scene.meshes.splice(..0, parts);
    }

    /// How far a leg reaches out to meet uneven ground.
    fn leg_travel_m(&self, pose: &Pose, foot_m: DVec3) -> f32 {
        let sole_km =
            pose.state.position_km + pose.attitude * (foot_m / 1000.0 - GEAR_KM * DVec3::Y);
        let gap_km = self.flight.space().clearance_km(pose.body, sole_km, pose.time_s) + GEAR_KM;
        (1000.0 * gap_km as f32).clamp(0.0, MOST_LEG_TRAVEL_M)
    }

    /// Its way through air that it heats, and how fiercely, up to 1.
    fn entry(&self, orrery: &Orrery) -> Option<(Vec3, f32)> {
        let (pose, space) = (self.flight.pose(), self.flight.space());
        let wind_km_s = space.wind_km_s(pose.body, pose.state.position_km, pose.time_s);
        let (way, speed_km_s) = (pose.state.velocity_km_s - wind_km_s).normalize_and_length();
        let drag_km_s2 = space.drag(pose.body, pose.state, pose.time_s).length() as f32;
        let heat = smoothstep(GLOWING_FROM[0], 2.0 * GLOWING_FROM[0], speed_km_s as f32)
            * smoothstep(0.0, 3.0, (drag_km_s2 / GLOWING_FROM[1]).max(1.0).ln());
        (heat > 0.0).then(|| ((orrery.system().to_galaxy * way).as_vec3(), heat))
    }
}
