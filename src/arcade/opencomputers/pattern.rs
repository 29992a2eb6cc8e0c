//! Lua 5.3's string patterns, with a limit on the number of steps. Lua's own matcher can backtrack
//! for years
//! inside one call, where no hook can stop it.

use std::ops::Range;

const MOST_CAPTURES: usize = 32;
const MOST_DEPTH: u32 = 200;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("malformed pattern ({0})")]
    Malformed(&'static str),
    #[error("{0}")]
    Invalid(&'static str),
    #[error("the effort allowed is used up")]
    Exhausted,
}
use PatternError::{Exhausted, Invalid, Malformed};

type Result<T> = std::result::Result<T, PatternError>;

#[derive(Clone)]
pub enum Capture {
    /// Its closing bracket is still to come.
    Open(usize),
    Text(Range<usize>),
    Position(usize),
}

pub struct Matcher<'a> {
    subject: &'a [u8],
    pattern: &'a [u8],
    /// The captures of the last match.
    pub captures: Vec<Capture>,
    /// Steps left.
    pub effort: u64,
}

impl<'a> Matcher<'a> {
    pub fn new(subject: &'a [u8], pattern: &'a [u8], effort: u64) -> Self {
        Self { subject, pattern, captures: Vec::new(), effort }
    }

    /// Where a match that starts exactly here ends.
    pub fn match_at(&mut self, start: usize) -> Result<Option<usize>> {
        self.captures.clear();
        self.rest(start, 0, MOST_DEPTH)
    }

    /// Matches the pattern from `item` on against the subject from `at` on.
    fn rest(&mut self, mut at: usize, mut item: usize, depth: u32) -> Result<Option<usize>> {
        let depth = depth.checked_sub(1).ok_or(Invalid("pattern too complex"))?;
        loop {
            self.spend(1)?;
            let (next, length) = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.subject.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position(at), at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', open, close, ..] => (self.balanced(at, open, close)?, 4),
                [b'%', b'b', ..] => return Err(Malformed("missing arguments to '%b'")),
                [b'%', b'f', b'[', ..] => {
                    let set = self.class_at(item + 2)?;
                    let byte = |at: usize| self.subject.get(at).copied().unwrap_or(0);
                    let is_edge = !holds(set, byte(at.wrapping_sub(1))) && holds(set, byte(at));
                    (is_edge.then_some(at), 2 + set.len())
                }
                [b'%', b'f', ..] => return Err(Invalid("missing '[' after '%f' in pattern")),
                [b'%', digit @ b'0'..=b'9', ..] => (self.same_again(at, digit)?, 2),
                _ => {
                    let class = self.class_at(item)?;
                    let after = item + class.len();
                    match (self.takes(class, at)?, self.pattern.get(after)) {
                        (false, Some(b'*' | b'-' | b'?')) => (Some(at), class.len() + 1),
                        (false, _) => return Ok(None),
                        (true, Some(b'*')) => return self.longest(class, at, after + 1, depth),
                        (true, Some(b'+')) => return self.longest(class, at + 1, after + 1, depth),
                        (true, Some(b'-')) => return self.shortest(class, at, after + 1, depth),
                        (true, Some(b'?')) => match self.rest(at + 1, after + 1, depth)? {
                            None => (Some(at), class.len() + 1),
                            end => return Ok(end),
                        },
                        (true, _) => (Some(at + 1), class.len()),
                    }
                }
            };
            let Some(next) = next else { return Ok(None) };
            (at, item) = (next, item + length);
        }
    }

    fn longest(
        &mut self,
        class: &[u8],
        least: usize,
        item: usize,
        depth: u32,
    ) -> Result<Option<usize>> {
        let mut most = least;
        while self.takes(class, most)? {
            most += 1;
        }
        (least..=most).rev().find_map(|at| self.rest(at, item, depth).transpose()).transpose()
    }

    fn shortest(
        &mut self,
        class: &[u8],
        mut at: usize,
        item: usize,
        depth: u32,
    ) -> Result<Option<usize>> {
        loop {
            let end = self.rest(at, item, depth)?;
            if end.is_some() || !self.takes(class, at)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(
        &mut self,
        capture: Capture,
        at: usize,
        item: usize,
        depth: u32,
    ) -> Result<Option<usize>> {
        if self.captures.len() == MOST_CAPTURES {
            return Err(Invalid("too many captures"));
        }
        self.captures.push(capture);
        let end = self.rest(at, item, depth)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, item: usize, depth: u32) -> Result<Option<usize>> {
        let innermost = self.captures.iter().enumerate().rev().find_map(|capture| match capture {
            (index, &Capture::Open(start)) => Some((index, start)),
            _ => None,
        });
        let (index, start) = innermost.ok_or(Invalid("invalid pattern capture"))?;
        self.captures[index] = Capture::Text(start..at);
        let end = self.rest(at, item, depth)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Result<Option<usize>> {
        if self.subject.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for (index, &byte) in self.subject.iter().enumerate().skip(at + 1) {
            self.spend(1)?;
            unclosed += if byte == close { -1 } else { i64::from(byte == open) };
            if unclosed == 0 {
                return Ok(Some(index + 1));
            }
        }
        Ok(None)
    }

    fn same_again(&mut self, at: usize, digit: u8) -> Result<Option<usize>> {
        match self.captures.get(usize::from(digit.wrapping_sub(b'1'))).cloned() {
            Some(Capture::Text(range)) => {
                self.spend(range.len() / 16)?;
                let text = &self.subject[range];
                Ok(self.subject[at..].starts_with(text).then_some(at + text.len()))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(Invalid("invalid capture index in pattern")),
        }
    }

    /// The text of the one-byte class that starts here: `a`, `.`, `%d` or `[^a-z]`.
    fn class_at(&mut self, item: usize) -> Result<&'a [u8]> {
        let rest = &self.pattern[item..];
        let length = match rest {
            [b'%'] => return Err(Malformed("ends with '%'")),
            [b'%', ..] => 2,
            [b'[', ..] => {
                // The first byte is a member even if it is a closing bracket.
                let mut end = 1 + usize::from(rest.get(1) == Some(&b'^'));
                loop {
                    end += 1 + usize::from(*rest.get(end).ok_or(Malformed("missing ']'"))? == b'%');
                    if rest.get(end) == Some(&b']') {
                        break end + 1;
                    }
                }
            }
            _ => 1,
        };
        self.spend(length)?;
        Ok(&rest[..length])
    }

    fn takes(&mut self, class: &[u8], at: usize) -> Result<bool> {
        self.spend(class.len())?;
        Ok(self.subject.get(at).is_some_and(|&byte| holds(class, byte)))
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.effort = self.effort.checked_sub(steps as u64).ok_or(Exhausted)?;
        Ok(())
    }
}

fn holds(class: &[u8], byte: u8) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => named_class_holds(*letter, byte),
        [b'[', b'^', members @ .., _] => !set_holds(members, byte),
        [b'[', members @ .., _] => set_holds(members, byte),
        _ => class == [byte],
    }
}

fn set_holds(mut members: &[u8], byte: u8) -> bool {
    loop {
        let found;
        (found, members) = match members {
            [] => return false,
            [b'%', letter, rest @ ..] => (named_class_holds(*letter, byte), rest),
            // After a range that ends in a percent sign, Lua lets the next escape the bracket.
            [b'%'] => return byte == b']',
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [member, rest @ ..] => (*member == byte, rest),
        };
        if found {
            return true;
        }
    }
}

fn named_class_holds(letter: u8, byte: u8) -> bool {
    let holds = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    holds == letter.is_ascii_lowercase()
}
