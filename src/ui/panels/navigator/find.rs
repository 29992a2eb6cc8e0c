//! The terms of a search, which also filter the map; what was found; and the map's colours.

use egui::{RichText, Ui};

use super::{light_years, long_list, progress, star_row, theme, widgets};
use crate::galaxy::atlas::NameKey;
use crate::state::{NavigatorAction, State, format};
use crate::system::{DEFAULT_RADIUS_LY, Filter, Nature, Search, WorldFilter};
use crate::ui::action::Action;
use crate::universe::{Colouring, StarFilter};

const MOST_FOUND: usize = 25;

pub struct FindTab {
    class: String,
    asks_brightness: bool,
    magnitude: f32,
    habitable: bool,
    ringed_giant: bool,
    world: WorldFilter,
    station: bool,
    binary: bool,
    faction: Option<String>,
    /// A name, or a name, `=` and a value.
    field: String,
    radius_ly: f64,
    filters_map: bool,
}

impl Default for FindTab {
    fn default() -> Self {
        Self {
            class: String::new(),
            asks_brightness: false,
            magnitude: 2.0,
            habitable: false,
            ringed_giant: false,
            world: WorldFilter::default(),
            station: false,
            binary: false,
            faction: None,
            field: String::new(),
            radius_ly: DEFAULT_RADIUS_LY,
            filters_map: false,
        }
    }
}

impl FindTab {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let mut is_asked = self.show_terms(ui);
        ui.collapsing("More terms", |ui| is_asked |= self.show_more_terms(ui, state));
        let class =
            Some(self.class.trim()).filter(|class| !class.is_empty()).map(str::parse).transpose();
        if let Err(error) = &class {
            widgets::problem(ui, format!("{error}"));
        }
        let filter = class.ok().map(|class| Filter {
            class,
            brighter_than: self.asks_brightness.then_some(self.magnitude),
            habitable: self.habitable,
            ringed_giant: self.ringed_giant,
            world: self.world,
            station: self.station,
            wonder: None,
            binary: self.binary,
            faction: self.faction.as_deref().map(NameKey::of),
            field: Filter::field_term(&self.field),
        });
        ui.horizontal(|ui| {
            light_years(ui, "Within", &mut self.radius_ly);
            let find = ui.add_enabled(filter.is_some(), egui::Button::new("Find nearest"));
            is_asked |= find.on_hover_text("To the middle of the view").clicked();
        });
        if let Some(filter) = filter.filter(|_| is_asked) {
            let search = Search {
                centre_ly: state.map.destination().focus_ly,
                radius_ly: self.radius_ly,
                filter,
                limit: MOST_FOUND,
            };
            actions.push(NavigatorAction::Find(Some(search)).into());
        }
        self.show_sift(ui, state, filter, actions);

        if state.navigator.finding.as_ref().is_some_and(|job| progress(ui, job)) {
            actions.push(NavigatorAction::Find(None).into());
        }
        let Some((search, stars)) = &state.chart().finds else { return };
        ui.separator();
        let summary = match stars.len() {
            0 => format!("None within {} ly", format::rounded(search.radius_ly)),
            MOST_FOUND => format!("The nearest {MOST_FOUND}"),
            count => format::stars(count as u64),
        };
        if widgets::heading(ui, &summary, theme::GREEN) {
            actions.push(NavigatorAction::Find(None).into());
        }
        long_list(ui, stars.len(), |ui, place| {
            let star = &stars[place];
            let away = format::rounded(star.position_ly.distance(search.centre_ly));
            let note = RichText::new(format!("{} · {away} ly", star.physique().class));
            star_row(ui, state, star, note.color(theme::DIM), actions);
        });
    }

    /// True if Enter was pressed.
    fn show_terms(&mut self, ui: &mut Ui) -> bool {
        let class = ui.horizontal(|ui| {
            ui.label(RichText::new("Class").color(theme::DIM));
            widgets::line_edit(ui, &mut self.class, "any, G, K2V, black hole", 0.0)
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.asks_brightness, "Brighter than mag.");
            let magnitude = egui::DragValue::new(&mut self.magnitude)
                .range(-15.0..=40.0)
                .speed(0.05)
                .max_decimals(1);
            self.asks_brightness |= ui.add(magnitude).changed();
        });
        ui.checkbox(&mut self.habitable, "With a habitable world");
        ui.checkbox(&mut self.ringed_giant, "With a ringed giant");
        class.inner
    }

    /// True if Enter was pressed.
    fn show_more_terms(&mut self, ui: &mut Ui, state: &State) -> bool {
        ui.horizontal(|ui| {
            ui.label(RichText::new("World").color(theme::DIM));
            let shown = self.world.nature.map_or("any".to_owned(), |nature| nature.to_string());
            egui::ComboBox::from_id_salt("world").selected_text(shown).height(400.0).show_ui(
                ui,
                |ui| {
                    ui.selectable_value(&mut self.world.nature, None, "any");
                    for nature in Nature::OF_WORLDS {
                        ui.selectable_value(
                            &mut self.world.nature,
                            Some(nature),
                            nature.to_string(),
                        );
                    }
                },
            );
        });
        range(ui, ("Gravity", " g"), &mut self.world.gravity_g, [0.8, 1.2]);
        range(ui, ("Warmth", " K"), &mut self.world.temperature_k, [273.0, 310.0]);
        ui.checkbox(&mut self.station, "With a station");
        ui.checkbox(&mut self.binary, "With a companion star");
        self.faction.take_if(|name| state.world.galaxy.faction_named(name).is_err());
        if !state.world.galaxy.factions().is_empty() {
            widgets::faction_menu(ui, "Faction", "any", &mut self.faction, &state.world.galaxy);
        }
        let field = ui.horizontal(|ui| {
            ui.label(RichText::new("Field").color(theme::DIM));
            widgets::line_edit(ui, &mut self.field, "port, or port=A", 0.0)
        });
        field.inner
    }

    fn show_sift(
        &mut self,
        ui: &mut Ui,
        state: &State,
        filter: Option<Filter>,
        actions: &mut Vec<Action>,
    ) {
        let now = state.chart().filter;
        ui.checkbox(&mut self.filters_map, "Hide other stars on the map");
        let terms = if self.filters_map { filter.unwrap_or(now.terms) } else { Filter::default() };
        let mut filter = StarFilter { terms, ..now };
        if state.world.galaxy.has_real_stars() {
            ui.checkbox(&mut filter.is_only_real, "Only what has been observed").on_hover_text(
                "Leaves invented stars, planets and nebulae out of the map, searches and exports",
            );
        }
        ui.horizontal(|ui| {
            ui.label(RichText::new("Colour").color(theme::DIM));
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
            for (colouring, label) in [
                (Colouring::Class, "Class"),
                (Colouring::Brightness, "Light"),
                (Colouring::Worlds, "Worlds"),
            ] {
                ui.selectable_value(&mut filter.colouring, colouring, label);
            }
        });
        if filter != now {
            actions.push(NavigatorAction::Filter(filter).into());
        }
    }
}

/// `usual` is shown while the term is off.
fn range(ui: &mut Ui, (label, unit): (&str, &str), range: &mut Option<[f64; 2]>, usual: [f64; 2]) {
    let (mut is_on, mut ends) = (range.is_some(), range.unwrap_or(usual));
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        ui.checkbox(&mut is_on, label);
        for end in &mut ends {
            let drag = egui::DragValue::new(end).range(0.0..=1e4).speed(usual[0] / 200.0);
            is_on |= ui
                .add(drag.max_decimals(if usual[0] < 10.0 { 2 } else { 0 }).suffix(unit))
                .changed();
        }
    });
    *range = is_on.then_some([ends[0].min(ends[1]), ends[0].max(ends[1])]);
}
