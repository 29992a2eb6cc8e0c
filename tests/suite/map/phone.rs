use egui::{Key, Pos2, Rect};
use glam::UVec2;
use tauceti::galaxy::SOL_SECTOR;
use tauceti::ui::PanelSet;

use super::player::Player;

const PANELS: [&str; 9] =
    ["search", "toolbar", "time", "card", "body card", "targets", "warp", "guide", "terminal"];

#[test]
fn on_a_phone_the_panels_fit_the_screen_and_none_covers_another() {
    let scenes = [
        ("Vega", None),
        ("Saturn", None),
        ("Vega", Some(Key::Num2)),
        ("Sol", Some(Key::I)),
        ("Sol", Some(Key::T)),
    ];
    for (place, key) in scenes {
        let mut player = Player::at(SOL_SECTOR, PanelSet::All);
        player.search(place);
        player.screen.state.map.finish_glide();
        key.into_iter().for_each(|key| player.press(key));
        let size_px = UVec2::new(390, 844);
        for _ in 0..6 {
            player.screen.frame(player.screen.idle_input(size_px, 1.0, 0.1), size_px);
        }
        let shown = |name| {
            let layer = egui::LayerId::new(egui::Order::Middle, egui::Id::unique(name));
            player.screen.context().memory(|it| {
                it.area_rect(layer.id).filter(|_| it.areas().visible_last_frame(&layer))
            })
        };
        let rects: Vec<Rect> = PANELS.into_iter().filter_map(shown).collect();
        let screen = Rect::from_min_max(Pos2::ZERO, Pos2::new(390.0, 844.0));
        assert!(!rects.is_empty());
        for (index, rect) in rects.iter().enumerate() {
            let is_clear = rects[..index].iter().all(|other| !other.intersects(*rect));
            assert!(screen.contains_rect(*rect) && is_clear, "{place} {key:?}: {rects:?}");
        }
    }
}
