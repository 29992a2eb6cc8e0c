//! `tauceti map`

use anyhow::Result;

use super::charted::Charted;
use super::galaxy_args::GalaxyArgs;
use crate::app::{self, Display, Opening};
use crate::logbook::PlaceLink;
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
    let text = args.place.join(" ");
    match PlaceLink::target_of(&text).parse() {
        Ok(PlaceLink { tour: Some(_), .. }) => play(&args.galaxy, &text),
        _ => open_window(args, Opening::Map),
    }
}

pub fn play(galaxy: &GalaxyArgs, tour: &str) -> Result<()> {
    let (charted, tour) = galaxy.charted_tour(tour)?;
    open(charted, Opening::Map, |state| {
        state.start_tour(&tour);
        true
    })
}

pub fn open_window(args: Args, opening: Opening) -> Result<()> {
    let (charted, destination) = args.galaxy.charted_at(&args.place)?;
    open(charted, opening, |state| destination.inspect(|place| place.show_on(state)).is_some())
}

/// `start` is as for [`app::resume`].
fn open(
    charted: Charted,
    opening: Opening,
    start: impl FnOnce(&mut State) -> bool + Send,
) -> Result<()> {
    let display = Display::connect()?;
    let start = |state: &mut State| {
        state.disclose(charted.disclosure);
        start(state)
    };
    display.run(|| app::resume(charted.open, app::host(), start), opening)
}
