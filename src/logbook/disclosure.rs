//! How much of the log may be seen. What may not is taken out before a galaxy is made of it, so no later
//! code has to remember to hide it.

use super::{Log, SavedRoute, Viewpoint};
use crate::galaxy::atlas::Atlas;
use crate::galaxy::{Galaxy, StarId};
use crate::system::System;

/// Follows a name or a note that was written before its sector was repainted.
pub const REPAINTED_MARK: &str = "[repainted]";
/// A view whose focus is this near to a star was centred on it.
const CENTRED_LY: f64 = 0.01;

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
        let is_at_secret_star = || {
            let mut secrets = self.atlas.entries().filter(|it| it.secret && it.id.is_own());
            secrets.any(|it| {
                it.position_ly.distance(view.focus_ly.into()) < CENTRED_LY
                    && self.hides(shown, it.id, None)
            })
        };
        view.star.is_some_and(|id| self.hides(shown, id, view.body.as_deref()))
            || view
                .following
                .as_deref()
                .is_some_and(|(id, body)| self.hides(shown, *id, body.as_deref()))
            || (view.body.is_none() && is_at_secret_star())
    }

    fn hides(&self, shown: &Galaxy, id: StarId, body: Option<&str>) -> bool {
        let has_it = |galaxy: &Galaxy| {
            galaxy.star(id).is_ok_and(|star| {
                body.is_none_or(|name| System::of(galaxy, &star).once_named(galaxy, name).is_some())
            })
        };
        self.atlas.entry(id) != shown.atlas().entry(id)
            && !has_it(shown)
            && has_it(&self.over(shown, Disclosure::ALL))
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
