//! `tauceti export`

use std::io::{IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::charted::Charted;
use super::disclosure::DisclosureArgs;
use super::galaxy_args::GalaxyArgs;
use super::quantities::light_years;
use super::real::RealArg;
use super::{AlreadyReported, output, progress, report, routes};
use crate::app::write_whole;
use crate::galaxy::{Ball, Error, MAX_RADIUS_LY, Place};
use crate::logbook::export::{Export, FileFormat, HUGE_STARS, Selection, repaint_warning};
use crate::logbook::{Disclosure, Log};
use crate::state::format;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Args {
    /// A rectangle of sectors, both corners included; or one sector
    #[arg(long, value_name = "X0,Y0:X1,Y1", group = "what", allow_hyphen_values = true)]
    sectors: Option<String>,
    /// The ball around a star
    #[arg(long, value_name = "STAR", num_args = 1.., action = clap::ArgAction::Set, group = "what", requires = "radius")]
    near: Vec<String>,
    /// Of that ball, in light years
    #[arg(long, value_name = "LY", requires = "near", value_parser = light_years, allow_negative_numbers = true)]
    radius: Option<f64>,
    /// Your bookmarks, with their notes, as a backup
    #[arg(long, group = "what")]
    bookmarks: bool,
    /// A route that you saved
    #[arg(long, value_name = "NAME", group = "what")]
    route: Option<String>,
    /// [default: by the file's extension; csv if it has none]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatArg>,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List each star's planets, moons, companions and stations too, one to a line
    #[arg(long)]
    bodies: bool,
    /// For a part that will be joined to another
    #[arg(long)]
    no_header: bool,
    #[command(flatten)]
    real: RealArg,
    #[command(flatten)]
    disclosure: DisclosureArgs,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatArg {
    /// A table with one header row
    Csv,
    /// The same, with tabs between the cells
    #[value(alias = "tab")]
    Tsv,
    /// JSON Lines: one object a star
    #[value(alias = "json", alias = "ndjson")]
    Jsonl,
    /// A star catalogue for Celestia
    Stc,
}

impl From<FormatArg> for FileFormat {
    fn from(format: FormatArg) -> Self {
        match format {
            FormatArg::Csv => Self::Csv,
            FormatArg::Tsv => Self::Tsv,
            FormatArg::Jsonl => Self::Jsonl,
            FormatArg::Stc => Self::Stc,
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let path = args.output.as_deref().filter(|path| path.as_os_str() != "-");
    let format = args.format.map(FileFormat::from).or(args.json.then_some(FileFormat::Jsonl));
    let format = format.map_or_else(|| format_of(path), Ok)?;
    ensure!(!args.bodies || format != FileFormat::Stc, "--bodies goes with csv, tsv or jsonl");
    let charted = args.galaxy.charted()?;
    let disclosure =
        args.disclosure.or(if args.bookmarks { Disclosure::NOTES } else { Disclosure::PUBLIC });
    if !charted.was_log_sound && (args.bookmarks || disclosure.notes) {
        // What was wrong with it has been said.
        return Err(AlreadyReported.into());
    }
    if args.bookmarks && !charted.log.has_bookmarks() {
        check_no_backup_at(path, &charted)?;
    }
    let (selection, galaxy) = (selection(&args, &charted)?, charted.galaxy_with(disclosure));
    repaint_warning(&galaxy)
        .filter(|_| args.bookmarks || disclosure.writing)
        .into_iter()
        .for_each(report);
    if args.bookmarks
        && charted.whole_log.atlas.bookmarks().len() > charted.log.atlas.bookmarks().len()
    {
        report("the bookmarks of secret stars are left out; --secrets includes them");
    }

    let galaxy = args.real.view_of(&galaxy)?;
    let selection = if galaxy.is_only_real() { selection.only_real() } else { selection };
    let expected = selection.count(&galaxy);
    if expected > HUGE_STARS {
        let size = format::bytes(expected * format.bytes_per_star(args.bodies));
        report(format_args!(
            "this is about {}, or {size}; Ctrl+C stops it",
            format::stars(expected)
        ));
    }
    let export = Export {
        galaxy: &galaxy,
        lists_bodies: args.bodies,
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
        Some(path) => write_whole(path, |file| export.write(&selection, file, report).map(drop)),
        None => {
            let mut out = output::stdout();
            export.write(&selection, &mut out, report)?;
            Ok(out.flush()?)
        }
    }
}

/// An extension that names another format is refused, since the file would not open as that.
fn format_of(path: Option<&Path>) -> Result<FileFormat> {
    let extension = path.and_then(Path::extension).unwrap_or_default().to_string_lossy();
    let names_no_format = !extension.contains(char::is_alphabetic)
        || ["txt", "dat", "out", "tmp", "bak", "part"].contains(&extension.to_lowercase().as_str());
    FormatArg::from_str(&extension, true).ok().map(FileFormat::from).or(names_no_format.then_some(FileFormat::Csv)).with_context(|| {
        format!("cannot write .{extension} files: end the name in .csv, which spreadsheets open, .tsv, .jsonl or .stc, or give --format")
    })
}

/// An empty log is more often the wrong galaxy's, or a lost one, than one that was meant to be empty.
fn check_no_backup_at(path: Option<&Path>, charted: &Charted) -> Result<()> {
    let has_contents =
        |path: &&Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let Some(path) = path.filter(has_contents) else { return Ok(()) };
    let suggestion = charted.open.suggest_other(Log::has_bookmarks);
    let suggestion = suggestion.map(|other| format!(". {other}")).unwrap_or_default();
    bail!("this galaxy has no bookmarks, so {} is left as it was{suggestion}", path.display())
}

fn selection(args: &Args, charted: &Charted) -> Result<Selection> {
    Ok(if let Some(range) = &args.sectors {
        sectors(charted, range)?
    } else if let Some(radius_ly) = args.radius {
        ball(charted, &args.near, radius_ly)?
    } else if let Some(name) = &args.route {
        Selection::Stars(routes::saved(charted, name)?.1.stars)
    } else {
        Selection::bookmarks(charted.galaxy())
    })
}

pub fn sectors(charted: &Charted, range: &str) -> Result<Selection> {
    let corner = |text: &str| match charted.open.galaxy.exact_place(text)? {
        Some(Place::Sector(id)) => Ok(id),
        _ => None.with_context(|| {
            format!("{range:?} is not a range of sectors: write it as X0,Y0:X1,Y1")
        }),
    };
    let (one, other) = range.split_once(':').unwrap_or((range, range));
    Ok(Selection::Sectors([corner(one)?, corner(other)?]))
}

pub fn ball(charted: &Charted, near: &[String], radius_ly: f64) -> Result<Selection> {
    Error::check_range("radius in ly", radius_ly, 1e-6, MAX_RADIUS_LY)?;
    Ok(Selection::Ball(Ball { centre_ly: charted.stop(&near.join(" "))?.position_ly, radius_ly }))
}
