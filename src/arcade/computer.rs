//! What the terminal can run: a [`Machine`] with a disk in it, or a [`Cartridge`].

use glam::Vec2;

use super::cart::Cartridge;
use super::machine::Machine;
use super::meter::Interrupt;
use super::{Changes, Disk, Event, Fault, Input, MapLink, Overlay, Picture};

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

    pub fn boot(self) -> Box<dyn Computer> {
        if self.disk.location.is_cart() {
            Box::new(Cartridge::new(self))
        } else {
            Box::new(Machine::new(self))
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Running,
    Ended,
    Failed(Fault),
}

/// It moves only when it is stepped. Boot and step it on a [`computer_thread`](super::computer_thread).
pub trait Computer {
    fn state(&self) -> &State;
    /// The frame that the next step runs.
    fn frame(&self) -> u64;
    /// How many steps will do nothing, unless there is input.
    fn idle_frames(&self) -> u64;
    /// Runs one sixtieth of a second.
    fn step(&mut self);

    fn input(&mut self, input: Input);
    /// For when the keyboard goes elsewhere, and their release would not be heard.
    fn release_keys(&mut self);
    fn link(&mut self, _map: MapLink) {}

    fn picture(&self) -> Picture;
    /// The character screen.
    fn text(&self) -> String;
    /// The size of what a touch can tell apart: a character's cell, or a pixel.
    fn cell_px(&self) -> Vec2;
    fn title(&self) -> String;
    fn best_score(&self) -> Option<i64>;
    fn is_disk_stale(&self) -> bool;

    /// Whether it has drawn since the last call.
    fn take_redrawn(&mut self) -> bool;
    fn take_events(&mut self) -> Vec<Event>;
    fn take_changes(&mut self) -> Changes;
}
