//! Numbered screenshots.

use std::fs::File;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use image::RgbImage;

use super::{Logbook, NO_FOLDER, write_png};

impl Logbook {
    /// Saves under the first free number, and says where.
    pub fn save_screenshot(&self, picture: &RgbImage) -> Result<PathBuf> {
        let folder = self.screenshot_folder.as_ref().context(NO_FOLDER)?;
        let cannot_write = || format!("cannot write in {}", folder.display());
        std::fs::create_dir_all(folder).with_context(cannot_write)?;
        let mut number = 1_u64;
        let path = loop {
            let path = folder.join(format!("tauceti-{number:04}.png"));
            // Creating it claims the name, even against another window.
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                claimed => break claimed.map(|_| path).with_context(cannot_write)?,
            }
        };
        write_png(&path, picture).inspect_err(|_| _ = std::fs::remove_file(&path))?;
        Ok(path)
    }
}
