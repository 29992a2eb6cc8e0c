//! `tauceti discoveries`

use anyhow::Result;
use serde_json::json;

use super::{Entry, print_list};
use crate::cli::charted::Charted;
use crate::cli::galaxy_args::GalaxyArgs;
use crate::cli::output::{Format, printable};
use crate::logbook::{Discovery, Record};
use crate::state::date;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let charted = Charted::strictly(args.galaxy.open()?, args.galaxy.disclosure())?;
    let (discoveries, firsts) = (&charted.log.discoveries, charted.log.firsts());
    let holders =
        Record::ALL.map(|record| (record.title().to_lowercase(), record.holder(discoveries)));
    let entries = discoveries.iter().zip(firsts).enumerate().map(|(place, (discovery, first))| {
        let Discovery { feat, star, name, kind, from_home_ly, .. } = discovery;
        let held = holders.iter().filter(|(_, holder)| *holder == Some(place));
        let records: Vec<&str> = held.map(|(title, _)| title.as_str()).collect();
        let honours: Vec<&str> =
            first.then_some("a first").into_iter().chain(records.clone()).collect();
        let (date, what) =
            (date::iso(date::of_day(discovery.day)), printable(&format!("{} {name}", feat.verb())));
        Entry {
            columns: format!("{date}  {what:<38} {kind:<20} {}", honours.join(", ")),
            fields: json!({
                "date": date, "feat": feat, "name": name, "kind": kind, "id": star,
                "from_home_ly": from_home_ly, "first": first, "records": records,
            }),
            changed: false,
        }
    });
    let if_none = "Nothing yet: what you fly to, orbit and land on in `tauceti fly` is logged.";
    print_list(&charted, args.format, entries, (|log| !log.discoveries.is_empty(), if_none))
}
