use std::io::Cursor;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tauceti::arcade::State;

use super::{HEADING, cart_file, take_printed};
use crate::arcade::player::Player;
use crate::support::program::Program;

const CAVE_DIVER: &[u8] = include_bytes!("../../../assets/arcade/disks/cave-diver/cave-diver.p8");

#[track_caller]
fn output(mut player: Player) -> String {
    player.run_to_end();
    take_printed(&mut player)
}

/// With 0x2a in the first byte of its ROM.
fn picture(code: &[u8]) -> Vec<u8> {
    let bytes = [&[0x2a][..], &[0; 0x42ff], code].concat();
    let picture = image::RgbaImage::from_fn(160, 205, |x, y| {
        let byte = bytes.get((y * 160 + x) as usize).unwrap_or(&0);
        image::Rgba([4, 2, 0, 6].map(|shift| 0xfc | byte >> shift & 3))
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// `printh(@0)` and then a copy of that, in each of the two compressions.
fn packed() -> [Vec<u8>; 2] {
    let old =
        [b":c:\0\0\x14\0\0".as_slice(), &[28, 30, 21, 26, 32, 20, 42, 0, b'@', 3, 43, 60, 0x8a]]
            .concat();
    let (mut recent, mut fields): (Vec<u8>, _) = ((0..=255).collect(), Vec::new());
    for letter in b"printh(@0)" {
        let rank = recent.iter().position(|known| known == letter).unwrap();
        recent[..=rank].rotate_right(1);
        let width = (rank + 16).ilog2();
        fields.extend([((1 << (width - 3)) - 1, width - 2), (rank + 16 - (1 << width), width)]);
    }
    fields.extend([(0b110, 3), (9, 5), (7, 3), (0, 3)]);
    let bits: Vec<usize> = fields
        .iter()
        .flat_map(|&(value, width)| (0..width).map(move |bit| value >> bit & 1))
        .collect();
    let bytes = bits.chunks(8).map(|byte| byte.iter().rfold(0, |sum, &bit| sum << 1 | bit as u8));
    [old, b"\0pxa\0\x14\0\0".iter().copied().chain(bytes).collect()]
}

#[test]
fn a_picture_is_read_in_each_compression_and_under_any_name() {
    let [old, new] = packed();
    for (name, code) in
        [("a.p8.png", &old[..]), ("B.P8.PNG", &new), ("c (1).png", b"printh(@0)printh(@0)")]
    {
        assert_eq!(output(cart_file(name, picture(code))), "42 42", "{name}");
    }
}

#[test]
fn a_cart_is_the_same_however_it_was_saved() {
    let text = format!(
        "{HEADING}printh(#[[♥\n]]..sget(1,0)..fget(0)..mget(1,0))\n__gfx__\n0c\n__gff__\n03\n__map__\n0010\n"
    );
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        text.clone(),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace('\n', "\r"),
        text.replace("0c", "0C "),
    ];
    for file in saved.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(output(cart_file("game.p8", file)), "212316");
    }
}

#[test]
fn includes_are_pasted_in_and_errors_point_into_them() {
    let folder = Program::new();
    folder.write("Lib/Tools.lua", "\u{feff}printh('a')\r\nfunction broken()\r\nreturn 1+nil end");
    folder.write("tabs.p8", format!("{HEADING}printh('b')\n-->8\nprinth('c')\n__gfx__\n00\n"));
    folder.write("bare.p8", "printh('d')");
    let code = "#include lib\\tools.lua\n  #INCLUDE ./tabs.p8:1\t-- one tab\n#include lib/../tabs.p8\n#include bare.p8\nbroken()";
    folder.write("game.p8", format!("{HEADING}{code}"));
    let mut player = Player::of(folder.path("game.p8"));
    let fault = player.run_to_fault();
    assert_eq!(take_printed(&mut player), "a c b c d");
    assert!(fault.message.starts_with("lib\\tools.lua:3: "), "{fault}");
    assert_eq!(fault.traceback, ["game.p8:8"]);

    assert!(!player.machine.is_disk_stale());
    folder.write("Lib/Tools.lua", "");
    assert!(player.machine.is_disk_stale());
}

#[test]
fn a_broken_cart_says_why() {
    let whole = picture(&packed()[1]);
    let mut resaved = Cursor::new(Vec::new());
    image::load_from_memory(&whole)
        .unwrap()
        .into_rgb8()
        .write_to(&mut resaved, image::ImageFormat::Png)
        .unwrap();
    for (name, file, cause) in [
        ("a.p8", &b""[..], "a.p8: it is not a cart"),
        ("a.p8", &CAVE_DIVER[..50], "a.p8: it is cut off"),
        ("a.p8", &CAVE_DIVER[..CAVE_DIVER.len() - 40], "cut off in a row of __sfx__"),
        ("a.p8", b"__lua__\n__map__\n00\n0g\n", "a.p8:4: this row of __map__ is not hexadecimal"),
        ("a.p8", b"__lua__\n#include b.lua", "a.p8:2: cannot include b.lua: there is no such file"),
        ("a.p8", b"__lua__\n#include a.p8:3", "it has no tab 3"),
        ("a.p8", b"__lua__\n#include a.p8", "they do not nest"),
        ("a.p8.png", &whole[..whole.len() / 2], "damaged or cut off"),
        ("a.p8.png", resaved.get_ref(), "holds no cart"),
        ("a.p8.png", &picture(b"\0pxa\0\x14\0\0\x06\x06"), "the code in the picture is damaged"),
    ] {
        let fault = cart_file(name, file).run_to_fault();
        assert!(fault.message.contains(cause), "{fault} does not say {cause}");
    }
}

#[test]
fn a_damaged_cart_runs_or_fails_with_its_name() {
    let mut random = Pcg32::new(3, 3);
    let mut damage = |file: &[u8]| {
        let (mut file, mut place) =
            (file.to_vec(), |length: usize| random.next_u32() as usize % length);
        for _ in 0..=place(3) {
            let (at, from, count) = (place(file.len()), place(file.len()), place(12));
            match place(3) {
                0 => file[at] = place(256) as u8,
                1 => {
                    _ = file.splice(
                        at..at,
                        file[from..].iter().take(count).copied().collect::<Vec<_>>(),
                    );
                }
                _ => _ = file.drain(at..(at + count).min(file.len() - 1)),
            }
        }
        file
    };
    let mut outcomes = [0, 0];
    for round in 0..600 {
        let file = match round % 6 {
            kind @ 0..2 => picture(&damage(&packed()[kind])),
            _ => damage(CAVE_DIVER),
        };
        let mut player = cart_file("cart.p8", file);
        (0..6).for_each(|_| player.machine.step());
        if let State::Failed(fault) = player.machine.state() {
            assert!(fault.message.starts_with("cart.p8:"), "{fault}");
        }
        outcomes[usize::from(*player.machine.state() == State::Running)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}
