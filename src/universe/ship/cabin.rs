//! The cockpit, in metres from the pilot's eye.

use glam::{Affine3A, Quat, Vec3};

use super::materials::{AMBER_LAMP, CHROME, DARK_STEEL, GOLD_FOIL, GREEN_LAMP, STEEL, STRIPE};
use super::models::{SCREEN_POINT_M, SCREENS_M, SCREENS_PT, SILL_SLOPE};
use crate::galaxy::random::mix;
use crate::universe::mesh_builder::{Material, MeshBuilder};

const DASH: Material = Material::paint(0x2a2e35, 0.6).plated(0.3).occluded(0.6);
const FRAME: Material = Material::paint(0x6c7076, 0.38).occluded(0.4);
const PADDING: Material = Material::paint(0x2c2824, 0.8);
const BEZEL: Material = Material::paint(0x1c1e22, 0.45).occluded(0.6);
const SCREEN: Material = Material::paint(0x020403, 0.9);
const STRIP_LAMP: Material = Material::lamp(0xa8d8ff).dimmed(0.4);
const KEY: Material = Material::paint(0x5c6066, 0.5).occluded(0.6);

/// The sill runs round the pilot, from dead ahead to behind the shoulder.
const SILL: [[f32; 2]; 5] = [[0.0, -1.15], [0.5, -1.15], [1.02, -0.98], [1.25, -0.2], [1.05, 0.8]];
const SILL_Y: f32 = -1.15 * SILL_SLOPE - 0.012;
const ROOF: [[f32; 3]; 3] = [[0.0, 0.66, -0.86], [0.6, 0.62, -0.78], [0.62, 0.72, 0.8]];

pub fn cabin(mesh: &mut MeshBuilder) {
    mesh.cuboid([-1.3, -1.25, -1.2], [1.3, -1.2, 0.9], DASH);
    mesh.cuboid([-1.1, -1.2, 0.8], [1.1, 0.75, 0.9], FRAME);
    mesh.cuboid([-0.36, -1.0, 0.76], [0.36, 0.45, 0.8], DASH);
    mesh.cuboid([-0.27, -0.85, -0.25], [0.27, -0.72, 0.3], PADDING);
    mesh.cuboid([-0.27, -0.8, 0.25], [0.27, -0.2, 0.38], PADDING);
    screens(mesh);
    mesh.mirrored(|mesh| {
        dashboard(mesh);
        frame(mesh);
        // An armrest, with a stick.
        mesh.cuboid([0.33, -1.2, -0.45], [0.5, -0.62, 0.2], DASH);
        mesh.beam([0.415, -0.62, -0.34], [0.41, -0.54, -0.36], 0.008, CHROME);
        mesh.beam([0.41, -0.55, -0.36], [0.4, -0.44, -0.39], 0.02, PADDING);
    });
    // Floodlights under the sill, and one overhead.
    for x in [-0.72, 0.72] {
        mesh.bake_lamp(Vec3::new(x, -0.3, -0.72), 0.012);
    }
    mesh.bake_lamp(Vec3::new(0.0, 0.45, -0.3), 0.025);
}

/// Their housing. What they show is drawn with the panels.
fn screens(mesh: &mut MeshBuilder) {
    const RIM: f32 = 0.011;
    let Vec3 { x: left, y: top, z } = SCREENS_M;
    let [right, bottom] =
        [left + SCREENS_PT.x * SCREEN_POINT_M, top - SCREENS_PT.y * SCREEN_POINT_M];
    let profile =
        [[top + RIM, z], [bottom - 0.06, z], [bottom - 0.06, z - 0.2], [top - 0.09, z - 0.2]];
    mesh.loft(&[left - RIM, right + RIM].map(|x| profile.map(|[y, z]| Vec3::new(x, y, z))), BEZEL);
    mesh.cuboid([left, bottom, z], [right, top, z + 0.001], SCREEN);
    let corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
    for [from, to] in corners.array_windows() {
        let [from, to] = [from, to].map(|&[x, y]| {
            let outwards = Vec3::new(x - left.midpoint(right), y - top.midpoint(bottom), 0.0)
                .signum()
                .with_z(0.0);
            (Vec3::new(x, y, z) + 0.6 * RIM * outwards).to_array()
        });
        mesh.beam(from, to, 0.45 * RIM, DARK_STEEL);
    }
    // A hood keeps the sun off them, and each side has a grip.
    mesh.cuboid(
        [left - 0.03, top + RIM, z - 0.03],
        [right + 0.03, top + RIM + 0.009, z + 0.012],
        PADDING,
    );
    mesh.cuboid([left, top + RIM - 0.0015, z], [right, top + RIM, z + 0.008], STRIP_LAMP);
    for x in [left - 0.036, right + RIM] {
        mesh.cuboid([x, bottom - 0.06, z - 0.05], [x + 0.025, top + RIM, z + 0.002], DASH);
        for key in 0..6_u8 {
            let y = top - 0.018 - 0.028 * f32::from(key);
            let material = if key == 1 { AMBER_LAMP.dimmed(0.4) } else { KEY };
            mesh.cuboid([x + 0.005, y, z], [x + 0.02, y + 0.014, z + 0.008], material);
        }
    }
    for key in 0..24_u8 {
        let x = left + 0.012 + 0.0405 * f32::from(key);
        let material = if key % 7 == 2 { GREEN_LAMP.dimmed(0.35) } else { KEY };
        mesh.cuboid([x, bottom - 0.04, z], [x + 0.026, bottom - 0.024, z + 0.006], material);
    }
}

fn dashboard(mesh: &mut MeshBuilder) {
    let profile =
        [[1.0, 0.0], [0.93, -0.012], [0.9, -0.03], [0.68, -0.17], [0.68, -0.8], [1.0, -0.8]];
    let slice =
        |[x, z]: [f32; 2]| profile.map(|[share, y]| Vec3::new(x * share, SILL_Y + y, z * share));
    let slices = SILL.map(slice);
    mesh.loft(&slices, DASH);
    for (seed, [start, end]) in (0..).zip(slices.array_windows()) {
        mesh.beam(start[0].into(), end[0].into(), 0.012, FRAME);
        mesh.beam(start[3].into(), end[3].into(), 0.014, PADDING);
        mesh.beam(start[2].into(), end[2].into(), 0.003, STEEL);
        demister(mesh, [start[0], start[1]], [end[0], end[1]]);
        let (along, length) = (end[3] - start[3]).normalize_and_length();
        let (up_slope, depth) =
            (start[2] - start[3]).reject_from_normalized(along).normalize_and_length();
        let axes = glam::Mat3::from_cols(along, up_slope, along.cross(up_slope));
        let count = (length / 0.16) as u32;
        // The screens hide the first stretch, but for its last panel.
        for index in if seed == 0 { count - 1 } else { 0 }..count {
            let middle = (index as f32 + 0.5) / count as f32;
            let place = start[3].lerp(end[3], middle).midpoint(start[2].lerp(end[2], middle));
            let transform = Affine3A::from_mat3_translation(axes, place);
            mesh.placed(transform, |mesh| {
                switch_panel(mesh, 0.4 * depth, mix(8 * seed + u64::from(index)));
            });
        }
    }
}

/// A row of slots along the sill, between two of its sections.
fn demister(mesh: &mut MeshBuilder, start: [Vec3; 2], end: [Vec3; 2]) {
    let count = (start[0].distance(end[0]) / 0.022) as u8;
    for slot in (0..count).filter(|slot| slot % 9 != 0) {
        let corner = |[along, across]: [f32; 2]| {
            let share = (f32::from(slot) + along) / f32::from(count);
            start[0].lerp(end[0], share).lerp(start[1].lerp(end[1], share), across)
                + 0.001 * Vec3::Y
        };
        let corners = [[0.0, 0.3], [0.5, 0.3], [0.5, 0.9], [0.0, 0.9]].map(corner);
        mesh.face(&corners, corners[0] - Vec3::Y, SCREEN);
    }
}

/// It lies in the xy plane.
fn switch_panel(mesh: &mut MeshBuilder, half_depth: f32, seed: u64) {
    mesh.cuboid([-0.072, -half_depth, 0.0], [0.072, half_depth, 0.006], BEZEL);
    for place in 0..16_u8 {
        let x = 0.033 * (f32::from(place % 4) - 1.5);
        let y = 0.46 * half_depth * (f32::from(place / 4) - 1.5);
        let mut key = |legend| {
            mesh.cuboid([x - 0.012, y - 0.008, 0.0], [x + 0.012, y + 0.008, 0.012], KEY);
            let corners = [[-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|[right, up]| Vec3::new(x + 0.008 * right, y + 0.001 + 0.004 * up, 0.0125));
            mesh.face(&corners, Vec3::ZERO, legend);
        };
        match (mix(seed + u64::from(place / 4)) % 4, mix(seed ^ u64::from(place)) % 7) {
            (0, _) => {
                mesh.beam([x, y, 0.0], [x, y, 0.01], 0.007, DARK_STEEL);
                mesh.beam([x, y, 0.0], [x, y + 0.008, 0.028], 0.0022, CHROME);
            }
            (1, 0..4) => mesh.beam([x, y, 0.0], [x, y, 0.02], 0.01, KEY),
            (_, 0 | 1) => key(GREEN_LAMP.dimmed(0.5)),
            (_, 2) => key(AMBER_LAMP.dimmed(0.6)),
            _ => key(FRAME),
        }
    }
}

fn frame(mesh: &mut MeshBuilder) {
    let [front, side] = [SILL[2], SILL[3]].map(|[x, z]| [x, SILL_Y, z]);
    for (start, end) in
        [(front, ROOF[1]), (ROOF[0], ROOF[1]), (ROOF[1], ROOF[2]), (side, [0.61, 0.68, 0.1])]
    {
        let (way, length) = (Vec3::from(end) - Vec3::from(start)).normalize_and_length();
        // Its z runs along it, and its y faces the pilot.
        let inwards = -Vec3::from(start).reject_from_normalized(way).normalize();
        let turn = Quat::from_mat3(&glam::Mat3::from_cols(inwards.cross(way), inwards, way));
        let transform = Affine3A::from_rotation_translation(turn, start.into());
        mesh.placed(transform, |mesh| pillar(mesh, length));
    }
}

/// A channel along z, open towards y, with ribs across it and a loom of cables inside.
fn pillar(mesh: &mut MeshBuilder, length: f32) {
    let bays = (length / 0.13).round();
    let bay = length / bays;
    mesh.mirrored(|mesh| mesh.beam([0.036, -0.012, 0.0], [0.036, -0.012, length], 0.008, PADDING));
    for (x, radius, sleeve) in
        [(-0.009, 0.0045, STRIPE.plated(0.0)), (0.0, 0.003, GOLD_FOIL), (0.008, 0.004, PADDING)]
    {
        mesh.beam([x, 0.002, 0.0], [x, 0.002, length], radius, sleeve);
    }
    for index in 0..bays as u8 {
        let (start, end) = (bay * f32::from(index), bay * f32::from(index + 1));
        mesh.cuboid([-0.02, -0.02, start], [0.02, -0.004, end], BEZEL);
        mesh.mirrored(|mesh| {
            mesh.cuboid([0.018, -0.02, start], [0.031, 0.016, end - 0.001], FRAME);
            mesh.beam([0.0245, 0.0, start + 0.011], [0.0245, 0.023, start + 0.011], 0.004, CHROME);
        });
        mesh.cuboid(
            [-0.033, -0.005, start],
            [0.033, 0.02, start + 0.022],
            if index == 1 { STRIPE.plated(0.0) } else { DARK_STEEL },
        );
        if index % 3 == 2 {
            mesh.cuboid([-0.019, 0.0, start + 0.034], [0.019, 0.014, end - 0.012], FRAME);
            mesh.cuboid([-0.003, 0.0, start + 0.044], [0.003, 0.016, end - 0.022], STRIP_LAMP);
        }
    }
    mesh.cuboid([-0.045, -0.02, -0.03], [0.045, 0.026, 0.045], DASH);
}
