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
    stern(mesh);
    mesh.mirrored(|mesh| {
        wing(mesh);
        fin(mesh);
        tank(mesh);
        mesh.placed(Affine3A::from_translation(Vec3::X * NACELLE_X), nacelle);
    });
    for (side, lamp) in [(-1.0, RED_LAMP), (1.0, GREEN_LAMP)] {
        mesh.placed(Affine3A::from_translation(Vec3::new(9.4 * side, -0.97, 0.0)), |mesh| {
            mesh.lathe::<12>(&[[0.03, 5.0], [0.11, 5.15], [0.13, 5.35]], lamp);
            mesh.lathe::<12>(&[[0.14, 5.35], [0.2, 5.9], [0.2, 7.8], [0.12, 8.4]], PLATE);
            mesh.lathe::<12>(&[[0.08, 8.4], [0.05, 8.52]], WHITE_LAMP);
            thrusters(mesh, Vec3::new(0.12 * side, 0.0, 7.2));
        });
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
    mesh.loft(&[body[5], [8.0, 1.8, 0.75, -0.75]].map(section), PLATE);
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

/// The airlock, with its lamps and a step.
fn stern(mesh: &mut MeshBuilder) {
    mesh.cuboid([-0.62, -0.62, 7.9], [0.62, 0.62, 8.1], DARK_STEEL);
    mesh.cuboid([-0.48, -0.52, 8.0], [0.48, 0.52, 8.16], HULL);
    mesh.beam([0.0, 0.2, 8.1], [0.0, 0.2, 8.19], 0.17, STEEL);
    mesh.beam([0.0, 0.2, 8.1], [0.0, 0.2, 8.2], 0.12, AMBER_LAMP.dimmed(0.5));
    mesh.cuboid([-0.7, -0.78, 7.9], [0.7, -0.7, 8.6], DARK_STEEL);
    mesh.mirrored(|mesh| {
        for band in 0..6_u8 {
            let (y, paint) =
                (0.2 * f32::from(band) - 0.6, [STRIPE, HEAT_SHIELD][usize::from(band % 2)]);
            mesh.cuboid([0.64, y, 7.9], [0.78, y + 0.2, 8.04], paint);
        }
        mesh.beam([0.56, -0.7, 8.5], [0.56, 0.3, 8.2], 0.025, CHROME);
        mesh.cuboid([0.25, 0.64, 7.9], [0.45, 0.7, 8.12], WHITE_LAMP.dimmed(0.8));
        for slat in 0..5_u8 {
            let y = 0.14 * f32::from(slat) - 0.5;
            mesh.cuboid([0.9, y, 7.9], [1.45, y + 0.06, 8.1], DARK_STEEL);
        }
        thrusters(mesh, Vec3::new(1.45, 0.8, 7.1));
    });
}

/// A block of four small nozzles, which turn the ship.
fn thrusters(mesh: &mut MeshBuilder, place: Vec3) {
    let sideways = Affine3A::from_rotation_y(std::f32::consts::FRAC_PI_2);
    mesh.placed(Affine3A::from_translation(place) * sideways, |mesh| {
        mesh.cuboid([-0.16; 3], [0.16; 3], GOLD_FOIL);
        mesh.around(4, |mesh, _| {
            mesh.placed(sideways, |mesh| mesh.lathe::<8>(&[[0.04, 0.16], [0.1, 0.38]], DARK_STEEL));
        });
    });
}

/// It lies in the valley between the fuselage and a nacelle.
fn tank(mesh: &mut MeshBuilder) {
    mesh.placed(Affine3A::from_translation(Vec3::new(2.2, 1.05, 0.0)), |mesh| {
        let dome = [[0.15, 0.0], [0.33, 0.12], [0.44, 0.32], [0.47, 0.55]];
        let ahead = dome.map(|[radius, z]| [radius, z - 0.6]);
        let astern = dome.into_iter().rev().map(|[radius, z]| [radius, 3.6 - z]);
        mesh.lathe::<16>(&ahead.into_iter().chain(astern).collect::<Vec<_>>(), GOLD_FOIL);
        for z in [0.2, 1.45, 2.7] {
            mesh.lathe::<16>(&[[0.5, z], [0.5, z + 0.12]], DARK_STEEL);
        }
        mesh.beam([0.0, 0.1, 3.5], [0.0, 0.1, 6.2], 0.08, STEEL);
        mesh.beam([0.0, 0.1, 6.2], [0.55, -0.4, 7.2], 0.08, STEEL);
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
    let bands = [(0.0, HULL), (0.52, PLATE), (0.66, HULL), (0.7, PLATE), (0.74, HULL)];
    mesh.loft(&[root, crank], HULL);
    banded(mesh, [crank, tip], &bands);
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
}

fn fin(mesh: &mut MeshBuilder) {
    let [root, tip] = [
        foil([NACELLE_X, 0.9, 3.0], 7.4, Vec3::X * 0.18),
        foil([4.45, 3.6, 7.4], 8.7, Vec3::X * 0.06),
    ];
    let bands =
        [(0.0, PLATE), (0.14, HULL), (0.62, PLATE), (0.66, HULL), (0.7, STRIPE), (0.94, PLATE)];
    banded(mesh, [root, tip], &bands);
    mesh.beam(root[0].into(), tip[0].into(), 0.06, HEAT_SHIELD);
    let rudder = |share: f32| {
        let hinge = root[4].lerp(tip[4], share);
        foil((hinge - 0.15 * Vec3::Z).into(), hinge.z + 0.7 - 0.3 * share, Vec3::X * 0.06)
    };
    mesh.loft(&[0.1, 0.46].map(rudder), PLATE);
    mesh.loft(&[0.48, 0.9].map(rudder), PLATE);
    mesh.beam((tip[0] - 0.7 * Vec3::Z).into(), (tip[4] + 0.4 * Vec3::Z).into(), 0.045, STEEL);
}

/// A loft between two sections, in paints that each start at a share of the way.
fn banded(mesh: &mut MeshBuilder, [from, to]: [[Vec3; 8]; 2], bands: &[(f32, Material)]) {
    let section = |share: f32| std::array::from_fn::<_, 8, _>(|at| from[at].lerp(to[at], share));
    for (index, &(start, paint)) in bands.iter().enumerate() {
        let end = bands.get(index + 1).map_or(1.0, |&(start, _)| start);
        mesh.loft(&[start, end].map(section), paint);
    }
}

fn nacelle(mesh: &mut MeshBuilder) {
    let [ahead, astern] = NOZZLES_Z;
    mesh.lathe::<24>(&[[0.8, ahead + 0.5], [1.03, -0.1], [1.15, 1.0], [1.15, 3.6]], HULL);
    mesh.lathe::<24>(&[[1.12, 3.6], [1.12, 6.2], [1.02, 6.8]], PLATE);
    mesh.lathe::<24>(&[[1.16, 1.3], [1.16, 1.75]], STRIPE);
    mesh.lathe::<24>(
        &[[0.3, ahead + 0.4], [0.64, ahead], [0.7, ahead], [0.66, ahead + 0.6]],
        DARK_STEEL,
    );
    mesh.lathe::<24>(&[[0.8, 6.8], [0.78, 7.6], [0.5, 8.0]], DARK_STEEL);
    let bell = [[0.5, 7.9], [0.74, 8.4], [0.89, 8.8], [0.98, 9.2], [1.03, astern]];
    mesh.tube::<24>(&bell[..3], TEMPERED);
    mesh.tube::<24>(&bell[2..], SCORCHED);
    mesh.tube::<24>(
        &[[1.03, astern - 0.1], [1.07, astern - 0.1], [1.07, astern], [0.98, astern]],
        STEEL,
    );
    mesh.tube::<24>(&[[0.98, astern], [0.9, 9.15]], SCORCHED.occluded(0.4));
    // The throat's light on the inside of the bell.
    let glowing = |glow| Material::paint(0x1c3c68, 0.9).dimmed(glow);
    let inside = [[0.9, 9.15], [0.81, 8.9], [0.68, 8.67], [0.5, 8.48], [0.3, 8.3]];
    for (ring, glow) in inside.windows(2).zip([0.04, 0.12, 0.3, 0.7]) {
        mesh.tube::<24>(ring, glowing(glow));
    }
    mesh.lathe::<24>(&[[0.3, 8.2], [0.3, 8.35]], Material::lamp(0x78b4f0).dimmed(0.8));
    mesh.around(20, |mesh, _| {
        mesh.beam([0.89, 0.0, 8.8], [1.04, 0.0, astern - 0.05], 0.022, DARK_STEEL);
        mesh.beam([0.965, 0.0, astern - 0.02], [0.66, 0.0, 8.67], 0.018, DARK_STEEL);
    });
    mesh.around(6, |mesh, _| mesh.cuboid([1.1, -0.2, 4.6], [1.22, 0.2, 6.0], DARK_STEEL));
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
