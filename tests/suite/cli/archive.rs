use image::GrayImage;
use serde_json::{Value, json};

use crate::support::program::{Program, split};

fn run(program: &Program, lines: &[&str]) {
    lines.iter().for_each(|line| _ = program.text(&split(line)));
}

fn column(program: &Program, line: &str, key: &str) -> Vec<Value> {
    program.json_lines(&split(line)).iter().map(|entry| entry[key].clone()).collect()
}

fn saved(program: &Program) -> Vec<u8> {
    program.text(&["logbook", "save", "all.json"]);
    std::fs::read(program.path("all.json")).unwrap()
}

#[test]
fn a_logbook_arrives_whole_with_its_galaxies_and_no_picture() {
    let (sender, receiver) = (Program::new(), Program::new());
    GrayImage::from_raw(3, 1, vec![40, 50, 60]).unwrap().save(sender.path("Süd.png")).unwrap();
    run(
        &sender,
        &["bookmark add 1,0,5 --galaxy Süd.png --note <b>é", "route Sol Vega --jump 10 --save run"],
    );
    receiver.write("in.json", [&b"\xef\xbb\xbf"[..], &saved(&sender)].concat());
    run(&receiver, &["logbook load in.json"]);
    for line in ["bookmark list --galaxy Süd", "star 2,0,9 --galaxy Süd", "routes show run"] {
        assert_eq!(receiver.json(&split(line)), sender.json(&split(line)), "{line}");
    }
}

#[test]
fn loading_loses_nothing_of_either_log_and_loading_again_changes_nothing() {
    let (theirs, ours) = (Program::new(), Program::new());
    run(&theirs, &["bookmark add Vega --note theirs", "bookmark add Rigel", "name add Vega Harp"]);
    run(&theirs, &["name add Deneb Haven", "view add Best --at Saturn"]);
    run(&ours, &["bookmark add Vega --note ours", "name add Vega Lyre", "name add Altair Haven"]);
    run(&ours, &["view add Best --at Mars"]);
    ours.write("in.json", saved(&theirs));
    run(&ours, &["logbook load in.json"]);

    let notes = ["ours\n\ntheirs\n\nAlso named Harp", "", "Also named Haven"];
    assert_eq!(column(&ours, "bookmark list", "note"), notes);
    assert_eq!(column(&ours, "name list", "own_name"), ["Lyre", "Haven"]);
    assert_eq!(column(&ours, "view list", "name"), ["Best", "Best 2"]);
    let once = saved(&ours);
    run(&ours, &["logbook load in.json"]);
    assert_eq!(saved(&ours), once);
}

#[test]
fn a_file_that_is_not_wholly_a_logbook_changes_nothing() {
    let program = Program::new();
    let scores = json!({ "text": r#"{"format":1,"best_scores":{"pong":3},"recent_disks":[]}"# });
    let with = |name: &str, text: &str| {
        json!({ "format": 1, "logbook": { "scores.json": scores, name: { "text": text } } })
            .to_string()
    };
    for (file, cause) in [
        ("{}".to_owned(), "missing field"),
        (json!({ "format": 2 }).to_string(), "newer"),
        (with("settings.json", r#"{"format":9}"#), "settings.json: it is from a newer"),
        (with("settings.json", "{"), "settings.json"),
        (with("galaxies/../log.json", r#"{"format":1}"#), "no part of a logbook"),
    ] {
        program.write("in.json", file);
        program.refuses(&["logbook", "load", "in.json"], cause);
        assert!(!program.path("home").exists());
    }
}

/// `tests/fixtures/archive-1.json` is as format 1 wrote it, and must never be rewritten.
#[test]
fn an_archive_of_format_1_opens_whole() {
    let program = Program::new();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/archive-1.json");
    program.text(&["logbook", "load", fixture]);
    assert_eq!(column(&program, "bookmark list", "note"), ["Blue & bright"]);
    assert_eq!(column(&program, "bookmark list --galaxy reach", "id"), ["1,0,5"]);
    assert_eq!(column(&program, "view list", "name"), ["Rings"]);
}

#[test]
fn the_sites_links_are_places() {
    let program = Program::new();
    let place = |at: &str| program.text(&["view", "copy", "--at", at]);
    let vega = place("Vega");
    assert_eq!(place(&format!("https://example.org/map/#{}", vega.trim())), vega);
    assert_eq!(place("http://localhost:8080/#Tau%20Ceti"), place("Tau Ceti"));
}
