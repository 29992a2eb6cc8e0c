//! The buttons of a tour that is playing.

use egui::{RichText, Ui};

use super::{bidi, theme, widgets};
use crate::logbook::{Edit, Tour};
use crate::state::{Playing, State, TourAction, format};
use crate::ui::action::Action;

const NAME_LETTERS: usize = 28;

pub fn show(ui: &mut Ui, state: &State, playing: &Playing, actions: &mut Vec<Action>) {
    let (tour, log) = (&playing.tour, &state.chart().log);
    let name = log.name_for(tour);
    let is_kept = log.tours.iter().any(|kept| kept.name == name);
    let keep = || Action::Edit(Edit::KeepTour(Tour::clone(tour)));
    let pause = if playing.is_paused { "Go on" } else { "Pause" };
    let buttons = [
        Some(("Back", "The stop before ( {[} )", false, TourAction::Skip { is_back: true }.into())),
        Some((
            pause,
            "Space. A drag pauses it too",
            playing.is_paused,
            TourAction::TogglePause.into(),
        )),
        Some(("Next", "The next stop ( {]} )", false, TourAction::Skip { is_back: false }.into())),
        (!is_kept).then(|| ("Keep", "Add it to your own tours", false, keep())),
        Some(("End", "Esc", false, TourAction::End.into())),
    ];
    theme::panel().inner_margin(4).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_min_height(widgets::ROW_HEIGHT_PT);
            ui.add_space(6.0);
            if widgets::narrow_width_pt(ui.ctx()).is_none() {
                ui.label(bidi::for_display(&format::excerpt(&tour.name, NAME_LETTERS), usize::MAX));
            }
            ui.label(
                RichText::new(format!("{} of {}", playing.index + 1, tour.stops.len()))
                    .color(theme::DIM),
            );
            widgets::switches(ui, buttons.into_iter().flatten(), actions);
        });
    });
}
