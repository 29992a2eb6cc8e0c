//! A* over jumps, bounded by the length of a route already found. It generates only the stars from which
//! that route could still be beaten, and those are few if it is nearly straight.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::effort::Effort;
use super::{Route, RouteError, Trip};
use crate::galaxy::{Ball, Star, StarId, TIERS};

const MOST_STARS: usize = 400_000;

/// The effort that a whole route may still spend on proofs. Its stretches share it, so that hundreds of
/// waypoints do not each pay for a proof that fails.
pub(super) struct Budget(u64);

impl Budget {
    /// For one stretch of up to 25 jumps.
    const MOST: u64 = 40_000_000;
    /// Added for each stretch, so that the quick proofs go on when the rest is spent.
    const PER_STRETCH: u64 = 100_000;

    pub fn new() -> Self {
        Self(Self::MOST + Self::MOST / 4)
    }

    /// A long route is within a few percent of the fewest anyway, and could seldom be proved.
    fn allowance(&self, jumps: usize) -> u64 {
        self.0.min(match jumps {
            ..=25 => Self::MOST,
            26..=200 => 3_000_000,
            _ => 0,
        })
    }
}

struct Reached {
    star: Star,
    jumps: usize,
    parent: Option<StarId>,
}

pub(super) fn improve(
    trip: Trip<'_>,
    found: Vec<Star>,
    budget: &mut Budget,
    effort: &mut Effort<'_>,
) -> Result<Route, RouteError> {
    let before = effort.spent;
    let limit = before + budget.allowance(found.len() - 1);
    let route = search(trip, found, limit, effort)?;
    budget.0 = budget.0.saturating_sub(effort.spent - before) + Budget::PER_STRETCH;
    Ok(route)
}

/// Gives `found` back unproved once the effort spent passes `limit`.
fn search(
    trip: Trip<'_>,
    found: Vec<Star>,
    limit: u64,
    effort: &mut Effort<'_>,
) -> Result<Route, RouteError> {
    let ([from, to], to_beat) = (trip.ends, found.len() - 1);
    let least_jumps = |star: &Star| (star.distance_ly(&to) / trip.range_ly - 1e-9).ceil() as usize;
    // Ties go to the star nearest the goal, which makes the search depth-first among equals.
    let rank = |star: &Star, jumps| {
        Reverse((jumps + least_jumps(star), star.distance_ly(&to).to_bits(), jumps, star.id))
    };
    let mut reached = HashMap::from([(from.id, Reached { star: from, jumps: 0, parent: None })]);
    let mut open = BinaryHeap::from([rank(&from, 0)]);

    while let Some(Reverse((_, _, jumps, id))) = open.pop().filter(|rank| rank.0.0 < to_beat) {
        let star = reached[&id].star;
        if reached[&id].jumps < jumps {
            continue;
        }
        if trip.can_jump(&star, &to) {
            let back = std::iter::successors(Some(id), |id| reached[id].parent);
            let mut stars: Vec<Star> =
                [to].into_iter().chain(back.map(|id| reached[&id].star)).collect();
            stars.reverse();
            return Ok(Route { stars, is_fewest: true });
        }
        let reach = Ball { centre_ly: star.position_ly, radius_ly: trip.range_ly };
        let radius_ly = (to_beat - 1).saturating_sub(jumps + 1) as f64 * trip.range_ly;
        let near_enough = Ball { centre_ly: to.position_ly, radius_ly };
        let ball = reach.around_overlap(near_enough);
        effort.spend_on(trip.galaxy, ball)?;
        for next in trip.galaxy.stars_in(ball, 0..TIERS) {
            effort.spend(1)?;
            if effort.spent > limit || reached.len() > MOST_STARS {
                return Ok(Route { stars: found, is_fewest: false });
            }
            if near_enough.contains(next.position_ly)
                && trip.can_jump(&star, &next)
                && reached.get(&next.id).is_none_or(|known| known.jumps > jumps + 1)
            {
                reached.insert(next.id, Reached { star: next, jumps: jumps + 1, parent: Some(id) });
                open.push(rank(&next, jumps + 1));
            }
        }
    }
    Ok(Route { stars: found, is_fewest: true })
}
