//! `print`: lays characters out and draws them. `codes` reads the control codes among them.

mod codes;

use glam::IVec2;

use super::Console;
use super::font::{self, Glyph};
use super::memory::{PAGE_BYTES, SIDE};
use super::pen::Pen;
use crate::arcade::cart::at::{self, option};

const LINE_HEIGHT: i32 = 6;
/// A call cannot be interrupted, so it ends here, after some hundreds of screens of text.
const MOST_WORK: usize = 30_000_000;

/// The bits of the first byte of [`at::PRINT_DEFAULTS`], and two more.
mod mode {
    pub const PADDED: u16 = 0x02;
    pub const WIDE: u16 = 0x04;
    pub const TALL: u16 = 0x08;
    pub const SOLID: u16 = 0x10;
    pub const INVERTED: u16 = 0x20;
    pub const DOTTED: u16 = 0x40;
    pub const OWN_FONT: u16 = 0x80;
    pub const UNDERLINED: u16 = 0x100;
    pub const STRIPED: u16 = 0x200;
}

#[derive(Clone, Copy)]
struct Outline {
    colour: u8,
    /// A pixel's eight neighbours, in reading order.
    neighbours: u8,
    is_hollow: bool,
}

struct Printer<'a> {
    console: &'a mut Console,
    rest: &'a [u8],
    cursor: IVec2,
    home: IVec2,
    modes: u16,
    background: u8,
    outline: Option<Outline>,
    /// Set by codes, in place of the font's.
    width: Option<i32>,
    height: Option<i32>,
    tab: Option<i32>,
    wrap: Option<i32>,
    frames_per_letter: u32,
    scrolls: bool,
    ends_line: bool,
    /// Of the tallest character in the line so far.
    line_height: i32,
    last_width: i32,
    /// How far right and down the cursor has been.
    reach: IVec2,
    work: usize,
}

impl Console {
    /// At a point or at the cursor. Returns how far it got, and the work as a [`Pen`] counts it.
    pub fn print(&mut self, text: &[u8], point: Option<IVec2>) -> (IVec2, usize) {
        let memory = &mut self.memory;
        let cursor = point.unwrap_or(IVec2::from(memory.get(at::CURSOR).map(i32::from)));
        if point.is_some() {
            memory[at::MARGIN] = cursor.x as u8;
        }
        let defaults = memory[at::PRINT_DEFAULTS];
        let mut printer = Printer {
            rest: text,
            cursor,
            home: point.unwrap_or(cursor.with_x(memory[at::MARGIN].into())),
            modes: if defaults & 1 == 1 { defaults.into() } else { mode::PADDED },
            background: 0,
            outline: None,
            width: None,
            height: None,
            tab: None,
            wrap: memory.has(option::WRAPS).then_some(SIDE),
            frames_per_letter: 0,
            scrolls: point.is_none() && !memory.has(option::NO_SCROLL),
            ends_line: !memory.has(option::NO_NEWLINE),
            line_height: 0,
            last_width: 4,
            reach: cursor,
            work: 0,
            console: self,
        };
        while let Some(code) = printer.take().filter(|_| printer.work < MOST_WORK) {
            printer.obey(code);
            printer.reach = printer.reach.max(printer.cursor);
        }
        if printer.ends_line {
            printer.new_line();
        }
        let Printer { cursor, reach, work, .. } = printer;
        self.memory.set(at::CURSOR, &[cursor.x as u8, cursor.y as u8]);
        (reach.max(cursor), work)
    }
}

impl Printer<'_> {
    fn is(&self, mode: u16) -> bool {
        self.modes & mode != 0
    }

    fn scale(&self) -> IVec2 {
        IVec2::new(1 + i32::from(self.is(mode::WIDE)), 1 + i32::from(self.is(mode::TALL)))
    }

    /// One of the six nibbles after the modes, unless it is zero.
    fn default(&self, index: u16) -> Option<i32> {
        let byte = self.console.memory[at::PRINT_DEFAULTS + 1 + index / 2];
        let is_used = !self.console.memory.has(option::OUT_OF_BOUNDS);
        Some(i32::from(byte >> (index % 2 * 4) & 15)).filter(|&nibble| nibble > 0 && is_used)
    }

    /// A character's picture, the size of its cell, and how far from that it is drawn.
    fn shape(&self, code: u8) -> (Glyph, IVec2, IVec2) {
        let memory = &self.console.memory;
        let (mut glyph, mut size) = (font::glyph(code), IVec2::new(font::width(code), LINE_HEIGHT));
        let mut offset = IVec2::from([4, 5].map(|index| self.default(index).unwrap_or(0)));
        if self.is(mode::OWN_FONT) {
            let [narrow, wide, height, left, top, flags] = memory.get(at::FONT);
            glyph = memory.get(at::FONT + 8 * u16::from(code));
            size = IVec2::new(if code < 128 { narrow } else { wide }.into(), height.into());
            offset += IVec2::new((left as i8).into(), (top as i8).into());
            if flags & 1 == 1 {
                let nibble = memory[at::FONT + u16::from(code / 2)] >> (code % 2 * 4);
                size.x += i32::from((nibble << 5) as i8 >> 5);
                offset.y -= i32::from(nibble >> 3 & 1);
            }
        }
        let narrow = self.width.or(self.default(0));
        let width =
            if code < 128 { narrow } else { self.default(2).or(narrow.map(|width| width + 4)) };
        let height = self.height.or(self.default(1));
        (glyph, IVec2::new(width.unwrap_or(size.x), height.unwrap_or(size.y)), offset)
    }

    fn letter(&mut self, code: u8) {
        let (glyph, size, offset) = self.shape(code);
        self.place(glyph, size, offset);
    }

    fn place(&mut self, glyph: Glyph, size: IVec2, offset: IVec2) {
        let cell = size * self.scale();
        if self.wrap.is_some_and(|wrap| self.cursor.x + cell.x > wrap) {
            self.new_line();
        }
        self.make_room(cell.y);
        self.draw(glyph, size, self.cursor + offset);
        self.cursor.x += cell.x;
        (self.last_width, self.line_height) = (cell.x, self.line_height.max(cell.y));
        self.wait(self.frames_per_letter);
    }

    fn wait(&mut self, frames: u32) {
        if frames > 0 {
            self.console.flip(frames);
            self.work += PAGE_BYTES;
        }
    }

    fn new_line(&mut self) {
        let own = self.shape(b' ').1.y * self.scale().y;
        let height = if self.line_height > 0 { self.line_height } else { own };
        (self.cursor, self.line_height) = (IVec2::new(self.home.x, self.cursor.y + height), 0);
        self.make_room(height);
    }

    fn make_room(&mut self, height: i32) {
        let rows = (self.cursor.y + height - SIDE).min(SIDE);
        if self.scrolls && rows > 0 {
            let rows = rows.max(height).min(SIDE);
            let screen = self.console.memory.screen();
            let screen = self.console.memory.bytes_mut(screen, PAGE_BYTES);
            screen.copy_within(rows as usize * 64.., 0);
            screen[PAGE_BYTES - rows as usize * 64..].fill(0);
            self.cursor.y -= rows;
            self.work += PAGE_BYTES;
        }
    }

    fn draw(&mut self, glyph: Glyph, size: IVec2, corner: IVec2) {
        let (scale, modes, outline) = (self.scale(), self.modes, self.outline);
        let is = |mode: u16| modes & mode != 0;
        let mut pen = Pen::new(&mut self.console.memory);
        let (corner, cell, colour) = (corner - pen.camera, size * scale, pen.memory[at::COLOUR]);
        let gaps = (scale - 1)
            * IVec2::new(is(mode::DOTTED).into(), is(mode::DOTTED | mode::STRIPED).into());
        let is_lit = |at: IVec2| {
            let dot = at / scale;
            at.min_element() >= 0
                && dot.cmplt(size.min(IVec2::splat(8))).all()
                && glyph[dot.y as usize] >> dot.x & 1 == 1
                && at & gaps == IVec2::ZERO
        };
        let mut paint = |from: IVec2, to: IVec2, colour: u8, holds: &dyn Fn(IVec2) -> bool| {
            let [columns, rows] = pen.visible(corner + from, to - from);
            for point in rows.flat_map(|y| columns.clone().map(move |x| IVec2::new(x, y))) {
                pen.work += 2;
                if holds(point - corner) {
                    pen.ink(point.x, point.y, colour);
                }
            }
        };

        let padding = IVec2::splat(-i32::from(is(mode::PADDED)));
        if is(mode::SOLID) {
            paint(padding, cell, self.background, &|_| true);
        }
        if let Some(Outline { colour, neighbours, .. }) = outline {
            let sides = [0, 1, 2, 3, 5, 6, 7, 8].map(|place| IVec2::new(place % 3, place / 3) - 1);
            let is_beside =
                |at| (0..8).any(|bit| neighbours >> bit & 1 == 1 && is_lit(at - sides[bit]));
            paint(IVec2::NEG_ONE, cell + 1, colour, &|at| !is_lit(at) && is_beside(at));
        }
        if is(mode::INVERTED) {
            paint(padding, cell, colour, &|at| !is_lit(at));
        } else if outline.is_none_or(|outline| !outline.is_hollow) {
            paint(IVec2::ZERO, cell, colour, &is_lit);
        }
        if is(mode::UNDERLINED) {
            paint(IVec2::new(-1, cell.y), cell + IVec2::Y, colour, &|_| true);
        }
        self.work += pen.work;
    }
}
