//! What the user sees and does, with no window or GPU: input becomes an [`Action`], actions change
//! the [`Map`], and the map becomes a draw list.

mod action;
mod camera;
mod cockpit;
mod console;
mod controls;
mod curves;
pub mod date;
pub mod format;
mod keyboard;
mod map;
pub mod navigator;
mod pads;
mod panels;
pub mod poster;
mod print;
mod quality;
mod rig;
mod screen;
mod shape;
pub mod system;
mod typeahead;
mod world;

pub use action::{Action, MapAction, Request};
pub use camera::Camera;
pub use cockpit::{CONTROLS, Cockpit, CockpitAction, Control, Inputs, Warp, sounds};
pub use console::Console;
pub use keyboard::{Layout, hint as key_hint};
pub use map::{Hit, Map, Subject};
pub use pads::PadEvent;
pub use panels::{Notice, PanelSet};
pub use quality::{Governor, Quality};
pub use screen::{Frame, Screen};
pub use world::World;
