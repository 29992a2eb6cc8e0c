//! Saves follow their game, and no other.

use std::fs;
use std::time::Duration;

use tauceti::app::Desktop;
use tauceti::arcade::{Event, Location, STARTER, SaveStore, Terminal};
use tauceti::logbook::Logbook;

use super::player::map_link;
use crate::support::program::Program;

/// Counts its runs in a save and in the best score, and reports both as a listener's error.
const COUNTER: &str = "
    local scores, old = require('scores'), io.open('count')
    local count, best = (old and old:read('n') or 0) + 1, (scores.best() or 0) + 1
    io.open('count', 'w'):write(count) scores.submit(best)
    require('event').onError('run ' .. count .. ' ' .. best)";

struct Games(Program);

impl Games {
    fn new() -> Self {
        Self(Program::new())
    }

    /// Writes a counter, with a hundred words that no game of another `kind` has.
    fn write(&self, name: &str, kind: &str) {
        let words: String = (0..100).map(|number| format!(" {kind}{number}")).collect();
        self.0.write(&program(name), format!("{COUNTER} --{words}"));
    }

    fn write_starter(&self, name: &str) {
        STARTER.iter().for_each(|(file, code)| self.0.write(&format!("{name}/{file}"), code));
    }

    fn rename(&self, from: &str, to: &str) {
        fs::create_dir_all(self.0.path(to).parent().unwrap()).unwrap();
        fs::rename(self.0.path(from), self.0.path(to)).unwrap();
    }

    fn copy(&self, from: &str, to: &str) {
        next_tick();
        self.0.write(&program(to), fs::read(self.0.path(&program(from))).unwrap());
    }

    fn remove(&self, name: &str) {
        let path = self.0.path(name);
        fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path)).unwrap();
    }

    /// As many editors do: it writes a new file, and renames that over the old.
    fn edit(&self, name: &str) {
        let code = fs::read_to_string(self.0.path(&program(name))).unwrap();
        self.0.write("draft", code + "\nlocal lives = 3");
        self.rename("draft", &program(name));
    }

    fn logbook(&self) -> Logbook {
        Logbook::in_folder(self.0.path("home"))
    }

    fn insert(&self, name: &str) -> Terminal {
        let mut terminal =
            Terminal::new(&Desktop, Box::new(self.logbook()), map_link(), Default::default());
        terminal.insert(Location::find(&self.0.path(name), &Desktop).unwrap());
        terminal
    }

    fn warnings(&self, name: &str) -> Vec<String> {
        warnings(&mut self.insert(name), 2)
    }

    /// Runs a counter, and returns its count.
    #[track_caller]
    fn play(&self, name: &str) -> u32 {
        let report = self.warnings(name).pop().unwrap();
        let (count, best) = report.rsplit_once("run ").unwrap().1.split_once(' ').unwrap();
        assert_eq!(count, best, "the save and the best score go together");
        count.parse().unwrap()
    }
}

fn program(name: &str) -> String {
    if name.ends_with(".lua") { name.to_owned() } else { format!("{name}/autorun.lua") }
}

fn warnings(terminal: &mut Terminal, frames: u32) -> Vec<String> {
    (0..frames).for_each(|_| terminal.step());
    let text = |event| if let Event::Warning(text) = event { Some(text) } else { None };
    terminal.take_events().into_iter().filter_map(text).collect()
}

/// File times move in steps of up to 10 ms.
fn next_tick() {
    std::thread::sleep(Duration::from_millis(20));
}

/// Runs a test on a folder and on a lone file. Each starts as `a`, and has been played once.
fn for_both_kinds(test: impl Fn(&Games, [&str; 3])) {
    for names in [["a", "b", "far/c"], ["a.lua", "b.lua", "far/c.lua"]] {
        let games = Games::new();
        games.write(names[0], "rocket");
        assert_eq!(games.play(names[0]), 1);
        test(&games, names);
    }
}

#[test]
fn a_renamed_or_moved_game_keeps_its_saves_even_if_it_is_edited_too() {
    for_both_kinds(|games, [a, b, far]| {
        games.rename(a, b);
        assert_eq!(games.play(b), 2);
        next_tick();
        games.rename(b, far);
        games.edit(far);
        assert_eq!(games.play(far), 3);
        games.edit(far);
        assert_eq!(games.play(far), 4);
        let folder = games.0.path(&program(far)).parent().unwrap().to_owned();
        assert_eq!(folder.read_dir().unwrap().count(), 1, "nothing is written beside the source");
    });
}

#[test]
fn a_game_moved_to_another_drive_or_restored_from_a_backup_keeps_its_saves() {
    for_both_kinds(|games, [a, b, far]| {
        games.copy(a, far);
        games.remove(a);
        games.edit(far);
        assert_eq!(games.play(far), 2);
        games.copy(far, b);
        games.remove(far);
        games.rename(b, far);
        assert_eq!(games.play(far), 3);
        games.copy(far, b);
        assert_eq!(games.play(b), 1, "the saves left at the old path go to no later copy");
    });
}

#[test]
fn a_copy_has_saves_of_its_own() {
    for_both_kinds(|games, [a, b, far]| {
        games.copy(a, far);
        assert_eq!([far, a, far, far, a].map(|name| games.play(name)), [1, 2, 2, 3, 3]);
        games.rename(a, b);
        games.copy(b, a);
        assert_eq!([a, b].map(|name| games.play(name)), [1, 4]);
    });
}

#[test]
fn a_copy_taken_for_a_game_that_had_moved_out_of_sight_cannot_harm_its_saves() {
    for_both_kinds(|games, [a, _, far]| {
        games.rename(a, far);
        games.copy(far, a);
        for _ in 0..3 {
            games.play(a);
        }
        assert_eq!(games.play(far), 2);
    });
}

#[test]
fn an_unrelated_game_at_the_old_path_starts_afresh_and_says_so() {
    for_both_kinds(|games, [a, _, far]| {
        games.rename(a, far);
        games.write(a, "garden");
        assert!(games.warnings(a)[0].contains("starts afresh"));
        assert_eq!([a, a, far].map(|name| games.play(name)), [2, 3, 2]);
    });
}

#[test]
fn a_game_that_is_written_over_has_its_saves_again_when_it_is_put_back() {
    for_both_kinds(|games, [a, ..]| {
        let other: String = (0..100).map(|number| format!(" garden{number}")).collect();
        games.0.write(
            &program(a),
            format!("assert(not io.open('count')) io.open('count', 'w'):write(50) --{other}"),
        );
        assert_eq!(games.warnings(a).len(), 1);
        games.write(a, "rocket");
        assert_eq!(games.play(a), 2);
    });
}

#[test]
fn a_file_that_is_caught_empty_while_an_editor_saves_it_loses_nothing() {
    for_both_kinds(|games, [a, ..]| {
        games.0.write("draft", "");
        games.rename("draft", &program(a));
        games.warnings(a);
        games.write(a, "rocket");
        games.edit(a);
        assert_eq!(games.play(a), 2);
    });
}

#[test]
fn two_games_that_swap_names_keep_their_own_saves() {
    for_both_kinds(|games, [a, b, far]| {
        games.copy(a, b);
        assert_eq!([b, b, b].map(|name| games.play(name)), [1, 2, 3]);
        for (from, to) in [(a, far), (b, a), (far, b)] {
            games.rename(from, to);
        }
        assert_eq!([a, b].map(|name| games.play(name)), [4, 2]);
    });
}

#[test]
fn a_like_game_that_was_there_all_along_gets_nothing_from_one_that_is_deleted() {
    for_both_kinds(|games, [a, b, _]| {
        games.copy(a, b);
        games.play(a);
        games.remove(a);
        assert_eq!(games.play(b), 1);
    });
}

#[cfg(unix)]
#[test]
fn a_link_left_at_the_old_path_is_the_moved_game() {
    for_both_kinds(|games, [a, _, far]| {
        games.rename(a, far);
        std::os::unix::fs::symlink(games.0.path(far), games.0.path(a)).unwrap();
        assert_eq!([far, a].map(|name| games.play(name)), [2, 3]);
    });
}

#[test]
fn a_new_starter_is_never_taken_for_an_older_one() {
    let games = Games::new();
    let key = |name: &str| {
        let disk = Location::find(&games.0.path(name), &Desktop).unwrap().read(&Desktop).unwrap();
        games.logbook().claim(disk.identity().unwrap(), &Desktop).unwrap().0
    };
    let best = |name: &str| {
        let key = key(name);
        games.logbook().records().unwrap().best_scores.get(&key).copied()
    };
    games.write_starter("a");
    let first = key("a");
    games.logbook().change_records(&|records| records.submit(&first, 7)).unwrap();
    games.rename("a", "far/first");
    next_tick();
    games.write_starter("a");
    games.write_starter("b");
    assert_eq!(["b", "a", "far/first"].map(best), [None, None, Some(7)]);
}

#[test]
fn the_menu_shows_a_moved_games_best_score() {
    let menus = [false, true].map(|is_moved| {
        let games = Games::new();
        games.write(if is_moved { "a" } else { "b" }, "rocket");
        if is_moved {
            games.play("a");
            games.rename("a", "b");
        } else {
            games.play("b");
        }
        games.play("b");
        let mut terminal =
            Terminal::new(&Desktop, Box::new(games.logbook()), map_link(), Default::default());
        let Some(Event::Show(sight)) = terminal.take_events().pop() else { panic!("no menu") };
        // The last cells of the first row after the built-in disks'.
        image::imageops::crop_imm(&*sight.picture, 72 * 8, 13 * 16, 64, 16).to_image()
    });
    assert!(menus[0] == menus[1] && menus[0].pixels().any(|pixel| pixel.0[..3] != [0; 3]));
}

/// The files of format 1 that hold a count of 4 under a game's path, with no list of disks.
fn write_saves_by_path(games: &Games, name: &str) {
    let key = Location::find(&games.0.path(name), &Desktop).unwrap().key();
    let fnv_1a = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = key.bytes().fold(0xcbf2_9ce4_8422_2325, fnv_1a);
    let overlay = serde_json::json!({"format": 1, "disk": key, "paths": {"count": {"text": "4"}}});
    let scores = serde_json::json!({"format": 1, "best_scores": {&key: 4}, "recent_disks": [key]});
    games.0.write(&format!("home/disks/{hash:016x}.json"), overlay.to_string());
    games.0.write("home/scores.json", scores.to_string());
}

#[test]
fn saves_kept_by_path_open_and_then_follow_their_game() {
    for first in ["a", "other", "far/a"] {
        let games = Games::new();
        games.write("a", "rocket");
        games.write("other", "garden");
        write_saves_by_path(&games, "a");
        if first == "far/a" {
            games.rename("a", first);
        }
        let is_played = first != "other";
        assert_eq!(games.play(first), if is_played { 5 } else { 1 }, "{first}");
        games.rename(if is_played { first } else { "a" }, "b");
        assert_eq!(games.play("b"), 5 + u32::from(is_played), "{first}");
    }
}

#[test]
fn an_edit_to_a_source_file_replaces_what_the_game_wrote_there_and_that_is_kept() {
    let games = Games::new();
    games.0.write(
        "a/autorun.lua",
        "local function read(name) local file = io.open(name) return file and file:read('a') or '-' end
         local level, gift = read('level'), read('gifts/first')
         io.open('level', 'w'):write(level, '+') require('filesystem').remove('gifts')
         require('event').onError('sees ' .. level .. gift)",
    );
    let seen = || games.warnings("a").pop().unwrap().rsplit_once("sees ").unwrap().1.to_owned();
    games.0.write("a/level", "1");
    games.0.write("a/gifts/first", "x");
    assert_eq!([seen(), seen()], ["1x", "1+-"]);
    games.0.write("a/level", "1");
    games.edit("a");
    assert_eq!(seen(), "1++-", "a file that is saved unchanged hides nothing");

    games.0.write("a/level", "7");
    games.0.write("a/gifts/first", "y");
    let [notice, report] = &games.warnings("a")[..] else { panic!("one notice is due") };
    assert!(notice.starts_with("level was edited") && report.ends_with("sees 7y"), "{report}");
    assert_eq!(fs::read(notice.split_once("kept as ").unwrap().1).unwrap(), b"1+++");
    assert_eq!(seen(), "7+-");
}

/// Copies a folder of `tests/fixtures/arcade`. Its saves are never rewritten: every release must open them.
fn unpack(games: &Games, fixture: &str, to: &str) {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/arcade")
        .join(fixture);
    for entry in root.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().display().to_string();
        if entry.path().is_dir() {
            unpack(games, &format!("{fixture}/{name}"), &format!("{to}/{name}"));
        } else {
            games.0.write(&format!("{to}/{name}"), fs::read(entry.path()).unwrap());
        }
    }
}

#[cfg(unix)]
#[test]
fn each_stored_format_opens_whole_on_another_computer() {
    for (fixture, runs) in [("saves-by-path", 1), ("saves-by-identity", 2)] {
        let games = Games::new();
        unpack(&games, "games", "games");
        unpack(&games, fixture, "home");
        assert_eq!(games.play("games/counter"), runs + 1, "{fixture}");
        let mut terminal = games.insert("games/counter.p8");
        terminal.step();
        let counts = Event::Print(format!("{0} {0}\n", runs + 1));
        assert_eq!(terminal.take_events()[0], counts, "{fixture}");
    }
}
