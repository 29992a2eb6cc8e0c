//! Numbers written as words that can be said aloud.
//!
//! A word is an opening, then a vowel and a bridge of consonants for each syllable but the last,
//! then an ending: `k` `a` `rl` `o` `s` `e`. Vowels and consonants alternate, so a word splits in
//! only one way, and only the listed consonants ever meet. There is no `c`, `q` or doubled
//! consonant, so a name is spelled as it sounds.

use std::fmt;

#[rustfmt::skip]
const OPENINGS: [&str; 25] = [
    "", "b", "d", "f", "g", "h", "j", "k", "l", "m", "n", "p", "r", "s", "t", "v", "y", "z",
    "br", "dr", "kr", "sh", "st", "th", "tr",
];
const VOWELS: [&str; 5] = ["a", "e", "i", "o", "u"];
#[rustfmt::skip]
const BRIDGES: [&str; 37] = [
    "b", "d", "f", "g", "k", "l", "m", "n", "p", "r", "s", "t", "v", "x", "z", "sh", "th",
    "br", "dr", "tr", "ld", "lm", "lt", "lv", "mb", "nd", "ns", "nt",
    "rd", "rk", "rl", "rm", "rn", "rs", "rv", "sk", "st",
];
#[rustfmt::skip]
const ENDINGS: [&str; 27] = [
    "a", "e", "i", "o", "ea", "ia", "io", "al", "an", "ar", "as", "el", "en", "es", "eth",
    "ian", "in", "ion", "ir", "is", "ium", "ius", "ix", "on", "or", "os", "us",
];

pub(super) const MOST_SYLLABLES: u32 = 5;
/// The letters of the longest opening, four vowels with bridges, and the longest ending.
pub(super) const MOST_LETTERS: usize = 2 + 4 * 3 + 3;
/// The ways to open and end a word.
pub(super) const FRAMES: u64 = (OPENINGS.len() * ENDINGS.len()) as u64;
const LINKS: u64 = (VOWELS.len() * BRIDGES.len()) as u64;

/// The ways to fill a word of this many syllables between its opening and its ending.
pub(super) const fn fillings(syllables: u32) -> u64 {
    LINKS.pow(syllables - 1)
}

/// A star's own name or a sector's name. It displays with a capital.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Word {
    letters: [u8; MOST_LETTERS],
    length: u8,
}

impl Word {
    /// The word with this index among those of its length.
    pub(super) fn spell(syllables: u32, mut index: u64) -> Self {
        let mut digit = |table: &[&'static str]| {
            let part = table[(index % table.len() as u64) as usize];
            index /= table.len() as u64;
            part
        };
        let mut word = Self { letters: [0; MOST_LETTERS], length: 0 };
        word.push(digit(&OPENINGS));
        let ending = digit(&ENDINGS);
        for _ in 1..syllables {
            word.push(digit(&VOWELS));
            word.push(digit(&BRIDGES));
        }
        word.push(ending);
        word
    }

    /// The inverse of [`Self::spell`]: the syllables and index of lower-case text.
    pub(super) fn read(text: &str) -> Option<(u32, u64)> {
        let is_vowel = |letter| matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u');
        let (mut index, mut place) = (0, 1);
        let mut digit = |table: &[&str], part: &str| {
            index += place * table.iter().position(|&entry| entry == part)? as u64;
            place *= table.len() as u64;
            Some(())
        };
        let (opening, rest) = text.split_at(text.find(is_vowel)?);
        let before_ending = rest.trim_end_matches(|c| !is_vowel(c)).trim_end_matches(is_vowel);
        let (mut filling, ending) = rest.split_at(before_ending.len());
        digit(&OPENINGS, opening)?;
        digit(&ENDINGS, ending)?;
        for syllables in 1..=MOST_SYLLABLES {
            let Some((vowel, rest)) = filling.split_at_checked(1) else {
                return Some((syllables, index));
            };
            let (bridge, rest) = rest.split_at(rest.find(is_vowel).unwrap_or(rest.len()));
            digit(&VOWELS, vowel)?;
            digit(&BRIDGES, bridge)?;
            filling = rest;
        }
        None
    }

    /// The word in lower case.
    pub fn as_lowercase(&self) -> &str {
        str::from_utf8(self.letters()).expect("the tables are ASCII")
    }

    pub(super) fn letters(&self) -> &[u8] {
        &self.letters[..usize::from(self.length)]
    }

    fn push(&mut self, part: &str) {
        for letter in part.bytes() {
            self.letters[usize::from(self.length)] = letter;
            self.length += 1;
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut capitalised = *self;
        capitalised.letters[0].make_ascii_uppercase();
        f.write_str(capitalised.as_lowercase())
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_reads_back_as_its_index() {
        for (syllables, step) in [(2, 1), (3, 211), (4, 40_009), (5, 7_000_003)] {
            for index in (0..FRAMES * fillings(syllables)).step_by(step) {
                let word = Word::spell(syllables, index);
                assert_eq!(Word::read(word.as_lowercase()), Some((syllables, index)), "{word}");
            }
        }
    }

    #[test]
    fn other_text_is_no_word() {
        for text in ["", "x", "karllose", "kaarlo", "babababababa", "kárlo", "ka rlo", "日本a"] {
            assert_eq!(Word::read(text), None, "{text}");
        }
    }
}
