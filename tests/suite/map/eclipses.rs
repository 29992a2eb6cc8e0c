use egui::pos2;
use glam::UVec2;
use tauceti::galaxy::SOL_SECTOR;
use tauceti::state::{Stand, date};
use tauceti::system::units::LY_KM;
use tauceti::system::{Eclipse, EclipseDepth, EclipseKind};
use tauceti::ui::PanelSet;

use super::player::Player;
use crate::support::{MILKY_WAY, state_at};

#[test]
fn from_each_eclipses_best_place_it_is_above_the_horizon_and_as_deep_as_listed() {
    let mut state = state_at(SOL_SECTOR);
    for eclipse in Eclipse::after(date::new_year(2021)).take(45) {
        state.stand_at_once(Stand::at_eclipse(&MILKY_WAY, &eclipse).unwrap(), 0.0);
        let observer = state.observer().unwrap();
        let (orrery, horizon) = (observer.orrery(), observer.horizon());
        let [(to_sun, sun), (to_moon, moon)] = ["Sol", "Moon"].map(|name| {
            let index = orrery.system().find(&MILKY_WAY, name).unwrap();
            let (direction, ly) = horizon.eye.to(orrery.position(index)).normalize_and_length();
            (direction, orrery.system().bodies[index].radius_km / LY_KM / ly)
        });
        let (apart, facing) = (to_sun.distance(to_moon), horizon.direction(observer.bearing()));
        assert!(observer.bearing().y.to_degrees() > 7.0, "{eclipse:?}");
        let is_as_listed = match (eclipse.kind, eclipse.depth) {
            (EclipseKind::Lunar, _) => facing.distance(to_moon) < 1e-4 && apart > 1.999,
            _ if facing.distance(to_sun) > 1e-4 => false,
            (_, EclipseDepth::Partial) => apart < sun + moon,
            (_, EclipseDepth::Annular) => apart < sun - moon,
            _ => apart < moon - sun,
        };
        assert!(is_as_listed, "{eclipse:?}");
    }
}

#[test]
fn the_list_is_found_by_a_search_and_goes_from_one_eclipse_to_another() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.screen.state.clock.date = date::new_year(2024);
    player.search("solar eclipse");
    for (row, when, title) in [
        (1.0, "2024-04-08 18:17", "On Earth at 25.2"),
        (2.0, "2024-09-18 02:44", "On Earth at 2.5"),
    ] {
        player.rest();
        player.click(pos2(100.0, 189.0 + 24.0 * row));
        player.rest();
        let state = &player.screen.state;
        assert_eq!(date::written(state.clock.date), when);
        assert!(state.observer().unwrap().is_on_ground() && state.optics().fov_deg() == 5.0);
        assert!(player.screen.title().starts_with(title), "{}", player.screen.title());
    }
}

#[test]
fn in_totality_no_name_lies_on_the_corona() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::None);
    let eclipse = Eclipse::after(date::new_year(2027)).find(|it| it.depth == EclipseDepth::Total);
    let stand = Stand::at_eclipse(&MILKY_WAY, &eclipse.unwrap()).unwrap();
    player.screen.state.stand_at_once(stand, 0.0);
    let size_px = UVec2::new(800, 600);
    let list = pollster::block_on(player.screen.still(size_px, 1.0));
    // The Sun is half a degree wide.
    let radius_pt = 0.26 * 600.0 / player.screen.state.optics().fov_deg() as f32;
    let middle_pt = size_px.as_vec2() / 2.0;
    assert!(list.labels.iter().any(|label| &*label.text == "Sol"), "{:?}", list.labels);
    for label in &list.labels {
        let far_pt = label.top_left_pt + player.screen.typesetter.measure(&label.text);
        assert!(
            middle_pt.clamp(label.top_left_pt, far_pt).distance(middle_pt) > 2.5 * radius_pt,
            "{label:?}"
        );
    }
}
