//! A black hole of the system that the camera is in.

use std::f64::consts::TAU;

use glam::FloatExt;

use crate::render::{BlackHole, Disc};
use crate::system::units::{DAY_S, G, LY_KM};
use crate::system::{Body, Nature};
use crate::universe::curves::log_smoothstep;
use crate::universe::{Orrery, View};

/// The disc's inner edge takes at least this long to go round. A stellar black hole's truly takes
/// milliseconds, which would only flicker.
const LEAST_TURN_S: f64 = 9.0;
/// From near and from afar. As with a sun, it is dimmed as it grows, until its surface can be seen.
const DISC_RADIANCES: [f32; 2] = [2.0, 30.0];
/// It is drawn once its Einstein ring has this radius.
const LEAST_RING_PT: f32 = 0.7;

/// The system's black hole, if it has one that is near enough to be seen.
pub fn in_sight(orrery: &Orrery, view: &View) -> Option<BlackHole> {
    let bodies = orrery.system().major_bodies();
    let (index, body) =
        bodies.iter().enumerate().find(|(_, body)| body.nature == Nature::BlackHole)?;
    let centre = view.eye.to(orrery.position(index)) * LY_KM / body.radius_km;
    let distance = centre.length();
    let shows = distance > 1.0 && view.size_pt((2.0 * distance).sqrt(), distance) > LEAST_RING_PT;
    shows.then(|| BlackHole { centre: centre.as_vec3(), disc: disc(orrery, body, distance) })
}

fn disc(orrery: &Orrery, body: &Body, distance: f64) -> Option<Disc> {
    let disc = body.accretion_disc()?;
    let turn_s = TAU * (disc.inner_km.powi(3) / (G * body.mass_kg)).sqrt();
    let seconds = orrery.date().days_since_j2000() * DAY_S;
    Some(Disc {
        orientation: (orrery.system().to_galaxy * disc.plane).as_quat(),
        inner_radius: (disc.inner_km / body.radius_km) as f32,
        outer_radius: (disc.outer_km / body.radius_km) as f32,
        temperature_k: disc.temperature_k as f32,
        radiance: DISC_RADIANCES[0].lerp(DISC_RADIANCES[1], log_smoothstep(60.0, 2000.0, distance)),
        turns: seconds / turn_s.max(LEAST_TURN_S) + f64::from(body.seed as u16),
    })
}
