//! The options that choose a galaxy, which every command takes.

use std::path::PathBuf;

use anyhow::Result;

use super::report;
use crate::galaxy::Settings;
use crate::logbook::{GalaxySource, OpenGalaxy};

#[derive(clap::Args)]
#[command(next_help_heading = "Galaxy")]
pub struct GalaxyArgs {
    /// A PNG, JPEG, WebP, BMP, GIF or TIFF picture, whiter where there are more stars [default: the Milky Way]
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
    pub fn open(self) -> Result<OpenGalaxy> {
        let Self { galaxy: picture, seed, width_ly, thickness_ly, invert, stars } = self;
        let settings = Settings { seed, width_ly, thickness_ly, stars };
        let open = GalaxySource { picture, invert, settings }.open()?;
        if open.wants_inverting {
            report(
                "hint: the picture has a white border, and white is full of stars; for ink on paper add --invert",
            );
        }
        Ok(open)
    }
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
