//! The terminal's synthesiser.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub const SAMPLE_RATE: u32 = 44_100;

/// Leaves room for a few sounds at once.
const LOUDNESS: f32 = 0.2;
/// A sound that started or stopped at once would click.
const RAMP_SAMPLES: f32 = 130.0;

/// A whole sound, in mono. It starts in the frame that made it, and mixes with those still playing.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound(pub Vec<f32>);

#[derive(Clone, Copy)]
pub enum Wave {
    Square,
    Triangle,
    Noise,
}

impl Sound {
    /// Slides from one pitch to the other.
    pub fn tone(wave: Wave, [from_hz, to_hz]: [f32; 2], seconds: f32) -> Self {
        let count = (seconds * SAMPLE_RATE as f32).round();
        let mut noise = Pcg32::new(1, 1);
        let (mut phase, mut held) = (0.0_f32, 0.0);
        let sample = |index: u32| {
            let index = index as f32;
            phase += (from_hz + (to_hz - from_hz) * index / count) / SAMPLE_RATE as f32;
            if phase >= 1.0 {
                phase -= 1.0;
                held = noise.next_u32() as i32 as f32 / i32::MAX as f32;
            }
            let triangle = 4.0 * (phase - 0.5).abs() - 1.0;
            let level = match wave {
                // With sloped sides, which alias far less than sheer ones.
                Wave::Square => (triangle * 8.0).clamp(-1.0, 1.0),
                Wave::Triangle => triangle,
                Wave::Noise => held,
            };
            LOUDNESS * level * (index.min(count - index) / RAMP_SAMPLES).min(1.0)
        };
        Self((0..count as u32).map(sample).collect())
    }
}
