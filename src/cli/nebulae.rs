//! `tauceti nebulae`

use std::io::{self, Write};

use anyhow::Result;
use glam::DVec3;
use serde::Serialize;

use super::choices::DeepSkyKindArg;
use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, NAME_WIDTH};
use super::quantities::whole;
use crate::galaxy::{DeepSkyKind, DeepSkyObject, Galaxy};
use crate::state::format::{grouped, rounded};

#[derive(clap::Args)]
pub struct Args {
    /// Where to look from: a star, a nebula, a sector, a saved view or a copied place [default: home]
    #[arg(long, value_name = "PLACE", num_args = 1.., action = clap::ArgAction::Set)]
    near: Vec<String>,
    /// Only these kinds, with commas between them
    #[arg(long, value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    kind: Vec<DeepSkyKindArg>,
    /// Only those that have been observed
    #[arg(long)]
    real: bool,
    /// How many to list
    #[arg(
        long,
        value_name = "K",
        default_value_t = 20,
        value_parser = whole::<usize>,
        conflicts_with = "all",
        allow_negative_numbers = true
    )]
    limit: usize,
    /// List every one
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Serialize)]
struct Record<'a> {
    name: &'a str,
    kind: String,
    real: bool,
    other_names: Vec<&'static str>,
    magnitude: Option<f32>,
    /// None if it is far from any star.
    sector: Option<[u32; 2]>,
    position_ly: [f64; 3],
    diameter_ly: f64,
    distance_ly: f64,
}

pub fn run(args: Args) -> Result<()> {
    let (charted, destination) = args.galaxy.charted_at(&args.near)?;
    let from_ly = charted.position_ly(destination)?;
    let kinds: Vec<DeepSkyKind> = args.kind.iter().map(|&kind| kind.into()).collect();
    let galaxy = charted.galaxy();
    let objects = if args.real { galaxy.real_deep_sky() } else { galaxy.deep_sky() };
    if objects.is_empty() && !args.real {
        // The cause may be a kept picture that can no longer be read.
        charted.open.painting.for_glow()?;
    }
    let mut records: Vec<Record<'_>> = objects
        .iter()
        .filter(|object| kinds.is_empty() || kinds.contains(&object.kind))
        .map(|object| Record::new(galaxy, object, from_ly))
        .collect();
    records.sort_by(|a, b| a.distance_ly.total_cmp(&b.distance_ly));
    let count = records.len();
    records.truncate(if args.all { count } else { args.limit });

    let mut out = output::stdout();
    if args.format.json {
        records.iter().try_for_each(|record| output::json_line(&mut out, record))?;
    } else if objects.is_empty() && args.real {
        writeln!(out, "Only the Milky Way has real nebulae and clusters.")?;
    } else if objects.is_empty() {
        writeln!(out, "This galaxy has too few stars for nebulae or clusters.")?;
    } else if count == 0 {
        writeln!(out, "This galaxy has none of that kind.")?;
    } else {
        write_table(&mut out, &records, count)?;
    }
    Ok(out.flush()?)
}

impl<'a> Record<'a> {
    fn new(galaxy: &Galaxy, object: &'a DeepSkyObject, from_ly: DVec3) -> Self {
        Self {
            name: &object.name,
            kind: object.kind.to_string(),
            real: object.is_real(),
            other_names: object.other_names().collect(),
            magnitude: object.apparent_magnitude(),
            sector: galaxy.is_among_stars(object).then_some([object.sector.x, object.sector.y]),
            position_ly: object.centre_ly.into(),
            diameter_ly: object.diameter_ly(),
            distance_ly: object.centre_ly.distance(from_ly),
        }
    }
}

fn write_table(out: &mut impl Write, records: &[Record<'_>], count: usize) -> io::Result<()> {
    let width = records.iter().map(|record| record.name.len()).fold(NAME_WIDTH, usize::max);
    let mut row = |[name, kind, real, sector, across, away]: [&str; 6]| {
        writeln!(out, "{name:<width$} {kind:<18} {real:<4} {sector:<11} {across:>11} {away:>11}")
    };
    row(["Name", "Kind", "Real", "Sector", "Across (ly)", "Away (ly)"])?;
    for Record { name, kind, real, sector, diameter_ly, distance_ly, .. } in records {
        let sector = sector.map_or(String::new(), |[x, y]| format!("{x},{y}"));
        let real = if *real { "yes" } else { "" };
        row([name, kind, real, &sector, &rounded(*diameter_ly), &rounded(*distance_ly)])?;
    }
    if records.len() < count {
        let (shown, count) = (records.len(), grouped(count as u64));
        writeln!(out, "The nearest {shown} of {count}; --all lists them all.")?;
    }
    Ok(())
}
