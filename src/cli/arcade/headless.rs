//! `tauceti arcade --frames`: a repeatable run with no window, GPU or saves.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use image::buffer::ConvertBuffer;

use super::recording::Recording;
use crate::app::{on_computer_thread, write_png};
use crate::arcade::{Disk, Event, FRAME_RATE, MapLink, Script, Setup, State, boot};
use crate::cli::charted::Charted;
use crate::cli::quantities::whole;
use crate::cli::{AlreadyReported, output, report};

const FRAMES_PER_HOUR: u64 = 3600 * FRAME_RATE as u64;
const MOST_FRAMES: u64 = 1000 * FRAMES_PER_HOUR;
const MOST_RECORDED_FRAMES: u64 = FRAMES_PER_HOUR;

#[derive(clap::Args)]
#[group(id = "headless")]
#[command(next_help_heading = "Without a window")]
pub struct Args {
    /// Run this many sixtieths of a second at full speed, repeatably, touching no save
    #[arg(long, value_name = "N", value_parser = whole::<u64>, requires = "disk", allow_negative_numbers = true)]
    pub frames: Option<u64>,
    /// One event a line: FRAME down KEY, FRAME up KEY or FRAME touch COLUMN ROW
    #[arg(long, value_name = "FILE", requires = "frames")]
    input: Option<PathBuf>,
    /// Save the last picture, at the screen's own resolution
    #[arg(long, value_name = "FILE.png", requires = "frames")]
    screenshot: Option<PathBuf>,
    /// Print the character screen at the end
    #[arg(long, requires = "frames")]
    text: bool,
    /// Save the sound
    #[arg(long, value_name = "FILE.wav", requires = "frames")]
    wav: Option<PathBuf>,
}

pub fn run(args: &Args, frames: u64, disk: Disk, charted: Charted) -> Result<()> {
    on_computer_thread(|| play(args, frames, disk, &charted))?
}

fn play(args: &Args, frames: u64, disk: Disk, charted: &Charted) -> Result<()> {
    for (path, extension) in [(&args.screenshot, "png"), (&args.wav, "wav")] {
        path.iter().try_for_each(|path| output::check_extension(path, extension))?;
    }
    let most = if args.wav.is_some() { MOST_RECORDED_FRAMES } else { MOST_FRAMES };
    ensure!(
        frames <= most,
        "{frames} frames are too many: the most is {MOST_FRAMES}, or {MOST_RECORDED_FRAMES} with --wav"
    );
    let script = args.input.as_deref().map(read_script).transpose()?.unwrap_or_default();
    let map = MapLink {
        sector: charted.open.default_home(),
        galaxy: Arc::new(charted.galaxy().clone()),
        selection: None,
    };
    let mut computer = boot(Setup::repeatable(disk, map))?;
    let mut recording = args.wav.as_ref().map(|_| Recording::new(frames));

    let (mut out, mut has_warned) = (output::stdout(), false);
    for frame in 0..frames {
        script.feed(frame, &mut *computer);
        computer.step();
        for event in computer.take_events() {
            match event {
                Event::Print(text) => out.write_all(text.as_bytes())?,
                Event::Sound(sound) | Event::Stream(sound) => {
                    recording.iter_mut().for_each(|recording| recording.mix(frame, &sound));
                }
                Event::Warning(message) => {
                    report(message);
                    has_warned = true;
                }
                Event::Show(_) | Event::Select(_) | Event::Export(_) => {}
            }
        }
        if *computer.state() != State::Running {
            break;
        }
    }

    if let Some(path) = &args.screenshot {
        write_png(path, &computer.picture().convert())?;
    }
    if let Some((recording, path)) = recording.zip(args.wav.as_deref()) {
        recording.write(path)?;
    }
    if args.text {
        out.write_all(computer.text().as_bytes())?;
    }
    out.flush()?;
    match computer.state() {
        State::Failed(fault) => Err(fault.clone().into()),
        _ if has_warned => Err(AlreadyReported.into()),
        _ => Ok(()),
    }
}

fn read_script(path: &Path) -> Result<Script> {
    let read = || {
        let mut text = Vec::new();
        DecodeReaderBytes::new(File::open(path)?).read_to_end(&mut text)?;
        anyhow::Ok(Script::parse(&String::from_utf8_lossy(&text))?)
    };
    read().with_context(|| format!("cannot read the input file {}", path.display()))
}
