//! What sorts of star there are, and how common each is.
//!
//! Every kind has a track: a table of its properties against magnitude. The generator draws only a
//! kind and a magnitude, and the rest is read from the track, so the properties always agree.

mod physique;
mod tiers;
mod tracks;

use std::fmt;

pub use physique::{Physique, SpectralClass};
pub(crate) use physique::{SUN_TEMPERATURE_K, magnitudes_where};
pub(crate) use tiers::tiers_down_to;
pub use tiers::{TIERS, share_before_tier};
pub(super) use tiers::{Tier, tier, tier_of};
pub(crate) use tracks::dwarf_magnitude_of_mass;
pub(super) use tracks::{
    can_be_as_faint_as, dwarf_magnitude, dwarf_magnitude_of_temperature, share_brighter_than,
};

/// A star's stage of life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the astronomers' own terms")]
pub enum Kind {
    MainSequence,
    Subgiant,
    Giant,
    BlueSupergiant,
    YellowSupergiant,
    RedSupergiant,
    WhiteDwarf,
    NeutronStar,
    BlackHole,
    /// Only real ones are known: the generator makes none.
    BrownDwarf,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MainSequence => "main-sequence star",
            Self::Subgiant => "subgiant",
            Self::Giant => "giant",
            Self::BlueSupergiant => "blue supergiant",
            Self::YellowSupergiant => "yellow supergiant",
            Self::RedSupergiant => "red supergiant",
            Self::WhiteDwarf => "white dwarf",
            Self::NeutronStar => "neutron star",
            Self::BlackHole => "black hole",
            Self::BrownDwarf => "brown dwarf",
        })
    }
}
