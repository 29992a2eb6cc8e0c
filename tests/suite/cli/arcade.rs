use crate::support::program::Program;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_run_repeats_exactly_and_touches_no_save() {
    let program = Program::new();
    program.write(
        "dice.lua",
        "math.randomseed(os.time()) require('scores').submit(5) io.open('save', 'w'):write('x')
         for name in pairs(require('colors')) do io.write(name, math.random(99), ' ') os.sleep(0.1) end
         print(os.clock(), os.date(), require('computer').uptime()) require('computer').beep(300 + math.random(99))",
    );
    let run = |_| {
        let text = program
            .text(&words("arcade dice.lua --frames 300 --text --screenshot a.png --wav a.wav"));
        (text, ["a.png", "a.wav"].map(|name| std::fs::read(program.path(name)).unwrap()))
    };
    let [first, second, third] = [0, 1, 2].map(run);
    assert!(
        first == second
            && first == third
            && first.0.contains("magenta")
            && first.0.lines().count() == 25
    );
    assert!(!program.path("home").exists() && !program.path("save").exists());
    assert_eq!(image::image_dimensions(program.path("a.png")).unwrap(), (640, 400));

    let mut wav = hound::WavReader::open(program.path("a.wav")).unwrap();
    assert_eq!(wav.duration(), 5 * wav.spec().sample_rate);
    let first_sound = wav.samples::<i16>().position(|sample| sample.unwrap() != 0).unwrap();
    assert_eq!(first_sound / 735, 32 * 6, "after 32 sleeps of six frames");
}

#[test]
fn an_input_file_gives_its_events_at_their_frames_however_it_was_saved() {
    let program = Program::new();
    program.write("echo.lua", "while true do local name, _, a, b = require('event').pull() io.write(name, ' ', a, ' ', b, ' ', require('computer').uptime() * 60, '\\n') end");
    for input in [
        "0 down a\n15 up a\n30 touch 7 9\n",
        "\u{feff}30\tTouch 7  9\r\n\r\n# first\r\n0 DOWN A\r\n15 up a",
    ] {
        program.write("input.txt", input);
        let text = program.text(&words("arcade echo.lua --frames 31 --input input.txt --text"));
        assert_eq!(text.trim(), "key_down 97 30 0.0\nkey_up 97 30 15.0\ntouch 7 9 30.0");
    }
}

#[test]
fn a_new_game_runs_and_is_never_written_over() {
    let program = Program::new();
    assert!(program.text(&words("arcade --new games/mine")).contains("games/mine"));
    program.text(&words("arcade games/mine --frames 400 --screenshot a.png --wav a.wav"));
    let picture = image::open(program.path("a.png")).unwrap().into_rgb8();
    assert!(
        picture.dimensions() == (320, 200)
            && picture.pixels().any(|pixel| pixel.0 == [0x6e, 0xe1, 0xff])
    );

    program.write("games/mine/game.lua", "my work");
    program.refuses(&words("arcade --new games/mine"), "already");
    assert_eq!(std::fs::read(program.path("games/mine/game.lua")).unwrap(), b"my work");
}

#[test]
fn a_bad_disk_program_or_input_gets_one_line_with_the_cause() {
    let program = Program::new();
    program.write("bad.lua", "\n\nlocal x = nil .. 'a'");
    program.write("timer.lua", "require('event').timer(0, function() error('late') end)");
    program.write("empty/notes.txt", "");
    program.write("keys.txt", "1 down up\n2 down banana");
    let causes = [
        ("bad.lua --frames 1", "bad.lua:3: attempt to concatenate"),
        ("timer.lua --frames 9", "timer.lua:1: late"),
        ("tetris --frames 1", "pong, snake"),
        ("empty --frames 1", "autorun.lua"),
        ("empty/notes.txt --frames 1", ".lua"),
        ("pong --frames 1 --input keys.txt", "line 2: \"banana\""),
        ("pong --frames 1 --input absent.txt", "absent.txt"),
        ("pong --frames 999999 --wav a.wav", "too many"),
        ("pong", "no display"),
    ];
    for (line, cause) in causes {
        program.refuses(&words(&format!("arcade {line}")), cause);
    }
}

/// Runs a file with half of the stack that Windows gives, and returns all that it printed.
#[cfg(unix)]
#[track_caller]
fn on_a_small_stack(name: &str, code: &str) -> String {
    let program = Program::new();
    program.write(name, code);
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -s 512; exec "$0" "$@""#, env!("CARGO_BIN_EXE_tauceti")])
        .args(["arcade", name, "--frames", "120", "--text"])
        .current_dir(program.path(""))
        .env("TAUCETI_HOME", program.path("home"))
        .output()
        .unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {code:.200}", output.status);
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

#[cfg(unix)]
#[test]
fn recursion_through_library_calls_is_a_lua_error_even_on_a_small_stack() {
    let code = "
        local function object(event, f) return setmetatable({}, { [event] = f }) end
        local ways = {
          function(f) return ('%s'):format(object('__tostring', f)) end,
          function(f) return table.concat(object('__index', f), '', 1, 1) end,
          function(f) table.sort({ 1, 2 }, f) end,
          function(f) assert(load(f)) end,
          function(f) coroutine.wrap(f)() end,
          function(f) assert(pcall(f)) end,
          function(f) load(('('):rep(150)) string.find(('a'):rep(190), ('a?'):rep(190)); ('%s'):format(object('__tostring', f)) end,
        }
        local caught = 0
        for _, way in ipairs(ways) do
          local function f() return way(f) end
          caught = caught + (pcall(f) and 0 or 1)
        end
        print('caught', caught == #ways)";
    let printed = on_a_small_stack("deep.lua", code);
    assert!(printed.starts_with("caught  true"), "{printed}");
}

#[cfg(unix)]
#[test]
fn the_most_deeply_nested_cart_compiles_even_on_a_small_stack() {
    let run = |open: &str, close: &str, levels| {
        let code = format!("{}o{}", open.repeat(levels), close.repeat(levels));
        on_a_small_stack(
            "deep.p8",
            &format!("pico-8 cartridge\nversion 43\n__lua__\no={{}} o.o=o x={code} printh('ran')"),
        )
    };
    let chains = format!("){}{}", ".o".repeat(300), " or o".repeat(300));
    for (open, close, levels) in
        [("(", &chains[..], 190), ("{", "}", 190), ("function() return ", " end", 95)]
    {
        assert_eq!(run(open, close, levels), "ran\n", "{open}");
        assert!(run(open, close, 250).contains("too deeply nested"), "{open}");
    }
}
