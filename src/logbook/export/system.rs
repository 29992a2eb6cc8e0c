//! A system as JSON gives it.

use serde::Serialize;

use super::{ProvenanceRecord, StarRecord};
use crate::galaxy::StarId;
use crate::galaxy::atlas::Lore;
use crate::system::{Date, System};

#[derive(Serialize)]
pub struct SystemRecord<'a> {
    star: StarRecord<'a>,
    bodies: Vec<BodyRecord<'a>>,
    belts: Vec<RubbleRecord>,
    habitable_zone_km: [f64; 2],
}

#[derive(Serialize)]
struct BodyRecord<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    designation: Option<&'static str>,
    kind: String,
    parent: Option<&'a str>,
    mass_kg: f64,
    radius_km: f64,
    semi_major_axis_km: Option<f64>,
    eccentricity: Option<f64>,
    period_s: Option<f64>,
    position_km: [f64; 3],
    r#type: String,
    gravity_m_s2: f64,
    temperature_k: f64,
    atmosphere: Option<&'static str>,
    pressure_bar: Option<f64>,
    landable: bool,
    habitable_zone: bool,
    real: bool,
    #[serde(flatten)]
    provenance: Option<ProvenanceRecord>,
    day_s: Option<f64>,
    rings: Option<RubbleRecord>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    secret: bool,
    #[serde(flatten)]
    lore: Option<&'a Lore>,
}

/// A belt, or a planet's rings.
#[derive(Serialize)]
struct RubbleRecord {
    name: String,
    r#type: &'static str,
    inner_km: f64,
    outer_km: f64,
    mass_kg: f64,
    temperature_k: f64,
}

#[derive(Serialize)]
struct BodyLine<'a> {
    star_id: StarId,
    star: &'a str,
    #[serde(flatten)]
    body: &'a BodyRecord<'a>,
}

impl<'a> SystemRecord<'a> {
    /// Each body by itself, with its star.
    pub(super) fn lines(&self) -> impl Iterator<Item = impl Serialize> {
        let star = self.star.written.own_name.unwrap_or(&self.star.name);
        self.bodies.iter().map(move |body| BodyLine { star_id: self.star.id, star, body })
    }

    pub fn new(star: StarRecord<'a>, system: &'a System, date: Date) -> Self {
        let bodies = system.bodies.iter().enumerate().map(|(index, body)| {
            let ellipse = body.ellipse(date);
            BodyRecord {
                name: &body.name,
                designation: body.small_body().map(|small| small.designation),
                kind: body.kind_name(),
                parent: body.parent.map(|parent| system.bodies[parent].name.as_str()),
                mass_kg: body.mass_kg,
                radius_km: body.radius_km,
                semi_major_axis_km: ellipse.map(|ellipse| ellipse.axis_km),
                eccentricity: body.orbit.as_ref().map(|orbit| orbit.at(date).eccentricity),
                period_s: ellipse.map(|ellipse| ellipse.period_s),
                position_km: body.offset_km(date).into(),
                r#type: body.type_name(),
                gravity_m_s2: body.gravity_m_s2(),
                temperature_k: body.temperature_k,
                atmosphere: body.atmosphere.map(|air| air.gases),
                pressure_bar: body.atmosphere.map(|air| air.pressure_bar),
                landable: body.is_landable(),
                habitable_zone: system.is_in_habitable_zone(index),
                real: body.is_real,
                provenance: system.provenance(index).map(ProvenanceRecord::of_body),
                day_s: body.day_s(),
                secret: body.authored.as_ref().is_some_and(|it| it.is_secret),
                lore: body.authored.as_ref().map(|it| &it.lore),
                rings: body.rings.as_ref().map(|rings| RubbleRecord {
                    name: format!("{} rings", body.name),
                    r#type: if rings.are_icy { "ice" } else { "rock" },
                    inner_km: rings.inner_km,
                    outer_km: rings.outer_km,
                    mass_kg: rings.mass_kg(),
                    temperature_k: rings.temperature_k,
                }),
            }
        });
        let belts = system.belts.iter().map(|belt| RubbleRecord {
            name: belt.name.clone(),
            r#type: if belt.is_icy { "ice" } else { "rock" },
            inner_km: belt.inner_km,
            outer_km: belt.outer_km,
            mass_kg: belt.mass_kg,
            temperature_k: belt.temperature_k,
        });
        let habitable_zone_km = system.habitable_zone_km.clone().into_inner().into();
        Self { star, bodies: bodies.collect(), belts: belts.collect(), habitable_zone_km }
    }
}
