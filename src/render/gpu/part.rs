//! A share of one pass's drawing. A software driver holds all of a pass's triangles in memory at once, so there a
//! large pass is cut into several.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Part {
    index: usize,
    count: usize,
}

impl Part {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub fn all(count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self { index, count })
    }

    pub fn is_first(self) -> bool {
        self.index == 0
    }

    pub fn is_last(self) -> bool {
        self.index + 1 == self.count
    }

    /// Its share of so many things.
    pub fn of(self, things: usize) -> Range<usize> {
        things * self.index / self.count..things * (self.index + 1) / self.count
    }
}
