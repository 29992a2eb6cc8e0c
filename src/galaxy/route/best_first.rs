//! Greedy best-first search from star to star, ranked by the distance left along a guide.
//!
//! A jump's range may hold millions of stars, so a node is expanded only in part: at first just the
//! stars in a thin spherical cap of its range, on the side that faces the guide. The node goes back on
//! the open list, and its cap is deepened only if those stars lead nowhere.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use glam::I64Vec3;

use super::effort::Effort;
use super::guide::Guide;
use super::{RouteError, Trip, cost_grid};
use crate::galaxy::{Ball, Star, StarId, TIERS, share_before_tier};

/// From a ball that holds more stars than this, only the brighter tiers are listed. The ball round a thin
/// cap is allowed more, up to the second figure, since few of its stars are in the cap.
const MOST_BALL_STARS: f64 = 600.0;
const MOST_AROUND_CAP: f64 = 6000.0;

/// How long a search may go on without progress.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Limit {
    /// Enough to tell whether the start is on a small island. Progress does not renew this limit.
    Probe,
    Short,
    Full,
}

impl Limit {
    /// The most effort, and the most nodes.
    fn bounds(self) -> (u64, usize) {
        match self {
            Self::Probe => (300_000, 2000),
            Self::Short => (2_000_000, 100_000),
            Self::Full => (20_000_000, 600_000),
        }
    }
}

pub(super) enum Outcome {
    Arrived(Vec<Star>),
    /// Every star that can be reached was tried. This one came nearest.
    Exhausted(Star),
    GaveUp(Star),
}

struct Node {
    star: Star,
    parent: Option<usize>,
    /// The index of the guide's point that it heads for.
    aim: usize,
    /// The depth of the cap that was last listed from it.
    depth_ly: Option<f64>,
    /// Added to its rank when many stars near it have already been expanded.
    penalty_ly: f64,
}

struct BestFirst<'a> {
    trip: Trip<'a>,
    guide: &'a Guide,
    nodes: Vec<Node>,
    /// Each node's rank and index. The rank is a non-negative float's bits, which sort as the float does.
    open: BinaryHeap<Reverse<(u64, usize)>>,
    seen: HashSet<StarId>,
    /// How many stars have been expanded in each cell of a grid, whose side is half the range.
    expanded: HashMap<I64Vec3, u32>,
    has_skipped_stars: bool,
}

pub(super) fn search(
    trip: Trip<'_>,
    guide: &Guide,
    limit: Limit,
    effort: &mut Effort<'_>,
) -> Result<Outcome, RouteError> {
    let [from, to] = trip.ends;
    let mut search = BestFirst {
        trip,
        guide,
        nodes: Vec::new(),
        open: BinaryHeap::new(),
        seen: HashSet::from([from.id]),
        expanded: HashMap::new(),
        has_skipped_stars: false,
    };
    search.add(from, None);
    let whole_ly = search.left_ly(0);
    let (most_effort, most_nodes) = limit.bounds();
    let (mut edge, mut milestone_ly, mut at_milestone) = (0, whole_ly, (effort.spent, 0));

    while let Some(Reverse((_, index))) = search.open.pop() {
        effort.spend(2)?;
        if trip.can_jump(&search.nodes[index].star, &to) {
            return Ok(Outcome::Arrived(search.route_through(index)));
        }
        let left_ly = search.left_ly(index);
        if left_ly < search.left_ly(edge) {
            edge = index;
        }
        if left_ly < milestone_ly - 0.25 * trip.range_ly && limit != Limit::Probe {
            (milestone_ly, at_milestone) = (left_ly, (effort.spent, search.nodes.len()));
            effort.reach(1.0 - left_ly / whole_ly);
        }
        if effort.spent - at_milestone.0 > most_effort
            || search.nodes.len() - at_milestone.1 > most_nodes
        {
            return Ok(Outcome::GaveUp(search.nodes[edge].star));
        }
        if !search.defer(index) {
            search.expand(index, effort)?;
        }
    }
    let edge = search.nodes[edge].star;
    Ok(if search.has_skipped_stars { Outcome::GaveUp(edge) } else { Outcome::Exhausted(edge) })
}

impl BestFirst<'_> {
    fn add(&mut self, star: Star, parent: Option<usize>) {
        let aim = parent.map_or(0, |parent| self.nodes[parent].aim);
        let aim = self.guide.aim_from(star.position_ly, aim);
        self.nodes.push(Node { star, parent, aim, depth_ly: None, penalty_ly: 0.0 });
        self.queue(self.nodes.len() - 1);
    }

    /// A node that has been partly expanded takes the best rank that a star outside its cap could have.
    fn queue(&mut self, index: usize) {
        let node = &self.nodes[index];
        let gain_ly = node.depth_ly.map_or(0.0, |depth_ly| self.trip.range_ly - depth_ly);
        let rank_ly = (self.left_ly(index) - gain_ly + node.penalty_ly).max(0.0);
        self.open.push(Reverse((rank_ly.to_bits(), index)));
    }

    fn left_ly(&self, index: usize) -> f64 {
        self.guide.left_ly(self.nodes[index].star.position_ly, self.nodes[index].aim)
    }

    /// Requeues a star with a penalty if its neighbours have been expanded, so that the search leaves a dead
    /// end quickly. Returns whether it did.
    fn defer(&mut self, index: usize) -> bool {
        let (node, range_ly) = (&mut self.nodes[index], self.trip.range_ly);
        if node.depth_ly.is_some() {
            return false;
        }
        let cube = (node.star.position_ly * 2.0 / range_ly).floor().as_i64vec3();
        let expanded = self.expanded.entry(cube).or_default();
        let penalty_ly = f64::from((*expanded + 1).next_power_of_two() - 1) * range_ly;
        if penalty_ly > node.penalty_ly {
            node.penalty_ly = penalty_ly;
            self.queue(index);
            return true;
        }
        *expanded += 1;
        false
    }

    fn expand(&mut self, index: usize, effort: &mut Effort<'_>) -> Result<(), RouteError> {
        let (Trip { galaxy, range_ly, .. }, node) = (self.trip, &mut self.nodes[index]);
        let (star, aim_ly) = (node.star, self.guide.point_ly(node.aim));
        let reach = Ball { centre_ly: star.position_ly, radius_ly: range_ly };
        // A cap of this depth holds about six stars.
        let first_depth_ly = || range_ly * (8.0 / cost_grid::stars_about(galaxy, reach)).sqrt();
        let depth_ly = node.depth_ly.map_or_else(first_depth_ly, |depth_ly| 2.5 * depth_ly);
        node.depth_ly = Some(depth_ly);

        let is_whole = depth_ly >= range_ly;
        let radius_ly = star.position_ly.distance(aim_ly) - range_ly + depth_ly;
        let near_aim = Ball { centre_ly: aim_ly, radius_ly };
        let ball = if is_whole { reach } else { reach.around_overlap(near_aim) };
        let most = (0.5 * MOST_BALL_STARS * (range_ly / depth_ly).sqrt())
            .clamp(MOST_BALL_STARS, MOST_AROUND_CAP);
        for next in self.some_stars_in(ball, most as usize, effort)? {
            if (is_whole || near_aim.contains(next.position_ly))
                && self.trip.can_jump(&star, &next)
                && self.seen.insert(next.id)
            {
                self.add(next, Some(index));
            }
        }
        if !is_whole {
            self.queue(index);
        }
        Ok(())
    }

    fn some_stars_in(
        &mut self,
        ball: Ball,
        most: usize,
        effort: &mut Effort<'_>,
    ) -> Result<Vec<Star>, RouteError> {
        let (mut stars, expected) = (Vec::new(), cost_grid::stars_about(self.trip.galaxy, ball));
        let are_too_many =
            |tiers: &usize| *tiers > 1 && expected * share_before_tier(*tiers) > 2.0 * most as f64;
        for tiers in (1..=TIERS).rev().skip_while(are_too_many) {
            self.has_skipped_stars |= tiers < TIERS;
            effort.spend_on(self.trip.galaxy, ball)?;
            stars = self.trip.galaxy.stars_in(ball, 0..tiers).take(most).collect();
            effort.spend(stars.len() as u64)?;
            if stars.len() < most {
                break;
            }
        }
        Ok(stars)
    }

    fn route_through(&self, last: usize) -> Vec<Star> {
        let back = std::iter::successors(Some(last), |&index| self.nodes[index].parent);
        let mut stars = vec![self.trip.ends[1]];
        stars.extend(back.map(|index| self.nodes[index].star));
        stars.reverse();
        stars
    }
}
