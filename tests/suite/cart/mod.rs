mod cave_diver;
mod drawing;
mod export;
mod files;
mod guest;
mod language;
mod machine;
mod sound;

use tauceti::arcade::Event;

use crate::arcade::player::Player;
use crate::support::program::Program;

const HEADING: &str = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n";

/// Its first line of code is line 4.
fn cart(code: &str) -> Player {
    cart_file("game.p8", format!("{HEADING}{code}\n"))
}

fn cart_file(name: &str, contents: impl AsRef<[u8]>) -> Player {
    let folder = Program::new();
    folder.write(name, contents);
    Player::of(folder.path(name))
}

/// The lines of `printh` since the last call, with spaces between them.
fn take_printed(player: &mut Player) -> String {
    let texts = player.events.extract_if(.., |event| matches!(event, Event::Print(_)));
    let text: String = texts
        .map(|event| if let Event::Print(text) = event { text } else { String::new() })
        .collect();
    text.lines().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn printed(code: &str) -> String {
    let mut player = cart(code);
    player.run_to_end();
    take_printed(&mut player)
}
