//! Planning a route, and its legs.

use std::sync::{Arc, Weak};

use anyhow::Result;
use egui::{RichText, Ui};

use super::{light_years, long_list, progress, star_row, theme, widgets};
use crate::galaxy::{Place, Star};
use crate::logbook::{Edit, SavedRoute, find_named};
use crate::view::navigator::{NavigatorAction, Plot};
use crate::view::{Action, Map, MapAction, format};

const FIRST_JUMP_LY: f64 = 20.0;

pub struct RouteTab {
    /// From, any waypoints, and to.
    stops: Vec<String>,
    jump_ly: f64,
    name: String,
    /// With what was typed.
    problem: Option<String>,
    /// The one that the fields were last filled in from.
    shown: Weak<Plot>,
}

impl Default for RouteTab {
    fn default() -> Self {
        Self {
            stops: vec![String::new(); 2],
            jump_ly: FIRST_JUMP_LY,
            name: String::new(),
            problem: None,
            shown: Weak::new(),
        }
    }
}

impl RouteTab {
    pub fn plan_to(&mut self, map: &Map, star: &Star) -> Option<Action> {
        self.stops.pop();
        self.stops.push(map.star_name(star));
        self.plan(map)
    }

    pub fn show(&mut self, ui: &mut Ui, map: &Map, actions: &mut Vec<Action>) {
        map.chart().plot.iter().for_each(|plot| self.fill_in(map, plot));
        let mut is_asked = self.show_stops(ui, map);
        ui.horizontal(|ui| {
            light_years(ui, "Jump", &mut self.jump_ly);
            if ui.button("+ Via").on_hover_text("Add a waypoint").clicked() {
                self.stops.insert(self.stops.len() - 1, String::new());
            }
            is_asked |= ui.button("Plan").clicked();
        });
        if is_asked {
            actions.extend(self.plan(map));
        }

        let navigator = map.navigator();
        if navigator.planning.as_ref().is_some_and(|job| progress(ui, job)) {
            actions.push(NavigatorAction::Plot(None).into());
        }
        if let Some(problem) = self.problem.as_ref().or(navigator.planning_failure.as_ref()) {
            widgets::problem(ui, problem);
        }
        if navigator.chart.gap.is_some() {
            let buttons = [
                ("Show the gap", MapAction::ShowRoute.into()),
                ("Clear", NavigatorAction::Plot(None).into()),
            ];
            widgets::buttons(ui, buttons, actions);
        }
        if let Some(plot) = &navigator.chart.plot {
            self.show_plot(ui, map, plot, actions);
        }
    }

    /// Once for each route, which may have come from the log.
    fn fill_in(&mut self, map: &Map, plot: &Arc<Plot>) {
        if std::mem::replace(&mut self.shown, Arc::downgrade(plot)).ptr_eq(&self.shown)
            || plot.stops.len() < 2
        {
            return;
        }
        let saved = map.chart().log.routes.iter().find(|saved| is_same(saved, plot));
        self.name = saved.map(|saved| saved.name.clone()).unwrap_or_default();
        self.stops = plot.stops.iter().map(|star| map.star_name(star)).collect();
        (self.jump_ly, self.problem) = (plot.jump_ly, None);
    }

    /// True if Enter was pressed in one.
    fn show_stops(&mut self, ui: &mut Ui, map: &Map) -> bool {
        let (last, mut is_entered, mut dropped) = (self.stops.len() - 1, false, None);
        for (place, stop) in self.stops.iter_mut().enumerate() {
            let (label, hint) = match place {
                0 => ("From", "home"),
                _ if place == last => ("To", "a star or a sector"),
                _ => ("Via", "a star or a sector"),
            };
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 5.0;
                ui.add_sized(
                    [32.0, 18.0],
                    egui::Label::new(RichText::new(label).color(theme::DIM)),
                );
                is_entered |=
                    widgets::line_edit(ui, stop, hint, if label == "Via" { 58.0 } else { 32.0 });
                let take = ui.add_enabled(map.selected().is_some(), egui::Button::new("←"));
                if let Some(star) =
                    map.selected().filter(|_| take.on_hover_text("Use the selected star").clicked())
                {
                    *stop = map.star_name(&star);
                }
                dropped = (label == "Via" && ui.button("×").clicked()).then_some(place).or(dropped);
            });
        }
        dropped.inspect(|&place| _ = self.stops.remove(place));
        is_entered
    }

    fn plan(&mut self, map: &Map) -> Option<Action> {
        let stops = self.stars(map);
        self.problem = stops.as_ref().err().map(ToString::to_string);
        Some(NavigatorAction::Plan { stops: stops.ok()?, jump_ly: self.jump_ly }.into())
    }

    fn stars(&self, map: &Map) -> Result<Vec<Star>> {
        let is_blank = |place: usize| self.stops[place].trim().is_empty();
        anyhow::ensure!(!is_blank(self.stops.len() - 1), "Say where to go.");
        let home =
            is_blank(0).then(|| map.world().galaxy.star_at(Place::Sector(map.home))).flatten();
        let typed = self.stops.iter().filter(|stop| !stop.trim().is_empty());
        home.map(Ok).into_iter().chain(typed.map(|stop| map.stop_named(stop))).collect()
    }

    fn show_plot(&mut self, ui: &mut Ui, map: &Map, plot: &Plot, actions: &mut Vec<Action>) {
        let (stars, galaxy) = (&plot.route.stars, &map.world().galaxy);
        ui.separator();
        let length_ly = plot.gone_ly.last().copied().unwrap_or(0.0);
        let summary =
            format!("{}, {} ly", format::jumps(stars.len() - 1), format::rounded(length_ly));
        if widgets::heading(ui, &summary, theme::AMBER) {
            actions.push(NavigatorAction::Plot(None).into());
        }
        if plot.route.is_fewest {
            widgets::note(ui, format!("The fewest possible at {} ly.", plot.jump_ly));
        }
        ui.horizontal(|ui| {
            let is_saved = find_named(&map.chart().log.routes, &self.name, |saved| &saved.name)
                .is_some_and(|saved| is_same(saved, plot));
            let is_entered = widgets::line_edit(ui, &mut self.name, "a name for it", 116.0);
            let save = ui
                .add_enabled(!is_saved, egui::Button::new(if is_saved { "Saved" } else { "Save" }));
            if save.clicked() || (is_entered && !is_saved) {
                if self.name.trim().is_empty() {
                    self.name = [stars[0], stars[stars.len() - 1]]
                        .map(|star| galaxy.name(&star).own())
                        .join(" to ");
                }
                actions.push(Edit::SaveRoute(plot.saved(galaxy, &self.name)).into());
            }
            if ui.button("View").clicked() {
                actions.push(MapAction::ShowRoute.into());
            }
        });
        long_list(ui, stars.len(), |ui, place| {
            let leg = place.checked_sub(1).map_or("start".to_owned(), |before| {
                format!("{:.1} ly · {place}", stars[before].distance_ly(&stars[place]))
            });
            star_row(ui, map, &stars[place], RichText::new(leg).color(theme::DIM), actions);
        });
    }
}

fn is_same(saved: &SavedRoute, plot: &Plot) -> bool {
    saved.stars.iter().eq(plot.route.stars.iter().map(|star| &star.id))
}
