//! `tauceti name`

use anyhow::{Context, Result};

use super::{Args, confirm, print, star_entry};
use crate::cli::lookup;
use crate::logbook::{Edit, NotedStar};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Give a star a name of your own, which every command then takes
    Add {
        #[arg(value_names = ["STAR", "NAME"], required = true, num_args = 2..)]
        words: Vec<String>,
    },
    /// List them, the oldest first
    List,
    /// Take a name back
    Remove {
        #[arg(value_name = "STAR", required = true)]
        star: Vec<String>,
    },
}

pub fn run(args: Args<Command>) -> Result<()> {
    let mut charted = args.open()?;
    match args.command {
        Command::Add { words } => {
            let (star, name) =
                words.split_at(lookup::words_of_first_name(&charted, &words[..words.len() - 1]));
            let star = charted.star(&star.join(" "))?;
            charted.edit(Edit::name(charted.galaxy(), &star, &name.join(" "))?)?;
            print(args.format, [star_entry(&charted, &NotedStar::new(charted.galaxy(), &star))], "")
        }
        Command::List => {
            let entries = charted.log.names.iter().map(|own| star_entry(&charted, &own.star));
            print(args.format, entries, "No names yet: `tauceti name add STAR NAME` gives one.")
        }
        Command::Remove { star } => {
            let text = star.join(" ");
            let id = charted.log.find_id(charted.galaxy(), &text)?;
            let own = charted.log.names.iter().find(|own| own.star.id == id);
            let name =
                own.with_context(|| format!("{text:?} has no name of yours"))?.star.name.clone();
            charted.edit(Edit::RemoveName(id))?;
            confirm(args.format, format_args!("Removed your name for {name}"))
        }
    }
}
