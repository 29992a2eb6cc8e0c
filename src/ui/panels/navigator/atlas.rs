//! Who the map is shown for, the tools that edit the atlas, and its factions.

use egui::{Color32, RichText, Ui};

use super::super::editor::{Draft, FactionEditor};
use super::{theme, widgets};
use crate::galaxy::atlas::{Faction, put};
use crate::logbook::{Change, Disclosure};
use crate::state::{AtlasAction, Request, State, Tool, format};
use crate::ui::action::Action;

#[rustfmt::skip]
const TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Select, "Edit", "Click a star to edit it. Drag one of your own to move it, with Ctrl for its height."),
    (Tool::Star, "Star", "Click the grid to add a star."),
    (Tool::Lane, "Lane", "Click one star and then the next, to add or remove the lane between them."),
    (Tool::Claim, "Claim", "Click a star to add it to the faction, or to take it out."),
    (Tool::Lasso, "Lasso", "Draw round stars to add them to the faction, or with Shift to take them out."),
];

#[derive(Default)]
pub struct AtlasTab {
    title: Option<Draft<String>>,
    faction: Option<FactionEditor>,
    has_opened: bool,
}

impl AtlasTab {
    pub fn unsaved(&self, state: &State) -> Option<Change> {
        self.faction.as_ref()?.unsaved(state)
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let author = &state.author;
        let mut disclosure = author.disclosure;
        // With no secret to give away, there is no need to ask.
        if !std::mem::replace(&mut self.has_opened, true) && !author.has_secrets && disclosure.notes
        {
            disclosure = Disclosure::ALL;
        }
        ui.spacing_mut().button_padding.x = 6.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let views = [
                (Disclosure::PUBLIC, "Players", "No secrets and no private notes"),
                (Disclosure::NOTES, "With notes", "Your private notes, but no secrets"),
                (Disclosure::ALL, "Author", "Everything, and the tools to change it"),
            ];
            for (view, label, hint) in views {
                ui.selectable_value(&mut disclosure, view, label).on_hover_text(hint);
            }
        });
        actions.extend(
            (disclosure != author.disclosure).then(|| AtlasAction::Disclose(disclosure).into()),
        );
        ui.separator();
        if !author.can_edit() {
            widgets::note(
                ui,
                "Author shows any secrets, and lets you add and change stars, factions and lanes.",
            );
            return self.show_factions(ui, state, actions);
        }
        self.show_title(ui, state, actions);
        show_tools(ui, state, actions);
        ui.separator();
        self.show_factions(ui, state, actions);
        ui.separator();
        let open = state.host.has_file_picker.then(|| ("Import", Request::PickFile.into()));
        let save = ("Save as TOML", Request::SaveAtlas(Disclosure::ALL).into());
        widgets::buttons(ui, [save].into_iter().chain(open), actions);
        widgets::note(
            ui,
            "That has the secrets. Drop TOML or CSV here to import it. The players' handouts are under Export.",
        );
    }

    fn show_title(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let atlas = &state.author.log.atlas;
        let title = self.title.get_or_insert_with(|| Draft::new(atlas.title.clone()));
        title.follow(atlas.title.clone());
        widgets::line_edit(ui, &mut title.edited, "the atlas's title", 0.0);
        title.save_if_idle(
            ui,
            atlas,
            |atlas, _, title| {
                title.trim().clone_into(&mut atlas.title);
                Ok(())
            },
            actions,
        );
    }

    fn show_factions(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let (rosters, chosen) = (state.world.galaxy.factions(), state.author.faction.as_ref());
        if let Some(left) =
            self.faction.take_if(|editor| !chosen.is_some_and(|name| editor.is_of(name)))
        {
            actions.extend(left.unsaved(state).map(|change| AtlasAction::Change(change).into()));
        }
        for roster in rosters {
            let (name, [red, green, blue]) = (&roster.faction.name, roster.colour);
            let is_chosen = chosen == Some(name) && state.author.can_edit();
            let count = RichText::new(format::stars(roster.members.len() as u64))
                .color(Color32::from_rgb(red, green, blue));
            if widgets::row(ui, name, count, is_chosen).clicked() {
                actions.push(AtlasAction::Faction((!is_chosen).then(|| name.clone())).into());
            }
            if is_chosen {
                let editor = self.faction.get_or_insert_with(|| FactionEditor::new(roster));
                ui.indent("faction", |ui| editor.show(ui, state, roster, actions));
            }
        }
        if state.author.can_edit() && ui.button("Add a faction").clicked() {
            let mut names = (1..).map(|number| format!("Faction {number}"));
            let name = names
                .find(|name| state.world.galaxy.faction_named(name).is_err())
                .unwrap_or_default();
            let added = state.revision(|atlas, _| {
                put(&mut atlas.factions, Faction { name: name.clone(), ..Faction::default() });
                // Stored, so that it does not change as others are added.
                let roster = atlas.rosters().into_iter().find(|roster| roster.faction.name == name);
                roster.into_iter().for_each(|it| {
                    put(&mut atlas.factions, Faction { colour: Some(it.colour), ..it.faction });
                });
                Ok(())
            });
            actions.extend([added, AtlasAction::Faction(Some(name))].map(Action::from));
        }
    }
}

fn show_tools(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let author = &state.author;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (tool, label, _) in TOOLS {
            actions.extend(
                ui.selectable_label(author.tool == tool, label)
                    .clicked()
                    .then(|| AtlasAction::Tool(tool).into()),
            );
        }
    });
    widgets::note(ui, TOOLS[author.tool as usize].2);
    if author.tool == Tool::Lane {
        let mut kind = author.lane_kind.clone();
        ui.horizontal(|ui| {
            ui.label(RichText::new("Kind").color(theme::DIM));
            widgets::line_edit(ui, &mut kind, "trade, military", 0.0);
        });
        actions.extend((kind != author.lane_kind).then(|| AtlasAction::LaneKind(kind).into()));
    }
    ui.horizontal(|ui| {
        let steps = [
            ("Undo", "Ctrl+Z", author.can_undo(), AtlasAction::Undo),
            ("Redo", "Ctrl+Y", author.can_redo(), AtlasAction::Redo),
        ];
        for (label, keys, is_enabled, action) in steps {
            if ui.add_enabled(is_enabled, egui::Button::new(label)).on_hover_text(keys).clicked() {
                actions.push(action.into());
            }
        }
    });
}
