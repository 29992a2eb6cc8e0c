//! Turns the user's keys into those of a US keyboard, which the map's controls are written for.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Context, Event, Id, Key};

use super::map::{KEYS_BY_LABEL, KEYS_BY_PLACE};
use crate::state::{Layout, Press, Shortcut, Shortcuts};

pub struct MapKeys {
    shortcuts: Arc<Shortcuts>,
    /// By place. A key is released as what it was pressed as: with Shift let go first, `+` comes up as `=`.
    held: HashMap<Key, Key>,
}

impl MapKeys {
    pub fn new(context: &Context) -> Self {
        Self { shortcuts: publish(context, &Layout::default()), held: HashMap::new() }
    }

    pub fn layout(&self) -> &Layout {
        self.shortcuts.layout()
    }

    pub fn set_layout(&mut self, context: &Context, layout: &Layout) {
        self.shortcuts = publish(context, layout);
    }

    /// None if it types a character that is no shortcut.
    pub fn us_key(&self, press: Press) -> Option<Key> {
        if press.depends_on_layout() {
            self.shortcuts.pressed(press).map(Shortcut::key)
        } else {
            Some(press.key)
        }
    }

    /// Typed text is left as it is.
    pub fn translate(&mut self, events: Vec<Event>) -> Vec<Event> {
        let mut translated = Vec::with_capacity(events.len());
        let mut events = events.into_iter().peekable();
        while let Some(event) = events.next() {
            let Some(press @ Press { place, modifiers, .. }) = Press::of(&event, events.peek())
            else {
                translated.push(event);
                continue;
            };
            let down = self.us_key(press).filter(|_| press.is_down);
            let up = self.held.remove(&place).filter(|&held| Some(held) != down);
            self.held.extend(down.map(|key| (place, key)));
            translated.extend([(up, false), (down, true)].into_iter().filter_map(
                |(key, pressed)| {
                    let physical_key = Some(place);
                    Some(Event::Key { key: key?, physical_key, pressed, repeat: false, modifiers })
                },
            ));
        }
        translated
    }
}

fn publish(context: &Context, layout: &Layout) -> Arc<Shortcuts> {
    let groups = [&KEYS_BY_PLACE.map(Shortcut::ByPlace)[..], &KEYS_BY_LABEL.map(Shortcut::ByLabel)];
    let shortcuts = Arc::new(Shortcuts::new(layout, &groups));
    context.data_mut(|data| data.insert_temp(Id::unique("map keys"), Arc::clone(&shortcuts)));
    shortcuts
}

/// Replaces each of the map's keys in braces, such as `{W}`, by the key to press on the user's keyboard.
pub fn key_hint(context: &Context, text: &str) -> String {
    let shortcuts = context.data(|data| data.get_temp::<Arc<Shortcuts>>(Id::unique("map keys")));
    let label = |name: &str| {
        let (shortcuts, key) = shortcuts.as_ref().zip(Key::from_name(name))?;
        shortcuts.label(Shortcut::ByPlace(key)).or_else(|| shortcuts.label(Shortcut::ByLabel(key)))
    };
    let parts = text.split(['{', '}']).zip([false, true].into_iter().cycle());
    parts
        .map(|(part, is_key)| is_key.then(|| label(part)).flatten().unwrap_or(part.into()))
        .collect()
}
