use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{HEADING, cart, printed, take_printed};
use crate::arcade::player::Player;
use crate::support::program::Program;

#[test]
fn a_runaway_is_stopped_with_the_cause() {
    let deep = format!("x={}1{}", "(".repeat(5000), ")".repeat(5000));
    for (code, cause) in [
        ("while true do end", "game.p8:4: too long without drawing"),
        ("function f() return 1+f() end f()", "stack overflow"),
        ("t={} while true do t={t,{},{}} end", "out of memory"),
        ("s='x' while true do s..=s end", "game.p8:4"),
        ("for i=1,100 do cstore(0,0,1,'c'..i) end", "only 64 saves"),
        (&deep, "game.p8:4"),
    ] {
        let fault = cart(code).run_to_fault();
        assert!(fault.message.contains(cause), "{fault} does not say {cause}");
    }
}

#[test]
fn a_cart_reaches_no_file_outside_its_folder_and_writes_none() {
    let folder = Program::new();
    folder.write("secret.p8", format!("{HEADING}printh('secret')\n__gfx__\n77\n"));
    folder.write("carts/.hidden.lua", "printh('secret')");
    let absolute = folder.path("secret.p8").display().to_string();
    let mut names =
        vec!["../secret.p8", "..\\secret.p8", "a/../../secret.p8", &absolute, ".hidden.lua"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, folder.path("carts/link.p8")).unwrap();
        names.push("link.p8");
    }
    let run = |code: String| {
        folder.write("carts/game.p8", format!("{HEADING}{code}"));
        Player::of(folder.path("carts/game.p8"))
    };
    for name in names {
        let fault = run(format!("#include {name}")).run_to_fault();
        assert!(
            fault.message.contains("outside the cart's folder")
                || fault.message.contains("hidden files"),
            "{fault}"
        );
        let mut player = run(format!(
            "n=[[{name}]] reload(0,0,1,n) printh(@0) printh((load(n))) cstore(0,0,9,n) printh('x',n)"
        ));
        player.run_to_end();
        assert_eq!(take_printed(&mut player), "0 false", "{name}");
    }
    assert!(std::fs::read_to_string(&absolute).unwrap().ends_with("77\n"));
    assert_eq!(printed("printh(io or os or require or debug or dofile or ls())"), "[nil]");
}

/// Each call is in a coroutine, so that one that is refused does not end the run.
#[test]
fn no_arguments_or_state_break_the_console() {
    const FUNCTIONS: &str = "cls pset pget sset sget fget fset mget mset line rect rectfill rrect rrectfill circ circfill \
        oval ovalfill spr sspr map tline print cursor color camera clip pal palt fillp peek peek2 peek4 poke poke2 poke4 \
        memcpy memset reload dget dset rnd srand sfx music serial stat btn btnp menuitem sub ord chr split tostr tonum \
        add del deli count unpack select shl shr lshr rotl atan2 sqrt mid";
    const VALUES: &str = "0 1 -1 2 7 31 63 64 127 128 255 256 0.5 32767.99 -32768 0x808 nil true {} {1,2,3} 'ab' junk(9) junk(60)";
    let mut random = Pcg32::new(5, 5);
    let mut pick = |words: &'static str| {
        let words: Vec<_> = words.split(' ').collect();
        words[random.next_u32() as usize % words.len()]
    };
    for seed in 0..40 {
        let mut code = format!(
            "srand({seed}) function junk(n) local s='' for i=1,n do s..=chr(rnd(rnd{{16,128,256}})) end return s end
            if ({seed}%2>0) for a=0x3100,0x5fff do poke(a,rnd(256)) end\n"
        );
        for _ in 0..300 {
            let arguments: Vec<_> =
                (0..pick("0 1 2 3 4 5 6 8 10").parse().unwrap()).map(|_| pick(VALUES)).collect();
            code += &format!(
                "coresume(cocreate(function() {}({}) end))\n",
                pick(FUNCTIONS),
                arguments.join(",")
            );
        }
        let mut player = cart(&format!("{code} printh('done')"));
        player.run(40);
        assert_eq!(player.machine.picture().width(), 128);
    }
}
