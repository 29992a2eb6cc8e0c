//! A real star's system. Every measured figure is kept, and the rest is estimated to suit.
//!
//! A star with no known planet gets invented ones. One with any gets none, and nor do its companions.

use std::f64::consts::TAU;

use glam::{DMat3, DQuat, DVec3};

use super::planets::{self, Planet, SNOW_LINE_AU};
use super::{Host, Key, belts, companions, lettered, moons, random_frame, star_body};
use crate::galaxy::random::{Property, star_key};
use crate::galaxy::{
    EQUATORIAL_TO_GALAXY, Kind, Observed, ObservedOrbit, ObservedPlanet, Physique, SOL_LY, Star,
};
use crate::system::orbit::{self, MeanElements, Motion, turned};
use crate::system::units::{AU_KM, DAY_S, EARTH_KG, EARTH_KM};
use crate::system::{Body, Date, Orbit, System, habitable_zone_km};

/// A pair is on average this much farther apart than it appears.
const FORESHORTENING: f64 = 1.26;
/// A pair that no telescope has split is closer than half an arc second, which is this many AU a light year.
const UNRESOLVED_AU_PER_LY: f64 = 0.15;
const WIDEST_UNRESOLVED_AU: f64 = 100.0;
/// An orbit is stable when the next one out is this many times as large.
const HIERARCHY: f64 = 8.0;
/// A measured axis that is further than this from the one that the period implies is not believed.
const MOST_AXIS_MISMATCH: f64 = 0.25;
/// For a planet with no orbit, or with neither mass nor radius: typical of those that microlensing finds.
const TYPICAL_AXIS_AU: f64 = 2.5;
const TYPICAL_MASS_EARTHS: f64 = 50.0;

pub(in crate::system) fn system(seed: u64, star: &Star, name: String, seen: &Observed) -> System {
    let key = Key(star_key(seed, star.id));
    let frame = Frame::of(star, key, seen);
    let (mut hosts, mut stars) = (Vec::new(), Vec::new());
    let mut add_star = |name, key, kind, physique: Physique, abs_mag| {
        hosts.push(Host::new(key, kind, &physique));
        stars.push(star_body(name, key, kind, &physique, abs_mag, true));
    };
    add_star(name, key, star.kind, star.physique(), star.abs_mag());
    for (place, companion) in seen.companions.iter().enumerate() {
        let (evidence, key) = (companion.evidence, key.child(Property::Companions, place));
        let abs_mag = (evidence.kind() != Kind::BlackHole).then(|| evidence.magnitude() as f32);
        add_star(companion.name.clone(), key, evidence.kind(), evidence.physique(), abs_mag);
    }
    for place in 1..stars.len() {
        let orbit = companions_orbit(star, seen, &stars, place, hosts[place].key, &frame);
        (stars[place].parent, stars[place].orbit) =
            (Some(seen.companions[place - 1].parent), orbit);
    }
    for place in 0..hosts.len() {
        hosts[place].companions_light = light_of_others(seen, &stars, &hosts, place);
    }

    let beside_primary = stars.iter().filter(|star| star.parent == Some(0));
    let room_km = beside_primary
        .map(|star| companions::room_for_planets_km(&hosts[0], std::slice::from_ref(star)))
        .fold(f64::INFINITY, f64::min);
    let is_barren = matches!(star.kind, Kind::BrownDwarf | Kind::BlackHole);
    let (mut bodies, mut indices, mut belts) = (Vec::new(), Vec::new(), Vec::new());
    for (place, (body, host)) in stars.iter().zip(&hosts).enumerate() {
        let parent = bodies.len();
        indices.push(parent);
        bodies.push(Body { parent: body.parent.map(|parent| indices[parent]), ..body.clone() });
        let planets = match place == 0 && seen.planets.is_empty() && !is_barren {
            true => invented_planets(host, &stars, room_km),
            false => observed_planets(seen, place, host, &body.name, &frame),
        };
        let (planets, worlds): (Vec<Planet>, Vec<Body>) = planets.into_iter().unzip();
        for (planet, world) in planets.iter().zip(worlds) {
            let moons = moons::of(&world, bodies.len(), planet, host);
            bodies.push(Body { parent: Some(parent), ..world });
            bodies.extend(moons);
        }
        if place == 0 && star.kind != Kind::BlackHole {
            belts = belts::of(host, &body.name, &planets, room_km);
        }
    }
    System {
        star: *star,
        bodies,
        belts,
        habitable_zone_km: habitable_zone_km(hosts[0].luminosity_suns),
        to_galaxy: frame.to_galaxy,
    }
}

/// The system's plane is that of its first orbit whose tilt is known, so a transit is seen from Sol.
struct Frame {
    to_galaxy: DQuat,
    /// From axes with x north, y east and z towards Sol, to the system's.
    sky: DQuat,
    /// For an orbit whose own is unknown.
    node: f64,
}

impl Frame {
    fn of(star: &Star, key: Key, seen: &Observed) -> Self {
        let to_sol = (SOL_LY - star.position_ly).normalize();
        let east = to_sol.cross(EQUATORIAL_TO_GALAXY * DVec3::Z).normalize();
        let sky = DQuat::from_mat3(&DMat3::from_cols(east.cross(to_sol), east, to_sol)).normalize();
        let stars = seen.companions.iter().map(|companion| companion.orbit);
        let mut orbits = stars.chain(seen.planets.iter().map(|planet| planet.orbit));
        let tilted = orbits.find_map(|orbit| Some((orbit.inclination_deg?, orbit.node_deg)));
        let node = tilted.and_then(|(_, node_deg)| node_deg).map(f64::to_radians);
        let node = node.unwrap_or_else(|| key.rng(Property::Frame).angles().x);
        let to_galaxy = tilted.map_or_else(
            || random_frame(key),
            |(inclination_deg, _)| sky * turned(node, inclination_deg.to_radians(), 0.0),
        );
        Self { to_galaxy, sky: to_galaxy.inverse() * sky, node }
    }

    /// `shape` is the semi-major axis in km, the eccentricity, and the inclination if none was measured.
    fn orbit(&self, key: Key, seen: &ObservedOrbit, mass_kg: f64, shape: [f64; 3]) -> Orbit {
        let angles = key.rng(Property::Frame).angles();
        let mut mean = MeanElements::kepler(mass_kg, shape, angles, DQuat::IDENTITY);
        if let Some(period_days) = seen.period_days {
            (mean.period_s, mean.rates) = (period_days * DAY_S, DVec3::Z * TAU / period_days);
        }
        if let Some(inclination_deg) = seen.inclination_deg {
            (mean.inclination, mean.plane) = (inclination_deg.to_radians(), self.sky);
            mean.angles.x = seen.node_deg.map_or(self.node, f64::to_radians);
        }
        if let Some((periastron_deg, day)) = seen.periastron_deg.zip(seen.periastron_jd) {
            mean.angles.y = periastron_deg.to_radians();
            mean.angles.z = -mean.rates.z * Date::from_julian_day(day).days_since_j2000();
        }
        Orbit(Motion::Steady(mean))
    }
}

/// As measured, or else by Kepler's third law.
fn axis_km(seen: &ObservedOrbit, mass_kg: f64) -> Option<f64> {
    let implied_km = seen.period_days.map(|days| orbit::axis_km(days * DAY_S, mass_kg));
    let agrees = |km: &f64| implied_km.is_none_or(|it| (km / it - 1.0).abs() < MOST_AXIS_MISMATCH);
    seen.axis_au.map(|au| au * AU_KM).filter(agrees).or(implied_km)
}

/// `place` counts stars from the primary.
fn companions_orbit(
    primary: &Star,
    seen: &Observed,
    stars: &[Body],
    place: usize,
    key: Key,
    frame: &Frame,
) -> Option<Orbit> {
    let companion = &seen.companions[place - 1];
    let (body, parent) = (&stars[place], &stars[companion.parent]);
    let (mut rng, mass_kg) = (key.rng(Property::Companions), body.mass_kg + parent.mass_kg);
    let eccentricity = companion.orbit.eccentricity.unwrap_or(rng.uniform(0.1, 0.5));
    let inclination = rng.mostly_small(0.7);
    let axis_km = axis_km(&companion.orbit, mass_kg).unwrap_or_else(|| {
        let unresolved_au = || {
            let outer = seen.companions.iter().zip(1..).filter_map(|(other, place)| {
                let encloses = other.parent == companion.parent || place == companion.parent;
                other.separation_au.filter(|_| encloses)
            });
            let widest_au = (UNRESOLVED_AU_PER_LY * primary.position_ly.distance(SOL_LY))
                .min(outer.fold(WIDEST_UNRESOLVED_AU, |least, au| least.min(au / HIERARCHY)));
            rng.log_uniform(widest_au / 20.0, widest_au)
        };
        let apart_au = companion.separation_au;
        let planets = seen.planets.iter().filter(|it| [place, companion.parent].contains(&it.host));
        let inner_au = planets
            .filter_map(|planet| planet.orbit.axis_au)
            .filter(|&au| apart_au.is_none_or(|apart_au| au < apart_au))
            .fold(0.0, f64::max);
        let least_km =
            (0.5 * HIERARCHY * inner_au * AU_KM).max(6.0 * (body.radius_km + parent.radius_km));
        let axis_au = apart_au.map_or_else(unresolved_au, |au| au * FORESHORTENING);
        (axis_au * AU_KM).max(least_km / (1.0 - eccentricity))
    });
    Some(frame.orbit(key, &companion.orbit, mass_kg, [axis_km, eccentricity, inclination]))
}

/// What the other stars shed on one star's planets, as a share of what the Earth gets from the Sun.
fn light_of_others(seen: &Observed, stars: &[Body], hosts: &[Host], place: usize) -> f64 {
    let lineage = |star| std::iter::successors(Some(star), |&star: &usize| stars[star].parent);
    // A planet may orbit both stars of a close pair.
    let own = seen.planets.iter().filter(|planet| planet.host == place);
    let planets_au = own.filter_map(|planet| planet.orbit.axis_au).fold(0.0, f64::max);
    let light = |other: usize| {
        let is_between = |star: &usize| {
            lineage(place).any(|it| it == *star) != lineage(other).any(|it| it == *star)
        };
        let orbits =
            (0..stars.len()).filter(is_between).filter_map(|it| stars[it].ellipse(Date::J2000));
        let apart_au = orbits.map(|ellipse| ellipse.axis_km / AU_KM).fold(planets_au, f64::max);
        hosts[other].luminosity_suns / (apart_au * apart_au)
    };
    (0..stars.len()).filter(|&other| other != place).map(light).sum()
}

fn invented_planets(host: &Host, stars: &[Body], room_km: f64) -> Vec<(Planet, Body)> {
    // Companions and planets share the alphabet, so that names differ by more than letter case.
    let names = ('b'..='z').map(|letter| lettered(&stars[0].name, letter));
    let free = names.filter(|name| !stars.iter().any(|star| star.name.eq_ignore_ascii_case(name)));
    let with_body = |(planet, name): (Planet, String)| {
        let body = planet.body(host, name);
        (planet, body)
    };
    planets::invented(host, room_km).into_iter().zip(free).map(with_body).collect()
}

fn observed_planets(
    seen: &Observed,
    star: usize,
    host: &Host,
    hosts_name: &str,
    frame: &Frame,
) -> Vec<(Planet, Body)> {
    let mut rng = host.key.rng(Property::Planets);
    let planet = |(place, seen): (usize, &ObservedPlanet)| {
        let by_size = seen.radius_earths.map(mass_of_radius);
        let mass_earths = seen.mass_earths.or(by_size).unwrap_or(TYPICAL_MASS_EARTHS);
        let mass_kg = host.mass_kg() + mass_earths * EARTH_KG;
        let axis_km = axis_km(&seen.orbit, mass_kg).unwrap_or(TYPICAL_AXIS_AU * AU_KM);
        let grazing_km = 1.1 * (host.radius_km + seen.radius_earths.unwrap_or(12.0) * EARTH_KM);
        let eccentricity = seen.orbit.eccentricity.unwrap_or(rng.mostly_small(0.02));
        let planet = Planet {
            key: host.key.child(Property::Planets, place),
            mass_earths,
            radius_earths: seen.radius_earths,
            axis_km,
            eccentricity: eccentricity.min(1.0 - grazing_km / axis_km).max(0.0),
            inclination: rng.mostly_small(0.03),
            is_icy: axis_km > SNOW_LINE_AU * AU_KM * host.luminosity_suns.sqrt(),
            known_letter: None,
        };
        let shape = [axis_km, planet.eccentricity, planet.inclination];
        let orbit = Some(frame.orbit(planet.key, &seen.orbit, mass_kg, shape));
        let body = Body { orbit, is_real: true, ..planet.body(host, seen.name(hosts_name)) };
        (planet, body)
    };
    seen.planets.iter().filter(|planet| planet.host == star).enumerate().map(planet).collect()
}

/// In Earths. Rock up to the radius valley, then ever more gas. A giant's radius says nothing of its mass,
/// so the largest get about Jupiter's.
pub(super) fn mass_of_radius(radius_earths: f64) -> f64 {
    match radius_earths {
        ..1.23 => libm::pow(radius_earths, 3.58),
        ..10.0 => 1.47 * libm::pow(radius_earths, 1.7),
        _ => 300.0,
    }
}
