//! Every system but Sol's. `observed` makes a real star's.
//!
//! The functions named `known` are the rules by which release 0.1.0 filled in a real system. Only the
//! fingerprint and `editions` use them now, so they are frozen.

pub(super) mod authored;
mod belts;
mod companions;
mod moons;
pub(super) mod observed;
mod planets;
mod rng;
mod suited;
mod world;

use std::f64::consts::TAU;

use glam::DQuat;
pub(super) use planets::may_have_habitable_planet;
pub(super) use rng::Key;
pub use suited::light_for;
pub(super) use world::airless_temperature_k;

use super::orbit::{MeanElements, Motion, turned};
use super::units::{AU_KM, SUN_KG, SUN_KM};
use super::{Body, Nature, Orbit, Spin, System};
use crate::galaxy::random::{Property, star_key};
use crate::galaxy::{Kind, Physique, Profile};

/// A hotter star has no magnetic wind to slow its spin.
const UNBRAKED_ABOVE_K: f64 = 6500.0;

/// The properties of a star that shape its planets.
struct Host {
    key: Key,
    kind: Kind,
    mass_suns: f64,
    radius_km: f64,
    luminosity_suns: f64,
    /// What its companions shed on its planets, as a share of what the Earth gets.
    companions_light: f64,
}

impl Host {
    fn new(key: Key, kind: Kind, physique: &Physique) -> Self {
        Self {
            key,
            kind,
            mass_suns: physique.mass_suns,
            radius_km: physique.radius_suns * SUN_KM,
            luminosity_suns: physique.luminosity_suns(),
            companions_light: 0.0,
        }
    }

    /// All the stars' light at a distance, as a share of what the Earth gets from the Sun.
    fn light_at(&self, distance_km: f64) -> f64 {
        self.luminosity_suns * (AU_KM / distance_km) * (AU_KM / distance_km) + self.companions_light
    }

    fn mass_kg(&self) -> f64 {
        self.mass_suns * SUN_KG
    }
}

pub(super) fn system(galaxy_seed: u64, profile: &Profile) -> System {
    let Profile { star, name, physique, known } = profile;
    let known_planets = known.as_ref().map_or(&[][..], |known| known.planets);
    let mut host = Host::new(Key(star_key(galaxy_seed, star.id)), star.kind, physique);
    let own_name = name.own();
    let mut companions = match known {
        Some(known) => companions::known(&host, known),
        None => companions::invented(&host),
    };
    host.companions_light = companions.iter().map(companions::light_at_primary).sum();
    let room_km = companions::room_for_planets_km(&host, &companions);
    let planets = if known_planets.is_empty() {
        planets::invented(&host, room_km)
    } else {
        planets::known(&host, known_planets)
    };

    // Companions and planets share the alphabet, so that names differ by more than letter case.
    let mut letters = 'b'..='z';
    for companion in companions.iter_mut().filter(|companion| companion.name.is_empty()) {
        let letter = letters.next().unwrap_or('z');
        let is_a_planets = known_planets.iter().any(|planet| planet.letter == letter);
        let gap = if is_a_planets { "" } else { " " };
        companion.name = format!("{own_name}{gap}{}", letter.to_ascii_uppercase());
    }
    let mut bodies = Vec::with_capacity(3 * planets.len() + 3);
    bodies.push(star_body(
        name.to_string(),
        host.key,
        star.kind,
        physique,
        star.abs_mag(),
        known.is_some(),
    ));
    for (planet, letter) in planets.iter().zip(letters) {
        let parent = bodies.len();
        bodies.push(planet.body(&host, lettered(&own_name, planet.known_letter.unwrap_or(letter))));
        let moons = moons::of(&bodies[parent], parent, planet, &host);
        bodies.extend(moons);
    }
    bodies.append(&mut companions);

    System {
        star: *star,
        bodies,
        belts: belts::of(&host, &own_name, &planets, room_km),
        habitable_zone_km: super::habitable_zone_km(host.luminosity_suns),
        to_galaxy: random_frame(host.key),
    }
}

fn random_frame(key: Key) -> DQuat {
    let mut rng = key.rng(Property::Frame);
    let (angles, pole_height) = (rng.angles(), rng.uniform(-1.0, 1.0));
    turned(angles.x, libm::acos(pole_height), angles.y)
}

fn lettered(name: &str, letter: char) -> String {
    [name, " ", letter.encode_utf8(&mut [0; 4])].concat()
}

fn star_body(
    name: String,
    key: Key,
    kind: Kind,
    physique: &Physique,
    abs_mag: Option<f32>,
    is_real: bool,
) -> Body {
    let (mut rng, radius_suns) = (key.rng(Property::Spin), physique.radius_suns);
    let day_days = match kind {
        Kind::WhiteDwarf => rng.uniform(0.1, 2.0),
        _ if physique.temperature_k > UNBRAKED_ABOVE_K => rng.uniform(0.25, 1.0) * radius_suns,
        _ => rng.uniform(10.0, 40.0) * radius_suns.max(1.0),
    };
    Body {
        name,
        parent: None,
        orbit: None,
        nature: if abs_mag.is_some() { Nature::Star } else { Nature::BlackHole },
        mass_kg: physique.mass_suns * SUN_KG,
        radius_km: physique.radius_suns * SUN_KM,
        roundness: 1.0,
        spin: Spin::Free { equator: DQuat::IDENTITY, angle: 0.0, radians_per_day: TAU / day_days },
        temperature_k: physique.temperature_k,
        star_kind: Some(kind),
        abs_mag,
        atmosphere: None,
        rings: None,
        is_real,
        seed: key.seed(Property::Surface),
        authored: None,
    }
}

/// `shape` is the semi-major axis in km, the eccentricity and the inclination.
fn orbit(key: Key, mass_kg: f64, shape: [f64; 3], plane: DQuat) -> Option<Orbit> {
    Some(Orbit(Motion::Steady(MeanElements::kepler(
        mass_kg,
        shape,
        key.rng(Property::Frame).angles(),
        plane,
    ))))
}

/// The least semi-major axis at which an orbit keeps well clear of the one inside it. `mass_share` is
/// the two bodies' mass over their parent's.
fn clear_axis_km(inner_apoapsis_km: f64, eccentricity: f64, mass_share: f64) -> f64 {
    /// The spacing in mutual Hill radii. Two orbits are stable from about three and a half.
    const HILL_RADII: f64 = 5.0;
    inner_apoapsis_km * (1.08 + 1.3 * HILL_RADII * libm::cbrt(mass_share / 3.0))
        / (1.0 - eccentricity)
}
