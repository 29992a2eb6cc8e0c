//! One row of `assets/sky/stars.csv`, in which a companion's row comes straight after its primary's.
//!
//! A [`Star`] gives its physique and its known system with no galaxy at hand. So a real one carries the
//! offset of its row in the embedded text, and parses the row again when it is asked.

use glam::DVec3;

use super::{
    EQUATORIAL_TO_GALAXY, FIRST_EXTRA_NUMBER, KnownCompanion, KnownPlanet, KnownSystem,
    LY_PER_PARSEC, aliases, planets, spectrum,
};
use crate::galaxy::kinds::SUN_TEMPERATURE_K;
use crate::galaxy::{Physique, SECTOR_LY, SOL_LY, SectorId, Star, StarId, dimming};

/// The file, and then a row for Sol.
static TEXT: &str =
    concat!(include_str!("../../../assets/sky/stars.csv"), "0,Sol,,,,,,0,0,0,0,-26.74,0.65,G2V,\n");
const SOL_MAGNITUDE: f64 = 4.83;
/// Within this, dust hardly changes a colour.
const UNREDDENED_LY: f64 = 500.0;

/// Where a row starts, in bytes. Three bytes fit in the padding of a [`Star`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::galaxy) struct RowOffset([u8; 3]);

impl RowOffset {
    fn new(offset: usize) -> Self {
        let [bytes @ .., high] = (offset as u32).to_le_bytes();
        assert_eq!(high, 0, "the catalogue is under 16 MB");
        Self(bytes)
    }

    fn get(self) -> usize {
        let [low, middle, high] = self.0;
        u32::from_le_bytes([low, middle, high, 0]) as usize
    }
}

/// A field that is not known is empty.
#[derive(Clone, Copy)]
pub(super) struct Row {
    offset: RowOffset,
    /// Where the next row starts.
    end: usize,
    hip: &'static str,
    pub proper_name: &'static str,
    pub bayer: &'static str,
    pub flamsteed: &'static str,
    pub constellation: &'static str,
    pub gliese: &'static str,
    pub hd: &'static str,
    ra_deg: &'static str,
    dec_deg: &'static str,
    parsecs: &'static str,
    rough_distance: &'static str,
    v_mag: &'static str,
    b_v: &'static str,
    spectrum: &'static str,
    /// The Hipparcos number of the star that it orbits.
    primary: &'static str,
}

impl Row {
    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::successors(Self::at(0), Self::next).skip(1)
    }

    /// None unless the star is the catalogue's.
    pub fn of(star: &Star) -> Option<Self> {
        Self::at(star.row?.get())
    }

    fn next(&self) -> Option<Self> {
        Self::at(self.end)
    }

    fn at(offset: usize) -> Option<Self> {
        let (line, _) = TEXT[offset..].split_once('\n')?;
        // Only the spectrum can hold a comma.
        let (mut rest, primary) = line.trim_end().rsplit_once(',')?;
        // Most fields are a few bytes long, which is too short for `split` to pay.
        let mut field = || {
            let comma = rest.bytes().position(|byte| byte == b',')?;
            let field = &rest[..comma];
            rest = &rest[comma + 1..];
            Some(field)
        };
        Some(Self {
            offset: RowOffset::new(offset),
            end: offset + line.len() + 1,
            hip: field()?,
            proper_name: field()?,
            bayer: field()?,
            flamsteed: field()?,
            constellation: field()?,
            gliese: field()?,
            hd: field()?,
            ra_deg: field()?,
            dec_deg: field()?,
            parsecs: field()?,
            rough_distance: field()?,
            v_mag: field()?,
            b_v: field()?,
            spectrum: rest.trim_matches('"'),
            primary,
        })
    }

    pub fn hip(&self) -> Option<u32> {
        self.hip.parse().ok()
    }

    pub fn is_companion(&self) -> bool {
        !self.primary.is_empty()
    }

    pub fn has_names(&self) -> bool {
        [self.proper_name, self.bayer, self.flamsteed, self.gliese]
            .iter()
            .any(|name| !name.is_empty())
    }

    pub fn has_rough_distance(&self) -> bool {
        self.rough_distance == "1"
    }

    /// As seen from Sol.
    pub fn apparent_magnitude(&self) -> f64 {
        figure(self.v_mag)
    }

    pub fn star(&self, number: u32) -> Star {
        let [(sin_ra, cos_ra), (sin_dec, cos_dec)] =
            [self.ra_deg, self.dec_deg].map(|degrees| libm::sincos(figure(degrees).to_radians()));
        let distance_ly = self.distance_ly();
        let position_ly = SOL_LY
            + EQUATORIAL_TO_GALAXY
                * DVec3::new(cos_dec * cos_ra, cos_dec * sin_ra, sin_dec)
                * distance_ly;
        let sector = SectorId {
            x: (position_ly.x / SECTOR_LY) as u32,
            y: (position_ly.z / SECTOR_LY) as u32,
        };
        let magnitude = if distance_ly == 0.0 {
            SOL_MAGNITUDE
        } else {
            self.apparent_magnitude() - dimming(distance_ly)
        };
        Star {
            id: StarId { sector, number },
            position_ly,
            kind: spectrum::kind(self.spectra(distance_ly).0, magnitude),
            magnitude: magnitude as f32,
            row: Some(self.offset),
        }
    }

    /// `star` is the one that this row made.
    pub fn physique(&self, star: &Star) -> Physique {
        let (spectrum, _) = self.spectra(self.distance_ly());
        let mut physique = spectrum::physique(spectrum, star.kind, star.magnitude.into());
        if star.is_sol() {
            (physique.temperature_k, physique.mass_suns, physique.radius_suns) =
                (SUN_TEMPERATURE_K, 1.0, 1.0);
        }
        // Kepler's third law gives a better mass than the star's colour does.
        let weigh = |planet: &KnownPlanet| {
            let years = planet.period_days / 365.256;
            planet.axis_au * planet.axis_au * planet.axis_au / (years * years)
        };
        if let planets @ [_, ..] = self.known_planets() {
            physique.mass_suns = planets.iter().map(weigh).sum::<f64>() / planets.len() as f64;
        }
        physique
    }

    /// `star` is the one that this row made.
    pub fn known_system(&self, star: &Star) -> KnownSystem {
        let listed = self.next().filter(Self::is_companion).map(|row| {
            // A companion is no star of the map, so its number is never used.
            let other = row.star(FIRST_EXTRA_NUMBER);
            let (here, there) = (star.position_ly - SOL_LY, other.position_ly - SOL_LY);
            KnownCompanion {
                name: aliases::companion_name(&row, self),
                kind: other.kind,
                physique: row.physique(&other),
                abs_mag: other.magnitude,
                separation_ly: Some(here.cross(there.normalize()).length()),
            }
        });
        let unlisted = || {
            let (_, second) = self.spectra(self.distance_ly());
            spectrum::companion(second?, star.magnitude.into())
        };
        KnownSystem {
            planets: self.known_planets(),
            companion: listed.or_else(|| spectrum::measured_companion(self.hip)).or_else(unlisted),
        }
    }

    fn distance_ly(&self) -> f64 {
        figure(self.parsecs) * LY_PER_PARSEC
    }

    /// Its own spectral type, and that of a companion which has no row.
    fn spectra(&self, distance_ly: f64) -> (&'static str, Option<&'static str>) {
        let b_v = self.b_v.parse().ok();
        match spectrum::stars_named(self.spectrum, b_v) {
            (own, None) if distance_ly < UNREDDENED_LY => {
                (spectrum::checked_by_colour(own, b_v), None)
            }
            both => both,
        }
    }

    fn known_planets(&self) -> &'static [KnownPlanet] {
        let is_host =
            |(host, _): &&(&str, _)| [self.hip, self.proper_name, self.gliese].contains(host);
        planets::HOSTS.iter().find(is_host).map_or(&[], |(_, planets)| planets)
    }
}

fn figure(field: &str) -> f64 {
    field.parse().expect("the catalogue is well formed")
}
