use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::support::program::{Program, assert_refusal};

fn rows(text: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn ranges_exported_apart_add_up_to_the_whole_on_any_number_of_cores() {
    let program = Program::new();
    for format in ["csv", "jsonl", "stc"] {
        let part = |range, rest: &[&str]| {
            program.text(&[&["export", "--format", format, "--sectors", range], rest].concat())
        };
        let parts = part("1359,1882:1360,1882", &[])
            + &part("1359,1883", &["--no-header"])
            + &part("1360, 1883 : 1360, 1883", &["--no-header"]);
        let mut whole =
            program.command(&["export", "--format", format, "--sectors", "1360,1883:1359,1882"]);
        assert!(whole.env("RAYON_NUM_THREADS", "5").output().unwrap().stdout == parts.as_bytes());
    }
}

#[test]
fn it_holds_the_stars_that_the_other_commands_list() {
    let program = Program::new();
    let key = |star: &Value| star["id"].to_string();
    let mut exported = program.json_lines(&["export", "--sectors", "1360,1882"]);
    let mut listed =
        program.json(&["sector", "1360", "1882", "--all"])["stars"].as_array().unwrap().clone();
    [&mut exported, &mut listed].into_iter().for_each(|stars| stars.sort_by_key(key));
    assert!(exported == listed);

    program.text(&["export", "--near", "Vega", "--radius", "30", "-o", "ball.CSV"]);
    let table = rows(&std::fs::read_to_string(program.path("ball.CSV")).unwrap());
    let near = program.json_lines(&["near", "Vega", "--radius", "30"]);
    assert_eq!(table.len(), near.len() + 1);
    for star in near {
        let row = table.iter().find(|row| row["id"] == star["id"]).unwrap();
        assert!(
            row["name"] == star["name"]
                && row["class"] == star["class"]
                && star["position_ly"][1] == row["y_ly"].parse::<f64>().unwrap()
        );
    }
}

#[test]
fn a_users_text_stays_text() {
    let program = Program::new();
    let notes = [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("- a list;=2\n+3", "'- a list;'=2\n'+3"),
        ("1 = \"one\", 一", "1 = \"one\", 一"),
    ];
    for (note, cell) in notes {
        program.text(&["bookmark", "add", "Tau Ceti", "--note", note]);
        assert_eq!(rows(&program.text(&["export", "--bookmarks"]))[0]["note"], cell);
        assert_eq!(program.json(&["export", "--bookmarks"])["note"], note);
    }
    assert_eq!(rows(&program.text(&["export", "--bookmarks", "--no-notes"]))[0]["note"], "");

    program.text(&["name", "add", "Tau Ceti", r#"My "Star": \ }"#]);
    program.text(&["bookmark", "add", "Tau Ceti", "--note", "one\r\"two\" {"]);
    let stc = program.text(&["export", "--bookmarks", "--format", "stc", "--no-header"]);
    // The catalogue's own right ascension and declination.
    let expected = "# one\n# \"two\" {\n8102 \"My \\\"Star\\\"∶ \\\\ }:Tau Ceti\" { RA 26.0170";
    assert!(
        stc.starts_with(expected)
            && stc.contains(" Dec -15.9374")
            && stc.contains(" Distance 11.90"),
        "{stc}"
    );
}

#[test]
fn celestia_gets_no_subclass_of_two_figures() {
    let export =
        |format| Program::new().text(&["export", "--sectors", "1360,1882", "--format", format]);
    assert!(export("csv").contains(",DA11,") && !export("stc").contains("\"DA11\""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_export_states_its_size_and_one_that_fails_or_is_killed_leaves_the_old_file() {
    let program = Program::new();
    program.write("out/stars.csv", "old");
    let mut huge =
        program.command(&["export", "--sectors", "1300,1300:1400,1400", "-o", "out/stars.csv"]);
    let mut child = huge.stderr(Stdio::piped()).spawn().unwrap();
    let warning = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(warning.contains(" stars, or ") && warning.contains(" TB"), "{warning}");
    let written = || {
        let io = std::fs::read_to_string(format!("/proc/{}/io", child.id())).unwrap_or_default();
        io.lines().find_map(|line| line.strip_prefix("wchar: ")?.parse::<u64>().ok())
    };
    while written().is_some_and(|bytes| bytes < 1_000_000) {}
    child.kill().unwrap();
    child.wait().unwrap();

    for name in ["out/stars.csv", "out/new.csv"] {
        assert_refusal(
            &program.run_on_full_disk(&["export", "--sectors", "1360,1882", "-o", name]),
            "cannot write",
        );
    }
    assert_eq!(std::fs::read_to_string(program.path("out/stars.csv")).unwrap(), "old");
    assert_eq!(program.path("out").read_dir().unwrap().count(), 1);
    program.refuses(&["export", "--sectors", "1,1:9999,2"], "off the grid");
}
