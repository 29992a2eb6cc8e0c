//! The cheapest way across the terrain, as seen from above.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2, Vec3Swizzles};

use super::effort::Effort;
use super::terrain::{Daring, Sheet, Terrain};
use super::{RouteError, Trip};

/// Cells to try before a coarser grid, and then if that has missed something.
const FEW_CELLS: usize = 400_000;
const MANY_CELLS: usize = 4_000_000;
const COARSE_CELLS_ACROSS: f64 = 500.0;

pub(super) struct Way {
    /// From one end to the other.
    pub corners_ly: Vec<DVec2>,
    /// Empty sectors part the ends, so all but its last stretch leads only to their edge.
    pub is_cut: bool,
}

impl Way {
    pub fn new(
        trip: Trip<'_>,
        daring: Daring,
        effort: &mut Effort<'_>,
    ) -> Result<Self, RouteError> {
        let ends_ly @ [from_ly, to_ly] = trip.ends.map(|end| end.position_ly.xz());
        let finest_ly = trip.range_ly / if daring == Daring::Bold { 2.0 } else { 6.0 };
        let terrain =
            |cell_ly: f64| Terrain::new(trip.galaxy, trip.range_ly, cell_ly.max(finest_ly), daring);
        let straight = |is_cut| Self { corners_ly: ends_ly.into(), is_cut };
        let mut fine = terrain(0.0);
        if fine.is_easy_between(from_ly, to_ly) {
            return Ok(straight(false));
        }
        if let Some(way) = cheapest(&mut fine, ends_ly, FEW_CELLS, effort)? {
            return Ok(way);
        }
        // Too much can be reached from the start, but the goal may be on an island.
        if let Some(mut way) = cheapest(&mut fine, [to_ly, from_ly], FEW_CELLS, effort)? {
            way.corners_ly.reverse();
            return Ok(if way.is_cut { straight(true) } else { way });
        }
        let [x, z] = trip.galaxy.extent_ly();
        let mut coarse = terrain(x.max(z) / COARSE_CELLS_ACROSS);
        let way =
            cheapest(&mut coarse, ends_ly, usize::MAX, effort)?.unwrap_or_else(|| straight(false));
        // Its cells may have blurred a wall away.
        let is_blurred = !coarse.is_doubtful(&way.corners_ly) && fine.is_doubtful(&way.corners_ly);
        Ok(if is_blurred {
            cheapest(&mut fine, ends_ly, MANY_CELLS, effort)?.unwrap_or(way)
        } else {
            way
        })
    }
}

/// By A*. None if that would take more than `most_cells`.
fn cheapest(
    terrain: &mut Terrain<'_>,
    ends_ly: [DVec2; 2],
    most_cells: usize,
    effort: &mut Effort<'_>,
) -> Result<Option<Way>, RouteError> {
    let [start, goal] = ends_ly.map(|end_ly| terrain.cell_at(end_ly));
    let steps = terrain.possible_steps();
    let left = |cell: IVec2| (goal - cell).as_dvec2().length();
    // Each cell's cost, and the cell before it.
    let mut reached = Sheet::new(terrain.size(), (f64::INFINITY, start));
    reached.at(start).into_iter().for_each(|first| first.0 = 0.0);
    let mut open = BinaryHeap::from([Reverse((left(start).to_bits(), start.to_array()))]);
    let (mut nearest, mut cells) = (start, 0);

    while let Some(Reverse((rank, cell))) = open.pop().filter(|_| nearest != goal) {
        let cell = IVec2::from(cell);
        let Some(&mut (cost, _)) =
            reached.at(cell).filter(|(cost, _)| (cost + left(cell)).to_bits() == rank)
        else {
            continue;
        };
        cells += 1;
        if cells > most_cells {
            return Ok(None);
        }
        effort.spend(steps.len() as u64)?;
        nearest = if left(cell) < left(nearest) { cell } else { nearest };
        for &step in &steps {
            // No step costs less than its length, which rules most of them out.
            let least = cost + step.as_dvec2().length();
            let Some(next) = reached.at(cell + step).filter(|next| least < next.0) else {
                continue;
            };
            let cost = cost + terrain.step_cost(cell, step);
            if cost < next.0 * (1.0 - 1e-12) {
                *next = (cost, cell);
                open.push(Reverse((
                    (cost + left(cell + step)).to_bits(),
                    (cell + step).to_array(),
                )));
            }
        }
    }

    let (mut path, mut cell) = (Vec::new(), Some(nearest));
    while let Some((here, &mut (cost, before))) =
        cell.and_then(|cell| Some((cell, reached.at(cell)?)))
    {
        path.push(((here.as_dvec2() + 0.5) * terrain.cell_ly(), cost));
        cell = (here != start).then_some(before);
    }
    path.reverse();
    let mut corners_ly = vec![ends_ly[0]];
    corners_ly.extend(bends(terrain, &path));
    corners_ly.extend(path.last().map(|&(edge_ly, _)| edge_ly).filter(|_| nearest != goal));
    corners_ly.push(ends_ly[1]);
    Ok(Some(Way { corners_ly, is_cut: nearest != goal }))
}

/// The cells of a path, each with its cost, that no straight line passes by at as little cost.
fn bends(terrain: &mut Terrain<'_>, path: &[(DVec2, f64)]) -> Vec<DVec2> {
    let (mut bends, mut last) = (Vec::new(), 0);
    for next in 2..path.len() {
        let ((from_ly, paid), (to_ly, due)) = (path[last], path[next]);
        let tolls = terrain.tolls_between(from_ly, to_ly);
        let (sum, count) = tolls.fold((0.0, 0.0), |(sum, count), toll| (sum + toll, count + 1.0));
        if sum / count * from_ly.distance(to_ly) / terrain.cell_ly() > 1.01 * (due - paid) {
            last = next - 1;
            bends.push(path[last].0);
        }
    }
    bends
}
