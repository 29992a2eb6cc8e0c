//! Counts a program's instructions, and stops one that runs too long with an error.
//!
//! Lua's hook counts the instructions of every coroutine. Long library calls count against the same
//! instruction limit, so the same program always stops at the same place.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::arcade::computer::Interrupt;
use crate::arcade::host::Host;

/// The most that a program may run between two yields.
const MOST_INSTRUCTIONS: u64 = 200_000_000;
/// How fast the terminal's processor is, by the terminal's clock.
pub const INSTRUCTIONS_PER_FRAME: u64 = 1_000_000;
pub const INSTRUCTIONS_PER_HOOK: u32 = 200;
/// A limit in real time too, since one instruction can join or compare megabytes of text.
const LONGEST_RUN: Duration = Duration::from_secs(5);
/// Granted after the limit is reached, for the kernel to record a traceback and unwind the program.
const GRACE_INSTRUCTIONS: u64 = 100_000;

pub struct Meter {
    /// Since the machine started.
    total: Cell<u64>,
    limit: Cell<u64>,
    /// In the host's uptime.
    deadline: Cell<Duration>,
    has_run: Cell<bool>,
    is_stopping: Cell<bool>,
    interrupt: Interrupt,
    host: &'static dyn Host,
}

impl Meter {
    pub fn new(host: &'static dyn Host, interrupt: Interrupt) -> Self {
        Self {
            total: Cell::new(0),
            limit: Cell::new(MOST_INSTRUCTIONS),
            deadline: Cell::new(host.uptime() + LONGEST_RUN),
            has_run: Cell::new(false),
            is_stopping: Cell::new(false),
            interrupt,
            host,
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
        self.deadline.set(self.host.uptime() + LONGEST_RUN);
    }

    pub fn charge(&self, instructions: u64) -> mlua::Result<()> {
        let remaining = self.remaining();
        self.total.set(self.total.get() + instructions.min(remaining));
        if instructions > remaining { Err(self.trip()) } else { Ok(()) }
    }

    pub fn on_hook(&self) -> mlua::Result<()> {
        // The ROM boots before the first run, and is never cut short.
        let is_late = || {
            self.interrupt.load(Ordering::Relaxed) > 0 || self.host.uptime() > self.deadline.get()
        };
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
