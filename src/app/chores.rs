//! Work on files, done on threads of its own so that the window never waits for it.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::Result;
use winit::event_loop::EventLoopProxy;

use crate::arcade::Event;
use crate::galaxy::SectorId;
use crate::logbook::{GalaxySource, Logbook, Preference};
use crate::view::{Map, Notice, Screen, World};

pub enum Outcome {
    /// `ticket` tells which request this answers.
    Opened {
        ticket: u64,
        world: Result<Arc<World>>,
    },
    /// With something to say about it, or nothing.
    Saved(Result<Option<String>>),
    Terminal(Event),
}

pub struct Chores {
    logbook: Logbook,
    window: EventLoopProxy<Outcome>,
    /// Of the galaxy last asked for. One that was asked for earlier may finish later.
    ticket: u64,
    /// The last save, which waits for the one before.
    saving: Option<JoinHandle<()>>,
}

impl Chores {
    pub fn new(logbook: Logbook, window: EventLoopProxy<Outcome>) -> Self {
        Self { logbook, window, ticket: 0, saving: None }
    }

    /// With the settings that the window was opened with.
    pub fn open_picture(&mut self, screen: &mut Screen, path: PathBuf) {
        let settings = screen.map.world().source.settings;
        self.open(screen, GalaxySource { picture: Some(path), invert: false, settings });
    }

    pub fn invert_picture(&mut self, screen: &mut Screen) {
        let source = screen.map.world().source.clone();
        self.open(screen, GalaxySource { invert: !source.invert, ..source });
    }

    pub fn set_home(&mut self, screen: &mut Screen, sector: SectorId) {
        screen.map.home = sector;
        let fingerprint = screen.map.world().fingerprint;
        self.save(move |logbook| {
            logbook.set_home(fingerprint, sector)?;
            Ok(Some(format!("Home is now sector {sector}")))
        });
    }

    pub fn save_preference(&mut self, preference: Preference) {
        self.save(move |logbook| logbook.prefer(preference).map(|()| None));
    }

    pub fn save_screenshot(&mut self, picture: image::RgbImage) {
        self.save(move |logbook| {
            Ok(Some(format!("Saved {}", logbook.save_screenshot(&picture)?.display())))
        });
    }

    pub fn conclude(&self, screen: &mut Screen, outcome: Outcome) {
        let notice = match outcome {
            Outcome::Opened { ticket, .. } if ticket != self.ticket => return,
            Outcome::Opened { world: Ok(world), .. } => {
                let opened = Notice::Done(format!("Opened {}", world.source.title()));
                let (map, notice) = Map::open(world, &self.logbook, None);
                screen.show_map(map);
                notice.unwrap_or(opened)
            }
            Outcome::Saved(Ok(Some(message))) => Notice::Done(message),
            Outcome::Saved(Ok(None)) | Outcome::Terminal(Event::Sound(_)) => return,
            Outcome::Terminal(Event::Show(sight)) => return screen.console.show(sight),
            Outcome::Terminal(Event::Select(star)) => return screen.select(star),
            Outcome::Terminal(Event::Warning(message)) => Notice::Failed(message),
            Outcome::Opened { world: Err(error), .. } | Outcome::Saved(Err(error)) => {
                Notice::Failed(format!("{error:#}"))
            }
        };
        screen.notify(notice);
    }

    /// Waits until everything is saved.
    pub fn finish(&mut self) {
        wait_for(self.saving.take());
    }

    fn open(&mut self, screen: &mut Screen, source: GalaxySource) {
        screen.notify(Notice::Working(format!("Opening {}…", source.title())));
        self.ticket += 1;
        let ticket = self.ticket;
        self.spawn(move || Outcome::Opened {
            ticket,
            world: source.open().map(World::new).map(Arc::new),
        });
    }

    fn save(&mut self, save: impl FnOnce(&Logbook) -> Result<Option<String>> + Send + 'static) {
        let logbook = self.logbook.clone();
        let earlier = self.saving.take();
        self.saving = Some(self.spawn(move || {
            wait_for(earlier);
            Outcome::Saved(save(&logbook))
        }));
    }

    fn spawn(&self, work: impl FnOnce() -> Outcome + Send + 'static) -> JoinHandle<()> {
        let window = self.window.clone();
        // Sending fails only if the window has closed.
        std::thread::spawn(move || _ = window.send_event(work()))
    }
}

fn wait_for(save: Option<JoinHandle<()>>) {
    if let Some(thread) = save {
        thread.join().expect("saving does not panic");
    }
}
