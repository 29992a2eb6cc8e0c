//! Flying the map's ship: the pilot's state, and how time and actions change it and the ship.

mod bindings;
mod daylight;
mod ground;
mod input;
mod keys;
mod markers;
mod models;
mod news;
mod orders;
mod picture;
mod reading;
pub mod sounds;
mod tunnel;
mod warp;

pub use bindings::{CONTROLS, Control};
use glam::{DVec2, Quat, Vec2};
pub use input::{Inputs, PRESSED};
pub use models::{TERMINAL_M, TERMINAL_WIDTH_M};
pub use news::Alarm;
pub use orders::CockpitAction;
pub use reading::Reading;
pub use warp::{STEPS as WARP_STEPS, Warp};

use self::ground::Ground;
use self::sounds::Cue;
use self::tunnel::Tunnel;
use super::system::Orrery;
use super::{Layout, Map, Notice, Request};
use crate::flight::{Forecast, MAIN_KM_S2, Status};
use crate::galaxy::Star;
use crate::logbook::{Bindings, PilotSeat};

const ALARM_EVERY_S: f64 = 1.2;

pub struct Cockpit {
    pub bindings: Bindings,
    pub inputs: Inputs,
    pub(super) layout: Layout,
    /// The control that the next input will be bound to.
    pub listening: Option<Control>,
    pub warp: Warp,
    pub is_outside: bool,
    /// To the right and up from the nose, in radians.
    pub look: DVec2,
    pub shows_markers: bool,
    pub forecast: Option<Forecast>,
    /// The star to jump to as soon as the ship has climbed clear.
    pub jumping_to: Option<Star>,
    is_boarded: bool,
    seat: Option<PilotSeat>,
    /// It went outside to show the dock, and goes back in on leaving.
    is_showing_dock: bool,
    chase_km: f64,
    tunnel: Tunnel,
    orrery: Option<Orrery>,
    ground: Option<Ground>,
    /// From the last frame: the bodies that were named, and the cabin's axes if it was in view.
    pickable: Vec<(usize, Vec2)>,
    mount: Option<Quat>,
    /// In real seconds.
    age_s: f64,
    next_alarm_s: f64,
    /// For the screen to pass on.
    requests: Vec<Request>,
    notices: Vec<Notice>,
}

impl Default for Cockpit {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            inputs: Inputs::default(),
            layout: Layout::default(),
            listening: None,
            warp: Warp::default(),
            is_outside: false,
            look: DVec2::ZERO,
            shows_markers: true,
            forecast: None,
            jumping_to: None,
            is_boarded: false,
            seat: None,
            is_showing_dock: false,
            chase_km: 0.036,
            tunnel: Tunnel::default(),
            orrery: None,
            ground: None,
            pickable: Vec::new(),
            mount: None,
            age_s: 0.0,
            next_alarm_s: 0.0,
            requests: Vec::new(),
            notices: Vec::new(),
        }
    }
}

impl Cockpit {
    /// Whether it is shown in place of the map. The ship's clock runs only then.
    pub fn is_boarded(&self) -> bool {
        self.is_boarded
    }

    /// From the cabin's axes to the galaxy's, while the pilot is in it.
    pub fn cabin(&self) -> Option<Quat> {
        self.mount.filter(|_| self.is_boarded)
    }

    /// For the window's frame.
    pub fn title(&self, map: &Map) -> Option<String> {
        let flight = map.ship.as_ref().filter(|_| self.is_boarded)?;
        let (state, body) = match (flight.status(), flight.ship().autopilot) {
            (Status::Flying, Some(trip)) => ("Bound for", trip.target),
            (Status::Flying, None) => ("Flying at", flight.pose().body),
            (Status::Landed(body), _) => ("Landed on", body),
            (Status::Docked(body), _) => ("Docked at", body),
            (Status::Wrecked(body), _) => ("Wrecked at", body),
        };
        Some(format!("{state} {}", map.body_name(&flight.space().system, body)))
    }

    pub fn is_changing(&self) -> bool {
        self.is_boarded
            && (self.warp != Warp::Fixed(0.0)
                || self.tunnel.is_open()
                || self.ground.as_ref().is_some_and(Ground::is_changing)
                || self.orrery.as_ref().is_some_and(Orrery::is_changing))
    }

    /// How loud the engine is, from 0 to 1.
    pub fn engine_level(&self, map: &Map) -> f32 {
        let running =
            map.ship.as_ref().filter(|_| self.is_boarded && self.warp != Warp::Fixed(0.0));
        running.map_or(0.0, |flight| {
            (flight.pose().thrust_km_s2.length() / MAIN_KM_S2).min(1.0).sqrt() as f32
        })
    }

    /// For another galaxy. The user's own choices stay.
    pub(super) fn forget_ship(&mut self) {
        let Self { bindings, layout, .. } = std::mem::take(self);
        *self = Self { bindings, layout, ..Self::default() };
    }

    pub(super) fn take_output(&mut self) -> (Vec<Request>, Vec<Notice>) {
        (std::mem::take(&mut self.requests), std::mem::take(&mut self.notices))
    }

    pub(super) fn wait_for_workers(&mut self) {
        self.ground.iter_mut().for_each(Ground::wait);
        self.orrery.iter_mut().for_each(Orrery::wait_for_surfaces);
    }

    pub(super) fn advance(&mut self, seconds: f64, map: &mut Map) {
        let Some(flight) = map.ship.as_mut().filter(|_| self.is_boarded) else {
            self.ground.iter_mut().for_each(Ground::stand_by);
            return self.orrery.iter_mut().for_each(Orrery::stand_by);
        };
        self.age_s += seconds;
        self.tunnel.advance(seconds);
        // With no time to run, new orders still start their leg.
        let event = flight.advance(seconds * self.warp.factor(flight, self.forecast.as_ref()));
        let Some(flight) = &map.ship else { return };
        event.into_iter().for_each(|event| self.tell(event, flight, map));
        if self.is_showing_dock && !matches!(flight.status(), Status::Docked(_)) {
            self.switch_camera();
        }
        if flight.ship().autopilot.is_none() && self.warp == Warp::Auto {
            self.warp = Warp::default();
        }
        let is_clear = flight.jump_hindrance().is_none();
        if let Some(star) = self.jumping_to.take_if(|_| is_clear) {
            self.jump(&star, map);
        }
        self.forecast = map.ship.as_ref().and_then(|flight| flight.forecast());

        let is_urgent =
            map.ship.as_ref().and_then(|flight| self.alarm(flight)).is_some_and(Alarm::is_urgent);
        if is_urgent && self.age_s > self.next_alarm_s && self.warp != Warp::Fixed(0.0) {
            self.next_alarm_s = self.age_s + ALARM_EVERY_S;
            self.play(Cue::Warning);
        }
    }

    fn switch_camera(&mut self) {
        (self.is_outside, self.look, self.is_showing_dock) = (!self.is_outside, DVec2::ZERO, false);
    }

    fn play(&mut self, cue: Cue) {
        self.requests.push(Request::Play(cue));
    }
}
