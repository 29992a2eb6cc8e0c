//! Where the focus is, and how large things are there.

use egui::{RichText, Sense, Stroke, Ui, vec2};

use super::{theme, widgets};
use crate::state::format::{rounded, unit_of_length};
use crate::state::{Camera, State};
use crate::system::units::LY_KM;
use crate::ui::views::Grid;

/// In a small window, and in a roomy one.
const LONGEST_BARS_PT: [f64; 2] = [128.0, 150.0];

pub fn show(ui: &mut Ui, state: &State) {
    let camera = state.map.camera();
    let shorter_side_pt = f64::from(ui.ctx().content_rect().size().min_elem());
    let optics = state.map.optics;
    let span_ly = camera.distance_ly * Camera::span_in_distances() / optics.magnification();
    let ly_per_pt = span_ly / shorter_side_pt;
    let longest_pt =
        LONGEST_BARS_PT[usize::from(ui.ctx().content_rect().width() >= widgets::ROOMY_PT)];
    let longest_km = longest_pt * ly_per_pt * LY_KM;
    let (unit, unit_km) = unit_of_length(longest_km);
    let length = round_length_within(longest_km / unit_km);
    let length_ly = length * unit_km / LY_KM;
    let sector = state.map.sector_in_focus();

    // Bottom up, so that it sits level with the foot of the locator.
    ui.with_layout(egui::Layout::bottom_up(egui::Align::LEFT), |ui| {
        ui.set_min_width(longest_pt as f32 + 6.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let (bar, _) =
            ui.allocate_exact_size(vec2((length_ly / ly_per_pt) as f32, 6.0), Sense::empty());
        let outline = vec![bar.left_top(), bar.left_bottom(), bar.right_bottom(), bar.right_top()];
        ui.painter().line(outline, Stroke::new(1.5, theme::TEXT));
        let field = optics.chosen_fov_deg().map(|_| format!(" · field {}", optics.written_fov()));
        ui.label(format!("{} {unit}{}", rounded(length), field.unwrap_or_default()));
        ui.add_space(8.0);

        let height_ly = (camera.focus_ly.y * 10.0).round() / 10.0;
        let mut grid = format!("height {} ly", rounded(height_ly));
        if state.map.options.shows_grid {
            let classic = if state.map.options.classic_grid { "classic " } else { "" };
            grid += &format!("\n{classic}grid {} ly", rounded(Grid::new(state).spacing_ly()));
        }
        let grid = state
            .map
            .system()
            .map_or(grid, |visit| format!("{} system", state.names().body(visit.system(), 0)));
        ui.label(RichText::new(grid).small().color(theme::DIM));
        ui.label(RichText::new(format!("{}  {}", sector.name(), sector.id())).color(theme::GREEN));
    });
}

/// The largest 1, 2 or 5 times a power of ten that fits.
fn round_length_within(most: f64) -> f64 {
    let power = 10_f64.powf(most.log10().floor());
    [5.0, 2.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&length| length <= most)
        .unwrap_or(power)
}
