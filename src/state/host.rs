//! What a host lends to the layers that every host shares.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::chart::{Finds, PlannedRoute};
use crate::galaxy::{Ball, RouteError, RouteRules, Star};
use crate::system::Search;
use crate::tasks::{Task, Tasks};
use crate::universe::World;

#[derive(Clone)]
pub struct Host {
    pub tasks: Tasks,
    pub worker: Arc<dyn Worker>,
    pub wall: WallClock,
    /// Whether it answers `Request::PickFile`.
    pub has_file_picker: bool,
    /// Whether it writes charts, gazetteers and films.
    pub makes_handouts: bool,
}

/// Answers the questions that are too long for a slice and cannot be resumed. Each is plain data about a
/// galaxy that its source can rebuild, so a host with no shared memory can send it as a message.
pub trait Worker: Send + Sync {
    fn plan(
        &self,
        world: &World,
        stops: Vec<Star>,
        rules: RouteRules,
    ) -> Task<Result<PlannedRoute, NoRoute>>;

    fn find(
        &self,
        world: &World,
        search: Search,
        is_only_real: bool,
    ) -> Task<anyhow::Result<Finds>>;

    /// As [`Wonder::survey`](crate::system::Wonder::survey).
    fn wonders(&self, world: &World, ball: Ball, count: usize) -> Task<Vec<Star>>;
}

pub struct NoRoute {
    pub reason: String,
    /// Where it broke off, and the star beyond that.
    pub gap: Option<[Star; 2]>,
}

impl From<RouteError> for NoRoute {
    fn from(error: RouteError) -> Self {
        let gap = match &error {
            RouteError::NoRoute(gap) | RouteError::NotFound(gap) => {
                Some([gap.edge, gap.beyond.unwrap_or(gap.unreached)])
            }
            _ => None,
        };
        Self { reason: error.to_string(), gap }
    }
}

/// The time of day where the user is.
#[derive(Clone, Copy)]
pub struct WallClock {
    pub time: fn() -> Timestamp,
    pub zone: fn() -> TimeZone,
}
