//! The overlay that lists the controls.

use egui::{Context, RichText, Ui};

use super::{theme, widgets};
use crate::ui::action::{Action, PanelAction};
use crate::ui::input::key_hint;

/// What to do, with the mouse or trackpad, and with the keyboard. The keys in braces
/// depend on the layout.
const ESSENTIALS: [[&str; 3]; 6] = [
    ["Turn the map", "drag", "arrows"],
    ["Zoom, down to the ground", "wheel, two fingers or pinch", "{+} {-} or {E} {Q}"],
    ["Look up a star or a sector", "", "{/} or Ctrl+F"],
    ["Sights and tours", "", "F3"],
    ["The arcade, at the ship's terminal", "", "{T}"],
    ["Fly the ship", "", "{I}"],
];
/// The rest, in the same way.
const HELP: [[&str; 3]; 31] = [
    ["Pan", "right-drag or Shift-drag", "{W} {A} {S} {D}"],
    ["Rise and sink", "middle-drag or Ctrl-drag", "{R} {F}"],
    ["Select", "click", "{N}, Shift+{N}"],
    ["Glide there", "double-click", "Enter"],
    ["Into its system", "zoom on in, or double-click again", "Enter again"],
    ["Back out", "", "Backspace"],
    ["Stand on the ground, or leave it", "double-click a globe, or zoom on", "{Z}"],
    ["Pause, reverse, slower, faster", "", "Space {B} {,} {.}"],
    ["Constellations, orbit lines", "", "{K}, {O}"],
    ["Copy the name, copy the place", "", "Ctrl+C, {Y}"],
    ["Route, find, log, export", "", "{1} {2} {3} {4}"],
    ["Your atlas; undo, redo", "", "F2; Ctrl+Z, Ctrl+Y"],
    ["Route to the star", "", "{J}"],
    ["Bookmark or name it", "", "Ctrl+D"],
    ["Measure from it", "", "{M}"],
    ["Back, forward", "the side buttons", "{[} {]}"],
    ["List this sector", "", "{L}"],
    ["Go home, set home", "", "{H}, Shift+{H}"],
    ["Whole galaxy", "", "{G}"],
    ["Hide the grid, classic grid", "", "{X}, {C}"],
    ["Narrower, wider field of view", "", "{7} {8}"],
    ["Less, more exposure", "", "{9} {0}"],
    ["Usual field and exposure", "", "{U}"],
    ["The camera's panel", "", "{5}"],
    ["On a tour: pause, back, on, end", "", "Space {[} {]} Esc"],
    ["Photo mode", "", "F4"],
    ["Screenshot", "", "{P} or F12"],
    ["Hide panels, full screen", "", "{V}, F11"],
    ["Step through the panels", "", "Tab, then Enter"],
    ["Close or deselect", "", "Esc"],
    ["Open a galaxy, a disk or a logbook", "drop it on the window", ""],
];

pub fn show(context: &Context, actions: &mut Vec<Action>) {
    overlay(context, "Controls", actions, |ui, _| {
        scrolled(ui, 130.0, |ui| {
            egui::Grid::new("controls").min_row_height(0.0).spacing([18.0, 3.0]).show(ui, |ui| {
                rows(ui, "To start with", &ESSENTIALS, 15.0);
                ui.allocate_space(egui::vec2(0.0, 8.0));
                ui.end_row();
                rows(ui, "Everything else", &HELP, 12.5);
            });
        });
        ui.add_space(6.0);
        widgets::note(
            ui,
            "A white stalk rises from the grid to its star, and a yellow one hangs below it. \
             Labels show a star's own name; its full name adds its sector's.",
        );
    });
}

fn rows(ui: &mut Ui, title: &str, rows: &[[&str; 3]], size_pt: f32) {
    widgets::section(ui, title);
    ui.end_row();
    for [what, pointer, keys] in rows {
        ui.label(RichText::new(*what).size(size_pt));
        ui.label(RichText::new(*pointer).color(theme::DIM));
        ui.label(RichText::new(key_hint(ui.ctx(), keys)).size(size_pt).color(theme::GREEN));
        ui.end_row();
    }
}

pub fn overlay(
    context: &Context,
    title: &str,
    actions: &mut Vec<Action>,
    contents: impl FnOnce(&mut Ui, &mut Vec<Action>),
) {
    let area = egui::Area::new(egui::Id::unique(("help", title)))
        .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
        .order(egui::Order::Foreground);
    area.show(context, |ui| {
        theme::panel().fill(ui.visuals().window_fill).inner_margin(16).show(ui, |ui| {
            ui.set_width(600_f32.min(context.content_rect().width() - 44.0));
            if widgets::heading(ui, title, theme::GREEN) {
                actions.push(PanelAction::ToggleHelp.into());
            }
            contents(ui, actions);
        });
    });
}

/// As tall as the window, less `rest_pt`.
pub fn scrolled(ui: &mut Ui, rest_pt: f32, contents: impl FnOnce(&mut Ui)) {
    let height_pt = ui.ctx().content_rect().height() - rest_pt;
    let area = egui::ScrollArea::both().max_height(height_pt).min_scrolled_height(height_pt);
    area.auto_shrink([false, true]).show(ui, contents);
}
