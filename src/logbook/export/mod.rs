//! Stars for other programs, streamed in a fixed order.
//!
//! Making a star costs a hundredth of what writing it out does. So one thread makes a batch and writes
//! the last one's text, while all the others turn the batch between into text.

mod celestia;
mod record;
mod table;

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use glam::DVec3;
use rayon::prelude::*;
pub use record::StarRecord;

use super::Annotations;
use crate::galaxy::{Ball, Galaxy, SectorId, Star, TIERS};

const STARS_PER_TASK: usize = 1024;
const TASKS_PER_THREAD: usize = 8;
/// A range of more is called huge, and its size is stated before it is written.
pub const HUGE_STARS: u64 = 5_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum FileFormat {
    /// A table with one header row
    #[default]
    Csv,
    /// JSON Lines: one object a star
    #[value(alias = "json", alias = "ndjson")]
    Jsonl,
    /// A star catalogue for Celestia
    Stc,
}

impl FileFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Stc => "stc",
        }
    }

    /// About what a star takes.
    pub fn bytes_per_star(self) -> u64 {
        match self {
            Self::Csv => 210,
            Self::Jsonl => 350,
            Self::Stc => 170,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// Two opposite corners, both included. They go row by row, and each sector's stars by number.
    Sectors([SectorId; 2]),
    /// In the same order, with the real stars last.
    Ball(Ball),
    Stars(Vec<Star>),
}

impl Selection {
    /// Exact, but for a ball.
    pub fn count(&self, galaxy: &Galaxy) -> u64 {
        match self {
            Self::Sectors(corners) => sectors(*corners)
                .filter_map(|id| galaxy.sector(id).ok())
                .map(|sector| u64::from(sector.count()))
                .sum(),
            Self::Ball(ball) => galaxy.expected_stars_in(*ball) as u64,
            Self::Stars(stars) => stars.len() as u64,
        }
    }

    fn stars<'a>(&'a self, galaxy: &'a Galaxy) -> Box<dyn Iterator<Item = Star> + 'a> {
        match self {
            Self::Sectors(corners) => Box::new(
                sectors(*corners)
                    .filter_map(|id| galaxy.sector(id).ok())
                    .flat_map(|sector| sector.stars()),
            ),
            Self::Ball(ball) => Box::new(galaxy.stars_in(*ball, 0..TIERS)),
            Self::Stars(stars) => Box::new(stars.iter().copied()),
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
            FileFormat::Csv if self.has_header => table::HEADER,
            FileFormat::Stc if self.has_header => celestia::HEADER,
            _ => "",
        };
        let sun_ly = self.galaxy.sector(self.origin)?.centre_ly();
        let mut stars = selection.stars(self.galaxy);
        let batch_size = STARS_PER_TASK * TASKS_PER_THREAD * rayon::current_num_threads();
        let (mut batch, mut texts, mut count) = (Vec::new(), vec![header.as_bytes().to_vec()], 0);
        while !(batch.is_empty() && texts.is_empty()) {
            let mut next_texts = Ok(Vec::new());
            let next_batch = rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    next_texts = batch
                        .par_chunks(STARS_PER_TASK)
                        .map(|stars| self.text(stars, sun_ly))
                        .collect();
                });
                texts.iter().try_for_each(|text| out.write_all(text))?;
                anyhow::Ok(stars.by_ref().take(batch_size).collect())
            })?;
            count += batch.len() as u64;
            (batch, texts) = (next_batch, next_texts?);
            if progress(count).is_break() {
                bail!("cancelled");
            }
        }
        Ok(count)
    }

    fn text(&self, stars: &[Star], sun_ly: DVec3) -> Result<Vec<u8>> {
        let mut out =
            Vec::with_capacity(stars.len() * (self.format.bytes_per_star() as usize + 20));
        let records = stars.iter().map(|star| StarRecord::new(self.galaxy, self.annotations, star));
        match self.format {
            FileFormat::Csv => table::write(&mut out, records)?,
            FileFormat::Jsonl => {
                for record in records {
                    serde_json::to_writer(&mut out, &record)?;
                    out.push(b'\n');
                }
            }
            FileFormat::Stc => {
                for (star, record) in stars.iter().zip(records) {
                    celestia::write(&mut out, star, &record, sun_ly)?;
                }
            }
        }
        Ok(out)
    }
}
