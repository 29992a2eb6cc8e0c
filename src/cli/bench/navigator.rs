//! The rows that measure routes and exports. They ignore the galaxy that was asked for.

use std::hint::black_box;
use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};

use super::{Row, Trial, Unit};
use crate::galaxy::{Ball, Galaxy, Place, SOL_SECTOR, SectorId, Settings, Star, TIERS, milky_way};
use crate::logbook::export::{Export, FileFormat, Selection};

const JUMP_LY: f64 = 20.0;
const CORE_SECTOR: SectorId = SectorId { x: 1360, y: 1360 };

/// From Sol to the Milky Way's core, against a plain greedy walk.
pub fn route(_: &Trial) -> Result<Row> {
    let galaxy = &milky_way::galaxy(&Settings::default())?;
    let from = galaxy.sol().context("the Milky Way has no Sol")?;
    let to = galaxy.star_at(Place::Sector(CORE_SECTOR)).context("the Milky Way has no stars")?;
    let ours = || Ok(galaxy.route(&[from, to], JUMP_LY).map(|route| _ = black_box(route))?);
    Row::measure(Unit::MS, ours, || walk_greedily(galaxy, from, to))
}

/// Lists every star in range, and jumps to the one nearest the goal.
fn walk_greedily(galaxy: &Galaxy, mut here: Star, goal: Star) -> Result<()> {
    while here.id != goal.id {
        let next = galaxy
            .stars_in(Ball { centre_ly: here.position_ly, radius_ly: JUMP_LY }, 0..TIERS)
            .map(|star| (star.position_ly.distance_squared(goal.position_ly), star))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(here, |(_, star)| star);
        ensure!(next.id != here.id, "the greedy walk met a dead end");
        here = next;
    }
    Ok(())
}

/// CSV on all cores, against one.
pub fn export(_: &Trial) -> Result<Row> {
    let galaxy = &milky_way::galaxy(&Settings::default())?;
    let selection =
        Selection::Sectors([SOL_SECTOR, SectorId { x: SOL_SECTOR.x + 9, ..SOL_SECTOR }]);
    let export = Export {
        galaxy,
        lists_bodies: false,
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
