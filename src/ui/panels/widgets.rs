//! Arrangements of egui's widgets that several panels share.

use egui::{Align2, Color32, Context, Rect, Response, RichText, Ui};

use super::{bidi, theme};
use crate::galaxy::{Galaxy, Star};
use crate::logbook::MOST_NAME_LETTERS;
use crate::ui::action::Action;
use crate::ui::input::key_hint;
use crate::universe::palette;

const MARGIN_PT: f32 = 10.0;
const GAP_PT: f32 = 5.0;
pub const ROW_HEIGHT_PT: f32 = 23.0;
/// Below this, two panels do not fit side by side.
const NARROW_PT: f32 = 600.0;
/// Below this, the instruments shrink to leave the toolbar its room.
pub const ROOMY_PT: f32 = 980.0;

/// On a phone, the width that a panel may have.
pub fn narrow_width_pt(context: &Context) -> Option<f32> {
    let width_pt = context.content_rect().width();
    (width_pt < NARROW_PT).then_some(width_pt - 2.0 * MARGIN_PT)
}

/// A row, which on a phone is wrapped, and has room for a finger.
pub fn wrapped_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    match narrow_width_pt(ui.ctx()) {
        None => _ = ui.horizontal(contents),
        Some(width_pt) => {
            ui.set_width(width_pt - MARGIN_PT);
            ui.spacing_mut().button_padding.y = 8.0;
            ui.horizontal_wrapped(contents);
        }
    }
}

/// Shows contents against a corner or edge of the window, and returns what they cover.
pub fn corner(
    context: &Context,
    name: &str,
    align: Align2,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    show_area(context, corner_area(name, align, 0.0), contents)
}

/// `lift_pt` raises it clear of another in the same corner.
pub fn corner_area(name: &str, align: Align2, lift_pt: f32) -> egui::Area {
    egui::Area::new(egui::Id::unique(name))
        .anchor(align, -align.to_sign() * MARGIN_PT - egui::Vec2::Y * lift_pt)
        .default_size(egui::Vec2::ZERO)
        .fade_in(false)
}

/// Next in a corner's stack, after a panel whose inner edge is `edge_pt` from the top of the window.
pub fn stacked_area(context: &Context, name: &str, align: Align2, edge_pt: f32) -> egui::Area {
    let inner = context.content_rect().shrink(MARGIN_PT - GAP_PT);
    corner_area(name, align, align.pos_in_rect(&inner).y - edge_pt)
}

/// Returns what it covers.
pub fn show_area(context: &Context, area: egui::Area, contents: impl FnOnce(&mut Ui)) -> Rect {
    area.show(context, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui);
    })
    .response
    .rect
}

/// A heading with a button to close its panel. True if that was clicked.
pub fn heading(ui: &mut Ui, text: &str, colour: Color32) -> bool {
    let title = |ui: &mut Ui| {
        ui.add(
            egui::Label::new(RichText::new(bidi::for_display(text, 22)).heading().color(colour))
                .wrap(),
        )
    };
    let close = |ui: &mut Ui| ui.add(egui::Button::new("×").frame_when_inactive(false)).clicked();
    egui::Sides::new().shrink_left().show(ui, title, close).1
}

/// Over a part of a panel.
pub fn section(ui: &mut Ui, text: &str) {
    ui.label(
        RichText::new(text.to_uppercase()).size(10.5).extra_letter_spacing(1.1).color(theme::GREEN),
    );
}

/// For the one thing that a panel is most likely opened for.
pub fn primary(ui: &mut Ui, label: &str) -> Response {
    ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        widgets.inactive.weak_bg_fill = theme::ACCENT;
        widgets.hovered.weak_bg_fill = theme::ACCENT.lerp_to_gamma(theme::GREEN, 0.25);
        ui.button(RichText::new(label).color(Color32::WHITE))
    })
    .inner
}

/// A row of a list: a name, and a note at the right.
pub fn row(ui: &mut Ui, name: &str, note: RichText, is_selected: bool) -> Response {
    let button = egui::Button::selectable(is_selected, bidi::for_display(name, usize::MAX))
        .right_text(note)
        .truncate();
    ui.add_sized([ui.available_width(), ROW_HEIGHT_PT], button)
}

/// A star's class, in its colour.
pub fn class(star: &Star) -> RichText {
    RichText::new(star.physique().class.to_string())
        .color(theme::opaque(palette::star_colour(star)))
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().color(theme::DIM)).wrap());
}

pub fn problem(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().color(theme::AMBER)).wrap());
}

/// Fills its row but for `leave_pt`. True if Enter was pressed in it.
pub fn line_edit(ui: &mut Ui, text: &mut String, hint: &str, leave_pt: f32) -> bool {
    long_line_edit(ui, text, hint, leave_pt, MOST_NAME_LETTERS)
}

/// The same, for what may be longer than a name.
pub fn long_line_edit(
    ui: &mut Ui,
    text: &mut String,
    hint: &str,
    leave_pt: f32,
    most_letters: usize,
) -> bool {
    let edit = egui::TextEdit::singleline(text).hint_text(hint).char_limit(most_letters);
    let response = ui.add_sized(
        [ui.available_width() - leave_pt, ROW_HEIGHT_PT],
        edit.align(egui::Align2::LEFT_CENTER),
    );
    response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// `none` is what the choice of no faction is called.
pub fn faction_menu(
    ui: &mut Ui,
    label: &str,
    none: &str,
    chosen: &mut Option<String>,
    galaxy: &Galaxy,
) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(label).color(theme::DIM));
        let menu =
            egui::ComboBox::from_id_salt(label).selected_text(chosen.as_deref().unwrap_or(none));
        menu.width(ui.available_width() - 8.0).truncate().show_ui(ui, |ui| {
            ui.selectable_value(chosen, None, none);
            for name in galaxy.factions().iter().map(|roster| &roster.faction.name) {
                ui.selectable_value(chosen, Some(name.clone()), name);
            }
        });
    });
}

/// Names and their values, in two columns. On a phone, height is dearer, so there are four.
pub fn facts(ui: &mut Ui, id: &str, facts: Vec<(&str, String)>) {
    egui::Grid::new(id).spacing([12.0, 0.0]).show(ui, |ui| {
        let per_row = if narrow_width_pt(ui.ctx()).is_some() { 2 } else { 1 };
        for (place, (name, value)) in (1..).zip(facts) {
            ui.label(RichText::new(name).color(theme::DIM));
            ui.add(egui::Label::new(value).selectable(true));
            if place % per_row == 0 {
                ui.end_row();
            }
        }
    });
}

pub fn buttons<'a>(
    ui: &mut Ui,
    buttons: impl IntoIterator<Item = (&'a str, Action)>,
    actions: &mut Vec<Action>,
) {
    ui.horizontal(|ui| {
        actions.extend(
            buttons
                .into_iter()
                .filter(|(label, _)| ui.button(*label).clicked())
                .map(|(_, action)| action),
        );
    });
}

/// Each has a label, a hint, whether it is on, and what a click does.
pub fn button_row<'a>(
    ui: &mut Ui,
    buttons: impl IntoIterator<Item = (&'a str, &'a str, bool, Action)>,
    actions: &mut Vec<Action>,
) {
    wrapped_row(ui, |ui| switches(ui, buttons, actions));
}

/// The same, in a row that has been begun.
pub fn switches<'a>(
    ui: &mut Ui,
    buttons: impl IntoIterator<Item = (&'a str, &'a str, bool, Action)>,
    actions: &mut Vec<Action>,
) {
    ui.spacing_mut().item_spacing.x = 1.0;
    for (label, hint, is_on, action) in buttons {
        if ui.selectable_label(is_on, label).on_hover_text(key_hint(ui.ctx(), hint)).clicked() {
            actions.push(action);
        }
    }
}
