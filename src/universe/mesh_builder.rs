//! Builds small meshes, whose faces are flat unless they are turned on a lathe.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use crate::render::{Mesh, MeshVertex};

/// The rings of a shell of glowing gas.
const GLOW_RINGS: u8 = 10;

/// As [`MeshVertex`] has it. Each constructor takes a colour as 0xRRGGBB.
#[derive(Clone, Copy)]
pub struct Material {
    rgb: u32,
    glow: f32,
    roughness: f32,
    metalness: f32,
    plate_m: f32,
    occlusion: f32,
}

impl Material {
    pub const fn paint(rgb: u32, roughness: f32) -> Self {
        Self { rgb, glow: 0.0, roughness, metalness: 0.0, plate_m: 0.0, occlusion: 0.0 }
    }

    pub const fn metal(rgb: u32, roughness: f32) -> Self {
        Self { metalness: 1.0, ..Self::paint(rgb, roughness) }
    }

    pub const fn lamp(rgb: u32) -> Self {
        Self::paint(rgb, 0.3).dimmed(1.0)
    }

    pub const fn dimmed(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// In plates of about this size.
    pub const fn plated(self, plate_m: f32) -> Self {
        Self { plate_m, ..self }
    }

    /// With this share of the sky and the ground hidden from it.
    pub const fn occluded(self, occlusion: f32) -> Self {
        Self { occlusion, ..self }
    }

    fn vertex(self, position: Vec3, normal: Vec3) -> MeshVertex {
        let ([_, red, green, blue], level) =
            (self.rgb.to_be_bytes(), |share: f32| (255.0 * share) as u8);
        let finish =
            [self.roughness, self.metalness, 0.5 + 0.1 * self.plate_m.log2(), self.occlusion]
                .map(level);
        MeshVertex { position, normal, colour: [red, green, blue, level(self.glow)], finish }
    }
}

#[derive(Default)]
pub struct MeshBuilder {
    vertices: Vec<MeshVertex>,
    /// Applied to whatever is added next.
    transform: Affine3A,
}

impl MeshBuilder {
    pub fn build(build: impl FnOnce(&mut Self)) -> Arc<Mesh> {
        let mut mesh = Self::default();
        build(&mut mesh);
        let radius =
            mesh.vertices.iter().map(|vertex| vertex.position.length()).fold(0.0, f32::max);
        Arc::new(Mesh { vertices: mesh.vertices, radius })
    }

    /// Builds it so many times round the z axis.
    pub fn around(&mut self, count: u32, build: impl Fn(&mut Self, u32)) {
        for step in 0..count {
            self.placed(Affine3A::from_rotation_z(TAU * step as f32 / count as f32), |mesh| {
                build(mesh, step);
            });
        }
    }

    pub fn placed(&mut self, transform: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer * transform;
        build(self);
        self.transform = outer;
    }

    /// Builds it twice, the second time mirrored in x.
    pub fn mirrored(&mut self, build: impl Fn(&mut Self)) {
        self.mirrored_in(Vec3::X, build);
    }

    pub fn mirrored_in(&mut self, axis: Vec3, build: impl Fn(&mut Self)) {
        build(self);
        self.placed(Affine3A::from_scale(1.0 - 2.0 * axis), build);
    }

    /// A convex face, wound so that its normal points away from `behind`.
    pub fn face(&mut self, corners: &[Vec3], behind: Vec3, material: Material) {
        let corners: Vec<Vec3> =
            corners.iter().map(|&corner| self.transform.transform_point3(corner)).collect();
        let fan = || corners[1..].array_windows().map(|&[one, next]| [corners[0], one, next]);
        let normal: Vec3 = fan().map(|[first, one, next]| (one - first).cross(next - first)).sum();
        let Some(normal) = normal.try_normalize() else { return };
        let normal =
            normal * normal.dot(corners[0] - self.transform.transform_point3(behind)).signum();
        self.vertices.extend(fan().flatten().map(|position| material.vertex(position, normal)));
    }

    /// A closed skin over convex rings, each with as many points.
    pub fn loft<const N: usize>(&mut self, rings: &[[Vec3; N]], material: Material) {
        let middle = |ring: &[Vec3; N]| ring.iter().sum::<Vec3>() / N as f32;
        for [near, far] in rings.array_windows() {
            for (one, next) in (0..N).map(|one| (one, (one + 1) % N)) {
                self.face(
                    &[near[one], near[next], far[next], far[one]],
                    middle(near).midpoint(middle(far)),
                    material,
                );
            }
        }
        for (end, inner) in [(0, 1), (rings.len() - 1, rings.len() - 2)] {
            self.face(&rings[end], middle(&rings[inner]), material);
        }
    }

    /// Round the z axis, from a radius and a z for each ring. The profile runs with the outside on its
    /// right, as it does towards +z, and its ends are closed.
    pub fn lathe<const N: usize>(&mut self, profile: &[[f32; 2]], material: Material) {
        let [first, last] = [0, profile.len() - 1].map(|index| [0.0, profile[index][1]]);
        self.tube::<N>(&[&[first], profile, &[last]].concat(), material);
    }

    /// The same, with open ends.
    pub fn tube<const N: usize>(&mut self, profile: &[[f32; 2]], material: Material) {
        for &ends in profile.array_windows() {
            let normal = -(Vec2::from(ends[1]) - Vec2::from(ends[0])).normalize_or_zero().perp();
            self.band::<N>(ends.map(|ring| (ring, normal, material)));
        }
    }

    /// A smooth shell of gas round the z axis. Both functions take a share of its length.
    pub fn glow<const N: usize>(
        &mut self,
        ring: impl Fn(f32) -> [f32; 2],
        strength: impl Fn(f32) -> f32,
        rgb: u32,
    ) {
        let end = |index: u8| {
            let share = f32::from(index) / f32::from(GLOW_RINGS);
            let [before, after] =
                [-0.02, 0.02].map(|step: f32| Vec2::from(ring((share + step).clamp(0.0, 1.0))));
            (
                ring(share),
                -(after - before).normalize().perp(),
                Material::lamp(rgb).dimmed(strength(share)),
            )
        };
        (0..GLOW_RINGS).for_each(|index| self.band::<N>([end(index), end(index + 1)]));
    }

    /// Between two rings, each with its normal in the plane of the radius and z.
    fn band<const N: usize>(&mut self, ends: [([f32; 2], Vec2, Material); 2]) {
        let vertex = |(step, end): (usize, usize)| {
            let ([radius, z], normal, material) = ends[end];
            let outwards = Vec2::from_angle(TAU * (step as f32 + 0.5) / N as f32);
            material.vertex(
                self.transform.transform_point3((outwards * radius).extend(z)),
                self.transform.transform_vector3((outwards * normal.x).extend(normal.y)),
            )
        };
        let quad =
            |step| [(step, 0), (step + 1, 0), (step + 1, 1), (step, 0), (step + 1, 1), (step, 1)];
        let triangles: Vec<MeshVertex> = (0..N).flat_map(quad).map(vertex).collect();
        // A ring of no radius would make triangles of no area.
        let has_area =
            |[a, b, c]: &&[MeshVertex; 3]| a.position != b.position && b.position != c.position;
        self.vertices.extend(triangles.as_chunks().0.iter().filter(has_area).flatten());
    }

    /// A parallelogram with lamplight baked into it, as a glow at each place. Its normal is `across` × `along`.
    pub fn lamplit(
        &mut self,
        corner: Vec3,
        [across, along]: [Vec3; 2],
        material: Material,
        glow: impl Fn(Vec3) -> f32,
    ) {
        const CELLS: u8 = 32;
        let normal = self.transform.transform_vector3(across.cross(along)).normalize();
        for (x, y) in (0..CELLS).flat_map(|x| (0..CELLS).map(move |y| (x, y))) {
            self.vertices.extend([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(
                |(right, up)| {
                    let place = corner
                        + (across * f32::from(x + right) + along * f32::from(y + up))
                            / f32::from(CELLS);
                    material
                        .dimmed(glow(place))
                        .vertex(self.transform.transform_point3(place), normal)
                },
            ));
        }
    }

    /// Between opposite corners.
    pub fn cuboid(&mut self, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3], material: Material) {
        self.loft(
            &[z0, z1].map(|z| [[x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]].map(Vec3::from)),
            material,
        );
    }

    pub fn beam(&mut self, start: [f32; 3], end: [f32; 3], radius: f32, material: Material) {
        let (way, length) = (Vec3::from(end) - Vec3::from(start)).normalize_and_length();
        let transform = Affine3A::from_rotation_translation(
            glam::Quat::from_rotation_arc(Vec3::Z, way),
            start.into(),
        );
        self.placed(transform, |mesh| {
            mesh.lathe::<8>(&[[radius, 0.0], [radius, length]], material);
        });
    }
}
