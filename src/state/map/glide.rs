//! Van Wijk and Nuij's smooth zoom and pan: back out until both ends are in view, and in again, at a
//! speed that looks constant.

use std::f64::consts::{PI, TAU};

use glam::FloatExt;

use super::Camera;

/// The paper's rho squared: how far to back out.
const LIFT: f64 = 2.0;

pub struct Glide {
    pub from: Camera,
    pub to: Camera,
    /// The path is an arc of a hyperbolic geodesic, between these parameters. None if the ends are
    /// so close that only the distance changes.
    arc: Option<[f64; 2]>,
}

impl Glide {
    pub fn new(from: Camera, to: Camera) -> Self {
        let (start, end) = (from.distance_ly, to.distance_ly);
        let across = LIFT * from.focus().to(to.focus()).length();
        let arc = (across > 1e-3 * start.min(end)).then(|| {
            [(start, 1.0), (end, -1.0)].map(|(distance, sign)| {
                -((end * end - start * start + sign * across * across) / (2.0 * distance * across))
                    .asinh()
            })
        });
        Self { from, to, arc }
    }

    /// As the eye feels it. A zoom by a factor of e is 1.
    pub fn length(&self) -> f64 {
        let zoom = self.to.distance_ly / self.from.distance_ly;
        self.arc.map_or(zoom.ln().abs(), |[first, last]| last - first)
    }

    /// The camera at a share of the length, and whether its focus is then nearer to the end.
    pub fn at(&self, t: f64) -> (Camera, bool) {
        if t >= 1.0 {
            return (self.to, true);
        }
        let (from, to) = (self.from, self.to);
        let (covered, left, zoom) = match self.arc {
            Some([first, last]) => {
                let now = first.lerp(last, t);
                // Differences of tanh, written so that they do not cancel on a long trip.
                let share = |part: f64, end: f64| {
                    part.sinh() * end.cosh() / (now.cosh() * (last - first).sinh())
                };
                (share(now - first, last), share(last - now, first), first.cosh() / now.cosh())
            }
            None => (t, 1.0 - t, (to.distance_ly / from.distance_ly).powf(t)),
        };
        // From the nearer end, where the view is close enough to show any rounding.
        let way_ly = from.focus().to(to.focus());
        let (mut camera, step_ly) =
            if covered < left { (from, way_ly * covered) } else { (to, -way_ly * left) };
        camera.shift(step_ly);
        let camera = Camera {
            distance_ly: from.distance_ly * zoom,
            yaw: from.yaw + ((to.yaw - from.yaw + PI).rem_euclid(TAU) - PI) * t,
            pitch: from.pitch.lerp(to.pitch, t),
            tilt: from.tilt.slerp(to.tilt, t),
            ..camera
        };
        (camera, covered >= left)
    }
}
