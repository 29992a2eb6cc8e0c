//! The console's hardware. Nearly all its state is in its memory, where a cart can reach it too.

pub mod audio;
pub mod controls;
pub mod display;
pub mod font;
pub mod memory;
pub mod menu;
pub mod pen;
mod print;
mod shapes;
pub mod sprites;

use std::collections::VecDeque;
use std::rc::Rc;

use audio::Audio;
use controls::Controls;
use display::Snapshot;
use memory::Memory;
use menu::PauseMenu;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::at;
use super::file::{Cart, Rom};
use super::lua::{Hardware, Value};
use super::storage::Storage;
use crate::arcade::computer::FRAME_RATE;

const CART_DATA_BYTES: usize = 256;
/// One `print` can queue any number of flips, and each holds a copy of the screen.
const MOST_WAITING_FLIPS: usize = 256;

/// A cart to start, and what it is told.
#[derive(Clone)]
pub struct Launch {
    pub cart: Rc<Cart>,
    pub parameter: Vec<u8>,
    /// The cart to go back to, and what the pause menu calls that.
    pub back: Option<(Vec<u8>, Rc<Cart>)>,
}

pub enum Request {
    Start(Launch),
    Stop,
}

/// A picture, and for how many of the terminal's frames it stays.
pub struct Flip {
    pub frame: Snapshot,
    pub ticks: u32,
}

pub struct Console {
    pub memory: Memory,
    pub rom: Rom,
    pub launch: Launch,
    pub storage: Storage,
    pub audio: Audio,
    pub controls: Controls,
    pub menu: PauseMenu,
    /// The boot code's function that calls a chosen item's callback. The boot code keeps it alive.
    pub menu_handler: Value,
    pub flips: VecDeque<Flip>,
    pub request: Option<Request>,
    /// What `printh` wrote.
    pub output: String,
    /// Where `cartdata` is kept, once it is open.
    pub data_key: Option<String>,
    pub frame_rate: u32,
    /// The cart's clock, in the terminal's frames. It moves at a flip.
    pub ticks: u64,
    /// The fuel that the frame began with, for `stat(1)`.
    pub fuel_at_flip: i64,
    /// Whether it has drawn or read a button since this was cleared.
    pub has_acted: bool,
    /// How often it has asked the time since this was cleared.
    pub clock_reads: u32,
    pub texture_bits: i32,
    /// A repeatable run's calendar stands still.
    pub is_repeatable: bool,
    /// Stands in for the console's entropy, so that a repeatable run repeats after `reset` too.
    seeds: Pcg32,
}

impl Console {
    pub fn new(launch: Launch, storage: Storage, is_repeatable: bool) -> Self {
        Self {
            memory: Memory::new(),
            rom: launch.cart.rom.clone(),
            launch,
            storage,
            audio: Audio::default(),
            controls: Controls::default(),
            menu: PauseMenu::default(),
            menu_handler: Value::NIL,
            flips: VecDeque::new(),
            request: None,
            output: String::new(),
            data_key: None,
            frame_rate: 30,
            ticks: 0,
            fuel_at_flip: 0,
            has_acted: false,
            clock_reads: 0,
            texture_bits: 13,
            is_repeatable,
            seeds: Pcg32::new(0, 0),
        }
    }

    /// User memory is not cleared, since carts use it to pass data to one another.
    pub fn start(&mut self, launch: Launch, seed: i32) {
        (_, self.rom) = self.storage.rom(&launch.cart);
        self.memory.set(0, &self.rom[..]);
        self.memory.bytes_mut(at::CART_DATA, (at::UPPER - at::CART_DATA).into()).fill(0);
        self.memory.reset(seed);
        self.seeds = Pcg32::new(seed as u64, 0);
        self.controls.ignore_held();
        (self.audio, self.menu, self.flips, self.data_key) = Default::default();
        self.menu.breadcrumb = launch.back.as_ref().map(|(label, _)| label.clone());
        (self.launch, self.frame_rate, self.ticks, self.texture_bits) = (launch, 30, 2, 13);
    }

    pub fn reset(&mut self) {
        self.memory.reset(self.seeds.next_u32() as i32);
    }

    /// Shows the screen for some of the cart's frames.
    pub fn flip(&mut self, frames: u32) {
        let ticks = frames * (FRAME_RATE / self.frame_rate);
        self.ticks += u64::from(ticks);
        if self.flips.len() >= MOST_WAITING_FLIPS {
            self.flips.pop_back();
        }
        self.flips.push_back(Flip { frame: Snapshot::of(&self.memory), ticks });
    }

    /// Whether anything was kept under that id.
    pub fn open_cart_data(&mut self, id: &str) -> Result<bool, String> {
        let key = format!("data/{id}");
        if self.data_key.as_ref() != Some(&key) {
            self.save_cart_data()?;
        }
        let key = self.data_key.insert(key);
        let kept = self.storage.get(key).and_then(|bytes| bytes.first_chunk());
        self.memory.set(at::CART_DATA, kept.unwrap_or(&[0; CART_DATA_BYTES]));
        Ok(kept.is_some())
    }

    pub fn save_cart_data(&mut self) -> Result<(), String> {
        let data = self.memory.bytes(at::CART_DATA, CART_DATA_BYTES);
        match &self.data_key {
            Some(key) if self.storage.get(key).is_some() || data != [0; CART_DATA_BYTES] => {
                self.storage.set(key, data)
            }
            _ => Ok(()),
        }
    }

    pub fn restart(&mut self) {
        self.request = Some(Request::Start(self.launch.clone()));
    }

    pub fn go_back(&mut self) {
        let launch = |(_, cart)| Request::Start(Launch { cart, parameter: Vec::new(), back: None });
        self.request = self.launch.back.clone().map(launch);
    }
}

impl Hardware for Console {
    #[inline]
    fn read_byte(&self, address: u16) -> u8 {
        self.memory.peek(address)
    }

    fn locate(&self, line: u32) -> String {
        self.launch.cart.locate(line)
    }
}
