//! `render --view ground`

use glam::Vec2;
use image::RgbImage;

use crate::support::program::{Program, split};

/// The picture, and the names in it.
fn render(options: &str) -> (RgbImage, Vec<String>) {
    let program = Program::new();
    let line = format!("render -o a.png --view ground --size 480x320 --panels none {options}");
    let drawn = program.json(&split(&line));
    let names = drawn["labels"].as_array().unwrap().iter();
    let names = names.map(|label| label["text"].as_str().unwrap().to_owned()).collect();
    (image::open(program.path("a.png")).unwrap().into_rgb8(), names)
}

fn brighter_than(picture: &RgbImage, least: u8) -> usize {
    picture.pixels().filter(|pixel| pixel[1] > least).count()
}

#[test]
fn a_star_and_a_planet_are_drawn_where_the_sky_command_says() {
    let place = "--site=-20,-100 --date 2027-02-13T06:00";
    for seen in Program::new().json_lines(&split(&format!("sky Sirius Jupiter Regulus {place}"))) {
        let [azimuth_deg, altitude_deg] =
            ["azimuth_deg", "altitude_deg"].map(|key| seen[key].as_f64().unwrap());
        // Aimed 1° too low, so it is a quarter of the field above the middle.
        let aim = format!("--heading {azimuth_deg} --pitch {}", 1.0 - altitude_deg);
        let (picture, _) = render(&format!("{place} {aim} --fov 4 --plain --star-budget 0"));
        let white = picture.enumerate_pixels().filter(|(.., pixel)| pixel[1] > 240);
        let near = white.map(|(x, y, _)| Vec2::new(x as f32, y as f32) + 0.5);
        let near: Vec<Vec2> =
            near.filter(|at| at.distance(Vec2::new(240.0, 80.0)) < 20.0).collect();
        let centre = near.iter().sum::<Vec2>() / near.len() as f32;
        // A pixel is 45 arc seconds.
        assert!(centre.distance(Vec2::new(240.0, 80.0)) < 1.0, "{} is at {centre}", seen["name"]);
    }
}

#[test]
fn no_star_too_faint_for_the_eye_rivals_a_constellations() {
    // Sculptor has the south galactic pole, where a camera makes most of the far stars.
    let view = "--site=-30,-100 --date 2027-10-01T07:00 --look-at Sculptor --fov 30 --plain";
    let [bare, full] = [0, 500_000].map(|most| render(&format!("{view} --star-budget {most}")).0);
    let gains = || bare.iter().zip(full.iter()).map(|(&bare, &full)| full.saturating_sub(bare));
    assert!(gains().filter(|&gain| gain > 10).count() > 300, "there are far stars");
    assert!(gains().max() < Some(110), "{:?}", gains().max());
    assert!(brighter_than(&bare, 220) > 20);
}

#[test]
fn a_telescope_shows_jupiters_four_moons() {
    let (_, names) = render("--site 20,0 --date 2027-02-13T00:00 --look-at Jupiter --fov 0.25");
    for name in ["Jupiter", "Io", "Europa", "Ganymede", "Callisto"] {
        assert!(names.iter().any(|own| own == name), "{name} is not in {names:?}");
    }
}

#[test]
fn a_feature_that_is_as_long_as_it_is_far_is_named() {
    let (_, names) = render("--body Mars --site=-10,-70 --height 3000 --pitch 90 --sun 35");
    assert!(names.iter().any(|name| name == "Valles Marineris"), "{names:?}");
}

#[test]
fn venus_is_half_lit_at_its_greatest_elongation() {
    // It is then 24.4 arc seconds across. The Moon has no air to brighten the picture.
    let view = "--body Moon --date 2026-08-15 --look-at Venus --fov 0.02 --plain --site 0,0";
    let (picture, _) = render(&format!("{view} --height 100000"));
    let radius_px = 320.0 * 12.2 / 72.0;
    let lit = brighter_than(&picture, 60) as f64 / (std::f64::consts::PI * radius_px * radius_px);
    assert!((0.4..0.56).contains(&lit), "{lit}");
}

#[test]
fn sol_is_pointed_out_from_a_planet_of_tau_ceti() {
    // Sol is far from that system's poles, so it is up from one of two opposite sites.
    let has_sol = |site| {
        let program = Program::new();
        let line = format!(
            "render -o a.png --json --size 200x160 --panels none --view ground --at Tau_Ceti \
             --site {site} --date 2030-01-01 --look-at Sol"
        );
        let output = program.command(&split(&line)).output().unwrap();
        let is_up = !String::from_utf8_lossy(&output.stderr).contains("below the horizon");
        assert_eq!(String::from_utf8_lossy(&output.stdout).contains("\"Sol\""), is_up);
        is_up
    };
    assert_ne!(has_sol("30,0"), has_sol("-30,180"));
}

#[test]
fn a_bad_site_or_name_gets_its_cause() {
    let program = Program::new();
    for (options, cause) in [
        ("--view ground --site 91,0", "latitude"),
        ("--view ground --site 12", "LATITUDE,LONGITUDE"),
        ("--view ground --site Olympus_Mons", "it is on Mars"),
        ("--view ground --body Jupiter", "Jupiter has no ground"),
        ("--view ground --height -1", "height"),
        ("--view ground --sun 91", "altitude"),
        ("--view ground --heading nan", "heading"),
        ("--view ground --look-at Jupitre", "Jupiter"),
        ("--view ground --look-at Earth", "stands on"),
        ("--view ground --look-at Vega --pitch 3", "leave out"),
        ("--view ground --distance 5", "--height"),
        ("--look-at Vega", "--view ground"),
        ("--site 1,2", "--view ground"),
        ("--view cockpit --sun 10", "--site"),
    ] {
        program.refuses(&split(&format!("render -o a.png {options}")), cause);
    }
}

/// `tests/fixtures/ground` is as it was first written, and must never be rewritten.
const PLACE: &str = include_str!("../../fixtures/ground/place.txt");
const SETTINGS: &str = include_str!("../../fixtures/ground/settings.json");

#[test]
fn a_stored_site_and_a_place_copied_on_the_ground_still_open() {
    let program = Program::new();
    program.write("home/settings.json", SETTINGS);
    let picture = |options: &[&str]| {
        program.text(&[&split("render -o a.png --size 96x64 --panels none"), options].concat());
        image::open(program.path("a.png")).unwrap().into_rgb8()
    };
    let view =
        "--view ground --date 2027-07-01T08:00 --heading 13.68995 --pitch -23.67553 --fov 45";
    let own = picture(&split(view));
    assert!(own == picture(&split(&format!("{view} --site=-33.9,151.2"))));
    let copied = picture(&["--at", PLACE.trim()]);
    assert!(own.iter().zip(copied.iter()).all(|(a, b)| a.abs_diff(*b) <= 8));
    let damaged = PLACE.trim().replace("site=-33.9", "site=-133.9");
    program.refuses(&["render", "-o", "a.png", "--at", &damaged], "damaged");
}
