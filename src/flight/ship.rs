//! The ship: what it can do, and all that must be kept to go on from where it is.
//!
//! Its own axes have x to the right, y up, and its nose along -z.

use glam::{DQuat, DVec3};

use super::State;
use super::autopilot::Autopilot;
use crate::galaxy::StarId;

/// One standard gravity.
pub const G_KM_S2: f64 = 0.009_806_65;
/// The main engine's push, ahead or astern.
pub const MAIN_KM_S2: f64 = 20.0 * G_KM_S2;
/// The thrusters' push, in any direction.
pub const THRUSTERS_KM_S2: f64 = 5.0 * G_KM_S2;
/// Fuel is counted as the change of velocity that it buys.
pub const TANK_KM_S: f64 = 30_000.0;
/// From the ship's middle down to its feet.
pub const GEAR_KM: f64 = 0.0026;
/// Where they stand, in metres from the ground under its middle.
pub const FEET_M: [DVec3; 3] =
    [DVec3::new(0.0, 0.0, -6.0), DVec3::new(-4.4, 0.0, 4.0), DVec3::new(4.4, 0.0, 4.0)];
/// Touching ground or a station any faster is a crash.
pub const HARDEST_TOUCH_M_S: f64 = 8.0;
/// From the ship's middle to its nose.
pub(super) const HALF_LENGTH_KM: f64 = 0.012;

/// Plain data. With its galaxy, it resumes a [`super::Flight`] exactly.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ship {
    /// Whose system it is in.
    pub star: StarId,
    /// Seconds from J2000. It only runs forward.
    pub time_s: f64,
    /// The body that it rests on or, in flight, that attracts it.
    pub(super) body: usize,
    pub(super) situation: Situation,
    /// In flight, at the start of the leg.
    pub(super) fuel_km_s: f64,
    /// Whether flight assist is on.
    pub is_assisted: bool,
    /// The body that the instruments measure against.
    pub target: Option<usize>,
    /// None while the ship is flown by hand.
    pub autopilot: Option<Autopilot>,
    /// How the controls are being held.
    pub helm: Helm,
    pub(super) haven: SafePlace,
    /// The systems that it has been in, each once, the earliest first.
    pub visited: Vec<StarId>,
    /// How many times it has landed.
    pub landings: u32,
    /// And docked.
    pub dockings: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub(super) enum Situation {
    Flying(Leg),
    /// Landed or docked.
    Resting(RestPose),
    Wrecked(RestPose),
}

/// A stretch of flight with one thrust and one spin. It is decided at its start, on the ship's clock, so
/// it is the same however frames divide it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leg {
    pub start_s: f64,
    pub end_s: f64,
    pub from: State,
    /// When the ship was at `from`. A coast keeps both from leg to leg, so no error builds up.
    pub from_s: f64,
    /// With neither thrust nor air.
    pub is_coast: bool,
    pub thrust_km_s2: DVec3,
    pub scooping_km_s2: f64,
    pub attitude: DQuat,
    pub spin_per_s: DVec3,
}

/// Where a ship rests, in a body's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RestPose {
    pub place_km: DVec3,
    pub attitude: DQuat,
}

/// The last safe place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SafePlace {
    pub star: StarId,
    pub body: usize,
    /// None for its parking orbit.
    pub perch: Option<RestPose>,
}

/// The pilot's hands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Helm {
    /// About the ship's axes, each from -1 to 1.
    pub turn: DVec3,
    /// Along them, by the thrusters.
    pub push: DVec3,
    /// The main engine, from 0 to 1.
    pub throttle: f64,
    /// Matches speed with the ground if it is near, or else with the target.
    pub brake: bool,
}

/// The ship at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Seconds from J2000.
    pub time_s: f64,
    /// The body that attracts it.
    pub body: usize,
    /// From that body.
    pub state: State,
    /// From its own axes to the system's.
    pub attitude: DQuat,
    /// Radians a second, about this axis.
    pub spin_per_s: DVec3,
    /// Of engine and thrusters together.
    pub thrust_km_s2: DVec3,
    /// What is left.
    pub fuel_km_s: f64,
}

/// What the pilot or the autopilot asks for, and for how long at most.
pub(super) struct Order {
    pub thrust_km_s2: DVec3,
    pub spin_per_s: DVec3,
    pub most_s: f64,
}

impl Pose {
    /// Where its nose points.
    pub fn nose(&self) -> DVec3 {
        self.attitude * DVec3::NEG_Z
    }

    /// As much of a thrust as the engine and thrusters can give, facing this way.
    pub(super) fn within_power(&self, thrust: DVec3) -> DVec3 {
        let along = thrust.dot(self.nose());
        self.nose() * along.clamp(-MAIN_KM_S2, MAIN_KM_S2)
            + (thrust - self.nose() * along).clamp_length_max(THRUSTERS_KM_S2)
    }
}

/// The attitude with its nose along one unit vector, and its roof as near to another as can be.
pub fn facing(nose: DVec3, up: DVec3) -> DQuat {
    let right = nose.cross(up).try_normalize().unwrap_or_else(|| nose.any_orthonormal_vector());
    DQuat::from_mat3(&glam::DMat3::from_cols(right, right.cross(nose), -nose)).normalize()
}

/// A turn about this axis, by its length. glam's own uses the platform's sine.
pub(super) fn turn(by: DVec3) -> DQuat {
    let (axis, angle) = by.normalize_and_length();
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

/// Between two vectors of any length.
pub(super) fn angle(one: DVec3, other: DVec3) -> f64 {
    libm::atan2(one.cross(other).length(), one.dot(other))
}

/// The unit vector along the part of `vector` that is level, or any level one if there is none.
pub(super) fn level(vector: DVec3, up: DVec3) -> DVec3 {
    let flat = vector.reject_from_normalized(up);
    if flat.length_squared() > 1e-20 * vector.length_squared() {
        flat.normalize()
    } else {
        up.any_orthonormal_vector()
    }
}
