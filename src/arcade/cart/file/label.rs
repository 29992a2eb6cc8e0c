//! A cart's label: the picture on its cartridge.

use crate::arcade::cart::palette::{self, COLOURS};
use crate::arcade::screen::{Picture, pixel};

pub const LABEL_SIDE: u32 = 128;

/// In rows. Each pixel is an index of the 32 colours.
#[derive(Clone, PartialEq, Eq)]
pub struct Label(Vec<u8>);

impl Label {
    pub fn from_fn(colour: impl Fn(u32, u32) -> u8) -> Self {
        Self((0..LABEL_SIDE.pow(2)).map(|at| colour(at % LABEL_SIDE, at / LABEL_SIDE)).collect())
    }

    /// From the square at a corner, in the nearest colours.
    pub fn cut_from(picture: &Picture, [left, top]: [u32; 2]) -> Self {
        Self::from_fn(|x, y| palette::nearest(picture[(left + x, top + y)]))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.0.chunks(LABEL_SIDE as usize)
    }

    pub fn is_blank(&self) -> bool {
        self.0.iter().all(|&colour| colour == self.0[0])
    }

    pub fn picture(&self) -> Picture {
        let colour = |x, y| usize::from(self.0[(y * LABEL_SIDE + x) as usize]);
        Picture::from_fn(LABEL_SIDE, LABEL_SIDE, |x, y| pixel(COLOURS[colour(x, y)]))
    }
}
