//! The real stars: Sol and its catalogued neighbours, in the built-in Milky Way.
//!
//! A real star's number is [`FIRST_REAL_NUMBER`] plus its number in Hipparcos, so a larger catalogue
//! would renumber nothing. The catalogue is read when first needed; looking up an invented star does
//! not need it.

mod aliases;
mod planets;
mod spectrum;

use std::sync::LazyLock;

pub(crate) use aliases::Member;
pub(super) use aliases::{find, name, names};
use glam::{DMat3, DVec3};
pub use planets::KnownPlanet;

use super::neighbourhood::dimming;
use super::{Galaxy, Kind, Physique, SECTOR_LY, SectorId, Star, StarId};

/// Where the Sun is.
pub const SOL_LY: DVec3 = DVec3::new(68_025.0, 0.0, 94_125.0);
/// The sector that holds [`SOL_LY`].
pub const SOL_SECTOR: SectorId = SectorId { x: 1360, y: 1882 };
/// The Sun's own number. Every invented star's is lower.
pub const FIRST_REAL_NUMBER: u32 = 20_000_000;
/// The namesake's.
pub const TAU_CETI_NUMBER: u32 = FIRST_REAL_NUMBER + 8102;
/// Stars that Hipparcos lacks follow from here, in the catalogue's order.
const FIRST_EXTRA_NUMBER: u32 = FIRST_REAL_NUMBER + 200_000;

/// From J2000 equatorial axes to the galaxy's, in which longitude 0 is -z and longitude 90 is -x.
pub const EQUATORIAL_TO_GALAXY: DMat3 = DMat3::from_cols(
    DVec3::new(-0.494_109_427_9, -0.867_666_149_0, 0.054_875_560_4),
    DVec3::new(0.444_829_630_0, -0.198_076_373_4, 0.873_437_090_2),
    DVec3::new(-0.746_982_244_5, 0.455_983_776_2, 0.483_835_015_5),
);
const LY_PER_PARSEC: f64 = 3.261_563_777;
/// The catalogue puts every farther star at this distance.
const LIMIT_LY: f64 = 1000.0 * LY_PER_PARSEC;
/// No catalogued star is farther from Sol.
const REACH_LY: f64 = LIMIT_LY + 1.0;

/// Within this, dust hardly changes a colour.
const UNREDDENED_LY: f64 = 500.0;

const SOL_ROW: &str = "0,Sol,,,,,,0,0,0,0,-26.74,0.65,G2V,";
const SOL_MAGNITUDE: f64 = 4.83;

/// One row of `assets/sky/stars.csv`.
struct Entry {
    star: Star,
    /// As seen from Sol.
    v_mag: f32,
    has_rough_distance: bool,
    hip: &'static str,
    proper_name: &'static str,
    bayer: &'static str,
    flamsteed: &'static str,
    constellation: &'static str,
    gliese: &'static str,
    hd: &'static str,
    spectrum: &'static str,
    /// Of a companion that has no row of its own.
    second_spectrum: Option<&'static str>,
    /// The Hipparcos number of the star that it orbits, if any.
    primary: &'static str,
}

struct Catalogue {
    /// Each system's primary, in order of id.
    systems: Vec<Entry>,
    companions: Vec<Entry>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let rows = include_str!("../../../assets/sky/stars.csv").lines().skip(1);
    let mut extra_numbers = FIRST_EXTRA_NUMBER..;
    let entry = |row| Entry::parse(row, &mut extra_numbers).expect("the catalogue is well formed");
    let (mut systems, companions): (Vec<_>, Vec<_>) =
        rows.chain([SOL_ROW]).map(entry).partition(|entry| entry.primary.is_empty());
    systems.sort_by_cached_key(|entry| entry.star.id);
    Catalogue { systems, companions }
});

impl Entry {
    fn parse(row: &'static str, extra_numbers: &mut impl Iterator<Item = u32>) -> Option<Self> {
        // Only the spectrum can hold a comma.
        let (row, primary) = row.rsplit_once(',')?;
        let mut fields = row.splitn(14, ',');
        let [
            hip,
            proper_name,
            bayer,
            flamsteed,
            constellation,
            gliese,
            hd,
            ra,
            dec,
            parsecs,
            rough_distance,
            v_mag,
            b_v,
            spectrum,
        ] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        let number = if hip.is_empty() {
            extra_numbers.next()?
        } else {
            FIRST_REAL_NUMBER + hip.parse::<u32>().ok()?
        };

        let [(sin_ra, cos_ra), (sin_dec, cos_dec)] = [ra.parse().ok()?, dec.parse().ok()?]
            .map(|degrees: f64| libm::sincos(degrees.to_radians()));
        let distance_ly = parsecs.parse::<f64>().ok()? * LY_PER_PARSEC;
        let position_ly = SOL_LY
            + EQUATORIAL_TO_GALAXY
                * DVec3::new(cos_dec * cos_ra, cos_dec * sin_ra, sin_dec)
                * distance_ly;
        let sector = SectorId {
            x: (position_ly.x / SECTOR_LY) as u32,
            y: (position_ly.z / SECTOR_LY) as u32,
        };
        let v_mag: f64 = v_mag.parse().ok()?;
        let magnitude =
            if distance_ly == 0.0 { SOL_MAGNITUDE } else { v_mag - dimming(distance_ly) };
        let b_v = b_v.parse().ok();
        let (mut spectrum, second_spectrum) =
            spectrum::stars_named(spectrum.trim_matches('"'), b_v);
        if distance_ly < UNREDDENED_LY && second_spectrum.is_none() {
            spectrum = spectrum::checked_by_colour(spectrum, b_v);
        }
        let star = Star {
            id: StarId { sector, number },
            position_ly,
            kind: spectrum::kind(spectrum, magnitude),
            magnitude: magnitude as f32,
        };
        Some(Self {
            star,
            v_mag: v_mag as f32,
            has_rough_distance: rough_distance == "1",
            hip,
            proper_name,
            bayer,
            flamsteed,
            constellation,
            gliese,
            hd,
            spectrum,
            second_spectrum,
            primary,
        })
    }

    fn of(id: StarId) -> Option<&'static Self> {
        in_sector(id.sector).iter().find(|entry| entry.star.id == id)
    }

    fn with_hip(hip: &str) -> Option<&'static Self> {
        CATALOGUE.systems.iter().find(|entry| entry.hip == hip)
    }

    fn known_planets(&self) -> &'static [KnownPlanet] {
        let is_host =
            |(host, _): &&(&str, _)| [self.hip, self.proper_name, self.gliese].contains(host);
        planets::HOSTS.iter().find(is_host).map_or(&[], |(_, planets)| planets)
    }

    fn physique(&self) -> Physique {
        let mut physique =
            spectrum::physique(self.spectrum, self.star.kind, self.star.magnitude.into());
        if self.star.id.number == FIRST_REAL_NUMBER {
            (physique.temperature_k, physique.mass_suns, physique.radius_suns) =
                (super::kinds::SUN_TEMPERATURE_K, 1.0, 1.0);
        }
        // Planets weigh their star, by Kepler's third law, better than its colour does.
        let weigh = |planet: &KnownPlanet| {
            let years = planet.period_days / 365.256;
            planet.axis_au * planet.axis_au * planet.axis_au / (years * years)
        };
        if let planets @ [_, ..] = self.known_planets() {
            physique.mass_suns = planets.iter().map(weigh).sum::<f64>() / planets.len() as f64;
        }
        physique
    }
}

/// The systems of the sectors from `first` to `last`, in order of id.
fn between(first: SectorId, last: SectorId) -> &'static [Entry] {
    let systems = &CATALOGUE.systems
        [CATALOGUE.systems.partition_point(|entry| entry.star.id.sector < first)..];
    &systems[..systems.partition_point(|entry| entry.star.id.sector <= last)]
}

fn in_sector(id: SectorId) -> &'static [Entry] {
    between(id, id)
}

pub(super) fn physique(id: StarId) -> Option<Physique> {
    Entry::of(id).map(Entry::physique)
}

/// What the catalogue knows of a real star's system.
#[derive(Clone, Debug, Default)]
pub struct KnownSystem {
    /// From the inside out.
    pub planets: &'static [KnownPlanet],
    /// The other star, if there is one.
    pub companion: Option<KnownCompanion>,
}

/// A real star that orbits another.
#[derive(Clone, Debug)]
pub struct KnownCompanion {
    /// None if it goes by its primary's name and a letter.
    pub name: Option<String>,
    /// Its stage of life.
    pub kind: Kind,
    /// What it is like.
    pub physique: Physique,
    /// Its absolute visual magnitude.
    pub abs_mag: f32,
    /// How far from the primary it appears, across the line of sight.
    pub separation_ly: Option<f64>,
}

impl Star {
    /// Whether it is Sol or another star of the catalogue.
    pub fn is_real(&self) -> bool {
        self.id.number >= FIRST_REAL_NUMBER
    }

    /// Its number in the Hipparcos catalogue, if it has one. Sol's is 0.
    pub fn hip(&self) -> Option<u32> {
        self.id
            .number
            .checked_sub(FIRST_REAL_NUMBER)
            .filter(|_| self.id.number < FIRST_EXTRA_NUMBER)
    }

    /// Whether the catalogue knows its direction but hardly its distance, which its size and
    /// luminosity rest on.
    pub fn has_rough_distance(&self) -> bool {
        self.is_real() && Entry::of(self.id).is_some_and(|entry| entry.has_rough_distance)
    }

    pub(super) fn is_at_catalogues_limit(&self) -> bool {
        self.is_real() && self.position_ly.distance(SOL_LY) > LIMIT_LY - 1.0
    }

    /// Nothing for an invented star.
    pub fn known_system(&self) -> KnownSystem {
        let Some(entry) = self.is_real().then(|| Entry::of(self.id)).flatten() else {
            return KnownSystem::default();
        };
        let listed =
            CATALOGUE.companions.iter().find(|other| other.primary == entry.hip).map(|other| {
                let (here, there) = (self.position_ly - SOL_LY, other.star.position_ly - SOL_LY);
                KnownCompanion {
                    name: aliases::companion_name(other, &name(self.id)),
                    kind: other.star.kind,
                    physique: other.physique(),
                    abs_mag: other.star.magnitude,
                    separation_ly: Some(here.cross(there.normalize()).length()),
                }
            });
        KnownSystem {
            planets: entry.known_planets(),
            companion: listed
                .or_else(|| spectrum::measured_companion(entry.hip))
                .or_else(|| spectrum::companion(entry.second_spectrum?, self.magnitude.into())),
        }
    }
}

impl Galaxy {
    /// Whether it is the Milky Way, with Sol and the real stars in it.
    pub fn has_real_stars(&self) -> bool {
        self.has_real_stars
    }

    /// Only the Milky Way has it.
    pub fn sol(&self) -> Option<Star> {
        let id = StarId { sector: SOL_SECTOR, number: FIRST_REAL_NUMBER };
        self.has_real_stars.then(|| self.star(id).ok())?
    }

    /// The pairs of stars that the constellations' figures join.
    pub fn constellation_lines(&self) -> Vec<[Star; 2]> {
        let rows = include_str!("../../../assets/sky/constellation_lines.csv").lines().skip(1);
        let stars = |row: &str| {
            let mut ends = row.split(',').skip(1).map(|hip| Some(Entry::with_hip(hip)?.star));
            Some([ends.next()??, ends.next()??])
        };
        rows.filter(|_| self.has_real_stars).filter_map(stars).collect()
    }

    /// Those of the sectors from `first` to `last` in order of id, which is column by column.
    pub(super) fn real_stars(
        &self,
        first: SectorId,
        last: SectorId,
    ) -> impl ExactSizeIterator<Item = Star> + use<> {
        let is_near = |low: u32, high: u32, sol_ly: f64| {
            f64::from(low) * SECTOR_LY < sol_ly + REACH_LY
                && (f64::from(high) + 1.0) * SECTOR_LY > sol_ly - REACH_LY
        };
        let may_have_some = self.has_real_stars
            && is_near(first.x, last.x, SOL_LY.x)
            && is_near(first.y, last.y, SOL_LY.z);
        let entries = if may_have_some { between(first, last) } else { &[] };
        entries.iter().map(|entry| entry.star)
    }
}
