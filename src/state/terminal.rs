//! The ship's terminal as an object in the scene: where it stands, and what the player does to it.
//! The computer inside runs elsewhere; commands go to it as requests, and its picture comes back.

use glam::DVec2;

use super::outbox::{Outbox, Request};
use crate::arcade::{Command, MapLink, Sight, Status};
use crate::logbook::{Preference, Preferences};
use crate::universe::Tick;

const SLIDE_SECONDS: f64 = 0.4;
const STRAIGHTEN_RADIANS_PER_SECOND: f64 = 4.0;
/// Any further round, and the picture could not be read.
const MOST_ANGLE: f64 = 70_f64.to_radians();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerminalAction {
    Open,
    Close,
    /// Goes round the terminal: yaw and pitch, in radians.
    Circle(DVec2),
    /// Faces it squarely again.
    Straighten,
    Prefer(Preference),
}

#[derive(Default)]
pub struct TerminalView {
    pub preferences: Preferences,
    /// Its latest picture.
    pub sight: Option<Sight>,
    is_forward: bool,
    presence: f64,
    angles: DVec2,
    is_straightening: bool,
}

impl TerminalView {
    /// Whether it has the keyboard and the pointer.
    pub fn is_forward(&self) -> bool {
        self.is_forward
    }

    /// From 0 out of sight to 1 in place.
    pub fn presence(&self) -> f64 {
        self.presence
    }

    /// The camera's yaw and pitch from straight in front.
    pub fn angles(&self) -> DVec2 {
        self.angles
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

    /// Puts it in place at once, seen from a yaw and a pitch.
    pub fn place(&mut self, angles: DVec2) {
        (self.is_forward, self.presence, self.angles) = (true, 1.0, within_reach(angles));
    }

    /// Returns how far that turns the stars, among which the terminal stands still.
    pub(super) fn apply(
        &mut self,
        action: TerminalAction,
        link: MapLink,
        outbox: &mut Outbox,
    ) -> DVec2 {
        match action {
            TerminalAction::Open if !self.is_forward => {
                (self.is_forward, self.angles) = (true, DVec2::ZERO);
                outbox.requests.push(Request::Terminal(Command::Resume(link)));
            }
            TerminalAction::Close if self.is_forward => {
                self.is_forward = false;
                outbox.requests.push(Request::Terminal(Command::Pause));
            }
            TerminalAction::Open | TerminalAction::Close => {}
            TerminalAction::Circle(by) => {
                self.is_straightening = false;
                return self.circle_to(self.angles + by);
            }
            TerminalAction::Straighten => self.is_straightening = true,
            TerminalAction::Prefer(preference) => {
                self.preferences.set(preference);
                outbox.requests.push(Request::Save(preference));
            }
        }
        DVec2::ZERO
    }

    /// Returns how far straightening it turns the stars.
    pub(super) fn advance(&mut self, tick: &mut Tick) -> DVec2 {
        let step = tick.seconds / SLIDE_SECONDS;
        self.presence =
            (self.presence + if self.is_forward { step } else { -step }).clamp(0.0, 1.0);
        let most = f64::from(self.is_straightening) * tick.seconds * STRAIGHTEN_RADIANS_PER_SECOND;
        let turn = self.circle_to(self.angles.move_towards(DVec2::ZERO, most));
        self.is_straightening &= self.angles != DVec2::ZERO;
        tick.animate_if(self.presence != f64::from(self.is_forward) || self.is_straightening);
        turn
    }

    fn circle_to(&mut self, angles: DVec2) -> DVec2 {
        let before = std::mem::replace(&mut self.angles, within_reach(angles));
        self.angles - before
    }
}

fn within_reach(angles: DVec2) -> DVec2 {
    angles.clamp(DVec2::splat(-MOST_ANGLE), DVec2::splat(MOST_ANGLE))
}
