//! The viewer's work on the logbook. The host runs it off the frame, in the order asked.

use std::any::Any;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Result};
use web_time::Instant;

use super::loading::{self, Opened, Settings};
use crate::arcade::CartFile;
use crate::galaxy::Galaxy;
use crate::galaxy::atlas::Atlas;
use crate::logbook::{
    Change, Edit, GalaxyBook, GalaxySource, Imported, KeptGalaxy, Log, Logbook, OpenGalaxy,
    PilotSeat, PlaceLink, Preference, SHARED_EXTENSION, SavedShip, TOUR_EXTENSION, Trail, to_toml,
};
use crate::state::{Notice, State};
use crate::ui::{Action, Screen};

/// The trail and the ship are saved whenever the view comes to rest, and this often while it does not.
const PLACES_EVERY: Duration = Duration::from_secs(5);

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

    /// With the settings that the window has.
    pub fn open_picture(&mut self, screen: &mut Screen, path: PathBuf) {
        let is_shared =
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case(SHARED_EXTENSION));
        let settings = if is_shared { Default::default() } else { self.source.settings };
        self.open(screen, GalaxySource { picture: Some(path), invert: false, settings });
    }

    pub fn invert_picture(&mut self, screen: &mut Screen) {
        self.open(screen, GalaxySource { invert: !self.source.invert, ..self.source.clone() });
    }

    pub fn open(&mut self, screen: &mut Screen, source: GalaxySource) {
        self.change_galaxy(screen, source.title(), None, |logbook| source.open(logbook));
    }

    pub fn follow(&mut self, screen: &mut Screen, link: PlaceLink) {
        self.change_galaxy(screen, link.source.title(), Some(link.clone()), move |logbook| {
            link.open(logbook)
        });
    }

    pub fn edit(&mut self, edit: Edit) {
        self.retry_unsaved();
        let news = match edit {
            Edit::Home(sector) => Some(Notice::Done(format!("Home is now sector {sector}"))),
            _ => None,
        };
        let change = if let Edit::Atlas(change) = &edit { Some(change.clone()) } else { None };
        let (galaxy, painted) = self.await_log();
        self.enqueue_in_book(move |book| {
            Some(Outcome::Logged { galaxy, log: book.edit(&painted, edit), news, change })
        });
    }

    /// For what the command line or another window has added.
    pub fn reread_log(&mut self) {
        self.retry_unsaved();
        let (galaxy, painted) = self.await_log();
        self.enqueue_in_book(move |book| {
            let mut loaded = book.log(&painted);
            let news =
                loaded.as_mut().ok().and_then(|loaded| loaded.repair.take()).map(Notice::from);
            let log = loaded.map(|loaded| loaded.contents);
            Some(Outcome::Logged { galaxy, log, news, change: None })
        });
    }

    pub fn import(&mut self, path: PathBuf) {
        let (galaxy, painted) = self.await_log();
        self.enqueue_in_book(move |book| {
            let imported =
                book.logbook.read_import(&path).and_then(|file| book.import(&painted, &file));
            Some(Outcome::Imported { galaxy, imported })
        });
    }

    /// `atlas` has only what may be seen.
    pub fn save_atlas(&mut self, atlas: Atlas, is_with_galaxy: bool) {
        let (painted, source) = (Arc::clone(&self.painted), self.source.clone());
        self.enqueue_in_book(move |book| {
            let saved = match is_with_galaxy {
                true => book.logbook.write_export("galaxy", SHARED_EXTENSION, |file| {
                    book.reopen(&source)?.share(atlas, file)
                }),
                false => book.logbook.write_export("atlas", "toml", |file| {
                    Ok(file.write_all(to_toml(atlas, &painted)?.as_bytes())?)
                }),
            };
            Some(Outcome::Saved(saved.map(|path| Some(format!("Saved {}", path.display())))))
        });
    }

    fn retry_unsaved(&mut self) {
        std::mem::take(&mut self.unsaved)
            .into_iter()
            .for_each(|change| self.edit(Edit::Atlas(change)));
    }

    fn await_log(&mut self) -> (u64, Arc<Galaxy>) {
        self.awaited_logs += 1;
        (self.galaxy, Arc::clone(&self.painted))
    }

    fn take_log(&mut self, state: &mut State, galaxy: u64, log: Option<Log>) {
        self.awaited_logs -= 1;
        if let Some(mut log) = log.filter(|_| galaxy == self.galaxy && self.awaited_logs == 0) {
            self.unsaved.iter().for_each(|change| change.apply_to(&mut log.atlas));
            state.set_log(log);
        }
    }

    pub fn pin_painting(&mut self) {
        self.enqueue_in_book(|book| {
            book.pin_painting();
            None
        });
    }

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

    pub fn save_binding(&mut self, control: String, inputs: Option<Vec<String>>) {
        self.enqueue(|logbook| Some(Outcome::Saved(logbook.bind(control, inputs).map(|()| None))));
    }

    pub fn save_preference(&mut self, preference: Preference) {
        self.enqueue(move |logbook| {
            Some(Outcome::Saved(logbook.prefer(preference).map(|()| None)))
        });
    }

    pub fn save_screenshot(&mut self, picture: image::RgbImage) {
        self.enqueue(move |logbook| {
            let saved = logbook.save_screenshot(&picture);
            Some(Outcome::Saved(saved.map(|path| Some(format!("Saved {}", path.display())))))
        });
    }

    pub fn save_cart(&mut self, CartFile { stem, format, bytes, remark }: CartFile) {
        self.enqueue(move |logbook| {
            let remark = remark.map(|remark| format!(". Note that {remark}")).unwrap_or_default();
            let saved =
                logbook.write_export(&stem, format.extension(), |file| Ok(file.write_all(&bytes)?));
            Some(Outcome::Saved(
                saved.map(|path| Some(format!("Saved {}{remark}", path.display()))),
            ))
        });
    }

    pub fn save_tour(&mut self, link: PlaceLink) {
        self.pin_painting();
        self.enqueue(move |logbook| {
            let text = link.tour_text()?;
            let saved = logbook
                .write_export("tour", TOUR_EXTENSION, |file| Ok(file.write_all(text.as_bytes())?));
            Some(Outcome::Saved(saved.map(|path| Some(format!("Saved {}", path.display())))))
        });
    }

    pub fn open_tour(&mut self, path: PathBuf) {
        self.enqueue(move |logbook| {
            Some(Outcome::TourRead(logbook.read_tour(&path).map(Box::new)))
        });
    }

    pub fn save_logbook(&mut self) {
        self.enqueue(|logbook| {
            let saved = logbook.write_export("logbook", "json", |file| logbook.save_archive(file));
            let news = |path: PathBuf| {
                format!("Saved {}, with your private notes and secrets", path.display())
            };
            Some(Outcome::Saved(saved.map(news).map(Some)))
        });
    }

    pub fn load_logbook(&mut self, path: PathBuf) {
        self.enqueue(move |logbook| {
            let news = match logbook.load_archive(&path) {
                Ok(clashes) if clashes.is_empty() => {
                    Notice::Done(format!("Loaded {}", path.display()))
                }
                Ok(clashes) => {
                    Notice::Failed(format!("Loaded {}, but {}", path.display(), clashes.join("; ")))
                }
                Err(error) => error.into(),
            };
            Some(Outcome::Merged {
                news,
                library: logbook.galaxies().0,
                settings: Box::new(Settings::read(logbook)),
            })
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

    /// At once. The window is going, so a failure quotes what was typed.
    pub fn save_drafts_now(&self, screen: &Screen) -> Result<()> {
        let book = self.book.current(&self.source);
        let save = |edit: Edit| {
            let typed = match &edit {
                Edit::ReviseNote(star, draft) | Edit::ReviseName(star, draft) => {
                    let text = draft.edited.as_deref().unwrap_or_default();
                    format!("{text:?}, which you typed for {}", star.name)
                }
                _ => "the last change".to_owned(),
            };
            book.edit(&self.painted, edit)
                .map(drop)
                .with_context(|| format!("while saving {typed}"))
        };
        let edits = self.unsaved.iter().cloned().map(Edit::Atlas).chain(screen.unsaved_edits());
        let outcomes: Vec<_> = edits.map(save).collect();
        outcomes.into_iter().collect()
    }

    fn change_galaxy(
        &mut self,
        screen: &mut Screen,
        title: String,
        link: Option<PlaceLink>,
        open: impl FnOnce(&Logbook) -> Result<OpenGalaxy> + Send + 'static,
    ) {
        screen.notify(Notice::Working(format!("Opening {title}…")));
        let (logbook, host) = (self.book.logbook.clone(), screen.state.host.clone());
        self.opening = Some(self.errands.start(Box::new(move || {
            let start = |state: &mut State| link.inspect(|link| state.open_link(link)).is_some();
            let opened = open(&logbook).and_then(|open| loading::resume(open, host, start));
            Some(Outcome::Opened(opened.map(Box::new)))
        })));
    }

    /// First saves where the map and the ship are, and a note that is still being typed.
    fn enter_galaxy(&mut self, screen: &mut Screen, Opened { state, book }: Opened) {
        screen.unsaved_edits().into_iter().for_each(|edit| self.edit(edit));
        self.save_places(&screen.state);
        self.leave_seat();
        (self.boarding, self.left_seat) = Default::default();
        self.retry_unsaved();
        (self.book, self.galaxy) = (book, self.galaxy + 1);
        self.painted = state.world.galaxy.without_atlas().into();
        self.source = state.world.source.clone();
        let news = Notice::Done(format!("Opened {}", state.world.title));
        screen.show(state);
        screen.notify(news);
    }

    /// Only once the ship is saved, so that the next pilot finds it as it was left.
    fn leave_seat(&mut self) {
        if let Some(seat) = self.seat.take() {
            self.left_seat = Arc::downgrade(&seat);
            self.enqueue(move |_| {
                drop(seat);
                None
            });
        }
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

fn seated(galaxy: u64, book: &GalaxyBook) -> Outcome {
    let seat = loading::take_seat(book).map(|(seat, saved)| (seat, saved.map(Box::new)));
    Outcome::Seated { galaxy, seat }
}
