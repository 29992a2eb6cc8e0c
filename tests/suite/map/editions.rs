//! What release 0.1.0 stored about real stars, opened with a later edition of the catalogue.

use glam::DVec3;
use serde_json::{Value, json};
use tauceti::flight::{Flight, GEAR_KM, Status};
use tauceti::galaxy::SOL_SECTOR;
use tauceti::logbook::{Log, SavedShip};
use tauceti::state::State;
use tauceti::system::Terrain;

use crate::support::program::{Program, split};
use crate::support::{MILKY_WAY, assert_within, state_at};

const LOG: &str = include_str!("../../fixtures/catalogue-1/log.json");
/// It has landed on the Moon.
const SHIP: &str = include_str!("../../fixtures/logbook-1/galaxies/milky-way/ship.json");

fn notice(state: &State) -> String {
    state.outbox.notices.iter().map(|notice| notice.text()).collect()
}

/// The release's ship, resting on another body of Sol's sector, by the index that the release gave it.
fn resumed(number: u32, body: usize) -> (Flight, String) {
    let moved = SHIP.replace("20000000", &number.to_string());
    let mut saved = serde_json::from_str::<Value>(&moved).unwrap()["saved"].take();
    (saved["ship"]["body"], saved["ship"]["target"]) = (json!(body), Value::Null);
    saved["ship"]["haven"]["body"] = json!(body);
    let mut state = state_at(SOL_SECTOR);
    state.resume_ship(&serde_json::from_value(saved).unwrap());

    // Once it has been saved again, it goes on exactly.
    let again = serde_json::to_string(&state.saved_ship()).unwrap();
    let again = serde_json::from_str::<SavedShip>(&again).unwrap().resume(&MILKY_WAY).unwrap();
    assert_eq!(again.ship(), state.ship.as_ref().unwrap().ship());
    (again, notice(&state))
}

#[test]
fn a_landed_ship_stays_at_its_site_on_a_planet_that_is_still_there() {
    let site = DVec3::new(592.322, -589.425, 1522.939).normalize();
    for (number, index, name, is_changed) in [
        (20_008_102, 3, "Tau Ceti f", false),
        (20_070_890, 2, "Proxima Centauri b", false),
        (20_000_439, 4, "GJ 1 d I", false),
        (20_200_010, 4, "TRAPPIST-1 e", true),
        (20_113_020, 5, "GJ 876 b II", true),
    ] {
        let (flight, notice) = resumed(number, index);
        let Status::Landed(index) = flight.status() else { panic!("{name}: {notice}") };
        let (body, ship) = (&flight.space().system.bodies[index], flight.ship());
        assert_eq!((body.name.as_str(), notice.contains(name)), (name, is_changed), "{notice}");
        assert_eq!((notice.is_empty(), ship.landings), (!is_changed, 1));
        assert_within(flight.pose().fuel_km_s, 29_519.403, 1e-6);
        let place_km = body.orientation(flight.date()).inverse() * flight.pose().state.position_km;
        assert!(place_km.normalize().distance(site) < 1e-5, "{name}");
        let height_km =
            place_km.length() - Terrain::of(body).unwrap().surface_km(place_km.normalize());
        assert!((0.0..3.0 * GEAR_KM).contains(&height_km), "{name}: {height_km}");
    }
}

#[test]
fn a_docked_ship_stays_at_its_station_or_else_at_that_stations_planet() {
    let (flight, notice) = resumed(20_008_102, 4);
    assert_eq!((flight.status(), notice.as_str()), (Status::Docked(4), ""));

    let (flight, notice) = resumed(20_091_768, 2);
    let body = &flight.space().system.bodies[flight.pose().body];
    assert_eq!((flight.status(), body.name.as_str()), (Status::Flying, "Struve 2398 b"));
    assert!(notice.contains("Struve 2398 b"), "{notice}");
}

#[test]
fn a_ship_on_an_invented_planet_that_a_real_one_has_replaced_starts_again_at_that_star() {
    let (flight, notice) = resumed(20_015_510, 1);
    assert_eq!((flight.status(), flight.ship().star.number), (Status::Flying, 20_015_510));
    assert!(notice.contains("more is now known of that star"), "{notice}");
    assert_eq!(flight.ship().landings, 1);
}

#[test]
fn a_view_follows_its_body_and_goes_to_the_star_if_that_was_replaced() {
    let log: Log = serde_json::from_str(LOG).unwrap();
    let opened = |name: &str| {
        let mut state = state_at(SOL_SECTOR);
        state.jump_to(&log.views.iter().find(|saved| saved.name == name).unwrap().view);
        (state.viewpoint(), notice(&state))
    };
    for (name, body) in
        [("renamed", "GJ 1 d I"), ("measured", "TRAPPIST-1 e"), ("companion", "GJ 269 B")]
    {
        let (view, notice) = opened(name);
        assert_eq!((view.body.as_deref(), notice.as_str()), (Some(body), ""));
    }
    let (view, notice) = opened("replaced");
    assert_eq!(view.body.as_deref(), Some("Copernicus"));
    assert!(notice.contains("was invented"), "{notice}");
    let moved = MILKY_WAY.find_star("AU Mic").unwrap();
    assert!(DVec3::from(opened("moved").0.focus_ly).distance(moved.position_ly) < 1e-6);

    // A place that is copied now means the real planet.
    let program = Program::new();
    let place = program.text(&split("view copy --at Copernicus_b --date 2027-01-02"));
    assert_eq!(program.text(&["view", "copy", "--at", place.trim()]), place);
}

#[test]
fn names_notes_and_routes_follow_stars_that_moved_were_renamed_or_are_hidden() {
    let program = Program::new();
    program.write("home/galaxies/milky-way/log.json", LOG);
    let flare = program.json(&split("star Flare"));
    assert_eq!(
        [&flare["id"], &flare["own_name"], &flare["note"], &flare["changed"]],
        [&json!("1360,1882,20102409"), &json!("Flare"), &json!("debris disc"), &Value::Null]
    );
    assert_eq!(program.json(&split("star Zeta_Persei"))["note"], "the old Atik");
    assert_eq!(program.json(&split("star Atik"))["note"], Value::Null);
    let hidden = program.json(&split("star Zelerlir_Krogudrus"));
    assert_eq!([&hidden["note"], &hidden["hidden"]], [&json!("hidden"), &json!(true)]);
    assert!(program.warns(&split("star Lich"), "is taken as your name").contains("Vega"));
    for (command, count) in [("bookmark list", 3), ("routes list", 1), ("export --bookmarks", 3)] {
        let entries = program.json_lines(&split(command));
        assert_eq!(entries.len(), count, "{command}");
        assert!(entries.iter().all(|entry| entry["changed"] != true), "{command}");
    }

    program.text(&split("bookmark add AU_Mic --note planets"));
    assert_eq!(program.json_lines(&split("bookmark list")).len(), 3);
    program.text(&split("bookmark remove AU_Mic"));
    assert_eq!(program.json_lines(&split("bookmark list")).len(), 2);
}
