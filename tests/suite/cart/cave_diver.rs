use std::collections::BTreeSet;

use tauceti::app::Desktop;
use tauceti::arcade::{Location, Setup, boot};

use super::{cart_file, take_printed};
use crate::arcade::player::{Player, map_link};

const SOURCE: &str = include_str!("../../../assets/arcade/disks/cave-diver/cave-diver.p8");
const ROCK: [u8; 4] = [0x5f, 0x57, 0x4f, 0xff];

/// With more code after its own.
fn changed(code: &str) -> Player {
    let mut player = cart_file("diver.p8", SOURCE.replace("__gfx__", &format!("{code}\n__gfx__")));
    player.run(1);
    player
}

#[test]
fn the_diver_falls_and_swims_by_the_rules() {
    let mut player = changed(
        "local draw=_draw function _draw() draw() printh(flr(diver.y*10+.5)..'/'..tostr(score,2)..'/'..stat(46)) end",
    );
    player.run(6);
    player.tap("up");
    player.run(4);
    assert_eq!(take_printed(&mut player), "602/2/-1 606/4/-1 612/6/-1 570/8/0 530/10/0");
}

#[test]
fn the_cave_wanders_within_its_limits_and_is_drawn_so() {
    let mut player =
        changed("function hits_rock() end function draw_diver() end function print() end");
    let mut steps = BTreeSet::new();
    for _ in 0..20 {
        player.run(128);
        let picture = player.machine.picture();
        let rock = |x, rows: std::ops::Range<u32>| {
            rows.filter(|&y| picture.get_pixel(x, y).0 == ROCK).count() as i32
        };
        let columns: Vec<_> =
            (0..128).map(|x| (rock(x, 0..64) - 1, 128 - rock(x, 64..128))).collect();
        assert!(
            columns
                .iter()
                .all(|(ceiling, floor)| (3..=45).contains(ceiling) && (85..=124).contains(floor))
        );
        steps.extend(
            columns.windows(2).flat_map(|pair| [pair[1].0 - pair[0].0, pair[1].1 - pair[0].1]),
        );
    }
    assert_eq!(steps, (-3..=3).collect());
}

#[test]
fn a_crash_ends_the_game_keeps_the_best_score_and_x_starts_again() {
    let mut player = Player::of("cave-diver");
    player.run(120);
    let (best, ending) = (player.machine.best_score().unwrap(), player.machine.picture());
    // Falling from 60, it passes 85 - 7 in 13 frames, and 124 - 7 in 24.
    assert!((26..=48).contains(&best), "{best}");
    player.run(600);
    assert_eq!(player.machine.best_score(), Some(best));
    assert_eq!(ending.get_pixel(60, 46).0, [0, 0, 0, 0xff], "the ending's box");
    player.tap("x");
    player.run(6);
    assert_ne!(player.machine.picture().get_pixel(60, 46), ending.get_pixel(60, 46));
}

#[test]
fn the_score_goes_past_32767() {
    let mut player = changed(
        "local start=dive function dive() start() score=32766>>16 end
        function print(text) if (sub(text,6,10)=='score') printh(sub(text,6))
        return 0 end",
    );
    player.run(4);
    assert_eq!(take_printed(&mut player), "score:32768 score:32770");
}

#[test]
fn for_a_person_it_waits_for_the_first_stroke() {
    let disk = Location::find("cave-diver".as_ref(), &Desktop).unwrap().read(&Desktop).unwrap();
    let machine = boot(Setup { seed: Some(1), ..Setup::repeatable(disk, map_link()) }).unwrap();
    let mut player = Player { machine, events: Vec::new() };
    player.run(200);
    assert_eq!(player.machine.best_score(), None);
    player.tap("up");
    player.run(10);
    assert_eq!(player.machine.best_score(), Some(10));
}
