//! The shapes that follow from where a faction's stars are: the lanes that would join them, and its territory.

use glam::DVec3;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::galaxy::{Ball, Galaxy, Star};

/// The candidates for a star's lanes.
const NEIGHBOURS: usize = 12;
/// Over all factions. Larger ones are drawn from an even sample of their stars.
const MOST_SAMPLED: usize = 1500;
/// A member's reach, in the usual distance between neighbours.
const REACH: f64 = 0.62;
/// Two members are in one piece of territory if they are within this many reaches.
const LONGEST_BRIDGE: f64 = 5.0;

type Tree = RTree<GeomWithData<[f64; 3], usize>>;

/// The union of some balls.
#[derive(Clone, Debug)]
pub struct Territory {
    pub name: String,
    /// sRGB.
    pub colour: [u8; 3],
    pub balls: Vec<Ball>,
}

impl Territory {
    /// Of each faction that has a member. Only members decide it, so it shows no secret that they do not.
    pub fn all_in(galaxy: &Galaxy) -> Vec<Self> {
        let rosters = galaxy.factions().iter().filter(|roster| !roster.members.is_empty());
        let stride = rosters
            .clone()
            .map(|roster| roster.members.len())
            .sum::<usize>()
            .div_ceil(MOST_SAMPLED)
            .max(1);
        let territory = |roster: &crate::galaxy::atlas::Roster| {
            let sample =
                roster.members.iter().step_by(stride).filter_map(|&id| galaxy.star(id).ok());
            let points_ly: Vec<DVec3> = sample.map(|star| star.position_ly).collect();
            Self {
                name: roster.faction.name.clone(),
                colour: roster.colour,
                balls: balls_round(galaxy, &points_ly),
            }
        };
        rosters.map(territory).collect()
    }
}

fn balls_round(galaxy: &Galaxy, points_ly: &[DVec3]) -> Vec<Ball> {
    let edges = relative_neighbours(points_ly);
    let length_ly = |&[one, other]: &[usize; 2]| points_ly[one].distance(points_ly[other]);
    let mut lengths_ly: Vec<f64> = edges.iter().map(length_ly).filter(|&ly| ly > 0.0).collect();
    lengths_ly.sort_by(f64::total_cmp);
    // A few scattered outposts would otherwise claim all the space between them.
    let most_ly =
        if points_ly.len() < 8 { (galaxy.extent_ly()[0] / 25.0).min(12.0) } else { f64::INFINITY };
    let usual_ly = lengths_ly.get(lengths_ly.len() / 2).copied().unwrap_or(most_ly.min(8.0));
    let radius_ly = REACH * usual_ly.min(most_ly);
    let bridges =
        edges.iter().filter(|edge| length_ly(edge) < LONGEST_BRIDGE * radius_ly).flat_map(|edge| {
            let steps = (length_ly(edge) / (0.9 * radius_ly)).ceil() as u32;
            let along = move |step| {
                points_ly[edge[0]].lerp(points_ly[edge[1]], f64::from(step) / f64::from(steps))
            };
            (1..steps).map(move |step| Ball { centre_ly: along(step), radius_ly: 0.8 * radius_ly })
        });
    points_ly.iter().map(|&centre_ly| Ball { centre_ly, radius_ly }).chain(bridges).collect()
}

/// Lanes that join them all: each pair that has no third star nearer to both, and the shortest links
/// between any clumps that this leaves apart.
pub fn proposed_lanes(stars: &[Star]) -> Vec<[Star; 2]> {
    let points_ly: Vec<DVec3> = stars.iter().map(|star| star.position_ly).collect();
    let mut edges = relative_neighbours(&points_ly);
    let mut neighbours = vec![Vec::new(); stars.len()];
    for &[one, other] in &edges {
        neighbours[one].push(other);
        neighbours[other].push(one);
    }
    let (mut is_reached, mut reached) = (vec![false; stars.len()], Tree::new());
    for start in 0..stars.len() {
        let (mut clump, mut open) = (Vec::new(), vec![start]);
        while let Some(star) = open.pop() {
            if !std::mem::replace(&mut is_reached[star], true) {
                clump.push(star);
                open.extend(&neighbours[star]);
            }
        }
        let links = clump.iter().filter_map(|&star| {
            Some([star, reached.nearest_neighbor(points_ly[star].into())?.data])
        });
        let length_ly = |&[one, other]: &[usize; 2]| points_ly[one].distance(points_ly[other]);
        edges.extend(links.min_by(|a, b| length_ly(a).total_cmp(&length_ly(b))));
        clump
            .into_iter()
            .for_each(|star| reached.insert(GeomWithData::new(points_ly[star].into(), star)));
    }
    edges.into_iter().map(|ends| ends.map(|star| stars[star])).collect()
}

/// Toussaint's relative neighbourhood graph, among each point's nearest few.
fn relative_neighbours(points: &[DVec3]) -> Vec<[usize; 2]> {
    let tree = Tree::bulk_load(
        points.iter().zip(0..).map(|(&at, index)| GeomWithData::new(at.into(), index)).collect(),
    );
    let mut edges = Vec::new();
    for (index, point) in points.iter().enumerate() {
        let others = tree
            .nearest_neighbor_iter((*point).into())
            .map(|it| it.data)
            .filter(|&other| other != index);
        let near: Vec<usize> = others.take(NEIGHBOURS).collect();
        for (place, &other) in near.iter().enumerate() {
            let apart = point.distance(points[other]);
            if near[..place].iter().all(|&nearer| points[nearer].distance(points[other]) >= apart) {
                edges.push([index.min(other), index.max(other)]);
            }
        }
    }
    edges.sort_unstable();
    edges.dedup();
    edges
}
