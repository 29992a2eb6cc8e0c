//! From a tree to register code. Locals take registers in order, and temporaries the ones above them. A
//! local that an inner function uses lives in a cell, so leaving a scope needs no instruction.

mod expressions;
mod statements;

use super::Heap;
use super::op::{Function, Op, Program, Register, UpvalueSource};
use super::syntax::tree::{Body, Variable};
use super::syntax::{self, Result, SyntaxError};

/// A call needs a few more above its arguments.
const MOST_REGISTERS: Register = 250;

struct Compiler<'a, 'h> {
    program: &'h mut Program,
    heap: &'h mut Heap,
    is_captured: Vec<bool>,
    /// The function being compiled, and those that enclose it.
    current: FunctionState<'a>,
    outer: Vec<FunctionState<'a>>,
    line: u32,
    keeps_lines: bool,
}

#[derive(Default)]
struct FunctionState<'a> {
    locals: Vec<(Variable, Register)>,
    captures: Vec<(Variable, UpvalueSource)>,
    /// The first register that is not in use.
    free: Register,
    /// The labels in scope, with their addresses.
    labels: Vec<(&'a [u8], u32)>,
    /// The gotos whose label has not been seen yet. A `break` is one.
    gotos: Vec<Goto<'a>>,
}

struct Goto<'a> {
    label: &'a [u8],
    at: u32,
    line: u32,
    /// How many locals were in scope.
    locals: usize,
}

/// Where a variable's value is.
#[derive(Clone, Copy)]
enum VariableSlot {
    Register(Register),
    Cell(Register),
    Captured(u8),
}

/// Adds a chunk to the program, and returns its function's index.
pub fn compile(
    source: &[u8],
    keeps_lines: bool,
    program: &mut Program,
    heap: &mut Heap,
) -> Result<u32> {
    let chunk = syntax::parse(source)?;
    let mut compiler = Compiler {
        program,
        heap,
        is_captured: chunk.is_captured,
        current: FunctionState::default(),
        outer: Vec::new(),
        line: 1,
        keeps_lines,
    };
    compiler.function(&chunk.body)
}

impl<'a> Compiler<'a, '_> {
    fn function(&mut self, body: &Body<'a>) -> Result<u32> {
        let (over, line) = (self.emit(Op::Jump { target: 0 }), self.line);
        self.outer.push(std::mem::take(&mut self.current));
        for &parameter in &body.parameters {
            let register = self.reserve(1)?;
            self.declare(parameter, register);
        }
        self.block(&body.block)?;
        self.emit(Op::Return { first: 0, count: 0 });
        let unit = std::mem::replace(&mut self.current, self.outer.pop().unwrap_or_default());
        if let Some(Goto { label, line, .. }) = unit.gotos.first() {
            let message = match *label {
                statements::BREAK => "break outside a loop".to_owned(),
                _ => format!(
                    "no visible label '{}' for goto",
                    crate::arcade::cart::p8scii::decode(label)
                ),
            };
            return Err(SyntaxError { line: *line, message });
        }
        self.land([over]);
        self.line = line;
        self.program.functions.push(Function {
            start: over + 1,
            cost: 4 + (self.here() - over) / 16,
            parameters: body.parameters.len() as u8,
            has_varargs: body.has_varargs,
            captures: unit.captures.into_iter().map(|(_, capture)| capture).collect(),
        });
        Ok(self.program.functions.len() as u32 - 1)
    }

    fn here(&self) -> u32 {
        self.program.code.len() as u32
    }

    /// Returns the instruction's address.
    fn emit(&mut self, op: Op) -> u32 {
        self.program.code.push(op);
        self.program.lines.push(if self.keeps_lines { self.line } else { 0 });
        self.here() - 1
    }

    /// Points these jumps at the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = u32>) {
        let here = self.here();
        for jump in jumps {
            match &mut self.program.code[jump as usize] {
                Op::Jump { target }
                | Op::Test { target, .. }
                | Op::Equal { target, .. }
                | Op::EqualConstant { target, .. }
                | Op::Less { target, .. }
                | Op::LessNumber { target, .. }
                | Op::GreaterNumber { target, .. }
                | Op::ForStart { target, .. } => *target = here,
                other => unreachable!("{other:?} does not jump forward"),
            }
        }
    }

    fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(SyntaxError { line: self.line, message: message.into() })
    }

    /// Returns the first of them.
    fn reserve(&mut self, count: usize) -> Result<Register> {
        let first = self.current.free;
        if usize::from(first) + count > MOST_REGISTERS.into() {
            return self.fail("function or expression too complex");
        }
        self.current.free += count as u8;
        Ok(first)
    }

    /// The register holds its first value.
    fn declare(&mut self, variable: Variable, register: Register) {
        self.current.locals.push((variable, register));
        if self.is_captured[variable.0] {
            self.emit(Op::NewCell { at: register });
        }
    }

    fn home(&mut self, variable: Variable) -> Result<VariableSlot> {
        let mut found = None;
        for unit in self.outer.iter_mut().chain([&mut self.current]) {
            let own = unit
                .locals
                .iter()
                .find(|local| local.0 == variable)
                .map(|local| UpvalueSource::Register(local.1));
            // Each function between the variable's and this one passes it on.
            let passed = found.map(|capture| {
                unit.captures.iter().position(|known| known.0 == variable).unwrap_or_else(|| {
                    unit.captures.push((variable, capture));
                    unit.captures.len() - 1
                })
            });
            found = match passed.map(u8::try_from) {
                Some(Ok(index)) => Some(UpvalueSource::Captured(index)),
                Some(Err(_)) => {
                    return Err(SyntaxError {
                        line: self.line,
                        message: "too many upvalues".to_owned(),
                    });
                }
                None => own,
            };
        }
        Ok(match found.expect("the parser resolved it") {
            UpvalueSource::Register(register) if self.is_captured[variable.0] => {
                VariableSlot::Cell(register)
            }
            UpvalueSource::Register(register) => VariableSlot::Register(register),
            UpvalueSource::Captured(index) => VariableSlot::Captured(index),
        })
    }
}
