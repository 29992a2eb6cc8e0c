use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use tauceti::galaxy::{SOL_SECTOR, Star};
use tauceti::logbook::Disclosure;
use tauceti::state::{AtlasAction, Tool};
use tauceti::ui::PanelSet;

use super::player::Player;

/// With a star of their own at each point.
fn author(points: &[Pos2]) -> Player {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.screen.state.disclose(Disclosure::ALL);
    player.press(Key::F2);
    take(&mut player, Tool::Star);
    for point in points {
        player.click(*point);
        player.rest();
    }
    player
}

fn take(player: &mut Player, tool: Tool) {
    player.screen.state.write(AtlasAction::Tool(tool));
    player.rest();
}

fn star(player: &Player, number: usize) -> Option<Star> {
    let galaxy = &player.screen.state.world.galaxy;
    galaxy.star(galaxy.own_name(&format!("New star {number}"))?.id).ok()
}

fn command(player: &mut Player, key: Key) {
    let modifiers = Modifiers::COMMAND;
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    player.frame(vec![event(true), event(false)]);
    player.rest();
}

fn trace(player: &mut Player, path: &[Pos2]) {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let set = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    player.frame(vec![Event::PointerMoved(path[0])]);
    player.frame(vec![set(path[0], true)]);
    path.iter().for_each(|point| _ = player.frame(vec![Event::PointerMoved(*point)]));
    player.frame(vec![set(path[path.len() - 1], false)]);
    player.rest();
}

const FIRST: Pos2 = pos2(500.0, 420.0);
const SECOND: Pos2 = pos2(620.0, 460.0);

#[test]
fn a_star_is_added_by_a_click_and_dragged_and_each_step_can_be_undone() {
    let mut player = author(&[FIRST]);
    let (added, camera) = (star(&player, 1).unwrap(), player.camera());
    take(&mut player, Tool::Select);
    trace(&mut player, &[FIRST, FIRST + vec2(20.0, 0.0), SECOND]);
    let moved = star(&player, 1).unwrap();
    assert_eq!(player.camera(), camera);
    assert!(moved.distance_ly(&star(&author(&[SECOND]), 1).unwrap()) < 0.05);

    let steps = [Key::Z, Key::Z, Key::Y, Key::Y].map(|key| {
        command(&mut player, key);
        star(&player, 1)
    });
    assert_eq!(steps, [Some(added), None, Some(added), Some(moved)]);
}

#[test]
fn a_lasso_enlists_and_a_click_lays_a_lane_and_the_players_view_leaves_out_a_secret() {
    let mut player = author(&[FIRST, SECOND]);
    let [first, second] = [1, 2].map(|number| star(&player, number).unwrap());
    take(&mut player, Tool::Lane);
    player.click(FIRST);
    player.screen.state.write(AtlasAction::Faction(Some("Guild".into())));
    take(&mut player, Tool::Lasso);
    let corners = [(-30.0, -30.0), (0.0, -30.0), (30.0, -30.0), (30.0, 30.0), (-30.0, 30.0)];
    trace(&mut player, &corners.map(|(x, y)| FIRST + vec2(x, y)));
    let galaxy = &player.screen.state.world.galaxy;
    let faction = |star: Star| galaxy.atlas().entry(star.id).unwrap().faction.clone();
    assert_eq!([faction(first), faction(second)], [Some("Guild".into()), None]);
    assert_eq!(galaxy.lanes().count(), 1);

    let state = &mut player.screen.state;
    state.write(state.revision(|atlas, _| {
        atlas.revise(first.id, |entry| entry.secret = true);
        Ok(())
    }));
    let is_drawn = |player: &mut Player| {
        player.still().labels.iter().any(|label| label.text.contains("New star 1"))
    };
    assert!(is_drawn(&mut player));
    player.screen.state.disclose(Disclosure::PUBLIC);
    assert!(!is_drawn(&mut player) && star(&player, 1).is_none() && star(&player, 2).is_some());
    assert_eq!(player.screen.state.world.galaxy.lanes().count(), 0);
}
