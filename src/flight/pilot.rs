//! Flight by hand. Flight assist stops a turn when the stick is let go, holds the horizon steady, and
//! near ground or a station hovers, so that the thrusters set a speed rather than an acceleration.

use glam::DVec3;

use super::ship::{MAIN_KM_S2, Order, THRUSTERS_KM_S2};
use super::{Flight, Pose};

const TURN_PER_S: f64 = 0.9;
const TURN_PER_S2: f64 = 3.5;
const TICK_S: f64 = 1.0 / 60.0;
/// In radians: how far the ship may turn in a leg while it thrusts, or while it follows the horizon.
const MOST_TURN: f64 = 0.04;
/// In parking orbits: how far out the horizon is followed.
const HORIZON_REACH: f64 = 3.0;
const FASTEST_HOVER_KM_S: f64 = 1.0;
const STATION_REACH_KM: f64 = 20.0;
/// A hover's top speed is this, plus what would close the gap to the nearest thing in a couple of seconds.
const CREEP_KM_S: f64 = 0.002;
const HOVER_GAP_S: f64 = 2.5;
/// How long a change of speed takes.
const RESPONSE_S: f64 = 0.5;

/// Ground or a station that is near enough to hover by.
#[derive(Clone, Copy, Debug)]
pub struct Mooring {
    /// What it is.
    pub body: usize,
    /// To its nearest part.
    pub gap_km: f64,
    /// The ship's, relative to it.
    pub velocity_km_s: DVec3,
}

impl Mooring {
    /// The speed that the thrusters set, from which they can still stop within the gap.
    fn hover_km_s(&self) -> f64 {
        let gap_km = self.gap_km.max(0.0);
        let closing = (gap_km / HOVER_GAP_S).min((0.6 * THRUSTERS_KM_S2 * gap_km).sqrt());
        (CREEP_KM_S + closing).min(0.6 * FASTEST_HOVER_KM_S)
    }
}

impl Flight {
    /// What the ship is close to, if anything.
    pub fn mooring(&self, pose: &Pose) -> Option<Mooring> {
        let (space, well) = (&self.space, self.space.well(pose.body));
        let stations = well.children.iter().filter(|&&child| space.is_station(child));
        let mut beside = stations.map(|&body| {
            let relative = pose.state - space.orbiting(body, pose.time_s);
            let gap_km = space.gap_to_station_km(body, relative.position_km, pose.time_s);
            Mooring { body, gap_km, velocity_km_s: relative.velocity_km_s }
        });
        beside.find(|station| station.gap_km < STATION_REACH_KM).or_else(|| {
            let position_km = pose.state.position_km;
            (well.terrain.is_some() && position_km.length() < well.keep_out_km()).then(|| Mooring {
                body: pose.body,
                gap_km: space.clearance_km(pose.body, position_km, pose.time_s),
                velocity_km_s: pose.state.velocity_km_s
                    - space.wind_km_s(pose.body, position_km, pose.time_s),
            })
        })
    }

    /// What flight assist is holding the ship by, if anything.
    pub fn hover(&self, pose: &Pose) -> Option<Mooring> {
        let is_by_hand = self.ship.is_assisted && self.ship.autopilot.is_none();
        self.mooring(pose)
            .filter(|mooring| is_by_hand && mooring.velocity_km_s.length() < FASTEST_HOVER_KM_S)
    }

    /// Whether flight assist is hovering, and sinks no faster than it can stop.
    pub fn is_held_up(&self, pose: &Pose) -> bool {
        let sinking_km_s =
            |mooring: &Mooring| -mooring.velocity_km_s.dot(pose.state.position_km.normalize());
        pose.fuel_km_s > 0.0
            && self.hover(pose).is_some_and(|mooring| {
                mooring.body != pose.body
                    || sinking_km_s(&mooring) < 1.5 * mooring.hover_km_s() + CREEP_KM_S
            })
    }

    pub(super) fn order_by_hand(&self, pose: &Pose) -> Order {
        let helm = self.ship.helm;
        let (spin_per_s, turning_s) = self.spin_by_hand(pose);
        let (push, main) = (pose.attitude * helm.push, pose.nose() * helm.throttle * MAIN_KM_S2);
        let (thrust, thrusting_s) = match self.hover(pose) {
            _ if helm.brake => {
                let relative = self.mooring(pose).map_or_else(
                    || self.relative_to_target(pose).velocity_km_s,
                    |mooring| mooring.velocity_km_s,
                );
                (self.holding(pose) - relative / RESPONSE_S, RESPONSE_S)
            }
            Some(mooring) => {
                let speed = mooring.hover_km_s();
                let change =
                    (push.clamp_length_max(1.0) * speed - mooring.velocity_km_s) / RESPONSE_S;
                let change = if helm.throttle > 0.0 {
                    change.reject_from_normalized(pose.nose())
                } else {
                    change
                };
                (
                    self.holding(pose) + change.clamp_length_max(THRUSTERS_KM_S2) + main,
                    RESPONSE_S / 2.0,
                )
            }
            None => (push * THRUSTERS_KM_S2 + main, f64::INFINITY),
        };
        let steady_s =
            if thrust == DVec3::ZERO { f64::INFINITY } else { MOST_TURN / spin_per_s.length() };
        Order {
            thrust_km_s2: pose.within_power(thrust),
            spin_per_s,
            most_s: turning_s.min(thrusting_s).min(steady_s),
        }
    }

    /// The thrust that keeps the ship's speed over the ground. Beside a station it is zero, since
    /// both are in free fall.
    fn holding(&self, pose: &Pose) -> DVec3 {
        if self.mooring(pose).is_none_or(|mooring| mooring.body != pose.body) {
            return DVec3::ZERO;
        }
        let (up, radius_km) = pose.state.position_km.normalize_and_length();
        let spin = self.space.spin_per_s(pose.body, pose.time_s);
        up * (self.space.well(pose.body).mu / (radius_km * radius_km))
            + spin.cross(pose.state.velocity_km_s)
    }

    /// The spin that the pilot asks for, and for how long that holds.
    fn spin_by_hand(&self, pose: &Pose) -> (DVec3, f64) {
        let stick = pose.attitude * self.ship.helm.turn;
        let ticking_s = if stick == DVec3::ZERO { f64::INFINITY } else { TICK_S };
        if !self.ship.is_assisted {
            let spin = pose.spin_per_s + stick * (0.4 * TURN_PER_S2 * TICK_S);
            return (spin.clamp_length_max(3.0 * TURN_PER_S), ticking_s);
        }
        let is_low =
            pose.state.position_km.length() < HORIZON_REACH * self.space.well(pose.body).parking_km;
        let horizon = if is_low {
            pose.state.turning_per_s().clamp_length_max(TURN_PER_S)
        } else {
            DVec3::ZERO
        };
        let wanted = horizon + stick * TURN_PER_S;
        let spin = pose.spin_per_s.move_towards(wanted, TURN_PER_S2 * TICK_S);
        (spin, if spin == wanted { ticking_s.min(MOST_TURN / horizon.length()) } else { TICK_S })
    }
}
