//! Putting a ship somewhere: a new one, a saved one, or one that has been rescued.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::ship::{
    GEAR_KM, HALF_LENGTH_KM, RestPose, SafePlace, Situation, TANK_KM_S, facing, level, turn,
};
use super::{Flight, Helm, Pose, Refusal, Ship, Space, State};
use crate::galaxy::{Galaxy, Star};
use crate::system::units::DAY_S;
use crate::system::{BodyKind, Date, System, Terrain};

/// How far before noon a parking orbit starts, so that the day lies ahead.
const BEFORE_NOON: f64 = 0.95;
/// How far the nose is below the horizon, as a share of the horizon's own dip.
const NOSE_DOWN: f64 = 0.9;
const RESCUE_S: f64 = DAY_S;
const SAME_PLACE_KM: f64 = 1e-5;

impl Flight {
    /// With a full tank, in a body's parking orbit, or docked if it is a station.
    pub fn new(system: System, body: usize, date: Date) -> Self {
        let star = system.star.id;
        let ship = Ship {
            star,
            time_s: date.days_since_j2000() * DAY_S,
            body,
            situation: Situation::Wrecked(RestPose {
                place_km: DVec3::ZERO,
                attitude: DQuat::IDENTITY,
            }),
            fuel_km_s: TANK_KM_S,
            is_assisted: true,
            target: None,
            autopilot: None,
            helm: Helm::default(),
            haven: SafePlace { star, body, perch: None },
            visited: vec![star],
            landings: 0,
            dockings: 0,
        };
        let mut flight =
            Self { space: Arc::new(Space::new(system)), ship, burnt_km_s: 0.0, is_ghost: false };
        flight.park(body);
        flight
    }

    /// Where a new player starts: over the Earth, or over the likeliest world of another star.
    pub fn maiden(galaxy: &Galaxy, star: &Star, date: Date) -> Self {
        let system = System::of(galaxy, star);
        let of_kind = |kind| system.bodies.iter().position(|body| body.kind() == kind);
        let host = of_kind(BodyKind::Station).and_then(|station| system.bodies[station].parent);
        let world = system.bodies.iter().position(|body| body.is_landable());
        let body = host.or(world).or(of_kind(BodyKind::Planet)).unwrap_or(0);
        let moon = system
            .bodies
            .iter()
            .position(|moon| moon.kind() == BodyKind::Moon && moon.parent == Some(body));
        let mut flight = Self::new(system, body, date);
        flight.aim(moon.filter(|_| star.is_sol()));
        flight
    }

    /// Goes on exactly where a ship was saved. It fails if that does not fit this galaxy.
    pub fn resume(galaxy: &Galaxy, mut ship: Ship) -> Result<Self, Refusal> {
        let star = galaxy.star(ship.star).or(Err(Refusal::NoSuchPlace))?;
        // A better distance may have moved a real star to another sector.
        ship.star = star.id;
        let flight = Self {
            space: Arc::new(Space::new(System::of(galaxy, &star))),
            ship,
            burnt_km_s: 0.0,
            is_ghost: false,
        };
        if flight.is_sound() { Ok(flight.on_present_ground()) } else { Err(Refusal::NoSuchPlace) }
    }

    /// A real world's ground may have been corrected since the ship was saved. The ship keeps its latitude
    /// and longitude, and one that would be flying underground has landed there. A docked one is in its bay.
    fn on_present_ground(mut self) -> Self {
        let (body, pose) = (self.ship.body, self.pose());
        let is_surveyed = self.space.well(body).terrain.as_ref().is_some_and(Terrain::is_surveyed);
        if !is_surveyed && !self.space.is_station(body) {
            return self;
        }
        let clearance_km = self.space.clearance_km(pose.body, pose.state.position_km, pose.time_s);
        match self.ship.situation {
            Situation::Resting(perch) => {
                let settled = self.settled(body, perch);
                if settled.place_km.distance(perch.place_km) > SAME_PLACE_KM {
                    self.ship.situation = Situation::Resting(settled);
                }
            }
            Situation::Wrecked(perch) if is_surveyed && clearance_km < -HALF_LENGTH_KM => {
                let place_km = perch.place_km - perch.place_km.normalize() * clearance_km;
                self.ship.situation = Situation::Wrecked(RestPose { place_km, ..perch });
            }
            Situation::Flying(_) if clearance_km < -GEAR_KM => {
                (self.ship.fuel_km_s, self.ship.autopilot) = (pose.fuel_km_s, None);
                self.rest(body, self.settled(body, self.perch_on(&pose, body)));
            }
            _ => {}
        }
        self
    }

    /// For a ship that cannot be resumed: a new one, with its date and its record.
    pub fn salvage(galaxy: &Galaxy, star: &Star, old: &Ship) -> Self {
        let time_s = old.time_s.clamp(-super::LAST_TIME_S, super::LAST_TIME_S);
        let mut flight = Self::maiden(galaxy, star, Date::from_seconds_since_j2000(time_s));
        let ship = &mut flight.ship;
        (ship.visited, ship.landings, ship.dockings) =
            (old.visited.clone(), old.landings, old.dockings);
        flight.enter(System::of(galaxy, star));
        flight
    }

    /// A day later, the ship is at its last safe place with a full tank. That is the last place where
    /// it landed or docked, or where the autopilot reached an orbit; failing that, where it is.
    pub fn rescue(&mut self, galaxy: &Galaxy) {
        let SafePlace { star, body, perch } = self.ship.haven;
        let system = galaxy.star(star).ok().map(|star| System::of(galaxy, &star));
        let (body, perch) = match system.filter(|system| body < system.bodies.len()) {
            Some(system) => {
                self.enter(system);
                (body, perch.filter(|_| self.space.body(body).is_landable()))
            }
            None => (self.ship.body, None),
        };
        self.ship.time_s += RESCUE_S;
        (self.ship.fuel_km_s, self.ship.autopilot) = (TANK_KM_S, None);
        match perch {
            Some(perch) => self.rest(body, self.settled(body, perch)),
            None => self.park(body),
        }
    }

    /// For sightseeing: a second later, the ship is parked at any body of any system, with a full tank.
    pub fn bring_to(&mut self, system: System, body: usize) {
        let star = system.star.id;
        self.enter(system);
        self.ship.time_s += 1.0;
        (self.ship.fuel_km_s, self.ship.autopilot, self.ship.target) = (TANK_KM_S, None, None);
        self.ship.haven = SafePlace { star, body, perch: None };
        self.park(body);
    }

    /// Level, and still against the ground, above a place in a body's own axes. At a height of 0 it has
    /// landed. `heading` is in radians, clockwise from north.
    pub fn set_down(
        &mut self,
        body: usize,
        direction: DVec3,
        height_km: f64,
        heading: f64,
    ) -> Result<(), Refusal> {
        let terrain = self.space.terrain_to_land_on(body)?;
        let nose = turn(-direction * heading) * level(DVec3::Z, direction);
        let perch = RestPose {
            place_km: direction * (terrain.surface_km(direction) + GEAR_KM + height_km),
            attitude: facing(nose, direction),
        };
        self.ship.autopilot = None;
        if height_km > 0.0 {
            self.ship.body = body;
            self.launch(self.pose_at(&perch));
        } else {
            self.rest(body, self.settled(body, perch));
        }
        Ok(())
    }

    /// Puts the ship in flight anywhere, with any fuel. The pose's time is ignored.
    pub fn launch(&mut self, pose: Pose) {
        let mut pose = Pose { time_s: self.ship.time_s, ..pose };
        self.cross_regions(&mut pose);
        self.ship.autopilot = None;
        self.begin_leg(&pose, None);
    }

    /// Fills or drains the tank. That stops the autopilot, whose plan would no longer hold.
    pub fn set_fuel(&mut self, fuel_km_s: f64) {
        let pose = Pose { fuel_km_s: fuel_km_s.clamp(0.0, TANK_KM_S), ..self.pose() };
        match self.ship.situation {
            Situation::Flying(_) => self.launch(pose),
            _ => self.ship.fuel_km_s = pose.fuel_km_s,
        }
    }

    pub(super) fn enter(&mut self, system: System) {
        let star = system.star.id;
        if std::mem::replace(&mut self.ship.star, star) != star {
            (self.space, self.ship.target) = (Arc::new(Space::new(system)), None);
        }
        if !self.ship.visited.iter().any(|id| id.is_same_star(star)) {
            self.ship.visited.push(star);
        }
    }

    pub(super) fn park(&mut self, body: usize) {
        let (space, time_s) = (&self.space, self.ship.time_s);
        if space.is_station(body) {
            return self.rest(
                body,
                self.settled(body, RestPose { place_km: DVec3::Y, attitude: DQuat::IDENTITY }),
            );
        }
        let (well, pole) = (space.well(body), space.orientation(body, time_s) * DVec3::Z);
        let noon = space.state_of(0, body, time_s).position_km.normalize_or(level(DVec3::X, pole));
        let normal = level(pole, noon);
        let up = if well.is_deep() {
            // With the galaxy's band behind it, where its ring is brightest.
            level(normal.cross(space.system.to_galaxy.inverse() * DVec3::Y), normal)
        } else {
            turn(-normal * BEFORE_NOON) * noon
        };
        let ahead = normal.cross(up);
        let state = State {
            position_km: up * well.parking_km,
            velocity_km_s: ahead * (well.mu / well.parking_km).sqrt(),
        };
        let (nose, roof) = if well.is_deep() {
            Space::facing_black_hole(up, ahead)
        } else {
            (space.scenic_nose(body, state.position_km, ahead), up)
        };
        self.launch(Pose {
            time_s,
            body,
            state,
            attitude: facing(nose, roof),
            spin_per_s: state.turning_per_s(),
            thrust_km_s2: DVec3::ZERO,
            fuel_km_s: self.ship.fuel_km_s,
        });
    }

    /// Whether every index and figure of the ship is one that flight could have left.
    fn is_sound(&self) -> bool {
        let ship = &self.ship;
        let indices =
            [Some(ship.body), ship.target, ship.autopilot.map(|autopilot| autopilot.target)];
        if indices.into_iter().flatten().any(|body| body >= self.space.system.bodies.len())
            || !ship.has_sound_clock()
        {
            return false;
        }
        let (attitude, is_placed) = match ship.situation {
            Situation::Flying(leg) => (
                leg.attitude,
                !self.space.is_station(ship.body)
                    && [leg.from_s, leg.start_s, ship.time_s, leg.end_s].is_sorted(),
            ),
            Situation::Resting(perch) => (
                perch.attitude,
                self.space.is_station(ship.body) || self.space.body(ship.body).is_landable(),
            ),
            Situation::Wrecked(perch) => (perch.attitude, true),
        };
        let state = is_placed.then(|| self.pose().state);
        state.is_some_and(|state| {
            (1e-3..1e15).contains(&state.position_km.length()) && state.velocity_km_s.length() < 1e9
        }) && attitude.is_normalized()
            && (0.0..=TANK_KM_S).contains(&ship.fuel_km_s)
            && ship.autopilot.is_none_or(|autopilot| autopilot.is_sound(&self.space))
    }
}

impl Space {
    /// Along a level direction, but dipped so that the horizon is in view.
    pub(super) fn scenic_nose(&self, body: usize, position_km: DVec3, ahead: DVec3) -> DVec3 {
        let (up, radius_km) = position_km.normalize_and_length();
        let dip = libm::acos((self.body(body).radius_km / radius_km).min(1.0));
        let (sin, cos) = libm::sincos(NOSE_DOWN * dip);
        ahead * cos - up * sin
    }

    /// The directions of the nose and the roof, with the orbit level so that the sky passes sideways.
    pub(super) fn facing_black_hole(up: DVec3, ahead: DVec3) -> (DVec3, DVec3) {
        (-up, up.cross(ahead))
    }

    pub(super) fn terrain_to_land_on(&self, body: usize) -> Result<&Terrain, Refusal> {
        let no_ground = || Refusal::NoGround {
            name: self.body(body).name.clone(),
            nature: self.body(body).nature,
        };
        self.well(body).terrain.as_ref().ok_or_else(no_ground)
    }
}

impl Ship {
    /// Its clock runs only forward, so of two saves of one ship the later has been flown further.
    pub fn is_later_than(&self, other: &Self) -> bool {
        self.has_sound_clock() && self.time_s > other.time_s
    }

    fn has_sound_clock(&self) -> bool {
        self.time_s.abs() <= 1.1 * super::LAST_TIME_S
    }
}
