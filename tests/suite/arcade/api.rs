use tauceti::arcade::{Event, Gesture, Input};

use super::player::{Player, key};
use crate::support::{MILKY_WAY, program::Program};

const LUA_TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lua");

macro_rules! lua_tests {
    ($($name:ident: $file:literal),+ $(,)?) => {$(
        #[test]
        fn $name() {
            let mut player = Player::of(format!("{LUA_TESTS}/{}", $file));
            player.run_to_end();
            assert!(player.shows("all passed"), "{}", player.machine.text());
            assert!(!player.events.iter().any(|event| matches!(event, Event::Warning(_))), "{:?}", player.events);
        }
    )+};
}

lua_tests! {
    the_gpu_and_term_do_what_their_docs_say: "screen.lua",
    events_timers_and_threads_do_what_their_docs_say: "events.lua",
    files_and_the_shell_do_what_their_docs_say: "files.lua",
    the_small_libraries_do_what_their_docs_say: "text_libraries.lua",
    pixels_services_and_components_follow_their_rules: "game_libraries.lua",
}

#[test]
fn patterns_and_guarded_functions_give_what_plain_lua_gives() {
    let cases = include_str!("../../lua/standard_cases.lua");
    let expected: mlua::BString = mlua::Lua::new().load(cases).call(()).unwrap();
    let mut player = Player::of_code(format!(
        "io.open('out', 'w'):write((function(...) {cases} end)(os.sleep))"
    ));
    player.run_to_end();
    let ours = player.written("out");
    let lines = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect::<Vec<_>>()
    };
    assert!(lines(&expected).len() > 20_000 && lines(&ours).len() == lines(&expected).len());
    for (ours, expected) in lines(&ours).into_iter().zip(lines(&expected)) {
        assert_eq!(ours, expected);
    }
}

#[test]
fn input_arrives_as_opencomputers_signals() {
    let mut player = Player::of_code(
        "while true do local name, _, a, b, c = require('event').pull() print(name, a, b, c) end",
    );
    player.tap("t");
    player.touch(80, 25);
    player.touch(81, 3);
    for (gesture, x) in [
        (Gesture::Drag { button: 1 }, 9.0),
        (Gesture::Drag { button: 1 }, 15.0),
        (Gesture::Drop { button: 1 }, -50.0),
    ] {
        player.machine.input(Input::Pointer { gesture, point_px: glam::vec2(x, 20.0) });
    }
    player.machine.input(key("lcontrol", true));
    player.machine.input(key("c", true));
    player.run(5);
    let text = player.machine.text();
    let lines: Vec<String> = text
        .trim()
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let expected = [
        "key_down 116 20 Commander",
        "key_up 116 20 Commander",
        "touch 80 25 0",
        "drag 2 2 1",
        "drop 1 2 1",
        "key_down 0 29 Commander",
        "key_down 99 46 Commander",
        "interrupted nil nil nil",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_line_can_be_edited_as_it_is_typed() {
    let mut player = Player::of_code("io.write('> ') print('[' .. io.read() .. ']')");
    for name in ["a", "x", "back", "c", "left", "b", "enter"] {
        player.tap(name);
    }
    player.run_to_end();
    assert!(player.machine.text().starts_with("> abc\n[abc]\n"));
}

#[test]
fn a_beep_sounds_at_its_pitch_and_blocks_for_its_time() {
    let mut player = Player::of_code(
        "local beep = require('computer').beep beep(440, 0.5) beep(1000, 0) beep(20, 60) print('done')",
    );
    assert_eq!(player.run_until(600, |player| player.shows("done")), 30 + 3 + 300 + 1);
    assert_eq!(player.take_pitches(), [440, 1000, 20]);
}

#[test]
fn blocks_and_braille_fill_their_part_of_a_cell() {
    let mut player = Player::of_code("require('component').gpu.set(1, 1, '▀⢁')");
    player.run_to_end();
    let picture = player.machine.picture();
    assert_eq!(picture.dimensions(), (640, 400));
    for (x, y, pixel) in picture.enumerate_pixels() {
        let is_lit = (x < 8 && y < 8)
            || ((8..12).contains(&x) && y < 4)
            || ((12..16).contains(&x) && (12..16).contains(&y));
        assert_eq!(pixel[0] == 255, is_lit, "{x}, {y}");
    }
}

#[test]
fn a_sleeping_program_runs_no_lua() {
    let mut player = Player::of_code("os.sleep(10) require('event').pull()");
    player.run(1);
    assert_eq!(player.machine.idle_frames(), 599);
    player.run(600);
    assert!(player.machine.idle_frames() > 1 << 60);
}

#[test]
fn an_error_in_a_listener_is_reported_and_the_program_goes_on() {
    let mut player = Player::of_code(
        "require('event').timer(0, function()\n error('oops') end, 9)\nos.sleep(1) print('alive')",
    );
    player.run_to_end();
    assert!(player.shows("alive"));
    assert_eq!(player.events, [Event::Warning("autorun.lua:2: oops".to_owned())]);
}

#[test]
fn an_error_shows_its_file_line_and_traceback() {
    let folder = Program::new();
    folder.write("autorun.lua", "local helper = require('lib.helper')\n\nhelper.draw()");
    folder.write(
        "lib/helper.lua",
        "return { draw = function()\n  require('component').gpu.set(1, {}, 'x')\nend }",
    );
    let mut player = Player::of(folder.path(""));
    let fault = player.run_to_fault();
    assert_eq!(fault.message, "lib/helper.lua:2: bad argument #2 (number expected, got table)");
    assert_eq!(
        fault.traceback,
        ["lib/helper.lua:2: in function 'draw'", "autorun.lua:3: in the main chunk"]
    );
    assert!(player.shows(&fault.message) && fault.traceback.iter().all(|call| player.shows(call)));

    for code in [
        "\nx = = 1",
        "\nerror({})",
        "\nerror()",
        "\nrequire('absent')",
        "\nlocal function f() f() end f()",
        "\ncoroutine.wrap(function() local _ = nil + 1 end)()",
        "\ntable.insert(nil, 1)",
    ] {
        let message = Player::of_code(code).run_to_fault().message;
        assert!(message.starts_with("autorun.lua:2: "), "{code}: {message}");
    }
}

#[test]
fn a_reboot_starts_afresh_with_the_same_disk() {
    let mut player = Player::of_code(
        "if io.open('mark') then print('again', left) else left = 1 io.open('mark', 'w') print('first') require('computer').shutdown(true) end",
    );
    player.run_to_end();
    assert_eq!(player.machine.text().split_whitespace().collect::<Vec<_>>(), ["again", "nil"]);
}

#[test]
fn the_star_chart_lists_a_sector_and_selects_its_stars() {
    let stars = MILKY_WAY.sector_at(1361, 1882).unwrap().brightest(2);
    let mut player = Player::of("star-chart");
    for name in ["d", "down", "enter"] {
        player.tap(name);
    }
    player.run(30);
    assert!(stars.iter().all(|star| player.shows(&MILKY_WAY.name(star).to_string())));
    assert_eq!(player.events, [Event::Select(Some(stars[1]))]);
}

#[test]
fn the_galaxy_module_gives_systems_routes_and_the_atlas() {
    let mut player = Player::of_code(
        "local galaxy = require('galaxy') assert(not galaxy.system('No Such') and not galaxy.route('Sol', 'Sirius', 1))
         for _, body in ipairs(galaxy.system('Sol')) do if body.name == 'Moon' then io.write(body.parent, ' ') end end
         local route = galaxy.route('Sol', galaxy.star('Sirius'), 9)
         print(#route .. ' ' .. route[2].name .. ' ' .. #galaxy.atlas().lanes)",
    );
    player.run_to_end();
    assert!(player.shows("Earth 2 Sirius 0"));
}

#[test]
fn the_galaxy_module_looks_stars_up_and_keeps_the_selection() {
    let star = MILKY_WAY.find_star("1360,1882,8000").unwrap();
    let mut player = Player::of_code(format!(
        "local galaxy = require('galaxy') assert(galaxy.selection() == nil and not galaxy.star('No Such'))
         assert(galaxy.select(galaxy.star('{}'))) print(galaxy.selection().id, galaxy.sector(1360, 1882).count)",
        MILKY_WAY.name(&star).to_string().to_uppercase()
    ));
    player.run_to_end();
    assert!(
        player.shows(&format!(
            "1360,1882,8000  {}",
            MILKY_WAY.sector(star.id.sector).unwrap().count()
        ))
    );
}
