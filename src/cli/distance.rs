//! `tauceti distance`

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::galaxy_args::GalaxyArgs;
use super::lookup;
use super::output::{self, Format};

#[derive(clap::Args)]
pub struct Args {
    /// The two stars
    #[arg(value_names = ["FROM", "TO"], required = true, num_args = 2..)]
    ends: Vec<String>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    let charted = args.galaxy.charted()?;
    let [from, to] = lookup::two_stops(&charted, &args.ends)?;
    let (distance_ly, [from, to]) =
        (from.distance_ly(&to), [from, to].map(|star| charted.record(&star)));
    let mut out = output::stdout();
    if args.format.json {
        output::json_line(
            &mut out,
            &json!({ "from": from, "to": to, "distance_ly": distance_ly }),
        )?;
    } else {
        write!(out, "{distance_ly:.2} ly from {} to {}", from.name, to.name)?;
        if from.rough_distance || to.rough_distance {
            write!(out, " {}", output::ROUGH_DISTANCE)?;
        }
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
