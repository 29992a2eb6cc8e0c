//! The screen with all that its requests lead to. A host gives it input, and shows its frames.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::loading::Settings;
use super::sound::{Order, ShipSound};
use super::{Errands, IoQueue, Opened};
use crate::arcade::{Command, Event, FileSystem, Location};
use crate::galaxy::Place;
use crate::logbook::{ATLAS_EXTENSIONS, Logbook, TOUR_EXTENSION};
use crate::state::{ExportOrder, MapAction, Notice, Request, State, TerminalAction};
use crate::tasks::Task;
use crate::ui::{Frame, PanelSet, Screen};

/// What each host does in its own way.
pub trait Platform {
    /// The task ends with what to tell the user.
    fn export(
        &mut self,
        order: ExportOrder,
        state: &State,
        logbook: Logbook,
    ) -> Task<Result<String>>;

    /// It fails only if the terminal cannot be started. The host plays the terminal's sounds, and gives
    /// its other events to [`Viewer::hear_terminal`].
    fn command_terminal(&mut self, command: Command, state: &State) -> Result<()>;

    fn set_terminal_gain(&mut self, gain: f32);

    fn sound_ship(&mut self, order: Order);
}

/// What a frame asks of whatever shows it.
#[derive(Default)]
pub struct WindowRequests {
    pub screenshots: usize,
    pub toggles_full_screen: bool,
    pub picks_file: bool,
}

pub struct Viewer<P> {
    pub screen: Screen,
    pub io: IoQueue,
    pub platform: P,
    ship: ShipSound,
}

impl<P: Platform> Viewer<P> {
    pub fn new(Opened { state, book }: Opened, errands: Rc<dyn Errands>, platform: P) -> Self {
        let io = IoQueue::new(&state, book, errands);
        let mut screen = Screen::new(state, PanelSet::All);
        Settings::read(io.logbook()).apply(&mut screen);
        Self { screen, io, platform, ship: ShipSound::default() }
    }

    /// The frame's own requests have been taken, and are done even if it cannot be shown.
    pub fn frame(&mut self, input: egui::RawInput, size_px: UVec2) -> (Frame, WindowRequests) {
        let mut frame = self.screen.frame(input, size_px);
        for order in self.ship.after_frame(&self.screen.state) {
            self.platform.sound_ship(order);
        }
        let mut window = WindowRequests::default();
        frame.requests.drain(..).for_each(|request| self.grant(request, &mut window));
        if frame.good_for.is_none() || self.io.are_places_overdue() {
            self.io.save_places(&self.screen.state);
        }
        (frame, window)
    }

    /// Pauses everything as the window is hidden, and resumes it as it is shown again.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        if is_hidden {
            self.screen.pause();
            self.platform.sound_ship(self.ship.silence());
            self.io.save_places(&self.screen.state);
        }
        if self.screen.state.terminal.is_forward() {
            let resume = || Command::Resume(self.screen.state.link());
            self.command_terminal(if is_hidden { Command::Pause } else { resume() });
        }
    }

    pub fn open_terminal(&mut self, disk: Option<Location>) {
        self.screen.queue(TerminalAction::Open);
        disk.into_iter().for_each(|disk| self.command_terminal(Command::Insert(disk)));
    }

    /// A folder, a Lua file or a cart is a disk, JSON is a saved logbook, a table or TOML is for the atlas,
    /// and anything else but a tour is a galaxy.
    pub fn open_file(&mut self, path: &Path, files: &dyn FileSystem) {
        let has_extension =
            |wanted: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        if Location::could_be(path, files) {
            match Location::find(path, files) {
                Ok(disk) => self.open_terminal(Some(disk)),
                Err(error) => self.screen.notify(Notice::Failed(error.to_string())),
            }
        } else if has_extension("json") {
            self.io.load_logbook(path.to_owned());
        } else if has_extension(TOUR_EXTENSION) {
            self.io.open_tour(path.to_owned());
        } else if ATLAS_EXTENSIONS.into_iter().any(has_extension) {
            self.io.import(path.to_owned());
        } else {
            self.io.open_picture(&mut self.screen, path.to_owned());
        }
    }

    pub fn hear_terminal(&mut self, event: Event) {
        let state = &mut self.screen.state;
        match event {
            Event::Show(sight) => state.terminal.sight = Some(sight),
            Event::Select(Some(star)) => state.apply(MapAction::GoTo(Place::Star(star))),
            Event::Select(None) => state.apply(MapAction::Select(None)),
            Event::Export(file) => self.io.save_cart(file),
            Event::Warning(message) => self.screen.notify(Notice::Failed(message)),
            Event::Sound(_) | Event::Stream(_) | Event::Print(_) => {}
        }
    }

    fn grant(&mut self, request: Request, window: &mut WindowRequests) {
        let Self { screen, io, platform, .. } = self;
        match request {
            Request::Terminal(command) => self.command_terminal(command),
            Request::Save(preference) => {
                platform.set_terminal_gain(screen.state.terminal.preferences.gain());
                io.save_preference(preference);
            }
            Request::Edit(edit) => io.edit(edit),
            Request::Edits(edits) => edits.into_iter().for_each(|edit| io.edit(edit)),
            Request::PinPainting => io.pin_painting(),
            Request::Bind(control, inputs) => io.save_binding(control, inputs),
            Request::Board => io.board(&mut screen.state),
            Request::Export(order) => {
                let task = platform.export(order, &screen.state, io.logbook().clone());
                screen.state.navigator.exporting = Some(task);
            }
            Request::SaveShip => io.save_ship(&screen.state),
            Request::SaveLogbook => {
                screen.unsaved_edits().into_iter().for_each(|edit| io.edit(edit));
                io.save_logbook();
            }
            Request::SaveAtlas(disclosure) => {
                io.save_atlas(disclosure.of(&screen.state.author.log.atlas), false);
            }
            Request::ShareGalaxy(disclosure) => {
                io.save_atlas(disclosure.of(&screen.state.author.log.atlas), true);
            }
            Request::SaveTour(link) => io.save_tour(*link),
            Request::Play(cue) => platform.sound_ship(Order::Play(cue.sound())),
            Request::Open(source) => io.open(screen, source),
            Request::Follow(link) => io.follow(screen, *link),
            Request::InvertPicture => io.invert_picture(screen),
            Request::Screenshot => window.screenshots += 1,
            Request::ToggleFullScreen => window.toggles_full_screen ^= true,
            Request::PickFile => window.picks_file = true,
        }
    }

    fn command_terminal(&mut self, command: Command) {
        if let Err(error) = self.platform.command_terminal(command, &self.screen.state) {
            self.screen.notify(error.context("cannot start the terminal").into());
        }
    }
}
