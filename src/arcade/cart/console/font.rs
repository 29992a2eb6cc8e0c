//! The built-in font, which is this project's own drawing.

use std::sync::LazyLock;

/// Rows from the top, each with its leftmost pixel in bit 0.
pub type Glyph = [u8; 8];

pub const FIRST: u8 = 16;

/// The file has bands of five lines, with a space between glyphs.
static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(|| {
    let mut glyphs = vec![[0; 8]; FIRST.into()];
    for band in include_str!("../../../../assets/arcade/cart/font.txt").split("\n\n") {
        let first = glyphs.len();
        for (row, line) in band.lines().enumerate() {
            for (index, dots) in (first..).zip(line.split(' ')) {
                glyphs.resize(glyphs.len().max(index + 1), [0; 8]);
                glyphs[index][row] =
                    dots.bytes().rfold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
            }
        }
    }
    glyphs
});

pub fn glyph(code: u8) -> Glyph {
    GLYPHS[usize::from(code)]
}

/// With the gap after it.
pub fn width(code: u8) -> i32 {
    if code < 128 { 4 } else { 8 }
}
