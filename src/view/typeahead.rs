//! Holds back what is typed straight after the key that opens the search box or the terminal. They
//! take two frames to get the keyboard, and on a slow machine the first keys would steer the map.

use egui::Event;

use super::controls;

/// One frame hears the key, and the next gives the box the focus.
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

    /// The events that this frame should see.
    pub fn pass(&mut self, mut events: Vec<Event>, is_typing: bool) -> Vec<Event> {
        self.held.append(&mut events);
        self.frames_left = self.frames_left.saturating_sub(1);
        if self.is_holding() {
            return events;
        }
        let opener = self.held.iter().position(controls::moves_keyboard).filter(|_| !is_typing);
        let Some(opener) = opener else { return std::mem::take(&mut self.held) };
        self.frames_left = FRAMES_TO_OPEN;
        let own_text = matches!(self.held.get(opener + 1), Some(Event::Text(text)) if "/tT".contains(text.as_str()));
        self.held.drain(..=opener + usize::from(own_text)).collect()
    }
}
