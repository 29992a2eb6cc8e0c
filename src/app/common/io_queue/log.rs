//! Edits the open galaxy's log, and keeps the window's copy in step.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{IoQueue, Outcome};
use crate::galaxy::Galaxy;
use crate::logbook::{Edit, Log};
use crate::state::{Notice, State};
use crate::ui::Screen;

impl IoQueue {
    pub fn edit(&mut self, edit: Edit) {
        self.retry_unsaved();
        let news = match edit {
            Edit::Home(sector) => Some(Notice::Done(format!("Home is now sector {sector}"))),
            _ => None,
        };
        let change = if let Edit::Atlas(change) = &edit { Some(change.clone()) } else { None };
        let (galaxy, painted) = self.await_log();
        self.enqueue_in_book(move |book| {
            Some(Outcome::Logged { galaxy, log: book.edit(&painted, edit), news, change })
        });
    }

    /// For what the command line or another window has added.
    pub fn reread_log(&mut self) {
        self.retry_unsaved();
        let (galaxy, painted) = self.await_log();
        self.enqueue_in_book(move |book| {
            let mut loaded = book.log(&painted);
            let news =
                loaded.as_mut().ok().and_then(|loaded| loaded.repair.take()).map(Notice::from);
            let log = loaded.map(|loaded| loaded.contents);
            Some(Outcome::Logged { galaxy, log, news, change: None })
        });
    }

    pub fn import(&mut self, path: PathBuf) {
        let (galaxy, painted) = self.await_log();
        self.enqueue_in_book(move |book| {
            let imported =
                book.logbook.read_import(&path).and_then(|file| book.import(&painted, &file));
            Some(Outcome::Imported { galaxy, imported })
        });
    }

    pub(super) fn retry_unsaved(&mut self) {
        std::mem::take(&mut self.unsaved)
            .into_iter()
            .for_each(|change| self.edit(Edit::Atlas(change)));
    }

    fn await_log(&mut self) -> (u64, Arc<Galaxy>) {
        self.awaited_logs += 1;
        (self.galaxy, Arc::clone(&self.painted))
    }

    pub(super) fn take_log(&mut self, state: &mut State, galaxy: u64, log: Option<Log>) {
        self.awaited_logs -= 1;
        if let Some(mut log) = log.filter(|_| galaxy == self.galaxy && self.awaited_logs == 0) {
            self.unsaved.iter().for_each(|change| change.apply_to(&mut log.atlas));
            state.set_log(log);
        }
    }

    /// At once. The window is going, so a failure quotes what was typed.
    pub fn save_drafts_now(&self, screen: &Screen) -> Result<()> {
        let book = self.book.current(&self.source);
        let save = |edit: Edit| {
            let typed = match &edit {
                Edit::ReviseNote(star, draft) | Edit::ReviseName(star, draft) => {
                    let text = draft.edited.as_deref().unwrap_or_default();
                    format!("{text:?}, which you typed for {}", star.name)
                }
                _ => "the last change".to_owned(),
            };
            book.edit(&self.painted, edit)
                .map(drop)
                .with_context(|| format!("while saving {typed}"))
        };
        let edits = self.unsaved.iter().cloned().map(Edit::Atlas).chain(screen.unsaved_edits());
        let outcomes: Vec<_> = edits.map(save).collect();
        outcomes.into_iter().collect()
    }
}
