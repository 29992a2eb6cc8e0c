//! A cart's sound, which comes a frame at a time, as one endless source for the mixer.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};

use crate::arcade::SAMPLE_RATE;

/// Played when it runs dry, which lets a few frames gather against the next late one.
const SLACK_SAMPLES: usize = SAMPLE_RATE as usize / 20;
/// More are dropped, so that the sound cannot fall behind the picture.
const MOST_WAITING_FRAMES: usize = 10;

pub struct Stream {
    frames: Receiver<Vec<f32>>,
    playing: std::vec::IntoIter<f32>,
}

impl Stream {
    /// It ends with the sender.
    pub fn new() -> (SyncSender<Vec<f32>>, Self) {
        let (sender, frames) = mpsc::sync_channel(MOST_WAITING_FRAMES);
        (sender, Self { frames, playing: vec![0.0; SLACK_SAMPLES].into_iter() })
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.playing.len() == 0 {
            self.playing = match self.frames.try_recv() {
                Ok(frame) => frame.into_iter(),
                Err(TryRecvError::Empty) => vec![0.0; SLACK_SAMPLES].into_iter(),
                Err(TryRecvError::Disconnected) => return None,
            };
        }
        self.playing.next()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        NonZero::new(SAMPLE_RATE).expect("it is not zero")
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
