//! Making, playing, sharing and filming tours.

use std::sync::Arc;

use egui::{RichText, Ui};

use super::{choice, progress, theme, widgets};
use crate::logbook::{Disclosure, Edit, PlaceLink, Stop, Tour, TourEdit};
use crate::state::tour::length_s;
use crate::state::{
    ExportOrder, Film, MapAction, NavigatorAction, Request, State, TourAction, format,
};
use crate::ui::action::Action;

const FILM_SIZES: [([u64; 2], &str); 3] =
    [([1280, 720], "720p"), ([1920, 1080], "1080p"), ([3840, 2160], "4K")];

#[derive(Default)]
pub struct ToursPage {
    new_name: String,
    /// The name of the one whose stops are listed.
    open: Option<String>,
    /// One of those as it is stored, and as it is being typed.
    draft: Option<[Stop; 2]>,
    /// A removal that has been clicked once, and waits for a second click.
    doomed: Option<TourEdit>,
    /// The open one and its length, which takes planning every flight.
    timed: Option<(Tour, f64)>,
    film_size: Option<[u64; 2]>,
    is_draft_film: bool,
    remark: Option<&'static str>,
}

impl ToursPage {
    pub fn unsaved(&self) -> Option<Edit> {
        let [stored, typed] = self.draft.as_ref()?;
        Some(Edit::Tour(self.open.clone()?, TourEdit::Revise(typed.clone().into())))
            .filter(|_| stored != typed)
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let tours = &state.chart().log.tours;
        for tour in state.built_in_tours() {
            right_to_left(ui, |ui| {
                let hint = "Make it one of yours, to change or to film";
                if ui.add(bare_button(RichText::new("copy").small())).on_hover_text(hint).clicked()
                {
                    self.turn_to(Some(state.author.log.name_for(&tour)), actions);
                    actions.push(Action::Edit(Edit::KeepTour(tour.clone())));
                }
                let play = RichText::new("play").small().color(theme::GREEN);
                if widgets::row(ui, &tour.name, play, false).clicked() {
                    actions.push(TourAction::Play(tour.into(), 0).into());
                }
            });
        }
        widgets::section(ui, "Yours");
        for tour in tours {
            let is_open = self.open.as_ref() == Some(&tour.name);
            let note = RichText::new(format::stops(tour.stops.len())).small().color(theme::DIM);
            if widgets::row(ui, &tour.name, note, is_open).clicked() {
                self.turn_to((!is_open).then(|| tour.name.clone()), actions);
            } else if is_open {
                ui.push_id(&tour.name, |ui| self.show_tour(ui, state, tour, actions));
                ui.separator();
            }
        }
        ui.horizontal(|ui| {
            let is_entered = widgets::line_edit(ui, &mut self.new_name, "a new tour's name", 84.0);
            if ui.button("Start here").on_hover_text("This view is its first stop").clicked()
                || is_entered
            {
                let typed = std::mem::take(&mut self.new_name)
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ");
                let name = if typed.is_empty() { "Tour".to_owned() } else { typed };
                let unlike_any = Tour { name, stops: Vec::new() };
                self.turn_to(Some(state.author.log.name_for(&unlike_any)), actions);
                self.edit(TourEdit::Append(stop_here(state).into()), actions);
            }
        });
    }

    fn show_tour(&mut self, ui: &mut Ui, state: &State, tour: &Tour, actions: &mut Vec<Action>) {
        for (place, stop) in tour.stops.iter().enumerate() {
            ui.push_id(stop.id, |ui| self.show_stop(ui, state, tour, place, actions));
        }
        let mut tour = tour.clone();
        if let Some([_, typed]) = &self.draft {
            tour.stops
                .iter_mut()
                .filter(|stop| stop.id == typed.id)
                .for_each(|stop| stop.clone_from(typed));
        }
        ui.horizontal(|ui| {
            if widgets::primary(ui, "Play").clicked() {
                actions.push(TourAction::Play(Arc::new(tour.clone()), 0).into());
            }
            if ui
                .button("Add this view")
                .on_hover_text("With the grid and labels that it has now")
                .clicked()
            {
                self.edit(TourEdit::Append(stop_here(state).into()), actions);
            }
            if ui.button(self.label("Remove", &TourEdit::Remove)).clicked() {
                self.edit(TourEdit::Remove, actions);
            }
        });
        self.timed.take_if(|(timed, _)| *timed != tour);
        let time = || (tour.clone(), length_s(&state.world.galaxy, &tour));
        let seconds = self.timed.get_or_insert_with(time).1;
        widgets::note(ui, format!("It runs for {}.", format::minutes_and_seconds(seconds)));
        self.show_sharing(ui, state, &tour, actions);
    }

    fn show_stop(
        &mut self,
        ui: &mut Ui,
        state: &State,
        tour: &Tour,
        place: usize,
        actions: &mut Vec<Action>,
    ) {
        let stop = &tour.stops[place];
        let is_open = self.draft.as_ref().is_some_and(|[stored, _]| stored.id == stop.id);
        let swap =
            |other: Option<usize>| Some(TourEdit::Move([stop.id, tour.stops.get(other?)?.id]));
        let buttons = [
            ("×", Some(TourEdit::RemoveStop(stop.id))),
            ("↓", swap(Some(place + 1))),
            ("↑", swap(place.checked_sub(1))),
        ];
        right_to_left(ui, |ui| {
            for (label, edit) in buttons {
                let label = edit.as_ref().map_or(label.into(), |edit| self.label(label, edit));
                if ui.add_enabled(edit.is_some(), bare_button(label)).clicked() {
                    edit.into_iter().for_each(|edit| self.edit(edit, actions));
                }
            }
            let name = format!("{}. {}", place + 1, stop.label(&state.world.galaxy));
            if widgets::row(ui, &name, RichText::default(), is_open).clicked() {
                self.save(actions);
                (self.draft, self.doomed) =
                    ((!is_open).then(|| [stop.clone(), stop.clone()]), None);
                actions.extend((!is_open).then(|| MapAction::Show(stop.view.clone()).into()));
            }
        });
        if let Some([_, typed]) = self.draft.as_mut().filter(|[stored, _]| stored.id == stop.id)
            && !show_fields(ui, state, typed, place > 0)
        {
            self.save(actions);
        }
    }

    fn show_sharing(&mut self, ui: &mut Ui, state: &State, tour: &Tour, actions: &mut Vec<Action>) {
        let for_players =
            || state.author.log.tour_seen_in(&state.galaxy_with(Disclosure::PUBLIC), tour);
        let row =
            ui.horizontal(|ui| ["Copy link", "Save file"].map(|label| ui.button(label).clicked()));
        if row.inner != [false; 2] {
            let public = for_players();
            self.remark = match &public {
                None => Some("Every stop is secret, so there is nothing to share."),
                Some(public) if public != tour => Some("Its secret stops are left out."),
                _ => row.inner[0].then_some("Copied. Anyone can paste it into the search box."),
            };
            let link: Option<PlaceLink> =
                public.map(|tour| state.place_link(state.viewpoint()).with_tour(tour));
            actions.extend(link.map(|link| match row.inner {
                [true, _] => {
                    ui.ctx().copy_text(link.to_string());
                    Request::PinPainting.into()
                }
                _ => Request::SaveTour(Box::new(link)).into(),
            }));
        }
        self.remark.into_iter().for_each(|remark| widgets::note(ui, remark));
        if let Some(task) = &state.navigator.exporting {
            actions.extend(progress(ui, task).then_some(NavigatorAction::CancelExport.into()));
        } else if state.host.makes_handouts {
            let size = self.film_size.get_or_insert(FILM_SIZES[0].0);
            ui.horizontal(|ui| {
                choice(ui, size, FILM_SIZES);
                let hint = "Only the detail of the window while it moves, which is far quicker with no GPU";
                ui.checkbox(&mut self.is_draft_film, "Draft").on_hover_text(hint);
            });
            if ui.button("Make a film").clicked() {
                let film = Film::new(*size, Film::USUAL_FPS, self.is_draft_film);
                actions.extend(film.map(|film| {
                    Request::Export(ExportOrder::Film(Arc::new(tour.clone()), film)).into()
                }));
            }
        }
    }

    fn turn_to(&mut self, name: Option<String>, actions: &mut Vec<Action>) {
        self.save(actions);
        (self.open, self.draft, self.doomed, self.remark) = (name, None, None, None);
    }

    fn label(&self, usual: &str, edit: &TourEdit) -> RichText {
        match self.doomed.as_ref() == Some(edit) {
            true => RichText::new("Remove?").color(theme::AMBER),
            false => usual.into(),
        }
    }

    /// A removal cannot be undone, so it takes two clicks.
    fn edit(&mut self, edit: TourEdit, actions: &mut Vec<Action>) {
        self.save(actions);
        let doomed = self.doomed.take();
        if matches!(edit, TourEdit::Remove | TourEdit::RemoveStop(_))
            && doomed.as_ref() != Some(&edit)
        {
            self.doomed = Some(edit);
            return;
        }
        self.draft.take_if(|[stored, _]| {
            [TourEdit::Remove, TourEdit::RemoveStop(stored.id)].contains(&edit)
        });
        actions.extend(self.open.clone().map(|name| Action::Edit(Edit::Tour(name, edit))));
    }

    fn save(&mut self, actions: &mut Vec<Action>) {
        actions.extend(self.unsaved().map(Action::Edit));
        self.draft.iter_mut().for_each(|[stored, typed]| stored.clone_from(typed));
    }
}

/// A row with buttons at its end, which are added first.
fn right_to_left(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 5.0);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add);
    });
}

fn bare_button(label: RichText) -> egui::Button<'static> {
    egui::Button::new(label).frame_when_inactive(false)
}

fn stop_here(state: &State) -> Stop {
    Stop::new(state.viewpoint(), state.map.options.overlays())
}

/// True while any of them is being typed in or dragged.
fn show_fields(ui: &mut Ui, state: &State, stop: &mut Stop, has_flight: bool) -> bool {
    let mut is_busy = false;
    let mut add = |response: egui::Response| is_busy |= response.has_focus() || response.dragged();
    for (text, hint) in [(&mut stop.title, "a title"), (&mut stop.caption, "a caption")] {
        let edit =
            egui::TextEdit::singleline(text).hint_text(hint).char_limit(Stop::MOST_CAPTION_LETTERS);
        add(ui.add(edit.desired_width(f32::INFINITY)));
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new("Stay").color(theme::DIM));
        add(ui.add(seconds(&mut stop.seconds)));
        let mut is_timed = stop.flight_seconds.is_some();
        if has_flight
            && ui
                .checkbox(&mut is_timed, "Flight")
                .on_hover_text("Set how long the flight here takes. 0 is a cut")
                .changed()
        {
            stop.flight_seconds = is_timed.then_some(Stop::USUAL_SECONDS);
        }
        stop.flight_seconds.iter_mut().for_each(|flight| add(ui.add(seconds(flight))));
    });
    if ui.button("Use this view").on_hover_text("In place of the stop's own").clicked() {
        (stop.view, stop.overlays) = (state.viewpoint(), state.map.options.overlays());
    }
    is_busy
}

fn seconds(value: &mut f64) -> egui::DragValue<'_> {
    egui::DragValue::new(value)
        .range(0.0..=Stop::MOST_SECONDS)
        .speed(0.1)
        .max_decimals(1)
        .suffix(" s")
}
