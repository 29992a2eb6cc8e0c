//! Gives each of a set of shortcuts a key of its own on a layout.
//!
//! One that finds its key taken, or its letter missing, tries the other way of naming a key: on a Russian
//! keyboard K is at the US place of K. Failing that it gets the next free key, and the help says which.

use egui::Key;

use super::layout::{self, Layout};
use super::press::Press;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    ByPlace(Key),
    ByLabel(Key),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    At(Key),
    /// The layout types its symbol with Shift, so it takes up no key.
    Shifted,
}

pub struct Shortcuts {
    layout: Layout,
    homes: Vec<(Shortcut, Home)>,
}

impl Shortcut {
    pub fn key(self) -> Key {
        let (Self::ByPlace(key) | Self::ByLabel(key)) = self;
        key
    }

    /// Enter and the arrows, for example, are the same everywhere.
    pub fn depends_on_layout(self) -> bool {
        layout::character(self.key()).is_some()
    }
}

impl Shortcuts {
    /// An earlier group has its pick before a later one, and so has an earlier shortcut in a group.
    pub fn new(layout: &Layout, groups: &[&[Shortcut]]) -> Self {
        let mut all = Self { layout: layout.clone(), homes: Vec::new() };
        for group in groups {
            for &shortcut in *group {
                all.settle(shortcut, first_choices(layout, shortcut));
            }
            for &shortcut in *group {
                all.settle(shortcut, second_choice(layout, shortcut).map(Home::At));
            }
        }
        for shortcut in groups.concat() {
            let onward = layout.places().skip_while(|&place| place != shortcut.key());
            all.settle(shortcut, onward.chain(layout.places()).map(Home::At));
        }
        all
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The one that this key works with no modifier.
    pub fn at(&self, place: Key) -> Option<Shortcut> {
        self.homes.iter().find(|(_, home)| *home == Home::At(place)).map(|&(shortcut, _)| shortcut)
    }

    pub fn pressed(&self, press: Press) -> Option<Shortcut> {
        let at_place = self.at(press.place);
        let by_label = Some(Shortcut::ByLabel(press.key)).filter(|&it| self.home(it).is_some());
        // With Shift or AltGr, or on the number pad.
        let is_other_symbol = press.typed().is_some_and(|typed| {
            !typed.is_ascii_alphabetic() && self.layout.plain(press.place) != Some(typed)
        });
        let by_place = at_place.filter(|shortcut| matches!(shortcut, Shortcut::ByPlace(_)));
        match (is_other_symbol, press.modifiers.shift) {
            (true, true) => by_label.or(by_place),
            (true, false) => by_place.or(by_label),
            (false, _) => at_place.or(by_label),
        }
    }

    /// What to press for it. None if it is not of this set.
    pub fn label(&self, shortcut: Shortcut) -> Option<String> {
        let own = layout::character(shortcut.key());
        match self.home(shortcut)? {
            Home::At(place) if self.layout.plain(place) != own => Some(self.layout.label(place)),
            _ => own.map(layout::printed),
        }
    }

    fn home(&self, shortcut: Shortcut) -> Option<Home> {
        self.homes.iter().find(|(other, _)| *other == shortcut).map(|&(_, home)| home)
    }

    /// In the first of these that is free, unless it has a home already.
    fn settle(&mut self, shortcut: Shortcut, choices: impl IntoIterator<Item = Home>) {
        if self.home(shortcut).is_none() {
            let is_free =
                |home: &Home| !matches!(*home, Home::At(place) if self.at(place).is_some());
            let home = choices.into_iter().find(is_free);
            self.homes.extend(home.map(|home| (shortcut, home)));
        }
    }
}

fn first_choices(layout: &Layout, shortcut: Shortcut) -> Vec<Home> {
    match (shortcut, layout::character(shortcut.key())) {
        // Digits are printed in the same places everywhere, even where they need Shift.
        (Shortcut::ByPlace(key), _) | (Shortcut::ByLabel(key), Some('0'..='9')) => {
            vec![Home::At(key)]
        }
        (Shortcut::ByLabel(_), Some(label)) => {
            let shifted = layout.types_with_shift(label).then_some(Home::Shifted);
            layout.place_of(label).map(Home::At).into_iter().chain(shifted).collect()
        }
        (Shortcut::ByLabel(_), None) => Vec::new(),
    }
}

fn second_choice(layout: &Layout, shortcut: Shortcut) -> Option<Key> {
    match shortcut {
        Shortcut::ByPlace(key) => layout.place_of(layout::character(key)?),
        Shortcut::ByLabel(key) => Some(key).filter(|&key| layout::is_place(key)),
    }
}
