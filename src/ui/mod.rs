//! Input becomes an [`Action`], actions change the state, and the state becomes a draw list with panels
//! over it. There is no window, GPU or file here.

mod action;
mod contours;
mod governor;
#[cfg(feature = "app")]
pub mod handouts;
mod input;
mod occupancy;
mod panels;
mod print;
mod reel;
mod screen;
mod still;
mod views;

pub use action::Action;
pub use governor::Governor;
pub use input::{PadEvent, key_hint};
pub use panels::PanelSet;
pub use reel::Reel;
pub use screen::{Frame, Screen};
pub use views::{Face, Grid};
