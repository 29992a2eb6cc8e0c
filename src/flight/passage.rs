//! How long a trip between the stars takes below the speed of light, by special relativity.

use crate::system::units::{DAY_S, LIGHT_KM_S, YEAR_DAYS};

/// A trip's time, in Julian years.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// For those who stay at home.
    pub years: f64,
    /// Aboard.
    pub ship_years: f64,
    /// As a share of the speed of light.
    pub top_speed_c: f64,
}

impl Passage {
    /// At a steady speed, between 0 and 1.
    pub fn coasting(distance_ly: f64, speed_c: f64) -> Self {
        let years = distance_ly / speed_c;
        let ship_years = years * ((1.0 - speed_c) * (1.0 + speed_c)).sqrt();
        Self { years, ship_years, top_speed_c: speed_c }
    }

    /// From rest to rest, at a steady proper acceleration that is reversed halfway.
    ///
    /// ```
    /// let to_vega = tauceti::flight::Passage::accelerating(25.0, 9.80665);
    /// assert_eq!((to_vega.years.round(), to_vega.ship_years.round()), (27.0, 6.0));
    /// ```
    pub fn accelerating(distance_ly: f64, acceleration_m_s2: f64) -> Self {
        let per_year = acceleration_m_s2 * YEAR_DAYS * DAY_S / (1000.0 * LIGHT_KM_S);
        // The Lorentz factor at the middle, less 1, which keeps its precision on a short trip.
        let excess = per_year * distance_ly / 2.0;
        let celerity = (excess * (excess + 2.0)).sqrt();
        Self {
            years: 2.0 * celerity / per_year,
            ship_years: 2.0 * libm::asinh(celerity) / per_year,
            top_speed_c: celerity / (1.0 + excess),
        }
    }
}
