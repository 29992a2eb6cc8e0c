//! Routes: chains of jumps from star to star, none longer than a range.
//!
//! Planning is hierarchical. A* over a grid of costs, made from the densities alone, gives a coarse path
//! round voids (`cost_grid`, `coarse_path`). A greedy best-first search follows that from star to star
//! (`guide`, `best_first`). A short route is then proved to have the fewest jumps, or is replaced by one
//! that has (`fewest`).

mod best_first;
mod coarse_path;
mod cost_grid;
mod effort;
mod fewest;
mod gap;
mod guide;
mod rules;

use std::ops::ControlFlow;

use best_first::{Limit, Outcome};
use coarse_path::CoarsePath;
use cost_grid::Policy;
use effort::Effort;
use fewest::Budget;
pub use gap::Gap;
use guide::Guide;
pub use rules::RouteRules;

use super::{Error, Galaxy, Star};

/// The most jumps that a route may need as the crow flies.
pub const MAX_JUMPS: u32 = 1_000_000;

/// A chain of jumps from one star to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Every star on it, both ends included.
    pub stars: Vec<Star>,
    /// Whether it is proved that no route by the same stops has fewer jumps.
    pub is_fewest: bool,
}

/// Why there is no route to give.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The range is not a usable number.
    #[error(transparent)]
    Invalid(#[from] Error),
    /// It would pass [`MAX_JUMPS`].
    #[error("that would take more than {MAX_JUMPS} jumps: ask for a longer range")]
    TooLong,
    /// It is proved that there is none.
    #[error("no route exists {0}")]
    NoRoute(Box<Gap>),
    /// The search gave up. There may yet be one.
    #[error("none found within the search limit {0}")]
    NotFound(Box<Gap>),
    /// It was to keep to the lanes of the user's atlas.
    #[error("no lanes lead from {from} to {to}")]
    #[expect(missing_docs, reason = "the message documents them")]
    NoLanes { from: String, to: String },
    /// The caller asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Route {
    /// The length of each jump.
    pub fn legs_ly(&self) -> impl ExactSizeIterator<Item = f64> {
        self.stars.array_windows().map(|[from, to]| from.distance_ly(to))
    }

    /// The length of all its jumps.
    pub fn length_ly(&self) -> f64 {
        self.legs_ly().fold(0.0, |sum, leg_ly| sum + leg_ly)
    }
}

impl Galaxy {
    /// A route through `stops` in order, in jumps of at most `range_ly`. The same request gives the
    /// same route on every machine.
    ///
    /// ```
    /// # #[cfg(feature = "milky-way")] {
    /// use tauceti::galaxy::{Settings, milky_way};
    ///
    /// let galaxy = milky_way::galaxy(&Settings::default())?;
    /// let route = galaxy.route(&[galaxy.find_star("Sol")?, galaxy.find_star("Vega")?], 10.0)?;
    /// assert!(route.is_fewest && route.legs_ly().all(|leg_ly| leg_ly <= 10.0));
    /// # }
    /// # Ok::<(), tauceti::galaxy::RouteError>(())
    /// ```
    pub fn route(&self, stops: &[Star], range_ly: f64) -> Result<Route, RouteError> {
        self.route_with_progress(stops, range_ly, |_| ControlFlow::Continue(()))
    }

    /// As [`Galaxy::route`]. Every few milliseconds `progress` is told the share done, from 0 to 1,
    /// and may cancel.
    pub fn route_with_progress(
        &self,
        stops: &[Star],
        range_ly: f64,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Route, RouteError> {
        Error::check_range("jump range in ly", range_ly, 1e-3, 1e7)?;
        let direct = Route { stars: stops.to_vec(), is_fewest: true };
        let whole_ly = direct.length_ly();
        if whole_ly / range_ly > MAX_JUMPS.into() {
            return Err(RouteError::TooLong);
        }
        let mut route = Route { stars: stops.iter().copied().take(1).collect(), is_fewest: true };
        let (mut done_ly, mut budget) = (0.0, Budget::new());
        for (&ends, stretch_ly) in stops.array_windows().zip(direct.legs_ly()) {
            let mut report = |share: f64| progress((done_ly + share * stretch_ly) / whole_ly);
            let stretch = Trip { galaxy: self, ends, range_ly }
                .plan(&mut budget, &mut Effort::new(&mut report))?;
            route.stars.extend(&stretch.stars[1..]);
            route.is_fewest &= stretch.is_fewest;
            done_ly += stretch_ly;
        }
        Ok(route)
    }
}

/// One stretch between two stops.
#[derive(Clone, Copy)]
struct Trip<'a> {
    galaxy: &'a Galaxy,
    ends: [Star; 2],
    range_ly: f64,
}

impl Trip<'_> {
    fn plan(self, budget: &mut Budget, effort: &mut Effort<'_>) -> Result<Route, RouteError> {
        let [from, to] = self.ends;
        if self.can_jump(&from, &to) {
            let stars = if from.id == to.id { vec![from] } else { vec![from, to] };
            return Ok(Route { stars, is_fewest: true });
        }
        // Probe both ends first. If the goal is on a small island, a search from the start would
        // explore the whole galaxy before it failed.
        for trip in [self.reversed(), self] {
            if let Outcome::Exhausted(edge) =
                best_first::search(trip, &Guide::straight(trip), Limit::Probe, effort)?
            {
                return Err(RouteError::NoRoute(Gap::at(trip, edge)));
            }
        }
        let stars = self.any_route(effort)?;
        fewest::improve(self, self.shortened(&stars), budget, effort)
    }

    /// Tries an optimistic coarse path, which may cut across thin regions, and then a cautious one.
    fn any_route(self, effort: &mut Effort<'_>) -> Result<Vec<Star>, RouteError> {
        let no_route = |trip, edge| Err(RouteError::NoRoute(Gap::at(trip, edge)));
        let follow = |trip, path: &CoarsePath, limit, effort: &mut Effort<'_>| {
            best_first::search(trip, &Guide::along(trip, &path.corners_ly), limit, effort)
        };
        let optimistic = CoarsePath::new(self, Policy::Optimistic, effort)?;
        match follow(self, &optimistic, Limit::Short, effort)? {
            Outcome::Arrived(stars) => return Ok(stars),
            // The user's stars may bridge a void in the picture.
            Outcome::GaveUp(_) if !optimistic.is_disconnected || self.galaxy.atlas.is_some() => {}
            Outcome::Exhausted(edge) | Outcome::GaveUp(edge) => return no_route(self, edge),
        }
        let mut path = Some(CoarsePath::new(self, Policy::Cautious, effort)?)
            .filter(|cautious| !cautious.is_disconnected)
            .unwrap_or(optimistic);
        let edge = match follow(self, &path, Limit::Full, effort)? {
            Outcome::Arrived(stars) => return Ok(stars),
            Outcome::Exhausted(edge) => return no_route(self, edge),
            Outcome::GaveUp(edge) => edge,
        };
        // Search backwards, since it is easier to leave a thin region than to find a star inside one.
        path.corners_ly.reverse();
        match follow(self.reversed(), &path, Limit::Full, effort)? {
            Outcome::Arrived(stars) => Ok(stars.into_iter().rev().collect()),
            Outcome::Exhausted(edge) => no_route(self.reversed(), edge),
            Outcome::GaveUp(_) => Err(RouteError::NotFound(Gap::at(self, edge))),
        }
    }

    /// Without the stars that can be jumped past.
    fn shortened(self, stars: &[Star]) -> Vec<Star> {
        const LOOK_AHEAD: usize = 200;
        let onward = |&place: &usize| {
            (place + 1..stars.len().min(place + LOOK_AHEAD))
                .rfind(|&later| self.can_jump(&stars[place], &stars[later]))
        };
        std::iter::successors(Some(0), onward).map(|place| stars[place]).collect()
    }

    fn can_jump(self, from: &Star, to: &Star) -> bool {
        from.distance_ly(to) <= self.range_ly
    }

    fn reversed(self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], ..self }
    }
}
