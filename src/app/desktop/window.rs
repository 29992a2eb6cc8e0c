//! The window: winit's events in, frames out, and asleep while nothing moves.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Fullscreen, Window};

use super::errands::ThreadErrands;
use super::gpu::discard;
use super::launch::Opening;
use super::layout::{self, LayoutSource};
use super::platform::DesktopPlatform;
use super::surface::WindowSurface;
use super::terminal::{Desktop, TerminalHost};
use super::visibility::Visibility;
use super::{Message, controllers};
use crate::app::common::{Opened, Pacing, Viewer};
use crate::render::{Gpu, RenderError};
use crate::state::Notice;
use crate::ui::Frame;

pub(super) struct App {
    viewer: Viewer<DesktopPlatform>,
    errands: Rc<ThreadErrands>,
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
    pub fn new(
        opened: Opened,
        opening: Opening,
        window: Arc<Window>,
        surface: WindowSurface,
        proxy: EventLoopProxy<Message>,
    ) -> Self {
        let errands = Rc::new(ThreadErrands::new(&opened.state.host.tasks, proxy.clone()));
        let threads = DesktopPlatform {
            terminal: TerminalHost::new(opened.book.logbook.clone(), proxy.clone()),
            ships_speaker: None,
            exporting: errands.saving.clone(),
        };
        let mut viewer = Viewer::new(opened, errands.clone(), threads);
        match opening {
            Opening::Map => {}
            Opening::Cockpit => viewer.io.board_now(&mut viewer.screen),
            Opening::Terminal(disk) => viewer.open_terminal(disk),
        }
        let input = egui_winit::State::new(
            viewer.screen.context().clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(surface.renderer.gpu().max_texture_side() as usize),
        );
        let pacing = pacing_for(&window, surface.renderer.gpu());
        let title = viewer.screen.title();
        window.set_title(&title);
        let open = Some(OpenWindow {
            layout: layout::source(&window),
            window,
            surface,
            input,
            title,
            visibility: Visibility::new(Instant::now()),
            is_paused: false,
            next_frame: None,
            pacing,
        });
        let mut app = Self { viewer, errands, pads: Some(proxy), open, failure: None };
        app.follow_layout();
        app
    }

    pub fn into_result(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn redraw(&mut self) -> Result<(), RenderError> {
        let Some(open) = self.open.as_mut().filter(|open| !open.is_paused) else { return Ok(()) };
        // Before the frame is made: egui sends each texture change once, so a frame must be drawn.
        let Some(target) = open.surface.acquire()? else { return Ok(()) };

        open.pacing.begin_frame(&mut self.viewer.screen);
        let input = open.input.take_egui_input(&open.window);
        let (Frame { mut list, platform, good_for, .. }, requests) =
            self.viewer.frame(input, target.size_px());
        let drawn = open.surface.present(target, &mut list, &mut self.viewer.screen.typesetter);
        open.input.handle_platform_output(&open.window, platform);

        self.pads
            .take_if(|_| self.viewer.screen.is_in_play())
            .into_iter()
            .for_each(controllers::listen);
        if requests.toggles_full_screen {
            let is_windowed = open.window.fullscreen().is_none();
            open.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
        }
        let WindowSurface { renderer, screenshots, .. } = &mut open.surface;
        screenshots.request(requests.screenshots);
        let Viewer { screen, io, .. } = &mut self.viewer;
        let save = |picture| io.save_screenshot(picture);
        let drawn = drawn.and_then(|()| {
            renderer.run(|it| screenshots.advance(it, &mut list, &mut screen.typesetter, save))
        });
        let title = self.viewer.screen.title();
        if title != open.title {
            open.window.set_title(&title);
            open.title = title;
        }
        open.next_frame = None;
        let wait = open.pacing.end_frame(
            &self.viewer.screen,
            good_for,
            open.surface.renderer.has_kept_sky(),
        );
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
        self.viewer.screen.forget_uploads();
        let gpu = open.surface.renderer.gpu();
        if had_card && gpu.is_software() {
            let news = "The GPU was lost, so the processor is drawing. Start again to try the GPU.";
            self.viewer.screen.notify(Notice::Failed(news.to_owned()));
        }
        open.input.set_max_texture_side(gpu.max_texture_side() as usize);
        open.pacing = pacing_for(&open.window, gpu);
        open.window.request_redraw();
        self.open = Some(open);
        Ok(())
    }

    fn follow_visibility(&mut self) {
        let Some(open) = &mut self.open else { return };
        let is_hidden = open.visibility.is_hidden();
        if std::mem::replace(&mut open.is_paused, is_hidden) == is_hidden {
            return;
        }
        if is_hidden {
            open.pacing.pause();
        } else {
            open.window.request_redraw();
        }
        self.viewer.set_hidden(is_hidden);
    }

    fn follow_layout(&mut self) {
        if let Some(layout) = self.open.as_mut().and_then(|open| open.layout.as_mut()?.read()) {
            self.viewer.screen.set_layout(layout);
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

fn pacing_for(window: &Window, gpu: &Gpu) -> Pacing {
    Pacing::new(window.current_monitor().and_then(|it| it.refresh_rate_millihertz()), gpu)
}

/// winit's events.
impl App {
    pub fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(OpenWindow { visibility, window, next_frame, .. }) = &mut self.open else {
            return;
        };
        let (now, is_in_play) = (Instant::now(), self.viewer.screen.is_in_play());
        let wants_probe = is_in_play && visibility.check(now, || window.is_minimized());
        if next_frame.take_if(|due| *due <= now).is_some() || wants_probe {
            window.request_redraw();
        }
        let next_check = visibility.next_check().filter(|_| is_in_play);
        let wake = next_frame.iter().copied().chain(next_check).min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        self.follow_visibility();
    }

    pub fn hear(&mut self, message: Message) {
        match message {
            Message::Io(outcome) => self.viewer.io.handle(&mut self.viewer.screen, *outcome),
            Message::Terminal(event) => self.viewer.hear_terminal(event),
            Message::Pad(_) if self.open.as_ref().is_some_and(|open| open.is_paused) => return,
            Message::Pad(event) => self.viewer.screen.handle_pad(event),
        }
        self.request_redraw();
    }

    pub fn window_event(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) {
        if let Some(OpenWindow { visibility, window, .. }) = &mut self.open {
            visibility.handle(event, Instant::now(), || window.is_minimized());
        }
        self.follow_visibility();
        // winit has no event for a change of layout.
        if matches!(event, WindowEvent::Focused(_) | WindowEvent::KeyboardInput { .. }) {
            self.follow_layout();
        }
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested => {
                // Shaders that are being compiled cannot be stopped, and may take seconds more.
                open.window.set_visible(false);
                return event_loop.exit();
            }
            WindowEvent::Destroyed => return event_loop.exit(),
            // On X11, winit panics when asked the size of a window that has been destroyed.
            WindowEvent::RedrawRequested if event_loop.exiting() => return,
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw().or_else(|error| self.recover(error));
                let drawn = drawn.context("the window has saved your work and closed");
                return self.stop_on_error(event_loop, drawn);
            }
            WindowEvent::Focused(true) => self.viewer.io.reread_log(),
            _ => {}
        }
        if open.input.on_window_event(&open.window, event).repaint {
            open.window.request_redraw();
        }
        // Only now: until egui is told of the drop it thinks a file still hovers, and never rests.
        if let WindowEvent::DroppedFile(path) = event {
            self.viewer.open_file(path, &Desktop);
        }
    }

    /// All final saving is done here. After Cmd+Q on macOS `run_app` never returns, and nothing is dropped.
    pub fn exit(&mut self) {
        let Viewer { screen, io, platform, .. } = &mut self.viewer;
        if let Some(OpenWindow { surface, .. }) = &mut self.open {
            let captures = surface.screenshots.recall();
            let pictures = captures.iter().filter_map(|it| surface.renderer.wait_for(it).ok());
            pictures.for_each(|picture| io.save_screenshot(picture));
            discard(captures);
        }
        io.save_places(&screen.state);
        self.errands.wait_for_queue();
        self.failure = io.save_drafts_now(screen).err().or(self.failure.take());
        // An export that is under way needs time to remove its file.
        screen.state.navigator.exporting = None;
        pollster::block_on(self.errands.saving.idle());
        platform.terminal.stop();
        // The surface, the clipboard and the layout's source must go while the display is still connected.
        self.open = None;
    }
}
