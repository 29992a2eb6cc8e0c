//! The camera's way into, round and out of systems. The zoom carries on from the map with no cut: as it
//! closes on a star, that star's system is made and the camera is drawn to it.

use glam::DQuat;

use super::visit::TILTS_LY;
use super::{Camera, Map, Visit, framing};
use crate::galaxy::{Place, Star};
use crate::state::clock::Clock;
use crate::system::Date;
use crate::universe::curves::log_smoothstep;
use crate::universe::{Tick, VisibleStar};

/// Nearer than this, a zoom closes on a star.
const CAPTURE_LY: f64 = 6.0;
/// Nearer than this, the panels are the system's.
const INSIDE_LY: f64 = 0.1;
/// In camera distances: a selected thing this near the focus is what a zoom is aimed at.
const AIM: f64 = 0.6;
/// The gulf between the stars and the planets is crossed this much faster.
const GULF_SPEEDUP: f32 = 3.0;

impl Map {
    /// The system that the camera is inside, or on its way into.
    pub fn system(&self) -> Option<&Visit> {
        self.visit.as_ref().filter(|visit| {
            self.rig.destination().distance_ly < INSIDE_LY.max(4.4 * visit.overview_ly())
        })
    }

    /// The system that the camera is in, or has only begun to close on.
    pub fn visit(&self) -> Option<&Visit> {
        self.visit.as_ref()
    }

    /// The systems in sight, with the one that the camera is in last.
    pub fn visits(&self) -> impl Iterator<Item = &Visit> {
        self.left_behind.iter().chain(&self.visit)
    }

    /// Whether the camera is, or will be, centred on a star and close to it.
    pub fn is_beside(&self, star: &Star) -> bool {
        let (camera, close) =
            (self.rig.destination(), framing::opening(&self.world, Place::Star(*star)));
        camera.focus_ly.distance(star.position_ly) < 0.01 * camera.distance_ly
            && camera.distance_ly < 1.5 * close.distance_ly
    }

    /// Glides to the opening view of a star's system.
    pub fn enter(&mut self, star: Star, clock: &mut Clock) {
        self.visit_to(star, clock);
        self.glide_to_star(clock.date, Visit::opening);
    }

    fn glide_to_star(&mut self, date: Date, frame: fn(&Visit, Camera) -> Camera) {
        if let Some(visit) = &mut self.visit {
            (visit.followed, visit.selected) = (0, None);
        }
        self.frame_in_system(date, frame);
    }

    /// Glides to one body of a star's system.
    pub fn enter_at(&mut self, star: Star, body: usize, clock: &mut Clock) {
        // The field need not widen for the whole system, which is only passed through.
        let optics = self.optics;
        self.enter(star, clock);
        self.optics = optics;
        self.go_to_body(body, clock.date);
    }

    pub fn go_to_body(&mut self, body: usize, date: Date) {
        self.selected_deep_sky = None;
        if let Some(visit) = &mut self.visit {
            (visit.followed, visit.selected) = (body, Some(body));
        }
        self.frame_in_system(date, |visit, from| visit.portrait(body, from));
    }

    /// From a body to its family, from there to the planets, to both stars of a binary, and to the map.
    pub(super) fn back_out(&mut self, clock: &mut Clock) {
        let distance_ly = self.rig.destination().distance_ly / self.optics.narrowing();
        let Some(visit) = self.system() else { return };
        let has_moons = |&body: &usize| {
            body == 0 || visit.system().bodies.iter().any(|other| other.parent == Some(body))
        };
        let wider = visit
            .system()
            .lineage(visit.followed)
            .filter(has_moons)
            .find(|&body| distance_ly < 1.8 * visit.extent_ly(body));
        let (star, overview_ly) = (visit.star(), visit.overview_ly());
        match wider {
            Some(0) => self.glide_to_star(clock.date, Visit::planets_view),
            None if distance_ly < 0.7 * overview_ly => {
                self.glide_to_star(clock.date, Visit::overview);
            }
            Some(body) => {
                self.go_to_body(body, clock.date);
                self.frame_in_system(clock.date, |visit, from| visit.family_view(body, from));
            }
            None => self.glide_to(Place::Star(star)),
        }
    }

    /// With nothing selected, it closes on the nearest of the stars on the screen. So it does inside a
    /// selected nebula, unless that is so small that the zoom is meant for it.
    pub fn zoom(&mut self, factor: f64, on_screen: &[VisibleStar], clock: &mut Clock) {
        let distance_ly = self.rig.destination().distance_ly;
        let extent_ly = self.system_extent_ly();
        let in_gulf = self.visit.is_some() && 30.0 * extent_ly < INSIDE_LY;
        let speedup = if in_gulf {
            log_smoothstep(5.0 * extent_ly, 30.0 * extent_ly, distance_ly)
                * log_smoothstep(CAPTURE_LY / 2.0, 0.3, distance_ly)
        } else {
            0.0
        };
        let factor = factor.powf((1.0 + (GULF_SPEEDUP - 1.0) * speedup).into());
        if factor < 1.0 {
            self.take_aim(distance_ly * factor, on_screen, clock);
        }
        self.rig.zoom(factor);
    }

    /// Puts the camera on a tour's way. Each end of that may be a body, and the nearer is the last.
    pub(in crate::state) fn pass(
        &mut self,
        camera: Camera,
        ends: [Option<(Star, usize)>; 2],
        date: Date,
    ) {
        let mut known: Vec<Visit> =
            self.left_behind.take().into_iter().chain(self.visit.take()).collect();
        let mut visit_to = |(star, body): (Star, usize)| {
            let place = known.iter().position(|visit| visit.star() == star);
            let mut visit = place.map_or_else(
                || Visit::new(&self.world.galaxy, &star, date),
                |it| known.swap_remove(it),
            );
            visit.set_date(date);
            (visit.followed, visit.selected, visit.picked) = (body, None, None);
            visit
        };
        let [far, near] = ends;
        self.visit = near.map(&mut visit_to);
        self.left_behind = far.filter(|far| near.is_none_or(|near| near.0 != far.0)).map(visit_to);
        self.rig.set_nearest(self.visit.as_ref().map(Visit::nearest_ly));
        self.set_camera(camera);
    }

    /// Lets the system that is being left stay in sight until the glide ends.
    pub(super) fn leave_system(&mut self) {
        self.left_behind = self.visit.take().or(self.left_behind.take());
        self.rig.set_nearest(None);
    }

    pub(in crate::state) fn advance(&mut self, tick: &mut Tick, clock: &mut Clock) {
        self.advance_camera(tick.seconds, clock);
        tick.animate_if(self.rig.is_moving());
    }

    fn advance_camera(&mut self, seconds: f64, clock: &mut Clock) {
        let before_ly = self.camera().distance_ly;
        let scale_ly = before_ly / self.optics.narrowing();
        if let Some(orbit_s) = self.system().map(|visit| visit.orbit_in_view_s(scale_ly)) {
            // A pace that follows the zoom would add days during the glide in.
            clock.advance(seconds, if self.rig.is_gliding() { 0.0 } else { orbit_s });
        }
        if let Some(visit) = &mut self.visit {
            self.rig.carry(visit.set_date(clock.date));
        }
        let was_gliding = self.rig.is_gliding();
        self.rig.advance(seconds);

        let camera = self.camera();
        let nearest = self.visit.iter().chain(&self.left_behind).min_by(|a, b| {
            a.focus_to_body_ly(&camera, 0)
                .length_squared()
                .total_cmp(&b.focus_to_body_ly(&camera, 0).length_squared())
        });
        let tilt = nearest.map_or(DQuat::IDENTITY, |visit| visit.tilt_at(camera.distance_ly));
        self.rig.tilt_towards(tilt, seconds);
        if was_gliding {
            return;
        }
        self.left_behind = None;
        let Some(visit) = &self.visit else { return };
        let slack_ly = visit.focus_to_body_ly(&camera, visit.followed);
        if self.rig.destination().distance_ly > 2.0 * CAPTURE_LY
            || slack_ly.length() > (3.0 * camera.distance_ly).max(1.0)
        {
            return self.leave_system();
        }
        // The gap closes faster than the view narrows, so the body drifts to the middle.
        self.rig.carry(slack_ly * (1.0 - (camera.distance_ly / before_ly).min(1.0).powi(2)));
    }

    /// Chooses what a zoom to this distance closes on.
    fn take_aim(&mut self, distance_ly: f64, on_screen: &[VisibleStar], clock: &mut Clock) {
        let camera = self.camera();
        if self.rig.is_gliding() || distance_ly > CAPTURE_LY {
            return;
        }
        let away_ly = |star: &Star| star.position_ly.distance(camera.focus_ly);
        let selected = self.selected.filter(|star| away_ly(star) < AIM * camera.distance_ly);
        let nearest = || {
            let stars = on_screen
                .iter()
                .map(|shown| shown.mapped.star)
                .filter(|star| away_ly(star) < camera.distance_ly);
            stars
                .min_by(|a, b| away_ly(a).total_cmp(&away_ly(b)))
                .filter(|_| self.visit.is_none() && distance_ly < CAPTURE_LY / 2.0)
                .filter(|_| {
                    self.selected_deep_sky().is_none_or(|object| object.radius_ly > CAPTURE_LY)
                })
        };
        if let Some(star) = selected.or_else(nearest) {
            self.visit_to(star, clock);
        }
        if let Some(visit) = &mut self.visit {
            let is_aimed_at = |&body: &usize| {
                visit.focus_to_body_ly(&camera, body).length() < AIM * camera.distance_ly
            };
            visit.followed = visit.selected.filter(is_aimed_at).unwrap_or(visit.followed);
            self.rig.set_nearest(Some(visit.nearest_ly()));
        }
    }

    pub(super) fn visit_to(&mut self, star: Star, clock: &mut Clock) -> &mut Visit {
        if self.visit.as_ref().is_some_and(|visit| visit.star() != star) {
            self.leave_system();
        }
        (self.selected, self.selected_deep_sky) = (Some(star), None);
        if self.visit.is_none() {
            clock.catch_up();
        }
        let returning = self.left_behind.take_if(|visit| visit.star() == star);
        self.visit.get_or_insert_with(|| {
            returning.unwrap_or_else(|| Visit::new(&self.world.galaxy, &star, clock.date))
        })
    }

    pub(super) fn glide_in_system(
        &mut self,
        date: Date,
        frame: impl FnOnce(&Visit, Camera) -> Camera,
    ) {
        if let Some(visit) = &mut self.visit {
            visit.set_date(date);
            self.rig.set_nearest(Some(visit.nearest_ly()));
            self.rig.glide_to(frame(visit, self.rig.destination()));
        }
    }

    /// As `glide_in_system`, for a view that is framed for the usual field.
    fn frame_in_system(&mut self, date: Date, frame: impl FnOnce(&Visit, Camera) -> Camera) {
        if self.visit.is_some() {
            self.glide_in_system(date, frame);
            // Any farther, and the camera would leave the system's plane.
            self.fit_to_field(TILTS_LY[1]);
        }
    }

    fn system_extent_ly(&self) -> f64 {
        self.visit.as_ref().map_or(0.0, |visit| visit.extent_ly(0))
    }
}
