//! What the ship tells its pilot.

use super::{Cockpit, Pilot, Reading, Warp};
use crate::flight::{Ending, Event, Flight, HARDEST_TOUCH_M_S, Status, TANK_KM_S, Wreck};
use crate::logbook::Feat;
use crate::state::controls::Control;
use crate::state::format;
use crate::state::outbox::{Notice, Request};
use crate::state::sounds::Cue;

const LOW_FUEL: f64 = 0.15;
const IMPACT_WARNING_S: f64 = 45.0;

/// The worst of what is wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alarm {
    Wrecked,
    OutOfFuel,
    Impact { body: usize, seconds: f64 },
    LowFuel,
}

impl Alarm {
    pub fn is_urgent(self) -> bool {
        matches!(self, Self::Impact { .. })
    }
}

impl Cockpit {
    pub fn alarm(&self, flight: &Flight) -> Option<Alarm> {
        let pose = flight.pose();
        let is_in_hand = flight.ship().autopilot.is_some()
            || flight.is_held_up(&pose)
            || 1000.0 * Reading::of(flight).velocity_km_s.length() < HARDEST_TOUCH_M_S;
        match self.forecast.as_ref().and_then(|forecast| forecast.ending) {
            _ if matches!(flight.status(), Status::Wrecked(_)) => Some(Alarm::Wrecked),
            _ if pose.fuel_km_s == 0.0 => Some(Alarm::OutOfFuel),
            Some((Ending::Impact(body), seconds)) if seconds < IMPACT_WARNING_S && !is_in_hand => {
                Some(Alarm::Impact { body, seconds })
            }
            _ => (pose.fuel_km_s < LOW_FUEL * TANK_KM_S).then_some(Alarm::LowFuel),
        }
    }
}

impl Pilot<'_> {
    pub(super) fn tell(&mut self, event: Event) {
        let (flight, names) = (&*self.flight, self.names);
        let name = |body: usize| names.body(&flight.space().system, body);
        let (cue, text) = match event {
            Event::InOrbit(body) if flight.space().is_station(body) => {
                (Cue::Arrived, format!("Alongside {}", name(body)))
            }
            Event::InOrbit(body) => (Cue::Arrived, format!("In orbit of {}", name(body))),
            Event::Landed { body, speed_m_s } => {
                (Cue::Touchdown, format!("Landed on {} at {speed_m_s:.1} m/s", name(body)))
            }
            Event::Docked { station, .. } => {
                let (name, key) = (name(station), self.controls.hint(Control::Ahead));
                (Cue::Docked, format!("Docked at {name}. The tank is full, and {key} undocks."))
            }
            Event::OutOfFuel => (Cue::Warning, "The tank is empty".to_owned()),
            Event::Crashed { body, wreck } => (
                Cue::Crash,
                match wreck {
                    Wreck::Struck { speed_m_s } => format!(
                        "Struck {} at {}. The ship can take {HARDEST_TOUCH_M_S} m/s.",
                        name(body),
                        format::speed(speed_m_s / 1000.0)
                    ),
                    Wreck::BurntUp => format!("Burnt up in the air of {}", name(body)),
                    Wreck::Swallowed => format!("Lost in {}", name(body)),
                },
            ),
        };
        self.cockpit.brought_to.take_if(|&mut body| event != Event::InOrbit(body));
        self.cockpit.feats.extend(match event {
            Event::InOrbit(_) if self.cockpit.brought_to.is_some() => None,
            Event::InOrbit(body) if self.flight.space().is_station(body) => {
                Some((Feat::Reached, body))
            }
            Event::InOrbit(body) => Some((Feat::Orbited, body)),
            Event::Landed { body, .. } => Some((Feat::Landed, body)),
            Event::Docked { station, .. } => Some((Feat::Docked, station)),
            Event::OutOfFuel | Event::Crashed { .. } => None,
        });
        // A docked ship faces out, so its window shows nothing of the station.
        if matches!(event, Event::Docked { .. }) && !self.cockpit.is_outside {
            self.cockpit.switch_camera();
            self.cockpit.is_showing_dock = true;
        }
        (self.cockpit.warp, self.cockpit.picked) = (Warp::default(), None);
        self.cockpit.jumping_to.take_if(|_| !matches!(event, Event::InOrbit(_)));
        self.announce(cue, text);
    }

    /// It also saves the ship, since each such event changes it.
    pub(super) fn announce(&mut self, cue: Cue, text: String) {
        self.outbox.play(cue);
        self.outbox.notices.push(Notice::Done(text));
        self.outbox.requests.push(Request::SaveShip);
    }
}
