//! Where to look at a wonder from.

use std::sync::Arc;

use glam::DVec3;

use super::list::Sight;
use crate::galaxy::DeepSkyObject;
use crate::logbook::{Named, Viewpoint};
use crate::state::format::rounded;
use crate::state::{ClockAction, MapAction, OpticsAction, Stand, State};
use crate::system::{Date, Site, System, Wonder};

/// Of a setting sun and its companion, in degrees: low enough to redden, and above most hills.
const SUNS_ALTITUDES_DEG: [f64; 2] = [3.0, 6.5];
const SUNSET_FIELD_DEG: f64 = 34.0;
const SUNSET_HEIGHT_KM: f64 = 0.3;
const PHASES: u32 = 72;

/// Frames things with a map of its own, so that the user's stays where it is.
pub struct Framer(State);

impl Framer {
    pub fn new(state: &State) -> Self {
        Self(State::new(Arc::clone(&state.world), state.host.clone(), state.map.home))
    }

    pub fn whole_galaxy(&mut self) -> Vec<Sight> {
        self.0.apply(MapAction::ShowGalaxy);
        let (view, world) = (self.0.viewpoint(), &self.0.world);
        let (stars, width) = (about(world.density.total()), rounded(world.width_ly()));
        let sight = |name: &str, caption, view| Sight {
            name: name.to_owned(),
            caption,
            view,
            picture: None,
        };
        vec![
            sight(
                "The whole galaxy",
                format!("About {stars} stars, {width} ly across."),
                view.clone(),
            ),
            sight(
                "Edge on",
                "The same, from its own plane.".to_owned(),
                Viewpoint { pitch_deg: 2.0, ..view },
            ),
        ]
    }

    pub fn deep_sky(&mut self, object: &DeepSkyObject) -> Viewpoint {
        self.start_at(&Named::DeepSky(object.clone()));
        self.0.viewpoint()
    }

    pub fn wonder(&mut self, wonder: Wonder, system: &System, body: usize) -> Viewpoint {
        self.start_at(&Named::Star(system.star));
        let state = &mut self.0;
        state.map.enter_at(system.star, body, &mut state.clock);
        match wonder {
            Wonder::DoubleSunset => self.watch_sunset(system, body),
            Wonder::RingedEarthLike if system.bodies[body].rings.is_none() => {
                self.pose_before_planet(system, body)
            }
            _ => None,
        };
        self.0.viewpoint()
    }

    fn start_at(&mut self, named: &Named) {
        self.0.observer = None;
        self.0.adjust(OpticsAction::Reset);
        self.0.clock.apply(ClockAction::Set(Wonder::DATE));
        self.0.start_at(named);
    }

    fn watch_sunset(&mut self, system: &System, body: usize) -> Option<()> {
        let (second, date) = system.conjunction_of_suns(body)?;
        let suns = [0, second].map(|sun| direction(system, body, sun, date));
        let spin =
            system.bodies[body].orientation(date).inverse() * system.bodies[body].spin_per_s(date);
        let is_evening = |up: &DVec3| spin.cross(*up).dot(suns[0]) < 0.0;
        let up = zeniths(suns, SUNS_ALTITUDES_DEG)?.into_iter().max_by_key(is_evening)?;
        let stand = Stand { date: Some(date), ..Stand::at(system.star, body, Site::below(up)) };
        self.0.stand_at_once(stand, SUNSET_HEIGHT_KM);
        let observer = self.0.observer_mut()?;
        let ahead = observer.orrery().orientation(body) * (suns[0] + suns[1]);
        observer.face(observer.horizon().bearing(ahead));
        observer.optics.apply(OpticsAction::Field(Some(SUNSET_FIELD_DEG)));
        Some(())
    }

    /// A moon before its planet, when both are gibbous and the rings are at their most open.
    fn pose_before_planet(&mut self, system: &System, moon: usize) -> Option<()> {
        let State { map, clock, .. } = &mut self.0;
        let (planet, start) = (system.bodies[moon].parent?, clock.date);
        let month_s = system.bodies[moon].ellipse(start)?.period_s;
        let merit = |date: &Date| {
            let [to_planet, to_sun] =
                [planet, 0].map(|other| direction(system, moon, other, *date));
            let opening = direction(system, planet, moon, *date).z.abs();
            opening - (to_planet.dot(to_sun) + 0.6).abs()
        };
        let dates = (0..PHASES)
            .map(|step| start.plus_seconds(month_s * f64::from(step) / f64::from(PHASES)));
        clock.apply(ClockAction::Set(dates.max_by(|a, b| merit(a).total_cmp(&merit(b)))?));
        map.frame_before(planet, clock.date);
        Some(())
    }
}

/// From one body to another, along the first's own axes.
fn direction(system: &System, from: usize, to: usize, date: Date) -> DVec3 {
    let way_km = system.position_km(to, date) - system.position_km(from, date);
    system.bodies[from].orientation(date).inverse() * way_km.normalize()
}

/// The two zeniths from which two directions have these altitudes. None if they are too close for that.
fn zeniths([a, b]: [DVec3; 2], altitudes_deg: [f64; 2]) -> Option<[DVec3; 2]> {
    let ([sin_a, sin_b], cosine) = (altitudes_deg.map(|it| it.to_radians().sin()), a.dot(b));
    let in_plane =
        (a * (sin_a - cosine * sin_b) + b * (sin_b - cosine * sin_a)) / (1.0 - cosine * cosine);
    let across = a.cross(b).normalize() * (1.0 - in_plane.length_squared()).sqrt();
    across.is_finite().then_some([in_plane + across, in_plane - across])
}

/// "303", "2.37 billion".
fn about(count: f64) -> String {
    let unit = [(" trillion", 1e12), (" billion", 1e9), (" million", 1e6)]
        .into_iter()
        .find(|it| count >= it.1);
    unit.map_or_else(|| rounded(count.round()), |(name, size)| rounded(count / size) + name)
}
