//! The wasm in an exported page: the carts' runtime, driven by `player.js`.
//!
//! The script writes a JSON [`Message`] where [`inbox`] says, and calls [`handle`]. That leaves a JSON
//! [`Reply`], which points into this module's memory for the picture and the sound.

#![expect(unsafe_code, reason = "the exports keep their names, and the module has no others")]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use tauceti::arcade::{
    Cartridge, Change, Computer, Disk, Event, FileKind, FileSystem, Gesture, Host, Input, Metadata,
    Picture, keys,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Message {
    Start {
        files: Vec<(String, String)>,
        saves: BTreeMap<String, Vec<u8>>,
        seed: u64,
    },
    Clock {
        unix_ms: u64,
        utc_offset_s: i32,
    },
    Step,
    Key {
        name: String,
        text: String,
        is_down: bool,
    },
    /// With `is_down` only if the button has changed.
    Pointer {
        x: f32,
        y: f32,
        button: u8,
        is_down: Option<bool>,
    },
    Scroll {
        lines: i8,
        x: f32,
        y: f32,
    },
    ReleaseKeys,
}

#[derive(Default, Serialize)]
struct Reply {
    /// If it has changed: the address of its RGBA bytes, its width and its height.
    picture: Option<[usize; 3]>,
    /// The address of this frame's samples, and their count.
    sound: Option<[usize; 2]>,
    saves: BTreeMap<String, Vec<u8>>,
    printed: String,
}

#[derive(Default)]
struct Player {
    mail: Vec<u8>,
    cartridge: Option<Cartridge>,
    picture: Picture,
    samples: Vec<f32>,
}

thread_local! {
    static PLAYER: RefCell<Player> = RefCell::default();
}

/// Makes room for a message, and gives its address. Called with a reply's length, it gives the reply's.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    PLAYER.with_borrow_mut(|player| {
        player.mail.resize(length, 0);
        player.mail.as_mut_ptr()
    })
}

/// Puts the reply in the message's place, and gives its length.
#[unsafe(no_mangle)]
pub extern "C" fn handle() -> usize {
    PLAYER.with_borrow_mut(|player| {
        let message = serde_json::from_slice(&player.mail).expect("the script wrote it");
        let reply = player.handle(message).unwrap_or_default();
        player.mail = serde_json::to_vec(&reply).expect("it is plain data");
        player.mail.len()
    })
}

impl Player {
    fn handle(&mut self, message: Message) -> Option<Reply> {
        match message {
            Message::Start { files, saves, seed } => {
                let files = files.into_iter().map(|(name, text)| (name, text.into_bytes()));
                let saves = saves.into_iter().map(|(key, bytes)| (key, Change::File(bytes)));
                let disk = Disk::of_carts(&PAGE, files.collect());
                self.cartridge = Some(Cartridge::new(disk, saves.collect(), None, Some(seed)));
            }
            Message::Clock { unix_ms, utc_offset_s } => {
                *PAGE.0.lock().ok()? = (Duration::from_millis(unix_ms), utc_offset_s);
            }
            Message::Step => return self.step(),
            Message::Key { name, text, is_down } => {
                let code = keys::code(&name)?;
                let character = text.parse().unwrap_or(keys::fixed_character(code));
                self.cartridge.as_mut()?.input(Input::Key { code, character, is_down });
            }
            Message::Pointer { x, y, button, is_down } => {
                let gesture = match is_down {
                    Some(true) => Gesture::Touch { button },
                    Some(false) => Gesture::Drop { button },
                    None => Gesture::Hover,
                };
                self.cartridge
                    .as_mut()?
                    .input(Input::Pointer { gesture, point_px: Vec2::new(x, y) });
            }
            Message::Scroll { lines, x, y } => {
                let (gesture, point_px) = (Gesture::Scroll { lines }, Vec2::new(x, y));
                self.cartridge.as_mut()?.input(Input::Pointer { gesture, point_px });
            }
            Message::ReleaseKeys => self.cartridge.as_mut()?.release_keys(),
        }
        None
    }

    fn step(&mut self) -> Option<Reply> {
        let (cartridge, mut reply) = (self.cartridge.as_mut()?, Reply::default());
        cartridge.step();
        for event in cartridge.take_events() {
            match event {
                Event::Stream(sound) => {
                    self.samples = sound.0;
                    reply.sound = Some([self.samples.as_ptr().addr(), self.samples.len()]);
                }
                Event::Print(text) | Event::Warning(text) => reply.printed += &text,
                _ => {}
            }
        }
        for (key, change) in cartridge.take_changes() {
            if let Some(Change::File(bytes)) = change {
                reply.saves.insert(key, bytes);
            }
        }
        if cartridge.take_redrawn() {
            self.picture = cartridge.picture();
            let (width, height) = self.picture.dimensions();
            reply.picture = Some([self.picture.as_ptr().addr(), width as usize, height as usize]);
        }
        Some(reply)
    }
}

/// A host with no files. It holds the time since 1970, and how far local time is ahead.
struct Page(Mutex<(Duration, i32)>);

static PAGE: Page = Page(Mutex::new((Duration::ZERO, 0)));

impl Host for Page {
    fn uptime(&self) -> Duration {
        self.unix_time()
    }

    fn unix_time(&self) -> Duration {
        self.0.lock().map_or(Duration::ZERO, |clock| clock.0)
    }

    fn utc_offset_s(&self) -> i32 {
        self.0.lock().map_or(0, |clock| clock.1)
    }

    fn random_seed(&self) -> u64 {
        self.unix_time().as_millis() as u64
    }
}

impl FileSystem for Page {
    fn metadata(&self, _: &Path) -> Option<Metadata> {
        None
    }

    fn canonicalize(&self, _: &Path) -> io::Result<PathBuf> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn walk<'a>(
        &'a self,
        _: &'a Path,
        _: usize,
        _: fn(&Path) -> bool,
    ) -> Box<dyn Iterator<Item = (PathBuf, FileKind)> + 'a> {
        Box::new(std::iter::empty())
    }

    fn png_size(&self, _: &Path) -> Option<(u32, u32)> {
        None
    }
}
