//! What a player can do to the terminal.

use glam::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// `code` is from [`keys`](super::keys), and `character` is what the key types, or `'\0'`.
    Key {
        code: u8,
        character: char,
        is_down: bool,
    },
    /// At a point of the picture, in its own pixels from the top left.
    Pointer {
        gesture: Gesture,
        point_px: Vec2,
    },
    Paste(String),
}

/// Buttons are 0 for the left and 1 for the right. Scrolling up is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Touch { button: u8 },
    Drag { button: u8 },
    Drop { button: u8 },
    Scroll { lines: i8 },
    Hover,
}
