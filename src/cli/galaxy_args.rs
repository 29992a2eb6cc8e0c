//! The options that choose a galaxy, which every command takes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::charted::{Charted, Destination};
use super::quantities::{light_years, number, whole};
use super::report;
use crate::galaxy::Settings;
use crate::logbook::{
    Disclosure, GalaxySource, Logbook, OpenGalaxy, PlaceLink, TOUR_EXTENSION, Tour, find_named,
};
use crate::state::built_in_tours;
use crate::system;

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

    /// As [`Charted::about`].
    pub fn charted_about(&self, words: &[String], radius_ly: Option<f64>) -> Result<Charted> {
        Ok(Charted::about(self.open()?, self.disclosure(), &words.join(" "), radius_ly))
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
        let link: PlaceLink = text.parse()?;
        Ok((self.charted_for(&link)?, Some(Destination::View(link.view))))
    }

    /// A tour by its name, its file or its link. The last two bring their own galaxy, as a copied place does.
    pub fn charted_tour(&self, text: &str) -> Result<(Charted, Tour)> {
        let (target, path) = (PlaceLink::target_of(text), Path::new(text));
        let link: PlaceLink = if PlaceLink::is_in(&target) {
            target.parse()?
        } else {
            let charted = self.charted()?;
            let own = find_named(&charted.log.tours, text, |tour| &tour.name).cloned();
            let built_in = || {
                find_named(
                    &built_in_tours(charted.galaxy(), system::fingerprint(charted.galaxy())),
                    text,
                    |tour| &tour.name,
                )
                .cloned()
            };
            match own.or_else(built_in) {
                Some(tour) => return Ok((charted, tour)),
                None if path.is_file()
                    || path.extension().is_some_and(|it| it == TOUR_EXTENSION) =>
                {
                    Logbook::of_user().read_tour(path)?
                }
                None => bail!("there is no tour {text:?}; `tauceti tour list` names them"),
            }
        };
        let tour = link.tour.as_deref().context("that is a link to one place, and has no tour")?;
        Ok((self.charted_for(&link)?, tour.clone()))
    }

    fn charted_for(&self, link: &PlaceLink) -> Result<Charted> {
        let logbook = Logbook::of_user();
        let open = match self.source() {
            source if !source.options().is_empty() => link.checked(source.open(&logbook)?)?,
            GalaxySource { picture: None, .. } => link.open(&logbook)?,
            GalaxySource { picture, .. } => {
                link.checked(GalaxySource { picture, ..link.source.clone() }.open(&logbook)?)?
            }
        };
        Ok(Charted::leniently(with_warnings_reported(open), self.disclosure()))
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
