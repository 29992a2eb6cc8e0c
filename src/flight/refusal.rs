//! Why the ship will not do something.

use super::JUMP_RANGE_LY;
use super::hyperspace::RESERVE_KM_S;
use crate::system::Nature;

/// Each holds the names and figures that its message gives.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
#[non_exhaustive]
pub enum Refusal {
    #[error("{name} is {} {nature}, with no ground to land on", if *nature == Nature::IceGiant { "an" } else { "a" })]
    NoGround { name: String, nature: Nature },
    #[error("too little fuel: that takes {needed_km_s:.0} km/s, and there is {left_km_s:.0}")]
    TooLittleFuel { needed_km_s: f64, left_km_s: f64 },
    #[error(
        "too little fuel: that takes {needed_km_s:.0} km/s and must leave {RESERVE_KM_S}, and there is {left_km_s:.0}"
    )]
    TooLittleFuelToJump { needed_km_s: f64, left_km_s: f64 },
    #[error("the ship is already at {0}")]
    AlreadyThere(String),
    #[error("the ship would hit {0} first: brake or steer clear of it")]
    WouldHit(String),
    #[error("the autopilot can find no way to {0}")]
    NoWay(String),
    #[error("the ship is wrecked")]
    Wrecked,
    #[error("that is {0:.1} ly away, and a jump reaches {JUMP_RANGE_LY} ly")]
    OutOfRange(f64),
    #[error("the ship is too close to {0} to jump")]
    TooClose(String),
    #[error("that is not in this galaxy")]
    NoSuchPlace,
}
