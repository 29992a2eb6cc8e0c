//! Steps a terminal in real time on a thread of its own, so that no program can hold up the window.
//! The thread sleeps through the frames in which nothing happens.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::meter::Interrupt;
use super::{Event, FRAME_RATE, Input, Location, MapLink, SaveStore, Terminal, computer_thread};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAME_RATE as u64);
/// On a host that falls further behind than this, the terminal's clock runs slow instead.
const MOST_LAG: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub enum Command {
    /// The terminal has come forward.
    Resume(MapLink),
    Pause,
    Input(Input),
    ReleaseKeys,
    Insert(Location),
    Eject,
    Restart,
}

impl Command {
    /// Whether the running program need not finish what it is doing.
    fn interrupts(&self) -> bool {
        matches!(self, Self::Insert(_) | Self::Eject | Self::Restart)
    }
}

pub struct Runner {
    /// None only while it is dropped.
    running: Option<(Sender<Command>, JoinHandle<()>)>,
    interrupt: Interrupt,
}

impl Runner {
    /// Starts paused, at the menu. `on_event` is called on the terminal's thread.
    pub fn spawn(
        store: Box<dyn SaveStore>,
        map: MapLink,
        on_event: impl FnMut(Event) + Send + 'static,
    ) -> std::io::Result<Self> {
        let (sender, commands) = mpsc::channel();
        let interrupt = Interrupt::default();
        let shared = Arc::clone(&interrupt);
        let thread = computer_thread().spawn(move || {
            run(Terminal::new(store, map, Arc::clone(&shared)), &commands, &shared, on_event);
        })?;
        Ok(Self { running: Some((sender, thread)), interrupt })
    }

    pub fn send(&self, command: Command) {
        self.interrupt.fetch_add(command.interrupts().into(), Ordering::Relaxed);
        if let Some((sender, _)) = &self.running {
            // It fails only after a panic, which has been reported.
            _ = sender.send(command);
        }
    }
}

impl Drop for Runner {
    /// Waits until the terminal has saved.
    fn drop(&mut self) {
        self.interrupt.fetch_add(1, Ordering::Relaxed);
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

fn run(
    mut terminal: Terminal,
    commands: &Receiver<Command>,
    interrupt: &Interrupt,
    mut on_event: impl FnMut(Event),
) {
    // When the next frame is due; none while paused.
    let mut due: Option<Instant> = None;
    loop {
        let is_interrupted = || interrupt.load(Ordering::Relaxed) > 0;
        if !is_interrupted() {
            terminal.take_events().into_iter().for_each(&mut on_event);
        }
        let wake = due.zip(terminal.idle_frames()).map(|(due, idle)| due + FRAME * idle as u32);
        let command = match wake {
            Some(wake) => commands.recv_timeout(wake.saturating_duration_since(Instant::now())),
            None => commands.recv().map_err(RecvTimeoutError::from),
        };

        // The clock catches up before input is given, so that the input falls in the right frame.
        if let Some(due) = &mut due {
            let now = Instant::now();
            *due = if wake.is_some() {
                now.checked_sub(MOST_LAG).map_or(*due, |latest| latest.max(*due))
            } else {
                now
            };
            while *due < now
                && !is_interrupted()
                && (command.is_err() || terminal.idle_frames() > Some(0))
            {
                terminal.step();
                *due += FRAME;
            }
        }
        let command = match command {
            Ok(command) => command,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        interrupt.fetch_sub(command.interrupts().into(), Ordering::Relaxed);
        match command {
            Command::Resume(map) => {
                terminal.link(map);
                due = Some(Instant::now());
            }
            Command::Pause => {
                terminal.release_keys();
                terminal.save();
                due = None;
            }
            Command::Input(input) => terminal.input(input),
            Command::ReleaseKeys => terminal.release_keys(),
            Command::Insert(location) => terminal.insert(location),
            Command::Eject => terminal.eject(),
            Command::Restart => terminal.restart(),
        }
    }
}
