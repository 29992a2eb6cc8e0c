//! The character screen.

use glam::I64Vec2;

use super::font::CELL_PX;
use super::{Cell, Ink, Page, Picture, pixel};

pub const USUAL_SIZE: I64Vec2 = I64Vec2::new(80, 25);
pub const LARGEST_SIZE: I64Vec2 = I64Vec2::new(160, 50);

/// In the order of the `colors` library, from white to black.
const DYES: [u32; 16] = [
    0xff_ffff, 0xff_cc33, 0xcc_66cc, 0x66_99ff, 0xff_ff33, 0x33_cc33, 0xff_6699, 0x33_3333,
    0xcc_cccc, 0x33_6699, 0x99_33cc, 0x33_3399, 0x66_3300, 0x33_6600, 0xff_3333, 0x00_0000,
];

pub struct TextScreen {
    pub page: Page,
    /// The part of the page that shows, from the top left.
    pub viewport: I64Vec2,
    pub palette: [u32; 16],
    /// 1 is black and white, 4 the palette alone, and 8 any colour.
    pub depth: u8,
}

impl Default for TextScreen {
    fn default() -> Self {
        Self { page: Page::new(USUAL_SIZE), viewport: USUAL_SIZE, palette: DYES, depth: 8 }
    }
}

impl TextScreen {
    pub fn rgb(&self, ink: Ink) -> u32 {
        match ink {
            Ink::Rgb(rgb) => rgb,
            Ink::Palette(index) => self.palette[usize::from(index)],
        }
    }

    /// For the terminal's own screens.
    pub fn print(&mut self, [x, y]: [i64; 2], text: &str, [foreground, background]: [u32; 2]) {
        let pen = Cell {
            character: ' ',
            foreground: Ink::Rgb(foreground),
            background: Ink::Rgb(background),
        };
        self.page.write(I64Vec2::new(x, y), text, pen, false);
    }

    /// One line a row, without spaces at the ends.
    pub fn text(&self) -> String {
        let line = |row| {
            let characters =
                self.page.glyphs(row, self.viewport.x).map(|(_, cell, _)| cell.character);
            // A program's escape codes must not reach the host's terminal.
            let line: String = characters.map(|c| if c.is_control() { ' ' } else { c }).collect();
            format!("{}\n", line.trim_end_matches(' '))
        };
        (0..self.viewport.y).map(line).collect()
    }

    pub fn picture(&self) -> Picture {
        let size = self.viewport.as_uvec2() * CELL_PX;
        let mut picture = Picture::new(size.x, size.y);
        for row in 0..self.viewport.y {
            for (column, cell, glyph) in self.page.glyphs(row, self.viewport.x) {
                let inks = [cell.background, cell.foreground].map(|ink| pixel(self.shown(ink)));
                let corner = glam::uvec2(column, row as u32) * CELL_PX;
                for y in 0..CELL_PX.y {
                    for x in 0..CELL_PX.x * glyph.cells {
                        picture.put_pixel(
                            corner.x + x,
                            corner.y + y,
                            inks[usize::from(glyph.is_lit(x, y))],
                        );
                    }
                }
            }
        }
        picture
    }

    fn shown(&self, ink: Ink) -> u32 {
        let rgb = self.rgb(ink);
        let distance = |other: &u32| -> u32 {
            let channels = rgb.to_le_bytes().into_iter().zip(other.to_le_bytes());
            channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        match self.depth {
            1 if rgb != 0 => 0xff_ffff,
            4 => self.palette.into_iter().min_by_key(distance).unwrap_or(rgb),
            _ => rgb,
        }
    }
}
