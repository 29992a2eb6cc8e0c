//! The logbook and the files that were dropped, in memory. `worker/storage.js` keeps them in step with the
//! browser's database, and runs the errands while no other tab can write there.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::{Arc, LazyLock};

use js_sys::{Map, Uint8Array};
use tauceti::app::common::{Errand, Errands, MemoryStore, Outcome};
use tauceti::logbook::{Folders, HostServices, Logbook};
use wasm_bindgen::prelude::*;

use crate::page;

pub static STORE: LazyLock<MemoryStore> = LazyLock::new(MemoryStore::default);

const LOGBOOK: &str = "/logbook";
/// What the user opened. Only disks are kept, since the logbook has its own copy of a picture.
pub const OPENED: &str = "/opened";
/// What is written here is downloaded.
const DOWNLOADS: &str = "Downloads";

pub fn logbook() -> Logbook {
    let downloads = Some(PathBuf::from(DOWNLOADS));
    Logbook::new(HostServices {
        store: Box::new(STORE.clone()),
        pictures: Box::new(STORE.clone()),
        now: page::now,
        folders: Folders {
            data: Some(LOGBOOK.into()),
            screenshots: downloads.clone(),
            exports: downloads,
        },
    })
}

/// As the database has it.
#[wasm_bindgen]
pub fn restore(path: &str, bytes: Option<Box<[u8]>>) {
    STORE.restore(Path::new(path), bytes.map(Arc::from));
}

/// Starts any downloads, and returns the other files that have changed. One that is gone has no bytes.
#[wasm_bindgen(js_name = takeChanges, unchecked_return_type = "Map<string, Uint8Array | undefined>")]
pub fn take_changes() -> Map {
    let (downloads, kept): (Vec<_>, Vec<_>) =
        STORE.take_changes().into_iter().partition(|path| path.starts_with(DOWNLOADS));
    for path in downloads {
        if let Some(bytes) = STORE.get(&path) {
            page::download(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
            // Its number stays taken.
            STORE.restore(&path, Some(Arc::default()));
        }
    }
    as_map(kept)
}

/// All that a helper needs to open a kept galaxy.
pub fn galaxies() -> Map {
    let folder = Path::new(LOGBOOK).join("galaxies");
    as_map(STORE.files().into_keys().filter(|path| path.starts_with(&folder)))
}

#[wasm_bindgen(js_name = heldLocks)]
pub fn held_locks() -> Vec<String> {
    STORE.locks().iter().map(|path| path.display().to_string()).collect()
}

#[wasm_bindgen(js_name = setOtherTabsLocks)]
pub fn set_other_tabs_locks(paths: Vec<String>) {
    STORE.set_others_locks(paths.into_iter().map(PathBuf::from).collect());
}

fn as_map(paths: impl IntoIterator<Item = PathBuf>) -> Map {
    let map = Map::new();
    for path in paths {
        let bytes = STORE.get(&path).map(|bytes| Uint8Array::from(&*bytes));
        map.set(&path.display().to_string().into(), &bytes.into());
    }
    map
}

#[derive(Default)]
pub struct QueuedErrands(RefCell<VecDeque<(Errand, Option<Weak<()>>)>>);

impl QueuedErrands {
    pub fn run_all(&self) -> Vec<Outcome> {
        let is_wanted = |ticket: &Option<Weak<()>>| ticket.iter().all(|it| it.strong_count() > 0);
        let wanted = self.0.take().into_iter().filter(|(_, ticket)| is_wanted(ticket));
        wanted.filter_map(|(errand, _)| errand()).collect()
    }
}

impl Errands for QueuedErrands {
    fn enqueue(&self, errand: Errand) {
        self.0.borrow_mut().push_back((errand, None));
        page::want_storage();
    }

    fn start(&self, errand: Errand) -> Box<dyn Any> {
        let ticket = Rc::new(());
        self.0.borrow_mut().push_back((errand, Some(Rc::downgrade(&ticket))));
        page::want_storage();
        Box::new(ticket)
    }
}
