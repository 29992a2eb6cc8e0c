//! The files that an atlas is imported from and exported to: TOML, a spreadsheet's CSV, and JSON Lines.
//!
//! Each is read into the same records, in which whatever is absent changes nothing.

mod bodies;
mod export;
mod import;
mod located;
mod records;
mod sheet;

use std::path::Path;

use anyhow::{Context, Result, bail};
pub use export::to_toml;
pub use import::Imported;

use self::records::AtlasFile;
use super::text_file::{from_toml, line_at};
use super::{GalaxyBook, Log, Logbook};
use crate::galaxy::Galaxy;

pub const ATLAS_EXTENSIONS: [&str; 6] = ["toml", "csv", "tsv", "tab", "txt", "jsonl"];
const MOST_BYTES: u64 = 1 << 29;

/// A file that has been read, but not yet checked against a galaxy.
pub struct Import {
    name: String,
    text: String,
    file: AtlasFile,
}

impl Logbook {
    pub fn read_import(&self, path: &Path) -> Result<Import> {
        let name = path.display().to_string();
        let read = || {
            let text = self.read_text(path, MOST_BYTES)?;
            let file = match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
            {
                "xlsx" | "xls" | "ods" => bail!("save the sheet as CSV first"),
                super::SHARED_EXTENSION => bail!("it is a whole galaxy: open it with --galaxy"),
                "toml" => from_toml(&text)?,
                _ if text.trim_start().starts_with('{') => sheet::from_json_lines(&text)?,
                _ if text.lines().any(|line| line.trim() == "[[star]]") => from_toml(&text)?,
                _ => sheet::from_csv(&text)?,
            };
            Ok(Import { name: name.clone(), text, file })
        };
        read().with_context(|| format!("cannot import {name}"))
    }
}

impl GalaxyBook {
    /// Returns the log as it then is.
    pub fn import(&self, galaxy: &Galaxy, file: &Import) -> Result<(Log, Imported)> {
        let mut imported = None;
        let log = self.update_log(galaxy, |log| {
            file.merge_into(&mut log.atlas, galaxy).map(|it| imported = Some(it))
        })?;
        Ok((log, imported.context("nothing was imported")?))
    }
}
