//! Builds small flat-shaded meshes.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use crate::render::{Mesh, MeshVertex};

/// 0xRRGGBB, and how much of that is its own light.
#[derive(Clone, Copy)]
pub struct Paint(pub u32, pub u8);

#[derive(Default)]
pub struct Shape {
    vertices: Vec<MeshVertex>,
    /// Of whatever is added next.
    placing: Affine3A,
}

impl Shape {
    pub fn into_mesh(self) -> Arc<Mesh> {
        Arc::new(Mesh(self.vertices))
    }

    pub fn placed(&mut self, placing: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.placing;
        self.placing = outer * placing;
        build(self);
        self.placing = outer;
    }

    /// Once as it is, and once with x the other way.
    pub fn mirrored(&mut self, build: impl Fn(&mut Self)) {
        build(self);
        self.placed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)), build);
    }

    /// A convex face that looks away from a point.
    pub fn face(&mut self, corners: &[Vec3], behind: Vec3, Paint(rgb, glow): Paint) {
        let corners: Vec<Vec3> =
            corners.iter().map(|&corner| self.placing.transform_point3(corner)).collect();
        let fan = || corners[1..].array_windows().map(|&[one, next]| [corners[0], one, next]);
        let normal: Vec3 = fan().map(|[first, one, next]| (one - first).cross(next - first)).sum();
        let Some(normal) = normal.try_normalize() else { return };
        let normal =
            normal * normal.dot(corners[0] - self.placing.transform_point3(behind)).signum();
        let [_, red, green, blue] = rgb.to_be_bytes();
        self.vertices.extend(fan().flatten().map(|position| MeshVertex {
            position,
            normal,
            colour: [red, green, blue, glow],
        }));
    }

    /// A closed skin over convex rings, each with as many points.
    pub fn loft<const N: usize>(&mut self, rings: &[[Vec3; N]], paint: Paint) {
        let middle = |ring: &[Vec3; N]| ring.iter().sum::<Vec3>() / N as f32;
        for [near, far] in rings.array_windows() {
            for (one, next) in (0..N).map(|one| (one, (one + 1) % N)) {
                self.face(
                    &[near[one], near[next], far[next], far[one]],
                    middle(near).midpoint(middle(far)),
                    paint,
                );
            }
        }
        for (end, inner) in [(0, 1), (rings.len() - 1, rings.len() - 2)] {
            self.face(&rings[end], middle(&rings[inner]), paint);
        }
    }

    /// Round the z axis: a radius and a z for each ring.
    pub fn turned<const N: usize>(&mut self, profile: &[[f32; 2]], paint: Paint) {
        let ring = |&[radius, z]: &[f32; 2]| -> [Vec3; N] {
            std::array::from_fn(|step| {
                (Vec2::from_angle(TAU * (step as f32 + 0.5) / N as f32) * radius).extend(z)
            })
        };
        self.loft(&profile.iter().map(ring).collect::<Vec<_>>(), paint);
    }

    /// Between opposite corners.
    pub fn block(&mut self, [x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3], paint: Paint) {
        self.loft(
            &[z0, z1].map(|z| [[x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]].map(Vec3::from)),
            paint,
        );
    }

    pub fn beam(&mut self, start: [f32; 3], end: [f32; 3], radius: f32, paint: Paint) {
        let (way, length) = (Vec3::from(end) - Vec3::from(start)).normalize_and_length();
        let placing = Affine3A::from_rotation_translation(
            glam::Quat::from_rotation_arc(Vec3::Z, way),
            start.into(),
        );
        self.placed(placing, |shape| shape.turned::<6>(&[[radius, 0.0], [radius, length]], paint));
    }
}
