//! A film of a tour. Frames go to the encoder as they are drawn, so memory does not grow with its length.

mod encoder;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use anyhow::{Result, ensure};
use image::RgbImage;

use self::encoder::Encoder;
pub use self::encoder::has_ffmpeg;
use super::gpu::DesktopRenderer;
use crate::render::RenderError;
use crate::ui::Reel;

/// Draws a reel's frames, on a device of its own.
pub struct Projector {
    pub reel: Reel,
    renderer: Option<DesktopRenderer>,
    last: Arc<RgbImage>,
}

impl Projector {
    pub fn new(reel: Reel) -> Result<Self> {
        Ok(Self { reel, renderer: Some(DesktopRenderer::without_window()?), last: Arc::default() })
    }

    /// While the camera rests, it is the last one again. `progress` is told the share of it that is done.
    pub fn next_frame(
        &mut self,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Arc<RgbImage>> {
        if let Some(mut list) = pollster::block_on(self.reel.next_frame()) {
            let renderer = self.renderer.take().ok_or(RenderError::Cancelled)?;
            let (renderer, picture) =
                renderer.capture_frame(&mut list, self.reel.typesetter(), progress)?;
            (self.renderer, self.last) = (Some(renderer), picture.into());
        }
        Ok(Arc::clone(&self.last))
    }
}

pub enum FilmFile {
    Mp4(PathBuf),
    /// A folder of numbered PNGs.
    Frames(PathBuf),
}

impl FilmFile {
    pub fn path(&self) -> &Path {
        let (Self::Mp4(path) | Self::Frames(path)) = self;
        path
    }
}

/// `progress` is told the share done, and may cancel. Returns the count of frames.
pub fn write_film(
    reel: Reel,
    file: &FilmFile,
    mut progress: impl FnMut(f64) -> ControlFlow<()>,
) -> Result<u64> {
    let count = reel.frames();
    let mut encoder = Encoder::start(file, reel.film())?;
    let mut projector = Projector::new(reel)?;
    let (sender, frames) = mpsc::sync_channel::<Arc<RgbImage>>(1);
    std::thread::scope(|scope| {
        let encoding = scope.spawn(|| frames.into_iter().try_for_each(|frame| encoder.add(frame)));
        let mut draw = || {
            for done in (0..count).map(|done| done as f64) {
                ensure!(progress(done / count as f64).is_continue(), RenderError::Cancelled);
                let frame =
                    projector.next_frame(|share| progress((done + share) / count as f64))?;
                // The encoder has then stopped, and says why.
                let Ok(()) = sender.send(frame) else { break };
            }
            Ok(())
        };
        let drawn = draw();
        drop(sender);
        encoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(drawn)
    })?;
    encoder.finish().map(|()| count)
}
