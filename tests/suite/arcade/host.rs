//! The terminal on a host with no real files or clocks, as in a browser.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tauceti::arcade::{
    Command, Event, FileKind, FileSystem, Host, Interrupt, Location, Metadata, RealTime, Terminal,
};

use super::player::map_link;
use crate::support::program::Program;

/// 2001-09-09 01:46:40 UTC.
const UNIX_TIME: Duration = Duration::from_secs(1_000_000_000);

struct Imaginary {
    files: BTreeMap<PathBuf, &'static str>,
    uptime: Mutex<Duration>,
}

impl Host for Imaginary {
    fn uptime(&self) -> Duration {
        *self.uptime.lock().unwrap()
    }

    fn unix_time(&self) -> Duration {
        UNIX_TIME
    }

    fn utc_offset_s(&self) -> i32 {
        -2 * 3600
    }

    fn random_seed(&self) -> u64 {
        1
    }
}

impl FileSystem for Imaginary {
    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let bytes = self.files.get(path)?.len() as u64;
        Some(Metadata { kind: FileKind::File, bytes, modified_ns: Some(0), id: None })
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.read(path).map(|_| path.to_owned())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.files.get(path).ok_or(io::ErrorKind::NotFound)?.as_bytes().to_vec())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn walk(
        &self,
        _: &Path,
        _: usize,
        _: fn(&Path) -> bool,
    ) -> Box<dyn Iterator<Item = (PathBuf, FileKind)>> {
        unreachable!("a cart's folder is never walked")
    }

    fn png_size(&self, _: &Path) -> Option<(u32, u32)> {
        None
    }
}

#[test]
fn a_cart_takes_its_files_its_calendar_and_its_pace_from_the_host() {
    let files = [
        ("/imaginary/clock.p8", "pico-8 cartridge\nversion 41\n__lua__\n#include tick.lua\n"),
        (
            "/imaginary/TICK.lua",
            "printh(stat(82)..' '..stat(83)..' '..stat(92)..' '..stat(93))\nfunction _update60() printh('tick') end",
        ),
    ];
    let files = files.into_iter().map(|(path, text)| (path.into(), text)).collect();
    let host: &Imaginary = Box::leak(Box::new(Imaginary { files, uptime: Mutex::default() }));
    let folder = Program::new();
    let store = Box::new(super::terminal::logbook(&folder));
    let mut terminal = RealTime::new(Terminal::new(host, store, map_link(), Interrupt::default()));
    terminal.handle(Command::Insert(Location::find("/imaginary/clock.p8".as_ref(), host).unwrap()));
    assert_eq!(terminal.wake_time(), None, "it starts paused");
    terminal.handle(Command::Resume(map_link()));

    let mut printed_in = |milliseconds| -> String {
        *host.uptime.lock().unwrap() += Duration::from_millis(milliseconds);
        terminal.catch_up();
        let text = |event| if let Event::Print(text) = event { Some(text) } else { None };
        terminal.take_events().into_iter().filter_map(text).collect()
    };
    let first = printed_in(105);
    assert!(first.starts_with("9 1 8 23\n"), "{first}");
    assert_eq!(printed_in(0), "");
    assert_eq!(printed_in(200), "tick\n".repeat(12));
    // After a long stall it makes up only half a second.
    assert!((30..=31).contains(&printed_in(60_000).lines().count()));
}
