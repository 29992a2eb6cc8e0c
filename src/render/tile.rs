//! A part of a picture, so that one larger than any texture can be drawn a piece at a time.

use glam::{BVec3, Mat4, UVec2, Vec2, Vec3};

use super::Lens;

pub(super) const EVERYWHERE: [Vec2; 2] = [Vec2::ZERO, Vec2::INFINITY];
/// A star's cell, or the glow's blur, may reach this far outside its box.
const BOX_MARGIN_PT: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tile {
    pub origin_px: UVec2,
    pub size_px: UVec2,
    pub picture_px: UVec2,
    pub px_per_point: f32,
}

impl Tile {
    pub fn whole(lens: &Lens) -> Self {
        Self {
            origin_px: UVec2::ZERO,
            size_px: lens.size_px,
            picture_px: lens.size_px,
            px_per_point: lens.px_per_point,
        }
    }

    /// Its half size and its middle, in the whole picture's.
    pub fn in_clip_space(self) -> (Vec2, Vec2) {
        let picture = self.picture_px.as_vec2();
        let middle = (2 * self.origin_px + self.size_px).as_vec2() / picture - 1.0;
        (self.size_px.as_vec2() / picture, middle * Vec2::new(1.0, -1.0))
    }

    /// Keeps what follows between two corners, in points of the whole picture. False if that leaves
    /// nothing to draw to, which wgpu cannot pass on to Metal.
    pub fn scissor(self, pass: &mut wgpu::RenderPass<'_>, corners_pt: [Vec2; 2]) -> bool {
        let [first, last] = corners_pt.map(|pt| {
            (pt * self.px_per_point - self.origin_px.as_vec2()).round().as_uvec2().min(self.size_px)
        });
        let size = last.saturating_sub(first);
        let has_pixels = size.min_element() > 0;
        if has_pixels {
            pass.set_scissor_rect(first.x, first.y, size.x, size.y);
        }
        has_pixels
    }

    /// From the whole picture's clip space to its own.
    pub fn crop(self) -> Mat4 {
        let (scale, centre) = self.in_clip_space();
        Mat4::from_scale(scale.recip().extend(1.0)) * Mat4::from_translation(-centre.extend(0.0))
    }
}

/// The corners of what a box covers, from its own least and greatest. It may cover anything if it
/// reaches behind the eye.
pub(super) fn round_box(lens: &Lens, [least, greatest]: [Vec3; 2]) -> [Vec2; 2] {
    let corners_pt =
        (0..8).try_fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[first, last], bits| {
            let is_greatest = BVec3::from([1, 2, 4].map(|bit| bits & bit != 0));
            let point_pt = lens.project(Vec3::select(is_greatest, greatest, least))?;
            Some([first.min(point_pt - BOX_MARGIN_PT), last.max(point_pt + BOX_MARGIN_PT)])
        });
    corners_pt.unwrap_or(EVERYWHERE)
}
