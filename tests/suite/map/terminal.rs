use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, pos2};
use glam::{DVec2, Vec2};
use tauceti::arcade::{Command, Gesture, Input, Picture, Sight, Status};
use tauceti::galaxy::milky_way::SOL_SECTOR;
use tauceti::state::Request;
use tauceti::ui::PanelSet;

use super::player::Player;

fn at_terminal() -> Player {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.screen.state.terminal.sight = Some(Sight {
        picture: Arc::new(Picture::new(640, 400)),
        status: Status::Menu,
        has_cart: false,
    });
    player.press(Key::T);
    player.rest();
    player
}

fn commands(player: &mut Player, events: Vec<Event>) -> Vec<Command> {
    let requests = player.frame(events).requests.into_iter();
    requests
        .filter_map(
            |request| if let Request::Terminal(command) = request { Some(command) } else { None },
        )
        .collect()
}

fn down(key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

#[test]
fn a_click_lands_on_the_cell_that_is_drawn_there_at_any_angle() {
    let mut player = at_terminal();
    for angles in [[0.0, 0.0], [0.7, 0.3], [-1.1, -0.5], [0.2, 1.1]] {
        player.screen.state.terminal.place(DVec2::from(angles));
        for cell in [[0.0, 0.0], [79.0, 0.0], [41.0, 13.0], [79.0, 20.0]].map(Vec2::from) {
            let list = player.rest().list;
            let (monitor, middle) = (list.monitor.unwrap(), (cell + 0.5) * Vec2::new(8.0, 16.0));
            let drawn = list
                .projection
                .project(monitor.corner + monitor.right * middle.x + monitor.down * middle.y)
                .unwrap();
            let button = |pressed| Event::PointerButton {
                pos: pos2(drawn.x, drawn.y),
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            };
            let sent = commands(&mut player, vec![button(true), button(false)]);
            let [
                Command::Input(Input::Pointer { gesture: Gesture::Touch { button: 0 }, point_px }),
                _,
            ] = sent[..]
            else {
                panic!("{angles:?} {cell}: {} commands", sent.len());
            };
            assert!(point_px.distance(middle) < 0.1, "{angles:?} {cell}: {point_px}");
        }
    }
}

#[test]
fn keys_go_to_the_program_until_escape_pauses_it_and_gives_the_map_back() {
    let mut player = at_terminal();
    let before = player.camera();
    let sent = commands(
        &mut player,
        vec![down(Key::G), Event::Text("G".to_owned()), down(Key::ArrowUp), down(Key::Escape)],
    );
    assert!(matches!(
        sent[..],
        [
            Command::Input(Input::Key { code: 34, character: 'G', is_down: true }),
            Command::Input(Input::Key { code: 200, character: '\0', is_down: true }),
            Command::Pause
        ]
    ));
    let list = player.rest().list;
    assert!(player.camera() == before && list.monitor.is_none() && list.labels.len() > 10);
}

#[test]
fn a_drag_beside_it_goes_round_it_and_a_key_faces_it_again() {
    let mut player = at_terminal();
    let facing = player.rest().list.monitor.unwrap();
    player.drag(PointerButton::Primary, pos2(60.0, 200.0), pos2(160.0, 240.0));
    let turned = player.rest().list;
    assert!(turned.monitor.unwrap().right.normalize().dot(turned.projection.right) < 0.9);
    player.press(Key::A);
    assert!(player.rest().list.monitor.unwrap().corner.distance(facing.corner) < 1e-3);
}
