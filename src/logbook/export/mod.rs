//! Stars for other programs, streamed in a fixed order.
//!
//! Generating a star costs a hundredth of formatting it, so the work is a pipeline. The calling thread
//! writes batch n - 1 and generates batch n + 1, while rayon's pool formats batch n. Where there are no
//! threads, rayon runs it all on the calling one.

mod celestia;
mod columns;
mod record;
mod system;
mod table;

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use glam::DVec3;
use rayon::prelude::*;
pub use record::{MissingRecord, ProvenanceRecord, RouteRecord, StarRecord, Written};
use serde::{Deserialize, Serialize};
pub use system::SystemRecord;

pub(super) use self::columns::{Column, column_of, key_of};
use self::table::Table;
pub(super) use self::table::unescape_formulas;
use crate::galaxy::atlas::Entry;
use crate::galaxy::{Ball, Galaxy, SectorId, Star, StarId, TIERS};
use crate::system::{Date, System};

const STARS_PER_TASK: usize = 1024;
const TASKS_PER_THREAD: usize = 8;
/// Above this many stars, the user is told the size of an export before it is written.
pub const HUGE_STARS: u64 = 5_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileFormat {
    #[default]
    Csv,
    Tsv,
    /// JSON Lines.
    Jsonl,
    /// Celestia's star catalogue.
    Stc,
}

impl FileFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Jsonl => "jsonl",
            Self::Stc => "stc",
        }
    }

    /// An estimate, for buffers and for the size that the user is told.
    pub fn bytes_per_star(self, lists_bodies: bool) -> u64 {
        match (self, lists_bodies) {
            (Self::Csv | Self::Tsv, false) => 210,
            (Self::Csv | Self::Tsv, true) => 2000,
            (Self::Jsonl, false) => 350,
            (Self::Jsonl, true) => 4900,
            (Self::Stc, _) => 170,
        }
    }

    fn delimiter(self) -> u8 {
        if self == Self::Tsv { b'\t' } else { b',' }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// Two opposite corners, both included. They go row by row, and each sector's stars by number.
    Sectors([SectorId; 2]),
    /// In the same order as `Sectors`, with the real stars last.
    Ball(Ball),
    Stars(Vec<Star>),
    /// Those whose stars have been painted out come last, so that a backup loses no note.
    Bookmarks {
        stars: Vec<Star>,
        missing: Vec<StarId>,
    },
}

impl Selection {
    pub fn whole(galaxy: &Galaxy) -> Self {
        let [x, y] = galaxy.size().map(|side| side - 1);
        Self::Sectors([SectorId::default(), SectorId { x, y }])
    }

    pub fn bookmarks(galaxy: &Galaxy) -> Self {
        let (mut stars, mut missing) = (Vec::new(), Vec::new());
        for entry in galaxy.atlas().bookmarks() {
            match galaxy.star(entry.id) {
                Ok(star) => stars.push(star),
                Err(_) => missing.push(entry.id),
            }
        }
        Self::Bookmarks { stars, missing }
    }

    /// With the stars that it lists as another edition of the atlas has them, and without those that it lacks.
    pub fn in_galaxy(self, galaxy: &Galaxy) -> Self {
        let there =
            |stars: Vec<Star>| stars.iter().filter_map(|star| galaxy.star(star.id).ok()).collect();
        match self {
            Self::Stars(stars) => Self::Stars(there(stars)),
            Self::Bookmarks { stars, missing } => Self::Bookmarks { stars: there(stars), missing },
            region => region,
        }
    }

    /// Without the invented stars that it lists. A region's are left out by [`Galaxy::only_real`].
    pub fn only_real(self) -> Self {
        match self {
            Self::Stars(stars) | Self::Bookmarks { stars, .. } => {
                Self::Stars(stars.into_iter().filter(Star::is_real).collect())
            }
            region => region,
        }
    }

    /// The number of stars: an estimate for a ball, and otherwise exact.
    pub fn count(&self, galaxy: &Galaxy) -> u64 {
        match self {
            Self::Sectors(corners) => sectors(*corners)
                .filter_map(|id| galaxy.sector(id).ok())
                .map(|sector| u64::from(sector.count()))
                .sum(),
            Self::Ball(ball) => galaxy.expected_stars_in(*ball) as u64,
            Self::Stars(stars) => stars.len() as u64,
            Self::Bookmarks { stars, missing } => (stars.len() + missing.len()) as u64,
        }
    }

    pub fn stars<'a>(&'a self, galaxy: &'a Galaxy) -> Box<dyn Iterator<Item = Star> + 'a> {
        match self {
            Self::Sectors(corners) => Box::new(galaxy.stars_of(sectors(*corners))),
            Self::Ball(ball) => Box::new(galaxy.stars_in(*ball, 0..TIERS)),
            Self::Stars(stars) | Self::Bookmarks { stars, .. } => Box::new(stars.iter().copied()),
        }
    }
}

fn sectors([one, other]: [SectorId; 2]) -> impl Iterator<Item = SectorId> {
    let span = |a: u32, b: u32| a.min(b)..=a.max(b);
    span(one.y, other.y).flat_map(move |y| span(one.x, other.x).map(move |x| SectorId { x, y }))
}

pub struct Export<'a> {
    /// With only so much of the atlas as may be seen.
    pub galaxy: &'a Galaxy,
    /// A line for each body of each star's system. Celestia's format has no such lines.
    pub lists_bodies: bool,
    pub format: FileFormat,
    pub has_header: bool,
    /// The galaxy's default home, whose middle stands for Celestia's Sun.
    pub origin: SectorId,
}

impl Export<'_> {
    /// Returns how many stars it wrote. `progress` is told that along the way, and may cancel.
    pub fn write(
        &self,
        selection: &Selection,
        out: &mut dyn Write,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64> {
        let table = &Table::new(self.galaxy, self.format.delimiter(), self.lists_bodies);
        let header = match self.format {
            FileFormat::Csv | FileFormat::Tsv if self.has_header => table.header()?,
            FileFormat::Stc if self.has_header => celestia::HEADER.into(),
            _ => Vec::new(),
        };
        let sun_ly = self.galaxy.sector(self.origin)?.centre_ly();
        let mut stars = selection.stars(self.galaxy);
        let batch_size = STARS_PER_TASK * TASKS_PER_THREAD * rayon::current_num_threads();
        let (mut batch, mut texts, mut count) = (Vec::new(), vec![header], 0);
        while !(batch.is_empty() && texts.is_empty()) {
            let mut next_texts = Ok(Vec::new());
            let next_batch = rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    next_texts = batch
                        .par_chunks(STARS_PER_TASK)
                        .map(|stars| self.text(table, stars, &[], sun_ly))
                        .collect();
                });
                texts.iter().try_for_each(|text| out.write_all(text))?;
                anyhow::Ok(stars.by_ref().take(batch_size).collect())
            })?;
            let has_entry = |star: &&Star| self.format != FileFormat::Stc || !star.is_real();
            count += batch.iter().filter(has_entry).count() as u64;
            (batch, texts) = (next_batch, next_texts?);
            if progress(count).is_break() {
                bail!("cancelled");
            }
        }
        if let Selection::Bookmarks { missing, .. } = selection {
            out.write_all(&self.text(table, &[], missing, sun_ly)?)?;
        }
        Ok(count)
    }

    fn text(
        &self,
        table: &Table<'_>,
        stars: &[Star],
        missing: &[StarId],
        sun_ly: DVec3,
    ) -> Result<Vec<u8>> {
        let galaxy = self.galaxy;
        let mut out = Vec::with_capacity(
            stars.len() * (self.format.bytes_per_star(self.lists_bodies) as usize + 20),
        );
        let mut records = stars.iter().map(|star| StarRecord::new(galaxy, star));
        let missing = missing.iter().filter_map(|&id| galaxy.atlas().entry(id));
        let mut missing = missing.map(|entry| MissingRecord::new(galaxy, entry));
        let systems = stars.iter().map(|star| System::of(galaxy, star));
        match self.format {
            FileFormat::Jsonl if self.lists_bodies => {
                for (record, system) in records.zip(systems) {
                    let record = SystemRecord::new(record, &system, Date::J2000);
                    record.lines().try_for_each(|line| json_line(&mut out, &line))?;
                }
            }
            FileFormat::Csv | FileFormat::Tsv if self.lists_bodies => {
                { systems }.try_for_each(|system| table.write_bodies(&mut out, galaxy, &system))?;
            }
            FileFormat::Csv | FileFormat::Tsv => table.write_stars(&mut out, records, missing)?,
            FileFormat::Jsonl => {
                records.try_for_each(|record| json_line(&mut out, &record))?;
                missing.try_for_each(|record| json_line(&mut out, &record))?;
            }
            FileFormat::Stc => {
                for (star, record) in stars.iter().zip(records) {
                    celestia::write(&mut out, star, &record, sun_ly)?;
                }
                missing.try_for_each(|record| {
                    celestia::write_as_comment(&mut out, &record.name, record.written)
                })?;
            }
        }
        Ok(out)
    }
}

/// For exports, which attach each note to whichever star has its id now.
pub fn repaint_warning(galaxy: &Galaxy) -> Option<String> {
    let changed: Vec<&Entry> =
        galaxy.atlas().entries().filter(|entry| entry.is_repainted()).collect();
    let (all, gone) =
        (changed.len(), changed.iter().filter(|it| galaxy.star(it.id).is_err()).count());
    (all > 0).then(|| format!("repainting has changed the stars of {all} of your bookmarks and names; {gone} of those are gone"))
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
