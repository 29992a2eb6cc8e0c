//! `tauceti chart` and `tauceti gazetteer`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::charted::Charted;
use super::disclosure::DisclosureArgs;
use super::galaxy_args::GalaxyArgs;
use super::quantities::light_years;
use super::{AlreadyReported, export, output, progress};
use crate::app::write_whole;
use crate::logbook::Disclosure;
use crate::logbook::export::Selection;
use crate::state::format;
use crate::system::{Filter, Search};
use crate::ui::handouts::{Markup, Paper, Region};

/// With `--near` and no radius.
const USUAL_STARS: usize = 100;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what"))]
pub struct Args {
    /// A chart is .svg or .pdf, and a gazetteer .html or .md
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A rectangle of sectors, both corners included [default: the whole galaxy]
    #[arg(long, value_name = "X0,Y0:X1,Y1", group = "what", allow_hyphen_values = true)]
    sectors: Option<String>,
    /// The stars around a star
    #[arg(long, value_name = "STAR", num_args = 1.., action = clap::ArgAction::Set, group = "what")]
    near: Vec<String>,
    /// How far around it, in light years [default: as far as 100 stars]
    #[arg(long, value_name = "LY", requires = "near", value_parser = light_years, allow_negative_numbers = true)]
    radius: Option<f64>,
    /// Only the stars that your atlas says something of
    #[arg(long, group = "what")]
    written: bool,
    #[command(flatten)]
    disclosure: DisclosureArgs,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(clap::Args)]
pub struct ChartArgs {
    /// The size of a page
    #[arg(long, value_enum, ignore_case = true, default_value_t = PaperArg::A4)]
    paper: PaperArg,
    #[command(flatten)]
    rest: Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperArg {
    A4,
    A3,
    Letter,
}

pub fn chart(ChartArgs { paper, rest: args }: ChartArgs) -> Result<()> {
    let paper = [Paper::A4, Paper::A3, Paper::Letter][paper as usize];
    match args.extension().as_str() {
        "svg" => args.write(|region, file| region.write_svg(paper, file)),
        "pdf" => args.write(|region, file| region.write_pdf(paper, file)),
        _ => {
            bail!("a chart is SVG or PDF, so {} should end in .svg or .pdf", args.output.display())
        }
    }
}

pub fn gazetteer(args: &Args) -> Result<()> {
    let markup = match args.extension().as_str() {
        "html" | "htm" => Markup::Html,
        "md" | "markdown" => Markup::Markdown,
        _ => bail!(
            "a gazetteer is HTML or Markdown, so {} should end in .html or .md",
            args.output.display()
        ),
    };
    args.write(|region, file| region.write_gazetteer(markup, file, progress::bar("Writing")))
}

impl Args {
    fn extension(&self) -> String {
        self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    fn write(
        &self,
        fill: impl FnOnce(&Region<'_>, &mut dyn std::io::Write) -> Result<()>,
    ) -> Result<()> {
        let charted = self.galaxy.charted()?;
        if !charted.was_log_sound {
            return Err(AlreadyReported.into());
        }
        let galaxy = charted.galaxy_with(self.disclosure.or(Disclosure::PUBLIC));
        let region = Region::new(&galaxy, &self.selection(&charted)?, &charted.open.title())?;
        write_whole(&self.output, |file| fill(&region, file))?;
        output::say(format_args!(
            "Wrote {} to {}",
            format::stars(region.count() as u64),
            self.output.display()
        ))
    }

    fn selection(&self, charted: &Charted) -> Result<Selection> {
        let galaxy = charted.galaxy();
        Ok(match (&self.sectors, self.radius) {
            (Some(range), _) => export::sectors(charted, range)?,
            (_, Some(radius_ly)) => export::ball(charted, &self.near, radius_ly)?,
            _ if self.written => {
                let stars = galaxy.authored_stars();
                Selection::Stars(stars.chain(galaxy.lanes().flat_map(|(_, ends)| ends)).collect())
            }
            _ if self.near.is_empty() => Selection::whole(galaxy),
            _ => {
                let search =
                    Search::new(charted.stop(&self.near.join(" "))?.position_ly, Filter::default());
                Selection::Stars(
                    Search { limit: USUAL_STARS, radius_ly: 1e6, ..search }.run(galaxy)?,
                )
            }
        })
    }
}
