//! `tauceti arcade`

mod export;
mod headless;
mod recording;
mod starter;

use std::path::PathBuf;

use anyhow::Result;

use super::galaxy_args::GalaxyArgs;
use super::map;
use crate::app::{Desktop, Opening};
use crate::arcade::Location;

#[derive(clap::Args)]
pub struct Args {
    /// pong, snake, star-chart or cave-diver; a folder with an autorun.lua, or of carts; a .lua file; or a .p8 or .p8.png cart [default: the boot menu]
    #[arg(value_name = "GAME|PATH")]
    disk: Option<PathBuf>,
    /// Write a small game to start from, as a Lua disk or a cart, and stop
    #[arg(long, value_name = "FOLDER|NAME.p8", conflicts_with_all = ["disk", "frames"])]
    new: Option<PathBuf>,
    /// Write the cart as .p8 text, a .p8.png cartridge or an .html page that plays it, and stop
    #[arg(long, value_name = "FILE", requires = "disk", conflicts_with_all = ["new", "frames"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    headless: headless::Args,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(path) = args.new {
        return starter::write(&path);
    }
    let location = args.disk.as_deref().map(|disk| Location::find(disk, &Desktop)).transpose()?;
    let opens_window = args.headless.frames.is_none() && args.export.is_none();
    let is_browsed = |location: &Location| opens_window && location.is_folder_of_carts(&Desktop);
    // Read now, so that a disk that cannot start is an error here and not a message in a window.
    let disk = location.as_ref().filter(|it| !is_browsed(it)).map(|it| it.read(&Desktop));
    match (disk.transpose()?, args.headless.frames, &args.export) {
        (Some(disk), Some(frames), _) => {
            headless::run(&args.headless, frames, disk, args.galaxy.charted()?)
        }
        (Some(disk), _, Some(path)) => export::run(disk, path),
        _ => map::open_window(
            map::Args { place: Vec::new(), galaxy: args.galaxy },
            Opening::Terminal(location),
        ),
    }
}
