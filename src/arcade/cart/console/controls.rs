//! Two players' buttons, and the keyboard and mouse that a cart can ask for.

use std::collections::{BTreeSet, VecDeque};

use glam::IVec2;

use super::memory::Memory;
use crate::arcade::cart::at;
use crate::arcade::cart::p8scii;
use crate::arcade::input::{Gesture, Input};
use crate::arcade::keys;

pub const LEFT: u8 = 0;
pub const RIGHT: u8 = 1;
pub const UP: u8 = 2;
pub const DOWN: u8 = 3;
pub const PAUSE: u8 = 6;

/// For each button of each player: left, right, up, down, O, X and pause.
const KEYS: [&str; 16] = [
    "left",
    "right",
    "up",
    "down",
    "z c n",
    "x v m",
    "enter numpadenter p",
    "", //
    "s",
    "f",
    "e",
    "d",
    "lshift",
    "tab w q a",
    "",
    "",
];
/// In the order of their USB codes, from 4 on. A dash is a key that the terminal does not have.
const USB_KEYS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 \
    enter escape back tab space minus equals lbracket rbracket backslash - semicolon apostrophe \
    grave comma period slash capital f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 - scroll pause insert \
    home pageUp delete end pageDown right left down up";
const USB_MODIFIERS: &str = "lcontrol lshift lmenu - rcontrol rshift rmenu";
const MOST_TYPED: usize = 64;

#[derive(Default)]
pub struct Controls {
    held_keys: BTreeSet<u8>,
    /// The buttons that went down since the last frame, so that a tap shorter than a frame is not
    /// missed.
    tapped: u16,
    /// The buttons that were used in the pause menu, which the cart must not see.
    ignored: u16,
    held_frames: [u32; 16],
    pub typed: VecDeque<u8>,
    pub pasted: Vec<u8>,
    pub mouse: IVec2,
    held_clicks: u8,
    new_clicks: u8,
    turned_wheel: i32,
    /// As of this frame.
    pub clicks: u8,
    pub wheel: i32,
}

/// 8 and up are the second player's.
pub fn button_of(code: u8) -> Option<u8> {
    let name = keys::name(code)?;
    KEYS.iter().position(|names| names.split(' ').any(|known| known == name)).map(|bit| bit as u8)
}

impl Controls {
    pub fn handle_input(&mut self, input: &Input) {
        match *input {
            Input::Key { code, character, is_down: true } => {
                if self.held_keys.insert(code) {
                    self.tapped |= button_of(code).map_or(0, |button| 1 << button);
                }
                if let [code @ 1..=u8::MAX] = p8scii::encode(character.to_string())[..]
                    && self.typed.len() < MOST_TYPED
                {
                    // Shifted letters type the glyphs.
                    self.typed.push_back(if code.is_ascii_uppercase() {
                        code - b'A' + 128
                    } else {
                        code
                    });
                }
            }
            Input::Key { code, .. } => _ = self.held_keys.remove(&code),
            Input::Pointer { gesture, point_px } => {
                self.mouse = point_px.floor().as_i16vec2().as_ivec2();
                match gesture {
                    Gesture::Touch { button } => self.held_clicks |= 1 << (button & 1),
                    Gesture::Drop { .. } => self.held_clicks = 0,
                    Gesture::Scroll { lines } => self.turned_wheel = lines.signum().into(),
                    Gesture::Drag { .. } | Gesture::Hover => {}
                }
                self.new_clicks |= self.held_clicks;
            }
            Input::Paste(ref text) => self.pasted = p8scii::encode(text),
        }
    }

    pub fn is_held(&self, code: u8) -> bool {
        self.held_keys.contains(&code)
    }

    pub fn release(&mut self) {
        (self.held_keys, self.held_clicks) = Default::default();
    }

    /// Hides the buttons that are held from the cart, until each is released.
    pub fn ignore_held(&mut self) {
        (self.ignored, self.tapped) = (self.held(), 0);
        self.typed.clear();
    }

    pub fn begin_frame(&mut self, memory: &mut Memory) {
        self.clicks = self.held_clicks | std::mem::take(&mut self.new_clicks);
        self.wheel = std::mem::take(&mut self.turned_wheel);
        let tapped = std::mem::take(&mut self.tapped);
        self.ignored &= self.held() & !tapped;
        let clicked = if memory[at::DEVKIT] & 2 == 0 {
            0
        } else {
            (self.clicks & 1) << 5 | (self.clicks & 2) << 3
        };
        let down = (self.held() | tapped | u16::from(clicked)) & !self.ignored;
        for (bit, frames) in self.held_frames.iter_mut().enumerate() {
            let before = if tapped >> bit & 1 == 1 { 0 } else { *frames };
            *frames = if down >> bit & 1 == 1 { before.saturating_add(1) } else { 0 };
        }
        memory.set(at::BUTTONS, &down.to_le_bytes());
    }

    /// The buttons that have just gone down, or are repeating.
    pub fn pressed(&self, memory: &Memory, frame_rate: u32) -> u16 {
        let [delay, gap] = memory.get(at::REPEAT_DELAYS);
        let frames = |set: u8, usual: u32| {
            (if set == 0 { usual } else { set.into() } * frame_rate / 30).max(1)
        };
        let is_pressed = |held: u32| {
            let since_delay = held.checked_sub(frames(delay, 15) + 1).filter(|_| delay != u8::MAX);
            held == 1 || since_delay.is_some_and(|since| since % frames(gap, 4) == 0)
        };
        self.held_frames.iter().rfold(0, |bits, &held| bits << 1 | u16::from(is_pressed(held)))
    }

    pub fn is_usb_key_down(&self, usb_code: i32) -> bool {
        let mut names = (4..).zip(USB_KEYS.split(' ')).chain((224..).zip(USB_MODIFIERS.split(' ')));
        let code =
            names.find(|&(known, _)| known == usb_code).and_then(|(_, name)| keys::code(name));
        code.is_some_and(|code| self.is_held(code))
    }

    pub fn held(&self) -> u16 {
        self.held_keys
            .iter()
            .filter_map(|&code| button_of(code))
            .fold(0, |bits, button| bits | 1 << button)
    }
}
