//! What a host's speaker is told, and the ship's part of that.

use crate::arcade::Sound;
use crate::state::State;

/// The most that the engine's level changes in a frame, as a leap would click. It stops at once, though:
/// there may be no next frame.
const ENGINE_STEP: f32 = 0.15;

pub enum Order {
    Play(Sound),
    /// Straight after the last of its kind.
    Stream(Sound),
    /// How loud the engine is, from 0 to 1.
    Engine(f32),
    /// At 0 it also cuts off what is playing.
    Gain(f32),
    Close,
}

#[derive(Default)]
pub struct ShipSound {
    engine_level: f32,
}

impl ShipSound {
    pub fn after_frame(&mut self, state: &State) -> Vec<Order> {
        if !state.cockpit.is_boarded() {
            return vec![self.silence()];
        }
        let wanted = state.ship.as_ref().map_or(0.0, |flight| state.cockpit.engine_level(flight));
        let most = if wanted == 0.0 { self.engine_level } else { ENGINE_STEP };
        self.engine_level += (wanted - self.engine_level).clamp(-most, most);
        vec![Order::Gain(state.terminal.preferences.gain()), Order::Engine(self.engine_level)]
    }

    pub fn silence(&mut self) -> Order {
        self.engine_level = 0.0;
        Order::Close
    }
}
