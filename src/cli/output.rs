//! Stars as table rows and as JSON. Both are streamed, since a sector may hold millions.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use serde::{Serialize, Serializer};

use super::charted::Charted;
use crate::galaxy::Star;
use crate::logbook::REPAINTED_MARK;
pub use crate::logbook::export::json_line;
use crate::logbook::export::{StarRecord, Written};

/// Of a table's first column.
pub const NAME_WIDTH: usize = 27;
pub const ROUGH_DISTANCE: &str = "(rough distance)";

#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Print JSON instead of a table
    #[arg(long, help_heading = None)]
    pub json: bool,
}

/// Refuses a file whose name promises another format than the one that will be written.
pub fn check_extension(path: &Path, extension: &str) -> anyhow::Result<()> {
    anyhow::ensure!(
        path.extension().is_none_or(|given| given.eq_ignore_ascii_case(extension)),
        "it is written as a {}, so {} should end in .{extension}",
        extension.to_uppercase(),
        path.display()
    );
    Ok(())
}

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

/// One line for people.
pub fn say(message: impl std::fmt::Display) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable(&message.to_string()))?)
}

/// Makes each record as it is written.
pub struct Records<'a>(pub &'a Charted, pub &'a [Star]);

impl Serialize for Records<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|star| self.0.record(star)))
    }
}

/// On one line, and with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.trim()
        .replace("\r\n", "\n")
        .replace(['\n', '\r'], " ¶ ")
        .replace('\t', " ")
        .replace(char::is_control, "\u{fffd}")
}

/// For the end of a row.
pub fn remarks(written: Written<'_>) -> String {
    let own_name = written.own_name.map(|name| format!("“{name}”"));
    let faction = written.faction.map(|name| format!("[{name}]"));
    let parts = [
        own_name.as_deref(),
        faction.as_deref(),
        written.secret.then_some("(secret)"),
        written.note,
        written.changed.then_some(REPAINTED_MARK),
    ];
    printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

/// Writes stars one to a line, under a heading if it is a table.
pub struct StarLines<W> {
    pub out: W,
    format: Format,
    needs_heading: bool,
    distance_heading: &'static str,
}

impl<W: Write> StarLines<W> {
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, needs_heading: true, distance_heading: "Away (ly)" }
    }

    pub fn with_distances_as(self, distance_heading: &'static str) -> Self {
        Self { distance_heading, ..self }
    }

    pub fn write(&mut self, star: &StarRecord<'_>) -> io::Result<()> {
        if self.format.json {
            return json_line(&mut self.out, star);
        }
        if std::mem::take(&mut self.needs_heading) {
            let heading =
                ["Name", "Id", "Class", "Abs mag", "Kelvin", "x (ly)", "y (ly)", "z (ly)"];
            self.row(heading, star.distance_ly.map(|_| self.distance_heading), "")?;
        }
        let magnitude = star.abs_mag.map_or("-".to_owned(), |magnitude| format!("{magnitude:.2}"));
        // The row shows no note, so only a name needs the mark.
        let changed = star.written.changed && star.written.own_name.is_some();
        let mark = match star {
            StarRecord { hidden: true, written: Written { is_hidden: true, .. }, .. } => "(hidden)",
            StarRecord { rough_distance: true, .. } => &format!("real {ROUGH_DISTANCE}"),
            StarRecord { catalogue: true, .. } => "real",
            StarRecord { hidden: true, .. } => "(hidden: the real stars here are all known)",
            _ => "",
        };
        let [x, y, z] = star.position_ly.map(|ly| format!("{ly:.2}"));
        let cells = [
            &star.name,
            &star.id.to_string(),
            &star.class,
            &magnitude,
            &star.temperature_k.to_string(),
            &x,
            &y,
            &z,
        ];
        self.row(
            cells.map(String::as_str),
            star.distance_ly.map(|ly| format!("{ly:.2}")).as_deref(),
            [mark, &remarks(Written { note: None, changed, ..star.written })].join(" ").trim(),
        )
    }

    fn row(
        &mut self,
        [name, id, class, magnitude, kelvin, x, y, z]: [&str; 8],
        away: Option<&str>,
        remarks: &str,
    ) -> io::Result<()> {
        write!(
            self.out,
            "{name:<NAME_WIDTH$} {id:<18} {class:<5} {magnitude:>7} {kelvin:>7} {x:>10} {y:>9} {z:>10}"
        )?;
        away.iter().try_for_each(|away| write!(self.out, " {away:>9}"))?;
        writeln!(self.out, "{}{remarks}", if remarks.is_empty() { "" } else { "  " })
    }
}
