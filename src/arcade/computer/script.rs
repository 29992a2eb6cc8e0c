//! Input files: one event a line, each at a frame.

use std::collections::BTreeMap;

use super::Computer;
use crate::arcade::input::{Gesture, Input};
use crate::arcade::keys;

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ScriptError {
    line: usize,
    problem: String,
}

enum ScriptedInput {
    Key(Input),
    /// The point is known only when the frame comes, since a program may change screens.
    Touch {
        column: u16,
        row: u16,
    },
}

#[derive(Default)]
pub struct Script(BTreeMap<u64, Vec<ScriptedInput>>);

impl Script {
    /// Lines may come in any order, and `#` starts a comment.
    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        let mut script = Self::default();
        for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let text = text.split('#').next().unwrap_or_default().to_lowercase();
            if let [frame, ref words @ ..] = text.split_whitespace().collect::<Vec<_>>()[..] {
                let fail = |problem| ScriptError { line, problem };
                let frame =
                    frame.parse().map_err(|_| fail(format!("{frame:?} is not a frame number")))?;
                script.0.entry(frame).or_default().push(parse_input(words).map_err(fail)?);
            }
        }
        Ok(script)
    }

    pub fn feed(&self, frame: u64, computer: &mut dyn Computer) {
        for scripted in self.0.get(&frame).into_iter().flatten() {
            computer.input(match *scripted {
                ScriptedInput::Key(ref input) => input.clone(),
                ScriptedInput::Touch { column, row } => Input::Pointer {
                    gesture: Gesture::Touch { button: 0 },
                    point_px: (glam::vec2(column.into(), row.into()) - 0.5) * computer.cell_px(),
                },
            });
        }
    }
}

fn parse_input(words: &[&str]) -> Result<ScriptedInput, String> {
    let place = |text: &str| {
        let place = text.parse().ok().filter(|&place| place > 0);
        place.ok_or(format!("{text:?} is not a column or row, which count from 1"))
    };
    match *words {
        [motion @ ("down" | "up"), name] => {
            let code = keys::code(name).ok_or(format!(
                "{name:?} is not a key: use left, right, up, down, enter, space, escape, a letter or a digit"
            ))?;
            let character = name.parse().unwrap_or(keys::fixed_character(code));
            Ok(ScriptedInput::Key(Input::Key { code, character, is_down: motion == "down" }))
        }
        ["touch", column, row] => {
            Ok(ScriptedInput::Touch { column: place(column)?, row: place(row)? })
        }
        _ => Err("write FRAME down KEY, FRAME up KEY or FRAME touch COLUMN ROW".to_owned()),
    }
}
