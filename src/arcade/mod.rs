//! The ship's terminal: input in, a picture and sound samples out, with no GPU, window or audio
//! device.
//!
//! A [`Machine`] is one Lua computer with one [`Disk`] in it, and moves only when it is stepped. A
//! [`Terminal`] adds the boot menu, saving and reloading, and a [`Runner`] steps that in real time
//! on a thread of its own.
//!
//! Rust is the hardware, which `api` hands to Lua. The operating system is Lua, in
//! `assets/arcade/rom`.

mod api;
mod disk;
mod fault;
mod hardware;
mod input;
pub mod keys;
mod machine;
mod menu;
mod meter;
mod pattern;
mod rom;
mod runner;
mod saves;
mod screen;
mod script;
mod sound;
mod terminal;
mod volume;

pub use disk::{Disk, DiskError, Location, STARTER};
pub use fault::Fault;
pub use hardware::MapLink;
pub use input::{Gesture, Input};
pub use machine::{Machine, Setup, State};
pub use runner::{Command, Runner};
pub use saves::{Change, Changes, Overlay, Records, SaveStore};
pub use screen::Picture;
pub use script::Script;
pub use sound::{SAMPLE_RATE, Sound, Wave};
pub use terminal::{Event, Sight, Status, Terminal};

/// Frames a second of the terminal's clock.
pub const FRAME_RATE: u32 = 60;
