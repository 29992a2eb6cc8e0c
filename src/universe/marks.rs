//! The things on the screen that can be labelled and pointed at.

use glam::Vec2;

use crate::galaxy::{DeepSkyId, StarId};
use crate::render::{BlackHole, DrawList};

const PICK_RADIUS_PT: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Star(StarId),
    /// Of the system that the camera is in.
    Body(usize),
    DeepSky(DeepSkyId),
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub subject: Subject,
    pub point_pt: Vec2,
    pub radius_pt: f32,
    /// How far round it a label would be lost in its light.
    pub halo_pt: f32,
    /// Its priority for a label: high for the bright and the near, and the same from every angle.
    pub weight: f32,
    pub opacity: f32,
    pub is_selected: bool,
}

impl Mark {
    /// How far from its middle a label should start.
    pub fn clearance_pt(&self) -> f32 {
        let edge_pt = match self.is_selected {
            true => self.ring_radius_pt(),
            false => self.radius_pt + (0.3 * self.radius_pt).min(6.0),
        };
        4.0 + edge_pt.max(self.halo_pt)
    }

    pub fn ring_radius_pt(&self) -> f32 {
        self.radius_pt + (0.5 * self.radius_pt).min(8.0) + 6.0
    }

    /// Whether a body that is not its own covers it. One passing in front is taken as covered too,
    /// until it is large enough to have a disc itself.
    pub fn is_hidden_in(&self, list: &DrawList) -> bool {
        let ray = list.projection.ray(self.point_pt).normalize();
        let globes = list.globes.iter().map(|globe| globe.centre);
        let suns = list.suns.iter().map(|sun| sun.centre);
        let shadows = list.black_hole.iter().map(|hole| hole.centre / BlackHole::SHADOW_RADIUS);
        globes.chain(suns).chain(shadows).any(|centre| {
            let point_pt = list.projection.project(centre);
            let is_own = point_pt.is_some_and(|point_pt| point_pt.distance(self.point_pt) < 0.5);
            !is_own && ray.dot(centre) > 0.0 && centre.reject_from_normalized(ray).length() < 1.0
        })
    }
}

/// What the pointer selects here. A body wins over any star, and a large star over a slightly nearer
/// small one. A star wins over any nebula, and a small nebula over a large one.
pub fn pick(marks: &[Mark], point_pt: Vec2) -> Option<Subject> {
    let miss_pt = |mark: &Mark| match mark.subject {
        Subject::Star(_) => mark.point_pt.distance(point_pt) - 2.5 * mark.radius_pt * mark.opacity,
        Subject::Body(_) => mark.point_pt.distance(point_pt) - 1e4,
        Subject::DeepSky(_) => mark.radius_pt + 1e4,
    };
    marks
        .iter()
        .filter(|mark| {
            mark.opacity > 0.2 && mark.point_pt.distance(point_pt) < PICK_RADIUS_PT + mark.radius_pt
        })
        .min_by(|a, b| miss_pt(a).total_cmp(&miss_pt(b)))
        .map(|mark| mark.subject)
}
