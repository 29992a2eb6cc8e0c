//! Where the map goes for anything that has a name.

use super::{Camera, Map};
use crate::galaxy::Constellation;
use crate::logbook::Named;
use crate::state::clock::Clock;
use crate::state::optics::OpticsAction;
use crate::system::{Date, Site};

/// The view's height, over a constellation's angular radius.
const FIELD_PER_RADIUS: f64 = 2.3;

impl Map {
    pub fn go_to_named(&mut self, named: &Named, clock: &mut Clock) {
        match named {
            Named::Star(_) | Named::Sector(_) => {
                self.mark(named.place());
                self.glide_to(named.place());
            }
            Named::System(star) => self.enter(*star, clock),
            Named::Body(body) => self.enter_at(body.star, body.index, clock),
            Named::Feature(body, feature) => {
                self.enter_at(body.star, body.index, clock);
                self.go_over(feature.site, clock.date);
            }
            Named::DeepSky(object) => self.go_to_deep_sky(object.id),
            Named::Constellation(constellation, _) => self.face(*constellation, clock),
        }
    }

    /// Glides to above a site on the body that is followed.
    pub fn go_over(&mut self, site: Site, date: Date) {
        self.visit.iter_mut().for_each(|visit| visit.picked = Some((visit.followed, site)));
        self.glide_in_system(date, |visit, from| visit.over(site, from));
    }

    /// Glides to where the body that is followed has its ringed planet behind it, in a field that fits both.
    pub(in crate::state) fn frame_before(&mut self, planet: usize, date: Date) {
        let mut fov_deg = None;
        self.glide_in_system(date, |visit, from| {
            let (camera, field) = visit.before(planet, from);
            fov_deg = Some(field.to_degrees());
            camera
        });
        self.optics.apply(OpticsAction::Field(fov_deg));
    }

    /// Goes above such a site at once, and keeps its distance.
    pub(in crate::state) fn hover_over(&mut self, site: Site) {
        let Some(visit) = &self.visit else { return };
        let from = Camera { tilt: visit.orrery.tilt(), ..self.camera() };
        self.set_camera(Camera { distance_ly: from.distance_ly, ..visit.over(site, from) });
    }

    /// The site below the camera, once that has come as near to a solid body as it can.
    pub(in crate::state) fn site_underfoot(&self) -> Option<Site> {
        let (visit, camera) = (self.visit.as_ref()?, self.camera());
        let is_nearest = !self.is_gliding() && camera.distance_ly < 1.02 * visit.nearest_ly();
        (is_nearest && visit.system().bodies[visit.followed].is_landable())
            .then(|| visit.site_below(visit.followed, &camera))
    }

    /// From the edge of the Solar System, with its lines drawn.
    fn face(&mut self, constellation: Constellation, clock: &mut Clock) {
        let galaxy = &self.world.galaxy;
        let Some((sol, figure)) = galaxy.sol().zip(galaxy.figure(constellation)) else { return };
        let visit = self.visit_to(sol, clock);
        (visit.followed, visit.selected) = (0, None);
        let direction = figure.direction_from(sol.position_ly);
        self.glide_in_system(clock.date, |visit, from| visit.facing(direction, from));
        self.options.shows_constellations = true;
        let field = FIELD_PER_RADIUS * figure.angular_radius();
        let is_wide = (field / 2.0).tan() > Camera::span_in_distances() / 2.0;
        self.optics.apply(OpticsAction::Field(is_wide.then(|| field.to_degrees())));
    }
}
