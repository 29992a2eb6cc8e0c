//! Drawing from the sprite sheet: sprites, the map, and lines textured with it.

use glam::{BVec2, IVec2};

use super::pen::Pen;
use super::shapes::Stroke;
use crate::arcade::cart::at::{self, option};

const TILE: i32 = 8;

/// A corner and a size.
pub type Area = [IVec2; 2];

/// Where a textured line reads the map, in fixed point.
pub struct Texture {
    pub start: IVec2,
    pub step: IVec2,
    /// The number of fractional bits in a pixel coordinate.
    pub bits: i32,
    pub layers: u8,
}

pub fn sprite_corner(sprite: u8) -> IVec2 {
    IVec2::new((sprite % 16).into(), (sprite / 16).into()) * TILE
}

impl Pen<'_> {
    /// Stretches a part of the sheet.
    pub fn blit(&mut self, [source, source_size]: Area, [corner, size]: Area, flips: BVec2) {
        let [columns, rows] = self.visible(corner, size);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        self.work += 4 * columns.len() * rows.len();
        let step = (source_size.as_i64vec2() << 16_i32) / size.as_i64vec2();
        let sample = |axis: usize, place: i32| {
            let along =
                ((step[axis] / 2 + step[axis] * i64::from(place - corner[axis])) >> 16) as i32;
            source[axis] + if flips.test(axis) { source_size[axis] - 1 - along } else { along }
        };
        let sheet = self.memory.sheet();
        for y in rows {
            let row = sample(1, y);
            for x in columns.clone() {
                if let Some(colour) = self.memory.pixel(sheet, sample(0, x), row) {
                    self.stamp(x, y, colour);
                }
            }
        }
    }

    /// The area is in tiles.
    pub fn map(&mut self, [first, tiles]: Area, corner: IVec2, layers: u8) {
        let [columns, rows] = self.visible(corner, tiles * TILE);
        let cells = |pixels: &std::ops::Range<i32>, origin: i32| {
            (pixels.start - origin) / TILE..(pixels.end - origin + TILE - 1) / TILE
        };
        for row in cells(&rows, corner.y) {
            for column in cells(&columns, corner.x) {
                let (cell, size) = (IVec2::new(column, row), IVec2::splat(TILE));
                self.work += 16;
                if let Some(sprite) = self.tile(first + cell, layers) {
                    self.blit(
                        [sprite_corner(sprite), size],
                        [corner + cell * TILE, size],
                        BVec2::FALSE,
                    );
                }
            }
        }
    }

    pub fn textured_line(&mut self, from: IVec2, to: IVec2, texture: &Texture) {
        let [width, height, left, top] = self.memory.get(at::TEXTURE);
        let wrap = IVec2::new(width.wrapping_sub(1).into(), height.wrapping_sub(1).into());
        let offset = IVec2::new(left.into(), top.into());
        for (step, point) in Stroke::new(from, to).points() {
            let pixel = texture.start.wrapping_add(texture.step.wrapping_mul(IVec2::splat(step)))
                >> texture.bits;
            self.work += 8;
            if self.can_reach(point.x, point.y)
                && let Some(sprite) = self.tile((pixel >> 3 & wrap) + offset, texture.layers)
                && let source = sprite_corner(sprite) + (pixel & 7)
                && let Some(colour) = self.memory.pixel(self.memory.sheet(), source.x, source.y)
            {
                self.stamp(point.x, point.y, colour);
            }
        }
    }

    /// Its sprite, if that is to be drawn.
    fn tile(&self, cell: IVec2, layers: u8) -> Option<u8> {
        let outside = || self.memory.has(option::OUT_OF_BOUNDS).then_some(at::OUT_OF_BOUNDS + 1);
        let sprite = self.memory[self.memory.tile_address(cell.x, cell.y).or_else(outside)?];
        let is_in_layer = layers == 0 || self.memory[at::FLAGS + u16::from(sprite)] & layers != 0;
        (is_in_layer && (sprite != 0 || self.memory.has(option::DRAWS_TILE_ZERO))).then_some(sprite)
    }
}
