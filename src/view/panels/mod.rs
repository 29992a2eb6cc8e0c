//! The panels over the map, in egui. They read the map and add actions; none changes it directly.

mod body_card;
mod body_list;
mod card;
mod console_bar;
mod help;
mod locator;
mod notice;
mod scale_bar;
mod search_box;
mod sector_list;
mod theme;
mod time_bar;
mod toolbar;
mod widgets;

use egui::{Align2, Context, Rect};
pub use notice::Notice;

use self::widgets::corner;
use super::action::{MapAction, PanelAction};
use super::map::Subject;
use super::{Action, Console, Map};

/// In a picture smaller than this, even the instruments would hide too much.
const LEAST_SIZE_PT: egui::Vec2 = egui::vec2(560.0, 360.0);
const ABOVE_TOOLBAR_PT: f32 = 40.0;
const SIDE_WIDTH_PT: f32 = 236.0;

/// Which panels are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum PanelSet {
    /// Only the map
    None,
    /// The locator and the scale bar
    Instruments,
    /// Everything that the window shows
    All,
}

pub(super) struct Panels {
    set: PanelSet,
    shows_help: bool,
    search: search_box::SearchBox,
    list: sector_list::SectorList,
    locator: locator::Locator,
    time: time_bar::TimeBar,
    notices: notice::NoticeBoard,
}

impl Panels {
    pub fn new(context: &Context, set: PanelSet) -> Self {
        theme::apply(context);
        Self {
            set,
            shows_help: false,
            search: Default::default(),
            list: Default::default(),
            locator: Default::default(),
            time: Default::default(),
            notices: Default::default(),
        }
    }

    pub fn forget_galaxy(&mut self) {
        (self.search, self.list, self.locator, self.notices) = Default::default();
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices.post(notice);
    }

    /// Returns what they cover.
    pub fn show(&mut self, context: &Context, map: &Map, actions: &mut Vec<Action>) -> Vec<Rect> {
        let mut covered = Vec::new();
        let screen = context.content_rect();
        let mut free_height_pt = screen.height();
        if self.set != PanelSet::None && screen.size().min(LEAST_SIZE_PT) == LEAST_SIZE_PT {
            let instruments = corner(context, "instruments", Align2::LEFT_BOTTOM, |ui| {
                theme::panel().inner_margin(5).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        self.locator.show(ui, map, actions);
                        scale_bar::show(ui, map);
                    });
                });
            });
            free_height_pt = instruments.top();
            covered.push(instruments);
        }
        if self.set == PanelSet::All {
            covered.push(corner(context, "search", Align2::LEFT_TOP, |ui| {
                ui.set_width(SIDE_WIDTH_PT);
                self.search.show(ui, map, actions);
                match map.system() {
                    Some(orrery) => body_list::show(ui, orrery, free_height_pt, actions),
                    None => self.list.show(ui, map, free_height_pt, actions),
                }
            }));
            covered.push(corner(context, "toolbar", Align2::RIGHT_BOTTOM, |ui| {
                toolbar::show(ui, map, actions);
            }));
            if map.system().is_some() {
                let area = widgets::corner_area("time", Align2::RIGHT_BOTTOM, ABOVE_TOOLBAR_PT);
                covered.push(widgets::show_area(context, area, |ui| {
                    self.time.show(ui, &map.clock, actions)
                }));
            }
            if let Some((Subject::Body(body), orrery)) = map.selection().zip(map.system()) {
                covered.push(corner(context, "body card", Align2::RIGHT_TOP, |ui| {
                    ui.set_width(SIDE_WIDTH_PT);
                    body_card::show(ui, orrery, body, map.clock.date, actions);
                }));
            } else if let Some(star) = map.selection().and(map.selected()) {
                covered.push(corner(context, "card", Align2::RIGHT_TOP, |ui| {
                    ui.set_width(SIDE_WIDTH_PT);
                    card::show(ui, map, &star, actions);
                }));
            }
        }
        self.notices.show(context, actions);
        if self.shows_help {
            help::show(context, actions);
        }
        covered
    }

    /// While the terminal is forward, its buttons stand in for the map's panels.
    pub fn show_for_console(
        &mut self,
        context: &Context,
        console: &Console,
        actions: &mut Vec<Action>,
    ) {
        if self.set == PanelSet::All {
            corner(context, "console", Align2::CENTER_BOTTOM, |ui| {
                console_bar::show(ui, console, actions);
            });
        }
        self.notices.show(context, actions);
    }

    pub fn reveal(&mut self) {
        self.set = PanelSet::All;
    }

    /// May pass something on for the map to do.
    pub fn apply(&mut self, context: &Context, map: &Map, action: PanelAction) -> Option<Action> {
        context.request_repaint();
        match action {
            PanelAction::FocusSearch => {
                self.reveal();
                self.search.focus();
            }
            PanelAction::ToggleHelp => self.shows_help = !self.shows_help,
            PanelAction::ToggleHidden if self.set == PanelSet::None => self.set = PanelSet::All,
            PanelAction::ToggleHidden => self.set = PanelSet::None,
            PanelAction::CopyName => {
                let name = map.name(map.selection()?, true);
                self.notify(Notice::Done(format!("Copied “{name}”")));
                context.copy_text(name);
            }
            PanelAction::Dismiss if self.shows_help => self.shows_help = false,
            PanelAction::Dismiss if self.notices.dismiss() => {}
            PanelAction::Dismiss if map.selection().is_some() => {
                return Some(MapAction::Select(None).into());
            }
            PanelAction::Dismiss => return Some(MapAction::List(None).into()),
        }
        None
    }
}
