//! The cockpit's panels. They read the ship and add actions; none changes it directly.

mod controls;
mod dashboard;
mod guide;
mod instruments;
mod scope;
mod targets;
mod time;

use egui::{Align2, Context, RichText, Ui};

use super::widgets::{self, corner};
use super::{PanelSet, Panels, camera, theme};
use crate::flight::{Flight, JUMP_RANGE_LY};
use crate::galaxy::Star;
use crate::state::{BindingAction, Cockpit, Control, State, format};
use crate::ui::action::Action;
use crate::universe::Subject;

/// Of a name in the dashboard's narrow columns.
const COLUMN_LETTERS: usize = 13;

/// All that the panels read.
struct Bridge<'a> {
    cockpit: &'a Cockpit,
    flight: &'a Flight,
    state: &'a State,
}

impl Panels {
    /// Returns where labels must not go.
    pub fn show_for_cockpit(
        &mut self,
        context: &Context,
        state: &State,
        actions: &mut Vec<Action>,
    ) -> Vec<egui::Rect> {
        let cockpit = &state.cockpit;
        let Some(flight) = &state.ship else { return Vec::new() };
        if let Some(covered) = self.show_tour_or_photo_mode(context, state, actions) {
            return covered;
        }
        let (bridge, mut covered) = (Bridge { cockpit, flight, state }, Vec::new());
        if self.set != PanelSet::None {
            covered.extend(dashboard::show(context, &bridge));
        }
        if self.set == PanelSet::All {
            let warp = corner(context, "warp", Align2::RIGHT_TOP, |ui| {
                time::show(ui, &bridge, actions);
            });
            let area = match widgets::narrow_width_pt(context) {
                Some(_) => {
                    widgets::stacked_area(context, "targets", Align2::LEFT_TOP, warp.bottom())
                }
                None => widgets::corner_area("targets", Align2::LEFT_TOP, 0.0),
            };
            covered.push(widgets::show_area(context, area, |ui| {
                targets::show(ui, &bridge, &mut self.lists_bodies, actions);
            }));
            let area =
                widgets::stacked_area(context, "camera's button", Align2::RIGHT_TOP, warp.bottom());
            let button = widgets::show_area(context, area, |ui| {
                theme::panel().inner_margin(4).show(ui, |ui| {
                    bridge.button(ui, "Camera", Control::Optics, actions);
                });
            });
            let guide = guide::show(context, &bridge, actions);
            covered.extend([warp, button].into_iter().chain(guide));
            if self.shows_camera {
                let top_pt = button.union(guide.unwrap_or(button)).bottom();
                covered.push(camera::show(context, state, Align2::RIGHT_TOP, top_pt, actions));
            }
        }
        self.notices.show(context, actions);
        if self.shows_help {
            controls::show(context, &state.controls, actions);
        } else if state.controls.listening.is_some() {
            actions.push(BindingAction::Listen(None).into());
        }
        covered
    }

    /// One line of the ship's state, over the terminal.
    pub fn show_trip(&self, context: &Context, state: &State) {
        let cockpit = &state.cockpit;
        let status = state
            .ship
            .as_ref()
            .and_then(|flight| guide::status(&Bridge { cockpit, flight, state }));
        if let Some((text, colour)) = status.filter(|_| self.set == PanelSet::All) {
            corner(context, "trip", Align2::LEFT_TOP, |ui| {
                theme::panel()
                    .inner_margin(4)
                    .show(ui, |ui| ui.label(RichText::new(text).small().color(colour)));
            });
        }
    }
}

impl Bridge<'_> {
    fn name(&self, body: usize) -> &str {
        self.state.names().body(&self.flight.space().system, body)
    }

    fn brief_name(&self, body: usize, most_letters: usize) -> String {
        let space = self.flight.space();
        let star_name = self.state.world.galaxy.name(&space.system.star).own();
        let own_name = self.state.names().name(Subject::Star(space.system.star.id), false);
        let name = if body == 0 { &own_name } else { self.name(body) };
        format::body_in_brief(name, space.body(body).kind(), &star_name, most_letters)
    }

    fn jump_in_range(&self) -> Option<Star> {
        let here = &self.flight.space().system.star;
        self.state.next_jump().filter(|star| star.distance_ly(here) <= JUMP_RANGE_LY)
    }

    fn hint(&self, control: Control) -> String {
        self.state.controls.hint(control)
    }

    /// With its key beside it.
    fn button(&self, ui: &mut Ui, label: &str, control: Control, actions: &mut Vec<Action>) {
        let key = RichText::new(self.hint(control)).small().color(theme::GREEN);
        if ui.add(egui::Button::new((label, key))).on_hover_text(control.entry().does).clicked() {
            actions.extend(Action::of_control(control));
        }
    }
}
