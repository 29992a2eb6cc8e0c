//! `tauceti sky`

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use super::lookup::{self, Printer};
use super::output::{self, Format, NAME_WIDTH};
use crate::app::WALL_CLOCK;
use crate::galaxy::{Place, StarId};
use crate::logbook::Named;
use crate::state::date;
use crate::state::format::length;
use crate::system::units::LY_KM;
use crate::system::{Site, System, Vantage, equatorial_deg};

#[derive(clap::Args)]
pub struct Args {
    /// Stars, bodies, nebulae, galaxies or constellations; `-` reads one a line from stdin
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// The body or the star to look from, or a named place on a body [default: the Earth; elsewhere, home]
    #[arg(long, value_name = "NAME", num_args = 1.., action = clap::ArgAction::Set)]
    from: Vec<String>,
    /// Stand on it, at a latitude north and a longitude east in degrees, or at a named place [default: its centre]
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    site: Option<String>,
    /// In ISO 8601, from -2999 to 3000, as 2026-12-31 or 2026-12-31T18:30+01:00 [default: now]
    #[arg(long, allow_hyphen_values = true)]
    date: Option<String>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Serialize)]
struct SkyRecord {
    name: String,
    kind: String,
    id: Option<StarId>,
    ra_deg: f64,
    dec_deg: f64,
    distance_ly: Option<f64>,
    magnitude: Option<f64>,
    #[serde(flatten)]
    local: Option<LocalRecord>,
}

#[derive(Serialize)]
struct LocalRecord {
    altitude_deg: f64,
    azimuth_deg: f64,
    site_height_km: f64,
}

pub fn run(args: Args) -> Result<()> {
    let date = date::given_or_now(args.date.as_deref(), WALL_CLOCK)?;
    let charted = args.galaxy.charted()?;
    let (system, index, site) = standpoint(&charted, &args)?;
    let body = &system.bodies[index];
    let vantage = match site {
        None => Vantage::at_centre(&system, index, date),
        Some(site) => Vantage::on_ground(&system, index, site, date).with_context(|| {
            format!("{} has no ground to stand on: choose a solid world with --from", body.name)
        })?,
    };
    let mut sightings = Sightings {
        charted: &charted,
        vantage,
        centre: site.is_none().then(|| Named::in_system(&system, index)),
        site_height_km: site.and_then(|site| site.height_km(body)),
        format: args.format,
        out: output::stdout(),
        needs_heading: true,
    };
    lookup::print_each(&charted, &args.names, &mut sightings)
}

/// The system, the body and any site on it.
fn standpoint(charted: &Charted, args: &Args) -> Result<(System, usize, Option<Site>)> {
    let galaxy = charted.galaxy();
    let from = match args.from.join(" ").as_str() {
        "" if galaxy.sol().is_some() => None,
        "" => Some(Named::Star(charted.home_star()?)),
        text => Some(charted.object(text)?),
    };
    let (system, index) = match &from {
        None => galaxy.find_body("Earth")?.context("this galaxy has no Earth")?,
        Some(named) => match named.body() {
            Some(body) => (System::of(galaxy, &body.star), body.index),
            None => (System::of(galaxy, &charted.star_for(named)?), 0),
        },
    };
    let site = args.site.as_deref().map(|text| system.site_named(index, text)).transpose()?;
    let of_feature =
        if let Some(Named::Feature(_, feature)) = from { Some(feature.site) } else { None };
    ensure!(site.and(of_feature).is_none(), "--from names a place already, so leave out --site");
    Ok((system, index, site.or(of_feature)))
}

struct Sightings<'a, W> {
    charted: &'a Charted,
    vantage: Vantage<'a>,
    /// What the eye is at the centre of.
    centre: Option<Named>,
    site_height_km: Option<f64>,
    format: Format,
    out: W,
    needs_heading: bool,
}

impl<W: Write> Printer for Sightings<'_, W> {
    type Found = SkyRecord;

    fn find(&self, text: &str) -> Result<SkyRecord> {
        let (galaxy, named) = (self.charted.galaxy(), self.charted.object(text)?);
        let sighting = named.sighting(galaxy, &self.vantage);
        ensure!(
            self.centre.as_ref() != Some(&named)
                && sighting.direction.is_finite()
                && sighting.distance_ly > 0.0,
            "{:?} is where the sky is seen from: look from elsewhere with --from",
            text.trim()
        );
        let [ra_deg, dec_deg] = equatorial_deg(sighting.direction);
        let is_constellation = matches!(named, Named::Constellation(..));
        let horizontal = self.vantage.horizontal(sighting.direction);
        Ok(SkyRecord {
            name: named.name(galaxy),
            kind: named.kind(),
            id: match named.place() {
                Place::Star(star) if !is_constellation => Some(star.id),
                _ => None,
            },
            ra_deg,
            dec_deg,
            distance_ly: Some(sighting.distance_ly).filter(|_| !is_constellation),
            magnitude: sighting.magnitude,
            local: horizontal.zip(self.site_height_km).map(|(angles, site_height_km)| {
                LocalRecord {
                    altitude_deg: angles.altitude_deg,
                    azimuth_deg: angles.azimuth_deg,
                    site_height_km,
                }
            }),
        })
    }

    fn print(&mut self, record: &SkyRecord) -> io::Result<()> {
        if self.format.json {
            return output::json_line(&mut self.out, record);
        }
        if std::mem::take(&mut self.needs_heading) {
            let local = record.local.as_ref().map(|_| ["Altitude", "Azimuth"].map(String::from));
            self.row(["Name", "Kind", "RA (J2000)", "Dec", "Distance", "Mag"], local)?;
        }
        let ([hours, minutes, seconds], [degrees, arcminutes, arcseconds]) =
            (sexagesimal(record.ra_deg / 15.0), sexagesimal(record.dec_deg.abs()));
        let sign = if record.dec_deg < 0.0 { '-' } else { '+' };
        let cells = [
            &record.name,
            &record.kind,
            &format!("{:02}h {minutes:02}m {seconds:02}s", hours % 24),
            &format!("{sign}{degrees:02}° {arcminutes:02}' {arcseconds:02}\""),
            &record.distance_ly.map(|ly| length(ly * LY_KM)).unwrap_or_default(),
            &record.magnitude.map(tenths).unwrap_or_default(),
        ];
        let angles = |local: &LocalRecord| {
            [local.altitude_deg, local.azimuth_deg].map(|angle| format!("{angle:.2}°"))
        };
        self.row(cells.map(String::as_str), record.local.as_ref().map(angles))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W: Write> Sightings<'_, W> {
    fn row(&mut self, cells: [&str; 6], local: Option<[String; 2]>) -> io::Result<()> {
        let [name, kind, ra, dec, distance, magnitude] = cells;
        let local = local.map(|[altitude, azimuth]| format!("{altitude:>9} {azimuth:>8}"));
        let line = format!(
            "{name:<NAME_WIDTH$} {kind:<18} {ra:<12} {dec:<12} {distance:>14} {magnitude:>6} {}",
            local.unwrap_or_default()
        );
        writeln!(self.out, "{}", line.trim_end())
    }
}

/// Adding zero turns -0.0 into 0.0.
fn tenths(value: f64) -> String {
    format!("{:.1}", (10.0 * value).round() / 10.0 + 0.0)
}

/// Wholes, minutes and seconds, rounded together so that none is 60.
fn sexagesimal(value: f64) -> [u32; 3] {
    let seconds = (value * 3600.0).round() as u32;
    [seconds / 3600, seconds / 60 % 60, seconds % 60]
}
