//! The ship's date and time warp, and the ways out of the cockpit.

use egui::{RichText, Ui};

use super::Bridge;
use crate::state::{CockpitAction, Control, WARP_STEPS, Warp, date};
use crate::ui::action::{Action, PanelAction};
use crate::ui::panels::theme;

pub fn show(ui: &mut Ui, bridge: &Bridge<'_>, actions: &mut Vec<Action>) {
    let warp = bridge.cockpit.warp;
    theme::panel().inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 5.0;
        ui.horizontal(|ui| {
            bridge.button(ui, "Map", Control::Map, actions);
            bridge.button(ui, "View", Control::Camera, actions);
            bridge.button(ui, "Terminal", Control::Terminal, actions);
            if ui
                .add(egui::Button::new(("Help", RichText::new("F1").small().color(theme::GREEN))))
                .clicked()
            {
                actions.push(PanelAction::ToggleHelp.into());
            }
        });
        ui.horizontal(|ui| {
            let hint = format!(
                "Time warp ({} and {}), at {}",
                bridge.hint(Control::Slower),
                bridge.hint(Control::Faster),
                date::written(bridge.flight.date())
            );
            let steps = ["Pause", "1×", "10", "100", "1k", "10k", "100k"]
                .into_iter()
                .zip(WARP_STEPS.map(Warp::Fixed));
            for (label, step) in
                steps.chain(bridge.flight.ship().autopilot.map(|_| ("Auto", Warp::Auto)))
            {
                if ui
                    .selectable_label(warp == step, RichText::new(label).small())
                    .on_hover_text(&hint)
                    .clicked()
                {
                    actions.push(CockpitAction::Warp(step).into());
                }
            }
        });
    });
}
