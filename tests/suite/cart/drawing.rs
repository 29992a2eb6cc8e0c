use super::{cart, printed};

/// The screen's top left corner, as rows of colours.
#[track_caller]
fn drawn(code: &str, width: u32, height: u32) -> String {
    printed(&format!(
        "{code}\ncamera() for y=0,{height}-1 do s='' for x=0,{width}-1 do s..=('.123456789abcdef')[pget(x,y)+1] end printh(s) end"
    ))
}

/// Sprite 1 has colours 1, 2 and 3 in its corner, and is tile 1,0 of the map.
const SPRITE: &str = "sset(8,0,1) sset(9,0,2) sset(8,1,3) mset(1,0,1) ";

#[test]
fn shapes_have_the_pixels_that_they_should() {
    for (code, rows) in [
        ("circ(2,2,2,7)", ".777. 7...7 7...7 7...7 .777."),
        ("rectfill(3,1,1,2,8)", "..... .888. .888. ..... ....."),
        ("rrectfill(0,0,6,8,9,7)", "..77. .7777 77777 77777 77777"),
        ("rect(0,0,4,2,1)", "11111 1...1 11111 ..... ....."),
        ("ovalfill(0,0,4,2,3)", ".333. 33333 .333. ..... ....."),
        ("line(0,0,4,4,2) line(4,2)", "2.... .2... ..2.2 ...22 ....2"),
        ("camera(-1,-1) clip(0,0,3,2) rectfill(0,0,9,9,5)", "..... .55.. ..... ..... ....."),
        ("fillp(0b1000010000100001) rectfill(0,0,4,3,0x21)", "21112 12111 11211 11121 ....."),
        ("cls(9) fillp(0b1111000011110000.1) rectfill(0,0,4,4,1)", "99999 11111 99999 11111 99999"),
        ("poke(0x5f34,2) circfill(2,2,1,0x1804)", "44444 44.44 4...4 44.44 44444"),
        ("poke(0x5f34,2) circfill(2,2,-1,0x1801)", "11111 11111 11111 11111 11111"),
        ("cls(6) poke(0x5f5e,0xf3) pset(0,0,9)", "56666 66666 66666 66666 66666"),
        ("circfill(-30000,2,30001,1) line(-32000,4,32000,4,2)", "11... 11... 11... 11... 22222"),
    ] {
        assert_eq!(drawn(code, 5, 5), rows, "{code}");
    }
}

#[test]
fn sprites_go_through_the_palettes() {
    for (code, rows) in [
        ("spr(1,1,0)", ".12. .3.."),
        ("spr(1,-4,-6,1,1,true,true)", "...3 ..21"),
        ("cls(5) pal(1,8) palt(2,true) spr(1,0,0)", "8555 3555"),
        ("sspr(8,0,2,1,0,0,4,2)", "1122 1122"),
        ("map(0,0,-7,0)", ".12. .3.."),
        ("fset(1,2,true) map(1,0,0,0,1,1,1) map(1,0,2,0,1,1,4)", "..12 ..3."),
        ("tline(0,0,3,0,1,0,1/16,0) tline(0,1,3,1,1,0,0,1/8)", "1122 13.."),
        ("spr(1,0,0) poke(0x5f54,0x60) sspr(0,0,2,2,2,0)", "1212 3.3."),
    ] {
        assert_eq!(drawn(&format!("{SPRITE}{code}"), 4, 2), rows, "{code}");
    }
}

#[test]
fn print_obeys_its_control_codes() {
    assert_eq!(drawn(r"?'\#1\f8\^:0102000000000000',1,0", 4, 2), ".811 .181");
    assert_eq!(
        drawn(r"poke(0x5600,2,2,2) poke(0x5600+8*97,1,2) ?'\014\^wa\^-w\f9a',0,0,7", 6, 2),
        "77..9. ..77.9"
    );
    assert_eq!(drawn(r"?'\^o95a\^:0002000000000000',0,0,7", 3, 3), ".9. 979 .9.");
    let widths = r"for s in all{'hoge','a\nbcd','❎','\^wab','\*5a','a\tb','a\-ib'} do printh((print(s,0,-20))) end";
    assert_eq!(printed(widths), "16 12 8 16 20 20 10");
    assert_eq!(
        printed(
            r"?'\^@43000002hi' ?'x' printh(chr(peek(0x4300,2))..@0x5f27)"
                .replace(" ?", "\n?")
                .replace(" printh", "\nprinth")
                .as_str()
        ),
        "hi12"
    );
}

#[test]
fn every_character_has_a_picture_of_its_own() {
    let code = "seen={} for c=16,255 do cls() print(chr(c),0,0) local s=''
        for y=0,4 do s..=tostr($(0x6000+64*y),1) end
        if (seen[s]) printh(chr(seen[s],c))
        seen[s]=c end";
    assert_eq!(printed(code), "");
}

#[test]
fn the_picture_goes_through_the_display_palette_and_the_screen_mode() {
    let mut player = cart("pset(0,0,1) pset(1,0,8) pal(1,140,1) poke(0x5f2c,3)");
    player.run_to_end();
    let picture = player.machine.picture();
    assert_eq!(picture.dimensions(), (128, 128));
    let colours =
        [(1, 1), (2, 0), (4, 0)].map(|(x, y)| u32::from_be_bytes(picture.get_pixel(x, y).0) >> 8);
    assert_eq!(colours, [0x06_5ab5, 0xff_004d, 0]);
}
