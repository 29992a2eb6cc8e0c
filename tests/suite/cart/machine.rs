use tauceti::app::Desktop;
use tauceti::arcade::{Event, Gesture, Input, Location, State, Terminal};
use tauceti::logbook::Logbook;

use super::{HEADING, cart, printed, take_printed};
use crate::arcade::player::{Player, key, map_link};
use crate::support::program::Program;

#[test]
fn a_second_has_30_or_60_frames() {
    for (code, frames) in [
        ("function _update() printh(1) end", 30),
        ("function _update60() end function _draw() printh(1) end", 60),
        ("::again:: printh(1) flip() goto again", 30),
        ("while true do printh(1) print('\\^2') end", 15),
    ] {
        let mut player = cart(code);
        player.run(60);
        take_printed(&mut player);
        player.run(60);
        assert_eq!(take_printed(&mut player).split(' ').count(), frames, "{code}");
    }
}

#[test]
fn a_cart_that_never_flips_is_shown_and_its_clock_moves() {
    let mut player = cart("cls(8) while t()<1 do end printh('late')");
    let frames = player.run_until(200, |player| !player.events.is_empty());
    assert!((55..65).contains(&frames), "{frames}");
    let mut player = cart("::_:: pset(0,0,7) goto _");
    player.run(400);
    assert_eq!(player.machine.picture().get_pixel(0, 0).0, [0xff, 0xf1, 0xe8, 0xff]);
}

#[test]
fn two_players_buttons_press_and_repeat() {
    let mut player =
        cart("n=0 function _update() n+=1 if (btnp()>0) printh(n..':'..btnp()..':'..btn())\nend");
    player.run(1);
    player.machine.input(key("right", true));
    player.run(48);
    player.machine.input(key("right", false));
    player.tap("tab");
    player.run(10);
    assert_eq!(take_printed(&mut player), "1:2:2 16:2:2 20:2:2 24:2:2 25:8192:8192");
}

#[test]
fn the_mouse_and_keyboard_are_there_for_a_cart_that_asks() {
    let mut player =
        cart("poke(0x5f2d,1) flip() printh(stat(32)..','..stat(33)..','..stat(34)..stat(31))");
    player.run(1);
    player.touch(3, 4);
    player
        .machine
        .input(Input::Pointer { gesture: Gesture::Hover, point_px: glam::vec2(20.5, 99.0) });
    player.tap("k");
    player.run_to_end();
    assert_eq!(take_printed(&mut player), "20,99,1k");
}

#[test]
fn the_pause_menu_stops_the_cart_and_runs_its_items() {
    let mut player = cart(
        "printh('start') menuitem(2,'more',function(b) printh('item'..b) end)
        function _update() printh(btn()) end",
    );
    let after = |player: &mut Player, keys: &str| {
        for name in keys.split(' ') {
            player.tap(name);
            player.run(2);
        }
        take_printed(player)
    };
    player.run(1);
    let plain = player.machine.picture();
    assert_eq!(after(&mut player, "enter down"), "start 64", "it sees the key first");
    assert_ne!(player.machine.picture(), plain);
    assert_eq!(after(&mut player, "right"), "item2");
    assert_eq!(after(&mut player, "x"), "item112 0", "the cart does not see the button that chose");
    assert_eq!(player.machine.picture(), plain);
    assert_eq!(after(&mut player, "p up z"), "64 start");
}

#[test]
fn memory_is_laid_out_as_the_manual_says() {
    let code = "
        sset(1,0,7) mset(2,1,9) mset(0,32,0x21) fset(3,5) pset(2,1,4) camera(-2,0)
        printh(@0 ..' '..@0x2082 ..' '..sget(1,64)..' '..@0x3003 ..' '..@0x6041 ..' '..%0x5f28)
        poke4(0xfffe,0x1234.5678) printh(tostr(%0,1)..@0xffff)
        memset(0x8000,7,3) memcpy(0x8001,0x8000,4) printh(@0x8003 ..@0x8004)
        reload() printh(@0)";
    assert_eq!(printed(code), "112 9 2 5 4 -2 0x1234.000086 70 0");
}

#[test]
fn saves_are_kept_in_the_logbook_and_shared_by_id() {
    let folder = Program::new();
    let code =
        "printh(tostr(cartdata('score'))..dget(1)..@0) dset(1,dget(1)+1.5) poke(0,@0+1) cstore()";
    let source = format!("{HEADING}{code}\n");
    folder.write("a.p8", &source);
    folder.write("b.p8", format!("{source}-- another cart"));
    let run = |name: &str| {
        let store = Box::new(Logbook::in_folder(folder.path("home")));
        let mut terminal = Terminal::new(&Desktop, store, map_link(), Default::default());
        terminal.insert(Location::find(&folder.path(name), &Desktop).unwrap());
        terminal.step();
        terminal.take_events().into_iter().find(|event| matches!(event, Event::Print(_)))
    };
    let expected =
        ["false00\n", "true1.51\n", "true30\n"].map(|text| Some(Event::Print(text.to_owned())));
    assert_eq!(["a.p8", "a.p8", "b.p8"].map(run), expected);
    assert_eq!(std::fs::read_to_string(folder.path("a.p8")).unwrap(), source);
}

#[test]
fn a_cart_loads_another_from_its_folder_and_comes_back() {
    let folder = Program::new();
    folder.write(
        "a.p8",
        format!(
            "{HEADING}printh((load('none'))) if (@0x8000==0) poke(0x8000,5) load('b','back','hi')"
        ),
    );
    folder
        .write("b.p8", format!("{HEADING}printh(stat(6)..@0x8000 ..stat(100)) extcmd('go_back')"));
    let mut player = Player::of(folder.path("a.p8"));
    player.run_until(60, |player| *player.machine.state() == State::Ended);
    assert_eq!(take_printed(&mut player), "false hi5back false");
}

#[test]
fn the_command_line_prints_and_reports() {
    let program = Program::new();
    program.write("game.p8", format!("{HEADING}printh('♥'..flr(rnd(9999)))"));
    let run = || program.text(&["arcade", "game.p8", "--frames", "5"]);
    assert!(run().starts_with('♥') && run() == run());
    program.write("game.p8", format!("{HEADING}\nnothing()"));
    program.refuses(&["arcade", "game.p8", "--frames", "5"], "game.p8:5: attempt to call");
    assert!(!program.path("home").exists());
}

#[test]
fn a_cart_can_keep_the_menu_shut_unless_pause_is_held() {
    let mut player = cart("function _update() if (btn(6)) poke(0x5f30,1)\nend");
    player.run(5);
    let plain = player.machine.picture();
    player.machine.input(key("enter", true));
    player.run(20);
    assert_eq!(player.machine.picture(), plain);
    player.run(20);
    assert_ne!(player.machine.picture(), plain);
}

#[test]
fn a_save_is_kept_when_the_cart_is_moved_during_play() {
    let folder = Program::new();
    folder.write("0.p8", format!("{HEADING}cartdata('moved') printh(dget(0)) dset(0,7)"));
    let printed = [0, 1].map(|run| {
        let [path, next] = [run, run + 1].map(|number| folder.path(&format!("{number}.p8")));
        let store = Box::new(Logbook::in_folder(folder.path("home")));
        let mut terminal = Terminal::new(&Desktop, store, map_link(), Default::default());
        terminal.insert(Location::find(&path, &Desktop).unwrap());
        std::fs::rename(path, next).unwrap();
        terminal.step();
        terminal.take_events().into_iter().find(|event| matches!(event, Event::Print(_)))
    });
    assert_eq!(printed, ["0\n", "7\n"].map(|text| Some(Event::Print(text.to_owned()))));
}

#[test]
fn reset_reseeds_the_generator_and_a_run_still_repeats() {
    let code = "for i=1,3 do srand(1) if (i>1) reset()\n printh(tostr(rnd(-1),1)) end";
    let numbers = printed(code);
    assert_eq!(numbers.split(' ').collect::<std::collections::BTreeSet<_>>().len(), 3, "{numbers}");
    assert_eq!(numbers, printed(code));
}

const RED: [u8; 4] = [0xff, 0x00, 0x4d, 0xff];

#[test]
fn a_cart_that_draws_and_then_idles_stays_on_screen_and_lets_the_terminal_sleep() {
    for idling in [
        "while true do end",
        "repeat until false",
        "::_:: goto _",
        "while not done do end",
        "function _draw() while 1 do end end",
    ] {
        let mut player = cart(&format!("cls(8) {idling}"));
        player.run(3);
        assert_eq!(player.machine.picture().get_pixel(0, 0).0, RED, "{idling}");
        player.run(1000);
        assert_eq!(player.machine.picture().get_pixel(0, 0).0, RED, "{idling}");
        assert!(player.events.is_empty() && player.machine.idle_frames() > 60, "{idling}");
    }
}

#[test]
fn an_empty_loop_whose_condition_does_the_work_runs_at_full_speed() {
    let mut player = cart("n=0 function f() n+=1 return n<9999 end while f() do end printh(n)");
    player.run(1);
    assert_eq!(take_printed(&mut player), "9999");
}

#[test]
fn sound_plays_on_while_a_cart_idles() {
    let mut player = cart("poke2(0x3200,0x0e21) poke(0x3241,16,0,1) sfx(0) cls(8) ::_:: goto _");
    player.run(400);
    let frames = player.events.iter().filter(|event| matches!(event, Event::Stream(_))).count();
    assert_eq!((frames, player.machine.idle_frames()), (400, 0));
}

#[test]
fn the_pause_menu_and_its_items_work_in_a_cart_that_never_flips() {
    for body in ["", "pset(0,0,max(unpack{1,2}))"] {
        let mut player = cart(&format!(
            "printh('start') cls(8) menuitem(1,'go',function() done=true end)
            while not done do {body} end printh('done') while true do end"
        ));
        player.run(40);
        for name in ["enter", "down", "x", "enter", "up", "x"] {
            player.tap(name);
            assert_eq!(player.machine.idle_frames(), 0);
            player.run(6);
        }
        assert_eq!(take_printed(&mut player), "start done start", "{body}");
    }
}

#[test]
fn a_cart_may_wait_for_the_mouse_without_flipping() {
    let mut player = cart("poke(0x5f2d,1) while stat(34)==0 do end printh('click')");
    player.run(320);
    player.touch(1, 1);
    player.run(1);
    assert_eq!(take_printed(&mut player), "click");
}

#[test]
fn a_runaway_that_has_drawn_keeps_its_picture_and_is_reported_once() {
    let mut player = cart("cls(8) n=0 while true do n+=1 cstore(0,0,0) end");
    player.run(400);
    assert_eq!(player.machine.picture().get_pixel(0, 0).0, RED);
    assert_eq!(
        player.events,
        [Event::Warning("game.p8:4: too long without drawing or a flip".to_owned())]
    );
}

/// The first thing that a cart prints, in a terminal that keeps its saves.
fn first_print(folder: &Program, name: &str) -> String {
    let store = Box::new(Logbook::in_folder(folder.path("home")));
    let mut terminal = Terminal::new(&Desktop, store, map_link(), Default::default());
    terminal.insert(Location::find(&folder.path(name), &Desktop).unwrap());
    (0..9).for_each(|_| terminal.step());
    let text = |event| if let Event::Print(text) = event { Some(text) } else { None };
    terminal.take_events().into_iter().find_map(text).unwrap().trim().to_owned()
}

const STORING: &str = "poke(0,@0+1,@1+1) printh(@0 ..' '..@1) cstore()";

#[test]
fn what_cstore_wrote_outlasts_edits_and_moves_and_an_edited_byte_wins() {
    let folder = Program::new();
    folder.write("a.p8", format!("{HEADING}{STORING}\n"));
    assert_eq!(first_print(&folder, "a.p8"), "1 1");
    folder.write("a.p8", format!("{HEADING}{STORING} lives=3\n"));
    assert_eq!(first_print(&folder, "a.p8"), "2 2");
    std::fs::rename(folder.path("a.p8"), folder.path("b.p8")).unwrap();
    folder.write("b.p8", format!("{HEADING}{STORING}\n__gfx__\n0070\n"));
    assert_eq!(first_print(&folder, "b.p8"), "3 8");
    std::fs::copy(folder.path("b.p8"), folder.path("copy.p8")).unwrap();
    assert_eq!(["copy.p8", "b.p8"].map(|name| first_print(&folder, name)), ["1 8", "4 9"]);
}

#[test]
fn blank_carts_that_hold_saves_are_kept_apart_and_any_cart_can_read_them() {
    let folder = Program::new();
    folder.write("slot1.p8", HEADING);
    folder.write("slot2.p8", HEADING);
    folder.write(
        "write.p8",
        format!("{HEADING}for i=1,2 do poke(0,i) cstore(0,0,1,'slot'..i) end printh(0)"),
    );
    folder.write(
        "read.p8",
        format!("{HEADING}reload(0,0,1,'slot1') reload(1,0,1,'slot2.p8') printh(@0 ..@1)"),
    );
    assert_eq!(["write.p8", "read.p8"].map(|name| first_print(&folder, name)), ["0", "12"]);
}

/// The zone is the process's, so the test runs itself again in one that is 5:30 ahead.
#[cfg(unix)]
#[test]
fn the_local_time_is_in_the_users_zone() {
    const ZONE: &str = "IST-5:30";
    if std::env::var("TZ").as_deref() != Ok(ZONE) {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.arg("the_local_time_is_in_the_users_zone").env("TZ", ZONE).output();
        let report = String::from_utf8(output.unwrap().stdout).unwrap();
        return assert!(report.contains("1 passed"), "{report}");
    }
    let folder = Program::new();
    let code = "repeat m=stat(84) ahead=(stat(93)-stat(83))*60+stat(94)-m until m==stat(84) printh(ahead%1440)";
    folder.write("clock.p8", format!("{HEADING}{code}"));
    assert_eq!(first_print(&folder, "clock.p8"), "330");
}
