//! Calls, returns and coroutines, in all their forms. `dispatch` has its own short way for the usual ones.

use super::{Call, Host, Reply, Stop, Vm};
use crate::arcade::cart::lua::op::{ALL, Function};
use crate::arcade::cart::lua::{Kind, Value};

/// Every frame can reach this many registers, so indexing them by a byte needs no check.
pub const WINDOW: usize = 256;
pub const MOST_FRAMES: usize = 20_000;
const MOST_VALUES: usize = 1 << 20;
const MOST_RESUMERS: usize = 200;

pub type Step = Result<Option<Stop>, String>;

/// What becomes of a call's results.
#[derive(Clone, Copy, Default)]
pub enum Wanted {
    #[default]
    Nothing,
    /// This many or [`ALL`], from a place on the stack on.
    Values { at: u32, count: u8 },
    /// A comparison's metamethod decides a jump.
    Jump { when: bool, target: u32 },
}

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub closure: u32,
    /// Of its registers. Any varargs lie just below.
    pub base: u32,
    pub varargs: u32,
    /// Where the function was, on the stack.
    pub floor: u32,
    pub caller_pc: u32,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    Suspended,
    Running,
    Waiting,
    #[default]
    Dead,
}

#[derive(Default)]
pub struct Thread {
    pub(super) stack: Vec<Value>,
    pub(super) frames: Vec<Frame>,
    pub(super) pc: u32,
    /// The end of the last list of values whose length was not known.
    pub(super) top: usize,
    /// Its function is still to be called, with this many arguments.
    pub(super) pending: Option<usize>,
    status: Status,
    /// By the `yield` or `coresume` that it is stopped in.
    wanted: Wanted,
}

impl Thread {
    pub fn new(call: &[Value]) -> Self {
        Self {
            stack: call.to_vec(),
            pending: Some(0),
            status: Status::Suspended,
            ..Self::default()
        }
    }

    pub fn status_name(&self) -> &'static str {
        ["suspended", "running", "normal", "dead"][self.status as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.stack[..])
            + self.frames.capacity() * size_of::<Frame>()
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

impl<H: Host> Vm<H> {
    /// Makes the stack at least this long.
    pub(super) fn reach(&mut self, length: usize) -> Result<(), String> {
        let stack = &mut self.thread.stack;
        if length > stack.len() {
            if length > MOST_VALUES {
                return Err("stack overflow".to_owned());
            }
            self.heap.bytes += (length - stack.len()) * size_of::<Value>();
            stack.resize(length, Value::NIL);
        }
        Ok(())
    }

    /// Calls a metamethod, above the running function's registers.
    pub(super) fn call_with(&mut self, host: &mut H, call: &[Value], wanted: Wanted) -> Step {
        let floor = self.base() + WINDOW;
        self.reach(floor + call.len())?;
        self.thread.stack[floor..][..call.len()].copy_from_slice(call);
        self.call(host, floor, call.len() - 1, wanted)
    }

    pub(super) fn base(&self) -> usize {
        self.thread.frames.last().map_or(0, |frame| frame.base as usize)
    }

    /// The function is at `floor` on the stack, with its arguments after it.
    pub(super) fn call(
        &mut self,
        host: &mut H,
        floor: usize,
        mut count: usize,
        wanted: Wanted,
    ) -> Step {
        let mut function = self.thread.stack[floor];
        if !function.is(Kind::Closure) && !function.is(Kind::Native) {
            let handler = self
                .metamethod(function, "__call")
                .filter(|handler| handler.type_name() == "function");
            function = handler.ok_or_else(|| self.misuse("call", function))?;
            self.reach(floor + count + 2)?;
            self.thread.stack.copy_within(floor..=floor + count, floor + 1);
            self.thread.stack[floor] = function;
            count += 1;
        }
        self.fuel -= 2 + count as i64;
        let Some(closure) = function.index(Kind::Closure) else {
            self.results.clear();
            let arguments = &self.thread.stack[floor + 1..][..count];
            let mut call = Call {
                arguments,
                heap: &mut self.heap,
                host,
                results: &mut self.results,
                fuel: &mut self.fuel,
            };
            let reply = self.natives[function.bits() as usize](&mut call)?;
            return self.conclude(host, reply, floor, count, wanted);
        };

        let Function { start, cost, parameters, has_varargs, .. } =
            self.program.functions[self.heap.closures[closure].function as usize];
        let given = count.min(parameters.into());
        let (base, varargs) =
            if has_varargs { (floor + 1 + count, count - given) } else { (floor + 1, 0) };
        if self.thread.frames.len() >= MOST_FRAMES {
            return Err("stack overflow".to_owned());
        }
        self.reach(base + WINDOW)?;
        let thread = &mut self.thread;
        thread.stack.copy_within(floor + 1..floor + 1 + given, base);
        thread.stack[base + given..base + usize::from(parameters)].fill(Value::NIL);
        let [closure, base, varargs, floor] =
            [closure, base, varargs, floor].map(|index| index as u32);
        thread.frames.push(Frame { closure, base, varargs, floor, caller_pc: thread.pc, wanted });
        (thread.pc, self.fuel) = (start, self.fuel - i64::from(cost));
        Ok(None)
    }

    /// The callee takes the running function's place.
    pub(super) fn tail_call(&mut self, host: &mut H, floor: usize, count: usize) -> Step {
        let frame = self.thread.frames.pop().expect("a function is running");
        self.thread.stack.copy_within(floor..=floor + count, frame.floor as usize);
        self.thread.pc = frame.caller_pc;
        self.call(host, frame.floor as usize, count, frame.wanted)
    }

    /// Acts on a native function's reply.
    pub(super) fn conclude(
        &mut self,
        host: &mut H,
        reply: Reply,
        floor: usize,
        count: usize,
        wanted: Wanted,
    ) -> Step {
        let arguments = &self.thread.stack[floor + 1..][..count];
        match reply {
            Reply::Nothing | Reply::Pause | Reply::Many => {}
            Reply::NeedsLength => return self.call_length_shim(host, floor, count, wanted),
            Reply::One(value) => self.results.push(value),
            Reply::Yield if self.resumers.is_empty() => {
                return self.take_results(wanted).map(|()| Some(Stop::Yielded));
            }
            Reply::Yield => {
                self.results.extend(arguments);
                self.thread.wanted = wanted;
                self.leave_coroutine(Status::Suspended, true);
                return Ok(None);
            }
            Reply::Resume => {
                let index = arguments[0].bits();
                if self.heap.threads[index as usize].status == Status::Suspended
                    && self.resumers.len() < MOST_RESUMERS
                {
                    self.results.extend(&arguments[1..]);
                    self.thread.wanted = wanted;
                    self.resumers.push(self.thread_index);
                    self.switch_to(index, Status::Waiting);
                    return self.take_results(self.thread.wanted).map(|()| None);
                }
                let state = if self.heap.threads[index as usize].status == Status::Dead {
                    "dead"
                } else {
                    "non-suspended"
                };
                self.results.extend([
                    false.into(),
                    self.heap.text(format!("corolib: cannot resume {state} coroutine").as_bytes()),
                ]);
            }
        }
        self.take_results(wanted)?;
        Ok(matches!(reply, Reply::Pause).then_some(Stop::Paused))
    }

    /// From [`Vm::results`]. A thread that has not started takes them as its arguments.
    fn take_results(&mut self, wanted: Wanted) -> Result<(), String> {
        let count = self.results.len();
        let from = self
            .thread
            .pending
            .as_mut()
            .map(|pending| *pending = count)
            .map_or(self.base() + WINDOW, |()| 1);
        self.reach(from + count)?;
        self.thread.stack[from..][..count].copy_from_slice(&self.results);
        self.thread.deliver(wanted, from, count);
        Ok(())
    }

    /// The thread's outermost function has returned, and its results are at the foot of the stack.
    pub(super) fn finish_thread(&mut self) -> Option<Stop> {
        if self.resumers.is_empty() {
            return Some(Stop::Finished);
        }
        self.results.clear();
        self.results.extend(&self.thread.stack[..self.thread.top]);
        self.leave_coroutine(Status::Dead, true);
        None
    }

    /// Its `coresume` returns whether all went well, and then [`Vm::results`].
    pub(super) fn leave_coroutine(&mut self, status: Status, is_well: bool) {
        if status == Status::Dead {
            self.thread = Thread::default();
        }
        let resumer = self.resumers.pop().expect("it is a coroutine");
        self.switch_to(resumer, status);
        self.results.insert(0, is_well.into());
        if self.take_results(self.thread.wanted).is_err() {
            self.results = vec![false.into()];
            _ = self.take_results(self.thread.wanted);
        }
    }

    fn switch_to(&mut self, index: u32, status: Status) {
        // What stays in its slot answers `costatus`.
        let next = std::mem::replace(
            &mut self.heap.threads[index as usize],
            Thread { status: Status::Running, ..Thread::default() },
        );
        let last = std::mem::replace(&mut self.thread, next);
        self.heap.threads[self.thread_index as usize] = Thread { status, ..last };
        self.thread_index = index;
    }
}
