use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::support::program::{Program, assert_refusal, split};

const LOG: &str = "home/galaxies/milky-way/log.json";

fn rows(text: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn ranges_exported_apart_add_up_to_the_whole_on_any_number_of_cores() {
    let program = Program::new();
    for format in ["csv", "tsv", "jsonl", "stc"] {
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

    program.text(&["bookmark", "remove", "Tau Ceti"]);
    program.text(&["name", "add", "1360,1882,8000", r#"My "Star": \ }"#]);
    program.text(&["bookmark", "add", "1360,1882,8000", "--note", "one\r\"two\" {"]);
    let stc = program.text(&["export", "--bookmarks", "--format", "stc", "--no-header"]);
    let expected = "# one\n# \"two\" {\n\"My \\\"Star\\\"∶ \\\\ }:Nikidrio Krogudrus\" { RA ";
    assert!(stc.starts_with(expected), "{stc}");
}

#[test]
fn celestia_gets_every_invented_star_in_its_place_and_none_of_its_own() {
    let program = Program::new();
    program.text(&split("name add Sirius Dog"));
    let stc = program.text(&split("export --near Sol --radius 30 --format stc"));
    let near = program.json_lines(&split("near Sol --radius 30"));
    let invented: Vec<_> = near.iter().filter(|star| star["catalogue"] == false).collect();
    let entries: Vec<_> = stc.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(entries.len() == invented.len() && invented.len() < near.len());
    assert!(stc.contains("# Sirius, named Dog,"));
    for star in invented {
        let entry =
            entries.iter().find(|line| line.starts_with(&star["name"].to_string())).unwrap();
        let [ra, dec, distance_ly] = ["RA", "Dec", "Distance"].map(|key| {
            entry.split(' ').skip_while(|word| *word != key).nth(1).unwrap().parse::<f64>().unwrap()
        });
        // The angles from the galactic pole and centre, by their published J2000 places.
        let along = |(to_ra, to_dec): (f64, f64)| {
            let [ra, dec, to_ra, to_dec] = [ra, dec, to_ra, to_dec].map(f64::to_radians);
            distance_ly * (dec.sin() * to_dec.sin() + dec.cos() * to_dec.cos() * (ra - to_ra).cos())
        };
        let [_, y, z] = [0, 1, 2].map(|axis| star["position_ly"][axis].as_f64().unwrap());
        assert!((along((192.859_48, 27.128_25)) - y).abs() < 1e-3, "{entry}");
        assert!((along((266.405, -28.936_17)) - (94_125.0 - z)).abs() < 1e-3, "{entry}");
    }
}

#[test]
fn notes_and_bookmarks_leave_only_when_asked_for_and_own_names_unless_refused() {
    let (program, stranger) = (Program::new(), Program::new());
    for program in [&program, &stranger] {
        program.text(&split("name add 1360,1882,8000 Haven"));
        program.text(&split("route 1360,1882,8000 1360,1882,8001 --jump 9999 --save Trip"));
    }
    program.text(&split("bookmark add 1360,1882,8001 --note ambush"));
    program.text(&split("bookmark add Vega --note ambush"));
    for what in ["--sectors 1360,1882", "--near Haven --radius 2000au", "--route Trip"] {
        for format in ["csv", "tsv", "jsonl", "stc"] {
            let export = |program: &Program, option: &str| {
                program.text(&split(&format!("export {what} --format {format}{option}")))
            };
            assert!(
                export(&program, "") == export(&stranger, "")
                    && export(&program, "").contains("Haven")
            );
            assert_eq!(export(&program, " --notes").contains("ambush"), !what.contains("near"));
            assert!(!export(&program, " --no-notes").contains("Haven"));
        }
    }
    let poster = |program: &Program, option: &str| {
        program.text(&split(&format!(
            "render -o a.png --size 800x500 --at Vega --panels all{option}"
        )));
        image::open(program.path("a.png")).unwrap()
    };
    let without = poster(&stranger, "");
    assert!(poster(&program, "") == without && poster(&program, " --notes") != without);
}

#[test]
fn a_backup_is_never_replaced_from_a_log_that_is_damaged_newer_or_empty() {
    let program = Program::new();
    let (backup, spare) =
        (split("export --bookmarks -o backup.csv"), LOG.replace(".json", ".spare.json"));
    program.text(&split("bookmark add Vega --note precious"));
    let log = std::fs::read(program.path(LOG)).unwrap();
    let refused = |arguments: &[&str], cause| {
        program.write("backup.csv", "good");
        program.refuses(arguments, cause);
        assert_eq!(std::fs::read_to_string(program.path("backup.csv")).unwrap(), "good");
    };
    refused(&[&backup[..], &["--seed", "1"]].concat(), "usual Milky Way");
    program.write(LOG, r#"{"format": 99}"#);
    refused(&backup, "newer");

    program.write(LOG, &log[..log.len() / 2]);
    refused(&backup, "restored from its spare");
    program.text(&backup);
    assert!(std::fs::read_to_string(program.path("backup.csv")).unwrap().contains("precious"));

    [LOG, &spare].into_iter().for_each(|file| program.write(file, "{"));
    refused(&backup, "damaged");
    refused(&backup, "no bookmarks");
}

#[test]
fn a_file_is_in_the_format_that_its_name_says_or_is_not_written() {
    let program = Program::new();
    let export = |name| ["export", "--near", "Sol", "--radius", "5", "-o", name];
    for name in ["x.xlsx", "x.html", "x.csv.gz"] {
        program.refuses(&export(name), "cannot write .");
        assert!(!program.path(name).exists());
    }
    for (name, delimiter) in [("x.TSV", b'\t'), ("x.txt", b','), ("x", b','), ("x.001", b',')] {
        program.text(&export(name));
        let mut table =
            csv::ReaderBuilder::new().delimiter(delimiter).from_path(program.path(name)).unwrap();
        let ids: Vec<_> = table.records().map(|row| row.unwrap()[0].to_owned()).collect();
        assert!(ids.contains(&"1360,1882,20000000".to_owned()), "{name}");
    }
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
