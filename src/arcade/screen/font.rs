//! The terminal's letters: a part of GNU Unifont, 16 pixels high and one or two cells wide.

use std::collections::HashMap;
use std::sync::LazyLock;

use glam::UVec2;

pub const CELL_PX: UVec2 = UVec2::new(8, 16);

#[derive(Clone, Copy)]
pub struct Glyph {
    /// The leftmost pixel is the highest bit.
    rows: [u16; 16],
    pub cells: u32,
}

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let lines = include_str!("../../../assets/fonts/unifont-subset.hex").lines();
    lines.map(|line| parse(line).expect("the font is well formed")).collect()
});

fn parse(line: &str) -> Option<(char, Glyph)> {
    let (code, bitmap) = line.split_once(':')?;
    let digits = bitmap.len() / 16;
    let mut rows = [0; 16];
    for (row, start) in rows.iter_mut().zip((0..).step_by(digits)) {
        *row = u16::from_str_radix(&bitmap[start..start + digits], 16).ok()? << (16 - 4 * digits);
    }
    let character = char::from_u32(u32::from_str_radix(code, 16).ok()?)?;
    Some((character, Glyph { rows, cells: digits as u32 / 2 }))
}

impl Glyph {
    pub fn of(character: char) -> Self {
        match character {
            '\u{2800}'..='\u{28ff}' => Self::braille(character as u8),
            _ if character.is_control() => GLYPHS[&' '],
            _ => *GLYPHS.get(&character).unwrap_or_else(|| &GLYPHS[&char::REPLACEMENT_CHARACTER]),
        }
    }

    /// Programs draw pictures with Braille, so each dot fills its eighth of the cell.
    fn braille(dots: u8) -> Self {
        const BITS: [[u8; 2]; 4] = [[0, 3], [1, 4], [2, 5], [6, 7]];
        let rows = std::array::from_fn(|row| {
            let [left, right] = BITS[row / 4].map(|bit| u16::from(dots >> bit & 1));
            (left * 0xf000) | (right * 0x0f00)
        });
        Self { rows, cells: 1 }
    }

    #[inline]
    pub fn is_lit(&self, x: u32, y: u32) -> bool {
        self.rows[y as usize] << x & 0x8000 != 0
    }
}
