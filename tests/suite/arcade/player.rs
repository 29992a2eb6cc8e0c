//! Plays a machine frame by frame.

use std::path::Path;

use tauceti::app::Desktop;
use tauceti::arcade::{
    Change, Computer, Event, Fault, Gesture, Input, Location, MapLink, SAMPLE_RATE, Setup, State,
    boot, keys,
};
use tauceti::galaxy::milky_way::SOL_SECTOR;

use crate::support::WORLD;
use crate::support::program::Program;

pub fn map_link() -> MapLink {
    MapLink { galaxy: WORLD.galaxy.clone(), sector: SOL_SECTOR, selection: None }
}

pub fn key(name: &str, is_down: bool) -> Input {
    let code = keys::code(name).unwrap();
    Input::Key { code, character: name.parse().unwrap_or(keys::fixed_character(code)), is_down }
}

pub struct Player {
    pub machine: Box<dyn Computer>,
    pub events: Vec<Event>,
}

impl Player {
    pub fn of(disk: impl AsRef<Path>) -> Self {
        let disk = Location::find(disk.as_ref(), &Desktop).unwrap().read(&Desktop).unwrap();
        Self { machine: boot(Setup::repeatable(disk, map_link())).unwrap(), events: Vec::new() }
    }

    pub fn of_code(code: impl AsRef<[u8]>) -> Self {
        let folder = Program::new();
        folder.write("autorun.lua", code);
        Self::of(folder.path(""))
    }

    #[track_caller]
    pub fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.step();
            assert!(!matches!(self.machine.state(), State::Failed(_)), "{}", self.machine.text());
        }
    }

    /// Returns how many frames it took.
    #[track_caller]
    pub fn run_until(&mut self, most_frames: u32, is_done: impl Fn(&Self) -> bool) -> u32 {
        for frames in 0..=most_frames {
            if is_done(self) {
                return frames;
            }
            self.run(1);
        }
        panic!("still waiting after {most_frames} frames:\n{}", self.machine.text());
    }

    #[track_caller]
    pub fn run_to_end(&mut self) {
        self.run_until(3000, |player| *player.machine.state() == State::Ended);
    }

    #[track_caller]
    pub fn run_to_fault(&mut self) -> Fault {
        for _ in 0..600 {
            self.step();
            if let State::Failed(fault) = self.machine.state() {
                return fault.clone();
            }
        }
        panic!("it did not fail:\n{}", self.machine.text());
    }

    pub fn tap(&mut self, name: &str) {
        self.machine.input(key(name, true));
        self.machine.input(key(name, false));
    }

    /// Counting from 1.
    pub fn touch(&mut self, column: usize, row: usize) {
        let point_px = (glam::vec2(column as f32, row as f32) - 0.5) * self.machine.cell_px();
        self.machine.input(Input::Pointer { gesture: Gesture::Touch { button: 0 }, point_px });
    }

    pub fn shows(&self, text: &str) -> bool {
        self.machine.text().contains(text)
    }

    pub fn written(&mut self, path: &str) -> Vec<u8> {
        match self.machine.take_changes().remove(path) {
            Some(Some(Change::File(bytes))) => bytes,
            other => panic!("{path} is {other:?}"),
        }
    }

    /// The pitch of each sound since the last call, in hertz, measured between its rising edges.
    pub fn take_pitches(&mut self) -> Vec<u32> {
        let pitch = |samples: &[f32]| {
            let rises: Vec<usize> = (1..samples.len())
                .filter(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0)
                .collect();
            let span = rises[rises.len() - 1] - rises[0];
            (((rises.len() - 1) * SAMPLE_RATE as usize) as f64 / span as f64).round() as u32
        };
        let sounds = self
            .events
            .drain(..)
            .filter_map(|event| if let Event::Sound(sound) = event { Some(sound) } else { None });
        sounds.map(|sound| pitch(&sound.0)).collect()
    }

    fn step(&mut self) {
        self.machine.step();
        self.events.extend(self.machine.take_events());
    }
}
