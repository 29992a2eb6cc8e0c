//! The pilot's seat: its camera and time warp, and how time and orders change it and the ship.

mod camera;
mod news;
mod orders;
mod reading;
mod warp;

use glam::DVec2;
pub use news::Alarm;
pub use orders::CockpitAction;
pub use reading::Reading;
pub use warp::{STEPS as WARP_STEPS, Warp};

use super::controls::Controls;
use super::names::Names;
use super::optics::Optics;
use super::outbox::Outbox;
use super::sounds::Cue;
use crate::flight::{Flight, Forecast, MAIN_KM_S2, Status};
use crate::galaxy::{Galaxy, Star};
use crate::logbook::Feat;
use crate::system::Site;
use crate::universe::Tick;

const ALARM_EVERY_S: f64 = 1.2;
/// A jump is over at once for the ship. Its tunnel gives the new sky time to be made.
const TUNNEL_S: f64 = 2.4;

pub struct Cockpit {
    pub warp: Warp,
    pub is_outside: bool,
    /// To the right and up from the nose, in radians.
    pub look: DVec2,
    pub optics: Optics,
    pub forecast: Option<Forecast>,
    /// The star to jump to as soon as the ship has climbed clear.
    pub jumping_to: Option<Star>,
    /// A place that the pilot has clicked, on a body.
    pub picked: Option<(usize, Site)>,
    /// Real time spent aboard.
    pub age_s: f64,
    /// What to do once the host has answered the request to board.
    pub(super) on_boarding: Option<CockpitAction>,
    /// What the ship has just done, and at which body.
    pub(super) feats: Vec<(Feat, usize)>,
    /// A body whose pull it has come into, and that it has yet to orbit.
    flown_to: Option<usize>,
    /// The body whose orbit the ship was put in, until it leaves that.
    brought_to: Option<usize>,
    is_boarded: bool,
    /// It went outside to show the dock, and goes back in on leaving.
    is_showing_dock: bool,
    chase_km: f64,
    tunnel_left_s: f64,
    next_alarm_s: f64,
}

/// All that flying may read or change.
pub(super) struct Pilot<'a> {
    pub cockpit: &'a mut Cockpit,
    pub flight: &'a mut Flight,
    pub outbox: &'a mut Outbox,
    pub galaxy: &'a Galaxy,
    pub names: Names<'a>,
    pub controls: &'a Controls,
}

impl Default for Cockpit {
    fn default() -> Self {
        Self {
            warp: Warp::default(),
            is_outside: false,
            look: DVec2::ZERO,
            optics: Optics::new(camera::HALF_EXTENT.into()),
            forecast: None,
            jumping_to: None,
            picked: None,
            age_s: 0.0,
            on_boarding: None,
            feats: Vec::new(),
            flown_to: None,
            brought_to: None,
            is_boarded: false,
            is_showing_dock: false,
            chase_km: 0.026,
            tunnel_left_s: 0.0,
            next_alarm_s: 0.0,
        }
    }
}

impl Cockpit {
    /// Whether it is shown in place of the map. The ship's clock runs only then.
    pub fn is_boarded(&self) -> bool {
        self.is_boarded
    }

    /// Whether the host has been asked for the pilot's seat, and has yet to answer.
    pub fn is_boarding(&self) -> bool {
        self.on_boarding.is_some()
    }

    /// From 0 to 1, during a jump.
    pub fn tunnel_progress(&self) -> Option<f32> {
        (self.tunnel_left_s > 0.0).then(|| (1.0 - self.tunnel_left_s / TUNNEL_S) as f32)
    }

    /// How loud the engine is, from 0 to 1.
    pub fn engine_level(&self, flight: &Flight) -> f32 {
        let is_running = self.is_boarded && self.warp != Warp::Fixed(0.0);
        let power = (flight.pose().thrust_km_s2.length() / MAIN_KM_S2).min(1.0);
        f32::from(is_running) * power.sqrt() as f32
    }

    pub(super) fn title(&self, flight: &Flight, names: &Names<'_>) -> Option<String> {
        let (state, body) = match (flight.status(), flight.ship().autopilot) {
            (Status::Flying, Some(trip)) => ("Bound for", trip.target),
            (Status::Flying, None) => ("Flying at", flight.pose().body),
            (Status::Landed(body), _) => ("Landed on", body),
            (Status::Docked(body), _) => ("Docked at", body),
            (Status::Wrecked(body), _) => ("Wrecked at", body),
        };
        self.is_boarded.then(|| format!("{state} {}", names.body(&flight.space().system, body)))
    }

    pub(super) fn enter(&mut self, flight: &Flight) {
        (self.is_boarded, self.picked) = (true, None);
        self.warp = if flight.ship().autopilot.is_some() { Warp::Auto } else { Warp::default() };
    }

    /// After the ship has been put somewhere, and not flown there.
    pub(super) fn arrive(&mut self, in_orbit_of: Option<usize>) {
        (self.warp, self.jumping_to, self.picked, self.flown_to) = Default::default();
        (self.look, self.brought_to) = (DVec2::ZERO, in_orbit_of);
    }

    fn switch_camera(&mut self) {
        (self.is_outside, self.look, self.is_showing_dock) = (!self.is_outside, DVec2::ZERO, false);
    }
}

impl Pilot<'_> {
    pub fn advance(&mut self, tick: &mut Tick) {
        let cockpit = &mut *self.cockpit;
        cockpit.age_s += tick.seconds;
        cockpit.tunnel_left_s = (cockpit.tunnel_left_s - tick.seconds).max(0.0);
        let factor = cockpit.warp.factor(self.flight, cockpit.forecast.as_ref());
        let before = self.flight.pose().body;
        // With no time to run, new orders still start their leg.
        let event = self.flight.advance(tick.seconds * factor);
        self.watch_for_feats(before);
        event.into_iter().for_each(|event| self.tell(event));
        if self.cockpit.is_showing_dock && !matches!(self.flight.status(), Status::Docked(_)) {
            self.cockpit.switch_camera();
        }
        if self.flight.ship().autopilot.is_none() && self.cockpit.warp == Warp::Auto {
            self.cockpit.warp = Warp::default();
        }
        let is_clear = self.flight.jump_hindrance().is_none();
        if let Some(star) = self.cockpit.jumping_to.take_if(|_| is_clear) {
            self.jump(&star);
        }

        let cockpit = &mut *self.cockpit;
        cockpit.forecast = self.flight.forecast();
        let is_running = cockpit.warp != Warp::Fixed(0.0);
        let is_urgent = cockpit.alarm(self.flight).is_some_and(Alarm::is_urgent);
        if is_urgent && is_running && cockpit.age_s > cockpit.next_alarm_s {
            cockpit.next_alarm_s = cockpit.age_s + ALARM_EVERY_S;
            self.outbox.play(Cue::Warning);
        }
        tick.animate_if(is_running || cockpit.tunnel_left_s > 0.0);
    }

    /// No event tells of a flyby, or of an orbit that was flown by hand. `before` attracted the ship a step ago.
    fn watch_for_feats(&mut self, before: usize) {
        let (cockpit, pose) = (&mut *self.cockpit, self.flight.pose());
        if pose.body != before {
            cockpit.brought_to = None;
            cockpit.flown_to = Some(pose.body)
                .filter(|&body| self.flight.space().body(body).parent == Some(before));
            cockpit.feats.extend(cockpit.flown_to.map(|body| (Feat::Reached, body)));
        }
        let is_closed = |path: &Forecast| {
            path.body == pose.body && path.ending.is_none() && path.conic.period_s.is_finite()
        };
        let is_in_orbit = self.flight.ship().autopilot.is_none()
            && cockpit.forecast.as_ref().is_some_and(is_closed);
        cockpit
            .feats
            .extend(cockpit.flown_to.take_if(|_| is_in_orbit).map(|body| (Feat::Orbited, body)));
    }
}
