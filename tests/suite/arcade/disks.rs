use tauceti::app::Desktop;
use tauceti::arcade::{DiskError, Location};

use super::player::Player;
use crate::support::program::Program;

#[cfg(unix)]
#[test]
fn a_path_or_link_that_leads_out_reads_as_a_missing_file() {
    use std::os::unix::fs::symlink;
    let folder = Program::new();
    folder.write("secret.lua", "return 'secret'");
    folder.write("game/inside.txt", "inside");
    for (link, target) in
        [("out.lua", "../secret.lua"), ("up", ".."), ("circle", "."), ("fine.txt", "inside.txt")]
    {
        symlink(target, folder.path("game").join(link)).unwrap();
    }
    let code = format!(
        r#"for _, path in ipairs({{ "../secret.lua", "..\\secret.lua", {:?}, "out.lua", "up/secret.lua", "../game/inside.txt", "../inside.txt" }}) do
             assert(not io.open(path) and not loadfile(path) and not require("filesystem").exists(path), path)
             assert(not os.execute(path) and not pcall(require, path:sub(1, -5)), path)
           end
           assert(not io.open("../new.txt", "w") and not os.remove("../secret.lua"))"#,
        folder.path("secret.lua")
    );
    folder.write("game/lone.lua", &code);
    folder.write("game/autorun.lua", code + " assert(io.open('fine.txt'):read('a') == 'inside')");
    Player::of(folder.path("game")).run_to_end();
    Player::of(folder.path("game/lone.lua")).run_to_end();
}

#[test]
fn a_lone_files_disk_holds_only_it_and_what_it_requires() {
    let folder = Program::new();
    folder.write("taxes.txt", "private");
    folder.write("other.lua", "return 1");
    folder.write("helper.lua", "return require('lib.' .. 'deep')");
    folder.write("lib/deep.lua", "return 42");
    folder.write(
        "My Game.lua",
        "package.path = package.path .. ';?.txt' assert(require('helper') == 42 and not pcall(require, 'taxes'))
         assert(not package.searchpath('other', '?.lua') and not io.open('taxes.txt') and not io.open('other.lua') and not os.execute('taxes.txt'))
         for name in require('filesystem').list('/') do io.write(name, '|') end",
    );
    let mut player = Player::of(folder.path("My Game.lua"));
    player.run_to_end();
    assert_eq!(player.machine.text().trim(), "My Game.lua|helper.lua|home/|lib/|tmp/|");
}

#[test]
fn code_runs_the_same_however_it_was_saved() {
    let code = "#!/bin/lua\nprint([[é\nb]])\nerror('here')";
    let windows = format!("\u{feff}{}", code.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [code.as_bytes(), windows.as_bytes(), &utf16] {
        assert_eq!(Player::of_code(saved).run_to_fault().message, "autorun.lua:4: here");
    }
    Player::of_code(b"-- caf\xe9\nassert(#'\xe9' == 1)").run_to_end();
}

#[test]
fn a_folder_that_is_too_large_is_refused_unread() {
    let folder = Program::new();
    folder.write("autorun.lua", "");
    std::fs::File::create(folder.path("film")).unwrap().set_len(1 << 30).unwrap();
    assert!(matches!(
        Location::find(&folder.path(""), &Desktop).unwrap().read(&Desktop),
        Err(DiskError::TooLarge(_))
    ));
}
