//! The threads that the viewer's requests go to. None starts until it is used.

use std::sync::mpsc::Sender;

use anyhow::Result;

use super::terminal::TerminalHost;
use super::{exports, speaker};
use crate::app::common::{Order, Platform};
use crate::arcade::Command;
use crate::logbook::Logbook;
use crate::state::{ExportOrder, State};
use crate::tasks::{Task, Tasks};

pub struct DesktopPlatform {
    pub terminal: TerminalHost,
    /// The audio device closes when this is dropped.
    pub ships_speaker: Option<Sender<Order>>,
    pub exporting: Tasks,
}

impl Platform for DesktopPlatform {
    fn export(
        &mut self,
        order: ExportOrder,
        state: &State,
        logbook: Logbook,
    ) -> Task<Result<String>> {
        exports::start_export(order, state, logbook, &self.exporting)
    }

    fn command_terminal(&mut self, command: Command, state: &State) -> Result<()> {
        Ok(self.terminal.send(command, state)?)
    }

    fn set_terminal_gain(&mut self, gain: f32) {
        self.terminal.set_gain(gain);
    }

    fn sound_ship(&mut self, order: Order) {
        match order {
            Order::Close => self.ships_speaker = None,
            // It fails only after a panic, which has been reported.
            _ => _ = self.ships_speaker.get_or_insert_with(speaker::spawn).send(order),
        }
    }
}
