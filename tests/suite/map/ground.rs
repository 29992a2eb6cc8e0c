use std::sync::LazyLock;
use std::time::Instant;

use egui::{Event, Key, PointerButton, pos2};
use glam::DVec3;
use tauceti::app::WALL_CLOCK;
use tauceti::galaxy::SOL_SECTOR;
use tauceti::logbook::{NameIndex, Named, PlaceLink, Preference, Trail};
use tauceti::render::DrawList;
use tauceti::state::{
    Clock, ClockAction, MapAction, Observer, ObserverAction, OpticsAction, Request, Stand, State,
    WallClock, date, sun_setting_to,
};
use tauceti::system::Site;
use tauceti::ui::PanelSet;

use super::player::Player;
use crate::support::{MILKY_WAY, state_at};

fn named(text: &str) -> Named {
    NameIndex::default().find(&MILKY_WAY, text).unwrap()
}

fn stand(body: &str, site: &str, when: &str, follows: Option<&str>) -> Stand {
    let Named::Body(body) = named(body) else { panic!("{body} is no body") };
    Stand {
        date: Some(date::parse(when, WALL_CLOCK).unwrap()),
        follows: follows.map(named),
        ..Stand::at(body.star, body.index, site.parse().unwrap())
    }
}

fn state_on(stand: Stand) -> State {
    let mut state = state_at(SOL_SECTOR);
    state.stand_at_once(stand, 0.0);
    state
}

fn player_on(stand: Stand) -> Player {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.screen.state.stand_at_once(stand, 0.0);
    player
}

fn observer(player: &Player) -> &Observer {
    player.screen.state.observer().expect("it is on the ground")
}

fn is_labelled(list: &DrawList, text: &str) -> bool {
    list.labels.iter().any(|label| &*label.text == text)
}

/// Plays frames with these events until the test holds, and checks that the picture never jumps.
fn play_until(player: &mut Player, events: &[Event], is_there: impl Fn(&State) -> bool) {
    let mut before = player.frame(vec![Event::PointerMoved(pos2(640.0, 300.0))]).list;
    for _ in 0..3000 {
        let after = player.frame(events.to_vec()).list;
        let (from, to) = (before.projection, after.projection);
        assert!(from.forward.angle_between(to.forward).max(from.up.angle_between(to.up)) < 0.15);
        assert!((from.half_extent.y / to.half_extent.y).ln().abs() < 0.25);
        let opacity = |list: &DrawList| list.scene.world.as_ref().map(|world| world.planet.opacity);
        assert!(opacity(&before).zip(opacity(&after)).is_none_or(|(a, b)| (a - b).abs() < 0.5));
        if is_there(&player.screen.state) {
            return;
        }
        before = after;
    }
    panic!("it never got there");
}

fn is_down(state: &State) -> bool {
    state.observer().is_some_and(Observer::is_on_ground)
}

#[test]
fn a_followed_object_has_the_altitude_and_azimuth_that_de421_gives() {
    for row in include_str!("../cli/sky_de421.csv").lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let state = state_on(stand("Earth", &cells[2..4].join(","), cells[1], Some(cells[0])));
        let unit = |azimuth: f64, altitude: f64| {
            DVec3::new(azimuth.sin(), azimuth.cos(), altitude.tan()).normalize()
        };
        let [altitude, azimuth] = [7, 8].map(|at| cells[at].parse::<f64>().unwrap().to_radians());
        let seen = state.observer().unwrap().bearing();
        let error_deg = unit(seen.x, seen.y).angle_between(unit(azimuth, altitude)).to_degrees();
        assert!(error_deg < 0.05, "{row}: {error_deg}°");
    }
}

#[test]
fn solar_time_has_the_equation_of_time_and_runs_forwards_on_venus() {
    let hours = |body, site, when| {
        let state = state_on(stand(body, site, when, None));
        let observer = state.observer().unwrap();
        observer.stance().solar_hours(observer.orrery())
    };
    // A sundial is 16.4 minutes fast on 3 November, and 14.2 slow on 11 February.
    assert!((60.0 * (hours("Earth", "51.5,0", "2026-11-03T12:00") - 12.0) - 16.4).abs() < 0.3);
    assert!((60.0 * (hours("Earth", "0,90", "2027-02-11T12:00") - 18.0) + 14.2).abs() < 0.3);
    // Its solar day is 116.75 of ours.
    let gained = hours("Venus", "0,0", "2027-01-11") - hours("Venus", "0,0", "2027-01-01");
    assert!((gained.rem_euclid(24.0) - 24.0 * 10.0 / 116.75).abs() < 0.05, "{gained}");
}

#[test]
fn the_sun_is_found_as_it_sets_and_else_at_noon() {
    let seen = |body, site: &str, altitude_deg| {
        let start = stand(body, site, "2027-06-21", Some("Sol"));
        let state = state_on(start.clone());
        let orrery = state.observer().unwrap().orrery();
        let date = sun_setting_to(orrery, start.body, start.site, altitude_deg);
        assert!(Some(date) >= start.date);
        let state = state_on(Stand { date: Some(date), ..start });
        let observer = state.observer().unwrap();
        (observer.bearing().y.to_degrees(), observer.stance().solar_hours(observer.orrery()))
    };
    for body in ["Earth", "Moon", "Mercury", "Venus", "Mars", "Io"] {
        let (altitude_deg, hours) = seen(body, "10,20", 12.0);
        assert!(
            (altitude_deg - 12.0).abs() < 0.03 && hours > 12.0,
            "{body} {altitude_deg} {hours}"
        );
    }
    // At midsummer, 80° north, it neither climbs to 60° nor sets.
    for wanted_deg in [60.0, 0.0] {
        let (altitude_deg, hours) = seen("Earth", "80,20", wanted_deg);
        assert!((altitude_deg - 33.44).abs() < 0.05 && (hours - 12.0).abs() < 0.02);
    }
}

#[test]
fn nightfall_is_as_dark_as_the_night_gets_and_the_midnight_sun_has_none() {
    let altitude_deg = |site| {
        let mut state = state_on(stand("Earth", site, "2027-06-21T12:00", None));
        state.observe(ObserverAction::AwaitNight);
        let date = state.outbox.notices.is_empty().then_some(state.clock.date)?;
        let start = stand("Earth", site, "2027-06-21", Some("Sol"));
        let state = state_on(Stand { date: Some(date), ..start });
        Some(state.observer()?.bearing().y.to_degrees().round())
    };
    // At midnight the sun is 15° down in London, and 7° down in Oslo.
    let found = ["40,0", "51.5,0", "59.9,10.7", "80,0"].map(altitude_deg);
    assert_eq!(found, [Some(-18.0), Some(-12.0), Some(-6.0), None]);
}

#[test]
fn one_zoom_goes_from_the_globe_to_a_telescope_and_back_with_no_cut() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::None);
    let Named::Body(moon) = named("Moon") else { unreachable!() };
    player.screen.state.apply(MapAction::Clock(ClockAction::TogglePause));
    player.screen.state.apply(MapAction::VisitIn(moon.star, moon.index));
    player.screen.state.map.finish_glide();
    player.still();
    play_until(&mut player, &[Event::Zoom(1.06)], |state| state.optics().fov_deg() < 0.1);
    assert!(observer(&player).is_on_ground() && observer(&player).stance().body == moon.index);
    play_until(&mut player, &[Event::Zoom(0.94)], |state| state.observer().is_none());
    let risen_ly = player.camera().distance_ly;
    play_until(&mut player, &[Event::Zoom(0.94)], |it| {
        it.map.camera().distance_ly > 9.0 * risen_ly
    });
}

#[test]
fn a_click_on_the_globe_picks_a_site_and_a_second_stands_there() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.screen.state.apply(MapAction::Clock(ClockAction::TogglePause));
    player.screen.state.apply(MapAction::GoToNamed(Box::new(named("Copernicus, Moon"))));
    player.screen.state.map.finish_glide();
    player.still();
    let picked = |player: &Player| player.screen.state.map.visit().unwrap().picked().unwrap().1;
    player.click(pos2(640.0, 200.0));
    assert!(picked(&player).latitude_deg > 15.0, "north is up");
    player.still();
    (0..2).for_each(|_| player.click(pos2(640.0, 360.0)));
    play_until(&mut player, &[], is_down);
    let Site { latitude_deg, longitude_deg } = observer(&player).stance().site;
    assert!((latitude_deg - 9.62).abs() < 0.1 && (longitude_deg + 20.08).abs() < 0.1);
}

#[test]
fn a_search_turns_to_a_star_which_stays_in_the_middle_until_the_sky_is_dragged() {
    let mut player = player_on(stand("Earth", "40,0", "2027-07-01T22:00", None));
    player.search("vega");
    player.still();
    let before = observer(&player).bearing();
    (0..3).for_each(|_| player.press(Key::Period));
    let list = (0..60).map(|_| player.frame(Vec::new()).list).last().unwrap();
    assert!(observer(&player).bearing().distance(before) > 0.15);
    let to_vega =
        named("Vega").star(&MILKY_WAY).unwrap().position_ly - MILKY_WAY.sol().unwrap().position_ly;
    assert!(list.projection.forward.as_dvec3().angle_between(to_vega) < 1e-3);
    assert!(is_labelled(&list, "Vega"));

    player.press(Key::Space);
    player.drag(PointerButton::Primary, pos2(640.0, 360.0), pos2(640.0, 460.0));
    let point_pt = player.still().projection.project(to_vega.as_vec3()).unwrap();
    assert!(point_pt.distance([640.0, 460.0].into()) < 3.0, "{point_pt}");
    assert!(observer(&player).target().is_none());
}

#[test]
fn a_named_place_is_stood_at_and_going_home_first_leaves_the_ground() {
    let mut player = player_on(stand("Earth", "40,0", "2027-07-01T22:00", None));
    player.search("olympus mons");
    play_until(&mut player, &[], |state| {
        is_down(state) && state.title().starts_with("On Mars at 18.")
    });
    player.press(Key::H);
    play_until(&mut player, &[], |state| state.map.visit().is_none());
    assert!(player.screen.state.observer().is_none());
}

#[test]
fn the_users_own_site_is_saved_and_is_where_the_ground_starts() {
    let mut player = player_on(stand("Earth", "-33.9,151.2", "2027-07-01", None));
    let site = observer(&player).stance().site;
    player.screen.queue(ObserverAction::KeepSite);
    let requests = player.frame(Vec::new()).requests;
    assert!(matches!(requests[..], [Request::Save(Preference::Site(saved))] if saved == site));
    player.press(Key::G);
    player.rest();
    player.press(Key::Z);
    play_until(&mut player, &[], is_down);
    assert_eq!(observer(&player).stance().site, site);
}

#[test]
fn a_copied_place_keeps_the_view_from_the_ground() {
    let mut state = state_on(stand("Mars", "-14,175.5", "2030-01-01", Some("Deimos")));
    state.adjust(OpticsAction::Field(Some(3.0)));
    let link: PlaceLink = state.place_link(state.viewpoint()).to_string().parse().unwrap();
    let mut other = state_at(SOL_SECTOR);
    other.jump_to(&link.view);
    let [first, second] = [&state, &other].map(|state| state.observer().unwrap());
    assert_eq!((first.stance(), first.optics), (second.stance(), second.optics));
    assert!(first.bearing().distance(second.bearing()) < 1e-12);
    assert_eq!(state.clock.date, other.clock.date);
}

#[test]
fn a_stored_trail_reopens_on_the_ground() {
    // The fixture is as it was first written, and must never be rewritten.
    let trail: Trail =
        serde_json::from_str(include_str!("../../fixtures/ground/trail.json")).unwrap();
    let mut state = state_at(SOL_SECTOR);
    state.jump_to(&trail.here.unwrap());
    assert_eq!(state.title(), "On Earth at 33.90° S, 151.20° E");
    assert!((state.observer().unwrap().bearing().y.to_degrees() - 23.6755).abs() < 1e-3);
}

#[test]
fn in_real_time_a_wide_sky_is_held_still_and_a_telescopes_drifts() {
    let moves = |fov_deg| {
        let mut player = player_on(stand("Earth", "0,0", "2027-07-01", None));
        player.screen.state.adjust(OpticsAction::Field(Some(fov_deg)));
        player.press(Key::Space);
        let before = player.frame(Vec::new()).list.projection;
        let after = (0..20).map(|_| player.frame(Vec::new()).list.projection).last();
        after != Some(before)
    };
    assert!(!moves(60.0) && moves(0.5));
}

#[test]
fn at_the_present_the_window_sleeps_for_seconds_until_time_is_sped_up() {
    let mut player = player_on(Stand { date: None, ..stand("Moon", "0,180", "2027-07-01", None) });
    // At some hours the Moon's station crosses this view, and rightly keeps the frames coming.
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let time = || "2027-01-04T05:45Z".parse::<jiff::Timestamp>().unwrap() + START.elapsed();
    player.screen.state.clock = Clock::new(WallClock { time, zone: || jiff::tz::TimeZone::UTC });
    player.still();
    let waits = |player: &mut Player| player.frame(Vec::new()).good_for.unwrap().as_secs_f64();
    assert!((0..200).any(|_| waits(&mut player) > 1.0));
    (0..4).for_each(|_| player.press(Key::Period));
    assert!((0..20).all(|_| waits(&mut player) == 0.0));
}

#[test]
fn the_brightest_come_out_first_at_dusk_and_the_full_moon_hides_the_milky_way() {
    let sky = |when| {
        let mut player = player_on(stand("Earth", "40,13", when, None));
        player
            .screen
            .state
            .observer_mut()
            .unwrap()
            .face([280_f64, 25.0].map(f64::to_radians).into());
        let list = player.still();
        let seen = ["Venus", "Regulus"].map(|name| is_labelled(&list, name));
        (seen, list.sky.map_or(0.0, |sky| sky.transmittance))
    };
    // The Sun sets at 18:40.
    assert_eq!(sky("2026-06-15T18:55"), ([true, false], 0.0));
    assert_eq!(sky("2026-06-15T19:40").0, [true, true]);
    let [new_moon, full_moon] = ["2026-06-15T23:30", "2026-06-29T23:30"].map(|when| sky(when).1);
    assert!(new_moon > 0.5 && full_moon < 0.1, "{new_moon} {full_moon}");
}

#[test]
fn the_ground_hides_the_names_of_what_has_set() {
    // From London at this hour, Sirius is 15° up in the south-east and Canopus never rises.
    let mut player = player_on(stand("Earth", "51.5,0", "2027-01-15T21:00", Some("Sirius")));
    player.screen.state.adjust(OpticsAction::Field(Some(100.0)));
    player.press(Key::K);
    player.screen.state.apply(MapAction::Select(None));
    let list = player.still();
    for name in ["Sirius", "Rigel", "Betelgeuse", "ORION", "S", "SE"] {
        assert!(is_labelled(&list, name), "{name}");
    }
    assert!(!is_labelled(&list, "Canopus") && !is_labelled(&list, "PUPPIS"));
}

#[test]
fn a_double_click_counts_even_if_a_slow_frame_comes_between_its_clicks() {
    let mut player = Player::at(SOL_SECTOR, PanelSet::All);
    player.search("Copernicus, Moon");
    player.screen.state.clock.is_paused = true;
    player.screen.state.map.finish_glide();
    player.frame(Vec::new());
    let (size_px, pos) = (super::player::SIZE_PX, egui::pos2(640.0, 360.0));
    player.click(pos);
    let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
    let events =
        [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers });
    let input = player.screen.idle_input(size_px, 1.0, 1.5);
    player.screen.frame(egui::RawInput { events: events.into(), ..input }, size_px);
    assert!(player.screen.state.observer().is_some());
}
