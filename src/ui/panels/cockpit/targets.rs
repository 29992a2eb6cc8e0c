//! The target, the bodies that could be it, and what the autopilot can do there.

use egui::{RichText, Ui};

use super::Bridge;
use crate::flight::Status;
use crate::state::{CockpitAction, Control, Reading, format};
use crate::system::BodyKind;
use crate::ui::action::Action;
use crate::ui::panels::{theme, widgets};

const WIDTH_PT: f32 = 226.0;
const TARGET_LETTERS: usize = 18;

pub fn show(ui: &mut Ui, bridge: &Bridge<'_>, is_listing: &mut bool, actions: &mut Vec<Action>) {
    let (space, ship) = (bridge.flight.space(), bridge.flight.ship());
    let target = ship.target.unwrap_or(bridge.flight.pose().body);
    theme::panel().inner_margin(6).show(ui, |ui| {
        ui.set_width(WIDTH_PT);
        let note =
            RichText::new(if *is_listing { "close" } else { "change" }).small().color(theme::DIM);
        *is_listing ^= widgets::row(
            ui,
            &format!("Target: {}", bridge.brief_name(target, TARGET_LETTERS)),
            note,
            *is_listing,
        )
        .clicked();
        if *is_listing && let Some(body) = list(ui, bridge, target) {
            actions.push(CockpitAction::Aim(body).into());
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let is_station = space.is_station(target);
            let (is_docked, is_on_target) = match bridge.flight.status() {
                Status::Docked(station) => (true, station == target),
                status => (false, status == Status::Landed(target)),
            };
            let [go, arrive] = match (is_station, is_on_target) {
                (true, true) => ["Undock", ""],
                (false, true) => ["Take off", ""],
                (true, false) => ["Go", "Dock"],
                (false, false) => ["Orbit", "Land"],
            };
            bridge.button(ui, go, Control::Orbit, actions);
            if !is_on_target {
                bridge.button(ui, arrive, Control::Land, actions);
            }
            match ship.autopilot {
                Some(_) => bridge.button(ui, "Stop", Control::Disengage, actions),
                None if is_docked => {}
                None => bridge.button(ui, "Refuel", Control::Refuel, actions),
            }
        });
        if let Some((body, site)) = bridge.cockpit.picked.filter(|_| ship.autopilot.is_none())
            && ui.button(format!("Land at {site}")).clicked()
        {
            actions.push(CockpitAction::LandAt(body, site).into());
        }
        if bridge.flight.site().is_some() && ui.button("Wait for sunset").clicked() {
            actions.push(CockpitAction::WaitForSunset.into());
        }
        if let Some(star) = bridge.jump_in_range() {
            let label =
                format!("Jump to {}", format::excerpt(&bridge.state.names().star(&star), 18));
            bridge.button(ui, &label, Control::Jump, actions);
        }
    });
}

/// Returns the one that was clicked.
fn list(ui: &mut Ui, bridge: &Bridge<'_>, target: usize) -> Option<usize> {
    let (space, pose) = (bridge.flight.space(), bridge.flight.pose());
    let height_pt = (ui.ctx().content_rect().height() - 270.0).max(widgets::ROW_HEIGHT_PT);
    let mut clicked = None;
    egui::ScrollArea::vertical().max_height(height_pt).min_scrolled_height(height_pt).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, body) in space.system.bodies.iter().enumerate() {
                // A planet's moons and stations are listed while it or one of them is the target.
                let is_minor = matches!(body.kind(), BodyKind::Moon | BodyKind::Station);
                let is_folded = is_minor || (body.small_body().is_some() && index != pose.body);
                if is_folded && space.system.branch_of(index) != space.system.branch_of(target) {
                    continue;
                }
                let away_km = if index == pose.body {
                    Reading::of(bridge.flight).altitude_km
                } else {
                    bridge.flight.relative_to(&pose, index).position_km.length() - body.radius_km
                };
                let note =
                    RichText::new(format::length(away_km.max(0.0))).small().color(theme::DIM);
                let name = format!("{}{}", if is_minor { "     " } else { "" }, bridge.name(index));
                if widgets::row(ui, &name, note, index == target)
                    .on_hover_text(body.type_name())
                    .clicked()
                {
                    clicked = Some(index);
                }
            }
        },
    );
    clicked
}
