use std::collections::HashMap;

use glam::{DVec3, I64Vec3};
use tauceti::galaxy::SectorId;
use tauceti::galaxy::milky_way::SOL_SECTOR;
use tauceti::render::{DrawList, SpriteShape};
use tauceti::ui::{Grid, PanelSet};

use super::player::Player;
use crate::support::{CORE, MILKY_WAY, RIM};

/// The opacity of each star well inside the view. From straight above, a zoom leaves a star's x and
/// z from the camera exactly as they were, so they tell which star it is.
fn opacities(list: &DrawList, margin_pt: f32) -> HashMap<I64Vec3, i32> {
    let stars = list.sprites.iter().filter(|sprite| sprite.shape == SpriteShape::Star);
    let is_inside = |position| {
        let point = list.projection.project(position).unwrap();
        point.min(list.projection.size_pt() - point).min_element() > margin_pt
    };
    stars
        .filter(|sprite| is_inside(sprite.position))
        .map(|sprite| ((sprite.position.with_y(0.0) * 1e3).as_i64vec3(), sprite.colour.0[3].into()))
        .collect()
}

#[test]
fn no_star_pops_anywhere_in_the_zoom() {
    for sector in [SOL_SECTOR, CORE] {
        let mut player = Player::at(sector, PanelSet::None);
        player.move_camera(|camera| {
            (camera.distance_ly, camera.pitch) = (3.0, std::f64::consts::FRAC_PI_2);
        });
        let mut before = player.still();
        while player.camera().distance_ly < 3e5 {
            player.move_camera(|camera| camera.distance_ly *= 1.03);
            let after = player.frame(Vec::new()).list;
            // A star that the camera is passing crosses the screen within a frame.
            for (from, to) in [(&before, &after), (&after, &before)] {
                let others = opacities(to, f32::MIN);
                for (star, opacity) in opacities(from, 200.0) {
                    let step = opacity - others.get(&star).unwrap_or(&0);
                    assert!(step < 90, "{step} at {} ly", player.camera().distance_ly);
                }
            }
            assert!((20..30_000).contains(&after.sprites.len()), "{:?}", player.camera());
            before = after;
        }
    }
}

#[test]
fn a_star_in_focus_at_the_rim_holds_still_as_the_view_turns() {
    let far_corner = SectorId { x: 2200, y: 2200 };
    let mut player = Player::at(far_corner, PanelSet::None);
    let star = MILKY_WAY.sector(far_corner).unwrap().star(0).unwrap();
    player.search(&star.id.to_string());
    player.rest();
    for step in 0..100 {
        player.move_camera(|camera| {
            (camera.distance_ly, camera.yaw) = (0.5, 0.063 * f64::from(step));
        });
        let list = player.frame(Vec::new()).list;
        let ring = list.sprites.iter().find(|sprite| sprite.shape == SpriteShape::Ring).unwrap();
        assert!(
            list.projection
                .project(ring.position)
                .unwrap()
                .distance(list.projection.size_pt() / 2.0)
                < 0.01
        );
    }
}

#[test]
fn the_grid_subdivides_and_coarsens_with_the_zoom() {
    let mut player = Player::at(RIM, PanelSet::None);
    let mut spacings = Vec::new();
    for step in 0..50 {
        player.move_camera(|camera| camera.distance_ly = 3.0 * 1.25_f64.powi(step));
        spacings.push(Grid::new(&player.screen.state).spacing_ly());
    }
    spacings.dedup();
    assert!(
        spacings.is_sorted() && spacings.starts_with(&[1.0, 10.0, 50.0]) && spacings.len() > 5,
        "{spacings:?}"
    );
}

#[test]
fn stalks_reach_the_grid_white_from_above_and_yellow_from_below() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::None);
    player.move_camera(|camera| camera.focus_ly += DVec3::Y * 6.0);
    for (classic, grid_height_ly) in [(false, 6.0), (true, 0.0)] {
        player.screen.state.map.options.classic_grid = classic;
        let list = player.still();
        let stalks: Vec<_> = list.lines.iter().filter(|line| line.start.y != line.end.y).collect();
        assert!(stalks.len() > 20);
        for stalk in stalks {
            let foot_ly = f64::from(stalk.start.y) + player.camera().eye_ly().y;
            assert!((foot_ly - grid_height_ly).abs() < 1e-3);
            let [red, green, blue, _] = stalk.colour.0;
            assert!(red > 200 && green > 180);
            assert_eq!(blue > 200, stalk.end.y > stalk.start.y);
        }
    }
}
