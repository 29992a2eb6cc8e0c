//! Moments in time.

use super::units::DAY_S;

/// A moment of dynamical time (TDB), the even clock that orbits keep.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Date(f64);

impl Date {
    /// Noon on 1 January 2000.
    pub const J2000: Self = Self(0.0);
    const J2000_JULIAN_DAY: f64 = 2_451_545.0;

    /// The date this many days after [`Self::J2000`].
    pub const fn from_days_since_j2000(days: f64) -> Self {
        Self(days)
    }

    /// The date with a Julian day number.
    pub const fn from_julian_day(day: f64) -> Self {
        Self(day - Self::J2000_JULIAN_DAY)
    }

    /// The date this many seconds after [`Self::J2000`].
    pub const fn from_seconds_since_j2000(seconds: f64) -> Self {
        Self(seconds / DAY_S)
    }

    /// Negative before it.
    pub const fn days_since_j2000(self) -> f64 {
        self.0
    }

    /// A later date, or an earlier one.
    pub fn plus_seconds(self, seconds: f64) -> Self {
        Self(self.0 + seconds / DAY_S)
    }
}
