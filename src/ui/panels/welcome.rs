//! The first start's card: the three things to do, and the tour. It takes no key, and hides little.

use egui::{RichText, Ui};

use super::{theme, widgets};
use crate::state::{SightsAction, State, TerminalAction, TourAction};
use crate::ui::action::{Action, PanelAction, Tab};
use crate::ui::input::key_hint;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    theme::panel().inner_margin(11).show(ui, |ui| {
        if widgets::heading(ui, "Welcome to Tau Ceti", theme::GREEN) {
            actions.push(SightsAction::EndWelcome.into());
        }
        let things: [(&str, String, Option<Action>); 3] = [
            ("Turn the map", "Drag it, and scroll or pinch to zoom.".to_owned(), None),
            (
                "Look up a sector",
                format!("Press {{/}}, and type {} or a name.", state.map.home),
                Some(PanelAction::FocusSearch.into()),
            ),
            (
                "Open the arcade",
                "Press {T} for the ship's terminal.".to_owned(),
                Some(TerminalAction::Open.into()),
            ),
        ];
        for (what, how, action) in things {
            ui.add_space(2.0);
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                match action {
                    Some(action) => {
                        actions.extend(
                            ui.link(RichText::new(what).color(theme::BLUE))
                                .clicked()
                                .then_some(action),
                        );
                    }
                    None => _ = ui.label(what),
                }
                widgets::note(ui, key_hint(ui.ctx(), &how));
            });
        }
        ui.add_space(5.0);
        ui.horizontal(|ui| {
            if state.world.galaxy.has_real_stars()
                && widgets::primary(ui, "Two-minute tour").clicked()
            {
                actions.extend(
                    state
                        .built_in_tours()
                        .into_iter()
                        .take(1)
                        .map(|tour| TourAction::Play(tour.into(), 0).into()),
                );
            }
            if ui.button("Sights").clicked() {
                actions.push(PanelAction::OpenTab(Tab::Sights).into());
            }
        });
    });
}
