//! One frame, from input to draw list. The window and `render` both come through here.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;

use super::action::{Action, PanelAction};
use super::input::{Input, PadEvent};
use super::panels::{PanelSet, Panels};
use super::views::{Canvas, CockpitView, Face, MapView, ObserverView};
use super::{input, views};
use crate::logbook::Edit;
use crate::render::{DrawList, Typesetter, UiMeshes};
use crate::state::{
    Layout, MapAction, Notice, ObserverAction, Outbox, Playing, Request, SightsAction, State,
};
use crate::universe::{Tick, Universe};

/// A longer gap between frames is a pause, and nothing should leap to make up for it.
const LONGEST_STEP_S: f64 = 0.5;
/// The step after a rest, when there is no last frame to measure from.
const FIRST_STEP_S: f64 = 1.0 / 60.0;
const DOUBLE_CLICK_S: f64 = 0.3;
const CREEPING_SKY_EVERY: Duration = Duration::from_secs(5);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

pub struct Screen {
    pub state: State,
    pub typesetter: Typesetter,
    pub(super) universe: Universe,
    pub(super) map_view: MapView,
    observer_view: ObserverView,
    cockpit_view: CockpitView,
    /// In place of the camera's own direction and field.
    pub(super) face: Option<Face>,
    context: egui::Context,
    panels: Panels,
    input: Input,
    /// From outside the window's input, for the next frame.
    queued: Vec<Action>,
    stars_drawn: usize,
    /// Whether the last frame left anything moving or still to come.
    pub(super) is_changing: bool,
    /// When the last frame was, if it asked for another at once.
    moving_since_s: Option<f64>,
    /// When it was in any case, unless the window has been hidden since.
    last_frame_s: Option<f64>,
}

pub struct Frame {
    pub list: DrawList,
    pub requests: Vec<Request>,
    pub platform: egui::PlatformOutput,
    /// How long the picture stays right without input; none for ever.
    pub good_for: Option<Duration>,
}

impl Screen {
    pub fn new(state: State, panels: PanelSet) -> Self {
        let context = egui::Context::default();
        Self {
            typesetter: Typesetter::default(),
            universe: Universe::new(Arc::clone(&state.world), &state.host.tasks),
            map_view: MapView::default(),
            observer_view: ObserverView::default(),
            cockpit_view: CockpitView::default(),
            panels: Panels::new(&context, panels),
            input: Input::new(&context),
            queued: Vec::new(),
            stars_drawn: 0,
            is_changing: false,
            moving_since_s: None,
            last_frame_s: None,
            face: None,
            context,
            state,
        }
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// For a new device.
    pub fn forget_uploads(&mut self) {
        self.universe.forget_uploads();
    }

    /// Changes to another galaxy.
    pub fn show(&mut self, state: State) {
        self.universe = Universe::new(Arc::clone(&state.world), &state.host.tasks);
        (self.map_view, self.observer_view, self.cockpit_view) = Default::default();
        self.panels.forget_galaxy();
        self.queued.retain(|action| !action.needs_catalogue());
        let old = std::mem::replace(&mut self.state, state);
        self.state.inherit(old);
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.input.set_layout(&self.context, &mut self.state.controls, layout);
    }

    pub fn unsaved_edits(&self) -> Vec<Edit> {
        self.panels.unsaved_edits(&self.state)
    }

    /// In the last frame, as symbols or point lights. The renderer counts the far stars.
    pub fn stars_drawn(&self) -> usize {
        self.stars_drawn
    }

    /// As if the user had asked for it.
    pub fn queue(&mut self, action: impl Into<Action>) {
        self.queued.push(action.into());
    }

    pub fn handle_pad(&mut self, event: PadEvent) {
        self.queued.extend(self.input.handle_pad(event, &self.state));
    }

    /// Whether the ship or the terminal is running.
    pub fn is_in_play(&self) -> bool {
        self.state.cockpit.is_boarded() || self.state.terminal.is_forward()
    }

    /// No time passes until the next frame, and whatever is held is let go.
    pub fn pause(&mut self) {
        (self.moving_since_s, self.last_frame_s) = (None, None);
        self.handle_pad(PadEvent::Unplugged);
    }

    /// For the window's frame.
    pub fn title(&self) -> String {
        self.state.title() + " - Tau Ceti"
    }

    pub fn notify(&mut self, notice: Notice) {
        self.panels.notify(notice);
    }

    pub fn frame(&mut self, mut input: egui::RawInput, size_px: UVec2) -> Frame {
        let now_s = input.time;
        let since_s = now_s.zip(self.moving_since_s).map(|(now, then)| now - then);
        let mut tick =
            Tick::new(since_s.map_or(FIRST_STEP_S, |seconds| seconds.min(LONGEST_STEP_S)));
        let last_frame_s = std::mem::replace(&mut self.last_frame_s, now_s);
        tick.waited_s = now_s.zip(last_frame_s).map_or(tick.seconds, |(now, then)| now - then);

        // A click has its frame's time, and may have waited for all of a slow one.
        let double_click_s = DOUBLE_CLICK_S + since_s.unwrap_or(0.0);
        self.context.options_mut(|it| it.input_options.max_double_click_delay = double_click_s);

        self.state.set_picture_size(size_px);
        let mut actions = std::mem::take(&mut self.queued);
        if let Some(layout) = input::corrected_layout(&input.events, &self.state.controls.layout) {
            self.set_layout(layout);
        }
        self.input.take_keys(
            &self.context,
            &self.state,
            &mut input.events,
            &mut tick,
            &mut actions,
        );
        let mut covered = Vec::new();
        let context = self.context.clone();
        let output =
            context.run_ui(input, |ui| covered = self.interact(ui, tick.seconds, &mut actions));

        if self.state.world.galaxy.lacks_catalogue() {
            self.queued.extend(actions.extract_if(.., |action| action.needs_catalogue()));
        }
        // The panels were drawn from the state as it was, so any change needs one more frame.
        let has_changed = self.is_changing || !actions.iter().all(Action::is_routine);
        actions.into_iter().for_each(|action| self.apply(action));
        self.state.advance(&mut tick);
        self.universe.set_world(&self.state.world);
        self.universe.advance(&mut tick);
        let Outbox { requests, notices } = std::mem::take(&mut self.state.outbox);
        let has_changed = has_changed || !notices.is_empty();
        notices.into_iter().for_each(|notice| self.panels.notify(notice));

        let px_per_point = output.pixels_per_point;
        let mut list = self.draw(size_px, px_per_point, &covered, &mut tick);
        let mut primitives = self.context.tessellate(output.shapes, px_per_point);
        self.cockpit_view.place_screens(&mut primitives);
        if self.state.is_in_photo_mode()
            && requests.iter().any(|it| matches!(it, Request::Screenshot))
        {
            // The photo is of this frame, and the blink of the bar is its shutter.
            primitives.clear();
        }
        list.ui = UiMeshes { primitives, textures: output.textures_delta };

        self.is_changing = tick.is_animating() || self.universe.tasks().pending() > 0;
        let is_moving = has_changed || self.is_changing;
        (list.step_s, list.is_resting) = (tick.seconds as f32, !is_moving);
        self.moving_since_s = now_s.filter(|_| is_moving);
        let delays = output.viewport_output.values().map(|viewport| viewport.repaint_delay);
        let delays = delays.chain(self.state.is_sky_creeping().then_some(CREEPING_SKY_EVERY));
        let delays = delays.chain(self.state.tour().and_then(Playing::time_left));
        let good_for = if is_moving { Some(Duration::ZERO) } else { delays.min() };
        let good_for = good_for.filter(|&time| time != Duration::MAX);
        Frame { list, requests, platform: output.platform_output, good_for }
    }

    /// Reads the controls and shows the panels. Returns where labels must not go.
    fn interact(
        &mut self,
        ui: &egui::Ui,
        seconds: f64,
        actions: &mut Vec<Action>,
    ) -> Vec<egui::Rect> {
        let Self { state, panels, input, .. } = self;
        if state.navigator.is_busy() || state.sights.is_busy() {
            ui.ctx().request_repaint_after(PROGRESS_EVERY);
        }
        if state.terminal.is_forward() {
            input.terminal.read_pointer(ui, actions);
            panels.show_for_terminal(ui.ctx(), state, actions);
            if state.cockpit.is_boarded() {
                input.cockpit.let_go(actions);
                panels.show_trip(ui.ctx(), state);
            }
            return vec![egui::Rect::EVERYTHING];
        }
        if state.cockpit.is_boarded() {
            input.cockpit.read(ui, state, &self.cockpit_view, actions);
            return panels.show_for_cockpit(ui.ctx(), state, actions);
        }
        let mut new = Vec::new();
        input::map::read(
            ui,
            state,
            &self.map_view,
            (seconds, panels.is_authoring(state)),
            &mut new,
        );
        let covered = panels.show(ui.ctx(), state, self.map_view.stars(), &mut new);
        for action in new {
            match action {
                Action::Panel(action) => {
                    if panels.are_wanted_for(action)
                        && state.end_tour_or_photo_mode()
                        && action == PanelAction::Dismiss
                    {
                        ui.ctx().request_repaint();
                        continue;
                    }
                    actions.extend(panels.apply(ui.ctx(), state, action));
                    continue;
                }
                // Its buttons say how to leave it.
                Action::Terminal(_) | Action::Cockpit(_) => panels.reveal(),
                Action::Map(MapAction::List(Some(_))) => panels.close_tab(),
                _ => {}
            }
            actions.push(action);
        }
        covered
    }

    /// The user's own moves pause a tour, and going elsewhere ends it, as it does the welcome.
    fn make_way_for(&mut self, action: &Action) {
        let state = &mut self.state;
        match action {
            Action::Map(MapAction::Turn(_) | MapAction::Pan(_) | MapAction::Zoom(_))
            | Action::Optics(_) => {
                return state.pause_tour();
            }
            Action::Map(action) if action.goes_somewhere() => state.end_tour(),
            Action::Map(MapAction::Retrace { .. })
            | Action::Observer(ObserverAction::Stand(_) | ObserverAction::Toggle)
            | Action::Sights(SightsAction::Surprise) => state.end_tour(),
            Action::Cockpit(_) if state.cockpit.is_boarded() => {}
            Action::Terminal(_) | Action::Cockpit(_) => _ = state.end_tour_or_photo_mode(),
            Action::Tour(_) => {}
            _ => return,
        }
        state.sights.is_welcoming = false;
    }

    fn apply(&mut self, action: Action) {
        self.make_way_for(&action);
        let state = &mut self.state;
        match action {
            Action::Map(MapAction::Zoom(factor)) => state.zoom(factor, self.map_view.stars()),
            Action::Map(action) => state.apply(action),
            Action::SelectNext { backwards } => {
                let next = self.map_view.next_labelled(state.map.selection(), backwards);
                state.apply(MapAction::Select(next.or(state.map.selection())));
            }
            Action::Navigator(action) => state.navigator.apply(action),
            Action::Atlas(action) => state.write(action),
            Action::Observer(action) => state.observe(action),
            Action::Terminal(action) => state.operate(action),
            Action::Cockpit(action) => state.fly(action),
            Action::Optics(action) => {
                state.adjust(action);
                if !state.is_in_photo_mode() {
                    self.panels.tell_optics(state.optics());
                }
            }
            Action::Binding(action) => state.controls.apply(action, &mut state.outbox),
            Action::Tour(action) => state.conduct(action),
            Action::Sights(action) => state.sightsee(action),
            Action::TogglePhotoMode => {
                state.toggle_photo_mode();
                self.panels.reveal();
            }
            Action::Edit(edit) => state.edit(edit),
            Action::Request(request) => state.outbox.requests.push(request),
            Action::Panel(PanelAction::Dismiss) if state.is_in_photo_mode() => {
                state.end_photo_mode();
            }
            Action::Panel(PanelAction::Dismiss) => self.panels.dismiss_in_cockpit(),
            Action::Panel(action) => _ = self.panels.apply(&self.context, state, action),
        }
    }

    pub(super) fn draw(
        &mut self,
        size_px: UVec2,
        px_per_point: f32,
        covered: &[egui::Rect],
        tick: &mut Tick,
    ) -> DrawList {
        let Self { state, universe, typesetter, face, .. } = self;
        let mut canvas =
            Canvas { universe, typesetter, size_px, px_per_point, covered, face: *face };
        let aboard = state.ship.as_ref().filter(|_| state.cockpit.is_boarded());
        let mut list;
        (list, self.stars_drawn) = match (aboard, state.observer()) {
            (Some(flight), _) => {
                let shows_hud = !(self.panels.are_hidden()
                    || state.terminal.is_forward()
                    || state.is_in_photo_mode());
                self.cockpit_view.draw(state, flight, shows_hud, &mut canvas)
            }
            (None, Some(observer)) => {
                self.observer_view.draw(state, observer, &mut self.map_view, &mut canvas, tick)
            }
            (None, None) => self.map_view.draw(state, &mut canvas, tick),
        };
        list.labels.retain(|_| state.map.options.shows_labels);
        let cabin = aboard.filter(|_| !state.cockpit.is_outside);
        list.monitor = views::terminal::draw(state, &list.projection, cabin);
        self.input.terminal.point_at(&list);
        list
    }
}
