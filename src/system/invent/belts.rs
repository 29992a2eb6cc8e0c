//! Rubble, where no planet sweeps it up.

use super::planets::{Planet, cleared_km};
use super::{Host, airless_temperature_k};
use crate::galaxy::random::Property;
use crate::system::units::AU_KM;
use crate::system::{Belt, Nature};

/// A belt keeps this factor away from a planet's orbit, and is at least as wide.
const CLEARANCE: f64 = 1.3;
const ICY_BELOW_K: f64 = 150.0;
/// Rubble boils away above this.
const HOTTEST_K: f64 = 1500.0;

pub(super) fn of(host: &Host, name: &str, planets: &[Planet], room_km: f64) -> Vec<Belt> {
    let mut rng = host.key.rng(Property::Belts);
    let between = planets.array_windows().map(|[inner, outer]| {
        [inner.apsides_km()[1] * CLEARANCE, outer.apsides_km()[0] / CLEARANCE]
    });
    let widest = between.max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let last_km = planets
        .last()
        .map_or(cleared_km(host.kind, host.radius_km).max(AU_KM), |planet| planet.apsides_km()[1]);

    let gaps =
        [("inner belt", widest, 0.45), ("outer belt", Some([last_km * CLEARANCE, room_km]), 0.4)];
    let belt = |(what, gap, chance): (&str, Option<[f64; 2]>, f64)| {
        let [least_km, most_km] =
            gap.filter(|[least, most]| rng.chance(chance) && *most > least * CLEARANCE)?;
        let inner_km = least_km * rng.uniform(1.0, (most_km / least_km / CLEARANCE).min(2.0));
        let outer_km = (inner_km * rng.uniform(CLEARANCE, 1.7)).min(most_km);
        let temperature_k =
            airless_temperature_k(Nature::Barren, host.light_at((inner_km * outer_km).sqrt()));
        let mass_kg = rng.log_uniform(1e21, 1e24);
        (airless_temperature_k(Nature::Barren, host.light_at(inner_km)) < HOTTEST_K).then(|| Belt {
            name: [name, " ", what].concat(),
            inner_km,
            outer_km,
            mass_kg,
            temperature_k,
            is_icy: temperature_k < ICY_BELOW_K,
        })
    };
    gaps.into_iter().filter_map(belt).collect()
}
