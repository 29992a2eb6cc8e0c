//! A sound effect in memory, and a playback position in it.

use crate::arcade::cart::at;
use crate::arcade::cart::console::memory::Memory;
use crate::arcade::sound::SAMPLE_RATE;

pub const SOUNDS: u8 = 64;
pub const NOTES: u8 = 32;
/// A note lasts for `speed` audio ticks, each of this many samples.
pub const SAMPLES_PER_TICK: u32 = 366;
/// The pitch that an instrument's own notes are counted from.
pub const MIDDLE_C: u8 = 24;
const VIBRATO_HZ: f32 = 7.5;

pub mod effect {
    pub const SLIDE: u8 = 1;
    pub const VIBRATO: u8 = 2;
    pub const DROP: u8 = 3;
    pub const FADE_IN: u8 = 4;
    pub const FADE_OUT: u8 = 5;
    pub const FAST_ARPEGGIO: u8 = 6;
    pub const SLOW_ARPEGGIO: u8 = 7;
}

#[derive(Clone, Copy, Default)]
pub struct Note {
    pub pitch: u8,
    pub instrument: u8,
    pub volume: u8,
    pub effect: u8,
    /// Its instrument is one of the first eight sounds.
    pub is_custom: bool,
}

/// 32 notes, and then its filters, speed and loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sfx(pub u8);

#[derive(Clone, Copy)]
pub struct Track {
    pub sfx: Sfx,
    pub note: u8,
    /// Into the note.
    pub samples: u32,
    pub may_loop: bool,
    notes_left: Option<u32>,
    pub previous: Note,
}

pub fn hertz(pitch: u8) -> f32 {
    440.0 * libm::exp2f((f32::from(pitch) - 33.0) / 12.0)
}

impl Note {
    pub fn word(self) -> u16 {
        let [pitch, instrument, volume, effect] =
            [self.pitch & 63, self.instrument & 7, self.volume & 7, self.effect & 7].map(u16::from);
        pitch | instrument << 6 | volume << 9 | effect << 12 | u16::from(self.is_custom) << 15
    }
}

impl Sfx {
    pub fn address(self) -> u16 {
        at::SFX + 68 * u16::from(self.0)
    }

    pub fn note(self, memory: &Memory, index: u8) -> Note {
        if index >= NOTES {
            return Note::default();
        }
        let word = u16::from_le_bytes(memory.get(self.address() + 2 * u16::from(index)));
        let [instrument, volume, effect] = [6, 9, 12].map(|shift| (word >> shift) as u8 & 7);
        Note { pitch: word as u8 & 63, instrument, volume, effect, is_custom: word >> 15 == 1 }
    }

    pub fn filters(self, memory: &Memory) -> u8 {
        memory[self.address() + 64]
    }

    pub fn speed(self, memory: &Memory) -> u32 {
        memory[self.address() + 65].max(1).into()
    }

    /// Some if the sound is a 64-sample wavetable instead of notes, and true if that plays an octave
    /// down.
    pub fn as_wave(self, memory: &Memory) -> Option<bool> {
        (memory[self.address() + 66] >= 0x80).then(|| memory[self.address() + 65] & 1 == 1)
    }

    pub fn loops(self, memory: &Memory) -> Option<[u8; 2]> {
        Some(memory.get(self.address() + 66)).filter(|[start, end]| end > start)
    }

    /// In notes. A loop with a start and no end shortens it.
    pub fn length(self, memory: &Memory) -> u8 {
        match memory.get(self.address() + 66) {
            [length @ 1..=127, 0] => length,
            _ => NOTES,
        }
    }
}

impl Track {
    pub fn new(sfx: Sfx, note: u8, notes_left: Option<u32>) -> Self {
        let previous = Note { pitch: MIDDLE_C, ..Note::default() };
        Self { sfx, note, samples: 0, may_loop: true, notes_left, previous }
    }

    /// Advances by one sample. False once the sound has ended.
    pub fn advance(&mut self, memory: &Memory) -> bool {
        self.samples += 1;
        if self.samples < self.sfx.speed(memory) * SAMPLES_PER_TICK {
            return true;
        }
        (self.previous, self.samples) = (self.sfx.note(memory, self.note), 0);
        self.notes_left = self.notes_left.map(|left| left - 1);
        self.note = self.note.saturating_add(1);
        let looped = self.sfx.loops(memory).filter(|_| self.may_loop);
        if let Some([start, end]) = looped
            && self.note >= end
        {
            self.note = start;
        }
        self.notes_left != Some(0) && (looped.is_some() || self.note < self.sfx.length(memory))
    }

    /// The note, and its frequency and loudness now that its effect has acted.
    pub fn tone(&self, memory: &Memory) -> (Note, f32, f32) {
        let (note, speed) = (self.sfx.note(memory, self.note), self.sfx.speed(memory));
        let (hz, loudness) = (hertz(note.pitch), f32::from(note.volume) / 7.0);
        let part = (self.samples as f32 / (speed * SAMPLES_PER_TICK) as f32).min(1.0);
        let elapsed = u32::from(self.note) * speed * SAMPLES_PER_TICK + self.samples;
        let (hz, loudness) = match note.effect {
            effect::SLIDE => {
                let from = hertz(self.previous.pitch);
                let was = if self.previous.volume > 0 {
                    f32::from(self.previous.volume) / 7.0
                } else {
                    loudness
                };
                (from + (hz - from) * part, was + (loudness - was) * part)
            }
            effect::VIBRATO => {
                let swing =
                    ((elapsed as f32 * VIBRATO_HZ / SAMPLE_RATE as f32).fract() - 0.5).abs() - 0.25;
                (hz * (1.0 + 0.06 * swing), loudness)
            }
            effect::DROP if !note.is_custom => (hz * (1.0 - part), loudness),
            effect::FADE_IN => (hz, loudness * part),
            effect::FADE_OUT => (hz, loudness * (1.0 - part)),
            effect::FAST_ARPEGGIO | effect::SLOW_ARPEGGIO => {
                let ticks = if note.effect == effect::FAST_ARPEGGIO { 4 } else { 8 }
                    >> u32::from(speed <= 8);
                let member = (elapsed / (ticks * SAMPLES_PER_TICK) % 4) as u8;
                (hertz(self.sfx.note(memory, self.note & !3 | member).pitch), loudness)
            }
            _ => (hz, loudness),
        };
        (note, hz, loudness)
    }
}
