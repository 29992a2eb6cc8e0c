//! A coroutine: its stack of values, and its call frames.

use super::op::ALL;
use super::value::{Kind, Value};

/// Every frame can reach this many registers, so indexing them by a byte needs no check.
pub const WINDOW: usize = 256;

/// What becomes of a call's results.
#[derive(Clone, Copy, Default)]
pub enum Wanted {
    #[default]
    Nothing,
    /// This many or [`ALL`], stored from stack index `at` on.
    Values { at: u32, count: u8 },
    /// A comparison's metamethod decides a jump.
    Jump { when: bool, target: u32 },
}

#[derive(Clone, Copy, Default)]
pub struct CallFrame {
    pub closure: u32,
    /// The stack index of its first register. Any varargs lie just below.
    pub base: u32,
    pub varargs: u32,
    /// Where the function was, on the stack.
    pub floor: u32,
    pub caller_pc: u32,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ThreadStatus {
    Suspended,
    Running,
    Waiting,
    #[default]
    Dead,
}

#[derive(Default)]
pub struct Thread {
    pub(super) stack: Vec<Value>,
    pub(super) frames: Vec<CallFrame>,
    pub(super) pc: u32,
    /// The end of the last list of values whose length was not known.
    pub(super) top: usize,
    /// Its function is still to be called, with this many arguments.
    pub(super) pending: Option<usize>,
    pub(super) status: ThreadStatus,
    /// Where the results go of the `yield` or `coresume` that it is stopped in.
    pub(super) wanted: Wanted,
}

impl Thread {
    pub fn new(call: &[Value]) -> Self {
        Self {
            stack: call.to_vec(),
            pending: Some(0),
            status: ThreadStatus::Suspended,
            ..Self::default()
        }
    }

    pub fn status_name(&self) -> &'static str {
        ["suspended", "running", "normal", "dead"][self.status as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.stack[..])
            + self.frames.capacity() * size_of::<CallFrame>()
    }

    /// All that it keeps alive, and perhaps a little that it no longer needs.
    pub fn contents(&self) -> impl Iterator<Item = Value> {
        let end = self
            .frames
            .last()
            .map_or(usize::MAX, |frame| self.top.max(frame.base as usize + WINDOW));
        let closures = self.frames.iter().map(|frame| Value::new(Kind::Closure, frame.closure));
        self.stack.iter().take(end).copied().chain(closures)
    }

    /// Puts values that are on the stack where they are wanted.
    #[inline]
    pub(super) fn deliver(&mut self, wanted: Wanted, from: usize, count: usize) {
        match wanted {
            Wanted::Nothing => {}
            Wanted::Jump { when, target } if (count > 0 && self.stack[from].is_true()) == when => {
                self.pc = target;
            }
            Wanted::Jump { .. } => {}
            Wanted::Values { at, count: wanted } => {
                let (at, wanted) = (at as usize, if wanted == ALL { count } else { wanted.into() });
                for index in 0..wanted {
                    self.stack[at + index] =
                        if index < count { self.stack[from + index] } else { Value::NIL };
                }
                self.top = at + wanted;
            }
        }
    }
}
