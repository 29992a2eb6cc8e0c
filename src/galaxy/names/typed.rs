//! Names as people type and paste them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Text in the form in which names are compared: lower case, without accents, invisible marks or
/// surrounding quotes, and with single spaces.
pub fn fold_typed(text: &str) -> String {
    let is_kept = |&letter: &char| !is_combining_mark(letter) && !is_invisible(letter);
    let letters: String = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => text.nfkd().filter(is_kept).flat_map(char::to_lowercase).collect(),
    };
    let bare = letters.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’«»".contains(c));
    bare.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Parts a body's folded name into its star's and what follows that: "tau ceti" and "f", "gj 667" and
/// "c", "karlose" and "c iv". None if it does not end as such a name does.
pub(crate) fn split_designation(folded: &str) -> Option<(&str, &str)> {
    const SEPARATORS: [char; 3] = [' ', '-', '_'];
    let letter_at_end = |text: &str| {
        let before = text.strip_suffix(|letter: char| letter.is_ascii_lowercase())?;
        let stands_alone = before.ends_with(|c: char| SEPARATORS.contains(&c) || c.is_numeric());
        stands_alone.then_some(before.len())
    };
    let is_satellite = |word: &str| word == "station" || word.chars().all(|c| "ivx".contains(c));
    let folded = folded.trim_end_matches('.');
    let planet = folded.rsplit_once(' ').filter(|(_, last)| is_satellite(last));
    let letter = planet.and_then(|(planet, _)| letter_at_end(planet)).or(letter_at_end(folded))?;
    Some((folded[..letter].trim_end_matches(SEPARATORS), &folded[letter..]))
}

/// Soft hyphens, zero-width and direction marks, and the byte order mark.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}
