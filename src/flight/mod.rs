//! A ship with real inertia, in a system of real size where everything moves.
//!
//! One body at a time attracts the ship: the one whose region it is in. Flight is a chain of legs, each
//! decided on the ship's own clock, so how much of that clock a call to [`Flight::advance`] runs, which
//! is all that time warp sets, changes no outcome.
//!
//! ```
//! use tauceti::flight::{Event, Flight, Goal};
//! use tauceti::galaxy::{DensityMap, Galaxy, SectorId, Settings};
//! use tauceti::system::{Date, System};
//!
//! let galaxy = Galaxy::new(DensityMap::new(1, 1, vec![DensityMap::WHITE])?, &Settings::default())?;
//! let stars = galaxy.sector(SectorId { x: 0, y: 0 })?.brightest(50);
//! let mut systems = stars.iter().map(|star| System::of(&galaxy, star));
//! let system = systems.find(|system| system.bodies.len() > 1).expect("most stars have company");
//!
//! let mut flight = Flight::new(system, 0, Date::J2000);
//! flight.engage(Goal::Orbit, 1)?;
//! let arrival = std::iter::repeat_with(|| flight.advance(3600.0)).flatten().next();
//! assert_eq!(arrival, Some(Event::InOrbit(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod autopilot;
mod conic;
mod forecast;
mod hazards;
mod hyperspace;
mod legs;
#[cfg(feature = "viewer")]
mod migration;
mod passage;
mod pilot;
mod placing;
mod refusal;
mod ship;
mod space;

use std::sync::Arc;

pub use autopilot::{Autopilot, Goal};
pub use conic::{Conic, State};
pub use forecast::{Ending, Forecast};
pub use hyperspace::{Fare, JUMP_RANGE_LY};
pub use passage::Passage;
pub use pilot::Mooring;
pub use refusal::Refusal;
use ship::Situation;
pub use ship::{
    FEET_M, G_KM_S2, GEAR_KM, HARDEST_TOUCH_M_S, Helm, MAIN_KM_S2, Pose, Ship, TANK_KM_S,
    THRUSTERS_KM_S2, facing,
};
pub use space::{Space, Well};

use crate::system::{Date, Site};

/// The most that the window speeds time up.
pub const MOST_WARP: f64 = 100_000.0;
/// The most legs flown in one call. Skimming the ground at full warp then slows the clock, not the frames.
const MOST_LEGS: usize = 2000;

/// The clock stops here, in about AD 8300.
const LAST_TIME_S: f64 = 2e11;

/// A ship in a system. Bodies are named by their indices in it.
#[derive(Clone, Debug)]
pub struct Flight {
    space: Arc<Space>,
    ship: Ship,
    burnt_km_s: f64,
    /// True of the copy that flies ahead for a forecast.
    is_ghost: bool,
}

/// What the ship is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each holds the body that it concerns")]
pub enum Status {
    Flying,
    Landed(usize),
    Docked(usize),
    Wrecked(usize),
}

/// Something that stops the clock for a moment, so that the pilot can be told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Event {
    /// The autopilot has reached a low orbit, or come alongside a station.
    InOrbit(usize),
    Landed {
        body: usize,
        speed_m_s: f64,
    },
    Docked {
        station: usize,
        speed_m_s: f64,
    },
    Crashed {
        body: usize,
        wreck: Wreck,
    },
    OutOfFuel,
}

/// How a ship was lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wreck {
    /// On ground or a station.
    Struck {
        /// Relative to it.
        speed_m_s: f64,
    },
    /// Too fast in air.
    BurntUp,
    /// By a star or a giant.
    Swallowed,
}

impl Flight {
    /// All that need be saved.
    pub fn ship(&self) -> &Ship {
        &self.ship
    }

    /// The system that it is in.
    pub fn space(&self) -> &Arc<Space> {
        &self.space
    }

    /// By the ship's clock.
    pub fn date(&self) -> Date {
        Date::from_seconds_since_j2000(self.ship.time_s)
    }

    /// Now.
    pub fn status(&self) -> Status {
        match (self.ship.situation, self.ship.body) {
            (Situation::Flying(_), _) => Status::Flying,
            (Situation::Resting(_), body) if self.space.is_station(body) => Status::Docked(body),
            (Situation::Resting(_), body) => Status::Landed(body),
            (Situation::Wrecked(_), body) => Status::Wrecked(body),
        }
    }

    /// Now.
    pub fn pose(&self) -> Pose {
        match &self.ship.situation {
            Situation::Flying(leg) => self.pose_on(leg, self.ship.time_s),
            Situation::Resting(perch) | Situation::Wrecked(perch) => self.pose_at(perch),
        }
    }

    /// Where it stands, if it has landed.
    pub fn site(&self) -> Option<Site> {
        let (Situation::Resting(perch), Status::Landed(body)) =
            (self.ship.situation, self.status())
        else {
            return None;
        };
        let roundness = self.space.body(body).roundness;
        Some(Site::below(perch.place_km.with_z(perch.place_km.z / (roundness * roundness))))
    }

    /// By the legs that have ended since the autopilot was last engaged. Scooping does not count.
    pub fn burnt_km_s(&self) -> f64 {
        self.burnt_km_s
    }

    /// Whether a star is filling the tank.
    pub fn is_scooping(&self) -> bool {
        self.status() == Status::Flying && self.scooping(&self.pose()).0 > 0.0
    }

    /// The ship from any body.
    pub fn relative_to(&self, pose: &Pose, body: usize) -> State {
        pose.state - self.space.state_of(body, pose.body, pose.time_s)
    }

    /// With no target, from the body that attracts it.
    pub fn relative_to_target(&self, pose: &Pose) -> State {
        self.relative_to(pose, self.ship.target.unwrap_or(pose.body))
    }

    /// Runs the clock on by this much. It stops short at an event, and where there are very many legs.
    pub fn advance(&mut self, seconds: f64) -> Option<Event> {
        let until_s = (self.ship.time_s + seconds).min(LAST_TIME_S).max(self.ship.time_s);
        for _ in 0..MOST_LEGS {
            match self.ship.situation {
                Situation::Flying(leg) if leg.end_s <= until_s => {
                    self.ship.time_s = leg.end_s;
                    if let Some(event) = self.turn_corner(&leg) {
                        return Some(event);
                    }
                }
                _ => {
                    self.ship.time_s = until_s;
                    break;
                }
            }
        }
        None
    }

    /// Moving any control takes the ship from the autopilot. Pushing up takes off, and up or ahead undocks.
    pub fn steer(&mut self, helm: Helm) {
        let is_leaving = match self.status() {
            Status::Landed(_) => helm.push.y > 0.0,
            Status::Docked(_) => helm.push.y > 0.0 || helm.push.z < 0.0 || helm.throttle > 0.0,
            _ => false,
        };
        if std::mem::replace(&mut self.ship.helm, helm) != helm {
            self.ship.autopilot.take_if(|_| helm != Helm::default());
            self.reconsider();
        }
        if is_leaving && self.ship.fuel_km_s > 0.0 {
            self.cast_off();
        }
    }

    /// Turns flight assist on or off.
    pub fn assist(&mut self, is_on: bool) {
        self.ship.is_assisted = is_on;
        self.reconsider();
    }

    /// An index that is no body's clears the target.
    pub fn aim(&mut self, target: Option<usize>) {
        self.ship.target = target.filter(|&body| body < self.space.system.bodies.len());
    }

    /// Cuts a leg that is flown by hand short, for new orders.
    fn reconsider(&mut self) {
        if let (Situation::Flying(leg), None) = (&mut self.ship.situation, &self.ship.autopilot) {
            leg.end_s = self.ship.time_s;
        }
    }
}
