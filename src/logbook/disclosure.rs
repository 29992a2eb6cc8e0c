//! How much of the log may be seen. What may not is taken out before a galaxy is made of it, so no later
//! code has to remember to hide it.

use super::{Log, SavedRoute, Viewpoint};
use crate::galaxy::Galaxy;
use crate::galaxy::atlas::Atlas;
use crate::system::System;

/// Follows a name or a note that was written before its sector was repainted.
pub const REPAINTED_MARK: &str = "[repainted]";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disclosure {
    /// Names, texts, fields, factions and lanes.
    pub writing: bool,
    /// Private notes, and which stars are bookmarked.
    pub notes: bool,
    pub secrets: bool,
}

impl Disclosure {
    pub const NOTHING: Self = Self { writing: false, notes: false, secrets: false };
    /// What the players see, and what leaves unless more is asked for.
    pub const PUBLIC: Self = Self { writing: true, ..Self::NOTHING };
    /// What the user sees unless they ask for secrets.
    pub const NOTES: Self = Self { notes: true, ..Self::PUBLIC };
    pub const ALL: Self = Self { secrets: true, ..Self::NOTES };

    pub fn of(self, atlas: &Atlas) -> Atlas {
        let atlas = if self.secrets { atlas.clone() } else { atlas.for_players() };
        match self {
            Self { writing: false, .. } => atlas.without_writing(),
            Self { notes: false, .. } => atlas.without_notes(),
            _ => atlas,
        }
    }
}

impl Log {
    /// The galaxy with as much of the atlas as may be seen.
    pub fn over(&self, galaxy: &Galaxy, disclosure: Disclosure) -> Galaxy {
        galaxy.with_atlas(disclosure.of(&self.atlas))
    }

    /// Whether a view is of a star or a body that is missing from `shown` because it is secret.
    pub fn hides_view(&self, shown: &Galaxy, view: &Viewpoint) -> bool {
        let Some(id) = view.star.filter(|&id| self.atlas.entry(id) != shown.atlas().entry(id))
        else {
            return false;
        };
        let has_it = |galaxy: &Galaxy| {
            let has_body = |star| {
                view.body.is_none() || view.body_in(galaxy, &System::of(galaxy, &star)).is_some()
            };
            galaxy.star(id).is_ok_and(has_body)
        };
        !has_it(shown) && has_it(&self.over(shown, Disclosure::ALL))
    }

    /// Without the views, routes, stops and discoveries that would give away a secret that `shown` keeps.
    pub fn seen_in(&self, shown: &Galaxy, disclosure: Disclosure) -> Self {
        let mut log = Self { home: self.home, atlas: shown.atlas().clone(), ..Self::default() };
        let views = self
            .views
            .iter()
            .filter(|saved| disclosure.secrets || !self.hides_view(shown, &saved.view));
        let routes =
            self.routes.iter().filter(|route| disclosure.secrets || !self.is_secret(route));
        (log.views, log.routes) = (views.cloned().collect(), routes.cloned().collect());
        log.tours = self.tours.iter().filter_map(|tour| self.tour_seen_in(shown, tour)).collect();
        log.discoveries.clone_from(&self.discoveries);
        log.discoveries.retain(|it| disclosure.secrets || !self.is_secret_discovery(it));
        log
    }

    pub fn is_secret(&self, route: &SavedRoute) -> bool {
        let is_secret =
            |id: &_| self.atlas.entry(*id).is_some_and(|it| it.secret && it.id.is_own());
        route.secret || route.stars.iter().any(is_secret)
    }
}
