//! Counts a program's work, so that a runaway ends as its error.
//!
//! Lua's hook counts the instructions of every coroutine. Library calls that can run long pay for
//! their work in instructions too, so the same program always ends at the same place.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Between two yields.
const MOST_INSTRUCTIONS: u64 = 200_000_000;
/// How fast the terminal's processor is, by the terminal's clock.
pub const INSTRUCTIONS_PER_FRAME: u64 = 1_000_000;
pub const INSTRUCTIONS_PER_HOOK: u32 = 200;
/// One instruction can join or compare megabytes of text, and no count sees that.
const LONGEST_RUN: Duration = Duration::from_secs(5);
/// For the kernel to note where a stopped program was, and to unwind it.
const GRACE_INSTRUCTIONS: u64 = 100_000;

/// Above zero while another thread waits to take the disk out.
pub type Interrupt = Arc<AtomicUsize>;

pub struct Meter {
    /// Since the machine started.
    total: Cell<u64>,
    limit: Cell<u64>,
    deadline: Cell<Instant>,
    has_run: Cell<bool>,
    is_stopping: Cell<bool>,
    interrupt: Interrupt,
}

impl Meter {
    pub fn new(interrupt: Interrupt) -> Self {
        Self {
            total: Cell::new(0),
            limit: Cell::new(MOST_INSTRUCTIONS),
            deadline: Cell::new(Instant::now() + LONGEST_RUN),
            has_run: Cell::new(false),
            is_stopping: Cell::new(false),
            interrupt,
        }
    }

    pub fn total(&self) -> u64 {
        self.total.get()
    }

    pub fn remaining(&self) -> u64 {
        self.limit.get().saturating_sub(self.total.get())
    }

    /// From here on the kernel lets no `pcall` catch an error.
    pub fn stop(&self) {
        self.is_stopping.set(true);
    }

    pub fn is_stopping(&self) -> bool {
        self.is_stopping.get()
    }

    pub fn restart(&self) {
        self.is_stopping.set(false);
        self.start_run();
    }

    pub fn start_run(&self) {
        self.has_run.set(true);
        self.limit.set(self.total.get().saturating_add(MOST_INSTRUCTIONS));
        self.deadline.set(Instant::now() + LONGEST_RUN);
    }

    pub fn charge(&self, instructions: u64) -> mlua::Result<()> {
        let remaining = self.remaining();
        self.total.set(self.total.get() + instructions.min(remaining));
        if instructions > remaining { Err(self.trip()) } else { Ok(()) }
    }

    pub fn on_hook(&self) -> mlua::Result<()> {
        // The ROM boots before the first run, and is never cut short.
        let is_late =
            || self.interrupt.load(Ordering::Relaxed) > 0 || Instant::now() > self.deadline.get();
        if self.has_run.get() && !self.is_stopping() && is_late() {
            return Err(self.trip());
        }
        self.charge(INSTRUCTIONS_PER_HOOK.into())
    }

    fn trip(&self) -> mlua::Error {
        self.stop();
        self.limit.set(self.total.get() + GRACE_INSTRUCTIONS);
        mlua::Error::runtime("too long without yielding")
    }
}
