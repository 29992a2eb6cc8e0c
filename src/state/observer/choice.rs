//! Where to stand when the user has not said.

use super::Stand;
use crate::galaxy::{Galaxy, Place};
use crate::logbook::Named;
use crate::state::State;
use crate::state::map::Visit;
use crate::system::{Eclipse, EclipseKind, Site, System};
use crate::universe::Subject;

/// The Royal Observatory's: the user's own site until another is chosen.
const GREENWICH: Site = Site { latitude_deg: 51.478, longitude_deg: 0.0 };
/// Wide enough for the corona, and narrow enough to see the disc.
const ECLIPSE_FIELD_DEG: f64 = 5.0;

impl Stand {
    /// At its best place and moment, following what is eclipsed. None in a galaxy with no Earth.
    pub fn at_eclipse(galaxy: &Galaxy, eclipse: &Eclipse) -> Option<Self> {
        let system = System::of(galaxy, &galaxy.sol()?);
        let eclipsed = match eclipse.kind {
            EclipseKind::Solar => 0,
            EclipseKind::Lunar => system.find(galaxy, "Moon")?,
        };
        Some(Self {
            date: Some(eclipse.greatest),
            follows: Some(Named::in_system(&system, eclipsed)),
            fov_deg: Some(ECLIPSE_FIELD_DEG),
            ..Self::at(system.star, system.find(galaxy, "Earth")?, eclipse.site)
        })
    }
}

impl State {
    /// The one that was picked. Failing that, the user's own on the Earth, and elsewhere the one below the camera.
    pub fn likeliest_site(&self, visit: &Visit, body: usize) -> Site {
        let usual = match self.own_site {
            _ if !is_earth(visit.system(), body) => None,
            None => Some(GREENWICH),
            own => own,
        };
        let picked = visit.picked().filter(|&(on, _)| on == body).map(|(_, site)| site);
        picked.or(usual).unwrap_or_else(|| visit.site_below(body, &self.map.destination()))
    }

    /// The solid body that is selected or followed. Failing that it is the Earth, with the selection in
    /// view, or in another system its best world.
    pub fn likeliest_stand(&self) -> Option<Stand> {
        let galaxy = &self.world.galaxy;
        if let Some(visit) = self.map.system() {
            let is_solid = |&body: &usize| visit.system().bodies[body].is_landable();
            let chosen = visit.selected.into_iter().chain([visit.followed]).find(is_solid);
            let body = chosen.or_else(|| best_world(visit.system()))?;
            let follows = self.named_selection().filter(|_| visit.selected != Some(body));
            let site = self.likeliest_site(visit, body);
            return Some(Stand { follows, ..Stand::at(visit.star(), body, site) });
        }
        let home = || galaxy.star_at(Place::Sector(self.map.home));
        let star = galaxy.sol().or(self.map.selected()).or_else(home)?;
        let system = System::of(galaxy, &star);
        let site = self.own_site.filter(|_| star.is_sol()).unwrap_or(GREENWICH);
        let follows = self.named_selection().filter(|named| *named != Named::Star(star));
        Some(Stand { follows, ..Stand::at(star, best_world(&system)?, site) })
    }

    pub fn named_selection(&self) -> Option<Named> {
        self.named(self.map.selection()?)
    }

    pub fn named(&self, subject: Subject) -> Option<Named> {
        let galaxy = &self.world.galaxy;
        match subject {
            Subject::Star(id) => galaxy.star(id).ok().map(Named::Star),
            Subject::Body(body) => Some(Named::in_system(self.map.visit()?.system(), body)),
            Subject::DeepSky(id) => galaxy.deep_sky_object(id).cloned().map(Named::DeepSky),
        }
    }
}

pub fn is_earth(system: &System, body: usize) -> bool {
    system.star.is_sol() && system.bodies[body].real_name() == Some("Earth")
}

/// The Earth, or else a solid world in the habitable zone, or else the innermost.
fn best_world(system: &System) -> Option<usize> {
    let solid = (0..system.bodies.len()).filter(|&body| system.bodies[body].is_landable());
    solid.min_by_key(|&body| (!is_earth(system, body), !system.is_in_habitable_zone(body)))
}
