use std::path::Path;
use std::process::Command;

use image::RgbImage;
use serde_json::{Value, json};

use crate::support::program::{Program, split};
use crate::support::snapshot::changed_pixels;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
const SMALL: &str = "--size 160x90 --star-budget 20000";

fn with_trip() -> Program {
    let program = Program::new();
    for stop in [
        "--at Saturn --date 2031-01-01 --plain --no-grid --seconds 1",
        "--at Vega --caption <b>Vega</b>_\"é\" --flight 2s --seconds 0.5",
    ] {
        program.text(&split(&format!("tour add trip {stop}")));
    }
    program
}

fn captions(program: &Program, tour: &str) -> Vec<Value> {
    program.json_lines(&["tour", "show", tour]).iter().map(|stop| stop["caption"].clone()).collect()
}

fn frames(folder: &Path) -> Vec<RgbImage> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| image::open(path).unwrap().into_rgb8()).collect()
}

fn mean(picture: &RgbImage) -> f64 {
    picture.iter().map(|&level| f64::from(level)).sum::<f64>() / picture.len() as f64
}

#[test]
fn a_tour_is_built_reordered_and_removed() {
    let program = with_trip();
    assert_eq!(
        program.json(&split("tour list")),
        json!({ "name": "trip", "stops": 2, "seconds": 3.5, "changed": false })
    );
    program.text(&split("tour add TRIP --body Moon --site 0.67,23.47 --sun 20 --caption third"));
    program.text(&split("tour move trip 3 1"));
    assert_eq!(captions(&program, "Trip"), ["third", "", "<b>Vega</b> \"é\""]);
    program.text(&split("tour remove trip --stop 2"));
    assert_eq!(captions(&program, "trip"), ["third", "<b>Vega</b> \"é\""]);

    program.refuses(&split("tour remove trip --stop 3"), "there is no stop 3");
    program.refuses(&split("tour add trip --seconds -1"), "out of range");
    program.refuses(&split("tour play trap"), "there is no tour");
    program.text(&split("tour remove trip"));
    assert!(program.json_lines(&split("tour list")).is_empty());
}

#[test]
fn a_tour_travels_as_a_link_a_file_or_in_a_saved_logbook_and_arrives_once() {
    let giver = with_trip();
    let (link, stops) =
        (giver.text(&split("tour share trip")), giver.json_lines(&split("tour show trip")));
    giver.text(&split("tour share trip -o trip.tour"));
    giver.text(&split("logbook save all.json"));
    let text = std::fs::read_to_string(giver.path("trip.tour")).unwrap().replace('\n', "\r\n");
    let as_notepad_saves: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    giver.write("wide.tour", as_notepad_saves);

    let path = |name| giver.path(name).display().to_string();
    let (address, file, wide, all) = (
        format!("https://example.org/#{link}"),
        path("trip.tour"),
        path("wide.tour"),
        path("all.json"),
    );
    for arguments in [
        ["tour", "import", &link],
        ["tour", "import", &address],
        ["tour", "import", &file],
        ["tour", "import", &wide],
        ["logbook", "load", &all],
    ] {
        let taker = Program::new();
        (0..2).for_each(|_| _ = taker.text(&arguments));
        assert_eq!(taker.json(&split("tour list"))["stops"], 2);
        assert_eq!(taker.json_lines(&split("tour show trip")), stops, "{arguments:?}");
    }
    giver.text(&split("tour remove trip --stop 1"));
    assert_eq!(giver.json(&["tour", "import", &link])["name"], "trip 2");
    giver.refuses(&["tour", "import", &link.replacen("tour=eN", "tour=AA", 1)], "damaged at tour=");
    giver.write("slip.tour", text.replace("seconds = 0.5", "secs = 0.5"));
    giver.refuses(&split("tour import slip.tour"), "unknown field `secs`");
}

#[test]
fn tours_and_discoveries_that_were_stored_still_open() {
    let (program, read) = (Program::new(), |name| {
        std::fs::read_to_string(format!("{FIXTURES}/tours/{name}")).unwrap()
    });
    program.write("home/galaxies/milky-way/log.json", read("log.json"));
    program.write("moon.tour", read("moon.tour"));
    for tour in ["To the Moon", "moon.tour", &read("link.txt")] {
        assert_eq!(captions(&program, tour), ["Home", "One small step"], "{tour}");
    }
    let found = program.json_lines(&["discoveries"]);
    let summary: Vec<_> =
        found.iter().map(|it| json!([it["feat"], it["name"], it["first"]])).collect();
    assert_eq!(summary, [json!(["reached", "Moon", true]), json!(["landed", "Moon", true])]);
}

#[test]
fn a_stop_at_a_secret_place_is_kept_from_the_players() {
    let program = with_trip();
    program.write(
        "lair.toml",
        "[[star]]\nname = 'Xyzzy'\nposition_ly = [68030.0, 0.0, 94120.0]\nsecret = true",
    );
    program.text(&split("atlas import lair.toml"));
    program.text(&split("tour add trip --at Xyzzy --caption Xyzzy --secrets"));
    assert_eq!(program.json(&split("tour list --secrets"))["stops"], 3);
    assert_eq!(program.json(&split("tour list"))["stops"], 2);
    let link = program.warns(&split("tour share trip"), "left out 1 stop");
    assert_eq!(captions(&Program::new(), &link).len(), 2);
    program.refuses(&split("tour remove trip"), "--secrets");

    for stop in ["--body Earth --site 0,0 --look-at Xyzzy --date 2027-01-04T06:00", "--at Xyzzy"] {
        program.text(&split(&format!("tour add trip {stop} --secrets")));
    }
    let place = program.text(&split("view copy --at Xyzzy --secrets"));
    let unselected: Vec<_> =
        place.trim().split('/').filter(|it| !it.starts_with("star=")).collect();
    program.text(&["tour", "add", "trip", "--secrets", "--at", &unselected.join("/")]);
    assert_eq!(program.json(&split("tour list --secrets"))["stops"], 6);
    assert_eq!(program.json(&split("tour list"))["stops"], 2);
    program.text(&split("tour add lair --at Vega"));
    program.text(&split("tour add lair --at Xyzzy --secrets"));
    program.text(&split("tour share lair --secrets -o lair.tour"));
    let link = program.warns(&split("tour share lair.tour"), "left out 1 stop");
    assert_eq!(
        (captions(&Program::new(), &link).len(), captions(&program, "lair.tour").len()),
        (1, 1)
    );
}

#[test]
fn half_a_year_at_one_site_does_not_flash_day_and_night() {
    let program = Program::new();
    for date in ["2027-06-21T10:00", "2027-12-21T10:00"] {
        let stop = "--body Earth --site Luxor --heading 180 --plain --seconds 0 --flight 6";
        program.text(&split(&format!("tour add year {stop} --date {date}")));
    }
    program.text(&split("render --tour year -o film --size 64x36 --star-budget 0 --fps 8 --draft"));
    let means: Vec<f64> = frames(&program.path("film")).iter().map(mean).collect();
    let is_flash = |[a, b, c]: &[f64; 3]| (b - a).min(b - c).max((a - b).min(c - b)) > 60.0;
    assert!(means.array_windows().filter(|three| is_flash(three)).count() < 3, "{means:.0?}");
}

#[test]
fn a_film_repeats_exactly_and_its_stops_are_the_still_pictures() {
    let program = with_trip();
    let film = |folder: &str, options: &str| {
        program.text(&split(&format!("render --tour trip -o {folder} {SMALL} {options}")));
        frames(&program.path(folder))
    };
    let first = film("a", "--fps 2");
    assert_eq!(first.len(), 7);
    assert!(first == film("b", "--fps 2"));
    program.text(&split(&format!(
        "render --at Saturn --date 2031-01-01 --plain --no-grid --panels none -o still.png {SMALL}"
    )));
    let still = image::open(program.path("still.png")).unwrap().into_rgb8();
    assert_eq!([&first[0], &first[1]].map(|frame| changed_pixels(frame, &still)), [0; 2]);
    assert!(changed_pixels(&first[6], &still) > 1000);
    assert_eq!(film("a", "--fps 1 --draft").len(), 4, "the longer film's last frames are gone");
}

#[test]
fn a_descent_in_a_film_has_no_dark_frame() {
    let program = Program::new();
    for stop in ["", "--site 25,10 --height 200 --pitch 90 --flight 3"] {
        let line = format!(
            "tour add down --body Earth --date 2027-06-21T11:00 --plain --seconds 0 {stop}"
        );
        program.text(&split(line.trim()));
    }
    program
        .text(&split("render --tour down -o film --size 96x54 --star-budget 0 --fps 12 --draft"));
    let means: Vec<f64> = frames(&program.path("film")).iter().map(mean).collect();
    assert!(means.array_windows().all(|[before, after]| *after > 0.8 * before), "{means:.0?}");
}

#[test]
fn a_film_is_an_mp4_with_ffmpeg_and_frames_with_none() {
    let program = with_trip();
    let arguments = split("render --tour trip -o trip.mp4 --size 161x91 --fps 4 --draft");
    program.text(&arguments);
    let mut probe = Command::new("ffprobe");
    probe.args("-v error -count_frames -show_entries stream=width,height,nb_read_frames,duration -of csv=p=0".split(' '));
    assert_eq!(
        String::from_utf8(probe.arg(program.path("trip.mp4")).output().unwrap().stdout)
            .unwrap()
            .trim(),
        "162,92,3.500000,14"
    );

    let without = program.command(&arguments).env("PATH", "").output().unwrap();
    assert!(
        without.status.success()
            && String::from_utf8_lossy(&without.stderr).contains("ffmpeg is not installed")
    );
    assert_eq!(frames(&program.path("trip")).len(), 14);
    program.refuses(&split("render --tour trip -o trip.gif"), "FILE.mp4");
    program.refuses(&split("render --tour trip -o none/trip.mp4"), "cannot write");
    program.refuses(&split("render --tour trip -o a --fps 0"), "0.01 to 240");
}

#[test]
fn the_whole_sky_has_the_sun_at_its_azimuth_and_altitude() {
    let (program, place) = (Program::new(), "--site 0.67,23.47 --date 1969-07-24T03:00");
    let sun = program.json(&split(&format!("sky Sol --from Moon {place}")));
    let line = format!(
        "render --view ground --body Moon {place} --heading 30 --pitch 20 --projection equirect --size 720x360 --exposure -6 --star-budget 0 -o sky.png"
    );
    program.text(&split(&line));
    let sky =
        image::imageops::blur(&image::open(program.path("sky.png")).unwrap().into_luma8(), 2.0);
    let (x, y, _) = sky.enumerate_pixels().max_by_key(|(.., pixel)| pixel[0]).unwrap();
    let found = [30.0 + f64::from(x) / 2.0 - 180.0, 90.0 - f64::from(y) / 2.0];
    for (found, field) in found.into_iter().zip(["azimuth_deg", "altitude_deg"]) {
        assert!((found - sun[field].as_f64().unwrap()).abs() < 2.0, "{found} against {sun}");
    }
}

#[test]
fn a_skybox_has_the_planet_ahead_and_neither_that_nor_the_sun_shows_the_cube() {
    let program = Program::new();
    program.text(&split("render --body Earth --date 2027-06-21 --yaw 0 --pitch 0 --projection equirect --size 512x256 --star-budget 0 -o sky.png"));
    let sky = image::open(program.path("sky.png")).unwrap().into_rgb8();
    let [earth, milky_way_beside_it, corner_of_suns_face, beyond_it] =
        [(248, 120), (208, 80), (44, 172), (80, 172)]
            .map(|(x, y)| mean(&image::imageops::crop_imm(&sky, x, y, 16, 16).to_image()));
    assert!(earth > 100.0 && milky_way_beside_it > 60.0);
    assert!(corner_of_suns_face < beyond_it + 12.0);
}

#[test]
fn a_roll_turns_the_picture_clockwise() {
    let program = Program::new();
    let [level, rolled] = [0, 90].map(|roll| {
        let line = format!("render --at Saturn --date 2031-01-01 --plain --panels none --size 128x128 --star-budget 0 --roll {roll} -o a.png");
        program.text(&split(&line));
        image::open(program.path("a.png")).unwrap().into_rgb8()
    });
    assert!(
        changed_pixels(&image::imageops::rotate90(&level), &rolled) < 50
            && changed_pixels(&level, &rolled) > 1000
    );
}

#[test]
fn no_kept_or_copied_view_gives_the_users_own_site_away() {
    let program = Program::new();
    let settings = r#"{"format": 1, "site_deg": [12.345, 67.891]}"#;
    program.write("home/settings.json", settings);
    let view = "--body Earth --date 2027-06-21 --sun 10";
    program.text(&split(&format!("tour add trip {view}")));
    let commands =
        [&format!("view copy {view}"), &format!("view add dusk {view}"), "tour show trip --json"];
    for shared in commands.map(|command| program.text(&split(command))) {
        assert!(shared.contains("51.478") && !shared.contains("12.345"), "{shared}");
    }
}
