//! Which key of the user's layout each of the ship's bindings is.
//!
//! An input such as `Place W` is a physical key. One such as `W` is the key that types it: the mnemonics
//! are, and so is all that format 1 of `controls.json` holds.

use egui::Key;

use super::{CONTROLS, Control, Controls};
use crate::state::keyboard::{Press, Shortcut, Shortcuts};

pub const PLACE: &str = "Place ";

impl Controls {
    /// Its first input, as a hint.
    pub fn hint(&self, control: Control) -> String {
        let inputs = control.inputs(&self.bindings);
        inputs.first().map_or_else(|| "unbound".to_owned(), |input| self.written(input))
    }

    /// An input's name as people know it.
    pub fn written(&self, input: &str) -> String {
        let label = shortcut(input).and_then(|shortcut| self.shortcuts().label(shortcut));
        label.unwrap_or_else(|| input.to_owned())
    }

    /// The input that a key works. While one is being bound, that is its place.
    pub fn input_of(&self, press: Press) -> Option<String> {
        if !press.is_character_key() {
            Some(press.key.name().to_owned())
        } else if self.listening.is_some() {
            Some(input(Shortcut::ByPlace(press.place)))
        } else {
            self.shortcuts().pressed(press).map(input)
        }
    }

    /// The input that is now on the key at this one's place, under whatever name.
    pub(super) fn input_on_same_key(&self, place: &str) -> Option<String> {
        let Shortcut::ByPlace(place) = shortcut(place)? else { return None };
        self.shortcuts().at(place).map(input)
    }

    /// The user's own keep their keys, and the defaults make way.
    fn shortcuts(&self) -> Shortcuts {
        let [mut own, mut by_place, mut by_label] = [const { Vec::new() }; 3];
        for entry in &CONTROLS {
            for input in entry.control.inputs(&self.bindings) {
                match shortcut(input) {
                    Some(shortcut) if !entry.defaults.contains(&input) => own.push(shortcut),
                    Some(shortcut @ Shortcut::ByPlace(_)) => by_place.push(shortcut),
                    other => by_label.extend(other),
                }
            }
        }
        Shortcuts::new(&self.layout, &[&own, &by_place, &by_label])
    }
}

fn shortcut(input: &str) -> Option<Shortcut> {
    match input.strip_prefix(PLACE) {
        Some(name) => Key::from_name(name).map(Shortcut::ByPlace),
        None => Key::from_name(input).map(Shortcut::ByLabel),
    }
    .filter(|shortcut| shortcut.depends_on_layout())
}

fn input(shortcut: Shortcut) -> String {
    match shortcut {
        Shortcut::ByPlace(key) => format!("{PLACE}{}", key.name()),
        Shortcut::ByLabel(key) => key.name().to_owned(),
    }
}
