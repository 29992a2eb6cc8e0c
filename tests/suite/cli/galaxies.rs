use image::{GrayImage, ImageFormat};
use serde_json::Value;
use tauceti::logbook::{Edit, GalaxySource, Logbook};

use crate::support::program::{Program, split};
use crate::support::{PICTURES, SPIRAL_PICTURE};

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
fn repainting_carries_the_log_over_and_leaves_the_stars_that_were_written_about() {
    let program = Program::new();
    paint(&program, "map.png", [40, 50, 60]);
    let run = |arguments: &[&str]| program.text(&[arguments, &["--galaxy", "map.png"]].concat());
    ["0,0,5", "1,0,5", "2,0,5"]
        .into_iter()
        .for_each(|id| _ = run(&["bookmark", "add", id, "--note", id]));
    run(&["route", "0,0,5", "1,0,5", "--jump", "20", "--save", "east"]);
    let before = bookmarks(&program, "map.png");

    paint(&program, "map.png", [40, 90, 0]);
    assert_eq!(bookmarks(&program, "map.png"), before);
    assert_eq!(program.json(&split("sector 2 0 --galaxy map"))["count"], 1);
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
    assert!(String::from_utf8(output.stdout).unwrap().contains("1,0,5"));
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.contains("damaged"), "{warnings}");
    assert_eq!(bookmarks(&program, "map.png"), repainted);
}

#[test]
fn with_a_fixed_total_a_named_star_stays_as_it_is_through_any_repainting() {
    let program = Program::new();
    let run = |line| program.text(&split(&format!("{line} --galaxy map.png --stars 30")));
    paint(&program, "map.png", [100, 100, 10]);
    run("name add 0,0,1 Capital");
    let capital = || [run("star Capital"), run("system Capital --json --date 2000-01-01")];
    let before = capital();
    for levels in [[100, 100, 11], [100, 100, 150], [0, 100, 150]] {
        paint(&program, "map.png", levels);
        assert_eq!(capital(), before, "{levels:?}");
    }
}

fn fixture(name: &str) -> GrayImage {
    image::open(format!("{PICTURES}/{name}")).unwrap().into_luma8()
}

/// `first.png`, with a few pixels changed in a way of this number's own.
fn retouched(number: u8) -> GrayImage {
    let mut picture = fixture("first.png");
    (30..34).for_each(|x| picture.put_pixel(x, 26, [100 + number].into()));
    picture
}

fn ids(program: &Program, galaxy: &str) -> Vec<Value> {
    bookmarks(program, galaxy).iter().map(|star| star["id"].clone()).collect()
}

#[test]
fn an_unrelated_picture_saved_over_a_galaxys_is_a_new_galaxy_and_takes_nothing_from_the_old() {
    let program = Program::new();
    fixture("first.png").save(program.path("image.png")).unwrap();
    program.text(&split("bookmark add 32,26,5 --note mine --galaxy image.png"));
    program.text(&split("galaxy rename image Campaign"));
    let campaign =
        || (bookmarks(&program, "Campaign"), program.json(&split("info --galaxy Campaign")));
    let before = campaign();

    let mut unrelated = fixture("unrelated.png");
    for _ in 0..5 {
        unrelated.save(program.path("image.png")).unwrap();
        let listed =
            program.warns(&split("bookmark list --galaxy image.png --json"), "does not resemble");
        assert_eq!(listed, "");
        unrelated.put_pixel(0, 0, [unrelated.get_pixel(0, 0)[0] + 1].into());
    }
    program.warns(&split("bookmark add 30,44,1 --galaxy image.png"), "\"Campaign\"");
    assert_eq!(campaign(), before);
    assert_eq!(ids(&program, "image.png"), ["30,44,1"]);

    retouched(0).save(program.path("image.png")).unwrap();
    assert_eq!(ids(&program, "image.png"), ["32,26,5"]);
}

#[test]
fn a_picture_that_is_brightened_resized_widened_or_retouched_as_a_jpeg_is_still_its_galaxy() {
    use image::imageops::{FilterType, brighten, replace, resize};
    let spiral =
        resize(&image::open(SPIRAL_PICTURE).unwrap().into_luma8(), 200, 200, FilterType::Triangle);
    let mut widened = GrayImage::new(400, 260);
    replace(&mut widened, &spiral, 0, 0);
    let mut blotted = spiral.clone();
    replace(&mut blotted, &GrayImage::from_pixel(24, 24, [255].into()), 30, 120);
    let edits = [
        (brighten(&spiral, 25), ImageFormat::Png, true),
        (resize(&spiral, 130, 130, FilterType::Triangle), ImageFormat::Png, true),
        (widened, ImageFormat::Png, true),
        (blotted, ImageFormat::Jpeg, true),
        (image::imageops::flip_horizontal(&spiral), ImageFormat::Png, false),
    ];
    for (number, (edited, format, is_same)) in edits.into_iter().enumerate() {
        let program = Program::new();
        spiral.save(program.path("map.png")).unwrap();
        program.text(&split("bookmark add 100,100,5 --galaxy map.png"));
        edited.save_with_format(program.path("map.png"), format).unwrap();
        let listed =
            program.command(&split("bookmark list --galaxy map.png --json")).output().unwrap();
        assert_eq!(!listed.stdout.is_empty(), is_same, "edit {number}");
    }
}

#[test]
fn a_painting_is_deleted_only_if_no_entry_or_copied_place_refers_to_it() {
    let program = Program::new();
    let mut places = Vec::new();
    for number in 0..9 {
        retouched(number).save(program.path("map.png")).unwrap();
        program.text(&split("galaxy add --galaxy map.png"));
        match number {
            0 => _ = program.text(&split("bookmark add 32,26,5 --galaxy map.png")),
            2 => _ = program.text(&split("view copy --galaxy map.png")),
            _ => {}
        }
        let elsewhere = Program::new();
        places.push(elsewhere.text(&[
            "view",
            "copy",
            "--galaxy",
            program.path("map.png").to_str().unwrap(),
        ]));
    }
    let opens = |place: &String| {
        program
            .command(&["render", "-o", "a.png", "--size", "8x8", "--at", place])
            .output()
            .unwrap()
            .status
            .success()
    };
    assert_eq!(
        places[..6].iter().map(opens).collect::<Vec<_>>(),
        [true, false, true, false, false, true]
    );
}

#[test]
fn a_copy_is_the_same_galaxy_until_either_is_edited_and_then_each_has_its_own_log() {
    for (edited, other) in [("two", "one"), ("one", "two")] {
        let program = Program::new();
        let [edited_file, other_file] = [edited, other].map(|name| format!("{name}.png"));
        fixture("first.png").save(program.path("one.png")).unwrap();
        program.text(&split("bookmark add 32,20,5 --galaxy one.png"));
        std::fs::copy(program.path("one.png"), program.path("two.png")).unwrap();
        program.text(&split("bookmark add 32,21,5 --galaxy two.png"));
        assert_eq!(program.json_lines(&split("galaxy list")).len(), 1);
        let unedited = program.json(&split("info --galaxy one"))["fingerprint"].clone();

        retouched(1).save(program.path(&edited_file)).unwrap();
        program.warns(
            &["bookmark", "remove", "32,20,5", "--galaxy", &edited_file],
            "a galaxy of its own, \"two\"",
        );
        for name in [other, &other_file] {
            assert_eq!(ids(&program, name), ["32,20,5", "32,21,5"], "{name}");
            assert_eq!(program.json(&["info", "--galaxy", name])["fingerprint"], unedited);
        }
        [edited, &edited_file]
            .into_iter()
            .for_each(|name| assert_eq!(ids(&program, name), ["32,21,5"]));
        assert_eq!(program.json_lines(&split("galaxy list")).len(), 2);
    }
}

#[test]
fn an_empty_list_points_to_the_galaxy_that_was_probably_meant() {
    let program = Program::new();
    fixture("first.png").save(program.path("map.png")).unwrap();
    program.text(&split("bookmark add 32,20,0 --galaxy map.png --stars 5000"));
    program.text(&split("galaxy rename map Campaign"));
    retouched(1).save(program.path("map v2.png")).unwrap();
    fixture("unrelated.png").save(program.path("other.png")).unwrap();
    let said = |options| program.text(&split(&format!("bookmark list{options}")));

    assert!(said(" --galaxy map.png").contains("\"Campaign\", the same picture with --stars 5000"));
    assert!(said("").contains("--galaxy \"Campaign\""));
    assert!(said(" --galaxy map_v2.png --stars 5000").contains("galaxy repaint \"Campaign\""));
    assert!(!said(" --galaxy other.png").contains("Campaign"));
    assert!(!program.text(&split("routes list --galaxy map.png")).contains("Campaign"));
    program.warns(&split("galaxy add --galaxy map.png"), "This starts a new log");

    program.text(&split("galaxy repaint Campaign --galaxy map_v2.png"));
    assert_eq!(
        program.json(&split("bookmark list --galaxy map_v2.png --stars 5000"))["id"],
        "32,20,0"
    );
}

#[test]
fn info_gives_a_height_that_the_stars_reach_and_do_not_pass() {
    let program = Program::new();
    fixture("first.png").save(program.path("map.png")).unwrap();
    let options = "--galaxy map.png --width-ly 200 --stars 20000";
    let height_ly =
        program.json(&split(&format!("info {options}")))["max_height_ly"].as_f64().unwrap();
    let stars = program.json_lines(&split(&format!("export --sectors 0,0:63,63 {options}")));
    let highest_ly =
        stars.iter().map(|star| star["position_ly"][1].as_f64().unwrap().abs()).fold(0.0, f64::max);
    assert!((0.9 * height_ly..=height_ly).contains(&highest_ly), "{highest_ly} {height_ly}");
    assert!(
        program.text(&split(&format!("info {options}"))).contains(&format!("up to {height_ly:.1}"))
    );
}

#[test]
fn a_frame_that_two_pictures_share_does_not_make_them_one_galaxy_nor_part_one_from_its_edit() {
    for (inset, width) in [(1, 1), (2, 3)] {
        let framed = |mut picture: GrayImage| {
            let (columns, rows) = picture.dimensions();
            for (x, y, pixel) in picture.enumerate_pixels_mut() {
                let depth = x.min(y).min(columns - 1 - x).min(rows - 1 - y);
                if depth < inset + width {
                    pixel[0] = if depth < inset { 0 } else { 255 };
                }
            }
            picture
        };
        let program = Program::new();
        framed(fixture("first.png")).save(program.path("map.png")).unwrap();
        program.text(&split("bookmark add 32,26,5 --galaxy map.png"));
        framed(fixture("unrelated.png")).save(program.path("map.png")).unwrap();
        program.warns(&split("bookmark list --galaxy map.png"), "does not resemble");
        framed(retouched(1)).save(program.path("map.png")).unwrap();
        assert_eq!(ids(&program, "map.png"), ["32,26,5"]);
    }
}

#[test]
fn a_repainting_that_was_asked_for_outlasts_reading_the_other_galaxy_or_the_old_file() {
    let program = Program::new();
    fixture("first.png").save(program.path("old.png")).unwrap();
    program.text(&split("bookmark add 32,26,5 --galaxy old.png"));
    fixture("unrelated.png").save(program.path("new.png")).unwrap();
    program.text(&split("bookmark add 30,44,1 --galaxy new.png"));
    program.text(&split("galaxy repaint old --galaxy new.png"));

    assert_eq!(ids(&program, "new"), ["30,44,1"]);
    assert_eq!(ids(&program, "new.png"), ["32,26,5"]);
    program.warns(&split("bookmark list --galaxy old.png"), "a galaxy of its own, \"old 2\"");
    let print = |name| program.json(&["info", "--galaxy", name])["fingerprint"].clone();
    assert_eq!(print("old"), print("new.png"));
}

#[test]
fn a_book_that_is_open_on_a_copy_follows_it_when_it_parts_and_a_hint_names_the_right_one() {
    let program = Program::new();
    for name in ["one.png", "two.png"] {
        fixture("first.png").save(program.path(name)).unwrap();
        program.text(&["bookmark", "add", "32,26,5", "--galaxy", name]);
    }
    let source = GalaxySource { picture: Some(program.path("two.png")), ..Default::default() };
    let open = source.open(&Logbook::in_folder(program.path("home"))).unwrap();
    retouched(1).save(program.path("two.png")).unwrap();
    program.warns(&split("bookmark list --galaxy two.png"), "a galaxy of its own");
    let hint = program.text(&split("bookmark list --galaxy one.png --seed 3"));
    assert!(hint.contains("Did you mean \"one\""), "{hint}");

    let edit = Edit::RemoveBookmark("32,26,5".parse().unwrap());
    open.book.current(&open.source).edit(&open.galaxy, edit).unwrap();
    assert_eq!([ids(&program, "one").len(), ids(&program, "two").len()], [1, 0]);
}
