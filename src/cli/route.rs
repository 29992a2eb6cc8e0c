//! `tauceti route`

use std::io::Write;

use anyhow::{Result, ensure};

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, Records, StarLines};
use super::quantities::light_years;
use super::repeated::{Definition, Repeated};
use super::{lookup, progress};
use crate::galaxy::{Route, RouteRules, Star};
use crate::logbook::Edit;
use crate::logbook::export::RouteRecord;
use crate::state::{PlannedRoute, format};

#[derive(clap::Args)]
pub struct Args {
    /// The two ends. A sector stands for the star in its middle
    #[arg(value_names = ["FROM", "TO"], required_unless_present = "via", num_args = 2..)]
    ends: Vec<String>,
    /// The longest jump, in light years
    #[arg(long, value_name = "LY", value_parser = light_years, allow_negative_numbers = true, required_unless_present_any = ["lanes", "lane_kind"])]
    jump: Option<f64>,
    /// Keep to the atlas's lanes
    #[arg(long)]
    lanes: bool,
    /// Keep to lanes of this kind; it may be given more than once
    #[arg(long, value_name = "KIND")]
    lane_kind: Vec<String>,
    /// Call at no star of this faction but the stops; it may be given more than once
    #[arg(long, value_name = "FACTION")]
    avoid: Vec<String>,
    #[command(flatten)]
    via: Repeated<Via>,
    /// Keep it in the logbook under this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    save: Option<String>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

struct Via;

impl Definition for Via {
    const NAME: &str = "via";

    fn describe(option: clap::Arg) -> clap::Arg {
        option.value_name("STAR").help("A star to stop at on the way; several are visited in order")
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut charted = args.galaxy.charted()?;
    let mut via = lookup::stops(&charted, &args.via.occurrences)?;
    // `--via` takes every word that follows it, and so the ends too if they come next.
    let [from, to] = match via[..] {
        [_, .., from, to] if args.ends.is_empty() => {
            via.truncate(via.len() - 2);
            [from, to]
        }
        _ => lookup::two_stops(&charted, &args.ends)?,
    };
    let stops = [&[from], &via[..], &[to]].concat();
    let lanes = (args.lanes || !args.lane_kind.is_empty()).then_some(args.lane_kind);
    let rules = RouteRules { jump_ly: args.jump, lanes, avoid: args.avoid };
    let planned = PlannedRoute::by(stops.clone(), &rules, plan(&charted, &stops, &rules)?);
    if let Some(name) = &args.save {
        charted.edit(Edit::SaveRoute(planned.saved(charted.galaxy(), name)))?;
    }
    print(&charted, &planned.route, args.format)
}

pub fn plan(charted: &Charted, stops: &[Star], rules: &RouteRules) -> Result<Route> {
    ensure!(stops.len() > 1, "a route needs two stars");
    Ok(charted.galaxy().route_by(stops, rules, progress::bar("Planning"))?)
}

pub fn print(charted: &Charted, route: &Route, format: Format) -> Result<()> {
    let (jumps, length_ly) = (route.legs_ly().len(), route.length_ly());
    let mut lines = StarLines::new(output::stdout(), format).with_distances_as("Jump (ly)");
    if format.json {
        let stars = Records(charted, &route.stars);
        output::json_line(&mut lines.out, &RouteRecord::new(route, stars))?;
    } else {
        for (star, before) in route.stars.iter().zip(route.stars.iter().take(1).chain(&route.stars))
        {
            lines.write(&charted.record_from(before, star))?;
        }
        let proof = if route.is_fewest { ", the fewest possible" } else { "" };
        writeln!(
            lines.out,
            "{} ly in {}{proof}",
            format::rounded(length_ly),
            format::jumps(jumps)
        )?;
    }
    Ok(lines.out.flush()?)
}
