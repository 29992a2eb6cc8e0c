//! `tauceti fly`

use std::io::Write;

use anyhow::{Context, Result};
use serde::Serialize;

use super::galaxy_args::GalaxyArgs;
use super::map;
use super::output::{self, Format};
use super::quantities::number;
use crate::app::Opening;
use crate::app::WALL_CLOCK;
use crate::flight::{Event, Flight, Goal, MOST_WARP, TANK_KM_S, Wreck};
use crate::galaxy::Error;
use crate::state::{date, format};
use crate::system::System;

const FRAME_S: f64 = 1.0 / 60.0;

#[derive(clap::Args)]
pub struct Args {
    /// With no window: start in a low orbit of this body, or docked at this station
    #[arg(long, value_name = "BODY", num_args = 1.., action = clap::ArgAction::Set, requires = "to")]
    from: Vec<String>,
    /// The body that the autopilot flies to
    #[arg(long, value_name = "BODY", num_args = 1.., action = clap::ArgAction::Set, requires = "from")]
    to: Vec<String>,
    /// Land there, or dock, instead of entering an orbit
    #[arg(long, requires = "to")]
    land: bool,
    /// Land at a latitude north and a longitude east in degrees, or at a named place
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true, requires = "to")]
    site: Option<String>,
    /// The star that both belong to [default: home]
    #[arg(long, value_name = "STAR", num_args = 1.., action = clap::ArgAction::Set, requires = "to")]
    at: Vec<String>,
    /// When to set out, in ISO 8601 [default: now]
    #[arg(long, allow_hyphen_values = true, requires = "to")]
    date: Option<String>,
    /// The time warp, from 1 to 100000. It changes no outcome [default: 100000]
    #[arg(long, value_name = "N", value_parser = number, allow_negative_numbers = true, requires = "to")]
    warp: Option<f64>,
    /// The fuel to start with, in km/s [default: a full tank of 30000]
    #[arg(long, value_name = "KM/S", value_parser = number, allow_negative_numbers = true, requires = "to")]
    fuel: Option<f64>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Serialize)]
struct Trip<'a> {
    outcome: &'static str,
    body: &'a str,
    elapsed_s: f64,
    delta_v_km_s: f64,
    touchdown_m_s: Option<f64>,
    lat_deg: Option<f64>,
    lon_deg: Option<f64>,
}

pub fn run(args: Args) -> Result<()> {
    if args.to.is_empty() {
        return map::open_window(
            map::Args { place: Vec::new(), galaxy: args.galaxy },
            Opening::Cockpit,
        );
    }
    let warp = Error::check_range("warp", args.warp.unwrap_or(MOST_WARP), 1.0, MOST_WARP)?;
    let fuel_km_s =
        Error::check_range("fuel in km/s", args.fuel.unwrap_or(TANK_KM_S), 0.0, TANK_KM_S)?;
    let date = date::given_or_now(args.date.as_deref(), WALL_CLOCK)?;
    let charted = args.galaxy.charted()?;
    let galaxy = charted.galaxy();
    let star =
        if args.at.is_empty() { charted.home_star()? } else { charted.stop(&args.at.join(" "))? };
    let system = System::of(galaxy, &star);
    let [from, to] = [&args.from, &args.to].map(|words| charted.body(&system, &words.join(" ")));
    let (from, to) = (from?, to?);

    let site = args.site.as_deref().map(|text| system.site_named(to, text)).transpose()?;

    let mut flight = Flight::new(system, from, date);
    flight.set_fuel(fuel_km_s);
    let plan = match site {
        Some(site) => flight.land_at(to, site),
        None => flight.engage(if args.land { Goal::Land } else { Goal::Orbit }, to),
    };
    let plan = plan.context("the autopilot refuses")?;
    let event = std::iter::repeat_with(|| flight.advance(warp * FRAME_S))
        .flatten()
        .next()
        .expect("the frames never end");
    let (outcome, body, touchdown_m_s) = match event {
        Event::InOrbit(body) => ("orbit", body, None),
        Event::Landed { body, speed_m_s } | Event::Docked { station: body, speed_m_s } => {
            ("landed", body, Some(speed_m_s))
        }
        Event::Crashed { body, wreck: Wreck::Struck { speed_m_s } } => {
            ("crashed", body, Some(speed_m_s))
        }
        Event::Crashed { body, .. } => ("crashed", body, None),
        Event::OutOfFuel => ("out_of_fuel", flight.pose().body, None),
    };
    let trip = Trip {
        outcome,
        body: &flight.space().body(body).name,
        elapsed_s: flight.ship().time_s - plan.began_s,
        delta_v_km_s: flight.burnt_km_s(),
        touchdown_m_s,
        lat_deg: flight.site().map(|site| site.latitude_deg),
        lon_deg: flight.site().map(|site| site.longitude_deg),
    };
    let mut out = output::stdout();
    if args.format.json {
        output::json_line(&mut out, &trip)?;
    } else {
        writeln!(out, "{}", trip.in_words(flight.space().is_station(body)))?;
    }
    Ok(out.flush()?)
}

impl Trip<'_> {
    fn in_words(&self, is_station: bool) -> String {
        let outcome = match (self.outcome, is_station) {
            ("orbit", false) => "In orbit of",
            ("orbit", true) => "Alongside",
            ("landed", false) => "Landed on",
            ("landed", true) => "Docked at",
            ("crashed", _) => "Crashed at",
            _ => "Out of fuel near",
        };
        let touch =
            self.touchdown_m_s.map(|speed| format!(" at {speed:.1} m/s")).unwrap_or_default();
        let (time, fuel) = (format::duration(self.elapsed_s), format::speed(self.delta_v_km_s));
        format!("{outcome} {}{touch} after {time}, for {fuel} of fuel", self.body)
    }
}
