//! The dwarf planets, asteroids and comets, from JPL's Small-Body Database.

use std::f64::consts::{PI, TAU};
use std::fmt;
use std::sync::LazyLock;

use glam::DVec3;

use super::conic::Conic;
use crate::galaxy::fold_typed;
use crate::system::brightness::flux;
use crate::system::invent::airless_temperature_k;
use crate::system::orbit::{Motion, turned};
use crate::system::units::AU_KM;
use crate::system::{Body, Date, Nature, Orbit, Spin, smoothstep};

static ALL: LazyLock<Vec<SmallBody>> = LazyLock::new(|| {
    let table = include_str!("../../../assets/sol/small_bodies.csv");
    table.lines().skip(1).map(|row| SmallBody::parse(row).expect("the table is sound")).collect()
});

/// The masses in kg that are known from moons, spacecraft or close passes, and the roundness of each.
#[rustfmt::skip]
const WEIGHED: [(&str, f64, f64); 7] = [
    ("Ceres", 9.38e20, 0.925), ("Pallas", 2.04e20, 0.81), ("Vesta", 2.59e20, 0.79),
    ("Hygiea", 8.7e19, 0.96), ("Haumea", 4.01e21, 0.57), ("Makemake", 3.1e21, 1.0),
    ("Eris", 1.66e22, 1.0),
];
const USUAL_DAY_H: f64 = 12.0;
/// A coma dies away between these distances from the Sun, and leaves a bare nucleus as dark as coal.
const LAST_COMA_AU: [f64; 2] = [25.0, 8.0];
const NUCLEUS_ALBEDO: f64 = 0.04;
/// Of a body with an albedo of 1 and an absolute magnitude of 0.
const WHITE_RADIUS_KM: f64 = 664.5;

/// What is known of one of Sol's dwarf planets, asteroids or comets, beyond its [`Body`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SmallBody {
    /// What it is.
    pub class: SmallBodyClass,
    /// "1 Ceres", "1P/Halley", "C/1995 O1 (Hale-Bopp)".
    pub designation: &'static str,
    /// When its orbit was exact. The planets' pull is left out, so its place is less true the further
    /// a date is from this.
    pub epoch: Date,
    /// Otherwise its radius is estimated.
    pub has_measured_radius: bool,
    /// Otherwise its mass follows from its radius and a usual density.
    pub has_measured_mass: bool,
    /// Otherwise its day is a usual one.
    pub has_measured_day: bool,
    pub(in crate::system) conic: Conic,
    name: &'static str,
    /// Each way to type it, as [`key`] reduces them.
    keys: [String; 3],
    radius_km: f64,
    day_h: f64,
    /// At 1 AU from both the Sun and the eye; of a comet, with its coma.
    abs_mag: f64,
    /// The magnitudes by which a comet fades at ten times the distance from the Sun.
    slope: Option<f64>,
}

/// The sorts of [`SmallBody`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the astronomers' own terms")]
pub enum SmallBodyClass {
    DwarfPlanet,
    Asteroid,
    Centaur,
    TransNeptunian,
    Comet,
    Interstellar,
}

/// Each as a body that orbits the first.
pub(super) fn bodies() -> impl Iterator<Item = Body> {
    ALL.iter().map(SmallBody::body)
}

/// The name of the one that is meant by a name or a designation: "Halley's Comet", "1P", "(1) Ceres".
pub(in crate::system) fn named(text: &str) -> Option<&'static str> {
    let wanted = key(text);
    ALL.iter().find(|small| small.keys.contains(&wanted)).map(|small| small.name)
}

/// Its letters and digits, without the words that only say what it is.
fn key(text: &str) -> String {
    const NOUNS: [&str; 6] = ["the", "comet", "asteroid", "dwarf", "minor", "planet"];
    let folded = fold_typed(text).replace('’', "'").replace('ʻ', "");
    let words = folded.split(' ').filter(|word| !NOUNS.contains(word));
    let words =
        words.map(|word| if word == "halleys" { "halley" } else { word.trim_end_matches("'s") });
    words.flat_map(str::chars).filter(|letter| letter.is_alphanumeric()).collect()
}

/// The IAU's H-G law, with the usual G of 0.15. It is 1 at opposition.
fn phase_function(to_sun: DVec3, to_eye: DVec3) -> f64 {
    let [to_sun, to_eye] = [to_sun, to_eye].map(DVec3::normalize);
    let half_phase_tan = to_sun.distance(to_eye) / (to_sun + to_eye).length();
    let [steep, gentle] = [(3.33, 0.63), (1.87, 1.22)]
        .map(|(scale, power)| libm::exp(-scale * libm::pow(half_phase_tan, power)));
    (0.85 * steep + 0.15 * gentle).max(1e-6)
}

impl SmallBody {
    /// Its apparent visual magnitude, at these offsets to the Sun and to the eye.
    pub fn magnitude(&self, to_sun_km: DVec3, to_eye_km: DVec3) -> f64 {
        let [sun_au, eye_au] = [to_sun_km, to_eye_km].map(|km| km.length() / AU_KM);
        let reflected = phase_function(to_sun_km, to_eye_km) / (sun_au * sun_au);
        let light = match self.coma_magnitude(sun_au) {
            None => flux(self.abs_mag) * reflected,
            Some(coma) => {
                let [dormant_au, active_au] = LAST_COMA_AU;
                let size = self.radius_km / WHITE_RADIUS_KM;
                let nucleus = NUCLEUS_ALBEDO * size * size;
                flux(coma) * smoothstep(dormant_au, active_au, sun_au) + nucleus * reflected
            }
        };
        -2.5 * libm::log10(light / (eye_au * eye_au))
    }

    /// A comet's magnitude from 1 AU away, at a distance from the Sun. None for any other body.
    pub fn coma_magnitude(&self, sun_au: f64) -> Option<f64> {
        // A law that is fitted farther out overshoots close to the Sun.
        const STEEPEST_INSIDE_1_AU: f64 = 10.0;
        const NEAREST_AU: f64 = 0.05;
        let slope = if sun_au < 1.0 { self.slope?.min(STEEPEST_INSIDE_1_AU) } else { self.slope? };
        Some(self.abs_mag + slope * libm::log10(sun_au.max(NEAREST_AU)))
    }

    /// Its nearest distance from the Sun.
    pub fn perihelion_km(&self) -> f64 {
        self.conic.perihelion_km
    }

    /// 1 or more if it never returns.
    pub fn eccentricity(&self) -> f64 {
        self.conic.eccentricity
    }

    /// Points along its path from the Sun: those behind it and those ahead, each starting where it is.
    pub fn path_km(&self, date: Date) -> [Vec<DVec3>; 2] {
        [-1.0, 1.0].map(|way| self.conic.path_km(date, way))
    }

    fn parse(row: &'static str) -> Option<Self> {
        let cells: [&str; 15] = row.split(',').collect::<Vec<_>>().try_into().ok()?;
        let [name, designation, class, figures @ .., perihelia] = cells;
        let [radius_km, is_measured, day_h, abs_mag, slope, epoch, q_au, e, i, node, peri] =
            figures.map(|cell| cell.parse::<f64>().ok());
        let day = |cell: &str| Some(Date::from_julian_day(cell.parse().ok()?).days_since_j2000());
        // "C/2020 F3", "67P", or the name of an asteroid that shares it with a moon.
        let short = match designation.split_once(" (").or(designation.split_once('/')) {
            Some((code, _)) => code,
            None => designation.split_once(' ')?.1,
        };
        Some(Self {
            class: SmallBodyClass::ALL.into_iter().find(|known| known.name() == class)?,
            designation,
            epoch: Date::from_julian_day(epoch?),
            has_measured_radius: is_measured? == 1.0,
            has_measured_mass: WEIGHED.iter().any(|weighed| weighed.0 == name),
            has_measured_day: day_h.is_some(),
            conic: Conic {
                perihelion_km: q_au? * AU_KM,
                eccentricity: e?,
                orientation: turned(node?.to_radians(), i?.to_radians(), peri?.to_radians()),
                perihelia: perihelia.split(';').map(day).collect::<Option<_>>()?,
            },
            name,
            keys: [name, designation, short].map(key),
            radius_km: radius_km?,
            day_h: day_h.unwrap_or(USUAL_DAY_H),
            abs_mag: abs_mag?,
            slope,
        })
    }

    fn body(&'static self) -> Body {
        let Conic { perihelion_km, eccentricity, orientation, .. } = self.conic;
        let (nature, kg_per_km3) = match self.class {
            SmallBodyClass::Comet => (Nature::Barren, 0.5e12),
            _ if perihelion_km > 20.0 * AU_KM => (Nature::Ice, 1.5e12),
            _ => (Nature::Barren, 2e12),
        };
        let volume_km3 = 4.0 / 3.0 * PI * self.radius_km * self.radius_km * self.radius_km;
        let weighed = WEIGHED.iter().find(|weighed| weighed.0 == self.name);
        let (mass_kg, roundness) =
            weighed.map_or((kg_per_km3 * volume_km3, 1.0), |&(_, kg, roundness)| (kg, roundness));
        // A long orbit's warmth is given for its inner part.
        let usual_au = perihelion_km / AU_KM / (1.0 - eccentricity).max(0.5);
        Body {
            name: self.name.to_owned(),
            parent: Some(0),
            orbit: Some(Orbit(Motion::Small(self))),
            nature,
            mass_kg,
            radius_km: self.radius_km,
            roundness,
            spin: Spin::Free {
                equator: orientation,
                angle: 0.0,
                radians_per_day: TAU * 24.0 / self.day_h,
            },
            temperature_k: airless_temperature_k(nature, 1.0 / (usual_au * usual_au)),
            star_kind: None,
            abs_mag: None,
            atmosphere: None,
            rings: None,
            is_real: true,
            authored: None,
            seed: super::seed(self.name),
        }
    }
}

impl SmallBodyClass {
    const ALL: [Self; 6] = [
        Self::DwarfPlanet,
        Self::Asteroid,
        Self::Centaur,
        Self::TransNeptunian,
        Self::Comet,
        Self::Interstellar,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::DwarfPlanet => "dwarf planet",
            Self::Asteroid => "asteroid",
            Self::Centaur => "centaur",
            Self::TransNeptunian => "trans-Neptunian object",
            Self::Comet => "comet",
            Self::Interstellar => "interstellar object",
        }
    }
}

impl fmt::Display for SmallBodyClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
