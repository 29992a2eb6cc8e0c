//! The other stars of a system. Each orbits the first.

use glam::DQuat;

use super::planets::cleared_km;
use super::{Host, orbit, star_body};
use crate::galaxy::random::Property;
use crate::galaxy::{Kind, KnownSystem, Physique, SUN_TEMPERATURE_K, dwarf_magnitude_of_mass};
use crate::system::units::{AU_KM, LY_KM, SUN_KM};
use crate::system::{Body, Date};

const LIGHTEST_STAR_SUNS: f64 = 0.08;
const TRIPLE_SHARE: f64 = 0.22;
const WIDEST_KM: f64 = 4000.0 * AU_KM;
/// The semi-major axis given to a companion that is known only from a spectrum. It is Sirius B's.
const UNSEEN_AXIS_KM: f64 = 20.0 * AU_KM;
/// A real pair is on average this much farther apart than it appears.
const FORESHORTENING: f64 = 1.26;

/// Unnamed, and from the inside out.
pub(super) fn invented(host: &Host) -> Vec<Body> {
    let mut rng = host.key.rng(Property::Companions);
    // Heavy stars have them more often. Over all stars it comes to 28%.
    let has_one = rng.chance((0.165 + 0.28 * host.mass_suns).min(0.7));
    let count = usize::from(has_one) * (1 + usize::from(rng.chance(TRIPLE_SHARE)));
    let mut least_periapsis_km = cleared_km(host.kind, host.radius_km);
    let companion = |place| {
        let mass_suns = (host.mass_suns.min(20.0) * rng.uniform(0.15, 1.0))
            .max(LIGHTEST_STAR_SUNS.min(host.mass_suns));
        let magnitude = dwarf_magnitude_of_mass(mass_suns);
        let physique = Physique::of(Kind::MainSequence, magnitude);
        let mut body = star_body(
            String::new(),
            host.key.child(Property::Companions, place),
            Kind::MainSequence,
            &physique,
            Some(magnitude as f32),
            false,
        );

        // Roughly log-normal, about 40 AU.
        let axis_km = AU_KM * libm::exp10(rng.uniform(-0.3, 1.8) + rng.uniform(-0.2, 1.9));
        let eccentricity = rng.uniform(0.0, 0.6);
        let periapsis_km = (axis_km.min(WIDEST_KM) * (1.0 - eccentricity))
            .max(least_periapsis_km)
            .max(6.0 * (host.radius_km + body.radius_km));
        let axis_km = periapsis_km / (1.0 - eccentricity);
        // A third star is stable only far outside the pair.
        least_periapsis_km = 6.0 * axis_km * (1.0 + eccentricity);
        place_in_orbit(&mut body, host, place, [axis_km, eccentricity, rng.mostly_small(0.7)]);
        body
    };
    (0..count).map(companion).collect()
}

/// Only the separation is known, so the rest of the orbit is invented.
pub(super) fn known(host: &Host, known: &KnownSystem) -> Vec<Body> {
    let Some(companion) = &known.companion else { return Vec::new() };
    let key = host.key.child(Property::Companions, 0);
    let mut body = star_body(
        companion.name.clone().unwrap_or_default(),
        key,
        companion.kind,
        &companion.physique,
        Some(companion.abs_mag),
        true,
    );
    let mut rng = host.key.rng(Property::Companions);
    let eccentricity = rng.uniform(0.1, 0.5);
    let planets_km = known.planets.last().map_or(0.0, |planet| 8.0 * planet.axis_au * AU_KM);
    let least_km = planets_km.max(6.0 * (host.radius_km + body.radius_km)) / (1.0 - eccentricity);
    let axis_km = companion.separation_ly.map_or(UNSEEN_AXIS_KM, |ly| ly * LY_KM * FORESHORTENING);
    place_in_orbit(
        &mut body,
        host,
        0,
        [axis_km.max(least_km), eccentricity, rng.mostly_small(0.7)],
    );
    vec![body]
}

fn place_in_orbit(body: &mut Body, host: &Host, place: usize, shape: [f64; 3]) {
    let key = host.key.child(Property::Companions, place);
    (body.parent, body.orbit) =
        (Some(0), orbit(key, host.mass_kg() + body.mass_kg, shape, DQuat::IDENTITY));
}

/// How far out a planet can stay with the first star: about a quarter of the way to the second, after
/// Holman and Wiegert, and less if that is the heavier.
pub(super) fn room_for_planets_km(host: &Host, companions: &[Body]) -> f64 {
    let room = |companion: &Body| {
        let periapsis_km = companion.ellipse(Date::J2000)?.apsides_km()[0];
        Some(0.25 * periapsis_km * (host.mass_kg() / companion.mass_kg).min(1.0))
    };
    companions.first().and_then(room).unwrap_or(f64::INFINITY)
}

/// A companion's light at the first star, as a share of what the Earth gets from the Sun.
pub(super) fn light_at_primary(companion: &Body) -> f64 {
    let axis_km = companion.ellipse(Date::J2000).map_or(f64::INFINITY, |ellipse| ellipse.axis_km);
    let heat = companion.temperature_k / SUN_TEMPERATURE_K;
    let root = companion.radius_km / SUN_KM * heat * heat * AU_KM / axis_km;
    root * root
}
