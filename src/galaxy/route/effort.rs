//! Work, counted rather than timed, so that a search gives up at the same point on every machine.

use std::ops::ControlFlow;

use super::RouteError;
use crate::galaxy::{Ball, Galaxy};

/// A unit is about what it costs to look at one star.
const UNITS_PER_REPORT: u64 = 50_000;
const UNITS_PER_QUERY: f64 = 100.0;

pub(super) struct Effort<'a> {
    pub spent: u64,
    next_report: u64,
    share_done: f64,
    report: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
}

impl<'a> Effort<'a> {
    pub fn new(report: &'a mut dyn FnMut(f64) -> ControlFlow<()>) -> Self {
        Self { spent: 0, next_report: 0, share_done: 0.0, report }
    }

    pub fn reach(&mut self, share_done: f64) {
        self.share_done = self.share_done.max(share_done);
    }

    pub fn spend(&mut self, units: u64) -> Result<(), RouteError> {
        self.spent += units;
        if self.spent >= self.next_report {
            self.next_report = self.spent + UNITS_PER_REPORT;
            if (self.report)(self.share_done).is_break() {
                return Err(RouteError::Cancelled);
            }
        }
        Ok(())
    }

    /// For listing a ball: its sectors, and the stars at its heights in them that lie outside it.
    pub fn spend_on(&mut self, galaxy: &Galaxy, ball: Ball) -> Result<(), RouteError> {
        let across = 2.0 * ball.radius_ly / galaxy.sector_ly() + 1.0;
        let [columns, rows] = galaxy.size().map(|side| across.min(side.into()));
        let mean = galaxy.mean_stars(galaxy.sector_nearest_id(ball.centre_ly));
        let passed_over =
            across.min(4.0) * mean * galaxy.disc(mean).share_near(ball.centre_ly.y, ball.radius_ly);
        self.spend((UNITS_PER_QUERY + columns * rows + passed_over / 8.0) as u64)
    }
}
