//! `tauceti eclipses`

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::output::{self, Format};
use crate::app::WALL_CLOCK;
use crate::state::{date, format};
use crate::system::units::{DAY_S, YEAR_DAYS};
use crate::system::{Date, Eclipse};

const DEFAULT_SPAN_S: f64 = 5.0 * YEAR_DAYS * DAY_S;

#[derive(clap::Args)]
pub struct Args {
    /// In ISO 8601, from -2999 to 3000, as 2024 or 2024-04-08 [default: now]
    #[arg(long, value_name = "DATE", allow_hyphen_values = true)]
    from: Option<String>,
    /// The last day, month or year to include [default: five years on]
    #[arg(long, value_name = "DATE", allow_hyphen_values = true)]
    to: Option<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Record {
    kind: String,
    r#type: String,
    greatest: String,
    magnitude: f64,
    duration_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lat_deg: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lon_deg: Option<f64>,
}

pub fn run(args: &Args) -> Result<()> {
    let from = date::given_or_now(args.from.as_deref(), WALL_CLOCK).context("--from")?;
    let to = match &args.to {
        Some(text) => date::parse(text, WALL_CLOCK).context("--to")?,
        None => from.plus_seconds(DEFAULT_SPAN_S),
    };
    let end = args.to.as_deref().map_or(to, |text| date::end_of(text, to));
    ensure!(from <= end, "--to, {}, is before --from, {}", date::written(to), date::written(from));
    let is_in_range = |date: Date| date <= end && date <= date::LATEST;
    let mut eclipses =
        Eclipse::after(from).take_while(|eclipse| is_in_range(eclipse.greatest)).peekable();

    let mut out = output::stdout();
    if args.format.json {
        eclipses.try_for_each(|eclipse| output::json_line(&mut out, &Record::new(&eclipse)))?;
    } else if eclipses.peek().is_none() {
        writeln!(out, "No eclipse from {} to {}.", date::written(from), date::written(end))?;
    } else {
        write_table(&mut out, eclipses)?;
    }
    Ok(out.flush()?)
}

impl Record {
    fn new(eclipse: &Eclipse) -> Self {
        let site = eclipse.is_central.then_some(eclipse.site);
        Self {
            kind: eclipse.kind.to_string(),
            r#type: eclipse.depth.to_string(),
            greatest: date::iso(eclipse.greatest),
            magnitude: eclipse.magnitude,
            duration_s: eclipse.duration_s,
            lat_deg: site.map(|site| site.latitude_deg),
            lon_deg: site.map(|site| site.longitude_deg),
        }
    }
}

fn write_table(out: &mut impl Write, eclipses: impl Iterator<Item = Eclipse>) -> io::Result<()> {
    let mut row = |[greatest, name, magnitude, lasts, site]: [&str; 5]| {
        writeln!(out, "{greatest:<18} {name:<16} {magnitude:>9} {lasts:>13}  {site}")
    };
    row(["Greatest (UT)", "Eclipse", "Magnitude", "Lasts", "Best from (--site)"])?;
    for eclipse in eclipses {
        row([
            &date::written(eclipse.greatest),
            &format!("{} {}", eclipse.depth, eclipse.kind),
            &format!("{:.3}", eclipse.magnitude),
            &eclipse.duration_s.map(format::minutes_and_seconds).unwrap_or_default(),
            &format!("{:.2},{:.2}", eclipse.site.latitude_deg, eclipse.site.longitude_deg),
        ])?;
    }
    Ok(())
}
