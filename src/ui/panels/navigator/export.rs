//! Stars to a file, and the view to a poster.

use egui::{RichText, Ui};

use super::{choice, light_years, progress, theme, widgets};
use crate::galaxy::Ball;
use crate::logbook::Disclosure;
use crate::logbook::export::{FileFormat, Selection};
use crate::state::{
    ExportOrder, Handout, MAX_POSTER_SIDE, NavigatorAction, Poster, Request, State, Style, format,
};
use crate::ui::action::Action;

/// Wider than this, counting a ball's stars would stall a frame.
const WIDEST_BALL_SECTORS: f64 = 100.0;
/// A galaxy of fewer stars has its handouts made of all of it.
const MOST_WHOLE_STARS: f64 = 3000.0;

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Sector,
    Around,
    Route,
    Found,
    Bookmarks,
}

pub struct ExportTab {
    scope: Scope,
    radius_ly: f64,
    format: FileFormat,
    size_px: [u64; 2],
    style: Style,
    has_notes: bool,
    has_secrets: bool,
    lists_bodies: bool,
}

impl Default for ExportTab {
    fn default() -> Self {
        Self {
            scope: Scope::Around,
            radius_ly: 50.0,
            format: FileFormat::Csv,
            size_px: [7016, 4961],
            style: Style::Screen,
            has_notes: false,
            has_secrets: false,
            lists_bodies: false,
        }
    }
}

impl ExportTab {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let task = state.navigator.exporting.as_ref();
        ui.add_enabled_ui(task.is_none(), |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            self.show_stars(ui, state, actions);
            ui.separator();
            self.show_poster(ui, actions);
            ui.separator();
            ui.checkbox(&mut self.has_notes, "Include private notes").on_hover_text(
                "Notes in a file, and bookmarks' rings on a poster. Your own names are always in.",
            );
            self.has_secrets &= state.author.disclosure.secrets;
            if state.author.disclosure.secrets && state.author.has_secrets {
                ui.checkbox(
                    &mut self.has_secrets,
                    RichText::new("Include secrets").color(theme::VIOLET),
                );
            }
            ui.separator();
            self.show_handouts(ui, state, actions);
        });
        if task.is_some_and(|task| progress(ui, task)) {
            actions.push(NavigatorAction::CancelExport.into());
        }
        if let Some(folder) = &state.export_folder {
            widgets::note(ui, format!("Files go to {folder}"));
        }
    }

    fn show_stars(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        widgets::section(ui, "Stars");
        choice(
            ui,
            &mut self.scope,
            [(Scope::Around, "Around here"), (Scope::Sector, "This sector")],
        );
        choice(
            ui,
            &mut self.scope,
            [(Scope::Route, "Route"), (Scope::Found, "Found"), (Scope::Bookmarks, "Bookmarks")],
        );
        if self.scope == Scope::Around {
            ui.horizontal(|ui| light_years(ui, "Within", &mut self.radius_ly));
            self.radius_ly =
                self.radius_ly.min(WIDEST_BALL_SECTORS * state.world.galaxy.sector_ly());
        }
        if self.scope == Scope::Bookmarks {
            widgets::note(ui, "A backup, so it has their notes.");
        }
        choice(
            ui,
            &mut self.format,
            [
                (FileFormat::Csv, "CSV"),
                (FileFormat::Jsonl, "JSON Lines"),
                (FileFormat::Stc, "Celestia"),
            ],
        );

        let selection = self.selection(state);
        let count = selection.count(&state.world.galaxy);
        ui.horizontal(|ui| {
            if ui
                .add_enabled(count > 0 || self.scope == Scope::Around, egui::Button::new("Export"))
                .clicked()
            {
                let notes = self.has_notes || self.scope == Scope::Bookmarks;
                let disclosure = Disclosure { notes, ..self.disclosure() };
                let format = (self.format, self.lists_bodies && self.format != FileFormat::Stc);
                actions.push(
                    Request::Export(ExportOrder::Stars(selection, format, disclosure)).into(),
                );
            }
            let about = if self.scope == Scope::Around { "about " } else { "" };
            widgets::note(
                ui,
                format!(
                    "{about}{}, {}",
                    format::stars(count),
                    format::bytes(count * self.format.bytes_per_star(self.lists_bodies))
                ),
            );
        });
        let bodies = egui::Checkbox::new(&mut self.lists_bodies, "List their planets and moons");
        ui.add_enabled(self.format != FileFormat::Stc, bodies);
    }

    fn show_handouts(&self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        widgets::section(ui, "For the players");
        let is_small = state.world.density.total() < MOST_WHOLE_STARS;
        let handout = |handout| {
            let selection = if is_small {
                Selection::whole(&state.world.galaxy)
            } else {
                self.selection(state)
            };
            Request::Export(ExportOrder::Handout(handout, selection, self.disclosure())).into()
        };
        ui.horizontal(|ui| {
            if ui
                .button("Galaxy")
                .on_hover_text("One file that opens with the same stars and your atlas")
                .clicked()
            {
                actions.push(Request::ShareGalaxy(self.disclosure()).into());
            }
            let hint = if is_small { "Of the whole galaxy" } else { "Of the stars chosen above" };
            for (label, kind) in [("Chart", Handout::Chart), ("Gazetteer", Handout::Gazetteer)] {
                if state.host.makes_handouts && ui.button(label).on_hover_text(hint).clicked() {
                    actions.push(handout(kind));
                }
            }
        });
    }

    fn disclosure(&self) -> Disclosure {
        Disclosure { notes: self.has_notes, secrets: self.has_secrets, ..Disclosure::PUBLIC }
    }

    fn selection(&self, state: &State) -> Selection {
        let (galaxy, chart) = (&state.world.galaxy, state.chart());
        match self.scope {
            Scope::Sector => Selection::Sectors([state.map.sector_in_focus().id(); 2]),
            Scope::Around => Selection::Ball(Ball {
                centre_ly: state.map.destination().focus_ly,
                radius_ly: self.radius_ly,
            }),
            Scope::Route => Selection::Stars(
                chart.route.iter().flat_map(|planned| planned.route.stars.clone()).collect(),
            ),
            Scope::Found => {
                Selection::Stars(chart.finds.iter().flat_map(|(_, stars)| stars.to_vec()).collect())
            }
            Scope::Bookmarks => Selection::bookmarks(galaxy),
        }
    }

    fn show_poster(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        widgets::section(ui, "A poster of this view");
        ui.horizontal(|ui| {
            for (side_px, after) in self.size_px.iter_mut().zip(["×", "px"]) {
                ui.add(egui::DragValue::new(side_px).range(16..=MAX_POSTER_SIDE).speed(20));
                ui.label(after);
            }
        });
        choice(ui, &mut self.style, [(Style::Screen, "On black"), (Style::Print, "For print")]);
        if ui.button("Save poster").clicked() {
            actions.extend(Poster::new(self.size_px, self.style).map(|poster| {
                Request::Export(ExportOrder::Poster(poster, self.disclosure())).into()
            }));
        }
    }
}
