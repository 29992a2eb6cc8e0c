//! Holds back what is typed straight after the key that opens the search box or the terminal. They
//! take two frames to get the keyboard, and on a slow machine the first keys would steer the map. So
//! would those meant for a ship that is still being boarded.

use egui::Event;

use super::map_keys::MapKeys;
use crate::state::Press;

/// One frame handles the key, and the next gives the box the focus.
const FRAMES_TO_OPEN: u32 = 2;

#[derive(Default)]
pub struct Typeahead {
    held: Vec<Event>,
    frames_left: u32,
}

impl Typeahead {
    pub fn is_holding(&self) -> bool {
        self.frames_left > 0
    }

    /// Keeps these for a later frame.
    pub fn hold(&mut self, events: &mut Vec<Event>) {
        self.held.append(events);
    }

    /// The events that this frame should see.
    pub fn pass(&mut self, mut events: Vec<Event>, keys: &MapKeys, is_typing: bool) -> Vec<Event> {
        self.held.append(&mut events);
        self.frames_left = self.frames_left.saturating_sub(1);
        if self.is_holding() {
            return events;
        }
        let opener = self.held.iter().enumerate().find_map(|(index, event)| {
            let press = Press::of(event, self.held.get(index + 1)).filter(|press| press.is_down)?;
            super::map::moves_keyboard(keys.us_key(press)?, press.modifiers)
                .then_some((index, press))
        });
        let Some((index, press)) = opener.filter(|_| !is_typing) else {
            return std::mem::take(&mut self.held);
        };
        self.frames_left = FRAMES_TO_OPEN;
        let has_own_text = !press.modifiers.command
            && matches!(self.held.get(index + 1), Some(Event::Text(text)) if text.chars().count() == 1);
        self.held.drain(..=index + usize::from(has_own_text)).collect()
    }
}
