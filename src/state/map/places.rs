//! Views that outlast the moment: where the map was left, the way back, and saved and shared views.

use std::sync::Arc;

use glam::DVec3;

use super::{Camera, Map, framing};
use crate::galaxy::{Place, Star};
use crate::logbook::{Trail, Viewpoint};
use crate::state::chart::Chart;
use crate::state::clock::{Clock, ClockAction};
use crate::state::date;
use crate::state::optics::OpticsAction;
use crate::state::outbox::Notice;
use crate::system::Date;

impl Map {
    /// Takes up the trail where the window was left. Returns the view to go back to, unless the map
    /// `stays` where it is, in which case that view is one step back.
    pub fn resume(&mut self, trail: Trail, stays: bool) -> Option<Viewpoint> {
        self.trail = trail;
        let left = self.trail.here.take()?;
        if !stays {
            return Some(left);
        }
        self.trail.leave(left);
        None
    }

    pub fn trail(&self) -> Trail {
        Trail { here: Some(self.undated_viewpoint()), ..self.trail.clone() }
    }

    /// Forgets the next steps back or forward for as long as they pass a test.
    pub(in crate::state) fn skip_steps(
        &mut self,
        is_back: bool,
        skips: impl Fn(&Viewpoint) -> bool,
    ) {
        let steps = if is_back { &mut self.trail.back } else { &mut self.trail.forward };
        while steps.pop_if(|view| skips(view)).is_some() {}
    }

    pub fn can_retrace(&self, is_back: bool) -> bool {
        !if is_back { &self.trail.back } else { &self.trail.forward }.is_empty()
    }

    /// Where the camera will come to rest. Only a view in a system has a date.
    pub(in crate::state) fn viewpoint(&self, date: Date) -> Viewpoint {
        let day = self.visit.is_some().then(|| date.days_since_j2000());
        Viewpoint { day, ..self.undated_viewpoint() }
    }

    fn undated_viewpoint(&self) -> Viewpoint {
        let camera = self.destination();
        let on_map = Viewpoint {
            focus_ly: camera.focus_ly.into(),
            distance_ly: camera.distance_ly,
            yaw_deg: camera.yaw.to_degrees(),
            pitch_deg: camera.pitch.to_degrees(),
            fov_deg: self.optics.chosen_fov_deg(),
            star: self.selected.map(|star| star.id),
            body: None,
            edition: None,
            day: None,
            nebula: self.selected_deep_sky().map(|object| object.name.clone()),
            ground: None,
            following: None,
        };
        let Some(visit) = &self.visit else { return on_map };
        Viewpoint {
            focus_ly: (DVec3::ZERO - visit.focus_to_body_ly(&camera, visit.followed)).into(),
            star: Some(visit.star().id),
            body: Some(visit.system().bodies[visit.followed].name.clone()),
            edition: (self.world.galaxy.catalogue_edition())
                .filter(|_| visit.system().replaces_invented(visit.followed)),
            nebula: None,
            ..on_map
        }
    }

    /// At once, from the usual angle.
    pub fn start_at(&mut self, place: Place) {
        self.set_camera(framing::opening(&self.world, place));
        self.mark(place);
    }

    /// At once, from the usual angle, and leaving the selection as it is.
    pub(in crate::state) fn look_at(&mut self, star: Star, distance_ly: f64) {
        self.leave_system();
        self.set_camera(Camera { distance_ly, ..framing::opening(&self.world, Place::Star(star)) });
    }

    /// Tells the user if what the view was of is gone.
    pub(in crate::state) fn show(&mut self, view: &Viewpoint, clock: &mut Clock) -> Option<Notice> {
        let star = view.star.and_then(|id| self.world.galaxy.star(id).ok());
        let camera = Camera::of(view, star.as_ref());
        self.optics.apply(OpticsAction::Field(view.fov_deg));
        view.day.into_iter().for_each(|day| clock.apply(ClockAction::Set(date::of_day(day))));
        match (star, &view.body) {
            (Some(star), Some(name)) => {
                let galaxy = Arc::clone(&self.world.galaxy);
                let visit = self.visit_to(star, clock);
                let bodies = &visit.system().bodies;
                let found = view.body_in(&galaxy, visit.system());
                let notice = found.is_none().then(|| {
                    let star = &bodies[0].name;
                    let is_host = (1..bodies.len()).any(|body| visit.system().replaces_invented(body));
                    Notice::Failed(if is_host {
                        format!("{name:?} was invented, and {star} now has its real planets, so this shows the star")
                    } else {
                        format!("there is no body {name:?} at {star} now, so this shows the star")
                    })
                });
                let body = found.unwrap_or(0);
                (visit.followed, visit.selected) = (body, Some(body).filter(|&body| body > 0));
                self.glide_in_system(clock.date, |visit, _| {
                    if found.is_none() {
                        return visit.opening(camera);
                    }
                    let mut camera = visit.looking_at(body, camera);
                    camera.shift(view.focus_ly.into());
                    camera
                });
                notice
            }
            (None, Some(name)) => {
                self.glide_to(Place::Sector(view.sector(&self.world.galaxy)));
                Some(Notice::Failed(format!(
                    "the star of {name:?} is gone, so this shows its sector"
                )))
            }
            (_, None) => {
                self.leave_system();
                self.select_as_in(view);
                self.rig.glide_to(camera);
                None
            }
        }
    }

    pub(in crate::state) fn select_as_in(&mut self, view: &Viewpoint) {
        let named = |name| Some(self.world.galaxy.deep_sky_named(name)?.id);
        self.selected_deep_sky = view.nebula.as_deref().and_then(named);
        self.selected = view.star.and_then(|id| self.world.galaxy.star(id).ok());
    }

    /// Makes this a place for Back to lead to.
    pub(in crate::state) fn depart(&mut self) {
        self.trail.leave(self.undated_viewpoint());
        self.departures += 1;
    }

    pub(super) fn retrace(&mut self, is_back: bool, clock: &mut Clock) -> Option<Notice> {
        let next = self.trail.step(self.undated_viewpoint(), is_back)?;
        self.departures += 1;
        self.show(&next, clock)
    }

    /// Or else the gap where it broke off, or else what is being measured.
    pub(super) fn show_route(&mut self, chart: &Chart) {
        let pair = chart.gap.or(chart.measured_from.zip(self.selected).map(Into::into));
        let mut stars: Vec<Star> =
            chart.routes().flat_map(|planned| planned.route.stars.clone()).collect();
        if stars.is_empty() {
            stars.extend(pair.into_iter().flatten());
        }
        if !stars.is_empty() {
            self.leave_system();
            self.rig
                .glide_to(framing::around(&self.world, stars.iter().map(|star| star.position_ly)));
            self.fit_to_field(self.rig.farthest_ly());
        }
    }
}
