//! Keeps the address's fragment on the view. Going somewhere adds to the browser's history, and turning
//! or zooming does not.

use std::time::Duration;

use tauceti::state::State;
use web_time::Instant;

use crate::page::{self, News};

/// While the view moves. Safari refuses more than ten changes a second.
const EVERY: Duration = Duration::from_secs(1);

pub struct Address {
    /// The last frame's place, and the one that the address stands for.
    place: String,
    shown: String,
    shown_at: Instant,
    /// The galaxy, and its count of departures. Either changes on going somewhere.
    origin: (u64, u64),
}

impl Address {
    /// The address stays as it is until the view changes.
    pub fn at(state: &State) -> Self {
        let place = place_of(state);
        Self { shown: place.clone(), place, shown_at: Instant::now(), origin: origin_of(state) }
    }

    pub fn follow(&mut self, state: &State, is_resting: bool) {
        // A link to a tour stays whole while that plays.
        if state.tour().is_some() {
            return;
        }
        let before = std::mem::replace(&mut self.place, place_of(state));
        let has_gone = std::mem::replace(&mut self.origin, origin_of(state)) != self.origin;
        if self.place != self.shown && (has_gone || is_resting || self.shown_at.elapsed() > EVERY) {
            page::tell(&News::Address { fragment: &self.place, left: has_gone.then_some(&before) });
            (self.shown, self.shown_at) = (self.place.clone(), Instant::now());
        }
    }
}

pub fn place_of(state: &State) -> String {
    state.place_link(state.viewpoint()).to_string()
}

fn origin_of(state: &State) -> (u64, u64) {
    (state.world.fingerprint, state.map.departures)
}
