//! The ship's life outside the cockpit: its launch, its saving and resuming, and its next jump.

use std::sync::Arc;

use super::chart::PlannedRoute;
use super::outbox::{Notice, Request};
use super::{CockpitAction, Control, State, date};
use crate::arcade::Command;
use crate::flight::{Flight, JUMP_RANGE_LY};
use crate::galaxy::{Place, Star};
use crate::logbook::SavedShip;
use crate::system::System;

/// Far enough to see the whole range of a jump.
const SHOWN_FROM_LY: f64 = 2.7 * JUMP_RANGE_LY;

impl State {
    /// Makes a ship at home if there is none yet. False if the galaxy has no stars.
    pub fn launch_ship(&mut self) -> bool {
        if self.ship.is_none() {
            let (galaxy, now) = (&self.world.galaxy, date::now(self.host.wall));
            self.ship = self.home_star().map(|star| Flight::maiden(galaxy, &star, now));
        }
        self.ship.is_some()
    }

    /// The host's answer to [`Request::Board`]. Another window may have flown the saved ship further.
    pub fn board(&mut self, saved: Option<&SavedShip>) {
        let is_later = |saved: &&SavedShip| {
            self.ship.as_ref().is_none_or(|flight| saved.ship.is_later_than(flight.ship()))
        };
        let star = self.ships_star();
        saved.filter(is_later).into_iter().for_each(|saved| self.resume_ship(saved));
        // A site is on a body of the system that the ship was thought to be in.
        let is_stale = |action: &CockpitAction| {
            matches!(action, CockpitAction::LandAt(..)) && self.ships_star() != star
        };
        let action = self.cockpit.on_boarding.filter(|action| !is_stale(action));
        self.cockpit.on_boarding = None;
        if self.secret_ship.is_some() {
            return self
                .outbox
                .decline("The ship can be boarded only with secrets shown.".to_owned());
        }
        self.launch_ship();
        let Some(flight) = &self.ship else {
            return self.outbox.decline("This galaxy has no star to start from.".to_owned());
        };
        let berth =
            action.filter(|it| *it == CockpitAction::Bring).and_then(|_| self.berth_in_view());
        self.cockpit.enter(flight);
        self.observer = None;
        if !self.terminal.is_forward() {
            // That wakes the terminal, whose screen is on the dashboard.
            self.outbox.requests.push(Request::Terminal(Command::Pause));
        }
        action.into_iter().for_each(|action| self.fly(action));
        berth.into_iter().for_each(|berth| self.bring_ship(berth));
    }

    /// The host's other answer.
    pub fn refuse_boarding(&mut self, reason: String) {
        self.cockpit.on_boarding = None;
        self.outbox.decline(reason);
    }

    pub fn resume_ship(&mut self, saved: &SavedShip) {
        let is_shown =
            |route: &&_| self.author.disclosure.secrets || !self.author.log.is_secret(route);
        if let Some(route) =
            saved.route.as_ref().filter(is_shown).filter(|_| self.chart().route.is_none())
        {
            self.navigator.chart.route = PlannedRoute::restore(&self.world.galaxy, route);
        }
        self.place_ship(saved);
    }

    /// After a change to the atlas. `saved` is the ship as it was before.
    pub(super) fn refit_ship(&mut self, saved: Option<SavedShip>) {
        let galaxy = &self.world.galaxy;
        let is_as_it_was = self.ship.as_ref().is_some_and(|flight| {
            let (system, names) = (&flight.space().system, |it: &System| {
                it.bodies.iter().map(|body| (body.name.clone(), body.seed)).collect::<Vec<_>>()
            });
            let is_same = |now: System| {
                now.hash_of_bodies() == system.hash_of_bodies() && names(&now) == names(system)
            };
            galaxy.star(system.star.id) == Ok(system.star)
                && is_same(System::of(galaxy, &system.star))
        });
        let Some(saved) = saved.or(self.secret_ship.take()).filter(|_| !is_as_it_was) else {
            return;
        };
        if self.cockpit.is_boarded() {
            self.fly(CockpitAction::Press(Control::Map));
        }
        self.place_ship(&saved);
    }

    fn place_ship(&mut self, saved: &SavedShip) {
        let galaxy = &Arc::clone(&self.world.galaxy);
        self.secret_ship = saved.is_hidden_in(galaxy, &self.author.log).then(|| saved.clone());
        if self.secret_ship.is_some() {
            self.ship = None;
            return;
        }
        self.ship = saved.resume(galaxy).or_else(|| saved.follow_body(galaxy)).or_else(|| {
            let (flight, text) = self.replace_ship(saved)?;
            self.outbox.notices.push(Notice::Failed(text));
            Some(flight)
        });
    }

    /// For a ship that cannot go on exactly where it was: its new flight, and what to tell the user.
    fn replace_ship(&self, saved: &SavedShip) -> Option<(Flight, String)> {
        let (galaxy, was_at) = (&self.world.galaxy, &saved.star.name);
        if let Some(flight) = saved.carry_over(galaxy) {
            let body = &flight.space().system.bodies[flight.ship().body()].name;
            let text =
                format!("More is now known of {was_at}, so the ship is placed anew at {body}.");
            return Some((flight, text));
        }
        let star = galaxy.star(saved.star.id).ok().or(self.home_star())?;
        let is_corrected = star.is_real() && !star.is_sol() && star.id.is_same_star(saved.star.id);
        let cause = if is_corrected { ", since more is now known of that star" } else { "" };
        let text = format!(
            "The ship's place at {was_at} is not as it was saved{cause}, so it starts again from an orbit at {}.",
            galaxy.name(&star)
        );
        Some((Flight::salvage(galaxy, &star, &saved.ship), text))
    }

    pub fn saved_ship(&self) -> Option<SavedShip> {
        let galaxy = &self.world.galaxy;
        let route = self.chart().route.as_ref().map(|planned| planned.saved(galaxy, ""));
        self.ship.as_ref().map(|flight| SavedShip::new(galaxy, flight, route))
    }

    pub fn ships_star(&self) -> Option<Star> {
        self.ship.as_ref().map(|flight| flight.space().system.star)
    }

    /// The selected star if it is in range, or else the next of the route, or else the selected one anyway.
    pub fn next_jump(&self) -> Option<Star> {
        let here = self.ships_star()?;
        let selected = self.map.selected().filter(|star| *star != here);
        let on_route = self.chart().route.as_ref().and_then(|planned| {
            let stars = &planned.route.stars;
            let next = stars.iter().rposition(|star| *star == here).map_or(0, |place| place + 1);
            stars.get(next).copied().filter(|star| star.distance_ly(&here) <= JUMP_RANGE_LY)
        });
        let is_stop = |star: &Star| {
            on_route.is_some()
                && self.chart().route.iter().any(|planned| planned.route.stars.contains(star))
        };
        selected
            .filter(|star| star.distance_ly(&here) <= JUMP_RANGE_LY && !is_stop(star))
            .or(on_route)
            .or(selected)
    }

    /// Turns the map to the ship's star, and its clock to the ship's date.
    pub(super) fn show_ship(&mut self) {
        let Some(flight) = &self.ship else { return };
        let (star, date) = (flight.space().system.star, flight.date());
        self.clock.date = if date < date::LATEST { date } else { date::LATEST };
        self.map.look_at(star, SHOWN_FROM_LY);
    }

    fn home_star(&self) -> Option<Star> {
        self.world.galaxy.star_at(Place::Sector(self.map.home))
    }
}
