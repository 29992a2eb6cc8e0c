//! The console's 256 characters, and the Unicode that `.p8` files spell them in.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

const BELOW_SPACE: &str = "\0¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜";
const AFTER_TILDE: &str = "○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥\
    あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをんっゃゅょ\
    アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲンッャュョ◜◝";
const WRITTEN_AS_EMOJI: &str = "⬇⬅🅾➡⬆";
const EMOJI_SELECTOR: char = '\u{fe0f}';

static LETTERS: LazyLock<Vec<char>> =
    LazyLock::new(|| BELOW_SPACE.chars().chain(' '..='~').chain(AFTER_TILDE.chars()).collect());

static CODES: LazyLock<FxHashMap<char, u8>> = LazyLock::new(|| {
    // Early carts wrote the glyphs as Latin-1, and the editor copies small capitals as italics.
    let others = ('\u{80}'..='\u{99}').zip(128..).chain(('𝘢'..='𝘻').zip(b'A'..));
    others.chain(LETTERS.iter().copied().zip(0..=u8::MAX)).collect()
});

pub fn decode(codes: &[u8]) -> String {
    let mut text = String::with_capacity(codes.len());
    for letter in codes.iter().map(|&code| LETTERS[usize::from(code)]) {
        text.push(letter);
        text.extend(WRITTEN_AS_EMOJI.contains(letter).then_some(EMOJI_SELECTOR));
    }
    text
}

/// From UTF-8. Whatever is not one of the console's characters stays as its bytes.
pub fn encode(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut codes = Vec::new();
    for chunk in text.as_ref().utf8_chunks() {
        let mut letters = chunk.valid().chars().peekable();
        while let Some(letter) = letters.next() {
            let is_whole =
                !WRITTEN_AS_EMOJI.contains(letter) || letters.next_if_eq(&EMOJI_SELECTOR).is_some();
            match CODES.get(&letter).filter(|_| is_whole) {
                Some(&code) => codes.push(code),
                None => codes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        codes.extend(chunk.invalid());
    }
    codes
}

/// The value of a control code's parameter: a hexadecimal digit, with g for 16 and so on.
pub fn parameter(letter: u8) -> i32 {
    i32::from(letter) - if letter >= b'a' { 87 } else { 48 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_survives_unicode() {
        let all: Vec<u8> = (0..=u8::MAX).collect();
        assert_eq!(encode(decode(&all)), all);
        assert_eq!(encode("⬅️➡️⬆️⬇️🅾️❎あア◝"), [139, 145, 148, 131, 142, 151, 154, 204, 255]);
    }
}
