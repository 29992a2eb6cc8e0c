//! A keyed, reversible map from numbers to words.
//!
//! The words of each length are shuffled by a Feistel network. Number `n` is offered the words at
//! places `n`, `n + range`, `n + 2 * range` and so on, and takes the first that is allowed. No two
//! numbers are offered the same place, so none share a word, and a word's place modulo the range
//! gives its number back. (Walking on to the next place instead would take another number's word.)

use super::word::{FRAMES, Word, fillings};
use crate::galaxy::random::mix;

const ROUNDS: u64 = 3;

/// The words of one length, and the numbers `0..range` that may take one.
pub(super) struct LengthClass {
    pub syllables: u32,
    pub range: u64,
}

pub(super) struct Lexicon<F> {
    pub key: u64,
    /// Shortest words first.
    pub classes: &'static [LengthClass],
    pub allows: F,
}

impl<F: Fn(&Word) -> bool> Lexicon<F> {
    /// None only if the number is beyond every class, or dozens of words in a row are refused.
    pub fn word(&self, number: u64) -> Option<Word> {
        self.classes.iter().filter(|class| number < class.range).find_map(|class| {
            let offers = FRAMES * fillings(class.syllables) / class.range;
            (0..offers)
                .map(|offer| self.shuffle(class.syllables, number + offer * class.range))
                .map(|index| Word::spell(class.syllables, index))
                .find(&self.allows)
        })
    }

    /// The number whose word this is, in lower case.
    pub fn number(&self, text: &str) -> Option<u64> {
        let (syllables, index) = Word::read(text)?;
        let class = self.classes.iter().find(|class| class.syllables == syllables)?;
        let number = self.unshuffle(syllables, index) % class.range;
        // Most words are offers that were never needed, and name nothing.
        (self.word(number)?.letters() == text.as_bytes()).then_some(number)
    }

    fn shuffle(&self, syllables: u32, place: u64) -> u64 {
        let fillings = fillings(syllables);
        let (mut frame, mut filling) = (place % FRAMES, place / FRAMES);
        for round in 0..ROUNDS {
            filling = (filling + self.scramble(2 * round, frame, fillings)) % fillings;
            frame = (frame + self.scramble(2 * round + 1, filling, FRAMES)) % FRAMES;
        }
        filling * FRAMES + frame
    }

    fn unshuffle(&self, syllables: u32, index: u64) -> u64 {
        let fillings = fillings(syllables);
        let (mut frame, mut filling) = (index % FRAMES, index / FRAMES);
        for round in (0..ROUNDS).rev() {
            frame = (frame + FRAMES - self.scramble(2 * round + 1, filling, FRAMES)) % FRAMES;
            filling = (filling + fillings - self.scramble(2 * round, frame, fillings)) % fillings;
        }
        filling * FRAMES + frame
    }

    /// A keyed hash of one half, below `range`.
    fn scramble(&self, step: u64, half: u64, range: u64) -> u64 {
        ((mix(self.key ^ (step << 32) ^ half) >> 32) * range) >> 32
    }
}
