//! The inner loop. It runs the fast path of each instruction, and returns a `Trap` for anything else.

use super::calls::{MOST_FRAMES, Step};
use super::{Call, Hardware, Reply, Vm};
use crate::arcade::cart::lua::heap::Closure;
use crate::arcade::cart::lua::op::{ALL, Binary, Op, Register, Unary, UpvalueSource};
use crate::arcade::cart::lua::table::Table;
use crate::arcade::cart::lua::thread::{CallFrame, WINDOW, Wanted};
use crate::arcade::cart::lua::{GLOBALS, Kind, Value};

const NEXT: Value = Value::new(Kind::Native, 0);

pub(super) enum Trap {
    /// The fuel has run out, a collection is due, or the thread has ended.
    Attention,
    Get {
        to: Register,
        table: Value,
        key: Value,
    },
    Set {
        table: Value,
        key: Value,
        value: Value,
    },
    Binary {
        op: Binary,
        to: Register,
        left: Value,
        right: Value,
    },
    Less {
        left: Value,
        right: Value,
        or_equal: bool,
        when: bool,
        target: u32,
    },
    /// A native function has been called, and its reply is not a single value.
    Replied(Result<Reply, String>, usize, usize, Wanted),
    /// The whole instruction is left to the slow path.
    Other(Op),
}

impl<H: Hardware> Vm<H> {
    /// Runs until the next trap, and handles it.
    pub(super) fn proceed(&mut self, hardware: &mut H) -> Step {
        if let Some(count) = self.thread.pending.take() {
            return self.call(hardware, 0, count, Wanted::Values { at: 0, count: ALL });
        }
        if self.thread.frames.is_empty() {
            return Ok(self.finish_thread());
        }
        let trap = self.dispatch(hardware);
        self.handle(hardware, trap)
    }

    #[expect(clippy::too_many_lines, reason = "one match, so that its state stays in registers")]
    fn dispatch(&mut self, hardware: &mut H) -> Trap {
        let Self { heap, program, thread, natives, results, index_name, .. } = self;
        let (code, mut fuel, mut pc) = (&program.code[..], self.fuel, thread.pc as usize);
        let trap = 'frames: loop {
            let Some(&CallFrame { closure, base, .. }) = thread.frames.last() else {
                break Trap::Attention;
            };
            let (closure, base) = (closure as usize, base as usize);
            let registers: &mut [Value; WINDOW] =
                thread.stack[base..].first_chunk_mut().expect("a frame has its window");

            macro_rules! r {
                ($register:expr) => {
                    registers[usize::from($register)]
                };
                ($register:expr, $offset:literal) => {
                    registers[usize::from($register.wrapping_add($offset))]
                };
            }
            macro_rules! arithmetic {
                ($op:expr, $to:ident, $left:ident, $right:expr) => {{
                    let (op, left, right) = ($op, r!($left), $right);
                    match left.both_numbers(right).and_then(|(a, b)| op.of_numbers(a, b)) {
                        Some(number) => r!($to) = Value::number(number),
                        None => break 'frames Trap::Binary { op, to: $to, left, right },
                    }
                }};
            }
            macro_rules! less {
                ($left:expr, $right:expr, $or_equal:ident, $when:ident, $target:ident) => {{
                    let (left, right) = ($left, $right);
                    match left.both_numbers(right) {
                        Some((a, b))
                            if (i64::from(a) < i64::from(b) + i64::from($or_equal)) == $when =>
                        {
                            pc = $target as usize
                        }
                        Some(_) => {}
                        None => {
                            break 'frames Trap::Less {
                                left,
                                right,
                                or_equal: $or_equal,
                                when: $when,
                                target: $target,
                            };
                        }
                    }
                }};
            }
            // Follows `__index` itself while that is a table, as it is for a class.
            macro_rules! get {
                ($to:expr, $table:expr, $key:expr, $look_up:expr) => {{
                    let mut table = $table;
                    for hops in 0.. {
                        let Some(found) = heap.as_table(table).filter(|_| hops < 4) else {
                            break 'frames Trap::Get { to: $to, table, key: $key };
                        };
                        let value = $look_up(found);
                        let Some(metatable) = found.metatable.filter(|_| value.is_nil()) else {
                            r!($to) = value;
                            break;
                        };
                        match heap.tables[metatable as usize].field(*index_name) {
                            parent if parent.is(Kind::Table) => table = parent,
                            _ => break 'frames Trap::Get { to: $to, table, key: $key },
                        }
                    }
                }};
            }
            macro_rules! set {
                ($table:expr, $key:expr, $from:ident) => {{
                    let (table, key, value) = ($table, $key, r!($from));
                    let Some(found) = table.index(Kind::Table).map(|index| &mut heap.tables[index])
                    else {
                        break 'frames Trap::Set { table, key, value };
                    };
                    let is_plain = found.metatable.is_none();
                    match found.slot(key) {
                        Some(slot) if is_plain || !slot.is_nil() => *slot = value,
                        _ => {
                            if !is_plain || !found.try_insert(key, value) {
                                break 'frames Trap::Set { table, key, value };
                            }
                        }
                    }
                }};
            }
            macro_rules! go_back {
                ($target:ident) => {{
                    fuel -= (pc - $target as usize) as i64;
                    pc = $target as usize;
                    if fuel < 0 {
                        break 'frames Trap::Attention;
                    }
                }};
            }
            macro_rules! allocate {
                ($to:ident, $value:expr) => {{
                    r!($to) = $value;
                    if heap.is_due_for_collection() {
                        break 'frames Trap::Attention;
                    }
                }};
            }
            let text = |name| Value::new(Kind::Text, name);

            loop {
                let op = &code[pc];
                pc += 1;
                match *op {
                    Op::Move { to, from } => r!(to) = r!(from),
                    Op::Load { to, kind, bits } => r!(to) = Value::new(kind, bits),
                    Op::GetGlobal { to, name } => {
                        get!(to, GLOBALS, text(name), |table: &Table| table.field(name));
                    }
                    Op::SetGlobal { name, from } => set!(GLOBALS, text(name), from),
                    Op::NewCell { at } => allocate!(at, heap.add_cell(r!(at))),
                    Op::GetCell { to, cell } => r!(to) = heap.cells[r!(cell).bits() as usize].0,
                    Op::SetCell { cell, from } => heap.cells[r!(cell).bits() as usize].0 = r!(from),
                    Op::GetCaptured { to, index } => {
                        r!(to) =
                            heap.cells[heap.closures[closure].cells[usize::from(index)] as usize].0;
                    }
                    Op::SetCaptured { index, from } => {
                        heap.cells[heap.closures[closure].cells[usize::from(index)] as usize].0 =
                            r!(from);
                    }
                    Op::Get { to, table, key } => {
                        get!(to, r!(table), r!(key), |table: &Table| table.get(r!(key)));
                    }
                    Op::GetField { to, table, name } => {
                        get!(to, r!(table), text(name), |table: &Table| table.field(name));
                    }
                    Op::Set { table, key, from } if !r!(key).is_nil() => {
                        set!(r!(table), r!(key), from);
                    }
                    Op::SetField { table, name, from } => set!(r!(table), text(name), from),
                    Op::Method { to, table, name } => {
                        r!(to, 1) = r!(table);
                        get!(to, r!(to, 1), text(name), |table: &Table| table.field(name));
                    }
                    Op::NewTable { to, array, others } => {
                        allocate!(to, heap.add_table(Table::new(array.into(), others.into())));
                    }
                    Op::Closure { to, function } => {
                        let cell = |capture: &UpvalueSource| match *capture {
                            UpvalueSource::Register(register) => r!(register).bits(),
                            UpvalueSource::Captured(index) => {
                                heap.closures[closure].cells[usize::from(index)]
                            }
                        };
                        let cells = program.functions[function as usize]
                            .captures
                            .iter()
                            .map(cell)
                            .collect();
                        allocate!(to, heap.add_closure(Closure { function, cells }));
                    }

                    Op::Add { to, left, right } => arithmetic!(Binary::Add, to, left, r!(right)),
                    Op::AddNumber { to, left, right } => {
                        arithmetic!(Binary::Add, to, left, Value::number(right));
                    }
                    Op::Subtract { to, left, right } => {
                        arithmetic!(Binary::Subtract, to, left, r!(right));
                    }
                    Op::SubtractNumber { to, left, right } => {
                        arithmetic!(Binary::Subtract, to, left, Value::number(right));
                    }
                    Op::Multiply { to, left, right } => {
                        arithmetic!(Binary::Multiply, to, left, r!(right));
                    }
                    Op::MultiplyNumber { to, left, right } => {
                        arithmetic!(Binary::Multiply, to, left, Value::number(right));
                    }
                    Op::Binary { op, to, left, right } => arithmetic!(op, to, left, r!(right)),
                    Op::BinaryNumber { op, to, left, right } => {
                        arithmetic!(op, to, left, Value::number(right));
                    }
                    Op::Unary { op: Unary::Not, to, from } => r!(to) = (!r!(from).is_true()).into(),
                    Op::Unary { op: Unary::Negate, to, from }
                        if let Some(number) = r!(from).as_number() =>
                    {
                        r!(to) = Value::number(number.wrapping_neg());
                    }
                    Op::Unary { op: Unary::Length, to, from }
                        if let Some(table) =
                            heap.as_table(r!(from)).filter(|table| table.metatable.is_none()) =>
                    {
                        r!(to) = Value::whole(table.border());
                    }

                    Op::Jump { target } => pc = target as usize,
                    Op::Loop { target } => go_back!(target),
                    Op::Test { value, when, target } => {
                        if r!(value).is_true() == when {
                            pc = target as usize;
                        }
                    }
                    Op::Equal { left, right, when, target } => {
                        let is_same = r!(left) == r!(right);
                        if !is_same
                            && heap
                                .as_table(r!(left))
                                .is_some_and(|table| table.metatable.is_some())
                        {
                            break 'frames Trap::Other(*op);
                        } else if is_same == when {
                            pc = target as usize;
                        }
                    }
                    Op::EqualConstant { left, kind, bits, when, target } => {
                        if (r!(left) == Value::new(kind, bits)) == when {
                            pc = target as usize;
                        }
                    }
                    Op::Less { left, right, or_equal, when, target } => {
                        less!(r!(left), r!(right), or_equal, when, target);
                    }
                    Op::LessNumber { left, right, or_equal, when, target } => {
                        less!(r!(left), Value::number(right), or_equal, when, target);
                    }
                    Op::GreaterNumber { left, right, or_equal, when, target } => {
                        less!(Value::number(right), r!(left), or_equal, when, target);
                    }
                    Op::ForStart { first, target }
                        if let (Some((start, limit)), Some(step)) =
                            (r!(first).both_numbers(r!(first, 1)), r!(first, 2).as_number()) =>
                    {
                        r!(first, 3) = r!(first);
                        if if step > 0 { start > limit } else { start < limit } {
                            pc = target as usize;
                        }
                    }
                    Op::ForStep { first, target } => {
                        let [count, limit, step] = [r!(first), r!(first, 1), r!(first, 2)]
                            .map(|value| i64::from(value.bits() as i32));
                        let next = count + step;
                        if if step > 0 { next <= limit } else { next >= limit } {
                            r!(first) = Value::number(next as i32);
                            r!(first, 3) = r!(first);
                            go_back!(target);
                        }
                    }
                    Op::Iterate { first, target } => {
                        match heap
                            .as_table(r!(first, 1))
                            .filter(|_| r!(first) == NEXT)
                            .and_then(|table| table.next(r!(first, 2)))
                        {
                            Some((entry, passed)) => {
                                fuel -= passed as i64 / 4;
                                if let Some((key, value)) = entry {
                                    (r!(first, 2), r!(first, 3), r!(first, 4)) = (key, key, value);
                                    go_back!(target);
                                } else {
                                    pc += 2;
                                }
                            }
                            None => {
                                (r!(first, 3), r!(first, 4), r!(first, 5)) =
                                    (r!(first), r!(first, 1), r!(first, 2));
                            }
                        }
                    }
                    Op::Iterated { first, target } => {
                        if !r!(first, 3).is_nil() {
                            r!(first, 2) = r!(first, 3);
                            go_back!(target);
                        }
                    }

                    Op::Call { function, arguments, results: count, is_tail } => {
                        let (callee, floor) = (r!(function), base + usize::from(function));
                        let given = if arguments == ALL {
                            thread.top - floor - 1
                        } else {
                            arguments.into()
                        };
                        let wanted = Wanted::Values { at: floor as u32, count };
                        if let Some(native) = callee.index(Kind::Native) {
                            results.clear();
                            self.fuel = fuel - 2 - given as i64;
                            let arguments = &thread.stack[floor + 1..][..given];
                            let reply = natives[native](&mut Call {
                                arguments,
                                heap,
                                hardware,
                                results,
                                fuel: &mut self.fuel,
                            });
                            fuel = self.fuel;
                            match reply {
                                Ok(Reply::One(value)) if count <= 1 || count == ALL => {
                                    (thread.stack[floor], thread.top) = (value, floor + 1);
                                }
                                Ok(Reply::Nothing) if count == 0 => {}
                                reply => break 'frames Trap::Replied(reply, floor, given, wanted),
                            }
                        } else {
                            let Some(callee) = callee.index(Kind::Closure) else {
                                break 'frames Trap::Other(*op);
                            };
                            let function =
                                &program.functions[heap.closures[callee].function as usize];
                            if function.has_varargs
                                || is_tail
                                || floor + WINDOW >= thread.stack.len()
                                || thread.frames.len() >= MOST_FRAMES
                            {
                                break 'frames Trap::Other(*op);
                            }
                            (given..function.parameters.into())
                                .for_each(|missing| thread.stack[floor + 1 + missing] = Value::NIL);
                            let floor = floor as u32;
                            thread.frames.push(CallFrame {
                                closure: callee as u32,
                                base: floor + 1,
                                varargs: 0,
                                floor,
                                caller_pc: pc as u32,
                                wanted,
                            });
                            (pc, fuel) = (function.start as usize, fuel - i64::from(function.cost));
                        }
                        if fuel < 0 || heap.is_due_for_collection() {
                            break 'frames Trap::Attention;
                        }
                        continue 'frames;
                    }
                    Op::Return { first, count } => {
                        let (frame, from) =
                            (thread.frames.pop().unwrap_or_default(), base + usize::from(first));
                        pc = frame.caller_pc as usize;
                        if let (1, Wanted::Values { at, count: 1 }) = (count, frame.wanted) {
                            thread.stack[at as usize] = r!(first);
                        } else {
                            thread.pc = frame.caller_pc;
                            let count = if count == ALL { thread.top - from } else { count.into() };
                            thread.deliver(frame.wanted, from, count);
                            (pc, fuel) = (thread.pc as usize, fuel - count as i64);
                        }
                        continue 'frames;
                    }
                    _ => break 'frames Trap::Other(*op),
                }
            }
        };
        (thread.pc, self.fuel) = (pc as u32, fuel);
        trap
    }
}
