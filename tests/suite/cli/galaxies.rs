use image::GrayImage;
use serde_json::{Value, json};

use crate::support::program::Program;

/// Three sectors in a row.
fn paint(program: &Program, name: &str, levels: [u8; 3]) {
    GrayImage::from_raw(3, 1, levels.into()).unwrap().save(program.path(name)).unwrap();
}

fn bookmarks(program: &Program, galaxy: &str) -> Vec<Value> {
    program.json_lines(&["bookmark", "list", "--galaxy", galaxy])
}

#[test]
fn a_galaxy_reopens_by_name_or_by_its_picture_wherever_that_has_gone() {
    let program = Program::new();
    paint(&program, "Süd.png", [40, 50, 60]);
    let star = program.json(&["star", "1,0,5", "--galaxy", "Süd.png", "--seed", "3"]);
    assert!(!program.path("home").exists());
    program.text(&["bookmark", "add", "1,0,5", "--galaxy", "Süd.png", "--seed", "3"]);

    std::fs::rename(program.path("Süd.png"), program.path("moved.png")).unwrap();
    assert_eq!(
        program.json(&["bookmark", "list", "--galaxy", "moved.png", "--seed", "3"])["id"],
        "1,0,5"
    );
    assert!(bookmarks(&program, "moved.png").is_empty());
    std::fs::remove_file(program.path("moved.png")).unwrap();
    assert_eq!(bookmarks(&program, "sud")[0]["position_ly"], star["position_ly"]);
    program.text(&["render", "-o", "a.png", "--size", "64x64", "--galaxy", "SÜD"]);
    program.refuses(&["info", "--galaxy", "Süd", "--seed", "4"], "other options");

    paint(&program, "Süd.bmp", [9, 9, 9]);
    assert_eq!(program.text(&["galaxy", "add", "--galaxy", "Süd.bmp"]), "Kept as \"Süd 2\"\n");
    program.refuses(&["galaxy", "rename", "Süd 2", "süd"], "another galaxy");
    program.text(&["galaxy", "rename", "Süd", "Nord"]);
    assert_eq!(bookmarks(&program, "Nord").len(), 1);
}

#[test]
fn repainting_carries_the_log_over_and_marks_only_what_changed() {
    let program = Program::new();
    paint(&program, "map.png", [40, 50, 60]);
    let run = |arguments: &[&str]| program.text(&[arguments, &["--galaxy", "map.png"]].concat());
    ["0,0,5", "1,0,5", "2,0,5"]
        .into_iter()
        .for_each(|id| _ = run(&["bookmark", "add", id, "--note", id]));
    run(&["route", "0,0,5", "1,0,5", "--jump", "20", "--save", "east"]);
    let before = bookmarks(&program, "map.png");

    paint(&program, "map.png", [40, 90, 0]);
    let after = bookmarks(&program, "map.png");
    assert_eq!(after[0], before[0]);
    let marks = |star: &Value| json!([star["note"], star["changed"], star["missing"]]);
    assert_eq!(
        [marks(&after[1]), marks(&after[2])],
        [json!(["1,0,5", true, null]), json!(["2,0,5", true, true])]
    );
    program.refuses(&["routes", "show", "east", "--galaxy", "map"], "repainted");

    paint(&program, "map.png", [40, 50, 60]);
    assert_eq!(bookmarks(&program, "map.png"), before);
    paint(&program, "map.png", [40, 50, 0]);
    run(&["bookmark", "remove", before[2]["name"].as_str().unwrap()]);
    assert_eq!(bookmarks(&program, "map"), before[..2]);
}

/// Changing what was kept stands in for a decoder that now reads the file otherwise.
#[test]
fn a_kept_picture_is_not_decoded_again() {
    let program = Program::new();
    paint(&program, "map.jpg", [40, 50, 60]);
    program.text(&["galaxy", "add", "--galaxy", "map.jpg"]);
    let files = walkdir::WalkDir::new(program.path("home"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let kept = { files }.find(|path| path.ends_with("densities.png")).unwrap();
    let mut densities = image::open(&kept).unwrap().into_rgba8();
    densities.put_pixel(1, 0, [0; 4].into());
    densities.save(kept).unwrap();
    assert_eq!(program.json(&["sector", "1", "0", "--galaxy", "map.jpg"])["count"], 0);
}

#[test]
fn another_picture_at_a_path_that_a_galaxy_has_left_gets_a_log_of_its_own() {
    let program = Program::new();
    paint(&program, "download.png", [40, 50, 60]);
    program.text(&["bookmark", "add", "1,0,5", "--note", "first", "--galaxy", "download.png"]);
    std::fs::rename(program.path("download.png"), program.path("mine.png")).unwrap();
    let before = bookmarks(&program, "mine.png");
    paint(&program, "download.png", [90, 90, 90]);
    program.text(&["bookmark", "add", "1,0,5", "--note", "second", "--galaxy", "download.png"]);
    assert_eq!(bookmarks(&program, "mine.png"), before);
}

#[test]
fn neither_an_old_place_nor_a_damaged_card_parts_a_galaxy_from_its_latest_painting() {
    let program = Program::new();
    paint(&program, "map.png", [40, 50, 60]);
    program.text(&["bookmark", "add", "1,0,5", "--galaxy", "map.png"]);
    let place = program.text(&["view", "copy", "--galaxy", "map.png"]);
    paint(&program, "map.png", [40, 0, 60]);
    let repainted = bookmarks(&program, "map.png");
    program.text(&["view", "add", "old", "--at", &place]);
    assert_eq!(bookmarks(&program, "map"), repainted);

    let folder = program.json(&["galaxy", "list"])["folder"].as_str().unwrap().to_owned();
    program.write(&format!("{folder}/galaxy.json"), "{");
    let output =
        program.command(&["export", "--bookmarks", "--galaxy", "map.png"]).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.contains("damaged") && warnings.contains("1 of those are gone"), "{warnings}");
    assert_eq!(bookmarks(&program, "map.png"), repainted);
}

#[test]
fn with_a_fixed_total_a_repainting_marks_no_sector_whose_stars_stay() {
    let program = Program::new();
    let with = |arguments: &[&'static str]| {
        [arguments, &["--galaxy", "map.png", "--stars", "30"]].concat()
    };
    paint(&program, "map.png", [100, 100, 10]);
    let stars = program.json(&with(&["sector", "0", "0", "--all"]));
    program.text(&with(&["name", "add", "0,0,1", "Capital"]));
    let is_marked = || program.json(&with(&["name", "list"]))["changed"] == true;
    let is_warned = || !program.run_with_input(&with(&["star", "Capital"]), b"").stderr.is_empty();

    paint(&program, "map.png", [100, 100, 11]);
    assert_eq!(
        program.json(&with(&["sector", "0", "0", "--all"]))["stars"][0]["position_ly"],
        stars["stars"][0]["position_ly"]
    );
    assert!(!is_marked() && !is_warned());
    paint(&program, "map.png", [100, 100, 150]);
    assert!(is_marked() && is_warned());
}
