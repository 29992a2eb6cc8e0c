//! Steps a terminal by the host's clock. It never waits: the host asks when the next step is due, and
//! sleeps or sets a timer until then.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Terminal;
use crate::arcade::cart_file::CartFormat;
use crate::arcade::computer::{FRAME_RATE, MapLink};
use crate::arcade::disk::Location;
use crate::arcade::event::Event;
use crate::arcade::input::Input;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAME_RATE as u64);
/// On a host that falls further behind than this, the terminal's clock runs slow instead.
const MOST_LAG: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub enum Command {
    /// Starts the clock, as the terminal comes into view.
    Resume(MapLink),
    Pause,
    Input(Input),
    ReleaseKeys,
    Insert(Location),
    Eject,
    Restart,
    Export(CartFormat),
}

impl Command {
    /// Whether it ends the running program. A host that queues such a command adds one to the
    /// terminal's `Interrupt`, so that a busy program does not delay it.
    pub fn interrupts(&self) -> bool {
        matches!(self, Self::Insert(_) | Self::Eject | Self::Restart)
    }
}

pub struct RealTime {
    terminal: Terminal,
    /// The host's uptime at which the next frame is due; none while paused.
    due: Option<Duration>,
}

impl RealTime {
    /// Starts paused.
    pub fn new(terminal: Terminal) -> Self {
        Self { terminal, due: None }
    }

    /// The host's uptime at which to call [`Self::catch_up`]; none if only a command can change anything.
    pub fn wake_time(&self) -> Option<Duration> {
        Some(self.due? + FRAME * self.terminal.idle_frames()? as u32)
    }

    /// Runs every frame that is due.
    pub fn catch_up(&mut self) {
        self.step_while(|_| true);
    }

    pub fn handle(&mut self, command: Command) {
        // The idle frames pass first, so that input falls in the right frame.
        self.step_while(|terminal| terminal.idle_frames() > Some(0));
        let terminal = &mut self.terminal;
        if command.interrupts() {
            // A host with one thread has no need to count its commands, so this may be zero already.
            let decrement = |count: usize| count.checked_sub(1);
            _ = terminal.interrupt.fetch_update(Ordering::Relaxed, Ordering::Relaxed, decrement);
        }
        match command {
            Command::Resume(map) => {
                terminal.link(map);
                self.due = Some(terminal.host.uptime());
            }
            Command::Pause => {
                terminal.release_keys();
                terminal.save();
                self.due = None;
            }
            Command::Input(input) => terminal.input(input),
            Command::ReleaseKeys => terminal.release_keys(),
            Command::Insert(location) => terminal.insert(location),
            Command::Eject => terminal.eject(),
            Command::Restart => terminal.restart(),
            Command::Export(format) => terminal.export(format),
        }
    }

    /// Empty while an interrupting command is queued, so that the error it causes is never shown.
    pub fn take_events(&mut self) -> Vec<Event> {
        if self.terminal.is_interrupted() { Vec::new() } else { self.terminal.take_events() }
    }

    fn step_while(&mut self, may_step: impl Fn(&Terminal) -> bool) {
        let (Some(due), terminal) = (&mut self.due, &mut self.terminal) else { return };
        let now = terminal.host.uptime();
        let is_at_menu = terminal.idle_frames().is_none();
        *due = if is_at_menu { now } else { now.saturating_sub(MOST_LAG).max(*due) };
        while *due < now && !terminal.is_interrupted() && may_step(terminal) {
            terminal.step();
            *due += FRAME;
        }
    }
}
