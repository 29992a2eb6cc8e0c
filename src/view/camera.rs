//! A camera that circles a point.

use glam::{DQuat, DVec3, UVec2, Vec2, Vec3};

use crate::render::{Colour, Lens, Line};

/// Across the window's shorter side.
const FIELD_OF_VIEW: f64 = 45_f64.to_radians();
const NEAR_PLANE_IN_DISTANCES: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// At the rim of a galaxy this has steps of a hundred kilometres...
    pub focus_ly: DVec3,
    /// ...and this is what it leaves out.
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
    /// The height of the view at the focus, or its width in an upright window, over the distance.
    pub fn span_in_distances() -> f64 {
        2.0 * (FIELD_OF_VIEW / 2.0).tan()
    }

    /// Level with the galaxy.
    pub fn new(focus_ly: DVec3, distance_ly: f64, yaw: f64, pitch: f64) -> Self {
        Self { focus_ly, fine_ly: DVec3::ZERO, tilt: DQuat::IDENTITY, distance_ly, yaw, pitch }
    }

    /// Moves the focus, and loses nothing of however small a step.
    pub fn shift(&mut self, by_ly: DVec3) {
        let (before, step) = (self.focus_ly, self.fine_ly + by_ly);
        self.focus_ly += step;
        self.fine_ly = step - (self.focus_ly - before);
    }

    /// From the focus to a place that is given as a point and a small offset from it.
    #[inline]
    pub fn to(&self, point_ly: DVec3, offset_ly: DVec3) -> DVec3 {
        (point_ly - self.focus_ly) + offset_ly - self.fine_ly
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
        View {
            camera: *self,
            eye_ly: self.eye_ly(),
            eye_to_focus_ly: self.forward() * self.distance_ly,
            lens,
        }
    }
}

/// A camera on a screen, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub camera: Camera,
    /// Too coarse for use inside a system.
    pub eye_ly: DVec3,
    eye_to_focus_ly: DVec3,
    pub lens: Lens,
}

impl View {
    /// Subtracts in f64 first, so that nothing jitters far from the origin.
    #[inline]
    pub fn relative(&self, position_ly: DVec3) -> Vec3 {
        self.offset_ly(position_ly).as_vec3()
    }

    /// From the eye.
    #[inline]
    pub fn offset_ly(&self, position_ly: DVec3) -> DVec3 {
        self.camera.to(position_ly, DVec3::ZERO) + self.eye_to_focus_ly
    }

    /// How long a length looks from a distance.
    pub fn size_pt(&self, length_ly: f64, distance_ly: f64) -> f32 {
        let sine = (length_ly / distance_ly) as f32;
        sine / (1.0 - sine * sine).max(0.01).sqrt() * self.lens.size_pt().y
            / (2.0 * self.lens.half_extent.y)
    }

    /// False only if a sphere is out of sight.
    pub fn may_show(&self, centre: Vec3, radius: f32) -> bool {
        let Lens { right, up, forward, half_extent, .. } = self.lens;
        let across = Vec2::new(centre.dot(right), centre.dot(up)).abs();
        // How far it is outside the side planes.
        let outside =
            (across - half_extent * centre.dot(forward)) / (1.0 + half_extent * half_extent).sqrt();
        outside.max_element() < radius
    }

    /// A line between two places from the eye, cut off well in front of it. The near plane would be
    /// too fine a cut for f32.
    pub fn line(
        &self,
        start_ly: DVec3,
        end_ly: DVec3,
        width_pt: f32,
        colour: Colour,
    ) -> Option<Line> {
        let least_ly = 0.02 * start_ly.length().min(end_ly.length());
        let depths = [start_ly, end_ly].map(|end| end.dot(self.lens.forward.as_dvec3()) - least_ly);
        let crossing = start_ly.lerp(end_ly, depths[0] / (depths[0] - depths[1]));
        let [start, end] = [(start_ly, depths[0]), (end_ly, depths[1])]
            .map(|(end, depth)| if depth > 0.0 { end } else { crossing }.as_vec3());
        (depths[0] > 0.0 || depths[1] > 0.0).then_some(Line {
            start,
            end,
            taper: [0.0; 2],
            width_pt,
            colour,
        })
    }
}
