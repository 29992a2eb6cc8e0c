//! `tauceti near`

use std::io::Write;

use anyhow::Result;

use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, StarLines};
use super::quantities::light_years;
use super::real::RealArg;
use crate::galaxy::Ball;

#[derive(clap::Args)]
pub struct Args {
    /// A full name or an id X,Y,N
    #[arg(value_name = "STAR", required = true)]
    star: Vec<String>,
    /// How far to look, in light years
    #[arg(long, value_name = "LY", value_parser = light_years, allow_negative_numbers = true)]
    radius: f64,
    #[command(flatten)]
    real: RealArg,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    let charted = args.galaxy.charted_about(&args.star, Some(args.radius))?;
    let (galaxy, centre) =
        (args.real.view_of(charted.galaxy())?, charted.star(&args.star.join(" "))?);
    let mut stars =
        galaxy.nearest_first(Ball { centre_ly: centre.position_ly, radius_ly: args.radius })?;
    stars.retain(|star| star.id != centre.id);

    let mut lines = StarLines::new(output::stdout(), args.format);
    if stars.is_empty() && !args.format.json {
        writeln!(
            lines.out,
            "No other star is within {} ly of {}.",
            args.radius,
            galaxy.name(&centre)
        )?;
    }
    stars.iter().try_for_each(|star| lines.write(&charted.record_from(&centre, star)))?;
    Ok(lines.out.flush()?)
}
