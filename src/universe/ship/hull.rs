//! The ship from outside, in metres.

use glam::{Affine3A, DVec3, Vec3};

use super::materials::*;
use crate::flight::GEAR_KM;
use crate::universe::mesh_builder::{Material, MeshBuilder};

/// Where the nozzles end, ahead and astern.
pub const NOZZLES_Z: [f32; 2] = [-1.5, 9.6];
/// Where the legs meet the hull.
pub const HIP_Y: f32 = -0.7;
const NACELLE_X: f32 = 3.3;
/// The ambient occlusion there. The ground below is in the ship's own shadow.
const UNDER_HULL: f32 = 0.75;

/// A section with a flat back and belly, and a chine between: its z, its half width, and the heights of those two.
fn section([z, half_width, top, bottom]: [f32; 4]) -> [Vec3; 12] {
    let half = [[0.36, 1.0], [0.62, 0.9], [0.9, 0.5], [1.0, 0.32], [0.88, 0.14], [0.6, 0.0]];
    std::array::from_fn(|index| {
        let [x, y] = half[index.min(11 - index)];
        Vec3::new(if index < 6 { x } else { -x } * half_width, bottom + y * (top - bottom), z)
    })
}

/// A section of a wing or a fin: where it starts and ends, and half its thickness.
fn foil(front: [f32; 3], back_z: f32, thickness: Vec3) -> [Vec3; 8] {
    let (front, back) = (Vec3::from(front), Vec3::from(front).with_z(back_z));
    [
        [0.0, 0.0],
        [0.07, 0.6],
        [0.35, 1.0],
        [0.8, 0.7],
        [1.0, 0.0],
        [0.8, -0.7],
        [0.35, -1.0],
        [0.07, -0.6],
    ]
    .map(|[along, out]| front.lerp(back, along) + thickness * out)
}

pub fn ship(mesh: &mut MeshBuilder) {
    fuselage(mesh);
    canopy(mesh);
    mesh.mirrored(|mesh| {
        wing(mesh);
        mesh.placed(Affine3A::from_translation(Vec3::X * NACELLE_X), nacelle);
    });
    for (side, lamp) in [(-1.0, RED_LAMP), (1.0, GREEN_LAMP)] {
        mesh.beam([9.35 * side, -0.97, 5.75], [9.35 * side, -0.97, 6.05], 0.11, lamp);
    }
}

fn fuselage(mesh: &mut MeshBuilder) {
    let nose = [[-11.6, 0.25, -0.35, -0.55], [-11.1, 0.65, -0.15, -0.7], [-10.0, 1.1, 0.1, -0.85]];
    let body = [
        nose[2],
        [-8.0, 1.7, 0.45, -1.0],
        [-5.2, 2.25, 0.85, -1.15],
        [-2.5, 2.6, 1.2, -1.25],
        [5.0, 2.7, 1.35, -1.25],
        [7.2, 2.2, 1.0, -0.95],
    ];
    mesh.loft(&nose.map(section), HEAT_SHIELD);
    mesh.loft(&body.map(section), HULL);
    mesh.loft(&[body[5], [8.0, 1.8, 0.75, -0.75]].map(section), STEEL);
    mesh.loft(
        &body.map(|[z, half_width, _, bottom]| {
            section([z, 0.9 * half_width, bottom + 0.5, bottom - 0.06])
        }),
        HEAT_SHIELD.occluded(0.5 * UNDER_HULL),
    );
    let spine =
        [[-3.6, 1.45, 1.85, 0.6], [0.5, 1.4, 1.8, 0.9], [5.0, 1.0, 1.6, 0.9], [6.4, 0.7, 1.2, 0.9]];
    mesh.loft(&spine.map(section), PLATE);
    mesh.cuboid([-0.22, 1.5, -3.4], [0.22, 1.865, -1.6], STRIPE);
    mesh.cuboid([-0.9, -0.45, 7.9], [0.9, 0.45, 8.15], DARK_STEEL);
    for fin in 0..12_u8 {
        let z = 1.2 + 0.3 * f32::from(fin);
        mesh.cuboid([-0.42, 1.3, z], [0.42, 1.9 - 0.014 * f32::from(fin), z + 0.07], DARK_STEEL);
    }
    // The docking collar, and the aerials.
    let upright = Affine3A::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    mesh.placed(Affine3A::from_translation(Vec3::new(0.0, 1.7, -0.4)) * upright, |mesh| {
        mesh.lathe::<20>(&[[0.72, 0.0], [0.66, 0.28], [0.52, 0.28], [0.5, 0.18]], STEEL);
    });
    mesh.beam([0.5, 1.5, 5.2], [0.55, 3.1, 5.9], 0.025, STEEL);
    mesh.beam([0.0, -0.45, -11.5], [0.0, -0.45, -12.0], 0.03, STEEL);
    mesh.beam([0.0, 1.3, 6.0], [0.0, 1.55, 6.0], 0.09, RED_LAMP);
    mesh.mirrored(|mesh| {
        mesh.beam([0.75, -0.75, -9.9], [0.8, -0.75, -9.5], 0.13, WHITE_LAMP);
        mesh.beam([1.75, 1.12, -1.5], [1.8, 1.25, 4.8], 0.07, STEEL);
        for z in [-8.9, -8.55, -8.2] {
            mesh.beam(
                [0.8, -0.1, z],
                [1.3 + 0.26 * (z + 8.9), 0.06 + 0.1 * (z + 8.9), z],
                0.1,
                DARK_STEEL,
            );
        }
        for z in [-4.2, -3.3, -2.4] {
            let x = 1.86 + 0.12 * (z + 4.2);
            mesh.beam([1.5, 0.1, z], [x, 0.5 + 0.1 * (z + 4.2), z], 0.2, STEEL);
            mesh.beam([1.5, 0.1, z], [x + 0.01, 0.51 + 0.1 * (z + 4.2), z], 0.15, GLASS);
        }
    });
}

fn canopy(mesh: &mut MeshBuilder) {
    let hoops = [
        [-7.9, 0.7, 0.52, 0.3],
        [-6.9, 1.05, 1.2, 0.35],
        [-5.6, 1.3, 1.68, 0.4],
        [-3.6, 1.4, 1.8, 0.6],
    ];
    let hoops = hoops.map(section);
    mesh.loft(&hoops, GLASS);
    for [near, far] in hoops.array_windows() {
        for corner in [0, 2, 9, 11] {
            mesh.beam(near[corner].into(), far[corner].into(), 0.045, PLATE);
        }
    }
    for hoop in [hoops[0], hoops[2]] {
        for corner in [9, 10, 11, 0, 1] {
            mesh.beam(hoop[corner].into(), hoop[(corner + 1) % 12].into(), 0.05, PLATE);
        }
    }
}

fn wing(mesh: &mut MeshBuilder) {
    let [root, crank] =
        [foil([2.0, -0.45, -6.0], 7.0, Vec3::Y * 0.5), foil([4.6, -0.6, 0.2], 6.9, Vec3::Y * 0.32)];
    let tip = foil([8.4, -0.9, 4.6], 7.3, Vec3::Y * 0.12);
    mesh.loft(&[root, crank, tip], HULL);
    mesh.loft(&[tip, foil([9.3, -0.97, 6.0], 8.1, Vec3::Y * 0.07)], STRIPE);
    for [from, to] in [[root, crank], [crank, tip]] {
        mesh.beam(from[0].into(), to[0].into(), 0.09, HEAT_SHIELD);
    }
    for [inner, outer] in [[4.7, 6.4], [6.5, 8.3]] {
        let flap = |x: f32| {
            foil([x, -0.6 - 0.079 * (x - 4.6), 6.5 + 0.1 * (x - 4.6)], 7.9, Vec3::Y * 0.11)
        };
        mesh.loft(&[flap(inner), flap(outer)], PLATE);
    }
    let fin = foil([4.2, 3.0, 6.4], 8.9, Vec3::X * 0.08);
    mesh.loft(&[foil([NACELLE_X, 0.9, 3.0], 8.0, Vec3::X * 0.16), fin], HULL);
    mesh.loft(&[fin, foil([4.45, 3.6, 7.4], 9.1, Vec3::X * 0.05)], STRIPE);
}

fn nacelle(mesh: &mut MeshBuilder) {
    let [ahead, astern] = NOZZLES_Z;
    mesh.lathe::<24>(
        &[[0.8, ahead + 0.5], [1.03, -0.1], [1.15, 1.0], [1.15, 6.2], [1.05, 6.8]],
        PLATE,
    );
    mesh.lathe::<24>(&[[1.16, 1.3], [1.16, 1.75]], STRIPE);
    mesh.lathe::<24>(
        &[[0.3, ahead + 0.4], [0.64, ahead], [0.7, ahead], [0.66, ahead + 0.6]],
        DARK_STEEL,
    );
    mesh.lathe::<24>(&[[0.8, 6.8], [0.78, 7.6], [0.5, 8.0]], DARK_STEEL);
    let outside = [[0.5, 7.9], [0.74, 8.4], [0.95, 9.0], [1.05, astern], [1.0, astern]];
    mesh.tube::<24>(&outside, SCORCHED);
    mesh.tube::<24>(&[outside[4], [0.9, 9.15]], SCORCHED.occluded(0.55));
    mesh.tube::<24>(&[[0.9, 9.15], [0.72, 8.7], [0.3, 8.3]], DARK_STEEL.occluded(0.85));
    mesh.lathe::<24>(&[[0.34, 8.2], [0.34, 8.35]], Material::lamp(0x3f86c8).dimmed(0.45));
    for (radius, z) in [(1.0, 7.1), (0.92, 7.5), (0.92, 8.75)] {
        mesh.tube::<24>(&[[0.78, z], [radius, z], [radius, z + 0.08], [0.78, z + 0.08]], STEEL);
    }
    mesh.around(10, |mesh, _| mesh.beam([0.98, 0.0, 6.7], [0.76, 0.0, 8.45], 0.045, STEEL));
}

/// One of the three, by its foot.
pub fn leg(mesh: &mut MeshBuilder, foot_m: DVec3) {
    let [plate, stripe, chrome, steel, hull, foil] =
        [PLATE, STRIPE, CHROME, STEEL, HULL, GOLD_FOIL].map(|it| it.occluded(UNDER_HULL));
    let ([x, _, z], ground) = (foot_m.as_vec3().to_array(), -1000.0 * GEAR_KM as f32);
    let (hip, ankle) = (Vec3::new(0.75 * x, HIP_Y, z - 0.3), Vec3::new(x, ground + 0.28, z));
    let knee = hip.lerp(ankle, 0.6);
    mesh.beam(hip.into(), knee.into(), 0.2, plate);
    mesh.beam(knee.into(), knee.lerp(ankle, 0.15).into(), 0.24, stripe);
    mesh.beam(knee.into(), ankle.into(), 0.11, chrome);
    for side in [-0.55, 0.55] {
        mesh.beam([0.7 * x + side, HIP_Y, z + 1.5], knee.into(), 0.065, steel);
    }
    mesh.cuboid([0.75 * x - 0.5, -1.7, z - 0.9], [0.75 * x - 0.45, HIP_Y, z + 1.0], hull);
    let upright = Affine3A::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    mesh.placed(Affine3A::from_translation(ankle.with_y(ground)) * upright, |mesh| {
        let pad = [[0.7, -0.12], [0.7, 0.04], [0.64, 0.1], [0.2, 0.22], [0.17, 0.42]];
        mesh.lathe::<16>(&pad, foil);
    });
}

/// Nested shells, from the nozzles to a z of 1, with shock diamonds down the middle.
pub fn plumes(mesh: &mut MeshBuilder) {
    mesh.mirrored(|mesh| {
        mesh.placed(Affine3A::from_translation(Vec3::X * NACELLE_X), |mesh| {
            for (width, length, rgb, strength) in
                [(1.5, 1.0, 0x5060ff, 0.3), (1.0, 0.7, 0x58a8ff, 0.5), (0.65, 0.3, 0xd8ecff, 0.9)]
            {
                let ring = |share: f32| {
                    [width * (0.65 + 1.5 * share) * (1.0 - share).powf(0.7), length * share]
                };
                mesh.glow::<16>(ring, |share| strength * (1.0 - share).powi(2), rgb);
            }
            for diamond in 0..4_u8 {
                let (start, size) =
                    (0.1 + 0.11 * f32::from(diamond), 1.0 - 0.18 * f32::from(diamond));
                let ring = |share: f32| [1.6 * size * share * (1.0 - share), start + 0.09 * share];
                mesh.glow::<12>(ring, |_| 0.7 * size, 0xe8f2ff);
            }
        });
    });
}

/// The shock round a ship that is entering air, whose way is along -z.
pub fn bow_shock(mesh: &mut MeshBuilder) {
    for (width, standoff, rgb, strength) in
        [(13.0, 14.0, 0xff4818, 0.35), (10.0, 13.0, 0xff9030, 0.7), (6.5, 12.4, 0xffe0b0, 1.0)]
    {
        let ring =
            |share: f32| [width * (2.0 * share - share * share), 46.0 * share * share - standoff];
        mesh.glow::<24>(ring, |share| strength * (1.0 - share).powi(4), rgb);
    }
}
