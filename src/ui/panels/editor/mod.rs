//! Editors of the atlas's stars, bodies, factions and lanes.
//!
//! Each works on a draft, which is saved as one change whenever no field is being typed in or dragged.

mod body;
mod faction;
mod form;
mod star;

use anyhow::Result;
use egui::Ui;
pub use faction::FactionEditor;
pub use star::StarEditor;

use crate::galaxy::atlas::Atlas;
use crate::logbook::Change;
use crate::state::AtlasAction;
use crate::ui::action::Action;

/// Something of the atlas while it is being edited.
pub struct Draft<T> {
    /// What the atlas held when editing began.
    original: T,
    pub edited: T,
    /// Why it cannot be saved.
    pub problem: Option<String>,
}

impl<T: Clone + PartialEq> Draft<T> {
    pub fn new(stored: T) -> Self {
        Self { original: stored.clone(), edited: stored, problem: None }
    }

    fn is_touched(&self) -> bool {
        self.edited != self.original
    }

    /// Takes up what the atlas holds now, unless that would replace what was typed.
    pub fn follow(&mut self, stored: T) {
        if !self.is_touched() && stored != self.original {
            *self = Self::new(stored);
        }
    }

    /// `write` puts a version of it in an atlas, in place of the original.
    fn change(
        &self,
        atlas: &Atlas,
        write: impl Fn(&mut Atlas, &T, &T) -> Result<()>,
    ) -> Result<Change> {
        // From the original and not from what is stored, so that another writer's change is merged and not lost.
        let (mut before, mut after) = (atlas.clone(), atlas.clone());
        write(&mut after, &self.original, &self.edited)?;
        _ = write(&mut before, &self.original, &self.original);
        Ok(Change::between(&before, &after))
    }

    /// True if it was saved.
    pub fn save_if_idle(
        &mut self,
        ui: &Ui,
        atlas: &Atlas,
        write: impl Fn(&mut Atlas, &T, &T) -> Result<()>,
        actions: &mut Vec<Action>,
    ) -> bool {
        let is_busy = ui.ctx().text_edit_focused() || ui.input(|input| input.pointer.any_down());
        if !self.is_touched() || is_busy {
            self.problem = self.problem.take().filter(|_| self.is_touched());
            return false;
        }
        match self.change(atlas, write) {
            Ok(change) => {
                actions.push(AtlasAction::Change(change).into());
                *self = Self::new(self.edited.clone());
            }
            Err(error) => self.problem = Some(format!("{error:#}")),
        }
        self.problem.is_none()
    }
}
