//! Names that no two stars share, and that lead back to their star with no index.
//!
//! A full name is the star's own name and its sector's. Each is a number (the star's; the sector's
//! place on the grid) turned into a word by a [`Lexicon`].

mod blocked;
mod lexicon;
mod slips;
mod typed;
mod word;

use std::fmt;

use lexicon::{LengthClass, Lexicon};
use rand_pcg::rand_core::Rng;
pub(super) use slips::words_near;
pub use typed::fold_typed;
pub(crate) use typed::split_designation;
pub use word::Word;

use super::layer::FIRST_LAYER_NUMBER;
use super::random::{self, Property};
use super::{MAX_SIDE, SectorId, StarId};

/// Bright stars get the short names. Only one short word in 16 is used, and at most one longer
/// word in 5, so that a slip of the finger seldom names another star.
const OWN_NAMES: [LengthClass; 3] = [
    LengthClass { syllables: 2, range: 7_000 },
    LengthClass { syllables: 3, range: 4_480_000 },
    // Room for the spread above the fullest mean. Higher numbers are kept for the layers.
    LengthClass { syllables: 4, range: FIRST_LAYER_NUMBER as u64 },
];

/// The smallest galaxies get two syllables, and those as large as the Milky Way three.
const SECTOR_NAMES: [LengthClass; 4] = [
    LengthClass { syllables: 2, range: 64 * 64 },
    LengthClass { syllables: 3, range: 2720 * 2720 },
    LengthClass { syllables: 4, range: MAX_SIDE as u64 * MAX_SIDE as u64 },
    // For the few sectors of the largest grid whose 15 offers above are all blocked.
    LengthClass { syllables: 5, range: MAX_SIDE as u64 * MAX_SIDE as u64 },
];

/// A name that no other star in the galaxy has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FullName {
    /// Such as "Karlose Tolmira".
    Invented {
        /// Unique in its sector.
        own: Word,
        /// Unique in the galaxy.
        sector: Word,
    },
    /// Such as "Sirius" or "Tau Ceti".
    Real(String),
}

impl FullName {
    /// Without the sector's name.
    pub fn own(&self) -> String {
        match self {
            Self::Invented { own, .. } => own.to_string(),
            Self::Real(name) => name.clone(),
        }
    }
}

impl fmt::Display for FullName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invented { own, sector } => write!(f, "{own} {sector}"),
            Self::Real(name) => f.write_str(name),
        }
    }
}

pub(super) fn full_name(seed: u64, id: StarId) -> FullName {
    let sector = sector_name(seed, id.sector);
    let own = own_names(seed, id.sector, &sector).word(id.number.into());
    FullName::Invented {
        own: own.expect("every star's number is offered hundreds of words"),
        sector,
    }
}

pub(super) fn star_number(seed: u64, id: SectorId, sector: &Word, own: &str) -> Option<u32> {
    own_names(seed, id, sector).number(own).map(|number| number as u32)
}

pub(super) fn sector_name(seed: u64, id: SectorId) -> Word {
    sector_names(seed).word(shell_index(id)).expect("every sector is offered thousands of words")
}

/// The sector may lie beyond a galaxy's grid.
pub(super) fn sector_named(seed: u64, name: &str) -> Option<SectorId> {
    sector_names(seed).number(name).map(sector_in_shell)
}

fn own_names(seed: u64, id: SectorId, sector: &Word) -> Lexicon<impl Fn(&Word) -> bool> {
    Lexicon {
        key: random::generator(seed, id, Property::OwnName).next_u64(),
        classes: &OWN_NAMES,
        allows: |own: &Word| blocked::allows(own, sector.letters()),
    }
}

fn sector_names(seed: u64) -> Lexicon<impl Fn(&Word) -> bool> {
    Lexicon {
        key: random::galaxy_key(seed, Property::SectorName),
        classes: &SECTOR_NAMES,
        allows: |name: &Word| blocked::allows(name, &[]),
    }
}

/// Numbers sectors in square shells from the corner (Szudzik's pairing). Unlike row by row, that
/// does not depend on the grid's size, so widening a picture's canvas renames nothing.
fn shell_index(id: SectorId) -> u64 {
    let (x, y) = (u64::from(id.x), u64::from(id.y));
    if x < y { y * y + x } else { x * x + x + y }
}

fn sector_in_shell(index: u64) -> SectorId {
    let shell = index.isqrt();
    let along = index - shell * shell;
    let (x, y) = if along < shell { (along, shell) } else { (shell, along - shell) };
    SectorId { x: x as u32, y: y as u32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_star_of_the_last_sector_has_a_name_that_leads_back() {
        let sector = SectorId { x: MAX_SIDE - 1, y: MAX_SIDE - 1 };
        let name = full_name(9, StarId { sector, number: 19_999_999 });
        assert_eq!(sector_named(9, sector_name(9, sector).as_lowercase()), Some(sector));
        assert_eq!(
            star_number(9, sector, &sector_name(9, sector), &name.own().to_lowercase()),
            Some(19_999_999)
        );
    }
}
