//! Where a system's bodies are on a date.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::view::Position;
use crate::flight::Space;
use crate::galaxy::Star;
use crate::system::units::LY_KM;
use crate::system::{Date, System};

pub struct Orrery {
    space: Arc<Space>,
    date: Date,
    /// Of each body from the star, along the galaxy's axes.
    offsets_ly: Vec<DVec3>,
}

impl Orrery {
    pub fn new(space: Arc<Space>, date: Date) -> Self {
        let system = &space.system;
        let mut offsets_ly: Vec<DVec3> = Vec::with_capacity(system.bodies.len());
        for body in &system.bodies {
            let parent = body.parent.map_or(DVec3::ZERO, |parent| offsets_ly[parent]);
            offsets_ly.push(parent + system.to_galaxy * body.offset_km(date) / LY_KM);
        }
        Self { space, date, offsets_ly }
    }

    pub fn space(&self) -> &Arc<Space> {
        &self.space
    }

    pub fn system(&self) -> &System {
        &self.space.system
    }

    pub fn star(&self) -> Star {
        self.system().star
    }

    pub fn date(&self) -> Date {
        self.date
    }

    /// From the star, along the galaxy's axes.
    pub fn offset_ly(&self, body: usize) -> DVec3 {
        self.offsets_ly[body]
    }

    pub fn position(&self, body: usize) -> Position {
        Position::new(self.star().position_ly).shifted(self.offsets_ly[body])
    }

    /// Of a place that is given from a body, along the system's axes.
    pub fn position_from(&self, body: usize, place_km: DVec3) -> Position {
        self.position(body).shifted(self.to_galaxy(place_km))
    }

    /// From a body's own axes to the galaxy's.
    pub fn orientation(&self, body: usize) -> DQuat {
        self.system().to_galaxy * self.system().bodies[body].orientation(self.date)
    }

    /// Takes the galaxy's north to the system's, by the shortest turn.
    pub fn tilt(&self) -> DQuat {
        DQuat::from_rotation_arc(DVec3::Y, self.system().to_galaxy * DVec3::Z)
    }

    /// From kilometres along the system's axes to light years along the galaxy's.
    pub fn to_galaxy(&self, offset_km: DVec3) -> DVec3 {
        self.system().to_galaxy * offset_km / LY_KM
    }
}

/// Whether a ball hides a point from the origin.
pub fn is_behind(point: DVec3, centre: DVec3, radius: f64) -> bool {
    let along = (centre.dot(point) / point.length_squared()).clamp(0.0, 1.0);
    along > 0.0 && (point * along).distance(centre) < radius
}
