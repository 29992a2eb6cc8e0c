//! One look-up in a large log, without parsing all of it.
//!
//! An index beside the log gives each entry's place in that file, by its names, its id and its sector. It
//! is only a cache: it holds a hash of the log, and is made again whenever that differs.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};
use serde::Deserialize;
use serde_json::value::RawValue;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::document::Document;
use super::{Log, OpenGalaxy, Reader, log};
use crate::galaxy::atlas::{Entry, NameKey, put};
use crate::galaxy::{Galaxy, Place, SectorId, StarId};

const FILE_NAME: &str = "log.index";
const INDEX_FORMAT: u32 = 1;
/// A smaller log is parsed in a few milliseconds.
const LEAST_BYTES: u64 = 200_000;
const MOST_WORDS: usize = 12;
/// Each way from the place that is looked up.
const MOST_SECTORS: f64 = 16.0;

/// The file is this, a [`Row`] for each key, and the factions as the log has them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    stamp: u64,
    rows: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    key: u32,
    start: u32,
    length: u32,
}

#[derive(Deserialize)]
struct RawLog<'a> {
    format: u32,
    #[serde(borrow)]
    atlas: RawAtlas<'a>,
}

#[derive(Deserialize)]
struct RawAtlas<'a> {
    #[serde(borrow)]
    stars: Vec<&'a RawValue>,
    factions: &'a RawValue,
}

struct Index {
    log: Box<dyn Reader>,
    /// In order of key.
    rows: Vec<Row>,
    factions: Vec<u8>,
}

impl OpenGalaxy {
    /// All that the log says of the star or the sector that a text names and, given a radius, of the stars
    /// within that of it. None if the whole log must be read: it is small or damaged, or the text is not
    /// exactly a star's or a sector's name.
    pub fn log_about(&self, text: &str, radius_ly: Option<f64>) -> Option<Log> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let reach = (radius_ly.unwrap_or(0.0) / self.galaxy.sector_ly()).ceil();
        if self.edition.is_some() || words.len() > MOST_WORDS || reach > MOST_SECTORS {
            return None;
        }
        let (mut index, mut log) = (self.index().ok()?, Log::default());
        // Any run of the words may turn out to be a name of its own.
        let runs = (1..=words.len()).flat_map(|count| words.windows(count));
        let runs: Vec<String> = runs.map(|run| run.join(" ")).collect();
        let ids = runs.iter().filter_map(|run| run.parse().ok()).map(id_key);
        index.read(runs.iter().map(|run| name_key(run)).chain(ids), &mut log).ok()?;

        let galaxy = log.over(&self.galaxy, super::Disclosure::PUBLIC);
        let place_of = |text: &str| match galaxy.own_name(text) {
            Some(own) => galaxy.star(own.id).ok().map(Place::Star),
            None => galaxy.exact_place(text).ok()?,
        };
        place_of(text)?;
        // A secret name comes before a generated one for those who may see it.
        let named = log.atlas.entries().map(|entry| sector_of(&self.galaxy, entry));
        let mut sectors: Vec<SectorId> = named.collect();
        let mut keys = Vec::new();
        for place in runs.iter().filter_map(|run| place_of(run)) {
            match place {
                Place::Star(star) => {
                    keys.push(id_key(star.id));
                    sectors.push(galaxy.sector_nearest(star.position_ly).id());
                }
                Place::Sector(id) => sectors.push(id),
            }
        }
        let around = |middle: u32| middle.saturating_sub(reach as u32)..=middle + reach as u32;
        for SectorId { x, y } in sectors.into_iter().filter(|_| radius_ly.is_some()) {
            keys.extend(
                around(x).flat_map(|x| around(y).map(move |y| sector_key(SectorId { x, y }))),
            );
        }
        index.read(keys, &mut log).ok()?;
        for faction in serde_json::from_slice::<Vec<_>>(&index.factions).ok()? {
            put(&mut log.atlas.factions, faction);
        }
        self.book.recover_stars(&mut log, &self.galaxy);
        Some(log)
    }

    /// Brings a large log's index up to date, so that the next look-up need not.
    pub fn index_log(&self) {
        _ = self.index();
    }

    fn index(&self) -> Result<Index> {
        let logbook = &self.book.logbook;
        let mut log = logbook.store().open(&logbook.path(&self.book.file(log::FILE_NAME))?)?;
        ensure!(log.seek(SeekFrom::End(0))? >= LEAST_BYTES, "it needs no index");
        let (stamp, path) = (self.stamp(&mut log)?, logbook.path(&self.book.file(FILE_NAME))?);
        let stored = || {
            let (mut file, mut header) = (logbook.store().open(&path)?, Header::zeroed());
            let length = file.seek(SeekFrom::End(0))?;
            file.rewind()?;
            file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
            ensure!(header.stamp == stamp && header.rows < length, "it is out of date");
            let (mut rows, mut factions) = (vec![Row::zeroed(); header.rows as usize], Vec::new());
            file.read_exact(bytemuck::cast_slice_mut(&mut rows))?;
            file.read_to_end(&mut factions)?;
            Ok((rows, factions))
        };
        let (rows, factions) = stored().or_else(|_: anyhow::Error| {
            let (rows, factions) = self.rows_of(&mut log)?;
            let header = Header { stamp, rows: rows.len() as u64 };
            let parts = [bytemuck::bytes_of(&header), bytemuck::cast_slice(&rows), &factions];
            // Reading should work where writing does not.
            _ = logbook.store().write(&path, |file| Ok(file.write_all(&parts.concat())?));
            anyhow::Ok((rows, factions))
        })?;
        Ok(Index { log, rows, factions })
    }

    /// Of the log, and of all that decides which sector a star is in.
    fn stamp(&self, log: &mut Box<dyn Reader>) -> Result<u64> {
        let galaxy = &self.galaxy;
        let grid = (INDEX_FORMAT, galaxy.size(), galaxy.sector_ly(), galaxy.catalogue_edition());
        let mut hash = Xxh3::with_seed(xxh3_64(format!("{grid:?}").as_bytes()));
        log.rewind()?;
        let mut log = BufReader::with_capacity(1 << 17, log);
        while let chunk @ [_, ..] = log.fill_buf()? {
            hash.update(chunk);
            let length = chunk.len();
            log.consume(length);
        }
        Ok(hash.digest())
    }

    fn rows_of(&self, log: &mut Box<dyn Reader>) -> Result<(Vec<Row>, Vec<u8>)> {
        let (mut text, mut rows) = (String::new(), Vec::new());
        log.rewind()?;
        log.read_to_string(&mut text)?;
        let RawLog { format, atlas } = serde_json::from_str(&text)?;
        ensure!(format == Log::FORMAT, "it is in another format");
        for raw in atlas.stars.into_iter().map(RawValue::get) {
            let entry: Entry = serde_json::from_str(raw)?;
            let start = u32::try_from(raw.as_ptr().addr() - text.as_ptr().addr())?;
            let names = entry.bodies().into_iter().map(|body| &body.name).chain([&entry.name]);
            let keys = (names.flatten().map(|name| name_key(name)))
                .chain([id_key(entry.id), sector_key(sector_of(&self.galaxy, &entry))]);
            rows.extend(keys.map(|key| Row { key, start, length: raw.len() as u32 }));
        }
        rows.sort_unstable_by_key(|row| row.key);
        Ok((rows, atlas.factions.get().into()))
    }
}

impl Index {
    /// Two things may share a key, which only adds an entry that is not needed.
    fn read(&mut self, keys: impl IntoIterator<Item = u32>, log: &mut Log) -> Result<()> {
        for key in keys {
            let from = &self.rows[self.rows.partition_point(|row| row.key < key)..];
            for row in from.iter().take_while(|row| row.key == key) {
                let mut bytes = vec![0; row.length as usize];
                self.log.seek(SeekFrom::Start(row.start.into()))?;
                self.log.read_exact(&mut bytes)?;
                put(&mut log.atlas.stars, serde_json::from_slice(&bytes).context("a stale row")?);
            }
        }
        Ok(())
    }
}

fn sector_of(galaxy: &Galaxy, entry: &Entry) -> SectorId {
    let real = (entry.drawn.is_none() && !entry.id.is_own()).then(|| galaxy.star(entry.id).ok());
    galaxy.sector_nearest(real.flatten().map_or(entry.position_ly, |star| star.position_ly)).id()
}

fn name_key(name: &str) -> u32 {
    NameKey::of(name).0 as u32
}

fn id_key(id: StarId) -> u32 {
    let StarId { sector, number } = id.key();
    xxh3_64(bytemuck::bytes_of(&[sector.x, sector.y, number])) as u32
}

fn sector_key(id: SectorId) -> u32 {
    xxh3_64(bytemuck::bytes_of(&[id.x, id.y])) as u32
}
