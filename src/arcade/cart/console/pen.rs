//! The draw state, read once for each call, and the ways to put pixels down through it.

use std::ops::Range;

use glam::IVec2;

use super::memory::{Memory, SIDE};
use crate::arcade::cart::at;

pub const PATTERN_IS_TRANSPARENT: u8 = 1;
const PATTERN_ON_SPRITES: u8 = 2;
const SECOND_PALETTE_EVERYWHERE: u8 = 4;

/// It takes screen coordinates, so callers first subtract [`Pen::camera`] from a cart's.
pub struct Pen<'a> {
    pub memory: &'a mut Memory,
    pub camera: IVec2,
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// A filled shape fills everything outside it instead.
    pub is_inverted: bool,
    /// In sixteenths of an instruction.
    pub work: usize,
    screen: u16,
    palette: [u8; 16],
    pattern: u16,
    pattern_mode: u8,
    planes: u8,
    /// For the pattern's clear bits and, above that, for its set ones.
    colours: u8,
}

impl<'a> Pen<'a> {
    pub fn new(memory: &'a mut Memory) -> Self {
        let [left, top, right, bottom] = memory.get(at::CLIP).map(|edge| i32::from(edge).min(SIDE));
        let (palette, pattern_mode): ([u8; 16], _) =
            (memory.get(at::DRAW_PALETTE), memory[at::PATTERN_MODE]);
        let [first, second] =
            [0, 4].map(|shift| palette[usize::from(memory[at::COLOUR] >> shift & 15)] & 15);
        Self {
            camera: memory.point(at::CAMERA),
            columns: left..right,
            rows: top..bottom,
            is_inverted: false,
            work: 0,
            screen: memory.screen(),
            pattern: u16::from_le_bytes(memory.get(at::PATTERN)),
            planes: memory[at::PLANES],
            colours: match pattern_mode & SECOND_PALETTE_EVERYWHERE {
                0 => second << 4 | first,
                _ => memory[at::SECOND_PALETTE + u16::from(first)],
            },
            palette,
            pattern_mode,
            memory,
        }
    }

    /// The parts of a box, given by a corner and a size, that are inside the clip.
    pub fn visible(&self, corner: IVec2, size: IVec2) -> [Range<i32>; 2] {
        let end = corner + size;
        [
            corner.x.max(self.columns.start)..end.x.min(self.columns.end),
            corner.y.max(self.rows.start)..end.y.min(self.rows.end),
        ]
    }

    #[inline]
    pub fn can_reach(&self, x: i32, y: i32) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    pub fn plot(&mut self, x: i32, y: i32) {
        self.work += 16;
        if self.can_reach(x, y) {
            self.put_patterned(x, y, self.colours);
        }
    }

    /// Both ends are included.
    pub fn span(&mut self, left: i32, right: i32, y: i32) {
        let (left, end) = (left.max(self.columns.start), (right + 1).min(self.columns.end));
        self.work += 8;
        if left >= end || !self.rows.contains(&y) {
            return;
        }
        if self.pattern != 0 || self.planes != 0xff {
            self.work += 4 * (end - left) as usize;
            return (left..end).for_each(|x| self.put_patterned(x, y, self.colours));
        }
        let (first_pair, pairs) = ((left + 1) / 2, (end / 2 - (left + 1) / 2).max(0) as usize);
        self.work += pairs;
        let start = self.screen | (y * 64 + first_pair.min(63)) as u16;
        self.memory.bytes_mut(start, pairs).fill((self.colours & 15) * 0x11);
        self.put(left, y, self.colours);
        self.put(end - 1, y, self.colours);
    }

    /// A pixel of text, which no pattern affects.
    pub fn ink(&mut self, x: i32, y: i32, colour: u8) {
        self.work += 4;
        if self.can_reach(x, y) {
            self.put(x, y, self.palette[usize::from(colour & 15)]);
        }
    }

    /// A pixel of a sprite, inside the clip.
    #[inline]
    pub fn stamp(&mut self, x: i32, y: i32, colour: u8) {
        match self.palette[usize::from(colour & 15)] {
            0x10.. => {}
            colour if self.pattern_mode & PATTERN_ON_SPRITES == 0 => self.put(x, y, colour),
            colour => self.put_patterned(x, y, self.memory[at::SECOND_PALETTE + u16::from(colour)]),
        }
    }

    #[inline]
    fn put_patterned(&mut self, x: i32, y: i32, colours: u8) {
        if self.pattern << ((y & 3) * 4 + (x & 3)) < 0x8000 {
            self.put(x, y, colours);
        } else if self.pattern_mode & PATTERN_IS_TRANSPARENT == 0 {
            self.put(x, y, colours >> 4);
        }
    }

    #[inline]
    fn put(&mut self, x: i32, y: i32, mut colour: u8) {
        if self.planes != 0xff {
            let behind = self.memory.pixel(self.screen, x, y).unwrap_or(0);
            colour = behind & !self.planes | colour & self.planes & self.planes >> 4;
        }
        self.memory.set_pixel(self.screen, x, y, colour);
    }
}
