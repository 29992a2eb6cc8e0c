//! One message at the top of the view: an alarm, the autopilot's progress, a new pilot's next step, or the next wonder.

use egui::{Align2, Color32, Context, RichText};

use super::Bridge;
use crate::flight::{Goal, JUMP_RANGE_LY, Status};
use crate::galaxy::RouteRules;
use crate::state::{
    Alarm, CockpitAction, Control, NavigatorAction, Suggestion, format, with_article,
};
use crate::ui::action::Action;
use crate::ui::panels::{theme, widgets};

const RED: Color32 = Color32::from_rgb(255, 110, 96);
/// What the panels at the two top corners take.
const CORNERS_PT: f32 = 620.0;
const WIDTHS_PT: [f32; 2] = [240.0, 440.0];

pub fn show(
    context: &Context,
    bridge: &Bridge<'_>,
    actions: &mut Vec<Action>,
) -> Option<egui::Rect> {
    let guidance = status(bridge).or_else(|| next_step(bridge).map(|text| (text, theme::TEXT)));
    let (suggestion, offer) = guidance.is_none().then(|| next_wonder(bridge)).flatten().unzip();
    let (text, colour) = guidance.or(suggestion.map(|text| (text, theme::DIM)))?;
    let room_pt = context.content_rect().width() - CORNERS_PT;
    let top_pt = match widgets::narrow_width_pt(context) {
        Some(_) => 170.0,
        None if room_pt < WIDTHS_PT[0] => 84.0,
        None => 10.0,
    };
    let area = egui::Area::new(egui::Id::unique("guide"))
        .anchor(Align2::CENTER_TOP, [0.0, top_pt])
        .fade_in(false);
    Some(widgets::show_area(context, area, |ui| {
        theme::panel().inner_margin(7).show(ui, |ui| {
            ui.set_width(room_pt.clamp(WIDTHS_PT[0], WIDTHS_PT[1]));
            ui.vertical_centered(|ui| {
                ui.add(egui::Label::new(RichText::new(text).color(colour)).wrap());
                if let Some((label, action)) = offer.flatten() {
                    actions.extend(ui.button(label).clicked().then_some(action));
                }
                if matches!(
                    bridge.cockpit.alarm(bridge.flight),
                    Some(Alarm::Wrecked | Alarm::OutOfFuel)
                ) {
                    bridge.button(ui, "Go on from the last safe place", Control::Rescue, actions);
                }
            });
        });
    }))
}

pub fn status(bridge: &Bridge<'_>) -> Option<(String, Color32)> {
    let (flight, key) = (bridge.flight, |control| bridge.hint(control));
    Some(match (bridge.cockpit.alarm(flight), flight.ship().autopilot) {
        (Some(Alarm::Wrecked), _) => ("The ship is wrecked.".to_owned(), RED),
        (Some(Alarm::OutOfFuel), _) => ("The tank is empty.".to_owned(), RED),
        (Some(Alarm::Impact { body, seconds }), _) => (
            format!(
                "Impact with {} in {seconds:.0} s. Hold {} to brake.",
                bridge.name(body),
                key(Control::Brake)
            ),
            RED,
        ),
        (_, Some(_)) if let Some(star) = &bridge.cockpit.jumping_to => (
            format!("Autopilot: climbing clear, to jump to {}", bridge.state.names().star(star)),
            theme::GREEN,
        ),
        (_, Some(trip)) => {
            let task = match (trip.goal, flight.space().is_station(trip.target)) {
                (Goal::Orbit, false) => "to an orbit of",
                (Goal::Orbit, true) => "to",
                (Goal::Land, false) => "landing on",
                (Goal::Land, true) => "docking at",
            };
            let left = format::duration((trip.arrives_s - flight.ship().time_s).max(0.0).round());
            (format!("Autopilot: {task} {} in {left}", bridge.name(trip.target)), theme::GREEN)
        }
        _ if flight.is_scooping() => (
            format!(
                "Scooping fuel. It takes up to an hour: {} speeds time up.",
                key(Control::Faster)
            ),
            theme::GREEN,
        ),
        (Some(Alarm::LowFuel), _) => {
            let (refuel, rescue) = (key(Control::Refuel), key(Control::Rescue));
            (
                format!(
                    "Fuel is low. {refuel} flies to a station or the star to refuel; {rescue} calls a rescue."
                ),
                theme::AMBER,
            )
        }
        (None, None) => return None,
    })
}

/// With a button's label and action, until the pilot has set out for it.
fn next_wonder(bridge: &Bridge<'_>) -> Option<(String, Option<(&'static str, Action)>)> {
    let Suggestion { wonder, star, body, name } = bridge.state.sights.suggestion.as_ref()?;
    let (here, what) = (bridge.flight.space().system.star, with_article(wonder));
    if *star == here {
        let aim = ("Make it the target", CockpitAction::Aim(*body).into());
        return Some((
            format!("{what} is in this system: {name}."),
            Some(aim).filter(|_| bridge.flight.ship().target != Some(*body)),
        ));
    }
    let text = format!("{what} is {} ly away: {name}.", format::rounded(star.distance_ly(&here)));
    if bridge.state.chart().route.as_ref().is_some_and(|it| it.route.stars.last() == Some(star)) {
        return Some((
            format!("{text} {} jumps along the route.", bridge.hint(Control::Jump)),
            None,
        ));
    }
    let plan = NavigatorAction::Plan {
        stops: vec![here, *star],
        rules: RouteRules::within(JUMP_RANGE_LY),
    };
    let failure = bridge
        .state
        .navigator
        .planning_failure
        .iter()
        .map(|reason| format!(" The last plan failed: {reason}."));
    Some((text + &failure.collect::<String>(), Some(("Plan the jumps", plan.into()))))
}

/// A landing, a jump and a docking, in that order.
fn next_step(bridge: &Bridge<'_>) -> Option<String> {
    let (flight, key) = (bridge.flight, |control| bridge.hint(control));
    let (space, ship) = (flight.space(), flight.ship());
    let target = ship.target.unwrap_or(flight.pose().body);
    let has_jumped = ship.visited.len() > 1;
    let has_ground = space.system.bodies.iter().any(|body| body.is_landable());
    let has_landed = ship.landings > 0 || !has_ground;
    Some(if has_jumped && ship.dockings > 0 {
        return None;
    } else if has_jumped && space.is_station(target) {
        format!(
            "Step 3 of 3. Press {}, and the autopilot docks at {}, which fills the tank.",
            key(Control::Land),
            bridge.name(target)
        )
    } else if has_jumped {
        format!(
            "Step 3 of 3. Make a station the target ({}) and dock ({}). Where there is none, {} scoops fuel at the star.",
            key(Control::NextTarget),
            key(Control::Land),
            key(Control::Refuel)
        )
    } else if let Some(star) = bridge.jump_in_range().filter(|_| has_landed) {
        format!(
            "Step 2 of 3. Press {} to jump to {}.",
            key(Control::Jump),
            bridge.state.names().star(&star)
        )
    } else if has_landed {
        let star = if bridge.state.world.galaxy.has_real_stars() {
            "Tau Ceti"
        } else {
            "a star close to your ship"
        };
        let look = if matches!(flight.status(), Status::Landed(_)) {
            "Right-drag to look round. "
        } else {
            ""
        };
        format!(
            "Step 2 of 3. {look}Press {} for the map, click {star}, and then click Jump.",
            key(Control::Map)
        )
    } else if space.body(target).is_landable() {
        format!(
            "Step 1 of 3. Your target is {}. Press {}, and the autopilot lands there. F1 shows how to fly by hand.",
            bridge.name(target),
            key(Control::Land)
        )
    } else {
        format!(
            "Step 1 of 3. Make a solid world the target ({}), and press {} to land.",
            key(Control::NextTarget),
            key(Control::Land)
        )
    })
}
