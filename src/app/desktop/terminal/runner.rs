//! Runs the terminal on a thread of its own, so that no program can hold up the window. The thread
//! sleeps through the frames in which nothing happens.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;

use super::host::Desktop;
use crate::arcade::{Command, Event, Host, Interrupt, MapLink, RealTime, SaveStore, Terminal};

/// Lua nests 200 calls through C, some with 8 KB of buffer each, and the cart compiler recurses as
/// deep as the code nests. Either can take 2 MB, and Windows gives its main thread 1 MB.
const STACK_BYTES: usize = 16 << 20;

/// Builds a thread with enough stack for the most deeply nested program.
pub fn computer_thread() -> std::thread::Builder {
    std::thread::Builder::new().name("terminal".to_owned()).stack_size(STACK_BYTES)
}

/// Runs work on such a thread, and waits for it.
pub fn on_computer_thread<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let thread = computer_thread().spawn_scoped(scope, work)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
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
            let terminal = Terminal::new(&Desktop, store, map, shared);
            run(RealTime::new(terminal), &commands, on_event);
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

fn run(mut terminal: RealTime, commands: &Receiver<Command>, mut on_event: impl FnMut(Event)) {
    loop {
        terminal.take_events().into_iter().for_each(&mut on_event);
        let received = match terminal.wake_time() {
            Some(wake) => commands.recv_timeout(wake.saturating_sub(Desktop.uptime())),
            None => commands.recv().map_err(RecvTimeoutError::from),
        };
        match received {
            Ok(command) => terminal.handle(command),
            Err(RecvTimeoutError::Timeout) => terminal.catch_up(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
