//! The slow path: conversions, metamethods, errors, and the instructions that are rare.

use super::calls::Step;
use super::dispatch::Trap;
use super::{Hardware, Stop, Vm};
use crate::arcade::cart::lua::op::{ALL, Binary, Op, Register, Unary};
use crate::arcade::cart::lua::thread::Wanted;
use crate::arcade::cart::lua::{Kind, Value};

const MOST_HOPS: usize = 100;
/// All that the console's memory could hold.
const LONGEST_TEXT: usize = 2 << 20;
/// For leaving the inner loop.
const TRAP_FUEL: i64 = 4;

impl<H: Hardware> Vm<H> {
    pub(super) fn handle(&mut self, hardware: &mut H, trap: Trap) -> Step {
        self.fuel -= TRAP_FUEL;
        match trap {
            Trap::Attention => Ok(None),
            Trap::Get { to, table, key } => self.get(hardware, to, table, key),
            Trap::Set { table, key, value } => self.set(hardware, table, key, value),
            Trap::Binary { op, to, left, right } => self.binary(hardware, op, to, left, right),
            Trap::Less { left, right, or_equal, when, target } => {
                self.less(hardware, [left, right], or_equal, when, target)
            }
            Trap::Replied(reply, floor, count, wanted) => {
                self.conclude(hardware, reply?, floor, count, wanted)
            }
            Trap::Other(op) => self.execute(hardware, op),
        }
    }

    pub(super) fn metamethod(&mut self, value: Value, name: &str) -> Option<Value> {
        let metatable = self.heap.as_table(value)?.metatable?;
        let name = self.heap.text(name.as_bytes());
        Some(self.heap.tables[metatable as usize].get(name)).filter(|handler| !handler.is_nil())
    }

    fn execute(&mut self, hardware: &mut H, op: Op) -> Step {
        let base = self.base();
        let at = |register: Register| base + usize::from(register);
        let (stack, top) = (&self.thread.stack, self.thread.top);
        let count_from =
            |first: usize, count: u8| if count == ALL { top - first } else { count.into() };
        match op {
            Op::Call { function, arguments, results, is_tail } => {
                let (floor, count) = (at(function), count_from(at(function) + 1, arguments));
                if is_tail && stack[floor].is(Kind::Closure) {
                    return self.tail_call(hardware, floor, count);
                }
                return self.call(
                    hardware,
                    floor,
                    count,
                    Wanted::Values { at: floor as u32, count: results },
                );
            }
            Op::Idle => return Ok(Some(Stop::Idle)),
            Op::Unary { op, to, from } => return self.unary(hardware, op, to, stack[at(from)]),
            Op::Set { table, key, from } => {
                return self.set(hardware, stack[at(table)], stack[at(key)], stack[at(from)]);
            }
            Op::Equal { left, right, when, target } => {
                let pair = [stack[at(left)], stack[at(right)]];
                match pair.map(|value| self.metamethod(value, "__eq")) {
                    [Some(handler), Some(other)] if handler == other => {
                        return self.call_with(
                            hardware,
                            &[handler, pair[0], pair[1]],
                            Wanted::Jump { when, target },
                        );
                    }
                    _ => self.decide(false, when, target),
                }
            }
            Op::Varargs { to, count } => {
                let varargs = self.thread.frames.last().map_or(0, |frame| frame.varargs as usize);
                self.reach(at(to) + varargs)?;
                self.fuel -= varargs as i64;
                self.thread.deliver(
                    Wanted::Values { at: at(to) as u32, count },
                    base - varargs,
                    varargs,
                );
            }
            Op::SetList { table, count, done } => {
                let count = count_from(at(table) + 1, count)
                    .min((i16::MAX as usize).saturating_sub(done.into()));
                let items = &stack[at(table) + 1..][..count];
                self.heap.change(stack[at(table)], |table| {
                    table.grow_array(usize::from(done) + count);
                    (i32::from(done) + 1..)
                        .zip(items)
                        .for_each(|(index, &item)| _ = table.set(Value::whole(index), item));
                });
            }
            Op::JoinAll { first, count } => {
                self.scratch.clear();
                let fits = |&piece: &Value| {
                    self.scratch.len() <= LONGEST_TEXT && self.heap.write(piece, &mut self.scratch)
                };
                if stack[at(first)..][..count.into()].iter().all(fits) {
                    self.thread.stack[at(first)] = self.joined()?;
                    self.thread.pc += u32::from(count) - 1;
                }
            }
            Op::ForStart { first, .. } => {
                for (offset, part) in ["initial value", "limit", "step"].into_iter().enumerate() {
                    let slot = &mut self.thread.stack[at(first) + offset];
                    *slot = Value::number(
                        self.heap
                            .as_number(*slot)
                            .ok_or_else(|| format!("'for' {part} must be a number"))?,
                    );
                }
                self.thread.pc -= 1;
            }
            other => unreachable!("the inner loop does all of {other:?}"),
        }
        Ok(None)
    }

    fn get(&mut self, hardware: &mut H, to: Register, mut table: Value, key: Value) -> Step {
        for _ in 0..MOST_HOPS {
            if let Some(text) = self.heap.as_text(table) {
                let place = self
                    .heap
                    .as_number(key)
                    .map(|number| number >> 16)
                    .map(|index| if index < 0 { index + text.len() as i32 } else { index - 1 });
                let letter = place.and_then(|place| text.get(usize::try_from(place).ok()?));
                return self
                    .store(to, letter.map_or(Value::NIL, |&letter| Value::character(letter)));
            }
            let value =
                self.heap.as_table(table).ok_or_else(|| self.misuse("index", table))?.get(key);
            match self.metamethod(table, "__index").filter(|_| value.is_nil()) {
                None => return self.store(to, value),
                Some(handler) if handler.type_name() == "function" => {
                    return self.call_with(hardware, &[handler, table, key], self.one(to));
                }
                Some(parent) => (table, self.fuel) = (parent, self.fuel - TRAP_FUEL),
            }
        }
        Err("loop in __index".to_owned())
    }

    fn set(&mut self, hardware: &mut H, mut table: Value, key: Value, value: Value) -> Step {
        for _ in 0..MOST_HOPS {
            let old =
                self.heap.as_table(table).ok_or_else(|| self.misuse("index", table))?.get(key);
            match self.metamethod(table, "__newindex").filter(|_| old.is_nil()) {
                None if key.is_nil() => return Err("table index is nil".to_owned()),
                None => {
                    self.fuel -= self.heap.set(table, key, value) as i64;
                    return Ok(None);
                }
                Some(handler) if handler.type_name() == "function" => {
                    return self.call_with(
                        hardware,
                        &[handler, table, key, value],
                        Wanted::Nothing,
                    );
                }
                Some(parent) => (table, self.fuel) = (parent, self.fuel - TRAP_FUEL),
            }
        }
        Err("loop in __newindex".to_owned())
    }

    fn binary(
        &mut self,
        hardware: &mut H,
        op: Binary,
        to: Register,
        left: Value,
        right: Value,
    ) -> Step {
        self.scratch.clear();
        if op == Binary::Join
            && self.heap.write(left, &mut self.scratch)
            && self.heap.write(right, &mut self.scratch)
        {
            let text = self.joined()?;
            return self.store(to, text);
        }
        if let Some(number) = self
            .heap
            .as_number(left)
            .zip(self.heap.as_number(right))
            .and_then(|(a, b)| op.of_numbers(a, b))
        {
            return self.store(to, Value::number(number));
        }
        if let Some(handler) = self
            .metamethod(left, op.metamethod())
            .or_else(|| self.metamethod(right, op.metamethod()))
        {
            return self.call_with(hardware, &[handler, left, right], self.one(to));
        }
        let is_fine =
            self.heap.as_number(left).is_some() || (op == Binary::Join && left.is(Kind::Text));
        Err(self.misuse(
            if op == Binary::Join { "concatenate" } else { "perform arithmetic on" },
            if is_fine { right } else { left },
        ))
    }

    fn unary(&mut self, hardware: &mut H, op: Unary, to: Register, operand: Value) -> Step {
        let name = ["__unm", "", "__len", "__not", "__peek", "__peek2", "__peek4"][op as usize];
        if let Some(handler) = self.metamethod(operand, name) {
            return self.call_with(hardware, &[handler, operand, operand], self.one(to));
        }
        if op == Unary::Length {
            let length = self
                .heap
                .as_text(operand)
                .map(|text| text.len() as i32)
                .or_else(|| Some(self.heap.as_table(operand)?.border()));
            return self.store(
                to,
                Value::whole(length.ok_or_else(|| self.misuse("get length of", operand))?),
            );
        }
        let number = self
            .heap
            .as_number(operand)
            .ok_or_else(|| self.misuse("perform arithmetic on", operand))?;
        let byte = |offset: u16| hardware.read_byte(((number >> 16) as u16).wrapping_add(offset));
        let result = match op {
            Unary::Negate => number.wrapping_neg(),
            Unary::Peek => i32::from(byte(0)) << 16,
            Unary::Peek2 => i32::from_le_bytes([0, 0, byte(0), byte(1)]),
            Unary::Peek4 => i32::from_le_bytes([0, 1, 2, 3].map(byte)),
            _ => !number,
        };
        self.store(to, Value::number(result))
    }

    fn less(
        &mut self,
        hardware: &mut H,
        [left, right]: [Value; 2],
        or_equal: bool,
        when: bool,
        target: u32,
    ) -> Step {
        if let Some((a, b)) = self.heap.as_text(left).zip(self.heap.as_text(right)) {
            let (order, length) = (a.cmp(b), a.len().min(b.len()));
            self.fuel -= length as i64 / 32;
            self.decide(if or_equal { order.is_le() } else { order.is_lt() }, when, target);
            return Ok(None);
        }
        let mut either =
            |name| self.metamethod(left, name).or_else(|| self.metamethod(right, name));
        match (either("__le").filter(|_| or_equal), either("__lt")) {
            (None, Some(less)) if or_equal => {
                self.call_with(hardware, &[less, right, left], Wanted::Jump { when: !when, target })
            }
            (Some(handler), _) | (_, Some(handler)) => {
                self.call_with(hardware, &[handler, left, right], Wanted::Jump { when, target })
            }
            (None, None) => {
                Err(format!("attempt to compare {} with {}", left.type_name(), right.type_name()))
            }
        }
    }

    fn joined(&mut self) -> Result<Value, String> {
        self.fuel -= self.scratch.len() as i64 / 16;
        if self.scratch.len() > LONGEST_TEXT {
            Err("out of memory".to_owned())
        } else {
            Ok(self.heap.text(&self.scratch))
        }
    }

    fn decide(&mut self, truth: bool, when: bool, target: u32) {
        if truth == when {
            self.thread.pc = target;
        }
    }

    fn one(&self, to: Register) -> Wanted {
        Wanted::Values { at: (self.base() + usize::from(to)) as u32, count: 1 }
    }

    fn store(&mut self, to: Register, value: Value) -> Step {
        let at = self.base() + usize::from(to);
        self.thread.stack[at] = value;
        Ok(None)
    }
}
