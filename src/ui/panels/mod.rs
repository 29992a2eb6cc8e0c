//! The panels over the map, in egui. They read the state and add actions; none changes it directly.

mod annotator;
mod bidi;
mod body_card;
mod body_list;
mod camera;
mod card;
mod cockpit;
mod commands;
mod corners;
mod deep_sky_card;
mod editor;
mod fonts;
mod help;
mod legend;
mod locator;
mod navigator;
mod notice;
mod observer;
mod photo_bar;
mod scale_bar;
mod search_box;
mod sector_list;
mod site_box;
mod stacked;
mod terminal_bar;
mod theme;
mod time_bar;
mod toolbar;
mod tour_bar;
pub mod tour_caption;
mod welcome;
mod widgets;

use egui::{Align2, Context, Rect};

use self::widgets::corner;
use super::action::{Action, PanelAction, Tab};
use crate::logbook::Edit;
use crate::state::{AtlasAction, Notice, Optics, State};
use crate::universe::{Subject, VisibleStar};

/// In a picture smaller than this, even the instruments would hide too much.
const LEAST_SIZE_PT: egui::Vec2 = egui::vec2(560.0, 360.0);
const ABOVE_TOOLBAR_PT: f32 = 40.0;

/// Which panels are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelSet {
    /// Only the map
    None,
    /// The locator and the scale bar
    Instruments,
    /// Everything that the window shows
    All,
}

pub struct Panels {
    set: PanelSet,
    shows_help: bool,
    shows_camera: bool,
    /// In the cockpit.
    lists_bodies: bool,
    search: search_box::SearchBox,
    list: sector_list::SectorList,
    tabs: navigator::Tabs,
    annotator: Option<annotator::Annotator>,
    editor: Option<editor::StarEditor>,
    locator: locator::Locator,
    time: time_bar::TimeBar,
    /// On a body's card, and among the observer's instruments.
    site_boxes: [site_box::SiteBox; 2],
    notices: notice::NoticeBoard,
}

impl Panels {
    pub fn new(context: &Context, set: PanelSet) -> Self {
        theme::apply(context);
        Self {
            set,
            shows_help: false,
            shows_camera: false,
            lists_bodies: false,
            search: Default::default(),
            list: Default::default(),
            tabs: Default::default(),
            annotator: None,
            editor: None,
            locator: Default::default(),
            time: Default::default(),
            site_boxes: Default::default(),
            notices: Default::default(),
        }
    }

    pub fn forget_galaxy(&mut self) {
        (
            self.search,
            self.list,
            self.tabs,
            self.annotator,
            self.editor,
            self.locator,
            self.notices,
        ) = Default::default();
    }

    pub fn unsaved_edits(&self, state: &State) -> Vec<Edit> {
        let changes = self
            .editor
            .iter()
            .filter_map(|editor| editor.unsaved(state))
            .chain(self.tabs.atlas.unsaved(state));
        self.annotator
            .iter()
            .flat_map(|annotator| annotator.unsaved(state))
            .chain(changes.map(Edit::Atlas))
            .chain(self.tabs.sights.unsaved())
            .collect()
    }

    /// Whether the atlas's tools have the pointer, and its editor the card's place.
    pub fn is_authoring(&self, state: &State) -> bool {
        self.set == PanelSet::All && self.tabs.open == Some(Tab::Atlas) && state.author.can_edit()
    }

    /// Opens the editor for the selected star. What was typed about another is saved.
    fn follow_selection(&mut self, state: &State, actions: &mut Vec<Action>) {
        let star = state.map.selected().filter(|_| self.is_authoring(state));
        let left = self.editor.take_if(|editor| !star.is_some_and(|star| editor.is_of(&star)));
        actions.extend(
            left.and_then(|editor| editor.unsaved(state)).map(|it| AtlasAction::Change(it).into()),
        );
        self.editor = self.editor.take().or_else(|| Some(editor::StarEditor::new(state, star?)));
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices.post(notice);
    }

    /// After a change, unless the camera's panel shows it.
    pub fn tell_optics(&mut self, optics: &Optics) {
        if !self.is_camera_in_sight() {
            let (fov, exposure) = (optics.written_fov(), optics.written_exposure());
            self.notify(Notice::Done(format!("Field of view {fov}, exposure {exposure}")));
        }
    }

    fn is_camera_in_sight(&self) -> bool {
        self.shows_camera && self.set == PanelSet::All
    }

    /// Returns what they cover.
    pub fn show(
        &mut self,
        context: &Context,
        state: &State,
        on_screen: &[VisibleStar],
        actions: &mut Vec<Action>,
    ) -> Vec<Rect> {
        if let Some(covered) = self.show_tour_or_photo_mode(context, state, actions) {
            if self.shows_help {
                help::show(context, actions);
            }
            return covered;
        }
        self.follow_selection(state, actions);
        let mut covered = Vec::new();
        let screen = context.content_rect();
        let mut free_height_pt = screen.height();
        // A tab needs the whole height.
        let has_tab = self.set == PanelSet::All && self.tabs.open.is_some();
        if self.set != PanelSet::None
            && screen.size().min(LEAST_SIZE_PT) == LEAST_SIZE_PT
            && !has_tab
        {
            let instruments = corner(context, "instruments", Align2::LEFT_BOTTOM, |ui| {
                if let Some(standing) = state.observer() {
                    let site_box = (self.set == PanelSet::All).then_some(&mut self.site_boxes[1]);
                    return observer::show(ui, state, standing, site_box, actions);
                }
                theme::panel().inner_margin(5).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        self.locator.show(ui, state, actions);
                        scale_bar::show(ui, state);
                    });
                });
            });
            free_height_pt = instruments.top();
            covered.push(instruments);
        }
        if self.set != PanelSet::None
            && legend::has_contents(state, self.set == PanelSet::All)
            && state.map.system().is_none()
        {
            let lift_pt = if self.set == PanelSet::All { ABOVE_TOOLBAR_PT } else { 0.0 };
            let area = widgets::corner_area("legend", Align2::RIGHT_BOTTOM, lift_pt);
            covered.push(widgets::show_area(context, area, |ui| {
                legend::show(ui, state, self.set == PanelSet::All);
            }));
        }
        if let Some(width_pt) =
            widgets::narrow_width_pt(context).filter(|_| self.set == PanelSet::All)
        {
            covered.extend(self.show_stacked(context, state, on_screen, width_pt, actions));
        } else if self.set == PanelSet::All {
            self.show_in_corners(context, state, on_screen, free_height_pt, &mut covered, actions);
        }
        self.notices.show(context, actions);
        if self.shows_help {
            help::show(context, actions);
        }
        covered
    }

    /// Either has one bar in place of all the panels. Returns what is covered, or none if neither is on.
    fn show_tour_or_photo_mode(
        &mut self,
        context: &Context,
        state: &State,
        actions: &mut Vec<Action>,
    ) -> Option<Vec<Rect>> {
        if state.tour().is_none() && !state.is_in_photo_mode() {
            return None;
        }
        let bar = (self.set == PanelSet::All).then(|| match state.tour() {
            Some(playing) => corner(context, "tour", Align2::CENTER_BOTTOM, |ui| {
                tour_bar::show(ui, state, playing, actions);
            }),
            None => corner(context, "photo", Align2::CENTER_BOTTOM, |ui| {
                photo_bar::show(ui, state, actions);
            }),
        });
        let lift_pt = bar.map_or(0.0, |bar| bar.height());
        let caption =
            state.tour().and_then(|playing| tour_caption::show(context, playing, lift_pt));
        self.notices.show(context, actions);
        Some(bar.into_iter().chain(caption).collect())
    }

    /// Whether an action asks for the usual panels back, from a tour or from photo mode.
    pub fn are_wanted_for(&self, action: PanelAction) -> bool {
        use PanelAction::{CopyName, CopyPlace, Dismiss, ToggleHelp, ToggleHidden};
        !(matches!(action, CopyName | CopyPlace | ToggleHelp | ToggleHidden)
            || (action == Dismiss && self.shows_help))
    }

    fn show_left(
        &mut self,
        ui: &mut egui::Ui,
        state: &State,
        on_screen: &[VisibleStar],
        foot_pt: f32,
        actions: &mut Vec<Action>,
    ) {
        self.search.show(ui, state, on_screen, actions);
        self.tabs.show_strip(ui, state, actions);
        match (self.tabs.open, state.map.system()) {
            (Some(tab), _) => self.tabs.show(ui, tab, state, foot_pt - 4.0, actions),
            (None, Some(visit)) => body_list::show(ui, state, visit, foot_pt, actions),
            (None, None) => self.list.show(ui, state, foot_pt, actions),
        }
    }

    fn show_time(
        &mut self,
        context: &Context,
        state: &State,
        area: egui::Area,
        actions: &mut Vec<Action>,
    ) -> Option<Rect> {
        let is_at_sol = state.map.system()?.star().is_sol();
        let lists_eclipses = is_at_sol.then_some(self.tabs.open == Some(Tab::Eclipses));
        Some(widgets::show_area(context, area, |ui| {
            self.time.show(ui, &state.clock, lists_eclipses, actions);
        }))
    }

    /// With its width, and any height past which it scrolls.
    fn show_card(
        &mut self,
        context: &Context,
        state: &State,
        area: &dyn Fn(&str) -> egui::Area,
        (width_pt, most_pt): (f32, Option<f32>),
        actions: &mut Vec<Action>,
    ) -> Option<Rect> {
        let card = |name, contents: &mut dyn FnMut(&mut egui::Ui)| {
            widgets::show_area(context, area(name), |ui| {
                ui.set_width(width_pt);
                let Some(most_pt) = most_pt else { return contents(ui) };
                let scroll = egui::ScrollArea::vertical().max_height(most_pt);
                scroll.min_scrolled_height(most_pt).show(ui, contents);
            })
        };
        if self.annotator.is_some() {
            return Some(card("annotator", &mut |ui| {
                if let Some(done) =
                    self.annotator.take_if(|annotator| !annotator.show(ui, state, actions))
                {
                    done.parting_notice(state)
                        .into_iter()
                        .for_each(|notice| self.notices.post(notice));
                    ui.ctx().request_repaint();
                }
            }));
        }
        if let Some((editor, star)) = self.editor.as_mut().zip(state.map.selected()) {
            return Some(card("editor", &mut |ui| {
                theme::panel().show(ui, |ui| editor.show(ui, state, &star, actions));
            }));
        }
        if let Some((Subject::Body(body), visit)) = state.map.selection().zip(state.map.system()) {
            return Some(card("body card", &mut |ui| {
                body_card::show(ui, state, visit, body, &mut self.site_boxes[0], actions);
            }));
        }
        if let Some(object) = state.map.selected_deep_sky() {
            return Some(card("deep sky card", &mut |ui| {
                deep_sky_card::show(ui, state, object, actions);
            }));
        }
        match state.map.selection().and(state.map.selected()) {
            Some(star) => Some(card("card", &mut |ui| card::show(ui, state, &star, actions))),
            None => state
                .sights
                .is_welcoming
                .then(|| card("welcome", &mut |ui| welcome::show(ui, state, actions))),
        }
    }

    /// While the terminal is forward, its buttons stand in for the map's panels.
    pub fn show_for_terminal(
        &mut self,
        context: &Context,
        state: &State,
        actions: &mut Vec<Action>,
    ) {
        if self.set == PanelSet::All {
            corner(context, "terminal", Align2::CENTER_BOTTOM, |ui| {
                terminal_bar::show(ui, &state.terminal, &state.controls.layout, actions);
            });
        }
        self.notices.show(context, actions);
    }

    /// For a sector's list, which takes its place.
    pub fn close_tab(&mut self) {
        self.tabs.open = None;
    }

    pub fn reveal(&mut self) {
        self.set = PanelSet::All;
    }

    pub fn are_hidden(&self) -> bool {
        self.set == PanelSet::None
    }

    /// Closes the topmost thing that the cockpit has open.
    pub fn dismiss_in_cockpit(&mut self) {
        _ = std::mem::take(&mut self.shows_help)
            || self.notices.dismiss()
            || std::mem::take(&mut self.shows_camera)
            || std::mem::take(&mut self.lists_bodies);
    }
}
