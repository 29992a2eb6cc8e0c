//! What a host lends to the layers that every host shares.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::tasks::Tasks;

#[derive(Clone)]
pub struct Host {
    pub tasks: Tasks,
    pub wall: WallClock,
}

/// The time of day where the user is.
#[derive(Clone, Copy)]
pub struct WallClock {
    pub time: fn() -> Timestamp,
    pub zone: fn() -> TimeZone,
}
