//! Keys, the mouse and controllers, turned into the helm and into actions.

use std::collections::HashMap;

use egui::{Event, Key, PointerButton};
use glam::{DVec2, DVec3, Vec2};

use super::map::TURN_PER_POINT;
use crate::flight::Helm;
use crate::state::{
    BindingAction, CONTROLS, CockpitAction, Control, Controls, Press, Request, State,
};
use crate::ui::action::{Action, PanelAction};
use crate::ui::views::CockpitView;

/// An input is pressed as it rises through this.
pub const PRESSED: f32 = 0.5;
/// A drag this long is a stick pushed all the way.
const FULL_DRAG_PT: f32 = 160.0;
const PICK_RADIUS_PT: f32 = 24.0;

#[derive(Default)]
pub struct CockpitInput {
    levels: HashMap<String, f32>,
    /// Since the last frame. A tap between two frames still counts for one.
    presses: Vec<String>,
    /// By place, the input that each key went down as.
    held_keys: HashMap<Key, String>,
}

impl CockpitInput {
    pub fn set(&mut self, name: &str, level: f32) {
        let before = self.levels.insert(name.to_owned(), level).unwrap_or(0.0);
        if before < PRESSED && level >= PRESSED {
            self.presses.push(name.to_owned());
        }
    }

    /// Its two halves are two inputs.
    fn set_axis(&mut self, [less, more]: [&str; 2], value: f32) {
        self.set(less, (-value).clamp(0.0, 1.0));
        self.set(more, value.clamp(0.0, 1.0));
    }

    pub fn release_all(&mut self) {
        *self = Self::default();
    }

    /// None lets the key go.
    fn hold_key(&mut self, place: Key, input: Option<String>) {
        if let Some(old) = self.held_keys.remove(&place).filter(|old| Some(old) != input.as_ref()) {
            self.set(&old, 0.0);
        }
        if let Some(input) = input {
            self.set(&input, 1.0);
            self.held_keys.insert(place, input);
        }
    }

    fn level(&self, name: &str) -> f32 {
        match self.levels.get(name).copied().unwrap_or(0.0) {
            0.0 => f32::from(self.presses.iter().any(|pressed| pressed == name)),
            level => level,
        }
    }

    /// Takes the keys out of egui's input, so that none works a button as well as the ship.
    pub fn take_keys(
        &mut self,
        controls: &Controls,
        events: &mut Vec<Event>,
        actions: &mut Vec<Action>,
    ) {
        let mut all = std::mem::take(events).into_iter().peekable();
        while let Some(event) = all.next() {
            if event == Event::WindowFocused(false) {
                self.release_all();
            }
            let press = Press::of(&event, all.peek());
            if let Some(press) = press {
                let is_repeat = matches!(event, Event::Key { repeat: true, .. });
                actions.extend(self.take_key(controls, press, is_repeat));
            }
            // egui must see a release, or a key held on the map would stick.
            events.extend(press.is_none_or(|press| !press.is_down).then_some(event));
        }
    }

    fn take_key(&mut self, controls: &Controls, press: Press, is_repeat: bool) -> Option<Action> {
        match press.key {
            _ if !press.is_down => self.hold_key(press.place, None),
            // It was down as the ship was boarded, and is not meant for it.
            _ if is_repeat => {}
            Key::Escape if controls.listening.is_some() => {
                return Some(BindingAction::Listen(None).into());
            }
            Key::Escape => return Some(PanelAction::Dismiss.into()),
            Key::F1 => return Some(PanelAction::ToggleHelp.into()),
            Key::F4 => return Some(Action::TogglePhotoMode),
            Key::F11 => return Some(Request::ToggleFullScreen.into()),
            Key::F12 => return Some(Request::Screenshot.into()),
            _ if press.modifiers.command || press.modifiers.alt => {}
            _ => self.hold_key(press.place, controls.input_of(press)),
        }
        None
    }

    /// While the pilot's hands are on the terminal.
    pub fn let_go(&mut self, actions: &mut Vec<Action>) {
        self.release_all();
        actions.push(CockpitAction::Steer(Helm::default()).into());
    }

    pub fn read(
        &mut self,
        ui: &egui::Ui,
        state: &State,
        view: &CockpitView,
        actions: &mut Vec<Action>,
    ) {
        self.read_mouse(ui, state, view, actions);
        let controls = &state.controls;
        if let Some(control) = controls.listening {
            let pressed = std::mem::take(&mut self.presses).into_iter().next();
            // It is released, or it would work its new control at once.
            self.levels.retain(|name, _| pressed.as_ref() != Some(name));
            return actions.extend(pressed.map(|input| BindingAction::Bind(control, input).into()));
        }
        let level = |control: Control| {
            f64::from(
                control
                    .inputs(&controls.bindings)
                    .into_iter()
                    .map(|input| self.level(input))
                    .fold(0.0, f32::max),
            )
        };
        let axes = |pairs: [[Control; 2]; 3]| {
            DVec3::from(pairs.map(|[less, more]| level(more) - level(less)))
        };
        actions.push(
            CockpitAction::Steer(Helm {
                turn: axes([
                    [Control::NoseDown, Control::NoseUp],
                    [Control::TurnRight, Control::TurnLeft],
                    [Control::RollRight, Control::RollLeft],
                ]),
                push: axes([
                    [Control::Left, Control::Right],
                    [Control::Down, Control::Up],
                    [Control::Ahead, Control::Astern],
                ]),
                throttle: level(Control::Engine),
                brake: level(Control::Brake) >= PRESSED.into(),
            })
            .into(),
        );
        for input in std::mem::take(&mut self.presses) {
            let bound = CONTROLS
                .iter()
                .filter(|entry| entry.control.inputs(&controls.bindings).contains(&input.as_str()));
            actions.extend(bound.filter_map(|entry| Action::of_control(entry.control)));
        }
    }

    fn read_mouse(
        &mut self,
        ui: &egui::Ui,
        state: &State,
        view: &CockpitView,
        actions: &mut Vec<Action>,
    ) {
        let sense = egui::Sense::CLICK | egui::Sense::DRAG;
        let response = ui.interact(ui.ctx().content_rect(), egui::Id::unique("canopy"), sense);
        let dragged =
            response.total_drag_delta().filter(|_| response.dragged_by(PointerButton::Primary));
        let stick = dragged.unwrap_or_default() / FULL_DRAG_PT;
        self.set_axis(["Drag left", "Drag right"], stick.x);
        self.set_axis(["Drag up", "Drag down"], stick.y);
        if response.dragged_by(PointerButton::Secondary) {
            let moved =
                DVec2::new(response.drag_delta().x.into(), (-response.drag_delta().y).into());
            let turn = moved * TURN_PER_POINT / state.cockpit.optics.narrowing();
            actions.push(CockpitAction::Look(turn).into());
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let miss_pt =
                |&(_, point): &(usize, Vec2)| point.distance(Vec2::new(pointer.x, pointer.y));
            let picked = view
                .named_bodies
                .iter()
                .filter(|named| miss_pt(named) < PICK_RADIUS_PT)
                .min_by(|a, b| miss_pt(a).total_cmp(&miss_pt(b)));
            let on_ground = || CockpitAction::Pick(view.site_at(Vec2::new(pointer.x, pointer.y)));
            actions
                .push(picked.map_or_else(on_ground, |&(body, _)| CockpitAction::Aim(body)).into());
        }
        let is_ours = response.contains_pointer() || state.controls.listening.is_some();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::MouseWheel { delta, .. } if is_ours && delta.y != 0.0 => {
                    self.presses
                        .push(if delta.y > 0.0 { "Wheel up" } else { "Wheel down" }.to_owned());
                }
                Event::PointerButton { button, pressed, .. } => match button {
                    PointerButton::Middle => self.set("Middle button", pressed.into()),
                    PointerButton::Extra1 => self.set("Back button", pressed.into()),
                    PointerButton::Extra2 => self.set("Forward button", pressed.into()),
                    PointerButton::Primary | PointerButton::Secondary => {}
                },
                _ => {}
            }
        }
    }
}
