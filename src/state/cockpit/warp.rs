//! How fast the ship's clock runs.

use crate::flight::{Ending, Flight, Forecast, MOST_WARP};

pub const STEPS: [f64; 7] = [0.0, 1.0, 10.0, 100.0, 1000.0, 10_000.0, MOST_WARP];
/// Left to itself, a trip speeds up e-fold in the first of these, and slows e-fold in the second.
const PACE_S: [f64; 2] = [1.6, 3.2];
/// The pilot gets this long to see a crash coming.
const WARNING_S: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Warp {
    /// 0 is a pause.
    Fixed(f64),
    /// Suits each part of the autopilot's trip.
    Auto,
}

impl Default for Warp {
    fn default() -> Self {
        Self::Fixed(1.0)
    }
}

impl Warp {
    pub fn factor(self, flight: &Flight, forecast: Option<&Forecast>) -> f64 {
        let ship = flight.ship();
        match (self, ship.autopilot) {
            (Self::Auto, Some(trip)) => ((ship.time_s - trip.began_s) / PACE_S[0])
                .min((trip.arrives_s - ship.time_s) / PACE_S[1])
                .clamp(1.0, MOST_WARP),
            (Self::Auto, None) => 1.0,
            (Self::Fixed(factor), None)
                if let Some((Ending::Impact(_), seconds)) =
                    forecast.and_then(|forecast| forecast.ending)
                    && !flight.is_held_up(&flight.pose()) =>
            {
                factor.min((seconds / WARNING_S).max(1.0))
            }
            (Self::Fixed(factor), _) => factor,
        }
    }

    /// The next step up or down from a factor.
    pub fn step(factor: f64, is_up: bool) -> Self {
        let next = if is_up {
            STEPS.into_iter().find(|&step| step > factor)
        } else {
            STEPS.into_iter().rfind(|&step| step < factor)
        };
        Self::Fixed(next.unwrap_or(factor))
    }
}
