//! Screenshots and exports, which are numbered so that the window need not ask for a name.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::RgbImage;
use image::codecs::png::PngEncoder;

use super::{Logbook, NO_FOLDER};

impl Logbook {
    /// Returns the file's path.
    pub fn save_screenshot(&self, picture: &RgbImage) -> Result<PathBuf> {
        self.save_numbered(self.host.folders.screenshots.as_deref(), "tauceti", "png", |path| {
            self.store().write(path, |file| Ok(picture.write_with_encoder(PngEncoder::new(file))?))
        })
    }

    /// Reserves a path in the store, has the host `write` the file there, and returns the path.
    pub fn save_export(
        &self,
        stem: &str,
        extension: &str,
        write: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        self.save_numbered(self.export_folder(), stem, extension, write)
    }

    /// The same, for a file that `fill` writes.
    pub fn write_export(
        &self,
        stem: &str,
        extension: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<PathBuf> {
        self.save_export(stem, extension, |path| self.store().write(path, fill))
    }

    pub fn export_folder(&self) -> Option<&Path> {
        self.host.folders.exports.as_deref()
    }

    /// Takes the first free number.
    fn save_numbered(
        &self,
        folder: Option<&Path>,
        stem: &str,
        extension: &str,
        write: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let (store, folder) = (self.store(), folder.context(NO_FOLDER)?);
        let cannot_write = || format!("cannot write in {}", folder.display());
        for number in 1_u64.. {
            let name = format!("{stem}-{number:04}.{extension}");
            let (path, claim) = (folder.join(&name), folder.join(format!(".{name}.claim")));
            // The lock keeps another window from taking the same number, and ends if this one is killed.
            let Some(_lock) = store.try_lock(&claim).with_context(cannot_write)? else { continue };
            if !store.is_taken(&path) {
                let temporary = store.temporary_files(folder).into_iter();
                for abandoned in temporary.filter(|file| file.target == name) {
                    _ = store.remove_file(&abandoned.path);
                }
                let written = write(&path);
                _ = store.remove_file(&claim);
                return written.map(|()| path);
            }
            _ = store.remove_file(&claim);
        }
        unreachable!("no folder holds every number")
    }
}
