//! The cockpit, in metres from the pilot's eye.

use glam::{Affine3A, Quat, Vec3};

use super::materials::{AMBER_LAMP, CHROME, DARK_STEEL, GREEN_LAMP, STEEL, STRIPE};
use super::models::{SCREEN_POINT_M, SCREENS_M, SCREENS_PT, SILL_SLOPE};
use crate::galaxy::random::mix;
use crate::universe::mesh_builder::{Material, MeshBuilder};

const DASH: Material = Material::paint(0x363b42, 0.55).plated(0.22).occluded(0.65);
const FRAME: Material = Material::paint(0x787470, 0.35).plated(0.16).occluded(0.45);
const PADDING: Material = Material::paint(0x2c2824, 0.8);
const BEZEL: Material = Material::paint(0x1c1e22, 0.45).occluded(0.6);
const SCREEN: Material = Material::paint(0x020403, 0.9);
const KEY: Material = Material::paint(0x70747a, 0.5).occluded(0.6);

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
        mesh.beam(from, to, 0.45 * RIM, FRAME);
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
        let (along, length) = (end[3] - start[3]).normalize_and_length();
        let (up_slope, depth) =
            (start[2] - start[3]).reject_from_normalized(along).normalize_and_length();
        let axes = glam::Mat3::from_cols(along, up_slope, along.cross(up_slope));
        let count = (length / 0.16) as u32;
        for index in 0..count {
            let middle = (index as f32 + 0.5) / count as f32;
            let place = start[3].lerp(end[3], middle).midpoint(start[2].lerp(end[2], middle));
            let transform = Affine3A::from_mat3_translation(axes, place);
            mesh.placed(transform, |mesh| {
                switch_panel(mesh, 0.4 * depth, mix(8 * seed + u64::from(index)));
            });
        }
    }
}

/// It lies in the xy plane.
fn switch_panel(mesh: &mut MeshBuilder, half_depth: f32, seed: u64) {
    mesh.cuboid([-0.072, -half_depth, 0.0], [0.072, half_depth, 0.006], BEZEL);
    for place in 0..16_u8 {
        let x = 0.033 * (f32::from(place % 4) - 1.5);
        let y = 0.46 * half_depth * (f32::from(place / 4) - 1.5);
        let mut key = |material| {
            mesh.cuboid([x - 0.011, y - 0.007, 0.0], [x + 0.011, y + 0.007, 0.012], material);
        };
        match (mix(seed + u64::from(place / 4)) % 4, mix(seed ^ u64::from(place)) % 7) {
            (0, _) => {
                mesh.beam([x, y, 0.0], [x, y, 0.01], 0.007, DARK_STEEL);
                mesh.beam([x, y, 0.0], [x, y + 0.008, 0.028], 0.0022, CHROME);
            }
            (1, 0..4) => mesh.beam([x, y, 0.0], [x, y, 0.02], 0.01, KEY),
            (_, 0 | 1) => key(GREEN_LAMP.dimmed(0.35)),
            (_, 2) => key(AMBER_LAMP.dimmed(0.4)),
            _ => key(KEY),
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
        mesh.placed(Affine3A::from_rotation_translation(turn, start.into()), |mesh| {
            let ring = |z| {
                [
                    [-0.027, -0.02],
                    [0.027, -0.02],
                    [0.027, 0.004],
                    [0.014, 0.02],
                    [-0.014, 0.02],
                    [-0.027, 0.004],
                ]
                .map(|[x, y]| Vec3::new(x, y, z))
            };
            mesh.loft(&[ring(-0.02), ring(length + 0.02)], FRAME);
            mesh.cuboid([-0.032, -0.02, 0.0], [0.032, -0.008, length], BEZEL);
            mesh.cuboid([-0.029, -0.02, 0.1], [0.029, 0.022, 0.125], STRIPE);
            mesh.beam([0.03, 0.012, 0.0], [0.03, 0.012, length], 0.005, PADDING);
            mesh.beam([-0.03, 0.012, 0.0], [-0.03, 0.012, length], 0.005, PADDING);
            for bolt in 1..(length / 0.09) as u8 {
                let z = 0.09 * f32::from(bolt) + 0.06;
                mesh.beam([0.0, 0.0, z], [0.0, 0.022, z], 0.006, BEZEL);
                mesh.beam([0.0, 0.0, z], [0.0, 0.025, z], 0.0035, CHROME);
            }
        });
    }
}
