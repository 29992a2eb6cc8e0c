//! `tauceti galaxy`

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Args, Entry, confirm, print};
use crate::cli::output::{self, NAME_WIDTH};
use crate::cli::report;
use crate::logbook::{KeptGalaxy, Logbook};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List your galaxies, the last opened first. `--galaxy NAME` reopens one
    List,
    /// Keep the one given with --galaxy, as the window and the logbook's commands do
    Add,
    /// Give one another name
    Rename { old: String, new: String },
    /// Make the picture given with --galaxy a repainting of one, so that its log carries over
    Repaint { name: String },
}

pub fn run(args: Args<Command>) -> Result<()> {
    let logbook = Logbook::of_user();
    match &args.command {
        Command::List => {
            let (galaxies, problems) = logbook.galaxies();
            problems.iter().for_each(|problem| report(format_args!("{problem:#}")));
            let entry = |kept: &KeptGalaxy| {
                let (source, name, folder) =
                    (kept.source(), &kept.name, kept.folder(&logbook).display().to_string());
                let (options, picture) =
                    (source.options(), source.picture.map(|path| path.display().to_string()));
                Entry {
                    columns: output::printable(&format!(
                        "{name:<NAME_WIDTH$} {}  {} {options}",
                        kept.fingerprint(),
                        picture.as_deref().unwrap_or("built in")
                    )),
                    fields: json!({ "name": name, "fingerprint": kept.fingerprint(), "picture": picture, "options": options, "folder": folder }),
                    changed: false,
                }
            };
            print(
                args.format,
                galaxies.iter().map(entry),
                "Only the Milky Way so far: `tauceti map --galaxy PICTURE` opens another.",
            )
        }
        Command::Add => {
            let mut open = args.galaxy.open()?;
            open.keep()?;
            open.warnings.iter().for_each(report);
            confirm(args.format, format_args!("Kept as {:?}", open.title()))
        }
        Command::Repaint { name } => {
            let source = args.galaxy.source();
            ensure!(
                source.options().is_empty(),
                "a repainting keeps the galaxy's options, so leave them out"
            );
            let open = logbook.repaint_galaxy(
                name,
                source.picture.context("give the new picture with --galaxy")?,
            )?;
            confirm(
                args.format,
                format_args!("Repainted {:?} with {}", open.title(), open.source.title()),
            )
        }
        Command::Rename { old, new } => {
            logbook.rename_galaxy(old, new)?;
            confirm(args.format, format_args!("Renamed it {new:?}"))
        }
    }
}
