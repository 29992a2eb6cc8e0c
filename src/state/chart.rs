//! What the user has laid over the map: the log, routes, finds and a measure.

use std::sync::Arc;

use crate::galaxy::{Galaxy, Route, Star};
use crate::logbook::{Annotations, Log, NameIndex, SavedRoute};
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
    pub log: Arc<Log>,
    pub annotations: Arc<Annotations>,
    pub names: Arc<NameIndex>,
    /// Rises whenever any star's label changes.
    pub names_revision: u64,
    /// The stars of the log that are still there.
    pub noted: Arc<[Star]>,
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
        let annotations = log.annotations(galaxy);
        let repainted = |annotations: &Annotations| {
            annotations.values().filter(|noted| noted.has_changed).count()
        };
        if log.names != self.log.names || repainted(&annotations) != repainted(&self.annotations) {
            self.names_revision += 1;
        }
        self.noted = log.noted_stars().filter_map(|noted| galaxy.star(noted.id).ok()).collect();
        (self.annotations, self.names) = (annotations.into(), NameIndex::new(&log).into());
        self.log = log.into();
    }

    pub fn routes(&self) -> impl Iterator<Item = &Arc<PlannedRoute>> {
        self.route.iter().chain(self.other_routes.iter())
    }
}
