//! The camera's way into, round and out of systems. The zoom carries on from the map with no cut: as it
//! closes on a star, that star's system is made and the camera is drawn to it.

use glam::DQuat;

use super::{Map, framing};
use crate::galaxy::{Place, Star};
use crate::view::Camera;
use crate::view::curves::log_smoothstep;
use crate::view::system::Orrery;

/// Nearer than this, a zoom closes on a star.
const CAPTURE_LY: f64 = 6.0;
/// Nearer than this, the panels are the system's.
const INSIDE_LY: f64 = 0.1;
/// The camera leans from the galaxy's plane to the system's between these distances.
const LEANS_LY: [f64; 2] = [0.4, 0.01];
/// In camera distances: a selected thing this near the focus is what a zoom is aimed at.
const AIM: f64 = 0.6;
/// The gulf between the stars and the planets is crossed this much faster.
const GULF_HASTE: f32 = 3.0;

impl Map {
    /// The system that the camera is inside, or on its way into.
    pub fn system(&self) -> Option<&Orrery> {
        self.orrery.as_ref().filter(|_| {
            self.rig.destination().distance_ly < INSIDE_LY.max(10.0 * self.orrery_extent_ly())
        })
    }

    /// Whether the camera is, or will be, centred on a star and close to it.
    pub fn is_beside(&self, star: &Star) -> bool {
        let (camera, close) =
            (self.rig.destination(), framing::opening(&self.world, Place::Star(*star)));
        camera.focus_ly.distance(star.position_ly) < 0.01 * camera.distance_ly
            && camera.distance_ly < 1.5 * close.distance_ly
    }

    /// Glides to a star's planets.
    pub fn enter(&mut self, star: Star) {
        let orrery = self.orrery_of(star);
        (orrery.followed, orrery.selected) = (0, None);
        self.glide_in_system(|orrery, from| orrery.overview(from));
    }

    pub fn visit(&mut self, body: usize) {
        if let Some(orrery) = &mut self.orrery {
            (orrery.followed, orrery.selected) = (body, Some(body));
        }
        self.glide_in_system(|orrery, from| orrery.portrait(body, from));
    }

    /// From a body to its family, from there to the system, and from there to the map.
    pub(super) fn back_out(&mut self) {
        let distance_ly = self.rig.destination().distance_ly;
        let Some(orrery) = self.system() else { return };
        let has_moons = |&body: &usize| {
            body == 0 || orrery.system.bodies.iter().any(|other| other.parent == Some(body))
        };
        let wider = orrery
            .system
            .lineage(orrery.followed)
            .filter(has_moons)
            .find(|&body| distance_ly < 1.8 * orrery.extent_ly(body));
        let star = orrery.system.star;
        match wider {
            Some(0) => self.enter(star),
            Some(body) => {
                self.visit(body);
                self.glide_in_system(|orrery, from| orrery.family_view(body, from));
            }
            None => self.glide_to(Place::Star(star)),
        }
    }

    pub(super) fn zoom(&mut self, factor: f64) {
        let distance_ly = self.rig.destination().distance_ly;
        let extent_ly = self.orrery_extent_ly();
        let in_gulf = self.orrery.is_some() && 30.0 * extent_ly < INSIDE_LY;
        let haste = if in_gulf {
            log_smoothstep(5.0 * extent_ly, 30.0 * extent_ly, distance_ly)
                * log_smoothstep(CAPTURE_LY / 2.0, 0.3, distance_ly)
        } else {
            0.0
        };
        let factor = factor.powf((1.0 + (GULF_HASTE - 1.0) * haste).into());
        if factor < 1.0 {
            self.take_aim(distance_ly * factor);
        }
        self.rig.zoom(factor);
    }

    /// Lets the system that is being left stay in sight until the glide ends.
    pub(super) fn leave_system(&mut self) {
        self.left_behind = self.orrery.take().or(self.left_behind.take());
        self.rig.set_nearest(None);
    }

    pub(super) fn advance_camera(&mut self, seconds: f64) {
        let before_ly = self.camera().distance_ly;
        if let Some(orbit_s) = self.system().map(|orrery| orrery.orbit_in_view_s(before_ly)) {
            // Following the zoom, it would gain days on the way in.
            self.clock.advance(seconds, if self.rig.is_gliding() { 0.0 } else { orbit_s });
        }
        if let Some(orrery) = &mut self.orrery {
            self.rig.carry(orrery.set_date(self.clock.date));
        }
        let was_gliding = self.rig.is_gliding();
        self.rig.advance(seconds);

        let camera = self.camera();
        let lean = log_smoothstep(LEANS_LY[0], LEANS_LY[1], camera.distance_ly).into();
        let nearest = self.orrery.iter().chain(&self.left_behind).min_by(|a, b| {
            a.focus_to_body_ly(&camera, 0)
                .length_squared()
                .total_cmp(&b.focus_to_body_ly(&camera, 0).length_squared())
        });
        self.rig.lean(
            nearest.map_or(DQuat::IDENTITY, |orrery| DQuat::IDENTITY.slerp(orrery.tilt(), lean)),
            seconds,
        );
        if was_gliding {
            return;
        }
        self.left_behind = None;
        let Some(orrery) = &self.orrery else { return };
        let slack_ly = orrery.focus_to_body_ly(&camera, orrery.followed);
        if self.rig.destination().distance_ly > 2.0 * CAPTURE_LY
            || slack_ly.length() > (3.0 * camera.distance_ly).max(1.0)
        {
            return self.leave_system();
        }
        // The gap closes faster than the view narrows, so the body drifts to the middle.
        self.rig.carry(slack_ly * (1.0 - (camera.distance_ly / before_ly).min(1.0).powi(2)));
    }

    /// Chooses what a zoom to this distance closes on.
    fn take_aim(&mut self, distance_ly: f64) {
        let camera = self.camera();
        if self.rig.is_gliding() || distance_ly > CAPTURE_LY {
            return;
        }
        let away_ly = |star: &Star| star.position_ly.distance(camera.focus_ly);
        let selected = self.selected.filter(|star| away_ly(star) < AIM * camera.distance_ly);
        let nearest = || {
            let stars = self
                .shown
                .iter()
                .map(|shown| shown.mapped.star)
                .filter(|star| away_ly(star) < camera.distance_ly);
            stars
                .min_by(|a, b| away_ly(a).total_cmp(&away_ly(b)))
                .filter(|_| self.orrery.is_none() && distance_ly < CAPTURE_LY / 2.0)
        };
        if let Some(star) = selected.or_else(nearest) {
            self.orrery_of(star);
        }
        if let Some(orrery) = &mut self.orrery {
            let is_aimed_at = |&body: &usize| {
                orrery.focus_to_body_ly(&camera, body).length() < AIM * camera.distance_ly
            };
            orrery.followed = orrery.selected.filter(is_aimed_at).unwrap_or(orrery.followed);
            self.rig.set_nearest(Some(orrery.nearest_ly()));
        }
    }

    pub(super) fn orrery_of(&mut self, star: Star) -> &mut Orrery {
        if self.orrery.as_ref().is_some_and(|orrery| orrery.system.star != star) {
            self.leave_system();
        }
        self.selected = Some(star);
        if self.orrery.is_none() {
            self.clock.catch_up();
        }
        let returning = self.left_behind.take_if(|orrery| orrery.system.star == star);
        self.orrery.get_or_insert_with(|| {
            returning.unwrap_or_else(|| Orrery::new(&self.world.galaxy, &star, self.clock.date))
        })
    }

    pub(super) fn glide_in_system(&mut self, frame: impl FnOnce(&Orrery, Camera) -> Camera) {
        if let Some(orrery) = &mut self.orrery {
            orrery.set_date(self.clock.date);
            self.rig.set_nearest(Some(orrery.nearest_ly()));
            self.rig.glide_to(frame(orrery, self.rig.destination()));
        }
    }

    fn orrery_extent_ly(&self) -> f64 {
        self.orrery.as_ref().map_or(0.0, |orrery| orrery.extent_ly(0))
    }
}
