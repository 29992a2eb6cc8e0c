//! `tauceti sights`

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
use serde_json::json;

use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, NAME_WIDTH, printable};
use crate::app;
use crate::state::Sight;
use crate::system::Wonder;

#[derive(clap::Args)]
pub struct Args {
    /// List only the wonders nearest to this star, or to any other place [default: the best sights, and the wonders nearest to home]
    #[arg(long, value_name = "PLACE", num_args = 1.., action = clap::ArgAction::Set)]
    near: Vec<String>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (charted, destination) = args.galaxy.charted_at(&args.near)?;
    let centre_ly = charted.position_ly(destination)?;
    let (state, _) = app::state_of(charted.open, app::host(), charted.disclosure)?;
    let best = if args.near.is_empty() { state.best_sights() } else { Vec::new() };
    let stars = Wonder::survey(&state.world.galaxy, state.ball_for_wonders(centre_ly), 1, |_| {
        ControlFlow::Continue(())
    });
    let mut nearest = state.wonders_among(&stars, centre_ly);
    nearest.retain(|wonder| best.iter().all(|sight| sight.name != wonder.name));

    let mut out = output::stdout();
    for Sight { name, caption, view, .. } in best.iter().chain(&nearest) {
        if args.format.json {
            let place = state.place_link(view.clone()).to_string();
            output::json_line(
                &mut out,
                &json!({ "name": name, "caption": caption, "place": place }),
            )?;
        } else {
            writeln!(out, "{:<NAME_WIDTH$} {caption}", printable(name))?;
        }
    }
    if !args.format.json {
        writeln!(
            out,
            "F3 in the window goes to them. --json gives each as a place for `map` or `render --at`."
        )?;
    }
    Ok(out.flush()?)
}
