//! A star's bookmark, note and name, while they are being edited. It stays open until the log holds
//! what was typed, so that a save that fails loses nothing.

use egui::{RichText, Ui};

use super::{theme, widgets};
use crate::galaxy::Star;
use crate::logbook::{Edit, MOST_NOTE_LETTERS, NotedStar};
use crate::view::{Action, Map};

pub struct Annotator {
    star: Star,
    is_bookmarked: bool,
    note: String,
    name: String,
    is_saving: bool,
    wants_focus: bool,
    problem: Option<String>,
}

impl Annotator {
    pub fn new(map: &Map, star: Star) -> Self {
        let old = map.chart().annotations.get(&star.id).cloned().unwrap_or_default();
        let (note, name) = (old.note.unwrap_or_default(), old.own_name.unwrap_or_default());
        Self {
            star,
            is_bookmarked: true,
            note,
            name,
            is_saving: false,
            wants_focus: true,
            problem: None,
        }
    }

    /// False once it is done with.
    pub fn show(&mut self, ui: &mut Ui, map: &Map, actions: &mut Vec<Action>) -> bool {
        let (mut is_closed, mut is_asked) = (false, false);
        theme::panel().show(ui, |ui| {
            is_closed =
                widgets::heading(ui, &map.world().galaxy.name(&self.star).to_string(), theme::PINK);
            is_asked =
                ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Enter));
            ui.checkbox(&mut self.is_bookmarked, "Bookmark");
            egui::ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
                let note = egui::TextEdit::multiline(&mut self.note)
                    .hint_text("A note")
                    .char_limit(MOST_NOTE_LETTERS);
                let note = ui.add_enabled(self.is_bookmarked, note.desired_width(f32::INFINITY));
                if std::mem::take(&mut self.wants_focus) {
                    note.request_focus();
                }
            });
            ui.horizontal(|ui| {
                ui.label(RichText::new("Name").color(theme::DIM));
                is_asked |= widgets::line_edit(ui, &mut self.name, "your own", 0.0);
            });
            self.problem.iter().for_each(|problem| widgets::problem(ui, problem));
            ui.horizontal(|ui| {
                is_asked |= ui.button("Save").on_hover_text("Ctrl+Enter").clicked();
                is_closed |= ui.button("Cancel").clicked();
            });
        });
        if is_asked {
            self.is_saving = true;
            let edits = self.edits(map);
            self.problem = edits.as_ref().err().map(ToString::to_string);
            actions.extend(edits.into_iter().flatten().map(Action::from));
        }
        !(is_closed || (self.is_saving && self.edits(map).is_ok_and(|edits| edits.is_empty())))
    }

    /// What was typed, for when the window is left with it still open.
    pub fn unsaved(&self, map: &Map) -> Vec<Edit> {
        let untouched = Self::new(map, self.star);
        if (&self.note, &self.name) == (&untouched.note, &untouched.name) {
            return Vec::new();
        }
        // A name that cannot be used should not cost the note.
        let note_alone = || Self { note: self.note.clone(), ..untouched }.edits(map);
        self.edits(map).or_else(|_| note_alone()).unwrap_or_default()
    }

    /// What the log still lacks.
    fn edits(&self, map: &Map) -> anyhow::Result<Vec<Edit>> {
        let (galaxy, log, id) = (&map.world().galaxy, &map.chart().log, self.star.id);
        let bookmark = if self.is_bookmarked {
            Edit::Bookmark {
                star: NotedStar::new(galaxy, &self.star),
                note: Some(self.note.clone()),
            }
        } else {
            Edit::RemoveBookmark(id)
        };
        let name = if self.name.trim().is_empty() {
            Edit::RemoveName(id)
        } else {
            Edit::name(galaxy, &self.star, &self.name)?
        };
        let mut edits = Vec::new();
        for edit in [bookmark, name] {
            let mut edited = (**log).clone();
            edited.apply(edit.clone())?;
            edits.extend((edited != **log).then_some(edit));
        }
        Ok(edits)
    }
}
