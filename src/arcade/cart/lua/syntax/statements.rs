//! Statements, with the shorthand `if` and `while` that end with their line.

use super::expressions::{binary, field};
use super::lexer::Token;
use super::tree::{Block, Expression, Statement};
use super::{Parser, Result};
use crate::arcade::cart::lua::fixed;

impl<'a> Parser<'a> {
    pub(super) fn block(&mut self) -> Result<Block<'a>> {
        self.scoped(false, Self::statements)
    }

    fn scoped<T>(
        &mut self,
        is_line_bound: bool,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let around = (
            self.scope.len(),
            self.depth,
            std::mem::replace(&mut self.is_line_bound, is_line_bound),
        );
        self.deepen()?;
        let parsed = parse(self)?;
        self.scope.truncate(around.0);
        (self.depth, self.is_line_bound) = (around.1, around.2);
        Ok(parsed)
    }

    fn is_at_block_end(&self) -> bool {
        matches!(self.peek(), Token::End | Token::Word("end" | "else" | "elseif" | "until"))
            || (self.is_line_bound && self.is_at_new_line())
    }

    fn statements(&mut self) -> Result<Block<'a>> {
        let mut block = Vec::new();
        while !self.is_at_block_end() {
            let line = self.line();
            if self.accept("return") {
                let values = if self.is_at_block_end() || self.word() == ";" {
                    Vec::new()
                } else {
                    self.expressions()?
                };
                self.accept(";");
                block.push((line, Statement::Return(values)));
                break;
            }
            if !self.accept(";") {
                block.push((line, self.statement()?));
            }
        }
        Ok(block)
    }

    fn statement(&mut self) -> Result<Statement<'a>> {
        let (line, word) = (self.line(), self.word());
        let parse = match word {
            "if" => Self::conditional,
            "while" => Self::while_loop,
            "for" => Self::for_loop,
            "local" => Self::local,
            "function" => Self::named_function,
            "do" => |parser: &mut Self, line| parser.block_to_end("do", line).map(Statement::Do),
            "repeat" => Self::repeat_loop,
            "break" => |_: &mut Self, _| Ok(Statement::Break),
            "goto" => |parser: &mut Self, _| parser.name().map(Statement::Goto),
            "::" => |parser: &mut Self, _| {
                let name = parser.name()?;
                parser.expect("::").map(|()| Statement::Label(name))
            },
            "?" => return self.print().map(Statement::Call),
            _ => return self.assignment_or_call(),
        };
        self.next += 1;
        parse(self, line)
    }

    fn block_to_end(&mut self, opener: &str, line: u32) -> Result<Block<'a>> {
        let block = self.block()?;
        self.close("end", opener, line).map(|()| block)
    }

    /// A condition, and whether it is shorthand's: in brackets, with its body after it on the line.
    fn condition(&mut self) -> Result<(Expression<'a>, bool)> {
        if self.is_bracket_before_bracketed_body() {
            self.next += 1;
            let condition = self.expression()?;
            return self.expect(")").map(|()| (condition, true));
        }
        let opens = self.word() == "(";
        let condition = self.expression()?;
        let closes = self.tokens[self.next - 1].token == Token::Word(")");
        Ok((
            condition,
            opens && closes && !matches!(self.word(), "then" | "do") && !self.is_at_new_line(),
        ))
    }

    /// `if (a) (f or g)()`, where the body would otherwise be read as a call of the condition.
    fn is_bracket_before_bracketed_body(&self) -> bool {
        let (mut open, ahead) = (0, &self.tokens[self.next..]);
        let closer = ahead.iter().position(|lexeme| {
            open += i32::from(lexeme.token == Token::Word("("))
                - i32::from(lexeme.token == Token::Word(")"));
            open <= 0
        });
        let Some(after) = closer.filter(|_| self.word() == "(").map(|closer| closer + 1) else {
            return false;
        };
        let mut line = ahead[after..]
            .iter()
            .take_while(|lexeme| !lexeme.starts_line || lexeme.token == Token::Word("then"));
        let keyword = line.find(|lexeme| {
            matches!(lexeme.token, Token::Word("then" | "do" | "if" | "while" | "for"))
        });
        *self.peek_at(after) == Token::Word("(")
            && !keyword.is_some_and(|lexeme| matches!(lexeme.token, Token::Word("then" | "do")))
    }

    fn conditional(&mut self, line: u32) -> Result<Statement<'a>> {
        let (condition, is_short) = self.condition()?;
        let mut next = Some((line, condition));
        let mut branches = Vec::new();
        let continues =
            |parser: &mut Self, word| !(is_short && parser.is_at_new_line()) && parser.accept(word);
        while let Some((line, condition)) = next {
            if !self.accept("then") && !self.accept("do") && !is_short {
                return self.fail("'then' expected");
            }
            branches.push((line, condition, self.scoped(is_short, Self::statements)?));
            next = if continues(self, "elseif") {
                Some((self.line(), self.expression()?))
            } else {
                None
            };
        }
        let otherwise = if continues(self, "else") {
            self.scoped(is_short, Self::statements)?
        } else {
            Vec::new()
        };
        if !is_short {
            self.close("end", "if", line)?;
        }
        Ok(Statement::If(branches, otherwise))
    }

    fn while_loop(&mut self, line: u32) -> Result<Statement<'a>> {
        let (condition, is_short) = self.condition()?;
        if is_short {
            return Ok(Statement::While(condition, self.scoped(true, Self::statements)?));
        }
        self.expect("do")?;
        Ok(Statement::While(condition, self.block_to_end("while", line)?))
    }

    fn repeat_loop(&mut self, line: u32) -> Result<Statement<'a>> {
        self.scoped(false, |parser| {
            let block = parser.statements()?;
            parser.close("until", "repeat", line)?;
            Ok(Statement::Repeat(block, parser.expression()?))
        })
    }

    fn for_loop(&mut self, line: u32) -> Result<Statement<'a>> {
        let names = self.names()?;
        let is_numeric = names.len() == 1 && self.accept("=");
        if !is_numeric {
            self.expect("in")?;
        }
        let mut values = self.expressions()?;
        match values.len() {
            2 if is_numeric => values.push(Expression::Number(fixed::ONE)),
            1 | 4.. if is_numeric => {
                return self.fail("a start, a limit and perhaps a step expected");
            }
            _ => {}
        }
        self.expect("do")?;
        self.scoped(false, |parser| {
            let variables =
                names.into_iter().map(|name| parser.declare(name)).collect::<Result<Vec<_>>>()?;
            let block = parser.block_to_end("for", line)?;
            Ok(if is_numeric {
                Statement::For(variables[0], values, block)
            } else {
                Statement::ForIn(variables, values, block)
            })
        })
    }

    fn names(&mut self) -> Result<Vec<&'a [u8]>> {
        let mut names = vec![self.name()?];
        while self.accept(",") {
            names.push(self.name()?);
        }
        Ok(names)
    }

    fn local(&mut self, _: u32) -> Result<Statement<'a>> {
        if self.accept("function") {
            let name = self.name()?;
            return Ok(Statement::LocalFunction(self.declare(name)?, self.function(false)?));
        }
        let names = self.names()?;
        let values = match self.word().strip_suffix('=').and_then(binary) {
            Some((op, _)) if names.len() == 1 && !self.is_at_infix(0) => {
                self.next += 1;
                vec![Expression::Binary(
                    op,
                    self.variable(names[0]).into(),
                    self.expression()?.into(),
                )]
            }
            _ if self.accept("=") => self.expressions()?,
            _ => Vec::new(),
        };
        Ok(Statement::Local(
            names.into_iter().map(|name| self.declare(name)).collect::<Result<_>>()?,
            values,
        ))
    }

    fn named_function(&mut self, _: u32) -> Result<Statement<'a>> {
        let name = self.name()?;
        let (mut target, mut links, mut is_method) = (self.variable(name), 0, false);
        while !is_method && matches!(self.word(), "." | ":") {
            is_method = self.word() == ":";
            self.next += 1;
            (target, links) = (field(target.extendable(links), self.name()?), links + 1);
        }
        Ok(Statement::Assign(vec![target], vec![self.function(is_method)?]))
    }

    fn assignment_or_call(&mut self) -> Result<Statement<'a>> {
        let mut targets = vec![self.suffixed()?];
        while self.accept(",") {
            targets.push(self.suffixed()?);
        }
        let are_places = targets
            .iter()
            .all(|target| matches!(target, Expression::Local(..) | Expression::Index(..)));
        match self.word().strip_suffix('=').and_then(binary) {
            _ if are_places && self.accept("=") => {
                Ok(Statement::Assign(targets, self.expressions()?))
            }
            Some((op, _)) if are_places && targets.len() == 1 && !self.is_at_infix(0) => {
                self.next += 1;
                Ok(Statement::Update(targets.remove(0), op, self.expression()?))
            }
            _ if matches!(targets[..], [Expression::Call { .. }]) => {
                Ok(Statement::Call(targets.remove(0)))
            }
            _ => self.fail("syntax error"),
        }
    }
}
