//! `tauceti logbook`

use std::path::PathBuf;

use anyhow::Result;

use super::report;
use crate::app::write_whole;
use crate::logbook::Logbook;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write all of it to one file, private notes and secrets included
    Save { file: PathBuf },
    /// Add what such a file holds. Nothing is removed
    Load { file: PathBuf },
}

pub fn run(command: &Command) -> Result<()> {
    let logbook = Logbook::of_user();
    match command {
        Command::Save { file } => write_whole(file, |out| logbook.save_archive(out)),
        Command::Load { file } => {
            logbook.load_archive(file)?.into_iter().for_each(report);
            Ok(())
        }
    }
}
