//! A planet, a moon or a station.

use anyhow::Result;
use egui::{RichText, Ui};

use super::form;
use crate::galaxy::atlas::BodyEntry;
use crate::logbook::atlas_name;
use crate::state::MapAction;
use crate::system::units::{AU_KM, EARTH_KG};
use crate::system::{Body, BodyKind, BodyPath, Date, Nature, System, entry_at};
use crate::ui::action::Action;
use crate::ui::panels::{theme, widgets};

/// Checks the names, and drops the entries that say nothing.
pub fn tidy(entries: &mut Vec<BodyEntry>) -> Result<()> {
    for entry in entries.iter_mut() {
        entry.name = entry.name.as_deref().map(atlas_name).transpose()?;
        tidy(&mut entry.moons)?;
        tidy(&mut entry.stations)?;
    }
    entries.retain(|entry| match entry.is_own() {
        true => !entry.hidden,
        false => *entry != BodyEntry { id: entry.id.clone(), ..BodyEntry::default() },
    });
    Ok(())
}

/// `open` is the body that is being edited.
pub fn show(
    ui: &mut Ui,
    (system, index): (&System, usize),
    planets: &mut Vec<BodyEntry>,
    (open, new_field): (&mut BodyPath, &mut String),
    actions: &mut Vec<Action>,
) {
    let (body, path) = (&system.bodies[index], open.clone());
    // A copy, so that only looking at a body writes nothing.
    let mut edited = planets.clone();
    let Some(entry) = entry_at(&mut edited, &path) else { return };
    let before = entry.clone();
    let mut is_closed = widgets::heading(ui, &body.name, theme::BLUE);
    ui.push_id(&path[path.len() - 1].1, |ui| {
        form::optional_text(ui, "Name", &mut entry.name, body.former_name());
        let is_fixed = body.is_real || body.kind() == BodyKind::Star;
        if !is_fixed && body.kind() != BodyKind::Station {
            show_figures(ui, body, entry);
        }
        for misfit in body.authored.iter().flat_map(|authored| &authored.misfits) {
            widgets::problem(ui, format!("It {misfit}."));
        }
        let hint = if entry.is_own() {
            "The players do not see it"
        } else {
            "The players see it as it was"
        };
        form::secret(ui, &mut entry.secret, hint);
        form::lore(ui, &mut entry.lore, new_field);
        ui.horizontal(|ui| {
            is_closed |= ui.button("‹ Back").clicked();
            actions.extend(
                ui.button("Go there")
                    .clicked()
                    .then(|| MapAction::VisitIn(system.star, index).into()),
            );
            entry.hidden |=
                !is_fixed && ui.button(RichText::new("Remove").color(theme::AMBER)).clicked();
        });
    });
    is_closed |= entry.hidden;
    if *entry != before {
        *planets = edited;
    }
    if matches!(body.kind(), BodyKind::Planet | BodyKind::Moon) {
        ui.separator();
        list(ui, (system, index), planets, open);
    }
    if is_closed {
        open.pop();
    }
}

fn show_figures(ui: &mut Ui, body: &Body, entry: &mut BodyEntry) {
    let figures = &mut entry.figures;
    form::row(ui, "Type", |ui| {
        let shown = RichText::new(body.nature.to_string()).color(if figures.nature.is_some() {
            theme::TEXT
        } else {
            theme::DIM
        });
        egui::ComboBox::from_id_salt("type")
            .selected_text(shown)
            .height(400.0)
            .width(ui.available_width() - 8.0)
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut figures.nature, None, "whatever suits");
                for name in Nature::OF_WORLDS.map(|nature| nature.to_string()) {
                    ui.selectable_value(&mut figures.nature, Some(name.clone()), name);
                }
            });
    });
    let axis_km = body.ellipse(Date::J2000).map_or(AU_KM, |ellipse| ellipse.axis_km);
    let orbit = if body.kind() == BodyKind::Planet {
        ("Orbit", " AU", AU_KM)
    } else {
        ("Orbit", " km", 1.0)
    };
    form::figure(ui, orbit, &mut figures.orbit_km, axis_km);
    form::figure(ui, ("Mass", " × Earth", 1.0), &mut figures.mass_earths, body.mass_kg / EARTH_KG);
    form::figure(ui, ("Radius", " km", 1.0), &mut figures.radius_km, body.radius_km);
    form::figure(
        ui,
        ("Gravity", " g", 1.0),
        &mut figures.gravity_g,
        body.gravity_m_s2() / Body::STANDARD_GRAVITY_M_S2,
    );
    form::figure(ui, ("Warmth", " K", 1.0), &mut figures.temperature_k, body.temperature_k);
    let mut has_rings = figures.rings.unwrap_or(body.rings.is_some());
    if ui.checkbox(&mut has_rings, "Rings").changed() {
        figures.rings = Some(has_rings);
    }
}

/// What orbits a body, and buttons that add to it. A click opens one.
pub fn list(
    ui: &mut Ui,
    (system, parent): (&System, usize),
    planets: &mut Vec<BodyEntry>,
    open: &mut BodyPath,
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, body) in
            system.major_bodies().iter().enumerate().filter(|(_, it)| it.parent == Some(parent))
        {
            let is_secret = body.authored.as_ref().is_some_and(|authored| authored.is_secret);
            let note = RichText::new(body.type_name().replace(" world", "")).small();
            if widgets::row(
                ui,
                &body.name,
                note.color(if is_secret { theme::VIOLET } else { theme::DIM }),
                false,
            )
            .clicked()
            {
                *open = system.path_of(index);
            }
        }
    });
    let kinds: &[BodyKind] = match system.bodies[parent].kind() {
        BodyKind::Star => &[BodyKind::Planet],
        BodyKind::Planet => &[BodyKind::Moon, BodyKind::Station],
        _ => &[BodyKind::Station],
    };
    let time = ui.input(|input| input.time).to_string();
    ui.horizontal(|ui| {
        for &kind in kinds.iter().filter(|kind| ui.button(format!("Add a {kind}")).clicked()) {
            let mut path = system.path_of(parent);
            let siblings = match entry_at(planets, &path) {
                Some(entry) if kind == BodyKind::Station => &mut entry.stations,
                Some(entry) => &mut entry.moons,
                None => &mut *planets,
            };
            // Seeded by the clock, so that its id says nothing of how many others there are.
            let added = BodyEntry::new(&time, siblings);
            path.push((kind, added.id.clone()));
            siblings.push(added);
            *open = path;
        }
    });
}
