//! The ship, as the map keeps and shows it.

use std::sync::Arc;

use glam::DVec3;

use super::detail::Detail;
use super::{Map, glow, palette, sky, stars};
use crate::flight::{Flight, JUMP_RANGE_LY};
use crate::galaxy::{Place, Star};
use crate::logbook::SavedShip;
use crate::render::{DrawList, Label, Sprite, SpriteShape};
use crate::system::units::LY_KM;
use crate::view::camera::View;
use crate::view::navigator::Plot;
use crate::view::{Notice, date};

impl Map {
    /// Makes a ship at home if there is none yet. False if the galaxy has no stars.
    pub fn launch_ship(&mut self) -> bool {
        if self.ship.is_none() {
            let galaxy = &self.world.galaxy;
            self.ship = self.home_star().map(|star| Flight::maiden(galaxy, &star, date::now()));
        }
        self.ship.is_some()
    }

    /// From the logbook.
    pub fn load_ship(&mut self) {
        match self.world.book.ship() {
            Ok(saved) => saved.into_iter().for_each(|saved| self.take_up(&saved)),
            Err(error) => self.notices.push(Notice::from(error)),
        }
    }

    /// In case another window has flown it meanwhile.
    pub(in crate::view) fn catch_up_with_ship(&mut self) {
        let is_later = |saved: &SavedShip| {
            self.ship.as_ref().is_none_or(|flight| saved.ship.is_later_than(flight.ship()))
        };
        // A file that cannot be read was reported as the galaxy opened.
        if let Some(saved) = self.world.book.ship().ok().flatten().filter(is_later) {
            self.take_up(&saved);
        }
    }

    fn take_up(&mut self, saved: &SavedShip) {
        let galaxy = &Arc::clone(&self.world.galaxy);
        if self.chart().plot.is_none() {
            self.navigator.chart.plot =
                saved.route.as_ref().and_then(|route| Plot::restore(galaxy, route));
        }
        let resumed = Flight::resume(galaxy, saved.ship.clone())
            .ok()
            .filter(|_| !saved.star.has_changed(galaxy));
        self.ship = resumed.or_else(|| {
            let star = galaxy.star(saved.star.id).ok().or(self.home_star())?;
            let text = format!("The ship's place at {} is not as it was saved, so it starts again from an orbit at {}.", saved.star.name, galaxy.name(&star));
            self.notices.push(Notice::Failed(text));
            Some(Flight::salvage(galaxy, &star, &saved.ship))
        });
    }

    pub fn saved_ship(&self) -> Option<SavedShip> {
        let galaxy = &self.world.galaxy;
        let route = self.chart().plot.as_ref().map(|plot| plot.saved(galaxy, ""));
        self.ship.as_ref().map(|flight| SavedShip::new(galaxy, flight, route))
    }

    pub fn ships_star(&self) -> Option<Star> {
        self.ship.as_ref().map(|flight| flight.space().system.star)
    }

    /// The selected star if it is in range, or else the next of the route, or else the selected one anyway.
    pub fn next_jump(&self) -> Option<Star> {
        let here = self.ships_star()?;
        let selected = self.selected.filter(|star| *star != here);
        let on_route = self.chart().plot.as_ref().and_then(|plot| {
            let stars = &plot.route.stars;
            let next = stars.iter().rposition(|star| *star == here).map_or(0, |place| place + 1);
            stars.get(next).copied().filter(|star| star.distance_ly(&here) <= JUMP_RANGE_LY)
        });
        let is_stop = |star: &Star| {
            on_route.is_some()
                && self.chart().plot.iter().any(|plot| plot.route.stars.contains(star))
        };
        selected
            .filter(|star| star.distance_ly(&here) <= JUMP_RANGE_LY && !is_stop(star))
            .or(on_route)
            .or(selected)
    }

    /// Looks at the ship's star from far enough to see its range, with the ship's date as the preview's.
    pub(in crate::view) fn show_ship(&mut self) {
        let Some(flight) = &self.ship else { return };
        let (star, date) = (flight.space().system.star, flight.date());
        self.clock.date = if date < date::LATEST { date } else { date::LATEST };
        self.leave_system();
        let camera = super::framing::opening(&self.world, Place::Star(star));
        self.set_camera(crate::view::Camera { distance_ly: 2.7 * JUMP_RANGE_LY, ..camera });
    }

    /// The stars, the glow and any constellations alone, from anywhere.
    pub(in crate::view) fn draw_sky(&mut self, view: &View) -> DrawList {
        let detail = Detail::new(&self.world, view.camera, self.quality);
        self.starfield.request(&detail);
        self.shown = stars::in_view(&self.starfield, &[], view, &detail);
        (self.last_view, self.far_stars_drawn) = (Some(*view), 0);
        let mut list = DrawList::new(view.lens);
        list.glow = Some(glow::glow(&self.world, view, &detail));
        stars::draw(&self.shown, view, &detail, 0.0, &mut list);
        if self.shows_constellations {
            sky::draw_constellations(&self.world.constellations, view, 1.0, &mut list.lines);
        }
        list
    }

    /// The stars of the last sky that are named along with the constellations, the brightest first.
    pub(in crate::view) fn named_in_sky(&self) -> Vec<Star> {
        let is_named = |shown: &&stars::ShownStar| {
            self.shows_constellations
                && shown.stands_out()
                && Some(shown.mapped.star) != self.ships_star()
        };
        let mut named: Vec<_> = self.shown.iter().filter(is_named).collect();
        named.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        named.into_iter().map(|shown| shown.mapped.star).collect()
    }

    /// Inside its own system, the ship is marked where it was left.
    pub(super) fn draw_ship_in_system(&self, view: &View, list: &mut DrawList) {
        let Some((flight, orrery)) = self.ship.as_ref().zip(self.system()) else { return };
        let pose = flight.pose();
        if flight.space().system.star != orrery.system.star {
            return;
        }
        let from_body_ly: DVec3 = orrery.system.to_galaxy * pose.state.position_km / LY_KM;
        let position = (orrery.eye_to_body_ly(view, pose.body) + from_body_ly).as_vec3();
        let Some(point_pt) = view.lens.project(position) else { return };
        list.sprites.push(Sprite {
            position,
            radius_pt: 5.0,
            colour: palette::SHIP,
            shape: SpriteShape::Ring,
        });
        list.labels.push(Label {
            text: "Your ship".into(),
            top_left_pt: point_pt + glam::Vec2::new(-26.0, 8.0),
            colour: palette::SHIP,
        });
    }

    fn home_star(&self) -> Option<Star> {
        self.world.galaxy.star_at(Place::Sector(self.home))
    }
}
