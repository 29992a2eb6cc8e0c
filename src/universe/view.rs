//! Where a camera is, and how things project from there.

use glam::{DQuat, DVec3, UVec2, Vec2, Vec3};

use crate::render::{Colour, Line, Projection};

/// In focus distances.
const NEAR_PLANE: f64 = 0.01;

/// A point in the galaxy as the unevaluated sum of two f64s. One alone has steps of 140 km at the rim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub coarse_ly: DVec3,
    pub fine_ly: DVec3,
}

impl Position {
    #[inline]
    pub fn new(point_ly: DVec3) -> Self {
        Self { coarse_ly: point_ly, fine_ly: DVec3::ZERO }
    }

    /// By compensated summation, which loses nothing of however small a step.
    pub fn shifted(self, by_ly: DVec3) -> Self {
        let step_ly = self.fine_ly + by_ly;
        let coarse_ly = self.coarse_ly + step_ly;
        Self { coarse_ly, fine_ly: step_ly - (coarse_ly - self.coarse_ly) }
    }

    #[inline]
    pub fn to(self, other: Self) -> DVec3 {
        (other.coarse_ly - self.coarse_ly) + (other.fine_ly - self.fine_ly)
    }
}

/// All that a camera supplies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraPose {
    pub eye: Position,
    /// From the camera's axes to the galaxy's. It looks along -z, with y up.
    pub orientation: DQuat,
    /// The tangent of half the field of view, across the picture's shorter side.
    pub half_extent: f32,
    pub focus: Focus,
}

impl CameraPose {
    /// From the same place, with a narrower field.
    pub fn magnified(self, times: f64) -> Self {
        Self { half_extent: self.half_extent / times as f32, ..self }
    }

    /// The picture turns clockwise by this many radians.
    pub fn rolled(self, angle: f64) -> Self {
        Self { orientation: self.orientation * DQuat::from_rotation_z(angle), ..self }
    }
}

/// What a camera attends to, which decides the level of detail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub centre_ly: DVec3,
    /// From the eye. It is the scale of the picture.
    pub distance_ly: f64,
}

/// A pose on a screen, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub eye: Position,
    pub focus: Focus,
    pub projection: Projection,
    /// Whether it is one of several that must agree where they meet.
    pub is_panoramic: bool,
}

impl View {
    pub fn new(pose: CameraPose, size_px: UVec2, px_per_point: f32) -> Self {
        let size = size_px.as_vec2();
        let [right, up, forward] =
            [DVec3::X, DVec3::Y, DVec3::NEG_Z].map(|axis| (pose.orientation * axis).as_vec3());
        let projection = Projection {
            right,
            up,
            forward,
            half_extent: size / size.min_element() * pose.half_extent,
            near: (pose.focus.distance_ly * NEAR_PLANE) as f32,
            size_px,
            px_per_point,
        };
        Self { eye: pose.eye, focus: pose.focus, projection, is_panoramic: false }
    }

    /// From the eye. It subtracts in f64 first, so that nothing jitters far from the origin.
    #[inline]
    pub fn relative(&self, point_ly: DVec3) -> Vec3 {
        self.offset_ly(point_ly).as_vec3()
    }

    /// From the eye.
    #[inline]
    pub fn offset_ly(&self, point_ly: DVec3) -> DVec3 {
        self.eye.to(Position::new(point_ly))
    }

    /// How large a sphere's radius looks from a distance to its centre, or any length that is well short of that.
    pub fn size_pt(&self, length_ly: f64, distance_ly: f64) -> f32 {
        let sine = (length_ly / distance_ly) as f32;
        sine / (1.0 - sine * sine).max(0.01).sqrt() * self.projection.size_pt().y
            / (2.0 * self.projection.half_extent.y)
    }

    /// False only if a sphere is out of sight.
    pub fn may_show(&self, centre: Vec3, radius: f32) -> bool {
        let Projection { right, up, forward, half_extent, .. } = self.projection;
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
        let depths =
            [start_ly, end_ly].map(|end| end.dot(self.projection.forward.as_dvec3()) - least_ly);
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
