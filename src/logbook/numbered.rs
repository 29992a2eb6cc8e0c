//! Files that the window saves without asking for a name.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::RgbImage;

use super::file::drafts_in;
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
        // The lock claims the name against another window, and ends if this one is killed.
        let lock = File::create(&claim).with_context(cannot_write)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => continue,
            locked => locked.with_context(cannot_write)?,
        }
        if path.symlink_metadata().is_err() {
            let abandoned = drafts_in(folder).filter(|(_, target)| *target == name);
            abandoned.for_each(|(draft, _)| _ = std::fs::remove_file(draft));
            let written = write(&path);
            _ = std::fs::remove_file(claim);
            return written.map(|()| path);
        }
        _ = std::fs::remove_file(claim);
    }
    unreachable!("no folder holds every number")
}
