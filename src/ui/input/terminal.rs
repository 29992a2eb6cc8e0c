//! The terminal's input. The pointer on the picture touches the program, and elsewhere goes round the terminal.

use std::collections::HashMap;

use egui::{Event, MouseWheelUnit, PointerButton, Pos2};
use glam::{DVec2, UVec2, Vec2};

use super::map::TURN_PER_POINT;
use crate::arcade::{Command, Gesture, Input};
use crate::render::{DrawList, Monitor, Projection};
use crate::state::TerminalAction;
use crate::ui::action::Action;

const POINTS_PER_LINE: f32 = 40.0;

#[derive(Default)]
pub struct TerminalInput {
    /// The last frame, which is what the user is pointing at.
    last_drawn: Option<(Projection, Monitor)>,
    /// The button that went down on the picture, and is still down.
    touching: Option<u8>,
    /// By place, so that a key comes up with the code that it went down with.
    pub(super) held_codes: HashMap<egui::Key, u8>,
    /// Scrolling that does not yet make a whole line.
    scrolled_lines: f32,
}

impl TerminalInput {
    pub fn point_at(&mut self, list: &DrawList) {
        self.last_drawn = list.monitor.clone().map(|monitor| (list.projection, monitor));
    }

    pub(super) fn release_all(&mut self) {
        self.touching = None;
        self.held_codes.clear();
    }

    pub fn read_pointer(&mut self, ui: &egui::Ui, actions: &mut Vec<Action>) {
        let sense = egui::Sense::CLICK | egui::Sense::DRAG;
        let response =
            ui.interact(ui.ctx().content_rect(), egui::Id::unique("terminal space"), sense);
        let is_clear = |pos| ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id());
        let (events, hover) = ui.input(|input| (input.events.clone(), input.pointer.hover_pos()));
        let was_touching = self.touching.is_some();

        for event in events {
            let (gesture, pos) = match event {
                Event::PointerButton { pos, button, pressed: true, .. }
                    if is_clear(pos) && self.is_on_picture(pos) =>
                {
                    let button = u8::from(button == PointerButton::Secondary);
                    self.touching = Some(button);
                    (Gesture::Touch { button }, pos)
                }
                Event::PointerMoved(pos) if let Some(button) = self.touching => {
                    (Gesture::Drag { button }, pos)
                }
                Event::PointerMoved(pos) if self.is_on_picture(pos) => (Gesture::Hover, pos),
                Event::PointerButton { pos, pressed: false, .. }
                    if let Some(button) = self.touching.take() =>
                {
                    (Gesture::Drop { button }, pos)
                }
                Event::MouseWheel { unit, delta, .. } if let Some(pos) = hover => {
                    self.scrolled_lines +=
                        delta.y / if unit == MouseWheelUnit::Point { POINTS_PER_LINE } else { 1.0 };
                    let lines = self.scrolled_lines as i8;
                    self.scrolled_lines = self.scrolled_lines.fract();
                    (Gesture::Scroll { lines }, pos)
                }
                _ => continue,
            };
            let point_px =
                self.point_under(pos).filter(|_| gesture != Gesture::Scroll { lines: 0 });
            actions.extend(
                point_px
                    .map(|point_px| Command::Input(Input::Pointer { gesture, point_px }).into()),
            );
        }

        let moved = DVec2::new((-response.drag_delta().x).into(), response.drag_delta().y.into());
        if was_touching
            || self.touching.is_some()
            || hover.is_some_and(|pos| response.double_clicked() && self.is_on_picture(pos))
        {
            return;
        }
        actions.extend(
            (moved != DVec2::ZERO).then_some(TerminalAction::Circle(moved * TURN_PER_POINT).into()),
        );
        actions.extend(response.double_clicked().then_some(TerminalAction::Straighten.into()));
    }

    /// In the picture's pixels, and maybe beyond its edge.
    fn point_under(&self, pos: Pos2) -> Option<Vec2> {
        let (projection, monitor) = self.last_drawn.as_ref()?;
        monitor.hit(projection.ray(Vec2::new(pos.x, pos.y)))
    }

    fn is_on_picture(&self, pos: Pos2) -> bool {
        self.point_under(pos).zip(self.last_drawn.as_ref()).is_some_and(|(point, (_, monitor))| {
            point.min_element() >= 0.0
                && point.cmplt(UVec2::from(monitor.picture.dimensions()).as_vec2()).all()
        })
    }
}
