use egui::{Key, pos2};
use tauceti::galaxy::{DeepSkyKind, DeepSkyObject, SOL_LY, SOL_SECTOR};
use tauceti::render::DrawList;
use tauceti::ui::PanelSet;

use super::player::{Player, SIZE_PX};
use crate::support::WORLD;

pub fn nearest(kind: DeepSkyKind) -> &'static DeepSkyObject {
    let away_ly = |object: &DeepSkyObject| object.centre_ly.distance(SOL_LY);
    let objects =
        WORLD.galaxy.deep_sky().iter().filter(|object| object.kind == kind && !object.is_real());
    objects.min_by(|a, b| away_ly(a).total_cmp(&away_ly(b))).unwrap()
}

fn labelled(list: &DrawList) -> Vec<(&'static DeepSkyObject, egui::Pos2)> {
    let objects = list.labels.iter().filter_map(|label| {
        let on_label = pos2(label.top_left_pt.x + 8.0, label.top_left_pt.y + 8.0);
        Some((WORLD.galaxy.deep_sky_named(&label.text)?, on_label))
    });
    objects.collect()
}

#[test]
fn the_near_map_names_no_nebula_and_an_arm_names_a_few_that_can_be_clicked() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::Instruments);
    assert_eq!(labelled(&player.rest().list), []);
    for x in (100..1200).step_by(20) {
        player.click(pos2(x as f32, 15.0));
        assert!(player.screen.state.map.selected_deep_sky().is_none_or(DeepSkyObject::is_real));
    }
    let mut player = Player::at(SOL_SECTOR, PanelSet::Instruments);
    player.move_camera(|camera| camera.distance_ly = 4000.0);
    player.still();
    let named = labelled(&player.rest().list);
    assert!((2..=10).contains(&named.len()), "{named:?}");
    player.click(named[0].1);
    assert_eq!(player.screen.state.map.selected_deep_sky(), Some(named[0].0));
    player.press(Key::Enter);
    player.rest();
    assert_eq!(player.camera().focus_ly, named[0].0.centre_ly);
}

#[test]
fn a_search_goes_to_a_nebula_and_back_and_forward_return_to_it() {
    let nebula = nearest(DeepSkyKind::Planetary);
    let real = |name| WORLD.galaxy.deep_sky_named(name).unwrap();
    for (text, nebula) in [
        (&nebula.name[..], nebula),
        (&nebula.name[..nebula.name.len() - 3], nebula),
        ("planetary", real("Helix Nebula")),
        ("m1", real("Crab Nebula")),
        ("whirlp", real("M51")),
    ] {
        let mut player = Player::at(SOL_SECTOR, PanelSet::All);
        player.search(text);
        player.rest();
        let arrival = player.camera();
        assert_eq!(arrival.focus_ly, nebula.centre_ly, "{text}");
        assert!((1.5..3.0).contains(&(arrival.distance_ly / nebula.radius_ly)));
        assert!(arrival.forward().dot(nebula.facing) < -0.999);
        assert!(player.screen.state.title().starts_with(&nebula.name));

        player.press(Key::OpenBracket);
        player.rest();
        assert_eq!(player.screen.state.map.selection(), None);
        player.press(Key::CloseBracket);
        player.rest();
        assert_eq!(player.screen.state.map.selected_deep_sky(), Some(nebula));
        assert_eq!(player.camera().focus_ly, nebula.centre_ly);

        player.press(Key::Escape);
        player.rest();
        assert_eq!(player.screen.state.map.selection(), None);
        player.click(pos2(SIZE_PX.x as f32 / 2.0 + 60.0, SIZE_PX.y as f32 / 2.0));
        assert!(player.screen.state.map.selection().is_some());
    }
}

#[test]
fn the_sky_of_sol_has_no_invented_object_and_a_near_cluster_is_a_swarm() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let sky = player.still().sky.unwrap();
    let is_real =
        |origin_ly| WORLD.galaxy.real_deep_sky().iter().any(|object| object.centre_ly == origin_ly);
    assert_eq!(sky.nebula_opacity, 0.0);
    assert!(sky.stars.unwrap().swarms.iter().all(|swarm| is_real(swarm.origin_ly)));

    let cluster = nearest(DeepSkyKind::GlobularCluster);
    player.search(&cluster.name);
    player.rest();
    let swarms = player.still().sky.unwrap().stars.unwrap().swarms;
    let own = swarms.iter().filter(|swarm| swarm.origin_ly == cluster.centre_ly);
    let mut radii: Vec<f64> = own
        .flat_map(|swarm| {
            swarm
                .stars
                .take()
                .into_iter()
                .map(|star| f64::from(star.offset_ly.length()) / cluster.radius_ly)
        })
        .collect();
    radii.sort_by(f64::total_cmp);
    // An even ball would have half of its stars beyond 0.79 of its radius.
    assert!(
        radii.len() > 50_000 && radii[radii.len() / 2] < 0.35 && radii[radii.len() - 1] < 1.001
    );
}
