use egui::{Event, Key, PointerButton, pos2};
use tauceti::galaxy::SectorId;
use tauceti::galaxy::milky_way::SOL_SECTOR;
use tauceti::render::Label;
use tauceti::ui::PanelSet;

use super::player::Player;
use crate::support::{CORE, MILKY_WAY, RIM};

fn on(label: &Label) -> egui::Pos2 {
    pos2(label.top_left_pt.x + 8.0, label.top_left_pt.y + 8.0)
}

#[test]
fn a_click_selects_and_a_double_click_glides_there() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::Instruments);
    let label = player.rest().list.labels[3].clone();
    let before = player.camera();
    player.click(on(&label));
    assert!(player.selected_name().unwrap().starts_with(&*label.text));
    assert_eq!(player.camera(), before);

    player.click(on(&label));
    player.rest();
    assert_eq!(player.camera().focus_ly, player.screen.state.map.selected().unwrap().position_ly);
}

#[test]
fn a_drag_that_falls_within_one_slow_frame_turns_as_far_as_any_other() {
    let (button, from, to) = (PointerButton::Primary, pos2(600.0, 300.0), pos2(700.0, 380.0));
    let [mut quick, mut slow] = [(); 2].map(|()| Player::at(SOL_SECTOR, PanelSet::All));
    let before = quick.camera();
    quick.drag(button, from, to);
    let modifiers = egui::Modifiers::NONE;
    let set = |pos, pressed| egui::Event::PointerButton { pos, button, pressed, modifiers };
    let moved = egui::Event::PointerMoved;
    slow.frame(vec![moved(from), set(from, true), moved(to), set(to, false), moved(from)]);
    slow.rest();
    assert_ne!(slow.camera(), before);
    assert_eq!(slow.camera(), quick.camera());
}

#[test]
fn dragging_turns_and_right_dragging_carries_the_grid_with_the_pointer() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let before = player.camera();
    player.drag(PointerButton::Primary, pos2(600.0, 300.0), pos2(700.0, 380.0));
    let turned = player.camera();
    assert!(
        turned.yaw != before.yaw
            && turned.pitch > before.pitch
            && turned.focus_ly == before.focus_ly
    );
    assert_eq!(player.selected_name(), None);

    player.drag(PointerButton::Secondary, pos2(640.0, 360.0), pos2(840.0, 360.0));
    let view = tauceti::universe::View::new(player.camera().pose(), super::player::SIZE_PX, 1.0);
    let grid = tauceti::ui::Grid::new(&player.screen.state);
    let under_pointer = grid.point_at(&view, glam::vec2(840.0, 360.0)).unwrap();
    assert!(under_pointer.distance(before.focus_ly) < 0.01 * before.distance_ly);
}

#[test]
fn the_keyboard_alone_turns_pans_zooms_selects_and_glides() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let before = player.camera();
    for key in [Key::ArrowRight, Key::W, Key::Minus] {
        player.press(key);
    }
    player.rest();
    let after = player.camera();
    assert!(after.yaw > before.yaw && after.distance_ly > before.distance_ly);
    assert!((after.focus_ly - before.focus_ly).dot(after.ahead()) > 0.0);

    player.press(Key::N);
    player.press(Key::Enter);
    player.rest();
    assert_eq!(player.camera().focus_ly, player.screen.state.map.selected().unwrap().position_ly);
    let copied = player.frame(vec![Event::Copy]).platform.commands;
    assert_eq!(copied, [egui::OutputCommand::CopyText(player.selected_name().unwrap())]);
}

#[test]
fn a_trackpad_zooms_by_scrolling_and_by_pinching() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.frame(vec![Event::PointerMoved(pos2(600.0, 300.0))]);
    let before_ly = player.camera().distance_ly;
    player.frame(vec![Event::Zoom(2.0)]);
    player.rest();
    crate::support::assert_within(player.camera().distance_ly, before_ly / 2.0, 1e-6);
    player.frame(vec![Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, -200.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: egui::Modifiers::NONE,
    }]);
    player.rest();
    assert!(player.camera().distance_ly > before_ly);
}

#[test]
fn the_search_box_takes_every_way_of_naming_a_place() {
    let mut player = Player::at(SectorId { x: 1400, y: 1800 }, PanelSet::All);
    let own_name = player.rest().list.labels[5].text.clone();
    player.search(&own_name.to_uppercase());
    assert!(player.selected_name().unwrap().starts_with(&format!("{own_name} ")));

    let [far, farther] = [CORE, RIM].map(|id| MILKY_WAY.sector(id).unwrap().star(4).unwrap());
    for (text, star) in [(MILKY_WAY.name(&far).to_string(), far), (farther.id.to_string(), farther)]
    {
        player.search(&text);
        player.rest();
        assert_eq!(
            (player.screen.state.map.selected(), player.camera().focus_ly),
            (Some(star), star.position_ly)
        );
    }
    let core_name = MILKY_WAY.sector(CORE).unwrap().name().to_string();
    for (text, id) in [(core_name, CORE), ("1360, 1882".to_owned(), SOL_SECTOR)] {
        player.search(&text);
        player.rest();
        assert_eq!(
            (
                player.screen.state.map.listed_sector(),
                player.screen.state.map.sector_in_focus().id()
            ),
            (Some(id), id)
        );
    }
}

#[test]
fn typing_in_the_search_box_does_not_steer() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let before = player.camera();
    for key in [Key::Slash, Key::W, Key::G, Key::Q, Key::ArrowLeft, Key::Escape] {
        player.press(key);
    }
    player.rest();
    assert_eq!(player.camera(), before);
}

#[test]
fn a_search_typed_within_one_frame_loses_no_letter() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let key = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    let text = |text: &str| Event::Text(text.to_owned());
    player.frame(vec![key(Key::Slash), text("/"), text("1360,1360"), key(Key::Enter)]);
    player.rest();
    assert_eq!(player.screen.state.map.listed_sector(), Some(CORE));
}

#[test]
fn the_maps_keys_still_work_while_a_button_has_the_focus() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let before = player.camera();
    for key in [Key::Tab, Key::Tab, Key::Tab, Key::E] {
        player.press(key);
    }
    player.rest();
    assert!(player.screen.context().egui_wants_keyboard_input());
    assert!(player.camera().distance_ly < before.distance_ly);
}

#[test]
fn a_key_that_comes_up_as_another_does_not_stay_down() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::None);
    for (key, pressed) in [(Key::Plus, true), (Key::Equals, false)] {
        let (physical_key, modifiers) = (Some(Key::Equals), egui::Modifiers::NONE);
        player.frame(vec![egui::Event::Key {
            key,
            physical_key,
            pressed,
            repeat: false,
            modifiers,
        }]);
    }
    (0..300).for_each(|_| _ = player.frame(Vec::new()));
    assert!(player.camera().distance_ly > 20.0);
}
