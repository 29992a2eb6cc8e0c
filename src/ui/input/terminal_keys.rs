//! The keyboard. All but a few keys go to the program, and none to the panels. A key's code is that of its
//! place, and its character is the layout's.

use egui::{Event, Key};
use glam::DVec2;

use super::terminal::TerminalInput;
use crate::arcade::{Command, Input, keys};
use crate::logbook::Preference;
use crate::state::{Press, Request, TerminalAction, TerminalView};
use crate::ui::action::Action;

/// Clears the bits that turn a letter into its control character.
const CONTROL_MASK: u8 = 0x1f;

impl TerminalInput {
    /// Takes the keyboard's events out of the input, up to the key that leaves.
    pub(super) fn take_keys(
        &mut self,
        terminal: &TerminalView,
        events: &mut Vec<Event>,
        actions: &mut Vec<Action>,
    ) {
        let mut all = std::mem::take(events).into_iter().peekable();
        let mut inputs = Vec::new();
        while let Some(event) = all.next() {
            match event {
                Event::Key { key, pressed: true, .. }
                    if let Some(action) = own_action(terminal, key) =>
                {
                    actions.append(&mut inputs);
                    actions.push(action);
                    if key == Key::Escape {
                        return events.extend(all);
                    }
                }
                _ if let Some(press) = Press::of(&event, all.peek()) => {
                    let Press { place, key, is_down, modifiers, .. } = press;
                    let held = self.held_codes.remove(&place);
                    let is_by_place = press.depends_on_layout() && is_down;
                    let own = if is_by_place { code(place) } else { code(key).or(code(place)) };
                    let code = held.or(own).unwrap_or(0);
                    self.held_codes.extend(is_down.then_some((place, code)));
                    let character = match (
                        all.next_if(|next| matches!(next, Event::Text(_))),
                        key.name().as_bytes(),
                    ) {
                        (Some(Event::Text(text)), _) => text.chars().next().unwrap_or_default(),
                        (_, &[letter]) if modifiers.ctrl => char::from(letter & CONTROL_MASK),
                        _ => keys::fixed_character(code),
                    };
                    inputs.push(key_action(code, character, is_down));
                    // egui must see a release, or a key held as the terminal opened would stick.
                    events.extend((!is_down).then_some(event));
                }
                Event::Text(text) | Event::Ime(egui::ImeEvent::Commit(text)) => {
                    inputs.extend(text.chars().flat_map(|character| {
                        [true, false].map(|is_down| key_action(0, character, is_down))
                    }));
                }
                Event::Copy => {
                    inputs.extend(code(Key::C).map(|code| key_action(code, '\u{3}', true)));
                }
                Event::Cut => {
                    inputs.extend(code(Key::X).map(|code| key_action(code, '\u{18}', true)));
                }
                Event::Paste(text) => inputs.push(Command::Input(Input::Paste(text)).into()),
                Event::WindowFocused(false) => {
                    self.held_codes.clear();
                    inputs.push(Command::ReleaseKeys.into());
                    events.push(event);
                }
                other => events.push(other),
            }
        }
        // Typing turns the screen to face the user again.
        actions.extend(
            (!inputs.is_empty() && terminal.angles() != DVec2::ZERO)
                .then_some(TerminalAction::Straighten.into()),
        );
        actions.append(&mut inputs);
    }
}

/// No program is sent these keys.
fn own_action(terminal: &TerminalView, key: Key) -> Option<Action> {
    Some(match key {
        Key::Escape => TerminalAction::Close.into(),
        Key::F2 => Command::Eject.into(),
        Key::F3 => TerminalAction::Prefer(Preference::Crt(!terminal.preferences.crt)).into(),
        Key::F4 => TerminalAction::Prefer(Preference::Muted(!terminal.preferences.muted)).into(),
        Key::F5 => Command::Restart.into(),
        Key::F11 => Request::ToggleFullScreen.into(),
        Key::F12 => Request::Screenshot.into(),
        _ => return None,
    })
}

fn key_action(code: u8, character: char, is_down: bool) -> Action {
    Command::Input(Input::Key { code, character, is_down }).into()
}

fn code(key: Key) -> Option<u8> {
    keys::code(match key {
        Key::Backspace => "back",
        Key::OpenBracket => "lbracket",
        Key::CloseBracket => "rbracket",
        Key::Backtick => "grave",
        Key::Quote => "apostrophe",
        Key::ShiftLeft => "lshift",
        Key::ShiftRight => "rshift",
        Key::ControlLeft => "lcontrol",
        Key::ControlRight => "rcontrol",
        Key::AltLeft => "lmenu",
        Key::AltRight => "rmenu",
        // Shifted, so the key under it has the code. Otherwise its release could have another.
        Key::Colon => return None,
        other => other.name(),
    })
}
