//! The tabs under the search box: routes, searches, the log, exports, the atlas, sights and eclipses.

mod atlas;
mod discoveries;
mod eclipses;
mod export;
mod find;
mod log;
mod route;
mod sights;
mod tours;

use egui::{RichText, Ui};

use super::{theme, widgets};
use crate::galaxy::{Place, Star};
use crate::state::{MapAction, State, format};
use crate::tasks::Task;
use crate::ui::action::{Action, PanelAction, Tab};
use crate::ui::input::key_hint;
use crate::universe::Subject;

#[derive(Default)]
pub struct Tabs {
    pub open: Option<Tab>,
    pub route: route::RouteTab,
    pub atlas: atlas::AtlasTab,
    pub sights: sights::SightsTab,
    find: find::FindTab,
    log: log::LogTab,
    export: export::ExportTab,
    eclipses: eclipses::EclipsesTab,
}

impl Tabs {
    pub fn show_strip(&self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let exporting = state
            .navigator
            .exporting
            .as_ref()
            .map(|task| format!("{:.0}%…", 100.0 * task.share_done()));
        let tabs = [
            (Tab::Route, "Route", "Plan jumps ({1})"),
            (Tab::Find, "Find", "Search, filter and colour ({2})"),
            (Tab::Log, "Log", "Bookmarks, names, views, routes and galaxies ({3})"),
            (
                Tab::Export,
                exporting.as_deref().unwrap_or("Export"),
                "Stars to a file, a poster, or handouts ({4})",
            ),
            (Tab::Atlas, "Atlas", "Your own stars, worlds, factions and lanes (F2)"),
            (Tab::Sights, "Sights", "Places worth seeing, tours, and your discoveries (F3)"),
        ];
        theme::panel().inner_margin(4).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                ui.spacing_mut().button_padding.x = 4.0;
                for (is_back, label, hint) in
                    [(true, "‹", "Back ( {[} )"), (false, "›", "Forward ( {]} )")]
                {
                    let button = egui::Button::new(label).frame_when_inactive(false);
                    if ui
                        .add_enabled(state.map.can_retrace(is_back), button)
                        .on_hover_text(key_hint(ui.ctx(), hint))
                        .clicked()
                    {
                        actions.push(MapAction::Retrace { is_back }.into());
                    }
                }
                for (tab, label, hint) in tabs {
                    if ui
                        .selectable_label(self.open == Some(tab), label)
                        .on_hover_text(key_hint(ui.ctx(), hint))
                        .clicked()
                    {
                        actions.push(PanelAction::ToggleTab(tab).into());
                    }
                }
            });
        });
    }

    /// `foot_pt` is how far down the window it may reach.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tab: Tab,
        state: &State,
        foot_pt: f32,
        actions: &mut Vec<Action>,
    ) {
        theme::panel().show(ui, |ui| {
            ui.set_width(ui.available_width());
            if tab == Tab::Sights {
                self.sights.show_header(ui, actions);
            }
            let height_pt = foot_pt - ui.cursor().top() - 16.0;
            let scroll = egui::ScrollArea::vertical()
                .id_salt(tab as u8)
                .max_height(height_pt)
                .min_scrolled_height(height_pt);
            scroll.show(ui, |ui| match tab {
                Tab::Route => self.route.show(ui, state, actions),
                Tab::Find => self.find.show(ui, state, actions),
                Tab::Log => self.log.show(ui, state, actions),
                Tab::Export => self.export.show(ui, state, actions),
                Tab::Atlas => self.atlas.show(ui, state, actions),
                Tab::Sights => self.sights.show(ui, state, actions),
                Tab::Eclipses => self.eclipses.show(ui, state, actions),
            });
        });
    }
}

/// True if Cancel was clicked.
fn progress<T>(ui: &mut Ui, task: &Task<T>) -> bool {
    /// A bar that is out of sight for longer starts its estimate afresh, and shows none for as long.
    const SAME_JOB_S: f64 = 5.0;
    let (share, now_s, id) = (task.share_done(), ui.time(), ui.make_persistent_id("progress"));
    let [first_s, first_share] = ui.data_mut(|data| {
        let [first @ .., last_s] = data.get_temp(id).unwrap_or([0.0, 1.0, 0.0]);
        let is_same_job = f64::from(share) >= first[1] && now_s - last_s < SAME_JOB_S;
        let first = if is_same_job { first } else { [now_s, share.into()] };
        data.insert_temp(id, [first[0], first[1], now_s]);
        first
    });
    let left_s = f64::from(1.0 - share) * (now_s - first_s) / (f64::from(share) - first_share);
    let mut text = format!("{:.0}%", 100.0 * share);
    if now_s - first_s > SAME_JOB_S && left_s.is_finite() {
        text = format!("{text}, {} left", format::duration(left_s.round()));
    }
    ui.horizontal(|ui| {
        let bar = egui::ProgressBar::new(share).text(text).corner_radius(4);
        ui.add(bar.desired_width(ui.available_width() - 70.0));
        ui.button("Cancel").clicked()
    })
    .inner
}

/// A row that glides to a star.
fn star_row(ui: &mut Ui, state: &State, star: &Star, note: RichText, actions: &mut Vec<Action>) {
    if widgets::row(
        ui,
        &state.names().label(Subject::Star(star.id), true),
        note.small(),
        state.map.selected() == Some(*star),
    )
    .clicked()
    {
        actions.push(MapAction::GoTo(Place::Star(*star)).into());
    }
}

/// Makes only the rows that are scrolled into sight.
fn long_list(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let place =
            |y_pt: f32| (((y_pt - ui.cursor().top()) / widgets::ROW_HEIGHT_PT) as usize).min(count);
        let (first, end) =
            (place(ui.clip_rect().top()), (place(ui.clip_rect().bottom()) + 2).min(count));
        ui.add_space(first as f32 * widgets::ROW_HEIGHT_PT);
        (first..end).for_each(|index| _ = ui.push_id(index, |ui| row(ui, index)));
        ui.add_space((count - end) as f32 * widgets::ROW_HEIGHT_PT);
    });
}

fn light_years(ui: &mut Ui, label: &str, value: &mut f64) {
    ui.label(RichText::new(label).color(theme::DIM));
    let speed = *value / 100.0;
    ui.add(
        egui::DragValue::new(value).range(0.01..=1e6).speed(speed).max_decimals(2).suffix(" ly"),
    );
}

fn choice<T: PartialEq, const N: usize>(ui: &mut Ui, chosen: &mut T, options: [(T, &str); N]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (option, label) in options {
            ui.selectable_value(chosen, option, label);
        }
    });
}
