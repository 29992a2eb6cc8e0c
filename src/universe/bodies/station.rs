//! A station as meshes, in metres. Its size comes from what a ship would hit.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Mat3, Vec3};

use super::SystemFrame;
use crate::render::{Lighting, Mesh, MeshInstance};
use crate::system::station::{
    self, HUB_HALF_LENGTH_KM, HUB_RADIUS_KM, RIM_DEPTH_KM, SPOKE_HALF_WIDTH_KM,
    WHEEL_HALF_WIDTH_KM, WHEEL_RADIUS_KM,
};
use crate::system::units::LY_KM;
use crate::universe::mesh_builder::{Material, MeshBuilder};
use crate::universe::orrery::is_behind;

const HULL: Material = Material(0xb9bec4, 0);
const PLATE: Material = Material(0x8b929b, 0);
const DARK: Material = Material(0x30353c, 0);
const SOLAR: Material = Material(0x27407a, 0);
const STRIPE: Material = Material(0xd0702a, 0);
const WINDOW: Material = Material(0xffdf9e, 230);
const DOCK_LIGHT: Material = Material(0x5cff9a, 255);
const BAY: Material = Material(0x4a6a80, 110);
const FLOODLIGHT: Vec3 = Vec3::new(0.15, 0.155, 0.17);
const RIM_SEGMENTS: u32 = 64;

static HUB: LazyLock<Arc<Mesh>> = LazyLock::new(hub);
static WHEEL: LazyLock<Arc<Mesh>> = LazyLock::new(wheel);

impl SystemFrame<'_> {
    pub(super) fn station_meshes(&self, index: usize) -> Vec<MeshInstance> {
        let (body, seen) = (&self.system.bodies[index], &self.seen[index]);
        let Some(host) = body.parent else { return Vec::new() };
        let (origin_km, from_host_km) = (
            seen.from_eye_ly * LY_KM,
            self.orrery.to_galaxy(body.offset_km(self.orrery.date())) * LY_KM,
        );
        // A globe has no depth to hide it with.
        if seen.radius_pt < 1.0
            || is_behind(origin_km, origin_km - from_host_km, self.system.bodies[host].radius_km)
        {
            return Vec::new();
        }
        let orientation = self.orrery.orientation(index);
        let parts = [
            (&HUB, orientation),
            (&WHEEL, orientation * station::wheel_orientation(self.orrery.date())),
        ];
        let instance = |(mesh, orientation): (&LazyLock<Arc<Mesh>>, glam::DQuat)| MeshInstance {
            mesh: Arc::clone(mesh),
            origin: origin_km.as_vec3(),
            axes: Mat3::from_quat(orientation.as_quat()) * 0.001,
            lighting: Lighting { ambient: FLOODLIGHT, ..self.orrery.lighting(host, from_host_km) },
        };
        parts.map(instance).into()
    }
}

fn metres(km: f64) -> f32 {
    1000.0 * km as f32
}

/// Shapes are lathe about z, and the hub lies along y.
fn along_hub(build: impl FnOnce(&mut MeshBuilder)) -> Arc<Mesh> {
    let mut mesh = MeshBuilder::default();
    mesh.placed(Affine3A::from_rotation_x(FRAC_PI_2), build);
    mesh.into_mesh()
}

fn around(mesh: &mut MeshBuilder, count: u32, build: impl Fn(&mut MeshBuilder, u32)) {
    for step in 0..count {
        mesh.placed(Affine3A::from_rotation_z(TAU * step as f32 / count as f32), |mesh| {
            build(mesh, step);
        });
    }
}

fn hub() -> Arc<Mesh> {
    let (radius, end) = (metres(HUB_RADIUS_KM), metres(HUB_HALF_LENGTH_KM));
    let half = |mesh: &mut MeshBuilder| {
        mesh.lathe::<16>(
            &[
                [0.75 * radius, 0.0],
                [0.75 * radius, 40.0],
                [radius, 55.0],
                [radius, end - 22.0],
                [0.8 * radius, end - 4.0],
            ],
            HULL,
        );
        mesh.lathe::<16>(&[[radius + 0.4, 70.0], [radius + 0.4, 80.0]], STRIPE);
        mesh.lathe::<16>(&[[0.6 * radius, end - 5.0], [0.6 * radius, end - 3.5]], DARK);
        mesh.cuboid([-11.0, -19.0, end - 4.0], [11.0, 19.0, end - 3.2], BAY);
        mesh.mirrored(|mesh| {
            mesh.cuboid([11.0, -20.0, end - 4.0], [11.6, 20.0, end - 2.0], WINDOW);
        });
        for rail in [-14.0, -7.0, 0.0, 7.0, 14.0] {
            mesh.cuboid([-11.0, rail - 0.25, end - 4.0], [11.0, rail + 0.25, end - 3.0], DARK);
        }
        around(mesh, 16, |mesh, _| {
            mesh.cuboid(
                [0.66 * radius, -1.2, end - 4.0],
                [0.66 * radius + 2.4, 1.2, end - 2.0],
                DOCK_LIGHT,
            );
            mesh.cuboid([radius - 2.0, -6.0, 90.0], [radius - 0.9, 6.0, 93.0], WINDOW);
        });
    };
    along_hub(|mesh| {
        half(mesh);
        mesh.placed(Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0)), half);
    })
}

fn wheel() -> Arc<Mesh> {
    let (outer, half_width, spoke) =
        (metres(WHEEL_RADIUS_KM), metres(WHEEL_HALF_WIDTH_KM), metres(SPOKE_HALF_WIDTH_KM));
    let inner = outer - metres(RIM_DEPTH_KM);
    let section = |side: f32| {
        let bevel = 11.0;
        let upper = [
            [inner, half_width - bevel],
            [inner + bevel, half_width],
            [outer - bevel, half_width],
            [outer, half_width - bevel],
        ];
        let point = |step: usize| {
            let [radius, z] = upper[step.min(7 - step)];
            Vec3::new(
                radius,
                side * radius * (TAU / 2.0 / RIM_SEGMENTS as f32).tan(),
                if step < 4 { z } else { -z },
            )
        };
        std::array::from_fn::<_, 8, _>(point)
    };
    along_hub(|mesh| {
        mesh.lathe::<16>(&[[52.0, -26.0], [58.0, -16.0], [58.0, 16.0], [52.0, 26.0]], PLATE);
        around(mesh, RIM_SEGMENTS, |mesh, step| {
            let material = match step % 16 {
                0 => STRIPE,
                4 | 8 | 12 => PLATE,
                _ => HULL,
            };
            mesh.loft(&[section(-1.0), section(1.0)], material);
            for (deck, y) in [(17.0, -13.0), (17.0, 3.0), (29.0, -5.0)] {
                mesh.cuboid(
                    [inner + deck, y, -half_width - 0.3],
                    [inner + deck + 3.0, y + 10.0, half_width + 0.3],
                    WINDOW,
                );
            }
            mesh.cuboid([inner - 0.5, -15.0, -17.0], [inner + 1.0, 15.0, 17.0], SOLAR);
        });
        around(mesh, 4, |mesh, _| {
            mesh.beam([50.0, 0.0, 0.0], [inner + 2.0, 0.0, 0.0], 0.8 * spoke, HULL);
            for at in [120.0, 200.0, 280.0] {
                mesh.beam([at, 0.0, 0.0], [at + 16.0, 0.0, 0.0], spoke, PLATE);
            }
        });
    })
}
