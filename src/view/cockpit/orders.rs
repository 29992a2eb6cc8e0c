//! What the pilot can ask for, and what comes of it.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::DVec2;

use super::sounds::Cue;
use super::{Alarm, CONTROLS, Cockpit, Control, Warp};
use crate::arcade::Command;
use crate::flight::{Flight, Goal, Helm, Refusal};
use crate::galaxy::Star;
use crate::view::{Map, Notice, Request, format};

const CHASE_KM: [f64; 2] = [0.02, 2.0];
const CHASE_STEP: f64 = 1.15;

#[derive(Clone, Debug, PartialEq)]
pub enum CockpitAction {
    Board,
    Steer(Helm),
    Press(Control),
    Aim(usize),
    Warp(Warp),
    /// To the right and up, in radians.
    Look(DVec2),
    JumpTo(Star),
    /// Whatever state the ship is in.
    Rescue,
    Listen(Option<Control>),
    /// The input leaves any other control.
    Bind(Control, String),
    Unbind(Control, String),
    ResetBindings,
}

impl Cockpit {
    pub fn apply(&mut self, action: CockpitAction, map: &mut Map) {
        match action {
            CockpitAction::Board => self.board(map),
            CockpitAction::Press(control) => self.press(control, map),
            CockpitAction::Steer(helm) => self.steer(helm, map),
            CockpitAction::Aim(body) => {
                map.ship.iter_mut().for_each(|flight| flight.aim(Some(body)));
            }
            CockpitAction::Warp(warp) => self.warp = warp,
            CockpitAction::Look(by) => {
                let look = self.look + by;
                self.look = DVec2::new(
                    (look.x + PI).rem_euclid(TAU) - PI,
                    look.y.clamp(-FRAC_PI_2, FRAC_PI_2),
                );
            }
            CockpitAction::JumpTo(star) => {
                self.board(map);
                if self.is_boarded {
                    self.jump(&star, map);
                }
            }
            CockpitAction::Rescue => self.rescue(map),
            CockpitAction::Listen(control) => self.listening = control,
            CockpitAction::Bind(control, input) => {
                let old = self.input_on_same_key(&input).filter(|old| *old != input);
                for other in &CONTROLS {
                    old.iter().for_each(|old| self.rebind(other.control, old, false));
                    self.rebind(other.control, &input, other.control == control);
                }
                self.listening = None;
            }
            CockpitAction::Unbind(control, input) => self.rebind(control, &input, false),
            CockpitAction::ResetBindings => {
                let changed = std::mem::take(&mut self.bindings).0.into_keys();
                self.requests.extend(changed.map(|control| Request::Bind(control, None)));
            }
        }
    }

    fn board(&mut self, map: &mut Map) {
        if !self.is_boarded {
            match map.world().book.take_pilot_seat() {
                Ok(seat) => self.seat = Some(seat),
                Err(refusal) => return self.decline(refusal.to_string()),
            }
            map.catch_up_with_ship();
        }
        self.board_as_it_is(map);
    }

    /// With the map's ship, whatever the logbook holds.
    pub fn board_as_it_is(&mut self, map: &mut Map) {
        if !map.launch_ship() {
            self.seat = None;
            return self.decline("This galaxy has no star to start from.".to_owned());
        }
        if !std::mem::replace(&mut self.is_boarded, true) {
            self.inputs.release_all();
            let is_on_trip =
                map.ship.as_ref().is_some_and(|flight| flight.ship().autopilot.is_some());
            self.warp = if is_on_trip { Warp::Auto } else { Warp::default() };
            // That wakes the terminal, whose screen is on the dashboard.
            self.requests.push(Request::Terminal(Command::Pause));
        }
    }

    fn steer(&mut self, helm: Helm, map: &mut Map) {
        let Some(flight) = &mut map.ship else { return };
        let (was_on_trip, before) = (flight.ship().autopilot.is_some(), flight.ship().helm);
        flight.steer(helm);
        if was_on_trip && flight.ship().autopilot.is_none() {
            self.leave_autopilot();
        }
        // A burn may be hurried once it has begun, but no hand can steer at warp.
        let is_new_burn =
            (helm.throttle > 0.0 && before.throttle == 0.0) || (helm.brake && !before.brake);
        if is_new_burn || (Helm { throttle: 0.0, brake: false, ..helm }) != Helm::default() {
            self.warp = Warp::default();
        }
    }

    fn press(&mut self, control: Control, map: &mut Map) {
        let Some(flight) = &mut map.ship else { return };
        let (body, count) = (flight.pose().body, flight.space().system.bodies.len());
        let target = flight.ship().target.unwrap_or(body);
        match control {
            Control::Assist => {
                flight.assist(!flight.ship().is_assisted);
                let state = if flight.ship().is_assisted { "on" } else { "off" };
                self.notices.push(Notice::Done(format!("Flight assist is {state}")));
            }
            Control::NextTarget => flight.aim(Some((target + 1) % count)),
            Control::LastTarget => flight.aim(Some((target + count - 1) % count)),
            Control::Orbit => self.engage(flight, [(Goal::Orbit, target)]),
            Control::Land => self.engage(flight, [(Goal::Land, target)]),
            Control::Refuel => self.engage(flight, flight.fuel_sources()),
            Control::Disengage if flight.ship().autopilot.is_some() => {
                flight.disengage();
                self.leave_autopilot();
            }
            // A gamepad has no button to spare for a rescue.
            Control::Jump if self.alarm(flight) == Some(Alarm::Wrecked) => self.rescue(map),
            Control::Jump => match map.next_jump() {
                Some(star) => self.jump(&star, map),
                None => self.decline(format!(
                    "First choose a star on the map ({}).",
                    self.hint(Control::Map)
                )),
            },
            Control::Faster | Control::Slower => {
                let factor = match self.warp {
                    Warp::Fixed(factor) => factor,
                    Warp::Auto => self.warp.factor(flight, None),
                };
                self.warp = Warp::step(factor, control == Control::Faster);
            }
            Control::Camera => self.switch_camera(),
            Control::Closer => self.chase_km = (self.chase_km / CHASE_STEP).max(CHASE_KM[0]),
            Control::Farther => self.chase_km = (self.chase_km * CHASE_STEP).min(CHASE_KM[1]),
            Control::LookAhead => self.look = DVec2::ZERO,
            Control::Map => {
                flight.steer(Helm::default());
                (self.is_boarded, self.seat, self.listening) = (false, None, None);
                self.requests.push(Request::SaveShip);
                map.show_ship();
            }
            Control::Rescue
                if matches!(
                    self.alarm(flight),
                    Some(Alarm::Wrecked | Alarm::OutOfFuel | Alarm::LowFuel)
                ) =>
            {
                self.rescue(map);
            }
            Control::Rescue => self.decline(
                "The ship is sound and has fuel. If it is stranded even so, F1 has a rescue."
                    .to_owned(),
            ),
            _ => {}
        }
    }

    /// The first of these trips that can be flown.
    fn engage(&mut self, flight: &mut Flight, trips: impl IntoIterator<Item = (Goal, usize)>) {
        let mut refusal = None;
        for (goal, target) in trips {
            match flight.engage(goal, target) {
                Ok(_) => {
                    flight.aim(Some(target));
                    (self.warp, self.jumping_to) = (Warp::Auto, None);
                    self.requests.push(Request::SaveShip);
                    return self.play(Cue::Engaged);
                }
                Err(new) => _ = refusal.get_or_insert(new),
            }
        }
        match refusal {
            Some(refusal) => self.refuse(&refusal),
            None => self.decline("This system has no station, and no star that shines.".to_owned()),
        }
    }

    fn leave_autopilot(&mut self) {
        (self.warp, self.jumping_to) = (Warp::default(), None);
        self.announce(Cue::Refused, "The autopilot is off".to_owned());
    }

    /// From the ground or a dock, the autopilot first takes the ship clear.
    pub(super) fn jump(&mut self, star: &Star, map: &mut Map) {
        let (galaxy, name) = (std::sync::Arc::clone(&map.world().galaxy), map.star_name(star));
        let Some(flight) = &mut map.ship else { return };
        match flight.jump(&galaxy, star) {
            Ok(fare) => {
                let station = (0..flight.space().system.bodies.len())
                    .find(|&body| flight.space().is_station(body));
                flight.aim(station.or(Some(0)));
                (self.warp, self.look) = (Warp::default(), DVec2::ZERO);
                self.tunnel.enter();
                self.announce(
                    Cue::Jump,
                    format!(
                        "{name}: {:.1} ly in {} days",
                        fare.distance_ly,
                        format::rounded(fare.days)
                    ),
                );
            }
            Err(Refusal::TooClose(_)) => {
                self.engage(flight, flight.jump_hindrance().map(|body| (Goal::Orbit, body)));
                self.jumping_to = flight.ship().autopilot.map(|_| *star);
            }
            Err(refusal) => self.decline(format!("No jump to {name}: {refusal}.")),
        }
    }

    fn rescue(&mut self, map: &mut Map) {
        let galaxy = std::sync::Arc::clone(&map.world().galaxy);
        let Some(flight) = &mut map.ship else { return };
        flight.rescue(&galaxy);
        (self.warp, self.jumping_to) = (Warp::default(), None);
        self.announce(
            Cue::Arrived,
            "A day later, you are back at the last safe place with a full tank.".to_owned(),
        );
    }

    fn rebind(&mut self, control: Control, input: &str, is_bound: bool) {
        let mut inputs: Vec<String> =
            control.inputs(&self.bindings).into_iter().map(str::to_owned).collect();
        if inputs.iter().any(|old| old == input) != is_bound {
            inputs.retain(|old| old != input);
            inputs.extend(is_bound.then(|| input.to_owned()));
            self.bindings.0.insert(control.entry().id.to_owned(), inputs.clone());
            self.requests.push(Request::Bind(control.entry().id.to_owned(), Some(inputs)));
        }
    }
}
