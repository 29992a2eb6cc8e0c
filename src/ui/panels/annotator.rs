//! A star's bookmark, note and name, while they are being edited. It stays open until the log holds
//! what was typed, so that a save that fails loses nothing. Only what the user changed is written, since
//! the command line or another window may change the rest meanwhile.

use anyhow::Result;
use egui::{RichText, Ui};

use super::{theme, widgets};
use crate::galaxy::Star;
use crate::logbook::{Draft, Edit, MOST_NOTE_LETTERS, NotedStar, OwnName};
use crate::state::{Notice, State};
use crate::ui::action::Action;

pub struct Annotator {
    star: Star,
    is_bookmarked: bool,
    note: Field,
    name: Field,
    is_saving: bool,
    wants_focus: bool,
    problem: Option<String>,
}

#[derive(Default)]
struct Field {
    /// What the log held when typing began.
    original: Option<String>,
    text: String,
}

impl Field {
    fn is_touched(&self) -> bool {
        self.text != self.original.as_deref().unwrap_or_default()
    }

    /// Takes up what the log holds now, unless that would replace what was typed.
    fn follow(&mut self, stored: Option<&str>) {
        let text = stored.unwrap_or_default();
        if stored != self.original.as_deref() && (!self.is_touched() || self.text == text) {
            *self = Self { original: stored.map(str::to_owned), text: text.to_owned() };
        }
    }

    fn draft(&self, edited: Option<String>) -> Draft {
        Draft { original: self.original.clone(), edited }
    }
}

impl Annotator {
    pub fn new(state: &State, star: Star) -> Self {
        let (note, name) = Default::default();
        let mut annotator = Self {
            star,
            is_bookmarked: true,
            note,
            name,
            is_saving: false,
            wants_focus: true,
            problem: None,
        };
        annotator.follow_log(state);
        annotator
    }

    /// False if it is another star's.
    pub fn refocus(&mut self, star: &Star) -> bool {
        self.wants_focus = true;
        self.star == *star
    }

    /// False once it is done with.
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) -> bool {
        self.follow_log(state);
        let (mut is_closed, mut is_asked) = (false, false);
        theme::panel().show(ui, |ui| {
            is_closed =
                widgets::heading(ui, &state.world.galaxy.name(&self.star).to_string(), theme::PINK);
            is_asked =
                ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Enter));
            ui.checkbox(&mut self.is_bookmarked, "Bookmark");
            egui::ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
                let note = egui::TextEdit::multiline(&mut self.note.text)
                    .hint_text("A note")
                    .char_limit(MOST_NOTE_LETTERS);
                let note = ui.add_enabled(self.is_bookmarked, note.desired_width(f32::INFINITY));
                if std::mem::take(&mut self.wants_focus) {
                    note.request_focus();
                }
            });
            ui.horizontal(|ui| {
                ui.label(RichText::new("Name").color(theme::DIM));
                is_asked |= widgets::line_edit(ui, &mut self.name.text, "your own", 0.0);
            });
            self.problem.iter().for_each(|problem| widgets::problem(ui, problem));
            ui.horizontal(|ui| {
                is_asked |= ui.button("Save").on_hover_text("Ctrl+Enter").clicked();
                is_closed |= ui.button("Cancel").clicked();
            });
        });
        if is_asked {
            let edits = self.edits(state);
            (self.is_saving, self.problem) =
                (edits.is_ok(), edits.as_ref().err().map(ToString::to_string));
            actions.extend(edits.into_iter().flatten().map(Action::from));
        }
        self.is_saving &= !is_closed;
        !(is_closed || (self.is_saving && self.edits(state).is_ok_and(|edits| edits.is_empty())))
    }

    /// For when it is done with, if what was saved is not what was typed.
    pub fn parting_notice(&self, state: &State) -> Option<Notice> {
        let typed = self.is_bookmarked.then_some(&*self.note.text);
        (self.is_saving && state.chart().log.note(self.star.id) != typed).then(|| {
            Notice::Done(
                "This note was also changed elsewhere, so both changes are kept.".to_owned(),
            )
        })
    }

    /// What was typed, for when it is left while still open. A name that cannot be used does not cost
    /// the note.
    pub fn unsaved(&self, state: &State) -> Vec<Edit> {
        let note = (self.note.is_touched() && self.is_bookmarked).then(|| self.note_edit(state));
        let name = self.name.is_touched().then(|| self.name_edit(state).ok()).flatten();
        note.into_iter().chain(name).collect()
    }

    fn follow_log(&mut self, state: &State) {
        let log = &state.chart().log;
        // A removal is of the note that the user saw.
        if self.is_bookmarked {
            self.note.follow(log.note(self.star.id));
        }
        self.name.follow(log.own_name(self.star.id));
    }

    /// What the log still lacks.
    fn edits(&self, state: &State) -> Result<Vec<Edit>> {
        let (log, mut edits) = (&*state.chart().log, Vec::new());
        for edit in [self.note_edit(state), self.name_edit(state)?] {
            let mut edited = log.clone();
            edited.apply(edit.clone())?;
            edits.extend((edited != *log).then_some(edit));
        }
        Ok(edits)
    }

    fn note_edit(&self, state: &State) -> Edit {
        let draft = self.note.draft(self.is_bookmarked.then(|| self.note.text.clone()));
        Edit::ReviseNote(NotedStar::new(&state.world.galaxy, &self.star), draft)
    }

    fn name_edit(&self, state: &State) -> Result<Edit> {
        let galaxy = &state.world.galaxy;
        let name = match self.name.text.trim() {
            _ if !self.name.is_touched() => self.name.original.clone(),
            "" => None,
            typed => Some(OwnName::new(galaxy, &self.star, typed)?.name),
        };
        let edit = Edit::ReviseName(NotedStar::new(galaxy, &self.star), self.name.draft(name));
        state.author.log.check_seen(&edit, galaxy).map(|()| edit)
    }
}
