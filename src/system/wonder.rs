//! Stars and worlds that are worth a journey.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use super::invent::may_have_habitable_planet;
use super::{Body, Date, Filter, Nature, Search, System};
use crate::galaxy::{Ball, Galaxy, Kind, Physique, Star, dimming};

/// A fainter companion than this, in magnitudes below the sun, looks like a star and not a second sun.
const SECOND_SUN_WITHIN: f64 = 5.0;
/// Two suns this far apart are distinct, and set together.
const SUNS_APART_DEG: RangeInclusive<f64> = 5.0..=10.0;
/// Thinner air gives a sunset no colour, and thicker air hides it.
const SUNSET_AIR_BAR: RangeInclusive<f64> = 0.2..=2.5;
const STEPS_PER_YEAR: u32 = 120;
const LONGEST_YEAR_S: f64 = 3e9;

/// A kind of thing that is worth a journey. It displays as "black hole".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Wonder {
    /// A star that is one.
    BlackHole,
    /// The same.
    NeutronStar,
    /// A red one.
    Supergiant,
    /// A planet or a moon with seas and continents.
    EarthLike,
    /// The same, with rings of its own or of its planet's. The generator gives rings only to giants, whose
    /// moons are too light for seas, so each is in a real system or an authored one.
    RingedEarthLike,
    /// A giant with rings of ice.
    RingedGiant,
    /// A world with clear air, on which two suns set together.
    DoubleSunset,
}

impl Wonder {
    /// The first day of 2030. Wonders are looked for and shown from then, so that their links never change.
    pub const DATE: Date = Date::from_days_since_j2000(10_957.5);

    /// Every kind.
    pub const ALL: [Self; 7] = [
        Self::BlackHole,
        Self::RingedEarthLike,
        Self::DoubleSunset,
        Self::EarthLike,
        Self::RingedGiant,
        Self::NeutronStar,
        Self::Supergiant,
    ];

    /// The index of a system's first body that is one.
    pub fn body_in(self, system: &System) -> Option<usize> {
        let bodies = system.major_bodies();
        let is_it = |&index: &usize| {
            let body = &bodies[index];
            match self {
                Self::BlackHole | Self::NeutronStar | Self::Supergiant => {
                    index == 0 && body.star_kind == self.kind_of_star()
                }
                Self::EarthLike => body.nature == Nature::Terran,
                Self::RingedEarthLike => {
                    body.nature == Nature::Terran
                        && system.lineage(index).any(|it| bodies[it].rings.is_some())
                }
                Self::RingedGiant => {
                    body.nature == Nature::GasGiant && body.rings.iter().any(|rings| rings.are_icy)
                }
                Self::DoubleSunset => system.conjunction_of_suns(index).is_some(),
            }
        };
        (0..bodies.len()).find(is_it)
    }

    /// The stars in a ball that have each kind: of each, the `count` nearest to its centre. `progress` is as
    /// in [`Search::run_with_progress`].
    pub fn survey(
        galaxy: &Galaxy,
        Ball { centre_ly, radius_ly }: Ball,
        count: usize,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Vec<Star> {
        let mut found = Vec::new();
        for (done, wonder) in (0..).zip(Self::ALL) {
            let filter = Filter { wonder: Some(wonder), ..Filter::default() };
            let report = |share| progress((f64::from(done) + share) / Self::ALL.len() as f64);
            let search = Search { centre_ly, radius_ly, filter, limit: count };
            found.extend(search.run_with_progress(galaxy, report).unwrap_or_default());
        }
        found
    }

    /// False if no invented star of this kind and physique has one.
    pub(super) fn may_be_at(self, kind: Kind, physique: &Physique) -> bool {
        match self {
            Self::EarthLike => may_have_habitable_planet(kind, physique),
            Self::RingedEarthLike => false,
            _ => self.kind_of_star().is_none_or(|wanted| kind == wanted),
        }
    }

    fn kind_of_star(self) -> Option<Kind> {
        match self {
            Self::BlackHole => Some(Kind::BlackHole),
            Self::NeutronStar => Some(Kind::NeutronStar),
            Self::Supergiant => Some(Kind::RedSupergiant),
            _ => None,
        }
    }
}

impl fmt::Display for Wonder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlackHole => "black hole",
            Self::NeutronStar => "neutron star",
            Self::Supergiant => "red supergiant",
            Self::EarthLike => "Earth-like world",
            Self::RingedEarthLike => "ringed Earth-like world",
            Self::RingedGiant => "ringed giant",
            Self::DoubleSunset => "double sunset",
        })
    }
}

impl System {
    /// For a planet with a [`Wonder::DoubleSunset`]: its second sun, and a date on which the two are close.
    pub fn conjunction_of_suns(&self, index: usize) -> Option<(usize, Date)> {
        let planet = &self.bodies[index];
        let has_clear_air =
            matches!(planet.nature, Nature::Terran | Nature::Ocean | Nature::Desert)
                && planet.atmosphere.is_some_and(|air| SUNSET_AIR_BAR.contains(&air.pressure_bar));
        let has_days = matches!(planet.spin, super::Spin::Free { .. });
        if !(has_clear_air && has_days && planet.parent == Some(0)) {
            return None;
        }
        let is_sun = |body: &Body| body.abs_mag.is_some() && body.parent == Some(0);
        let second = self.bodies.iter().position(is_sun)?;
        let start = Wonder::DATE;
        let year_s = planet.ellipse(start)?.period_s.min(LONGEST_YEAR_S);
        let seen = |sun: usize, date| {
            let (direction, away_km) = (self.position_km(sun, date)
                - self.position_km(index, date))
            .normalize_and_length();
            let magnitude =
                f64::from(self.bodies[sun].abs_mag?) + dimming(away_km / super::units::LY_KM);
            Some((direction, magnitude))
        };
        let contrast = |date| Some((seen(second, date)?.1 - seen(0, date)?.1).abs());
        contrast(start).filter(|&magnitudes| magnitudes < SECOND_SUN_WITHIN)?;
        let are_close = |date: &Date| {
            let cosine = seen(0, *date).zip(seen(second, *date)).map(|(a, b)| a.0.dot(b.0));
            cosine.is_some_and(|cosine| SUNS_APART_DEG.contains(&libm::acos(cosine).to_degrees()))
        };
        let date_of =
            |step| start.plus_seconds(year_s * f64::from(step) / f64::from(STEPS_PER_YEAR));
        (0..STEPS_PER_YEAR).map(date_of).find(are_close).map(|date| (second, date))
    }
}
