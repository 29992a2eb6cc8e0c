//! Releases a key as what it was pressed as. With Shift let go first, `+` comes up as `=`, and would stay down.

use std::collections::HashMap;

use egui::{Event, Key};

/// By physical key.
#[derive(Default)]
pub struct HeldKeys(HashMap<Key, Key>);

impl HeldKeys {
    pub fn pass(&mut self, events: Vec<Event>) -> Vec<Event> {
        let mut passed = Vec::with_capacity(events.len());
        for event in events {
            if let Event::Key { key, physical_key: Some(physical), pressed, modifiers, .. } = event
            {
                let held =
                    if pressed { self.0.insert(physical, key) } else { self.0.remove(&physical) };
                passed.extend(held.filter(|&held| held != key).map(|key| Event::Key {
                    key,
                    physical_key: Some(physical),
                    pressed: false,
                    repeat: false,
                    modifiers,
                }));
            }
            passed.push(event);
        }
        passed
    }
}
