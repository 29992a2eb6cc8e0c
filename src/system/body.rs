//! One star, planet, moon or station, and the things that are too many to be bodies.

use std::f64::consts::PI;
use std::fmt;
use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::orbit::{Motion, turned};
use super::units::{G, SUN_KM};
use super::{Authored, Date, Ellipse, Orbit, SmallBody};
use crate::galaxy::{Kind, SUN_TEMPERATURE_K};

/// A body's place in its system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the astronomers' own terms")]
pub enum BodyKind {
    Star,
    Planet,
    Moon,
    Station,
}

/// What a body is made of and looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Nature {
    /// Any star that shines, white dwarfs and neutron stars too.
    Star,
    /// A star that does not.
    BlackHole,
    /// Like Jupiter.
    GasGiant,
    /// Like Neptune.
    IceGiant,
    /// A few Earths of rock and ice under deep hydrogen.
    MiniNeptune,
    /// Molten, from its star's heat.
    Lava,
    /// Like Io, heated by tides.
    Volcanic,
    /// Like Venus.
    Greenhouse,
    /// Dry, with some air.
    Desert,
    /// Seas and continents, like the Earth.
    Terran,
    /// Nearly all sea.
    Ocean,
    /// Like Titan.
    Hazy,
    /// Like Europa.
    Ice,
    /// Airless rock, like the Moon.
    Barren,
    /// A wheel with a dock at each end of its hub.
    Station,
}

/// A star, planet, moon or station.
#[derive(Clone, Debug)]
pub struct Body {
    /// Unique in its system, letter case aside.
    pub name: String,
    /// The index of the body that it orbits, which comes before it. Only the first star has none.
    pub parent: Option<usize>,
    /// About its parent.
    pub orbit: Option<Orbit>,
    /// What it is like.
    pub nature: Nature,
    /// Its mass.
    pub mass_kg: f64,
    /// The radius of a sphere of its volume.
    pub radius_km: f64,
    /// Its polar radius over its equatorial one.
    pub roundness: f64,
    /// Its turning. Of the Earth and the Moon, [`Self::orientation`] is more exact.
    pub spin: Spin,
    /// At its surface; of a giant, where the pressure is one bar.
    pub temperature_k: f64,
    /// Its stage of life, if it is a star or a star's remnant.
    pub star_kind: Option<Kind>,
    /// Its absolute visual magnitude, if it shines.
    pub abs_mag: Option<f32>,
    /// None where there is next to none.
    pub atmosphere: Option<Atmosphere>,
    /// In the plane of its equator.
    pub rings: Option<Rings>,
    /// Whether it has been seen. [`System::provenance`](super::System::provenance) says which of its
    /// figures were measured.
    pub is_real: bool,
    /// Decides the details of its surface.
    pub seed: u64,
    #[doc(hidden)]
    pub authored: Option<Arc<Authored>>,
}

/// How a body turns.
#[derive(Clone, Copy, Debug)]
pub enum Spin {
    /// Its x axis faces its parent, on average.
    Locked,
    /// About a fixed pole.
    Free {
        /// From axes with z along its pole to the system's.
        equator: DQuat,
        /// Of its prime meridian at J2000, in radians.
        angle: f64,
        /// Negative if it turns backwards about that pole.
        radians_per_day: f64,
    },
}

/// A body's air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atmosphere {
    /// At the surface; 1 for a giant, which has none.
    pub pressure_bar: f64,
    /// What it mostly is.
    pub gases: &'static str,
}

pub(crate) mod gases {
    pub const HYDROGEN: &str = "hydrogen and helium";
    pub const CARBON_DIOXIDE: &str = "carbon dioxide";
    pub const NITROGEN: &str = "nitrogen";
    pub const NITROGEN_AND_OXYGEN: &str = "nitrogen and oxygen";
    pub const NITROGEN_AND_WATER: &str = "nitrogen and water vapour";
    pub const NITROGEN_AND_METHANE: &str = "nitrogen and methane";

    pub fn kg_per_mole(gases: &str) -> f64 {
        match gases {
            HYDROGEN => 0.0023,
            CARBON_DIOXIDE => 0.044,
            _ => 0.029,
        }
    }
}

/// A planet's rings.
#[derive(Clone, Debug, PartialEq)]
pub struct Rings {
    /// From the planet's centre.
    pub inner_km: f64,
    /// The same.
    pub outer_km: f64,
    /// Bright ice, or else dark rock.
    pub are_icy: bool,
    /// Of their pieces.
    pub temperature_k: f64,
}

impl Rings {
    /// As if they were as dense as Saturn's.
    pub fn mass_kg(&self) -> f64 {
        const KG_PER_KM2: f64 = 3.7e8;
        PI * (self.outer_km * self.outer_km - self.inner_km * self.inner_km) * KG_PER_KM2
    }
}

/// A ring of rubble about the first star.
#[derive(Clone, Debug, PartialEq)]
pub struct Belt {
    /// Unique in its system.
    pub name: String,
    /// From the star.
    pub inner_km: f64,
    /// The same.
    pub outer_km: f64,
    /// Of all its pieces.
    pub mass_kg: f64,
    /// Of a piece in its middle.
    pub temperature_k: f64,
    /// Comets, or else asteroids.
    pub is_icy: bool,
}

impl Body {
    /// One g.
    pub const STANDARD_GRAVITY_M_S2: f64 = 9.806_65;

    /// In words: "white dwarf", "gas giant".
    pub fn type_name(&self) -> String {
        match (self.star_kind, self.small_body()) {
            (Some(kind), _) => kind.to_string(),
            (_, Some(small)) => small.class.to_string(),
            _ => self.nature.to_string(),
        }
    }

    /// Its [`Self::kind`] in words, or the class of a small body: "moon", "comet".
    pub fn kind_name(&self) -> String {
        self.small_body().map_or_else(|| self.kind().to_string(), |small| small.class.to_string())
    }

    /// None unless it is one of Sol's dwarf planets, asteroids or comets.
    pub fn small_body(&self) -> Option<&'static SmallBody> {
        match self.orbit {
            Some(Orbit(Motion::Small(small))) => Some(small),
            _ => None,
        }
    }

    /// Star, planet, moon or station. A [small body](Self::small_body) counts as a planet.
    pub fn kind(&self) -> BodyKind {
        match (self.nature, self.parent) {
            (Nature::Star | Nature::BlackHole, _) => BodyKind::Star,
            (Nature::Station, _) => BodyKind::Station,
            (_, Some(0)) => BodyKind::Planet,
            _ if self.is_real && self.orbit.as_ref().is_some_and(Orbit::circles_a_star) => {
                BodyKind::Planet
            }
            _ => BodyKind::Moon,
        }
    }

    /// A star's output at all wavelengths, by the Stefan-Boltzmann law.
    pub(super) fn luminosity_suns(&self) -> f64 {
        let heat = self.temperature_k / SUN_TEMPERATURE_K;
        let root = self.radius_km / SUN_KM * heat * heat;
        root * root
    }

    /// At its mean radius.
    pub fn gravity_m_s2(&self) -> f64 {
        1000.0 * G * self.mass_kg / (self.radius_km * self.radius_km)
    }

    /// Whether it has ground or sea to stand on.
    pub fn is_landable(&self) -> bool {
        matches!(self.kind(), BodyKind::Planet | BodyKind::Moon) && !self.nature.is_giant()
    }

    /// Its radius at the equator.
    pub fn equatorial_radius_km(&self) -> f64 {
        self.radius_km / libm::cbrt(self.roundness)
    }

    /// Of its ellipsoid, along a unit vector in its own axes.
    pub fn radius_towards_km(&self, direction: DVec3) -> f64 {
        self.equatorial_radius_km() / direction.with_z(direction.z / self.roundness).length()
    }

    /// Its orbit on a date. None for the first star, and for a comet that never returns.
    pub fn ellipse(&self, date: Date) -> Option<Ellipse> {
        self.orbit.as_ref().map(|orbit| orbit.at(date)).filter(|ellipse| ellipse.eccentricity < 1.0)
    }

    /// Its place from its parent.
    pub fn offset_km(&self, date: Date) -> DVec3 {
        self.orbit.as_ref().map_or(DVec3::ZERO, |orbit| orbit.position_km(date))
    }

    /// The rate of [`Self::offset_km`].
    pub fn velocity_km_s(&self, date: Date) -> DVec3 {
        self.state(date).1
    }

    /// [`Self::offset_km`] and [`Self::velocity_km_s`], for the cost of one.
    pub(crate) fn state(&self, date: Date) -> (DVec3, DVec3) {
        self.orbit.as_ref().map_or_else(Default::default, |orbit| orbit.state(date))
    }

    /// The rate of [`Self::orientation`]: radians a second, about this axis.
    pub fn spin_per_s(&self, date: Date) -> DVec3 {
        if let Some(rotation) = self.orbit.as_ref().and_then(Orbit::rotation) {
            return rotation.spin_per_s(date);
        }
        match (self.spin, &self.orbit) {
            (Spin::Free { equator, radians_per_day, .. }, _) => {
                equator * DVec3::Z * radians_per_day / super::units::DAY_S
            }
            (Spin::Locked, Some(orbit)) => {
                let ellipse = orbit.at(date);
                let (motion, precession) = orbit.rates_per_s(&ellipse);
                ellipse.orientation * DVec3::Z * motion + precession
            }
            (Spin::Locked, None) => DVec3::ZERO,
        }
    }

    /// From its own axes, with z to its north and x to longitude 0, to the system's.
    pub fn orientation(&self, date: Date) -> DQuat {
        match self.orbit.as_ref().and_then(Orbit::rotation) {
            Some(rotation) => rotation.orientation(date),
            None => self.mean_orientation(date),
        }
    }

    /// By its [`Spin`] alone.
    pub(super) fn mean_orientation(&self, date: Date) -> DQuat {
        let (equator, angle) = match self.spin {
            Spin::Free { equator, angle, radians_per_day } => {
                (equator, angle + radians_per_day * date.days_since_j2000())
            }
            Spin::Locked => match self.ellipse(date) {
                Some(ellipse) => (ellipse.orientation, ellipse.mean_anomaly + PI),
                None => return DQuat::IDENTITY,
            },
        };
        equator * turned(angle, 0.0, 0.0)
    }

    /// One turn, against the stars.
    pub fn day_s(&self) -> Option<f64> {
        match self.spin {
            Spin::Free { radians_per_day, .. } => {
                Some(2.0 * PI / radians_per_day.abs() * super::units::DAY_S)
            }
            Spin::Locked => self.ellipse(Date::J2000).map(|ellipse| ellipse.period_s),
        }
    }
}

impl Nature {
    /// Whether it is gas all the way down.
    pub fn is_giant(self) -> bool {
        matches!(self, Self::GasGiant | Self::IceGiant | Self::MiniNeptune)
    }
}

impl fmt::Display for Nature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Star => "star",
            Self::BlackHole => "black hole",
            Self::GasGiant => "gas giant",
            Self::IceGiant => "ice giant",
            Self::MiniNeptune => "mini-Neptune",
            Self::Lava => "lava world",
            Self::Volcanic => "volcanic world",
            Self::Greenhouse => "greenhouse world",
            Self::Desert => "desert world",
            Self::Terran => "Earth-like world",
            Self::Ocean => "ocean world",
            Self::Hazy => "hazy world",
            Self::Ice => "ice world",
            Self::Barren => "barren world",
            Self::Station => "station",
        })
    }
}

impl fmt::Display for BodyKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Star => "star",
            Self::Planet => "planet",
            Self::Moon => "moon",
            Self::Station => "station",
        })
    }
}
