//! The viewer's work on the logbook. The host runs it off the frame, in the order asked.

mod files;
mod galaxies;
mod log;
mod places;

use std::any::Any;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use anyhow::Result;
use web_time::Instant;

use super::loading::{Opened, Settings};
use crate::galaxy::Galaxy;
use crate::logbook::{
    Change, GalaxyBook, GalaxySource, Imported, KeptGalaxy, Log, Logbook, PilotSeat, PlaceLink,
    Preference, SavedShip, Trail,
};
use crate::state::{Notice, State};
use crate::ui::{Action, Screen};

pub type Errand = Box<dyn FnOnce() -> Option<Outcome> + Send>;

/// How a host runs work on the logbook. It gives each outcome to [`IoQueue::handle`].
pub trait Errands {
    /// After all that was queued before it.
    fn enqueue(&self, errand: Errand);

    /// It need not wait its turn. If what this returns is dropped, so is the outcome.
    fn start(&self, errand: Errand) -> Box<dyn Any>;
}

/// A result for the frame's thread. `galaxy` is [`IoQueue::galaxy`] as it was when the work was asked for.
pub enum Outcome {
    Opened(Result<Box<Opened>>),
    /// The log as it now is on the disk.
    Logged {
        galaxy: u64,
        log: Result<Log>,
        news: Option<Notice>,
        /// A change to the atlas, which the window shows already.
        change: Option<Change>,
    },
    Imported {
        galaxy: u64,
        imported: Result<(Log, Imported)>,
    },
    Seated {
        galaxy: u64,
        seat: Result<(PilotSeat, Option<Box<SavedShip>>)>,
    },
    /// With something to say about it, or nothing.
    Saved(Result<Option<String>>),
    PlaceLost(anyhow::Error),
    TourRead(Result<Box<PlaceLink>>),
    /// A saved logbook has been loaded.
    Merged {
        news: Notice,
        library: Vec<KeptGalaxy>,
        settings: Box<Settings>,
    },
}

pub struct IoQueue {
    book: GalaxyBook,
    /// Counts the galaxies that have been opened.
    galaxy: u64,
    /// The book's, with no atlas.
    painted: Arc<Galaxy>,
    /// How many logs are on their way. Only the last is shown, since the others lack edits that it has.
    awaited_logs: usize,
    /// Changes to the atlas that could not be saved, which are tried again with the next.
    unsaved: Vec<Change>,
    source: GalaxySource,
    errands: Rc<dyn Errands>,
    opening: Option<Box<dyn Any>>,
    boarding: Option<Box<dyn Any>>,
    seat: Option<Arc<PilotSeat>>,
    /// The seat that was last left. The queue holds it until the ship is saved.
    left_seat: Weak<PilotSeat>,
    last_trail: (Trail, Instant),
    last_ship: Option<SavedShip>,
    has_lost_place: bool,
}

impl IoQueue {
    pub fn new(state: &State, book: GalaxyBook, errands: Rc<dyn Errands>) -> Self {
        Self {
            book,
            galaxy: 0,
            painted: state.world.galaxy.without_atlas().into(),
            awaited_logs: 0,
            unsaved: Vec::new(),
            source: state.world.source.clone(),
            errands,
            opening: None,
            boarding: None,
            seat: None,
            left_seat: Weak::new(),
            last_trail: (Trail::default(), Instant::now()),
            last_ship: None,
            has_lost_place: false,
        }
    }

    pub fn logbook(&self) -> &Logbook {
        &self.book.logbook
    }

    pub fn pin_painting(&mut self) {
        self.enqueue_in_book(|book| {
            book.pin_painting();
            None
        });
    }

    pub fn save_binding(&mut self, control: String, inputs: Option<Vec<String>>) {
        self.enqueue(|logbook| Some(Outcome::Saved(logbook.bind(control, inputs).map(|()| None))));
    }

    pub fn save_preference(&mut self, preference: Preference) {
        self.enqueue(move |logbook| {
            Some(Outcome::Saved(logbook.prefer(preference).map(|()| None)))
        });
    }

    pub fn handle(&mut self, screen: &mut Screen, outcome: Outcome) {
        let notice = match outcome {
            Outcome::Opened(Ok(opened)) => return self.enter_galaxy(screen, *opened),
            Outcome::Logged { galaxy, log: Ok(log), news, .. } => {
                self.take_log(&mut screen.state, galaxy, Some(log));
                news
            }
            Outcome::Imported { galaxy, imported: Ok((log, imported)) } => {
                self.take_log(&mut screen.state, galaxy, Some(log));
                let (summary, Imported { change, remarks }) = (imported.summary(), imported);
                if galaxy == self.galaxy {
                    screen.state.author.remember(change);
                }
                Some(match remarks.is_empty() {
                    true => Notice::Done(summary),
                    false => Notice::Failed(format!("{summary}. Note {}", remarks.join("; "))),
                })
            }
            Outcome::Logged { galaxy, log: Err(error), change, .. } => {
                self.take_log(&mut screen.state, galaxy, None);
                self.unsaved.extend(change.filter(|_| galaxy == self.galaxy));
                Some(error.into())
            }
            Outcome::Imported { galaxy, imported: Err(error) } => {
                self.take_log(&mut screen.state, galaxy, None);
                self.reread_log();
                Some(error.into())
            }
            Outcome::Seated { galaxy, seat } => {
                match seat {
                    _ if galaxy != self.galaxy => {}
                    Ok((seat, saved)) => {
                        screen.state.board(saved.as_deref());
                        self.seat = screen.state.cockpit.is_boarded().then(|| Arc::new(seat));
                    }
                    Err(refusal) => screen.state.refuse_boarding(refusal.to_string()),
                }
                None
            }
            Outcome::Merged { news, library, settings } => {
                settings.apply(screen);
                screen.state.library = library;
                self.reread_log();
                Some(news)
            }
            Outcome::TourRead(Ok(link)) => {
                return screen.queue(Action::to_open(*link, &screen.state));
            }
            Outcome::Saved(Ok(news)) => news.map(Notice::Done),
            // It would fail again after every move.
            Outcome::PlaceLost(_) if std::mem::replace(&mut self.has_lost_place, true) => None,
            Outcome::Opened(Err(error))
            | Outcome::Saved(Err(error))
            | Outcome::TourRead(Err(error))
            | Outcome::PlaceLost(error) => Some(error.into()),
        };
        notice.into_iter().for_each(|notice| screen.notify(notice));
    }

    /// The book is looked up when its turn comes, since the galaxy may have been forked meanwhile.
    fn enqueue_in_book(
        &mut self,
        work: impl FnOnce(&GalaxyBook) -> Option<Outcome> + Send + 'static,
    ) {
        let (book, source) = (self.book.clone(), self.source.clone());
        self.enqueue(move |_| work(&book.current(&source)));
    }

    fn enqueue(&mut self, work: impl FnOnce(&Logbook) -> Option<Outcome> + Send + 'static) {
        let logbook = self.book.logbook.clone();
        self.errands.enqueue(Box::new(move || work(&logbook)));
    }
}
