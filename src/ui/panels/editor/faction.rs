//! The faction that the tools add stars to.

use anyhow::{Result, ensure};
use egui::{RichText, Ui};

use super::{Draft, form};
use crate::galaxy::atlas::{Atlas, Faction, Roster, is_same_name};
use crate::logbook::{Change, checked_name};
use crate::state::{AtlasAction, State};
use crate::ui::action::Action;
use crate::ui::panels::{theme, widgets};

const FIRST_REACH_LY: f64 = 20.0;

pub struct FactionEditor {
    draft: Draft<Faction>,
    new_field: String,
    reach_ly: f64,
}

fn write(atlas: &mut Atlas, original: &Faction, edited: &Faction) -> Result<()> {
    let name = checked_name(&edited.name)?;
    let is_taken =
        || atlas.rosters().iter().any(|roster| is_same_name(&roster.faction.name, &name));
    ensure!(is_same_name(&name, &original.name) || !is_taken(), "Another faction has that name.");
    atlas.replace_faction(&original.name, Some(Faction { name, ..edited.clone() }));
    Ok(())
}

impl FactionEditor {
    pub fn new(roster: &Roster) -> Self {
        Self {
            draft: Draft::new(roster.faction.clone()),
            new_field: String::new(),
            reach_ly: FIRST_REACH_LY,
        }
    }

    pub fn is_of(&self, name: &str) -> bool {
        is_same_name(&self.draft.original.name, name)
    }

    pub fn unsaved(&self, state: &State) -> Option<Change> {
        self.draft.is_touched().then(|| self.draft.change(&state.author.log.atlas, write).ok())?
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State, roster: &Roster, actions: &mut Vec<Action>) {
        self.draft.follow(roster.faction.clone());
        let (faction, name) = (&mut self.draft.edited, &roster.faction.name);
        ui.horizontal(|ui| {
            let mut colour = faction.colour.unwrap_or(roster.colour);
            if ui.color_edit_button_srgb(&mut colour).changed() {
                faction.colour = Some(colour);
            }
            widgets::line_edit(ui, &mut faction.name, "its name", 0.0);
        });
        ui.horizontal(|ui| {
            let claim =
                ui.add_enabled(state.map.selected().is_some(), egui::Button::new("Claim within"));
            let claim = claim.on_hover_text("Of the selected star, which becomes the capital");
            ui.add(
                egui::DragValue::new(&mut self.reach_ly)
                    .range(0.1..=1e4)
                    .speed(0.2)
                    .max_decimals(1)
                    .suffix(" ly"),
            );
            if let Some(capital) = state.map.selected().filter(|_| claim.clicked()) {
                actions.push(
                    state
                        .revision(|atlas, galaxy| {
                            atlas.claim(galaxy, name, &capital, self.reach_ly)
                        })
                        .into(),
                );
            }
        });
        ui.horizontal(|ui| {
            if ui
                .button("Propose lanes")
                .on_hover_text("Join its stars to their neighbours")
                .clicked()
            {
                let kind = state.author.lane_kind.trim();
                actions.push(
                    state
                        .revision(|atlas, galaxy| atlas.propose_lanes(galaxy, name, kind).map(drop))
                        .into(),
                );
            }
            if ui.button(RichText::new("Disband").color(theme::AMBER)).clicked() {
                actions.push(
                    state
                        .revision(|atlas, _| {
                            atlas.replace_faction(name, None);
                            Ok(())
                        })
                        .into(),
                );
            }
        });
        ui.collapsing("Texts and fields", |ui| {
            form::secret(
                ui,
                &mut faction.secret,
                "The players see its stars, but not that it holds them",
            );
            form::lore(ui, &mut faction.lore, &mut self.new_field);
        });
        self.draft.problem.iter().for_each(|problem| widgets::problem(ui, problem));
        if self.draft.save_if_idle(ui, &state.author.log.atlas, write, actions) {
            actions.push(AtlasAction::Faction(checked_name(&self.draft.edited.name).ok()).into());
        }
    }
}
