//! From memory to colours: the palettes, and the modes that stretch, mirror and turn the screen.

use image::Rgba;

use super::memory::{Memory, PAGE_BYTES, SIDE};
use crate::arcade::cart::at;
use crate::arcade::cart::palette::COLOURS;
use crate::arcade::screen::{Picture, pixel};

/// The draw state and the screen, as they were at a flip.
#[derive(Clone, PartialEq)]
pub struct Snapshot(Box<[u8]>);

pub fn colour(index: u8) -> Rgba<u8> {
    pixel(COLOURS[usize::from(index & 15 | index >> 7 << 4)])
}

impl Snapshot {
    pub fn of(memory: &Memory) -> Self {
        Self(memory.bytes(at::DRAW_PALETTE, 0x100 + PAGE_BYTES).into())
    }

    pub fn picture(&self) -> Picture {
        Picture::from_fn(SIDE as u32, SIDE as u32, |x, y| {
            let [x, y] = self.source(x as u16, y as u16);
            let index = self.byte(at::SCREEN + y * 64 + x / 2) >> (x % 2 * 4) & 15;
            let is_marked = || u16::from(self.byte(at::SCANLINES + y / 8) >> (y % 8) & 1);
            colour(self.byte(match self.byte(at::SCANLINE_MODE) {
                0x10 if is_marked() == 1 => at::SECOND_PALETTE + u16::from(index),
                gradient if gradient == 0x30 | index => {
                    at::SECOND_PALETTE + (y / 8 + is_marked()) % 16
                }
                _ => at::DISPLAY_PALETTE + u16::from(index),
            }))
        })
    }

    fn byte(&self, address: u16) -> u8 {
        self.0[usize::from(address - at::DRAW_PALETTE)]
    }

    fn source(&self, x: u16, y: u16) -> [u16; 2] {
        let (mirrored_x, mirrored_y) = (127 - x, 127 - y);
        match self.byte(at::SCREEN_MODE) {
            1 => [x / 2, y],
            2 => [x, y / 2],
            3 => [x / 2, y / 2],
            5 => [x.min(mirrored_x), y],
            6 => [x, y.min(mirrored_y)],
            7 => [x.min(mirrored_x), y.min(mirrored_y)],
            129 => [mirrored_x, y],
            130 => [x, mirrored_y],
            131 | 134 => [mirrored_x, mirrored_y],
            133 => [y, mirrored_x],
            135 => [mirrored_y, x],
            _ => [x, y],
        }
    }
}
