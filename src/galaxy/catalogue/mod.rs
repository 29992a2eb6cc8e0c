//! The real stars, as a star layer over the built-in Milky Way.
//!
//! A real star's number is [`FIRST_REAL_NUMBER`] plus its number in Hipparcos, or else one that is stored
//! for it, so a larger catalogue renumbers nothing. The catalogue is packed with its indexes and read in
//! place, so nothing is loaded for a look-up.

mod brown_dwarfs;
mod cool_giants;
mod designation;
mod evidence;
mod known;
mod names;
mod observed;
mod packed;
mod spectrum;

use std::fmt;
use std::ops::{Range, RangeInclusive};

pub(crate) use evidence::Evidence;
use glam::{DMat3, DVec3};
pub use known::{KnownCompanion, KnownPlanet, KnownSystem};
pub(crate) use observed::{Observed, ObservedOrbit, ObservedPlanet};
pub(super) use packed::Row;
use packed::{Flag, Name};

/// What the packer, `examples/make_catalogue`, shares with the reader. It is not public API.
#[doc(hidden)]
pub mod packing {
    pub use super::packed::{FIRST_PLANET, LEFT_OUT, with_kinds};
}

use super::layer::{FIRST_LAYER_NUMBER, Member, StarLayer};
use super::neighbourhood::SOL_LY;
use super::{Ball, Galaxy, SectorId, Star, StarId, TIERS, fold_typed};

/// Rises with each change to what is known of the real stars.
const EDITION: u32 = 2;

/// The Sun's own number. Every invented star's is lower.
pub const FIRST_REAL_NUMBER: u32 = FIRST_LAYER_NUMBER;
/// Tau Ceti's number.
pub const TAU_CETI_NUMBER: u32 = FIRST_REAL_NUMBER + 8102;
/// The numbers of stars that Hipparcos lacks start this far after Sol's.
const EXTRA_NUMBERS: u32 = 200_000;
const NUMBERS: Range<u32> = FIRST_REAL_NUMBER..FIRST_REAL_NUMBER + 10_000_000;

/// From J2000 equatorial axes to the galaxy's, in which longitude 0 is -z and longitude 90 is -x.
pub const EQUATORIAL_TO_GALAXY: DMat3 = DMat3::from_cols(
    DVec3::new(-0.494_109_427_9, -0.867_666_149_0, 0.054_875_560_4),
    DVec3::new(0.444_829_630_0, -0.198_076_373_4, 0.873_437_090_2),
    DVec3::new(-0.746_982_244_5, 0.455_983_776_2, 0.483_835_015_5),
);
/// By the IAU's definitions of both.
pub const LY_PER_PARSEC: f64 = 3.261_563_777;
/// No real star is farther from Sol, or from the plane. The farthest are microlenses in the bulge.
const REACH_LY: f64 = 40_000.0;
const HEIGHT_LY: f64 = 4500.0;
/// Every star this near to Sol is known.
const CENSUS_LY: f64 = 10.0 * LY_PER_PARSEC;
/// A naked-eye star that is too far for its parallax is put at this distance.
const LIMIT_LY: f64 = 1000.0 * LY_PER_PARSEC;
/// The stars at [`LIMIT_LY`] would make a ring on the map, so they are ranked as if this many times more
/// stars outshone them.
const LIMIT_RANK_FACTOR: f64 = 100.0;
/// The generator made room for the first edition's stars alone. Beyond the census the rest stand among
/// invented stars as bright, and would make a clump round Sol, so they rank lower too.
const SURPLUS_RANK_FACTOR: f64 = 4.0;

pub(super) struct Catalogue;

impl Row {
    fn magnitude(self) -> f32 {
        self.abs_mag().unwrap_or_else(|| self.evidence().magnitude() as f32)
    }

    fn star(self) -> Star {
        let position_ly = self.position_ly();
        Star {
            id: StarId { sector: packed::sector_of(position_ly), number: self.number() },
            position_ly,
            kind: self.kind(),
            magnitude: self.magnitude(),
            row: Some(self),
            class: None,
        }
    }
}

impl StarLayer for Catalogue {
    fn numbers(&self) -> Range<u32> {
        NUMBERS
    }

    fn bounds(&self) -> Ball {
        Ball { centre_ly: SOL_LY, radius_ly: REACH_LY }
    }

    fn max_height_ly(&self) -> f64 {
        HEIGHT_LY
    }

    fn hides(&self) -> Option<Ball> {
        Some(Ball { centre_ly: SOL_LY, radius_ly: CENSUS_LY })
    }

    fn count(&self) -> u64 {
        packed::all_rows().end.into()
    }

    fn numbered(&self, number: u32) -> Option<Star> {
        Row::numbered(number).map(Row::star)
    }

    fn in_sector(&self, sector: SectorId) -> Vec<Star> {
        packed::rows_of(sector).map(|place| Row::at(place).star()).collect()
    }

    fn in_region(
        &self,
        holds: &dyn Fn(DVec3) -> bool,
        corners: RangeInclusive<SectorId>,
        tiers: Range<usize>,
    ) -> Vec<Star> {
        let (first, last) = corners.into_inner();
        let mut places = Vec::new();
        for x in first.x..=last.x {
            let column = packed::rows_in(x, first.y..last.y + 1);
            if tiers.start == 0 && tiers.end >= TIERS {
                places.extend(column);
            } else if !column.is_empty() {
                let start = places.len();
                for tier in packed::rows_by_tier().iter().take(tiers.end).skip(tiers.start) {
                    let from = |row| tier.partition_point(|&place| place < row);
                    places.extend(&tier[from(column.start)..from(column.end)]);
                }
                places[start..].sort_unstable();
            }
        }
        let rows = places.into_iter().map(Row::at);
        rows.filter(|row| holds(row.position_ly()) && !row.is(Flag::Blank)).map(Row::star).collect()
    }

    fn name(&self, star: &Star) -> String {
        star.row.map_or_else(|| star.id.to_string(), Row::name)
    }

    fn find(&self, typed: &str) -> Option<(Star, Member)> {
        names::find(typed).map(|(row, member)| (row.star(), member))
    }

    fn is_missing(&self, typed: &str) -> bool {
        names::is_missing(typed)
    }

    fn search_keys(&self) -> Box<dyn Iterator<Item = (&str, u32)> + '_> {
        let suggested = Name::all().filter(|name| name.is_suggested());
        Box::new(suggested.filter_map(|name| Some((name.key(), name.owner()?.0.number()))))
    }

    fn map_rank(&self, star: &Star) -> f64 {
        let away_ly = star.position_ly.distance(SOL_LY);
        let factor = match star.is_in_first_edition() {
            true if (away_ly - LIMIT_LY).abs() < 1.0 => LIMIT_RANK_FACTOR,
            false if away_ly > CENSUS_LY => SURPLUS_RANK_FACTOR,
            _ => 1.0,
        };
        (star.share_brighter() * factor).min(1.0)
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalogue").field("edition", &EDITION).finish_non_exhaustive()
    }
}

/// Interpolates a table whose first column rises. Beyond either end it gives that end.
fn between<const N: usize>(table: &[[f64; N]], at: f64) -> [f64; N] {
    let next = table.partition_point(|row| row[0] <= at).clamp(1, table.len() - 1);
    let (low, high) = (table[next - 1], table[next]);
    let progress = ((at - low[0]) / (high[0] - low[0])).clamp(0.0, 1.0);
    std::array::from_fn(|column| low[column] + (high[column] - low[column]) * progress)
}

impl Star {
    /// Whether it is Sol or another star of the catalogue.
    pub fn is_real(&self) -> bool {
        NUMBERS.contains(&self.id.number)
    }

    /// Whether it is one that a map should always name: Sol or Tau Ceti.
    pub fn is_landmark(&self) -> bool {
        self.is_sol() || self.id.number == TAU_CETI_NUMBER
    }

    /// Its number in the Hipparcos catalogue, if it has one. Sol's is 0.
    pub fn hip(&self) -> Option<u32> {
        self.id.number.checked_sub(FIRST_REAL_NUMBER).filter(|&hip| hip < EXTRA_NUMBERS)
    }

    /// Whether the catalogue knows its direction but hardly its distance, which its size and
    /// luminosity rest on.
    pub fn has_rough_distance(&self) -> bool {
        self.row.is_some_and(|row| row.is(Flag::RoughDistance))
    }

    pub(crate) fn is_sol(&self) -> bool {
        self.id.number == FIRST_REAL_NUMBER
    }

    /// Whether release 0.1.0 had it.
    pub(crate) fn is_in_first_edition(&self) -> bool {
        self.row.is_some_and(|row| row.is(Flag::InFirstEdition))
    }
}

impl Galaxy {
    /// Whether it is the Milky Way, with Sol and the real stars in it.
    pub fn has_real_stars(&self) -> bool {
        self.makes_room_for_sol
    }

    /// The edition of its catalogue of real stars, if it has one. That rises when a release corrects
    /// or adds to them, which leaves the [fingerprint](crate::system::fingerprint) as it is.
    pub fn catalogue_edition(&self) -> Option<u32> {
        self.has_real_stars().then_some(EDITION)
    }

    /// Whether a browser has only the abridged catalogue so far, from which a region's stars are
    /// fit to be drawn but not to be listed.
    #[doc(hidden)]
    pub fn lacks_catalogue(&self) -> bool {
        self.has_real_stars() && packed::FILE.stand_in().is_some()
    }

    /// Only the Milky Way has it.
    pub fn sol(&self) -> Option<Star> {
        self.layer_star(FIRST_REAL_NUMBER)
    }
}

#[cfg(all(test, feature = "milky-way"))]
mod tests {
    use super::*;
    use crate::galaxy::fingerprint::Hash;

    /// If this fails, pin the new pair. Unless only the packing changed, raise [`EDITION`] and say why in the changelog.
    #[test]
    fn the_edition_rises_when_the_catalogue_changes() {
        let mut hash = Hash(0);
        hash.add(packed::FILE.bytes().iter().map(|&byte| byte.into()));
        assert_eq!((EDITION, hash.0), (2, 0x0a75_1bba_2a3a_bf2f));
    }

    /// If this fails, run the packer again.
    #[test]
    fn each_stored_kind_is_what_the_evidence_comes_to() {
        for row in packed::all_rows().map(Row::at) {
            assert_eq!(row.kind(), row.evidence().kind(), "{}", row.name());
        }
    }

    /// A key has no spaces, so "Dena Bola b" would otherwise be a planet of the real Denabola.
    #[test]
    fn no_real_name_is_an_invented_stars_with_its_space_left_out() {
        let galaxy = crate::galaxy::milky_way::galaxy(&Default::default()).unwrap();
        for key in Name::all().map(Name::key) {
            let splits = (1..key.len()).filter_map(|place| key.split_at_checked(place));
            for (own, sector) in splits {
                assert_eq!(galaxy.star_named(own, sector), None, "{own} {sector}");
            }
        }
    }

    #[test]
    fn the_stars_are_in_order_of_id_and_within_the_layers_bounds() {
        let catalogue = Catalogue;
        let stars: Vec<Star> = packed::all_rows().map(|place| Row::at(place).star()).collect();
        assert!(stars.is_sorted_by(|a, b| a.id < b.id));
        for star in stars {
            assert!(catalogue.bounds().contains(star.position_ly), "{star:?}");
            assert!(star.position_ly.y.abs() < catalogue.max_height_ly(), "{star:?}");
            assert_eq!(catalogue.numbered(star.id.number), Some(star));
        }
    }
}
