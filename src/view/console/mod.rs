//! The ship's terminal as an object in the scene: where it stands, and what the player does to it.
//! The computer inside runs elsewhere; commands go to it as requests, and its picture comes back.

mod keyboard;
mod pointer;
mod pose;

use std::collections::HashMap;

use glam::{DVec2, Quat};

use super::action::{ConsoleAction, MapAction};
use super::{Map, Request};
use crate::arcade::{Command, Sight, Status};
use crate::logbook::Preferences;
use crate::render::{Lens, Monitor};

const SLIDE_SECONDS: f64 = 0.4;
const STRAIGHTEN_RADIANS_PER_SECOND: f64 = 4.0;
/// Any further round, and the picture could not be read.
const MOST_ANGLE: f64 = 70_f64.to_radians();

#[derive(Default)]
pub struct Console {
    pub preferences: Preferences,
    is_forward: bool,
    /// From 0 out of sight to 1 in place.
    presence: f64,
    /// The camera's yaw and pitch from straight in front.
    angles: DVec2,
    is_straightening: bool,
    sight: Option<Sight>,
    /// The last frame, which is what the user is pointing at.
    last_drawn: Option<(Lens, Monitor)>,
    /// The button that went down on the picture, and is still down.
    touching: Option<u8>,
    /// By place, so that a key comes up with the code that it went down with.
    held_codes: HashMap<egui::Key, u8>,
    /// Scrolling that does not yet make a whole line.
    scrolled_lines: f32,
}

impl Console {
    /// Whether it has the keyboard and the pointer.
    pub fn is_forward(&self) -> bool {
        self.is_forward
    }

    pub fn is_changing(&self) -> bool {
        self.presence != f64::from(self.is_forward) || self.is_straightening
    }

    pub fn status(&self) -> &Status {
        self.sight.as_ref().map_or(&Status::Menu, |sight| &sight.status)
    }

    pub fn title(&self) -> Option<String> {
        self.is_forward.then(|| match self.status() {
            Status::Menu => "Terminal".to_owned(),
            Status::Running(disk) => format!("{disk} - Terminal"),
            Status::Stopped(disk) => format!("{disk} (stopped) - Terminal"),
        })
    }

    pub fn show(&mut self, sight: Sight) {
        self.sight = Some(sight);
    }

    /// Puts it in place at once, seen from a yaw and a pitch.
    pub fn place(&mut self, angles: DVec2) {
        (self.is_forward, self.presence, self.angles) = (true, 1.0, within_reach(angles));
    }

    pub(super) fn apply(&mut self, action: ConsoleAction, map: &mut Map) -> Option<Request> {
        match action {
            ConsoleAction::Open if !self.is_forward => {
                (self.is_forward, self.angles) = (true, DVec2::ZERO);
                return Some(Request::Terminal(Command::Resume(map.link())));
            }
            ConsoleAction::Close if self.is_forward => {
                (self.is_forward, self.touching) = (false, None);
                self.held_codes.clear();
                return Some(Request::Terminal(Command::Pause));
            }
            ConsoleAction::Open | ConsoleAction::Close => {}
            ConsoleAction::Circle(by) => {
                self.is_straightening = false;
                self.circle_to(self.angles + by, map);
            }
            ConsoleAction::Straighten => self.is_straightening = true,
            ConsoleAction::Prefer(preference) => {
                self.preferences.set(preference);
                return Some(Request::Save(preference));
            }
        }
        None
    }

    pub(super) fn advance(&mut self, seconds: f64, map: &mut Map) {
        let step = seconds / SLIDE_SECONDS;
        self.presence =
            (self.presence + if self.is_forward { step } else { -step }).clamp(0.0, 1.0);
        if self.is_straightening {
            let most = seconds * STRAIGHTEN_RADIANS_PER_SECOND;
            self.circle_to(self.angles.move_towards(DVec2::ZERO, most), map);
            self.is_straightening = self.angles != DVec2::ZERO;
        }
    }

    /// In a cabin with these axes it comes from its mount there, and elsewhere from below the view.
    pub(super) fn draw(&mut self, lens: &Lens, cabin: Option<Quat>) -> Option<Monitor> {
        let (presence, angles, crt) =
            (self.presence as f32, self.angles.as_vec2(), self.preferences.crt);
        let sight = self.sight.as_ref().filter(|_| presence > 0.0 || cabin.is_some());
        let monitor = sight.map(|sight| match cabin {
            Some(cabin) => pose::from_mount(
                lens,
                pose::monitor(lens, sight, 1.0, angles, crt),
                cabin,
                presence,
            ),
            None => pose::monitor(lens, sight, presence, angles, crt),
        });
        self.last_drawn = monitor.clone().map(|monitor| (*lens, monitor));
        monitor
    }

    /// The terminal stands still among the stars, so they turn with it.
    fn circle_to(&mut self, angles: DVec2, map: &mut Map) {
        let before = std::mem::replace(&mut self.angles, within_reach(angles));
        map.apply(MapAction::Turn(self.angles - before));
    }
}

fn within_reach(angles: DVec2) -> DVec2 {
    angles.clamp(DVec2::splat(-MOST_ANGLE), DVec2::splat(MOST_ANGLE))
}
