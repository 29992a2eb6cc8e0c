//! Buttons for what the keyboard also does.

use egui::Ui;

use super::{theme, widgets};
use crate::state::{CockpitAction, MapAction, ObserverAction, Request, State, TerminalAction};
use crate::ui::action::{Action, PanelAction};

const OPEN_WIDTH_PT: f32 = 40.0;

pub fn show(ui: &mut Ui, state: &State, shows_camera: bool, actions: &mut Vec<Action>) {
    let here = state.map.sector_in_focus().id();
    let (third, fourth) = match state.map.system() {
        Some(_) if state.observer().is_some() => (
            ("Out", "Rise from the ground (Backspace)", false, MapAction::BackOut.into()),
            (
                "Compass",
                "The horizon and its compass points ({O})",
                state.map.options.shows_guides,
                MapAction::ToggleGuides.into(),
            ),
        ),
        Some(_) => (
            ("Out", "Back out a step (Backspace)", false, MapAction::BackOut.into()),
            (
                "Orbits",
                "Orbit lines and the habitable zone ({O})",
                state.map.options.shows_guides,
                MapAction::ToggleGuides.into(),
            ),
        ),
        None => (
            ("Sector", "List this sector's stars ({L})", false, MapAction::List(Some(here)).into()),
            (
                "Classic",
                "Pin the grid to the galactic plane ({C})",
                state.map.options.classic_grid,
                MapAction::ToggleClassicGrid.into(),
            ),
        ),
    };
    // On the ground, any zoom changes the field.
    let is_adjusted = match state.observer() {
        Some(observer) => observer.optics.exposure_stops() != 0.0,
        None => !state.optics().is_usual(),
    };
    let buttons: [(&str, &str, bool, Action); 11] = [
        ("Home", "Go home ({H})", false, MapAction::GoHome.into()),
        ("Galaxy", "See the whole galaxy ({G})", false, MapAction::ShowGalaxy.into()),
        third,
        fourth,
        (
            "Sky",
            "Constellations ({K})",
            state.map.options.shows_constellations,
            MapAction::ToggleConstellations.into(),
        ),
        (
            "Ground",
            "See the sky from the ground ({Z})",
            state.observer().is_some(),
            ObserverAction::Toggle.into(),
        ),
        ("Fly", "Into the cockpit ({I})", false, CockpitAction::Board.into()),
        ("Terminal", "Bring the ship's terminal forward ({T})", false, TerminalAction::Open.into()),
        (
            "Camera",
            "Field of view, exposure and the grid ({5})",
            shows_camera || is_adjusted,
            PanelAction::ToggleCamera.into(),
        ),
        (
            "Photo",
            "Photo mode (F4). {P} saves a screenshot at once",
            false,
            Action::TogglePhotoMode,
        ),
        ("Help", "List the controls (F1)", false, PanelAction::ToggleHelp.into()),
    ];
    theme::panel().inner_margin(4).show(ui, |ui| {
        // Narrow enough to clear the instruments in the smallest window.
        let open_pt = if state.host.has_file_picker { OPEN_WIDTH_PT } else { 0.0 };
        ui.spacing_mut().button_padding.x = match ui.ctx().content_rect().width() - open_pt {
            _ if widgets::narrow_width_pt(ui.ctx()).is_some() => 9.0,
            ..800.0 if open_pt > 0.0 => 2.5,
            ..widgets::ROOMY_PT => 4.0,
            _ => 6.5,
        };
        let open =
            ("Open", "A picture, a cart, a disk or a logbook", false, Request::PickFile.into());
        let open = state.host.has_file_picker.then_some(open);
        widgets::button_row(ui, buttons.into_iter().chain(open), actions);
    });
}
