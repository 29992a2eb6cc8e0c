//! The terminal's buttons.

use egui::{Key, RichText, Ui};

use super::{theme, widgets};
use crate::arcade::{CartFormat, Command, Status};
use crate::logbook::{Preference, Preferences};
use crate::state::{Layout, TerminalAction, TerminalView};
use crate::ui::action::Action;

/// Those that the built-in disks and a cart's first player are told to press.
const NAMED_KEYS: [Key; 9] =
    [Key::W, Key::A, Key::S, Key::D, Key::Z, Key::X, Key::T, Key::M, Key::F];

pub fn show(ui: &mut Ui, terminal: &TerminalView, layout: &Layout, actions: &mut Vec<Action>) {
    let Preferences { crt, mut volume, muted, .. } = terminal.preferences;
    let prefer = |preference| TerminalAction::Prefer(preference).into();
    let has_disk = *terminal.status() != Status::Menu;
    let buttons: [(&str, &str, bool, Option<Action>); 5] = [
        ("Back", "Esc", false, Some(TerminalAction::Close.into())),
        ("Disks", "F2", false, has_disk.then(|| Command::Eject.into())),
        ("Restart", "F5", false, has_disk.then(|| Command::Restart.into())),
        ("CRT", "F3", crt, Some(prefer(Preference::Crt(!crt)))),
        ("Mute", "F4", muted, Some(prefer(Preference::Muted(!muted)))),
    ];
    theme::panel().inner_margin(4).show(ui, |ui| {
        widgets::wrapped_row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if matches!(terminal.status(), Status::Stopped(_)) {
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
            // A slider does not wrap by itself.
            if widgets::narrow_width_pt(ui.ctx()).is_some() {
                ui.end_row();
            }
            if terminal.sight.as_ref().is_some_and(|sight| sight.has_cart) {
                ui.menu_button("Export", |ui| export_menu(ui, actions));
            }
            let slider = egui::Slider::new(&mut volume, 0.0..=1.0)
                .step_by(0.05)
                .show_value(false)
                .trailing_fill(true);
            if ui.add(slider).on_hover_text("Volume").changed()
                && volume != terminal.preferences.volume
            {
                actions.push(prefer(Preference::Volume(volume)));
            }
            ui.add_space(4.0);
        });
        if let Some(text) = moved_keys(layout).filter(|_| has_disk) {
            ui.label(RichText::new(text).small().color(theme::DIM));
        }
    });
}

fn export_menu(ui: &mut Ui, actions: &mut Vec<Action>) {
    for format in CartFormat::ALL {
        let label = match format {
            CartFormat::Text => "As text, to edit",
            CartFormat::Picture => "As a cartridge picture",
            CartFormat::Page => "As a page that plays anywhere",
        };
        let button = egui::Button::new(label).shortcut_text(format!(".{}", format.extension()));
        if ui.add(button).clicked() {
            actions.push(Command::Export(format).into());
        }
    }
}

/// A program's keys go by place, but its own text names them as on a US keyboard.
fn moved_keys(layout: &Layout) -> Option<String> {
    let labels = NAMED_KEYS.into_iter().map(|key| (key.name(), layout.label(key)));
    let (named, here): (Vec<_>, Vec<_>) = labels.filter(|(name, label)| name != label).unzip();
    (!named.is_empty()).then(|| format!(" For {} press {}", named.join(" "), here.join(" ")))
}
