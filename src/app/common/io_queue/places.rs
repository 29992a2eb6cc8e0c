//! Keeps the trail and the ship, and holds the pilot's seat.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::{IoQueue, Outcome};
use crate::app::common::loading;
use crate::logbook::GalaxyBook;
use crate::state::State;
use crate::ui::Screen;

/// The trail and the ship are saved whenever the view comes to rest, and this often while it does not.
const PLACES_EVERY: Duration = Duration::from_secs(5);

impl IoQueue {
    /// It does not queue, since the pilot's keys are held back until it is done.
    pub fn board(&mut self, state: &mut State) {
        self.seat = self.left_seat.upgrade();
        if self.seat.is_some() {
            // No other window can have flown it.
            return state.board(None);
        }
        let (galaxy, book, source) = (self.galaxy, self.book.clone(), self.source.clone());
        let take_seat = move || Some(seated(galaxy, &book.current(&source)));
        self.boarding = Some(self.errands.start(Box::new(take_seat)));
    }

    /// Before there is a window, so that its first frame is the cockpit's.
    pub fn board_now(&mut self, screen: &mut Screen) {
        self.handle(screen, seated(self.galaxy, &self.book));
    }

    pub fn are_places_overdue(&self) -> bool {
        self.last_trail.1.elapsed() > PLACES_EVERY
    }

    /// The ship, if it is being flown, and the trail.
    pub fn save_places(&mut self, state: &State) {
        if state.cockpit.is_boarded() {
            self.save_ship(state);
        }
        let trail = state.trail();
        if std::mem::replace(&mut self.last_trail, (trail.clone(), Instant::now())).0 != trail {
            self.enqueue_in_book(move |book| book.set_trail(trail).err().map(Outcome::PlaceLost));
        }
    }

    pub fn save_ship(&mut self, state: &State) {
        let saved = state.saved_ship();
        if std::mem::replace(&mut self.last_ship, saved.clone()) != saved {
            self.enqueue_in_book(move |book| book.set_ship(saved?).err().map(Outcome::PlaceLost));
        }
        if !state.cockpit.is_boarded() {
            self.leave_seat();
        }
    }

    /// Only once the ship is saved, so that the next pilot finds it as it was left.
    pub(super) fn leave_seat(&mut self) {
        if let Some(seat) = self.seat.take() {
            self.left_seat = Arc::downgrade(&seat);
            self.enqueue(move |_| {
                drop(seat);
                None
            });
        }
    }
}

fn seated(galaxy: u64, book: &GalaxyBook) -> Outcome {
    let seat = loading::take_seat(book).map(|(seat, saved)| (seat, saved.map(Box::new)));
    Outcome::Seated { galaxy, seat }
}
