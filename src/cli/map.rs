//! `tauceti map`

use anyhow::Result;

use super::galaxy_args::GalaxyArgs;
use crate::app::{self, Display, Opening};
use crate::state::State;

#[derive(clap::Args)]
pub struct Args {
    /// A star, a body, a nebula, a sector's name or X,Y, a saved view, or a copied place [default: where you left it]
    #[arg(value_name = "PLACE")]
    pub place: Vec<String>,
    #[command(flatten)]
    pub galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    open_window(args, Opening::Map)
}

pub fn open_window(args: Args, opening: Opening) -> Result<()> {
    let (charted, destination) = args.galaxy.charted_at(&args.place)?;
    let display = Display::connect()?;
    let start = |state: &mut State| {
        state.disclose(charted.disclosure);
        destination.inspect(|place| place.show_on(state)).is_some()
    };
    display.run(app::resume(charted.open, app::host(), start)?, opening)
}
