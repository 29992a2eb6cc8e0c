use std::sync::Arc;

use egui::{Key, PointerButton, pos2};
use glam::DVec3;
use tauceti::galaxy::SOL_SECTOR;
use tauceti::logbook::{NameIndex, Overlays, Stop, Tour, Viewpoint};
use tauceti::state::{ClockAction, MapAction, OpticsAction, Request, State, TourAction};
use tauceti::system::Date;
use tauceti::system::units::LY_KM;
use tauceti::ui::PanelSet;
use tauceti::universe::{CameraPose, Tick};

use super::player::Player;
use crate::support::{Dice, MILKY_WAY, state_at};

const STEP_S: f64 = 1.0 / 60.0;

fn view_of(name: &str, day: f64) -> Viewpoint {
    let mut state = state_at(SOL_SECTOR);
    state.clock.apply(ClockAction::Set(Date::from_days_since_j2000(day)));
    state.start_at(&NameIndex::default().find(&MILKY_WAY, name).unwrap());
    state.viewpoint()
}

fn tour_of(views: impl IntoIterator<Item = Viewpoint>, seconds: f64) -> Tour {
    let stop = |view| Stop { seconds, ..Stop::new(view, Overlays::default()) };
    Tour { name: "test".into(), stops: views.into_iter().map(stop).collect() }
}

/// From each body of the systems in sight, in its radii.
fn eye_from_bodies(state: &State) -> Vec<(u64, DVec3)> {
    let eye = state.map.camera().pose().eye;
    let of_system = state.map.visits().flat_map(|visit| {
        let bodies = visit.system().major_bodies().iter().enumerate();
        bodies.map(move |(index, body)| {
            (body.seed, visit.orrery.position(index).to(eye) * LY_KM / body.radius_km)
        })
    });
    of_system.collect()
}

/// The nearest that the eye comes to a body's centre, in radii, and each frame's pose.
fn fly(state: &mut State) -> (f64, Vec<CameraPose>) {
    let (mut least, mut poses, mut before) = (f64::INFINITY, Vec::new(), Vec::new());
    loop {
        let now = eye_from_bodies(state);
        for &(seed, end) in &now {
            let start =
                before.iter().find(|(other, _)| *other == seed).map_or(end, |&(_, start)| start);
            let along =
                (-start.dot(end - start) / start.distance_squared(end).max(1e-30)).clamp(0.0, 1.0);
            least = least.min(start.lerp(end, along).length());
        }
        before = now;
        poses.push(state.map.camera().pose());
        let mut tick = Tick::new(STEP_S);
        state.advance(&mut tick);
        if !tick.is_animating() {
            return (least, poses);
        }
    }
}

#[test]
fn a_tour_goes_round_a_moon_that_a_plain_glide_goes_through() {
    let mut state = state_at(SOL_SECTOR);
    let [moon, earth] = ["Moon", "Earth"].map(|name| view_of(name, 9000.0));
    state.jump_to(&moon);
    let visit = state.map.visit().unwrap();
    let place = |name| visit.orrery.offset_ly(visit.system().find(&MILKY_WAY, name).unwrap());
    let to_eye = (visit.orrery.tilt().inverse() * (place("Moon") - place("Earth"))).normalize();
    let (yaw_deg, pitch_deg) =
        (to_eye.x.atan2(to_eye.z).to_degrees(), to_eye.y.asin().to_degrees());
    let [moon, earth] = [moon, earth].map(|view| Viewpoint { yaw_deg, pitch_deg, ..view });

    state.jump_to(&moon);
    fly(&mut state);
    state.apply(MapAction::Show(earth.clone()));
    assert!(fly(&mut state).0 < 1.0);
    state.start_tour(&tour_of([moon, earth], 0.0));
    assert!(fly(&mut state).0 > 1.3);
}

#[test]
fn between_any_two_scales_and_dates_the_camera_is_smooth_and_clear_and_arrives() {
    let names = [
        "Earth",
        "Moon",
        "Phobos",
        "Io",
        "Jupiter",
        "Solar System",
        "Vega",
        "Tau Ceti f",
        "Sirius B",
        "M42",
        "Milky Way",
        "M31",
    ];
    let mut dice = Dice::new(18);
    let mut any_view = || {
        let day = 9000.0 + [0.0, 0.01, 3.0, 40_000.0][dice.below(4)];
        Viewpoint { yaw_deg: 360.0 * dice.unit(), ..view_of(names[dice.below(names.len())], day) }
    };
    for _ in 0..24 {
        let (mut state, views) = (state_at(SOL_SECTOR), [any_view(), any_view()]);
        state.start_tour(&tour_of(views.clone(), 0.0));
        let (clearance, poses) = fly(&mut state);
        assert!(clearance > 1.0, "{clearance} between {views:?}");
        for [before, after] in poses.array_windows() {
            let zoom = (after.focus.distance_ly / before.focus.distance_ly).ln().abs();
            assert!(
                zoom < 0.25 && before.orientation.angle_between(after.orientation) < 0.06,
                "{views:?}"
            );
        }
        let end = state.viewpoint();
        assert!(end.is_like(&views[1]) && end.day == views[1].day, "{end:?} is not {:?}", views[1]);
    }
}

#[test]
fn on_the_way_out_to_the_map_a_planet_shrinks_in_the_middle_of_the_view() {
    let mut state = state_at(SOL_SECTOR);
    state.start_tour(&tour_of(["Earth", "Sol"].map(|name| view_of(name, 9000.0)), 0.0));
    let earth = state.map.camera().focus();
    let (_, poses) = fly(&mut state);
    assert!(poses[poses.len() - 1].focus.distance_ly > 1.0);
    for pose in poses {
        assert!(pose.eye.to(earth).angle_between(pose.orientation * DVec3::NEG_Z) < 0.3);
    }
}

#[test]
fn a_tour_sleeps_at_a_stop_pauses_for_a_drag_and_gives_the_map_back() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let tour = tour_of(["Vega", "Sirius", "Altair"].map(|name| view_of(name, 0.0)), 600.0);
    player.screen.queue(TourAction::Play(Arc::new(tour), 0));
    let index = |player: &Player| player.screen.state.tour().map(|playing| playing.index);
    let sleeps_s = |player: &mut Player| {
        let waits =
            std::iter::repeat_with(|| player.frame(Vec::new()).good_for.unwrap().as_secs_f64());
        waits.take(100_000).find(|&seconds| seconds > 10.0).unwrap()
    };
    assert!(sleeps_s(&mut player) <= 600.0);
    assert_eq!(player.selected_name().unwrap(), "Vega");
    assert!(!player.screen.state.map.options.shows_grid);

    let camera = player.camera();
    player.drag(PointerButton::Primary, pos2(500.0, 300.0), pos2(600.0, 300.0));
    player.rest();
    assert!(player.camera() != camera && index(&player) == Some(0));
    player.press(Key::CloseBracket);
    sleeps_s(&mut player);
    assert_eq!((index(&player), player.selected_name().unwrap()), (Some(1), "Sirius".into()));
    player.press(Key::Escape);
    assert!(index(&player).is_none() && player.screen.state.map.options.shows_grid);
}

#[test]
fn a_photo_has_no_panel_label_or_grid_and_the_roll_ends_with_the_mode() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    let usual = player.still();
    player.press(Key::F4);
    player.screen.queue(OpticsAction::Roll(90.0));
    let posed = player.still();
    assert!(
        !posed.ui.primitives.is_empty() && posed.projection.right.dot(usual.projection.up) > 0.999
    );
    player.screen.queue(Request::Screenshot);
    let photo = player.frame(Vec::new()).list;
    assert!(photo.ui.primitives.is_empty() && photo.labels.is_empty() && photo.lines.is_empty());
    player.press(Key::Escape);
    let after = player.still();
    assert_eq!((after.projection, after.lines.len()), (usual.projection, usual.lines.len()));
}
