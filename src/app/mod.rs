//! The window: winit's events in, frames out, and asleep while nothing moves.

mod audio_device;
mod controllers;
mod desktop;
mod exports;
mod files;
pub mod gpu;
mod host;
mod io_queue;
mod layout;
mod loading;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod pacing;
mod ship;
mod speaker;
mod stream;
mod surface;
mod terminal;
mod visibility;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, Icon, Window, WindowId};

pub use self::exports::{start_export, write_poster};
pub use self::files::{write_png, write_whole};
pub use self::host::{WALL_CLOCK, host, host_on};
use self::io_queue::{IoQueue, Outcome};
use self::layout::LayoutSource;
pub use self::loading::{Opened, load_ship, resume, state_of, take_seat};
use self::pacing::Pacing;
pub use self::pacing::prepare;
use self::ship::ShipHost;
use self::surface::WindowSurface;
use self::terminal::TerminalHost;
pub use self::terminal::{Desktop, Runner, computer_thread, on_computer_thread};
use self::visibility::Visibility;
use crate::arcade::{Command, Event, Location};
use crate::render::RenderError;
use crate::state::{Notice, Request, TerminalAction};
use crate::ui::{Frame, PadEvent, PanelSet, Screen};

const OPENING_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
const LEAST_SIZE: LogicalSize<u32> = LogicalSize::new(800, 540);

const ICON_PNG: &[u8] = include_bytes!("../../assets/icon.png");

/// What the window shows first.
pub enum Opening {
    Map,
    Cockpit,
    /// With a disk in it, or at its menu.
    Terminal(Option<Location>),
}

/// A connection to the desktop. Made first, so that its absence is reported before any slow work.
pub struct Display(EventLoop<Message>);

impl Display {
    pub fn connect() -> Result<Self> {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        memory::hold_little();
        desktop::connect().map(Self)
    }

    /// Shows the map until the window is closed.
    pub fn run(self, Opened { state, book }: Opened, opening: Opening) -> Result<()> {
        let logbook = book.logbook.clone();
        let io = IoQueue::new(&state, book, self.0.create_proxy());
        let mut screen = Screen::new(state, PanelSet::All);
        match logbook.preferences() {
            Ok(preferences) => {
                screen.state.terminal.preferences = preferences;
                screen.state.own_site = preferences.site();
            }
            Err(error) => screen.notify(Notice::from(error)),
        }
        match logbook.bindings() {
            Ok(bindings) => screen.state.controls.bindings = bindings,
            Err(error) => screen.notify(Notice::from(error)),
        }
        let terminal = TerminalHost::new(logbook, self.0.create_proxy());
        let mut app = App {
            screen,
            io,
            terminal,
            ship: ShipHost::default(),
            pads: Some(self.0.create_proxy()),
            open: None,
            failure: None,
        };
        match opening {
            Opening::Map => {}
            Opening::Cockpit => app.io.board_now(&mut app.screen),
            Opening::Terminal(disk) => app.open_terminal(disk),
        }
        self.0.run_app(&mut app)?;
        app.failure.map_or(Ok(()), Err)
    }
}

/// What other threads tell the window.
enum Message {
    Io(Outcome),
    Terminal(Event),
    Pad(PadEvent),
}

struct App {
    screen: Screen,
    io: IoQueue,
    terminal: TerminalHost,
    ship: ShipHost,
    /// Where controllers will report. They are opened only once the cockpit or the terminal is.
    pads: Option<EventLoopProxy<Message>>,
    open: Option<OpenWindow>,
    failure: Option<anyhow::Error>,
}

struct OpenWindow {
    window: Arc<Window>,
    surface: WindowSurface,
    input: egui_winit::State,
    layout: Option<Box<dyn LayoutSource>>,
    title: String,
    visibility: Visibility,
    /// Whether the terminal, the ship and the sound have been stopped because it is hidden.
    is_paused: bool,
    /// When the picture goes out of date by itself.
    next_frame: Option<Instant>,
    pacing: Pacing,
}

impl App {
    fn open_window(&self, event_loop: &ActiveEventLoop) -> Result<OpenWindow> {
        let title = self.screen.title();
        let icon = image::load_from_memory(ICON_PNG)?.into_rgba8();
        let icon = Icon::from_rgba(icon.to_vec(), icon.width(), icon.height())?;
        let attributes = Window::default_attributes()
            .with_window_icon(Some(icon))
            .with_title(&title)
            .with_inner_size(OPENING_SIZE)
            .with_min_inner_size(LEAST_SIZE);
        // Wayland has no icons but by this name, which X11 takes as the window's class.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, "tauceti", "tauceti",
        );
        let window = Arc::new(event_loop.create_window(attributes)?);
        let mut surface =
            WindowSurface::new(Arc::clone(&window), event_loop.owned_display_handle())?;
        match prepare(&mut surface.renderer, &self.screen.state.world) {
            // The first frame will find that too, and recover.
            Err(RenderError::Lost(_)) => {}
            other => other?,
        }
        let input = egui_winit::State::new(
            self.screen.context().clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(surface.renderer.gpu().max_texture_side() as usize),
        );
        let pacing = Pacing::new(&window, surface.renderer.gpu());
        Ok(OpenWindow {
            layout: layout::source(&window),
            window,
            surface,
            input,
            title,
            visibility: Visibility::new(Instant::now()),
            is_paused: false,
            next_frame: None,
            pacing,
        })
    }

    fn redraw(&mut self) -> Result<(), RenderError> {
        let Some(open) = self.open.as_mut().filter(|open| !open.is_paused) else { return Ok(()) };
        // Before the frame is made: egui sends each texture change once, so a frame must be drawn.
        let Some(target) = open.surface.acquire()? else { return Ok(()) };

        open.pacing.begin_frame(&mut self.screen);
        let input = open.input.take_egui_input(&open.window);
        let Frame { mut list, requests, platform, good_for } =
            self.screen.frame(input, target.size_px());
        // What the user asked for in this frame is done even if it cannot be shown.
        let drawn = open.surface.present(target, &mut list, &mut self.screen.typesetter);
        open.input.handle_platform_output(&open.window, platform);

        self.ship.after_frame(&self.screen);
        self.pads.take_if(|_| self.screen.is_in_play()).into_iter().for_each(controllers::listen);
        for request in requests {
            match request {
                Request::Terminal(command) => self.terminal.send(command, &mut self.screen),
                Request::Save(preference) => {
                    self.terminal.set_gain(self.screen.state.terminal.preferences.gain());
                    self.io.save_preference(preference);
                }
                Request::Edit(edit) => self.io.edit(edit),
                Request::Edits(edits) => {
                    edits.into_iter().for_each(|edit| self.io.edit(edit));
                }
                Request::PinPainting => self.io.pin_painting(),
                Request::Bind(control, inputs) => self.io.save_binding(control, inputs),
                Request::Board => self.io.board(&mut self.screen.state),
                Request::Export(order) => self.io.export(&mut self.screen.state, order),
                Request::SaveShip => self.io.save_ship(&self.screen.state),
                Request::Play(cue) => self.ship.play(cue),
                Request::Open(source) => self.io.open(&mut self.screen, source),
                Request::Follow(link) => self.io.follow(&mut self.screen, *link),
                Request::InvertPicture => self.io.invert_picture(&mut self.screen),
                Request::Screenshot => open.surface.screenshots.request(),
                Request::ToggleFullScreen => {
                    let is_windowed = open.window.fullscreen().is_none();
                    open.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
                }
            }
        }
        let WindowSurface { renderer, screenshots, .. } = &mut open.surface;
        let save = |picture| self.io.save_screenshot(picture);
        let drawn = drawn.and_then(|()| {
            screenshots.advance(renderer, &mut list, &mut self.screen.typesetter, save)
        });
        let title = self.screen.title();
        if title != open.title {
            open.window.set_title(&title);
            open.title = title;
        }
        if good_for.is_none() || self.io.are_places_overdue() {
            self.io.save_places(&self.screen.state);
        }
        open.next_frame = None;
        let wait =
            open.pacing.end_frame(&self.screen, good_for, open.surface.renderer.has_kept_sky());
        match if open.surface.needs_another_frame() { Some(Duration::ZERO) } else { wait } {
            Some(time) if time.is_zero() => open.window.request_redraw(),
            later => open.next_frame = later.map(|time| Instant::now() + time),
        }
        drawn
    }

    /// From a lost device. Any other error ends the window, once it has saved.
    fn recover(&mut self, error: RenderError) -> Result<(), RenderError> {
        let Some(mut open) = self.open.take_if(|_| matches!(error, RenderError::Lost(_))) else {
            return Err(error);
        };
        let had_card = !open.surface.renderer.gpu().is_software();
        open.surface = open.surface.on_new_device(error)?;
        let gpu = open.surface.renderer.gpu();
        if had_card && gpu.is_software() {
            let news = "The GPU was lost, so the processor is drawing. Start again to try the GPU.";
            self.screen.notify(Notice::Failed(news.to_owned()));
        }
        open.input.set_max_texture_side(gpu.max_texture_side() as usize);
        open.pacing = Pacing::new(&open.window, gpu);
        open.window.request_redraw();
        self.open = Some(open);
        Ok(())
    }

    /// Pauses everything as the window is hidden, and resumes it as it is shown again.
    fn follow_visibility(&mut self) {
        let Some(open) = &mut self.open else { return };
        let is_hidden = open.visibility.is_hidden();
        if std::mem::replace(&mut open.is_paused, is_hidden) == is_hidden {
            return;
        }
        if is_hidden {
            self.screen.pause();
            open.pacing.pause();
            self.ship.fall_silent();
            self.io.save_places(&self.screen.state);
        } else {
            open.window.request_redraw();
        }
        if self.screen.state.terminal.is_forward() {
            let command =
                if is_hidden { Command::Pause } else { Command::Resume(self.screen.state.link()) };
            self.terminal.send(command, &mut self.screen);
        }
    }

    fn follow_layout(&mut self) {
        if let Some(layout) = self.open.as_mut().and_then(|open| open.layout.as_mut()?.read()) {
            self.screen.set_layout(layout);
        }
    }

    fn open_terminal(&mut self, disk: Option<Location>) {
        self.screen.queue(TerminalAction::Open);
        if let Some(disk) = disk {
            self.terminal.send(Command::Insert(disk), &mut self.screen);
        }
    }

    /// A folder, a Lua file or a cart is a disk, and anything else a galaxy's picture.
    fn open_dropped(&mut self, path: &Path) {
        if !Location::could_be(path, &Desktop) {
            return self.io.open_picture(&mut self.screen, path.to_owned());
        }
        match Location::find(path, &Desktop) {
            Ok(disk) => self.open_terminal(Some(disk)),
            Err(error) => self.screen.notify(Notice::Failed(error.to_string())),
        }
    }

    fn request_redraw(&self) {
        if let Some(open) = &self.open {
            open.window.request_redraw();
        }
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open_window(event_loop).map(|open| self.open = Some(open));
            self.stop_on_error(event_loop, opened);
            self.follow_layout();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(OpenWindow { visibility, window, next_frame, .. }) = &mut self.open else {
            return;
        };
        let (now, is_in_play) = (Instant::now(), self.screen.is_in_play());
        let wants_probe = is_in_play && visibility.check(now, || window.is_minimized());
        if next_frame.take_if(|due| *due <= now).is_some() || wants_probe {
            window.request_redraw();
        }
        let next_check = visibility.next_check().filter(|_| is_in_play);
        let wake = next_frame.iter().copied().chain(next_check).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        self.follow_visibility();
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Io(outcome) => self.io.handle(&mut self.screen, outcome),
            Message::Terminal(event) => terminal::handle(event, &mut self.screen, &mut self.io),
            Message::Pad(_) if self.open.as_ref().is_some_and(|open| open.is_paused) => return,
            Message::Pad(event) => self.screen.handle_pad(event),
        }
        self.request_redraw();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(OpenWindow { visibility, window, .. }) = &mut self.open {
            visibility.handle(&event, Instant::now(), || window.is_minimized());
        }
        self.follow_visibility();
        // winit has no event for a change of layout.
        if matches!(event, WindowEvent::Focused(_) | WindowEvent::KeyboardInput { .. }) {
            self.follow_layout();
        }
        let Some(open) = &mut self.open else { return };
        match &event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            // On X11, winit panics when asked the size of a window that has been destroyed.
            WindowEvent::RedrawRequested if event_loop.exiting() => return,
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw().or_else(|error| self.recover(error));
                let drawn = drawn.context("the window has saved your work and closed");
                return self.stop_on_error(event_loop, drawn);
            }
            WindowEvent::Focused(true) => self.io.reread_log(),
            _ => {}
        }
        if open.input.on_window_event(&open.window, &event).repaint {
            open.window.request_redraw();
        }
        // Only now: until egui is told of the drop it thinks a file still hovers, and never rests.
        if let WindowEvent::DroppedFile(path) = &event {
            self.open_dropped(path);
        }
    }

    /// All final saving is done here. After Cmd+Q on macOS `run_app` never returns, and nothing is dropped.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(OpenWindow { surface, .. }) = &mut self.open {
            let save = |picture| self.io.save_screenshot(picture);
            surface.screenshots.finish(&surface.renderer, save);
        }
        let saved = self.io.finish(&mut self.screen);
        self.failure = saved.err().or(self.failure.take());
        self.terminal.stop();
        // The surface, the clipboard and the layout's source must go while the display is still connected.
        self.open = None;
    }
}
