//! From nothing to a window with a galaxy in it. The galaxy is loaded while the window and its device open.

use std::sync::Arc;
use std::thread::ScopedJoinHandle;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::{Icon, Window, WindowId};

use super::gpu::lower_workers_priority;
use super::surface::WindowSurface;
use super::window::App;
use super::{Message, connection};
use crate::app::common::Opened;
use crate::arcade::Location;
use crate::render::RenderError;

const OPENING_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
const LEAST_SIZE: LogicalSize<u32> = LogicalSize::new(800, 540);

const ICON_PNG: &[u8] = include_bytes!("../../../assets/icon.png");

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
        super::memory::hold_little();
        connection::connect().map(Self)
    }

    /// Shows what `load` gives until the window is closed.
    pub fn run(self, load: impl FnOnce() -> Result<Opened> + Send, opening: Opening) -> Result<()> {
        std::thread::scope(|scope| {
            let pending = Some((scope.spawn(load), opening, self.0.create_proxy()));
            let mut launch = Launch { pending, app: Ok(None) };
            self.0.run_app(&mut launch)?;
            launch.app?.map_or(Ok(()), App::into_result)
        })
    }
}

type Pending<'scope> = (ScopedJoinHandle<'scope, Result<Opened>>, Opening, EventLoopProxy<Message>);

/// winit makes windows only inside its loop, so this makes the [`App`] there and hands events on to it.
struct Launch<'scope> {
    pending: Option<Pending<'scope>>,
    app: Result<Option<App>>,
}

impl Launch<'_> {
    fn with_app(&mut self, handle: impl FnOnce(&mut App)) {
        if let Ok(Some(app)) = &mut self.app {
            handle(app);
        }
    }
}

fn start(event_loop: &ActiveEventLoop, (loading, opening, proxy): Pending<'_>) -> Result<App> {
    let window = open_window(event_loop)?;
    let mut surface = WindowSurface::new(Arc::clone(&window), event_loop.owned_display_handle())?;
    let compiled = surface.renderer.run(|renderer| {
        renderer.precompile_overlays();
        Ok(())
    });
    match compiled {
        // The first frame will find that too, and recover.
        Err(RenderError::Lost(_)) => {}
        other => other?,
    }
    let opened = loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    lower_workers_priority();
    Ok(App::new(opened, opening, window, surface, proxy))
}

fn open_window(event_loop: &ActiveEventLoop) -> Result<Arc<Window>> {
    let icon = image::load_from_memory(ICON_PNG)?.into_rgba8();
    let icon = Icon::from_rgba(icon.to_vec(), icon.width(), icon.height())?;
    let attributes = Window::default_attributes()
        .with_window_icon(Some(icon))
        .with_title("Tau Ceti")
        .with_inner_size(OPENING_SIZE)
        .with_min_inner_size(LEAST_SIZE);
    // Wayland has no icons but by this name, which X11 takes as the window's class.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "tauceti", "tauceti",
    );
    Ok(Arc::new(event_loop.create_window(attributes)?))
}

impl ApplicationHandler<Message> for Launch<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(pending) = self.pending.take() {
            self.app = start(event_loop, pending).map(Some).inspect_err(|_| event_loop.exit());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_app(|app| app.about_to_wait(event_loop));
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        self.with_app(|app| app.hear(message));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_app(|app| app.window_event(event_loop, &event));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.with_app(App::exit);
    }
}
