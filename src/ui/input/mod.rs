//! Keys, the pointer and controllers, turned into actions for whichever of the map, the cockpit and the
//! terminal has them.

mod atlas;
mod cockpit;
mod drags;
pub mod map;
mod map_keys;
pub mod observer;
mod pads;
mod terminal;
mod terminal_keys;
mod typeahead;

use egui::Event;
pub use map_keys::key_hint;
pub use pads::PadEvent;

use self::cockpit::CockpitInput;
use self::drags::Drags;
use self::map_keys::MapKeys;
use self::pads::Pads;
use self::terminal::TerminalInput;
use self::typeahead::Typeahead;
use super::action::Action;
use crate::state::{Controls, Layout, Press, State};
use crate::universe::Tick;

/// What is held down, and what is being held back.
pub struct Input {
    pub cockpit: CockpitInput,
    pub terminal: TerminalInput,
    keys: MapKeys,
    typeahead: Typeahead,
    drags: Drags,
    pads: Pads,
}

impl Input {
    pub fn new(context: &egui::Context) -> Self {
        let (cockpit, terminal, typeahead, drags, pads) = Default::default();
        Self { cockpit, terminal, keys: MapKeys::new(context), typeahead, drags, pads }
    }

    pub fn set_layout(&mut self, context: &egui::Context, controls: &mut Controls, layout: Layout) {
        if layout != *self.keys.layout() {
            self.keys.set_layout(context, &layout);
            controls.layout = layout;
        }
    }

    pub fn handle_pad(&mut self, event: PadEvent, state: &State) -> Option<Action> {
        self.pads.handle(event, state, &mut self.cockpit)
    }

    /// Takes the keys that the terminal or the ship has, and leaves egui the rest as a US keyboard's.
    pub fn take_keys(
        &mut self,
        context: &egui::Context,
        state: &State,
        events: &mut Vec<Event>,
        tick: &mut Tick,
        actions: &mut Vec<Action>,
    ) {
        if state.cockpit.is_boarding() {
            return self.typeahead.hold(events);
        }
        let is_typing = context.text_edit_focused() || state.terminal.is_forward();
        *events = self.typeahead.pass(std::mem::take(events), &self.keys, is_typing);
        self.drags.pass(events, context.content_rect());
        tick.animate_if(self.typeahead.is_holding() || self.drags.is_holding());
        self.pads.follow_focus(events);
        if state.terminal.is_forward() {
            self.terminal.take_keys(&state.terminal, events, actions);
        } else {
            self.terminal.release_all();
            if state.cockpit.is_boarded() {
                self.cockpit.take_keys(&state.controls, events, actions);
            } else {
                self.cockpit.release_all();
            }
        }
        *events = self.keys.translate(std::mem::take(events));
    }
}

/// The layout as these key presses show it to be, if that is not as it was known.
pub fn corrected_layout(events: &[Event], known: &Layout) -> Option<Layout> {
    let presses =
        (0..events.len()).filter_map(|index| Press::of(&events[index], events.get(index + 1)));
    presses.fold(None, |layout, press| press.corrected(layout.as_ref().unwrap_or(known)).or(layout))
}
