//! One star's system, within the map: which body the camera follows, and how it all looks.

mod atlas;
mod bodies;
mod clock;
mod framing;
mod guides;
mod light;
mod station;
pub(super) mod surface;

use std::sync::Arc;

use atlas::Atlas;
pub use clock::{Clock, ClockAction};
use glam::{DQuat, DVec3};

use super::camera::View;
use crate::galaxy::{Galaxy, Star};
use crate::system::units::LY_KM;
use crate::system::{Date, System};

pub struct Orrery {
    pub system: Arc<System>,
    /// The body that the camera moves with.
    pub followed: usize,
    pub selected: Option<usize>,
    /// A body whose globe is giving way to its ground, and how much of it still shows.
    pub faded: Option<(usize, f32)>,
    date: Date,
    /// Of each body from the star, along the galaxy's axes. Added to the star's own position they
    /// would lose a hundred kilometres, so they are kept apart from it.
    offsets_ly: Vec<DVec3>,
    atlas: Atlas,
}

impl Orrery {
    pub fn new(galaxy: &Galaxy, star: &Star, date: Date) -> Self {
        let system = Arc::new(System::of(galaxy, star));
        let mut orrery = Self {
            atlas: Atlas::new(Arc::clone(&system)),
            system,
            followed: 0,
            selected: None,
            faded: None,
            date,
            offsets_ly: Vec::new(),
        };
        orrery.set_date(date);
        orrery
    }

    /// Returns how far that moves the body that is followed.
    pub fn set_date(&mut self, date: Date) -> DVec3 {
        let before = self.offsets_ly.get(self.followed).copied();
        self.date = date;
        self.offsets_ly.clear();
        for body in &self.system.bodies {
            let parent = body.parent.map_or(DVec3::ZERO, |parent| self.offsets_ly[parent]);
            self.offsets_ly.push(parent + self.to_galaxy(body.offset_km(date)));
        }
        before.map_or(DVec3::ZERO, |before| self.offsets_ly[self.followed] - before)
    }

    /// From the camera's focus to a body.
    pub fn focus_to_body_ly(&self, camera: &super::Camera, body: usize) -> DVec3 {
        camera.to(self.system.star.position_ly, self.offsets_ly[body])
    }

    /// Takes the galaxy's north to the system's, by the shortest turn.
    pub fn tilt(&self) -> DQuat {
        DQuat::from_rotation_arc(DVec3::Y, self.system.to_galaxy * DVec3::Z)
    }

    /// Whether a surface is still being painted.
    pub fn is_changing(&self) -> bool {
        self.atlas.is_painting()
    }

    /// For a frame in which it is not drawn.
    pub fn stand_by(&mut self) {
        self.atlas.start_frame();
    }

    pub fn wait_for_surfaces(&mut self) {
        self.atlas.wait();
    }

    fn to_galaxy(&self, offset_km: DVec3) -> DVec3 {
        self.system.to_galaxy * offset_km / LY_KM
    }

    pub fn eye_to_body_ly(&self, view: &View, body: usize) -> DVec3 {
        self.focus_to_body_ly(&view.camera, body) + view.camera.forward() * view.camera.distance_ly
    }
}

/// Whether a ball hides a point from the origin.
pub fn is_behind(point: DVec3, centre: DVec3, radius: f64) -> bool {
    let along = (centre.dot(point) / point.length_squared()).clamp(0.0, 1.0);
    along > 0.0 && (point * along).distance(centre) < radius
}
