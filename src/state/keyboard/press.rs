//! A key going down or up, with both its place and its label.

use egui::{Event, Key, Modifiers};

use super::layout::{self, Layout};

#[derive(Clone, Copy)]
pub struct Press {
    pub place: Key,
    /// What it typed. Where egui has no name for that, as for `ж`, it repeats the place.
    pub key: Key,
    pub is_down: bool,
    pub modifiers: Modifiers,
    /// Whether `key` is known to be what it typed.
    is_exact: bool,
}

impl Press {
    /// `next` is the event after it, which holds any text that it typed.
    pub fn of(event: &Event, next: Option<&Event>) -> Option<Self> {
        let Event::Key { key, physical_key, pressed, modifiers, .. } = *event else { return None };
        let place = physical_key.unwrap_or(key);
        let is_exact = key != place
            || matches!(next, Some(Event::Text(text)) if Key::from_name(text) == Some(key));
        Some(Self { place, key, is_down: pressed, modifiers, is_exact })
    }

    /// Layouts differ only in these.
    pub fn is_character_key(self) -> bool {
        layout::is_place(self.place) && layout::character(self.key).is_some()
    }

    /// One with Ctrl or Cmd goes by its label, as in any program.
    pub fn depends_on_layout(self) -> bool {
        self.is_character_key() && !(self.modifiers.ctrl || self.modifiers.command)
    }

    pub(super) fn typed(self) -> Option<char> {
        layout::character(self.key).filter(|_| self.is_exact)
    }

    /// The layout with the letter that this typed in its place, if it was not there. That serves where the
    /// system does not tell its layout.
    pub fn corrected(self, layout: &Layout) -> Option<Layout> {
        let is_plain = self.is_down && self.depends_on_layout() && self.modifiers.is_none();
        let letter = self.typed().filter(|typed| is_plain && typed.is_ascii_alphabetic())?;
        (layout.plain(self.place) != Some(letter)).then(|| {
            let mut corrected = layout.clone();
            corrected.learn(self.place, letter);
            corrected
        })
    }
}
