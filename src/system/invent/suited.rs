//! A world that has the figures that the user gave it, with the rest chosen to suit.
//!
//! The generator's own rules make candidates of a likely mass until one is of the type that was asked for,
//! so an authored world's air and warmth follow from the same physics as any other's.

use super::rng::Key;
use super::world::World;
use crate::galaxy::atlas::Figures;
use crate::galaxy::random::Property;
use crate::system::units::{EARTH_KG, EARTH_KM};
use crate::system::{Body, Nature};

const CANDIDATES: usize = 200;
const MILD_K: f64 = 288.0;
/// Of mass, in a solid world's radius.
const SOLID_EXPONENT: f64 = 0.29;

/// Where a type of world is found. Light is a share of what the Earth gets.
struct Habitat {
    lights: [f64; 2],
    usual_light: f64,
    masses_earths: [f64; 2],
    is_icy: bool,
}

fn habitat(nature: Nature) -> Habitat {
    let (lights, usual_light, masses_earths) = match nature {
        Nature::Terran => ([0.45, 1.29], 1.0, [0.7, 1.4]),
        Nature::Ocean => ([0.45, 1.29], 0.95, [0.7, 2.5]),
        Nature::Desert => ([0.15, 4.0], 1.1, [0.2, 1.5]),
        Nature::Ice => ([0.0, 0.3], 0.03, [0.01, 0.8]),
        Nature::Hazy => ([0.004, 0.03], 0.011, [0.02, 0.5]),
        Nature::Greenhouse => ([1.35, 8.0], 1.9, [0.8, 3.0]),
        Nature::Volcanic => ([0.0, 140.0], 0.3, [0.01, 0.4]),
        Nature::Lava => ([160.0, 1e9], 500.0, [0.3, 3.0]),
        Nature::GasGiant => ([0.0, 1e9], 0.035, [80.0, 600.0]),
        Nature::IceGiant => ([0.0, 0.95], 0.003, [12.0, 25.0]),
        Nature::MiniNeptune => ([0.0, 950.0], 0.2, [7.6, 9.9]),
        _ => ([0.0, 140.0], 4.0, [0.005, 0.05]),
    };
    Habitat {
        lights,
        usual_light,
        masses_earths,
        is_icy: matches!(nature, Nature::Ice | Nature::Hazy),
    }
}

pub(super) fn nature_of(figures: &Figures) -> Option<Nature> {
    figures.nature.as_deref()?.parse().ok()
}

/// The light in which such a world is at home, as a share of what the Earth gets. None if any will do.
#[doc(hidden)]
pub fn light_for(figures: &Figures) -> Option<f64> {
    // Measured on the generator's own: the Earth's light gives about this, and warmth goes as its fourth root.
    let by_warmth =
        |kelvin: f64, in_earths_light_k: f64| libm::pow(kelvin / in_earths_light_k, 4.0);
    match (nature_of(figures), figures.temperature_k) {
        (Some(nature), None) => Some(habitat(nature).usual_light),
        (Some(Nature::Greenhouse), Some(kelvin)) => Some(by_warmth(kelvin, 520.0)),
        (Some(nature), Some(kelvin)) if nature.is_giant() => Some(by_warmth(kelvin, 330.0)),
        (_, kelvin) => kelvin.map(|kelvin| by_warmth(kelvin, MILD_K)),
    }
}

/// `usual` is the world that it would be if nothing were said. Also returns how it goes against physics.
pub(super) fn world(usual: &World, figures: &Figures, most_earths: f64) -> (Body, Option<String>) {
    let nature = nature_of(figures);
    let mut body = match nature {
        Some(nature) => of_nature(usual, nature, most_earths),
        None => {
            let by_size =
                figures.radius_km.map(|km| super::observed::mass_of_radius(km / EARTH_KM));
            let by_gravity = figures
                .gravity_g
                .map(|g| libm::pow(g, 1.0 / (1.0 - 2.0 * SOLID_EXPONENT)).min(3.0));
            let mass_earths =
                figures.mass_earths.or(by_size).or(by_gravity).unwrap_or(usual.mass_earths);
            World { mass_earths, ..*usual }.body(String::new(), 0)
        }
    };
    resize(&mut body, figures);
    let [least, most] = nature.map_or([0.0, f64::INFINITY], |nature| habitat(nature).lights);
    let misfit = (!(least..=most).contains(&usual.light)).then(|| {
        let (share, how) =
            (100.0 * usual.light, if usual.light < least { "little" } else { "much" });
        format!("gets {share:.1}% of the Earth's light, too {how} for its type ({})", body.nature)
    });
    body.temperature_k = figures.temperature_k.unwrap_or(body.temperature_k);
    (body, misfit)
}

fn of_nature(usual: &World, nature: Nature, most_earths: f64) -> Body {
    let Habitat { lights, masses_earths: [lightest, heaviest], is_icy, .. } = habitat(nature);
    let light = usual.light.clamp(lights[0], lights[1]);
    let candidate = |place| {
        let key: Key = usual.key.child(Property::Climate, place);
        let heaviest = heaviest.min(most_earths).max(lightest);
        let mass_earths = key.rng(Property::Planets).log_uniform(lightest, heaviest);
        let is_tidally_heated = nature == Nature::Volcanic;
        World { key, mass_earths, is_icy, light, allows_life: true, is_tidally_heated, ..*usual }
            .body(String::new(), 0)
    };
    let harshness = |body: &Body| (body.temperature_k - MILD_K).abs();
    let mut fitting = (0..CANDIDATES).map(candidate).filter(|body| body.nature == nature);
    let chosen = match nature {
        Nature::Terran | Nature::Ocean => {
            fitting.take(6).min_by(|a, b| harshness(a).total_cmp(&harshness(b)))
        }
        _ => fitting.next(),
    };
    let mut body = chosen.unwrap_or_else(|| Body { nature, ..candidate(0) });
    if light != usual.light {
        body.temperature_k *= (usual.light / light).sqrt().sqrt();
    }
    Body { seed: usual.key.seed(Property::Surface), ..body }
}

/// Any two of mass, radius and gravity fix the third. One alone scales the body as its kind scales.
fn resize(body: &mut Body, figures: &Figures) {
    let (mass, radius) = (body.mass_kg / EARTH_KG, body.radius_km / EARTH_KM);
    let exponent = if body.nature == Nature::GasGiant { 0.05 } else { SOLID_EXPONENT };
    let radius_of = |earths: f64| radius * libm::pow(earths / mass, exponent);
    // The Earth's own is a little over the standard gravity.
    let gravity = figures
        .gravity_g
        .map(|g| g * Body::STANDARD_GRAVITY_M_S2 / body.gravity_m_s2() * mass / (radius * radius));
    let (mass, radius) =
        match (figures.mass_earths, figures.radius_km.map(|km| km / EARTH_KM), gravity) {
            (Some(mass), Some(radius), _) => (mass, radius),
            (Some(mass), None, Some(gravity)) => (mass, (mass / gravity).sqrt()),
            (None, Some(radius), Some(gravity)) => (gravity * radius * radius, radius),
            (Some(mass), None, None) => (mass, radius_of(mass)),
            (None, Some(given), None) => (mass * libm::pow(given / radius, 3.0), given),
            (None, None, Some(gravity)) => {
                let mass = mass
                    * libm::pow(gravity * radius * radius / mass, 1.0 / (1.0 - 2.0 * exponent));
                (mass, (mass / gravity).sqrt())
            }
            (None, None, None) => return,
        };
    (body.mass_kg, body.radius_km) = (mass * EARTH_KG, radius * EARTH_KM);
}
