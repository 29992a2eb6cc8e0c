//! Everything outside Lua that a program can read or change.

use std::collections::BTreeMap;
use std::rc::Rc;

use rand_pcg::Pcg32;

use super::display::Display;
use super::gpu::GpuState;
use super::meter::Meter;
use super::volume::Volume;
use crate::arcade::computer::MapLink;
use crate::arcade::event::Event;

/// What Lua may allocate.
pub const MEMORY_BYTES: usize = 64 << 20;

pub struct Hardware {
    pub meter: Rc<Meter>,
    /// The terminal's clock.
    pub frame: u64,
    pub random: Pcg32,
    pub display: Display,
    pub is_redrawn: bool,
    pub gpu: GpuState,
    /// The character that each key typed as it went down.
    pub held_keys: BTreeMap<u8, char>,
    pub volume: Volume,
    pub map: MapLink,
    /// The name that the program gave itself.
    pub title: Option<String>,
    pub best_score: Option<i64>,
    /// For the host to act on.
    pub events: Vec<Event>,
    pub warnings: Vec<String>,
}

impl Hardware {
    /// Marks the display as redrawn.
    pub fn display_mut(&mut self) -> &mut Display {
        self.is_redrawn = true;
        &mut self.display
    }
}
