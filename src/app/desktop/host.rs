//! What the desktop lends to the shared layers: worker threads, and the time of day.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rayon::ThreadPool;

use crate::galaxy::{Ball, RouteRules, Star};
use crate::state::{Finds, Host, NoRoute, PlannedRoute, WallClock, Worker};
use crate::system::{Search, Wonder};
use crate::tasks::{Executor, Queue, Runnable, Task, Tasks};
use crate::universe::World;

pub const WALL_CLOCK: WallClock = WallClock { time: Timestamp::now, zone: TimeZone::system };

pub fn host() -> Host {
    host_on(None)
}

/// With a pool of its own, or else rayon's global one.
pub fn host_on(pool: Option<ThreadPool>) -> Host {
    let tasks = Tasks::new(Arc::new(Threads(pool)));
    Host {
        worker: Arc::new(ThreadWorker(tasks.clone())),
        tasks,
        wall: WALL_CLOCK,
        has_file_picker: false,
        makes_handouts: true,
    }
}

/// Slices run on a rayon pool, which the parallel loops inside them share.
struct Threads(Option<ThreadPool>);

impl Executor for Threads {
    fn wake(&self, queue: &Arc<Queue>) {
        let queue = Arc::clone(queue);
        let run = move || _ = queue.run_next();
        match &self.0 {
            Some(pool) => pool.spawn(run),
            None => rayon::spawn(run),
        }
    }

    fn run_blocking(&self, slice: Runnable) {
        std::thread::spawn(move || slice.run());
    }
}

/// Shares the galaxy with a thread for each question.
struct ThreadWorker(Tasks);

impl Worker for ThreadWorker {
    fn plan(
        &self,
        world: &World,
        stops: Vec<Star>,
        rules: RouteRules,
    ) -> Task<Result<PlannedRoute, NoRoute>> {
        let galaxy = Arc::clone(&world.galaxy);
        self.0.spawn_blocking(move |progress| {
            let route = galaxy.route_by(&stops, &rules, |share| progress.report(share))?;
            Ok(PlannedRoute::by(stops, &rules, route))
        })
    }

    fn find(
        &self,
        world: &World,
        search: Search,
        is_only_real: bool,
    ) -> Task<anyhow::Result<Finds>> {
        let galaxy = if is_only_real {
            Arc::new(world.galaxy.only_real())
        } else {
            Arc::clone(&world.galaxy)
        };
        self.0.spawn_blocking(move |progress| {
            let stars = search.run_with_progress(&galaxy, |share| progress.report(share))?;
            Ok((search, stars.into()))
        })
    }

    fn wonders(&self, world: &World, ball: Ball, count: usize) -> Task<Vec<Star>> {
        let galaxy = Arc::clone(&world.galaxy);
        self.0.spawn_blocking(move |progress| {
            Wonder::survey(&galaxy, ball, count, |share| progress.report(share))
        })
    }
}
