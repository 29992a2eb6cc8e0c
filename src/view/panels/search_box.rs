//! The search box and its matches.

use egui::{Key, Modifiers, RichText, Ui};

use super::{theme, widgets};
use crate::galaxy::Place;
use crate::view::action::MapAction;
use crate::view::map::Matches;
use crate::view::{Action, Map};

const MOST_LETTERS: usize = 80;

#[derive(Default)]
pub struct SearchBox {
    text: String,
    matches: Matches,
    highlighted: usize,
    /// Why there are no matches.
    problem: Option<String>,
    wants_focus: bool,
}

impl SearchBox {
    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, map: &Map, actions: &mut Vec<Action>) {
        theme::panel().inner_margin(5).show(ui, |ui| {
            let id = egui::Id::unique("search text");
            if ui.memory(|memory| memory.has_focus(id)) {
                self.move_highlight(ui);
            }
            let edit = egui::TextEdit::singleline(&mut self.text)
                .id(id)
                .hint_text("Star, sector or X,Y   ( / )")
                .char_limit(MOST_LETTERS)
                .frame(egui::Frame::new().inner_margin(4))
                .desired_width(f32::INFINITY);
            let response = ui.add(edit);
            // Only now, or the key that asked for it would be typed into the box.
            if std::mem::take(&mut self.wants_focus) {
                response.request_focus();
            }
            if response.changed() {
                self.search(map);
            }

            let pressed = |key| response.lost_focus() && ui.input(|input| input.key_pressed(key));
            let (entered, escaped) = (pressed(Key::Enter), pressed(Key::Escape));
            let mut chosen = self.matches.places.get(self.highlighted).copied().filter(|_| entered);
            if entered && chosen.is_none() && !self.text.trim().is_empty() {
                self.search_harder(map);
                response.request_focus();
            }
            chosen = self.show_matches(ui, map).or(chosen);
            if chosen.is_some() || escaped {
                *self = Self::default();
                ui.ctx().request_repaint();
            }
            actions.extend(chosen.map(|place| MapAction::GoTo(place).into()));
        });
    }

    fn move_highlight(&mut self, ui: &Ui) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let moved =
            (self.highlighted + presses(Key::ArrowDown)).saturating_sub(presses(Key::ArrowUp));
        self.highlighted = moved.min(self.matches.places.len().saturating_sub(1));
    }

    fn search(&mut self, map: &Map) {
        self.highlighted = 0;
        (self.matches, self.problem) = match map.search(&self.text) {
            Ok(matches) => (matches, None),
            // An id that is still being typed is no mistake yet.
            Err(_) if self.text.trim_end().ends_with(',') => (Matches::default(), None),
            Err(error) => (Matches::default(), Some(error.to_string())),
        };
    }

    /// Too slow for every keystroke.
    fn search_harder(&mut self, map: &Map) {
        self.matches =
            Matches { places: map.world().galaxy.places_like(&self.text, 2), are_guesses: true };
        if self.matches.places.is_empty() && self.problem.is_none() {
            let advice = "Nothing has that name. A star far from the view needs its full name: its own and its sector's.";
            self.problem = Some(advice.to_owned());
        }
    }

    fn show_matches(&self, ui: &mut Ui, map: &Map) -> Option<Place> {
        if let Some(problem) = &self.problem {
            ui.add(egui::Label::new(RichText::new(problem).small().color(theme::AMBER)).wrap());
        }
        if self.matches.are_guesses && !self.matches.places.is_empty() {
            widgets::note(ui, "Did you mean:");
        }
        let mut clicked = None;
        for (index, place) in self.matches.places.iter().enumerate() {
            let note = match place {
                Place::Star(star) => widgets::class(star),
                Place::Sector(id) => RichText::new(format!("sector {id}")).color(theme::GREEN),
            };
            let name = map.world().galaxy.place_name(place);
            if widgets::row(ui, &name, note.small(), index == self.highlighted).clicked() {
                clicked = Some(*place);
            }
        }
        clicked
    }
}
