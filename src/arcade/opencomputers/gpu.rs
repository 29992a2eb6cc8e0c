//! The graphics card's state: its colours and its off-screen buffers.

use std::collections::BTreeMap;

use crate::arcade::screen::text::LARGEST_SIZE;
use crate::arcade::screen::{Cell, Page};

/// In cells: four of the largest screens.
pub const VIDEO_MEMORY: i64 = 4 * LARGEST_SIZE.x * LARGEST_SIZE.y;

pub struct GpuState {
    /// The colours that drawing on the screen uses.
    pub pen: Cell,
    /// Off-screen pages by index, each with its own pen. Index 0 means the screen.
    pub buffers: BTreeMap<i64, (Page, Cell)>,
    pub active: i64,
}

impl Default for GpuState {
    fn default() -> Self {
        Self { pen: Cell::BLANK, buffers: BTreeMap::new(), active: 0 }
    }
}

impl GpuState {
    pub fn active_pen(&mut self) -> &mut Cell {
        self.buffers.get_mut(&self.active).map_or(&mut self.pen, |(_, pen)| pen)
    }

    pub fn free_memory(&self) -> i64 {
        VIDEO_MEMORY
            - self.buffers.values().map(|(page, _)| page.size().element_product()).sum::<i64>()
    }
}
