//! The pilot's log: records, and all that was flown to, orbited and landed on.

use egui::{RichText, Ui};

use super::{long_list, theme, widgets};
use crate::logbook::{Discovery, Record};
use crate::state::format::rounded;
use crate::state::{MapAction, State, date};
use crate::system::System;
use crate::ui::action::Action;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let log = &state.chart().log;
    let discoveries = &log.discoveries;
    if discoveries.is_empty() {
        return widgets::note(
            ui,
            "What you fly to, orbit and land on is logged here, with your firsts and records.",
        );
    }
    let mut row = |ui: &mut Ui, discovery: &Discovery, name: &str, note: RichText| {
        let hint = format!("{}, {}", discovery.kind, date::written(date::of_day(discovery.day)));
        let response = widgets::row(ui, name, note.small(), false)
            .on_hover_text(format!("{}: {hint}", discovery.name));
        let galaxy = &state.world.galaxy;
        if let Some(star) = response.clicked().then(|| galaxy.star(discovery.star).ok()).flatten() {
            let body = discovery.body_in(&System::of(galaxy, &star));
            actions.push(MapAction::VisitIn(star, body.unwrap_or(0)).into());
        }
    };
    let records =
        Record::ALL.into_iter().filter_map(|it| Some((it, &discoveries[it.holder(discoveries)?])));
    for (place, (record, holder)) in records.enumerate() {
        (place == 0).then(|| widgets::section(ui, "Records"));
        let (figure, unit) = record.figure(holder);
        ui.spacing_mut().item_spacing.y = 0.0;
        row(
            ui,
            holder,
            record.title(),
            RichText::new(format!("{} {unit}", rounded(figure))).color(theme::AMBER),
        );
    }
    ui.add_space(6.0);
    widgets::section(ui, "The latest first");
    let firsts = log.firsts();
    long_list(ui, discoveries.len(), |ui, back| {
        let place = discoveries.len() - 1 - back;
        let discovery = &discoveries[place];
        let note = RichText::new(if firsts[place] { "a first" } else { "" }).color(theme::GREEN);
        row(ui, discovery, &format!("{} {}", discovery.feat.verb(), discovery.name), note);
    });
}
