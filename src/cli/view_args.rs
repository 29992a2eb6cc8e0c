//! The options of a view that is to be kept or shared, on the map or on the ground.

use anyhow::Result;
use glam::UVec2;

use super::charted::Charted;
use super::framing::{Framing, Start};
use super::galaxy_args::GalaxyArgs;
use super::ground::GroundArgs;
use crate::state::State;

#[derive(clap::Args)]
pub struct ViewArgs {
    #[command(flatten)]
    framing: Framing,
    #[command(flatten)]
    ground: GroundArgs,
}

impl ViewArgs {
    pub fn open(&self, galaxy: &GalaxyArgs) -> Result<(Charted, Start)> {
        self.ground.check(self.is_from_ground(), &self.framing)?;
        self.framing.open(galaxy)
    }

    pub fn state(&self, charted: Charted, start: Start) -> Result<State> {
        let Self { framing, ground } = self;
        let (target, of_place) = (ground.target(&charted)?, start.site);
        let mut state = framing.unaimed_state(charted, start, self.is_from_ground(), UVec2::ONE)?;
        match self.is_from_ground() {
            true => ground.stand(&mut state, framing, of_place, target)?,
            false => framing.aim(&mut state, framing.angles())?,
        }
        Ok(state)
    }

    fn is_from_ground(&self) -> bool {
        self.ground.are_given() || self.ground.has_target()
    }
}
