//! Each camera asks the universe for a picture, and draws its own annotations over it.

pub mod atlas;
mod captions;
mod chart;
mod cockpit;
mod deep_sky;
mod features;
mod globe;
mod grid;
mod hud;
mod labels;
mod map;
mod observer;
pub mod screens;
mod stalks;
pub mod terminal;
mod tunnel;

pub use cockpit::CockpitView;
use glam::UVec2;
pub use grid::Grid;
pub use map::MapView;
pub use observer::ObserverView;

use crate::render::Typesetter;
use crate::universe::Universe;

/// What a view draws with, and where.
pub struct Canvas<'a> {
    pub universe: &'a mut Universe,
    pub typesetter: &'a mut Typesetter,
    pub size_px: UVec2,
    pub px_per_point: f32,
    /// Where panels hide the picture.
    pub covered: &'a [egui::Rect],
}
