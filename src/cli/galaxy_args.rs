//! The options that choose a galaxy, which every command takes.

use std::path::PathBuf;

use anyhow::Result;

use super::charted::{Charted, Destination};
use super::quantities::{light_years, number, whole};
use super::report;
use crate::galaxy::Settings;
use crate::logbook::{Disclosure, GalaxySource, Logbook, OpenGalaxy, PlaceLink};

#[derive(clap::Args)]
#[command(next_help_heading = "Galaxy")]
pub struct GalaxyArgs {
    /// A PNG, JPEG, WebP, BMP, GIF or TIFF picture, whiter where there are more stars; a shared .tauceti file; or the name of a galaxy that you have opened [default: the Milky Way]
    #[arg(long, value_name = "PICTURE")]
    galaxy: Option<PathBuf>,
    /// Another seed gives other stars and names in the same shape
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<u64>, allow_negative_numbers = true)]
    seed: u64,
    /// The galaxy's width in light years [default: 50 a pixel]
    #[arg(long, value_name = "W", value_parser = light_years, allow_negative_numbers = true)]
    width_ly: Option<f64>,
    /// The thickness in light years of the disc's dense middle, outside which stars thin out [default: a fiftieth of the width, at least 20]
    #[arg(long, value_name = "T", value_parser = light_years, allow_negative_numbers = true)]
    thickness_ly: Option<f64>,
    /// Darker holds more stars, as for ink on paper
    #[arg(long)]
    invert: bool,
    /// How many stars there are in all [default: 50,000 in a white sector]
    #[arg(long, value_name = "TOTAL", value_parser = number, allow_negative_numbers = true)]
    stars: Option<f64>,
    /// See the atlas's secrets, and put them in whatever is written [default: the players' galaxy]
    #[arg(long)]
    secrets: bool,
}

impl GalaxyArgs {
    pub fn open(&self) -> Result<OpenGalaxy> {
        let open = with_warnings_reported(self.source().open(&Logbook::of_user())?);
        if open.wants_inverting {
            report(
                "hint: the picture has a white border, and white is full of stars; for ink on paper add --invert",
            );
        }
        Ok(open)
    }

    pub fn charted(&self) -> Result<Charted> {
        Ok(Charted::leniently(self.open()?, self.disclosure()))
    }

    pub fn disclosure(&self) -> Disclosure {
        Disclosure { secrets: self.secrets, ..Disclosure::NOTES }
    }

    /// A copied place brings its own galaxy and options, unless they are given.
    pub fn charted_at(&self, place: &[String]) -> Result<(Charted, Option<Destination>)> {
        let text = PlaceLink::target_of(&place.join(" ")).into_owned();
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
        Ok((
            Charted::leniently(with_warnings_reported(open), self.disclosure()),
            Some(Destination::View(link.view)),
        ))
    }

    pub fn source(&self) -> GalaxySource {
        let Self { ref galaxy, seed, width_ly, thickness_ly, invert, stars, .. } = *self;
        GalaxySource {
            picture: galaxy.clone(),
            invert,
            settings: Settings { seed, width_ly, thickness_ly, stars },
        }
    }
}

fn with_warnings_reported(mut open: OpenGalaxy) -> OpenGalaxy {
    open.warnings.drain(..).for_each(report);
    open
}
