//! A part of a picture, so that one larger than any texture can be drawn a piece at a time.

use glam::{Mat4, UVec2, Vec2};

use super::Lens;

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

    /// From the whole picture's clip space to its own.
    pub fn crop(self) -> Mat4 {
        let (scale, centre) = self.in_clip_space();
        Mat4::from_scale(scale.recip().extend(1.0)) * Mat4::from_translation(-centre.extend(0.0))
    }
}
