//! The camera's way from one stop to the next, as keyframes.
//!
//! It rises from any ground, glides, and comes down. Two things put more keys into the glide. A long span of
//! time would whirl a planet round under the camera, so it passes while the camera stands back from the
//! whole orbit. And a glide that would cross a body is bent round it.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};

use super::key::{Anchor, Key};
use crate::state::map::{Camera, Glide};
use crate::system::units::LY_KM;

const DESCENT_S: f64 = 4.0;
const TURN_S: f64 = 2.0;
/// For each factor of e in a zoom.
const ZOOM_S: f64 = 0.22;
const LONGEST_GLIDE_S: f64 = 12.0;
/// Of a move in which time is meant to be seen passing.
const TIME_LAPSE_S: f64 = 5.0;
/// Stops that were added while the clock ran are seconds apart, and mean no time lapse.
const LEAST_TIME_LAPSE_S: f64 = 600.0;
/// In spins and in orbits: how much time may pass while the camera stays with one body, and while it goes
/// between two.
const MOST_TURNS: [[f64; 2]; 2] = [[10.0, 1.5], [3.0, 0.25]];
/// Between two sites nearer than this, the camera stays on the ground.
const WALK_KM: f64 = 30.0;
/// In spins. With more, day and night would flash by.
const LONGEST_WALK: f64 = 1.1;
const LAPSE_PITCH: f64 = 40_f64.to_radians();

/// In its radii: how near a glide may come to a body's centre. The nearest that a stop can be is 1.6.
const CLEARANCE_RADII: f64 = 1.4;
const CLEARANCE_SAMPLES: u32 = 96;
/// Yaw and pitch in radians, by which a glide's middle is turned to miss a body.
const SWERVES: [DVec2; 6] = [
    DVec2::new(0.0, 0.5),
    DVec2::new(0.0, -0.5),
    DVec2::new(0.6, 0.0),
    DVec2::new(-0.6, 0.0),
    DVec2::new(1.2, 0.9),
    DVec2::new(-1.2, -0.9),
];

pub struct Leg {
    keys: Vec<Key>,
    /// From each key to the next.
    moves_s: Vec<f64>,
}

impl Leg {
    /// With no `seconds`, it takes as long as suits the way.
    pub fn plan(from: Key, to: Key, seconds: Option<f64>) -> Self {
        let keys = if is_walk(&from, &to) {
            vec![from, to]
        } else {
            let above =
                |key: &Key| Key { ground: key.ground.map(|(it, _)| (it, 0.0)), ..key.clone() };
            let (start, end) = (above(&from), above(&to));
            let lapse = lapse(&start, &end);
            let mut keys = Vec::from_iter(from.ground.map(|_| from.clone()));
            keys.push(start);
            for next in lapse.into_iter().flatten().chain([end]) {
                keys.extend(keys.last().and_then(|last| swerve(last, &next)));
                keys.push(next);
            }
            keys.extend(to.ground.map(|_| to.clone()));
            keys
        };
        let mut moves_s: Vec<f64> =
            keys.array_windows().map(|[from, to]| usual_s(from, to)).collect();
        let scale = seconds.map_or(1.0, |seconds| seconds / moves_s.iter().sum::<f64>());
        moves_s.iter_mut().for_each(|seconds| *seconds *= scale);
        Self { keys, moves_s }
    }

    /// With no way to go.
    pub fn at_rest(key: Key) -> Self {
        Self { keys: vec![key.clone(), key], moves_s: vec![0.0] }
    }

    pub fn seconds(&self) -> f64 {
        self.moves_s.iter().sum()
    }

    pub fn end(&self) -> &Key {
        &self.keys[self.moves_s.len()]
    }

    /// The two keys that the camera is between, and the share of the way, eased at both.
    pub fn at(&self, mut seconds: f64) -> ([&Key; 2], f64) {
        for ([from, to], &move_s) in self.keys.array_windows().zip(&self.moves_s) {
            if seconds < move_s {
                let t = seconds / move_s;
                return ([from, to], t * t * (3.0 - 2.0 * t));
            }
            seconds -= move_s;
        }
        ([self.end(); 2], 1.0)
    }
}

fn is_walk(from: &Key, to: &Key) -> bool {
    from.in_one_system(to).zip(from.ground.zip(to.ground)).is_some_and(|([start, end], (a, b))| {
        let (body, seconds) = (start.space.body(start.body), start.seconds_to(end).abs());
        start.body == end.body
            && a.0.angle_to(&b.0) * body.radius_km < WALK_KM
            && body.day_s().is_none_or(|spin_s| seconds < LONGEST_WALK * spin_s.abs())
    })
}

fn usual_s(from: &Key, to: &Key) -> f64 {
    let anchors = from.in_one_system(to);
    let lapses = anchors.is_some_and(|[from, to]| from.seconds_to(to).abs() > LEAST_TIME_LAPSE_S);
    let end = anchors.map_or_else(|| to.clone(), |[from, _]| to.on(from.date));
    let length = Glide::new(from.camera, end.camera).length();
    match from.ground.zip(to.ground).map(|(from, to)| [from.1, to.1]) {
        Some([from, to]) if from != to => DESCENT_S * (to - from).abs(),
        Some([1.0, 1.0]) if !lapses => 2.0 * TURN_S,
        _ if lapses && anchors.is_some_and(|[from, to]| from.body == to.body) => {
            TIME_LAPSE_S.max(ZOOM_S * length)
        }
        _ => (TURN_S + ZOOM_S * length).min(LONGEST_GLIDE_S),
    }
}

/// The view of both ends' orbits on each of their dates, if too much time passes for a direct glide.
fn lapse(from: &Key, to: &Key) -> Option<[Key; 2]> {
    let anchors @ [start, end] = from.in_one_system(to)?;
    let seconds = start.seconds_to(end).abs();
    let [most_spins, most_orbits] = MOST_TURNS[usize::from(start.body != end.body)];
    let whirls = |anchor: &Anchor| {
        let body = anchor.space.body(anchor.body);
        let orbit_s = body.ellipse(anchor.date).map(|ellipse| ellipse.period_s);
        let spin_s = body.day_s().map(f64::abs);
        anchor.body > 0
            && (orbit_s.is_none_or(|it| seconds > most_orbits * it)
                || spin_s.is_some_and(|it| seconds > most_spins * it))
    };
    if seconds < LEAST_TIME_LAPSE_S || !anchors.into_iter().any(whirls) {
        return None;
    }
    let orbits_ly = anchors.map(|it| 2.5 * it.offset_ly(it.body, it.date).length());
    let distance_ly =
        [from, to].map(|it| it.camera.distance_ly).into_iter().chain(orbits_ly).fold(0.0, f64::max);
    let (middle, _) = Glide::new(from.camera, to.camera).at(0.5);
    let camera = Camera { distance_ly, pitch: LAPSE_PITCH, ..middle }.with_focus(start.position(0));
    Some(anchors.map(|anchor| Key {
        camera,
        fov_deg: None,
        anchor: Some(Anchor { body: 0, ..anchor.clone() }),
        ground: None,
    }))
}

/// A key to go by, if the direct glide comes too near a body.
fn swerve(from: &Key, to: &Key) -> Option<Key> {
    let mut best = (clearance_radii(from, to), None);
    let (middle, _) = from.towards(to, 0.5);
    for turn in SWERVES {
        if best.0 >= CLEARANCE_RADII {
            break;
        }
        let Camera { yaw, pitch, distance_ly, .. } = middle.camera;
        let (yaw, pitch) = (yaw + turn.x, (pitch + turn.y).clamp(-FRAC_PI_2, FRAC_PI_2));
        let camera = Camera { yaw, pitch, distance_ly: 1.5 * distance_ly, ..middle.camera };
        let key = Key { camera, ..middle.clone() };
        let clearance = clearance_radii(from, &key).min(clearance_radii(&key, to));
        if clearance > best.0 {
            best = (clearance, Some(key));
        }
    }
    best.1
}

/// The nearest that a glide's eye comes to any body's centre, in that body's radii. The way is taken as
/// straight between samples, so that a small body cannot slip between two.
fn clearance_radii(from: &Key, to: &Key) -> f64 {
    let samples: Vec<Key> = (0..=CLEARANCE_SAMPLES)
        .map(|step| from.towards(to, f64::from(step) / f64::from(CLEARANCE_SAMPLES)).0)
        .collect();
    let shares_date = from.in_one_system(to).is_some();
    let mut least = f64::INFINITY;
    for (place, anchor) in from.anchor.iter().chain(&to.anchor).enumerate() {
        let majors =
            if shares_date && place > 0 { 0 } else { anchor.system().major_bodies().len() };
        for body in (0..majors).chain([anchor.body]) {
            let radius_ly = anchor.space.body(body).equatorial_radius_km() / LY_KM;
            let fixed = anchor.position(body);
            let eye_radii = |key: &Key| {
                let moved =
                    key.anchor.as_ref().filter(|now| shares_date && now.date != anchor.date);
                moved.map_or(fixed, |now| now.position(body)).to(key.camera.pose().eye) / radius_ly
            };
            let eyes: Vec<DVec3> = samples.iter().map(eye_radii).collect();
            least =
                eyes.array_windows().map(|&[a, b]| nearest_to_origin(a, b)).fold(least, f64::min);
        }
    }
    least
}

fn nearest_to_origin(start: DVec3, end: DVec3) -> f64 {
    let step = end - start;
    let along = (-start.dot(step) / step.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (start + step * along).length()
}
