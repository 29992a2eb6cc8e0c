//! `tauceti render --view cockpit`: where the ship is, and where the pilot looks.

use anyhow::{Context, Result, ensure};
use glam::DVec2;

use crate::app;
use crate::cli::charted::NO_STARS;
use crate::cli::framing::Framing;
use crate::cli::ground::GroundArgs;
use crate::flight::Flight;
use crate::logbook::GalaxyBook;
use crate::state::{CockpitAction, State, Warp};
use crate::system::Site;

#[derive(clap::Args)]
#[command(next_help_heading = "Ground and cockpit")]
pub struct CockpitArgs {
    /// See the ship from outside
    #[arg(long)]
    pub outside: bool,
}

impl CockpitArgs {
    /// The user's own ship, unless a place or a date is given. `of_place` is as for the ground.
    pub fn board(
        &self,
        state: &mut State,
        book: &GalaxyBook,
        framing: &Framing,
        (ground, of_place): (&GroundArgs, Option<Site>),
    ) -> Result<()> {
        if framing.is_of_nowhere() && !ground.are_given() {
            app::load_ship(state, book);
        }
        if state.ship.is_none() {
            let body = launch(state)?.pose().body;
            let site = ground.site(state, body)?.or(of_place);
            ensure!(
                site.is_some() || !ground.needs_site(),
                "--height, --heading and --sun need a --site"
            );
            site.into_iter().for_each(|site| ground.wait_for_sun(state, body, site));
            let mut flight = launch(state)?;
            if let Some(site) = site {
                let direction = site.direction(flight.space().body(body));
                flight.set_down(body, direction, ground.height_km(), ground.heading())?;
            }
            state.ship = Some(flight);
        }
        state.board(None);
        framing.set_field(state);
        let [yaw, pitch] = framing.angles().map(Option::unwrap_or_default);
        // The map's camera pitches down at what it circles.
        for action in
            [CockpitAction::Warp(Warp::Fixed(0.0)), CockpitAction::Look(DVec2::new(yaw, -pitch))]
        {
            state.fly(action);
        }
        state.cockpit.is_outside = self.outside;
        Ok(())
    }
}

/// In orbit of the selected body, on the clock's date.
fn launch(state: &State) -> Result<Flight> {
    let (visit, date) = (state.map.system().context(NO_STARS)?, state.clock.date);
    Ok(match visit.selected {
        Some(body) => Flight::new(visit.system().clone(), body, date),
        None => Flight::maiden(&state.world.galaxy, &visit.star(), date),
    })
}
