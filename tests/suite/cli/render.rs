use std::collections::HashSet;

use image::{GrayImage, Luma};
use serde_json::Value;

use crate::support::program::Program;
use crate::support::{SPIRAL_PICTURE, snapshot};

fn render(program: &Program, options: &str) -> Value {
    let options =
        options.split_whitespace().map(|word| if word == "SPIRAL" { SPIRAL_PICTURE } else { word });
    program.json(&["render", "-o", "out.png"].into_iter().chain(options).collect::<Vec<_>>())
}

#[track_caller]
fn assert_looks_as_accepted(name: &str, options: &str) -> Value {
    let program = Program::new();
    let drawn = render(&program, &format!("--size 800x600 {options}"));
    snapshot::assert_matches(name, &program.path("out.png"));
    drawn
}

#[test]
fn the_opening_view_looks_as_accepted() {
    assert_looks_as_accepted("opening", "");
}

#[test]
fn the_panels_look_as_accepted() {
    assert_looks_as_accepted("panels", "--panels all --at 1360,1882,8000 --classic");
}

#[test]
fn the_whole_galaxy_looks_as_accepted() {
    assert_looks_as_accepted("galaxy", "--at 1360,1360 --distance 150000 --pitch 60");
}

#[test]
fn a_tabletop_galaxy_looks_as_accepted_and_is_named() {
    let drawn = assert_looks_as_accepted("tabletop", "--galaxy SPIRAL --width-ly 200 --stars 500");
    assert!(drawn["labels"].as_array().unwrap().len() >= 20);
}

#[test]
fn labels_are_reported_where_their_letters_are_at_any_scale() {
    let program = Program::new();
    let drawn = render(&program, "--size 1600x1200 --scale 2 --panels none");
    let picture = image::open(program.path("out.png")).unwrap().into_luma8();
    let labels = drawn["labels"].as_array().unwrap();
    assert!(labels.len() >= 20 && drawn["stars_drawn"].as_u64().unwrap() > 500);
    assert_eq!(
        labels.iter().map(|label| label["text"].as_str()).collect::<HashSet<_>>().len(),
        labels.len()
    );
    for label in labels {
        let [x, y, width, height] =
            serde_json::from_value::<[f64; 4]>(label["rect"].clone()).unwrap().map(|px| px as u32);
        assert_eq!(height, 32);
        let inside = image::imageops::crop_imm(&picture, x, y, width, height).to_image();
        let ink = inside.pixels().filter(|pixel| pixel[0] > 110).count();
        assert!(ink * 12 > inside.len(), "{label}");
    }
}

#[test]
fn from_above_the_map_is_the_picture_unturned_and_unmirrored() {
    let program = Program::new();
    let is_lit = |x, y| (20..80).contains(&x) && (20..50).contains(&y);
    GrayImage::from_fn(200, 200, |x, y| Luma([if is_lit(x, y) { 255 } else { 0 }]))
        .save(program.path("corner.png"))
        .unwrap();
    render(
        &program,
        "--galaxy corner.png --at 100,100 --pitch 90 --distance 12071 --size 400x400 --panels none --plain",
    );
    // At that distance the picture just fills the view, two pixels to one.
    let picture = image::open(program.path("out.png")).unwrap().into_luma8();
    let light = |x: u32, y: u32| picture.get_pixel(2 * x, 2 * y)[0];
    assert!(light(25, 25).min(light(72, 45)) > 150);
    assert!([(128, 45), (72, 155), (35, 72), (90, 35)].iter().all(|&(x, y)| light(x, y) < 60));
}

#[test]
fn the_terminal_looks_as_accepted() {
    assert_looks_as_accepted("terminal", "--view terminal --panels all");
    assert_looks_as_accepted("terminal-turned", "--view terminal --yaw 35 --pitch 20");
}

#[test]
fn without_the_crt_look_the_terminals_pixels_are_exact_at_a_whole_scale() {
    use tauceti::app::Desktop;
    use tauceti::arcade::{Event, Terminal};
    let program = Program::new();
    program.write("home/settings.json", r#"{"format": 1, "crt": false}"#);
    let logbook = tauceti::logbook::Logbook::in_folder(program.path("home"));
    let mut terminal = Terminal::new(
        &Desktop,
        Box::new(logbook),
        crate::arcade::player::map_link(),
        Default::default(),
    );
    let Some(Event::Show(menu)) = terminal.take_events().pop() else { panic!("it shows its menu") };

    for (size, scale) in [("801x601", 1), ("1600x1000", 2)] {
        render(&program, &format!("--view terminal --size {size}"));
        let picture = image::open(program.path("out.png")).unwrap().into_rgba8();
        let banner = |picture: &image::RgbaImage| {
            picture
                .enumerate_pixels()
                .find(|(_, _, pixel)| pixel.0 == [0x6e, 0xe6, 0x96, 255])
                .map(|(x, y, _)| (x, y))
                .unwrap()
        };
        let ((x, y), (menu_x, menu_y)) = (banner(&picture), banner(&menu.picture));
        let shown = image::imageops::crop_imm(
            &picture,
            x - menu_x * scale,
            y - menu_y * scale,
            640 * scale,
            400 * scale,
        )
        .to_image();
        assert!(
            shown
                .enumerate_pixels()
                .all(|(x, y, pixel)| pixel == menu.picture.get_pixel(x / scale, y / scale)),
            "{size}"
        );
    }
}

#[test]
fn systems_look_as_accepted() {
    assert_looks_as_accepted(
        "system",
        "--view system --distance 7au --date 2030-03-01 --panels all",
    );
    assert_looks_as_accepted(
        "saturn",
        "--view system --body saturn --date 2031-01-01 --panels all",
    );
    assert_looks_as_accepted(
        "earth",
        "--view system --body Earth --date 2026-09-01T16:00 --yaw 10 --pitch 12 --panels none",
    );
}

#[test]
fn the_map_opens_at_sol_with_tau_ceti_named() {
    for size in ["1280x720", "800x600"] {
        let drawn = render(&Program::new(), &format!("--size {size} --panels all"));
        let texts: Vec<&str> = drawn["labels"]
            .as_array()
            .unwrap()
            .iter()
            .map(|label| label["text"].as_str().unwrap())
            .collect();
        assert!(texts.contains(&"Sol") && texts.contains(&"Tau Ceti"), "{texts:?}");
    }
}

#[test]
fn from_sol_orion_is_unmirrored() {
    let drawn = render(
        &Program::new(),
        "--view system --constellations --distance 0.01 --yaw 180 --pitch 22 --panels none",
    );
    let place = |name: &str| {
        let label = drawn["labels"]
            .as_array()
            .unwrap()
            .iter()
            .find(|label| label["text"] == name)
            .expect(name);
        [0, 1].map(|axis| label["rect"][axis].as_f64().unwrap())
    };
    let [betelgeuse, bellatrix, rigel, sirius] =
        ["Betelgeuse", "Bellatrix", "Rigel", "Sirius"].map(place);
    assert!(sirius[0] < betelgeuse[0] && betelgeuse[0] < bellatrix[0] && bellatrix[0] < rigel[0]);
    assert!(betelgeuse[1] < rigel[1] && rigel[1] < sirius[1]);
}

#[test]
fn a_route_on_paper_looks_as_accepted() {
    assert_looks_as_accepted("print", "--style print --route Sol Aldebaran --jump 15");
}

#[test]
fn a_poster_may_be_wider_than_any_texture_and_its_labels_grow_with_it() {
    let program = Program::new();
    let heights = |size| {
        let drawn = program.json(&[
            "render", "-o", "a.png", "--size", size, "--panels", "none", "--style", "print",
        ]);
        drawn["labels"][0]["rect"][3].as_f64().unwrap()
    };
    assert_eq!(heights("1920x1080") * 2.0, heights("3840x2160"));
    heights("16400x200");
    assert_eq!(image::image_dimensions(program.path("a.png")).unwrap(), (16_400, 200));
}

#[test]
fn the_cockpit_looks_as_accepted_in_orbit_at_sunset_on_the_moon_and_docked() {
    for (name, options) in [
        ("cockpit", "--panels all"),
        ("sunset", "--body Earth --site 28,74 --height 1 --heading 240 --panels none"),
        ("landed", "--body Moon --site 10,-40 --heading 90 --outside --yaw 30"),
        ("docked", "--body Earth Station --outside --panels none"),
    ] {
        assert_looks_as_accepted(
            name,
            &format!("--view cockpit --date 2026-12-31T12:00 {options}"),
        );
    }
}

#[test]
fn no_crack_shows_the_black_behind_the_ground() {
    let program = Program::new();
    for view in ["--height 0.02 --pitch 30", "--height 2 --pitch 40", "--height 60 --pitch 60"] {
        // Ice at noon, so that nothing in view is dark but the ship.
        let place = "--view cockpit --body Earth --site -80,0 --date 2026-12-21T12:00 --outside --panels none";
        render(&program, &format!("{place} --size 640x360 {view}"));
        let picture = image::open(program.path("out.png")).unwrap().into_luma8();
        let is_ship = |x: u32, y: u32| (198..442).contains(&x) && (95..330).contains(&y);
        let dark =
            picture.enumerate_pixels().filter(|&(x, y, pixel)| !is_ship(x, y) && pixel[0] < 60);
        assert_eq!(dark.count(), 0, "{view}");
    }
}

#[test]
fn sol_is_named_from_afar_even_in_a_bookmarks_ring() {
    let program = Program::new();
    program.text(&["bookmark", "add", "Sol"]);
    let drawn =
        program.json(&["render", "-o", "a.png", "--at", "1360,1360", "--distance", "170000"]);
    assert_eq!(drawn["labels"][0]["text"], "Sol");
}

#[cfg(target_os = "linux")]
#[test]
fn a_note_in_any_script_is_drawn_on_a_system_with_no_fonts() {
    let program = Program::new();
    program.text(&["bookmark", "add", "Sirius", "--note", "犬 🐕"]);
    program.write("fonts.conf", "<fontconfig><dir>no-such-folder</dir></fontconfig>");
    let mut render =
        program.command(&["render", "-o", "a.png", "--at", "Sirius", "--panels", "all"]);
    let output = render.env("FONTCONFIG_FILE", "fonts.conf").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_cockpit_is_the_users_own_only_if_no_place_is_given() {
    let program = Program::new();
    let pictures = || {
        ["--body Mars --date 2000-01-01", ""].map(|place| {
            render(&program, format!("--view cockpit --size 200x150 --panels none {place}").trim());
            image::open(program.path("out.png")).unwrap().into_rgb8()
        })
    };
    let [placed, own] = pictures();
    program.write(
        "home/galaxies/milky-way/ship.json",
        include_str!("../../fixtures/logbook-1/galaxies/milky-way/ship.json"),
    );
    let [placed_after, own_after] = pictures();
    assert!(
        placed == placed_after && crate::support::snapshot::changed_pixels(&own, &own_after) > 2000
    );
}

#[test]
fn the_cockpit_draws_the_constellations_and_names_their_bright_stars() {
    let program = Program::new();
    let view = crate::support::program::split(
        "render -o a.png --view cockpit --body Neptune --date 2027-01-01 --size 800x500",
    );
    let drawn = |option: &[&str]| {
        let labels = program.json(&[&view, option].concat())["labels"].as_array().unwrap().clone();
        let stars = labels
            .iter()
            .filter_map(|label| crate::support::MILKY_WAY.find_star(label["text"].as_str()?).ok());
        let is_line = |pixel: &&image::Rgb<u8>| pixel[2] > 90 && pixel[2] / 2 > pixel[0];
        let lines = image::open(program.path("a.png"))
            .unwrap()
            .into_rgb8()
            .pixels()
            .filter(is_line)
            .count();
        (stars.filter(|star| star.hip() != Some(0)).count(), lines)
    };
    let ((no_stars, no_lines), (stars, lines)) = (drawn(&[]), drawn(&["--constellations"]));
    assert!(no_stars == 0 && stars > 0 && lines > no_lines + 300, "{stars} {lines} {no_lines}");
}
