//! The coarse path: the cheapest line across the cost grid, by A*, and then straightened.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2, Vec3Swizzles};

use super::cost_grid::{CostGrid, Policy, SparseGrid};
use super::effort::Effort;
use super::{RouteError, Trip};

/// The most cells to expand on the fine grid: before falling back to a coarse one, and again if the coarse
/// grid's path turns out to cross an obstacle.
const FEW_CELLS: usize = 400_000;
const MANY_CELLS: usize = 4_000_000;
const COARSE_CELLS_ACROSS: f64 = 500.0;

pub(super) struct CoarsePath {
    /// From one end to the other.
    pub corners_ly: Vec<DVec2>,
    /// Empty sectors separate the two ends. The path then leads to their edge, and its last
    /// segment crosses them.
    pub is_disconnected: bool,
}

impl CoarsePath {
    pub fn new(
        trip: Trip<'_>,
        policy: Policy,
        effort: &mut Effort<'_>,
    ) -> Result<Self, RouteError> {
        let ends_ly @ [from_ly, to_ly] = trip.ends.map(|end| end.position_ly.xz());
        let finest_ly = trip.range_ly / if policy == Policy::Optimistic { 2.0 } else { 6.0 };
        let grid = |cell_ly: f64| {
            CostGrid::new(trip.galaxy, trip.range_ly, cell_ly.max(finest_ly), policy)
        };
        let straight = |is_disconnected| Self { corners_ly: ends_ly.into(), is_disconnected };
        let mut fine = grid(0.0);
        if fine.is_easy_between(from_ly, to_ly) {
            return Ok(straight(false));
        }
        if let Some(path) = a_star(&mut fine, ends_ly, FEW_CELLS, effort)? {
            return Ok(path);
        }
        // Too much can be reached from the start, but the goal may be on an island.
        if let Some(mut path) = a_star(&mut fine, [to_ly, from_ly], FEW_CELLS, effort)? {
            path.corners_ly.reverse();
            return Ok(if path.is_disconnected { straight(true) } else { path });
        }
        let [x, z] = trip.galaxy.extent_ly();
        let mut coarse = grid(x.max(z) / COARSE_CELLS_ACROSS);
        let path =
            a_star(&mut coarse, ends_ly, usize::MAX, effort)?.unwrap_or_else(|| straight(false));
        // Averaging over large cells may have hidden a thin void.
        let is_blurred =
            !coarse.is_doubtful(&path.corners_ly) && fine.is_doubtful(&path.corners_ly);
        Ok(if is_blurred {
            a_star(&mut fine, ends_ly, MANY_CELLS, effort)?.unwrap_or(path)
        } else {
            path
        })
    }
}

/// None if it would expand more than `most_cells`.
fn a_star(
    grid: &mut CostGrid<'_>,
    ends_ly: [DVec2; 2],
    most_cells: usize,
    effort: &mut Effort<'_>,
) -> Result<Option<CoarsePath>, RouteError> {
    let [start, goal] = ends_ly.map(|end_ly| grid.cell_at(end_ly));
    let steps = grid.possible_steps();
    let heuristic = |cell: IVec2| (goal - cell).as_dvec2().length();
    // Each cell's cost, and the cell before it.
    let mut reached = SparseGrid::new(grid.size(), (f64::INFINITY, start));
    reached.at(start).into_iter().for_each(|first| first.0 = 0.0);
    let mut open = BinaryHeap::from([Reverse((heuristic(start).to_bits(), start.to_array()))]);
    let (mut nearest, mut cells) = (start, 0);

    while let Some(Reverse((rank, cell))) = open.pop().filter(|_| nearest != goal) {
        let cell = IVec2::from(cell);
        let Some(&mut (cost, _)) =
            reached.at(cell).filter(|(cost, _)| (cost + heuristic(cell)).to_bits() == rank)
        else {
            continue;
        };
        cells += 1;
        if cells > most_cells {
            return Ok(None);
        }
        effort.spend(steps.len() as u64)?;
        nearest = if heuristic(cell) < heuristic(nearest) { cell } else { nearest };
        for &step in &steps {
            // No step costs less than its length, which rules most of them out.
            let least = cost + step.as_dvec2().length();
            let Some(next) = reached.at(cell + step).filter(|next| least < next.0) else {
                continue;
            };
            let cost = cost + grid.step_cost(cell, step);
            if cost < next.0 * (1.0 - 1e-12) {
                *next = (cost, cell);
                open.push(Reverse((
                    (cost + heuristic(cell + step)).to_bits(),
                    (cell + step).to_array(),
                )));
            }
        }
    }

    let (mut path, mut cell) = (Vec::new(), Some(nearest));
    while let Some((here, &mut (cost, before))) =
        cell.and_then(|cell| Some((cell, reached.at(cell)?)))
    {
        path.push(((here.as_dvec2() + 0.5) * grid.cell_ly(), cost));
        cell = (here != start).then_some(before);
    }
    path.reverse();
    let mut corners_ly = vec![ends_ly[0]];
    corners_ly.extend(corners(grid, &path));
    corners_ly.extend(path.last().map(|&(edge_ly, _)| edge_ly).filter(|_| nearest != goal));
    corners_ly.push(ends_ly[1]);
    Ok(Some(CoarsePath { corners_ly, is_disconnected: nearest != goal }))
}

/// Path smoothing: keeps only the cells that a straight line cannot skip at the same cost. Each cell of
/// `path` comes with its cost from the start.
fn corners(grid: &mut CostGrid<'_>, path: &[(DVec2, f64)]) -> Vec<DVec2> {
    let (mut corners, mut last) = (Vec::new(), 0);
    for next in 2..path.len() {
        let ((from_ly, paid), (to_ly, due)) = (path[last], path[next]);
        let costs = grid.costs_between(from_ly, to_ly);
        let (sum, count) = costs.fold((0.0, 0.0), |(sum, count), cost| (sum + cost, count + 1.0));
        if sum / count * from_ly.distance(to_ly) / grid.cell_ly() > 1.01 * (due - paid) {
            last = next - 1;
            corners.push(path[last].0);
        }
    }
    corners
}
