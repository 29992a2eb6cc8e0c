//! What the desktop lends to the shared layers: worker threads, and the time of day.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::state::{Host, WallClock};
use crate::tasks::Tasks;
use crate::tasks::{Executor, Queue, Runnable};

pub const WALL_CLOCK: WallClock = WallClock { time: Timestamp::now, zone: TimeZone::system };

pub fn host() -> Host {
    Host { tasks: Tasks::new(Arc::new(Threads)), wall: WALL_CLOCK }
}

/// Slices run on rayon's pool, which the parallel loops inside them share.
struct Threads;

impl Executor for Threads {
    fn wake(&self, queue: &Arc<Queue>) {
        let queue = Arc::clone(queue);
        rayon::spawn(move || _ = queue.run_next());
    }

    fn run_blocking(&self, slice: Runnable) {
        std::thread::spawn(move || slice.run());
    }
}
