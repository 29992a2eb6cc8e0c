use glam::IVec2;

use super::player::Player;

const WHITE: [u8; 3] = [255; 3];
const YELLOW: [u8; 3] = [255, 255, 0];
const GAME_OVER_RED: [u8; 3] = [0xff, 0x6e, 0x5a];

fn pixels(player: &Player, colour: [u8; 3]) -> Vec<IVec2> {
    let picture = player.machine.picture();
    picture
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0[..3] == colour)
        .map(|(x, y, _)| IVec2::new(x as i32, y as i32))
        .collect()
}

fn is_over(player: &Player) -> bool {
    !pixels(player, GAME_OVER_RED).is_empty()
}

fn started() -> Player {
    let mut player = Player::of("snake");
    player.run(3);
    assert_eq!(
        (player.machine.picture().dimensions(), player.machine.title()),
        ((512, 512), "SUPER SNAKE".to_owned())
    );
    player.tap("enter");
    player.run(1);
    player
}

/// Steers by the picture. It follows the head as the pixels that have just turned white.
struct Pilot {
    player: Player,
    heading: IVec2,
    head: IVec2,
}

impl Pilot {
    fn turn(&mut self, heading: IVec2) {
        let names =
            [(IVec2::X, "right"), (IVec2::NEG_X, "left"), (IVec2::Y, "down"), (IVec2::NEG_Y, "up")];
        self.player.tap(names.iter().find(|(way, _)| *way == heading).unwrap().1);
        self.heading = heading;
    }

    fn step(&mut self) {
        let before = self.player.machine.picture();
        self.player.run(1);
        let mut fresh = pixels(&self.player, WHITE);
        fresh.retain(|at| {
            before.get_pixel(at.x as u32, at.y as u32).0[..3] != WHITE
                && at.chebyshev_distance(self.head) < 25
        });
        let front = fresh.iter().map(|at| at.dot(self.heading)).max();
        fresh.retain(|at| Some(at.dot(self.heading)) == front);
        // The apple or the score may hide part of its front edge.
        if fresh.len() == 10 {
            self.head = fresh[0] - self.heading.max(IVec2::ZERO) * 9;
        }
    }

    fn eat(&mut self, apples: i64) {
        let mut straight_frames = 0;
        while self.player.machine.best_score() < Some(apples) {
            let to_apple = pixels(&self.player, YELLOW)[0] + 2 - self.head;
            let side = self.heading.perp();
            let (ahead, aside) = (to_apple.dot(self.heading), to_apple.dot(side));
            let next = self.head + self.heading * 6;
            let is_at_wall = next.min_element() < 0 || next.max_element() > 501;
            if is_at_wall || (ahead < 6 && straight_frames > 4 && (aside.abs() > 9 || ahead < -9)) {
                let towards = if aside.abs() > 9 { aside } else { (256 - self.head).dot(side) };
                self.turn(if towards < 0 { -side } else { side });
                straight_frames = 0;
            }
            straight_frames += 1;
            self.step();
            assert!(
                !is_over(&self.player) && self.player.machine.frame() < 9000,
                "at {} going {}",
                self.head,
                self.heading
            );
        }
    }
}

fn pilot() -> Pilot {
    let player = started();
    Pilot { head: pixels(&player, WHITE)[0], heading: IVec2::X, player }
}

#[test]
fn the_head_glides_right_from_the_middle_and_cannot_reverse() {
    let mut player = started();
    assert_eq!((pixels(&player, WHITE).len(), pixels(&player, YELLOW).len()), (10 * 10, 15 * 15));
    let mut last = IVec2::splat(256);
    player.tap("left");
    for _ in 0..30 {
        let head = pixels(&player, WHITE)[0];
        assert!((1..=5).contains(&(head.x - last.x)) && head.y == 256, "{head}");
        last = head;
        player.run(1);
    }
}

#[test]
fn the_wall_kills_and_enter_restarts_at_once() {
    let mut player = started();
    player.run_until(300, is_over);
    assert_eq!(pixels(&player, WHITE).iter().map(|pixel| pixel.x).max(), Some(510));
    player.tap("enter");
    player.run(1);
    assert!(!is_over(&player) && pixels(&player, WHITE)[0].x < 262);
}

#[test]
fn any_first_key_leaves_over_a_second_to_react() {
    for name in ["up", "down", "left", "right"] {
        let mut player = started();
        player.tap(name);
        player.run(75);
        assert!(!is_over(&player), "{name}");
    }
}

#[test]
fn each_apple_adds_a_piece_and_the_body_kills_but_a_u_turn_does_not() {
    let mut pilot = pilot();
    pilot.eat(9);
    let to_middle = |pilot: &Pilot| {
        pilot.heading.perp() * (256 - pilot.head).dot(pilot.heading.perp()).signum()
    };
    for _ in 0..2 {
        pilot.turn(to_middle(&pilot));
        (0..24).for_each(|_| pilot.step());
    }
    let pieces = pilot.player.machine.best_score().unwrap() as usize;
    assert!(pixels(&pilot.player, WHITE).len().abs_diff(100 * (pieces + 1)) <= 30);

    // Two turns in one frame.
    let (back, aside) = (-pilot.heading, to_middle(&pilot));
    pilot.turn(aside);
    pilot.turn(back);
    pilot.player.run(8);
    assert!(!is_over(&pilot.player));
    pilot.turn(-aside);
    pilot.player.run_until(4, is_over);
}
