//! The field of view, the exposure and the grid's switch, in the window.

use egui::{Event, Key, PointerButton, Pos2, pos2};
use glam::{UVec2, Vec2};
use tauceti::flight::Flight;
use tauceti::galaxy::SOL_SECTOR;
use tauceti::logbook::{Disclosure, Logbook};
use tauceti::render::{DrawList, SpriteShape};
use tauceti::state::{Control, MapAction, OpticsAction};
use tauceti::system::Date;
use tauceti::ui::{PanelSet, Screen};

use super::player::{Player, SIZE_PX};
use crate::support::{MILKY_WAY, assert_within};

const MIDDLE: Pos2 = pos2(640.0, 360.0);

fn with_field(fov_deg: f64) -> Player {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.screen.state.adjust(OpticsAction::Field(Some(fov_deg)));
    player.still();
    player
}

fn board(player: &mut Player) {
    let sol = MILKY_WAY.find_star("Sol").unwrap();
    player.screen.state.ship = Some(Flight::maiden(&MILKY_WAY, &sol, Date::J2000));
    player.press(Key::I);
}

/// The angle between the rays through the middles of the top and bottom edges.
fn vertical_field_deg(list: &DrawList) -> f64 {
    let size_pt = list.projection.size_pt();
    let [top, bottom] =
        [0.0, size_pt.y].map(|y| list.projection.ray(Vec2::new(size_pt.x / 2.0, y)).as_dvec3());
    top.cross(bottom).length().atan2(top.dot(bottom)).to_degrees()
}

impl Player {
    fn field_deg(&mut self) -> f64 {
        vertical_field_deg(&self.frame(Vec::new()).list)
    }

    fn panel(&self, name: &str) -> egui::Rect {
        self.screen.context().memory(|memory| memory.area_rect(egui::Id::unique(name))).unwrap()
    }
}

#[test]
fn the_keys_step_to_both_limits_and_back_to_the_usual_picture() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::None);
    let usual = player.still().projection;
    (0..30).for_each(|_| player.press(Key::Num7));
    assert_within(player.field_deg(), 0.01, 1e-2);
    (0..30).for_each(|_| player.press(Key::Num8));
    assert_within(player.field_deg(), 150.0, 1e-3);
    (0..5).for_each(|_| player.press(Key::Num7));
    assert_eq!(player.still().projection, usual);

    player.screen.state.adjust(OpticsAction::Exposure(0.7));
    let stops = [Key::Num9, Key::Num9, Key::Num9, Key::U, Key::Num0].map(|key| {
        player.press(key);
        player.frame(Vec::new()).list.exposure.stops
    });
    assert_eq!(stops, [0.5, 0.0, -0.5, 0.0, 0.5]);
}

#[test]
fn the_map_and_the_cockpit_each_keep_their_own_field() {
    let mut player = with_field(2.0);
    board(&mut player);
    assert_within(player.field_deg(), 60.219, 1e-4);
    player.press(Key::Num7);
    assert_within(player.field_deg(), 45.0, 1e-4);
    player.press(Key::M);
    assert_within(player.field_deg(), 2.0, 1e-4);
}

#[test]
fn a_key_that_the_user_bound_before_it_had_a_default_works_only_their_control() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = include_str!("../../fixtures/logbook-1/controls.json");
    std::fs::write(folder.path().join("controls.json"), fixture).unwrap();
    let mut player = Player::at(SOL_SECTOR, PanelSet::None);
    board(&mut player);
    player.screen.state.controls.bindings =
        Logbook::in_folder(folder.path().to_owned()).bindings().unwrap();
    player.press(Key::Num7);
    player.press(Key::U);
    assert_within(player.field_deg(), 45.0, 1e-4);
    assert_eq!(player.screen.state.controls.hint(Control::UsualOptics), "unbound");
}

#[test]
fn in_any_field_a_pan_keeps_pace_with_the_pointer() {
    for fov_deg in [0.1, 10.0, 150.0] {
        let mut player = with_field(fov_deg);
        let focus_ly = player.camera().focus_ly;
        player.drag(PointerButton::Secondary, MIDDLE, pos2(840.0, 360.0));
        let projection = player.still().projection;
        let point = projection.project((focus_ly - player.camera().eye_ly()).as_vec3()).unwrap();
        assert!(point.distance(Vec2::new(840.0, 360.0)) < 1.0, "{fov_deg}: {point}");
    }
}

#[test]
fn a_drag_moves_the_sky_as_far_across_a_narrow_field_as_across_the_usual_one() {
    for (is_aboard, button) in [(false, PointerButton::Primary), (true, PointerButton::Secondary)] {
        let [usual_pt, narrow_pt] = [None, Some(0.5)].map(|fov_deg| {
            let mut player = Player::at(SOL_SECTOR, PanelSet::None);
            if is_aboard {
                board(&mut player);
                player.press(Key::Comma);
            }
            player.screen.state.adjust(OpticsAction::Field(fov_deg));
            let ahead = player.frame(Vec::new()).list.projection.forward;
            player.drag(button, MIDDLE, pos2(640.0, 380.0));
            let projection = player.frame(Vec::new()).list.projection;
            f64::from(projection.project(ahead * 1e3).unwrap().y - MIDDLE.y)
        });
        assert!(usual_pt.abs() > 50.0);
        assert_within(narrow_pt, usual_pt, 0.02);
    }
}

#[test]
fn a_click_picks_the_star_that_is_drawn_there() {
    for fov_deg in [12.0, 130.0] {
        let mut player = with_field(fov_deg);
        player.press(Key::V);
        player.search("Sol");
        player.still();
        player.press(Key::Escape);
        player.press(Key::D);
        let sol = MILKY_WAY.find_star("Sol").unwrap();
        let projection = player.still().projection;
        let point = projection.project((sol.position_ly - player.camera().eye_ly()).as_vec3());
        assert_eq!(player.screen.state.map.selected(), None);
        player.click(point.unwrap().to_array().into());
        assert_eq!(player.screen.state.map.selected(), Some(sol), "{fov_deg}");
    }
}

#[test]
fn a_body_is_as_large_on_arrival_in_a_narrow_field_and_backing_out_still_reaches_the_map() {
    let [usual, narrow] = [45.0, 0.5].map(|fov_deg| {
        let mut player = with_field(fov_deg);
        player.screen.state.clock.is_paused = true;
        player.search("Saturn");
        player.still();
        assert_within(player.field_deg(), fov_deg, 1e-3);
        let span_ly = player.camera().distance_ly * (fov_deg.to_radians() / 2.0).tan();
        let steps = (1..9).find(|_| {
            player.press(Key::Backspace);
            player.still();
            player.screen.state.map.system().is_none()
        });
        (span_ly, steps.unwrap())
    });
    assert_within(narrow.0, usual.0, 1e-6);
    assert_eq!(narrow.1, usual.1);
}

#[test]
fn the_field_widens_when_the_camera_cannot_stand_far_enough_back_for_the_galaxy() {
    let spans_ly = [45.0, 20.0, 0.1].map(|fov_deg| {
        let mut player = with_field(fov_deg);
        player.screen.state.apply(MapAction::ShowGalaxy);
        player.screen.state.map.finish_glide();
        assert_eq!(player.field_deg() > 1.01 * fov_deg, fov_deg == 0.1);
        player.camera().distance_ly * (player.field_deg().to_radians() / 2.0).tan()
    });
    spans_ly.iter().for_each(|&span_ly| assert_within(span_ly, spans_ly[0], 1e-4));
}

#[test]
fn the_terminal_is_drawn_exactly_as_in_the_usual_field_which_it_then_gives_back() {
    let [(usual, _), (narrow, mut player)] = [None, Some(0.01)].map(|fov_deg| {
        let mut player = Player::at(SOL_SECTOR, PanelSet::All);
        player.screen.state.adjust(OpticsAction::Field(fov_deg));
        player.press(Key::T);
        (player.still().projection, player)
    });
    assert_eq!(narrow, usual);
    player.press(Key::Num8);
    player.press(Key::Escape);
    assert_within(vertical_field_deg(&player.still()), 0.01, 1e-2);
}

#[test]
fn the_grids_switch_takes_away_every_line_and_ring_and_no_label() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.press(Key::N);
    let rings =
        |list: &DrawList| list.sprites.iter().filter(|it| it.shape == SpriteShape::Ring).count();
    let with = player.still();
    player.press(Key::X);
    let without = player.still();
    assert!(with.lines.len() > 50 && rings(&with) > 0);
    assert_eq!((without.lines.len(), rings(&without)), (0, 0));
    assert!(without.labels.len() + 2 >= with.labels.len());
}

#[test]
fn the_sliders_set_the_camera_and_leave_the_map_its_pointer_and_its_keys() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let before = player.camera();
    player.press(Key::Num5);
    player.still();
    let panel = player.panel("camera");
    assert!(player.screen.state.optics().is_usual());
    for row_pt in [19.0, 43.0] {
        let from = pos2(panel.center().x, panel.top() + row_pt);
        player.drag(PointerButton::Primary, from, from - egui::Vec2::X * 400.0);
    }
    let optics = *player.screen.state.optics();
    assert_eq!((optics.fov_deg(), optics.exposure_stops()), (0.01, -10.0));
    assert_eq!(player.camera(), before);

    player.press(Key::ArrowRight);
    assert!(player.camera().yaw > before.yaw && *player.screen.state.optics() == optics);
    player.press(Key::X);
    player.click(panel.right_bottom() - egui::vec2(90.0, 20.0));
    assert!(player.screen.state.optics().is_usual() && player.screen.state.map.options.shows_grid);
}

#[test]
fn in_the_smallest_window_the_panel_and_the_toolbar_clear_the_instruments() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.press(Key::Num5);
    pollster::block_on(player.screen.still(UVec2::new(800, 540), 1.0));
    let [camera, toolbar, instruments] =
        ["camera", "toolbar", "instruments"].map(|name| player.panel(name));
    assert!(!toolbar.intersects(instruments), "{toolbar} {instruments}");
    assert!(!camera.intersects(instruments) && !camera.intersects(toolbar), "{camera}");
    assert!(camera.right() < 800.0 && camera.top() > 270.0, "{camera}");

    board(&mut player);
    player.press(Key::Comma);
    player.press(Key::C);
    pollster::block_on(player.screen.still(UVec2::new(800, 540), 1.0));
    for other in ["dashboard", "warp", "guide", "camera's button"] {
        assert!(!player.panel("camera").intersects(player.panel(other)), "{other}");
    }
}

#[test]
fn an_upright_poster_keeps_the_field_the_exposure_and_the_bare_sky() {
    let mut player = with_field(10.0);
    player.press(Key::X);
    player.press(Key::Num9);
    let mut screen =
        Screen::new(player.screen.state.copy_of_map(Disclosure::PUBLIC), PanelSet::None);
    let list = pollster::block_on(screen.still(UVec2::new(SIZE_PX.y, SIZE_PX.x), 1.0));
    assert_within(vertical_field_deg(&list), 10.0, 1e-4);
    assert!(list.lines.is_empty() && list.exposure.stops == -0.5);
}

#[test]
fn a_copied_place_brings_its_field_and_one_with_none_brings_the_usual() {
    let copy = |player: &Player| {
        let state = &player.screen.state;
        state.place_link(state.viewpoint()).to_string()
    };
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let (plain, narrow) = (copy(&player), copy(&with_field(3.0)));
    assert!(!plain.contains("fov"));
    for (place, fov_deg) in [(narrow, 3.0), (plain, 45.0)] {
        player.press(Key::Slash);
        player.frame(vec![Event::Paste(place)]);
        player.press(Key::Enter);
        assert_within(vertical_field_deg(&player.still()), fov_deg, 1e-4);
    }
}
