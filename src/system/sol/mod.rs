//! The Solar System, from published figures.

mod bodies;
mod conic;
mod eclipses;
mod elements;
mod ephemeris;
mod precession;
mod rotation;
mod series;
mod small_bodies;

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use bodies::{MAJOR, MOONS, Major, Moon};
pub use eclipses::{Eclipse, EclipseDepth, EclipseKind};
use elements::{ANCIENT, ANCIENT_TERMS, Elements, MODERN};
pub(super) use ephemeris::Ephemeris;
use glam::{DQuat, DVec3};
pub(super) use rotation::Rotation;
pub(super) use small_bodies::named as small_body_named;
pub use small_bodies::{SmallBody, SmallBodyClass};

use super::body::gases;
use super::orbit::{MeanElements, Motion, Perturbed, turned};
use super::units::{AU_KM, DAY_S, YEAR_DAYS};
use super::{Atmosphere, Belt, Body, Date, Ellipse, Nature, Orbit, Rings, Spin, System};
use crate::galaxy::random::mix;
use crate::galaxy::{EQUATORIAL_TO_GALAXY, Star};

/// The angle between the J2000 ecliptic and the equator.
const OBLIQUITY: f64 = 23.439_291_1_f64.to_radians();
/// In centuries from J2000: where the modern elements hold, and how long the others take over.
const MODERN_CENTURIES: [f64; 2] = [-2.0, 0.5];
const BLEND_CENTURIES: f64 = 2.0;
/// From the C ring's inner edge to the A ring's outer one.
const SATURNS_RINGS: Rings =
    Rings { inner_km: 74_658.0, outer_km: 136_775.0, are_icy: true, temperature_k: 85.0 };
/// The moons that are not locked, with their days in hours.
const FREE_MOONS: [(&str, f64); 3] = [("Hyperion", 120.0), ("Phoebe", 9.274), ("Nereid", 11.594)];

pub(super) fn system(star: &Star) -> System {
    let mut bodies = Vec::new();
    for (place, major) in MAJOR.iter().enumerate() {
        let parent = bodies.len();
        bodies.push(major_body(place, major, star));
        let mut moons: Vec<&Moon> = MOONS.iter().filter(|moon| moon.parent == major.name).collect();
        moons.sort_by(|a, b| a.shape[0].total_cmp(&b.shape[0]));
        bodies
            .extend(moons.into_iter().map(|moon| moon_body(moon, parent, MODERN[place - 1][0][0])));
    }
    bodies.extend(small_bodies::bodies());
    let belt = |name: &str, [inner_au, outer_au]: [f64; 2], mass_kg, temperature_k, is_icy| Belt {
        name: name.to_owned(),
        inner_km: inner_au * AU_KM,
        outer_km: outer_au * AU_KM,
        mass_kg,
        temperature_k,
        is_icy,
    };
    System {
        star: *star,
        bodies,
        belts: vec![
            belt("Main belt", [2.1, 3.3], 2.4e21, 170.0, false),
            belt("Kuiper belt", [39.0, 48.0], 1.2e23, 42.0, true),
        ],
        habitable_zone_km: super::habitable_zone_km(1.0),
        to_galaxy: (DQuat::from_mat3(&EQUATORIAL_TO_GALAXY) * turned(0.0, OBLIQUITY, 0.0))
            .normalize(),
    }
}

/// From axes with z along a pole and x at its plane's node on the equator, to the ecliptic's.
fn plane([right_ascension, declination]: [f64; 2]) -> DQuat {
    turned(0.0, -OBLIQUITY, 0.0)
        * turned(
            right_ascension.to_radians() + FRAC_PI_2,
            FRAC_PI_2 - declination.to_radians(),
            0.0,
        )
}

fn seed(name: &str) -> u64 {
    name.bytes().fold(0, |seed, byte| mix(seed ^ u64::from(byte)))
}

/// A mean orbit, with the body's ephemeris if it has one.
fn orbit(name: &str, mean: Motion) -> Orbit {
    let (mean, rotation) = (Orbit(mean), Rotation::of(name));
    match Ephemeris::of(name) {
        Some(ephemeris) => {
            Orbit(Motion::Perturbed(Arc::new(Perturbed { mean, ephemeris, rotation })))
        }
        None => mean,
    }
}

fn major_body(place: usize, major: &Major, star: &Star) -> Body {
    let ([radius_km, equatorial_km, polar_km], [right_ascension, declination, angle, rate]) =
        (major.radii_km, major.spin);
    let planet = place.checked_sub(1);
    Body {
        name: major.name.to_owned(),
        parent: planet.map(|_| 0),
        orbit: planet.map(|planet| orbit(major.name, Motion::SolarPlanet(planet))),
        nature: major.nature,
        mass_kg: major.mass_kg,
        radius_km,
        roundness: polar_km / equatorial_km,
        spin: Spin::Free {
            equator: plane([right_ascension, declination]),
            angle: angle.to_radians(),
            radians_per_day: rate.to_radians(),
        },
        temperature_k: major.temperature_k,
        star_kind: planet.is_none().then_some(star.kind),
        abs_mag: star.abs_mag().filter(|_| planet.is_none()),
        atmosphere: major.air.map(|(pressure_bar, gases)| Atmosphere { pressure_bar, gases }),
        rings: (major.name == "Saturn").then_some(SATURNS_RINGS),
        is_real: true,
        authored: None,
        seed: seed(major.name),
    }
}

fn moon_body(moon: &Moon, parent: usize, from_sun_au: f64) -> Body {
    let rates =
        DVec3::from(moon.rates.map(f64::to_radians)) / DVec3::new(YEAR_DAYS, YEAR_DAYS, 1.0);
    let epoch_days = Date::from_julian_day(moon.epoch_jd).days_since_j2000();
    let [axis_km, eccentricity, inclination] = moon.shape;
    let elements = MeanElements {
        axis_km,
        eccentricity,
        inclination: inclination.to_radians(),
        period_s: moon.period_days * DAY_S,
        angles: DVec3::from(moon.angles.map(f64::to_radians)) - rates * epoch_days,
        rates,
        plane: plane(moon.pole),
    };
    let free = FREE_MOONS.iter().find(|(name, _)| *name == moon.name);
    let is_titan = moon.nature == Nature::Hazy;
    Body {
        name: moon.name.to_owned(),
        parent: Some(parent),
        spin: free.map_or(Spin::Locked, |(_, hours)| Spin::Free {
            equator: elements.plane,
            angle: 0.0,
            radians_per_day: TAU * 24.0 / hours,
        }),
        orbit: Some(orbit(moon.name, Motion::Steady(elements))),
        nature: moon.nature,
        mass_kg: moon.mass_kg,
        radius_km: moon.radius_km,
        roundness: 1.0,
        temperature_k: if is_titan {
            94.0
        } else {
            super::invent::airless_temperature_k(moon.nature, 1.0 / (from_sun_au * from_sun_au))
        },
        star_kind: None,
        abs_mag: None,
        atmosphere: is_titan
            .then_some(Atmosphere { pressure_bar: 1.47, gases: gases::NITROGEN_AND_METHANE }),
        rings: None,
        is_real: true,
        authored: None,
        seed: seed(moon.name),
    }
}

pub(super) fn planet_ellipse(planet: usize, date: Date) -> Ellipse {
    let centuries = date.days_since_j2000() / (100.0 * YEAR_DAYS);
    let at = |[start, rate]: [Elements; 2]| -> Elements {
        std::array::from_fn(|which| start[which] + rate[which] * centuries)
    };
    let (modern, mut ancient) = (at(MODERN[planet]), at(ANCIENT[planet]));
    let [b, c, s, f] = ANCIENT_TERMS[planet];
    let (sin, cos) = libm::sincos((f * centuries).to_radians());
    ancient[3] += b * centuries * centuries + c * cos + s * sin;

    let outside = ((MODERN_CENTURIES[0] - centuries).max(centuries - MODERN_CENTURIES[1])
        / BLEND_CENTURIES)
        .clamp(0.0, 1.0);
    let share = outside * outside * (3.0 - 2.0 * outside);
    // The tables may count an angle from a different turn. No other difference is near 180.
    let blend = |which: usize| {
        modern[which] + share * ((ancient[which] - modern[which] + 180.0).rem_euclid(360.0) - 180.0)
    };
    let [inclination, longitude, perihelion, node] =
        [2, 3, 4, 5].map(|which| blend(which).to_radians());
    Ellipse {
        axis_km: blend(0) * AU_KM,
        eccentricity: blend(1),
        period_s: 360.0 / MODERN[planet][1][3] * 100.0 * YEAR_DAYS * DAY_S,
        orientation: turned(node, inclination, perihelion - node),
        mean_anomaly: longitude - perihelion,
    }
}
