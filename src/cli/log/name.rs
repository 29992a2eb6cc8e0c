//! `tauceti name`

use anyhow::{Context, Result, ensure};

use super::{Args, confirm, print_list, print_star, star_entry};
use crate::cli::charted::Charted;
use crate::cli::lookup;
use crate::galaxy::Star;
use crate::logbook::Edit;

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
            let (star, name) = star_and_name(&charted, &words)?;
            charted.edit(Edit::name(charted.galaxy(), &star, &name)?)?;
            print_star(&charted, args.format, star.id)
        }
        Command::List => {
            let named = charted.log.atlas.named();
            let entries = named.iter().map(|entry| star_entry(&charted, entry));
            let if_none = "No names yet: `tauceti name add STAR NAME` gives one.";
            print_list(
                &charted,
                args.format,
                entries,
                (|log| log.atlas.entries().any(|it| it.name.is_some()), if_none),
            )
        }
        Command::Remove { star } => {
            let text = star.join(" ");
            let id = charted.id_to_edit(&text)?;
            let entry = charted.log.atlas.entry(id).filter(|entry| entry.name.is_some());
            let name = charted
                .galaxy()
                .name_of_entry(entry.with_context(|| format!("{text:?} has no name of yours"))?);
            charted.edit(Edit::RemoveName(id))?;
            confirm(args.format, format_args!("Removed your name for {name}"))
        }
    }
}

/// Refuses words that could be parted in two ways, such as `Deneb Algedi Goat` or `Vega A New Hope`.
fn star_and_name(charted: &Charted, words: &[String]) -> Result<(Star, String)> {
    let star_words = lookup::words_of_first_name(charted, &words[..words.len() - 1]);
    let (star, name) = words.split_at(star_words);
    let found = charted.star_to_edit(&star.join(" "))?;
    let could_be_longer =
        matches!(star, [word] if !word.contains(' ') && charted.is_name(&words[..2].join(" ")));
    let could_be_shorter = matches!(star, [_, .., last] if last.eq_ignore_ascii_case("a"));
    ensure!(
        name.len() == 1 || !(could_be_longer || could_be_shorter),
        "it is not clear where the star's name ends: put the star and the name each in quotes"
    );
    Ok((found, name.join(" ")))
}
