//! The search box and its matches.

use egui::{Key, Modifiers, RichText, Ui};

use super::{theme, widgets};
use crate::galaxy::Place;
use crate::logbook::{Named, PlaceLink};
use crate::state::{Hit, MapAction, Matches, ObserverAction, Stand, State};
use crate::system::System;
use crate::ui::action::{Action, PanelAction, Tab};
use crate::ui::input::key_hint;
use crate::universe::{Subject, VisibleStar};

/// Enough for a link to the longest tour.
const MOST_LETTERS: usize = 500_000;
/// Of anything but a link.
const MOST_SEARCHED_LETTERS: usize = 2000;

#[derive(Default)]
pub struct SearchBox {
    text: String,
    matches: Matches,
    highlighted: usize,
    /// Why there are no matches.
    problem: Option<String>,
    wants_focus: bool,
    /// What waits for the catalogue: a search for the text, and an Enter.
    owes_search: bool,
    owes_enter: bool,
}

impl SearchBox {
    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &State,
        on_screen: &[VisibleStar],
        actions: &mut Vec<Action>,
    ) {
        theme::panel().inner_margin(5).show(ui, |ui| {
            let id = egui::Id::unique("search text");
            if ui.memory(|memory| memory.has_focus(id)) {
                self.move_highlight(ui);
            }
            let edit = egui::TextEdit::singleline(&mut self.text)
                .id(id)
                .hint_text(key_hint(ui.ctx(), "Star, sector or copied place  ( {/} )"))
                .char_limit(MOST_LETTERS)
                .frame(egui::Frame::new().inner_margin(4))
                .desired_width(f32::INFINITY);
            let response = ui.add(edit);
            // Only now, or the key that asked for it would be typed into the box.
            if std::mem::take(&mut self.wants_focus) {
                response.request_focus();
            }
            let pressed = |key| response.lost_focus() && ui.input(|input| input.key_pressed(key));
            let escaped = pressed(Key::Escape);
            self.owes_enter = pressed(Key::Enter) || self.owes_enter && !response.changed();
            self.owes_search |= response.changed();
            if state.world.galaxy.lacks_catalogue() && !escaped {
                if self.owes_search {
                    widgets::note(ui, "Waiting for the catalogue of real stars…");
                }
                return;
            }
            if std::mem::take(&mut self.owes_search) && !escaped {
                self.search(state, on_screen);
            }

            let entered = std::mem::take(&mut self.owes_enter);
            let mut chosen = self.matches.hits.get(self.highlighted).cloned().filter(|_| entered);
            if entered && chosen.is_none() && !self.text.trim().is_empty() {
                self.search_harder(state);
                response.request_focus();
            }
            chosen = self.show_matches(ui, state).or(chosen);
            if chosen.is_some() || escaped {
                *self = Self::default();
                ui.ctx().request_repaint();
            }
            actions.extend(chosen.map(|hit| action_for(hit, state)));
        });
    }

    fn move_highlight(&mut self, ui: &Ui) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let moved =
            (self.highlighted + presses(Key::ArrowDown)).saturating_sub(presses(Key::ArrowUp));
        self.highlighted = moved.min(self.matches.hits.len().saturating_sub(1));
    }

    fn search(&mut self, state: &State, on_screen: &[VisibleStar]) {
        self.highlighted = 0;
        if !PlaceLink::is_in(&self.text) {
            self.text = self.text.chars().take(MOST_SEARCHED_LETTERS).collect();
        }
        (self.matches, self.problem) = match state.search(&self.text, on_screen) {
            Ok(matches) => (matches, None),
            // An id that is still being typed is no mistake yet.
            Err(_) if self.text.trim_end().ends_with(',') => (Matches::default(), None),
            Err(error) => (Matches::default(), Some(error.to_string())),
        };
    }

    /// Too slow for every keystroke.
    fn search_harder(&mut self, state: &State) {
        self.matches = state.guesses(&self.text, 2);
        if self.matches.hits.is_empty() && self.problem.is_none() {
            let advice = "Nothing has that name. A star far from the view needs its full name: its own and its sector's.";
            self.problem = Some(advice.to_owned());
        }
    }

    fn show_matches(&self, ui: &mut Ui, state: &State) -> Option<Hit> {
        self.problem.iter().for_each(|problem| widgets::problem(ui, problem));
        if self.matches.are_guesses && !self.matches.hits.is_empty() {
            widgets::note(ui, "Did you mean:");
        }
        let mut clicked = None;
        for (index, hit) in self.matches.hits.iter().enumerate() {
            let (name, note) = describe(hit, state);
            if widgets::row(ui, &name, note.small(), index == self.highlighted).clicked() {
                clicked = Some(hit.clone());
            }
        }
        clicked
    }
}

fn describe(hit: &Hit, state: &State) -> (String, RichText) {
    let green = |note: String| RichText::new(note).color(theme::GREEN);
    match hit {
        Hit::Place(Place::Star(star)) => {
            (state.names().label(Subject::Star(star.id), true), widgets::class(star))
        }
        Hit::Place(place @ Place::Sector(id)) => {
            (state.world.galaxy.place_name(place), green(format!("sector {id}")))
        }
        Hit::Body { star, name, .. } => (
            name.clone(),
            green(format!("at {}", state.names().name(Subject::Star(star.id), false))),
        ),
        Hit::DeepSky(object) => (object.name.clone(), green(object.kind.to_string())),
        Hit::Other(named) => {
            let note = match named {
                Named::Feature(body, feature) => format!("{} on {}", feature.kind, body.name),
                Named::System(_) => "system".to_owned(),
                _ => named.kind(),
            };
            (named.name(&state.world.galaxy), green(note))
        }
        Hit::Eclipses => ("Eclipses".to_owned(), green("of the Sun and the Moon".to_owned())),
        Hit::View(saved) => (saved.name.clone(), green("view".to_owned())),
        Hit::Link(link) if let Some(tour) = &link.tour => {
            (tour.name.clone(), green("play this tour".to_owned()))
        }
        Hit::Link(link) => ("Go to this place".to_owned(), green(link.source.title())),
    }
}

/// On the ground, a place on a body is one to stand at, and anything in the sky is one to turn to.
fn action_on_ground(hit: &Hit, state: &State) -> Option<ObserverAction> {
    let named = match hit.clone() {
        Hit::Other(Named::Feature(body, feature)) => {
            return Some(Stand::at(body.star, body.index, feature.site).into());
        }
        Hit::Place(Place::Star(star)) => Named::Star(star),
        Hit::Body { star, index, .. } => {
            Named::in_system(&System::of(&state.world.galaxy, &star), index)
        }
        Hit::DeepSky(object) => Named::DeepSky(object),
        Hit::Other(named @ Named::Constellation(..)) => named,
        _ => return None,
    };
    Some(ObserverAction::Follow(Some(Box::new(named))))
}

fn action_for(hit: Hit, state: &State) -> Action {
    if let Some(action) = state.observer().and_then(|_| action_on_ground(&hit, state)) {
        return action.into();
    }
    match hit {
        Hit::Place(place) => MapAction::GoTo(place).into(),
        Hit::Body { star, index, .. } => MapAction::VisitIn(star, index).into(),
        Hit::DeepSky(object) => MapAction::GoToDeepSky(object.id).into(),
        Hit::Other(named) => MapAction::GoToNamed(Box::new(named)).into(),
        Hit::Eclipses => PanelAction::OpenTab(Tab::Eclipses).into(),
        Hit::View(saved) => MapAction::Show(saved.view).into(),
        Hit::Link(link) => Action::to_open(*link, state),
    }
}
