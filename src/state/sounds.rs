//! The ship's sounds, synthesised.

use std::f32::consts::TAU;

use rand_pcg::Pcg32;

use crate::arcade::{SAMPLE_RATE, Sound, Wave};
use crate::galaxy::random::unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Engaged,
    Refused,
    Arrived,
    Touchdown,
    Docked,
    Crash,
    Warning,
    Jump,
}

impl Cue {
    pub fn sound(self) -> Sound {
        use Wave::{Noise, Square, Triangle};
        // Each is a wave, its pitch at the start and the end, and its length.
        let notes: &[(Wave, [f32; 2], f32)] = match self {
            Self::Engaged => &[(Triangle, [660.0; 2], 0.07), (Triangle, [880.0; 2], 0.1)],
            Self::Refused => &[(Square, [196.0; 2], 0.09), (Square, [147.0; 2], 0.16)],
            Self::Arrived => &[
                (Triangle, [659.0; 2], 0.11),
                (Triangle, [784.0; 2], 0.11),
                (Triangle, [1047.0; 2], 0.25),
            ],
            Self::Touchdown => &[(Noise, [500.0, 90.0], 0.22), (Triangle, [784.0; 2], 0.2)],
            Self::Docked => &[
                (Noise, [700.0, 120.0], 0.12),
                (Square, [70.0, 50.0], 0.16),
                (Noise, [9000.0, 3000.0], 0.45),
                (Triangle, [1047.0; 2], 0.25),
            ],
            Self::Crash => &[(Noise, [3000.0, 40.0], 1.3)],
            Self::Warning => &[(Square, [988.0; 2], 0.13), (Square, [740.0; 2], 0.13)],
            Self::Jump => &[(Triangle, [70.0, 1100.0], 1.7), (Noise, [2500.0, 80.0], 0.7)],
        };
        Sound(
            notes
                .iter()
                .flat_map(|&(wave, hertz, seconds)| Sound::tone(wave, hertz, seconds).0)
                .collect(),
        )
    }
}

/// A rumble that loops with no seam, since each of its tones fits a whole number of times.
pub fn engine() -> Sound {
    const SECONDS: f32 = 2.0;
    const TONES: u16 = 90;
    let mut generator = Pcg32::new(3, 3);
    let tone = |step: u16| {
        let turns =
            (2.0 * 32.0 * 1.035_f32.powi(step.into()) + 3.0 * unit(&mut generator) as f32).round();
        (turns, 0.24 / turns.sqrt(), unit(&mut generator) as f32)
    };
    let tones: Vec<_> = (0..TONES).map(tone).collect();
    let count = (SECONDS * SAMPLE_RATE as f32) as u32;
    let sample = |index: u32| {
        let along = index as f32 / count as f32;
        tones
            .iter()
            .map(|(turns, strength, phase)| strength * (TAU * (turns * along + phase)).sin())
            .sum()
    };
    Sound((0..count).map(sample).collect())
}
