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
    let mut number = 1_u64;
    let path = loop {
        let path = folder.join(format!("{stem}-{number:04}.{extension}"));
        // Creating it claims the name, even against another window.
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            claimed => break claimed.map(|_| path).with_context(cannot_write)?,
        }
    };
    write(&path).inspect_err(|_| _ = std::fs::remove_file(&path))?;
    Ok(path)
}
