//! The system that the map is in, and where to put the camera to show it, or one body, at its best.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::Camera;
use crate::flight::Space;
use crate::galaxy::{Galaxy, Star};
use crate::system::units::{G, LY_KM};
use crate::system::{BodyKind, Date, System};
use crate::universe::Orrery;

const SYSTEM_PITCH: f64 = 32_f64.to_radians();
/// How far round from the sunward side a body is seen, so that some of its night shows.
const PHASE_ANGLE: f64 = 52_f64.to_radians();
/// How far above its equator, on the side that is lit.
const LIFT: f64 = 0.33;
/// In its radii: where a body overflows the screen.
const NEAREST_RADII: f64 = 1.6;

pub struct Visit {
    pub orrery: Orrery,
    /// The body that the camera moves with.
    pub followed: usize,
    pub selected: Option<usize>,
}

impl Visit {
    pub(super) fn new(galaxy: &Galaxy, star: &Star, date: Date) -> Self {
        let space = Arc::new(Space::new(System::of(galaxy, star)));
        Self { orrery: Orrery::new(space, date), followed: 0, selected: None }
    }

    pub fn system(&self) -> &System {
        self.orrery.system()
    }

    pub fn star(&self) -> Star {
        self.orrery.star()
    }

    /// Returns how far that moves the body that is followed.
    pub(super) fn set_date(&mut self, date: Date) -> DVec3 {
        let before_ly = self.orrery.offset_ly(self.followed);
        self.orrery = Orrery::new(Arc::clone(self.orrery.space()), date);
        self.orrery.offset_ly(self.followed) - before_ly
    }

    pub(super) fn focus_to_body_ly(&self, camera: &Camera, body: usize) -> DVec3 {
        camera.focus().to(self.orrery.position(body))
    }

    /// The star and its planets.
    pub fn overview(&self, from: Camera) -> Camera {
        self.looking_at(
            0,
            Camera { distance_ly: 2.3 * self.extent_ly(0), pitch: SYSTEM_PITCH, ..from },
        )
    }

    /// A planet and its moons.
    pub fn family_view(&self, body: usize, from: Camera) -> Camera {
        self.looking_at(body, Camera { distance_ly: 2.3 * self.extent_ly(body), ..from })
    }

    pub fn portrait(&self, index: usize, from: Camera) -> Camera {
        let body = &self.system().bodies[index];
        let radius_km = body.equatorial_radius_km();
        if body.kind() == BodyKind::Star {
            return self.looking_at(index, Camera { distance_ly: 5.0 * radius_km / LY_KM, ..from });
        }
        let distance_km =
            body.rings.as_ref().map_or(0.0, |rings| 2.3 * rings.outer_km).max(3.3 * radius_km);
        let pole = self.orrery.orientation(index) * DVec3::Z;
        let to_sun = (self.orrery.offset_ly(self.orrery.sun_of(index))
            - self.orrery.offset_ly(index))
        .normalize();
        let level = DQuat::from_axis_angle(pole, PHASE_ANGLE)
            * to_sun.reject_from_normalized(pole).normalize_or(pole.any_orthonormal_vector());
        let lift = if body.rings.is_some() {
            LIFT.copysign(to_sun.dot(pole))
        } else {
            to_sun.dot(pole) + 0.15
        };
        let to_eye = (self.orrery.tilt().inverse() * (level + pole * lift)).normalize();
        let camera = Camera {
            distance_ly: distance_km / LY_KM,
            yaw: to_eye.x.atan2(to_eye.z),
            pitch: to_eye.y.asin(),
            ..from
        };
        self.looking_at(index, camera)
    }

    pub fn nearest_ly(&self) -> f64 {
        let body = &self.system().bodies[self.followed];
        // Any nearer and a star is only glare.
        let radii = if body.kind() == BodyKind::Star { 3.0 * NEAREST_RADII } else { NEAREST_RADII };
        radii * body.equatorial_radius_km() / LY_KM
    }

    /// How far a body's own satellites range. A distant companion counts only if there are no planets.
    pub fn extent_ly(&self, index: usize) -> f64 {
        let bodies = &self.system().bodies;
        let farthest_km = |are_stars: bool| {
            let own = bodies.iter().filter(|body| {
                body.parent == Some(index)
                    && body.kind() != BodyKind::Station
                    && (body.kind() == BodyKind::Star) == are_stars
            });
            own.filter_map(|body| body.ellipse(Date::J2000))
                .map(|ellipse| ellipse.apsides_km()[1])
                .reduce(f64::max)
        };
        farthest_km(false).or(farthest_km(true)).unwrap_or(0.0).max(8.0 * bodies[index].radius_km)
            / LY_KM
    }

    /// The period of an orbit as wide as the view, about the body that is followed.
    pub fn orbit_in_view_s(&self, distance_ly: f64) -> f64 {
        let radius_km = 0.5 * distance_ly * LY_KM;
        let body = &self.system().bodies[self.followed];
        let period_s = std::f64::consts::TAU * (radius_km.powi(3) / (G * body.mass_kg)).sqrt();
        // A body that went round too fast would whirl the view about.
        body.ellipse(self.orrery.date())
            .map_or(period_s, |ellipse| period_s.min(4.0 * ellipse.period_s))
    }

    pub fn looking_at(&self, body: usize, camera: Camera) -> Camera {
        camera.with_focus(self.orrery.position(body))
    }
}
