use tauceti::arcade::State;

use super::player::{Player, key};

const LEFT: usize = 3;
const RIGHT: usize = 78;

/// Columns and rows from 1, inside the court.
fn places(player: &Player, wanted: char) -> Vec<(usize, usize)> {
    let text = player.machine.text();
    let rows = (1..).zip(text.lines()).skip(1);
    rows.flat_map(|(y, line)| {
        (1..).zip(line.chars()).filter(move |&(_, c)| c == wanted).map(move |(x, _)| (x, y))
    })
    .collect()
}

fn ball(player: &Player) -> (usize, usize) {
    places(player, 'O')[0]
}

fn paddle(player: &Player, column: usize) -> Vec<usize> {
    places(player, '|').into_iter().filter(|&(x, _)| x == column).map(|(_, y)| y).collect()
}

fn at_menu() -> Player {
    let mut player = Player::of("pong");
    player.run_until(600, |player| player.shows("Medium") && player.shows("Fast"));
    player
}

fn in_match(menu_keys: &[&str]) -> Player {
    let mut player = at_menu();
    menu_keys.iter().chain(&["s"]).for_each(|name| player.tap(name));
    player.run_until(60, |player| player.shows("####") && player.shows("Computer"));
    player.take_pitches();
    player
}

#[test]
fn the_intro_fills_wipes_and_shows_the_title() {
    let mut player = Player::of("pong");
    let marks = |player: &Player| player.machine.text().matches('?').count();
    assert!(player.run_until(300, |player| marks(player) > 1850) > 5);
    assert!(player.run_until(300, |player| marks(player) == 0) > 5);
    player.run(1);
    assert_eq!(player.machine.text().trim(), "PONG");
}

#[test]
fn the_menu_blinks_moves_and_beeps() {
    let mut player = at_menu();
    player.run_until(30, |player| player.shows("Difficulty"));
    player.run_until(30, |player| !player.shows("Difficulty"));
    assert_eq!(player.run_until(30, |player| player.shows("Difficulty")), 15);
    for name in ["down", "right", "up"] {
        player.tap(name);
    }
    player.run(20);
    assert!(player.shows("> Medium") && player.shows("> Slow") && !player.shows("> Easy"));
    player.tap("s");
    player.run(10);
    assert_eq!(player.take_pitches(), [220, 391, 195, 440]);
}

#[test]
fn the_choices_set_the_paddles_and_the_pace() {
    for (keys, cells, frames_a_step) in
        [(&["right", "up"][..], 5, 12), (&["down"], 3, 6), (&["up", "left", "down"], 1, 3)]
    {
        let mut player = in_match(keys);
        assert_eq!([LEFT, RIGHT].map(|column| paddle(&player, column).len()), [cells; 2]);
        let away = |player: &Player| ball(player).0.abs_diff(40);
        assert!(player.run_until(90, |player| away(player) == 1) >= 57);
        assert_eq!(player.run_until(300, |player| away(player) == 21), 20 * frames_a_step);
    }
}

#[test]
fn a_touch_moves_its_sides_paddle_one_cell_and_a_second_player_takes_over() {
    let mut player = in_match(&[]);
    let top = paddle(&player, LEFT)[0];
    player.touch(40, 1);
    player.run(4);
    assert_eq!(paddle(&player, LEFT)[0], top - 1);
    assert!(player.shows("Computer"));
    player.touch(41, 25);
    player.run(4);
    assert_eq!(paddle(&player, RIGHT)[0], top + 1);
    assert!(player.shows("Player 2") && !player.shows("Computer"));

    player.machine.input(key("w", true));
    player.machine.input(key("down", true));
    player.run(90);
    assert_eq!((paddle(&player, LEFT)[0], paddle(&player, RIGHT)[4]), (3, 24));
}

#[test]
fn the_computer_changes_sides_for_one_who_plays_with_the_arrows() {
    let mut player = in_match(&[]);
    player.tap("up");
    player.run(4);
    assert!(
        player.machine.text().trim_start().starts_with("Computer: 0") && player.shows("Player 2")
    );
}

/// Keeps the left paddle level with the ball, by touch.
fn follow(player: &mut Player) {
    let (_, y) = ball(player);
    player.touch(5, y);
    player.run(1);
}

#[test]
fn a_player_who_follows_the_ball_wins_by_reaching_ten() {
    let mut player = in_match(&["right", "down"]);
    while !player.shows("wins") {
        follow(&mut player);
        assert!(player.machine.frame() < 60 * 1200);
    }
    assert!(player.shows("Player 1: 10") && player.shows("Player 1 wins"));
    let pitches = player.take_pitches();
    let count = |hertz| pitches.iter().filter(|&&pitch| pitch == hertz).count();
    assert!(count(221) >= 10 && count(247) == count(221) && count(195) > 10 && count(97) > 10);
    assert_eq!(count(221) + count(247) + count(195) + count(97), pitches.len());
    assert!(player.machine.best_score() > Some(3));
}

#[test]
fn the_computer_beats_one_who_does_nothing_and_s_plays_again() {
    let mut player = in_match(&["right", "down"]);
    player.run_until(60 * 600, |player| player.shows("S plays again"));
    assert!(player.shows("Computer: 10") && player.shows("The computer wins"));
    player.tap("s");
    player.run_until(10, |player| player.shows("Computer: 0") && !player.shows("wins"));
}

#[test]
fn a_paddle_that_has_just_moved_spins_the_ball_its_way() {
    for (name, rises) in [("w", true), ("s", false)] {
        let mut player = in_match(&[]);
        let mut last = ball(&player);
        // Until the ball is about to reach the paddle, away from the walls.
        while !(ball(&player).0 == LEFT + 1
            && last.0 > LEFT + 1
            && (7..20).contains(&ball(&player).1))
        {
            last = ball(&player);
            follow(&mut player);
        }
        let before = ball(&player);
        player.touch(5, before.1);
        player.tap(name);
        player.run_until(12, |player| ball(player) != before);
        assert_eq!(ball(&player), (LEFT + 2, if rises { before.1 - 1 } else { before.1 + 1 }));
    }
}

#[test]
fn quitting_leaves_a_blank_screen_and_no_listener() {
    let mut back_at_menu = in_match(&[]);
    back_at_menu.tap("m");
    back_at_menu.run_until(30, |player| player.shows("Medium"));
    for mut player in [at_menu(), in_match(&[]), back_at_menu] {
        player.tap("t");
        player.run(30);
        // A listener left behind would keep the machine running.
        assert_eq!((player.machine.state(), player.machine.text().trim()), (&State::Ended, ""));
    }
}
