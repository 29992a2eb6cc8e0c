//! The rows that measure routes and exports. They ignore the galaxy that was asked for.

use std::hint::black_box;
use std::ops::ControlFlow;

use anyhow::{Context, Result};

use super::{Row, Trial, Unit};
use crate::galaxy::{DensityMap, Galaxy, Place, SOL_SECTOR, SectorId, Settings, milky_way};
use crate::logbook::export::{Export, FileFormat, Selection};

const JUMP_LY: f64 = 20.0;
const SHORT_ROUTE_SECTORS: u32 = 200;
const STRIP_ROWS: u32 = 20;

/// A route, against one a tenth as long, along a strip that is about as dense as Sol's neighbourhood.
pub fn route(_: &Trial) -> Result<Row> {
    let columns = 10 * SHORT_ROUTE_SECTORS + 1;
    let densities = vec![DensityMap::WHITE / 4; (columns * STRIP_ROWS) as usize];
    let galaxy =
        &Galaxy::new(DensityMap::new(columns, STRIP_ROWS, densities)?, &Settings::default())?;
    let star = |x| {
        galaxy.star_at(Place::Sector(SectorId { x, y: STRIP_ROWS / 2 })).context("it has no stars")
    };
    let plan = |sectors: u32| {
        let stops = [star(0)?, star(sectors)?];
        anyhow::Ok(move || Ok(galaxy.route(&stops, JUMP_LY).map(|route| _ = black_box(route))?))
    };
    Row::measure(Unit::MS, plan(10 * SHORT_ROUTE_SECTORS)?, plan(SHORT_ROUTE_SECTORS)?)
}

/// CSV on all cores, against one.
pub fn export(_: &Trial) -> Result<Row> {
    let galaxy = &milky_way::galaxy(&Settings::default())?;
    let selection =
        Selection::Sectors([SOL_SECTOR, SectorId { x: SOL_SECTOR.x + 9, ..SOL_SECTOR }]);
    let annotations = &Default::default();
    let export = Export {
        galaxy,
        annotations,
        format: FileFormat::Csv,
        has_header: true,
        origin: SOL_SECTOR,
    };
    let write =
        || export.write(&selection, &mut std::io::sink(), |_| ControlFlow::Continue(())).map(drop);
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let unit = Unit { name: "µs/star", per_second: 1e6 / selection.count(galaxy) as f64 };
    Row::measure(unit, write, || one_core.install(write))
}
