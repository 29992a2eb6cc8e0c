//! The row that measures the tasks which make the map's stars.

use std::sync::Arc;

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Row, Trial, Unit};
use crate::app;
use crate::logbook::Logbook;
use crate::state::{Host, MapAction, State};
use crate::tasks::{Executor, Queue, Runnable, Tasks};
use crate::ui::{PanelSet, Screen};

/// The desktop's executor, with a chosen number of threads.
struct Pool(ThreadPool);

impl Executor for Pool {
    fn wake(&self, queue: &Arc<Queue>) {
        let queue = Arc::clone(queue);
        self.0.spawn(move || _ = queue.run_next());
    }

    fn run_blocking(&self, slice: Runnable) {
        std::thread::spawn(move || slice.run());
    }
}

/// From a first look at the whole galaxy until all its stars have come: on every core, against one.
pub fn threads(trial: &Trial) -> Result<Row> {
    let world = &Arc::new(app::world_of(trial.open.source.clone().open(&Logbook::of_user())?)?);
    let on = |threads| {
        let pool = Pool(ThreadPoolBuilder::new().num_threads(threads).build()?);
        let host = Host { tasks: Tasks::new(Arc::new(pool)), ..app::host() };
        anyhow::Ok(move || {
            let mut state = State::new(Arc::clone(world), host.clone(), world.default_home);
            state.quality = trial.quality;
            state.apply(MapAction::ShowGalaxy);
            state.map.set_camera(state.map.destination());
            pollster::block_on(Screen::new(state, PanelSet::None).still(trial.size_px, 1.0));
            Ok(())
        })
    };
    Row::measure(Unit::MS, on(rayon::current_num_threads())?, on(1)?)
}
