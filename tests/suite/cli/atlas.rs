//! Every secret in `reach.toml` has "xyzzy" in it.

use image::GrayImage;
use serde_json::{Value, json};

use crate::support::program::{Program, split};

const REACH: &str = include_str!("../../fixtures/atlas/reach.toml");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// A galaxy of three sectors, kept as "map".
struct Campaign(Program);

impl Campaign {
    fn bare() -> Self {
        let program = Program::new();
        GrayImage::from_raw(3, 1, vec![40, 50, 60]).unwrap().save(program.path("map.png")).unwrap();
        program.text(&split("galaxy add --galaxy map.png --width-ly 60 --stars 40"));
        Self(program)
    }

    fn new() -> Self {
        let campaign = Self::bare();
        campaign.import("reach.toml", REACH);
        campaign
    }

    fn words(line: &str) -> Vec<&'static str> {
        let galaxy = if line.contains("--galaxy") { "" } else { " --galaxy map" };
        split(&format!("{line}{galaxy}"))
    }

    /// Both stdout and stderr, and whatever it wrote with `-o`.
    fn said(&self, line: &str) -> String {
        let words = Self::words(line);
        let output = self.0.command(&words).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        let file = words.iter().position(|word| *word == "-o").map(|at| self.read(words[at + 1]));
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
            + &file.unwrap_or_default()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path(name)).unwrap()
    }

    fn lines(&self, line: &str) -> Vec<Value> {
        self.0.json_lines(&Self::words(line))
    }

    fn json(&self, line: &str) -> Value {
        self.0.json(&Self::words(line))
    }

    fn names(&self, line: &str) -> Vec<String> {
        let name =
            |star: &Value| star["own_name"].as_str().or(star["name"].as_str()).map(Into::into);
        self.lines(line).iter().filter_map(name).collect()
    }

    fn import(&self, name: &str, contents: impl AsRef<[u8]>) -> Value {
        self.0.write(name, contents);
        self.json(&format!("atlas import {name}"))
    }

    fn whole(&self) -> String {
        self.0.text(&Self::words("atlas export --secrets --notes"))
    }
}

#[test]
fn an_import_adds_stars_moves_none_and_changes_nothing_the_second_time() {
    let campaign = Campaign::bare();
    let stars = || {
        let stars = campaign.lines("export --sectors 0,0:2,0");
        stars.iter().map(|star| json!([star["id"], star["position_ly"]])).collect::<Vec<_>>()
    };
    let before = stars();
    assert_eq!(campaign.import("reach.toml", REACH)["stars"], 4);
    let after = stars();
    assert!(after.len() == before.len() + 2 && before.iter().all(|star| after.contains(star)));
    let throne = campaign.json("star throne");
    assert_eq!(json!([throne["position_ly"], throne["class"]]), json!([[12.0, 0.0, 4.0], "G2V"]));

    let whole = campaign.whole();
    campaign.import("again.toml", REACH);
    campaign.import("ours.toml", &whole);
    campaign.import("ours.csv", campaign.said("export --sectors 0,0:2,0 --secrets"));
    campaign.import("less.toml", "[[star]]\nname = \"Throne\"\n");
    assert_eq!(campaign.whole(), whole);

    let other = Campaign::bare();
    other.import("ours.toml", &whole);
    assert_eq!(other.whole(), whole);
}

#[test]
fn a_mistake_is_reported_with_its_line_and_nothing_is_imported() {
    let campaign = Campaign::new();
    let whole = campaign.whole();
    let good = "[[star]]\nname = \"Good\"\nposition_ly = [1, 2, 3]\n";
    for (name, text, line) in [
        ("a.toml", format!("{good}[[star]]\nname = \"Nowhere\"\n"), 4),
        ("b.toml", format!("{good}secert = true\n"), 4),
        ("c.toml", format!("{good}[[lane]]\nfrom = \"Good\"\nto = \"Qqqq\"\n"), 6),
        ("f.csv", "name,GM notes\nThrone,a clone\n".into(), 1),
        ("g.csv", "name,secert\nThrone,yes\n".into(), 1),
        ("d.csv", "name,x_ly,y_ly,z_ly\nGood,1,2,3\nBad,1,two,3\n".into(), 3),
        ("e.csv", "name,x_ly,y_ly,z_ly,secret\nGood,1,2,3,\nBad,1,2,4,perhaps\n".into(), 3),
    ] {
        campaign.0.write(name, text);
        let import = Campaign::words(&format!("atlas import {name}"));
        campaign.0.refuses(&import, &format!("line {line}"));
    }
    assert_eq!(campaign.whole(), whole);
}

#[test]
fn a_table_means_the_same_however_a_spreadsheet_saved_it() {
    let clean = "name,x_ly,y_ly,z_ly,text,port\nZoë's Rêve,1.5,2,3,\"Café, crème\",A\n";
    let german = "Name;X_ly;Y_ly;Z_ly;Text;port\r\nZoë's Rêve;1,5;2;3;Café, crème;A\r\n;;;;;\r\n";
    let tabs =
        "\u{feff}name\tx_ly\ty_ly\tz_ly\ttext\tport\r\nZoë's Rêve\t1.5\t2\t3\tCafé, crème\tA";
    let files: [Vec<u8>; 5] = [
        clean.into(),
        format!("{clean}Total,1.5,2,3,,\n").into(),
        format!("\u{feff}{german}").into(),
        german.chars().map(|c| c as u8).collect(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let atlases = files.map(|file| {
        let campaign = Campaign::bare();
        campaign.import("stars.csv", file);
        campaign.whole()
    });
    assert!(atlases[0].contains("Café, crème") && atlases[0].contains("[1.5, 2.0, 3.0]"));
    atlases.iter().for_each(|atlas| assert_eq!(*atlas, atlases[0]));
}

/// The strongest form: the players get just what they would if the secrets had never been written.
#[test]
fn secrets_and_notes_leave_no_trace_unless_asked_for() {
    let (campaign, innocent) = (Campaign::new(), Campaign::bare());
    let tables = REACH.split("\n\n").filter(|table| !table.contains("secret = true"));
    let public = tables.filter(|table| !table.contains("xyzzy run")).collect::<Vec<_>>();
    innocent.import("public.toml", public.join("\n\n").replace("secret_text", "#"));
    campaign.said("bookmark add Throne --note xyzzy");
    for line in [
        "export --sectors 0,0:2,0",
        "export --near Throne --radius 3 --bodies",
        "chart -o out.svg",
        "gazetteer --written -o out.md",
        "atlas export",
        "atlas share -o out.tauceti",
    ] {
        let heard = campaign.said(line);
        let heard: Vec<_> = heard.lines().filter(|line| !line.contains("left out")).collect();
        assert_eq!(heard, innocent.said(line).lines().collect::<Vec<_>>(), "{line}");
    }
    assert!(campaign.said("atlas export").contains("left out"));
    for line in [
        "near Throne --radius 9",
        "chart -o out.svg",
        "gazetteer --written -o out.md",
        "atlas list",
    ] {
        assert!(!campaign.said(line).contains("Xyzzy"), "{line}");
        assert!(campaign.said(&format!("{line} --secrets")).contains("Xyzzy Lair"), "{line}");
    }
    assert!(!campaign.said("system Throne").contains("Xyzzy"));
    assert!(campaign.said("system Throne --secrets").contains("Xyzzy Vault"));
}

#[test]
fn what_the_players_cannot_see_is_neither_lost_nor_given_away_by_an_edit() {
    let campaign = Campaign::new();
    let more = r#"
        star = [
            { id = "1,0,5", class = "B1V" },
            { id = "1,0,1", hidden = true, name = "Xyzzy Colony" },
            { id = "1,0,2", faction = "Xyzzy Cabal" },
            { name = "Marches", planet = [{ name = "Xyzzy Ruin", hidden = true }] },
        ]
        faction = [{ name = "Hegemony", secret_text = "xyzzy" }]
        lane = [{ from = "Throne", to = "1,0,3", kind = "xyzzy gate", secret = true }]"#;
    campaign.import("more.toml", more);
    campaign.import("lane.toml", r#"lane = [{ from = "Throne", to = "1,0,3", kind = "mail" }]"#);
    let (whole, public) = (campaign.whole(), campaign.said("atlas export").to_lowercase());
    assert!(whole.contains("xyzzy gate") && public.contains("mail") && !public.contains("xyzzy"));

    campaign.import("theirs.csv", campaign.said("export --sectors 0,0:2,0"));
    campaign.0.refuses(&Campaign::words("atlas remove Hegemony"), "add --secrets");
    assert_eq!(campaign.whole(), whole);

    let elsewhere = Campaign::bare();
    elsewhere.import("all.csv", campaign.said("export --sectors 0,0:2,0 --secrets"));
    assert!(!elsewhere.said("atlas export").to_lowercase().contains("xyzzy"));
}

/// The fixtures are as their formats were first written, and must never be rewritten.
#[test]
fn a_shared_file_and_a_log_of_format_2_open_with_the_very_same_stars() {
    let (author, player, keeper) = (Campaign::new(), Program::new(), Campaign::bare());
    let list = "export --sectors 0,0:2,0 --secrets";
    let stars = author.said(list);
    let shared = format!("{FIXTURES}/atlas/reach.tauceti");
    assert_eq!(player.text(&[split(list), vec!["--galaxy", &shared]].concat()), stars);

    let mut files = walkdir::WalkDir::new(keeper.0.path("home")).into_iter().map(Result::unwrap);
    let kept = files.find(|file| file.file_name() == "galaxy.json").unwrap();
    let log = kept.path().with_file_name("log.json");
    std::fs::copy(format!("{FIXTURES}/atlas/log.json"), log).unwrap();
    assert_eq!(keeper.whole(), author.whole());

    author.said("atlas share -o new.tauceti");
    assert_eq!(author.json("star Throne --galaxy new.tauceti"), author.json("star Throne"));
}

#[test]
fn what_was_left_unsaid_of_a_world_agrees_with_physics() {
    let campaign = Campaign::bare();
    let classes = ["M2V", "K5V", "G2V", "F5V"];
    let star = |(index, class)| {
        format!(
            "[[star]]\nname = \"Home {class}\"\nposition_ly = [{index}, 0, 0]\nclass = \"{class}\"\n\
             [[star.planet]]\nname = \"Eden {class}\"\ntype = \"Earth-like world\"\ngravity_g = 1.2\n"
        )
    };
    campaign.import("homes.toml", classes.iter().enumerate().map(star).collect::<String>());
    let mut orbits = Vec::new();
    for class in classes {
        let bodies = campaign.lines(&format!("export --near Home_{class} --radius 0.1 --bodies"));
        let world = bodies.iter().find(|body| body["name"] == format!("Eden {class}")).unwrap();
        let number = |key: &str| world[key].as_f64().unwrap_or_else(|| panic!("{key}: {world}"));
        let gravity_g = number("mass_kg") / 5.972e24 / (number("radius_km") / 6371.0).powi(2);
        assert!((gravity_g - 1.2).abs() < 0.02, "{world}");
        assert!((273.0..320.0).contains(&number("temperature_k")), "{world}");
        orbits.push(number("semi_major_axis_km") / 1.496e8);
    }
    assert!(orbits.is_sorted() && (0.8..1.4).contains(&orbits[2]), "{orbits:?}");
}

#[test]
fn routes_keep_to_lanes_or_avoid_a_faction_and_find_goes_by_the_atlas() {
    let campaign = Campaign::bare();
    let stars = "name,x_ly,y_ly,z_ly,faction,port\nWest,0,900,0,Guild,A\nMiddle,4,900,0,Pirates,\n\
                 High,4,903,0,Guild,\nEast,8,900,0,Guild,B\n";
    campaign.import("stars.csv", stars);
    let via = |options: &str| {
        let route = campaign.json(&format!("route West East --jump 5.5{options}"));
        route["stars"][1]["name"].as_str().unwrap_or_else(|| panic!("{route}")).to_owned()
    };
    assert_eq!([via(""), via(" --avoid pirates")], ["Middle", "High"]);
    assert_eq!(campaign.json("atlas propose Guild")["lanes"], 2);
    assert_eq!(via(" --lanes"), "High");
    assert_eq!(campaign.names("find --near West --faction guild"), ["West", "High", "East"]);
    assert_eq!(campaign.names("find --near West --field port=B"), ["East"]);
}

#[test]
fn a_trips_time_follows_special_relativity() {
    let campaign = Campaign::bare();
    campaign.import("ends.csv", "name,x_ly,y_ly,z_ly\nHere,0,0,0\nThere,4.3,0,0\n");
    // The second is the textbook trip to Alpha Centauri.
    for (option, years, ship_years) in [("--speed 0.6c", 7.167, 5.733), ("--accel 1g", 5.93, 3.56)]
    {
        let trip = campaign.json(&format!("distance Here There {option}"));
        assert!((trip["years"].as_f64().unwrap() - years).abs() < 0.01, "{trip}");
        assert!((trip["ship_years"].as_f64().unwrap() - ship_years).abs() < 0.01, "{trip}");
    }
}

#[test]
fn handouts_name_every_star_and_users_text_stays_text() {
    let campaign = Campaign::new();
    campaign.import("odd.csv", "name,x_ly,y_ly,z_ly\n<i>Odd & [Co](x),12.1,0,4\n");
    let chart = campaign.said("chart -o out.svg");
    for name in campaign.names("export --sectors 0,0:2,0") {
        let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        assert!(chart.contains(&name), "{name}");
    }
    let html = campaign.said("gazetteer --written -o out.html");
    assert!(html.contains("&lt;b&gt;Empress") && html.contains("Highport"));
    assert!(!html.contains("<b>Empress") && !html.contains("<i>Odd"));
    let markdown = campaign.said("gazetteer --written -o out.md");
    assert!(markdown.contains(r"\*court\*"));
    assert!(!markdown.contains("<b>Empress") && !markdown.contains("[Co](x)"));
}

#[test]
fn a_look_up_through_a_large_logs_index_gives_what_the_whole_log_does() {
    let campaign = Campaign::new();
    let row =
        |n: u32| format!("Outpost {n},{},{},{}.5,Hegemony\n", f64::from(n) / 51.0, n % 9, n % 19);
    campaign.import(
        "many.csv",
        "name,x_ly,y_ly,z_ly,faction\n".to_owned() + &(0..3000).map(row).collect::<String>(),
    );
    campaign.said("bookmark add 0,0,1 --note mine");
    let folder =
        campaign.0.path("home/galaxies").read_dir().unwrap().next().unwrap().unwrap().path();
    let (log, index) = (folder.join("log.json"), folder.join("log.index"));
    assert!(index.exists());

    let own_id = campaign.json("star Outpost_77")["id"].as_str().unwrap().to_owned();
    let questions = [
        "star outpost 1234",
        "star 0,0,1",
        "star 1,0,5",
        &format!("star {own_id}"),
        "system Throne --date 2000-01-01",
        "sector 1 0 --all",
        "near Marches --radius 21",
    ];
    let ask = || {
        questions.map(|line| {
            ["", " --secrets"].map(|more| campaign.said(&format!("{line} --json{more}")))
        })
    };
    let through_index = ask();
    // With a byte order mark the log cannot be indexed, so it is read whole.
    let text = std::fs::read_to_string(&log).unwrap();
    std::fs::write(&log, format!("\u{feff}{text}")).unwrap();
    assert!(through_index == ask());

    std::fs::write(&log, text.replace("Outpost 1234", "Renamed 1234")).unwrap();
    assert_eq!(campaign.json("star Renamed_1234")["name"], "Renamed 1234");
    std::fs::write(&index, "damaged").unwrap();
    assert_eq!(campaign.json("star Outpost_77")["id"], own_id);
}

#[test]
fn no_two_names_on_a_crowded_chart_overlap() {
    let campaign = Campaign::bare();
    let mut dice = crate::support::Dice::new(3);
    let row = |n| format!("Port {n},{},0,{}\n", 60.0 * dice.unit(), 20.0 * dice.unit().powi(2));
    campaign.import(
        "many.csv",
        "name,x_ly,y_ly,z_ly\n".to_owned() + &(100..400).map(row).collect::<String>(),
    );
    campaign.0.text(&Campaign::words("chart -o chart.pdf"));
    // Poppler lays the text out from the file's own font.
    let mut reader = std::process::Command::new("pdftotext");
    let words = String::from_utf8(
        reader.arg("-bbox").arg(campaign.0.path("chart.pdf")).arg("-").output().unwrap().stdout,
    )
    .unwrap();
    let mut names = 0;
    for page in words.split("<page").filter(|page| !page.contains(">Index<")) {
        let boxes: Vec<[f64; 4]> = page
            .lines()
            .filter(|line| line.contains(">Port<"))
            .map(|line| {
                let mut numbers =
                    line.split('"').skip(1).step_by(2).map(|number| number.parse().unwrap());
                [(); 4].map(|()| numbers.next().unwrap())
            })
            .collect();
        for (place, a) in boxes.iter().enumerate() {
            let overlaps =
                |b: &[f64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] + 1.0 < b[3] && b[1] + 1.0 < a[3];
            assert!(!boxes[..place].iter().any(overlaps), "{a:?}");
        }
        names += boxes.len();
    }
    assert!(names >= 300, "{names}");
}
