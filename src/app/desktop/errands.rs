//! Gives each piece of work on the logbook a thread, and sends its outcome to the window.

use std::any::Any;
use std::cell::Cell;

use winit::event_loop::EventLoopProxy;

use super::Message;
use crate::app::common::{Errand, Errands, Outcome};
use crate::tasks::{Task, Tasks};

pub struct ThreadErrands {
    window: EventLoopProxy<Message>,
    /// The window waits for these as it closes, and not for the rest.
    pub saving: Tasks,
    others: Tasks,
    /// The last in the queue, which waits for the one before.
    last: Cell<Option<Task<()>>>,
}

impl ThreadErrands {
    pub fn new(tasks: &Tasks, window: EventLoopProxy<Message>) -> Self {
        Self { window, saving: tasks.group(), others: tasks.clone(), last: Cell::new(None) }
    }

    pub fn wait_for_queue(&self) {
        self.last.take().map(pollster::block_on);
    }
}

impl Errands for ThreadErrands {
    fn enqueue(&self, errand: Errand) {
        let (earlier, window) = (self.last.take(), self.window.clone());
        self.last.set(Some(self.saving.spawn_blocking(move |_| {
            earlier.map(pollster::block_on);
            send(&window, errand());
        })));
    }

    fn start(&self, errand: Errand) -> Box<dyn Any> {
        let window = self.window.clone();
        Box::new(self.others.spawn_blocking(move |progress| {
            send(&window, errand().filter(|_| progress.report(1.0).is_continue()));
        }))
    }
}

/// Sending fails only if the window has closed.
fn send(window: &EventLoopProxy<Message>, outcome: Option<Outcome>) {
    outcome.into_iter().for_each(|outcome| _ = window.send_event(Message::Io(outcome.into())));
}
