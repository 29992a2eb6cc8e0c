//! The control codes: characters 0 to 15, and the parameters after them.

use glam::IVec2;

use super::{Outline, Printer, mode};
use crate::arcade::cart::at;
use crate::arcade::cart::console::font;
use crate::arcade::cart::console::memory::{PAGE_BYTES, SIDE};
use crate::arcade::cart::p8scii::parameter;

const TAB_WIDTH: i32 = 16;

impl Printer<'_> {
    pub(super) fn take(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn number(&mut self) -> i32 {
        self.take().map_or(0, parameter)
    }

    fn hexadecimal(&mut self, digits: usize) -> i32 {
        (0..digits).fold(0, |sum, _| sum << 4 | self.number() & 15)
    }

    pub(super) fn obey(&mut self, code: u8) {
        match code {
            0 => (self.rest, self.ends_line) = (&[], false),
            1 => {
                let count = self.number();
                if let Some(code @ (8..=10 | font::FIRST..)) = self.take() {
                    (0..count).for_each(|_| self.obey(code));
                }
            }
            2 => (self.background, self.modes) = (self.number() as u8, self.modes | mode::SOLID),
            3 => self.cursor.x += self.number() - 16,
            4 => self.cursor.y += self.number() - 16,
            5 => {
                let shift = IVec2::new(self.number(), self.number());
                self.cursor += shift - 16;
            }
            6 => self.command(),
            7 => {
                let end = memchr::memchr(b' ', self.rest);
                let tune = &self.rest[..end.unwrap_or(self.rest.len())];
                self.rest = end.map_or(&[], |end| &self.rest[end + 1..]);
                self.ends_line &=
                    self.console.audio.play_tune(&mut self.console.memory, tune) || end.is_some();
                self.work += 1000;
            }
            8 => self.cursor.x -= self.last_width,
            9 => {
                let own = self.console.memory[at::FONT + 6];
                let own = (self.is(mode::OWN_FONT) && own > 0).then_some(own.into());
                let tab = self
                    .tab
                    .or(own)
                    .or(self.default(3).map(|tab| 4 * tab))
                    .unwrap_or(TAB_WIDTH)
                    .max(1);
                let is_from_home =
                    self.is(mode::OWN_FONT) && self.console.memory[at::FONT + 5] & 2 != 0;
                let origin = if is_from_home { self.home.x } else { 0 };
                self.cursor.x += tab - (self.cursor.x - origin).rem_euclid(tab);
            }
            10 => self.new_line(),
            11 => {
                let place = self.number();
                let shift = IVec2::new(place % 4 - 2 - self.last_width, place / 4 - 8);
                if let Some((glyph, size, offset)) = self.take().map(|code| self.shape(code)) {
                    self.draw(glyph, size, self.cursor + shift + offset);
                }
            }
            12 => self.console.memory[at::COLOUR] = self.number() as u8,
            13 => self.cursor.x = self.home.x,
            14 => self.modes |= mode::OWN_FONT,
            15 => self.modes &= !mode::OWN_FONT,
            _ => self.letter(code),
        }
        self.work += 32;
        // So that no amount of text overflows it.
        self.cursor = self.cursor.as_i16vec2().as_ivec2();
    }

    /// After `\^`.
    fn command(&mut self) {
        match self.take().unwrap_or(0) {
            digit @ b'1'..=b'9' => self.wait(1 << (digit - b'1')),
            b'c' => {
                let colour = self.number() as u8;
                self.console.memory.clear_screen(colour);
                (self.cursor, self.home, self.work) =
                    (IVec2::ZERO, IVec2::ZERO, self.work + PAGE_BYTES);
            }
            b'd' => self.frames_per_letter = self.number().max(0) as u32,
            b'g' => self.cursor = self.home,
            b'h' => self.home = self.cursor,
            b'j' => self.cursor = IVec2::new(self.number(), self.number()) * 4,
            b'r' => self.wrap = Some(self.number() * 4),
            b'$' => self.wrap = Some(SIDE),
            b's' => self.tab = Some(self.number() * 4),
            b'x' => self.width = Some(self.number()),
            b'y' => self.height = Some(self.number()),
            b'o' => {
                let (letter, own) = (self.take().unwrap_or(0), self.console.memory[at::COLOUR]);
                let colour = if b"$!".contains(&letter) { own } else { parameter(letter) as u8 };
                let neighbours = self.hexadecimal(2) as u8;
                self.outline = Some(Outline { colour, neighbours, is_hollow: letter == b'!' });
            }
            letter @ (b'@' | b'!') => {
                let address = self.hexadecimal(4) as u16;
                let count = if letter == b'@' { self.hexadecimal(4) as usize } else { usize::MAX };
                let bytes = self.rest.split_off(..count.min(self.rest.len())).unwrap_or_default();
                self.console.memory.poke_many(address, bytes.iter().copied());
                self.ends_line &= letter == b'@';
            }
            letter @ (b'.' | b',' | b':' | b';') => {
                let is_raw = b".,".contains(&letter);
                let glyph = [(); 8].map(|()| {
                    if is_raw { self.take().unwrap_or(0) } else { self.hexadecimal(2) as u8 }
                });
                let modes = self.modes;
                self.modes &= if b".:".contains(&letter) { !mode::PADDED } else { !0 };
                self.place(glyph, IVec2::splat(8), IVec2::ZERO);
                self.modes = modes;
            }
            b'-' => {
                let letter = self.take().unwrap_or(0);
                self.modes &= !modes_of(letter);
                self.outline.take_if(|_| letter == b'o');
                self.wrap.take_if(|_| letter == b'$');
            }
            letter => self.modes |= modes_of(letter),
        }
    }
}

fn modes_of(letter: u8) -> u16 {
    match letter {
        b'w' => mode::WIDE,
        b't' => mode::TALL,
        b'=' => mode::STRIPED,
        b'p' => mode::WIDE | mode::TALL | mode::DOTTED,
        b'i' => mode::INVERTED,
        b'b' => mode::PADDED,
        b'#' => mode::SOLID,
        b'u' => mode::UNDERLINED,
        _ => 0,
    }
}
