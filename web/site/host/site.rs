//! The viewer on a canvas: events in, frames out, and asleep while nothing moves.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use egui::{CursorIcon, OutputCommand};
use js_sys::Map;
use tauceti::app::common::{Outcome, Pacing, Screenshots, Viewer, resume};
use tauceti::arcade::Host as _;
use tauceti::galaxy::{FIRST_REAL_NUMBER, SOL_LY};
use tauceti::logbook::{GalaxySource, PlaceLink};
use tauceti::state::{CockpitAction, Control, Host, Notice, State, TerminalAction};
use tauceti::tasks::Tasks;
use tauceti::ui::Frame;
use wasm_bindgen::prelude::*;

use crate::address::{Address, place_of};
use crate::display::Display;
use crate::input::Input;
use crate::js_error;
use crate::opened::{self, Browser};
use crate::page::{self, Looks, News};
use crate::platform::{BetweenFrames, InWorker};
use crate::questions::{self, Helpers};
use crate::storage::{self, QueuedErrands, STORE};

#[wasm_bindgen]
pub struct Site {
    viewer: Viewer<InWorker>,
    executor: Arc<BetweenFrames>,
    errands: Rc<QueuedErrands>,
    display: Display,
    screenshots: Screenshots,
    pacing: Pacing,
    input: Input,
    address: Address,
    /// What an address with no fragment stands for.
    first_place: String,
    /// A fragment that is still to be shown.
    destination: Option<String>,
    /// Whether the galaxy that is being opened was asked for by the address.
    is_following_address: bool,
    looks: Looks,
    is_hidden: bool,
}

#[wasm_bindgen]
impl Site {
    /// At the fragment, or else where it was left. It may write to the logbook.
    #[wasm_bindgen(constructor)]
    pub fn new(mut display: Display, fragment: &str) -> Result<Self, JsError> {
        let executor = Arc::new(BetweenFrames::default());
        let tasks = Tasks::new(executor.clone());
        let worker = Arc::new(Helpers(tasks.clone()));
        let host = Host {
            tasks,
            worker,
            wall: page::WALL_CLOCK,
            has_file_picker: true,
            makes_handouts: false,
        };

        // A place that waits for the catalogue, or that cannot be opened, is left to `show`.
        let logbook = storage::logbook();
        let link = fragment.parse::<PlaceLink>().ok();
        let linked = link.and_then(|link| Some((link.open(&logbook).ok()?, link)));
        let linked = linked.filter(|(open, link)| {
            let is_of_real_star = link.view.star.is_some_and(|id| id.number >= FIRST_REAL_NUMBER);
            !((is_of_real_star || link.tour.is_some()) && open.galaxy.lacks_catalogue())
        });
        let destination = Some(fragment.to_owned()).filter(|it| !it.is_empty() && linked.is_none());
        let (open, link) = match linked {
            Some((open, link)) => (open, Some(link)),
            None => (GalaxySource::default().open(&logbook).map_err(js_error)?, None),
        };
        let start = |state: &mut State| link.inspect(|link| state.open_link(link)).is_some();
        let opened = resume(open, host, start).map_err(js_error)?;
        display.renderer.warm_up(&opened.state.world.volume).map_err(js_error)?;

        let errands = Rc::new(QueuedErrands::default());
        let viewer = Viewer::new(opened, errands.clone(), InWorker::default());
        Ok(Self {
            address: Address::at(&viewer.screen.state),
            first_place: place_of(&viewer.screen.state),
            pacing: Pacing::new(None, display.renderer.gpu()),
            viewer,
            executor,
            errands,
            display,
            screenshots: Screenshots::default(),
            input: Input::default(),
            destination,
            is_following_address: false,
            looks: Looks::default(),
            is_hidden: false,
        })
    }

    /// Whether it has a name to look up, or a view that the abridged catalogue is not enough for.
    #[wasm_bindgen(js_name = needsCatalogue)]
    pub fn needs_catalogue(&self) -> bool {
        const NEAR_LY: f64 = 60.0;
        let map = &self.viewer.screen.state.map;
        let away_ly = map.camera().focus_ly.distance(SOL_LY).max(map.camera().distance_ly);
        self.destination.is_some() || map.system().is_some() || away_ly > NEAR_LY
    }

    pub fn input(&mut self, event: &str) -> Result<(), JsError> {
        if let Some(pad) = self.input.push(serde_json::from_str(event)?) {
            self.viewer.screen.handle_pad(pad);
        }
        page::want_frame(0.0);
        Ok(())
    }

    /// After Back or Forward, or when the user has typed an address.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, fragment: String) {
        self.destination =
            Some(if fragment.is_empty() { self.first_place.clone() } else { fragment });
        page::want_frame(0.0);
    }

    /// `name` is that of the file or the folder to open, and the paths start with it or with a neighbour's.
    pub fn open(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] files: &Map,
    ) {
        let chosen = opened::keep(name, files);
        self.viewer.open_file(&chosen, &Browser);
        page::want_frame(0.0);
    }

    pub fn warn(&mut self, message: String) {
        self.viewer.screen.notify(Notice::Failed(message));
        page::want_frame(0.0);
    }

    /// A hidden tab may be closed without a word, so it saves what is being typed.
    #[wasm_bindgen(js_name = setHidden)]
    pub fn set_hidden(&mut self, is_hidden: bool) {
        if std::mem::replace(&mut self.is_hidden, is_hidden) != is_hidden {
            self.viewer.set_hidden(is_hidden);
            self.pacing.pause();
            let Viewer { screen, io, .. } = &mut self.viewer;
            screen.unsaved_edits().into_iter().for_each(|edit| io.edit(edit));
            page::want_storage();
            page::want_frame(0.0);
        }
    }

    /// For what another tab has written.
    #[wasm_bindgen(js_name = rereadLog)]
    pub fn reread_log(&mut self) {
        self.viewer.io.reread_log();
    }

    /// After the device was lost.
    #[wasm_bindgen(js_name = setDisplay)]
    pub fn set_display(&mut self, mut display: Display) {
        *display.renderer.ui_textures() = std::mem::take(self.display.renderer.ui_textures());
        self.pacing = Pacing::new(None, display.renderer.gpu());
        self.screenshots.recall();
        self.viewer.screen.forget_uploads();
        self.display = display;
        page::want_frame(0.0);
    }

    /// No other tab can write while this runs.
    #[wasm_bindgen(js_name = runErrands)]
    pub fn run_errands(&mut self) {
        for outcome in self.errands.run_all() {
            let is_opening = matches!(outcome, Outcome::Opened(_));
            self.viewer.io.handle(&mut self.viewer.screen, outcome);
            if is_opening && std::mem::take(&mut self.is_following_address) {
                self.address = Address::at(&self.viewer.screen.state);
            }
            page::want_frame(0.0);
        }
    }

    pub fn work(&mut self) {
        for event in self.viewer.platform.step_terminal() {
            self.viewer.hear_terminal(event);
            page::want_frame(0.0);
        }
        if STORE.has_changes() {
            page::want_storage();
        }
        if !self.is_hidden && self.executor.take_turn() {
            page::want_work(0.0);
        }
    }

    pub fn frame(&mut self) -> Result<(), JsError> {
        if self.is_hidden || !self.display.is_ready() {
            return Ok(());
        }
        if !self.viewer.screen.state.world.galaxy.lacks_catalogue()
            && let Some(fragment) = self.destination.take()
            && let Err(error) = self.show(&fragment)
        {
            self.viewer.screen.notify(error.into());
        }
        self.draw().map_err(js_error)
    }
}

impl Site {
    fn show(&mut self, fragment: &str) -> Result<()> {
        let Viewer { screen, io, .. } = &mut self.viewer;
        let (address, state) = (format!("https://#{fragment}"), &mut screen.state);
        let target = PlaceLink::target_of(&address);
        state.end_tour();
        state.operate(TerminalAction::Close);
        if state.cockpit.is_boarded() {
            state.fly(CockpitAction::Press(Control::Map));
        }
        if PlaceLink::is_in(&target) {
            let link: PlaceLink = target.parse()?;
            if link.fingerprint != state.world.fingerprint {
                self.is_following_address = true;
                io.follow(screen, link);
                return Ok(());
            }
            state.open_link(&link);
        } else if let Some(saved) = state.chart().names.view(&state.world.galaxy, &target).cloned()
        {
            state.jump_to(&saved.view);
        } else {
            let named = state.chart().names.find(&state.world.galaxy, &target)?;
            // It takes an observer off the ground.
            state.jump_to(&state.map.trail().here.unwrap_or_default());
            state.start_at(&named);
        }
        self.address = Address::at(state);
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let Self { viewer, display, screenshots, pacing, .. } = self;
        let (seconds, most_px) =
            (Browser.uptime().as_secs_f64(), display.renderer.gpu().max_texture_side());
        let Some((input, size_px)) = self.input.take(seconds, most_px) else { return Ok(()) };
        pacing.begin_frame(&mut viewer.screen);
        let (Frame { mut list, platform, good_for, .. }, requests) = viewer.frame(input, size_px);
        let Viewer { screen, io, .. } = viewer;
        display.show(&mut list, &mut screen.typesetter)?;
        screenshots.request(requests.screenshots);
        let save = |picture| io.save_screenshot(picture);
        screenshots.advance(&mut display.renderer, &mut list, &mut screen.typesetter, save)?;
        questions::withdraw_cancelled();

        let wait = pacing.end_frame(screen, good_for, display.renderer.has_kept_sky());
        let is_unfinished = display.renderer.is_catching_up() || screenshots.are_pending();
        let wait = if is_unfinished { Some(Duration::ZERO) } else { wait };
        page::want_frame(wait.map_or(-1.0, |wait| 1000.0 * wait.as_secs_f64()));
        page::want_work(0.0);

        if self.destination.is_none() && !self.is_following_address {
            self.address.follow(&screen.state, good_for != Some(Duration::ZERO));
        }
        for command in &platform.commands {
            if let OutputCommand::CopyText(text) = command {
                page::tell(&News::Copy { text });
            }
        }
        requests.toggles_full_screen.then(|| page::tell(&News::ToggleFullScreen));
        requests.picks_file.then(|| page::tell(&News::PickFile));
        let looks = Looks {
            title: screen.title(),
            cursor: cursor(platform.cursor_icon),
            is_typing: platform.ime.is_some(),
            is_at_terminal: screen.state.terminal.is_forward(),
            has_unsaved_text: !screen.unsaved_edits().is_empty(),
            is_resting: good_for != Some(Duration::ZERO) && self.destination.is_none(),
        };
        if looks != self.looks {
            page::tell(&News::Looks(&looks));
            self.looks = looks;
        }
        Ok(())
    }
}

fn cursor(icon: CursorIcon) -> &'static str {
    match icon {
        CursorIcon::PointingHand => "pointer",
        CursorIcon::Text => "text",
        CursorIcon::ResizeHorizontal => "ew-resize",
        _ => "default",
    }
}
