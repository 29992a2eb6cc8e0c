//! Stars for other programs, streamed in a fixed order.
//!
//! Generating a star costs a hundredth of formatting it, so the work is a pipeline. The calling thread
//! writes batch n - 1 and generates batch n + 1, while rayon's pool formats batch n. Where there are no
//! threads, rayon runs it all on the calling one.

mod celestia;
mod record;
mod system;
mod table;

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use glam::DVec3;
use rayon::prelude::*;
pub use record::{MissingRecord, ProvenanceRecord, StarRecord, Written};
use serde::{Deserialize, Serialize};
pub use system::SystemRecord;

use super::{Annotations, Log, NotedStar};
use crate::galaxy::{Ball, Galaxy, SectorId, Star, TIERS};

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
    pub fn bytes_per_star(self) -> u64 {
        match self {
            Self::Csv | Self::Tsv => 210,
            Self::Jsonl => 350,
            Self::Stc => 170,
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
        missing: Vec<NotedStar>,
    },
}

impl Selection {
    pub fn bookmarks(galaxy: &Galaxy, log: &Log) -> Self {
        let (mut stars, mut missing) = (Vec::new(), Vec::new());
        for bookmark in &log.bookmarks {
            match galaxy.star(bookmark.star.id) {
                Ok(star) => stars.push(star),
                Err(_) => missing.push(bookmark.star.clone()),
            }
        }
        Self::Bookmarks { stars, missing }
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

    fn stars<'a>(&'a self, galaxy: &'a Galaxy) -> Box<dyn Iterator<Item = Star> + 'a> {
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
    pub galaxy: &'a Galaxy,
    pub annotations: &'a Annotations,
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
        let header = match self.format {
            FileFormat::Csv | FileFormat::Tsv if self.has_header => {
                table::header(self.format.delimiter())
            }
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
                        .map(|stars| self.text(stars, &[], sun_ly))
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
            out.write_all(&self.text(&[], missing, sun_ly)?)?;
        }
        Ok(count)
    }

    fn text(&self, stars: &[Star], missing: &[NotedStar], sun_ly: DVec3) -> Result<Vec<u8>> {
        let mut out =
            Vec::with_capacity(stars.len() * (self.format.bytes_per_star() as usize + 20));
        let mut records =
            stars.iter().map(|star| StarRecord::new(self.galaxy, self.annotations, star));
        let mut missing = missing.iter().map(|noted| MissingRecord::new(self.annotations, noted));
        match self.format {
            FileFormat::Csv | FileFormat::Tsv => {
                table::write(&mut out, self.format.delimiter(), records, missing)?;
            }
            FileFormat::Jsonl => {
                records.try_for_each(|record| json_line(&mut out, &record))?;
                missing.try_for_each(|record| json_line(&mut out, &record))?;
            }
            FileFormat::Stc => {
                for (star, record) in stars.iter().zip(records) {
                    celestia::write(&mut out, star, &record, sun_ly)?;
                }
                missing.try_for_each(|record| {
                    celestia::write_as_comment(&mut out, record.name, record.written)
                })?;
            }
        }
        Ok(out)
    }
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
