//! What each of the 47 keys that type a character bears on the user's keyboard.

use egui::Key;

const US_PLAIN: &str = "abcdefghijklmnopqrstuvwxyz`1234567890-=[]\\;',./";
const US_SHIFTED: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ~!@#$%^&*()_+{}|:\"<>?";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout(Vec<Keycap>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Keycap {
    place: Key,
    plain: Option<char>,
    shifted: Option<char>,
}

/// The US layout.
impl Default for Layout {
    fn default() -> Self {
        Self::from_fn(|us| [Some(us), US_PLAIN.find(us).and_then(|at| US_SHIFTED.chars().nth(at))])
    }
}

impl Layout {
    /// `typed` is given what a key types in the US layout, and says what it types in this one, without
    /// Shift and with it.
    pub fn from_fn(mut typed: impl FnMut(char) -> [Option<char>; 2]) -> Self {
        let keycap = |us: char| {
            let place = Key::from_name(us.encode_utf8(&mut [0; 4])).expect("egui names each");
            let [plain, shifted] = typed(us).map(|typed| typed.filter(|typed| !typed.is_control()));
            Keycap { place, plain, shifted }
        };
        Self(US_PLAIN.chars().map(keycap).collect())
    }

    /// As it is printed on the key.
    pub fn label(&self, place: Key) -> String {
        match self.keycap(place) {
            // As on a French keyboard.
            Some(Keycap { shifted: Some(digit @ '0'..='9'), .. }) => digit.to_string(),
            Some(Keycap { plain: Some(plain), .. }) => printed(plain),
            _ => place.symbol_or_name().to_owned(),
        }
    }

    /// The letters in the alphabet's order, and then the rest row by row.
    pub(super) fn places(&self) -> impl Iterator<Item = Key> {
        self.0.iter().map(|keycap| keycap.place)
    }

    pub(super) fn plain(&self, place: Key) -> Option<char> {
        self.keycap(place)?.plain
    }

    /// Of the key that types this without Shift.
    pub(super) fn place_of(&self, typed: char) -> Option<Key> {
        self.0.iter().find(|keycap| keycap.plain == Some(typed)).map(|keycap| keycap.place)
    }

    pub(super) fn types_with_shift(&self, typed: char) -> bool {
        self.0.iter().any(|keycap| keycap.shifted == Some(typed))
    }

    /// Two keys trade labels, so that no letter is lost or doubled.
    pub(super) fn learn(&mut self, place: Key, letter: char) {
        let here = self.0.iter().position(|keycap| keycap.place == place);
        let there = self.0.iter().position(|keycap| keycap.plain == Some(letter));
        if let Some((here, there)) = here.zip(there) {
            let (one, other) = (self.0[here], self.0[there]);
            self.0[here] = Keycap { place: one.place, ..other };
            self.0[there] = Keycap { place: other.place, ..one };
        }
    }

    fn keycap(&self, place: Key) -> Option<Keycap> {
        self.0.iter().copied().find(|keycap| keycap.place == place)
    }
}

/// The character that egui names so, in lower case. None for a key such as Enter or Space.
pub(super) fn character(key: Key) -> Option<char> {
    match key {
        Key::Minus => Some('-'),
        Key::Quote => Some('\''),
        Key::Exclamationmark => Some('!'),
        _ => key.symbol_or_name().parse().ok().filter(char::is_ascii),
    }
    .map(|character| character.to_ascii_lowercase())
}

pub(super) fn is_place(key: Key) -> bool {
    character(key).is_some_and(|character| US_PLAIN.contains(character))
}

pub(super) fn printed(character: char) -> String {
    match character {
        '-' => "−".to_owned(),
        // Their capitals are other letters.
        'ß' | 'µ' => character.to_string(),
        _ => character.to_uppercase().collect(),
    }
}
