//! The guide: points for a search to head for, along the coarse path and near enough to the galactic plane
//! to be among stars.

use glam::{DVec2, DVec3};

use super::Trip;
use super::cost_grid::{self, AMPLE_STARS};
use crate::galaxy::Ball;

/// In jump ranges: the spacing of the points, and how near the search comes to one before it aims at
/// the next.
const SPACING: f64 = 2.0;
const LOOK_AHEAD: f64 = 4.0;
/// Shorter at a corner, or the search would aim across the void that the corner avoids.
const CORNER_LOOK_AHEAD: f64 = 1.0;

#[derive(Clone, Copy)]
struct Point {
    place_ly: DVec3,
    is_passed_within_ly: f64,
    left_ly: f64,
}

/// From one end to the other.
pub(super) struct Guide(Vec<Point>);

impl Guide {
    pub fn straight(trip: Trip<'_>) -> Self {
        Self::through([Point::new(trip.ends[1].position_ly, 0.0)])
    }

    pub fn along(trip: Trip<'_>, corners_ly: &[DVec2]) -> Self {
        let [from_ly, to_ly] = trip.ends.map(|end| end.position_ly);
        let whole_ly: f64 = corners_ly.array_windows().map(|[from, to]| from.distance(*to)).sum();
        let (mut points, mut is_straight, mut done_ly) = (Vec::new(), corners_ly.len() == 2, 0.0);
        for [from, to] in corners_ly.array_windows() {
            let steps = (from.distance(*to) / (SPACING * trip.range_ly)).ceil();
            for step in 0..steps as u32 {
                let place = from.lerp(*to, f64::from(step) / steps);
                let share = (done_ly + place.distance(*from)) / whole_ly;
                let wanted_ly = DVec3::new(place.x, from_ly.lerp(to_ly, share).y, place.y);
                let place_ly = lowered(trip, wanted_ly);
                is_straight &= place_ly == wanted_ly;
                // Where stars are few, none may come within the corner's shorter look-ahead.
                let is_corner = step == 0
                    && done_ly > 0.0
                    && !(1e-9..0.9 * AMPLE_STARS).contains(&stars_at(trip, place_ly));
                points.push(Point::new(
                    place_ly,
                    trip.range_ly * if is_corner { CORNER_LOOK_AHEAD } else { LOOK_AHEAD },
                ));
            }
            done_ly += from.distance(*to);
        }
        points.retain(|_| !is_straight);
        Self::through(points.into_iter().chain([Point::new(to_ly, 0.0)]))
    }

    /// The first point from `aim` on that a place has not come near.
    pub fn aim_from(&self, place_ly: DVec3, aim: usize) -> usize {
        let is_ahead = |&aim: &usize| {
            place_ly.distance(self.0[aim].place_ly) > self.0[aim].is_passed_within_ly
        };
        (aim..self.0.len()).find(is_ahead).unwrap_or(self.0.len() - 1)
    }

    pub fn point_ly(&self, aim: usize) -> DVec3 {
        self.0[aim].place_ly
    }

    pub fn left_ly(&self, place_ly: DVec3, aim: usize) -> f64 {
        place_ly.distance(self.0[aim].place_ly) + self.0[aim].left_ly
    }

    fn through(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        for place in (1..points.len()).rev() {
            let next = points[place];
            points[place - 1].left_ly =
                next.left_ly + points[place - 1].place_ly.distance(next.place_ly);
        }
        Self(points)
    }
}

impl Point {
    fn new(place_ly: DVec3, is_passed_within_ly: f64) -> Self {
        Self { place_ly, is_passed_within_ly, left_ly: 0.0 }
    }
}

fn stars_at(trip: Trip<'_>, centre_ly: DVec3) -> f64 {
    cost_grid::stars_about(trip.galaxy, Ball { centre_ly, radius_ly: trip.range_ly })
}

/// Moves a point towards the plane until it has enough stars in range, and all the way in an empty sector.
fn lowered(trip: Trip<'_>, mut point_ly: DVec3) -> DVec3 {
    let enough = AMPLE_STARS.min(0.8 * stars_at(trip, point_ly.with_y(0.0)));
    while stars_at(trip, point_ly) < enough {
        point_ly.y *= 0.95;
    }
    point_ly.with_y(if enough > 0.0 { point_ly.y } else { 0.0 })
}
