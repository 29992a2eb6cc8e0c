use serde_json::json;

use crate::support::desktop::{Desktop, wait_for};
use crate::support::program::Program;
use crate::support::snapshot::changed_pixels;

#[test]
fn the_real_window_clicks_turns_zooms_searches_resizes_and_rests() {
    let program = Program::new();
    let drawn = program.json(&["render", "-o", "still.png", "--panels", "all"]);
    let desktop = Desktop::open(&program, &[]);
    desktop.wait_until_idle();
    let opening = desktop.screenshot();
    let still = image::open(program.path("still.png")).unwrap().into_rgb8();
    // Labels may differ, since the window's were laid out as its stars arrived.
    assert!(changed_pixels(&opening, &still) < 8000, "{}", changed_pixels(&opening, &still));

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
}
