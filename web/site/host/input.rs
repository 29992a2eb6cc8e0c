//! The page's events (`../protocol.d.ts`), as egui's.

use std::collections::HashMap;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase};
use glam::{UVec2, Vec2};
use serde::Deserialize;
use tauceti::ui::PadEvent;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageEvent {
    Size {
        size_px: UVec2,
        px_per_point: f32,
    },
    Focus {
        is_focused: bool,
    },
    Modifiers {
        alt: bool,
        ctrl: bool,
        shift: bool,
        meta: bool,
        is_mac: bool,
    },
    Key {
        key: String,
        code: String,
        is_down: bool,
    },
    Text {
        text: String,
    },
    Paste {
        text: String,
    },
    Copy,
    Cut,
    Move {
        at: [f32; 2],
    },
    Button {
        at: [f32; 2],
        button: usize,
        is_down: bool,
    },
    Leave,
    Touch {
        at: [f32; 2],
        id: u32,
        phase: Phase,
    },
    Wheel {
        by: [f32; 2],
        is_in_lines: bool,
    },
    Zoom {
        factor: f32,
    },
    /// One of a controller's inputs, by the desktop's name for it.
    Pad {
        player: usize,
        name: String,
        level: f32,
    },
    Unplugged,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Start,
    Move,
    End,
    Cancel,
}

/// By the DOM's numbers.
const BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Middle,
    PointerButton::Secondary,
    PointerButton::Extra1,
    PointerButton::Extra2,
];

#[derive(Default)]
pub struct Input {
    events: Vec<Event>,
    size_px: UVec2,
    px_per_point: f32,
    is_unfocused: bool,
    modifiers: Modifiers,
    /// By place, so that a key comes up under the name that it went down with.
    held: HashMap<String, Key>,
    /// The one that stands for the mouse.
    finger: Option<u32>,
    /// Whether another has joined it, or the browser has taken it over.
    is_no_tap: bool,
}

impl Input {
    /// Returns what is not for egui.
    pub fn push(&mut self, event: PageEvent) -> Option<PadEvent> {
        let modifiers = self.modifiers;
        match event {
            PageEvent::Size { size_px, px_per_point } => {
                (self.size_px, self.px_per_point) = (size_px, px_per_point);
            }
            PageEvent::Focus { is_focused } => {
                self.is_unfocused = !is_focused;
                self.events.push(Event::WindowFocused(is_focused));
            }
            PageEvent::Modifiers { alt, ctrl, shift, meta, is_mac } => {
                let command = if is_mac { meta } else { ctrl };
                self.modifiers = Modifiers { alt, ctrl, shift, mac_cmd: is_mac && meta, command };
                self.events.push(Event::ModifiersChanged(self.modifiers));
            }
            PageEvent::Key { key, code, is_down } => {
                let physical_key = Key::from_name(&code);
                let key = self.held.remove(&code).or(Key::from_name(&key)).or(physical_key)?;
                self.held.extend(is_down.then_some((code, key)));
                self.events.push(Event::Key {
                    key,
                    physical_key,
                    pressed: is_down,
                    repeat: false,
                    modifiers,
                });
            }
            PageEvent::Text { text } => self.events.push(Event::Text(text)),
            PageEvent::Paste { text } => self.events.push(Event::Paste(text.replace("\r\n", "\n"))),
            PageEvent::Copy => self.events.push(Event::Copy),
            PageEvent::Cut => self.events.push(Event::Cut),
            PageEvent::Move { at } => self.events.push(Event::PointerMoved(at.into())),
            PageEvent::Button { at, button, is_down } => {
                self.press(at.into(), *BUTTONS.get(button)?, is_down);
            }
            PageEvent::Leave => self.events.push(Event::PointerGone),
            PageEvent::Touch { at, id, phase } => self.touch(at.into(), id, phase),
            PageEvent::Wheel { by, is_in_lines } => self.events.push(Event::MouseWheel {
                unit: if is_in_lines { MouseWheelUnit::Line } else { MouseWheelUnit::Point },
                delta: by.into(),
                phase: TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers,
            }),
            PageEvent::Zoom { factor } => self.events.push(Event::Zoom(factor)),
            PageEvent::Pad { player, name, level } => {
                return Some(PadEvent::Moved { player, name, level });
            }
            PageEvent::Unplugged => return Some(PadEvent::Unplugged),
        }
        None
    }

    /// With the size to draw at. None while the canvas has no area.
    pub fn take(&mut self, seconds: f64, most_side_px: u32) -> Option<(egui::RawInput, UVec2)> {
        let scale = (most_side_px as f32 / self.size_px.max_element() as f32).min(1.0);
        let size_px = (self.size_px.as_vec2() * scale).as_uvec2();
        if size_px.min_element() == 0 {
            return None;
        }
        let px_per_point = self.px_per_point * scale;
        let size_pt: Vec2 = size_px.as_vec2() / px_per_point;
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, size_pt.to_array().into())),
            max_texture_side: Some(most_side_px as usize),
            time: Some(seconds),
            events: std::mem::take(&mut self.events),
            focused: !self.is_unfocused,
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(px_per_point);
        Some((input, size_px))
    }

    fn press(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.events.push(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
    }

    fn touch(&mut self, pos: Pos2, id: u32, phase: Phase) {
        self.events.push(Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(id.into()),
            phase: [TouchPhase::Start, TouchPhase::Move, TouchPhase::End, TouchPhase::Cancel]
                [phase as usize],
            pos,
            force: None,
        });
        if phase == Phase::Start {
            self.is_no_tap = *self.finger.get_or_insert(id) != id;
        }
        if self.finger != Some(id) {
            return;
        }
        self.is_no_tap |= phase == Phase::Cancel;
        // To egui, a button that comes up far from where it went down is no click.
        let is_lifted_aside = self.is_no_tap && phase != Phase::Move;
        let pos = if is_lifted_aside { Pos2::new(pos.x, -1000.0) } else { pos };
        self.events.push(Event::PointerMoved(pos));
        if phase != Phase::Move {
            self.press(pos, PointerButton::Primary, phase == Phase::Start);
        }
        if matches!(phase, Phase::End | Phase::Cancel) {
            self.finger = None;
            self.events.push(Event::PointerGone);
        }
    }
}
