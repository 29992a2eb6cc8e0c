//! Asks the host's worker for routes and searches, and puts their results on the chart.

use std::sync::Arc;

use anyhow::Result;

use super::chart::{Chart, Finds, PlannedRoute};
use super::host::{NoRoute, Worker};
use super::outbox::{Notice, Outbox};
use crate::galaxy::{RouteRules, Star};
use crate::system::Search;
use crate::tasks::Task;
use crate::universe::{StarFilter, World};

#[derive(Clone)]
pub enum NavigatorAction {
    Plan {
        stops: Vec<Star>,
        rules: RouteRules,
    },
    /// Shows a route that is known already, or none. Either cancels any planning.
    Route(Option<Arc<PlannedRoute>>),
    /// Further routes, which are only drawn.
    OtherRoutes(Arc<[Arc<PlannedRoute>]>),
    /// None clears what was found, and cancels any search.
    Find(Option<Search>),
    Filter(StarFilter),
    MeasureFrom(Option<Star>),
    CancelExport,
}

pub struct Navigator {
    pub chart: Chart,
    pub planning: Option<Task<Result<PlannedRoute, NoRoute>>>,
    /// Why there is no route.
    pub planning_failure: Option<String>,
    pub finding: Option<Task<Result<Finds>>>,
    /// The host starts it. It ends with what to tell the user.
    pub exporting: Option<Task<Result<String>>>,
    world: Arc<World>,
    worker: Arc<dyn Worker>,
}

impl Navigator {
    pub(super) fn new(world: Arc<World>, worker: Arc<dyn Worker>) -> Self {
        let (chart, planning, planning_failure, finding, exporting) = Default::default();
        Self { chart, planning, planning_failure, finding, exporting, world, worker }
    }

    /// For the same galaxy with another atlas. A question that is open was asked of the old one.
    pub(super) fn set_world(&mut self, world: Arc<World>) {
        self.chart.refresh(&self.world.galaxy, &world.galaxy);
        (self.world, self.planning, self.finding) = (world, None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.planning.is_some() || self.finding.is_some() || self.exporting.is_some()
    }

    pub fn apply(&mut self, action: NavigatorAction) {
        match action {
            NavigatorAction::Plan { stops, rules } => {
                self.apply(NavigatorAction::Route(None));
                self.planning = Some(self.worker.plan(&self.world, stops, rules));
            }
            NavigatorAction::Route(planned) => {
                (self.planning, self.planning_failure) = (None, None);
                (self.chart.route, self.chart.gap) = (planned, None);
            }
            NavigatorAction::OtherRoutes(routes) => self.chart.other_routes = routes,
            NavigatorAction::Find(search) => {
                self.chart.finds = None;
                let is_only_real = self.chart.filter.is_only_real;
                self.finding =
                    search.map(|search| self.worker.find(&self.world, search, is_only_real));
            }
            NavigatorAction::Filter(filter) => self.chart.filter = filter,
            NavigatorAction::MeasureFrom(star) => self.chart.measured_from = star,
            NavigatorAction::CancelExport => self.exporting = None,
        }
    }

    /// Takes in the results of the tasks that have finished. True if a route is among them.
    pub(super) fn collect(&mut self, outbox: &mut Outbox) -> bool {
        match Task::take(&mut self.finding) {
            Some(Ok(finds)) => self.chart.finds = Some(finds),
            Some(Err(error)) => outbox.notices.push(Notice::Failed(error.to_string())),
            None => {}
        }
        let exported = Task::take(&mut self.exporting);
        outbox
            .notices
            .extend(exported.map(|result| result.map_or_else(Notice::from, Notice::Done)));
        match Task::take(&mut self.planning) {
            Some(Ok(planned)) => {
                self.chart.route = Some(Arc::new(planned));
                return true;
            }
            Some(Err(NoRoute { reason, gap })) => {
                (self.planning_failure, self.chart.gap) = (Some(reason), gap);
            }
            None => {}
        }
        false
    }
}
