//! Arrangements of egui's widgets that several panels share.

use egui::{Align2, Color32, Context, Rect, Response, RichText, Ui};

use super::theme;
use crate::galaxy::Star;
use crate::view::map::star_colour;

const MARGIN_PT: f32 = 10.0;
pub const ROW_HEIGHT_PT: f32 = 23.0;

/// Shows contents against a corner or edge of the window, and returns what they cover.
pub fn corner(
    context: &Context,
    name: &str,
    align: Align2,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    egui::Area::new(egui::Id::unique(name))
        .anchor(align, -align.to_sign() * MARGIN_PT)
        .default_size(egui::Vec2::ZERO)
        .fade_in(false)
        .show(context, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(ui);
        })
        .response
        .rect
}

/// A heading with a button to close its panel. True if that was clicked.
pub fn heading(ui: &mut Ui, text: &str, colour: Color32) -> bool {
    let title =
        |ui: &mut Ui| ui.add(egui::Label::new(RichText::new(text).heading().color(colour)).wrap());
    let close = |ui: &mut Ui| ui.add(egui::Button::new("×").frame_when_inactive(false)).clicked();
    egui::Sides::new().shrink_left().show(ui, title, close).1
}

/// A row of a list: a name, and a note at the right.
pub fn row(ui: &mut Ui, name: &str, note: RichText, is_selected: bool) -> Response {
    let button = egui::Button::selectable(is_selected, name).right_text(note).truncate();
    ui.add_sized([ui.available_width(), ROW_HEIGHT_PT], button)
}

/// A star's class, in its colour.
pub fn class(star: &Star) -> RichText {
    let [red, green, blue, _] = star_colour(star).0;
    RichText::new(star.physique().class.to_string()).color(Color32::from_rgb(red, green, blue))
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().color(theme::DIM)).wrap());
}
