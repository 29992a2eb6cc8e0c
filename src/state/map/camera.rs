//! An orbit camera, which circles a point.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};

use crate::galaxy::Star;
use crate::logbook::Viewpoint;
use crate::universe::{CameraPose, Focus, Position};

/// The usual one, across the window's shorter side.
const FIELD_OF_VIEW: f64 = 45_f64.to_radians();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The two parts of the focus's [`Position`].
    pub focus_ly: DVec3,
    pub fine_ly: DVec3,
    /// From the galaxy's north to the one that yaw and pitch are measured about.
    pub tilt: DQuat,
    pub distance_ly: f64,
    /// Radians. At 0 the camera faces the top of the picture.
    pub yaw: f64,
    /// Radians. At a right angle it looks straight down.
    pub pitch: f64,
}

impl Camera {
    /// The height of the view at the focus, or its width in an upright window, over the distance,
    /// with the usual field.
    pub fn span_in_distances() -> f64 {
        2.0 * (FIELD_OF_VIEW / 2.0).tan()
    }

    /// Level with the galaxy.
    pub fn new(focus_ly: DVec3, distance_ly: f64, yaw: f64, pitch: f64) -> Self {
        Self { focus_ly, fine_ly: DVec3::ZERO, tilt: DQuat::IDENTITY, distance_ly, yaw, pitch }
    }

    /// With no tilt. For a view of a body, the focus is only an offset from that.
    pub fn of(view: &Viewpoint, star: Option<&Star>) -> Self {
        let pitch = view.pitch_deg.to_radians().clamp(-FRAC_PI_2, FRAC_PI_2);
        let focus_ly = star.map_or(view.focus_ly.into(), |star| view.focus_on(star));
        Self::new(focus_ly, view.distance_ly, view.yaw_deg.to_radians(), pitch)
    }

    pub fn focus(&self) -> Position {
        Position { coarse_ly: self.focus_ly, fine_ly: self.fine_ly }
    }

    pub fn with_focus(self, Position { coarse_ly, fine_ly }: Position) -> Self {
        Self { focus_ly: coarse_ly, fine_ly, ..self }
    }

    pub fn shift(&mut self, by_ly: DVec3) {
        *self = self.with_focus(self.focus().shifted(by_ly));
    }

    pub fn north(&self) -> DVec3 {
        self.tilt * DVec3::Y
    }

    pub fn right(&self) -> DVec3 {
        self.tilt * DVec3::new(self.yaw.cos(), 0.0, -self.yaw.sin())
    }

    /// The way it faces, along the plane.
    pub fn ahead(&self) -> DVec3 {
        self.north().cross(self.right())
    }

    pub fn forward(&self) -> DVec3 {
        self.ahead() * self.pitch.cos() - self.north() * self.pitch.sin()
    }

    pub fn eye_ly(&self) -> DVec3 {
        self.focus_ly - self.forward() * self.distance_ly
    }

    pub fn pose(&self) -> CameraPose {
        CameraPose {
            eye: self.focus().shifted(-self.forward() * self.distance_ly),
            orientation: self.tilt
                * DQuat::from_rotation_y(self.yaw)
                * DQuat::from_rotation_x(-self.pitch),
            half_extent: (Self::span_in_distances() / 2.0) as f32,
            focus: Focus { centre_ly: self.focus_ly, distance_ly: self.distance_ly },
        }
    }
}
