//! The user's files: the picture that a galaxy comes from, and what is kept between runs.

mod annotations;
mod density_file;
mod disk_edits;
mod disks;
mod draft;
pub mod export;
mod file;
mod keeping;
mod link;
mod log;
mod lookup;
mod names;
mod noted;
mod numbered;
mod painting;
mod preferences;
mod recognition;
mod resemblance;
mod saves;
mod shelf;
mod ship;
mod source;
mod store;
mod trail;

use std::path::{Path, PathBuf};

pub use annotations::{Annotation, Annotations, Disclosure, REPAINTED_MARK};
pub use draft::Draft;
pub use file::{write_png, write_whole};
pub use link::PlaceLink;
pub use log::{Bookmark, Edit, Log, MOST_NOTE_LETTERS};
pub use lookup::{NameIndex, Named, NamedBody};
pub use names::{MOST_NAME_LETTERS, OwnName, find_named};
pub use noted::{NotedStar, SavedRoute, SavedView};
pub use painting::Painting;
pub use preferences::{Preference, Preferences};
pub use shelf::{GalaxyBook, KeptGalaxy};
pub use ship::{Bindings, PilotSeat, SavedShip};
pub use source::{GalaxySource, OpenGalaxy};
pub use store::Loaded;
pub use trail::{Trail, Viewpoint};

/// Where the user's data lives. Nothing is created until something is saved. The default has no
/// folder: it reads as empty, and cannot be written.
#[derive(Clone, Debug, Default)]
pub struct Logbook {
    data_folder: Option<PathBuf>,
    screenshot_folder: Option<PathBuf>,
    export_folder: Option<PathBuf>,
}

impl Logbook {
    /// `TAUCETI_HOME`, or else the platform's folders.
    pub fn of_user() -> Self {
        if let Some(folder) = std::env::var_os("TAUCETI_HOME").filter(|folder| !folder.is_empty()) {
            return Self::in_folder(folder.into());
        }
        let project = directories::ProjectDirs::from("", "", "tauceti");
        let mut logbook = project
            .map_or_else(Self::default, |project| Self::in_folder(project.data_dir().to_owned()));
        if let Some(user) = directories::UserDirs::new() {
            let ours = |folder: Option<&Path>| Some(folder?.join("Tau Ceti"));
            logbook.screenshot_folder = ours(user.picture_dir()).or(logbook.screenshot_folder);
            logbook.export_folder = ours(user.document_dir()).or(logbook.export_folder);
        }
        logbook
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        Self {
            screenshot_folder: Some(folder.join("screenshots")),
            export_folder: Some(folder.join("exports")),
            data_folder: Some(folder),
        }
    }
}

const NO_FOLDER: &str =
    "this account has no home folder: set TAUCETI_HOME to a folder for your data";
