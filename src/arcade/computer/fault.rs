//! A program's error, and the screen that shows it.

use crate::arcade::screen::TextScreen;

const MARGIN: i64 = 2;
const COLUMNS: usize = 76;
const MOST_MESSAGE_ROWS: usize = 8;
const MOST_MESSAGE_LETTERS: usize = COLUMNS * MOST_MESSAGE_ROWS;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// Starts with the file and line.
    pub message: String,
    /// The calls that led there, innermost first.
    pub traceback: Vec<String>,
}

impl Fault {
    pub fn new(message: &str, traceback: Vec<String>) -> Self {
        let message: String = message.chars().take(MOST_MESSAGE_LETTERS).collect();
        Self { message: message.split_whitespace().collect::<Vec<_>>().join(" "), traceback }
    }

    pub fn screen(&self) -> TextScreen {
        let mut screen = TextScreen::default();
        screen.print(
            [0, 0],
            &format!("{:80}", "  The program stopped with an error"),
            [0xff_ffff, 0xa0_2828],
        );
        let message = wrapped(&self.message).into_iter().map(|line| (line, 0xff_c46e));
        let heading = ["", "stack traceback:"].into_iter().filter(|_| !self.traceback.is_empty());
        let calls = self.traceback.iter().map(|call| (format!("  {call}"), 0xde_e6f0));
        let lines = message.chain(heading.map(|line| (line.to_owned(), 0x8c_9cac))).chain(calls);
        for (row, (line, colour)) in (2..23).zip(lines) {
            screen.print([MARGIN, row], &line, [colour, 0]);
        }
        screen.print([MARGIN, 24], "Save an edit to run it again.", [0x8c_9cac, 0]);
        screen
    }
}

/// Breaks at spaces where it can.
pub fn wrapped(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let mut lines: Vec<String> = Vec::new();
    for piece in
        letters.split_inclusive(|&letter| letter == ' ').flat_map(|word| word.chunks(COLUMNS))
    {
        match lines.last_mut() {
            Some(line) if line.chars().count() + piece.len() <= COLUMNS => line.extend(piece),
            _ => lines.push(piece.iter().collect()),
        }
    }
    lines
}
