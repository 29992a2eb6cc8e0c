//! `tauceti sector`

use std::io::Write;

use anyhow::{Result, bail};
use serde::Serialize;

use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, Records, StarLines};
use super::quantities::whole;
use crate::galaxy::Place;
use crate::state::format;

#[derive(clap::Args)]
pub struct Args {
    /// The sector's column and row, as X Y or X,Y; or its name
    #[arg(value_name = "X Y", required = true, num_args = 1..=2, allow_negative_numbers = true)]
    sector: Vec<String>,
    /// How many stars to list
    #[arg(
        long,
        value_name = "K",
        default_value_t = 20,
        value_parser = whole::<usize>,
        conflicts_with = "all",
        allow_negative_numbers = true
    )]
    limit: usize,
    /// List every star
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Serialize)]
struct Listing<'a> {
    name: String,
    sector: [u32; 2],
    count: u32,
    stars: Records<'a>,
}

pub fn run(args: Args) -> Result<()> {
    let charted = args.galaxy.charted_about(&args.sector, Some(0.0))?;
    let galaxy = charted.galaxy();
    let text = args.sector.join(" ");
    // A star of the user's may have a sector's name.
    let as_sector = charted
        .open
        .galaxy
        .exact_place(&text)
        .ok()
        .flatten()
        .filter(|it| matches!(it, Place::Sector(_)));
    let id = match as_sector.map_or_else(|| galaxy.find_place(&text), Ok) {
        Ok(Place::Sector(id)) => id,
        Ok(Place::Star(star)) => {
            bail!("{text:?} is a star, not a sector; it is in sector {}", star.id.sector)
        }
        Err(error) => return Err(error.into()),
    };
    let sector = galaxy.sector(id)?;
    let stars = sector.brightest(if args.all { usize::MAX } else { args.limit });

    let mut out = output::stdout();
    if args.format.json {
        let (name, stars) = (sector.name().to_string(), Records(&charted, &stars));
        output::json_line(
            &mut out,
            &Listing { name, sector: [id.x, id.y], count: sector.count(), stars },
        )?;
    } else {
        write!(out, "{}, sector {id}: {}", sector.name(), format::stars(sector.count().into()))?;
        if stars.len() < sector.count() as usize {
            write!(out, "; the {} brightest (--all lists them all)", stars.len())?;
        }
        writeln!(out)?;
        let mut lines = StarLines::new(&mut out, args.format);
        stars.iter().try_for_each(|star| lines.write(&charted.record(star)))?;
    }
    Ok(out.flush()?)
}
