//! The commands that read and change the logbook.

pub mod atlas;
pub mod bookmark;
pub mod discoveries;
pub mod galaxy;
pub mod name;
pub mod routes;
pub mod tour;
pub mod view;

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, NAME_WIDTH};
use crate::galaxy::StarId;
use crate::galaxy::atlas::Entry as AtlasEntry;
use crate::logbook::export::{MissingRecord, StarRecord};
use crate::logbook::{Log, REPAINTED_MARK};

/// A command with subcommands of its own. Its options may come before or after theirs.
#[derive(clap::Args)]
#[command(mut_args(|arg| arg.global(true)))]
pub struct Args<C: clap::Subcommand> {
    #[command(subcommand)]
    command: C,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

impl<C: clap::Subcommand> Args<C> {
    fn open(&self) -> Result<Charted> {
        Charted::strictly(self.galaxy.open()?, self.galaxy.disclosure())
    }
}

/// One line of a list.
#[derive(Serialize)]
struct Entry<T> {
    #[serde(flatten)]
    fields: T,
    /// Its sector has been repainted since.
    changed: bool,
    #[serde(skip)]
    columns: String,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Noted<'a> {
    There(Box<StarRecord<'a>>),
    Gone(MissingRecord<'a>),
}

fn star_entry<'a>(charted: &'a Charted, noted: &'a AtlasEntry) -> Entry<Noted<'a>> {
    let mut gone = MissingRecord::new(charted.galaxy(), noted);
    // The entry has a `changed` of its own.
    gone.written.changed = false;
    let (written, star) = (gone.written, charted.galaxy().star(noted.id).ok());
    let class = star.map_or("gone".to_owned(), |star| star.physique().class.to_string());
    let (name, id) = (gone.name.clone(), star.map_or(noted.id, |star| star.id).to_string());
    let columns = format!("{name:<NAME_WIDTH$} {id:<18} {class:<5} {}", output::remarks(written));
    let there = |star| Noted::There(Box::new(StarRecord { written, ..charted.record(&star) }));
    Entry { fields: star.map_or(Noted::Gone(gone), there), changed: noted.is_repainted(), columns }
}

/// After an edit to it.
fn print_star(charted: &Charted, format: Format, id: StarId) -> Result<()> {
    print(format, charted.log.atlas.entry(id).map(|entry| star_entry(charted, entry)), "")
}

/// Prints a list of the log's. If there is none, says so, and where the user may have left it.
fn print_list<T: Serialize>(
    charted: &Charted,
    format: Format,
    entries: impl IntoIterator<Item = Entry<T>>,
    (is_in, if_none): (fn(&Log) -> bool, &str),
) -> Result<()> {
    let is_lost = !is_in(&charted.log) && !format.json;
    let suggestion = is_lost.then(|| charted.open.suggest_other(is_in)).flatten();
    print(
        format,
        entries,
        &suggestion.map_or(if_none.to_owned(), |other| {
            format!("{if_none}\n{}", output::printable(&other))
        }),
    )
}

/// `if_none` is for people only.
fn print<T: Serialize>(
    format: Format,
    entries: impl IntoIterator<Item = Entry<T>>,
    if_none: &str,
) -> Result<()> {
    let (mut out, mut entries) = (output::stdout(), entries.into_iter().peekable());
    if entries.peek().is_none() && !format.json {
        writeln!(out, "{if_none}")?;
    }
    for entry in entries {
        if format.json {
            output::json_line(&mut out, &entry)?;
        } else {
            let mark = if entry.changed { REPAINTED_MARK } else { "" };
            writeln!(out, "{}", format!("{}  {mark}", entry.columns.trim_end()).trim_end())?;
        }
    }
    Ok(out.flush()?)
}

/// For people only.
fn confirm(format: Format, message: impl std::fmt::Display) -> Result<()> {
    if format.json { Ok(()) } else { super::output::say(message) }
}
