//! What the instruments say.

use glam::DVec3;

use crate::flight::{Flight, Status};

pub struct Reading {
    /// What the ship's speed is measured against: ground or a station that is close, else the target.
    pub against: usize,
    pub is_over_ground: bool,
    pub velocity_km_s: DVec3,
    /// Over the body that attracts the ship.
    pub altitude_km: f64,
    pub climb_km_s: f64,
    /// To the target's surface.
    pub range_km: Option<f64>,
}

impl Reading {
    pub fn of(flight: &Flight) -> Self {
        let (space, pose, target) = (flight.space(), flight.pose(), flight.ship().target);
        let mooring = flight.mooring(&pose);
        let against = mooring.map(|mooring| mooring.body).or(target).unwrap_or(pose.body);
        let velocity_km_s = mooring.map_or_else(
            || flight.relative_to_target(&pose).velocity_km_s,
            |mooring| mooring.velocity_km_s,
        );
        let altitude_km = match flight.status() {
            Status::Landed(_) => 0.0,
            _ => space.clearance_km(pose.body, pose.state.position_km, pose.time_s).max(0.0),
        };
        let range_km = |body: usize| match mooring {
            Some(mooring) if mooring.body == body => mooring.gap_km.max(0.0),
            _ if body == pose.body => altitude_km,
            _ => flight.relative_to(&pose, body).position_km.length() - space.body(body).radius_km,
        };
        let is_flying = f64::from(flight.status() == Status::Flying);
        Self {
            against,
            is_over_ground: mooring.is_some_and(|mooring| mooring.body == pose.body),
            velocity_km_s: velocity_km_s * is_flying,
            altitude_km,
            climb_km_s: pose.state.velocity_km_s.dot(pose.state.position_km.normalize())
                * is_flying,
            range_km: target.map(range_km),
        }
    }
}
