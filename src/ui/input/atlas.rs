//! The pointer on the map while the atlas is being edited.

use egui::{CursorIcon, PointerButton, Response};
use glam::{DVec3, Vec2};

use crate::galaxy::Star;
use crate::galaxy::atlas::{Keyed, Lane};
use crate::logbook::check_position;
use crate::state::{AtlasAction, Gesture, MapAction, State, Tool};
use crate::ui::action::Action;
use crate::ui::views::MapView;
use crate::universe::Subject;

/// In camera distances from the focus. A lasso leaves out the stars that are only behind it.
const LASSO_DEPTH: f32 = 1.2;

/// True if it has taken the pointer, which then neither turns the map nor selects.
pub fn read(response: &Response, state: &State, view: &MapView, actions: &mut Vec<Action>) -> bool {
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let Some(point) =
        pointer.map(|at| Vec2::new(at.x, at.y)).filter(|_| state.map.system().is_none())
    else {
        return false;
    };
    let star_at = |point| match view.subject_at(point)? {
        Subject::Star(id) => state.world.galaxy.star(id).ok(),
        _ => None,
    };
    let (modifiers, origin) =
        response.ctx.input(|input| (input.modifiers, input.pointer.press_origin()));
    let tool = state.author.tool;
    if tool != Tool::Select && response.contains_pointer() {
        response.ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
    let begun =
        origin.filter(|_| response.drag_started_by(PointerButton::Primary)).and_then(|origin| {
            let origin = Vec2::new(origin.x, origin.y);
            match star_at(origin).filter(|star| star.id.is_own()) {
                _ if tool == Tool::Lasso => Some(Gesture::Lasso(vec![origin])),
                star => star.map(|star| Gesture::Move(star.id, star.position_ly)),
            }
        });
    if let Some(gesture) = begun.or(state.author.gesture.clone()) {
        let gesture = match gesture {
            Gesture::Lasso(points) => Gesture::Lasso(points.into_iter().chain([point]).collect()),
            Gesture::Move(id, at_ly) => Gesture::Move(
                id,
                view.dragged_to(at_ly, point, modifiers.ctrl || modifiers.alt).unwrap_or(at_ly),
            ),
        };
        if !response.dragged() {
            actions.push(finish(&gesture, state, view, modifiers.shift).into());
        }
        actions.push(AtlasAction::Gesture(Some(gesture).filter(|_| response.dragged())).into());
        return true;
    }
    if !response.clicked() {
        return false;
    }
    match (tool, star_at(point), state.map.selected()) {
        // The faint stars behind would otherwise leave nowhere to click.
        (Tool::Star, star, _) if star.is_none_or(|star| !star.id.is_own()) => {
            actions.extend(
                view.grid_point_at(state, point)
                    .into_iter()
                    .flat_map(|at_ly| add_star(state, at_ly)),
            );
        }
        (Tool::Lane, Some(to), Some(from)) if from.id != to.id => {
            actions.extend([
                toggle_lane(state, [&from, &to]).into(),
                MapAction::Select(Some(Subject::Star(to.id))).into(),
            ]);
        }
        (Tool::Claim | Tool::Lasso, Some(star), _) => {
            let entry = state.world.galaxy.atlas().entry(star.id);
            let leaves = entry.is_some_and(|entry| {
                entry.faction.is_some() && entry.faction == state.author.faction
            });
            actions.push(enlist(state, &[star], leaves).into());
        }
        _ => return false,
    }
    true
}

fn add_star(state: &State, position_ly: DVec3) -> Vec<Action> {
    let mut names = (1..).map(|number| format!("New star {number}"));
    let name = names.find(|name| state.world.galaxy.own_name(name).is_none()).unwrap_or_default();
    let mut id = None;
    let added = state.revision(|atlas, galaxy| {
        let turn = atlas.next_turn();
        let entry = atlas.add_star(galaxy, &name, (position_ly * 100.0).round() / 100.0, None)?;
        (entry.named_turn, id) = (turn, Some(entry.id));
        Ok(())
    });
    vec![added.into(), MapAction::Select(id.map(Subject::Star)).into()]
}

fn toggle_lane(state: &State, ends: [&Star; 2]) -> AtlasAction {
    let kind = state.author.lane_kind.trim().to_owned();
    state.revision(|atlas, _| {
        let lane = Lane { from: ends[0].id, to: ends[1].id, kind, ..Lane::default() };
        if atlas.lanes.remove(&lane.key()).is_none() {
            atlas.add_lane(ends, lane)?;
        }
        atlas.tidy();
        Ok(())
    })
}

fn enlist(state: &State, stars: &[Star], leave: bool) -> AtlasAction {
    state.revision(|atlas, _| {
        let faction = state.author.faction.as_deref();
        anyhow::ensure!(faction.is_some(), "Choose a faction first, or make one.");
        let is_member = |star: &Star| {
            atlas.entry(star.id).is_some_and(|entry| entry.faction.as_deref() == faction)
        };
        let stars: Vec<Star> =
            stars.iter().copied().filter(|star| !leave || is_member(star)).collect();
        atlas.enlist(&stars, faction.filter(|_| !leave));
        Ok(())
    })
}

/// `removes` makes a lasso take stars out of the faction.
fn finish(gesture: &Gesture, state: &State, view: &MapView, removes: bool) -> AtlasAction {
    match gesture {
        Gesture::Move(id, to_ly) => state.revision(|atlas, galaxy| {
            let to_ly = (*to_ly * 100.0).round() / 100.0;
            check_position(galaxy, to_ly)?;
            let sector = galaxy.sector_nearest(to_ly).id();
            atlas.revise(*id, |entry| (entry.position_ly, entry.id.sector) = (to_ly, sector));
            Ok(())
        }),
        Gesture::Lasso(outline) => {
            let depth_ly = LASSO_DEPTH * state.map.camera().distance_ly as f32;
            let shown = view
                .stars()
                .iter()
                .filter(|star| star.opacity > 0.2 && star.from_focus_ly < depth_ly);
            let caught =
                shown.filter(|star| encloses(outline, star.point_pt)).map(|star| star.mapped.star);
            enlist(state, &caught.collect::<Vec<_>>(), removes)
        }
    }
}

/// By the even-odd rule.
fn encloses(outline: &[Vec2], point: Vec2) -> bool {
    let crosses = |&(&start, &end): &(&Vec2, &Vec2)| {
        (start.y > point.y) != (end.y > point.y)
            && point.x < start.lerp(end, (point.y - start.y) / (end.y - start.y)).x
    };
    outline.iter().zip(outline.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}
