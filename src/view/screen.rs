//! One frame, from input to draw list. The window and `render` both come through here.

use glam::UVec2;

use super::action::{ConsoleAction, MapAction, PanelAction};
use super::keyboard::{Layout, MapKeys, Press};
use super::pads::{PadEvent, Pads};
use super::panels::Panels;
use super::typeahead::Typeahead;
use super::{Action, Cockpit, CockpitAction, Console, Map, Notice, PanelSet, Request, controls};
use crate::galaxy::{Place, Star};
use crate::logbook::Edit;
use crate::render::{DrawList, Overlay, Typesetter};

/// A longer gap between frames is a pause, and nothing should leap to make up for it.
const LONGEST_STEP_S: f64 = 0.5;
/// The step after a rest, when there is no last frame to measure from.
const FIRST_STEP_S: f64 = 1.0 / 60.0;
const PROGRESS_EVERY: std::time::Duration = std::time::Duration::from_millis(100);
/// Of the panels' letters, which on a poster are large. Every desktop GPU can hold it.
const STILL_ATLAS_SIDE: usize = 8192;

pub struct Screen {
    pub map: Map,
    pub console: Console,
    pub cockpit: Cockpit,
    pub typesetter: Typesetter,
    context: egui::Context,
    panels: Panels,
    keys: MapKeys,
    typeahead: Typeahead,
    pads: Pads,
    /// From outside the window's input, for the next frame.
    queued: Vec<Action>,
    /// When the last frame was, if it left something moving.
    moving_since_s: Option<f64>,
}

pub struct Frame {
    pub list: DrawList,
    pub requests: Vec<Request>,
    pub platform: egui::PlatformOutput,
    /// How long the picture stays right without input; none for ever.
    pub good_for: Option<std::time::Duration>,
}

impl Screen {
    pub fn new(map: Map, panels: PanelSet) -> Self {
        let context = egui::Context::default();
        let panels = Panels::new(&context, panels);
        Self {
            map,
            console: Console::default(),
            cockpit: Cockpit::default(),
            pads: Pads::default(),
            queued: Vec::new(),
            typesetter: Typesetter::default(),
            keys: MapKeys::new(&context),
            context,
            panels,
            typeahead: Typeahead::default(),
            moving_since_s: None,
        }
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    pub fn show_map(&mut self, mut map: Map) {
        map.take_export_from(&mut self.map);
        self.map = map;
        self.panels.forget_galaxy();
        self.cockpit.forget_ship();
        self.queued.push(ConsoleAction::Close.into());
    }

    pub fn set_layout(&mut self, layout: Layout) {
        if layout != *self.keys.layout() {
            self.keys.set_layout(&self.context, &layout);
            self.cockpit.layout = layout;
        }
    }

    pub fn unsaved_edits(&self) -> Vec<Edit> {
        self.panels.unsaved_edits(&self.map)
    }

    pub fn open_console(&mut self) {
        self.queued.push(ConsoleAction::Open.into());
    }

    /// As if the user had asked for it.
    pub fn queue(&mut self, action: impl Into<Action>) {
        self.queued.push(action.into());
    }

    pub fn hear_pad(&mut self, event: PadEvent) {
        self.queued.extend(self.pads.hear(event, &self.console, &mut self.cockpit));
    }

    /// Whether the ship or the terminal is running.
    pub fn is_in_play(&self) -> bool {
        self.cockpit.is_boarded() || self.console.is_forward()
    }

    /// No time passes until the next frame, and whatever is held is let go.
    pub fn pause(&mut self) {
        self.moving_since_s = None;
        self.hear_pad(PadEvent::Unplugged);
    }

    /// For a program on the terminal.
    pub fn select(&mut self, star: Option<Star>) {
        self.map
            .apply(star.map_or(MapAction::Select(None), |star| MapAction::GoTo(Place::Star(star))));
    }

    /// For the window's frame.
    pub fn title(&self) -> String {
        self.console
            .title()
            .or_else(|| self.cockpit.title(&self.map))
            .unwrap_or_else(|| self.map.title())
            + " - Tau Ceti"
    }

    pub fn notify(&mut self, notice: Notice) {
        self.panels.notify(notice);
    }

    pub fn frame(&mut self, mut input: egui::RawInput, size_px: UVec2) -> Frame {
        let is_typing = self.context.text_edit_focused() || self.console.is_forward();
        self.learn_layout(&input.events);
        input.events = self.typeahead.pass(input.events, &self.keys, is_typing);
        let since_s = input.time.zip(self.moving_since_s).map(|(now, then)| now - then);
        let seconds = since_s.map_or(FIRST_STEP_S, |seconds| seconds.min(LONGEST_STEP_S));
        let now_s = input.time;

        self.pads.follow_focus(&input.events);
        let mut actions = std::mem::take(&mut self.queued);
        self.console.take_keys(&mut input.events, &mut actions);
        if self.cockpit.is_boarded() && !self.console.is_forward() {
            self.cockpit.take_keys(&mut input.events, &mut actions);
        }
        input.events = self.keys.translate(input.events);
        let mut covered = Vec::new();
        let output = self
            .context
            .clone()
            .run_ui(input, |ui| covered = self.interact(ui, seconds, &mut actions));

        // The panels were drawn from the map as it was, so a change needs one more frame.
        let is_routine = |action: &Action| {
            matches!(
                action,
                Action::Request(Request::Terminal(_)) | Action::Cockpit(CockpitAction::Steer(_))
            )
        };
        let changed = !actions.iter().all(is_routine) || self.is_changing();
        let requests = self.advance(actions, seconds);
        let px_per_point = output.pixels_per_point;
        let mut list = self.draw(size_px, px_per_point, &covered, seconds);
        list.overlay = Overlay {
            primitives: self.context.tessellate(output.shapes, px_per_point),
            textures: output.textures_delta,
        };

        let moving = changed || self.is_changing();
        self.moving_since_s = now_s.filter(|_| moving);
        let panels_good_for =
            output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        let good_for = if moving { Some(std::time::Duration::ZERO) } else { panels_good_for };
        Frame {
            list,
            requests,
            platform: output.platform_output,
            good_for: good_for.filter(|&time| time != std::time::Duration::MAX),
        }
    }

    fn learn_layout(&mut self, events: &[egui::Event]) {
        for (index, event) in events.iter().enumerate() {
            let press = Press::of(event, events.get(index + 1));
            if let Some(layout) = press.and_then(|press| press.corrected(self.keys.layout())) {
                self.set_layout(layout);
            }
        }
    }

    /// Returns what is left for the application to do.
    fn advance(&mut self, actions: Vec<Action>, seconds: f64) -> Vec<Request> {
        let mut requests = Vec::new();
        for action in actions {
            match action {
                Action::Map(action) => self.map.apply(action),
                Action::Navigator(action) => self.map.navigate(action),
                Action::Console(action) => {
                    requests.extend(self.console.apply(action, &mut self.map));
                }
                Action::Cockpit(action) => self.cockpit.apply(action, &mut self.map),
                Action::Request(request) => requests.push(request),
                Action::Panel(PanelAction::Dismiss) => self.panels.dismiss_in_cockpit(),
                Action::Panel(action) => _ = self.panels.apply(&self.context, &self.map, action),
            }
        }
        self.map.advance(seconds, self.cockpit.is_boarded());
        self.console.advance(seconds, &mut self.map);
        self.cockpit.advance(seconds, &mut self.map);
        let (asked, told) = self.cockpit.take_output();
        self.map
            .take_notices()
            .into_iter()
            .chain(told)
            .for_each(|notice| self.panels.notify(notice));
        requests.extend(asked);
        requests
    }

    fn draw(
        &mut self,
        size_px: UVec2,
        px_per_point: f32,
        covered: &[egui::Rect],
        seconds: f64,
    ) -> DrawList {
        let Self { map, cockpit, typesetter, .. } = self;
        cockpit.shows_markers = !self.panels.are_hidden() && !self.console.is_forward();
        let from_ship = cockpit
            .is_boarded()
            .then(|| cockpit.draw(map, size_px, px_per_point, covered, typesetter));
        let mut list = from_ship
            .flatten()
            .unwrap_or_else(|| map.draw(size_px, px_per_point, covered, typesetter, seconds));
        list.monitor = self.console.draw(&list.lens, cockpit.cabin());
        list
    }

    /// Reads the controls and shows the panels. Returns where labels must not go.
    fn interact(
        &mut self,
        ui: &egui::Ui,
        seconds: f64,
        actions: &mut Vec<Action>,
    ) -> Vec<egui::Rect> {
        if self.map.navigator().is_busy() {
            ui.ctx().request_repaint_after(PROGRESS_EVERY);
        }
        if self.console.is_forward() {
            self.console.read_pointer(ui, actions);
            self.panels.show_for_console(ui.ctx(), &self.console, self.keys.layout(), actions);
            if self.cockpit.is_boarded() {
                self.cockpit.let_go(actions);
                self.panels.show_trip(ui.ctx(), &self.cockpit, &self.map);
            }
            return vec![egui::Rect::EVERYTHING];
        }
        if self.cockpit.is_boarded() {
            self.cockpit.read_controls(ui, actions);
            return self.panels.show_for_cockpit(ui.ctx(), &self.cockpit, &self.map, actions);
        }
        let mut new = Vec::new();
        controls::read(ui, &self.map, seconds, &mut new);
        let covered = self.panels.show(ui.ctx(), &self.map, &mut new);
        for action in new {
            match action {
                Action::Panel(action) => {
                    actions.extend(self.panels.apply(ui.ctx(), &self.map, action));
                }
                // Its buttons say how to leave it.
                Action::Console(_) | Action::Cockpit(_) => {
                    self.panels.reveal();
                    actions.push(action);
                }
                Action::Map(MapAction::List(Some(_))) => {
                    self.panels.close_tab();
                    actions.push(action);
                }
                other => actions.push(other),
            }
        }
        covered
    }

    fn is_changing(&self) -> bool {
        let is_view_changing = if self.cockpit.is_boarded() {
            self.cockpit.is_changing() || self.map.is_sky_changing()
        } else {
            self.map.is_changing()
        };
        is_view_changing || self.console.is_changing() || self.typeahead.is_holding()
    }

    /// What a window would report this long after the last frame, if nobody touched it.
    pub fn idle_input(&self, size_px: UVec2, px_per_point: f32, seconds: f64) -> egui::RawInput {
        let size_pt = (size_px.as_vec2() / px_per_point).to_array();
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size_pt.into())),
            time: Some(self.context.time() + seconds),
            max_texture_side: (px_per_point > 4.0).then_some(STILL_ATLAS_SIDE),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(px_per_point);
        input
    }

    /// The picture once every star is generated and everything has come to rest.
    pub fn still(&mut self, size_px: UVec2, px_per_point: f32) -> DrawList {
        /// egui measures a panel in one frame and places it in the next.
        const LEAST_FRAMES: u32 = 4;
        let mut textures = egui::TexturesDelta::default();
        let mut frames = 0;
        loop {
            let input = self.idle_input(size_px, px_per_point, 1.0);
            self.map.wait_for_workers(self.cockpit.is_boarded());
            self.cockpit.wait_for_workers();
            // Laid out afresh each time, so that the result does not depend on the frames before.
            self.map.forget_labels();
            let mut list = self.frame(input, size_px).list;
            textures.append(std::mem::take(&mut list.overlay.textures));
            frames += 1;
            if frames >= LEAST_FRAMES && !self.is_changing() {
                list.overlay.textures = textures;
                return list;
            }
        }
    }
}
