use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tauceti::arcade::evaluate;

use super::{cart, printed};

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (expression, value) in cases {
        assert_eq!(printed(&format!("printh({expression})")), *value, "{expression}");
    }
}

#[test]
fn numbers_are_fixed_point() {
    assert_values(&[
        ("32767+1", "-32768"),
        ("1/3", "0.3333"),
        ("tostr(0.1,1)", "0x0000.1999"),
        ("tostr(1/0,1)..tostr(-1/0,1)", "0x7fff.ffff0x8000.0001"),
        ("tostr(17,2)", "1114112"),
        ("-7\\2", "-4"),
        ("-1%5", "4"),
        ("2^10", "1024"),
        ("0b101.1+0x.8", "6"),
        ("tostr(-1>>>4,1)..tostr(0x8000<<>1,1)", "0x0fff.f0000x0000.0001"),
        ("5^^3|8&12", "14"),
        ("sin(0.25)..cos(0.5)..atan2(0,-1)", "-1-10.25"),
        ("sqrt(2)", "1.4142"),
        ("mid(7,5,10)..flr(-2.3)..ceil(4.1)..sgn(0)", "7-351"),
        ("tonum('ff',1)+'1'", "256"),
    ]);
}

#[test]
fn strings_are_p8scii() {
    assert_values(&[
        ("#'⬅️🐱あ'..ord('♥')", "3135"),
        ("chr(104,105,146)", "hi★"),
        ("sub('the quick',5,-2)..('abc')[2]", "quicb"),
        ("#split('1,,x,')..type(split('1,x')[1])", "4number"),
        ("❎..⬅️..⬆", "502"),
        ("tostr(nil)..tostr({})", "[nil][table]"),
    ]);
}

#[test]
fn the_shorthand_means_what_the_long_form_does() {
    let code = "
        a,t=1,{n=2}
        a+=2 a*=a-1 t.n..='!' a\\=4
        if (a!=1) printh('no') printh('no')
        if (a==1) printh('yes') else printh('no')
        if (a==2) or true then printh(t.n) end // a comment
        while (a<3) a+=1
        poke(0x4300,1,2) printh(@0x4300+%0x4300+a)";
    assert_eq!(printed(code), "yes 2! 517");
}

#[test]
fn lists_can_lose_items_while_they_are_walked() {
    let code = "a={1,10,2,11,3,12} for item in all(a) do if (item<10) del(a,item)
        end add(a,5,1) deli(a) foreach(a,printh) for _ in all(nil) do printh('no') end";
    assert_eq!(printed(code), "5 10 11");
}

#[test]
fn a_coroutine_yields_through_callbacks_and_metamethods_and_keeps_its_errors() {
    let code = "
        c=cocreate(function(a)
          foreach({1,2},function(n) a+=yield(n) end)
          a+=setmetatable({},{__index=function(_,k) return yield(k) end}).key
          printh(a) a()
        end)
        for i=1,3 do printh(select(2,coresume(c,10))) end
        local ok,why=coresume(c,5) printh(ok) printh(why) printh(costatus(c))";
    assert_eq!(
        printed(code),
        "1 2 key 35 false game.p8:8: attempt to call local 'a' (a number value) dead"
    );
}

#[test]
fn another_environment_hides_globals_but_not_the_common_functions() {
    let code =
        "local say,ball=printh,{x=1.5} y=2 do local _ENV=ball x=flr(x) say(y) end say(ball.x)";
    assert_eq!(printed(code), "[nil] 1");
}

#[test]
fn what_is_kept_survives_many_collections() {
    let code = "
        kept={}
        for i=1,20000 do
          local name,co='n'..i,cocreate(function() local own={i} yield() yield(own[1]) end)
          coresume(co)
          kept[i%50+1]={name=name,co=co,get=function() return name end}
        end
        last=kept[1] printh(last.name..last.get()..select(2,coresume(last.co)))";
    assert_eq!(printed(code), "n20000n2000020000");
}

#[test]
fn errors_name_their_line_and_cause() {
    for (code, message) in [
        ("x=1\nif x then\ny=2", "game.p8:5: unclosed if"),
        ("x='open", "game.p8:4: unfinished string"),
        ("goto nowhere", "nowhere"),
        ("function _update()\nplayer.x=1\nend", "game.p8:5: attempt to index global 'player'"),
        ("x=1+{}", "game.p8:4: attempt to perform arithmetic"),
        ("assert(false,'on purpose')", "game.p8:4: on purpose"),
    ] {
        let fault = cart(code).run_to_fault();
        assert!(fault.message.contains(message), "{code}: {fault}");
    }
}

/// Random programs whose numbers stay small and whole, so that they mean the same in any Lua.
struct Author(Pcg32);

impl Author {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    /// Replaces each capital with a random piece of that kind.
    fn expand(&mut self, form: &str, depth: u32) -> String {
        let mut text = String::new();
        for letter in form.chars() {
            let forms: &[&str] = match (letter, depth) {
                ('N', 0) => &["a", "b", "c", "g", "3", "0", "t.x", "t[2]", "#t"],
                ('N', _) => &[
                    "(N+N)%50",
                    "(N- N)%50",
                    "(N)*(N)%50",
                    "(C and N or N)",
                    "f(N,N)",
                    "(two(N))",
                    "select('#',N,two(N))",
                    "(o+(N))",
                    "o:m(N)",
                    "#(''..(N)..(N))",
                    "({N,two(N)})[3]",
                    "a",
                    "b",
                    "-(-(N))",
                    "(a+1-b+2+c-3+g*2+4-t.x+5+two(N)+300)%50",
                    "(C and a or b and C and 1 or C and 2 or t.y or t.y or t.y or t.y or t.y or t.y or t.y and 3 or N)",
                ],
                ('C', 0) => &["a<b", "true", "t.y", "c~=3"],
                ('C', _) => {
                    &["N<N", "N>=N", "N==N", "not (C)", "(C or C)", "(C and C)", "7>N", "N<=20"]
                }
                ('V', _) => &["a", "b", "c", "g", "t.x", "t[2]"],
                ('S', 0) => &["V=N;"],
                ('S', _) => &[
                    "V=N;",
                    "S S",
                    "S S S",
                    "a,b=b,N;",
                    "c,t.x=two(N);",
                    "local a=N; S",
                    "local b,c=N,a; S",
                    "log(N);",
                    "if C then S end",
                    "if C then S elseif C then S else S end",
                    "for i=1,N%4 do local c=i; S end",
                    "for i=3,1,-1 do local b=i; later[#later+1]=function() b=b+1 return b end; S if C then break end end",
                    "do local n=0 while n<2 and (C) do n=n+1; S end end",
                    "do local n=0 repeat local k=n; n=n+1; S until k>1 or (C) end",
                    "for k,a in pairs({N,N}) do S end",
                    "(function(a,...) local b=...; S end)(N,N);",
                    "for i=1,2 do if C then goto on end do S end ::on:: end",
                ],
                _ => {
                    text.push(letter);
                    continue;
                }
            };
            let form = self.pick(forms);
            text += &self.expand(form, depth.saturating_sub(1));
        }
        text
    }
}

#[test]
fn random_programs_give_what_lua_5_3_gives() {
    const START: &str = "
        local a,b,c,t,later,out=1,2,3,{5,6,x=4},{},'' g=9
        local function log(n) if #out<2000 then out=out..n..' ' end end
        local function two(n) return n,(n+1)%50 end
        function f(x,y) if x>y then return f(y,x) end return y-x end
        local o=setmetatable({},{__add=function(_,n) return (n+7)%50 end,__index={m=function(_,n) return n%5 end}})";
    let (mut author, lua) = (Author(Pcg32::new(7, 7)), mlua::Lua::new());
    for _ in 0..1500 {
        let body = author.expand("do S end do S end do S end", 5);
        let program = format!(
            "{START} {body} for i=1,#later do log(later[i]()) end return out..a..b..c..g..t.x..t[2]"
        );
        assert_eq!(evaluate(&program), Ok(lua.load(&program).eval().unwrap()), "{body}");
    }
}

#[test]
fn rarer_forms_work_too() {
    assert_eq!(
        printed("function f(o) _ENV,y=o,2 end f(_ENV) if (tostr)(y)\nthen printh(y) end"),
        "2"
    );
    assert_eq!(printed("printh(setmetatable({},{__tostring=function() return 'own' end}))"), "own");
}

#[test]
fn odd_uses_give_what_the_console_gives() {
    assert_values(&[
        ("flr(true)..max(true,0)..tonum(true)..tostr(1,true)", "0010x0001.0000"),
        ("sub('the quick',5,true)", "quick"),
        ("deli({1,2},nil)==nil and deli({1,2})", "2"),
        (r"print('a\ta',10,0)..(print('\^s8\ta',0,0))", "2036"),
    ]);
    assert_eq!(printed("if(x)printh'a'--[[\n]]printh'b'\nprinth'c'"), "c");
    assert_eq!(printed("yield() a=t() yield() printh(t()-a)"), "0.0333");
}

#[test]
fn chains_are_as_long_as_the_console_allows() {
    let start =
        "n=0 o={x=7} o.o=o function o:m() n+=1 return self end function f() n+=1 return f,n end";
    for (first, link, links, last, value) in [
        ("#('a'", "..n", 190, ")", "191"),
        ("2", "^1", 190, "", "2"),
        ("", "not ", 190, "n", "true"),
        ("0", "+2-1", 2000, "", "2000"),
        ("o.none", " or o.none", 2000, " or 5", "5"),
        ("o", " and o.x", 2000, "", "7"),
        ("n", "==true", 4000, "", "false"),
        ("o", ".o['o']", 2000, ".x", "7"),
        ("o", ":m()", 4000, ".x+n", "4007"),
        ("select(2,f", "()", 8000, ")", "8000"),
    ] {
        let chain = format!("{first}{}{last}", link.repeat(links));
        assert_eq!(printed(&format!("{start} printh({chain})")), value, "{link}");
    }
    let path = format!("o{}", ".o".repeat(3000));
    let code = format!("{start} {path}.x+=1 function {path}:g() printh(self.x) end o:g()");
    assert_eq!(printed(&code), "8");
    let fault = cart(&format!("{start} x={path}.none.x")).run_to_fault();
    assert!(fault.message.contains("index field 'none'"), "{fault}");
}

#[test]
fn a_printed_number_rounds_halves_up_but_drops_a_fraction_under_its_last_digit() {
    assert_values(&[
        ("0x0.0800", "0.0313"),
        ("0x0.1800", "0.0938"),
        ("0x3.0800", "3.0313"),
        ("-0x3.0800", "-3.0313"),
        ("0x2.0005", "2"),
        ("0x2.0006 ..''", "2"),
        ("tostr(0x2.0007)", "2.0001"),
        ("-0x0.0006", "-0"),
        ("0x7fff.ffff", "32768"),
    ]);
}

/// What a call returns, and a digest of the memory that it leaves.
fn effect(call: &str) -> String {
    printed(&format!(
        "memset(0,0x98,0x2000) memset(0x2000,1,0x1000) cls(1) color(9) fset(1,3) pal(2,3) pal(4,5,1) srand(1)
        for result in all(pack({call})) do printh(result) end
        sum=0 for at=0,0x7ffc,4 do sum=(sum<<>3)+$at*3 end printh(tostr(sum,1)..stat(46))"
    ))
}

#[test]
fn an_explicit_nil_is_given_and_is_0() {
    for call in [
        "rnd(_)",
        "peek(0,_)",
        "peek2(0,_)",
        "peek4(0,_)",
        "ord('ab',_)",
        "ord('ab',1,_)",
        "color(_)",
        "cursor(1,1,_)",
        "pset(1,1,_)",
        "sset(0,0,_)",
        "line(1,1,9,9,_)",
        "rect(1,1,9,9,_)",
        "rrectfill(1,1,9,9,2,_)",
        "oval(1,1,9,9,_)",
        "circ(9,9,_)",
        "circfill(9,9,3,_)",
        "print('a',_)",
        "print('a',1,1,_)",
        "spr(1,0,0,_)",
        "spr(1,0,0,1,_)",
        "sspr(0,0,8,8,0,0,_)",
        "fget(1,_)",
        "palt(_)",
        "reload(0,0,_)",
        "cstore(0,0,_)",
        "btn(_)",
        "sfx(_)",
        "deli({1},_)",
    ] {
        let with_nil = effect(&call.replace('_', "nil"));
        assert_eq!(with_nil, effect(&call.replace('_', "0")), "{call}");
        assert_ne!(with_nil, effect(&call.replace(",_", "").replace('_', "")), "{call}");
    }
    assert_eq!(printed("printh(rnd(nil))"), "0");
}

#[test]
fn nil_means_the_default_where_the_console_says_so() {
    for call in
        ["map(0,0,0,0,_,_)", "pal(_)", "sub('abc',2,_)", "unpack({1,2},_,_)", "add(t,2,_),t[1]"]
    {
        let of = |call: String| effect(&format!("(function(t) return {call} end)({{1}})"));
        let with_nil = of(call.replace('_', "nil"));
        assert_eq!(with_nil, of(call.replace(",_", "").replace('_', "")), "{call}");
        assert_ne!(with_nil, of(call.replace('_', "0")), "{call}");
    }
}

#[test]
fn the_list_functions_honour_len() {
    let start = "l=setmetatable({1,2,3,2},{__len=function() return 2 end,__call=count})
        function show(...) foreach({...},printh) end";
    for (code, shown) in [
        ("show(count(l),count(l,2),l())", "2 1 2"),
        ("show(unpack(l))", "1 2"),
        ("show(unpack(l,2,4))", "2 3 2"),
        ("show(add(l,9),unpack(l,1,4))", "9 1 2 9 2"),
        ("add(l,9,1) show(unpack(l,1,4))", "9 1 2 2"),
        ("show(deli(l),del(l,3))", "2"),
        ("most=0 for i=1,99 do most=max(most,rnd(l)) end show(most)", "2"),
        ("show(coresume(cocreate(unpack),l))", "true 1 2"),
        ("for i=1,20000 do x={i,i,i} end show(count(l))", "2"),
    ] {
        assert_eq!(printed(&format!("{start} {code}")), shown, "{code}");
    }
}
