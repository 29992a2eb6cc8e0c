//! Files that the window saves without asking for a name.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::RgbImage;

use super::{Logbook, NO_FOLDER, write_png};

impl Logbook {
    /// Says where it went.
    pub fn save_screenshot(&self, picture: &RgbImage) -> Result<PathBuf> {
        save_numbered(self.screenshot_folder.as_deref(), "tauceti", "png", |path| {
            write_png(path, picture)
        })
    }

    /// The same, for a file that `write` makes.
    pub fn save_export(
        &self,
        stem: &str,
        extension: &str,
        write: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        save_numbered(self.export_folder.as_deref(), stem, extension, write)
    }

    pub fn export_folder(&self) -> Option<&Path> {
        self.export_folder.as_deref()
    }
}

/// Under the first free number.
fn save_numbered(
    folder: Option<&Path>,
    stem: &str,
    extension: &str,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let folder = folder.context(NO_FOLDER)?;
    let cannot_write = || format!("cannot write in {}", folder.display());
    std::fs::create_dir_all(folder).with_context(cannot_write)?;
    for number in 1_u64.. {
        let name = format!("{stem}-{number:04}.{extension}");
        let (path, claim) = (folder.join(&name), folder.join(format!(".{name}.claim")));
        // Creating this claims the name, even against another window.
        match File::create_new(&claim) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            claimed => drop(claimed.with_context(cannot_write)?),
        }
        if path.symlink_metadata().is_err() {
            let written = write(&path);
            _ = std::fs::remove_file(claim);
            return written.map(|()| path);
        }
        _ = std::fs::remove_file(claim);
    }
    unreachable!("no folder holds every number")
}
