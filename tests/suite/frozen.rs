//! What the release made, which every later one must make too. `tests/fixtures/generator-1` was
//! written by the release, and is never rewritten.

use std::fmt::Write;
use std::io::Cursor;

use glam::DVec3;
use tauceti::galaxy::{Galaxy, Picture, Settings, Star, milky_way};
use tauceti::system::{Date, System, Terrain};

use crate::support::program::Program;
use crate::support::{MILKY_WAY, SPIRAL_PICTURE};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/generator-1");
const DATE: Date = Date::from_days_since_j2000(9876.543);
const SITES: [DVec3; 3] =
    [DVec3::new(0.36, 0.48, 0.8), DVec3::new(-0.8, 0.6, 0.0), DVec3::new(0.0, -0.28, -0.96)];

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/{name}")).unwrap().replace("\r\n", "\n")
}

/// Every number is written in full, so equal text means equal bits.
fn describe_star(galaxy: &Galaxy, star: &Star) -> String {
    let physique = star.physique();
    format!(
        "{}|{}|{:?}|{}|{}|{:?}|{:?}\n",
        star.id,
        galaxy.name(star),
        star.position_ly.to_array(),
        star.kind,
        physique.class,
        star.abs_mag(),
        [physique.temperature_k, physique.mass_suns, physique.radius_suns],
    )
}

fn describe_system(galaxy: &Galaxy, star: &Star) -> String {
    let system = System::of(galaxy, star);
    let mut text = format!("{}|{:?}\n", star.id, system.to_galaxy.to_array());
    for body in &system.bodies {
        let heights_km =
            Terrain::of(body).map(|terrain| SITES.map(|site| terrain.at(site, 0.0).height_km));
        writeln!(
            text,
            "  {}|{}|{:?}|{:?}|{:?}|{:?}|{:?}|{:?}|{heights_km:?}",
            body.name,
            body.type_name(),
            body.parent,
            [body.mass_kg, body.radius_km, body.roundness, body.temperature_k],
            body.offset_km(DATE).to_array(),
            body.orientation(DATE).to_array(),
            body.atmosphere.map(|air| (air.gases, air.pressure_bar)),
            body.rings.as_ref().map(|rings| [rings.inner_km, rings.outer_km]),
        )
        .unwrap();
    }
    for belt in &system.belts {
        writeln!(text, "  {}|{:?}", belt.name, [belt.inner_km, belt.outer_km]).unwrap();
    }
    text
}

/// Each line that is not indented starts with a star's id.
fn assert_as_pinned(name: &str, galaxy: &Galaxy, describe: fn(&Galaxy, &Star) -> String) {
    let pinned = fixture(name);
    let ids = pinned.lines().filter(|line| !line.starts_with(' '));
    let stars = ids.map(|line| galaxy.find_star(line.split('|').next().unwrap()).unwrap());
    let made: String = stars.map(|star| describe(galaxy, &star)).collect();
    assert!(pinned.lines().count() >= 100, "{name}");
    made.lines().zip(pinned.lines()).for_each(|(made, pinned)| assert_eq!(made, pinned, "{name}"));
    assert_eq!(made.len(), pinned.len(), "{name}");
}

fn galaxy_of(picture: &str, settings: Settings) -> Galaxy {
    let picture = Picture::decode(Cursor::new(std::fs::read(picture).unwrap())).unwrap();
    Galaxy::new(picture.densities(), &settings).unwrap()
}

fn galaxies() -> [(&'static str, Galaxy); 4] {
    let usual = Settings::default();
    let campaign = Settings { seed: 7, width_ly: Some(200.0), stars: Some(500.0), ..usual };
    [
        ("milky-way", MILKY_WAY.clone()),
        ("milky-way-seed-4", milky_way::galaxy(&Settings { seed: 4, ..usual }).unwrap()),
        ("sketch", galaxy_of(&format!("{FIXTURES}/sketch.png"), campaign)),
        ("photograph", galaxy_of(SPIRAL_PICTURE, usual)),
    ]
}

#[test]
fn invented_stars_systems_and_ground_are_the_releases() {
    for (name, galaxy) in galaxies() {
        assert_as_pinned(&format!("{name}.stars.txt"), &galaxy, describe_star);
        assert_as_pinned(&format!("{name}.systems.txt"), &galaxy, describe_system);
    }
}

#[test]
fn real_stars_keep_their_numbers_and_their_ids_still_answer() {
    for line in fixture("real-stars.txt").lines() {
        let (id, name) = line.split_once('|').unwrap();
        let star = MILKY_WAY.find_star(id).unwrap();
        assert_eq!(star.id.number.to_string(), id.rsplit(',').next().unwrap());
        assert_eq!(MILKY_WAY.find_star(name), Ok(star));
    }
}

#[test]
fn the_releases_copied_places_open_on_the_same_view() {
    let program = Program::new();
    program.write("sketch.png", std::fs::read(format!("{FIXTURES}/sketch.png")).unwrap());
    program.write("milky_way.jpg", std::fs::read(SPIRAL_PICTURE).unwrap());
    for place in fixture("places.txt").lines() {
        let picture =
            place.strip_prefix("tauceti:picture=").and_then(|rest| rest.split('/').next());
        let picture = picture.map(|name| name.replace("%5F", "_"));
        let mut arguments = vec!["view", "copy", "--at", place];
        arguments.extend(picture.iter().flat_map(|picture| ["--galaxy", picture]));
        let again = program.text(&arguments);
        assert_eq!(again.trim(), place);
    }
}

/// The real stars' planets are invented from the seed, so each seed's print covers other systems.
#[test]
fn the_releases_places_in_other_milky_ways_open_in_those_alone() {
    let copied_in_the_release = [
        ("seed=1", "f921a8a7acf05020"),
        ("seed=77/width=136010/thickness=300", "43ca7c47d29439fe"),
        ("seed=18446744073709551615/stars=1000000", "80fe2e43407654d5"),
        ("thickness=9000/stars=300000000000", "0c3bc5c680ef9bb4"),
    ];
    let place = |options: &str, print: &str| {
        let view = "at=68025,0,94125/distance=40/yaw=20/pitch=28";
        format!("tauceti:galaxy=Milky-Way/{options}/{view}/print={print}")
    };
    let program = Program::new();
    for (options, print) in copied_in_the_release {
        let again = program.text(&["view", "copy", "--at", &place(options, print)]);
        assert!(again.contains(options) && again.trim().ends_with(print), "{again}");
        program.refuses(&["view", "copy", "--at", &place("seed=2", print)], "has been altered");
    }
}
