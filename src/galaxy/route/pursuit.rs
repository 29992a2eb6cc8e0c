//! From star to star along a guide: always on from the star that has the least way left.
//!
//! A jump's range may hold millions of stars. Only a thin cap of it, on the side of the guide, is made
//! at first, and it is deepened only if all its stars lead nowhere.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use glam::I64Vec3;

use super::effort::Effort;
use super::guide::Guide;
use super::{RouteError, Trip, terrain};
use crate::galaxy::{Ball, Star, StarId, TIERS, share_before_tier};

/// Of a fuller ball only the brighter tiers are tried. One around a thin cap may hold more, since few
/// of its stars are in the cap.
const MOST_BALL_STARS: f64 = 600.0;
const MOST_AROUND_CAP: f64 = 6000.0;

/// How much to do, with no progress, before giving up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    /// Enough to see whether the start is on a small island, and then no more, progress or not.
    Probe,
    Little,
    Full,
}

impl Patience {
    /// In effort, and in stars remembered.
    fn limits(self) -> (u64, usize) {
        match self {
            Self::Probe => (300_000, 2000),
            Self::Little => (2_000_000, 100_000),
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
    /// The point of the guide that it makes for.
    aim: usize,
    /// The depth of the cap that was last listed from it.
    depth_ly: Option<f64>,
    /// Added to its way left, for being where many have been tried already.
    handicap_ly: f64,
}

struct Pursuit<'a> {
    trip: Trip<'a>,
    guide: &'a Guide,
    nodes: Vec<Node>,
    /// By the bits of a positive float, which sort as it does.
    open: BinaryHeap<Reverse<(u64, usize)>>,
    seen: HashSet<StarId>,
    /// How many stars were tried in each cube of half the range.
    tried: HashMap<I64Vec3, u32>,
    has_skipped_stars: bool,
}

pub(super) fn follow(
    trip: Trip<'_>,
    guide: &Guide,
    patience: Patience,
    effort: &mut Effort<'_>,
) -> Result<Outcome, RouteError> {
    let [from, to] = trip.ends;
    let mut pursuit = Pursuit {
        trip,
        guide,
        nodes: Vec::new(),
        open: BinaryHeap::new(),
        seen: HashSet::from([from.id]),
        tried: HashMap::new(),
        has_skipped_stars: false,
    };
    pursuit.add(from, None);
    let whole_ly = pursuit.left_ly(0);
    let (most_effort, most_nodes) = patience.limits();
    let (mut edge, mut milestone_ly, mut at_milestone) = (0, whole_ly, (effort.spent, 0));

    while let Some(Reverse((_, index))) = pursuit.open.pop() {
        effort.spend(2)?;
        if trip.can_jump(&pursuit.nodes[index].star, &to) {
            return Ok(Outcome::Arrived(pursuit.way_through(index)));
        }
        let left_ly = pursuit.left_ly(index);
        if left_ly < pursuit.left_ly(edge) {
            edge = index;
        }
        if left_ly < milestone_ly - 0.25 * trip.range_ly && patience != Patience::Probe {
            (milestone_ly, at_milestone) = (left_ly, (effort.spent, pursuit.nodes.len()));
            effort.reach(1.0 - left_ly / whole_ly);
        }
        if effort.spent - at_milestone.0 > most_effort
            || pursuit.nodes.len() - at_milestone.1 > most_nodes
        {
            return Ok(Outcome::GaveUp(pursuit.nodes[edge].star));
        }
        if !pursuit.defer(index) {
            pursuit.deepen(index, effort)?;
        }
    }
    let edge = pursuit.nodes[edge].star;
    Ok(if pursuit.has_skipped_stars { Outcome::GaveUp(edge) } else { Outcome::Exhausted(edge) })
}

impl Pursuit<'_> {
    fn add(&mut self, star: Star, parent: Option<usize>) {
        let aim = parent.map_or(0, |parent| self.nodes[parent].aim);
        let aim = self.guide.aim_from(star.position_ly, aim);
        self.nodes.push(Node { star, parent, aim, depth_ly: None, handicap_ly: 0.0 });
        self.queue(self.nodes.len() - 1);
    }

    /// Once it has been tried, it stands for the best of the stars that its cap left out.
    fn queue(&mut self, index: usize) {
        let node = &self.nodes[index];
        let gain_ly = node.depth_ly.map_or(0.0, |depth_ly| self.trip.range_ly - depth_ly);
        let rank_ly = (self.left_ly(index) - gain_ly + node.handicap_ly).max(0.0);
        self.open.push(Reverse((rank_ly.to_bits(), index)));
    }

    fn left_ly(&self, index: usize) -> f64 {
        self.guide.left_ly(self.nodes[index].star.position_ly, self.nodes[index].aim)
    }

    /// Puts a star off if its neighbours have been tried, so that a dead end is left quickly.
    fn defer(&mut self, index: usize) -> bool {
        let (node, range_ly) = (&mut self.nodes[index], self.trip.range_ly);
        if node.depth_ly.is_some() {
            return false;
        }
        let cube = (node.star.position_ly * 2.0 / range_ly).floor().as_i64vec3();
        let tried = self.tried.entry(cube).or_default();
        let handicap_ly = f64::from((*tried + 1).next_power_of_two() - 1) * range_ly;
        if handicap_ly > node.handicap_ly {
            node.handicap_ly = handicap_ly;
            self.queue(index);
            return true;
        }
        *tried += 1;
        false
    }

    fn deepen(&mut self, index: usize, effort: &mut Effort<'_>) -> Result<(), RouteError> {
        let (Trip { galaxy, range_ly, .. }, node) = (self.trip, &mut self.nodes[index]);
        let (star, aim_ly) = (node.star, self.guide.point_ly(node.aim));
        let reach = Ball { centre_ly: star.position_ly, radius_ly: range_ly };
        // A cap of this depth holds about six stars.
        let first_depth_ly = || range_ly * (8.0 / terrain::stars_about(galaxy, reach)).sqrt();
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
        let (mut stars, expected) = (Vec::new(), terrain::stars_about(self.trip.galaxy, ball));
        let is_hopeless =
            |tiers: &usize| *tiers > 1 && expected * share_before_tier(*tiers) > 2.0 * most as f64;
        for tiers in (1..=TIERS).rev().skip_while(is_hopeless) {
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

    fn way_through(&self, last: usize) -> Vec<Star> {
        let back = std::iter::successors(Some(last), |&index| self.nodes[index].parent);
        let mut stars = vec![self.trip.ends[1]];
        stars.extend(back.map(|index| self.nodes[index].star));
        stars.reverse();
        stars
    }
}
