//! What the user has laid over the map: the log, routes, finds and a measure.

use std::sync::Arc;

use crate::galaxy::atlas::Entry;
use crate::galaxy::{Galaxy, Route, RouteRules, Star};
use crate::logbook::{Log, NameIndex, SavedRoute};
use crate::system::Search;
use crate::universe::StarFilter;

/// A route, as it was asked for and as it is drawn.
pub struct PlannedRoute {
    pub stops: Vec<Star>,
    pub jump_ly: f64,
    pub route: Route,
    /// From the start to each star.
    pub gone_ly: Vec<f64>,
}

impl PlannedRoute {
    pub fn new(stops: Vec<Star>, jump_ly: f64, route: Route) -> Self {
        let running = route.legs_ly().scan(0.0, |sum_ly, leg_ly| {
            *sum_ly += leg_ly;
            Some(*sum_ly)
        });
        let gone_ly = [0.0].into_iter().chain(running).collect();
        Self { stops, jump_ly, route, gone_ly }
    }

    /// Along lanes with no limit, its range is its longest leg.
    pub fn by(stops: Vec<Star>, rules: &RouteRules, route: Route) -> Self {
        Self::new(
            stops,
            rules.jump_ly.unwrap_or_else(|| route.legs_ly().fold(0.0, f64::max)),
            route,
        )
    }

    /// None if its sectors have been repainted.
    pub fn restore(galaxy: &Galaxy, saved: &SavedRoute) -> Option<Arc<Self>> {
        let stops = saved.stops.iter().filter_map(|&id| galaxy.star(id).ok()).collect();
        Some(Arc::new(Self::new(stops, saved.jump_ly, saved.route(galaxy)?)))
    }

    pub fn saved(&self, galaxy: &Galaxy, name: &str) -> SavedRoute {
        SavedRoute::new(galaxy, name, &self.route, &self.stops, self.jump_ly)
    }
}

/// A search, and the stars that it found.
pub type Finds = (Search, Arc<[Star]>);

/// All that the map draws besides the galaxy. Cheap to copy.
#[derive(Clone, Default)]
pub struct Chart {
    /// As much of it as is shown.
    pub log: Arc<Log>,
    pub names: Arc<NameIndex>,
    /// Rises whenever any star's label changes.
    pub names_revision: u64,
    /// Each has the oldest first.
    pub bookmarks: Arc<[Arc<Entry>]>,
    pub named: Arc<[Arc<Entry>]>,
    pub route: Option<Arc<PlannedRoute>>,
    pub other_routes: Arc<[Arc<PlannedRoute>]>,
    /// Where the last route broke off, and the star beyond that.
    pub gap: Option<[Star; 2]>,
    pub finds: Option<Finds>,
    /// To the star that is selected.
    pub measured_from: Option<Star>,
    pub filter: StarFilter,
}

impl Chart {
    pub(super) fn set_log(&mut self, galaxy: &Galaxy, log: Log) {
        (self.bookmarks, self.named) =
            (galaxy.atlas().bookmarks().into(), galaxy.atlas().named().into());
        (self.names, self.log) = (NameIndex::new(&log).into(), log.into());
    }

    /// After the atlas has gone from `old`'s to `galaxy`'s. A route goes if a star of it has moved or gone.
    pub(super) fn refresh(&mut self, old: &Galaxy, galaxy: &Galaxy) {
        let label = |entry: &Entry| (entry.id.key(), entry.name.clone(), entry.planets.clone());
        let labels = [old, galaxy].map(|it| {
            it.atlas().entries().filter(|it| it.name.is_some() || it.changes_system()).map(label)
        });
        let [before, after] = labels;
        self.names_revision += u64::from(!before.eq(after));
        let now = |star: &Star| galaxy.star(star.id).ok();
        let is_whole = |planned: &Arc<PlannedRoute>| {
            let is_in_place = |star: &Star| {
                old.atlas().entry(star.id).is_none()
                    || now(star).is_some_and(|it| it.position_ly == star.position_ly)
            };
            planned.route.stars.iter().all(is_in_place)
        };
        self.route.take_if(|planned| !is_whole(planned));
        self.other_routes = self.other_routes.iter().filter(|it| is_whole(it)).cloned().collect();
        self.gap = self.gap.and_then(|[edge, beyond]| Some([now(&edge)?, now(&beyond)?]));
        self.measured_from = self.measured_from.as_ref().and_then(now);
        self.finds
            .iter_mut()
            .for_each(|(_, stars)| *stars = stars.iter().filter_map(now).collect());
    }

    pub fn routes(&self) -> impl Iterator<Item = &Arc<PlannedRoute>> {
        self.route.iter().chain(self.other_routes.iter())
    }
}
