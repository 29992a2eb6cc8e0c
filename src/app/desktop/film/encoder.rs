//! Where a film's frames go: through ffmpeg to an MP4, or to numbered PNGs.
//!
//! Either is made under another name, and takes its own only once it is whole. So a film that fails or is
//! cancelled leaves an earlier one as it was.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use glam::UVec2;
use image::RgbImage;

use super::FilmFile;
use crate::app::common::poster_encoder;
use crate::state::Film;

/// Inside a folder of frames.
const PARTIAL_FOLDER: &str = "unfinished";
/// Players need even sides, and guess wrongly at the colours unless they are told.
const FILTERS: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";
/// With no codec named, ffmpeg takes the best that it has. `-crf` is for x264, and `-q:v` for its own MPEG-4.
const OPTIONS: &str = "-crf 17 -q:v 2 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 \
    -movflags +faststart -fflags +bitexact -flags:v +bitexact -f mp4";

pub fn has_ffmpeg() -> bool {
    Command::new("ffmpeg").arg("-version").output().is_ok_and(|output| output.status.success())
}

pub struct Encoder {
    path: PathBuf,
    partial: PathBuf,
    /// None for PNGs.
    ffmpeg: Option<Child>,
    count: u64,
    /// The last frame, and its PNG.
    last: (Arc<RgbImage>, Vec<u8>),
}

impl Encoder {
    pub fn start(file: &FilmFile, film: Film) -> Result<Self> {
        // ffmpeg would take a relative path for an option or a protocol, if it looked like one.
        let path = std::path::absolute(file.path())?;
        let cannot_write = || format!("cannot write {}", file.path().display());
        let (partial, ffmpeg) = match file {
            FilmFile::Mp4(_) => {
                ensure!(!path.is_dir(), "{} is a folder", file.path().display());
                let partial = path.with_extension("unfinished.mp4");
                fs::File::create(&partial).with_context(cannot_write)?;
                (partial.clone(), Some(start_ffmpeg(&partial, film)?))
            }
            FilmFile::Frames(_) => {
                let partial = path.join(PARTIAL_FOLDER);
                fs::create_dir_all(&partial).with_context(cannot_write)?;
                (partial, None)
            }
        };
        Ok(Self { path, partial, ffmpeg, count: 0, last: Default::default() })
    }

    pub fn add(&mut self, frame: Arc<RgbImage>) -> Result<()> {
        self.count += 1;
        if let Some(ffmpeg) = &mut self.ffmpeg {
            let written = ffmpeg.stdin.as_mut().map(|pipe| pipe.write_all(&frame));
            return written.and_then(Result::ok).ok_or_else(|| failure_of(ffmpeg));
        }
        if !Arc::ptr_eq(&self.last.0, &frame) {
            let mut png = Vec::new();
            let mut writer =
                poster_encoder(&mut png, UVec2::from(frame.dimensions())).write_header()?;
            writer.write_image_data(&frame).and_then(|()| writer.finish())?;
            self.last = (frame, png);
        }
        let path = self.partial.join(frame_name(self.count));
        fs::write(&path, &self.last.1).with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn finish(mut self) -> Result<()> {
        let cannot_write = format!("cannot write {}", self.path.display());
        if let Some(ffmpeg) = &mut self.ffmpeg {
            drop(ffmpeg.stdin.take());
            ensure!(ffmpeg.wait()?.success(), failure_of(ffmpeg));
            return fs::rename(&self.partial, &self.path).context(cannot_write);
        }
        for name in (1..=self.count).map(frame_name) {
            fs::rename(self.partial.join(&name), self.path.join(&name))
                .context(cannot_write.clone())?;
        }
        // Those of a longer film that was here would be taken for this one's end.
        remove_frames(&self.path, self.count + 1);
        Ok(())
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        match &mut self.ffmpeg {
            Some(ffmpeg) => {
                _ = ffmpeg.kill().and_then(|()| ffmpeg.wait());
                _ = fs::remove_file(&self.partial);
            }
            None => {
                remove_frames(&self.partial, 1);
                remove_frames(&self.partial, self.count + 1);
                // Each goes only if it is empty.
                _ = fs::remove_dir(&self.partial).and_then(|()| fs::remove_dir(&self.path));
            }
        }
    }
}

fn start_ffmpeg(path: &Path, Film { size_px, fps, .. }: Film) -> Result<Child> {
    let input =
        format!("-f rawvideo -pix_fmt rgb24 -s {}x{} -framerate {fps} -i -", size_px.x, size_px.y);
    Command::new("ffmpeg")
        .args(["-y", "-loglevel", "error"])
        .args(input.split(' '))
        .args(["-vf", FILTERS])
        .args(OPTIONS.split(' '))
        .arg(path)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .context("cannot start ffmpeg")
}

/// Once it has stopped.
fn failure_of(ffmpeg: &mut Child) -> anyhow::Error {
    let mut said = String::new();
    ffmpeg.stderr.as_mut().map(|pipe| pipe.read_to_string(&mut said));
    anyhow!("ffmpeg failed: {}", said.lines().next().unwrap_or("it gave no reason"))
}

fn frame_name(number: u64) -> String {
    format!("frame-{number:06}.png")
}

fn remove_frames(folder: &Path, first: u64) {
    (first..).find(|&number| fs::remove_file(folder.join(frame_name(number))).is_err());
}
