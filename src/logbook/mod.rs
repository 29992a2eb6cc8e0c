//! The user's data: the picture that a galaxy comes from, and what is kept between runs.
//!
//! It is documents over a [`ByteStore`], which the host supplies.

mod archive;
mod atlas_file;
mod authoring;
mod change;
pub mod counts;
mod density_file;
mod disclosure;
mod discovery;
mod disk_edits;
mod disks;
mod document;
mod draft;
#[cfg(feature = "app")]
mod excerpt;
pub mod export;
pub mod guesses;
mod host;
mod keeping;
mod legacy;
mod library;
mod link;
mod log;
mod lookup;
mod merge;
mod named;
mod names;
mod noted;
mod numbered;
mod painting;
mod preferences;
mod recognition;
mod resemblance;
mod saves;
mod shared;
mod ship;
mod source;
mod stored;
mod text_file;
mod three_way;
mod tour;
mod tour_file;
mod trail;

use std::fmt;
use std::sync::Arc;

pub use atlas_file::{ATLAS_EXTENSIONS, Import, Imported, to_toml};
pub use authoring::{
    MOST_BODIES, MOST_ENTRIES, Territory, atlas_name, check_figures, check_position, proposed_lanes,
};
pub use change::Change;
pub use disclosure::{Disclosure, REPAINTED_MARK};
pub use discovery::{Discovery, Feat, Record};
pub use document::Loaded;
pub use draft::Draft;
pub use host::{
    ByteStore, Entry, Fill, Folders, HostServices, Lock, Metadata, PictureFiles, Reader,
    TemporaryFile,
};
pub use library::{GalaxyBook, KeptGalaxy};
pub use link::PlaceLink;
pub use log::{Edit, Log, MOST_NOTE_LETTERS};
pub use lookup::NameIndex;
pub use named::{Named, NamedBody};
pub use names::{MOST_NAME_LETTERS, OwnName, checked_name, find_named};
pub use noted::{NotedStar, SavedRoute, SavedView};
pub use painting::Painting;
pub use preferences::{Preference, Preferences};
pub use shared::SHARED_EXTENSION;
pub use ship::{Bindings, PilotSeat, SavedShip};
pub use source::{GalaxySource, OpenGalaxy};
pub use tour::{Overlays, Stop, Tour, TourEdit};
pub use tour_file::TOUR_EXTENSION;
pub use trail::{GroundView, Trail, Viewpoint};

/// A handle to the user's data, cheap to clone. Nothing is created until something is saved.
#[derive(Clone)]
pub struct Logbook {
    host: Arc<HostServices>,
}

impl Logbook {
    pub fn new(host: HostServices) -> Self {
        Self { host: Arc::new(host) }
    }

    fn store(&self) -> &dyn ByteStore {
        &*self.host.store
    }

    fn pictures(&self) -> &dyn PictureFiles {
        &*self.host.pictures
    }
}

impl fmt::Debug for Logbook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Logbook").field(&self.host.folders).finish()
    }
}

const NO_FOLDER: &str =
    "this account has no home folder: set TAUCETI_HOME to a folder for your data";
