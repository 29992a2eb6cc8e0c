//! The system's default audio output, and whether it still plays.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::cpal::{self, ErrorKind};
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

pub trait Output {
    fn mixer(&self) -> &Mixer;
    /// Once it is, only a new output will play.
    fn is_lost(&self) -> bool;
}

pub struct AudioDevice {
    sink: MixerDeviceSink,
    is_lost: Arc<AtomicBool>,
}

impl AudioDevice {
    pub fn open() -> Option<Self> {
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_lost);
        let on_error = move |error: cpal::Error| {
            flag.fetch_or(ends_stream(error.kind()), Ordering::Relaxed);
        };
        let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(on_error);
        let mut sink = builder.open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, is_lost })
    }
}

impl Output for AudioDevice {
    fn mixer(&self) -> &Mixer {
        self.sink.mixer()
    }

    fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}

/// When the default device changes, macOS reroutes the stream and reports `DeviceChanged`. Windows
/// does not, and reports `StreamInvalidated`.
fn ends_stream(error: ErrorKind) -> bool {
    !matches!(error, ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
}
