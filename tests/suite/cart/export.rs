use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tauceti::app::Desktop;
use tauceti::arcade::{CartFile, CartFormat, Location, export_cart};

use super::{HEADING, cart_file, take_printed};
use crate::support::program::{Program, split};

fn export(name: &str, contents: impl AsRef<[u8]>, format: CartFormat) -> Result<CartFile, String> {
    let folder = Program::new();
    folder.write(name, contents);
    export_cart(&mut Location::Path(folder.path(name)).read(&Desktop).unwrap(), format)
}

fn letters(random: &mut Pcg32, alphabet: &[char], count: usize) -> String {
    (0..count).map(|_| alphabet[random.next_u32() as usize % alphabet.len()]).collect()
}

/// With every section full, as the console writes them.
fn full_cart(random: &mut Pcg32, code: &str) -> String {
    let mut digits = |most: usize, count| {
        letters(random, &Vec::from_iter("0123456789abcdefghijklmnopqrstuv".chars())[..most], count)
    };
    let mut text = format!("{}{code}\n", HEADING.replace("43", "29"));
    for (name, rows) in
        [("gfx", 128), ("gff", 2), ("map", 32), ("sfx", 64), ("music", 64), ("label", 128)]
    {
        text += &format!("__{name}__\n");
        for _ in 0..rows {
            text += &match name {
                "gfx" => digits(16, 128),
                "label" => digits(32, 128),
                "music" => {
                    format!("0{} ", digits(16, 1))
                        + &[(); 4].map(|()| digits(8, 1) + &digits(16, 1)).concat()
                }
                "sfx" => {
                    digits(16, 8)
                        + &[(); 32].map(|()| digits(4, 1) + &digits(16, 2) + &digits(8, 2)).concat()
                }
                _ => digits(16, 256),
            };
            text.push('\n');
        }
    }
    text
}

#[test]
fn any_cart_comes_back_from_a_picture_to_the_letter() {
    let mut random = Pcg32::new(16, 1);
    let noise: Vec<char> =
        ('!'..='~').chain('ア'..='ア').chain("あいうえおかきくけこ♥█▒░●".chars()).collect();
    for round in 0..12 {
        let mut code = "-- x".to_owned();
        while code.len() < 1500 * round {
            let count = 1 + random.next_u32() as usize % [8, 40, 400][round % 3];
            let from = random.next_u32() as usize % code.chars().count();
            code += &match random.next_u32() % 4 {
                0 => letters(&mut random, &noise, count),
                1 => letters(&mut random, &['a', 'b', ' '], count),
                2 => "=".repeat(count),
                _ => code.chars().skip(from).take(count).collect(),
            };
        }
        let text = full_cart(&mut random, &code);
        let picture = export("a.p8", &text, CartFormat::Picture).unwrap().bytes;
        let back = export("a.p8.png", picture, CartFormat::Text).unwrap().bytes;
        assert!(back == text.as_bytes(), "round {round}");
    }
}

#[test]
fn a_picture_has_the_consoles_layout() {
    let cart = format!("{HEADING}aaaaaaaaaaaaa\n__gfx__\n1c\n__label__\n8\n");
    let file = export("a.p8", cart, CartFormat::Picture).unwrap().bytes;
    let picture = image::load_from_memory(&file).unwrap().into_rgba8();
    let byte = |[r, g, b, a]: [u8; 4]| (a & 3) << 6 | (r & 3) << 4 | (g & 3) << 2 | b & 3;
    let bytes: Vec<u8> = picture.pixels().map(|pixel| byte(pixel.0)).collect();
    assert_eq!((picture.dimensions(), bytes[0], bytes[0x8000]), ((160, 205), 0xc1, 43));
    // Worked by hand: a literal of rank 97, and then a copy of 12 from a distance of 1.
    assert_eq!(&bytes[0x4300..0x430d], b"\0pxa\0\x0d\0\x0b\x17\x1b\x5c\0\0");
    assert_eq!(picture[(16, 24)].0.map(|level| level & !3), [0xfc, 0, 0x4c, 0xfc]);
}

#[test]
fn code_that_does_not_fit_is_refused_with_the_excess() {
    let picture = |code: String| export("a.p8", format!("{HEADING}--{code}"), CartFormat::Picture);
    assert!(picture("x".repeat(65_533)).is_ok());
    assert!(picture("x".repeat(65_540)).unwrap_err().contains("65542 characters, which is 7 over"));
    // Of 64 letters, so no packing could take under six bits for each.
    let noise = letters(&mut Pcg32::new(1, 1), &Vec::from_iter('0'..'p'), 22_000);
    let error = picture(noise).unwrap_err();
    let numbers: Vec<usize> = error.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(numbers[0] >= 16_500 && numbers[0] - numbers[1] == 15_616, "{error}");
}

#[test]
fn more_tokens_than_the_console_runs_are_remarked_on() {
    // Eight tokens, by the manual's rules.
    let cart = |lines| format!("{HEADING}{}", "local a,b=f(-1,t.x)\n".repeat(lines));
    let remark = |lines| export("a.p8", cart(lines), CartFormat::Picture).unwrap().remark;
    assert_eq!(remark(1024), None);
    assert!(remark(1025).unwrap().contains("8 more"));
}

#[test]
fn a_cart_with_no_label_gets_its_screen() {
    let text = export("a.p8", format!("{HEADING}cls(1)pset(2,0,8)pal(8,139,1)"), CartFormat::Text);
    assert!(String::from_utf8(text.unwrap().bytes).unwrap().contains("__label__\n11r111"));
}

#[test]
fn an_export_stands_alone_and_never_replaces_its_source() {
    let program = Program::new();
    let source = format!("{HEADING}#include lib.p8\nprinth(n)\n");
    program.write("game.p8", &source);
    program.write("lib.p8", "n=7");
    for name in ["out.p8", "OUT.P8.PNG"] {
        program.text(&["arcade", "game.p8", "--export", name]);
        let mut player = cart_file(name, std::fs::read(program.path(name)).unwrap());
        player.run_to_end();
        assert_eq!(take_printed(&mut player), "7");
    }
    for (line, cause) in [
        ("game.p8 --export ./game.p8", "the cart or a part of it"),
        ("game.p8 --export lib.p8", "the cart or a part of it"),
        ("game.p8 --export game.zip", ".p8, .p8.png or .html"),
        ("pong --export pong.html", "only a cart"),
        ("--new game.p8", "already"),
        ("--new new.p8.png", "ends in .p8"),
    ] {
        program.refuses(&split(&format!("arcade {line}")), cause);
    }
    assert_eq!(std::fs::read_to_string(program.path("game.p8")).unwrap(), source);
    program.text(&split("arcade OUT.P8.PNG --export game.p8"));
    assert_eq!(std::fs::read_to_string(program.path("game.p8.bak")).unwrap(), source);
}

#[test]
fn a_page_holds_the_carts_that_it_loads_and_no_others() {
    let program = Program::new();
    program.write("game.p8", format!("{HEADING}load('#two')"));
    program.write("two.p8", format!("{HEADING}reload(0,0,9,'three.p8')load('game')"));
    program.write("three.p8", HEADING);
    program.write("diary.p8", HEADING);
    program.warns(&split("arcade game.p8 --export a.html"), "loads: three.p8, two.p8\n");
}

#[test]
fn a_new_cart_plays() {
    let program = Program::new();
    program.text(&split("arcade --new games/mine.p8"));
    program.text(&split("arcade games/mine.p8 --frames 3000 --wav a.wav"));
    let mut wav = hound::WavReader::open(program.path("a.wav")).unwrap();
    assert!(wav.samples::<i16>().any(|sample| sample.unwrap() != 0), "it catches a star");
}
