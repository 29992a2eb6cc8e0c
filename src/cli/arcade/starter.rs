//! `tauceti arcade --new`: a game to start from. It never replaces a file.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::arcade::{CartFormat, STARTER, STARTER_CART};
use crate::cli::output;

pub fn write(path: &Path) -> Result<()> {
    let edited = match CartFormat::of(&path.to_string_lossy()).filter(|_| !path.is_dir()) {
        Some(CartFormat::Text) => write_cart(path).map(|()| "it")?,
        Some(_) => bail!(
            "a new cart is text, so its name ends in .p8. --export makes a picture or a page of it"
        ),
        None => write_disk(path).map(|()| "game.lua")?,
    };
    // A bare name could be a built-in game's.
    let path = Path::new(".")
        .join(path.components().collect::<PathBuf>().strip_prefix(".").unwrap_or(path));
    let mut out = output::stdout();
    writeln!(
        out,
        "Wrote a game. Play it with `tauceti arcade \"{}\"`, and edit {edited} while it runs.",
        path.display()
    )?;
    Ok(out.flush()?)
}

fn write_cart(path: &Path) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        bail!("there is already a file {}: choose a new name", path.display());
    }
    let write = || {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        File::create_new(path)?.write_all(STARTER_CART.as_bytes())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn write_disk(folder: &Path) -> Result<()> {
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
    write().with_context(|| format!("cannot write in {}", folder.display()))
}
