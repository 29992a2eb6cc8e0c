//! Code for expressions.

use super::{Compiler, VariableSlot};
use crate::arcade::cart::lua::op::{ALL, Binary, Op, Register, Unary};
use crate::arcade::cart::lua::syntax::Result;
use crate::arcade::cart::lua::syntax::tree::{Comparison, Expression};
use crate::arcade::cart::lua::{GLOBALS, Value};
use crate::arcade::cart::p8scii;

/// How many of a table's values wait in registers at once.
const BATCH: u8 = 40;

/// Somewhere that can be read and written, with its table and key worked out.
#[derive(Clone, Copy)]
pub(super) enum Lvalue {
    Variable(VariableSlot),
    Global(u32),
    Field(Register, u32),
    Index(Register, Register),
}

fn has_many(expression: &Expression<'_>) -> bool {
    matches!(expression, Expression::Call { .. } | Expression::Varargs)
}

fn describe(expression: &Expression<'_>) -> Option<String> {
    let (role, name) = match expression {
        Expression::Local(_, name) => ("local", *name),
        Expression::Index(table, key) if let Expression::Text(name) = &**key => {
            (if matches!(**table, Expression::Globals) { "global" } else { "field" }, &name[..])
        }
        Expression::Chain(links) => return describe(links.last()?),
        _ => return None,
    };
    Some(format!("{role} '{}'", p8scii::decode(name)))
}

impl<'a> Compiler<'a, '_> {
    /// Into a new register.
    pub(super) fn push(&mut self, expression: &Expression<'a>) -> Result<Register> {
        let to = self.current.free;
        match expression {
            Expression::Call { .. } | Expression::Varargs => self.many(expression, 1, false)?,
            Expression::Table(fields) => self.table(fields)?,
            Expression::Single(inner) => _ = self.push(inner)?,
            Expression::Chain(links) => {
                for link in links {
                    self.current.free = to;
                    self.push(link)?;
                }
            }
            // A link pushes its first operand first, into the register that the last link filled.
            Expression::Previous => {}
            Expression::Binary(Binary::Join, ..) => self.join(expression)?,
            Expression::Logic { stops_at, left, right } => {
                // In `a and b or c`, a false `a` need not be kept.
                let (skips, left) = match &**left {
                    Expression::Logic { stops_at: false, left: test, right: value }
                        if *stops_at =>
                    {
                        (self.jump_if(test, false)?, value)
                    }
                    _ => (Vec::new(), left),
                };
                self.push(left)?;
                let done = self.emit(Op::Test { value: to, when: *stops_at, target: 0 });
                self.land(skips);
                self.current.free = to;
                self.push(right)?;
                self.land([done]);
            }
            _ => self.compute(expression, to)?,
        }
        self.current.free = to;
        self.reserve(1)
    }

    /// In a local's own register, or else a new one.
    pub(super) fn operand(&mut self, expression: &Expression<'a>) -> Result<Register> {
        match expression {
            Expression::Local(variable, _)
                if let VariableSlot::Register(register) = self.home(*variable)? =>
            {
                Ok(register)
            }
            _ => self.push(expression),
        }
    }

    /// Into any register, which is written only once all else has been read.
    pub(super) fn compute(&mut self, expression: &Expression<'a>, to: Register) -> Result<()> {
        let free = self.current.free;
        match expression {
            _ if let Some(value) = self.constant(expression) => self.load(value, to),
            Expression::Local(..) | Expression::Index(..) => {
                let place = self.place(expression, Self::operand)?;
                self.read(place, to);
                self.blame_table(expression);
            }
            Expression::Function(body) => {
                let function = self.function(body)?;
                self.emit(Op::Closure { to, function });
            }
            Expression::Unary(op, operand) => {
                let from = self.operand(operand)?;
                self.emit(Op::Unary { op: *op, to, from });
            }
            Expression::Binary(op, left, right) if *op != Binary::Join => {
                let left = self.operand(left)?;
                self.binary(*op, to, left, right)?;
            }
            Expression::Compare(..) => {
                let if_true = self.jump_if(expression, true)?;
                self.load(false.into(), to);
                let done = self.emit(Op::Jump { target: 0 });
                self.land(if_true);
                self.load(true.into(), to);
                self.land([done]);
            }
            _ => {
                let from = self.push(expression)?;
                self.emit(Op::Move { to, from });
            }
        }
        self.current.free = free;
        Ok(())
    }

    pub(super) fn binary(
        &mut self,
        op: Binary,
        to: Register,
        left: Register,
        right: &Expression<'a>,
    ) -> Result<()> {
        let op = match (op, right) {
            (Binary::Add, &Expression::Number(right)) => Op::AddNumber { to, left, right },
            (Binary::Subtract, &Expression::Number(right)) => {
                Op::SubtractNumber { to, left, right }
            }
            (Binary::Multiply, &Expression::Number(right)) => {
                Op::MultiplyNumber { to, left, right }
            }
            (_, &Expression::Number(right)) => Op::BinaryNumber { op, to, left, right },
            (Binary::Add, _) => Op::Add { to, left, right: self.operand(right)? },
            (Binary::Subtract, _) => Op::Subtract { to, left, right: self.operand(right)? },
            (Binary::Multiply, _) => Op::Multiply { to, left, right: self.operand(right)? },
            _ => Op::Binary { op, to, left, right: self.operand(right)? },
        };
        self.emit(op);
        Ok(())
    }

    /// Returns the jumps that are taken if its truth is `when`. Otherwise it falls through.
    pub(super) fn jump_if(&mut self, expression: &Expression<'a>, when: bool) -> Result<Vec<u32>> {
        let free = self.current.free;
        let op = match expression {
            Expression::Unary(Unary::Not, inner) => return self.jump_if(inner, !when),
            Expression::Single(inner) => return self.jump_if(inner, when),
            Expression::Logic { stops_at, left, right } => {
                let mut early = self.jump_if(left, *stops_at)?;
                let late = self.jump_if(right, when)?;
                if *stops_at != when {
                    self.land(early.drain(..));
                }
                early.extend(late);
                return Ok(early);
            }
            Expression::Compare(comparison, left, right) => {
                self.comparison(*comparison, left, right, when)?
            }
            _ => Op::Test { value: self.operand(expression)?, when, target: 0 },
        };
        self.current.free = free;
        Ok(vec![self.emit(op)])
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        left: &Expression<'a>,
        right: &Expression<'a>,
        when: bool,
    ) -> Result<Op> {
        use Comparison::*;
        let (left, target, or_equal) =
            (self.operand(left)?, 0, matches!(comparison, AtMost | AtLeast));
        let when = when != (comparison == Unequal);
        Ok(match (comparison, right) {
            (Equal | Unequal, _) => match self.constant(right).filter(|&value| value != GLOBALS) {
                Some(value) => {
                    Op::EqualConstant { left, kind: value.kind(), bits: value.bits(), when, target }
                }
                None => Op::Equal { left, right: self.operand(right)?, when, target },
            },
            (Less | AtMost, &Expression::Number(right)) => {
                Op::LessNumber { left, right, or_equal, when, target }
            }
            (Greater | AtLeast, &Expression::Number(right)) => {
                Op::GreaterNumber { left, right, or_equal, when, target }
            }
            (Less | AtMost, _) => {
                Op::Less { left, right: self.operand(right)?, or_equal, when, target }
            }
            (Greater | AtLeast, _) => {
                Op::Less { left: self.operand(right)?, right: left, or_equal, when, target }
            }
        })
    }

    /// Pushes `wanted` values, or with [`ALL`] as many as there are. Returns how many that is.
    pub(super) fn push_list(&mut self, list: &[Expression<'a>], wanted: u8) -> Result<u8> {
        let first = self.current.free;
        for (place, expression) in list.iter().enumerate() {
            if place + 1 < list.len() || !has_many(expression) {
                self.push(expression)?;
            } else if wanted == ALL {
                return self.many(expression, ALL, false).map(|()| ALL);
            } else {
                let count = usize::from(wanted).saturating_sub(place);
                self.many(expression, count as u8, false)?;
                self.reserve(count)?;
            }
        }
        if wanted != ALL {
            while self.current.free - first < wanted {
                self.push(&Expression::Nil)?;
            }
            self.current.free = first + wanted;
        }
        Ok(self.current.free - first)
    }

    /// A call or `...`, with its values from the first free register on. It reserves none.
    pub(super) fn many(
        &mut self,
        expression: &Expression<'a>,
        results: u8,
        is_tail: bool,
    ) -> Result<()> {
        let function = self.current.free;
        let Expression::Call { line, callee, method, arguments } = expression else {
            self.emit(Op::Varargs { to: function, count: results });
            return Ok(());
        };
        self.line = *line;
        if let Some(method) = method {
            let (table, name) = (self.operand(callee)?, self.heap.text(method).bits());
            self.emit(Op::Method { to: function, table, name });
            self.blame(describe(callee));
            self.current.free = function;
            self.reserve(2)?;
        } else {
            self.push(callee)?;
        }
        let arguments = self.push_list(arguments, ALL)?.saturating_add(method.is_some().into());
        self.line = *line;
        self.emit(Op::Call { function, arguments, results, is_tail });
        self.blame(
            method
                .map(|name| format!("method '{}'", p8scii::decode(name)))
                .or_else(|| describe(callee)),
        );
        self.current.free = function;
        Ok(())
    }

    fn table(&mut self, fields: &[(Option<Expression<'a>>, Expression<'a>)]) -> Result<()> {
        let keyed = fields.iter().filter(|(key, _)| key.is_some()).count();
        let is_open = fields.last().is_some_and(|(key, value)| key.is_none() && has_many(value));
        let (Ok(array), Ok(others)) =
            (i16::try_from(fields.len() - keyed - usize::from(is_open)), u16::try_from(keyed))
        else {
            return self.fail("too many items in a table");
        };
        let (table, mut done) = (self.reserve(1)?, 0);
        self.emit(Op::NewTable { to: table, array: array as u16, others });
        for (index, (key, value)) in fields.iter().enumerate() {
            let (free, is_last) = (self.current.free, index + 1 == fields.len());
            match key {
                Some(key) => {
                    let place = self.keyed(table, key, Self::operand)?;
                    let from = self.operand(value)?;
                    self.write(place, from);
                    self.current.free = free;
                }
                None if is_last && is_open => self.many(value, ALL, false)?,
                None => _ = self.push(value)?,
            }
            let count = if is_last && is_open { ALL } else { self.current.free - table - 1 };
            if count >= BATCH || (is_last && count > 0) {
                self.emit(Op::SetList { table, count, done });
                (done, self.current.free) = (done + u16::from(count), table + 1);
            }
        }
        Ok(())
    }

    fn join(&mut self, mut rest: &Expression<'a>) -> Result<()> {
        let first = self.current.free;
        while let Expression::Binary(Binary::Join, left, right) = rest
            && self.current.free - first < BATCH
        {
            self.push(left)?;
            rest = right;
        }
        let last = self.push(rest)?;
        self.emit(Op::JoinAll { first, count: last - first + 1 });
        for to in (first..last).rev() {
            self.emit(Op::Binary { op: Binary::Join, to, left: to, right: to + 1 });
        }
        Ok(())
    }

    /// `hold` puts its table and its key in registers.
    pub(super) fn place(
        &mut self,
        target: &Expression<'a>,
        hold: fn(&mut Self, &Expression<'a>) -> Result<Register>,
    ) -> Result<Lvalue> {
        match target {
            Expression::Local(variable, _) => self.home(*variable).map(Lvalue::Variable),
            Expression::Index(table, key) => match (&**table, &**key) {
                (Expression::Globals, Expression::Text(name)) => {
                    Ok(Lvalue::Global(self.heap.text(name).bits()))
                }
                _ => {
                    let table = hold(self, table)?;
                    self.keyed(table, key, hold)
                }
            },
            _ => unreachable!("the parser lets nothing else be assigned to"),
        }
    }

    fn keyed(
        &mut self,
        table: Register,
        key: &Expression<'a>,
        hold: fn(&mut Self, &Expression<'a>) -> Result<Register>,
    ) -> Result<Lvalue> {
        Ok(match key {
            Expression::Text(name) => Lvalue::Field(table, self.heap.text(name).bits()),
            _ => Lvalue::Index(table, hold(self, key)?),
        })
    }

    pub(super) fn read(&mut self, place: Lvalue, to: Register) {
        self.emit(match place {
            Lvalue::Variable(VariableSlot::Register(from)) => Op::Move { to, from },
            Lvalue::Variable(VariableSlot::Cell(cell)) => Op::GetCell { to, cell },
            Lvalue::Variable(VariableSlot::Captured(index)) => Op::GetCaptured { to, index },
            Lvalue::Global(name) => Op::GetGlobal { to, name },
            Lvalue::Field(table, name) => Op::GetField { to, table, name },
            Lvalue::Index(table, key) => Op::Get { to, table, key },
        });
    }

    pub(super) fn write(&mut self, place: Lvalue, from: Register) {
        self.emit(match place {
            Lvalue::Variable(VariableSlot::Register(to)) => Op::Move { to, from },
            Lvalue::Variable(VariableSlot::Cell(cell)) => Op::SetCell { cell, from },
            Lvalue::Variable(VariableSlot::Captured(index)) => Op::SetCaptured { index, from },
            Lvalue::Global(name) => Op::SetGlobal { name, from },
            Lvalue::Field(table, name) => Op::SetField { table, name, from },
            Lvalue::Index(table, key) => Op::Set { table, key, from },
        });
    }

    /// Notes what the last instruction indexes, if it does.
    pub(super) fn blame_table(&mut self, expression: &Expression<'a>) {
        if let Expression::Index(table, _) = expression {
            self.blame(describe(table));
        }
    }

    fn blame(&mut self, subject: Option<String>) {
        let at = self.here() - 1;
        self.program
            .subjects
            .extend(subject.filter(|_| self.keeps_lines).map(|subject| (at, subject)));
    }

    fn constant(&mut self, expression: &Expression<'a>) -> Option<Value> {
        Some(match expression {
            Expression::Nil => Value::NIL,
            Expression::Truth(truth) => (*truth).into(),
            Expression::Number(number) => Value::number(*number),
            Expression::Text(text) => self.heap.text(text),
            Expression::Globals => GLOBALS,
            _ => return None,
        })
    }

    fn load(&mut self, value: Value, to: Register) {
        self.emit(Op::Load { to, kind: value.kind(), bits: value.bits() });
    }
}
