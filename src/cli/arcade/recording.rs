//! The terminal's sounds, mixed into a WAV file.

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;

use crate::app::write_whole;
use crate::arcade::{FRAME_RATE, SAMPLE_RATE, Sound};

const SAMPLES_PER_FRAME: usize = (SAMPLE_RATE / FRAME_RATE) as usize;

pub struct Recording(Vec<i16>);

impl Recording {
    pub fn new(frames: u64) -> Self {
        Self(vec![0; frames as usize * SAMPLES_PER_FRAME])
    }

    pub fn mix(&mut self, frame: u64, Sound(samples): &Sound) {
        for (sum, sample) in self.0[frame as usize * SAMPLES_PER_FRAME..].iter_mut().zip(samples) {
            *sum = sum.saturating_add((sample * f32::from(i16::MAX)) as i16);
        }
    }

    pub fn write(self, path: &Path) -> Result<()> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        // The writer seeks back to its header, which a pipe would not allow.
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
        self.0.into_iter().try_for_each(|sample| writer.write_sample(sample))?;
        writer.finalize()?;
        write_whole(path, |file| Ok(file.write_all(bytes.get_ref())?))
    }
}
