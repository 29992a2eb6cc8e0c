//! The words that someone may have meant.

use std::collections::BTreeMap;

use super::word::{MOST_LETTERS, Word};

/// Every readable word within `most_slips` of the text, with its number of slips. A slip is a letter
/// added, dropped, changed or swapped with the next.
pub(in crate::galaxy) fn words_near(text: &str, most_slips: usize) -> BTreeMap<String, usize> {
    let mut words = BTreeMap::new();
    if text.len() <= MOST_LETTERS + most_slips {
        visit(&mut text.as_bytes().to_vec(), 0, most_slips, &mut words);
    }
    words
}

fn visit(text: &mut Vec<u8>, slips: usize, most: usize, words: &mut BTreeMap<String, usize>) {
    if let Ok(word) = str::from_utf8(text)
        && Word::read(word).is_some()
    {
        let fewest = words.entry(word.to_owned()).or_insert(slips);
        *fewest = slips.min(*fewest);
    }
    if slips == most {
        return;
    }
    let mut next = |text: &mut Vec<u8>| visit(text, slips + 1, most, words);
    for place in 0..=text.len() {
        insert_each_letter(text, place, &mut next);
        if place < text.len() {
            let letter = text.remove(place);
            next(text);
            insert_each_letter(text, place, &mut next);
            text.insert(place, letter);
        }
        if place + 1 < text.len() {
            text.swap(place, place + 1);
            next(text);
            text.swap(place, place + 1);
        }
    }
}

fn insert_each_letter(text: &mut Vec<u8>, place: usize, next: &mut impl FnMut(&mut Vec<u8>)) {
    text.insert(place, 0);
    for letter in b'a'..=b'z' {
        text[place] = letter;
        next(text);
    }
    text.remove(place);
}
