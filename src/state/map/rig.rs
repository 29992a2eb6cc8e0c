//! Moves the orbit camera. A drag takes effect at once, and zooms and glides are eased.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DQuat, DVec2, DVec3};

use super::{Camera, Glide};
use crate::galaxy::Ball;
use crate::universe::curves::smoothstep;

/// A wheel's steps are spread over about this long.
const ZOOM_SECONDS: f64 = 0.07;
const TILT_SECONDS: f64 = 0.12;

/// Where the camera may go.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub lowest_focus_ly: DVec3,
    pub highest_focus_ly: DVec3,
    /// The focus may also be in any of these.
    pub outliers: Vec<Ball>,
    pub nearest_ly: f64,
    pub farthest_ly: f64,
}

pub struct Rig {
    camera: Camera,
    bounds: Bounds,
    /// The least distance, which beside a body is less than the bounds allow.
    nearest_ly: f64,
    is_tilting: bool,
    /// The logarithm of the zoom still to come.
    pending_zoom: f64,
    glide: Option<Glide>,
    glided_s: f64,
}

impl Rig {
    pub fn new(camera: Camera, bounds: Bounds) -> Self {
        Self {
            camera,
            nearest_ly: bounds.nearest_ly,
            bounds,
            is_tilting: false,
            pending_zoom: 0.0,
            glide: None,
            glided_s: 0.0,
        }
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Where the camera will come to rest.
    pub fn destination(&self) -> Camera {
        let mut camera = self.glide.as_ref().map_or(self.camera, |glide| glide.to);
        camera.distance_ly *= self.pending_zoom.exp();
        camera
    }

    pub fn is_moving(&self) -> bool {
        self.glide.is_some() || self.pending_zoom != 0.0 || self.is_tilting
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    pub fn farthest_ly(&self) -> f64 {
        self.bounds.farthest_ly
    }

    /// At once.
    pub fn jump_to(&mut self, camera: Camera) {
        (self.camera, self.glide, self.pending_zoom) = (camera, None, 0.0);
    }

    pub fn set_bounds(&mut self, bounds: Bounds) {
        self.bounds = bounds;
    }

    /// None restores the bounds' least distance.
    pub fn set_nearest(&mut self, distance_ly: Option<f64>) {
        self.nearest_ly = distance_ly.unwrap_or(self.bounds.nearest_ly);
    }

    /// Moves the focus with a body that it follows. During a glide, it moves the destination instead.
    pub fn carry(&mut self, by_ly: DVec3) {
        self.glide.as_mut().map_or(&mut self.camera, |glide| &mut glide.to).shift(by_ly);
    }

    pub fn tilt_towards(&mut self, tilt: DQuat, seconds: f64) {
        let eased = tilt.slerp(self.camera.tilt, (-seconds / TILT_SECONDS).exp());
        self.is_tilting = eased.angle_between(tilt) > 1e-4;
        self.camera.tilt = if self.is_tilting { eased } else { tilt };
    }

    /// A glide carries on, but leaves the angles to the user.
    pub fn turn(&mut self, by: DVec2) {
        self.camera.yaw = (self.camera.yaw + by.x).rem_euclid(TAU);
        self.camera.pitch = (self.camera.pitch + by.y).clamp(-FRAC_PI_2, FRAC_PI_2);
        if let Some(glide) = &mut self.glide {
            for end in [&mut glide.from, &mut glide.to] {
                (end.yaw, end.pitch) = (self.camera.yaw, self.camera.pitch);
            }
        }
    }

    pub fn pan(&mut self, by: DVec3) {
        self.glide = None;
        let step =
            self.camera.right() * by.x + self.camera.north() * by.y + self.camera.ahead() * by.z;
        self.camera.shift(step * self.camera.distance_ly);
        self.camera.focus_ly = self.allowed(self.camera.focus_ly);
    }

    /// During a glide, the zoom waits for the arrival.
    pub fn zoom(&mut self, factor: f64) {
        let from_ly = self.glide.as_ref().map_or(self.camera, |glide| glide.to).distance_ly;
        let limit = |distance_ly: f64| (distance_ly / from_ly).ln();
        self.pending_zoom = (self.pending_zoom + factor.ln())
            .clamp(limit(self.nearest_ly).min(0.0), limit(self.bounds.farthest_ly).max(0.0));
    }

    pub fn glide_to(&mut self, mut to: Camera) {
        to.focus_ly = self.allowed(to.focus_ly);
        to.distance_ly = to.distance_ly.clamp(self.nearest_ly, self.bounds.farthest_ly);
        self.pending_zoom = 0.0;
        (self.glide, self.glided_s) = (Some(Glide::new(self.camera, to)), 0.0);
    }

    pub fn advance(&mut self, seconds: f64) {
        if let Some(glide) = &self.glide {
            self.glided_s += seconds;
            let share = self.glided_s / (0.45 + 0.25 * glide.length()).min(4.5);
            let (camera, _) = glide.at(smoothstep(0.0, 1.0, share as f32).into());
            self.camera = Camera { tilt: self.camera.tilt, ..camera };
            self.glide.take_if(|_| share >= 1.0);
        } else {
            let left = self.pending_zoom * (-seconds / ZOOM_SECONDS).exp();
            let left = if left.abs() < 1e-3 { 0.0 } else { left };
            self.camera.distance_ly *= (self.pending_zoom - left).exp();
            self.pending_zoom = left;
        }
    }

    fn allowed(&self, focus_ly: DVec3) -> DVec3 {
        let in_box = focus_ly.clamp(self.bounds.lowest_focus_ly, self.bounds.highest_focus_ly);
        let in_balls = self.bounds.outliers.iter().map(|ball| {
            focus_ly.move_towards(
                ball.centre_ly,
                (focus_ly.distance(ball.centre_ly) - ball.radius_ly).max(0.0),
            )
        });
        let moved_ly = |to_ly: DVec3| to_ly.distance_squared(focus_ly);
        in_balls
            .fold(in_box, |best, next| if moved_ly(next) < moved_ly(best) { next } else { best })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rig_at(focus_ly: DVec3, distance_ly: f64) -> Rig {
        let bounds = Bounds {
            lowest_focus_ly: DVec3::splat(-1e6),
            highest_focus_ly: DVec3::splat(1e6),
            outliers: Vec::new(),
            nearest_ly: 1.0,
            farthest_ly: 1e6,
        };
        Rig::new(Camera::new(focus_ly, distance_ly, 0.0, 0.5), bounds)
    }

    #[test]
    fn a_glide_of_any_length_arrives_exactly_and_never_jumps() {
        for (away_ly, end_ly) in [(0.0, 2e5), (0.3, 40.0), (20.0, 5.0), (1e5, 2.0), (3e4, 2e5)] {
            let mut rig = rig_at(DVec3::ZERO, 40.0);
            let to = Camera { focus_ly: DVec3::X * away_ly, distance_ly: end_ly, ..rig.camera() };
            rig.glide_to(to);
            while rig.is_moving() {
                let before = rig.camera();
                rig.advance(1.0 / 60.0);
                let after = rig.camera();
                assert!(after.focus_ly.distance(before.focus_ly) < 0.1 * after.distance_ly);
                assert!((after.distance_ly / before.distance_ly).ln().abs() < 0.2);
            }
            assert_eq!(rig.camera(), to);
        }
    }

    #[test]
    fn zooming_past_a_limit_stops_there_and_comes_straight_back() {
        let mut rig = rig_at(DVec3::ZERO, 40.0);
        rig.zoom(1e-9);
        rig.zoom(2.0);
        rig.advance(10.0);
        assert!((rig.camera().distance_ly - 2.0).abs() < 1e-9);
        assert!(!rig.is_moving());
    }
}
