//! The whole terminal: the boot menu or a running disk, with saving and reloading.

mod boot;
mod browser;
mod menu;
mod real_time;
mod style;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

pub use boot::boot;
use browser::Browser;
use menu::{BootMenu, MOST_DISKS};
pub use real_time::{Command, RealTime};

use super::cart::export_cart;
use super::cart_file::CartFormat;
use super::computer::{Computer, Interrupt, MapLink, Setup, State};
use super::disk::{Disk, Location};
use super::event::{Event, Sight, Status};
use super::host::Host;
use super::input::{Gesture, Input};
use super::saves::{Changes, Overlay, Records, SaveStore};

/// How often the disk is checked for edits, and its writes are saved.
const FRAMES_PER_POLL: u64 = 20;
/// The key of the one overlay that all carts share. Each names its own entries in it.
const CARTS: &str = "cartridges";

/// What input to a menu asks for.
enum Choice {
    Start(Location),
    Browse(PathBuf),
    ListDisks,
}

struct Drive {
    location: Location,
    is_cart: bool,
    /// The keys that its best score and its writes are saved under. They are found once, since the
    /// disk may be moved while it runs.
    score_key: String,
    overlay_key: String,
    computer: Box<dyn Computer>,
    /// Kept until a save succeeds.
    unsaved: Changes,
    saved_score: Option<i64>,
    has_failed_to_save: bool,
}

pub struct Terminal {
    host: &'static dyn Host,
    store: Box<dyn SaveStore>,
    map: MapLink,
    interrupt: Interrupt,
    menu: BootMenu,
    /// It is in front of the menu, and is come back to when a disk is ejected.
    browser: Option<Browser>,
    drive: Option<Drive>,
    shown: Option<Sight>,
    /// Whether the screen may have changed since `shown`.
    is_dirty: bool,
    events: Vec<Event>,
}

impl Terminal {
    pub fn new(
        host: &'static dyn Host,
        store: Box<dyn SaveStore>,
        map: MapLink,
        interrupt: Interrupt,
    ) -> Self {
        let mut terminal = Self {
            host,
            store,
            map,
            interrupt,
            menu: BootMenu::default(),
            browser: None,
            drive: None,
            shown: None,
            is_dirty: true,
            events: Vec::new(),
        };
        terminal.eject();
        terminal
    }

    pub fn insert(&mut self, location: Location) {
        self.eject();
        if location.is_folder_of_carts(self.host) {
            self.browser = location.plain_folder(self.host).map(|it| Browser::new(it, self.host));
            return;
        }
        let mut disk = match location.read(self.host) {
            Ok(disk) => disk,
            Err(error) => return self.menu.problem = Some(error.to_string()),
        };
        // A path that is not Unicode cannot be stored as JSON, so it is not listed.
        if let Location::Path(path) = &location
            && path.to_str().is_some()
        {
            let listed = self.store.change_records(&|records| {
                records.recent_disks.retain(|other| other != path);
                records.recent_disks.insert(0, path.clone());
                records.recent_disks.truncate(MOST_DISKS);
            });
            self.or_warn(listed);
        }
        let score_key = self.claim(&disk);
        let best_score = self.records().best_scores.get(&score_key).copied();
        let is_cart = disk.is_cart;
        let overlay_key = if is_cart { CARTS.to_owned() } else { score_key.clone() };
        let overlay = self.overlay(&overlay_key, &mut disk);
        let setup = Setup {
            disk,
            overlay,
            best_score,
            map: self.map.clone(),
            seed: Some(self.host.random_seed()),
            interrupt: Arc::clone(&self.interrupt),
        };
        let computer = match boot(setup) {
            Ok(computer) => computer,
            Err(fault) => return self.menu.problem = Some(fault.message),
        };
        self.drive = Some(Drive {
            location,
            is_cart,
            score_key,
            overlay_key,
            computer,
            unsaved: Changes::new(),
            saved_score: best_score,
            has_failed_to_save: false,
        });
    }

    /// The key of the disk's saves. If the store cannot give one, it is the disk's path.
    fn claim(&mut self, disk: &Disk) -> String {
        let identity = Some(disk).filter(|disk| !disk.is_cart).and_then(Disk::identity);
        let claimed = identity.map(|identity| self.store.claim(identity, self.host)).transpose();
        let (key, notice) = self.or_warn(claimed).unwrap_or_else(|| (disk.location.key(), None));
        self.events.extend(notice.map(Event::Warning));
        key
    }

    /// The disk's saved writes, without any that would hide a later edit to its source.
    fn overlay(&mut self, key: &str, disk: &mut Disk) -> Overlay {
        let overlay = self.store.overlay(key);
        let overlay = self.or_warn(overlay);
        if key == CARTS || matches!(disk.location, Location::BuiltIn(_)) {
            return overlay;
        }
        // A lone file's disk has not read its modules yet.
        overlay.keys().for_each(|name| disk.fetch_module(name));
        let uncovered = self.store.uncover_edits(key, disk).and_then(|notices| {
            self.events.extend(notices.into_iter().map(Event::Warning));
            self.store.overlay(key).map(Some)
        });
        self.or_warn(uncovered).unwrap_or(overlay)
    }

    /// Back to the menu.
    pub fn eject(&mut self) {
        self.save();
        let last = self.drive.take().map(|drive| drive.location);
        let records = self.records();
        let keys = self.store.likely_keys(&records.recent_disks, self.host);
        let keys = self.or_warn(keys);
        self.menu.list(&records, &keys, last.as_ref(), self.host);
        (self.menu.problem, self.is_dirty) = (None, true);
    }

    pub fn restart(&mut self) {
        if let Some(drive) = &self.drive {
            self.insert(drive.location.clone());
        }
    }

    /// The cart as its files now are.
    pub fn export(&mut self, format: CartFormat) {
        let Some(drive) = &self.drive else { return };
        let disk = drive.location.read(self.host).map_err(|error| error.to_string());
        let file = disk.and_then(|mut disk| export_cart(&mut disk, format));
        self.events.push(file.map_or_else(Event::Warning, Event::Export));
    }

    pub fn link(&mut self, map: MapLink) {
        if let Some(drive) = &mut self.drive {
            drive.computer.link(map.clone());
        }
        self.map = map;
    }

    pub fn input(&mut self, input: Input) {
        let Some(drive) = &mut self.drive else { return self.choose(&input) };
        let is_enter = matches!(input, Input::Key { character: '\r', is_down: true, .. });
        if is_enter && *drive.computer.state() != State::Running {
            return self.eject();
        }
        drive.computer.input(input);
    }

    fn choose(&mut self, input: &Input) {
        // A pointer that only passes over changes nothing.
        self.is_dirty |= !matches!(input, Input::Pointer { gesture: Gesture::Hover, .. });
        let choice = match &mut self.browser {
            Some(browser) => browser.input(input),
            None => self.menu.input(input, self.host),
        };
        self.menu.problem.take_if(|_| choice.is_some());
        match choice {
            Some(Choice::Start(location)) => self.insert(location),
            Some(Choice::Browse(folder)) => self.browser = Some(Browser::new(&folder, self.host)),
            Some(Choice::ListDisks) => self.browser = None,
            None => {}
        }
    }

    pub fn release_keys(&mut self) {
        self.drive.iter_mut().for_each(|drive| drive.computer.release_keys());
    }

    /// How many steps will do nothing unless there is input; none if all will.
    pub fn idle_frames(&self) -> Option<u64> {
        let computer = &self.drive.as_ref()?.computer;
        Some(computer.idle_frames().min(FRAMES_PER_POLL - 1 - computer.frame() % FRAMES_PER_POLL))
    }

    pub fn step(&mut self) {
        let Some(drive) = &mut self.drive else { return };
        let computer = &mut drive.computer;
        let was_running = *computer.state() == State::Running;
        computer.step();
        for event in computer.take_events() {
            if let Event::Select(selection) = event {
                self.map.selection = selection;
                self.map.sector = selection.map_or(self.map.sector, |star| star.id.sector);
            }
            self.events.push(event);
        }
        let has_stopped = was_running && *computer.state() != State::Running;
        if computer.take_redrawn() || has_stopped {
            self.is_dirty = true;
        }
        let is_blank = || computer.picture().pixels().all(|pixel| pixel.0[..3] == [0; 3]);
        match computer.state() {
            // A built-in disk that ends on a blank screen returns to the menu. A user's disk stays in,
            // so that an edit restarts it.
            State::Ended
                if has_stopped && matches!(drive.location, Location::BuiltIn(_)) && is_blank() =>
            {
                self.eject();
            }
            _ if !computer.frame().is_multiple_of(FRAMES_PER_POLL) => {}
            // An editor may take the file away for a moment as it saves.
            _ if computer.is_disk_stale() && drive.location.read(self.host).is_ok() => {
                self.restart();
            }
            _ => self.save(),
        }
    }

    pub fn save(&mut self) {
        let Some(drive) = &mut self.drive else { return };
        let score = drive.computer.best_score();
        drive.unsaved.append(&mut drive.computer.take_changes());
        let mut results = Vec::new();
        if let Some(score) = score.filter(|_| score != drive.saved_score) {
            let saved =
                self.store.change_records(&|records| records.submit(&drive.score_key, score));
            results.push(saved.map(|()| drive.saved_score = Some(score)));
        }
        if !drive.unsaved.is_empty() {
            results.push(
                self.store
                    .change_overlay(&drive.overlay_key, &drive.unsaved)
                    .map(|()| drive.unsaved.clear()),
            );
        }
        // A failed save is retried at each poll, but reported only once.
        let result: anyhow::Result<()> = results.into_iter().collect();
        if !std::mem::replace(&mut drive.has_failed_to_save, result.is_err()) {
            self.or_warn(result);
        }
    }

    /// What happened since the last call, ending with the new picture if there is one.
    pub fn take_events(&mut self) -> Vec<Event> {
        // A game may draw the same picture in every frame, which must not wake the window.
        if let Some(sight) = std::mem::take(&mut self.is_dirty).then(|| self.sight())
            && self.shown.as_ref() != Some(&sight)
        {
            self.events.push(Event::Show(sight.clone()));
            self.shown = Some(sight);
        }
        std::mem::take(&mut self.events)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed) > 0
    }

    fn sight(&self) -> Sight {
        let Some(Drive { computer, is_cart, .. }) = &self.drive else {
            let picture = match &self.browser {
                Some(browser) => browser.picture(self.menu.problem.as_deref()),
                None => self.menu.picture(),
            };
            return Sight { picture: Arc::new(picture), status: Status::Menu, has_cart: false };
        };
        let status =
            if *computer.state() == State::Running { Status::Running } else { Status::Stopped };
        Sight {
            picture: Arc::new(computer.picture()),
            status: status(computer.title()),
            has_cart: *is_cart,
        }
    }

    fn records(&mut self) -> Records {
        let records = self.store.records();
        self.or_warn(records)
    }

    fn or_warn<T: Default>(&mut self, result: anyhow::Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.events.push(Event::Warning(format!("{error:#}")));
            T::default()
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.save();
    }
}
