//! Connects the cockpit to the speaker. Nothing starts until it is boarded.

use std::sync::mpsc::Sender;

use super::speaker::{self, Order};
use crate::state::sounds::Cue;
use crate::ui::Screen;

/// The most that the engine's level changes in a frame, as a leap would click. It stops at once, though:
/// there may be no next frame.
const ENGINE_STEP: f32 = 0.15;

#[derive(Default)]
pub struct ShipHost {
    /// The audio device closes when this is dropped.
    speaker: Option<Sender<Order>>,
    engine_level: f32,
}

impl ShipHost {
    pub fn after_frame(&mut self, screen: &Screen) {
        if !screen.state.cockpit.is_boarded() {
            return self.fall_silent();
        }
        let wanted = screen
            .state
            .ship
            .as_ref()
            .map_or(0.0, |flight| screen.state.cockpit.engine_level(flight));
        let most = if wanted == 0.0 { self.engine_level } else { ENGINE_STEP };
        self.engine_level += (wanted - self.engine_level).clamp(-most, most);
        self.send(Order::Gain(screen.state.terminal.preferences.gain()));
        self.send(Order::Engine(self.engine_level));
    }

    pub fn play(&mut self, cue: Cue) {
        self.send(Order::Play(cue.sound()));
    }

    pub fn fall_silent(&mut self) {
        (self.speaker, self.engine_level) = (None, 0.0);
    }

    fn send(&mut self, order: Order) {
        // It fails only after a panic, which has been reported.
        _ = self.speaker.get_or_insert_with(speaker::spawn).send(order);
    }
}
