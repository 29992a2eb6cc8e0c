//! `tauceti find`

use std::io::Write;

use anyhow::Result;

use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, StarLines};
use super::progress;
use super::quantities::{gravities, light_years, number, temperatures, whole};
use super::real::RealArg;
use crate::galaxy::atlas::NameKey;
use crate::galaxy::{Error, Galaxy};
use crate::state::format;
use crate::system::{DEFAULT_RADIUS_LY, Filter, Search, WorldFilter};

#[derive(clap::Args)]
pub struct Args {
    /// Where to look from [default: the star at home]
    #[arg(long, value_name = "STAR", num_args = 1.., action = clap::ArgAction::Set)]
    near: Vec<String>,
    /// How far to look, in light years
    #[arg(long, value_name = "LY", default_value_t = DEFAULT_RADIUS_LY, value_parser = light_years, allow_negative_numbers = true)]
    radius: f64,
    /// How many stars to list
    #[arg(long, value_name = "K", default_value_t = 10, value_parser = whole::<usize>, allow_negative_numbers = true)]
    limit: usize,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Which stars")]
pub struct Terms {
    /// A spectral class or a part of one: G, G2V, KIII, giant, "white dwarf", "black hole"
    #[arg(long, value_name = "C")]
    class: Option<String>,
    /// An absolute magnitude of at most this. The Sun's is 4.8, and lower is brighter
    #[arg(long, value_name = "MAG", value_parser = number, allow_negative_numbers = true)]
    brighter_than: Option<f64>,
    /// With a planet or a moon that has seas, in the habitable zone
    #[arg(long)]
    habitable: bool,
    /// With a gas giant or an ice giant that has rings
    #[arg(long, alias = "ringed")]
    ringed_giant: bool,
    /// With a planet or a moon of this type: Earth-like, ocean, desert, ice, "gas giant"...
    #[arg(long, value_name = "TYPE", alias = "type")]
    world: Option<String>,
    /// That world's gravity in g: 0.8..1.2, ..0.5 or 2..
    #[arg(long, value_name = "RANGE", value_parser = gravities, allow_hyphen_values = true)]
    gravity: Option<[f64; 2]>,
    /// That world's temperature: 273..310 in kelvin, or 0..35C
    #[arg(long, value_name = "RANGE", value_parser = temperatures, allow_hyphen_values = true)]
    temperature: Option<[f64; 2]>,
    /// With a station
    #[arg(long)]
    station: bool,
    /// With a companion star
    #[arg(long)]
    binary: bool,
    /// Of this faction
    #[arg(long, value_name = "NAME")]
    faction: Option<String>,
    /// With this field, on the star or on one of its bodies
    #[arg(long, value_name = "NAME[=VALUE]")]
    field: Option<String>,
    #[command(flatten)]
    pub real: RealArg,
}

impl Terms {
    pub fn filter(&self, galaxy: &Galaxy) -> Result<Filter> {
        let magnitude =
            self.brighter_than.map(|limit| Error::check_range("magnitude", limit, -100.0, 100.0));
        let faction = self.faction.as_ref().map(|name| galaxy.faction_named(name));
        Ok(Filter {
            class: self.class.as_deref().map(str::parse).transpose()?,
            brighter_than: magnitude.transpose()?.map(|limit| limit as f32),
            habitable: self.habitable,
            ringed_giant: self.ringed_giant,
            wonder: None,
            world: WorldFilter {
                nature: self.world.as_deref().map(str::parse).transpose()?,
                gravity_g: self.gravity,
                temperature_k: self.temperature,
            },
            station: self.station,
            binary: self.binary,
            faction: faction.transpose()?.map(|roster| NameKey::of(&roster.faction.name)),
            field: self.field.as_deref().and_then(Filter::field_term),
        })
    }
}

pub fn run(args: Args) -> Result<()> {
    let charted = args.galaxy.charted()?;
    let filter = args.terms.filter(charted.galaxy())?;
    let centre = if args.near.is_empty() {
        charted.home_star()?
    } else {
        charted.stop(&args.near.join(" "))?
    };
    let search =
        Search { centre_ly: centre.position_ly, radius_ly: args.radius, filter, limit: args.limit };
    let galaxy = args.terms.real.view_of(charted.galaxy())?;
    let stars = search.run_with_progress(&galaxy, progress::bar("Searching"))?;

    let mut lines = StarLines::new(output::stdout(), args.format);
    stars.iter().try_for_each(|star| lines.write(&charted.record_from(&centre, star)))?;
    if stars.is_empty() && !args.format.json && !filter.can_match(&galaxy) {
        let star = if galaxy.is_only_real() { "real star" } else { "star anywhere" };
        writeln!(lines.out, "None: no {star} has {filter}.")?;
    } else if stars.len() < args.limit && !args.format.json {
        let (none, name) = (
            if stars.is_empty() { "None" } else { "No more" },
            charted.galaxy().usual_name(&centre),
        );
        writeln!(
            lines.out,
            "{none} within {} ly of {name}; --radius looks farther.",
            format::rounded(args.radius)
        )?;
    }
    Ok(lines.out.flush()?)
}
