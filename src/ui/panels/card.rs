//! The selected star's card.

use egui::{Color32, RichText, Ui};
use glam::DVec3;

use super::{bidi, theme, widgets};
use crate::flight::{JUMP_RANGE_LY, Refusal, TANK_KM_S};
use crate::galaxy::atlas::Lore;
use crate::galaxy::{Kind, Place, RouteRules, SOL_SECTOR, Star};
use crate::state::format::{excerpt, rounded};
use crate::state::{CockpitAction, MapAction, NavigatorAction, PlannedRoute, State, format};
use crate::system::units::SUN_KM;
use crate::system::{Body, Figure, Provenance, System};
use crate::ui::action::{Action, PanelAction};

const NOTE_LINE_LETTERS: usize = 30;

pub fn show(ui: &mut Ui, state: &State, star: &Star, actions: &mut Vec<Action>) {
    theme::panel().show(ui, |ui| {
        if widgets::heading(ui, &state.names().star(star), theme::BLUE) {
            actions.push(MapAction::Select(None).into());
        }
        show_annotation(ui, state, star);
        ui.horizontal(|ui| {
            ui.label(widgets::class(star));
            ui.label(star.kind.to_string());
            if star.is_real() {
                ui.label(RichText::new("real").small().color(theme::DIM));
            }
        });
        widgets::facts(ui, "star facts", facts(state, star));
        if let Some(provenance) = star.provenance() {
            show_provenance(ui, provenance);
        }
        widgets::note(ui, format::what_orbits(&System::of(&state.world.galaxy, star)));
        if state.world.galaxy.atlas().entry(star.id).is_some_and(|entry| entry.hidden) {
            widgets::note(ui, "It is hidden from the map.");
        } else if state.world.galaxy.is_hidden(star) {
            widgets::note(
                ui,
                "It is invented, and hidden, since the real stars here are all known.",
            );
        }
        if star.has_rough_distance() {
            widgets::note(ui, "Its distance is poorly known, and so its size and brightness.");
        }
        let buttons = [
            ("System", MapAction::Enter(*star).into()),
            ("Go", MapAction::GoTo(Place::Star(*star)).into()),
            ("Sector", MapAction::List(Some(star.id.sector)).into()),
            ("Copy", PanelAction::CopyName.into()),
        ];
        widgets::buttons(ui, buttons, actions);
        let is_measuring = state.chart().measured_from.is_some();
        let buttons = [
            ("Note", PanelAction::Annotate(*star).into()),
            ("Route", PanelAction::RouteTo(*star).into()),
            (
                if is_measuring { "End measure" } else { "Measure" },
                NavigatorAction::MeasureFrom((!is_measuring).then_some(*star)).into(),
            ),
        ];
        widgets::buttons(ui, buttons, actions);
        show_jump(ui, state, star, actions);
        match state.chart().measured_from {
            Some(from) if from == *star => widgets::note(ui, "Select another star to measure to."),
            Some(from) => {
                _ = ui.add(
                    egui::Label::new(format!(
                        "{:.2} ly from {}",
                        from.distance_ly(star),
                        state.names().star(&from)
                    ))
                    .wrap(),
                );
            }
            None => {}
        }
    });
}

/// What the marks on a real body's figures mean, and how it was found.
pub fn show_provenance(ui: &mut Ui, provenance: Provenance) {
    if let Some((method, year)) = provenance.method.zip(provenance.year) {
        widgets::note(ui, format!("Found in {year}: {method}."));
    }
    if let Some(legend) = format::marks_legend(&[provenance]) {
        widgets::note(ui, legend);
    }
}

fn show_jump(ui: &mut Ui, state: &State, star: &Star, actions: &mut Vec<Action>) {
    let Some((flight, here)) =
        state.ship.as_ref().zip(state.ships_star()).filter(|(_, here)| here != star)
    else {
        return;
    };
    ui.separator();
    let is_route_end = state
        .chart()
        .route
        .as_ref()
        .is_some_and(|planned| planned.route.stars.last() == Some(star));
    let next = state.next_jump().filter(|_| is_route_end).unwrap_or(*star);
    match flight.fare(&next) {
        Ok(fare) => {
            let label = if next == *star {
                "Jump".to_owned()
            } else {
                format!("Jump to {}", excerpt(&state.names().star(&next), 20))
            };
            if ui.button(RichText::new(label).color(theme::GREEN)).clicked() {
                actions.push(CockpitAction::JumpTo(next).into());
            }
            let (days, share) = (rounded(fare.days), 100.0 * fare.fuel_km_s / TANK_KM_S);
            widgets::note(
                ui,
                format!(
                    "{:.1} ly from the ship: {days} days, and {share:.0}% of a tank.",
                    fare.distance_ly
                ),
            );
            if next != *star
                && let Some(planned) = &state.chart().route
            {
                widgets::note(
                    ui,
                    rest_of_route(planned, &next, flight.endurance_ly() - fare.distance_ly),
                );
            }
        }
        Err(refusal @ Refusal::OutOfRange(_)) => {
            if ui.button("Plan the jumps").clicked() {
                actions.push(
                    NavigatorAction::Plan {
                        stops: vec![here, *star],
                        rules: RouteRules::within(JUMP_RANGE_LY),
                    }
                    .into(),
                );
            }
            match &state.navigator.planning_failure {
                Some(failure) => widgets::problem(ui, failure),
                None => widgets::note(ui, format!("From the ship, {refusal}.")),
            }
        }
        Err(refusal) => widgets::problem(ui, format!("No jump: {refusal}.")),
    }
}

/// `endurance_ly` is what the fuel will allow at the next star.
fn rest_of_route(planned: &PlannedRoute, next: &Star, endurance_ly: f64) -> String {
    let place = planned.route.stars.iter().rposition(|star| star == next).unwrap_or(0);
    let (jumps, left_ly) = (
        planned.route.stars.len() - 1 - place,
        planned.gone_ly.last().unwrap_or(&0.0) - planned.gone_ly[place],
    );
    let warning = if left_ly > endurance_ly { " You will have to refuel on the way." } else { "" };
    format!("Then {} ly in {}.{warning}", rounded(left_ly), format::jumps(jumps))
}

pub fn show_annotation(ui: &mut Ui, state: &State, star: &Star) {
    let galaxy = &state.world.galaxy;
    let Some(annotation) = galaxy.atlas().entry(star.id) else { return };
    if annotation.name.is_some() && !star.id.is_own() {
        widgets::note(ui, galaxy.name(star).to_string());
    }
    if let Some(roster) = galaxy.faction_of(star.id) {
        let ([red, green, blue], name) = (roster.colour, &roster.faction.name);
        let is_capital = roster.faction.capital.is_some_and(|id| id.is_same_star(star.id));
        let text =
            RichText::new(if is_capital { format!("Capital of {name}") } else { name.clone() });
        ui.add(
            egui::Label::new(
                text.color(Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.3)),
            )
            .wrap(),
        );
    }
    show_lore(ui, annotation.secret, &annotation.lore);
    if let Some(note) = &annotation.note {
        let note = bidi::for_display(
            if note.trim().is_empty() { "Bookmarked" } else { note },
            NOTE_LINE_LETTERS,
        );
        egui::ScrollArea::vertical().max_height(110.0).show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(note).color(theme::PINK)).wrap());
        });
    }
    if annotation.is_repainted() {
        widgets::problem(
            ui,
            "Its sector has been repainted since you noted it, so this may be another star.",
        );
    }
}

pub fn show_lore(ui: &mut Ui, is_secret: bool, lore: &Lore) {
    if is_secret {
        ui.label(RichText::new("Secret").small().color(theme::VIOLET));
    }
    if *lore == Lore::default() {
        return;
    }
    egui::ScrollArea::vertical().id_salt("lore").max_height(150.0).show(ui, |ui| {
        let texts = [(&lore.text, theme::TEXT), (&lore.secret_text, theme::VIOLET)];
        for (text, colour) in texts.into_iter().filter(|(text, _)| !text.is_empty()) {
            ui.add(
                egui::Label::new(
                    RichText::new(bidi::for_display(text, NOTE_LINE_LETTERS)).color(colour),
                )
                .wrap(),
            );
        }
        for (name, value) in &lore.fields {
            ui.horizontal_wrapped(|ui| {
                ui.add(egui::Label::new(RichText::new(name).color(theme::DIM)).wrap());
                ui.add(egui::Label::new(bidi::for_display(value, NOTE_LINE_LETTERS)).wrap());
            });
        }
    });
}

fn facts(state: &State, star: &Star) -> Vec<(&'static str, String)> {
    let physique = star.physique();
    let suns = |value: f64| format!("{} × Sun", rounded(value));
    let provenance = star.provenance();
    let marked = |figure, text| format::marked(provenance.as_ref(), figure, text);

    let mut facts = vec![("Id", star.id.to_string())];
    if let Some(magnitude) = star.abs_mag() {
        facts.push(("Abs. mag.", marked(Figure::AbsoluteMagnitude, format!("{magnitude:.1}"))));
        facts.push((
            "Surface",
            marked(Figure::Temperature, format!("{} K", rounded(physique.temperature_k))),
        ));
        facts.push(("Luminosity", marked(Figure::Radius, suns(physique.luminosity_suns()))));
    }
    facts.push(("Mass", marked(Figure::Mass, suns(physique.mass_suns))));
    let radius = match star.kind {
        Kind::WhiteDwarf | Kind::NeutronStar | Kind::BlackHole => {
            format!("{} km", rounded(physique.radius_suns * SUN_KM))
        }
        _ => suns(physique.radius_suns),
    };
    facts.push(("Radius", marked(Figure::Radius, radius)));
    if star.kind == Kind::BlackHole {
        facts.push(disc_fact(&System::of(&state.world.galaxy, star).bodies[0]));
    }
    facts.extend(whereabouts(state, star.position_ly));
    facts
}

/// How far a point is from the plane, and from home.
pub fn whereabouts(state: &State, position_ly: DVec3) -> Vec<(&'static str, String)> {
    let light_years = |value: f64| format!("{} ly", rounded(value));
    let mut facts = vec![("Height", light_years(position_ly.y))];
    if let Ok(home) = state.world.galaxy.sector(state.map.home) {
        let is_at_sol = state.world.galaxy.has_real_stars() && state.map.home == SOL_SECTOR;
        facts.push((
            if is_at_sol { "From Sol" } else { "From home" },
            light_years(position_ly.distance(home.centre_ly())),
        ));
    }
    facts
}

pub fn disc_fact(black_hole: &Body) -> (&'static str, String) {
    let reach = black_hole.accretion_disc().map(|disc| format::length(disc.outer_km));
    ("Disc", reach.map_or("none".to_owned(), |reach| format!("out to {reach}")))
}
