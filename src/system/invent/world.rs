//! What a planet or a moon is like, given its mass, where it formed and the light that it gets. Size
//! follows from mass, air from escape speed and light, warmth from light and air, and its nature from
//! them all.

use std::f64::consts::TAU;

use super::rng::{Key, Rng};
use crate::galaxy::random::Property;
use crate::system::body::gases;
use crate::system::orbit::turned;
use crate::system::units::{DAY_S, EARTH_KG, EARTH_KM, G};
use crate::system::{Atmosphere, Body, Nature, Spin};

/// The temperature of a black body at the Earth's distance from the Sun.
const BLACK_BODY_K: f64 = 278.3;
/// Its own heat keeps any body this warm.
const COLDEST_K: f64 = 12.0;
const FREEZING_K: f64 = 268.0;
const BOILING_K: f64 = 360.0;
pub(super) const MOLTEN_K: f64 = 950.0;
/// Bare ice lasts in a vacuum only below this.
const BARE_ICE_K: f64 = 165.0;
/// With more light than this, as a share of the Earth's, seas boil away.
const RUNAWAY_LIGHT: f64 = 1.3;
/// With more light than this, a small giant loses its hydrogen.
const STRIPPING_LIGHT: f64 = 1000.0;
const HEAVIEST_STRIPPED_EARTHS: f64 = 15.0;

/// Boiling point at one bar, and heat of vaporisation over the gas constant, both in kelvin.
const WATER: [f64; 2] = [373.15, 4890.0];
const DRY_ICE: [f64; 2] = [194.7, 3170.0];
const NITROGEN: [f64; 2] = [77.4, 695.0];

/// What a planet and its moons get from the stars.
#[derive(Clone, Copy)]
pub(super) struct Daylight {
    /// As a share of what the Earth gets.
    pub strength: f64,
    /// It is in the habitable zone of a star that shines steadily for billions of years.
    pub allows_life: bool,
}

pub(super) struct World {
    pub key: Key,
    pub mass_earths: f64,
    /// None unless it was measured.
    pub radius_earths: Option<f64>,
    /// It formed beyond the snow line.
    pub is_icy: bool,
    /// As a share of what the Earth gets.
    pub light: f64,
    pub allows_life: bool,
    pub is_locked: bool,
    /// Whether a giant's tides heat it.
    pub is_tidally_heated: bool,
}

struct Climate {
    nature: Nature,
    temperature_k: f64,
    atmosphere: Option<Atmosphere>,
}

/// The equilibrium temperature of a body that reflects a share of the light.
fn equilibrium_k(light: f64, albedo: f64) -> f64 {
    (BLACK_BODY_K * (light * (1.0 - albedo)).sqrt().sqrt()).max(COLDEST_K)
}

/// The most pressure that a gas can have without condensing, by Clausius and Clapeyron.
fn vapour_bar([boiling_k, heat_k]: [f64; 2], temperature_k: f64) -> f64 {
    libm::exp(heat_k / boiling_k - heat_k / temperature_k)
}

pub(in crate::system) fn airless_temperature_k(nature: Nature, light: f64) -> f64 {
    equilibrium_k(light, if nature == Nature::Ice { 0.55 } else { 0.12 })
}

impl World {
    /// With no orbit yet.
    pub fn body(&self, name: String, parent: usize) -> Body {
        let body = self.as_formed(name, parent);
        // Only the rock is left of an icy one that is warm, and has neither seas nor steam.
        let is_dry = matches!(body.nature, Nature::Barren | Nature::Desert | Nature::Lava);
        if self.is_icy && is_dry && body.temperature_k > FREEZING_K {
            Self { is_icy: false, ..*self }.as_formed(body.name, parent)
        } else {
            body
        }
    }

    fn as_formed(&self, name: String, parent: usize) -> Body {
        let mut rng = self.key.rng(Property::Climate);
        // From about five Earths a planet holds on to the hydrogen that it formed in.
        let is_stripped =
            self.light > STRIPPING_LIGHT && self.mass_earths < HEAVIEST_STRIPPED_EARTHS;
        let is_giant = self.mass_earths > rng.uniform(3.5, 7.5) && !is_stripped;
        let radius_earths =
            if is_giant { self.giant_radius_earths() } else { self.solid_radius_earths() }
                * rng.uniform(0.96, 1.04);
        let (is_giant, radius_earths) = match self.radius_earths {
            Some(measured) => (self.has_envelope(measured), measured),
            None => (is_giant, radius_earths),
        };
        let climate = if is_giant {
            self.giant_climate()
        } else {
            self.solid_climate(radius_earths, &mut rng)
        };
        let (mass_kg, radius_km) = (self.mass_earths * EARTH_KG, radius_earths * EARTH_KM);
        let (spin, roundness) = self.spin(is_giant, mass_kg, radius_km);
        Body {
            name,
            parent: Some(parent),
            orbit: None,
            nature: climate.nature,
            mass_kg,
            radius_km,
            roundness,
            spin,
            temperature_k: climate.temperature_k,
            star_kind: None,
            abs_mag: None,
            atmosphere: climate.atmosphere,
            rings: None,
            is_real: false,
            seed: self.key.seed(Property::Surface),
            authored: None,
        }
    }

    /// Whether it is above the radius valley, and too large for its mass of rock.
    fn has_envelope(&self, radius_earths: f64) -> bool {
        radius_earths > (1.1 * libm::pow(self.mass_earths, 0.28)).clamp(1.6, 4.0)
    }

    /// Through Neptune and Saturn, and then no larger than Jupiter unless its star's heat swells it.
    fn giant_radius_earths(&self) -> f64 {
        (0.9 * libm::pow(self.mass_earths, 0.51)).min(11.2)
            * if self.light > 150.0 && self.mass_earths > 50.0 { 1.2 } else { 1.0 }
    }

    /// A small body has the density of its rock or ice, and a large one is squeezed.
    fn solid_radius_earths(&self) -> f64 {
        let (unsqueezed, squeezed) = if self.is_icy { (1.47, 1.22) } else { (1.18, 1.0) };
        let by_density = unsqueezed * libm::cbrt(self.mass_earths);
        if self.mass_earths < 0.02 {
            by_density
        } else {
            by_density.min(squeezed * libm::pow(self.mass_earths, 0.28))
        }
    }

    fn giant_climate(&self) -> Climate {
        let nature = match self.mass_earths {
            30.0.. => Nature::GasGiant,
            10.0.. if self.light < 1.0 => Nature::IceGiant,
            _ => Nature::MiniNeptune,
        };
        let own_heat_k = if nature == Nature::GasGiant { 90.0 } else { 50.0 };
        let temperature_k = (1.3 * equilibrium_k(self.light, 0.32)).max(own_heat_k);
        Climate {
            nature,
            temperature_k,
            atmosphere: Some(Atmosphere { pressure_bar: 1.0, gases: gases::HYDROGEN }),
        }
    }

    fn solid_climate(&self, radius_earths: f64, rng: &mut Rng) -> Climate {
        // The "cosmic shoreline": air stays where light is below the fourth power of escape speed.
        // This is 1 on the line, which passes just beside Mars and Titan.
        let escape_squared = self.mass_earths / radius_earths;
        let hold = 12.0 * escape_squared * escape_squared / self.light.max(0.01);
        let bare_k = equilibrium_k(self.light, 0.12);
        // Far out, air lies on the ground as frost.
        if hold < 1.0 || !(55.0..MOLTEN_K).contains(&bare_k) || self.is_tidally_heated {
            let nature = match bare_k {
                MOLTEN_K.. => Nature::Lava,
                _ if self.is_tidally_heated => Nature::Volcanic,
                ..BARE_ICE_K if self.is_icy => Nature::Ice,
                _ => Nature::Barren,
            };
            return Climate {
                nature,
                temperature_k: airless_temperature_k(nature, self.light),
                atmosphere: None,
            };
        }

        let is_wet = self.is_icy || rng.chance(0.6);
        let has_run_away = is_wet && self.light > RUNAWAY_LIGHT && hold > 3.0;
        let pressure_bar = if has_run_away {
            rng.uniform(20.0, 120.0)
        } else {
            ((hold / 12.0).min(1.5) * rng.log_uniform(0.15, 5.0))
                .min(vapour_bar(NITROGEN, equilibrium_k(self.light, 0.3)))
        };
        // A grey atmosphere, whose thickness gives the Earth 288 K and Venus about 700.
        let greenhouse = (1.0 + 0.62 * pressure_bar).sqrt().sqrt();
        let temperature_k =
            equilibrium_k(self.light, if has_run_away { 0.72 } else { 0.3 }) * greenhouse;
        let dry_air = match temperature_k {
            ..150.0 => gases::NITROGEN_AND_METHANE,
            _ if pressure_bar > vapour_bar(DRY_ICE, temperature_k) => gases::NITROGEN,
            _ => gases::CARBON_DIOXIDE,
        };
        let has_seas = is_wet && pressure_bar > (2.0 * vapour_bar(WATER, temperature_k)).max(0.25);
        let (nature, gases) = match temperature_k {
            MOLTEN_K.. => (Nature::Lava, dry_air),
            _ if has_run_away => (Nature::Greenhouse, dry_air),
            ..125.0 if self.is_icy && pressure_bar > 0.8 => (Nature::Hazy, dry_air),
            ..150.0 => (Nature::Ice, dry_air),
            ..FREEZING_K if is_wet => (Nature::Ice, dry_air),
            ..315.0 if has_seas && self.allows_life && rng.chance(0.6) => {
                (Nature::Terran, gases::NITROGEN_AND_OXYGEN)
            }
            ..BOILING_K if has_seas => (Nature::Ocean, gases::NITROGEN_AND_WATER),
            _ => (Nature::Desert, dry_air),
        };
        Climate { nature, temperature_k, atmosphere: Some(Atmosphere { pressure_bar, gases }) }
    }

    /// Its spin, and its roundness once that spin has flattened it.
    fn spin(&self, is_giant: bool, mass_kg: f64, radius_km: f64) -> (Spin, f64) {
        if self.is_locked {
            return (Spin::Locked, 1.0);
        }
        let mut rng = self.key.rng(Property::Spin);
        let hours = if is_giant { rng.uniform(9.0, 20.0) } else { rng.uniform(13.0, 45.0) };
        // Now and then a collision has knocked one over.
        let most_tilt = if rng.chance(0.06) { 2.5 } else { 0.8 };
        let (tilt, angles) = (rng.mostly_small(most_tilt), rng.angles());
        let radians_per_s = TAU / (hours * 3600.0);
        let fling =
            radians_per_s * radians_per_s * radius_km * radius_km * radius_km / (G * mass_kg);
        let spin = Spin::Free {
            equator: turned(angles.x, tilt, 0.0),
            angle: angles.y,
            radians_per_day: radians_per_s * DAY_S,
        };
        (spin, 1.0 - (0.75 * fling).min(0.12))
    }
}
