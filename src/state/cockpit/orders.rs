//! What the pilot can ask for, and what comes of it.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use glam::DVec2;

use super::{Alarm, Pilot, Warp};
use crate::flight::{Goal, Helm, Refusal};
use crate::galaxy::Star;
use crate::logbook::Feat;
use crate::state::controls::Control;
use crate::state::format;
use crate::state::observer::sunset;
use crate::state::outbox::{Notice, Request};
use crate::state::sounds::Cue;
use crate::system::Site;
use crate::system::units::DAY_S;
use crate::universe::Orrery;

const CHASE_KM: [f64; 2] = [0.02, 2.0];
const CHASE_STEP: f64 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CockpitAction {
    Board,
    /// Boards, with the ship at the place that the map shows.
    Bring,
    Steer(Helm),
    Press(Control),
    Aim(usize),
    /// None forgets the last.
    Pick(Option<(usize, Site)>),
    LandAt(usize, Site),
    /// Where the ship has landed.
    WaitForSunset,
    Warp(Warp),
    /// To the right and up, in radians.
    Look(DVec2),
    JumpTo(Star),
    /// Whatever state the ship is in.
    Rescue,
}

impl Pilot<'_> {
    pub fn apply(&mut self, action: CockpitAction) {
        match action {
            CockpitAction::Board | CockpitAction::Bring => {}
            CockpitAction::Press(control) => self.press(control),
            CockpitAction::Steer(helm) => self.steer(helm),
            CockpitAction::Aim(body) => self.flight.aim(Some(body)),
            CockpitAction::Pick(picked) => self.cockpit.picked = picked,
            CockpitAction::LandAt(body, site) => match self.flight.land_at(body, site) {
                Ok(_) => {
                    self.set_out(body);
                    self.cockpit.picked = Some((body, site));
                }
                Err(refusal) => self.outbox.decline(format!("Not possible: {refusal}.")),
            },
            CockpitAction::WaitForSunset => self.wait_for_sunset(),
            CockpitAction::Warp(warp) => self.cockpit.warp = warp,
            CockpitAction::Look(by) => {
                let look = self.cockpit.look + by;
                self.cockpit.look = DVec2::new(
                    (look.x + PI).rem_euclid(TAU) - PI,
                    look.y.clamp(-FRAC_PI_2, FRAC_PI_2),
                );
            }
            CockpitAction::JumpTo(star) => self.jump(&star),
            CockpitAction::Rescue => self.rescue(),
        }
    }

    /// `star` is the next jump, which depends on the map's selection and the route.
    pub fn press_jump(&mut self, star: Option<Star>) {
        match star {
            // A gamepad has no button to spare for a rescue.
            _ if self.cockpit.alarm(self.flight) == Some(Alarm::Wrecked) => self.rescue(),
            Some(star) => self.jump(&star),
            None => self.outbox.decline(format!(
                "First choose a star on the map ({}).",
                self.controls.hint(Control::Map)
            )),
        }
    }

    fn steer(&mut self, helm: Helm) {
        let (was_on_trip, before) =
            (self.flight.ship().autopilot.is_some(), self.flight.ship().helm);
        self.flight.steer(helm);
        if was_on_trip && self.flight.ship().autopilot.is_none() {
            self.leave_autopilot();
        }
        // Steering, or starting a burn, ends any time warp. A burn that has begun may be warped.
        let is_new_burn =
            (helm.throttle > 0.0 && before.throttle == 0.0) || (helm.brake && !before.brake);
        if is_new_burn || (Helm { throttle: 0.0, brake: false, ..helm }) != Helm::default() {
            self.cockpit.warp = Warp::default();
        }
    }

    fn press(&mut self, control: Control) {
        let count = self.flight.space().system.major_bodies().len();
        let target = self.flight.ship().target.unwrap_or(self.flight.pose().body);
        match control {
            Control::Assist => {
                self.flight.assist(!self.flight.ship().is_assisted);
                let state = if self.flight.ship().is_assisted { "on" } else { "off" };
                self.outbox.notices.push(Notice::Done(format!("Flight assist is {state}")));
            }
            Control::NextTarget => self.flight.aim(Some((target + 1).min(count) % count)),
            Control::LastTarget => self.flight.aim(Some((target.min(count) + count - 1) % count)),
            Control::Orbit => self.engage([(Goal::Orbit, target)]),
            Control::Land => self.engage([(Goal::Land, target)]),
            Control::Refuel => self.engage(self.flight.fuel_sources()),
            Control::Disengage if self.flight.ship().autopilot.is_some() => {
                self.flight.disengage();
                self.leave_autopilot();
            }
            Control::Faster | Control::Slower => {
                let factor = match self.cockpit.warp {
                    Warp::Fixed(factor) => factor,
                    Warp::Auto => self.cockpit.warp.factor(self.flight, None),
                };
                self.cockpit.warp = Warp::step(factor, control == Control::Faster);
            }
            Control::Camera => self.cockpit.switch_camera(),
            Control::Closer => {
                self.cockpit.chase_km = (self.cockpit.chase_km / CHASE_STEP).max(CHASE_KM[0]);
            }
            Control::Farther => {
                self.cockpit.chase_km = (self.cockpit.chase_km * CHASE_STEP).min(CHASE_KM[1]);
            }
            Control::LookAhead => self.cockpit.look = DVec2::ZERO,
            Control::Map => {
                self.flight.steer(Helm::default());
                self.cockpit.is_boarded = false;
                self.outbox.requests.push(Request::SaveShip);
            }
            Control::Rescue
                if matches!(
                    self.cockpit.alarm(self.flight),
                    Some(Alarm::Wrecked | Alarm::OutOfFuel | Alarm::LowFuel)
                ) =>
            {
                self.rescue();
            }
            Control::Rescue => self.outbox.decline(
                "The ship is sound and has fuel. If it is stranded even so, F1 has a rescue."
                    .to_owned(),
            ),
            _ => {}
        }
    }

    /// The first of these trips that can be flown.
    fn engage(&mut self, trips: impl IntoIterator<Item = (Goal, usize)>) {
        let mut refusal = None;
        for (goal, target) in trips {
            match self.flight.engage(goal, target) {
                Ok(_) => return self.set_out(target),
                Err(new) => _ = refusal.get_or_insert(new),
            }
        }
        match refusal {
            Some(refusal) => self.outbox.decline(format!("Not possible: {refusal}.")),
            None => self
                .outbox
                .decline("This system has no station, and no star that shines.".to_owned()),
        }
    }

    fn set_out(&mut self, target: usize) {
        self.flight.aim(Some(target));
        (self.cockpit.warp, self.cockpit.jumping_to, self.cockpit.picked) =
            (Warp::Auto, None, None);
        self.outbox.requests.push(Request::SaveShip);
        self.outbox.play(Cue::Engaged);
    }

    fn wait_for_sunset(&mut self) {
        let Some(site) = self.flight.site() else { return };
        // From a little later, or a second press would find the same sunset.
        let from = self.flight.date().plus_seconds(60.0);
        let orrery = Orrery::new(Arc::clone(self.flight.space()), from);
        let Some(sunset) = sunset(&orrery, self.flight.pose().body, site) else {
            return self.outbox.decline("The sun does not set here in the next day.".to_owned());
        };
        let seconds = (sunset.days_since_j2000() - self.flight.date().days_since_j2000()) * DAY_S;
        self.flight.advance(seconds);
        self.announce(Cue::Arrived, format!("Sunset, {} later", format::duration(seconds)));
    }

    fn leave_autopilot(&mut self) {
        (self.cockpit.warp, self.cockpit.jumping_to) = (Warp::default(), None);
        self.announce(Cue::Refused, "The autopilot is off".to_owned());
    }

    /// From the ground or a dock, the autopilot first takes the ship clear.
    pub(super) fn jump(&mut self, star: &Star) {
        let name = self.names.star(star);
        match self.flight.jump(self.galaxy, star) {
            Ok(fare) => {
                let station = (0..self.flight.space().system.bodies.len())
                    .find(|&body| self.flight.space().is_station(body));
                self.flight.aim(station.or(Some(0)));
                (self.cockpit.warp, self.cockpit.look) = (Warp::default(), DVec2::ZERO);
                (self.cockpit.picked, self.cockpit.flown_to, self.cockpit.brought_to) =
                    Default::default();
                self.cockpit.feats.push((Feat::Reached, 0));
                self.cockpit.tunnel_left_s = super::TUNNEL_S;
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
                self.engage(self.flight.jump_hindrance().map(|body| (Goal::Orbit, body)));
                self.cockpit.jumping_to = self.flight.ship().autopilot.map(|_| *star);
            }
            Err(refusal) => self.outbox.decline(format!("No jump to {name}: {refusal}.")),
        }
    }

    fn rescue(&mut self) {
        self.flight.rescue(self.galaxy);
        self.cockpit.arrive(None);
        self.announce(
            Cue::Arrived,
            "A day later, you are back at the last safe place with a full tank.".to_owned(),
        );
    }
}
