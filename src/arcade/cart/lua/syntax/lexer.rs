//! Source to tokens.

use std::fmt;

use super::{Result, SyntaxError};
use crate::arcade::cart::lua::fixed;
use crate::arcade::cart::p8scii;

#[rustfmt::skip]
const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];
/// The longest first.
#[rustfmt::skip]
const SYMBOLS: [&str; 57] = [
    ">>>=", "<<>=", ">><=", "...", "..=", "^^=", "<<=", ">>=", ">>>", "<<>", ">><",
    "..", "::", "==", "~=", "!=", "<=", ">=", "<<", ">>", "^^", "+=", "-=", "*=", "/=", "\\=", "%=", "^=", "&=", "|=",
    "+", "-", "*", "/", "\\", "%", "^", "&", "|", "~", "#", "@", "$", "<", ">", "=", "?",
    "(", ")", "{", "}", "[", "]", ";", ":", ",", ".",
];

#[derive(Clone, PartialEq)]
pub enum Token<'a> {
    Name(&'a [u8]),
    Number(i32),
    Text(Vec<u8>),
    /// A keyword or a symbol.
    Word(&'static str),
    End,
}

pub struct Lexeme<'a> {
    pub token: Token<'a>,
    pub line: u32,
    pub starts_line: bool,
}

struct Lexer<'a> {
    rest: &'a [u8],
    line: u32,
}

pub fn tokens(source: &[u8]) -> Result<Vec<Lexeme<'_>>> {
    let (mut lexer, mut tokens) = (Lexer { rest: source, line: 1 }, Vec::<Lexeme>::new());
    while tokens.last().is_none_or(|last| last.token != Token::End) {
        let starts_line = lexer.skip_space()?;
        let line = lexer.line;
        let token = lexer.token()?;
        tokens.push(Lexeme { starts_line: starts_line || token == Token::End, token, line });
    }
    Ok(tokens)
}

impl<'a> Lexer<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        self.line += taken.iter().filter(|&&letter| letter == b'\n').count() as u32;
        taken
    }

    fn take_while(&mut self, holds: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take_while(|&&letter| holds(letter)).count())
    }

    fn fail<T>(&self, message: &str) -> Result<T> {
        Err(SyntaxError { line: self.line, message: message.to_owned() })
    }

    /// True if a line ended. One that ends inside a long comment does not count.
    fn skip_space(&mut self) -> Result<bool> {
        let mut has_ended_line = false;
        loop {
            has_ended_line |=
                self.take_while(|letter| letter.is_ascii_whitespace()).contains(&b'\n');
            if !self.rest.starts_with(b"--") && !self.rest.starts_with(b"//") {
                return Ok(has_ended_line);
            }
            if self.take(2) == b"//" || self.long_bracket("comment")?.is_none() {
                self.take_while(|letter| letter != b'\n');
            }
        }
    }

    fn token(&mut self) -> Result<Token<'a>> {
        let is_letter = |letter: u8| {
            letter.is_ascii_alphanumeric()
                || letter == b'_'
                || letter >= 128
                || letter == 30
                || letter == 31
        };
        if let Some((number, length)) = fixed::numeral(self.rest) {
            self.take(length);
            return Ok(Token::Number(number));
        }
        if let Some(text) = self.long_bracket("string")? {
            return Ok(Token::Text(text.strip_prefix(b"\n").unwrap_or(text).to_vec()));
        }
        match self.rest.first() {
            None => Ok(Token::End),
            Some(b'"' | b'\'') => self.quoted().map(Token::Text),
            Some(b'0'..=b'9') => self.fail("malformed number"),
            Some(&first) if is_letter(first) => {
                let name = self.take_while(is_letter);
                Ok(KEYWORDS
                    .into_iter()
                    .find(|word| word.as_bytes() == name)
                    .map_or(Token::Name(name), Token::Word))
            }
            Some(&first) => {
                match SYMBOLS.into_iter().find(|symbol| self.rest.starts_with(symbol.as_bytes())) {
                    Some(symbol) => {
                        self.take(symbol.len());
                        Ok(Token::Word(symbol))
                    }
                    None => self.fail(&format!(
                        "unexpected character '{}'",
                        p8scii::decode(&[first]).escape_debug()
                    )),
                }
            }
        }
    }

    /// `[[...]]` or `[==[...]==]`, if one is next.
    fn long_bracket(&mut self, what: &str) -> Result<Option<&'a [u8]>> {
        let Some(after) = self.rest.strip_prefix(b"[") else { return Ok(None) };
        let level = after.iter().take_while(|&&letter| letter == b'=').count();
        if after.get(level) != Some(&b'[') {
            return Ok(None);
        }
        let closer = [b"]", &after[..level], b"]"].concat();
        let Some(length) = memchr::memmem::find(&after[level + 1..], &closer) else {
            return self.fail(&format!("unfinished long {what}"));
        };
        Ok(Some(&self.take(length + 2 * closer.len())[closer.len()..][..length]))
    }

    fn quoted(&mut self) -> Result<Vec<u8>> {
        let (quote, mut text) = (self.take(1)[0], Vec::new());
        loop {
            text.extend(self.take_while(|letter| ![quote, b'\\', b'\n'].contains(&letter)));
            match *self.rest {
                [b'\\', _, ..] => text.extend(self.escape()?),
                [first, ..] if first == quote => {
                    self.take(1);
                    return Ok(text);
                }
                _ => return self.fail("unfinished string"),
            }
        }
    }

    fn code(&mut self, skip: usize, digits: usize, radix: u32) -> Option<u8> {
        let code =
            u8::from_str_radix(str::from_utf8(self.rest.get(skip..skip + digits)?).ok()?, radix)
                .ok()?;
        self.take(skip + digits);
        Some(code)
    }

    fn escape(&mut self) -> Result<Option<u8>> {
        /// Each stands for its place here, counting from 1.
        const CONTROLS: &[u8] = b"*#-|+^abtnvfr";
        let digits =
            self.rest[1..].iter().take(3).take_while(|letter| letter.is_ascii_digit()).count();
        let code = match self.rest[1] {
            b'0'..=b'9' => self.code(1, digits, 10),
            b'x' => self.code(2, 2, 16),
            b'z' => {
                self.take(2);
                self.take_while(|letter| letter.is_ascii_whitespace());
                return Ok(None);
            }
            b'\\' | b'"' | b'\'' | b'\n' => Some(self.take(2)[1]),
            _ => {
                let letter = self.take(2)[1];
                CONTROLS.iter().position(|&known| known == letter).map(|place| place as u8 + 1)
            }
        };
        if code.is_some() { Ok(code) } else { self.fail("invalid escape sequence") }
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "'{}'", p8scii::decode(name)),
            Self::Word(word) => write!(f, "'{word}'"),
            Self::Number(_) => f.write_str("a number"),
            Self::Text(_) => f.write_str("a string"),
            Self::End => f.write_str("the end"),
        }
    }
}
