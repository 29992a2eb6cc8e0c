//! The commands that read and change the logbook.

pub mod bookmark;
pub mod galaxy;
pub mod name;
pub mod routes;
pub mod view;

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, NAME_WIDTH};
use crate::logbook::NotedStar;
use crate::logbook::export::StarRecord;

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
        Charted::strictly(self.galaxy.open()?)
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
    Gone {
        id: String,
        name: &'a str,
        position_ly: [f64; 3],
        own_name: Option<&'a str>,
        note: Option<&'a str>,
        missing: bool,
    },
}

fn star_entry<'a>(charted: &'a Charted, noted: &'a NotedStar) -> Entry<Noted<'a>> {
    let annotation = charted.annotations.get(&noted.id);
    let own_name = annotation.and_then(|annotation| annotation.own_name.as_deref());
    let note = annotation.and_then(|annotation| annotation.note.as_deref());
    let (id, star) = (noted.id.to_string(), charted.galaxy().star(noted.id).ok());
    let class = star.map_or("gone".to_owned(), |star| star.physique().class.to_string());
    let columns = format!(
        "{:<NAME_WIDTH$} {id:<18} {class:<5} {}",
        noted.name,
        output::remarks(own_name, note)
    );
    let gone = Noted::Gone {
        id,
        name: &noted.name,
        position_ly: noted.position_ly,
        own_name,
        note,
        missing: true,
    };
    let fields = star.map_or(gone, |star| Noted::There(Box::new(charted.record(&star))));
    Entry { fields, changed: noted.has_changed(charted.galaxy()), columns }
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
            writeln!(
                out,
                "{}{}",
                entry.columns.trim_end(),
                if entry.changed { "  [repainted]" } else { "" }
            )?;
        }
    }
    Ok(out.flush()?)
}

/// For people only.
fn confirm(format: Format, message: impl std::fmt::Display) -> Result<()> {
    if !format.json {
        writeln!(io::stdout(), "{message}")?;
    }
    Ok(())
}
