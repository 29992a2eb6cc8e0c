//! The tunes that `print` can play, as in `"\as4ceg"`.

use super::Audio;
use super::track::{NOTES, Note, Sfx};
use crate::arcade::cart::console::memory::Memory;
use crate::arcade::cart::p8scii::parameter;

/// The notes a to g, in semitones above C.
const SEMITONES: [u8; 7] = [9, 11, 0, 2, 4, 5, 7];

impl Audio {
    /// False if the tune ends where a parameter was expected.
    pub fn play_tune(&mut self, memory: &mut Memory, tune: &[u8]) -> bool {
        let (digits, rest) =
            tune.split_at(tune.iter().take(2).take_while(|letter| letter.is_ascii_digit()).count());
        let given =
            digits.iter().map(|digit| digit - b'0').reduce(|tens, units| (tens * 10 + units) % 64);
        let spare = (60..64).rev().find(|&sfx| self.channel_of(Sfx(sfx)).is_none());
        let sfx = Sfx(given.or(spare).unwrap_or(63));
        let is_whole = (given.is_some() && rest.is_empty())
            || write(memory, sfx, if rest.is_empty() { b"c3" } else { rest }).is_some();
        self.play(memory, sfx, None, 0, None);
        is_whole
    }
}

fn write(memory: &mut Memory, sfx: Sfx, tune: &[u8]) -> Option<()> {
    let settings = sfx.address() + 64;
    memory.bytes_mut(sfx.address(), 68).fill(0);
    memory[settings + 1] = 16;
    let (mut note, mut octave, mut count) =
        (Note { instrument: 5, volume: 5, ..Note::default() }, 2, 0);
    let mut letters = tune.iter().copied().peekable();
    let mut is_heading = true;
    while let Some(letter) = letters.next() {
        is_heading &= b"slz".contains(&letter);
        let mut number = || letters.next().map(|letter| parameter(letter) as u8);
        match letter {
            b's' if is_heading => memory[settings + 1] = number()?,
            b'l' if is_heading => memory.set(settings + 2, &[number()?, number()?]),
            b'z' if is_heading => memory[settings] = number()?,
            b'i' => {
                (note.instrument, note.is_custom) = number().map(|index| (index, index >= 8))?;
            }
            b'v' => note.volume = number()?,
            b'x' => note.effect = number()?,
            b'<' => note.volume = note.volume.saturating_sub(1),
            b'>' => note.volume = note.volume.min(6) + 1,
            b'.' => count = NOTES.min(count + 1),
            b'a'..=b'g' if count < NOTES => {
                let shift = letters
                    .next_if(|next| b"#-".contains(next))
                    .map_or(0, |sign| if sign == b'#' { 1 } else { -1 });
                octave = letters.next_if(u8::is_ascii_digit).map_or(octave, |digit| digit - b'0');
                note.pitch = (12 * octave + SEMITONES[usize::from(letter - b'a')])
                    .saturating_add_signed(shift)
                    .min(63);
                memory.set(sfx.address() + 2 * u16::from(count), &note.word().to_le_bytes());
                count += 1;
            }
            _ => {}
        }
    }
    Some(())
}
