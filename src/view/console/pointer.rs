//! The pointer: on the picture it touches the program, and anywhere else it goes round the terminal.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2};
use glam::{DVec2, UVec2, Vec2};

use super::Console;
use crate::arcade::{Command, Gesture, Input};
use crate::view::Action;
use crate::view::action::ConsoleAction;
use crate::view::controls::TURN_PER_POINT;

const POINTS_PER_LINE: f32 = 40.0;

impl Console {
    pub(in crate::view) fn read_pointer(&mut self, ui: &egui::Ui, actions: &mut Vec<Action>) {
        let sense = egui::Sense::CLICK | egui::Sense::DRAG;
        let response =
            ui.interact(ui.ctx().content_rect(), egui::Id::unique("console space"), sense);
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
            (moved != DVec2::ZERO).then_some(ConsoleAction::Circle(moved * TURN_PER_POINT).into()),
        );
        actions.extend(response.double_clicked().then_some(ConsoleAction::Straighten.into()));
    }

    /// In the picture's pixels, and maybe beyond its edge.
    fn point_under(&self, pos: Pos2) -> Option<Vec2> {
        let (lens, monitor) = self.last_drawn.as_ref()?;
        monitor.hit(lens.ray(Vec2::new(pos.x, pos.y)))
    }

    fn is_on_picture(&self, pos: Pos2) -> bool {
        self.point_under(pos).zip(self.last_drawn.as_ref()).is_some_and(|(point, (_, monitor))| {
            point.min_element() >= 0.0
                && point.cmplt(UVec2::from(monitor.picture.dimensions()).as_vec2()).all()
        })
    }
}
