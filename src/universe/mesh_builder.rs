//! Builds small flat-shaded meshes.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use crate::render::{Mesh, MeshVertex};

/// A colour as 0xRRGGBB, and how emissive it is, from 0 to 255.
#[derive(Clone, Copy)]
pub struct Material(pub u32, pub u8);

#[derive(Default)]
pub struct MeshBuilder {
    vertices: Vec<MeshVertex>,
    /// Applied to whatever is added next.
    transform: Affine3A,
}

impl MeshBuilder {
    pub fn into_mesh(self) -> Arc<Mesh> {
        Arc::new(Mesh(self.vertices))
    }

    pub fn placed(&mut self, transform: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer * transform;
        build(self);
        self.transform = outer;
    }

    /// Builds it twice, the second time mirrored in x.
    pub fn mirrored(&mut self, build: impl Fn(&mut Self)) {
        build(self);
        self.placed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)), build);
    }

    /// A convex face, wound so that its normal points away from `behind`.
    pub fn face(&mut self, corners: &[Vec3], behind: Vec3, Material(rgb, glow): Material) {
        let corners: Vec<Vec3> =
            corners.iter().map(|&corner| self.transform.transform_point3(corner)).collect();
        let fan = || corners[1..].array_windows().map(|&[one, next]| [corners[0], one, next]);
        let normal: Vec3 = fan().map(|[first, one, next]| (one - first).cross(next - first)).sum();
        let Some(normal) = normal.try_normalize() else { return };
        let normal =
            normal * normal.dot(corners[0] - self.transform.transform_point3(behind)).signum();
        let [_, red, green, blue] = rgb.to_be_bytes();
        self.vertices.extend(fan().flatten().map(|position| MeshVertex {
            position,
            normal,
            colour: [red, green, blue, glow],
        }));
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

    /// Round the z axis: a radius and a z for each ring.
    pub fn lathe<const N: usize>(&mut self, profile: &[[f32; 2]], material: Material) {
        let ring = |&[radius, z]: &[f32; 2]| -> [Vec3; N] {
            std::array::from_fn(|step| {
                (Vec2::from_angle(TAU * (step as f32 + 0.5) / N as f32) * radius).extend(z)
            })
        };
        self.loft(&profile.iter().map(ring).collect::<Vec<_>>(), material);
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
            mesh.lathe::<6>(&[[radius, 0.0], [radius, length]], material);
        });
    }
}
