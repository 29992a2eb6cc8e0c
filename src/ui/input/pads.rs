//! Where a controller's inputs go: to the terminal as keys, to the cockpit, or from the map back aboard.

use std::collections::HashSet;

use super::cockpit::{CockpitInput, PRESSED};
use crate::arcade::{Command, Input, keys};
use crate::state::{CockpitAction, Control, State, TerminalAction};
use crate::ui::action::Action;

/// The inputs that press a key of the terminal, and the key for each of two players.
const KEYS: [(&[&str], [&str; 2]); 7] = [
    (&["Pad left", "Stick left"], ["left", "s"]),
    (&["Pad right", "Stick right"], ["right", "f"]),
    (&["Pad up", "Stick forward"], ["up", "e"]),
    (&["Pad down", "Stick back"], ["down", "d"]),
    (&["Pad South", "Pad North", "Joy button 1"], ["z", "lshift"]),
    (&["Pad East", "Pad West", "Joy button 2"], ["x", "tab"]),
    (&["Pad Start"], ["enter", "enter"]),
];

#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    /// Players count from 0, in the order that their controllers were first used.
    Moved {
        player: usize,
        name: String,
        level: f32,
    },
    Unplugged,
}

#[derive(Default)]
pub struct Pads {
    held: HashSet<(usize, String)>,
    /// Controllers report to every window, whichever has the focus.
    is_unfocused: bool,
}

impl Pads {
    pub fn follow_focus(&mut self, events: &[egui::Event]) {
        for event in events {
            if let egui::Event::WindowFocused(is_focused) = event {
                self.is_unfocused = !is_focused;
            }
        }
    }

    pub fn handle(
        &mut self,
        event: PadEvent,
        state: &State,
        cockpit: &mut CockpitInput,
    ) -> Option<Action> {
        let PadEvent::Moved { player, name, level } = event else {
            self.held.clear();
            cockpit.release_all();
            return state.terminal.is_forward().then(|| Command::ReleaseKeys.into());
        };
        let (is_down, input) = (level >= PRESSED, (player, name.clone()));
        let has_changed = if is_down { self.held.insert(input) } else { self.held.remove(&input) };
        let is_for_map =
            is_down && Control::Map.inputs(&state.controls.bindings).contains(&name.as_str());
        match (state.terminal.is_forward(), state.cockpit.is_boarded()) {
            _ if self.is_unfocused => None,
            (false, true) => {
                cockpit.set(&name, level);
                None
            }
            _ if !has_changed => None,
            (false, false) => is_for_map.then_some(CockpitAction::Board.into()),
            (true, _) if is_for_map => Some(TerminalAction::Close.into()),
            (true, _) => {
                let (_, keys) = KEYS.iter().find(|(names, _)| names.contains(&name.as_str()))?;
                let code = keys::code(keys.get(player)?)?;
                let character = keys[player].parse().unwrap_or(keys::fixed_character(code));
                Some(Command::Input(Input::Key { code, character, is_down }).into())
            }
        }
    }
}
