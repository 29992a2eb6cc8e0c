//! The selected star's card.

use egui::{RichText, Ui};

use super::{theme, widgets};
use crate::galaxy::{Kind, Place, Star};
use crate::view::action::{MapAction, PanelAction};
use crate::view::format::rounded;
use crate::view::{Action, Map};

const SUN_RADIUS_KM: f64 = 695_700.0;

pub fn show(ui: &mut Ui, map: &Map, star: &Star, actions: &mut Vec<Action>) {
    theme::panel().show(ui, |ui| {
        if widgets::heading(ui, &map.world().galaxy.name(star).to_string(), theme::BLUE) {
            actions.push(MapAction::Select(None).into());
        }
        ui.horizontal(|ui| {
            ui.label(widgets::class(star));
            ui.label(star.kind.to_string());
        });
        egui::Grid::new("facts").spacing([12.0, 0.0]).show(ui, |ui| {
            for (name, value) in facts(map, star) {
                ui.label(RichText::new(name).color(theme::DIM));
                ui.add(egui::Label::new(value).selectable(true));
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            let buttons: [(&str, Action); 3] = [
                ("Copy name", PanelAction::CopyName.into()),
                ("Go there", MapAction::GoTo(Place::Star(*star)).into()),
                ("Sector", MapAction::List(Some(star.id.sector)).into()),
            ];
            for (label, action) in buttons {
                if ui.button(label).clicked() {
                    actions.push(action);
                }
            }
        });
    });
}

fn facts(map: &Map, star: &Star) -> Vec<(&'static str, String)> {
    let physique = star.physique();
    let suns = |value: f64| format!("{} × Sun", rounded(value));
    let light_years = |value: f64| format!("{} ly", rounded(value));

    let mut facts = vec![("Id", star.id.to_string())];
    if let Some(magnitude) = star.abs_mag() {
        facts.push(("Abs. mag.", format!("{magnitude:.1}")));
        facts.push(("Surface", format!("{} K", rounded(physique.temperature_k))));
        facts.push(("Luminosity", suns(physique.luminosity_suns())));
    }
    facts.push(("Mass", suns(physique.mass_suns)));
    facts.push(match star.kind {
        Kind::WhiteDwarf | Kind::NeutronStar | Kind::BlackHole => {
            ("Radius", format!("{} km", rounded(physique.radius_suns * SUN_RADIUS_KM)))
        }
        _ => ("Radius", suns(physique.radius_suns)),
    });
    facts.push(("Height", light_years(star.position_ly.y)));
    if let Ok(home) = map.world().galaxy.sector(map.home) {
        facts.push(("From home", light_years(star.position_ly.distance(home.centre_ly()))));
    }
    facts
}
