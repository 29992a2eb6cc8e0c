//! The ship as a way to see the galaxy: bringing it to the place in view, and the log of its discoveries.

use super::format::rounded;
use super::{Notice, Request, State, sun_setting_to};
use crate::galaxy::Place;
use crate::logbook::{Discovery, Edit, Feat, Record};
use crate::system::units::DAY_S;
use crate::system::{Site, System};
use crate::universe::Orrery;

/// Any higher over a site, and the ship is put in orbit.
const MOST_LANDED_HEIGHT_KM: f64 = 30.0;

/// Where the ship is to be brought.
pub(super) struct Berth {
    system: System,
    body: usize,
    /// With the way to face, and the sun's altitude in degrees.
    ground: Option<(Site, f64, f64)>,
}

impl State {
    /// The body that the map is at, or else the star that is selected or nearest to the view.
    pub(super) fn berth_in_view(&self) -> Option<Berth> {
        if let Some(visit) = self.map.system() {
            let observer =
                self.observer().filter(|it| it.stance().height_km < MOST_LANDED_HEIGHT_KM);
            let ground = observer.map(|observer| {
                let (orrery, stance) = (observer.orrery(), observer.stance());
                let sun = observer.bearing_of(orrery.position(orrery.sun_of(stance.body)));
                (stance.site, observer.bearing().x, sun.y.to_degrees())
            });
            let selected = visit.selected.filter(|_| self.observer().is_none());
            return Some(Berth {
                system: visit.system().clone(),
                body: selected.unwrap_or(visit.followed),
                ground,
            });
        }
        let galaxy = &self.world.galaxy;
        let [low_ly, high_ly] = self.world.bounds_ly();
        let focus_ly = self.map.destination().focus_ly.clamp(low_ly, high_ly);
        let star = self.map.selected().or_else(|| galaxy.star_nearest(focus_ly))?;
        Some(Berth { system: System::of(galaxy, &star), body: 0, ground: None })
    }

    /// The ship's clock cannot run back to the view's date, so on the ground it waits for the same light.
    pub(super) fn bring_ship(&mut self, Berth { system, body, ground }: Berth) {
        let name = self.names().body(&system, body).to_owned();
        let Some(flight) = &mut self.ship else { return };
        flight.bring_to(system, body);
        if let Some((site, heading, sun_deg)) = ground
            && flight
                .set_down(body, site.direction(flight.space().body(body)), 0.0, heading)
                .is_ok()
        {
            let then = sun_setting_to(
                &Orrery::new(flight.space().clone(), flight.date()),
                body,
                site,
                sun_deg,
            );
            flight.advance(
                (then.days_since_j2000() - flight.date().days_since_j2000()).max(0.0) * DAY_S,
            );
        }
        self.cockpit.arrive(ground.is_none().then_some(body));
        self.outbox.notices.push(Notice::Done(format!("The ship has been brought to {name}")));
        self.outbox.requests.push(Request::SaveShip);
    }

    /// Logs what the ship has just done, and adds any first or record to what the pilot is being told.
    pub(super) fn log_feats(&mut self) {
        for (feat, body) in std::mem::take(&mut self.cockpit.feats) {
            let Some(flight) = &self.ship else { return };
            let (system, galaxy) = (&flight.space().system, &self.world.galaxy);
            let home = galaxy.star_at(Place::Sector(self.map.home));
            let from_home_ly = home.map_or(0.0, |home| home.distance_ly(&system.star));
            let mut discovery = Discovery::new(feat, system, body, flight.date(), from_home_ly);
            self.names().body(system, body).clone_into(&mut discovery.name);
            if self.author.log.discoveries.iter().any(|old| old.repeats(&discovery)) {
                continue;
            }
            self.edit(Edit::Discover(discovery.clone()));
            self.suggest();
            let honours = self.honours(&discovery);
            match self.outbox.notices.last_mut() {
                _ if honours.is_empty() => {}
                Some(Notice::Done(text)) => *text = format!("{text}\n{honours}"),
                _ => self.outbox.notices.push(Notice::Done(format!(
                    "{} {}\n{honours}",
                    feat.verb(),
                    discovery.name
                ))),
            }
        }
    }

    fn honours(&self, discovery: &Discovery) -> String {
        let log = &self.chart().log;
        let Some(place) = log.discoveries.iter().position(|it| it == discovery) else {
            return String::new();
        };
        let first = log.firsts()[place].then(|| format!("Your first {}.", discovery.kind));
        // The first to compete holds every record, and has broken none.
        let is_broken = |record: &Record| {
            record.holder(&log.discoveries) == Some(place)
                && record.holder(&log.discoveries[..place]).is_some()
        };
        let records = Record::ALL.into_iter().filter(is_broken).map(|record| {
            let (figure, unit) = record.figure(discovery);
            format!("A record: {}, {} {unit}.", record.title().to_lowercase(), rounded(figure))
        });
        let first = first.filter(|_| discovery.feat != Feat::Docked);
        first.into_iter().chain(records).collect::<Vec<_>>().join(" ")
    }
}
