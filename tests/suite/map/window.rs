use serde_json::json;
use tauceti::arcade::SaveStore;

use crate::support::desktop::{Desktop, wait_for};
use crate::support::faulty_drivers::FaultyVulkan;
use crate::support::program::Program;
use crate::support::snapshot::changed_pixels;

#[test]
fn the_real_window_clicks_turns_zooms_searches_resizes_and_rests() {
    let program = Program::new();
    let drawn = program.json(&["render", "-o", "still.png", "--panels", "all"]);
    let still = image::open(program.path("still.png")).unwrap().into_rgb8();
    let mut first = Desktop::open(&program, &[]);
    first.wait_until_idle();
    assert!(changed_pixels(&first.screenshot(), &still) > 10_000, "a first start has a welcome");
    assert!(first.close().success());
    let desktop = Desktop::open(&program, &[]);
    desktop.wait_until_idle();
    let opening = desktop.screenshot();
    assert_eq!(changed_pixels(&opening, &still), 0);

    let label = &drawn["labels"][0];
    let [x, y] = [0, 1].map(|axis| label["rect"][axis].as_f64().unwrap() as u32 + 8);
    desktop.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
    desktop.wait_for_title(label["text"].as_str().unwrap());

    let mut before = opening;
    let turn = "mousemove 600 300 mousedown 1 sleep 0.3 mousemove 650 320 sleep 0.3 mousemove 760 340 sleep 0.3 mouseup 1";
    for gesture in [turn, "click --repeat 6 5"] {
        desktop.xdotool(gesture);
        desktop.wait_until_idle();
        let after = desktop.screenshot();
        assert!(changed_pixels(&before, &after) > 40_000, "{gesture}");
        before = after;
    }

    let far = program.json(&["star", "1400,1500,3"]);
    let name = far["name"].as_str().unwrap();
    // Typed at once, with no pause for the box to open.
    desktop.type_text(&format!("/{}", name.to_lowercase()));
    desktop.xdotool("key Return");
    desktop.wait_for_title(name);
    desktop.wait_until_idle();
    desktop.xdotool("key shift+h");
    wait_for("the new home", || {
        (program.json(&["info"])["home"] == json!([1400, 1500])).then_some(())
    });

    desktop.xdotool("windowunmap --sync WINDOW windowmap --sync WINDOW");
    desktop.xdotool("windowsize --sync WINDOW 800 600 windowfocus --sync WINDOW");
    desktop.wait_until_idle();
    assert_eq!(desktop.screenshot().dimensions(), (800, 600));

    drop(desktop);
    Desktop::open(&program, &[]).wait_for_title(name);
}

#[test]
fn the_real_window_runs_a_disk_pauses_it_and_reloads_it() {
    let program = Program::new();
    let code = |word| {
        format!("
        local _, _, x, y = require('event').pull('touch') require('computer').beep()
        local _, _, character = require('event').pull('key_down')
        require('galaxy').select('1360,1882,8000') require('scores').submit(x * 1000 + y) require('sound').play(300, 1)
        require('service').run({{ title = '{word} ' .. string.char(character), resolution = {{ 64, 64 }}, entry = 'flicker' }})")
    };
    program.write("game/autorun.lua", code("first"));
    program.write(
        "game/flicker.lua",
        "return { draw = function() require('pixels').clear(math.random(255)) end }",
    );
    let desktop = Desktop::open(&program, &["arcade", "game"]);
    // The picture's corner is at (320, 132) in this window, so this is in column 11 and row 3.
    let play = "mousemove --window WINDOW 404 172 click 1 key q";
    desktop.wait_for_title("game - Terminal");
    desktop.wait_until_idle();
    desktop.xdotool(play);
    desktop.wait_for_title("first q - Terminal");

    desktop.xdotool("key F3 Escape");
    desktop.wait_for_title(program.json(&["star", "1360,1882,8000"])["name"].as_str().unwrap());
    desktop.wait_until_idle();
    let saved = |name| std::fs::read_to_string(program.path(name)).unwrap();
    assert!(
        saved("home/scores.json").contains("11003")
            && saved("home/settings.json").contains(r#""crt": false"#)
    );

    desktop.xdotool("key t");
    desktop.wait_for_title("first q - Terminal");
    program.write("game/autorun.lua", code("second"));
    desktop.wait_for_title("game - Terminal");
    desktop.wait_until_idle();
    desktop.xdotool(play);
    desktop.wait_for_title("second q - Terminal");
    assert_eq!(saved("stderr.txt"), "", "even with no sound card");
}

#[test]
fn the_real_window_flies_and_a_killed_one_resumes_its_trip() {
    let program = Program::new();
    let saved = || {
        let text = std::fs::read(program.path("home/galaxies/milky-way/ship.json")).ok()?;
        Some(serde_json::from_slice::<serde_json::Value>(&text).unwrap()["saved"]["ship"].clone())
    };
    let desktop = Desktop::open(&program, &["fly"]);
    desktop.wait_for_title("Flying at Earth");
    desktop.xdotool("key o");
    let trip =
        wait_for("the trip to be saved", || saved().filter(|ship| ship["autopilot"].is_object()));
    drop(desktop);

    let desktop = Desktop::open(&program, &["fly"]);
    desktop.wait_for_title("Bound for Moon");
    desktop.wait_for_title("Flying at Moon");
    let arrival =
        wait_for("the arrival to be saved", || saved().filter(|ship| ship["autopilot"].is_null()));
    assert_eq!(arrival["situation"]["flying"]["from_s"], trip["autopilot"]["arrives_s"]);
}

#[test]
fn closing_the_window_saves_the_note_that_is_being_typed() {
    let program = Program::new();
    let mut desktop = Desktop::open(&program, &["map", "Vega"]);
    desktop.wait_until_idle();
    desktop.xdotool("key ctrl+d");
    desktop.type_text("half a thought");
    desktop.wait_until_idle();
    assert!(!program.text(&["bookmark", "list", "--json"]).contains("half"));
    assert!(desktop.close().success());
    assert!(program.text(&["bookmark", "list", "--json"]).contains("half a thought"));
}

#[test]
fn the_real_window_outlives_a_lost_device_and_saves_if_it_cannot() {
    let program = Program::new();
    let driver = FaultyVulkan::build(&program);
    let mut desktop = Desktop::open_with(&program, driver.command(&["map", "Vega"]));
    desktop.wait_until_idle();
    // The help's letters reach the GPU as patches of the font's texture.
    desktop.xdotool("mousemove 5 390 key F1");
    desktop.wait_until_idle();
    let mut before = desktop.screenshot();
    driver.lose_device_after(0);
    desktop.xdotool("mousemove 5 400");
    wait_for("the loss", || driver.has_lost_device().then_some(()));
    desktop.wait_until_idle();
    let mut after = desktop.screenshot();
    // The notice of the first screenshot may still be there.
    for picture in [&mut before, &mut after] {
        image::imageops::replace(picture, &image::RgbImage::new(880, 80), 200, 510);
    }
    assert_eq!(changed_pixels(&before, &after), 0);

    desktop.xdotool("key F1 ctrl+d");
    desktop.type_text("last words");
    desktop.wait_until_idle();
    driver.lose_every_device();
    desktop.xdotool("mousemove 500 300");
    assert_eq!(desktop.wait_for_exit().code(), Some(1));
    let said = std::fs::read_to_string(program.path("stderr.txt")).unwrap();
    assert!(said.lines().count() == 1 && said.contains("the GPU was lost"), "{said}");
    assert!(program.text(&["bookmark", "list", "--json"]).contains("last words"));
}

#[test]
fn a_minimised_window_stops_the_terminal_until_it_is_restored() {
    let program = Program::new();
    program.write(
        "game/autorun.lua",
        "for count = 1, math.huge do require('scores').submit(count) os.sleep(0.05) end",
    );
    let score = || {
        let records = tauceti::logbook::Logbook::in_folder(program.path("home")).records().unwrap();
        records.best_scores.into_values().next()
    };
    let desktop = Desktop::open(&program, &["arcade", "game"]);
    wait_for("a first score", score);
    desktop.minimise();
    // A running program's score is saved three times a second.
    let paused = wait_for("the score to stand still", || {
        let before = score();
        std::thread::sleep(std::time::Duration::from_secs(2));
        before.filter(|_| score() == before)
    });
    desktop.restore();
    wait_for("a better score", || score().filter(|&score| score > paused));
}

#[test]
fn the_real_window_knows_the_layout_before_a_letter_is_typed() {
    let program = Program::new();
    let desktop = Desktop::open(&program, &[]);
    desktop.wait_until_idle();
    let [us, french, russian] = ["us", "fr", "ru"].map(|layout| {
        desktop.run(&format!("setxkbmap {layout}"));
        desktop.xdotool("key F1");
        desktop.wait_until_idle();
        let help = desktop.screenshot();
        desktop.xdotool("key F1");
        desktop.wait_until_idle();
        // Its column of keys.
        image::imageops::crop_imm(&help, 700, 60, 260, 440).to_image()
    });
    let [few, many] = [french, russian].map(|help| changed_pixels(&us, &help));
    assert!(few > 50 && many > 2 * few, "{few} {many}");

    // X's keycodes for the places of I and of the semicolon, which is a French M.
    desktop.xdotool("key 31");
    desktop.wait_for_title("Flying at Earth");
    desktop.run("setxkbmap fr");
    desktop.xdotool("key 47");
    wait_for("the map", || {
        (!desktop.xdotool("getwindowname WINDOW").starts_with("Flying")).then_some(())
    });
}

#[test]
fn the_real_window_stands_on_the_moon_finds_the_earth_and_opens_there_again() {
    let program = Program::new();
    let mut desktop = Desktop::open(&program, &["map", "Copernicus, Moon"]);
    // The finest ground takes a software driver minutes at the usual size.
    desktop.xdotool("windowsize --sync WINDOW 800 540 key space");
    desktop.wait_until_idle();
    desktop.xdotool("mousemove --window WINDOW 400 270 click --repeat 2 --delay 60 1");
    desktop.wait_for_title("On Moon at 9.");
    desktop.wait_until_idle();
    let level = desktop.screenshot();
    desktop.type_text("/earth");
    desktop.xdotool("key Return");
    desktop.wait_until_idle();
    assert!(changed_pixels(&level, &desktop.screenshot()) > 10_000);
    assert!(desktop.close().success());

    let desktop = Desktop::open(&program, &[]);
    desktop.wait_for_title("On Moon at 9.");
    desktop.xdotool("key z");
    desktop.wait_for_title("Moon");
}

#[test]
fn the_real_window_goes_from_the_list_of_eclipses_to_totality() {
    let program = Program::new();
    let desktop = Desktop::open(&program, &[]);
    desktop.type_text("/eclipses");
    desktop.xdotool("key Return");
    desktop.wait_until_idle();
    desktop.xdotool("mousemove --window WINDOW 110 141 click 1");
    desktop.wait_until_idle();
    desktop.type_text("2024");
    desktop.xdotool("key Return");
    desktop.wait_until_idle();
    desktop.xdotool("mousemove --window WINDOW 100 213 click 1");
    desktop.wait_for_title("On Earth at 25.2");
}
