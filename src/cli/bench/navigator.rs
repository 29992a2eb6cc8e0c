//! The rows that measure routes and exports. Both are always in the Milky Way.

use std::hint::black_box;
use std::ops::ControlFlow;

use anyhow::{Context, Result};

use super::{Row, Unit};
use crate::galaxy::{Place, SOL_SECTOR, SectorId, Settings, milky_way};
use crate::logbook::OpenGalaxy;
use crate::logbook::export::{Export, FileFormat, Selection};

const JUMP_LY: f64 = 10.0;
/// Along the arm that Sol is in, where the stars are about as dense throughout.
const SHORT_ROUTE_SECTORS: u32 = 45;

/// A route, against one a tenth as long.
pub fn route(_: &OpenGalaxy) -> Result<Row> {
    let galaxy = &milky_way::galaxy(&Settings::default())?;
    let star = |x| {
        galaxy
            .star_at(Place::Sector(SectorId { x, ..SOL_SECTOR }))
            .context("the Milky Way has no stars")
    };
    let plan = |sectors: u32| {
        let stops =
            [star(SOL_SECTOR.x - sectors / 2)?, star(SOL_SECTOR.x - sectors / 2 + sectors)?];
        anyhow::Ok(move || Ok(galaxy.route(&stops, JUMP_LY).map(|route| _ = black_box(route))?))
    };
    Row::measure(
        "route",
        Unit { name: "ms", per_second: 1e3 },
        plan(10 * SHORT_ROUTE_SECTORS)?,
        plan(SHORT_ROUTE_SECTORS)?,
    )
}

/// CSV on all cores, against one.
pub fn export(_: &OpenGalaxy) -> Result<Row> {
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
    Row::measure("export", unit, write, || one_core.install(write))
}
