use std::sync::mpsc;
use std::time::Duration;

use tauceti::app::{Desktop, Runner};
use tauceti::arcade::{
    CartFormat, Change, Command, Event, Location, SaveStore, Sight, Status, Terminal,
};
use tauceti::logbook::Logbook;

use super::player::{key, map_link};
use crate::support::program::Program;

const COUNTER: &str = "
    local old = io.open('count') local count = (old and old:read('n') or 0) + 1
    io.open('count', 'w'):write(count) io.open('/tmp/scratch', 'w') os.remove('data.txt')
    require('scores').submit(10 - count) print(count)";

pub fn logbook(folder: &Program) -> Logbook {
    Logbook::in_folder(folder.path("home"))
}

fn terminal(folder: &Program) -> Terminal {
    Terminal::new(&Desktop, Box::new(logbook(folder)), map_link(), Default::default())
}

fn sight_after(terminal: &mut Terminal, frames: u32) -> Option<Sight> {
    (0..frames).for_each(|_| terminal.step());
    terminal
        .take_events()
        .into_iter()
        .find_map(|event| if let Event::Show(sight) = event { Some(sight) } else { None })
}

#[test]
fn writes_and_the_best_score_are_kept_and_the_source_is_untouched() {
    let folder = Program::new();
    folder.write("game/autorun.lua", COUNTER);
    folder.write("game/data.txt", "source");
    let location = Location::find(&folder.path("game"), &Desktop).unwrap();
    let first_menu = sight_after(&mut terminal(&folder), 0);
    for _ in 0..3 {
        let mut terminal = terminal(&folder);
        terminal.insert(location.clone());
        sight_after(&mut terminal, 2);
    }
    let overlay: Vec<_> = logbook(&folder).overlay(&location.key()).unwrap().into_iter().collect();
    assert_eq!(
        overlay,
        [
            ("count".to_owned(), Change::File(b"3".to_vec())),
            ("data.txt".to_owned(), Change::Removed)
        ]
    );
    assert_eq!(logbook(&folder).records().unwrap().best_scores[&location.key()], 9);
    assert_eq!(std::fs::read_dir(folder.path("game")).unwrap().count(), 2);
    assert_eq!(std::fs::read(folder.path("game/data.txt")).unwrap(), b"source");

    let mut terminal = terminal(&folder);
    assert_ne!(sight_after(&mut terminal, 0), first_menu);
    for name in ["up", "up", "enter"] {
        terminal.input(key(name, true));
    }
    assert_eq!(sight_after(&mut terminal, 2).unwrap().status, Status::Stopped("game".to_owned()));
}

#[test]
fn saving_an_edit_reloads_a_folder_or_a_required_file_even_after_an_error() {
    for disk in ["game", "game/autorun.lua"] {
        let folder = Program::new();
        folder.write("game/autorun.lua", "require('helper') os.sleep(99)");
        let mut terminal = terminal(&folder);
        terminal.insert(Location::find(&folder.path(disk), &Desktop).unwrap());
        assert!(matches!(sight_after(&mut terminal, 60).unwrap().status, Status::Stopped(_)));
        assert_eq!(sight_after(&mut terminal, 60), None);
        folder.write("game/helper.lua", "print('one')");
        let one = sight_after(&mut terminal, 60).unwrap();
        folder.write("game/helper.lua", "print('three')");
        let three = sight_after(&mut terminal, 60).unwrap();
        assert!(
            matches!(one.status, Status::Running(_)) && one.status == three.status && one != three
        );
    }
}

#[test]
fn a_built_in_game_that_quits_goes_back_to_the_menu() {
    let mut terminal = terminal(&Program::new());
    terminal.input(key("2", true));
    assert_eq!(
        sight_after(&mut terminal, 5).unwrap().status,
        Status::Running("SUPER SNAKE".to_owned())
    );
    assert_eq!(
        sight_after(&mut terminal, 60),
        None,
        "a title screen that is drawn again is not shown again"
    );
    terminal.input(key("t", true));
    assert_eq!(sight_after(&mut terminal, 5).unwrap().status, Status::Menu);
}

#[test]
fn a_runaway_can_be_ejected_before_it_fails() {
    let folder = Program::new();
    folder.write("autorun.lua", "print('going') os.sleep(0) local s = ('x'):rep(1 << 22) while true do local _ = s .. 'y' end");
    let (sender, statuses) = mpsc::channel();
    let on_event = move |event| {
        if let Event::Show(sight) = event {
            _ = sender.send(sight.status);
        }
    };
    let runner = Runner::spawn(Box::new(logbook(&folder)), map_link(), on_event).unwrap();
    runner.send(Command::Insert(Location::find(&folder.path("autorun.lua"), &Desktop).unwrap()));
    runner.send(Command::Resume(map_link()));
    let mut seen = std::iter::from_fn(|| statuses.recv_timeout(Duration::from_secs(60)).ok());
    assert!(seen.by_ref().filter(|status| matches!(status, Status::Running(_))).nth(1).is_some());
    std::thread::sleep(Duration::from_millis(100));
    runner.send(Command::Eject);
    assert_eq!(seen.next(), Some(Status::Menu));
}

#[test]
fn a_folder_of_carts_is_browsed_by_their_labels_and_one_is_exported() {
    let folder = Program::new();
    for (name, colour) in [("a.p8", "8"), ("more/B.p8", "b"), ("more/c.p8", "c")] {
        let label = format!("{}\n", colour.repeat(128)).repeat(128);
        folder.write(name, format!("__lua__\nfunction _draw() end\n__label__\n{label}"));
    }
    let mut terminal = terminal(&folder);
    let labels = |sight: Sight| {
        let colours = [[0xff, 0, 0x4d, 0xff], [0, 0xe4, 0x36, 0xff], [0x29, 0xad, 0xff, 0xff]];
        colours
            .map(|colour| sight.picture.pixels().filter(|it| it.0 == colour).count() / (128 * 128))
    };
    let press = |terminal: &mut Terminal, names: &str| {
        names.split(' ').for_each(|name| terminal.input(key(name, true)));
        sight_after(terminal, 2).unwrap()
    };
    terminal.insert(Location::find(&folder.path(""), &Desktop).unwrap());
    assert_eq!(labels(sight_after(&mut terminal, 0).unwrap()), [1, 0, 0]);
    assert_eq!(labels(press(&mut terminal, "down enter")), [0, 1, 1]);
    let playing = press(&mut terminal, "right enter");
    assert_eq!((playing.status, playing.has_cart), (Status::Running("c.p8".to_owned()), true));

    terminal.export(CartFormat::Picture);
    let events = terminal.take_events();
    assert!(
        matches!(&events[..], [Event::Export(file)] if file.stem == "c" && file.bytes.starts_with(b"\x89PNG"))
    );

    terminal.eject();
    assert_eq!(labels(sight_after(&mut terminal, 0).unwrap()), [0, 1, 1]);
    assert_eq!(labels(press(&mut terminal, "x")), [0, 0, 1], "the menu has the last disk's");
}
