//! The options that choose a galaxy, which every command takes.

use std::path::PathBuf;

use anyhow::Result;

use super::charted::{Charted, Destination};
use super::report;
use crate::galaxy::Settings;
use crate::logbook::{GalaxySource, Logbook, OpenGalaxy, PlaceLink};
use crate::system::units::{AU_KM, LY_KM};

#[derive(clap::Args)]
#[command(next_help_heading = "Galaxy")]
pub struct GalaxyArgs {
    /// A PNG, JPEG, WebP, BMP, GIF or TIFF picture, whiter where there are more stars; or the name of a galaxy that you have opened [default: the Milky Way]
    #[arg(long, value_name = "PICTURE")]
    galaxy: Option<PathBuf>,
    /// Another seed gives other stars and names in the same shape
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    /// The galaxy's width in light years [default: 50 a pixel]
    #[arg(long, value_name = "W", value_parser = number, allow_negative_numbers = true)]
    width_ly: Option<f64>,
    /// The disc's thickness in light years [default: a fiftieth of the width, at least 20]
    #[arg(long, value_name = "T", value_parser = number, allow_negative_numbers = true)]
    thickness_ly: Option<f64>,
    /// Darker holds more stars, as for ink on paper
    #[arg(long)]
    invert: bool,
    /// How many stars there are in all [default: 50,000 in a white sector]
    #[arg(long, value_name = "TOTAL", value_parser = number, allow_negative_numbers = true)]
    stars: Option<f64>,
}

impl GalaxyArgs {
    pub fn open(&self) -> Result<OpenGalaxy> {
        let open = with_problems_reported(self.source().open(&Logbook::of_user())?);
        if open.wants_inverting {
            report(
                "hint: the picture has a white border, and white is full of stars; for ink on paper add --invert",
            );
        }
        Ok(open)
    }

    pub fn charted(&self) -> Result<Charted> {
        Ok(Charted::leniently(self.open()?))
    }

    /// A copied place brings its own galaxy and options, unless they are given.
    pub fn charted_at(&self, place: &[String]) -> Result<(Charted, Option<Destination>)> {
        let text = place.join(" ");
        if !PlaceLink::is_in(&text) {
            let charted = self.charted()?;
            let destination =
                (!place.is_empty()).then(|| charted.destination(&text)).transpose()?;
            return Ok((charted, destination));
        }
        let (link, logbook): (PlaceLink, _) = (text.parse()?, Logbook::of_user());
        let open = match self.source() {
            source if !source.options().is_empty() => link.checked(source.open(&logbook)?)?,
            GalaxySource { picture: None, .. } => link.open(&logbook)?,
            GalaxySource { picture, .. } => {
                link.checked(GalaxySource { picture, ..link.source.clone() }.open(&logbook)?)?
            }
        };
        Ok((Charted::leniently(with_problems_reported(open)), Some(Destination::View(link.view))))
    }

    fn source(&self) -> GalaxySource {
        let Self { ref galaxy, seed, width_ly, thickness_ly, invert, stars } = *self;
        GalaxySource {
            picture: galaxy.clone(),
            invert,
            settings: Settings { seed, width_ly, thickness_ly, stars },
        }
    }
}

fn with_problems_reported(mut open: OpenGalaxy) -> OpenGalaxy {
    open.problems.drain(..).for_each(|problem| report(format_args!("{problem:#}")));
    open
}

/// A number of light years, or a length with its unit: "50 ly", "10pc", "5au", "20000km".
pub fn light_years(text: &str) -> Result<f64, &'static str> {
    const LY_PER_PARSEC: f64 = 3.261_563_777;
    let text = text.trim().to_lowercase();
    let units = [("ly", 1.0), ("pc", LY_PER_PARSEC), ("au", AU_KM / LY_KM), ("km", 1.0 / LY_KM)];
    let with_unit =
        units.into_iter().find_map(|(name, unit_ly)| Some((text.strip_suffix(name)?, unit_ly)));
    let (digits, unit_ly) = with_unit.unwrap_or((&text, 1.0));
    Ok(number(digits)? * unit_ly)
}

/// Reads "1e11", "100_000" and "100,000". "1,5" is refused, since that comma may be a decimal point.
pub fn number(text: &str) -> Result<f64, &'static str> {
    let whole_part = text.trim().split('.').next().unwrap_or_default();
    let groups_of_three = whole_part.split(',').skip(1).all(|group| group.len() == 3);
    if text.contains(',')
        && (!groups_of_three || whole_part.starts_with("0,") || !whole_part.contains(','))
    {
        return Err("a comma may only group thousands; write a fraction with a point, as in 1.5");
    }
    text.trim().replace([',', '_'], "").parse().or(Err("it is not a number"))
}
