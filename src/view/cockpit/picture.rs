//! The view from the ship, as a draw list. The sky and far bodies are the map's and the orrery's; a near
//! world, and the ship itself, make the scene.

use std::sync::Arc;

use glam::{DQuat, DVec3, Mat3, Quat, UVec2, Vec3};

use super::daylight::{self, Overhead};
use super::ground::Ground;
use super::{Cockpit, models};
use crate::flight::{Flight, GEAR_KM, MAIN_KM_S2, Pose, Status};
use crate::render::{DrawList, Lighting, Mesh, NearWorld, Solid, Typesetter};
use crate::system::Nature;
use crate::system::units::LY_KM;
use crate::view::camera::View;
use crate::view::curves::{log_smoothstep, smoothstep};
use crate::view::system::Orrery;
use crate::view::system::surface::{Look, linear};
use crate::view::{Camera, Map, Quality};

/// Over the map's.
const WIDENING: f32 = 1.4;
/// In radii: the ground fades in over the globe, and then the globe's rim fades out behind it.
const HANDOVER: [f32; 3] = [2.7, 2.3, 2.0];
/// A lumpy body is no globe, so its ground takes over this many times farther out.
const LUMPY_REACH: f32 = 16.0;
const SHADOW_RADIUS_KM: f32 = 0.0068;
/// The map's camera circles a focus. Any that is ahead will do, but a nearer one is too small for f32.
const FOCUS_KM: f64 = 100.0;
const FLAME_M: f32 = 13.0;
/// The chase camera looks down at the ship by this much, in radians.
const CHASE_PITCH: f64 = 0.2;

const DOCKED_YAW: f64 = 2.4;

/// Where the camera is, for one frame. Its vectors are along the system's axes.
pub(super) struct Eye {
    pub view: View,
    pub pose: Pose,
    /// From the ship's middle.
    pub offset_km: DVec3,
    pub to_galaxy: DQuat,
}

impl Eye {
    /// From the eye to a place that is given from the body that attracts the ship, along the galaxy's axes.
    pub fn to(&self, place_km: DVec3) -> DVec3 {
        self.to_galaxy * (place_km - self.pose.state.position_km - self.offset_km)
    }
}

impl Cockpit {
    pub(in crate::view) fn draw(
        &mut self,
        map: &mut Map,
        size_px: UVec2,
        px_per_point: f32,
        covered: &[egui::Rect],
        typesetter: &mut Typesetter,
    ) -> Option<DrawList> {
        let flight = map.ship.clone()?;
        let (pose, star) = (flight.pose(), flight.space().system.star);
        self.orrery.take_if(|orrery| orrery.system.star != star);
        let mut orrery = self
            .orrery
            .take()
            .unwrap_or_else(|| Orrery::new(&map.world().galaxy, &star, flight.date()));
        orrery.followed = pose.body;
        orrery.set_date(flight.date());

        let eye = self.eye(&flight, &orrery, size_px, px_per_point);
        let mut list = map.draw_sky(&eye.view);
        let world = self.near_world(&flight, &orrery, &eye, map.quality);
        orrery.faded = world.as_ref().map(|(body, _, globe)| (*body, *globe));
        orrery.draw(&eye.view, false, &mut list);

        let place_km = eye.to_galaxy * pose.state.position_km;
        let mut lighting = orrery.lighting(pose.body, place_km);
        if let Some((body, world, _)) = world {
            if let Some(air) = world.air.filter(|_| body == pose.body) {
                let height_km = flight.space().height_km(
                    body,
                    pose.state.position_km + eye.offset_km,
                    pose.time_s,
                ) as f32;
                let overhead = Overhead {
                    air,
                    radius_km: world.radius,
                    height_km,
                    up: -lighting.to_world,
                    to_sun: world.to_sun,
                };
                overhead.veil(&mut list);
                lighting = overhead.on(lighting);
            }
            list.scene.world = Some(world);
        }
        self.orrery = Some(orrery);
        if self.tunnel.hides_view() {
            list = DrawList::new(list.lens);
        } else if self.shows_markers {
            self.draw_markers(map, &flight, &eye, covered, typesetter, &mut list);
        }
        self.tunnel.draw((eye.to_galaxy * pose.attitude).as_quat(), &mut list);
        list.scene.solids.splice(..0, self.ship_solids(&flight, &eye, lighting));
        self.mount = (!self.is_outside).then(|| (eye.to_galaxy * pose.attitude).as_quat());
        Some(list)
    }

    fn eye(&self, flight: &Flight, orrery: &Orrery, size_px: UVec2, px_per_point: f32) -> Eye {
        let (space, pose) = (flight.space(), flight.pose());
        let pitch = self.look.y - if self.is_outside { CHASE_PITCH } else { 0.0 };
        // Behind a docked ship there is only station.
        let about_face = if self.is_outside && matches!(flight.status(), Status::Docked(_)) {
            DOCKED_YAW
        } else {
            0.0
        };
        let facing = pose.attitude
            * DQuat::from_rotation_y(about_face - self.look.x)
            * DQuat::from_rotation_x(pitch);
        let mut offset_km = if self.is_outside {
            facing * DVec3::new(0.0, 0.06, 1.0) * self.chase_km
        } else {
            pose.attitude * models::EYE_M.as_dvec3() / 1000.0
        };
        let eye_km = pose.state.position_km + offset_km;
        if eye_km.length() < space.well(pose.body).top_km {
            let sunk_km = -(space.clearance_km(pose.body, eye_km, pose.time_s) + 0.4 * GEAR_KM);
            offset_km += eye_km.normalize() * sunk_km.max(0.0);
        }

        let to_galaxy = space.system.to_galaxy;
        let level = Camera {
            tilt: to_galaxy * facing,
            ..Camera::new(DVec3::ZERO, FOCUS_KM / LY_KM, 0.0, 0.0)
        };
        let mut camera = orrery.looking_at(pose.body, level);
        camera.shift(
            to_galaxy * (pose.state.position_km + offset_km) / LY_KM
                + camera.forward() * camera.distance_ly,
        );
        let mut view = camera.view(size_px, px_per_point);
        view.lens.half_extent *= WIDENING;
        Eye { view, pose, offset_km, to_galaxy }
    }

    /// The solid body that is near enough to be ground, as that, and how much of its globe still shows.
    fn near_world(
        &mut self,
        flight: &Flight,
        orrery: &Orrery,
        eye: &Eye,
        quality: Quality,
    ) -> Option<(usize, NearWorld, f32)> {
        let (space, pose) = (flight.space(), &eye.pose);
        let remoteness = |index: usize| {
            let reach =
                if space.well(index).terrain.as_ref()?.is_lumpy() { LUMPY_REACH } else { 1.0 };
            Some((
                index,
                (flight.relative_to(pose, index).position_km.length() / space.body(index).radius_km)
                    as f32
                    / reach,
            ))
        };
        let family = (0..space.system.bodies.len())
            .filter(|&body| body == pose.body || space.body(body).parent == Some(pose.body));
        let nearest = family.filter_map(remoteness).min_by(|a, b| a.1.total_cmp(&b.1));
        // It is begun well before it shows.
        let Some((index, remoteness)) =
            nearest.filter(|&(_, remoteness)| remoteness < 2.0 * HANDOVER[0])
        else {
            self.ground = None;
            return None;
        };
        self.ground.take_if(|ground| !ground.is_of(space, index));
        let ground = self.ground.get_or_insert_with(|| Ground::new(Arc::clone(space), index));

        let (body, orientation) = (space.body(index), space.orientation(index, pose.time_s));
        let eye_km = flight.relative_to(pose, index).position_km + eye.offset_km;
        let clearance_km = space.clearance_km(index, eye_km, pose.time_s);
        let patches = ground.patches(
            &eye.view,
            orientation.inverse() * eye_km,
            eye.to_galaxy * orientation,
            clearance_km,
            quality,
        );
        let opacity = smoothstep(HANDOVER[0], HANDOVER[1], remoteness);
        let (look, (to_sun, sunlight)) = (Look::of(body), orrery.sun_at(index, DVec3::ZERO));
        let up = (eye.to_galaxy * eye_km.normalize()).as_vec3();
        let world = NearWorld {
            centre: (eye.to_galaxy * -eye_km).as_vec3(),
            orientation: (eye.to_galaxy * orientation).as_quat(),
            radius: body.equatorial_radius_km() as f32,
            roundness: body.roundness as f32,
            patches,
            air: space.well(index).air.map(|air| daylight::sky_air(body, air)),
            to_sun,
            sunlight: sunlight
                * (1.0 - squint(body.nature) * smoothstep(HANDOVER[2], 1.1, remoteness)),
            cloud_colour: if look.is_overcast {
                linear(look.colours[1])
            } else {
                Vec3::splat(0.86)
            },
            cloud_cover: log_smoothstep(14.0, 70.0, clearance_km.max(1.0)),
            glow: look.glow
                * if body.nature == Nature::Terran {
                    log_smoothstep(1.0, 30.0, clearance_km.max(0.1))
                } else {
                    1.0
                },
            ship: (eye.to(pose.state.position_km).as_vec3(), SHADOW_RADIUS_KM),
            lamp: 0.6 * smoothstep(0.02, -0.06, up.dot(to_sun)),
            opacity,
        };
        (opacity > 0.0 && ground.has_faces())
            .then(|| (index, world, smoothstep(HANDOVER[2], HANDOVER[1], remoteness)))
    }

    fn ship_solids(&self, flight: &Flight, eye: &Eye, lighting: Lighting) -> Vec<Solid> {
        let attitude: Quat = (eye.to_galaxy * eye.pose.attitude).as_quat();
        let axes = Mat3::from_quat(attitude) * 0.001;
        let solid = |mesh: &Arc<Mesh>, origin, axes| Solid {
            mesh: Arc::clone(mesh),
            origin,
            axes,
            lighting,
        };
        if !self.is_outside {
            return vec![solid(&models::CABIN, Vec3::ZERO, axes)];
        }
        let middle = eye.to(eye.pose.state.position_km).as_vec3();
        let mut solids = vec![solid(&models::SHIP, middle, axes)];
        let is_low = flight
            .mooring(&eye.pose)
            .is_some_and(|mooring| mooring.body == eye.pose.body && mooring.gap_km < 0.5);
        if is_low && !matches!(flight.status(), Status::Wrecked(_)) {
            solids.push(solid(&models::GEAR, middle, axes));
        }
        let power = (eye.pose.thrust_km_s2.dot(eye.pose.nose()) / MAIN_KM_S2) as f32;
        if power.abs() > 0.02 {
            let flicker = 1.0 + 0.06 * (53.0 * self.age_s as f32).sin();
            let length = FLAME_M * flicker * power.abs().sqrt().copysign(power);
            let nozzle = axes * Vec3::Z * models::NOZZLES_Z[usize::from(power > 0.0)];
            solids.push(solid(
                &models::FLAMES,
                middle + nozzle,
                axes * Mat3::from_diagonal(Vec3::new(1.0, 1.0, length)),
            ));
        }
        solids
    }
}

/// How much the eye narrows when such ground fills the view.
fn squint(nature: Nature) -> f32 {
    match nature {
        Nature::Terran | Nature::Ocean | Nature::Hazy | Nature::Greenhouse | Nature::Lava => 0.0,
        _ => 0.45,
    }
}
