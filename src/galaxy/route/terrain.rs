//! The galaxy as a flat grid of cells that are easy or hard to jump across, from the densities alone.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::f64::consts::PI;

use glam::{DVec2, IVec2};

use super::RouteError;
use super::effort::Effort;
use crate::galaxy::{Ball, Galaxy, SectorId};

/// With this many stars in range of each, a route can go where it likes. Chains break at about three.
pub(super) const AMPLE_STARS: f64 = 12.0;
const HIGHEST_TOLL: f64 = 40.0;
const MOST_CELLS: usize = 300_000;

/// The stars expected in a ball, were all of it like its middle.
pub(super) fn stars_about(galaxy: &Galaxy, ball: Ball) -> f64 {
    stars_among(galaxy, galaxy.mean_stars(galaxy.sector_nearest_id(ball.centre_ly)), ball)
}

fn stars_among(galaxy: &Galaxy, sector_mean: f64, ball: Ball) -> f64 {
    let sectors = ball.radius_ly / galaxy.sector_ly();
    // A cylinder of the ball's volume.
    let share = galaxy.disc(sector_mean).share_near(ball.centre_ly.y, ball.radius_ly * 2.0 / 3.0);
    sector_mean * PI * sectors * sectors * share
}

pub(super) struct Terrain<'a> {
    galaxy: &'a Galaxy,
    range_ly: f64,
    sectors_per_cell: i32,
    tolls: HashMap<IVec2, f64>,
}

/// Corners of a way, and whether it breaks off because no jump could lead on.
pub(super) struct Way {
    pub corners_ly: Vec<DVec2>,
    pub is_cut: bool,
}

impl<'a> Terrain<'a> {
    pub fn new(galaxy: &'a Galaxy, range_ly: f64, cell_ly: f64) -> Self {
        let sectors_per_cell = ((cell_ly / galaxy.sector_ly()) as i32).max(1);
        Self { galaxy, range_ly, sectors_per_cell, tolls: HashMap::new() }
    }

    pub fn cell_ly(&self) -> f64 {
        f64::from(self.sectors_per_cell) * self.galaxy.sector_ly()
    }

    pub fn is_easy_between(&mut self, from_ly: DVec2, to_ly: DVec2) -> bool {
        self.tolls_between(from_ly, to_ly).all(|toll| toll <= toll_among(AMPLE_STARS))
    }

    /// The cheapest way, by A*. None if that would take too many cells.
    pub fn way(
        &mut self,
        ends_ly: [DVec2; 2],
        effort: &mut Effort<'_>,
    ) -> Result<Option<Way>, RouteError> {
        let [start, goal] = ends_ly.map(|end_ly| self.cell_at(end_ly));
        let steps = self.possible_steps();
        let left = |cell: IVec2| (goal - cell).as_dvec2().length();
        let mut reached = HashMap::from([(start, (0.0, start))]);
        let mut open = BinaryHeap::from([Reverse((left(start).to_bits(), start.to_array()))]);
        let mut nearest = start;

        while let Some(Reverse((rank, cell))) = open.pop().filter(|_| nearest != goal) {
            let cell = IVec2::from(cell);
            let cost: f64 = reached[&cell].0;
            if (cost + left(cell)).to_bits() != rank {
                continue;
            }
            if reached.len() > MOST_CELLS {
                return Ok(None);
            }
            effort.spend(2 * steps.len() as u64)?;
            nearest = if left(cell) < left(nearest) { cell } else { nearest };
            for &step in &steps {
                let (next, cost) = (cell + step, cost + self.step_cost(cell, step));
                if cost < reached.get(&next).map_or(f64::INFINITY, |known| known.0 - 1e-9) {
                    reached.insert(next, (cost, cell));
                    open.push(Reverse(((cost + left(next)).to_bits(), next.to_array())));
                }
            }
        }
        let back =
            std::iter::successors(Some(nearest), |cell| (*cell != start).then(|| reached[cell].1));
        let mut path: Vec<(DVec2, f64)> =
            back.map(|cell| ((cell.as_dvec2() + 0.5) * self.cell_ly(), reached[&cell].0)).collect();
        path.reverse();
        Ok(Some(Way { corners_ly: self.pulled_taut(&path), is_cut: nearest != goal }))
    }

    /// To every cell that has a point in range of some point of this one. So where no step leads on,
    /// no jump does.
    fn possible_steps(&self) -> Vec<IVec2> {
        let range = self.range_ly / self.cell_ly();
        let most = range as i32 + 1;
        (-most..=most)
            .flat_map(|y| (-most..=most).map(move |x| IVec2::new(x, y)))
            .filter(|&step| step != IVec2::ZERO)
            .filter(|step| (step.abs() - 1).max(IVec2::ZERO).as_dvec2().length() <= range)
            .collect()
    }

    fn step_cost(&mut self, from: IVec2, step: IVec2) -> f64 {
        let length = step.as_dvec2().length();
        let mut toll = self.toll(from).max(self.toll(from + step));
        // Unless one jump is sure to clear it, what lies between counts too.
        if length * self.cell_ly() > 0.9 * self.range_ly {
            let half = step / 2;
            for between in [half.with_x(step.x - half.x), half.with_y(step.y - half.y)] {
                toll = toll.max(self.toll(from + between).min(10.0 * HIGHEST_TOLL));
            }
        }
        length * toll
    }

    /// Leaves out each cell that a straight line passes at no more cost.
    fn pulled_taut(&mut self, path: &[(DVec2, f64)]) -> Vec<DVec2> {
        let mut corners = vec![0];
        for next in 2..path.len() {
            let ((from_ly, paid), (to_ly, due)) = (path[corners[corners.len() - 1]], path[next]);
            let (sum, count) = self
                .tolls_between(from_ly, to_ly)
                .fold((0.0, 0.0), |(sum, count), toll| (sum + toll, count + 1.0));
            if sum / count * from_ly.distance(to_ly) / self.cell_ly() > 1.01 * (due - paid) {
                corners.push(next - 1);
            }
        }
        corners.into_iter().chain([path.len() - 1]).map(|place| path[place].0).collect()
    }

    fn tolls_between(&mut self, from_ly: DVec2, to_ly: DVec2) -> impl Iterator<Item = f64> {
        let steps = (2.0 * from_ly.distance(to_ly) / self.cell_ly()) as u32 + 1;
        (0..=steps).map(move |step| {
            self.toll(self.cell_at(from_ly.lerp(to_ly, f64::from(step) / f64::from(steps))))
        })
    }

    fn cell_at(&self, point_ly: DVec2) -> IVec2 {
        (point_ly / self.cell_ly()).floor().as_ivec2()
    }

    /// Jumps for each range of distance; infinite where there can be no star.
    fn toll(&mut self, cell: IVec2) -> f64 {
        let Self { galaxy, range_ly, sectors_per_cell: side, .. } = *self;
        *self.tolls.entry(cell).or_insert_with(|| {
            let sides = |cell: i32| (cell * side..(cell + 1) * side).map(i32::cast_unsigned);
            let sectors = sides(cell.y).flat_map(|y| sides(cell.x).map(move |x| SectorId { x, y }));
            let mean =
                sectors.map(|id| galaxy.mean_stars(id)).sum::<f64>() / f64::from(side * side);
            let in_plane = Ball { centre_ly: glam::DVec3::ZERO, radius_ly: range_ly };
            if mean > 0.0 { toll_among(stars_among(galaxy, mean, in_plane)) } else { f64::INFINITY }
        })
    }
}

/// The best of n stars falls short of the range by 1/√n of it. Below about four, detours take over.
fn toll_among(stars_in_range: f64) -> f64 {
    let scarcity = 16.0 / (stars_in_range * stars_in_range);
    (1.0 + 1.0 / stars_in_range.sqrt() + scarcity * scarcity).min(HIGHEST_TOLL)
}
