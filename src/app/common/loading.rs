//! From the logbook to the state. All of it reads files, so a window does it off the frame's thread.

use std::sync::Arc;

use anyhow::Result;

use crate::logbook::{
    Bindings, Disclosure, GalaxyBook, Loaded, Logbook, OpenGalaxy, PilotSeat, Preferences,
    SavedShip,
};
use crate::state::{Host, Notice, State};
use crate::ui::Screen;
use crate::universe::World;

/// At home, with the user's log, and with anything that the user should be told of either.
pub fn state_of(
    open: OpenGalaxy,
    host: Host,
    disclosure: Disclosure,
) -> Result<(State, Option<Notice>)> {
    let (log, problem) = match open.log() {
        Ok(Loaded { contents, repair }) => (contents, repair),
        Err(error) => (Default::default(), Some(error)),
    };
    let notice = problem.map(Notice::from).or(open.wants_inverting.then_some(Notice::WhiteBorder));
    let world = Arc::new(World::new(open)?);
    let home = log.home(&world.galaxy).unwrap_or(world.default_home);
    let mut state = State::new(world, host, home);
    state.disclose(disclosure);
    state.set_log(log);
    Ok((state, notice))
}

/// A galaxy as a window has it.
pub struct Opened {
    pub state: State,
    pub book: GalaxyBook,
}

/// Keeps the galaxy, and takes up all that was saved in it. The map is where it was left, unless
/// `start` moves it and returns true.
pub fn resume(
    mut open: OpenGalaxy,
    host: Host,
    start: impl FnOnce(&mut State) -> bool,
) -> Result<Opened> {
    let mut notices: Vec<_> = open.keep().err().map(Notice::from).into_iter().collect();
    notices.extend(open.warnings.drain(..).map(Notice::Failed));
    let book = open.book.clone();
    let (mut state, notice) = state_of(open, host, Disclosure::NOTES)?;
    state.outbox.notices.extend(notice.into_iter().chain(notices));
    state.sights.is_welcoming = book.logbook.is_unused();
    let has_moved = start(&mut state);

    let mut problems;
    (state.library, problems) = book.logbook.galaxies();
    state.export_folder = book.logbook.export_folder().map(|folder| folder.display().to_string());
    let trail = book.trail().map_err(|problem| problems.push(problem)).unwrap_or_default();
    load_ship(&mut state, &book);
    state.outbox.notices.extend(problems.into_iter().map(Notice::from));
    state.map.resume(trail, has_moved).into_iter().for_each(|left| state.jump_to(&left));
    Ok(Opened { state, book })
}

pub fn load_ship(state: &mut State, book: &GalaxyBook) {
    match book.ship() {
        Ok(saved) => saved.into_iter().for_each(|saved| state.resume_ship(&saved)),
        Err(error) => state.outbox.notices.push(error.into()),
    }
}

/// With the ship as it is saved now. A file that cannot be read was reported as the galaxy opened.
pub fn take_seat(book: &GalaxyBook) -> Result<(PilotSeat, Option<SavedShip>)> {
    Ok((book.take_pilot_seat()?, book.ship().ok().flatten()))
}

/// What the user has chosen for every galaxy.
pub struct Settings(Result<Preferences>, Result<Bindings>);

impl Settings {
    pub fn read(logbook: &Logbook) -> Self {
        Self(logbook.preferences(), logbook.bindings())
    }

    pub fn apply(self, screen: &mut Screen) {
        match self.0 {
            Ok(preferences) => {
                screen.state.terminal.preferences = preferences;
                screen.state.own_site = preferences.site();
            }
            Err(error) => screen.notify(error.into()),
        }
        match self.1 {
            Ok(bindings) => screen.state.controls.bindings = bindings,
            Err(error) => screen.notify(error.into()),
        }
    }
}
