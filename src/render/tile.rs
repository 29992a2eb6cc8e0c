//! A part of a picture, so that one larger than any texture can be drawn a piece at a time.

use glam::{Mat4, UVec2, Vec2};

use super::Projection;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// From the whole picture's top left.
    pub origin_px: UVec2,
    pub size_px: UVec2,
    pub(super) picture_px: UVec2,
    px_per_point: f32,
}

/// A rectangle of the target. It is never empty, which wgpu cannot pass on to Metal.
#[derive(Clone, Copy)]
pub struct Scissor {
    pub origin_px: UVec2,
    pub size_px: UVec2,
}

impl Tile {
    pub fn whole(projection: &Projection) -> Self {
        let Projection { size_px, px_per_point, .. } = *projection;
        Self { origin_px: UVec2::ZERO, size_px, picture_px: size_px, px_per_point }
    }

    /// Of a whole picture. It is smaller than `most_px` where it meets an edge.
    pub(super) fn part(self, origin_px: UVec2, most_px: UVec2) -> Self {
        Self { origin_px, size_px: most_px.min(self.size_px - origin_px), ..self }
    }

    /// Its half size and its centre, in the whole picture's normalised device coordinates.
    pub(super) fn in_clip_space(self) -> (Vec2, Vec2) {
        let picture = self.picture_px.as_vec2();
        let centre = (2 * self.origin_px + self.size_px).as_vec2() / picture - 1.0;
        (self.size_px.as_vec2() / picture, centre * Vec2::new(1.0, -1.0))
    }

    /// From the whole picture's clip space to its own.
    pub(super) fn crop(self) -> Mat4 {
        let (scale, centre) = self.in_clip_space();
        Mat4::from_scale(scale.recip().extend(1.0)) * Mat4::from_translation(-centre.extend(0.0))
    }

    pub(super) fn whole_scissor(self) -> Scissor {
        Scissor { origin_px: UVec2::ZERO, size_px: self.size_px }
    }

    /// What it has of a rectangle, whose corners are in points of the whole picture.
    pub(super) fn scissor(self, corners_pt: [Vec2; 2]) -> Option<Scissor> {
        let [origin_px, end_px] = corners_pt.map(|pt| {
            (pt * self.px_per_point - self.origin_px.as_vec2()).round().as_uvec2().min(self.size_px)
        });
        let size_px = end_px.saturating_sub(origin_px);
        (size_px.min_element() > 0).then_some(Scissor { origin_px, size_px })
    }
}
