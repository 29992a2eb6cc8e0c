//! The pause menu.

use super::controls::{DOWN, LEFT, RIGHT, UP};
use super::display::colour;
use super::font;
use crate::arcade::screen::Picture;

pub const SLOTS: usize = 5;
pub const MOST_LETTERS: usize = 16;
const ROW_HEIGHT: u32 = 8;
/// What a cart's callback is given for any button but left and right.
const CHOSEN: u8 = 0x70;

/// One of a cart's own.
#[derive(Clone)]
pub struct Item {
    pub label: Vec<u8>,
    pub ignored_buttons: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Continue,
    Own { slot: usize, buttons: u8 },
    Reset,
    Back,
}

#[derive(Default)]
pub struct PauseMenu {
    pub items: [Option<Item>; SLOTS],
    /// The way back to the cart that loaded this one.
    pub breadcrumb: Option<Vec<u8>>,
    pub is_open: bool,
    /// For the cart to act on.
    pub pending: Option<(usize, u8)>,
    /// The slot whose callback ran last.
    pub last_slot: usize,
    cursor: usize,
}

impl PauseMenu {
    pub fn open(&mut self) {
        (self.is_open, self.cursor) = (true, 0);
    }

    /// Any choice closes it.
    pub fn press(&mut self, button: u8) -> Option<Choice> {
        let rows = self.rows();
        let (count, cursor) = (rows.len(), self.cursor.min(rows.len() - 1));
        let choice = match (button, rows[cursor].1) {
            (UP | DOWN, _) => {
                self.cursor = (cursor + if button == UP { count - 1 } else { 1 }) % count;
                None
            }
            (_, Choice::Own { slot, buttons: ignored }) => {
                let buttons = if button <= RIGHT { 1 << button } else { CHOSEN };
                (ignored >> button & 1 == 0).then_some(Choice::Own { slot, buttons })
            }
            (LEFT | RIGHT, _) => None,
            (_, choice) => Some(choice),
        };
        self.is_open = choice.is_none();
        choice
    }

    /// On the finished picture, where no cart's palette can hide it.
    pub fn draw(&self, picture: &mut Picture) {
        let rows = self.rows();
        let height = ROW_HEIGHT * rows.len() as u32 + 11;
        let (left, top, width) = (21, 64 - height / 2, 86);
        for (inset, ink) in [(0, 0), (1, 7), (2, 0)] {
            for y in top + inset..top + height - inset {
                (left + inset..left + width - inset)
                    .for_each(|x| picture.put_pixel(x, y, colour(ink)));
            }
        }
        for (row, (label, _)) in rows.iter().enumerate() {
            let is_chosen = row == self.cursor.min(rows.len() - 1);
            let marker: &[u8] = if is_chosen { b"\x17 " } else { b"  " };
            let (mut x, y) = (left + 6, top + 7 + ROW_HEIGHT * row as u32);
            for &code in marker.iter().chain(*label).filter(|&&code| code >= font::FIRST) {
                let dots = (0..64)
                    .filter(|dot| font::glyph(code)[*dot as usize / 8] >> (dot % 8) & 1 == 1);
                for dot in dots.filter(|dot| x + dot % 8 < left + width - 3) {
                    picture.put_pixel(
                        x + dot % 8,
                        y + dot / 8,
                        colour(if is_chosen { 7 } else { 6 }),
                    );
                }
                x += font::width(code) as u32;
            }
        }
    }

    fn rows(&self) -> Vec<(&[u8], Choice)> {
        let own = self.items.iter().enumerate().filter_map(|(slot, item)| {
            let Item { label, ignored_buttons } = item.as_ref()?;
            Some((&label[..], Choice::Own { slot, buttons: *ignored_buttons }))
        });
        let back = self.breadcrumb.as_deref().map(|label| (label, Choice::Back));
        let (first, last) =
            ((&b"continue"[..], Choice::Continue), (&b"reset cart"[..], Choice::Reset));
        [first].into_iter().chain(own).chain([last]).chain(back).collect()
    }
}
