//! `string.find`, `string.match`, and the search that the ROM builds `gmatch` and `gsub` on.

use std::ops::Range;
use std::rc::Rc;

use mlua::{Error, IntoLua, Lua, LuaString, MultiValue, Result, Value};

use super::{Device, INSTRUCTIONS_PER_CALL, require};
use crate::arcade::opencomputers::meter::Meter;
use crate::arcade::opencomputers::pattern::{Capture, Matcher, PatternError};

const SPECIALS: &[u8] = b"^$*+?.([%-";
const PLAIN_BYTES_PER_INSTRUCTION: usize = 32;

struct Found {
    range: Range<usize>,
    captures: Vec<Capture>,
}

impl Found {
    fn closed(self) -> Result<Self> {
        let is_open = |capture| matches!(capture, &Capture::Open(_));
        require(!self.captures.iter().any(is_open), "unfinished capture").map(|()| self)
    }

    fn span(&self) -> [Value; 2] {
        [self.range.start + 1, self.range.end].map(|place| Value::Integer(place as i64))
    }

    fn captures(&self, lua: &Lua, subject: &[u8]) -> Result<MultiValue> {
        let value = |capture: &Capture| match capture {
            Capture::Text(range) => lua.create_string(&subject[range.clone()]).map(Value::String),
            Capture::Position(at) => (at + 1).into_lua(lua),
            Capture::Open(_) => Ok(Value::Boolean(false)),
        };
        self.captures.iter().map(value).collect()
    }

    fn captures_or_whole(mut self, lua: &Lua, subject: &[u8]) -> Result<MultiValue> {
        if self.captures.is_empty() {
            self.captures.push(Capture::Text(self.range.clone()));
        }
        self.captures(lua, subject)
    }
}

pub(super) fn define(device: &Device<'_>) -> Result<()> {
    let shared = || Rc::clone(&device.hardware.borrow().meter);
    let nothing = || Ok(MultiValue::from_iter([Value::Nil]));

    let meter = shared();
    device.add_with_lua(
        "find",
        move |lua, (subject, pattern, init, is_plain): (LuaString, LuaString, _, bool)| {
            let (subject, pattern) = (subject.as_bytes(), pattern.as_bytes());
            let start = offset(init, &subject);
            let found = if is_plain || !pattern.iter().any(|byte| SPECIALS.contains(byte)) {
                find_plain(&meter, &subject, &pattern, start)?
            } else {
                search(&meter, &subject, unanchored(&pattern), start, None)?
            };
            found.map_or_else(nothing, |found| {
                Ok(found
                    .span()
                    .into_iter()
                    .chain(found.closed()?.captures(lua, &subject)?)
                    .collect())
            })
        },
    )?;

    let meter = shared();
    device.add_with_lua(
        "match",
        move |lua, (subject, pattern, init): (LuaString, LuaString, _)| {
            let (subject, pattern) = (subject.as_bytes(), pattern.as_bytes());
            let found =
                search(&meter, &subject, unanchored(&pattern), offset(init, &subject), None)?;
            found.map_or_else(nothing, |found| found.closed()?.captures_or_whole(lua, &subject))
        },
    )?;

    // The span and captures of the match after one that ended at `last`. An unclosed capture is
    // returned as false, since `gsub` raises an error only if that capture is used.
    let meter = shared();
    device.add_with_lua("next", move |lua, (subject, pattern, last, may_anchor): (LuaString, LuaString, Option<usize>, bool)| {
        let (subject, pattern) = (subject.as_bytes(), pattern.as_bytes());
        let pattern = if may_anchor { unanchored(&pattern) } else { (&*pattern, false) };
        search(&meter, &subject, pattern, last.unwrap_or(0), last)?.map_or_else(nothing, |found| {
            Ok(found.span().into_iter().chain(found.captures_or_whole(lua, &subject)?).collect())
        })
    })
}

/// Converts a Lua string index, which counts from 1 or back from the end, to an offset.
fn offset(init: Option<i64>, subject: &[u8]) -> usize {
    match init.unwrap_or(1) {
        from_end @ ..0 => subject.len().saturating_sub(from_end.unsigned_abs() as usize),
        place => (place as usize).saturating_sub(1),
    }
}

/// The pattern without its anchor, and whether it had one.
fn unanchored(pattern: &[u8]) -> (&[u8], bool) {
    pattern.strip_prefix(b"^").map_or((pattern, false), |rest| (rest, true))
}

fn find_plain(meter: &Meter, subject: &[u8], text: &[u8], start: usize) -> Result<Option<Found>> {
    let Some(rest) = subject.get(start..) else { return Ok(None) };
    let place = memchr::memmem::find(rest, text);
    let read = place.unwrap_or(rest.len()) + text.len();
    meter.charge(INSTRUCTIONS_PER_CALL + (read / PLAIN_BYTES_PER_INSTRUCTION) as u64)?;
    Ok(place.map(|place| Found {
        range: start + place..start + place + text.len(),
        captures: Vec::new(),
    }))
}

fn search(
    meter: &Meter,
    subject: &[u8],
    (pattern, is_anchored): (&[u8], bool),
    start: usize,
    last_end: Option<usize>,
) -> Result<Option<Found>> {
    let mut matcher = Matcher::new(subject, pattern, meter.remaining());
    let mut starts = (start..=subject.len()).take(if is_anchored { 1 } else { usize::MAX });
    let found = starts.find_map(|start| {
        let end = matcher.match_at(start).map(|end| end.filter(|&end| Some(end) != last_end));
        end.map(|end| Some(start..end?)).transpose()
    });
    let is_exhausted = found == Some(Err(PatternError::Exhausted));
    meter.charge(if is_exhausted {
        u64::MAX
    } else {
        INSTRUCTIONS_PER_CALL + meter.remaining() - matcher.effort
    })?;
    let range = found.transpose().map_err(Error::runtime)?;
    Ok(range.map(|range| Found { range, captures: matcher.captures }))
}
