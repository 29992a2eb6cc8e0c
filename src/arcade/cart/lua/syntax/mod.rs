//! From P8SCII source to a tree in which every name is resolved.

mod expressions;
mod lexer;
mod statements;
pub mod survey;
pub mod tree;

use lexer::{Lexeme, Token};
use tree::{Body, Variable};

/// Levels of nesting, as in Lua. Each `..` or `^` of a chain is one, since they group to the right.
const DEEPEST: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub line: u32,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, SyntaxError>;

pub struct Chunk<'a> {
    pub body: Body<'a>,
    /// For each variable, whether an inner function uses it.
    pub is_captured: Vec<bool>,
}

struct Parser<'a> {
    /// The last is the end.
    tokens: Vec<Lexeme<'a>>,
    next: usize,
    /// The variables in scope, the innermost last.
    scope: Vec<(&'a [u8], Variable)>,
    /// How many of them belong to the functions that enclose this one.
    outer: usize,
    has_varargs: bool,
    is_captured: Vec<bool>,
    /// In shorthand, which ends with its line.
    is_line_bound: bool,
    depth: u32,
}

pub fn parse(source: &[u8]) -> Result<Chunk<'_>> {
    let tokens = lexer::tokens(source)?;
    let mut parser = Parser {
        tokens,
        next: 0,
        scope: Vec::new(),
        outer: 0,
        has_varargs: true,
        is_captured: Vec::new(),
        is_line_bound: false,
        depth: 0,
    };
    // Globals are quicker to reach if `_ENV` is known never to change.
    let sets_environment = parser.tokens.array_windows().any(|[before, name, after]| {
        name.token == Token::Name(b"_ENV")
            && matches!(after.token, Token::Word("=" | ","))
            && !matches!(before.token, Token::Word("local" | "for" | "." | "{" | "("))
    });
    let mut block = Vec::new();
    if sets_environment {
        block.push((
            1,
            tree::Statement::Local(vec![parser.declare(b"_ENV")?], vec![tree::Expression::Globals]),
        ));
    }
    block.extend(parser.block()?);
    if *parser.peek() != Token::End {
        return parser.fail("<eof> expected");
    }
    Ok(Chunk {
        body: Body { parameters: Vec::new(), has_varargs: true, block },
        is_captured: parser.is_captured,
    })
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token<'a> {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)].token
    }

    /// The keyword or symbol that is next, or else nothing.
    fn word(&self) -> &'static str {
        if let Token::Word(word) = self.peek() { word } else { "" }
    }

    fn line(&self) -> u32 {
        self.tokens[self.next].line
    }

    fn is_at_new_line(&self) -> bool {
        self.tokens[self.next].starts_line
    }

    fn accept(&mut self, word: &str) -> bool {
        let is_next = self.word() == word;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.accept(word) { Ok(()) } else { self.fail(&format!("'{word}' expected")) }
    }

    /// An unclosed block is reported where it opened, since its end is only the file's.
    fn close(&mut self, word: &str, opener: &str, line: u32) -> Result<()> {
        if *self.peek() == Token::End {
            return Err(SyntaxError {
                line,
                message: format!("unclosed {opener}: '{word}' expected before the end"),
            });
        }
        self.expect(word)
    }

    fn name(&mut self) -> Result<&'a [u8]> {
        let Token::Name(name) = *self.peek() else { return self.fail("a name expected") };
        self.next += 1;
        Ok(name)
    }

    fn fail<T>(&self, problem: &str) -> Result<T> {
        Err(SyntaxError { line: self.line(), message: format!("{problem} near {}", self.peek()) })
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST { self.fail("too deeply nested") } else { Ok(()) }
    }

    fn declare(&mut self, name: &'a [u8]) -> Result<Variable> {
        const MOST_LOCALS: usize = 200;
        if self.scope.len() - self.outer >= MOST_LOCALS {
            return self.fail("too many local variables");
        }
        let variable = Variable(self.is_captured.len());
        self.is_captured.push(false);
        self.scope.push((name, variable));
        Ok(variable)
    }

    fn resolve(&mut self, name: &[u8]) -> Option<Variable> {
        let place = self.scope.iter().rposition(|&(known, _)| known == name)?;
        let variable = self.scope[place].1;
        self.is_captured[variable.0] |= place < self.outer;
        Some(variable)
    }
}
