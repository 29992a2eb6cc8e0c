//! `tauceti distance`

use std::io::Write;

use anyhow::{Result, ensure};
use glam::DVec3;
use serde_json::{Value, json};

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use super::lookup;
use super::output::{self, Format};
use super::quantities::{acceleration, speed};
use crate::flight::Passage;
use crate::galaxy::Error;
use crate::logbook::Named;
use crate::state::format::duration;
use crate::system::units::{DAY_S, YEAR_DAYS};

#[derive(clap::Args)]
pub struct Args {
    /// The two stars, nebulae, clusters or galaxies
    #[arg(value_names = ["FROM", "TO"], required = true, num_args = 2..)]
    ends: Vec<String>,
    /// Also give the trip's time at this speed: 0.1c, 10% or 30000km/s
    #[arg(long, value_parser = speed, conflicts_with = "accel", allow_hyphen_values = true)]
    speed: Option<f64>,
    /// The same at this acceleration, turning over at the middle: 1g or 9.8m/s2
    #[arg(long, value_parser = acceleration, allow_hyphen_values = true)]
    accel: Option<f64>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

struct End {
    name: String,
    position_ly: DVec3,
    is_rough: bool,
    record: Value,
}

impl End {
    fn new(charted: &Charted, named: &Named) -> Result<Self> {
        if let Named::DeepSky(object) = named {
            let (name, position_ly) = (object.name.clone(), object.centre_ly);
            let record = json!({ "name": name, "kind": named.kind(), "position_ly": position_ly });
            return Ok(Self { name, position_ly, is_rough: false, record });
        }
        let star = charted.star_for(named)?;
        let record = charted.record(&star);
        Ok(Self {
            name: record.name.to_string(),
            position_ly: star.position_ly,
            is_rough: record.rough_distance,
            record: json!(record),
        })
    }
}

pub fn run(args: Args) -> Result<()> {
    ensure!(
        args.speed.is_none_or(|speed| speed > 1e-12 && speed < 1.0),
        "the speed must be above 0 and below that of light"
    );
    args.accel.map(|it| Error::check_range("acceleration in m/s²", it, 1e-9, 1e9)).transpose()?;
    let charted = args.galaxy.charted()?;
    let [from, to] = lookup::two_places(&charted, &args.ends)?;
    let (from, to) = (End::new(&charted, &from)?, End::new(&charted, &to)?);
    let distance_ly = from.position_ly.distance(to.position_ly);
    let passage = args.speed.map(|speed| Passage::coasting(distance_ly, speed));
    let passage = passage.or(args.accel.map(|accel| Passage::accelerating(distance_ly, accel)));
    let mut out = output::stdout();
    if args.format.json {
        let mut record =
            json!({ "from": from.record, "to": to.record, "distance_ly": distance_ly });
        if let Some(Passage { years, ship_years, top_speed_c }) = passage {
            (record["years"], record["ship_years"]) = (years.into(), ship_years.into());
            record["top_speed_c"] = top_speed_c.into();
        }
        output::json_line(&mut out, &record)?;
    } else {
        write!(out, "{distance_ly:.2} ly from {} to {}", from.name, to.name)?;
        if from.is_rough || to.is_rough {
            write!(out, " {}", output::ROUGH_DISTANCE)?;
        }
        writeln!(out)?;
        if let Some(Passage { years, ship_years, top_speed_c }) = passage {
            let [home, aboard] =
                [years, ship_years].map(|years| duration(years * YEAR_DAYS * DAY_S));
            let top = args.accel.map(|_| {
                format!(
                    ", reaching {:.2}% of the speed of light",
                    (1e4 * top_speed_c).floor() / 100.0
                )
            });
            writeln!(out, "{home} at home, and {aboard} aboard{}", top.unwrap_or_default())?;
        }
    }
    Ok(out.flush()?)
}
