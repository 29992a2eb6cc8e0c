//! The ship's terminal: input in, a picture and sound samples out, with no GPU, window or audio
//! device.
//!
//! A [`Computer`] runs one [`Disk`]: a Lua program in a `machine`, or a PICO-8 `cart`. A
//! [`Terminal`] adds the boot menu, saving and reloading, and a [`Runner`] steps that in real time
//! on a thread of its own.
//!
//! In a machine, Rust is the hardware, which `api` hands to Lua. The operating system is Lua, in
//! `assets/arcade/rom`.

mod api;
mod cart;
mod computer;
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
mod thread;
mod volume;

pub use cart::evaluate;
pub use computer::{Computer, Setup, State};
pub use disk::{Claim, Disk, DiskError, Identity, KnownGames, Location, Origin, STARTER};
pub use fault::Fault;
pub use hardware::MapLink;
pub use input::{Gesture, Input};
pub use runner::{Command, Runner};
pub use saves::{Change, Changes, Overlay, Records, SaveStore};
pub use screen::Picture;
pub use script::Script;
pub use sound::{SAMPLE_RATE, Sound, Wave};
pub use terminal::{Event, Sight, Status, Terminal};
pub use thread::computer_thread;

/// Frames a second of the terminal's clock.
pub const FRAME_RATE: u32 = 60;
