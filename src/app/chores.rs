//! Work on files, done on threads of its own so that the window never waits for it.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::event_loop::EventLoopProxy;

use super::Message;
use crate::logbook::{
    Edit, GalaxyBook, GalaxySource, Log, Logbook, OpenGalaxy, PlaceLink, Preference, SavedShip,
    Trail, Viewpoint,
};
use crate::view::{Map, Notice, Screen, World};

/// The trail and the ship are saved whenever the view comes to rest, and this often while it does not.
const PLACES_EVERY: Duration = Duration::from_secs(5);

pub enum Outcome {
    /// `ticket` tells which request this answers.
    Opened {
        ticket: u64,
        opened: Result<(Box<Map>, Vec<Notice>)>,
    },
    /// The log of the galaxy with this fingerprint, as it now is on the disk.
    Logged {
        fingerprint: u64,
        log: Result<Log>,
        news: Option<Notice>,
    },
    /// With something to say about it, or nothing.
    Saved(Result<Option<String>>),
    PlaceLost(anyhow::Error),
}

pub struct Chores {
    logbook: Logbook,
    window: EventLoopProxy<Message>,
    /// Of the galaxy last asked for. One that was asked for earlier may finish later.
    ticket: u64,
    /// The last save, which waits for the one before.
    saving: Option<JoinHandle<()>>,
    last_trail: (Trail, Instant),
    last_ship: Option<SavedShip>,
    has_lost_place: bool,
}

/// Keeps the galaxy, and makes its map: at a view, or else where it was left.
pub fn map_of(
    mut open: OpenGalaxy,
    start: impl FnOnce(&mut Map) -> bool,
) -> Result<(Map, Vec<Notice>)> {
    let failure = open.keep().err().map(Notice::from);
    let problems: Vec<_> =
        failure.into_iter().chain(open.warnings.drain(..).map(Notice::Failed)).collect();
    let (mut map, notice) = Map::open(Arc::new(World::new(open)?));
    let has_moved = start(&mut map);
    map.resume(has_moved);
    Ok((map, notice.into_iter().chain(problems).collect()))
}

impl Chores {
    pub fn new(logbook: Logbook, window: EventLoopProxy<Message>) -> Self {
        let last_trail = (Trail::default(), Instant::now());
        Self {
            logbook,
            window,
            ticket: 0,
            saving: None,
            last_trail,
            last_ship: None,
            has_lost_place: false,
        }
    }

    /// With the settings that the window has.
    pub fn open_picture(&mut self, screen: &mut Screen, path: PathBuf) {
        let settings = screen.map.world().source.settings;
        self.open(screen, GalaxySource { picture: Some(path), invert: false, settings });
    }

    pub fn invert_picture(&mut self, screen: &mut Screen) {
        let source = screen.map.world().source.clone();
        self.open(screen, GalaxySource { invert: !source.invert, ..source });
    }

    pub fn open(&mut self, screen: &mut Screen, source: GalaxySource) {
        self.change_galaxy(screen, source.title(), None, |logbook| source.open(logbook));
    }

    pub fn follow(&mut self, screen: &mut Screen, link: PlaceLink) {
        self.change_galaxy(screen, link.source.title(), Some(link.view.clone()), move |logbook| {
            link.open(logbook)
        });
    }

    pub fn edit(&mut self, screen: &Screen, edit: Edit) {
        let (book, fingerprint) = (book_of(screen), screen.map.world().fingerprint);
        let news = match edit {
            Edit::Home(sector) => Some(Notice::Done(format!("Home is now sector {sector}"))),
            _ => None,
        };
        self.in_turn(move |_| Some(Outcome::Logged { fingerprint, log: book().edit(edit), news }));
    }

    /// For what the command line or another window has added.
    pub fn reread_log(&mut self, screen: &Screen) {
        let (book, fingerprint) = (book_of(screen), screen.map.world().fingerprint);
        self.in_turn(move |_| {
            let mut loaded = book().log();
            let news =
                loaded.as_mut().ok().and_then(|loaded| loaded.repair.take()).map(Notice::from);
            Some(Outcome::Logged { fingerprint, log: loaded.map(|loaded| loaded.contents), news })
        });
    }

    pub fn pin_painting(&mut self, screen: &Screen) {
        let book = book_of(screen);
        self.in_turn(move |_| {
            book().pin_painting();
            None
        });
    }

    pub fn are_places_overdue(&self) -> bool {
        self.last_trail.1.elapsed() > PLACES_EVERY
    }

    /// The ship, if it is being flown, and the trail.
    pub fn save_places(&mut self, screen: &Screen) {
        if screen.cockpit.is_boarded() {
            self.save_ship(screen);
        }
        let (book, trail) = (book_of(screen), screen.map.trail());
        if std::mem::replace(&mut self.last_trail, (trail.clone(), Instant::now())).0 != trail {
            self.in_turn(move |_| book().set_trail(trail).err().map(Outcome::PlaceLost));
        }
    }

    pub fn save_ship(&mut self, screen: &Screen) {
        let (book, saved) = (book_of(screen), screen.map.saved_ship());
        if std::mem::replace(&mut self.last_ship, saved.clone()) != saved {
            self.in_turn(move |_| book().set_ship(saved?).err().map(Outcome::PlaceLost));
        }
    }

    pub fn save_binding(&mut self, control: String, inputs: Option<Vec<String>>) {
        self.in_turn(move |logbook| {
            Some(Outcome::Saved(logbook.bind(control, inputs).map(|()| None)))
        });
    }

    /// Saves where the map and the ship are, and a note that is still being typed.
    fn leave_galaxy(&mut self, screen: &Screen) {
        screen.unsaved_edits().into_iter().for_each(|edit| self.edit(screen, edit));
        self.save_places(screen);
    }

    pub fn save_preference(&mut self, preference: Preference) {
        self.in_turn(move |logbook| {
            Some(Outcome::Saved(logbook.prefer(preference).map(|()| None)))
        });
    }

    pub fn save_screenshot(&mut self, picture: image::RgbImage) {
        self.in_turn(move |logbook| {
            Some(Outcome::Saved(
                logbook
                    .save_screenshot(&picture)
                    .map(|path| Some(format!("Saved {}", path.display()))),
            ))
        });
    }

    pub fn conclude(&mut self, screen: &mut Screen, outcome: Outcome) {
        let notices = match outcome {
            Outcome::Opened { ticket, .. } if ticket != self.ticket => return,
            Outcome::Opened { opened: Ok((map, mut notices)), .. } => {
                notices.insert(0, Notice::Done(format!("Opened {}", map.world().title)));
                self.leave_galaxy(screen);
                screen.show_map(*map);
                notices
            }
            Outcome::Logged { fingerprint, log: Ok(log), news } => {
                if fingerprint == screen.map.world().fingerprint {
                    screen.map.set_log(log);
                }
                news.into_iter().collect()
            }
            Outcome::Saved(Ok(news)) => news.into_iter().map(Notice::Done).collect(),
            // It would fail again after every move.
            Outcome::PlaceLost(_) if std::mem::replace(&mut self.has_lost_place, true) => return,
            Outcome::Opened { opened: Err(error), .. }
            | Outcome::Logged { log: Err(error), .. }
            | Outcome::Saved(Err(error))
            | Outcome::PlaceLost(error) => vec![error.into()],
        };
        notices.into_iter().for_each(|notice| screen.notify(notice));
    }

    /// Saves what is left, and waits for it. The window is going, so a failure quotes what was typed.
    pub fn finish(&mut self, screen: &Screen) -> Result<()> {
        self.save_places(screen);
        wait_for(self.saving.take());
        let save = |edit: Edit| {
            let typed = match &edit {
                Edit::ReviseNote(star, draft) | Edit::ReviseName(star, draft) => {
                    format!(
                        "{:?}, which you typed for {}",
                        draft.edited.as_deref().unwrap_or_default(),
                        star.name
                    )
                }
                _ => "the last change".to_owned(),
            };
            book_of(screen)().edit(edit).map(drop).with_context(|| format!("while saving {typed}"))
        };
        let outcomes: Vec<_> = screen.unsaved_edits().into_iter().map(save).collect();
        outcomes.into_iter().collect()
    }

    fn change_galaxy(
        &mut self,
        screen: &mut Screen,
        title: String,
        view: Option<Viewpoint>,
        open: impl FnOnce(&Logbook) -> Result<OpenGalaxy> + Send + 'static,
    ) {
        screen.notify(Notice::Working(format!("Opening {title}…")));
        self.ticket += 1;
        let (ticket, logbook) = (self.ticket, self.logbook.clone());
        self.spawn(move || {
            let start = |map: &mut Map| view.inspect(|view| map.jump_to(view)).is_some();
            let opened = open(&logbook).and_then(|open| map_of(open, start));
            Some(Outcome::Opened {
                ticket,
                opened: opened.map(|(map, notices)| (Box::new(map), notices)),
            })
        });
    }

    /// After all that was asked for before.
    fn in_turn(&mut self, work: impl FnOnce(&Logbook) -> Option<Outcome> + Send + 'static) {
        let logbook = self.logbook.clone();
        let earlier = self.saving.take();
        self.saving = Some(self.spawn(move || {
            wait_for(earlier);
            work(&logbook)
        }));
    }

    fn spawn(&self, work: impl FnOnce() -> Option<Outcome> + Send + 'static) -> JoinHandle<()> {
        let window = self.window.clone();
        // Sending fails only if the window has closed.
        std::thread::spawn(move || {
            work().into_iter().for_each(|outcome| _ = window.send_event(Message::Chore(outcome)));
        })
    }
}

/// To be called off the frame's thread, since it reads the shelf.
fn book_of(screen: &Screen) -> impl FnOnce() -> GalaxyBook + use<> {
    let World { book, source, .. } = screen.map.world();
    let (book, source) = (book.clone(), source.clone());
    move || book.current(&source)
}

fn wait_for(save: Option<JoinHandle<()>>) {
    if let Some(thread) = save {
        thread.join().expect("saving does not panic");
    }
}
