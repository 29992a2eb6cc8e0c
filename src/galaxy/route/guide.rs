//! A line for a route to follow: round voids, and down out of the thin heights.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::effort::Effort;
use super::terrain::{self, AMPLE_STARS, Terrain};
use super::{RouteError, Trip};
use crate::galaxy::Ball;

/// In ranges: the spacing of its points, and how near a star comes to one before it aims at the next.
const SPACING: f64 = 2.0;
const LOOK_AHEAD: f64 = 4.0;
/// At most, from one end to the other.
const CELLS_ACROSS: f64 = 300.0;

pub(super) struct Guide {
    /// From one end to the other, each with the way that is left from it.
    points_ly: Vec<(DVec3, f64)>,
    range_ly: f64,
    /// Empty sectors part the ends, so it leads only to their edge.
    pub is_cut: bool,
}

impl Guide {
    pub fn straight(trip: Trip<'_>) -> Self {
        Self::through(trip.ends.map(|end| end.position_ly).into(), trip.range_ly, false)
    }

    pub fn new(trip: Trip<'_>, effort: &mut Effort<'_>) -> Result<Self, RouteError> {
        let [from_ly, to_ly] = trip.ends.map(|end| end.position_ly);
        let (corners_ly, is_cut) = corners(trip, effort)?;
        let lengths_ly = corners_ly.array_windows().map(|[from, to]| from.distance(*to));
        let whole_ly: f64 = lengths_ly.sum();

        let (mut points_ly, mut is_straight) = (vec![from_ly], corners_ly.len() == 2);
        let mut done_ly = 0.0;
        for [from, to] in corners_ly.array_windows() {
            let steps = (from.distance(*to) / (SPACING * trip.range_ly)).ceil();
            for step in 0..steps as u32 {
                let place = from.lerp(*to, f64::from(step) / steps);
                let share = (done_ly + place.distance(*from)) / whole_ly;
                let wanted_ly = DVec3::new(place.x, from_ly.lerp(to_ly, share).y, place.y);
                let point_ly = lowered(trip, wanted_ly);
                is_straight &= point_ly == wanted_ly;
                points_ly.push(point_ly);
            }
            done_ly += from.distance(*to);
        }
        points_ly.truncate(if is_straight { 1 } else { points_ly.len() });
        points_ly.push(to_ly);
        Ok(Self::through(points_ly, trip.range_ly, is_cut))
    }

    pub fn reversed(&self) -> Self {
        let points_ly = self.points_ly.iter().rev().map(|&(point_ly, _)| point_ly);
        Self::through(points_ly.collect(), self.range_ly, self.is_cut)
    }

    /// The first point from `aim` on that is well ahead of a place.
    pub fn aim_from(&self, place_ly: DVec3, aim: usize) -> usize {
        let last = self.points_ly.len() - 1;
        let is_ahead =
            |&aim: &usize| place_ly.distance(self.point_ly(aim)) > LOOK_AHEAD * self.range_ly;
        (aim..last).find(is_ahead).unwrap_or(last)
    }

    pub fn point_ly(&self, aim: usize) -> DVec3 {
        self.points_ly[aim].0
    }

    pub fn left_ly(&self, place_ly: DVec3, aim: usize) -> f64 {
        let (point_ly, left_ly) = self.points_ly[aim];
        place_ly.distance(point_ly) + left_ly
    }

    fn through(points_ly: Vec<DVec3>, range_ly: f64, is_cut: bool) -> Self {
        let mut points_ly: Vec<(DVec3, f64)> =
            points_ly.into_iter().map(|point| (point, 0.0)).collect();
        for place in (1..points_ly.len()).rev() {
            let (next_ly, left_ly) = points_ly[place];
            points_ly[place - 1].1 = left_ly + points_ly[place - 1].0.distance(next_ly);
        }
        Self { points_ly, range_ly, is_cut }
    }
}

/// The way as seen from above, and whether it is cut.
fn corners(trip: Trip<'_>, effort: &mut Effort<'_>) -> Result<(Vec<DVec2>, bool), RouteError> {
    let [from_ly, to_ly] = trip.ends.map(|end| end.position_ly.xz());
    let finest_ly = trip.range_ly / 2.0;
    if Terrain::new(trip.galaxy, trip.range_ly, finest_ly).is_easy_between(from_ly, to_ly) {
        return Ok((vec![from_ly, to_ly], false));
    }
    let mut cell_ly = finest_ly.max(from_ly.distance(to_ly) / CELLS_ACROSS);
    loop {
        let mut terrain = Terrain::new(trip.galaxy, trip.range_ly, cell_ly);
        if let Some(mut way) = terrain.way([from_ly, to_ly], effort)? {
            way.corners_ly[0] = from_ly;
            way.corners_ly.pop_if(|_| !way.is_cut);
            way.corners_ly.push(to_ly);
            return Ok((way.corners_ly, way.is_cut));
        }
        // Too much can be reached from the start, but the goal may be on an island.
        if terrain.way([to_ly, from_ly], effort)?.is_some_and(|way| way.is_cut) {
            return Ok((vec![from_ly, to_ly], true));
        }
        cell_ly = 3.0 * terrain.cell_ly();
    }
}

/// Towards the plane, until there are stars enough.
fn lowered(trip: Trip<'_>, mut point_ly: DVec3) -> DVec3 {
    let stars_at =
        |centre_ly| terrain::stars_about(trip.galaxy, Ball { centre_ly, radius_ly: trip.range_ly });
    let enough = AMPLE_STARS.min(0.8 * stars_at(point_ly.with_y(0.0)));
    while stars_at(point_ly) < enough {
        point_ly.y *= 0.95;
    }
    point_ly
}
