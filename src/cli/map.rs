//! `tauceti map`

use std::sync::Arc;

use anyhow::Result;

use super::galaxy_args::GalaxyArgs;
use crate::app::{Display, Opening};
use crate::logbook::Logbook;
use crate::view::{Map, World};

#[derive(clap::Args)]
pub struct Args {
    /// A star's full name or id, a sector's name, or a sector X,Y [default: home]
    #[arg(value_name = "PLACE")]
    pub place: Vec<String>,
    #[command(flatten)]
    pub galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    open_window(args, Opening::Map)
}

pub fn open_window(args: Args, opening: Opening) -> Result<()> {
    let open = args.galaxy.open()?;
    let place = (!args.place.is_empty())
        .then(|| open.galaxy.find_place(&args.place.join(" ")))
        .transpose()?;
    let display = Display::connect()?;
    let logbook = Logbook::of_user();
    let (map, notice) = Map::open(Arc::new(World::new(open)), &logbook, place);
    display.run(map, logbook, notice, opening)
}
