//! The whole log, how much of it is shown, and the editing of its atlas.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, Vec2};

use super::outbox::{Notice, Request};
use super::{NavigatorAction, State};
use crate::galaxy::atlas::Atlas;
use crate::galaxy::{Galaxy, StarId};
use crate::logbook::{Change, Disclosure, Edit, Log};

const MOST_UNDONE: usize = 200;

pub struct Author {
    /// With its secrets. The galaxy and the chart have only what is shown.
    pub log: Arc<Log>,
    pub disclosure: Disclosure,
    pub has_secrets: bool,
    pub tool: Tool,
    /// The one that the tools add stars to.
    pub faction: Option<String>,
    /// Of new lanes.
    pub lane_kind: String,
    pub gesture: Option<Gesture>,
    /// Both are stacks.
    done: Vec<Change>,
    undone: Vec<Change>,
}

/// What a click or a drag on the map does while the atlas is being edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Star,
    Lane,
    Claim,
    Lasso,
}

/// A drag that is under way.
#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Move(StarId, DVec3),
    /// In points.
    Lasso(Vec<Vec2>),
}

#[derive(Clone)]
pub enum AtlasAction {
    Disclose(Disclosure),
    Tool(Tool),
    Faction(Option<String>),
    LaneKind(String),
    Gesture(Option<Gesture>),
    Change(Change),
    /// Why a change could not be made.
    Refuse(String),
    Undo,
    Redo,
}

impl Default for Author {
    fn default() -> Self {
        let (log, has_secrets, tool, faction, gesture, done, undone) = Default::default();
        let (disclosure, lane_kind) = (Disclosure::NOTES, "trade".to_owned());
        Self { log, disclosure, has_secrets, tool, faction, lane_kind, gesture, done, undone }
    }
}

impl Author {
    /// Only with everything shown, so that no edit lands on something unseen.
    pub fn can_edit(&self) -> bool {
        self.disclosure == Disclosure::ALL
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// For a change that has been made already.
    pub fn remember(&mut self, change: Change) {
        self.done.extend(Some(change).filter(|change| !change.is_empty()));
        self.done.drain(..self.done.len().saturating_sub(MOST_UNDONE));
        self.undone.clear();
    }
}

impl State {
    /// What `edit` would do to the atlas, as an action.
    pub fn revision(&self, edit: impl FnOnce(&mut Atlas, &Galaxy) -> Result<()>) -> AtlasAction {
        let mut atlas = self.author.log.atlas.clone();
        match edit(&mut atlas, &self.world.galaxy) {
            Ok(()) => AtlasAction::Change(Change::between(&self.author.log.atlas, &atlas)),
            Err(error) => AtlasAction::Refuse(format!("{error:#}")),
        }
    }

    pub fn write(&mut self, action: AtlasAction) {
        let author = &mut self.author;
        match action {
            AtlasAction::Disclose(disclosure) => self.disclose(disclosure),
            AtlasAction::Tool(tool) => (author.tool, author.gesture) = (tool, None),
            AtlasAction::Faction(faction) => author.faction = faction,
            AtlasAction::LaneKind(kind) => author.lane_kind = kind,
            AtlasAction::Gesture(gesture) => author.gesture = gesture,
            AtlasAction::Refuse(reason) => self.outbox.notices.push(Notice::Refused(reason)),
            AtlasAction::Change(change) if change.is_empty() => {}
            AtlasAction::Change(change) => {
                author.remember(change.clone());
                self.edit(Edit::Atlas(change));
            }
            AtlasAction::Undo => {
                let Some(change) = author.done.pop() else { return };
                author.undone.push(change.clone());
                self.edit(Edit::Atlas(change.reversed()));
            }
            AtlasAction::Redo => {
                let Some(change) = author.undone.pop() else { return };
                author.done.push(change.clone());
                self.edit(Edit::Atlas(change));
            }
        }
    }

    /// At once, and then in the logbook.
    pub fn edit(&mut self, edit: Edit) {
        let mut log = (*self.author.log).clone();
        match log.check_seen(&edit, &self.world.galaxy).and_then(|()| log.apply(edit.clone())) {
            Ok(()) => {
                self.set_log(log);
                self.outbox.requests.push(Request::Edit(edit));
            }
            Err(error) => {
                self.outbox.notices.push(Notice::Refused(format!("Not possible: {error:#}.")));
            }
        }
    }

    pub fn set_log(&mut self, log: Log) {
        if log != *self.author.log {
            self.map.home = log.home(&self.world.galaxy).unwrap_or(self.map.home);
            self.author.has_secrets = log.atlas.count_secrets() > 0;
            self.author.log = log.into();
            self.show_log();
        }
    }

    pub fn disclose(&mut self, disclosure: Disclosure) {
        let before = std::mem::replace(&mut self.author.disclosure, disclosure);
        if before.secrets && !disclosure.secrets {
            self.drop_what_secrets_gave();
        }
        if before != disclosure {
            self.show_log();
        }
    }

    /// While the galaxy still has its secrets.
    fn drop_what_secrets_gave(&mut self) {
        let (galaxy, log, chart) =
            (&self.world.galaxy, &self.author.log, &mut self.navigator.chart);
        let is_public =
            |planned: &Arc<super::PlannedRoute>| !log.is_secret(&planned.saved(galaxy, ""));
        chart.route.take_if(|planned| !is_public(planned));
        chart.other_routes =
            chart.other_routes.iter().filter(|it| is_public(it)).cloned().collect();
        if self.author.has_secrets {
            (chart.gap, self.navigator.planning, self.navigator.planning_failure) =
                Default::default();
            self.navigator.apply(NavigatorAction::Find(None));
            self.author.faction = None;
        }
    }

    fn show_log(&mut self) {
        let (log, disclosure) = (Arc::clone(&self.author.log), self.author.disclosure);
        let atlas = disclosure.of(&log.atlas);
        if atlas != *self.world.galaxy.atlas() {
            let ship = self.saved_ship();
            self.end_tour();
            self.sights.forget();
            let galaxy = Arc::new(self.world.galaxy.with_atlas(atlas));
            galaxy.index_atlas();
            self.world = Arc::new(self.world.with_galaxy(galaxy));
            self.navigator.set_world(Arc::clone(&self.world));
            if self.map.set_world(Arc::clone(&self.world), self.clock.date) {
                self.observer = None;
            }
            self.refit_ship(ship);
        }
        self.navigator
            .chart
            .set_log(&self.world.galaxy, log.seen_in(&self.world.galaxy, disclosure));
    }

    /// With as much of the atlas as an export may have, whatever is shown.
    pub fn galaxy_with(&self, disclosure: Disclosure) -> Galaxy {
        self.author.log.over(&self.world.galaxy, disclosure)
    }
}
