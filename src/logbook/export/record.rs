//! A star as JSON and CSV give it.

use std::borrow::Cow;

use serde::Serialize;

use crate::galaxy::atlas::{Entry, Lore};
use crate::galaxy::{Galaxy, Route, Star, StarId};
use crate::logbook::REPAINTED_MARK;
use crate::system::{Figure, Provenance};

#[derive(Serialize)]
pub struct StarRecord<'a> {
    pub id: StarId,
    pub name: String,
    pub sector: [u32; 2],
    pub position_ly: [f64; 3],
    pub class: String,
    pub abs_mag: Option<f32>,
    pub temperature_k: f64,
    pub catalogue: bool,
    pub kind: String,
    pub mass_suns: f64,
    pub radius_suns: f64,
    pub luminosity_suns: f64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rough_distance: bool,
    /// By the atlas, or because it is invented where the real ones are all known.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    #[serde(flatten)]
    pub provenance: Option<ProvenanceRecord>,
    #[serde(flatten)]
    pub written: Written<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_ly: Option<f64>,
}

impl<'a> StarRecord<'a> {
    pub fn new(galaxy: &'a Galaxy, star: &Star) -> Self {
        let physique = star.physique();
        Self {
            id: star.id,
            name: galaxy.name(star).to_string(),
            sector: [star.id.sector.x, star.id.sector.y],
            position_ly: star.position_ly.into(),
            class: physique.class.to_string(),
            abs_mag: star.abs_mag(),
            temperature_k: physique.temperature_k,
            catalogue: star.is_real(),
            kind: star.kind.to_string(),
            mass_suns: physique.mass_suns,
            radius_suns: physique.radius_suns,
            luminosity_suns: physique.luminosity_suns(),
            rough_distance: star.has_rough_distance(),
            hidden: galaxy.is_hidden(star),
            provenance: star.provenance().map(ProvenanceRecord::of_star),
            written: Written::of_star(galaxy, star.id),
            distance_ly: None,
        }
    }
}

/// Which of a record's fields were measured, and which are estimates.
#[derive(Serialize)]
pub struct ProvenanceRecord {
    measured: Vec<&'static str>,
    estimated: Vec<&'static str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    minimum_mass: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    discovery_method: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    discovery_year: Option<u16>,
}

impl ProvenanceRecord {
    /// With the names of a [`StarRecord`]'s fields.
    fn of_star(provenance: Provenance) -> Self {
        Self::new(provenance, |figure| match figure {
            Figure::AbsoluteMagnitude => Some("abs_mag"),
            Figure::Temperature => Some("temperature_k"),
            Figure::Mass => Some("mass_suns"),
            Figure::Radius => Some("radius_suns"),
            Figure::Period | Figure::SemiMajorAxis | Figure::Eccentricity => None,
        })
    }

    /// With the names of a body's fields.
    pub fn of_body(provenance: Provenance) -> Self {
        Self::new(provenance, |figure| match figure {
            Figure::AbsoluteMagnitude => None,
            Figure::Temperature => Some("temperature_k"),
            Figure::Mass => Some("mass_kg"),
            Figure::Radius => Some("radius_km"),
            Figure::Period => Some("period_s"),
            Figure::SemiMajorAxis => Some("semi_major_axis_km"),
            Figure::Eccentricity => Some("eccentricity"),
        })
    }

    fn new(provenance: Provenance, field: fn(Figure) -> Option<&'static str>) -> Self {
        Self {
            measured: provenance.measured.into_iter().filter_map(field).collect(),
            estimated: provenance.estimated.into_iter().filter_map(field).collect(),
            minimum_mass: provenance.is_minimum_mass,
            discovery_method: provenance.method,
            discovery_year: provenance.year,
        }
    }
}

/// A star that the log remembers, but that has been painted out.
#[derive(Serialize)]
pub struct MissingRecord<'a> {
    pub id: StarId,
    pub name: String,
    pub position_ly: [f64; 3],
    #[serde(flatten)]
    pub written: Written<'a>,
    missing: bool,
}

impl<'a> MissingRecord<'a> {
    pub fn new(galaxy: &Galaxy, entry: &'a Entry) -> Self {
        let (name, position_ly) = (galaxy.name_of_entry(entry), entry.position_ly.into());
        Self { id: entry.id, name, position_ly, written: Written::of(galaxy, entry), missing: true }
    }
}

/// What the user wrote about a star.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub changed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faction: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret_faction: bool,
    #[serde(skip)]
    pub is_hidden: bool,
    #[serde(flatten)]
    pub lore: Option<&'a Lore>,
}

impl<'a> Written<'a> {
    pub(super) fn of_star(galaxy: &'a Galaxy, id: StarId) -> Self {
        galaxy.atlas().entry(id).map(|entry| Self::of(galaxy, entry)).unwrap_or_default()
    }

    /// A star of the user's own has no second name.
    pub fn of(galaxy: &Galaxy, entry: &'a Entry) -> Self {
        let faction = entry.faction.as_ref().and_then(|name| galaxy.atlas().faction(name));
        Self {
            own_name: entry.name.as_deref().filter(|_| !entry.id.is_own()),
            note: entry.note.as_deref(),
            changed: entry.is_repainted(),
            faction: entry.faction.as_deref(),
            secret: entry.secret,
            secret_faction: faction.is_some_and(|faction| faction.secret),
            is_hidden: entry.hidden,
            lore: Some(&entry.lore),
        }
    }

    /// The own name and the note, for a format that has no field for `changed`.
    pub fn marked(self) -> [Option<Cow<'a, str>>; 2] {
        let mark = |text: &'a str| match self.changed {
            true => format!("{text} {REPAINTED_MARK}").trim_start().to_owned().into(),
            false => text.into(),
        };
        [self.own_name.map(mark), self.note.map(mark)]
    }
}

#[derive(Serialize)]
pub struct RouteRecord<S> {
    stars: S,
    length_ly: f64,
    jumps: usize,
    fewest: bool,
}

impl<S> RouteRecord<S> {
    /// `stars` are the records of its own.
    pub fn new(route: &Route, stars: S) -> Self {
        let (length_ly, jumps) = (route.length_ly(), route.legs_ly().len());
        Self { stars, length_ly, jumps, fewest: route.is_fewest }
    }
}
