//! Key names and codes. They are OpenComputers', which took them from LWJGL 2.

/// Keys with consecutive codes, after the first one's code.
#[rustfmt::skip]
const RUNS: [(u8, &str); 17] = [
    (1, "escape 1 2 3 4 5 6 7 8 9 0 minus equals back"),
    (15, "tab q w e r t y u i o p lbracket rbracket enter"),
    (29, "lcontrol a s d f g h j k l semicolon apostrophe grave"),
    (42, "lshift backslash z x c v b n m comma period slash rshift numpadmul lmenu space capital"),
    (59, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scroll"),
    (71, "numpad7 numpad8 numpad9 numpadsub numpad4 numpad5 numpad6 numpadadd"),
    (79, "numpad1 numpad2 numpad3 numpad0 numpaddecimal"),
    (87, "f11 f12"),
    (145, "at colon underline"),
    (156, "numpadenter rcontrol"),
    (181, "numpaddiv"),
    (184, "rmenu"),
    (197, "pause"),
    (199, "home up pageUp"),
    (203, "left"),
    (205, "right"),
    (207, "end down pageDown insert delete"),
];

pub fn all() -> impl Iterator<Item = (&'static str, u8)> {
    RUNS.into_iter().flat_map(|(first, names)| names.split(' ').zip(first..))
}

/// In any letter case.
pub fn code(name: &str) -> Option<u8> {
    all().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, code)| code)
}

pub fn name(code: u8) -> Option<&'static str> {
    all().find(|&(_, known)| known == code).map(|(name, _)| name)
}

/// What a key types whatever the layout: a control character, a space, or else `'\0'`.
pub fn fixed_character(code: u8) -> char {
    match name(code) {
        Some("enter") => '\r',
        Some("space") => ' ',
        Some("tab") => '\t',
        Some("back") => '\u{8}',
        Some("escape") => '\u{1b}',
        Some("delete") => '\u{7f}',
        _ => '\0',
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn codes_are_lwjgls() {
        let known = [
            ("t", 20),
            ("s", 31),
            ("q", 16),
            ("back", 14),
            ("enter", 28),
            ("space", 57),
            ("numpad0", 0x52),
            ("up", 200),
            ("left", 203),
            ("right", 205),
            ("down", 208),
        ];
        for (name, code) in known {
            assert_eq!(super::code(name), Some(code), "{name}");
        }
    }
}
