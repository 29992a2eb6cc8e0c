//! Runs register code. Nothing here recurses: a call, a metamethod and a coroutine are all frames on a
//! list, so a program can be stopped anywhere and resumed at the next tick.

mod calls;
mod dispatch;
mod length;
mod metamethods;
mod native;

pub use native::{Call, Native, Outcome, Reply};

use super::compile::compile;
use super::heap::{Closure, MOST_BYTES};
use super::op::{ALL, Op, Program};
use super::thread::{CallFrame, Thread, ThreadStatus, Wanted};
use super::{GLOBALS, Heap, Kind, SyntaxError, Value};

const MOST_TRACED_CALLS: usize = 12;

/// What the VM needs from the console that embeds it.
pub trait Hardware: Sized + 'static {
    /// For the peek operators.
    fn read_byte(&self, address: u16) -> u8;
    /// Of a line of the source: "game.p8:12".
    fn locate(&self, line: u32) -> String;
}

/// Why [`Vm::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Finished,
    /// A native function asked for it.
    Paused,
    /// The code yielded from outside any coroutine.
    Yielded,
    /// It is in a loop that does nothing, so running it again now would change nothing.
    Idle,
    OutOfFuel,
}

#[derive(Debug)]
pub struct Failure {
    /// Starts with where it was.
    pub message: String,
    /// Where each call that led there was, the innermost first.
    pub calls: Vec<String>,
}

pub struct Vm<H> {
    pub heap: Heap,
    /// The instruction budget: each instruction costs about one. It may go negative.
    pub fuel: i64,
    program: Program,
    natives: Vec<Native<H>>,
    /// The one that is running, taken out of its slot in the heap.
    thread: Thread,
    thread_index: u32,
    /// Those that are waiting for a coroutine, the nearest last.
    resumers: Vec<u32>,
    /// A native function's results, where it has several.
    results: Vec<Value>,
    scratch: Vec<u8>,
    index_name: u32,
}

impl<H: Hardware> Vm<H> {
    /// `boot` is the console's own Lua. It is called with the source as a function. The first native
    /// function must be `next`.
    pub fn new(
        natives: Vec<(&'static str, Native<H>)>,
        boot: &[u8],
        source: &[u8],
    ) -> Result<Self, SyntaxError> {
        let (mut heap, mut program) = (Heap::new(), Program::default());
        for (index, (name, _)) in (0..).zip(&natives) {
            let name = heap.text(name.as_bytes());
            heap.set(GLOBALS, name, Value::new(Kind::Native, index));
        }
        let mut chunk = |source, keeps_lines| {
            let function = compile(source, keeps_lines, &mut program, &mut heap)?;
            Ok(heap.add_closure(Closure { function, cells: [].into() }))
        };
        let call = [chunk(boot, false)?, chunk(source, true)?];
        heap.length_shim = chunk(length::SHIM, false)?;
        let index_name = heap.text(b"__index").bits();
        heap.keep_constants();
        let mut vm = Self {
            thread_index: heap.add_thread(Thread::default()).bits(),
            heap,
            fuel: 0,
            program,
            natives: natives.into_iter().map(|(_, native)| native).collect(),
            thread: Thread::new(&call),
            resumers: Vec::new(),
            results: Vec::new(),
            scratch: Vec::new(),
            index_name,
        };
        vm.thread.pending = Some(1);
        Ok(vm)
    }

    /// Until it stops, or the fuel is gone.
    pub fn run(&mut self, hardware: &mut H) -> Result<Stop, Failure> {
        loop {
            if self.heap.is_due_for_collection() && !self.collect() {
                return Err(self.failure(hardware, "out of memory"));
            }
            if self.fuel < 0 {
                return Ok(Stop::OutOfFuel);
            }
            match self.proceed(hardware) {
                Ok(None) => {}
                Ok(Some(stop)) => return Ok(stop),
                Err(problem) => {
                    let failure = self.failure(hardware, &problem);
                    if self.resumers.is_empty() {
                        return Err(failure);
                    }
                    let message =
                        self.heap.text(&crate::arcade::cart::p8scii::encode(&failure.message));
                    self.results = vec![message];
                    self.leave_coroutine(ThreadStatus::Dead, false);
                }
            }
        }
    }

    /// Calls a function from wherever the code has stopped, which carries on once that returns. It does
    /// nothing if values are in flight between two instructions; the caller tries again later.
    pub fn interject(&mut self, hardware: &mut H, function: Value) -> Result<(), Failure> {
        let takes_values = matches!(
            self.program.code[self.thread.pc as usize],
            Op::Call { arguments: ALL, .. }
                | Op::Return { count: ALL, .. }
                | Op::SetList { count: ALL, .. }
        );
        if takes_values || self.thread.frames.is_empty() {
            return Ok(());
        }
        let called = self.call_with(hardware, &[function], Wanted::Nothing);
        called.map(drop).map_err(|problem| self.failure(hardware, &problem))
    }

    /// False if the heap is still over its limit.
    fn collect(&mut self) -> bool {
        let threads = self
            .resumers
            .iter()
            .chain([&self.thread_index])
            .map(|&index| Value::new(Kind::Thread, index));
        let roots = self.thread.contents().chain(threads).collect();
        self.fuel -= self.heap.collect(roots) as i64;
        self.heap.bytes += self.thread.bytes();
        self.heap.bytes <= MOST_BYTES
    }

    /// An error located at the current instruction.
    pub fn failure(&self, hardware: &H, problem: &str) -> Failure {
        let waiting = self.thread.frames.iter().rev().map(|frame: &CallFrame| frame.caller_pc);
        let lines = [self.thread.pc]
            .into_iter()
            .chain(waiting)
            .filter_map(|pc| self.program.lines.get((pc as usize).checked_sub(1)?));
        let mut calls: Vec<_> = lines
            .filter(|&&line| line > 0)
            .take(MOST_TRACED_CALLS)
            .map(|&line| hardware.locate(line))
            .collect();
        let place = if calls.is_empty() { hardware.locate(0) } else { calls.remove(0) };
        Failure { message: format!("{place}: {problem}"), calls }
    }

    /// "attempt to call global 'f' (a nil value)", for the instruction that has just begun.
    fn misuse(&self, verb: &str, value: Value) -> String {
        match self.program.subjects.get(&self.thread.pc.wrapping_sub(1)) {
            Some(subject) => format!("attempt to {verb} {subject} (a {} value)", value.type_name()),
            None => format!("attempt to {verb} a {} value", value.type_name()),
        }
    }
}
