//! Planning a route, and its legs.

use std::sync::{Arc, Weak};

use anyhow::Result;
use egui::{RichText, Ui};

use super::{light_years, long_list, progress, star_row, theme, widgets};
use crate::galaxy::{Place, RouteRules, Star};
use crate::logbook::{Edit, SavedRoute, find_named};
use crate::state::{MapAction, NavigatorAction, PlannedRoute, State, format};
use crate::ui::action::Action;

const FIRST_JUMP_LY: f64 = 20.0;

pub struct RouteTab {
    /// From, any waypoints, and to.
    stops: Vec<String>,
    jump_ly: f64,
    keeps_to_lanes: bool,
    avoided: Option<String>,
    name: String,
    /// With what was typed.
    problem: Option<String>,
    /// The one that the fields were last filled in from.
    shown: Weak<PlannedRoute>,
}

impl Default for RouteTab {
    fn default() -> Self {
        Self {
            stops: vec![String::new(); 2],
            jump_ly: FIRST_JUMP_LY,
            keeps_to_lanes: false,
            avoided: None,
            name: String::new(),
            problem: None,
            shown: Weak::new(),
        }
    }
}

impl RouteTab {
    pub fn plan_to(&mut self, state: &State, star: &Star) -> Option<Action> {
        self.stops.pop();
        self.stops.push(state.names().star(star));
        self.plan(state)
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        state.chart().route.iter().for_each(|planned| self.fill_in(state, planned));
        let mut is_asked = self.show_stops(ui, state);
        ui.horizontal(|ui| {
            light_years(ui, "Jump", &mut self.jump_ly);
            if ui.button("+ Via").on_hover_text("Add a waypoint").clicked() {
                self.stops.insert(self.stops.len() - 1, String::new());
            }
            is_asked |= ui.button("Plan").clicked();
        });
        self.show_rules(ui, state);
        if is_asked {
            actions.extend(self.plan(state));
        }

        let navigator = &state.navigator;
        if navigator.planning.as_ref().is_some_and(|job| progress(ui, job)) {
            actions.push(NavigatorAction::Route(None).into());
        }
        if let Some(problem) = self.problem.as_ref().or(navigator.planning_failure.as_ref()) {
            widgets::problem(ui, problem);
        }
        if navigator.chart.gap.is_some() {
            let buttons = [
                ("Show the gap", MapAction::ShowRoute.into()),
                ("Clear", NavigatorAction::Route(None).into()),
            ];
            widgets::buttons(ui, buttons, actions);
        }
        if let Some(planned) = &navigator.chart.route {
            self.show_planned(ui, state, planned, actions);
        }
    }

    /// Those that the atlas gives a use for.
    fn show_rules(&mut self, ui: &mut Ui, state: &State) {
        let galaxy = &state.world.galaxy;
        self.keeps_to_lanes &= !galaxy.atlas().lanes.is_empty();
        self.avoided.take_if(|name| galaxy.faction_named(name).is_err());
        if !galaxy.atlas().lanes.is_empty() {
            ui.checkbox(&mut self.keeps_to_lanes, "Keep to lanes, of any length");
        }
        if !galaxy.factions().is_empty() {
            widgets::faction_menu(ui, "Avoid", "no faction", &mut self.avoided, galaxy);
        }
    }

    /// Once for each route, which may have come from the log.
    fn fill_in(&mut self, state: &State, planned: &Arc<PlannedRoute>) {
        if std::mem::replace(&mut self.shown, Arc::downgrade(planned)).ptr_eq(&self.shown)
            || planned.stops.len() < 2
        {
            return;
        }
        let saved = state.chart().log.routes.iter().find(|saved| is_same(saved, planned));
        self.name = saved.map(|saved| saved.name.clone()).unwrap_or_default();
        self.stops = planned.stops.iter().map(|star| state.names().star(star)).collect();
        self.jump_ly = if self.keeps_to_lanes { self.jump_ly } else { planned.jump_ly };
        self.problem = None;
    }

    /// True if Enter was pressed in one.
    fn show_stops(&mut self, ui: &mut Ui, state: &State) -> bool {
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
                let take = ui.add_enabled(state.map.selected().is_some(), egui::Button::new("←"));
                if let Some(star) = state
                    .map
                    .selected()
                    .filter(|_| take.on_hover_text("Use the selected star").clicked())
                {
                    *stop = state.names().star(&star);
                }
                dropped = (label == "Via" && ui.button("×").clicked()).then_some(place).or(dropped);
            });
        }
        dropped.inspect(|&place| _ = self.stops.remove(place));
        is_entered
    }

    fn plan(&mut self, state: &State) -> Option<Action> {
        let stops = self.stars(state);
        self.problem = stops.as_ref().err().map(ToString::to_string);
        let rules = RouteRules {
            jump_ly: (!self.keeps_to_lanes).then_some(self.jump_ly),
            lanes: self.keeps_to_lanes.then(Vec::new),
            avoid: self.avoided.iter().cloned().collect(),
        };
        Some(NavigatorAction::Plan { stops: stops.ok()?, rules }.into())
    }

    fn stars(&self, state: &State) -> Result<Vec<Star>> {
        let is_blank = |place: usize| self.stops[place].trim().is_empty();
        anyhow::ensure!(!is_blank(self.stops.len() - 1), "Say where to go.");
        let home = is_blank(0)
            .then(|| state.world.galaxy.star_at(Place::Sector(state.map.home)))
            .flatten();
        let typed = self.stops.iter().filter(|stop| !stop.trim().is_empty());
        home.map(Ok).into_iter().chain(typed.map(|stop| state.stop_named(stop))).collect()
    }

    fn show_planned(
        &mut self,
        ui: &mut Ui,
        state: &State,
        planned: &PlannedRoute,
        actions: &mut Vec<Action>,
    ) {
        let (stars, galaxy) = (&planned.route.stars, &state.world.galaxy);
        ui.separator();
        let length_ly = planned.gone_ly.last().copied().unwrap_or(0.0);
        let summary =
            format!("{}, {} ly", format::jumps(stars.len() - 1), format::rounded(length_ly));
        if widgets::heading(ui, &summary, theme::AMBER) {
            actions.push(NavigatorAction::Route(None).into());
        }
        if planned.route.is_fewest {
            widgets::note(
                ui,
                format!("The fewest possible at {} ly.", format::rounded(planned.jump_ly)),
            );
        }
        ui.horizontal(|ui| {
            let is_saved = find_named(&state.chart().log.routes, &self.name, |saved| &saved.name)
                .is_some_and(|saved| is_same(saved, planned));
            let is_entered = widgets::line_edit(ui, &mut self.name, "a name for it", 116.0);
            let save = ui
                .add_enabled(!is_saved, egui::Button::new(if is_saved { "Saved" } else { "Save" }));
            if save.clicked() || (is_entered && !is_saved) {
                if self.name.trim().is_empty() {
                    self.name = [stars[0], stars[stars.len() - 1]]
                        .map(|star| galaxy.name(&star).own())
                        .join(" to ");
                }
                actions.push(Edit::SaveRoute(planned.saved(galaxy, &self.name)).into());
            }
            if ui.button("View").clicked() {
                actions.push(MapAction::ShowRoute.into());
            }
        });
        long_list(ui, stars.len(), |ui, place| {
            let leg = place.checked_sub(1).map_or("start".to_owned(), |before| {
                format!("{:.1} ly · {place}", stars[before].distance_ly(&stars[place]))
            });
            star_row(ui, state, &stars[place], RichText::new(leg).color(theme::DIM), actions);
        });
    }
}

fn is_same(saved: &SavedRoute, planned: &PlannedRoute) -> bool {
    saved.stars.iter().eq(planned.route.stars.iter().map(|star| &star.id))
}
