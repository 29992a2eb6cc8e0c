//! `tauceti arcade`

mod headless;
mod recording;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::galaxy_args::GalaxyArgs;
use super::{map, output};
use crate::app::{Desktop, Opening};
use crate::arcade::{Location, STARTER};

#[derive(clap::Args)]
pub struct Args {
    /// pong, snake, star-chart or cave-diver; a folder with an autorun.lua; a .lua file; or a .p8 or .p8.png cart [default: the boot menu]
    #[arg(value_name = "GAME|PATH")]
    disk: Option<PathBuf>,
    /// Write a small game to start from, and stop
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["disk", "frames"])]
    new: Option<PathBuf>,
    #[command(flatten)]
    headless: headless::Args,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(folder) = args.new {
        return write_starter(&folder);
    }
    let location = args.disk.as_deref().map(|disk| Location::find(disk, &Desktop)).transpose()?;
    // Read now, so that a disk that cannot start is an error here and not a message in a window.
    let disk = location.as_ref().map(|location| location.read(&Desktop)).transpose()?;
    match (args.headless.frames, disk) {
        (Some(frames), Some(disk)) => {
            headless::run(&args.headless, frames, disk, args.galaxy.open()?)
        }
        _ => map::open_window(
            map::Args { place: Vec::new(), galaxy: args.galaxy },
            Opening::Terminal(location),
        ),
    }
}

fn write_starter(folder: &Path) -> Result<()> {
    if let Some((name, _)) =
        STARTER.iter().find(|(name, _)| folder.join(name).symlink_metadata().is_ok())
    {
        bail!("{} already has a file {name}: choose a new folder", folder.display());
    }
    let write = || {
        std::fs::create_dir_all(folder)?;
        STARTER.iter().try_for_each(|(name, text)| {
            File::create_new(folder.join(name))?.write_all(text.as_bytes())
        })
    };
    write().with_context(|| format!("cannot write in {}", folder.display()))?;
    // A bare name could be a built-in game's.
    let path = Path::new(".")
        .join(folder.components().collect::<PathBuf>().strip_prefix(".").unwrap_or(folder));
    let mut out = output::stdout();
    writeln!(
        out,
        "Wrote a game. Play it with `tauceti arcade \"{}\"`, and edit game.lua while it runs.",
        path.display()
    )?;
    Ok(out.flush()?)
}
