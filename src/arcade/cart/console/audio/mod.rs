//! Four channels, the music that is played on them, and a stream of samples beside them.

mod track;
mod tune;
mod voice;

use std::collections::VecDeque;

pub use track::{NOTES, SOUNDS, Sfx};
use track::{SAMPLES_PER_TICK, Track};
use voice::{Filters, Voice};

use super::memory::Memory;
use crate::arcade::cart::at;
use crate::arcade::computer::FRAME_RATE;
use crate::arcade::sound::{SAMPLE_RATE, Sound};

pub const CHANNELS: usize = 4;
const PATTERNS: u8 = 64;
/// Four loud voices together only just clip.
const LOUDNESS: f32 = 0.5;
/// The stream runs at an eighth of the rate.
const STREAM_STRIDE: u32 = 8;
const MOST_STREAM_BYTES: usize = 1 << 15;

/// Flags in the top bits of a pattern's bytes.
const LOOP_START: usize = 0;
const LOOP_END: usize = 1;
const STOP: usize = 2;

#[derive(Default)]
struct Channel {
    /// Heard in place of the music, which goes on beneath it.
    effect: Option<Track>,
    music: Option<Track>,
    voice: Voice,
}

pub struct Music {
    pub pattern: u8,
    pub patterns_played: u32,
    samples: u32,
    length: u32,
    reserved_channels: u8,
    gain: f32,
    gain_per_sample: f32,
}

#[derive(Default)]
pub struct Audio {
    channels: [Channel; CHANNELS],
    pub music: Option<Music>,
    pub stream: VecDeque<u8>,
    clock: u32,
}

impl Music {
    pub fn ticks(&self) -> u32 {
        self.samples / SAMPLES_PER_TICK
    }
}

impl Channel {
    fn heard(&self) -> Option<&Track> {
        self.effect.as_ref().or(self.music.as_ref())
    }
}

impl Audio {
    /// Returns the channel, or none if none is available.
    pub fn play(
        &mut self,
        memory: &Memory,
        sfx: Sfx,
        channel: Option<usize>,
        note: u8,
        notes: Option<u32>,
    ) -> Option<usize> {
        self.stop_sound(sfx);
        let reserved = self.music.as_ref().map_or(0, |music| music.reserved_channels);
        // A free channel, or else the effect that is nearest its end, or else the music's.
        let claim = |&index: &usize| match &self.channels[index] {
            Channel { effect: Some(track), .. } if track.sfx.loops(memory).is_some() => 1 << 20,
            Channel { effect: Some(track), .. } => {
                1 + u32::from(NOTES.saturating_sub(track.note)) * track.sfx.speed(memory)
            }
            Channel { music: Some(_), .. } => 1 << 21,
            Channel { .. } => 0,
        };
        let channel = channel
            .or((0..CHANNELS).filter(|index| reserved >> index & 1 == 0).min_by_key(claim))?;
        self.channels[channel].effect = Some(Track::new(sfx, note, notes));
        Some(channel)
    }

    pub fn stop_sound(&mut self, sfx: Sfx) {
        for Channel { effect, music, .. } in &mut self.channels {
            effect.take_if(|track| track.sfx == sfx);
            music.take_if(|track| track.sfx == sfx);
        }
    }

    pub fn stop(&mut self, channel: usize) {
        self.channels[channel].effect = None;
    }

    /// From its loop.
    pub fn release(&mut self, channel: usize) {
        self.channels[channel].effect.iter_mut().for_each(|track| track.may_loop = false);
    }

    /// The sound and the note that a channel is at.
    pub fn playing(&self, channel: usize) -> Option<[u8; 2]> {
        self.channels[channel].heard().map(|track| [track.sfx.0, track.note])
    }

    fn channel_of(&self, sfx: Sfx) -> Option<usize> {
        self.channels
            .iter()
            .position(|channel| channel.heard().is_some_and(|track| track.sfx == sfx))
    }

    pub fn start_music(
        &mut self,
        memory: &Memory,
        pattern: u8,
        fade_ms: u32,
        reserved_channels: u8,
    ) {
        let (gain, gain_per_sample) = (if fade_ms > 0 { 0.0 } else { 1.0 }, per_sample(fade_ms));
        self.music = Some(Music {
            pattern,
            patterns_played: 0,
            samples: 0,
            length: 0,
            reserved_channels,
            gain,
            gain_per_sample,
        });
        self.begin_pattern(memory, Some(pattern));
    }

    pub fn stop_music(&mut self, memory: &Memory, fade_ms: u32) {
        match &mut self.music {
            Some(music) if fade_ms > 0 => music.gain_per_sample = -per_sample(fade_ms),
            _ => self.begin_pattern(memory, None),
        }
    }

    pub fn feed(&mut self, bytes: impl Iterator<Item = u8>) {
        self.stream.extend(bytes.take(MOST_STREAM_BYTES - self.stream.len()));
    }

    pub fn is_silent(&self) -> bool {
        let is_idle = |channel: &Channel| channel.heard().is_none() && channel.voice.is_silent();
        self.music.is_none() && self.stream.is_empty() && self.channels.iter().all(is_idle)
    }

    /// One frame of the terminal's clock.
    pub fn render(&mut self, memory: &Memory) -> Sound {
        Sound((0..SAMPLE_RATE / FRAME_RATE).map(|_| self.sample(memory)).collect())
    }

    fn sample(&mut self, memory: &Memory) -> f32 {
        self.clock = self.clock.wrapping_add(1);
        let music_gain = self.music.as_ref().map_or(0.0, |music| music.gain);
        let mut sum = self.stream.front().map_or(0.0, |&byte| f32::from(byte) / 128.0 - 1.0);
        if self.clock.is_multiple_of(STREAM_STRIDE) {
            self.stream.pop_front();
        }
        for (index, Channel { effect, music, voice }) in self.channels.iter_mut().enumerate() {
            let track = effect.as_ref().or(music.as_ref());
            if track.is_none() && voice.is_silent() {
                continue;
            }
            // Each has a bit for the channel, and another four places up for a milder form.
            let [slow, reverb, crush, dampen] = memory
                .get(at::AUDIO_EFFECTS)
                .map(|bits| (bits >> index & 1) * 2 + (bits >> (index + 4) & 1));
            let forced = Filters {
                reverb: reverb.min(2),
                dampen: dampen.min(2),
                is_octave_down: slow > 0,
                ..Filters::default()
            };
            let level = voice.sample(
                memory,
                track,
                if effect.is_some() { 1.0 } else { music_gain },
                forced,
            );
            sum += if crush > 0 { (level * 8.0).trunc() / 8.0 } else { level };
            if slow < 2 || self.clock.is_multiple_of(2) {
                effect.take_if(|track| !track.advance(memory));
                music.take_if(|track| !track.advance(memory));
            }
        }
        self.advance_music(memory);
        (sum * LOUDNESS).clamp(-1.0, 1.0)
    }

    fn advance_music(&mut self, memory: &Memory) {
        let Some(music) = &mut self.music else { return };
        music.samples += 1;
        music.gain = (music.gain + music.gain_per_sample).min(1.0);
        if music.gain < 0.0 {
            self.begin_pattern(memory, None);
        } else if music.samples >= music.length {
            let has = |pattern: u8, flag: usize| sounds_of(memory, pattern)[flag] >= 0x80;
            let next = match music.pattern {
                last if has(last, STOP) => None,
                last if has(last, LOOP_END) => {
                    (0..=last).rfind(|&first| first == 0 || has(first, LOOP_START))
                }
                last => Some(last + 1).filter(|&next| next < PATTERNS),
            };
            music.patterns_played += 1;
            self.begin_pattern(memory, next);
        }
    }

    /// None, or an empty one, ends the music.
    fn begin_pattern(&mut self, memory: &Memory, pattern: Option<u8>) {
        let bytes = pattern.map_or([0x40; CHANNELS], |pattern| sounds_of(memory, pattern));
        let sounds = bytes.map(|byte| (byte & 0x40 == 0).then_some(Sfx(byte & 63)));
        for (channel, sfx) in self.channels.iter_mut().zip(sounds) {
            channel.music = sfx.map(|sfx| Track::new(sfx, 0, None));
        }
        // It lasts as long as its first sound that does not loop or, if all do, its slowest.
        let samples =
            |sfx: &Sfx| u32::from(sfx.length(memory)) * sfx.speed(memory) * SAMPLES_PER_TICK;
        let leader = sounds.iter().flatten().find(|sfx| sfx.loops(memory).is_none());
        let length = leader.map(samples).or(sounds.iter().flatten().map(samples).max());
        self.music = self
            .music
            .take()
            .zip(pattern.zip(length))
            .map(|(music, (pattern, length))| Music { pattern, samples: 0, length, ..music });
    }
}

fn sounds_of(memory: &Memory, pattern: u8) -> [u8; CHANNELS] {
    memory.get(at::MUSIC + 4 * u16::from(pattern))
}

fn per_sample(fade_ms: u32) -> f32 {
    1000.0 / (fade_ms.max(1) as f32 * SAMPLE_RATE as f32)
}
