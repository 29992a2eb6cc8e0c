//! `tauceti routes`

use anyhow::{Context, Result};
use serde_json::json;

use super::{Args, Entry, confirm, print_list};
use crate::cli::charted::Charted;
use crate::cli::route;
use crate::galaxy::Route;
use crate::logbook::{Edit, SavedRoute, find_named};
use crate::state::format;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the routes that were saved with `route --save`
    List,
    /// List one's legs
    Show {
        #[arg(value_name = "NAME", required = true)]
        name: Vec<String>,
    },
    /// Remove one
    Remove {
        #[arg(value_name = "NAME", required = true)]
        name: Vec<String>,
    },
}

pub fn run(args: Args<Command>) -> Result<()> {
    let mut charted = args.open()?;
    match args.command {
        Command::List => {
            let entry = |saved: &SavedRoute| {
                let jumps = saved.stars.len().saturating_sub(1);
                Entry {
                    fields: json!({ "name": saved.name, "jump_ly": saved.jump_ly, "jumps": jumps, "stops": saved.stops }),
                    changed: saved.has_changed(charted.galaxy()),
                    columns: format!(
                        "{:<30} {} of up to {} ly",
                        saved.name,
                        format::jumps(jumps),
                        range_ly(saved)
                    ),
                }
            };
            let if_none = "No routes yet: `tauceti route --save NAME` keeps one.";
            let entries = charted.log.routes.iter().map(entry);
            print_list(&charted, args.format, entries, (|log| !log.routes.is_empty(), if_none))
        }
        Command::Show { name } => {
            route::print(&charted, &saved(&charted, &name.join(" "))?.1, args.format)
        }
        Command::Remove { name } => {
            let name = named(&charted, &name.join(" "))?.name.clone();
            charted.edit(Edit::RemoveRoute(name.clone()))?;
            confirm(args.format, format_args!("Removed the route {name}"))
        }
    }
}

pub fn saved<'a>(charted: &'a Charted, name: &str) -> Result<(&'a SavedRoute, Route)> {
    let saved = named(charted, name)?;
    let route = saved.route(charted.galaxy()).with_context(|| {
        let stops: Vec<String> = saved.stops.iter().map(ToString::to_string).collect();
        format!("{name:?} has stars that have been repainted or moved: plan it again, by {} in jumps of {} ly", stops.join(" and "), range_ly(saved))
    })?;
    Ok((saved, route))
}

/// Rounded up, since a route by lanes has its longest leg for one.
fn range_ly(saved: &SavedRoute) -> f64 {
    (1000.0 * saved.jump_ly - 1e-6).ceil() / 1000.0
}

fn named<'a>(charted: &'a Charted, name: &str) -> Result<&'a SavedRoute> {
    find_named(&charted.log.routes, name, |saved| &saved.name)
        .with_context(|| format!("no route is saved as {name:?}; `tauceti routes list` names them"))
}
