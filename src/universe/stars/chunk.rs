//! Cached stars in a form that is quick to cull: four at a time, in f32, before any is looked at closely.

use glam::{DVec3, Vec2, Vec3, Vec4};

use super::{Lod, MappedStar};
use crate::universe::view::View;

/// With fewer, the cache miss at the start of each chunk costs more than the tighter cull saves.
const CHUNK_STARS: usize = 1024;
/// Relative to a distance. It is well above the rounding of the few f32 operations in a test.
const TOLERANCE: f32 = 2e-6;

/// Stars of like brightness, which one distance from the focus can cull together.
pub struct Chunk {
    /// The nearest to the origin first, so that a cull can stop early.
    pub stars: Vec<MappedStar>,
    /// From the origin, as x, y and z of four stars each.
    offsets_ly: Vec<[Vec4; 3]>,
    farthest_ly: f32,
    top_rarity: f32,
    least_abs_mag: f32,
}

/// The frustum and the focus, relative to the origin of some chunks.
pub struct Culler<'a> {
    lod: &'a Lod,
    focus_ly: Vec3,
    eye_ly: Vec3,
    /// Right, up and forward.
    axes: [Vec3; 3],
    half_extent: Vec2,
}

impl Chunk {
    pub fn split(mut stars: Vec<MappedStar>, origin_ly: DVec3) -> Vec<Self> {
        stars.sort_unstable_by(|a, b| b.rarity.total_cmp(&a.rarity));
        stars.chunks_mut(CHUNK_STARS).map(|stars| Self::new(stars, origin_ly)).collect()
    }

    fn new(stars: &mut [MappedStar], origin_ly: DVec3) -> Self {
        let top_rarity = stars[0].rarity;
        let offset_ly = |mapped: &MappedStar| (mapped.star.position_ly - origin_ly).as_vec3();
        // Positive floats order as their bits do.
        stars.sort_by_cached_key(|mapped| offset_ly(mapped).length_squared().to_bits());
        // A missing star is NaN, which fails every test.
        let transposed = |four: &[MappedStar]| {
            let lanes = [0, 1, 2, 3].map(|lane| four.get(lane).map_or(Vec3::NAN, offset_ly));
            [0, 1, 2].map(|axis| Vec4::from(lanes.map(|lane| lane[axis])))
        };
        let abs_mags = stars.iter().filter_map(|mapped| mapped.star.abs_mag());
        Self {
            stars: stars.to_vec(),
            offsets_ly: stars.chunks(4).map(transposed).collect(),
            farthest_ly: stars.iter().map(|mapped| offset_ly(mapped).length()).fold(0.0, f32::max),
            top_rarity,
            least_abs_mag: abs_mags.fold(f32::INFINITY, f32::min),
        }
    }
}

impl<'a> Culler<'a> {
    /// Stars up to `margin_pt` outside the picture are kept.
    pub fn new(view: &View, lod: &'a Lod, origin_ly: DVec3, margin_pt: f32) -> Self {
        let projection = view.projection;
        Self {
            lod,
            focus_ly: (lod.focus_ly - origin_ly).as_vec3(),
            eye_ly: -view.relative(origin_ly),
            axes: [projection.right, projection.up, projection.forward],
            half_extent: projection.half_extent * (1.0 + 2.0 * margin_pt / projection.size_pt()),
        }
    }

    /// Adds every star that is in the frustum and near enough to show, and a few that are not.
    pub fn gather<'c>(&self, chunk: &'c Chunk, kept: &mut Vec<&'c MappedStar>) {
        let reach_ly = self.lod.shown_within_ly(chunk.top_rarity, chunk.least_abs_mag) as f32;
        if reach_ly <= 0.0 {
            return;
        }
        let slack_ly =
            TOLERANCE * (chunk.farthest_ly + self.eye_ly.length() + self.focus_ly.length());
        let reach_squared = Vec4::splat((reach_ly + slack_ly).powi(2));
        let (focus, eye) = (self.focus_ly, self.eye_ly);
        let last_squared = (reach_ly + focus.length() + 2.0 * slack_ly).powi(2);
        for (&[x, y, z], four) in chunk.offsets_ly.iter().zip(chunk.stars.chunks(4)) {
            if Vec3::new(x.x, y.x, z.x).length_squared() > last_squared {
                break;
            }
            let (dx, dy, dz) = (x - focus.x, y - focus.y, z - focus.z);
            let is_near = (dx * dx + dy * dy + dz * dz).cmplt(reach_squared);
            let (x, y, z) = (x - eye.x, y - eye.y, z - eye.z);
            let along = |axis: Vec3| x * axis.x + y * axis.y + z * axis.z;
            let depth = along(self.axes[2]) + slack_ly;
            let is_within = |axis, half: f32| along(axis).abs().cmplt(depth * half + slack_ly);
            let is_in_frustum = is_within(self.axes[0], self.half_extent.x)
                & is_within(self.axes[1], self.half_extent.y);
            let mut lanes = (is_near & is_in_frustum).bitmask();
            while lanes != 0 {
                kept.push(&four[lanes.trailing_zeros() as usize]);
                lanes &= lanes - 1;
            }
        }
    }
}
