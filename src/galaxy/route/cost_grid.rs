//! The galaxy as a flat grid of cells, each with a cost of crossing that follows from the densities alone.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, IVec2, UVec2};

use crate::galaxy::{Ball, Galaxy, SectorId};

/// With this many stars in range of each, a route can go where it likes...
pub(super) const AMPLE_STARS: f64 = 12.0;
/// ...and with fewer than this, chains of them break.
const DOUBTFUL_STARS: f64 = 3.5;
const PAGE_SIDE: u32 = 32;

/// The number of stars expected in a ball, taking its middle sector's density for all of it.
pub(super) fn stars_about(galaxy: &Galaxy, ball: Ball) -> f64 {
    stars_among(galaxy, galaxy.mean_stars(galaxy.sector_nearest_id(ball.centre_ly)), ball)
}

fn stars_among(galaxy: &Galaxy, sector_mean: f64, ball: Ball) -> f64 {
    let sectors = ball.radius_ly / galaxy.sector_ly();
    // A cylinder of the ball's volume.
    let share = galaxy.disc(sector_mean).share_near(ball.centre_ly.y, ball.radius_ly * 2.0 / 3.0);
    sector_mean * PI * sectors * sectors * share
}

/// A grid whose pages are allocated on first use.
pub(super) struct SparseGrid<T> {
    size: UVec2,
    pages: Vec<Vec<T>>,
    blank: T,
}

impl<T: Copy> SparseGrid<T> {
    pub fn new(size: UVec2, blank: T) -> Self {
        Self {
            size,
            pages: vec![Vec::new(); (size / PAGE_SIDE + 1).element_product() as usize],
            blank,
        }
    }

    /// None off the grid.
    pub fn at(&mut self, cell: IVec2) -> Option<&mut T> {
        let cell = Some(cell.as_uvec2()).filter(|cell| cell.cmplt(self.size).all())?;
        let (page, within) = (cell / PAGE_SIDE, cell % PAGE_SIDE);
        let page = &mut self.pages[(page.y * (self.size.x / PAGE_SIDE + 1) + page.x) as usize];
        page.resize((PAGE_SIDE * PAGE_SIDE) as usize, self.blank);
        page.get_mut((within.y * PAGE_SIDE + within.x) as usize)
    }
}

/// How to treat a thin region, or a void that may be too wide to jump.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Policy {
    /// Cross it, if that saves much.
    Optimistic,
    /// Go round it, if at all possible.
    Cautious,
}

pub(super) struct CostGrid<'a> {
    galaxy: &'a Galaxy,
    range_ly: f64,
    sectors_per_cell: u32,
    policy: Policy,
    /// Each cell's cost, as the jumps needed to advance by one range. It is infinite where there can be no
    /// star, and 0 until it has been worked out.
    costs: SparseGrid<f32>,
}

impl<'a> CostGrid<'a> {
    pub fn new(galaxy: &'a Galaxy, range_ly: f64, cell_ly: f64, policy: Policy) -> Self {
        let size = UVec2::from(galaxy.size());
        let sectors_per_cell = ((cell_ly / galaxy.sector_ly()) as u32).clamp(1, size.max_element());
        let costs = SparseGrid::new(size.map(|side| side.div_ceil(sectors_per_cell)), 0.0);
        Self { galaxy, range_ly, sectors_per_cell, policy, costs }
    }

    pub fn size(&self) -> UVec2 {
        self.costs.size
    }

    pub fn cell_ly(&self) -> f64 {
        f64::from(self.sectors_per_cell) * self.galaxy.sector_ly()
    }

    pub fn cell_at(&self, point_ly: DVec2) -> IVec2 {
        (point_ly / self.cell_ly()).floor().as_ivec2()
    }

    pub fn is_easy_between(&mut self, from_ly: DVec2, to_ly: DVec2) -> bool {
        self.costs_between(from_ly, to_ly).all(|cost| cost <= cost_among(AMPLE_STARS))
    }

    /// Whether a line passes where a route may not get through.
    pub fn is_doubtful(&mut self, corners_ly: &[DVec2]) -> bool {
        let is_doubtful = |&[from, to]: &[DVec2; 2]| {
            self.costs_between(from, to).any(|cost| cost > cost_among(DOUBTFUL_STARS))
        };
        corners_ly.array_windows().any(is_doubtful)
    }

    /// The offsets of all cells that one jump could reach from a cell, so a grid with no path proves that
    /// there is no route. The cautious policy, whose cells are smaller, keeps to eight directions.
    pub fn possible_steps(&self) -> Vec<IVec2> {
        let range = (self.range_ly / self.cell_ly()).min(self.size().max_element().into());
        let most = range as i32 + 1;
        (-most..=most)
            .flat_map(|y| (-most..=most).map(move |x| IVec2::new(x, y)))
            .filter(|&step| step != IVec2::ZERO)
            .filter(|step| {
                self.policy == Policy::Optimistic
                    || step.x * step.y * (step.x.abs() - step.y.abs()) == 0
            })
            .filter(|step| (step.abs() - 1).max(IVec2::ZERO).as_dvec2().length() <= range)
            .collect()
    }

    pub fn step_cost(&mut self, from: IVec2, step: IVec2) -> f64 {
        let length = step.as_dvec2().length();
        let mut cost = self.cost(from).max(self.cost(from + step));
        // Unless one jump is sure to clear it, what lies between counts too.
        if cost.is_finite() && (length + 1.0) * self.cell_ly() > self.range_ly {
            let leap = if self.policy == Policy::Optimistic { 2.0 } else { self.highest_cost() };
            let parts = step.abs().max_element().max(2);
            for part in 1..parts {
                let (behind, ahead) = (step * part / parts, step - step * (parts - part) / parts);
                for between in [behind.with_x(ahead.x), behind.with_y(ahead.y)] {
                    cost = cost.max(self.cost(from + between).min(leap));
                }
            }
        }
        length * cost
    }

    pub fn costs_between(&mut self, from_ly: DVec2, to_ly: DVec2) -> impl Iterator<Item = f64> {
        let steps = (2.0 * from_ly.distance(to_ly) / self.cell_ly()) as u32 + 1;
        (0..=steps).map(move |step| {
            self.cost(self.cell_at(from_ly.lerp(to_ly, f64::from(step) / f64::from(steps))))
        })
    }

    fn highest_cost(&self) -> f64 {
        if self.policy == Policy::Optimistic { 20.0 } else { 1e4 }
    }

    fn cost(&mut self, cell: IVec2) -> f64 {
        let Self { galaxy, range_ly, sectors_per_cell: side, .. } = *self;
        let highest = self.highest_cost();
        let Some(cost) = self.costs.at(cell) else { return f64::INFINITY };
        if *cost == 0.0 {
            let sides = |cell: i32| cell as u32 * side..(cell as u32 + 1) * side;
            let sectors = sides(cell.y).flat_map(|y| sides(cell.x).map(move |x| SectorId { x, y }));
            let mean =
                sectors.map(|id| galaxy.mean_stars(id)).sum::<f64>() / f64::from(side * side);
            let stars =
                stars_among(galaxy, mean, Ball { centre_ly: DVec3::ZERO, radius_ly: range_ly });
            *cost = if mean > 0.0 { cost_among(stars).min(highest) as f32 } else { f32::INFINITY };
        }
        f64::from(*cost)
    }
}

/// The best of n stars in range falls short of a full jump by 1/√n of it. With fewer than about four,
/// detours dominate, which the last term stands for.
fn cost_among(stars_in_range: f64) -> f64 {
    let scarcity = 16.0 / (stars_in_range * stars_in_range);
    1.0 + 1.0 / stars_in_range.sqrt() + scarcity * scarcity * scarcity
}
