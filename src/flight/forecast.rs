//! Where the ship would go if its engines stopped now.

use glam::DVec3;

use super::ship::Situation;
use super::{Conic, Flight, Helm, Status};

const MOST_POINTS: usize = 400;
/// The length of each segment of the path, as a share of the distance from the body.
const PIECE: f64 = 0.04;
/// An open path about the first star is followed until it is this many times as far out.
const FARTHEST: f64 = 6.0;

/// A path about one body.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// The one that attracts the ship.
    pub body: usize,
    /// From it, starting at the ship.
    pub points_km: Vec<DVec3>,
    /// Its shape, air aside.
    pub conic: Conic,
    /// Its closest and farthest points, where the ship will reach them.
    pub apsides_km: [Option<DVec3>; 2],
    /// What ends it, and in how many seconds.
    pub ending: Option<(Ending, f64)>,
}

/// What ends a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With this body.
    Impact(usize),
    /// This other body takes over.
    Handover(usize),
}

impl Flight {
    /// The heights of a path's closest and farthest points over the equator's sea level. The ground
    /// below the ship may be higher or lower than that, so they are widened to take in its own height.
    pub fn apsis_heights_km(&self, &Forecast { body, conic, .. }: &Forecast) -> [f64; 2] {
        let (pose, radius_km) = (self.pose(), self.space.body(body).equatorial_radius_km());
        let position_km = self.relative_to(&pose, body).position_km;
        let now_km = self.space.clearance_km(body, position_km, pose.time_s);
        [(conic.periapsis_km - radius_km).min(now_km), (conic.apoapsis_km - radius_km).max(now_km)]
    }

    /// None unless the ship is in flight.
    pub fn forecast(&self) -> Option<Forecast> {
        let start = Some(self.pose()).filter(|_| self.status() == Status::Flying)?;
        let mut ghost = Self { is_ghost: true, ..self.clone() };
        (ghost.ship.helm, ghost.ship.is_assisted) = (Helm::default(), false);
        ghost.launch(start);

        let well = self.space.well(start.body);
        let conic = start.state.conic(well.mu);
        let farthest_km = FARTHEST * start.state.position_km.length();
        let (mut points_km, mut ending) = (Vec::new(), None);
        while points_km.len() < MOST_POINTS {
            let pose = ghost.pose();
            let elapsed_s = pose.time_s - start.time_s;
            let (radius_km, speed) =
                (pose.state.position_km.length(), pose.state.velocity_km_s.length());
            points_km.push(ghost.relative_to(&pose, start.body).position_km);
            ending = match ghost.status() {
                Status::Flying => {
                    (pose.body != start.body).then_some((Ending::Handover(pose.body), elapsed_s))
                }
                _ => Some((Ending::Impact(ghost.ship.body), elapsed_s)),
            };
            let Situation::Flying(leg) = ghost.ship.situation else { break };
            let is_lost =
                start.body == 0 && conic.period_s.is_infinite() && radius_km > farthest_km;
            if ending.is_some() || is_lost || elapsed_s >= conic.period_s * (1.0 - 1e-9) {
                break;
            }
            let piece_s = PIECE * radius_km / speed.max((well.mu / radius_km).sqrt());
            // A slow fall through deep air has very many legs.
            let piece_s = if leg.is_coast { piece_s } else { piece_s.min(leg.end_s - leg.start_s) };
            ghost.advance(piece_s.min(conic.period_s - elapsed_s));
        }

        let to_periapsis = conic.eccentricity.normalize_or(start.state.position_km.normalize());
        let is_on_path = |apsis_km: &DVec3| {
            let radius_km = apsis_km.length();
            radius_km.is_finite()
                && points_km.iter().any(|point| point.distance(*apsis_km) < PIECE * radius_km)
        };
        let lowest_km = self.space.body(start.body).radius_km;
        let apsides_km = [conic.periapsis_km, -conic.apoapsis_km]
            .map(|km| Some(to_periapsis * km).filter(|_| km.abs() > lowest_km).filter(is_on_path));
        Some(Forecast { body: start.body, points_km, conic, apsides_km, ending })
    }
}
