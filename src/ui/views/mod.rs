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
use glam::{DQuat, UVec2};
pub use grid::Grid;
pub use map::MapView;
pub use observer::ObserverView;

use crate::render::Typesetter;
use crate::state::State;
use crate::universe::{CameraPose, Universe, View};

/// What a view draws with, and where.
pub struct Canvas<'a> {
    pub universe: &'a mut Universe,
    pub typesetter: &'a mut Typesetter,
    pub size_px: UVec2,
    pub px_per_point: f32,
    /// Where panels hide the picture.
    pub covered: &'a [egui::Rect],
    pub face: Option<Face>,
}

/// One side of a cube round the camera. Its fields are as in [`CameraPose`].
#[derive(Clone, Copy)]
pub struct Face {
    pub orientation: DQuat,
    pub half_extent: f32,
}

impl Canvas<'_> {
    fn view(&self, state: &State, pose: CameraPose) -> View {
        let pose = match self.face {
            Some(Face { orientation, half_extent }) => {
                CameraPose { orientation, half_extent, ..pose }
            }
            None => pose.rolled(state.optics().roll_deg().to_radians()),
        };
        View {
            is_panoramic: self.face.is_some(),
            ..View::new(pose, self.size_px, self.px_per_point)
        }
    }
}
