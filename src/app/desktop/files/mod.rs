//! The desktop's side of the logbook: the file system, the user's folders and the clock.

mod atomic;
mod pictures;
mod store;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use image::RgbImage;
use image::codecs::png::PngEncoder;

use self::pictures::LocalPictures;
use self::store::FileStore;
use crate::logbook::{ByteStore, Folders, HostServices, Logbook};

/// The constructors that only the desktop has.
impl Logbook {
    /// In `TAUCETI_HOME`, or else the platform's folders.
    pub fn of_user() -> Self {
        on_file_system(user_folders())
    }

    /// With the screenshots and exports in that folder too.
    pub fn in_folder(folder: PathBuf) -> Self {
        on_file_system(Folders::under(folder))
    }
}

/// It has no folders, so it reads as empty and cannot be written. It can still open pictures.
impl Default for Logbook {
    fn default() -> Self {
        on_file_system(Folders::default())
    }
}

fn on_file_system(folders: Folders) -> Logbook {
    Logbook::new(HostServices {
        store: Box::new(FileStore),
        pictures: Box::new(LocalPictures),
        now: jiff::Timestamp::now,
        folders,
    })
}

fn user_folders() -> Folders {
    if let Some(folder) = std::env::var_os("TAUCETI_HOME").filter(|folder| !folder.is_empty()) {
        return Folders::under(folder.into());
    }
    let mut folders = directories::ProjectDirs::from("", "", "tauceti")
        .map_or_else(Folders::default, |project| Folders::under(project.data_dir().to_owned()));
    if let Some(user) = directories::UserDirs::new() {
        let ours = |folder: Option<&Path>| Some(folder?.join("Tau Ceti"));
        folders.screenshots = ours(user.picture_dir()).or(folders.screenshots);
        folders.exports = ours(user.document_dir()).or(folders.exports);
    }
    folders
}

/// Writes a file atomically, so that a failure leaves the old one as it was.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    <dyn ByteStore>::write(&FileStore, path, fill)
}

pub fn write_png(path: &Path, picture: &RgbImage) -> Result<()> {
    write_whole(path, |file| Ok(picture.write_with_encoder(PngEncoder::new(file))?))
}
