use std::collections::{HashMap, HashSet};

use egui::Rect;
use tauceti::galaxy::milky_way::SOL_SECTOR;
use tauceti::render::Label;
use tauceti::ui::{PanelSet, Screen};

use super::player::{FRAME_S, Player, SIZE_PX};
use crate::support::{CORE, RIM, state_at};

#[track_caller]
fn assert_legible(player: &mut Player, labels: &[Label]) {
    let rect = |label: &Label| {
        let size = player.screen.typesetter.measure(&label.text);
        Rect::from_min_size(label.top_left_pt.to_array().into(), size.to_array().into())
    };
    let rects: Vec<Rect> = labels.iter().map(rect).collect();
    let screen = Rect::from_min_size(egui::Pos2::ZERO, SIZE_PX.as_vec2().to_array().into());
    for (index, rect) in rects.iter().enumerate() {
        assert!(
            screen.contains_rect(*rect)
                && !rects[..index].iter().any(|other| other.intersects(*rect))
        );
    }
    assert_eq!(labels.iter().map(|label| &label.text).collect::<HashSet<_>>().len(), labels.len());
}

#[test]
fn out_to_5000_light_years_ten_or_more_stars_have_legible_labels() {
    for sector in [SOL_SECTOR, CORE, RIM] {
        let mut player = Player::at(sector, PanelSet::Instruments);
        let opening_ly = player.camera().distance_ly;
        for distance_ly in [opening_ly, 300.0, 1500.0, 5000.0] {
            for pitch in [0.0, 0.5, 1.57, -0.8] {
                player.move_camera(|camera| {
                    (camera.distance_ly, camera.pitch) = (distance_ly, pitch);
                });
                let labels = player.still().labels;
                assert!(labels.len() >= 10, "{sector} from {distance_ly} ly: {}", labels.len());
                assert_legible(&mut player, &labels);
            }
        }
    }
}

#[test]
fn as_the_view_turns_labels_never_overlap_or_blink() {
    const FRAMES: usize = 600;
    let mut player = Player::at(SOL_SECTOR, PanelSet::Instruments);
    let mut last_seen = HashMap::new();
    let mut appearances = 0;
    for frame in 0..FRAMES {
        player.move_camera(|camera| camera.yaw += 0.3 * FRAME_S);
        let labels = player.frame(Vec::new()).list.labels;
        assert_legible(&mut player, &labels);
        for label in labels {
            let gap = last_seen.insert(label.text.clone(), frame).map(|last| frame - last);
            if frame > 0 && gap != Some(1) {
                appearances += 1;
                assert!(
                    gap.is_none_or(|frames| frames as f64 * FRAME_S > 0.9),
                    "{} blinked",
                    label.text
                );
                assert!(label.colour.0[3] < 40, "{} did not fade in", label.text);
            }
        }
    }
    println!("{appearances} labels appeared in half a turn");
    assert!((1..120).contains(&appearances));
}

#[test]
fn the_selected_star_keeps_its_label_from_any_distance() {
    let mut player = Player::at(CORE, PanelSet::All);
    player.search("1360,1360,1500000");
    player.rest();
    let name = player.selected_name().unwrap();
    for distance_ly in [1.0, 100.0, 1e4, 3e5] {
        player.move_camera(|camera| camera.distance_ly = distance_ly);
        assert!(player.still().labels.iter().any(|label| *label.text == name), "{distance_ly}");
    }
}

#[test]
fn the_map_opens_with_the_same_labels_however_its_stars_arrive() {
    let names = |labels: Vec<Label>| labels.into_iter().map(|label| label.text).collect();
    let settled: HashSet<_> = names(Player::at(SOL_SECTOR, PanelSet::All).still().labels);
    let state = state_at(SOL_SECTOR);
    let mut player = Player { screen: Screen::new(state, PanelSet::All) };
    let mut ever_shown = HashSet::new();
    loop {
        let frame = player.frame(Vec::new());
        ever_shown.extend(names(frame.list.labels));
        if frame.good_for.is_none() {
            break assert_eq!(ever_shown, settled);
        }
    }
}

#[test]
fn from_afar_sol_is_the_one_star_named() {
    let mut player = Player::at(CORE, PanelSet::All);
    player.press(egui::Key::G);
    let names = |player: &mut Player| -> Vec<_> {
        player.still().labels.iter().map(|label| label.text.to_string()).collect()
    };
    assert_eq!(names(&mut player), ["Sol"]);
    player.press(egui::Key::O);
    assert_eq!(names(&mut player), [""; 0]);
}
