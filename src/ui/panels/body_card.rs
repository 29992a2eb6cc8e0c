//! The selected body's card.

use egui::{RichText, Ui};

use super::site_box::SiteBox;
use super::{card, theme, widgets};
use crate::state::format::{celsius, duration, length, marked, mass, rounded};
use crate::state::{CockpitAction, MapAction, State, Visit, date};
use crate::system::{Body, BodyKind, Date, Figure, Nature, Provenance, SmallBody, Spin};
use crate::ui::action::{Action, PanelAction};

pub fn show(
    ui: &mut Ui,
    state: &State,
    visit: &Visit,
    index: usize,
    site_box: &mut SiteBox,
    actions: &mut Vec<Action>,
) {
    let (body, date) = (&visit.system().bodies[index], state.clock.date);
    let provenance = visit.system().provenance(index);
    theme::panel().show(ui, |ui| {
        if widgets::heading(ui, state.names().body(visit.system(), index), theme::BLUE) {
            actions.push(MapAction::Select(None).into());
        }
        if index == 0 {
            card::show_annotation(ui, state, &visit.system().star);
        }
        body.authored.iter().for_each(|it| card::show_lore(ui, it.is_secret, &it.lore));
        ui.horizontal(|ui| {
            ui.label(body.type_name());
            ui.label(
                RichText::new(if body.is_real {
                    "real"
                } else if body.is_own() {
                    "yours"
                } else {
                    "invented"
                })
                .small()
                .color(theme::DIM),
            );
        });
        if visit.system().is_in_habitable_zone(index) {
            ui.label(RichText::new("In the habitable zone").color(theme::GREEN));
        }
        widgets::facts(ui, "body facts", facts(body, date, provenance.as_ref()));
        if let Some(air) = body.atmosphere {
            let pressure = if body.nature.is_giant() {
                String::new()
            } else {
                format!(", {} bar", rounded(air.pressure_bar))
            };
            widgets::note(ui, format!("Air of {}{pressure}.", air.gases));
        }
        if let Some(provenance) = provenance {
            card::show_provenance(ui, provenance);
            if body.kind() == BodyKind::Planet {
                widgets::note(ui, "Its air and looks are invented.");
            }
        }
        if let Some(small) = body.small_body() {
            widgets::note(ui, small_body_note(small));
        }
        widgets::buttons(
            ui,
            [
                ("Copy name", PanelAction::CopyName.into()),
                ("Go there", MapAction::Visit(index).into()),
            ],
            actions,
        );
        let has_ship = state.ships_star() == Some(visit.system().star);
        if body.is_landable() {
            let offered = state.likeliest_site(visit, index);
            site_box.show(ui, (visit.system(), index), (Some(offered), has_ship), actions);
        }
        if has_ship && ui.button("Make it the ship's target").clicked() {
            actions.extend([CockpitAction::Aim(index), CockpitAction::Board].map(Action::from));
        }
    });
}

fn small_body_note(small: &SmallBody) -> String {
    let figures = [
        ("radius", small.has_measured_radius),
        ("mass", small.has_measured_mass),
        ("spin", small.has_measured_day),
    ];
    let estimated: Vec<_> =
        figures.iter().filter(|figure| !figure.1).map(|figure| figure.0).collect();
    let estimated = match estimated.join(", ") {
        none if none.is_empty() => none,
        some => format!(" Estimated: {some}."),
    };
    let year = date::year_of(small.epoch);
    format!("{}, on its orbit of {year}.{estimated}", small.designation)
}

fn facts(body: &Body, date: Date, provenance: Option<&Provenance>) -> Vec<(&'static str, String)> {
    let marked = |figure, text| marked(provenance, figure, text);
    let mut facts = vec![
        ("Mass", marked(Figure::Mass, mass(body.mass_kg))),
        ("Radius", marked(Figure::Radius, length(body.radius_km))),
    ];
    if body.nature == Nature::BlackHole {
        facts.push(card::disc_fact(body));
    } else if body.kind() == BodyKind::Star {
        facts.push((
            "Surface",
            marked(Figure::Temperature, format!("{} K", rounded(body.temperature_k))),
        ));
    } else if body.kind() != BodyKind::Station {
        let is_guess = |figure| provenance.is_some_and(|it| it.estimated.contains(&figure));
        let weakest = if is_guess(Figure::Radius) { Figure::Radius } else { Figure::Mass };
        facts.push(("Gravity", marked(weakest, format!("{} m/s²", rounded(body.gravity_m_s2())))));
        facts.push((
            "Warmth",
            marked(
                Figure::Temperature,
                format!("{:.0} K, {}", body.temperature_k, celsius(body.temperature_k)),
            ),
        ));
        let is_locked = matches!(body.spin, Spin::Locked);
        facts.extend(
            body.day_s().map(|day_s| {
                ("Spin", if is_locked { "locked".to_owned() } else { duration(day_s) })
            }),
        );
    }
    if let Some(ellipse) = body.ellipse(date) {
        facts.push(("Orbit", marked(Figure::SemiMajorAxis, length(ellipse.axis_km))));
        facts.push(("Period", marked(Figure::Period, duration(ellipse.period_s))));
        facts.push((
            "Eccentricity",
            marked(Figure::Eccentricity, format!("{:.3}", ellipse.eccentricity)),
        ));
    }
    facts.extend(body.small_body().map(|small| ("Perihelion", length(small.perihelion_km()))));
    facts.extend(body.rings.as_ref().map(|rings| ("Rings to", length(rings.outer_km))));
    facts
}
