//! A planet's moons: outside its Roche limit and its rings, and well inside its Hill sphere.

use super::planets::Planet;
use super::world::{Daylight, World};
use super::{Host, clear_axis_km, orbit};
use crate::galaxy::random::Property;
use crate::system::units::EARTH_KG;
use crate::system::{Body, Spin};

const NUMERALS: [&str; 6] = ["I", "II", "III", "IV", "V", "VI"];
/// A fluid moon is torn apart within this many radii of a planet of its own density.
pub(super) const ROCHE_RADII: f64 = 2.44;
/// The widest orbit, as a share of the Hill radius. A prograde moon escapes from about a half.
pub(super) const STABLE_SHARE: f64 = 0.3;
/// The mass of a moon about 60 km across.
const LIGHTEST_EARTHS: f64 = 5e-8;

/// `parent` is the planet's index among the bodies.
pub(super) fn of(body: &Body, parent: usize, planet: &Planet, host: &Host) -> Vec<Body> {
    let Daylight { strength: light, allows_life } = planet.daylight(host);
    // Tides that lock a planet also bring its moons down.
    let Spin::Free { equator, .. } = body.spin else { return Vec::new() };
    let mut rng = planet.key.rng(Property::Moons);
    let (count, mass_shares) = match planet.mass_earths {
        50.0.. => (rng.count(2, 6), [1e-6, 1.5e-4]),
        _ if body.nature.is_giant() => (rng.count(1, 3), [3e-6, 3e-4]),
        _ => (rng.count(0, 2).min(rng.count(0, 2)), [1e-5, 1.5e-2]),
    };
    let mut moons: Vec<Body> = Vec::new();
    if count == 0 {
        return moons;
    }
    let farthest_km =
        STABLE_SHARE * planet.apsides_km()[0] * libm::cbrt(body.mass_kg / (3.0 * host.mass_kg()));
    let mut wanted_km = body.radius_km
        * if body.nature.is_giant() { rng.uniform(3.5, 8.0) } else { rng.uniform(5.0, 40.0) };
    let mut inner = (body.rings.as_ref().map_or(0.0, |rings| rings.outer_km), 0.0);

    for (place, numeral) in NUMERALS.iter().enumerate().take(count) {
        let key = planet.key.child(Property::Moons, place);
        let mass_earths = (planet.mass_earths * rng.log_uniform(mass_shares[0], mass_shares[1]))
            .max(LIGHTEST_EARTHS);
        let is_tidally_heated = place == 0 && planet.mass_earths > 100.0 && mass_earths > 0.002;
        let world = World {
            key,
            mass_earths,
            radius_earths: None,
            is_icy: planet.is_icy && !is_tidally_heated && rng.chance(0.85),
            light,
            allows_life,
            is_locked: true,
            is_tidally_heated,
        };
        let mut moon = world.body([&body.name, " ", numeral].concat(), parent);

        let eccentricity = rng.mostly_small(0.06);
        let roche_km = ROCHE_RADII * moon.radius_km * libm::cbrt(body.mass_kg / moon.mass_kg);
        let clear_km =
            clear_axis_km(inner.0, eccentricity, (inner.1 + mass_earths) * EARTH_KG / body.mass_kg);
        let axis_km = wanted_km.max(clear_km).max(1.2 * roche_km);
        inner = (axis_km * (1.0 + eccentricity), mass_earths);
        if inner.0 > farthest_km {
            break;
        }
        moon.orbit = orbit(
            key,
            body.mass_kg + moon.mass_kg,
            [axis_km, eccentricity, rng.mostly_small(0.08)],
            equator,
        );
        moons.push(moon);
        wanted_km = axis_km * rng.uniform(1.4, 2.3);
    }
    moons
}
