//! Opens another galaxy.

use std::path::PathBuf;

use anyhow::Result;

use super::{IoQueue, Outcome};
use crate::app::common::loading::{self, Opened};
use crate::logbook::{GalaxySource, Logbook, OpenGalaxy, PlaceLink, SHARED_EXTENSION};
use crate::state::{Notice, State};
use crate::ui::Screen;

impl IoQueue {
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
    pub(super) fn enter_galaxy(&mut self, screen: &mut Screen, Opened { state, book }: Opened) {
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
}
