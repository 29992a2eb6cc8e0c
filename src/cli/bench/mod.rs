//! `tauceti bench`: the product's own code, each row beside a baseline from the same run.

mod atlas;
mod carts;
mod far_stars;
mod film;
mod frames;
mod navigator;
mod points;
mod stars;
mod streaming;
mod test_bed;

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use glam::UVec2;
use serde::Serialize;

pub use self::far_stars::StoredStars;
pub use self::test_bed::BASELINE_SHADERS;
use super::frame_args::FrameArgs;
use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format};
use crate::logbook::OpenGalaxy;
use crate::state::checked_size;
use crate::universe::Quality;

const ROUNDS: usize = 61;
/// A slow row stops after this long, once it has had a few rounds.
const MOST_ROW_S: f64 = 15.0;
const LEAST_ROUNDS: usize = 5;

/// The largest texture that wgpu expects of every driver.
const MOST_SIDE_PX: u32 = 8192;

/// What the command line chose.
struct Trial {
    open: OpenGalaxy,
    size_px: UVec2,
    quality: Quality,
    star_budget: Option<u64>,
}

type Measure = fn(&Trial) -> Result<Row>;

/// `hitch` and `descent` are last, because they lower the workers' priority as the window does.
const ROWS: [(&str, Measure); 27] = [
    ("generate", stars::generate),
    ("refill", stars::refill),
    ("threads", streaming::threads),
    ("lookup", stars::lookup),
    ("startup", stars::startup),
    ("system", stars::system),
    ("route", navigator::route),
    ("export", navigator::export),
    ("vm-calls", carts::calls),
    ("vm-numbers", carts::numbers),
    ("vm-arrays", carts::arrays),
    ("vm-objects", carts::objects),
    ("vm-strings", carts::strings),
    ("sprites", points::sprites),
    ("far-stars", far_stars::far_stars),
    ("frame-cpu", frames::cpu),
    ("frame-near", frames::near),
    ("frame-galaxy", frames::galaxy),
    ("frame-surface", frames::surface),
    ("frame-pan", frames::pan),
    ("frame-flight", frames::flight),
    ("atlas-lookup", atlas::lookup),
    ("atlas-frame", atlas::frame),
    ("film", film::finished),
    ("film-draft", film::draft),
    ("hitch", frames::hitch),
    ("descent", frames::descent),
];

#[derive(clap::Args)]
pub struct Args {
    /// The rows to measure [default: all]. A lower ratio is better, and docs/figures.md gives each
    /// baseline. Only generate, refill, threads, lookup, system, far-stars, the atlas's rows and the map's frames use the galaxy
    /// options, and only threads, hitch, descent, the films and the frames use --detail
    #[arg(value_name = "ROW", value_parser = PossibleValuesParser::new(ROWS.map(|(name, _)| name)))]
    rows: Vec<String>,
    #[command(flatten)]
    frame: FrameArgs,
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
    /// How many were drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<u64>,
    /// Each phase of a frame, if the device has timers.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    gpu_ms: BTreeMap<&'static str, f64>,
}

/// What a row's times are given in, and how many of those a second of one round makes.
struct Unit {
    name: &'static str,
    per_second: f64,
}

impl Unit {
    const MS: Self = Self { name: "ms", per_second: 1e3 };
}

impl Row {
    fn new(unit: Unit, ours_s: f64, baseline_s: f64) -> Self {
        let [ours, baseline] = [ours_s, baseline_s].map(|seconds| seconds * unit.per_second);
        Self {
            row: "",
            ours,
            baseline,
            unit: unit.name,
            ratio: ours / baseline,
            stars: None,
            gpu_ms: BTreeMap::new(),
        }
    }

    /// Medians of alternate rounds, so that a busy moment on the machine slows both alike.
    fn measure(
        unit: Unit,
        mut ours: impl FnMut() -> Result<()>,
        mut baseline: impl FnMut() -> Result<()>,
    ) -> Result<Self> {
        let (start, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
        for round in 1..=ROUNDS {
            times[0].push(seconds(&mut ours)?);
            times[1].push(seconds(&mut baseline)?);
            if round >= LEAST_ROUNDS && start.elapsed().as_secs_f64() > MOST_ROW_S {
                break;
            }
        }
        let [ours_s, baseline_s] = times.map(median);
        Ok(Self::new(unit, ours_s, baseline_s))
    }
}

fn seconds(work: &mut impl FnMut() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn run(args: Args) -> Result<()> {
    let trial = Trial {
        size_px: checked_size(args.frame.size(), MOST_SIDE_PX)?,
        quality: args.frame.quality()?,
        star_budget: args.frame.star_budget,
        open: args.galaxy.open()?,
    };
    let mut out = output::stdout();
    if !args.format.json {
        writeln!(
            out,
            "{:<13} {:>9} {:>9}  {:<8} {:>6} {:>10}",
            "Row", "Ours", "Baseline", "Unit", "Ratio", "Stars"
        )?;
    }
    for (name, measure) in ROWS {
        if !args.rows.is_empty() && !args.rows.iter().any(|wanted| wanted == name) {
            continue;
        }
        let row = Row { row: name, ..measure(&trial)? };
        if args.format.json {
            output::json_line(&mut out, &row)?;
        } else {
            let Row { ours, baseline, unit, ratio, stars, .. } = row;
            let stars = stars.map(|stars| format!(" {stars:>10}")).unwrap_or_default();
            writeln!(out, "{name:<13} {ours:>9.2} {baseline:>9.2}  {unit:<8} {ratio:>6.2}{stars}")?;
        }
        out.flush()?;
    }
    Ok(())
}
