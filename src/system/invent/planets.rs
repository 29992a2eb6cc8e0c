//! Which planets a star has, and where.
//!
//! A system has one of three kinds of inner part (a hot Jupiter; a close chain of super-Earths; a few
//! rocky planets further out), and then cold planets beyond its snow line. The chances are set so that
//! the surveys' frequencies come out: see `docs/systems.md`.

use glam::DQuat;

use super::rng::{Key, Rng};
use super::world::{Daylight, MOLTEN_K, World};
use super::{Host, airless_temperature_k, clear_axis_km, orbit};
use crate::galaxy::random::Property;
use crate::galaxy::{Kind, KnownPlanet, Physique, dwarf_magnitude_of_mass};
use crate::system::orbit::axis_km;
use crate::system::units::{AU_KM, DAY_S, EARTH_KG, SUN_KM};
use crate::system::{Body, Nature, Rings, habitable_zone_km};

/// The Sun's snow line, beyond which ice is solid as planets form.
pub(super) const SNOW_LINE_AU: f64 = 2.7;
/// Any nearer to a star like the Sun, and rock boils away.
const NEAREST_AU: f64 = 0.02;
const FARTHEST_KM: f64 = 400.0 * AU_KM;
/// A swollen star's tides pull in whatever comes within this many of its radii.
const SWALLOWED_RADII: f64 = 3.0;
/// A remnant swallowed everything within this while it was a giant.
const REMNANT_CLEARED_KM: f64 = 2.0 * AU_KM;
/// A heavier star lasts under three billion years.
const HEAVIEST_STEADY_SUNS: f64 = 1.5;
const LONGEST_RINGS_RADII: f64 = 2.3;

pub(super) struct Planet {
    pub key: Key,
    pub mass_earths: f64,
    /// None unless it was measured.
    pub radius_earths: Option<f64>,
    pub axis_km: f64,
    pub eccentricity: f64,
    pub inclination: f64,
    /// It formed beyond the snow line.
    pub is_icy: bool,
    pub known_letter: Option<char>,
}

impl Planet {
    pub fn apsides_km(&self) -> [f64; 2] {
        [1.0 - self.eccentricity, 1.0 + self.eccentricity].map(|share| share * self.axis_km)
    }

    pub fn daylight(&self, host: &Host) -> Daylight {
        let is_steady = host.kind == Kind::MainSequence && host.mass_suns < HEAVIEST_STEADY_SUNS;
        Daylight {
            strength: host.light_at(self.axis_km),
            allows_life: is_steady
                && habitable_zone_km(host.luminosity_suns).contains(&self.axis_km),
        }
    }

    /// Whether tides have stopped its spin, in the age of a star.
    pub fn is_locked(&self, host: &Host) -> bool {
        self.axis_km < 0.25 * AU_KM * libm::cbrt(host.mass_suns)
    }

    pub fn body(&self, host: &Host, name: String) -> Body {
        let Daylight { strength: light, allows_life } = self.daylight(host);
        let shape = [self.axis_km, self.eccentricity, self.inclination];
        let is_locked = self.is_locked(host);
        let world = World {
            key: self.key,
            mass_earths: self.mass_earths,
            radius_earths: self.radius_earths,
            is_icy: self.is_icy,
            light,
            allows_life,
            is_locked,
            is_tidally_heated: false,
        };
        let mut body = world.body(name, 0);
        body.orbit = orbit(self.key, host.mass_kg() + body.mass_kg, shape, DQuat::IDENTITY);
        body.is_real = self.known_letter.is_some();

        let mut rng = self.key.rng(Property::Rings);
        let temperature_k = airless_temperature_k(Nature::Barren, light);
        if body.nature.is_giant()
            && temperature_k < MOLTEN_K
            && !is_locked
            && rng.chance(if self.mass_earths > 10.0 { 0.45 } else { 0.08 })
        {
            let inner = rng.uniform(1.2, 1.5);
            let [inner_km, outer_km] = [inner, rng.uniform(inner + 0.35, LONGEST_RINGS_RADII)]
                .map(|radii| radii * body.radius_km);
            body.rings =
                Some(Rings { inner_km, outer_km, are_icy: temperature_k < 160.0, temperature_k });
        }
        body
    }
}

/// Lays planets down from the inside out, each clear of the last.
struct Placer<'a> {
    host: &'a Host,
    rng: Rng,
    snow_line_km: f64,
    planets: Vec<Planet>,
}

impl Placer<'_> {
    fn add(&mut self, wanted_km: f64, mass_earths: f64, most_eccentricity: f64) -> f64 {
        let eccentricity = self.rng.mostly_small(most_eccentricity);
        let clear_of = |inner: &Planet| {
            clear_axis_km(
                inner.apsides_km()[1],
                eccentricity,
                (inner.mass_earths + mass_earths) * EARTH_KG / self.host.mass_kg(),
            )
        };
        let axis_km = wanted_km.max(self.planets.last().map_or(0.0, clear_of));
        self.planets.push(Planet {
            key: self.host.key.child(Property::Planets, self.planets.len()),
            mass_earths,
            radius_earths: None,
            axis_km,
            eccentricity,
            inclination: self.rng.mostly_small(0.1),
            is_icy: axis_km > self.snow_line_km,
            known_letter: None,
        });
        axis_km
    }

    /// `spacing` is the range of the ratio of one orbit to the one before.
    fn add_chain(
        &mut self,
        count: usize,
        mut axis_km: f64,
        masses_earths: [f64; 2],
        spacing: [f64; 2],
        most_eccentricity: f64,
    ) {
        for _ in 0..count {
            let mass_earths = self.rng.log_uniform(masses_earths[0], masses_earths[1]);
            axis_km = self.add(axis_km, mass_earths, most_eccentricity)
                * self.rng.uniform(spacing[0], spacing[1]);
        }
    }

    fn axis_of_year(&mut self, least_days: f64, most_days: f64) -> f64 {
        axis_km(self.rng.log_uniform(least_days, most_days) * DAY_S, self.host.mass_kg())
    }
}

pub(super) fn invented(host: &Host, room_km: f64) -> Vec<Planet> {
    // Planets formed in the light of the dwarf that the star began as.
    let young_suns = if host.kind == Kind::MainSequence {
        host.luminosity_suns
    } else {
        Physique::of(Kind::MainSequence, dwarf_magnitude_of_mass(host.mass_suns.max(1.0)))
            .luminosity_suns()
    };
    let warmth_km = young_suns.sqrt() * AU_KM;
    let mut placer = Placer {
        host,
        rng: host.key.rng(Property::Planets),
        snow_line_km: SNOW_LINE_AU * warmth_km,
        planets: Vec::new(),
    };
    let is_red_dwarf = host.mass_suns < 0.57;
    let (hot_jupiters, chains, giants) =
        if is_red_dwarf { (0.003, 0.36, 0.03) } else { (0.0115, 0.48, 0.107) };

    if placer.rng.chance(hot_jupiters) {
        let axis_km = placer.axis_of_year(2.5, 9.0);
        placer.add_chain(1, axis_km, [100.0, 900.0], [1.0; 2], 0.03);
    } else if placer.rng.chance(chains) {
        let (count, axis_km) = (placer.rng.count(2, 6), placer.axis_of_year(3.0, 30.0));
        placer.add_chain(
            count,
            axis_km,
            if is_red_dwarf { [0.4, 9.0] } else { [1.0, 14.0] },
            [1.3, 1.9],
            0.1,
        );
    } else {
        let count = placer.rng.count(1, 4);
        let axis_km = placer.axis_of_year(52.0, 110.0).max(0.3 * warmth_km);
        placer.add_chain(count, axis_km, [0.04, 2.5], [1.4, 2.0], 0.22);
    }
    let cold_km = placer.snow_line_km.max(AU_KM) * placer.rng.uniform(0.9, 2.2);
    let giant_count = usize::from(placer.rng.chance(giants)) * placer.rng.count(1, 3);
    placer.add_chain(giant_count, cold_km, [60.0, 1800.0], [1.7, 2.5], 0.35);
    let [ice_giants, ice_worlds] =
        [(); 2].map(|()| placer.rng.count(0, 2).min(placer.rng.count(0, 3)));
    let beyond = |placer: &Placer<'_>| {
        placer.planets.last().map_or(0.0, |planet| 1.7 * planet.axis_km).max(cold_km)
    };
    placer.add_chain(ice_giants, beyond(&placer), [9.0, 26.0], [1.5, 2.2], 0.12);
    placer.add_chain(ice_worlds, beyond(&placer), [0.004, 1.5], [1.4, 2.2], 0.3);

    let nearest_km = cleared_km(host.kind, host.radius_km).max(NEAREST_AU * warmth_km);
    placer.planets.retain(|planet| {
        planet.apsides_km()[0] > nearest_km && planet.apsides_km()[1] < room_km.min(FARTHEST_KM)
    });
    placer.planets
}

/// Nothing orbits nearer than this.
pub(super) fn cleared_km(kind: Kind, radius_km: f64) -> f64 {
    match kind {
        Kind::WhiteDwarf | Kind::NeutronStar | Kind::BlackHole => REMNANT_CLEARED_KM,
        _ => SWALLOWED_RADII * radius_km,
    }
}

/// Whether any of a star's habitable zone lies where planets are invented.
pub(in crate::system) fn may_have_habitable_planet(kind: Kind, physique: &Physique) -> bool {
    let zone_km = habitable_zone_km(physique.luminosity_suns());
    *zone_km.end() > cleared_km(kind, physique.radius_suns * SUN_KM)
        && *zone_km.start() < FARTHEST_KM
}

/// The year is as measured, and the distance follows from it. Nothing is known of the orbit's shape.
pub(super) fn known(host: &Host, planets: &[KnownPlanet]) -> Vec<Planet> {
    let mut rng = host.key.rng(Property::Planets);
    let planet = |(place, known): (usize, &KnownPlanet)| {
        let axis_km =
            axis_km(known.period_days * DAY_S, host.mass_kg() + known.mass_earths * EARTH_KG);
        Planet {
            key: host.key.child(Property::Planets, place),
            mass_earths: known.mass_earths,
            radius_earths: None,
            axis_km,
            eccentricity: rng.mostly_small(0.02),
            inclination: rng.mostly_small(0.03),
            is_icy: axis_km > SNOW_LINE_AU * AU_KM * host.luminosity_suns.sqrt(),
            known_letter: Some(known.letter),
        }
    };
    planets.iter().enumerate().map(planet).collect()
}
