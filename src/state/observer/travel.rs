//! Going down to the ground and leaving it, and what the map's actions mean there.

use glam::DVec2;

use super::sunset::nightfall;
use super::{Observer, Stance, Target};
use crate::galaxy::Star;
use crate::logbook::{GroundView, Named, Preference};
use crate::state::State;
use crate::state::clock::ClockAction;
use crate::state::map::MapAction;
use crate::state::optics::OpticsAction;
use crate::state::outbox::{Notice, Request};
use crate::system::{Date, Site, System};
use crate::universe::{Tick, VisibleStar};

/// An observer starts out facing the equator, this far above the horizon.
const OPENING_ALTITUDE: f64 = 20_f64.to_radians();

#[derive(Clone, Debug, PartialEq)]
pub enum ObserverAction {
    /// Glides there from wherever the camera is.
    Stand(Box<Stand>),
    /// Stands on the likeliest body, or else leaves the ground.
    Toggle,
    /// Turns to it, and keeps it in the middle as time runs. None stops that.
    Follow(Option<Box<Named>>),
    /// Makes the present site, which is on the Earth, the user's own.
    KeepSite,
    /// Pauses the clock at the next time when the sky is dark.
    AwaitNight,
}

/// Where to stand, and when.
#[derive(Clone, Debug, PartialEq)]
pub struct Stand {
    pub star: Star,
    pub body: usize,
    pub site: Site,
    /// The clock pauses there. With none, it is left as it is.
    pub date: Option<Date>,
    pub follows: Option<Named>,
    /// Vertical. None for the usual field.
    pub fov_deg: Option<f64>,
}

pub(super) enum Onward {
    Map(Box<MapAction>),
    Stand(Box<Stand>),
}

impl Stand {
    pub fn at(star: Star, body: usize, site: Site) -> Self {
        Self { star, body, site, date: None, follows: None, fov_deg: None }
    }
}

impl From<Stand> for ObserverAction {
    fn from(stand: Stand) -> Self {
        Self::Stand(Box::new(stand))
    }
}

impl State {
    /// Once the camera has left the map's for it.
    pub fn observer(&self) -> Option<&Observer> {
        self.observer.as_ref().filter(|observer| observer.descent.progress > 0.0)
    }

    pub fn observer_mut(&mut self) -> Option<&mut Observer> {
        self.observer.as_mut().filter(|observer| observer.descent.progress > 0.0)
    }

    /// Whether the present sky moves too slowly to be seen, so that a frame every few seconds will do.
    pub fn is_sky_creeping(&self) -> bool {
        self.clock.is_live() && self.observer().is_some_and(|observer| observer.is_creeping)
    }

    pub fn observe(&mut self, action: ObserverAction) {
        match action {
            ObserverAction::Stand(stand) => self.stand(stand),
            ObserverAction::Toggle => match &mut self.observer {
                Some(observer) if observer.descent.goal > 0.0 => observer.descent.goal = 0.0,
                _ => match self.likeliest_stand() {
                    Some(stand) => self.stand(Box::new(stand)),
                    None => self.refuse("There is no solid world here to stand on.".to_owned()),
                },
            },
            ObserverAction::Follow(named) => self.follow(named.as_deref()),
            ObserverAction::AwaitNight => {
                let Some(Observer { orrery, stance, .. }) = self.observer() else { return };
                match nightfall(orrery, stance.body, stance.site) {
                    Some(date) => self.clock.apply(ClockAction::Set(date)),
                    None => self.refuse("The sun does not set here within a local day.".to_owned()),
                }
            }
            ObserverAction::KeepSite => {
                let Some(site) = self.observer().map(|observer| observer.stance.site) else {
                    return;
                };
                self.own_site = Some(site);
                self.outbox.requests.push(Request::Save(Preference::Site(site)));
                self.outbox.notices.push(Notice::Done(format!("{site} is now your own site.")));
            }
        }
    }

    /// With no glide, and with the eye at a height above the ground.
    pub fn stand_at_once(&mut self, mut stand: Stand, height_km: f64) {
        self.observer = None;
        let follows = stand.follows.take();
        self.stand(Box::new(stand));
        if let Some(Observer { stance, horizon, orrery, .. }) = &mut self.observer {
            *stance = Stance::new(stance.body, stance.site, height_km);
            *horizon = stance.horizon(orrery);
        }
        self.follow(follows.as_ref());
        self.finish_glide();
    }

    /// Ends the map's glide, and any way down from there, at once.
    pub(in crate::state) fn finish_glide(&mut self) {
        self.map.finish_glide();
        self.observer.iter_mut().for_each(|observer| observer.arrive(self.clock.date));
    }

    /// On the map, a zoom that can go no nearer to a solid body goes on down to its ground.
    pub fn zoom(&mut self, factor: f64, on_screen: &[VisibleStar]) {
        if let Some(observer) = self.observer_mut() {
            observer.pending_zoom += factor.ln();
            return;
        }
        match self.map.visit().zip(self.map.site_underfoot()).filter(|_| factor < 1.0) {
            Some((visit, site)) => {
                let (stance, date) = (Stance::new(visit.followed, site, 0.0), self.clock.date);
                let bearing = DVec2::new(0.0, OPENING_ALTITUDE);
                let observer = self.observer.get_or_insert_with(|| {
                    let mut observer = Observer::new(visit.orrery.space(), date, stance, bearing);
                    observer.descent.goal = 0.0;
                    observer
                });
                observer.pending_zoom += factor.ln();
            }
            None => self.map.zoom(factor, on_screen, &mut self.clock),
        }
    }

    /// Gives back an action that is for the map.
    pub(in crate::state) fn intercept(&mut self, action: MapAction) -> Option<MapAction> {
        let departs = action.goes_somewhere() || matches!(action, MapAction::Retrace { .. });
        let Some(observer) = self.observer_mut() else {
            self.observer.take_if(|_| departs || matches!(action, MapAction::Pan(_)));
            return Some(action);
        };
        match action {
            MapAction::Turn(by) => observer.turn(by),
            MapAction::Pan(by) => observer.pan(by),
            MapAction::Zoom(factor) => observer.pending_zoom += factor.ln(),
            MapAction::BackOut => observer.descent.goal = 0.0,
            _ if departs => {
                (observer.descent.goal, observer.onward) = (0.0, Some(Onward::Map(action.into())));
            }
            _ => return Some(action),
        }
        None
    }

    pub(in crate::state) fn advance_observer(&mut self, tick: &mut Tick) {
        self.observer.take_if(|observer| !observer.is_below(&self.map));
        let Some(observer) = &mut self.observer else { return };
        if self.map.is_gliding() && observer.descent.goal > 0.0 {
            return;
        }
        observer.advance(self.clock.date, self.clock.is_live(), tick);
        if observer.descent.is_over_site() {
            self.map.hover_over(observer.stance.site);
        }
        let has_left = |observer: &mut Observer| {
            (observer.descent.progress, observer.descent.goal) == (0.0, 0.0)
                && observer.pending_zoom >= 0.0
        };
        match self.observer.take_if(has_left).and_then(|observer| observer.onward) {
            Some(Onward::Map(action)) => self.apply(*action),
            Some(Onward::Stand(stand)) => self.stand(stand),
            None => {}
        }
    }

    pub(in crate::state) fn ground_view(&self) -> Option<GroundView> {
        let is_staying = |observer: &&Observer| observer.descent.goal == 1.0;
        let observer =
            self.observer.as_ref().filter(is_staying).filter(|it| it.is_below(&self.map))?;
        let Stance { site, height_km, .. } = observer.stance;
        Some(GroundView {
            site_deg: [site.latitude_deg, site.longitude_deg],
            height_km,
            facing_deg: observer.bearing.to_array().map(f64::to_degrees),
            fov_deg: observer.optics.chosen_fov_deg(),
        })
    }

    /// On the body that the map has just been sent to, unless that is no longer solid.
    pub(in crate::state) fn descend_to(&mut self, view: Option<GroundView>) {
        let visit = self.map.visit();
        let visit = visit.filter(|visit| visit.system().bodies[visit.followed].is_landable());
        self.observer = visit.zip(view).and_then(|(visit, view)| {
            let site = Site::new(view.site_deg[0], view.site_deg[1]).ok()?;
            let stance = Stance::new(visit.followed, site, view.height_km);
            let mut observer =
                Observer::new(visit.orrery.space(), self.clock.date, stance, DVec2::ZERO);
            observer.face(view.facing_deg.map(f64::to_radians).into());
            observer.optics.apply(OpticsAction::Field(view.fov_deg));
            Some(observer)
        });
    }

    fn stand(&mut self, stand: Box<Stand>) {
        let Stand { star, body, site, date, .. } = *stand;
        let world = System::of(&self.world.galaxy, &star).bodies.into_iter().nth(body);
        if let Some(world) = world.filter(|world| !world.is_landable()) {
            return self.refuse(format!("{} has no ground to stand on.", world.name));
        }
        if let Some(observer) = self.observer_mut() {
            (observer.descent.goal, observer.onward) = (0.0, Some(Onward::Stand(stand)));
            return;
        }
        date.into_iter().for_each(|date| self.clock.apply(ClockAction::Set(date)));
        self.apply(MapAction::VisitIn(star, body));
        self.apply(MapAction::Select(None));
        self.map.go_over(site, self.clock.date);

        let azimuth = if site.latitude_deg > 0.0 { std::f64::consts::PI } else { 0.0 };
        let (stance, bearing) =
            (Stance::new(body, site, 0.0), DVec2::new(azimuth, OPENING_ALTITUDE));
        let space = self.map.visit().map(|visit| visit.orrery.space());
        self.observer = space.map(|space| Observer::new(space, self.clock.date, stance, bearing));
        if let Some(observer) = &mut self.observer {
            observer.optics.apply(OpticsAction::Field(stand.fov_deg));
        }
        self.follow(stand.follows.as_ref());
    }

    fn follow(&mut self, named: Option<&Named>) {
        let Some(observer) = &mut self.observer else { return };
        let Some(named) = named else { return observer.follow(None) };
        let target = Target::new(named, &self.world.galaxy, &observer.orrery);
        if target.is_body(observer.stance.body) {
            return self.refuse(format!("You are standing on {}.", target.name));
        }
        let altitude = observer.bearing_of(target.position(&observer.orrery)).y;
        let depth_deg = (observer.stance.limb_altitude(&observer.orrery) - altitude).to_degrees();
        if depth_deg > 0.5 {
            let name = &target.name;
            let text = format!("{name} is {depth_deg:.0}° below the horizon at this time.");
            self.outbox.notices.push(Notice::Refused(text));
        }
        let subject = target.subject;
        observer.follow(Some(target));
        self.map.options.shows_constellations |= matches!(named, Named::Constellation(..));
        self.apply(MapAction::Select(subject));
    }

    fn refuse(&mut self, text: String) {
        self.outbox.notices.push(Notice::Refused(text));
    }
}
