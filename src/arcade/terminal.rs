//! The whole terminal: the boot menu or a running disk, with saving and reloading.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::menu::{MOST_DISKS, Menu};
use super::meter::Interrupt;
use super::{
    Changes, Computer, Disk, Input, Location, MapLink, Overlay, Picture, Records, SaveStore, Setup,
    Sound, State,
};
use crate::galaxy::Star;

/// How often edits are looked for and writes saved.
const FRAMES_PER_ROUND: u64 = 20;
/// The key of the overlay that all carts share, by ids of their own choosing.
const CARTS: &str = "cartridges";

/// Something for the host to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Show(Sight),
    Sound(Sound),
    /// One frame of a cart's sound, which follows the last with no gap.
    Stream(Sound),
    /// A cart's `printh`, for standard output.
    Print(String),
    Select(Option<Star>),
    /// Something went wrong, and the terminal carried on.
    Warning(String),
}

/// The terminal as a player sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub picture: Arc<Picture>,
    pub status: Status,
}

/// With the disk's title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Menu,
    Running(String),
    Stopped(String),
}

struct Drive {
    location: Location,
    /// What its best score and its writes are kept under. Worked out once, since it may be moved while it runs.
    score_key: String,
    overlay_key: String,
    machine: Box<dyn Computer>,
    /// Kept until a save succeeds.
    unsaved: Changes,
    saved_score: Option<i64>,
    has_failed_to_save: bool,
}

pub struct Terminal {
    store: Box<dyn SaveStore>,
    map: MapLink,
    interrupt: Interrupt,
    menu: Menu,
    drive: Option<Drive>,
    shown: Option<Sight>,
    /// Whether it may look different from that now.
    is_touched: bool,
    events: Vec<Event>,
}

impl Terminal {
    pub fn new(store: Box<dyn SaveStore>, map: MapLink, interrupt: Interrupt) -> Self {
        let mut terminal = Self {
            store,
            map,
            interrupt,
            menu: Menu::default(),
            drive: None,
            shown: None,
            is_touched: true,
            events: Vec::new(),
        };
        terminal.eject();
        terminal
    }

    pub fn insert(&mut self, location: Location) {
        self.eject();
        let mut disk = match location.read() {
            Ok(disk) => disk,
            Err(error) => return self.menu.problem = Some(error.to_string()),
        };
        // A path that is not Unicode cannot be written down, and so is not listed.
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
        let overlay_key = if location.is_cart() { CARTS.to_owned() } else { score_key.clone() };
        let overlay = self.overlay(&overlay_key, &mut disk);
        let machine = Setup {
            disk,
            overlay,
            best_score,
            map: self.map.clone(),
            seed: Some(RandomState::new().hash_one(())),
            interrupt: Arc::clone(&self.interrupt),
        }
        .boot();
        self.drive = Some(Drive {
            location,
            score_key,
            overlay_key,
            machine,
            unsaved: Changes::new(),
            saved_score: best_score,
            has_failed_to_save: false,
        });
    }

    /// Finds what the disk's saves are under. Failing that, it is the disk's path.
    fn claim(&mut self, disk: &Disk) -> String {
        let identity = Some(disk).filter(|disk| !disk.location.is_cart()).and_then(Disk::identity);
        let claimed = identity.map(|identity| self.store.claim(identity)).transpose();
        let (key, notice) = self.or_warn(claimed).unwrap_or_else(|| (disk.location.key(), None));
        self.events.extend(notice.map(Event::Warning));
        key
    }

    /// Less whatever would hide an edit to the source.
    fn overlay(&mut self, key: &str, disk: &mut Disk) -> Overlay {
        let overlay = self.store.overlay(key);
        let overlay = self.or_warn(overlay);
        if key == CARTS || matches!(disk.location, Location::BuiltIn(_)) {
            return overlay;
        }
        // A lone file's disk has not read its modules yet.
        overlay.keys().for_each(|name| disk.summon(name));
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
        let keys = self.store.likely_keys(&records.recent_disks);
        let keys = self.or_warn(keys);
        self.menu.list(&records, &keys, last.as_ref());
        (self.menu.problem, self.is_touched) = (None, true);
    }

    pub fn restart(&mut self) {
        if let Some(drive) = &self.drive {
            self.insert(drive.location.clone());
        }
    }

    pub fn link(&mut self, map: MapLink) {
        if let Some(drive) = &mut self.drive {
            drive.machine.link(map.clone());
        }
        self.map = map;
    }

    pub fn input(&mut self, input: Input) {
        let Some(drive) = &mut self.drive else {
            self.is_touched = true;
            return self.menu.input(&input).into_iter().for_each(|location| self.insert(location));
        };
        let is_enter = matches!(input, Input::Key { character: '\r', is_down: true, .. });
        if is_enter && *drive.machine.state() != State::Running {
            return self.eject();
        }
        drive.machine.input(input);
    }

    pub fn release_keys(&mut self) {
        self.drive.iter_mut().for_each(|drive| drive.machine.release_keys());
    }

    /// How many steps will do nothing unless there is input; none if all will.
    pub fn idle_frames(&self) -> Option<u64> {
        let machine = &self.drive.as_ref()?.machine;
        Some(machine.idle_frames().min(FRAMES_PER_ROUND - 1 - machine.frame() % FRAMES_PER_ROUND))
    }

    pub fn step(&mut self) {
        let Some(drive) = &mut self.drive else { return };
        let machine = &mut drive.machine;
        let was_running = *machine.state() == State::Running;
        machine.step();
        for event in machine.take_events() {
            if let Event::Select(selection) = event {
                self.map.selection = selection;
                self.map.sector = selection.map_or(self.map.sector, |star| star.id.sector);
            }
            self.events.push(event);
        }
        let has_stopped = was_running && *machine.state() != State::Running;
        if machine.take_redrawn() || has_stopped {
            self.is_touched = true;
        }
        let is_blank = || machine.picture().pixels().all(|pixel| pixel.0[..3] == [0; 3]);
        match machine.state() {
            // With nothing to read there is no reason to stay, unless its author is at work on it.
            State::Ended
                if has_stopped && matches!(drive.location, Location::BuiltIn(_)) && is_blank() =>
            {
                self.eject();
            }
            _ if !machine.frame().is_multiple_of(FRAMES_PER_ROUND) => {}
            // An editor may take the file away for a moment as it saves.
            _ if machine.is_disk_stale() && drive.location.read().is_ok() => self.restart(),
            _ => self.save(),
        }
    }

    pub fn save(&mut self) {
        let Some(drive) = &mut self.drive else { return };
        let score = drive.machine.best_score();
        drive.unsaved.append(&mut drive.machine.take_changes());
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
        // It is tried again each round, but said only once.
        let result: anyhow::Result<()> = results.into_iter().collect();
        if !std::mem::replace(&mut drive.has_failed_to_save, result.is_err()) {
            self.or_warn(result);
        }
    }

    /// What happened since the last call, ending with the new picture if there is one.
    pub fn take_events(&mut self) -> Vec<Event> {
        // A game redraws its title screen in every frame, and the window need not.
        if let Some(sight) = std::mem::take(&mut self.is_touched).then(|| self.sight())
            && self.shown.as_ref() != Some(&sight)
        {
            self.events.push(Event::Show(sight.clone()));
            self.shown = Some(sight);
        }
        std::mem::take(&mut self.events)
    }

    fn sight(&self) -> Sight {
        let Some(Drive { machine, .. }) = &self.drive else {
            return Sight { picture: Arc::new(self.menu.screen().picture()), status: Status::Menu };
        };
        let status =
            if *machine.state() == State::Running { Status::Running } else { Status::Stopped };
        Sight { picture: Arc::new(machine.picture()), status: status(machine.title()) }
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
