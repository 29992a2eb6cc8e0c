//! `tauceti bench`: the product's own code, each row beside a baseline from the same run.

mod navigator;
mod stars;

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format};

const ROUNDS: usize = 31;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Serialize)]
struct Row {
    row: &'static str,
    ours: f64,
    baseline: f64,
    unit: &'static str,
    ratio: f64,
}

/// What a row's times are given in, and how many of those a second of one round makes.
struct Unit {
    name: &'static str,
    per_second: f64,
}

impl Row {
    /// Medians of alternate rounds, so that a busy moment on the machine slows both alike.
    fn measure(
        row: &'static str,
        unit: Unit,
        mut ours: impl FnMut() -> Result<()>,
        mut baseline: impl FnMut() -> Result<()>,
    ) -> Result<Self> {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            times[0].push(seconds(&mut ours)?);
            times[1].push(seconds(&mut baseline)?);
        }
        let [ours, baseline] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2] * unit.per_second
        });
        Ok(Self { row, ours, baseline, unit: unit.name, ratio: ours / baseline })
    }
}

fn seconds(work: &mut impl FnMut() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

pub fn run(args: Args) -> Result<()> {
    let open = args.galaxy.open()?;
    let mut out = output::stdout();
    if !args.format.json {
        writeln!(
            out,
            "{:<10} {:>9} {:>9}  {:<10} {:>5}",
            "Row", "Ours", "Baseline", "Unit", "Ratio"
        )?;
    }
    for measure in [
        stars::generate,
        stars::lookup,
        stars::startup,
        stars::system,
        navigator::route,
        navigator::export,
    ] {
        let row = measure(&open)?;
        if args.format.json {
            output::json_line(&mut out, &row)?;
        } else {
            let Row { row, ours, baseline, unit, ratio } = row;
            writeln!(out, "{row:<10} {ours:>9.2} {baseline:>9.2}  {unit:<10} {ratio:>5.2}")?;
        }
        out.flush()?;
    }
    Ok(())
}
