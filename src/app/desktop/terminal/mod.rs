//! Connects the terminal to the window, the logbook and the speaker. Nothing starts until it is used.

mod host;
mod runner;

use std::io::Write;
use std::sync::mpsc::Sender;

use winit::event_loop::EventLoopProxy;

pub use self::host::Desktop;
pub use self::runner::{Runner, computer_thread, on_computer_thread};
use super::Message;
use super::speaker;
use crate::app::common::Order;
use crate::arcade::{Command, Event};
use crate::logbook::Logbook;
use crate::state::State;

pub struct TerminalHost {
    logbook: Logbook,
    window: EventLoopProxy<Message>,
    started: Option<(Runner, Sender<Order>)>,
}

// Sending fails only when the other end has gone, as the program closes.
impl TerminalHost {
    pub fn new(logbook: Logbook, window: EventLoopProxy<Message>) -> Self {
        Self { logbook, window, started: None }
    }

    pub fn send(&mut self, command: Command, state: &State) -> std::io::Result<()> {
        if self.started.is_none() {
            self.start(state)?;
        }
        if let Some((runner, speaker)) = &self.started {
            if matches!(command, Command::Pause | Command::Eject) {
                _ = speaker.send(Order::Close);
            }
            runner.send(command);
        }
        Ok(())
    }

    /// Waits until the disk's writes and its score are saved.
    pub fn stop(&mut self) {
        self.started = None;
    }

    pub fn set_gain(&self, gain: f32) {
        if let Some((_, speaker)) = &self.started {
            _ = speaker.send(Order::Gain(gain));
        }
    }

    fn start(&mut self, state: &State) -> std::io::Result<()> {
        let speaker = speaker::spawn();
        let (sounds, window) = (speaker.clone(), self.window.clone());
        // Sounds skip the window's thread, where a slow frame would delay them.
        let on_event = move |event| match event {
            Event::Sound(sound) => _ = sounds.send(Order::Play(sound)),
            Event::Stream(sound) => _ = sounds.send(Order::Stream(sound)),
            Event::Print(text) => _ = std::io::stdout().write_all(text.as_bytes()),
            other => _ = window.send_event(Message::Terminal(other)),
        };
        self.started =
            Some((Runner::spawn(Box::new(self.logbook.clone()), state.link(), on_event)?, speaker));
        self.set_gain(state.terminal.preferences.gain());
        Ok(())
    }
}
