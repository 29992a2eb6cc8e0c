//! Runs slices of work and the terminal between frames, since the worker has one thread.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use tauceti::app::common::{Order, Platform, StarExport};
use tauceti::arcade::{Command, Event, Host, Interrupt, RealTime, Terminal};
use tauceti::logbook::Logbook;
use tauceti::state::{ExportOrder, State};
use tauceti::tasks::{Executor, Queue, Runnable, Task};
use web_time::Instant;

use crate::opened::Browser;
use crate::{page, poster, questions, storage};

/// Slices are started for this long before input and frames get their turn.
const TURN: Duration = Duration::from_millis(6);

/// It learns of the queue from the first slice.
#[derive(Default)]
pub struct BetweenFrames(Mutex<Arc<Queue>>);

impl BetweenFrames {
    /// True if there may be more to run.
    pub fn take_turn(&self) -> bool {
        let (queue, start) = (self.0.lock().expect("a panic ends it").clone(), Instant::now());
        while queue.run_next() {
            if start.elapsed() > TURN {
                return true;
            }
        }
        false
    }
}

impl Executor for BetweenFrames {
    fn wake(&self, queue: &Arc<Queue>) {
        *self.0.lock().expect("a panic ends it") = Arc::clone(queue);
        page::want_work(0.0);
    }

    fn run_blocking(&self, _: Runnable) {
        unreachable!("scripts/check-wasm forbids spawn_blocking");
    }
}

#[derive(Default)]
pub struct InWorker {
    terminal: Option<RealTime>,
    is_ship_sounding: bool,
}

impl InWorker {
    /// Runs the frames that are due, and plays their sounds. Returns the other events.
    pub fn step_terminal(&mut self) -> Vec<Event> {
        let Some(terminal) = &mut self.terminal else { return Vec::new() };
        terminal.catch_up();
        if let Some(wake) = terminal.wake_time() {
            page::want_work(1000.0 * wake.saturating_sub(Browser.uptime()).as_secs_f64());
        }
        let mut others = Vec::new();
        for event in terminal.take_events() {
            match event {
                Event::Sound(sound) => page::sound("terminal", Order::Play(sound)),
                Event::Stream(sound) => page::sound("terminal", Order::Stream(sound)),
                Event::Print(text) => page::print(text.trim_end()),
                other => others.push(other),
            }
        }
        others
    }
}

impl Platform for InWorker {
    fn export(
        &mut self,
        order: ExportOrder,
        state: &State,
        logbook: Logbook,
    ) -> Task<Result<String>> {
        match order {
            ExportOrder::Stars(selection, format, disclosure) => {
                questions::export(StarExport::new(selection, format, disclosure, state), state)
            }
            ExportOrder::Handout(..) | ExportOrder::Film(..) => {
                unreachable!("this host makes no handouts")
            }
            ExportOrder::Poster(wanted, disclosure) => {
                poster::start(wanted, state.copy_of_map(disclosure), logbook)
            }
        }
    }

    fn command_terminal(&mut self, command: Command, state: &State) -> Result<()> {
        if self.terminal.is_none() {
            self.set_terminal_gain(state.terminal.preferences.gain());
        }
        let terminal = self.terminal.get_or_insert_with(|| {
            let store = Box::new(storage::logbook());
            RealTime::new(Terminal::new(&Browser, store, state.link(), Interrupt::default()))
        });
        if matches!(command, Command::Pause | Command::Eject) {
            page::sound("terminal", Order::Close);
        }
        terminal.handle(command);
        page::want_work(0.0);
        Ok(())
    }

    fn set_terminal_gain(&mut self, gain: f32) {
        page::sound("terminal", Order::Gain(gain));
    }

    fn sound_ship(&mut self, order: Order) {
        let is_sounding = !matches!(order, Order::Close);
        match (std::mem::replace(&mut self.is_ship_sounding, is_sounding), is_sounding) {
            (false, false) => return,
            (false, true) => page::send_engines_sound(),
            (true, _) => {}
        }
        page::sound("ship", order);
    }
}
