//! One node of the quadtree on a face of the cube, and its mesh and textures.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use std::sync::Arc;

use glam::{DMat2, DVec2, DVec3, UVec2, Vec2};

use super::scatter::{self, Site};
use crate::flight::Space;
use crate::galaxy::random::mix;
use crate::render::{Patch, PatchVertex, Prop, Remade, SurfaceMaps};
use crate::system::{Body, Terrain};
use crate::universe::surface;
use crate::universe::surface::{Painter, Spot};

/// A node no larger than this is not split, and has every bump that a ship can hit.
const FINEST_KM: f64 = 0.02;
/// The depth of the skirt that hides cracks between nodes, over the node's size.
const SKIRT: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    face: u8,
    level: u8,
    place: UVec2,
}

/// A node, ready to draw. Places are in the body's own axes.
pub struct NodeMesh {
    pub patch: Arc<Patch>,
    pub props: Arc<Vec<Prop>>,
    pub origin_km: DVec3,
    pub reach_km: f64,
    pub across: DVec3,
}

impl Node {
    pub fn roots() -> [Self; 6] {
        std::array::from_fn(|face| Self { face: face as u8, level: 0, place: UVec2::ZERO })
    }

    pub fn children(self) -> [Self; 4] {
        [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| Self {
            level: self.level + 1,
            place: 2 * self.place + step,
            ..self
        })
    }

    pub fn size_km(self, body: &Body) -> f64 {
        body.radius_km * FRAC_PI_2 / f64::from(1_u32 << self.level)
    }

    pub fn is_finest(self, body: &Body) -> bool {
        self.size_km(body) <= FINEST_KM
    }

    /// `within` runs from 0 to 1 across it. Even in angle, so that nodes are all about one size.
    fn direction(self, within: DVec2) -> DVec3 {
        let on_face = (self.place.as_dvec2() + within) / f64::from(1_u32 << self.level) * 2.0 - 1.0;
        let axis = |step: u8| DVec3::AXES[usize::from((self.face + step) % 3)];
        let side = if self.face < 3 { 1.0 } else { -1.0 };
        ((axis(0) + axis(1) * (on_face.x * FRAC_PI_4).tan()) * side
            + axis(2) * (on_face.y * FRAC_PI_4).tan())
        .normalize()
    }

    /// The nodes must be of one level, since they share a painter.
    pub fn build_all(
        nodes: &[Self],
        (quads, texels): (usize, u32),
        space: &Arc<Space>,
        index: usize,
        terrain: &Terrain,
    ) -> Vec<(Self, NodeMesh)> {
        let body = space.body(index);
        let painter = Painter::over(Some(terrain.clone()), body, nodes[0].texel_km(texels, body));
        let build = |&node: &Self| {
            let (vertices, origin_km, reach_km) = node.vertices(quads, body, terrain);
            let (across, space) = (node.across(), Arc::clone(space));
            let spots = node.spots(texels, body, &painter);
            let maps = Remade::new(maps_of(&spots, texels, &painter), move || {
                let body = space.body(index);
                let painter = Painter::over(Terrain::of(body), body, node.texel_km(texels, body));
                maps_of(&node.spots(texels, body, &painter), texels, &painter)
            });
            let props = scatter::props(
                terrain,
                (node.seed(body), node.size_km(body), origin_km),
                |within| {
                    let UVec2 { x, y } = (within * f64::from(texels - 1)).round().as_uvec2();
                    let (spot, slope) = spots[(y * texels + x) as usize];
                    Site { direction: node.direction(within), spot, slope: slope.length() }
                },
            );
            let patch = Arc::new(Patch { quads, vertices, maps, reach: reach_km as f32 });
            (
                node,
                NodeMesh {
                    patch,
                    props: Arc::new(props),
                    origin_km,
                    reach_km,
                    across: across.normalize(),
                },
            )
        };
        nodes.iter().map(build).collect()
    }

    pub fn texel_km(self, texels: u32, body: &Body) -> f64 {
        self.size_km(body) / f64::from(texels)
    }

    /// Along its maps' first axis.
    fn across(self) -> DVec3 {
        self.direction(DVec2::new(1.0, 0.5)) - self.direction(DVec2::new(0.0, 0.5))
    }

    fn seed(self, body: &Body) -> u64 {
        let parts = [self.face.into(), self.level.into(), self.place.x, self.place.y];
        parts.into_iter().fold(body.seed, |seed, part| mix(seed ^ u64::from(part)))
    }

    /// With their origin, and their reach from it.
    fn vertices(
        self,
        quads: usize,
        body: &Body,
        terrain: &Terrain,
    ) -> (Vec<PatchVertex>, DVec3, f64) {
        let (size_km, side) = (self.size_km(body), quads + 3);
        let grid = |quads: usize, finest_km: f64| -> Vec<DVec3> {
            let point = |index: usize| {
                let direction = self.direction(
                    DVec2::new((index % (quads + 1)) as f64, (index / (quads + 1)) as f64)
                        / quads as f64,
                );
                direction
                    * (terrain.level_km(direction) + terrain.at(direction, finest_km).height_km)
            };
            (0..(quads + 1) * (quads + 1)).map(point).collect()
        };
        let quad_km = size_km / quads as f64;
        let fine = grid(quads, if self.is_finest(body) { 0.0 } else { quad_km });
        let coarse = grid(quads / 2, 2.0 * quad_km);
        let origin_km = fine[fine.len() / 2];

        let vertex = |index: usize| {
            let ring = [index % side, index / side];
            let [x, y] = ring.map(|step| step.clamp(1, quads + 1) - 1);
            let point_km = fine[y * (quads + 1) + x];
            // Half way along an edge of the coarser grid, or along the diagonal that divides its quad.
            let [low, high] =
                [0, 1].map(|up| coarse[(y + up) / 2 * (quads / 2 + 1) + (x + up) / 2]);
            let drop_km = if ring == [x + 1, y + 1] {
                0.0
            } else {
                (SKIRT * size_km).min(2.0 * terrain.highest_km())
            };
            PatchVertex {
                position: (point_km - point_km.normalize() * drop_km - origin_km).as_vec3(),
                morph_offset: (low.midpoint(high) - point_km).as_vec3() * f32::from(self.level > 0),
                uv: (DVec2::new(x as f64, y as f64) / quads as f64).as_vec2(),
            }
        };
        let reach_km = fine.iter().map(|point| point.distance(origin_km)).fold(0.0, f64::max);
        ((0..side * side).map(vertex).collect(), origin_km, reach_km)
    }

    /// Each texel's, in rows, with its slope along `across` and at right angles to that.
    fn spots(self, texels: u32, body: &Body, painter: &Painter<'_>) -> Vec<(Spot, Vec2)> {
        let across = self.across();
        // With a border, for the slopes at the edge.
        let side = texels + 2;
        let sample = |index: u32| {
            let direction = self.direction(
                (UVec2::new(index % side, index / side).as_dvec2() - 1.0) / f64::from(texels - 1),
            );
            (direction, painter.ground(direction))
        };
        let samples: Vec<(DVec3, Spot)> = (0..side * side).map(sample).collect();
        let at = |x: u32, y: u32| samples[(y * side + x) as usize];
        let texel = |index: u32| {
            let (x, y) = (index % texels, index / texels);
            let (up, spot) = at(x + 1, y + 1);
            let east = across.reject_from_normalized(up).normalize();
            let step = |from: (DVec3, Spot), to: (DVec3, Spot)| {
                let run_km = (to.0 - from.0) * body.radius_km;
                (
                    DVec2::new(run_km.dot(east), run_km.dot(up.cross(east))),
                    f64::from(to.1.height_km - from.1.height_km),
                )
            };
            let (along, down) =
                (step(at(x, y + 1), at(x + 2, y + 1)), step(at(x + 1, y), at(x + 1, y + 2)));
            let slope = (DMat2::from_cols(along.0, down.0).transpose().inverse()
                * DVec2::new(along.1, down.1))
            .as_vec2();
            (painter.on_slope(spot, slope.length()), slope)
        };
        (0..texels * texels).map(texel).collect()
    }
}

fn maps_of(spots: &[(Spot, Vec2)], texels: u32, painter: &Painter<'_>) -> SurfaceMaps {
    let texel = |(spot, slope): &(Spot, Vec2)| spot.texels(*slope * painter.exaggeration());
    surface::maps([texels; 2], spots.iter().map(texel))
}
