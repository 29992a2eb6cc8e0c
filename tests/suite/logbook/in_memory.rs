//! The logbook over a store that is not a file system.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{GrayImage, ImageFormat, Luma};
use tauceti::app::common::MemoryStore;
use tauceti::flight::Flight;
use tauceti::galaxy::Star;
use tauceti::logbook::{
    ByteStore, Edit, GalaxySource, Logbook, NotedStar, OpenGalaxy, Preference, Preferences,
    SavedShip,
};
use tauceti::logbook::{Folders, HostServices};
use tauceti::system::{Date, fingerprint};

/// The store's keys lie under a real folder, so that any call that went round the store would show there.
struct Memory {
    store: MemoryStore,
    folder: tempfile::TempDir,
}

impl Memory {
    fn new() -> Self {
        Self { store: MemoryStore::default(), folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A new one each time, so that only the store carries anything over.
    fn logbook(&self) -> Logbook {
        Logbook::new(HostServices {
            store: Box::new(self.store.clone()),
            pictures: Box::new(self.store.clone()),
            now: || jiff::Timestamp::UNIX_EPOCH,
            folders: Folders::under(self.path("home")),
        })
    }

    fn keep(&self, name: &str, retouch: u8) -> OpenGalaxy {
        self.store.put(&self.path(name), picture(retouch));
        let mut open = open(&self.logbook(), self.path(name));
        open.keep().unwrap();
        open
    }

    fn assert_no_file_was_made(&self) {
        assert_eq!(self.folder.path().read_dir().unwrap().count(), 0);
    }
}

/// A PNG whose versions differ in one pixel.
fn picture(retouch: u8) -> Vec<u8> {
    let mut picture = GrayImage::from_fn(16, 16, |x, y| Luma([(x * y) as u8]));
    picture.put_pixel(3, 3, Luma([retouch]));
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn open(logbook: &Logbook, picture: impl Into<PathBuf>) -> OpenGalaxy {
    GalaxySource { picture: Some(picture.into()), ..Default::default() }.open(logbook).unwrap()
}

fn home_star(open: &OpenGalaxy) -> Star {
    open.galaxy.sector(open.default_home()).unwrap().stars().next().unwrap()
}

/// Writes a note, a ship and a preference, and returns the ship.
fn play(open: &OpenGalaxy) -> SavedShip {
    let star = home_star(open);
    let (noted, note) = (NotedStar::new(&open.galaxy, &star), Some("ice".to_owned()));
    open.book.edit(&open.galaxy, Edit::Bookmark { star: noted, note }).unwrap();
    let flight = Flight::maiden(&open.galaxy, &star, Date::J2000);
    let ship = SavedShip::new(&open.galaxy, &flight, None);
    open.book.set_ship(ship.clone()).unwrap();
    open.book.logbook.prefer(Preference::Volume(0.25)).unwrap();
    ship
}

#[test]
fn a_galaxy_its_log_its_ship_and_the_preferences_come_back_with_no_file_made() {
    let memory = Memory::new();
    let first = memory.keep("arms.png", 0);
    let ship = play(&first);
    memory.store.remove_file(&memory.path("arms.png")).unwrap();

    let again = open(&memory.logbook(), "arms");
    assert_eq!(fingerprint(&again.galaxy), fingerprint(&first.galaxy));
    let painted = image::load_from_memory(&picture(0)).unwrap();
    assert_eq!(again.painting.for_glow().unwrap().to_luma8(), painted.to_luma8());
    assert_eq!(again.log().unwrap().contents.note(home_star(&first).id), Some("ice"));
    assert_eq!(again.book.ship().unwrap(), Some(ship));
    let expected = Preferences { volume: 0.25, ..Preferences::default() };
    assert_eq!(memory.logbook().preferences().unwrap(), expected);
    memory.assert_no_file_was_made();
}

#[test]
fn the_store_gets_the_same_bytes_as_the_file_system() {
    let memory = Memory::new();
    play(&memory.keep("arms.png", 0));
    std::fs::write(memory.path("arms.png"), picture(0)).unwrap();
    let mut on_disk = open(&Logbook::in_folder(memory.path("home")), memory.path("arms.png"));
    on_disk.keep().unwrap();
    play(&on_disk);

    let mut files: BTreeMap<_, _> = walkdir::WalkDir::new(memory.folder.path())
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file() && path.extension().is_none_or(|it| it != "lock"))
        .map(|path| (path.clone(), std::fs::read(path).unwrap()))
        .collect();
    let stored = memory.store.files();
    assert!(stored.keys().eq(files.keys()), "{:?}", stored.keys());
    // A manifest holds the host's time.
    let is_manifest = |path: &Path| path.file_prefix().is_some_and(|name| name == "galaxy");
    for (path, _) in files.extract_if(.., |path, _| is_manifest(path)) {
        assert!(str::from_utf8(&stored[&path]).unwrap().contains("\"opened_ms\": 0\n"));
    }
    for (path, bytes) in files {
        assert!(*stored[&path] == bytes[..], "{}", path.display());
    }
}

#[test]
fn a_damaged_log_is_set_aside_in_the_store_and_restored_from_its_spare() {
    let memory = Memory::new();
    let open = memory.keep("arms.png", 0);
    play(&open);
    let log = memory.store.files().into_keys().find(|path| path.ends_with("log.json")).unwrap();
    memory.store.put(&log, "{\"form");

    let loaded = open.log().unwrap();
    assert_eq!(loaded.contents.note(home_star(&open).id), Some("ice"));
    assert!(loaded.repair.unwrap().to_string().contains("restored from its spare"));
    assert_eq!(*memory.store.files()[&log.with_added_extension("damaged-1")], *b"{\"form");
    memory.assert_no_file_was_made();
}

#[test]
fn a_copy_that_is_repainted_forks_its_log_and_old_paintings_are_pruned() {
    let memory = Memory::new();
    let original = memory.keep("arms.png", 0);
    play(&original);
    assert_eq!(memory.keep("copy.png", 0).title(), "arms");
    (1..8).for_each(|retouch| _ = memory.keep("copy.png", retouch));

    let fork = open(&memory.logbook(), "copy");
    assert_eq!(fork.log().unwrap().contents.note(home_star(&original).id), Some("ice"));
    // The original's, and the fork's: the one that the note refers to, and the latest four.
    let paintings = memory.store.files().into_keys().filter(|path| path.ends_with("densities.png"));
    assert_eq!(paintings.count(), 1 + 1 + 4);
    memory.assert_no_file_was_made();
}

#[test]
fn the_stores_locks_give_the_pilots_seat_to_one_window_at_a_time() {
    let memory = Memory::new();
    let (one, other) = (memory.keep("arms.png", 0), open(&memory.logbook(), "arms"));
    let seat = one.book.take_pilot_seat().unwrap();
    assert!(other.book.take_pilot_seat().is_err());
    drop(seat);
    assert!(other.book.take_pilot_seat().is_ok());
    memory.assert_no_file_was_made();
}
