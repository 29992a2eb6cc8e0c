//! Photo mode's one panel, which is left out of the photo.

use egui::{Slider, Ui};

use super::{camera, theme, widgets};
use crate::state::{MapAction, Optics, OpticsAction, Request, State};
use crate::ui::action::Action;

const SLIDER_WIDTH_PT: f32 = 190.0;
/// A roll this near to level is level, which no slider could otherwise be set to.
const LEVEL_DEG: f64 = 1.5;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    theme::panel().show(ui, |ui| {
        ui.spacing_mut().slider_width = SLIDER_WIDTH_PT;
        egui::Grid::new("photo's sliders").spacing([10.0, 4.0]).show(ui, |ui| {
            camera::sliders(ui, state, actions);
            let mut roll_deg = state.optics().roll_deg();
            let written = format!("{roll_deg:.0}°").replace('-', "−");
            if camera::row(
                ui,
                "Roll",
                Slider::new(&mut roll_deg, Optics::ROLL_DEG),
                &written,
                "Clockwise",
            ) {
                actions.push(
                    OpticsAction::Roll(if roll_deg.abs() < LEVEL_DEG { 0.0 } else { roll_deg })
                        .into(),
                );
            }
        });
        ui.horizontal(|ui| {
            if widgets::primary(ui, "Take photo").clicked() {
                actions.push(Request::Screenshot.into());
            }
            let options = state.map.options;
            let overlays = [
                ("Names", "Labels", options.shows_labels, MapAction::ToggleLabels.into()),
                (
                    "Grid",
                    "The grid, stalks and rings ({X})",
                    options.shows_grid,
                    MapAction::ToggleGrid.into(),
                ),
            ];
            let others = [
                ("Reset", "The usual field, exposure and roll", false, OpticsAction::Reset.into()),
                ("Done", "Esc", false, Action::TogglePhotoMode),
            ];
            let overlays = overlays.into_iter().filter(|_| !state.cockpit.is_boarded());
            widgets::switches(ui, overlays.chain(others), actions);
        });
    });
}
