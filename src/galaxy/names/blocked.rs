//! The words that no invented name may be or contain. Changing any list renames stars.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::word::{MOST_LETTERS, Word};

/// Stands for the start or the end of a word, in the list and in the text that is searched.
const EDGE: u8 = b'|';

static BLOCKED: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let fragments = entries(include_str!("../../../assets/names/offensive.txt"))
        .chain(entries(include_str!("../../../assets/names/awkward.txt")))
        .map(String::from);
    let whole_words =
        entries(include_str!("../../../assets/names/real.txt")).map(|word| format!("|{word}|"));
    AhoCorasick::new(fragments.chain(whole_words)).expect("a few hundred short patterns fit")
});

fn entries(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
}

/// Whether a word is fit to be a name, both alone and when run together with the word after it.
pub(super) fn allows(word: &Word, next: &[u8]) -> bool {
    let letters = word.letters();
    let mut text = [EDGE; 2 * MOST_LETTERS + 2];
    let end = 1 + letters.len();
    text[1..end].copy_from_slice(letters);
    if BLOCKED.is_match(&text[..=end]) {
        return false;
    }
    text[end..end + next.len()].copy_from_slice(next);
    next.is_empty() || !BLOCKED.is_match(&text[1..end + next.len()])
}
