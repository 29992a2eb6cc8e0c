//! The interface between the terminal and its two computers, `opencomputers` and `cart`.

mod fault;
mod script;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

pub use fault::{Fault, wrapped};
use glam::Vec2;
pub use script::Script;

use super::disk::Disk;
use super::event::Event;
use super::input::Input;
use super::saves::{Changes, Overlay};
use super::screen::Picture;
use crate::galaxy::{Galaxy, SectorId, Star};

/// Frames a second of the terminal's clock.
pub const FRAME_RATE: u32 = 60;

/// Counts the queued commands that will end the running program. Above zero, a busy program is
/// stopped at once.
pub type Interrupt = Arc<AtomicUsize>;

/// The galaxy to query, and where the map is in it.
#[derive(Clone)]
pub struct MapLink {
    pub galaxy: Arc<Galaxy>,
    pub sector: SectorId,
    pub selection: Option<Star>,
}

/// All that a computer starts from. It uses the clocks of the host that its disk was read on.
pub struct Setup {
    pub disk: Disk,
    pub overlay: Overlay,
    pub best_score: Option<i64>,
    pub map: MapLink,
    /// None for a repeatable run, which also sorts `pairs`.
    pub seed: Option<u64>,
    pub interrupt: Interrupt,
}

impl Setup {
    /// A repeatable run, with nothing saved from before.
    pub fn repeatable(disk: Disk, map: MapLink) -> Self {
        Self {
            disk,
            overlay: Overlay::new(),
            best_score: None,
            map,
            seed: None,
            interrupt: Interrupt::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Running,
    Ended,
    Failed(Fault),
}

/// A computer runs only when it is stepped. Booting or stepping one can take 2 MB of stack.
pub trait Computer {
    fn state(&self) -> &State;
    /// The frame that the next step runs.
    fn frame(&self) -> u64;
    /// How many steps will do nothing, unless there is input.
    fn idle_frames(&self) -> u64;
    /// Runs one sixtieth of a second.
    fn step(&mut self);

    fn input(&mut self, input: Input);
    /// Releases every held key. Called when focus moves away, since no key-up events will follow.
    fn release_keys(&mut self);
    fn link(&mut self, _map: MapLink) {}

    fn picture(&self) -> Picture;
    /// The character screen.
    fn text(&self) -> String;
    /// The resolution of a touch: a character's cell, or a pixel.
    fn cell_px(&self) -> Vec2;
    fn title(&self) -> String;
    fn best_score(&self) -> Option<i64>;
    /// Whether the disk's source has been edited since it was read.
    fn is_disk_stale(&self) -> bool;

    /// Whether it has drawn since the last call.
    fn take_redrawn(&mut self) -> bool;
    fn take_events(&mut self) -> Vec<Event>;
    fn take_changes(&mut self) -> Changes;
}
