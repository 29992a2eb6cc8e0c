//! `tauceti atlas`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Args, Entry, confirm, print, star_entry};
use crate::app::write_whole;
use crate::cli::charted::Charted;
use crate::cli::output::{self, Format};
use crate::cli::report;
use crate::galaxy::atlas::{Atlas, Keyed};
use crate::logbook::{Disclosure, SHARED_EXTENSION, checked_name, to_toml};
use crate::state::format::counted;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Merge a TOML atlas, or a CSV or JSON Lines table of stars. What a file leaves out stays as it is
    Import { file: PathBuf },
    /// Write the atlas as TOML
    Export {
        /// [default: stdout]
        #[arg(short, long, value_name = "FILE.toml")]
        output: Option<PathBuf>,
        /// Include your private notes and bookmarks
        #[arg(long)]
        notes: bool,
    },
    /// Write one file with the galaxy and its atlas, which --galaxy opens with the very same stars
    Share {
        #[arg(short, long, value_name = "FILE.tauceti")]
        output: PathBuf,
        /// Include your private notes and bookmarks
        #[arg(long)]
        notes: bool,
    },
    /// List the stars that it says something of
    List,
    /// Join a faction's stars to their neighbours by lanes
    Propose {
        #[arg(value_name = "FACTION", required = true)]
        faction: Vec<String>,
        /// Of the new lanes
        #[arg(long, default_value = "trade")]
        kind: String,
    },
    /// Remove a star of your own, put another back as it was, disband a faction, or remove the lanes between two stars
    Remove {
        #[arg(value_name = "NAME", required = true)]
        name: Vec<String>,
        /// Only the lanes from that star to this
        #[arg(long, value_name = "STAR", num_args = 1.., action = clap::ArgAction::Set)]
        lane_to: Vec<String>,
    },
}

pub fn run(args: Args<Command>) -> Result<()> {
    let (mut charted, format) = (args.open()?, args.format);
    match args.command {
        Command::Import { file } => import(&mut charted, &file, format),
        Command::Export { output, notes } => {
            let path = output.filter(|path| path.as_os_str() != "-");
            path.iter().try_for_each(|path| output::check_extension(path, "toml"))?;
            let text = to_toml(disclosed(&charted, notes), charted.galaxy())?;
            match path {
                Some(path) => write_whole(&path, |file| Ok(file.write_all(text.as_bytes())?)),
                None => Ok(std::io::Write::write_all(&mut std::io::stdout(), text.as_bytes())?),
            }
        }
        Command::Share { output, notes } => {
            output::check_extension(&output, SHARED_EXTENSION)?;
            write_whole(&output, |file| charted.open.share(disclosed(&charted, notes), file))?;
            confirm(
                format,
                format_args!(
                    "Others can open it with `--galaxy {}`, or drop it on the map",
                    output.display()
                ),
            )
        }
        Command::List => {
            let entries = charted.log.atlas.entries().filter(|entry| !entry.is_only_noted());
            let if_none = "The atlas is empty: `tauceti atlas import FILE` adds to it.";
            print(format, entries.map(|entry| star_entry(&charted, entry)), if_none)
        }
        Command::Propose { faction, kind } => {
            let (name, kind) = (
                charted.galaxy().faction_named(&faction.join(" "))?.faction.name.clone(),
                checked_name(&kind)?,
            );
            let count =
                charted.revise(|atlas, galaxy| atlas.propose_lanes(galaxy, &name, &kind))?;
            print(
                format,
                [Entry {
                    fields: json!({ "lanes": count }),
                    changed: false,
                    columns: format!("Lanes added: {count}"),
                }],
                "",
            )
        }
        Command::Remove { name, lane_to } => {
            remove(&mut charted, &name.join(" "), &lane_to.join(" "), format)
        }
    }
}

fn import(charted: &mut Charted, path: &Path, format: Format) -> Result<()> {
    let file = charted.open.book.logbook.read_import(path)?;
    charted.keep()?;
    let (_, imported) = charted.open.book.import(&charted.open.galaxy, &file)?;
    charted.open.index_log();
    imported.remarks.iter().for_each(report);
    let [stars, factions, lanes] = imported.change.counts();
    let fields = json!({ "stars": stars, "factions": factions, "lanes": lanes });
    print(
        format,
        [Entry { fields, changed: !imported.change.is_empty(), columns: String::new() }]
            .into_iter()
            .filter(|_| format.json),
        &imported.summary(),
    )
}

/// Says how many secrets are left out.
fn disclosed(charted: &Charted, notes: bool) -> Atlas {
    let secrets = charted.whole_log.atlas.count_secrets();
    if secrets > 0 && !charted.disclosure.secrets {
        let secrets = counted(secrets as u64, "secret");
        report(format_args!("left out {secrets}; --secrets includes them"));
    }
    Disclosure { notes, ..charted.disclosure }.of(&charted.whole_log.atlas)
}

fn remove(charted: &mut Charted, name: &str, lane_to: &str, format: Format) -> Result<()> {
    let is_star = !lane_to.is_empty() || charted.galaxy().own_name(name).is_some();
    if let Some(roster) = charted.galaxy().faction_named(name).ok().filter(|_| !is_star) {
        let name = roster.faction.name.clone();
        check_seen(
            &name,
            charted.log.atlas.faction(&name) == charted.whole_log.atlas.faction(&name),
        )?;
        charted.revise(|atlas, _| {
            atlas.replace_faction(&name, None);
            Ok(())
        })?;
        return confirm(format, format_args!("Disbanded {name}"));
    }
    let id = charted.id_to_edit(name)?;
    if !lane_to.is_empty() {
        let lanes: Vec<_> = charted
            .log
            .atlas
            .lanes_between(id, charted.id_to_edit(lane_to)?)
            .map(Keyed::key)
            .collect();
        ensure!(!lanes.is_empty(), "no lane joins {name:?} and {lane_to:?}");
        let (seen, whole) = (&charted.log.atlas.lanes, &charted.whole_log.atlas.lanes);
        check_seen("that lane", lanes.iter().all(|key| seen.get(key) == whole.get(key)))?;
        charted.revise(|atlas, _| {
            atlas.lanes.retain(|key, _| !lanes.contains(key));
            atlas.tidy();
            Ok(())
        })?;
        return confirm(format, format_args!("Lanes removed: {}", lanes.len()));
    }
    let entry = charted.log.atlas.entry(id).filter(|entry| !entry.is_only_noted());
    let entry = entry.with_context(|| format!("the atlas says nothing of {name:?}"))?;
    check_seen(name, Some(entry) == charted.whole_log.atlas.entry(id))?;
    charted.revise(|atlas, _| {
        atlas.remove_star(id);
        Ok(())
    })?;
    confirm(format, format_args!("Removed {name} from the atlas"))
}

fn check_seen(what: &str, is_all_seen: bool) -> Result<()> {
    ensure!(is_all_seen, "{what} has secrets that would go with it: add --secrets");
    Ok(())
}
