//! The catalogue's bytes, which are read where they lie. `examples/make_catalogue` writes them.
//!
//! Numbers are little-endian, and counts, rows and offsets take three bytes. The file is the lengths of
//! six sections, and then the sections:
//!
//! | Section | A record | In order of |
//! | --- | --- | --- |
//! | stars | N less Sol's; x, y and z from Sol in ly and the absolute magnitude, as f32; 1000 (B - V), as i16; the offsets of its spectral type and its details; four bits of flags, and its kind above them | id |
//! | columns | The first row of a column of sectors | column |
//! | by number | A row | N |
//! | by HD | A Henry Draper number, and its row | that number |
//! | by name | The offset of a key, a row, a member of that system, and whether to suggest it | key |
//! | text | A line. `observed.rs` reads the details | |
//!
//! A browser's first map has an abridged copy, which `web/build/abridge.js` writes. It has the same rows,
//! but most are blank, and it has no names to look up. Only drawing may use it.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{DVec3, Vec3};

use super::FIRST_REAL_NUMBER;
use crate::galaxy::asset::Asset;
use crate::galaxy::{Kind, Member, SECTOR_LY, SOL_LY, SectorId, TIERS, kinds};

/// Only the Milky Way has real stars, so a build without it leaves them out.
#[cfg(feature = "milky-way")]
pub(super) const FILE: Asset = crate::galaxy::asset::asset!("assets/catalogue/stars.bin");
#[cfg(not(feature = "milky-way"))]
pub(super) const FILE: Asset = Asset(&[0; 3 * SECTION_COUNT]);

const SECTION_COUNT: usize = 6;
const FLAG_BITS: u32 = 4;
/// By their codes.
const KINDS: [Kind; 10] = [
    Kind::MainSequence,
    Kind::Subgiant,
    Kind::Giant,
    Kind::BlueSupergiant,
    Kind::YellowSupergiant,
    Kind::RedSupergiant,
    Kind::WhiteDwarf,
    Kind::NeutronStar,
    Kind::BlackHole,
    Kind::BrownDwarf,
];

static WHOLE: OnceLock<Tables> = OnceLock::new();
static ABRIDGED: OnceLock<Tables> = OnceLock::new();

struct Tables {
    stars: &'static [[u8; 28]],
    columns: &'static [[u8; 3]],
    by_number: &'static [[u8; 3]],
    by_hd: &'static [[u8; 6]],
    by_name: &'static [[u8; 8]],
    text: &'static [u8],
    /// They are sorted out when a query first asks for only some tiers.
    by_tier: OnceLock<[Vec<u32>; TIERS]>,
}

impl Tables {
    fn of(file: &'static [u8]) -> Self {
        let (lengths, mut rest) = file.split_at(3 * SECTION_COUNT);
        let [stars, columns, by_number, by_hd, by_name, text] = std::array::from_fn(|place| {
            rest.split_off(..three_bytes(lengths, 3 * place)).expect("the file is whole")
        });
        Self {
            stars: stars.as_chunks().0,
            columns: columns.as_chunks().0,
            by_number: by_number.as_chunks().0,
            by_hd: by_hd.as_chunks().0,
            by_name: by_name.as_chunks().0,
            text,
            by_tier: OnceLock::new(),
        }
    }

    fn whole() -> &'static Self {
        WHOLE.get_or_init(|| Self::of(FILE.bytes()))
    }

    #[inline]
    fn at_hand() -> &'static Self {
        let abridged = || {
            Some(ABRIDGED.get_or_init({
                let file = FILE.stand_in()?;
                move || Self::of(file)
            }))
        };
        WHOLE.get().or_else(abridged).unwrap_or_else(Self::whole)
    }

    fn numbered(&self, number: u32) -> Option<Row> {
        let found = self.by_number.binary_search_by_key(&number, |&row| Row(row).number()).ok()?;
        Some(Row(self.by_number[found]))
    }
}

/// Members from here on are planets.
pub const FIRST_PLANET: u8 = 64;
/// In place of a member: the name is of a real star that the catalogue lacks.
pub const LEFT_OUT: u8 = 255;

/// A star's place in the table. Three bytes fit in the padding of a [`Star`](crate::galaxy::Star).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::galaxy) struct Row([u8; 3]);

#[derive(Clone, Copy)]
pub(super) enum Flag {
    RoughDistance,
    InFirstEdition,
    /// Its details give a temperature, a mass or a radius.
    HasFigures,
    /// The abridged copy leaves it out.
    Blank,
}

impl Row {
    pub(super) fn at(place: u32) -> Self {
        let [bytes @ .., _] = place.to_le_bytes();
        Self(bytes)
    }

    pub(super) fn numbered(number: u32) -> Option<Self> {
        Tables::at_hand().numbered(number).or_else(|| Tables::whole().numbered(number))
    }

    pub(super) fn with_hd(hd: u32) -> Option<Self> {
        let by_hd = Tables::whole().by_hd;
        let found = by_hd.binary_search_by_key(&hd, |entry| three_bytes(entry, 0) as u32).ok()?;
        let [_, _, _, row @ ..] = by_hd[found];
        Some(Self(row))
    }

    pub(super) fn number(self) -> u32 {
        FIRST_REAL_NUMBER + three_bytes(self.record(), 0) as u32
    }

    pub(super) fn position_ly(self) -> DVec3 {
        position_ly(self.record())
    }

    pub(super) fn abs_mag(self) -> Option<f32> {
        Some(float(self.record(), 15)).filter(|magnitude| !magnitude.is_nan())
    }

    pub(super) fn b_v(self) -> Option<f64> {
        let record = self.record();
        let thousandths = i16::from_le_bytes([record[19], record[20]]);
        (thousandths != i16::MIN).then(|| f64::from(thousandths) / 1000.0)
    }

    pub(super) fn spectrum(self) -> &'static str {
        line(three_bytes(self.record(), 21))
    }

    pub(super) fn details(self) -> &'static str {
        line(three_bytes(self.record(), 24))
    }

    pub(super) fn is(self, flag: Flag) -> bool {
        (self.record()[27] >> flag as u8) & 1 == 1
    }

    /// What its evidence comes to, which is too slow to work out for stars in bulk.
    pub(super) fn kind(self) -> Kind {
        KINDS[usize::from(self.record()[27] >> FLAG_BITS)]
    }

    fn record(self) -> &'static [u8; 28] {
        &Tables::at_hand().stars[three_bytes(&self.0, 0)]
    }
}

/// For the packer: adds each star's kind to a catalogue that lacks them.
///
/// # Panics
/// If a real star has been read, since this file must take the built-in one's place.
pub fn with_kinds(mut file: Vec<u8>) -> Vec<u8> {
    assert!(WHOLE.set(Tables::of(file.clone().leak())).is_ok(), "a catalogue is in use");
    let records = file[3 * SECTION_COUNT..].as_chunks_mut::<28>().0;
    for (place, record) in all_rows().zip(records) {
        let kind = Row::at(place).evidence().kind();
        let code = KINDS.iter().position(|&it| it == kind).expect("every kind has a code");
        record[27] |= (code as u8) << FLAG_BITS;
    }
    file
}

pub(super) fn all_rows() -> Range<u32> {
    0..Tables::whole().stars.len() as u32
}

/// Each tier's rows, in order.
pub(super) fn rows_by_tier() -> &'static [Vec<u32>; TIERS] {
    let tables = Tables::at_hand();
    tables.by_tier.get_or_init(|| {
        let mut tiers = [const { Vec::new() }; TIERS];
        for place in (0..tables.stars.len() as u32).filter(|&at| !Row::at(at).is(Flag::Blank)) {
            tiers[kinds::tier_of(Row::at(place).magnitude())].push(place);
        }
        tiers
    })
}

/// None of them is blank.
pub(super) fn rows_of(sector: SectorId) -> Range<u32> {
    let rows = || rows_in(sector.x, sector.y..sector.y + 1);
    if rows().any(|place| Row::at(place).is(Flag::Blank)) {
        Tables::whole();
    }
    rows()
}

/// The rows of some sectors in one column.
pub(super) fn rows_in(x: u32, ys: Range<u32>) -> Range<u32> {
    let Tables { stars, columns, .. } = Tables::at_hand();
    let Some([start, end]) = columns.get(x as usize..).and_then(<[_]>::first_chunk) else {
        return 0..0;
    };
    let [start, end] = [start, end].map(|row| three_bytes(row, 0));
    let first_from = |y: u32| {
        start + stars[start..end].partition_point(|record| sector_of(position_ly(record)).y < y)
    };
    first_from(ys.start) as u32..first_from(ys.end) as u32
}

pub(super) fn sector_of(position_ly: DVec3) -> SectorId {
    SectorId { x: (position_ly.x / SECTOR_LY) as u32, y: (position_ly.z / SECTOR_LY) as u32 }
}

/// An entry of the index of names.
#[derive(Clone, Copy)]
pub(super) struct Name(&'static [u8; 8]);

impl Name {
    pub fn with_key(key: &str) -> Option<Self> {
        let by_name = Tables::whole().by_name;
        let found = by_name.binary_search_by_key(&key, |entry| Self(entry).key()).ok()?;
        Some(Self(&by_name[found]))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Tables::whole().by_name.iter().map(Self)
    }

    pub fn key(self) -> &'static str {
        line(three_bytes(self.0, 0))
    }

    /// None if the star has no distance, and so is not in the table.
    pub fn owner(self) -> Option<(Row, Member)> {
        let [_, _, _, row @ .., member, _] = *self.0;
        let member = match member {
            0 => Member::Primary,
            1..FIRST_PLANET => Member::Companion(usize::from(member - 1)),
            FIRST_PLANET..LEFT_OUT => Member::Planet(usize::from(member - FIRST_PLANET)),
            LEFT_OUT => return None,
        };
        Some((Row(row), member))
    }

    pub fn is_suggested(self) -> bool {
        self.0[7] == 1
    }
}

const fn three_bytes(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], 0]) as usize
}

fn float(bytes: &[u8], at: usize) -> f32 {
    f32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

fn position_ly(record: &[u8; 28]) -> DVec3 {
    SOL_LY + Vec3::new(float(record, 3), float(record, 7), float(record, 11)).as_dvec3()
}

fn line(offset: usize) -> &'static str {
    let line =
        Tables::at_hand().text[offset..].split(|&byte| byte == b'\n').next().unwrap_or_default();
    str::from_utf8(line).expect("the catalogue is UTF-8")
}
