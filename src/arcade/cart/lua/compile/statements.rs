//! Code for statements.

use super::expressions::Lvalue;
use super::{Compiler, Goto, VariableSlot};
use crate::arcade::cart::lua::op::{ALL, Binary, Op};
use crate::arcade::cart::lua::syntax::tree::{Block, Expression, Statement, Variable};
use crate::arcade::cart::lua::syntax::{Result, SyntaxError};
use crate::arcade::cart::p8scii;

/// The label at the end of each loop. No program can name it.
pub const BREAK: &[u8] = b"break";

fn is_empty(block: &Block<'_>) -> bool {
    block.iter().all(|(_, statement)| match statement {
        Statement::Do(inner) => is_empty(inner),
        other => matches!(other, Statement::Label(_)),
    })
}

/// Whether it calls nothing, metamethods aside.
fn only_reads(expression: &Expression<'_>) -> bool {
    match expression {
        Expression::Call { .. } | Expression::Table(_) | Expression::Chain(_) => false,
        Expression::Unary(_, inner) | Expression::Single(inner) => only_reads(inner),
        Expression::Index(left, right)
        | Expression::Binary(_, left, right)
        | Expression::Compare(_, left, right)
        | Expression::Logic { left, right, .. } => only_reads(left) && only_reads(right),
        _ => true,
    }
}

impl<'a> Compiler<'a, '_> {
    pub(super) fn block(&mut self, block: &Block<'a>) -> Result<()> {
        self.scoped(|compiler| compiler.statements(block))
    }

    fn scoped(&mut self, compile: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let unit = &self.current;
        let (locals, free, labels, start) =
            (unit.locals.len(), unit.free, unit.labels.len(), self.here());
        compile(self)?;
        let unit = &mut self.current;
        unit.locals.truncate(locals);
        unit.labels.truncate(labels);
        unit.free = free;
        unit.gotos
            .iter_mut()
            .rev()
            .take_while(|goto| goto.at >= start)
            .for_each(|goto| goto.locals = locals);
        Ok(())
    }

    fn statements(&mut self, block: &Block<'a>) -> Result<()> {
        let (start, locals) = (self.here(), self.current.locals.len());
        let last_deed =
            block.iter().rposition(|(_, statement)| !matches!(statement, Statement::Label(_)));
        for (index, (line, statement)) in block.iter().enumerate() {
            self.line = *line;
            match statement {
                Statement::Label(name) => {
                    // At the end of its block, the block's locals are out of scope already.
                    let locals =
                        if Some(index) > last_deed { locals } else { self.current.locals.len() };
                    self.label(name, start, locals)?;
                    self.current.labels.push((name, self.here()));
                }
                // A later label in this block hides an earlier one outside it.
                Statement::Goto(name) => {
                    let is_ahead = || {
                        block[index..].iter().any(
                            |(_, later)| matches!(later, Statement::Label(label) if label == name),
                        )
                    };
                    match self.current.labels.iter().rfind(|label| label.0 == *name) {
                        Some(&(_, target)) if target >= start || !is_ahead() => {
                            self.go_back(target, target == self.here());
                        }
                        _ => self.goto(name),
                    }
                }
                _ => self.statement(statement)?,
            }
        }
        Ok(())
    }

    fn go_back(&mut self, target: u32, is_idle: bool) {
        if is_idle {
            self.emit(Op::Idle);
        }
        self.emit(Op::Loop { target });
    }

    fn goto(&mut self, label: &'a [u8]) {
        let at = self.emit(Op::Jump { target: 0 });
        self.current.gotos.push(Goto {
            label,
            at,
            line: self.line,
            locals: self.current.locals.len(),
        });
    }

    /// Patches the pending gotos to it that come after `start`.
    fn label(&mut self, name: &[u8], start: u32, locals: usize) -> Result<()> {
        let first = self.current.gotos.partition_point(|goto| goto.at < start);
        let gotos: Vec<_> =
            self.current.gotos.extract_if(first.., |goto| goto.label == name).collect();
        if let Some(goto) = gotos.iter().find(|goto| goto.locals < locals) {
            let message = format!("goto {} jumps into the scope of a local", p8scii::decode(name));
            return Err(SyntaxError { line: goto.line, message });
        }
        self.land(gotos.iter().map(|goto| goto.at));
        Ok(())
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Result<()> {
        let (free, start) = (self.current.free, self.here());
        match statement {
            Statement::Local(variables, values) => {
                self.push_list(values, variables.len() as u8)?;
                (free..)
                    .zip(variables)
                    .for_each(|(register, &variable)| self.declare(variable, register));
                return Ok(());
            }
            Statement::LocalFunction(variable, function) => {
                self.push(&Expression::Nil)?;
                self.declare(*variable, free);
                return self.assign_one(&Expression::Local(*variable, b""), function);
            }
            Statement::Assign(targets, values) => self.assign(targets, values)?,
            Statement::Update(target, op, value) => self.update(target, *op, value)?,
            Statement::Call(call) => self.many(call, 0, false)?,
            Statement::Do(block) => self.block(block)?,
            Statement::If(branches, otherwise) => self.conditional(branches, otherwise)?,
            Statement::Return(values) => self.give_back(values)?,
            Statement::Break => self.goto(BREAK),
            Statement::Goto(_) | Statement::Label(_) => unreachable!("their block compiles them"),
            Statement::While(..)
            | Statement::Repeat(..)
            | Statement::For(..)
            | Statement::ForIn(..) => {
                self.scoped(|compiler| compiler.repetition(statement))?;
                self.label(BREAK, start, 0)?;
            }
        }
        self.current.free = free;
        Ok(())
    }

    fn repetition(&mut self, statement: &Statement<'a>) -> Result<()> {
        let (first, start, line) = (self.current.free, self.here(), self.line);
        match statement {
            Statement::While(condition, block) => {
                let exits = self.jump_if(condition, false)?;
                self.block(block)?;
                self.go_back(start, is_empty(block) && only_reads(condition));
                self.land(exits);
            }
            Statement::Repeat(block, condition) => {
                self.statements(block)?;
                let exits = self.jump_if(condition, true)?;
                self.go_back(start, is_empty(block) && only_reads(condition));
                self.land(exits);
            }
            Statement::For(variable, values, block) => {
                values.iter().try_for_each(|value| self.push(value).map(drop))?;
                let entry = self.emit(Op::ForStart { first, target: 0 });
                self.loop_body(&[*variable], block)?;
                self.emit(Op::ForStep { first, target: entry + 1 });
                self.land([entry]);
            }
            Statement::ForIn(variables, values, block) => {
                self.push_list(values, 3)?;
                let entry = self.emit(Op::Jump { target: 0 });
                self.loop_body(variables, block)?;
                self.land([entry]);
                self.line = line;
                if variables.len() <= 2 {
                    self.emit(Op::Iterate { first, target: entry + 1 });
                } else {
                    (first..first + 3)
                        .for_each(|from| _ = self.emit(Op::Move { to: from + 3, from }));
                }
                self.emit(Op::Call {
                    function: first + 3,
                    arguments: 2,
                    results: variables.len() as u8,
                    is_tail: false,
                });
                self.emit(Op::Iterated { first, target: entry + 1 });
            }
            _ => unreachable!("it is no loop"),
        }
        Ok(())
    }

    fn loop_body(&mut self, variables: &[Variable], block: &Block<'a>) -> Result<()> {
        let first = self.reserve(variables.len())?;
        (first..).zip(variables).for_each(|(register, &variable)| self.declare(variable, register));
        self.block(block)
    }

    fn conditional(
        &mut self,
        branches: &[(u32, Expression<'a>, Block<'a>)],
        otherwise: &Block<'a>,
    ) -> Result<()> {
        let mut exits = Vec::new();
        for (index, (line, condition, block)) in branches.iter().enumerate() {
            self.line = *line;
            let skips = self.jump_if(condition, false)?;
            self.block(block)?;
            if index + 1 < branches.len() || !otherwise.is_empty() {
                exits.push(self.emit(Op::Jump { target: 0 }));
            }
            self.land(skips);
        }
        self.block(otherwise)?;
        self.land(exits);
        Ok(())
    }

    fn give_back(&mut self, values: &[Expression<'a>]) -> Result<()> {
        let first = self.current.free;
        let op = match values {
            [call @ Expression::Call { .. }] => {
                self.many(call, ALL, true).map(|()| Op::Return { first, count: ALL })?
            }
            [local @ Expression::Local(..)] => Op::Return { first: self.operand(local)?, count: 1 },
            _ => Op::Return { first, count: self.push_list(values, ALL)? },
        };
        self.emit(op);
        Ok(())
    }

    fn assign_one(&mut self, target: &Expression<'a>, value: &Expression<'a>) -> Result<()> {
        let free = self.current.free;
        match self.place(target, Self::operand)? {
            Lvalue::Variable(VariableSlot::Register(to)) => self.compute(value, to)?,
            place => {
                let from = self.operand(value)?;
                self.write(place, from);
                self.blame_table(target);
            }
        }
        self.current.free = free;
        Ok(())
    }

    fn assign(&mut self, targets: &[Expression<'a>], values: &[Expression<'a>]) -> Result<()> {
        if let ([target], [value]) = (targets, values) {
            return self.assign_one(target, value);
        }
        // Copies, since one target may be another's table or key.
        let places = targets
            .iter()
            .map(|target| self.place(target, Self::push))
            .collect::<Result<Vec<_>>>()?;
        let first = self.reserve(targets.len())?;
        self.current.free = first;
        self.push_list(values, targets.len() as u8)?;
        for (index, (place, target)) in places.into_iter().zip(targets).enumerate().rev() {
            self.write(place, first + index as u8);
            self.blame_table(target);
        }
        Ok(())
    }

    fn update(
        &mut self,
        target: &Expression<'a>,
        op: Binary,
        value: &Expression<'a>,
    ) -> Result<()> {
        let place = self.place(target, Self::operand)?;
        if let Lvalue::Variable(VariableSlot::Register(own)) = place {
            return self.binary(op, own, own, value);
        }
        let register = self.reserve(1)?;
        self.read(place, register);
        self.blame_table(target);
        self.binary(op, register, register, value)?;
        self.write(place, register);
        Ok(())
    }
}
