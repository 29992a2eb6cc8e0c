//! Where a route breaks off.

use std::fmt;

use super::Trip;
use crate::galaxy::{Ball, Star, TIERS};

/// Past this many, the far side is too crowded to say which of its stars is nearest.
const MOST_STARS: usize = 200_000;
const GROWTH: f64 = 1.1;

/// How far a search came from one stop towards another. It may have started from either.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    /// The last star that can be reached from the stop where the search started.
    pub edge: Star,
    /// The stop that it did not reach.
    pub unreached: Star,
    /// The next star that is well on from `edge` towards `unreached`, if that is out of range.
    pub beyond: Option<Star>,
    description: String,
}

impl Gap {
    pub(super) fn at(trip: Trip<'_>, edge: Star) -> Box<Self> {
        let Trip { galaxy, ends: [start, unreached], range_ly } = trip;
        let beyond = nearest_beyond(trip, &edge);
        let [start_name, edge_name, unreached_name] =
            [start, edge, unreached].map(|star| galaxy.usual_name(&star));
        let way = if edge.id == start.id {
            "itself".to_owned()
        } else {
            format!("on the way from {start_name}")
        };
        let width = beyond.map(|beyond| {
            // Rounded up, so that a range of that much does cross it.
            let width_ly = (edge.distance_ly(&beyond) * 100.0).ceil() / 100.0;
            format!("; the next star onward, {}, is {width_ly} ly off", galaxy.usual_name(&beyond))
        });
        let description = format!(
            "with jumps of {range_ly} ly: the gap is at {edge_name} {way}, in sector {}, {:.1} ly short of {unreached_name}{}",
            edge.id.sector,
            edge.distance_ly(&unreached),
            width.unwrap_or_default(),
        );
        Box::new(Self { edge, unreached, beyond, description })
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

fn nearest_beyond(trip: Trip<'_>, edge: &Star) -> Option<Star> {
    let left_ly = edge.distance_ly(&trip.ends[1]);
    let onward = Ball {
        centre_ly: trip.ends[1].position_ly,
        radius_ly: left_ly - (trip.range_ly / 4.0).min(left_ly),
    };
    let mut radius_ly = trip.range_ly;
    while radius_ly <= left_ly {
        radius_ly *= GROWTH;
        let ball = Ball { centre_ly: edge.position_ly, radius_ly };
        // If the whole ball holds too many stars, only the part straight ahead is listed.
        let ahead = Ball {
            radius_ly: left_ly - radius_ly + (0.25 * radius_ly).min(2.0 * trip.range_ly),
            ..onward
        };
        let stars = [ball, ball.around_overlap(ahead)].into_iter().find_map(|ball| {
            let stars: Vec<Star> = trip.galaxy.stars_in(ball, 0..TIERS).take(MOST_STARS).collect();
            (stars.len() < MOST_STARS).then_some(stars)
        })?;
        let across = stars.into_iter().filter(|star| onward.contains(star.position_ly));
        let nearest = across.min_by(|a, b| edge.distance_ly(a).total_cmp(&edge.distance_ly(b)));
        if nearest.is_some() {
            // If it is in range, it leads only to a dead end.
            return nearest.filter(|star| !trip.can_jump(edge, star));
        }
    }
    None
}
