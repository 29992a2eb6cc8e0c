//! The selected star, with its bodies and its lanes.

use std::sync::Arc;

use anyhow::{Result, ensure};
use egui::{RichText, Ui};

use super::{Draft, body, form};
use crate::galaxy::atlas::{Atlas, Entry, Keyed, Lane, is_same_name, put};
use crate::galaxy::{Galaxy, Star};
use crate::logbook::{Change, atlas_name, check_position, checked_name};
use crate::state::{MapAction, State};
use crate::system::{BodyPath, System};
use crate::ui::action::Action;
use crate::ui::panels::{theme, widgets};
use crate::universe::Subject;

#[derive(Clone, PartialEq)]
struct Edited {
    entry: Entry,
    /// As it is typed.
    class: String,
    lanes: Vec<Lane>,
}

pub struct StarEditor {
    star: Star,
    draft: Draft<Edited>,
    /// The body that is being edited, or none for the star.
    body: BodyPath,
    /// The map's selected body, when that was last looked at.
    followed: Option<Subject>,
    new_field: String,
    /// Of the galaxy that it was made for.
    system: (System, std::sync::Weak<Galaxy>),
}

fn stored(atlas: &Atlas, star: &Star) -> Edited {
    let entry = atlas.entry(star.id).cloned().unwrap_or_else(|| Entry::of(star));
    let lanes = atlas.lanes.iter().filter(|((ends, _), _)| ends.contains(&star.id.key()));
    Edited {
        class: entry.class.map(|class| class.to_string()).unwrap_or_default(),
        lanes: lanes.map(|(_, lane)| (**lane).clone()).collect(),
        entry,
    }
}

/// Checks only what was changed, so that an entry from elsewhere can still be edited.
fn write(galaxy: &Galaxy) -> impl Fn(&mut Atlas, &Edited, &Edited) -> Result<()> {
    move |atlas, original, edited| {
        let mut entry = edited.entry.clone();
        if entry.name != original.entry.name {
            entry.name = entry.name.as_deref().map(atlas_name).transpose()?;
            let is_rival = |other: &Entry| {
                other.key() != entry.key()
                    && other.name.iter().zip(&entry.name).any(|(a, b)| is_same_name(a, b))
            };
            ensure!(!atlas.entries().any(is_rival), "Another star has that name.");
            entry.named_turn =
                if original.entry.name.is_none() { atlas.next_turn() } else { entry.named_turn };
        }
        if entry.position_ly != original.entry.position_ly {
            check_position(galaxy, entry.position_ly)?;
            entry.id.sector = galaxy.sector_nearest(entry.position_ly).id();
        }
        entry.class = Some(edited.class.trim())
            .filter(|class| !class.is_empty())
            .map(str::parse)
            .transpose()?;
        body::tidy(&mut entry.planets)?;
        entry.check()?;
        put(&mut atlas.stars, entry);
        original.lanes.iter().for_each(|lane| _ = atlas.lanes.remove(&lane.key()));
        for lane in &edited.lanes {
            put(
                &mut atlas.lanes,
                Lane { kind: checked_name(&lane.kind).unwrap_or_default(), ..lane.clone() },
            );
        }
        atlas.tidy();
        Ok(())
    }
}

impl StarEditor {
    pub fn new(state: &State, star: Star) -> Self {
        let galaxy = &state.world.galaxy;
        let (body, followed, new_field) = Default::default();
        let system = (System::of(galaxy, &star), Arc::downgrade(galaxy));
        Self {
            star,
            draft: Draft::new(stored(&state.author.log.atlas, &star)),
            body,
            followed,
            new_field,
            system,
        }
    }

    pub fn is_of(&self, star: &Star) -> bool {
        self.star.id.is_same_star(star.id)
    }

    /// What was typed, for when it is left while still open. A name or a class that cannot be used does
    /// not cost the rest.
    pub fn unsaved(&self, state: &State) -> Option<Change> {
        let (atlas, Draft { original, edited, .. }) = (&state.author.log.atlas, &self.draft);
        let without_slips = || {
            let entry = Entry {
                name: original.entry.name.clone(),
                position_ly: original.entry.position_ly,
                ..edited.entry.clone()
            };
            let edited = Edited { entry, class: original.class.clone(), ..edited.clone() };
            Draft { edited, ..Draft::new(original.clone()) }
                .change(atlas, write(&state.world.galaxy))
        };
        let change = self
            .draft
            .is_touched()
            .then(|| self.draft.change(atlas, write(&state.world.galaxy)))?;
        change.or_else(|_| without_slips()).ok()
    }

    pub fn show(&mut self, ui: &mut Ui, state: &State, star: &Star, actions: &mut Vec<Action>) {
        let (galaxy, atlas) = (&state.world.galaxy, &state.author.log.atlas);
        if !self.system.1.ptr_eq(&Arc::downgrade(galaxy)) {
            (self.star, self.system) = (*star, (System::of(galaxy, star), Arc::downgrade(galaxy)));
            self.draft.follow(stored(atlas, star));
        }
        if std::mem::replace(&mut self.followed, state.map.selection()) != self.followed {
            let index = if let Some(Subject::Body(index)) = self.followed { index } else { 0 };
            self.body = self.system.0.path_of(index.min(self.system.0.bodies.len() - 1));
        }
        ui.spacing_mut().button_padding.x = 6.0;
        let system = &self.system.0;
        match system.index_at(&self.body).filter(|&index| index > 0) {
            Some(index) => {
                let planets = &mut self.draft.edited.entry.planets;
                body::show(
                    ui,
                    (system, index),
                    planets,
                    (&mut self.body, &mut self.new_field),
                    actions,
                );
            }
            None => ui.push_id(star.id.key(), |ui| self.show_star(ui, state, actions)).inner,
        }
        self.draft.problem.iter().for_each(|problem| widgets::problem(ui, problem));
        self.draft.save_if_idle(ui, atlas, write(galaxy), actions);
    }

    fn show_star(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let (galaxy, star) = (&state.world.galaxy, self.star);
        if widgets::heading(ui, &state.names().star(&star), theme::BLUE) {
            actions.push(MapAction::Select(None).into());
        }
        let Edited { entry, class, lanes } = &mut self.draft.edited;
        form::optional_text(ui, "Name", &mut entry.name, &galaxy.name(&star).to_string());
        if !star.is_real() {
            let drawn =
                galaxy.without_atlas().star(star.id).unwrap_or(star).physique().class.to_string();
            form::row(ui, "Class", |ui| widgets::line_edit(ui, class, &drawn, 0.0));
        }
        if star.id.is_own() {
            form::row(ui, "x, y, z", |ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 2.0);
                for ly in entry.position_ly.as_mut() {
                    ui.add(egui::DragValue::new(ly).speed(0.1).max_decimals(1));
                }
            });
        }
        widgets::faction_menu(ui, "Faction ", "none", &mut entry.faction, galaxy);
        ui.horizontal(|ui| {
            let hint = if star.id.is_own() {
                "The players do not see this star"
            } else {
                "The players see this star as it was"
            };
            form::secret(ui, &mut entry.secret, hint);
            ui.checkbox(&mut entry.hidden, "Hidden")
                .on_hover_text("Off the map. It still answers to its name");
        });
        form::lore(ui, &mut entry.lore, &mut self.new_field);
        ui.separator();
        body::list(ui, (&self.system.0, 0), &mut entry.planets, &mut self.body);
        let mut keeps_generated = !entry.own_system;
        ui.checkbox(&mut keeps_generated, "With its generated bodies");
        entry.own_system = !keeps_generated;
        show_lanes(ui, state, &star, lanes);
        ui.separator();
        ui.horizontal(|ui| {
            actions.extend(ui.button("System").clicked().then(|| MapAction::Enter(star).into()));
            let label = if star.id.is_own() { "Remove the star" } else { "Put it back as it was" };
            if ui.button(RichText::new(label).color(theme::AMBER)).clicked() {
                self.draft = Draft::new(stored(&state.author.log.atlas, &star));
                actions.push(
                    state
                        .revision(|atlas, _| {
                            atlas.remove_star(star.id);
                            Ok(())
                        })
                        .into(),
                );
            }
        });
    }
}

fn show_lanes(ui: &mut Ui, state: &State, star: &Star, lanes: &mut Vec<Lane>) {
    if !lanes.is_empty() {
        ui.separator();
    }
    let mut place = 0;
    lanes.retain_mut(|lane| {
        place += 1;
        let other = if lane.from.is_same_star(star.id) { lane.to } else { lane.from };
        let title = format!("Lane to {}", state.names().name(Subject::Star(other), false));
        let header = egui::CollapsingHeader::new(title).id_salt(place);
        let is_removed = header.show(ui, |ui| {
            form::row(ui, "Kind", |ui| widgets::line_edit(ui, &mut lane.kind, "trade", 0.0));
            let id = ui.scope_id().with("new field");
            let mut new_field: String = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
            form::lore(ui, &mut lane.lore, &mut new_field);
            ui.data_mut(|data| data.insert_temp(id, new_field));
            let buttons = ui.horizontal(|ui| {
                form::secret(ui, &mut lane.secret, "The players do not see this lane");
                ui.button("Remove").clicked()
            });
            buttons.inner
        });
        is_removed.body_returned != Some(true)
    });
}
