//! `tauceti export`

use std::io::{IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::charted::Charted;
use super::galaxy_args::{GalaxyArgs, light_years};
use super::{output, progress, report, routes};
use crate::galaxy::{Ball, Error, MAX_RADIUS_LY, Place};
use crate::logbook::export::{Export, FileFormat, HUGE_STARS, Selection};
use crate::logbook::write_whole;
use crate::view::format;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Args {
    /// A rectangle of sectors, both corners included; or one sector
    #[arg(long, value_name = "X0,Y0:X1,Y1", group = "what", allow_hyphen_values = true)]
    sectors: Option<String>,
    /// The ball around a star
    #[arg(long, value_name = "STAR", num_args = 1.., group = "what", requires = "radius")]
    near: Vec<String>,
    /// Of that ball, in light years
    #[arg(long, value_name = "LY", requires = "near", value_parser = light_years, allow_negative_numbers = true)]
    radius: Option<f64>,
    /// Your bookmarks
    #[arg(long, group = "what")]
    bookmarks: bool,
    /// A route that you saved
    #[arg(long, value_name = "NAME", group = "what")]
    route: Option<String>,
    /// [default: by the file's extension, or else csv]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FileFormat>,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For a part that will be joined to another
    #[arg(long)]
    no_header: bool,
    /// Leave out your own names and notes
    #[arg(long)]
    no_notes: bool,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    let mut charted = args.galaxy.charted()?;
    let selection = selection(&args, &charted)?;
    let path = args.output.filter(|path| path.as_os_str() != "-");
    let by_extension = || FileFormat::from_str(path.as_ref()?.extension()?.to_str()?, true).ok();
    let format = args
        .format
        .or(args.json.then_some(FileFormat::Jsonl))
        .or_else(by_extension)
        .unwrap_or_default();
    if args.no_notes {
        charted.annotations.clear();
    }
    if !args.no_notes || args.bookmarks {
        charted.log.repaint_warning(charted.galaxy()).into_iter().for_each(report);
    }

    let expected = selection.count(charted.galaxy());
    if expected > HUGE_STARS {
        let size = format::bytes(expected * format.bytes_per_star());
        report(format_args!(
            "this is about {}, or {size}; Ctrl+C stops it",
            format::stars(expected)
        ));
    }
    let export = Export {
        galaxy: charted.galaxy(),
        annotations: &charted.annotations,
        format,
        has_header: !args.no_header,
        origin: charted.open.default_home(),
    };
    // A bar would be drawn among the stars.
    let mut bar =
        (path.is_some() || !std::io::stdout().is_terminal()).then(|| progress::bar("Exporting"));
    let report = |count| {
        bar.as_mut().map_or(ControlFlow::Continue(()), |bar| bar(count as f64 / expected as f64))
    };
    match path {
        Some(path) => write_whole(&path, |file| export.write(&selection, file, report).map(drop)),
        None => {
            let mut out = output::stdout();
            export.write(&selection, &mut out, report)?;
            Ok(out.flush()?)
        }
    }
}

fn selection(args: &Args, charted: &Charted) -> Result<Selection> {
    let galaxy = charted.galaxy();
    Ok(if let Some(range) = &args.sectors {
        let corner = |text: &str| match galaxy.exact_place(text)? {
            Some(Place::Sector(id)) => Ok(id),
            _ => None.with_context(|| {
                format!("{range:?} is not a range of sectors: write it as X0,Y0:X1,Y1")
            }),
        };
        let (one, other) = range.split_once(':').unwrap_or((range, range));
        Selection::Sectors([corner(one)?, corner(other)?])
    } else if let Some(radius_ly) = args.radius {
        Error::check_range("radius in ly", radius_ly, 1e-6, MAX_RADIUS_LY)?;
        Selection::Ball(Ball {
            centre_ly: charted.stop(&args.near.join(" "))?.position_ly,
            radius_ly,
        })
    } else if let Some(name) = &args.route {
        Selection::Stars(routes::saved(charted, name)?.1.stars)
    } else {
        Selection::Stars(charted.log.bookmarked(galaxy))
    })
}
