//! The desktop host: window, GPU, threads, clocks, files, audio and controllers.

mod audio_device;
mod connection;
mod controllers;
mod errands;
mod exports;
mod files;
mod film;
pub mod gpu;
mod host;
mod launch;
mod layout;
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), path = "memory_elsewhere.rs")]
mod memory;
mod panorama;
mod platform;
mod speaker;
mod stream;
mod surface;
mod terminal;
mod visibility;
mod window;

pub use self::exports::{start_export, write_poster};
pub use self::files::{write_png, write_whole};
pub use self::film::{FilmFile, Projector, has_ffmpeg, write_film};
pub use self::gpu::lower_workers_priority;
pub use self::host::{WALL_CLOCK, host, host_on};
pub use self::launch::{Display, Opening};
pub use self::memory::hold_little;
pub use self::panorama::{MOST_PANORAMA_SIDE_PX, write_panorama};
pub use self::terminal::{Desktop, Runner, computer_thread, on_computer_thread};
use super::common::Outcome;
use crate::arcade::Event;
use crate::ui::PadEvent;

/// What other threads tell the window.
enum Message {
    Io(Box<Outcome>),
    Terminal(Event),
    Pad(PadEvent),
}
