//! The terminal's buttons.

use egui::{RichText, Ui};

use super::theme;
use crate::arcade::{Command, Status};
use crate::logbook::{Preference, Preferences};
use crate::view::action::ConsoleAction;
use crate::view::{Action, Console};

pub fn show(ui: &mut Ui, console: &Console, actions: &mut Vec<Action>) {
    let Preferences { crt, mut volume, muted } = console.preferences;
    let prefer = |preference| ConsoleAction::Prefer(preference).into();
    let has_disk = *console.status() != Status::Menu;
    let buttons: [(&str, &str, bool, Option<Action>); 5] = [
        ("Back", "Esc", false, Some(ConsoleAction::Close.into())),
        ("Disks", "F2", false, has_disk.then(|| Command::Eject.into())),
        ("Restart", "F5", false, has_disk.then(|| Command::Restart.into())),
        ("CRT", "F3", crt, Some(prefer(Preference::Crt(!crt)))),
        ("Mute", "F4", muted, Some(prefer(Preference::Muted(!muted)))),
    ];
    theme::panel().inner_margin(4).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if matches!(console.status(), Status::Stopped(_)) {
                ui.label(RichText::new(" The program has stopped ").color(theme::AMBER));
            }
            for (label, key, is_on, action) in buttons {
                let button = egui::Button::selectable(
                    is_on,
                    (label, RichText::new(key).small().color(theme::DIM)),
                );
                if ui.add_enabled(action.is_some(), button).clicked() {
                    actions.extend(action);
                }
            }
            let slider = egui::Slider::new(&mut volume, 0.0..=1.0)
                .step_by(0.05)
                .show_value(false)
                .trailing_fill(true);
            if ui.add(slider).on_hover_text("Volume").changed()
                && volume != console.preferences.volume
            {
                actions.push(prefer(Preference::Volume(volume)));
            }
            ui.add_space(4.0);
        });
    });
}
