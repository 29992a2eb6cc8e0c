//! Views that outlast the moment: where the map was left, the way back, and saved and shared views.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::DVec3;

use super::{Map, framing};
use crate::galaxy::{Place, Star};
use crate::logbook::{Loaded, PlaceLink, Trail, Viewpoint};
use crate::system::Date;
use crate::view::date::{EARLIEST, LATEST};
use crate::view::system::ClockAction;
use crate::view::{Camera, Notice, World};

impl Map {
    /// With the user's log, at home, and anything that the user should be told.
    pub fn open(world: Arc<World>) -> (Self, Option<Notice>) {
        let (log, problem) = match world.book.log() {
            Ok(Loaded { contents, repair }) => (contents, repair),
            Err(error) => (Default::default(), Some(error)),
        };
        let notice =
            problem.map(Notice::from).or(world.wants_inverting.then_some(Notice::WhiteBorder));
        let home = log.home(&world.galaxy).unwrap_or(world.default_home);
        let mut map = Self::new(world, home);
        map.set_log(log);
        (map, notice)
    }

    /// Takes up the trail where the window was left. If the map is to stay where it is, that is a step back.
    pub fn resume(&mut self, stays: bool) {
        let book = &self.world.book;
        let (shelf, mut problems) = book.logbook.galaxies();
        self.trail = book.trail().map_err(|problem| problems.push(problem)).unwrap_or_default();
        self.shelf = shelf;
        self.load_ship();
        self.notices.extend(problems.iter().map(|problem| Notice::Failed(format!("{problem:#}"))));
        match self.trail.here.take() {
            Some(left) if stays => self.trail.leave(left),
            Some(left) => self.jump_to(&left),
            None => {}
        }
    }

    pub fn trail(&self) -> Trail {
        Trail { here: Some(Viewpoint { day: None, ..self.viewpoint() }), ..self.trail.clone() }
    }

    pub fn can_retrace(&self, is_back: bool) -> bool {
        !if is_back { &self.trail.back } else { &self.trail.forward }.is_empty()
    }

    /// Where the camera will come to rest.
    pub fn viewpoint(&self) -> Viewpoint {
        let camera = self.destination();
        let on_map = Viewpoint {
            focus_ly: camera.focus_ly.into(),
            distance_ly: camera.distance_ly,
            yaw_deg: camera.yaw.to_degrees(),
            pitch_deg: camera.pitch.to_degrees(),
            star: self.selected.map(|star| star.id),
            body: None,
            day: None,
        };
        let Some(orrery) = &self.orrery else { return on_map };
        Viewpoint {
            focus_ly: (DVec3::ZERO - orrery.focus_to_body_ly(&camera, orrery.followed)).into(),
            star: Some(orrery.system.star.id),
            body: Some(orrery.system.bodies[orrery.followed].name.clone()),
            day: Some(self.clock.date.days_since_j2000()),
            ..on_map
        }
    }

    pub fn place_link(&self, view: Viewpoint) -> PlaceLink {
        PlaceLink { source: self.world.source.clone(), fingerprint: self.world.fingerprint, view }
    }

    /// At once, from the usual angle.
    pub fn start_at(&mut self, place: Place) {
        self.set_camera(framing::opening(&self.world, place));
        self.mark(place);
    }

    /// At once.
    pub fn jump_to(&mut self, view: &Viewpoint) {
        self.show(view);
        self.set_camera(self.destination());
    }

    pub(super) fn show(&mut self, view: &Viewpoint) {
        let star = view.star.and_then(|id| self.world.galaxy.star(id).ok());
        let pitch = view.pitch_deg.to_radians().clamp(-FRAC_PI_2, FRAC_PI_2);
        let camera =
            Camera::new(view.focus_ly.into(), view.distance_ly, view.yaw_deg.to_radians(), pitch);
        if let Some(day) = view.day {
            let day = day.clamp(EARLIEST.days_since_j2000(), LATEST.days_since_j2000());
            self.clock.apply(ClockAction::Set(Date::from_days_since_j2000(day)));
        }
        match (star, &view.body) {
            (Some(star), Some(name)) => {
                let orrery = self.orrery_of(star);
                let bodies = &orrery.system.bodies;
                let found = bodies.iter().position(|body| body.name == *name);
                let notice = found.is_none().then(|| {
                    Notice::Failed(format!(
                        "there is no body {name:?} at {} now, so this shows the star",
                        bodies[0].name
                    ))
                });
                let body = found.unwrap_or(0);
                (orrery.followed, orrery.selected) = (body, Some(body).filter(|&body| body > 0));
                self.notices.extend(notice);
                self.glide_in_system(|orrery, _| {
                    let mut camera = orrery.looking_at(body, camera);
                    camera.shift(view.focus_ly.into());
                    camera
                });
            }
            (None, Some(name)) => {
                self.notices.push(Notice::Failed(format!(
                    "the star of {name:?} is gone, so this shows its sector"
                )));
                self.glide_to(Place::Sector(view.sector(&self.world.galaxy)));
            }
            (_, None) => {
                self.leave_system();
                self.selected = star;
                self.rig.glide_to(camera);
            }
        }
    }

    pub(super) fn retrace(&mut self, is_back: bool) {
        let here = Viewpoint { day: None, ..self.viewpoint() };
        if let Some(next) = self.trail.step(here, is_back) {
            self.show(&next);
        }
    }

    /// Or else the gap where it broke off, or else what is being measured.
    pub(super) fn show_route(&mut self) {
        let chart = self.chart().clone();
        let pair = chart.gap.or(chart.measured_from.zip(self.selected).map(Into::into));
        let mut stars: Vec<Star> =
            chart.plots().flat_map(|plot| plot.route.stars.clone()).collect();
        if stars.is_empty() {
            stars.extend(pair.into_iter().flatten());
        }
        if !stars.is_empty() {
            self.leave_system();
            self.rig
                .glide_to(framing::around(&self.world, stars.iter().map(|star| star.position_ly)));
        }
    }
}
