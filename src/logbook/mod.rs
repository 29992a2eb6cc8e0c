//! The user's files: the picture that a galaxy comes from, and what is kept between runs.

mod file;
mod home;
mod preferences;
mod saves;
mod screenshots;
mod source;
mod store;

use std::path::PathBuf;

pub use file::{write_png, write_whole};
pub use preferences::{Preference, Preferences};
pub use source::{GalaxySource, OpenGalaxy};

/// Where the user's data lives. Nothing is created until something is saved.
#[derive(Clone, Debug)]
pub struct Logbook {
    data_folder: Option<PathBuf>,
    screenshot_folder: Option<PathBuf>,
}

impl Logbook {
    /// `TAUCETI_HOME`, or else the platform's folders.
    pub fn of_user() -> Self {
        if let Some(folder) = std::env::var_os("TAUCETI_HOME").filter(|folder| !folder.is_empty()) {
            return Self::in_folder(folder.into());
        }
        let project = directories::ProjectDirs::from("", "", "tauceti");
        let mut logbook = project
            .map_or(Self { data_folder: None, screenshot_folder: None }, |project| {
                Self::in_folder(project.data_dir().to_owned())
            });
        if let Some(pictures) =
            directories::UserDirs::new().as_ref().and_then(|user| user.picture_dir())
        {
            logbook.screenshot_folder = Some(pictures.join("Tau Ceti"));
        }
        logbook
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        Self { screenshot_folder: Some(folder.join("screenshots")), data_folder: Some(folder) }
    }
}

const NO_FOLDER: &str =
    "this account has no home folder: set TAUCETI_HOME to a folder for your data";
