use std::process::Stdio;

use serde_json::{Value, json};
use tauceti::app::{self, Opened};
use tauceti::logbook::{GalaxySource, Logbook};

use crate::support::program::{Program, assert_refusal};

const LOG: &str = "home/galaxies/milky-way/log.json";

fn fields(lines: &[Value], keys: &[&str]) -> Value {
    lines.iter().map(|line| keys.iter().map(|key| line[key].clone()).collect::<Value>()).collect()
}

#[test]
fn bookmarks_and_names_are_kept_per_galaxy_and_found_as_typed() {
    let program = Program::new();
    let note = "二行\r\nשלום \u{1b}[31m 🙂 ";
    program.text(&["bookmark", "add", "τ", "Cet", "--note", note]);
    program.text(&["bookmark", "add", "Tau Ceti"]);
    program.text(&["name", "add", "tau", "ceti", "Zoë’s", "Rest"]);
    assert_eq!(
        fields(&program.json_lines(&["bookmark", "list"]), &["name", "own_name", "note"]),
        json!([["Tau Ceti", "Zoë’s Rest", note]])
    );
    assert!(!program.text(&["bookmark", "list"]).trim_end().contains(char::is_control));
    assert_eq!(program.json(&["star", "zoe's rest"])["name"], "Tau Ceti");
    assert!(program.json_lines(&["bookmark", "--seed", "1", "list"]).is_empty());

    program.refuses(&["name", "add", "Vega", "ZOË’S REST"], "already your name for Tau Ceti");
    program.refuses(&["name", "add", "Vega", "Sirius"], "already means");
    program.refuses(&["bookmark", "remove", "Vega"], "no bookmark");
    program.text(&["bookmark", "remove", "Zoë’s Rest"]);
    assert!(program.json_lines(&["bookmark", "list"]).is_empty());
}

#[test]
fn twenty_processes_write_at_once_while_others_are_killed_and_nothing_is_lost() {
    let program = Program::new();
    image::GrayImage::from_pixel(8, 8, [90].into()).save(program.path("grey.png")).unwrap();
    let note = "long enough to be caught half written ".repeat(2000);
    let add = |number: u32| {
        let mut command = program.command(&[
            "bookmark",
            "add",
            &format!("1,1,{number}"),
            "--note",
            &note,
            "--galaxy",
            "grey.png",
        ]);
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    let writers: Vec<_> = (0..20).map(add).collect();
    for round in 0..40 {
        let mut doomed = add(100 + round);
        std::thread::sleep(std::time::Duration::from_millis(round.into()));
        doomed.kill().unwrap();
        doomed.wait().unwrap();
    }
    writers.into_iter().for_each(|mut writer| assert!(writer.wait().unwrap().success()));

    let kept = program.json_lines(&["bookmark", "list", "--galaxy", "grey"]);
    assert!((0..20).all(|number| kept.iter().any(|star| star["id"] == format!("1,1,{number}"))));
    assert!(kept.iter().all(|star| star["note"] == note));
    assert_eq!(program.json_lines(&["galaxy", "list"]).len(), 1);
}

#[test]
fn a_damaged_or_deleted_log_comes_back_from_its_spare() {
    let program = Program::new();
    program.text(&["bookmark", "add", "Vega", "--note", "precious"]);
    // The first release kept no spare.
    std::fs::remove_file(program.path(&LOG.replace(".json", ".spare.json"))).unwrap();
    let listed = program.text(&["bookmark", "list"]);
    program.write(LOG, "\0\0\0");
    assert_eq!(program.warns(&["bookmark", "list"], "log.json.damaged-1"), listed);
    assert_eq!(program.text(&["bookmark", "list"]), listed);
    std::fs::remove_file(program.path(LOG)).unwrap();
    program.warns(&["bookmark", "add", "Sirius"], "restored");
    assert_eq!(program.json_lines(&["bookmark", "list"]).len(), 2);
}

#[test]
fn the_drafts_of_killed_writers_are_cleared_but_not_those_of_live_ones() {
    let program = Program::new();
    let path = |name| format!("home/galaxies/milky-way/{name}");
    let drafts =
        [".log.json.a1B2c3", ".log.spare.json.XYZxyz", ".trail.json.000000", ".ship.json.living"];
    drafts.into_iter().for_each(|name| program.write(&path(name), "{"));
    let writer = std::fs::File::create(program.path(&path("ship.json.lock"))).unwrap();
    writer.lock().unwrap();
    program.text(&["bookmark", "add", "Vega"]);
    assert_eq!(drafts.map(|name| program.path(&path(name)).exists()), [false, false, false, true]);

    let leftovers = ["home/exports/.stars-0001.csv.claim", "home/exports/.stars-0001.csv.a1B2c3"];
    leftovers.into_iter().for_each(|name| program.write(name, ""));
    let logbook = Logbook::in_folder(program.path("home"));
    let saved = logbook.save_export("stars", "csv", |path| Ok(std::fs::write(path, "")?)).unwrap();
    assert!(saved.ends_with("stars-0001.csv"));
    assert_eq!(program.path("home/exports").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_the_log_stays_whole() {
    let program = Program::new();
    program.text(&["bookmark", "add", "Vega", "--note", &"x".repeat(5000)]);
    let before = std::fs::read(program.path(LOG)).unwrap();
    assert_refusal(&program.run_on_full_disk(&["bookmark", "add", "Sirius"]), "cannot write");
    assert_eq!(std::fs::read(program.path(LOG)).unwrap(), before);
    program.text(&["bookmark", "add", "Sirius"]);
    assert_eq!(program.json_lines(&["bookmark", "list"]).len(), 2);
}

#[test]
fn a_copied_place_gives_another_user_the_same_picture_or_says_which_galaxy_it_needs() {
    let (sender, receiver) = (Program::new(), Program::new());
    let view =
        ["--at", "Sol", "--body", "Io", "--date", "2040-02-03", "--yaw", "33", "--seed", "4"];
    let place = sender.text(&[&["view", "copy"], &view[..]].concat());
    sender.text(&[&["render", "-o", "a.png", "--size", "320x200"], &view[..]].concat());
    let (start, end) = place.trim().split_at(50);
    receiver.text(&[
        "render",
        "-o",
        "a.png",
        "--size",
        "320x200",
        "--at",
        &format!("Look: <{start}\n{end}>."),
    ]);
    assert!(
        image::open(sender.path("a.png")).unwrap() == image::open(receiver.path("a.png")).unwrap()
    );
    receiver.refuses(&["render", "-o", "a.png", "--at", start], "cut short");

    for program in [&sender, &receiver] {
        image::GrayImage::from_pixel(8, 8, [90].into()).save(program.path("my map.png")).unwrap();
    }
    let picture = sender.path("my map.png").display().to_string();
    let place = sender.text(&["view", "copy", "--galaxy", &picture, "--stars", "900"]);
    assert!(!place.contains(&sender.path("").file_name().unwrap().display().to_string()));
    receiver
        .refuses(&["view", "add", "There", "--at", &place], r#"--galaxy "my map.png" --stars 900"#);
    receiver.text(&["view", "add", "There", "--at", &place, "--galaxy", "my map.png"]);
    assert_eq!(receiver.text(&["view", "copy", "--at", &place]), place);
}

/// `tests/fixtures/logbook-1` is as format 1 wrote it, and must never be rewritten.
fn with_logbook_of_format_1() -> Program {
    let (program, fixture) =
        (Program::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/logbook-1"));
    for entry in walkdir::WalkDir::new(fixture)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let name = entry.path().strip_prefix(fixture).unwrap().display();
        program.write(&format!("home/{name}"), std::fs::read(entry.path()).unwrap());
    }
    program
}

#[test]
fn a_note_of_format_1_whose_painting_is_lost_is_kept_and_marked() {
    let program = with_logbook_of_format_1();
    let painting = "home/galaxies/98d4bff2d7ad8ab6/6fedc33040eaefa0d9625f39d37213f8";
    std::fs::remove_dir_all(program.path(painting)).unwrap();
    let notes = program.json_lines(&["bookmark", "list", "--galaxy", "campaign"]);
    assert_eq!(
        fields(&notes, &["note", "changed"]),
        json!([["The capital", false], ["Repainted since", true]])
    );
    let backup = program.run_with_input(&["export", "--bookmarks", "--galaxy", "campaign"], b"");
    assert!(String::from_utf8_lossy(&backup.stdout).contains("Repainted since [repainted]"));
}

#[test]
fn a_logbook_of_format_1_opens_whole() {
    let program = with_logbook_of_format_1();
    let list = |command: &str, keys: &[&str]| {
        fields(&program.json_lines(&command.split(' ').collect::<Vec<_>>()), keys)
    };
    // A write goes through the whole file.
    program.text(&["name", "add", "Vega", "Lantern"]);
    assert_eq!(
        list("bookmark list", &["name", "note", "changed"]),
        json!([["Tau Ceti", "日本語\n=two \"lines\"", false], ["Nikidrio Krogudrus", "", false]])
    );
    assert_eq!(
        list("name list", &["id", "own_name"]),
        json!([["1360,1882,8000", "Haven"], ["1360,1882,20091262", "Lantern"]])
    );
    assert_eq!(list("routes list", &["name", "jumps", "changed"]), json!([["To Vega", 4, false]]));
    assert_eq!(list("view list", &["name", "changed"]), json!([["Rings", false]]));
    assert!(program.text(&["view", "list"]).contains("/body=Saturn/day=11322.5"));
    assert_eq!(list("view trail", &["name"]), json!([["Krogudrus"], ["Vega"]]));
    assert_eq!(program.json(&["info"])["home"], json!([1360, 1881]));

    assert_eq!(
        list("galaxy list", &["name", "options"]),
        json!([["campaign", "--seed 7 --stars 500"]])
    );
    let campaign = list("bookmark list --galaxy campaign", &["note", "changed"]);
    assert_eq!(campaign, json!([["The capital", false], ["Repainted since", false]]));

    let logbook = Logbook::in_folder(program.path("home"));
    assert_eq!(logbook.bindings().unwrap().0["roll_left"], ["U", "Pad West"]);
    let open = GalaxySource::default().open(&logbook).unwrap();
    let Opened { mut state, book } = app::resume(open, app::host(), |_| false).unwrap();
    state.board(app::take_seat(&book).unwrap().1.as_ref());
    assert!(state.title().starts_with("Landed on Moon"), "{}", state.title());
    assert_eq!(state.ship.unwrap().pose().fuel_km_s, 29_519.402_984_688_662);
}
