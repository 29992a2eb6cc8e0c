//! The popover with the camera's field of view and exposure, and the map's grid.

use egui::{Align2, Context, Rect, RichText, Slider, Ui};

use super::{theme, widgets};
use crate::state::{Control, MapAction, Optics, OpticsAction, State};
use crate::ui::action::{Action, PanelAction};
use crate::ui::input::key_hint;

const SLIDER_WIDTH_PT: f32 = 150.0;
/// Of the widest value, so that the panel keeps still while a slider is dragged.
const VALUE_WIDTH_PT: f32 = 62.0;
const NOTCHES_PER_STOP: f64 = 10.0;

/// At the window's right edge, with its top or its foot, as `corner` says, just clear of `edge_pt`.
/// Returns what it covers.
pub fn show(
    context: &Context,
    state: &State,
    corner: Align2,
    edge_pt: f32,
    actions: &mut Vec<Action>,
) -> Rect {
    let area = widgets::stacked_area(context, "camera", corner, edge_pt);
    widgets::show_area(context, area, |ui| {
        theme::panel().show(ui, |ui| {
            ui.spacing_mut().slider_width = SLIDER_WIDTH_PT;
            let grid = egui::Grid::new("sliders").spacing([10.0, 6.0]);
            let width_pt = grid.show(ui, |ui| sliders(ui, state, actions)).response.rect.width();
            ui.horizontal(|ui| {
                ui.set_width(width_pt);
                switches(ui, state, actions);
            });
        });
    })
}

pub fn sliders(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let optics = state.optics();
    let (mut fov_deg, mut stops) = (optics.fov_deg(), optics.exposure_stops());

    let slider = Slider::new(&mut fov_deg, Optics::FOV_DEG).logarithmic(true);
    let keys = keys_for(ui, state, &[(Control::Narrower, "{7}"), (Control::Wider, "{8}")]);
    let hint = format!("From the top of the picture to the bottom ({keys})");
    if row(ui, "Field of view", slider, &optics.written_fov(), &hint) {
        actions.push(OpticsAction::Field(Some(fov_deg)).into());
    }

    let slider = Slider::new(&mut stops, Optics::EXPOSURE_STOPS).step_by(1.0 / NOTCHES_PER_STOP);
    let keys = keys_for(ui, state, &[(Control::Darker, "{9}"), (Control::Brighter, "{0}")]);
    let hint = format!("Stops from the automatic exposure: each doubles the light ({keys})");
    if row(ui, "Exposure", slider, &optics.written_exposure(), &hint) {
        // The middle notch must be exactly 0.
        let stops = (stops * NOTCHES_PER_STOP).round() / NOTCHES_PER_STOP;
        actions.push(OpticsAction::Exposure(stops).into());
    }
}

/// True if the user moved the slider.
pub fn row(ui: &mut Ui, name: &str, slider: Slider<'_>, value: &str, hint: &str) -> bool {
    ui.label(RichText::new(name).color(theme::DIM)).on_hover_text(hint);
    // A field for typing the value would take the keyboard from the map or the ship.
    let slider = slider.show_value(false).clamping(egui::SliderClamping::Edits);
    let has_moved = ui.add(slider).changed();
    ui.horizontal(|ui| {
        ui.set_min_width(VALUE_WIDTH_PT);
        ui.label(value);
    });
    ui.end_row();
    has_moved
}

fn switches(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let has_grid = !state.cockpit.is_boarded();
    let mut shows_grid = state.map.options.shows_grid;
    if has_grid {
        let switch = ui.checkbox(&mut shows_grid, "Grid, stalks and rings");
        if switch.on_hover_text(key_hint(ui.ctx(), "{X}")).changed() {
            actions.push(MapAction::ToggleGrid.into());
        }
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if ui.button("Close").clicked() {
            actions.push(PanelAction::ToggleCamera.into());
        }
        let hides_grid = has_grid && !shows_grid;
        let key = keys_for(ui, state, &[(Control::UsualOptics, "{U}")]);
        let reset = ui
            .add_enabled(hides_grid || !state.optics().is_usual(), egui::Button::new("Reset"))
            .on_hover_text(format!("{key} resets the field and the exposure"));
        if reset.clicked() {
            actions.push(OpticsAction::Reset.into());
            actions.extend(hides_grid.then_some(MapAction::ToggleGrid.into()));
        }
    });
}

/// Each is a control of the ship, and the map's key for the same.
fn keys_for(ui: &Ui, state: &State, keys: &[(Control, &str)]) -> String {
    let written = |&(control, on_map): &(Control, &str)| {
        if state.cockpit.is_boarded() {
            state.controls.hint(control)
        } else {
            key_hint(ui.ctx(), on_map)
        }
    };
    keys.iter().map(written).collect::<Vec<_>>().join(" and ")
}
