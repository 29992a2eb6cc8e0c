//! Builds small meshes. Faces that meet at a slight angle are shaded as one, and the rest get a bevel.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use crate::render::{Mesh, MeshVertex};

/// The rings of a shell of glowing gas.
const GLOW_RINGS: u8 = 10;
/// Of the widest angle between the normals of faces that are shaded as one.
const CREASE_COS: f32 = 0.87;
const NO_BEVEL: f32 = 100.0;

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
        let (colour, edges) = ([red, green, blue, level(self.glow)], Vec3::splat(NO_BEVEL));
        MeshVertex { position, normal, colour, finish, edges }
    }

    /// Marks the sides that are creases, each by the corner that faces it. `width_m` is their face's.
    fn bevel(self, triangle: &mut [MeshVertex; 3], are_creases: [bool; 3], width_m: f32) {
        let widest_m = if self.plate_m > 0.0 { 0.05 * self.plate_m } else { f32::INFINITY };
        let bevel_m = (0.04 * width_m.sqrt()).min(0.2 * width_m).min(widest_m);
        for side in (0..3).filter(|&side| are_creases[side]) {
            let [apex, start, end] = [0, 1, 2].map(|step| triangle[(side + step) % 3].position);
            let height_m = (apex - start).reject_from(end - start).length();
            for (corner, vertex) in triangle.iter_mut().enumerate() {
                vertex.edges[side] = if corner == side { height_m / bevel_m } else { 0.0 };
            }
        }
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

    /// Adds the light of a small lamp to all that has been built, as a glow. Nothing blocks it.
    pub fn bake_lamp(&mut self, place: Vec3, strength: f32) {
        for MeshVertex { position, normal, colour: [.., glow], .. } in &mut self.vertices {
            let (way, distance) = (place - *position).normalize_and_length();
            let light = strength * normal.dot(way).max(0.0) / (distance * distance + 0.02);
            *glow = glow.saturating_add((255.0 * light) as u8);
        }
    }

    /// A convex face, wound so that its normal points away from `behind`.
    pub fn face(&mut self, corners: &[Vec3], behind: Vec3, material: Material) {
        let normal = self.normal_of(corners, behind);
        let corners: Vec<_> = corners.iter().map(|&corner| (corner, normal, true)).collect();
        self.fan(&corners, material);
    }

    /// Once it is placed. It is zero for a face with no area.
    fn normal_of(&self, corners: &[Vec3], behind: Vec3) -> Vec3 {
        let from_first = |corner: Vec3| self.transform.transform_vector3(corner - corners[0]);
        let area = |&[one, next]: &[Vec3; 2]| from_first(one).cross(from_first(next));
        let normal = corners[1..].array_windows().map(area).sum::<Vec3>().normalize_or_zero();
        normal * normal.dot(-from_first(behind)).signum()
    }

    /// Each corner comes with its normal, and with whether the side that starts at it is a crease.
    fn fan(&mut self, corners: &[(Vec3, Vec3, bool)], material: Material) {
        let transform = self.transform;
        let vertex = |index: usize| {
            material.vertex(transform.transform_point3(corners[index].0), corners[index].1)
        };
        let last = corners.len() - 1;
        let side_m = |index: usize| corners[index].0.distance(corners[(index + 1) % (last + 1)].0);
        let width_m = (0..=last).map(side_m).filter(|&it| it > 0.0).fold(f32::INFINITY, f32::min);
        for one in 1..last {
            let are_creases =
                [corners[one].2, one + 1 == last && corners[last].2, one == 1 && corners[0].2];
            let mut triangle = [0, one, one + 1].map(vertex);
            material.bevel(&mut triangle, are_creases, width_m);
            self.push(triangle);
        }
    }

    fn push(&mut self, triangle: [MeshVertex; 3]) {
        let [a, b, c] = triangle.map(|vertex| vertex.position);
        if (b - a).cross(c - a) != Vec3::ZERO {
            self.vertices.extend(triangle);
        }
    }

    /// A closed skin over convex rings, each with as many points.
    pub fn loft<const N: usize>(&mut self, rings: &[[Vec3; N]], material: Material) {
        /// Steps along the rings and round them: to a quad's corners, and to the quads beyond its sides.
        const CORNERS: [[usize; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];
        const BEYOND: [[isize; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];
        let middle = |ring: &[Vec3; N]| ring.iter().sum::<Vec3>() / N as f32;
        let quad = |ring: usize, step: usize| {
            CORNERS.map(|[on, round]| rings[ring + on][(step + round) % N])
        };
        let normals_of = |ring: usize| -> [Vec3; N] {
            let behind = middle(&rings[ring]).midpoint(middle(&rings[ring + 1]));
            std::array::from_fn(|step| self.normal_of(&quad(ring, step), behind))
        };
        let normals: Vec<_> = (0..rings.len() - 1).map(normals_of).collect();
        for (ring, step) in (0..normals.len()).flat_map(|ring| (0..N).map(move |step| (ring, step)))
        {
            let own = normals[ring][step];
            let like_own = |[on, round]: [isize; 2]| {
                let beyond = normals.get(ring.wrapping_add_signed(on))?;
                let normal = beyond[(step + N).wrapping_add_signed(round) % N];
                (normal.dot(own) > CREASE_COS).then_some(normal)
            };
            let corner = |index: usize| {
                let [on, round] = CORNERS[index].map(|step| 2 * step as isize - 1);
                let beside = [[on, 0], [0, round], [on, round]].into_iter().filter_map(like_own);
                let normal = (own + beside.sum::<Vec3>()).normalize_or_zero();
                (quad(ring, step)[index], normal, like_own(BEYOND[index]).is_none())
            };
            self.fan(&[0, 1, 2, 3].map(corner), material);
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
        let normal_of = |&[start, end]: &[[f32; 2]; 2]| {
            -(Vec2::from(end) - Vec2::from(start)).normalize_or_zero().perp()
        };
        let normals: Vec<Vec2> = profile.array_windows().map(normal_of).collect();
        for (index, &own) in normals.iter().enumerate() {
            let smooth = [index.wrapping_sub(1), index + 1]
                .map(|other| normals.get(other).copied().filter(|it| it.dot(own) > CREASE_COS));
            let end = |end: usize| {
                let normal = (own + smooth[end].unwrap_or_default()).normalize_or_zero();
                (profile[index + end], normal, material)
            };
            self.band::<N>([0, 1].map(end), smooth.map(|it| it.is_none()));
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
        (0..GLOW_RINGS).for_each(|index| self.band::<N>([end(index), end(index + 1)], [false; 2]));
    }

    /// Between two rings, each with its normal in the plane of the radius and z.
    fn band<const N: usize>(
        &mut self,
        ends: [([f32; 2], Vec2, Material); 2],
        [near, far]: [bool; 2],
    ) {
        let transform = self.transform;
        let vertex = |(step, end): (usize, usize)| {
            let ([radius, z], normal, material) = ends[end];
            let outwards = Vec2::from_angle(TAU * (step as f32 + 0.5) / N as f32);
            material.vertex(
                transform.transform_point3((outwards * radius).extend(z)),
                transform.transform_vector3((outwards * normal.x).extend(normal.y)),
            )
        };
        let [start, end] = ends.map(|(ring, ..)| Vec2::from(ring));
        let width_m = start.distance(end).min(start.x.max(end.x));
        for step in 0..N {
            for (corners, are_creases) in [
                ([(step, 0), (step + 1, 0), (step + 1, 1)], [false, false, near]),
                ([(step, 0), (step + 1, 1), (step, 1)], [far, false, false]),
            ] {
                let mut triangle = corners.map(vertex);
                ends[0].2.bevel(&mut triangle, are_creases, width_m);
                self.push(triangle);
            }
        }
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
