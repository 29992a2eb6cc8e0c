//! Calls, returns and coroutines, in all their forms. `dispatch` has a fast path for the common ones.

use super::{Call, Hardware, Reply, Stop, Vm};
use crate::arcade::cart::lua::op::Function;
use crate::arcade::cart::lua::thread::{CallFrame, Thread, ThreadStatus, WINDOW, Wanted};
use crate::arcade::cart::lua::{Kind, Value};

pub const MOST_FRAMES: usize = 20_000;
const MOST_VALUES: usize = 1 << 20;
const MOST_RESUMERS: usize = 200;

pub type Step = Result<Option<Stop>, String>;

impl<H: Hardware> Vm<H> {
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
    pub(super) fn call_with(&mut self, hardware: &mut H, call: &[Value], wanted: Wanted) -> Step {
        let floor = self.base() + WINDOW;
        self.reach(floor + call.len())?;
        self.thread.stack[floor..][..call.len()].copy_from_slice(call);
        self.call(hardware, floor, call.len() - 1, wanted)
    }

    pub(super) fn base(&self) -> usize {
        self.thread.frames.last().map_or(0, |frame| frame.base as usize)
    }

    /// The function is at `floor` on the stack, with its arguments after it.
    pub(super) fn call(
        &mut self,
        hardware: &mut H,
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
                hardware,
                results: &mut self.results,
                fuel: &mut self.fuel,
            };
            let reply = self.natives[function.bits() as usize](&mut call)?;
            return self.conclude(hardware, reply, floor, count, wanted);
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
        thread.frames.push(CallFrame {
            closure,
            base,
            varargs,
            floor,
            caller_pc: thread.pc,
            wanted,
        });
        (thread.pc, self.fuel) = (start, self.fuel - i64::from(cost));
        Ok(None)
    }

    /// The callee takes the running function's place.
    pub(super) fn tail_call(&mut self, hardware: &mut H, floor: usize, count: usize) -> Step {
        let frame = self.thread.frames.pop().expect("a function is running");
        self.thread.stack.copy_within(floor..=floor + count, frame.floor as usize);
        self.thread.pc = frame.caller_pc;
        self.call(hardware, frame.floor as usize, count, frame.wanted)
    }

    /// Acts on a native function's reply.
    pub(super) fn conclude(
        &mut self,
        hardware: &mut H,
        reply: Reply,
        floor: usize,
        count: usize,
        wanted: Wanted,
    ) -> Step {
        let arguments = &self.thread.stack[floor + 1..][..count];
        match reply {
            Reply::Nothing | Reply::Pause | Reply::Many => {}
            Reply::NeedsLength => return self.call_length_shim(hardware, floor, count, wanted),
            Reply::One(value) => self.results.push(value),
            Reply::Yield if self.resumers.is_empty() => {
                return self.take_results(wanted).map(|()| Some(Stop::Yielded));
            }
            Reply::Yield => {
                self.results.extend(arguments);
                self.thread.wanted = wanted;
                self.leave_coroutine(ThreadStatus::Suspended, true);
                return Ok(None);
            }
            Reply::Resume => {
                let index = arguments[0].bits();
                if self.heap.threads[index as usize].status == ThreadStatus::Suspended
                    && self.resumers.len() < MOST_RESUMERS
                {
                    self.results.extend(&arguments[1..]);
                    self.thread.wanted = wanted;
                    self.resumers.push(self.thread_index);
                    self.switch_to(index, ThreadStatus::Waiting);
                    return self.take_results(self.thread.wanted).map(|()| None);
                }
                let state = if self.heap.threads[index as usize].status == ThreadStatus::Dead {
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
        self.leave_coroutine(ThreadStatus::Dead, true);
        None
    }

    /// Its `coresume` returns whether all went well, and then [`Vm::results`].
    pub(super) fn leave_coroutine(&mut self, status: ThreadStatus, succeeded: bool) {
        if status == ThreadStatus::Dead {
            self.thread = Thread::default();
        }
        let resumer = self.resumers.pop().expect("it is a coroutine");
        self.switch_to(resumer, status);
        self.results.insert(0, succeeded.into());
        if self.take_results(self.thread.wanted).is_err() {
            self.results = vec![false.into()];
            _ = self.take_results(self.thread.wanted);
        }
    }

    fn switch_to(&mut self, index: u32, status: ThreadStatus) {
        // The placeholder left in its heap slot gives `costatus` the right answer.
        let next = std::mem::replace(
            &mut self.heap.threads[index as usize],
            Thread { status: ThreadStatus::Running, ..Thread::default() },
        );
        let last = std::mem::replace(&mut self.thread, next);
        self.heap.threads[self.thread_index as usize] = Thread { status, ..last };
        self.thread_index = index;
    }
}
