//! What the user has laid over the map (a route, finds, bookmarks) and the work that is under way for it.

mod job;
mod sift;

use std::sync::Arc;

use anyhow::Result;
pub use job::{Job, Progress};
pub use sift::{Colouring, Sift};

use super::poster::Poster;
use crate::galaxy::{Galaxy, Route, RouteError, Star};
use crate::logbook::export::{FileFormat, Selection};
use crate::logbook::{Annotations, Disclosure, Log, NameIndex, SavedRoute};
use crate::system::Search;

#[derive(Clone)]
pub enum NavigatorAction {
    Plan {
        stops: Vec<Star>,
        jump_ly: f64,
    },
    /// Shows a route that is known already, or none. Either cancels any planning.
    Plot(Option<Arc<Plot>>),
    /// Further routes, which are only drawn.
    PlotOthers(Arc<[Arc<Plot>]>),
    /// None clears what was found, and cancels any search.
    Find(Option<Search>),
    Sift(Sift),
    MeasureFrom(Option<Star>),
    Export(Selection, FileFormat, Disclosure),
    Poster(Poster, Disclosure),
    CancelExport,
}

/// A route, as it was asked for and as it is drawn.
pub struct Plot {
    pub stops: Vec<Star>,
    pub jump_ly: f64,
    pub route: Route,
    /// From the start to each star.
    pub gone_ly: Vec<f64>,
}

impl Plot {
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
    /// The stars of the log that are still there.
    pub noted: Arc<[Star]>,
    pub plot: Option<Arc<Plot>>,
    pub other_plots: Arc<[Arc<Plot>]>,
    /// Where the last route broke off, and the star beyond that.
    pub gap: Option<[Star; 2]>,
    pub finds: Option<Finds>,
    /// To the star that is selected.
    pub measured_from: Option<Star>,
    pub sift: Sift,
}

impl Chart {
    pub fn plots(&self) -> impl Iterator<Item = &Arc<Plot>> {
        self.plot.iter().chain(self.other_plots.iter())
    }
}

#[derive(Default)]
pub struct Navigator {
    pub chart: Chart,
    pub planning: Option<Job<Result<Plot, RouteError>>>,
    /// Why there is no route.
    pub planning_failure: Option<String>,
    pub finding: Option<Job<Result<Finds>>>,
    /// Ends with what to tell the user.
    pub exporting: Option<Job<Result<String>>>,
}

impl Navigator {
    pub fn is_busy(&self) -> bool {
        self.planning.is_some() || self.finding.is_some() || self.exporting.is_some()
    }
}
