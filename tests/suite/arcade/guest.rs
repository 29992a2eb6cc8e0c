use super::player::Player;

#[test]
fn a_runaway_ends_as_an_error_at_its_own_line_wherever_it_hides() {
    let runaways = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "xpcall(error, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local function f(n) if n > 0 then for _ = 1, 2 do coroutine.wrap(f)(n - 1) end end end f(60)",
        "setmetatable({}, { __gc = function() while true do end end }) collectgarbage() os.sleep(1)",
        "while true do load(function() while true do end end) end",
        "require('event').timer(0, function() while true do end end) os.sleep(1)",
        "require('thread').create(function() while true do end end)",
        "('a'):rep(40):find(('a*'):rep(30) .. 'b')",
        "('a'):rep(40):gsub(('a?'):rep(40) .. ('a'):rep(40) .. 'b', '')",
        "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        "table.concat(setmetatable({}, { __index = type }), '', 1, 1 << 60)",
        "table.sort({ 3, 2, 1 }, function() while true do end end)",
        "local s, t = ('x'):rep(1e6), {} for i = 1, 2e5 do t[i] = s end table.sort(t)",
        "while true do collectgarbage() end",
    ];
    for code in runaways {
        let message = Player::of_code(format!("\n{code}")).run_to_fault().message;
        assert_eq!(message, "autorun.lua:2: too long without yielding", "{code}");
    }
}

#[test]
fn running_out_of_memory_is_an_error_at_its_own_line() {
    for code in [
        "local s = ('x'):rep(1 << 30)",
        "local s = 'x' while true do s = s .. s end",
        "local t = {} for i = 1, 1e9 do t[i] = {} end",
    ] {
        let message = Player::of_code(format!("\n{code}")).run_to_fault().message;
        assert!(message.starts_with("autorun.lua:2: not enough memory"), "{message}");
    }
}

#[test]
fn calls_that_are_huge_only_in_their_numbers_return_at_once() {
    Player::of_code(
        "assert(string.rep('', 1 << 60) == '')
         local gpu, pixels = require('component').gpu, require('pixels')
         gpu.fill(-1e18, -1e18, 1e300, 1e300, 'x') gpu.copy(1, 1, 1e18, 1e18, 0 / 0, -1e18) gpu.set(-1e18, 1, 'x')
         pixels.open(8, 8) pixels.rect(-1e18, 0, 1e300, 1e300, 1) pixels.line(-1e18, -1e18, 1e18, 1e18, 1)
         pixels.text(-1e18, 1e18, 'x', 1, 64) assert(not pcall(pixels.open, 1e9, 1e9))",
    )
    .run_to_end();
}

#[test]
fn a_finaliser_that_never_ends_does_not_hold_up_closing() {
    let mut player = Player::of_code(
        "kept = setmetatable({}, { __gc = function() while true do end end }) os.sleep(9)",
    );
    player.run(5);
    drop(player);
}

#[test]
fn heavy_work_between_yields_is_allowed_and_takes_the_terminals_time() {
    let mut player =
        Player::of_code("for _ = 1, 3 do for _ = 1, 60e6 do end os.sleep(0) end print('done')");
    assert!((180..190).contains(&player.run_until(600, |player| player.shows("done"))));
}

#[test]
fn nothing_of_the_host_is_in_reach() {
    let bytecode = mlua::Lua::new().load("return 1").into_function().unwrap().dump(true);
    let escaped: String = bytecode.iter().map(|byte| format!("\\{byte:03}")).collect();
    Player::of_code(format!(
        r#"assert(not load("{escaped}") and not load("{escaped}", "x", "b") and not string.dump)
           io.open("b.lua", "wb"):write("{escaped}") assert(not loadfile("b.lua") and not pcall(require, "b"))
           assert(next(debug) == "traceback" and next(debug, "traceback") == nil)
           assert(not io.popen and not package.loadlib and not package.cpath and not os.getenv("CARGO"))
           assert(not os.execute("ls") and not os.execute("/bin/sh -c true"))
           for _, name in ipairs({{ "debug", "ffi", "internet", "kernel.host", "kernel/host", "lib.term", "host" }}) do
             assert(not pcall(require, name), name)
           end
           assert(not require("component").isAvailable("internet"))"#
    ))
    .run_to_end();
}

#[test]
fn a_full_disk_refuses_more_and_takes_it_again_once_there_is_room() {
    Player::of_code(
        "local file, block, blocks = io.open('big', 'w'), ('x'):rep(1 << 20), 0
         while file:write(block) do blocks = blocks + 1 end
         assert(blocks == 15 and select(2, file:write(block)) == 'not enough space')
         file:seek('set', 1 << 50) assert(not file:write('x'))
         os.remove('big') assert(io.open('other', 'w'):write(block))",
    )
    .run_to_end();
}
