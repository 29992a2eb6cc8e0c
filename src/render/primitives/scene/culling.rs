//! Frustum culling of patches, and within meshes. Most of a cockpit or a station lies beside the view or behind it.

use std::ops::Range;

use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::meshes::MeshVertex;
use crate::render::Frustum;

/// A mesh is built a part at a time, so this many in a row lie close together.
const CLUSTER_VERTICES: u32 = 3 * 32;

/// An oriented box, as the transform to it from the cube between -1 and 1.
#[derive(Clone, Copy)]
pub(super) struct Bounds(Affine3A);

impl Bounds {
    /// The axes must be orthonormal.
    pub fn round(points: impl Iterator<Item = Vec3>, axes: Mat3A) -> Self {
        let along_axes = points.map(|point| axes.transpose_mul_vec3a(point.into()));
        let (min, max) = along_axes
            .fold((Vec3A::MAX, Vec3A::MIN), |(min, max), point| (min.min(point), max.max(point)));
        Self(Affine3A {
            matrix3: axes * Mat3A::from_diagonal(0.5 * Vec3::from(max - min)),
            translation: axes * min.midpoint(max),
        })
    }

    /// False only if it is out of sight when it is placed so.
    pub fn may_show(self, placing: Affine3A, frustum: &Frustum) -> bool {
        let Affine3A { matrix3, translation } = placing * self.0;
        frustum.0.map(Vec3A::from).into_iter().all(|normal| {
            normal.dot(translation) + matrix3.transpose_mul_vec3a(normal).abs().element_sum() > 0.0
        })
    }
}

/// The bounds of each run of a mesh's vertices.
pub(super) struct Clusters {
    bounds: Vec<Bounds>,
    vertices: u32,
}

impl Clusters {
    pub fn of(vertices: &[MeshVertex]) -> Self {
        let round = |cluster: &[MeshVertex]| {
            Bounds::round(cluster.iter().map(|vertex| vertex.position), Mat3A::IDENTITY)
        };
        let bounds = vertices.chunks(CLUSTER_VERTICES as usize).map(round).collect();
        Self { bounds, vertices: vertices.len() as u32 }
    }

    /// The runs of vertices that may show.
    pub fn in_view(&self, placing: Affine3A, frustum: &Frustum) -> Vec<Range<u32>> {
        let mut runs: Vec<Range<u32>> = Vec::new();
        for (index, _) in (0..).zip(&self.bounds).filter(|(_, it)| it.may_show(placing, frustum)) {
            let start = index * CLUSTER_VERTICES;
            let end = self.vertices.min(start + CLUSTER_VERTICES);
            match runs.last_mut().filter(|run| run.end == start) {
                Some(run) => run.end = end,
                None => runs.push(start..end),
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use glam::{Quat, UVec2, Vec2};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::galaxy::random::unit;
    use crate::render::{Projection, Tile};

    #[test]
    fn bounds_keep_all_that_projects_into_the_picture_and_little_else() {
        let projection = Projection::straight(UVec2::new(160, 90));
        let frustum = Frustum::of(&projection, Tile::whole(&projection), 0.0);
        let mut generator = Pcg32::new(1, 1);
        let mut vector = || Vec3::from([(); 3].map(|()| 2.0 * unit(&mut generator) as f32 - 1.0));
        let (mut seen, mut kept) = (0, 0);
        for _ in 0..4000 {
            let axes = Mat3A::from_quat(Quat::from_scaled_axis(3.0 * vector()));
            let points = [(); 40].map(|()| axes * (vector() * Vec3::new(1.0, 1.0, 0.1)));
            let (scale, turn) = (vector() + 1.5, Quat::from_scaled_axis(3.0 * vector()));
            let placing = Affine3A::from_scale_rotation_translation(scale, turn, 20.0 * vector());
            let is_seen = (points.iter())
                .filter_map(|&point| projection.project(placing.transform_point3(point)))
                .any(|at| at.cmpgt(Vec2::ZERO).all() && at.cmplt(projection.size_pt()).all());
            let is_kept = Bounds::round(points.into_iter(), axes).may_show(placing, &frustum);
            assert!(is_kept || !is_seen);
            (seen, kept) = (seen + u32::from(is_seen), kept + u32::from(is_kept));
        }
        assert!(seen > 300 && 10 * kept < 12 * seen, "{kept} are kept for {seen} seen");
    }
}
