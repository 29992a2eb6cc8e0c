//! The pixel screen. Coordinates start at 0, and drawing is clipped to the screen.

use glam::{DVec2, I64Vec2, UVec2};

use crate::arcade::screen::font::{CELL_PX, Glyph};
use crate::arcade::screen::{Picture, pixel};

pub const LARGEST_SIDE: u32 = 1024;

pub struct Canvas(pub Picture);

impl Canvas {
    pub fn new(size: UVec2) -> Self {
        Self(Picture::from_pixel(size.x, size.y, pixel(0)))
    }

    pub fn size(&self) -> I64Vec2 {
        UVec2::from(self.0.dimensions()).as_i64vec2()
    }

    pub fn get(&self, place: I64Vec2) -> Option<u32> {
        let place = UVec2::try_from(place).ok()?;
        let [red, green, blue, _] = self.0.get_pixel_checked(place.x, place.y)?.0;
        Some(u32::from_be_bytes([0, red, green, blue]))
    }

    /// Returns how many pixels it set, as the other shapes do.
    pub fn rect(&mut self, corner: I64Vec2, size: I64Vec2, rgb: u32) -> u64 {
        let limit = self.size();
        let start = corner.clamp(I64Vec2::ZERO, limit);
        let end = (corner + size).clamp(start, limit);
        let (pixels, _) = self.0.as_chunks_mut();
        for y in start.y..end.y {
            pixels[(y * limit.x + start.x) as usize..(y * limit.x + end.x) as usize]
                .fill(pixel(rgb).0);
        }
        (end - start).element_product() as u64
    }

    /// Both ends are drawn. It steps along the longer axis, and only over the screen.
    pub fn line(&mut self, from: I64Vec2, to: I64Vec2, rgb: u32) -> u64 {
        let axis = (to - from).abs().max_position();
        let slope = (to - from).as_dvec2() / (to[axis] - from[axis]) as f64;
        let slope = if from == to { DVec2::ZERO } else { slope };
        let steps =
            from[axis].min(to[axis]).max(0)..=from[axis].max(to[axis]).min(self.size()[axis]);
        let place = |step: i64| from + (slope * (step - from[axis]) as f64).round().as_i64vec2();
        steps.map(|step| self.rect(place(step), I64Vec2::ONE, rgb)).sum()
    }

    pub fn text(&mut self, mut corner: I64Vec2, text: &str, rgb: u32, scale: i64) -> u64 {
        let mut drawn = 0;
        for glyph in text.chars().map(Glyph::of) {
            let size = CELL_PX * UVec2::new(glyph.cells, 1);
            drawn += self.stamp(corner, size.as_i64vec2(), scale, |at| {
                glyph.is_lit(at.x as u32, at.y as u32).then_some(rgb)
            });
            corner.x += i64::from(size.x) * scale;
            if corner.x >= self.size().x {
                break;
            }
        }
        drawn
    }

    /// Draws a small picture, each of its pixels as a square of `scale`. None is transparent.
    pub fn stamp(
        &mut self,
        corner: I64Vec2,
        size: I64Vec2,
        scale: i64,
        colour_at: impl Fn(I64Vec2) -> Option<u32>,
    ) -> u64 {
        let start = (-corner / scale).max(I64Vec2::ZERO);
        let end = ((self.size() - corner) / scale + 1).min(size);
        let places =
            (start.y..end.y).flat_map(|y| (start.x..end.x).map(move |x| I64Vec2::new(x, y)));
        let draw = |at| {
            colour_at(at)
                .map_or(1, |rgb| self.rect(corner + at * scale, I64Vec2::splat(scale), rgb))
        };
        places.map(draw).sum()
    }
}
