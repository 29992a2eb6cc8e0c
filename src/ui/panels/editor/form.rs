//! The rows that the editors share.

use egui::{RichText, TextEdit, Ui};

use crate::galaxy::atlas::Lore;
use crate::logbook::MOST_NOTE_LETTERS;
use crate::ui::panels::{theme, widgets};

const LABEL_PT: f32 = 54.0;

pub fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let label = ui.label(RichText::new(label).color(theme::DIM));
        ui.add_space((LABEL_PT - label.rect.width() - ui.spacing().item_spacing.x).max(0.0));
        contents(ui)
    });
    row.inner
}

/// An empty text is None.
pub fn optional_text(ui: &mut Ui, label: &str, value: &mut Option<String>, hint: &str) {
    let mut text = value.clone().unwrap_or_default();
    row(ui, label, |ui| widgets::line_edit(ui, &mut text, hint, 0.0));
    *value = Some(text).filter(|text| !text.is_empty());
}

/// It shows `usual`, dimmed, until it is changed. Both are in `unit`s, each of which is `scale`.
pub fn figure(
    ui: &mut Ui,
    (label, unit, scale): (&str, &str, f64),
    value: &mut Option<f64>,
    usual: f64,
) {
    row(ui, label, |ui| {
        let mut shown = value.unwrap_or(usual) / scale;
        ui.visuals_mut().override_text_color = value.is_none().then_some(theme::DIM);
        let (speed, decimals) =
            (shown / 150.0, (2.0 - shown.log10().floor()).clamp(0.0, 8.0) as usize);
        let drag =
            egui::DragValue::new(&mut shown).speed(speed).max_decimals(decimals).suffix(unit);
        if ui.add(drag).changed() && shown > 0.0 {
            *value = Some(shown * scale);
        }
        if value.is_some()
            && ui.small_button("auto").on_hover_text("Work it out to suit the rest").clicked()
        {
            *value = None;
        }
    });
}

/// `new_field` is the name of a field that is yet to be added.
pub fn lore(ui: &mut Ui, lore: &mut Lore, new_field: &mut String) {
    let prose = |text, hint| {
        TextEdit::multiline(text)
            .hint_text(hint)
            .desired_rows(2)
            .desired_width(f32::INFINITY)
            .char_limit(MOST_NOTE_LETTERS)
    };
    ui.add(prose(&mut lore.text, "What the players know"));
    ui.add(prose(&mut lore.secret_text, "What only you know").text_color(theme::VIOLET));
    lore.fields.retain(|name, value| {
        let kept = ui.push_id(name, |ui| {
            row(ui, &crate::state::format::excerpt(name, 12), |ui| {
                widgets::long_line_edit(ui, value, "", 28.0, MOST_NOTE_LETTERS);
                !ui.small_button("×").clicked()
            })
        });
        kept.inner
    });
    ui.horizontal(|ui| {
        let is_asked = widgets::line_edit(ui, new_field, "a field, such as population", 46.0)
            | ui.button("Add").clicked();
        if is_asked && !new_field.trim().is_empty() {
            lore.fields.entry(std::mem::take(new_field).trim().to_owned()).or_default();
        }
    });
}

pub fn secret(ui: &mut Ui, is_secret: &mut bool, hint: &str) {
    let label = RichText::new("Secret").color(if *is_secret { theme::VIOLET } else { theme::TEXT });
    ui.checkbox(is_secret, label).on_hover_text(hint);
}
