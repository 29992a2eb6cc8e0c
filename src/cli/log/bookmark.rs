//! `tauceti bookmark`

use anyhow::{Context, Result};

use super::{Args, confirm, print_list, print_star, star_entry};
use crate::logbook::{Edit, Log, NotedStar};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Bookmark a star, or change its note
    Add {
        #[arg(value_name = "STAR", required = true)]
        star: Vec<String>,
        /// Any text [default: the note that it has]
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
    },
    /// List them, the oldest first
    List,
    /// Remove one, and its note
    Remove {
        #[arg(value_name = "STAR", required = true)]
        star: Vec<String>,
    },
}

pub fn run(args: Args<Command>) -> Result<()> {
    let mut charted = args.open()?;
    match args.command {
        Command::Add { star, note } => {
            let star = NotedStar::new(charted.galaxy(), &charted.star_to_edit(&star.join(" "))?);
            charted.edit(Edit::Bookmark { star: star.clone(), note })?;
            print_star(&charted, args.format, star.id)
        }
        Command::List => {
            let bookmarks = charted.log.atlas.bookmarks();
            let entries = bookmarks.iter().map(|entry| star_entry(&charted, entry));
            let if_none = "No bookmarks yet: `tauceti bookmark add STAR` makes one.";
            print_list(&charted, args.format, entries, (Log::has_bookmarks, if_none))
        }
        Command::Remove { star } => {
            let text = star.join(" ");
            let id = charted.id_to_edit(&text)?;
            let entry = charted.log.atlas.entry(id).filter(|entry| entry.note.is_some());
            let name = charted
                .galaxy()
                .name_of_entry(entry.with_context(|| format!("{text:?} has no bookmark"))?);
            charted.edit(Edit::RemoveBookmark(id))?;
            confirm(args.format, format_args!("Removed the bookmark of {name}"))
        }
    }
}
