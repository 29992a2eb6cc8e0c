//! The ship from outside and from the pilot's seat, in metres.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Vec3};

use crate::flight::{FEET_M, GEAR_KM};
use crate::render::Mesh;
use crate::universe::mesh_builder::{Material, MeshBuilder};

/// The pilot's eye, from the ship's middle.
pub const EYE_M: Vec3 = Vec3::new(0.0, 1.3, -5.5);
/// Where the nozzles end, ahead and astern.
pub const NOZZLES_Z: [f32; 2] = [-1.5, 9.6];
/// From the eye: the middle of the terminal's picture. It faces the pilot.
pub const TERMINAL_M: Vec3 = Vec3::new(0.66, -0.385, -0.9);
pub const TERMINAL_WIDTH_M: f32 = 0.27;
/// The window's lower edge, as a slope down from the eye.
pub const SILL_SLOPE: f32 = 0.335;

const HULL: Material = Material(0xc4c8cc, 0);
const PLATE: Material = Material(0x7e868f, 0);
const METAL: Material = Material(0x3c4148, 0);
const STRIPE: Material = Material(0xd0702a, 0);
const GLASS: Material = Material(0x16324a, 30);
const DASH: Material = Material(0x23282e, 40);
const TRIM: Material = Material(0x39414a, 40);
const GREEN: Material = Material(0x48d888, 255);
const AMBER: Material = Material(0xe8a040, 255);
const RED: Material = Material(0xff4838, 255);
const NACELLE_X: f32 = 3.3;

pub static SHIP: LazyLock<Arc<Mesh>> = LazyLock::new(|| built(ship));
pub static GEAR: LazyLock<Arc<Mesh>> = LazyLock::new(|| built(gear));
/// From the origin to a z of 1.
pub static FLAMES: LazyLock<Arc<Mesh>> = LazyLock::new(|| built(flames));
/// Its origin is the pilot's eye.
pub static CABIN: LazyLock<Arc<Mesh>> = LazyLock::new(|| built(cabin));

fn built(build: fn(&mut MeshBuilder)) -> Arc<Mesh> {
    let mut mesh = MeshBuilder::default();
    build(&mut mesh);
    mesh.into_mesh()
}

/// A section with a flat back and belly: its z, half width, and the heights of those.
fn section([z, half_width, top, bottom]: [f32; 4]) -> [Vec3; 6] {
    let waist = 0.3 * top + 0.7 * bottom;
    [[-0.5, top], [0.5, top], [1.0, waist], [0.65, bottom], [-0.65, bottom], [-1.0, waist]]
        .map(|[x, y]| Vec3::new(x * half_width, y, z))
}

/// A section of a wing or a fin: where it starts and ends, and half its thickness.
fn foil(front: [f32; 3], back_z: f32, thickness: Vec3) -> [Vec3; 4] {
    let (front, back) = (Vec3::from(front), Vec3::from(front).with_z(back_z));
    [front, front.lerp(back, 0.6) + thickness, back, front.lerp(back, 0.6) - thickness]
}

fn ship(mesh: &mut MeshBuilder) {
    let hull = [
        [-11.5, 0.5, -0.3, -0.6],
        [-8.0, 1.7, 0.45, -1.0],
        [-2.5, 2.6, 1.2, -1.25],
        [5.0, 2.7, 1.35, -1.25],
        [8.0, 1.9, 0.8, -0.8],
    ];
    mesh.loft(&hull.map(section), HULL);
    mesh.loft(
        &[[-7.8, 0.7, 0.5, 0.3], [-5.8, 1.3, 1.65, 0.4], [-3.6, 1.4, 1.8, 0.6]].map(section),
        GLASS,
    );
    mesh.loft(
        &[[-3.6, 1.45, 1.85, 0.6], [0.5, 1.4, 1.8, 0.9], [6.0, 0.9, 1.4, 0.9]].map(section),
        PLATE,
    );
    mesh.cuboid([-0.25, 1.5, -3.4], [0.25, 1.87, 0.4], STRIPE);
    mesh.cuboid([-0.9, -0.45, 7.9], [0.9, 0.45, 8.2], METAL);
    mesh.mirrored(|mesh| {
        let tip = foil([8.4, -0.9, 4.6], 7.9, Vec3::Y * 0.12);
        mesh.loft(&[foil([2.0, -0.45, -5.0], 7.0, Vec3::Y * 0.5), tip], HULL);
        mesh.loft(&[tip, foil([9.3, -0.97, 6.0], 8.1, Vec3::Y * 0.07)], STRIPE);
        let fin = foil([4.2, 3.0, 6.4], 8.9, Vec3::X * 0.08);
        mesh.loft(&[foil([NACELLE_X, 0.9, 3.0], 8.0, Vec3::X * 0.16), fin], PLATE);
        mesh.loft(&[fin, foil([4.45, 3.6, 7.4], 9.1, Vec3::X * 0.05)], STRIPE);
        mesh.placed(Affine3A::from_translation(Vec3::X * NACELLE_X), |mesh| {
            let [ahead, astern] = NOZZLES_Z;
            mesh.lathe::<12>(&[[0.8, ahead + 0.5], [1.15, 1.0], [1.15, 7.0], [0.9, 8.2]], PLATE);
            mesh.lathe::<12>(&[[0.7, ahead], [0.6, 0.0], [0.7, 8.2], [1.05, astern]], METAL);
            mesh.lathe::<12>(
                &[[0.72, astern - 0.1], [0.72, astern + 0.03]],
                Material(0x3f86c8, 200),
            );
        });
    });
    mesh.cuboid([-9.5, -1.05, 6.8], [-9.25, -0.85, 7.3], RED);
    mesh.cuboid([9.25, -1.05, 6.8], [9.5, -0.85, 7.3], GREEN);
}

fn gear(mesh: &mut MeshBuilder) {
    let foot_y = -1000.0 * GEAR_KM as f32;
    for [x, _, z] in FEET_M.map(|foot| foot.as_vec3().to_array()) {
        mesh.beam([0.75 * x, -0.8, z - 0.3], [x, foot_y + 0.1, z], 0.16, METAL);
        mesh.beam([0.6 * x, -0.9, z + 1.3], [x, foot_y + 0.4, z], 0.09, PLATE);
        mesh.cuboid([x - 0.5, foot_y - 0.15, z - 0.7], [x + 0.5, foot_y + 0.16, z + 0.7], METAL);
    }
}

fn flames(mesh: &mut MeshBuilder) {
    mesh.mirrored(|mesh| {
        mesh.placed(Affine3A::from_translation(Vec3::X * NACELLE_X), |mesh| {
            mesh.lathe::<12>(&[[0.75, 0.0], [0.85, 0.08], [0.7, 0.25]], Material(0xf0f8ff, 255));
            mesh.lathe::<12>(&[[0.7, 0.25], [0.42, 0.55]], Material(0xa8d4ff, 255));
            mesh.lathe::<12>(&[[0.42, 0.55], [0.0, 1.0]], Material(0x5a9cf0, 255));
        });
    });
}

fn cabin(mesh: &mut MeshBuilder) {
    // The sill runs round the pilot, from dead ahead to behind the shoulder.
    const SILL: [[f32; 2]; 5] =
        [[0.0, -1.15], [0.5, -1.15], [1.02, -0.98], [1.25, -0.2], [1.05, 0.8]];
    const SILL_Y: f32 = -1.15 * SILL_SLOPE - 0.012;
    let slice = |[x, z]: [f32; 2]| {
        [
            [1.0, SILL_Y],
            [0.93, SILL_Y - 0.012],
            [0.9, SILL_Y - 0.03],
            [0.68, SILL_Y - 0.17],
            [0.68, -1.2],
            [1.0, -1.2],
        ]
        .map(|[share, y]| Vec3::new(x * share, y, z * share))
    };
    mesh.cuboid([-1.3, -1.25, -1.2], [1.3, -1.2, 0.9], DASH);
    mesh.cuboid([-1.1, -1.2, 0.8], [1.1, 0.75, 0.9], TRIM);
    mesh.mirrored(|mesh| {
        mesh.loft(&SILL.map(slice), DASH);
        for &[[x0, z0], [x1, z1]] in SILL.array_windows() {
            mesh.beam([x0, SILL_Y, z0], [x1, SILL_Y, z1], 0.012, TRIM);
            mesh.beam(
                [0.9 * x0, SILL_Y - 0.028, 0.9 * z0],
                [0.9 * x1, SILL_Y - 0.028, 0.9 * z1],
                0.002,
                Material(0x2f8f66, 255),
            );
        }
        let roof = [[0.0, 0.66, -0.86], [0.6, 0.62, -0.78], [0.62, 0.72, 0.8]];
        mesh.beam([1.02, SILL_Y, -0.98], roof[1], 0.024, TRIM);
        mesh.beam(roof[0], roof[1], 0.024, TRIM);
        mesh.beam(roof[1], roof[2], 0.024, TRIM);
        mesh.beam([1.25, SILL_Y, -0.2], [0.61, 0.68, 0.1], 0.022, TRIM);
        for (lamp, material) in (0_u8..).zip([GREEN, GREEN, AMBER, GREEN]) {
            let x = 0.3 + 0.035 * f32::from(lamp);
            mesh.cuboid([x, SILL_Y - 0.012, -1.085], [x + 0.018, SILL_Y - 0.004, -1.07], material);
        }
    });
}
