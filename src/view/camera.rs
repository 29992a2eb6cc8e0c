//! A camera that circles a point.

use glam::{DVec3, UVec2, Vec3};

use crate::render::Lens;

/// Across the window's shorter side.
const FIELD_OF_VIEW: f64 = 45_f64.to_radians();
const NEAR_PLANE_IN_DISTANCES: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub focus_ly: DVec3,
    pub distance_ly: f64,
    /// Radians. At 0 the camera faces the top of the picture.
    pub yaw: f64,
    /// Radians. At a right angle it looks straight down.
    pub pitch: f64,
}

impl Camera {
    /// The height of the view at the focus, or its width in an upright window, over the distance.
    pub fn span_in_distances() -> f64 {
        2.0 * (FIELD_OF_VIEW / 2.0).tan()
    }

    pub fn right(&self) -> DVec3 {
        DVec3::new(self.yaw.cos(), 0.0, -self.yaw.sin())
    }

    /// The way it faces, along the plane.
    pub fn ahead(&self) -> DVec3 {
        DVec3::Y.cross(self.right())
    }

    pub fn forward(&self) -> DVec3 {
        self.ahead() * self.pitch.cos() - DVec3::Y * self.pitch.sin()
    }

    pub fn eye_ly(&self) -> DVec3 {
        self.focus_ly - self.forward() * self.distance_ly
    }

    pub fn view(&self, size_px: UVec2, px_per_point: f32) -> View {
        let size = size_px.as_vec2();
        let lens = Lens {
            right: self.right().as_vec3(),
            up: self.right().cross(self.forward()).as_vec3(),
            forward: self.forward().as_vec3(),
            half_extent: size / size.min_element() * (Self::span_in_distances() / 2.0) as f32,
            near: (self.distance_ly * NEAR_PLANE_IN_DISTANCES) as f32,
            size_px,
            px_per_point,
        };
        View { camera: *self, eye_ly: self.eye_ly(), lens }
    }
}

/// A camera on a screen, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub camera: Camera,
    pub eye_ly: DVec3,
    pub lens: Lens,
}

impl View {
    /// Subtracts in f64 first, so that nothing jitters far from the origin.
    #[inline]
    pub fn relative(&self, position_ly: DVec3) -> Vec3 {
        (position_ly - self.eye_ly).as_vec3()
    }
}
