//! A star as JSON and CSV give it.

use serde::Serialize;

use crate::galaxy::{Galaxy, Star, StarId};
use crate::logbook::Annotations;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance_ly: Option<f64>,
}

impl<'a> StarRecord<'a> {
    pub fn new(galaxy: &Galaxy, annotations: &'a Annotations, star: &Star) -> Self {
        let (physique, annotation) = (star.physique(), annotations.get(&star.id));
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
            own_name: annotation.and_then(|annotation| annotation.own_name.as_deref()),
            note: annotation.and_then(|annotation| annotation.note.as_deref()),
            distance_ly: None,
        }
    }
}
