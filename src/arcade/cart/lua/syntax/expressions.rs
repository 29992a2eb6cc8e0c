//! Expressions, by precedence climbing.

use super::lexer::Token;
use super::tree::{Body, Comparison, Expression};
use super::{Parser, Result};
use crate::arcade::cart::lua::op::{Binary, Unary};

const UNARY_BINDING: u8 = 11;

enum Infix {
    Logic(bool),
    Compare(Comparison),
    Binary(Binary),
}

/// The operator, and its precedence.
fn infix(word: &str) -> Option<(Infix, u8)> {
    let compare = |comparison| Some((Infix::Compare(comparison), 3));
    match word {
        "or" => Some((Infix::Logic(true), 1)),
        "and" => Some((Infix::Logic(false), 2)),
        "==" => compare(Comparison::Equal),
        "~=" | "!=" => compare(Comparison::Unequal),
        "<" => compare(Comparison::Less),
        "<=" => compare(Comparison::AtMost),
        ">" => compare(Comparison::Greater),
        ">=" => compare(Comparison::AtLeast),
        _ => binary(word).map(|(op, binding)| (Infix::Binary(op), binding)),
    }
}

pub fn binary(word: &str) -> Option<(Binary, u8)> {
    Some(match word {
        "|" => (Binary::Or, 4),
        "^^" | "~" => (Binary::Xor, 5),
        "&" => (Binary::And, 6),
        "<<" => (Binary::ShiftLeft, 7),
        ">>" => (Binary::ShiftRight, 7),
        ">>>" => (Binary::ShiftRightLogically, 7),
        "<<>" => (Binary::RotateLeft, 7),
        ">><" => (Binary::RotateRight, 7),
        ".." => (Binary::Join, 8),
        "+" => (Binary::Add, 9),
        "-" => (Binary::Subtract, 9),
        "*" => (Binary::Multiply, 10),
        "/" => (Binary::Divide, 10),
        "\\" => (Binary::FloorDivide, 10),
        "%" => (Binary::Remainder, 10),
        "^" => (Binary::Power, 12),
        _ => return None,
    })
}

fn unary(word: &str) -> Option<Unary> {
    Some(match word {
        "-" => Unary::Negate,
        "not" => Unary::Not,
        "#" => Unary::Length,
        "~" => Unary::Invert,
        "@" => Unary::Peek,
        "%" => Unary::Peek2,
        "$" => Unary::Peek4,
        _ => return None,
    })
}

pub fn field<'a>(table: Expression<'a>, name: &[u8]) -> Expression<'a> {
    Expression::Index(table.into(), Expression::Text(name.to_vec()).into())
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expression<'a>> {
        self.tighter_than(0)
    }

    pub(super) fn expressions(&mut self) -> Result<Vec<Expression<'a>>> {
        let mut list = vec![self.expression()?];
        while self.accept(",") {
            list.push(self.expression()?);
        }
        Ok(list)
    }

    pub(super) fn is_at_infix(&self, ahead: usize) -> bool {
        matches!(self.peek_at(ahead), Token::Word(word) if infix(word).is_some())
    }

    fn tighter_than(&mut self, limit: u8) -> Result<Expression<'a>> {
        let depth = self.depth;
        self.deepen()?;
        let mut left = match unary(self.word()) {
            Some(op) => {
                self.next += 1;
                match (op, self.tighter_than(UNARY_BINDING)?) {
                    (Unary::Negate, Expression::Number(number)) => {
                        Expression::Number(number.wrapping_neg())
                    }
                    (_, operand) => Expression::Unary(op, operand.into()),
                }
            }
            None => self.simple()?,
        };
        let mut links = 0;
        while let Some((op, binding)) = infix(self.word()).filter(|&(_, binding)| binding > limit) {
            self.next += 1;
            (left, links) = (left.extendable(links), links + 1);
            let is_rightward = matches!(op, Infix::Binary(Binary::Join | Binary::Power));
            let right = self.tighter_than(binding - u8::from(is_rightward))?.into();
            left = match op {
                Infix::Logic(stops_at) => Expression::Logic { stops_at, left: left.into(), right },
                Infix::Compare(comparison) => Expression::Compare(comparison, left.into(), right),
                Infix::Binary(op) => Expression::Binary(op, left.into(), right),
            };
        }
        self.depth = depth;
        Ok(left)
    }

    fn simple(&mut self) -> Result<Expression<'a>> {
        let literal = match self.peek() {
            Token::Number(number) => Expression::Number(*number),
            Token::Text(text) => Expression::Text(text.clone()),
            Token::Word("nil") => Expression::Nil,
            Token::Word(word @ ("true" | "false")) => Expression::Truth(*word == "true"),
            Token::Word("...") if self.has_varargs => Expression::Varargs,
            Token::Word("...") => return self.fail("cannot use '...' outside a vararg function"),
            Token::Word("{") => return self.table(),
            Token::Word("?") => return self.print(),
            Token::Word("function") => {
                self.next += 1;
                return self.function(false);
            }
            _ => return self.suffixed(),
        };
        self.next += 1;
        Ok(literal)
    }

    pub(super) fn variable(&mut self, name: &'a [u8]) -> Expression<'a> {
        match self.resolve(name) {
            Some(variable) => Expression::Local(variable, name),
            None if name == b"_ENV" => Expression::Globals,
            None if is_always_in_scope(name) => field(Expression::Globals, name),
            None => field(self.variable(b"_ENV"), name),
        }
    }

    /// `?` and the rest of its line.
    pub(super) fn print(&mut self) -> Result<Expression<'a>> {
        let line = self.line();
        self.next += 1;
        let arguments =
            if self.is_at_new_line() { Vec::new() } else { self.within_line(Self::expressions)? };
        Ok(Expression::Call {
            line,
            callee: self.variable(b"print").into(),
            method: None,
            arguments,
        })
    }

    pub(super) fn within_line<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let was_bound = std::mem::replace(&mut self.is_line_bound, true);
        let parsed = parse(self);
        self.is_line_bound = was_bound;
        parsed
    }

    pub(super) fn suffixed(&mut self) -> Result<Expression<'a>> {
        let line = self.line();
        let mut left = match *self.peek() {
            Token::Name(name) => {
                self.next += 1;
                self.variable(name)
            }
            Token::Word("(") => {
                self.next += 1;
                let inner = self.expression()?;
                self.close(")", "(", line)?;
                Expression::Single(inner.into())
            }
            _ => return self.fail("unexpected symbol"),
        };
        for links in 0.. {
            left = match self.peek() {
                Token::Word("(") if self.is_line_bound && self.is_at_new_line() => break,
                Token::Word("(" | "{") | Token::Text(_) => {
                    self.call(left.extendable(links), None)?
                }
                Token::Word(".") => {
                    self.next += 1;
                    field(left.extendable(links), self.name()?)
                }
                Token::Word(":") => {
                    self.next += 1;
                    let method = self.name()?;
                    self.call(left.extendable(links), Some(method))?
                }
                Token::Word("[") => {
                    self.next += 1;
                    let key = self.expression()?;
                    self.close("]", "[", line)?;
                    Expression::Index(left.extendable(links).into(), key.into())
                }
                _ => break,
            };
        }
        Ok(left)
    }

    fn call(&mut self, callee: Expression<'a>, method: Option<&'a [u8]>) -> Result<Expression<'a>> {
        let line = self.line();
        let arguments = if matches!(self.peek(), Token::Word("{") | Token::Text(_)) {
            vec![self.simple()?]
        } else {
            self.expect("(")?;
            let arguments = if self.word() == ")" { Vec::new() } else { self.expressions()? };
            self.close(")", "(", line)?;
            arguments
        };
        Ok(Expression::Call { line, callee: callee.into(), method, arguments })
    }

    fn table(&mut self) -> Result<Expression<'a>> {
        let (line, mut fields) = (self.line(), Vec::new());
        self.next += 1;
        while self.word() != "}" {
            let key = match *self.peek() {
                Token::Name(_) if *self.peek_at(1) == Token::Word("=") => {
                    Some(Expression::Text(self.name()?.to_vec()))
                }
                Token::Word("[") => {
                    self.next += 1;
                    let key = self.expression()?;
                    self.expect("]")?;
                    Some(key)
                }
                _ => None,
            };
            if key.is_some() {
                self.expect("=")?;
            }
            fields.push((key, self.expression()?));
            if !self.accept(",") && !self.accept(";") {
                break;
            }
        }
        self.close("}", "{", line)?;
        Ok(Expression::Table(fields))
    }

    /// From its parameters on.
    pub(super) fn function(&mut self, is_method: bool) -> Result<Expression<'a>> {
        let (line, around) = (self.line(), (self.outer, self.has_varargs));
        (self.outer, self.has_varargs) = (self.scope.len(), false);
        let mut parameters = if is_method { vec![self.declare(b"self")?] } else { Vec::new() };
        self.expect("(")?;
        let mut wants_more = self.word() != ")";
        while wants_more {
            self.has_varargs = self.accept("...");
            if !self.has_varargs {
                let name = self.name()?;
                parameters.push(self.declare(name)?);
            }
            wants_more = !self.has_varargs && self.accept(",");
        }
        self.expect(")")?;
        let body = Body { parameters, has_varargs: self.has_varargs, block: self.block()? };
        self.close("end", "function", line)?;
        self.scope.truncate(self.outer);
        (self.outer, self.has_varargs) = around;
        Ok(Expression::Function(body.into()))
    }
}

/// The console declares its commonest functions as locals before a cart's code, so no `_ENV` hides them.
fn is_always_in_scope(name: &[u8]) -> bool {
    const NAMES: &str = "abs add atan2 band bnot bor bxor ceil chr circ circfill clip color cos del deli \
        fget fillp flr fset line lshr max memcpy memset mget mid min mset ord oval ovalfill pal palt \
        peek peek2 peek4 pget poke poke2 poke4 pset rect rectfill rnd rotl rotr sget shl shr sin spr \
        sqrt srand sset sspr sub t time tline tonum tostr";
    NAMES.split(' ').any(|known| known.as_bytes() == name)
}
