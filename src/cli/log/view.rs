//! `tauceti view`

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{Args, Entry, confirm, print, print_list};
use crate::cli::output::NAME_WIDTH;
use crate::cli::view_args::ViewArgs;
use crate::logbook::{Edit, PlaceLink, find_named};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Save a view under a name, which `map` and `render --at` then take
    Add {
        name: String,
        #[command(flatten)]
        view: ViewArgs,
    },
    /// List them, each as a place to copy
    List,
    /// Remove one
    Remove {
        #[arg(value_name = "NAME", required = true)]
        name: Vec<String>,
    },
    /// Print one line that takes another user to a view
    Copy {
        #[command(flatten)]
        view: ViewArgs,
    },
    /// List the places visited in the window, the latest last
    Trail,
}

pub fn run(args: Args<Command>) -> Result<()> {
    match &args.command {
        Command::Add { name, view } => {
            let (mut charted, start) = view.open(&args.galaxy)?;
            charted.keep()?;
            let (book, state) = (charted.open.book.clone(), view.state(charted, start)?);
            let galaxy = &state.world.galaxy;
            let edit = Edit::save_view(galaxy, name, state.viewpoint())?;
            state.author.log.check_seen(&edit, galaxy)?;
            book.edit(galaxy, edit)?;
            print(args.format, [entry(name, &state.place_link(state.viewpoint()), false)], "")
        }
        Command::Copy { view } => {
            let (mut charted, start) = view.open(&args.galaxy)?;
            if charted.open.is_kept() && charted.keep().is_ok() {
                charted.open.book.pin_painting();
            }
            let state = view.state(charted, start)?;
            let place = state.place_link(state.viewpoint()).to_string();
            print(
                args.format,
                [Entry { fields: json!({ "place": place }), changed: false, columns: place }],
                "",
            )
        }
        Command::List => {
            let charted = args.open()?;
            let link = charted.linker();
            let entries = charted.log.views.iter().map(|saved| {
                entry(&saved.name, &link(&saved.view), saved.has_changed(charted.galaxy()))
            });
            let if_none = "No views yet: `tauceti view add NAME --at PLACE` saves one.";
            print_list(&charted, args.format, entries, (|log| !log.views.is_empty(), if_none))
        }
        Command::Remove { name } => {
            let (mut charted, name) = (args.open()?, name.join(" "));
            let saved = find_named(&charted.log.views, &name, |saved| &saved.name);
            let name = saved
                .with_context(|| {
                    format!("no view is saved as {name:?}; `tauceti view list` names them")
                })?
                .name
                .clone();
            charted.edit(Edit::RemoveView(name.clone()))?;
            confirm(args.format, format_args!("Removed the view {name}"))
        }
        Command::Trail => {
            let charted = args.open()?;
            let (trail, link) = (charted.open.book.trail()?, charted.linker());
            let entries = trail
                .back
                .iter()
                .chain(&trail.here)
                .filter(|view| !charted.whole_log.hides_view(charted.galaxy(), view))
                .map(|view| entry(&view.title(charted.galaxy()), &link(view), false));
            print(args.format, entries, "The window has not been opened on this galaxy.")
        }
    }
}

fn entry(name: &str, link: &PlaceLink, changed: bool) -> Entry<Value> {
    Entry {
        fields: json!({ "name": name, "place": link.to_string() }),
        changed,
        columns: format!("{name:<NAME_WIDTH$} {link}"),
    }
}
