//! Names as people type and paste them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Text in the form in which names are compared: lower case, without accents, invisible marks or
/// surrounding quotes, and with single spaces.
pub fn fold_typed(text: &str) -> String {
    let letters: String = text
        .nfkd()
        .filter(|&letter| !is_combining_mark(letter) && !is_invisible(letter))
        .flat_map(char::to_lowercase)
        .collect();
    let bare = letters.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’«»".contains(c));
    bare.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Soft hyphens, zero-width and direction marks, and the byte order mark.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}
