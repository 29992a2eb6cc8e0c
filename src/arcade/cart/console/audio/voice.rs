//! One channel's synthesiser: a note in, a sample out.

use std::collections::VecDeque;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::track::{MIDDLE_C, SAMPLES_PER_TICK, Sfx, Track, effect, hertz};
use crate::arcade::cart::console::memory::Memory;
use crate::arcade::sound::SAMPLE_RATE;

/// The most that the loudness changes in a sample, so that notes do not click.
const RAMP: f32 = 1.0 / 100.0;
const SILENCE: f32 = 1e-4;

#[derive(Clone, Copy, Default)]
pub struct Filters {
    pub is_white: bool,
    pub has_buzz: bool,
    pub is_octave_down: bool,
    /// Each of these is 0, 1 or 2.
    pub detune: u8,
    pub reverb: u8,
    pub dampen: u8,
}

#[derive(Clone, Copy)]
enum Timbre {
    BuiltIn(u8),
    Wave(Sfx),
}

pub struct Voice {
    timbre: Timbre,
    filters: Filters,
    hz: f32,
    loudness: f32,
    /// In cycles. The second is the detuned voice's, and the third the phaser's.
    phases: [f32; 3],
    /// A custom instrument's place in its own notes.
    instrument: Option<Track>,
    random: Pcg32,
    noise: f32,
    echoes: VecDeque<f32>,
    damped: f32,
    /// How many samples in a row have been silent.
    quiet: u32,
}

impl Filters {
    fn of(byte: u8) -> Self {
        let [detune, reverb, dampen] = [8, 24, 72].map(|place| byte / place % 3);
        Self {
            is_white: byte & 2 != 0,
            has_buzz: byte & 4 != 0,
            is_octave_down: false,
            detune,
            reverb,
            dampen,
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            is_white: self.is_white || other.is_white,
            has_buzz: self.has_buzz || other.has_buzz,
            is_octave_down: self.is_octave_down || other.is_octave_down,
            detune: self.detune.max(other.detune),
            reverb: self.reverb.max(other.reverb),
            dampen: self.dampen.max(other.dampen),
        }
    }
}

impl Default for Voice {
    fn default() -> Self {
        Self {
            timbre: Timbre::BuiltIn(0),
            filters: Filters::default(),
            hz: 0.0,
            loudness: 0.0,
            phases: [0.0; 3],
            instrument: None,
            random: Pcg32::new(1, 1),
            noise: 0.0,
            echoes: [0.0; 4 * SAMPLES_PER_TICK as usize].into(),
            damped: 0.0,
            quiet: u32::MAX,
        }
    }
}

impl Voice {
    /// True only once the echo has died away too.
    pub fn is_silent(&self) -> bool {
        self.quiet > self.echoes.len() as u32
    }

    /// `gain` is the music's fade, and `forced` the filters that the hardware adds.
    pub fn sample(
        &mut self,
        memory: &Memory,
        track: Option<&Track>,
        gain: f32,
        forced: Filters,
    ) -> f32 {
        let loudness = track.map_or(0.0, |track| gain * self.follow(memory, track));
        self.loudness += (loudness - self.loudness).clamp(-RAMP, RAMP);
        let Filters { detune, reverb, dampen, is_octave_down, .. } = self.filters.with(forced);
        let hz = if is_octave_down { self.hz / 2.0 } else { self.hz };
        let ratio = match (detune, self.timbre) {
            (2, Timbre::BuiltIn(0)) => 1.5,
            (2, Timbre::BuiltIn(1..=4)) => 0.5,
            (2, _) => 2.0,
            _ => 200.0 / 199.0,
        };
        for (phase, ratio) in self.phases.iter_mut().zip([1.0, ratio, 109.0 / 110.0]) {
            *phase = (*phase + ratio * hz / SAMPLE_RATE as f32).fract();
        }
        let second = if detune > 0 { 0.5 * self.wave(memory, self.phases[1]) } else { 0.0 };
        let mut level = self.loudness * (self.wave(memory, self.phases[0]) + second);
        if reverb > 0 {
            level += 0.5 * self.echoes[usize::from(2 - reverb) * self.echoes.len() / 2];
        }
        self.echoes.pop_front();
        self.echoes.push_back(level);
        self.damped += (level - self.damped) * [1.0, 0.29, 0.13][usize::from(dampen)];
        self.quiet = if self.damped.abs() < SILENCE { self.quiet.saturating_add(1) } else { 0 };
        self.damped
    }

    /// Tunes to the track, and returns its loudness. A rest leaves the last note to die away.
    fn follow(&mut self, memory: &Memory, track: &Track) -> f32 {
        let (note, mut hz, mut loudness) = track.tone(memory);
        if note.volume == 0 {
            return 0.0;
        }
        let (mut timbre, mut filters) =
            (Timbre::BuiltIn(note.instrument), Filters::of(track.sfx.filters(memory)));
        let sfx = Sfx(note.instrument);
        if let Some(is_bass) = sfx.as_wave(memory).filter(|_| note.is_custom) {
            (timbre, hz) = (Timbre::Wave(sfx), if is_bass { hz / 4.0 } else { hz / 2.0 });
        } else if note.is_custom {
            let before = track.previous;
            let is_held =
                before.volume > 0 && before.is_custom && before.instrument == note.instrument;
            let is_new = (note.pitch != before.pitch && note.effect != effect::SLIDE)
                != (note.effect == effect::DROP);
            if track.samples == 0 && (!is_held || is_new) {
                self.instrument = Some(Track::new(sfx, 0, None));
            }
            let Some(instrument) = &mut self.instrument else { return 0.0 };
            let (own, own_hz, own_loudness) = instrument.tone(memory);
            self.instrument.take_if(|instrument| !instrument.advance(memory));
            (hz, loudness) = (hz * own_hz / hertz(MIDDLE_C), loudness * own_loudness);
            (timbre, filters) =
                (Timbre::BuiltIn(own.instrument), filters.with(Filters::of(sfx.filters(memory))));
        }
        (self.timbre, self.filters, self.hz) = (timbre, filters, hz);
        loudness
    }

    fn wave(&mut self, memory: &Memory, phase: f32) -> f32 {
        let has_buzz = self.filters.has_buzz;
        // From -1 up to 1 at `peak`, and down again.
        let ramp =
            |phase: f32, peak: f32| 2.0 * (phase / peak).min((1.0 - phase) / (1.0 - peak)) - 1.0;
        let pulse = |duty: f32| if phase < duty { 0.5 * (1.0 - duty) } else { -0.5 * duty };
        match self.timbre {
            Timbre::BuiltIn(0) => 0.5 * ramp(phase, if has_buzz { 0.62 } else { 0.5 }),
            Timbre::BuiltIn(1) => 0.5 * ramp(phase, if has_buzz { 0.975 } else { 0.875 }),
            Timbre::BuiltIn(2) if has_buzz => {
                0.55 * (phase - 0.5) + 0.15 * ((2.0 * phase).fract() - 0.5)
            }
            Timbre::BuiltIn(2) => 0.65 * (phase - 0.5),
            Timbre::BuiltIn(3) => pulse(if has_buzz { 0.4 } else { 0.5 }),
            Timbre::BuiltIn(4) => pulse(if has_buzz { 0.25 } else { 0.32 }),
            Timbre::BuiltIn(5) => {
                let height = if phase < 0.5 { 1.0 } else { 2.0 / 3.0 };
                let tooth = ramp((2.0 * phase).fract(), if has_buzz { 0.8 } else { 0.5 });
                (height * (tooth + 1.0) - 5.0 / 6.0) / 3.0
            }
            Timbre::BuiltIn(6) => self.noise(),
            Timbre::BuiltIn(_) => {
                ramp(phase, if has_buzz { 0.8 } else { 0.5 }) / 3.0
                    + ramp(self.phases[2], 0.5) / 6.0
            }
            Timbre::Wave(sfx) => {
                let sample =
                    |index: u16| f32::from(memory[sfx.address() + index % 64] as i8) / 256.0;
                let (index, part) = ((phase * 64.0) as u16, (phase * 64.0).fract());
                sample(index) * (1.0 - part) + sample(index + 1) * part
            }
        }
    }

    /// Brighter for a higher note, and about as loud for all.
    fn noise(&mut self) -> f32 {
        let white = self.random.next_u32() as i32 as f32 / i32::MAX as f32;
        let brightness = match self.filters {
            Filters { is_white: true, .. } => 1.0,
            Filters { has_buzz: true, .. } => 0.01,
            _ => (9.0 * self.hz / SAMPLE_RATE as f32).clamp(0.002, 1.0),
        };
        self.noise += (white - self.noise) * brightness;
        0.3 * self.noise * ((2.0 - brightness) / brightness).sqrt()
    }
}
