//! Where to go: the best sights, the wonders near the view and near the ship, and a surprise.

mod framing;
mod list;

use std::collections::HashSet;
use std::sync::Arc;

use glam::DVec3;
pub use list::{Sight, built_in_tours, with_article};
use rand_pcg::Pcg32;

use super::{MapAction, Notice, State};
use crate::galaxy::random::unit;
use crate::galaxy::{Ball, MAX_RADIUS_LY, Star};
use crate::logbook::Feat;
use crate::system::{System, Wonder};
use crate::tasks::Task;

/// A search reaches as far as this many. Only the rarest kinds go so far, and those can skip nearly all of them.
const MOST_SEARCHED_STARS: f64 = 2e7;
/// A few tanks of fuel.
const REACH_LY: f64 = 100.0;
/// A random place may have no stars, or no wonder that is new.
const SURPRISE_TRIES: u8 = 12;
/// Of each kind, among which the pilot may have seen the nearest already.
const CANDIDATES_FOR_PILOT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SightsAction {
    /// Of the best sights.
    List,
    /// Looks for the wonders nearest to the view.
    Survey,
    /// Goes to a sight that has not been shown yet.
    Surprise,
    EndWelcome,
}

/// What the cockpit suggests.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub wonder: Wonder,
    pub star: Star,
    pub body: usize,
    pub name: String,
}

#[derive(Default)]
pub struct Sights {
    /// Whether the window is open for the first time, and has yet to be shown round.
    pub is_welcoming: bool,
    pub best: Arc<[Sight]>,
    pub nearest: Arc<[Sight]>,
    pub suggestion: Option<Suggestion>,
    near_view: Survey,
    near_ship: Survey,
    for_surprise: Survey,
    tries_left: u8,
    /// The stars that were last found near the ship.
    in_reach: Vec<Star>,
    /// By name.
    shown: HashSet<String>,
    surprises: u64,
}

/// A search for wonders, and the point that it is round.
#[derive(Default)]
struct Survey {
    centre_ly: Option<DVec3>,
    task: Option<Task<Vec<Star>>>,
}

impl Survey {
    fn take(&mut self) -> Option<(Vec<Star>, DVec3)> {
        Task::take(&mut self.task).zip(self.centre_ly)
    }
}

impl Sights {
    pub fn is_busy(&self) -> bool {
        [&self.near_view, &self.near_ship, &self.for_surprise].iter().any(|it| it.task.is_some())
    }

    pub fn is_surveying(&self) -> bool {
        self.near_view.task.is_some()
    }

    /// After the atlas has changed, or how much of it is shown.
    pub(super) fn forget(&mut self) {
        let Self { is_welcoming, surprises, .. } = *self;
        *self = Self {
            is_welcoming,
            surprises,
            shown: std::mem::take(&mut self.shown),
            ..Self::default()
        };
    }
}

impl State {
    /// Whether the wonders that are listed, or being looked for, are not those of this view.
    pub fn are_sights_stale(&self) -> bool {
        let slack_ly = (0.25 * self.map.destination().distance_ly).max(0.5);
        let centre_ly = self.sights.near_view.centre_ly;
        centre_ly.is_none_or(|old_ly| old_ly.distance(self.map.destination().focus_ly) > slack_ly)
    }

    /// Where the wonders nearest to a point are looked for.
    pub fn ball_for_wonders(&self, centre_ly: DVec3) -> Ball {
        let [low_ly, high_ly] = self.world.bounds_ly();
        let inside_ly = centre_ly.clamp(low_ly, high_ly);
        let around = self.world.density.around(&self.world.galaxy, inside_ly);
        let radius_ly = around.radius_holding(MOST_SEARCHED_STARS).unwrap_or(MAX_RADIUS_LY);
        Ball { centre_ly: inside_ly, radius_ly: radius_ly.min(MAX_RADIUS_LY) }
    }

    pub fn sightsee(&mut self, action: SightsAction) {
        if self.sights.best.is_empty() && action != SightsAction::EndWelcome {
            self.sights.best = self.best_sights().into();
        }
        self.sights.is_welcoming = false;
        match action {
            SightsAction::Survey => {
                self.sights.near_view = self.survey(self.map.destination().focus_ly);
            }
            SightsAction::Surprise if self.surprise_with(&Arc::clone(&self.sights.best)) => {}
            SightsAction::Surprise => {
                self.sights.tries_left = SURPRISE_TRIES;
                self.survey_anywhere();
            }
            SightsAction::List | SightsAction::EndWelcome => {}
        }
    }

    pub(super) fn advance_sights(&mut self) {
        if let Some((stars, centre_ly)) = self.sights.near_view.take() {
            self.sights.nearest = self.wonders_among(&stars, centre_ly).into();
        }
        if let Some((stars, _)) = self.sights.for_surprise.take() {
            let wonders = self.wonders_among(&stars, self.map.destination().focus_ly);
            match (self.surprise_with(&wonders), self.sights.tries_left) {
                (true, _) => {}
                (false, 0) => {
                    // A small galaxy runs out of them.
                    self.sights.shown.clear();
                    self.surprise_with(&[&wonders, &*self.sights.best].concat());
                }
                (false, _) => self.survey_anywhere(),
            }
        }
        let Some(flight) = self.ship.as_ref().filter(|_| self.cockpit.is_boarded()) else { return };
        let Star { id, position_ly: centre_ly, .. } = flight.space().system.star;
        let has_left_home = flight.ship().visited.iter().any(|star| !star.is_same_star(id));
        if has_left_home && self.sights.near_ship.centre_ly != Some(centre_ly) {
            let ball = self.ball_for_wonders(centre_ly);
            let ball = Ball { radius_ly: ball.radius_ly.min(REACH_LY), ..ball };
            let task = self.host.worker.wonders(&self.world, ball, CANDIDATES_FOR_PILOT);
            self.sights.near_ship = Survey { centre_ly: Some(centre_ly), task: Some(task) };
            self.sights.suggestion = None;
        }
        if let Some((stars, _)) = self.sights.near_ship.take() {
            self.sights.in_reach = stars;
            self.suggest();
        }
    }

    /// The nearest wonder in reach that the pilot has neither orbited nor landed on. A kind that is new to them
    /// comes first.
    pub(super) fn suggest(&mut self) {
        let (Some(here), galaxy) = (self.ships_star(), &self.world.galaxy) else { return };
        let mut seen_kinds = Vec::new();
        let mut unseen = Vec::new();
        for star in &self.sights.in_reach {
            let system = System::of(galaxy, star);
            let seen = self.chart().log.discoveries.iter();
            let seen = seen.filter(|it| it.feat != Feat::Reached && it.star.is_same_star(star.id));
            let seen: Vec<usize> = seen.filter_map(|it| it.body_in(&system)).collect();
            for (wonder, body) in
                Wonder::ALL.into_iter().filter_map(|it| Some((it, it.body_in(&system)?)))
            {
                let name = self.names().body(&system, body).to_owned();
                match seen.contains(&body) {
                    true => seen_kinds.push(wonder),
                    false => unseen.push(Suggestion { wonder, star: *star, body, name }),
                }
            }
        }
        // Home is no discovery.
        unseen.retain(|it| !it.star.is_sol());
        let rank = |it: &Suggestion| {
            (it.star != here, seen_kinds.contains(&it.wonder), it.star.distance_ly(&here).to_bits())
        };
        self.sights.suggestion = unseen.into_iter().min_by_key(rank);
    }

    fn survey(&self, centre_ly: DVec3) -> Survey {
        let task = self.host.worker.wonders(&self.world, self.ball_for_wonders(centre_ly), 1);
        Survey { centre_ly: Some(centre_ly), task: Some(task) }
    }

    fn survey_anywhere(&mut self) {
        let mut dice = self.dice();
        let [x, z] =
            self.world.galaxy.extent_ly().map(|side| side * (0.15 + 0.7 * unit(&mut dice)));
        self.sights.for_surprise = self.survey(DVec3::new(x, 0.0, z));
        self.sights.tries_left -= 1;
    }

    /// False if all of them have been shown.
    fn surprise_with(&mut self, sights: &[Sight]) -> bool {
        let here = self.viewpoint();
        let is_new =
            |sight: &&Sight| !self.sights.shown.contains(&sight.name) && sight.view != here;
        let new: Vec<&Sight> = sights.iter().filter(is_new).collect();
        let Some(&sight) = new.get((unit(&mut self.dice()) * new.len() as f64) as usize) else {
            return false;
        };
        self.sights.shown.insert(sight.name.clone());
        self.apply(MapAction::Show(sight.view.clone()));
        self.outbox.notices.push(Notice::Done(format!("{}\n{}", sight.name, sight.caption)));
        true
    }

    fn dice(&mut self) -> Pcg32 {
        self.sights.surprises += 1;
        Pcg32::new((self.host.wall.time)().as_microsecond() as u64, self.sights.surprises)
    }
}
