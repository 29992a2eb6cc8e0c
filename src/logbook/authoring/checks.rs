//! The limits on what an atlas may hold.

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use crate::galaxy::atlas::{Atlas, Entry, Figures};
use crate::galaxy::{Error, Galaxy, SectorId, StarId};
use crate::logbook::names::typeable_name;
use crate::system::Nature;

pub const MOST_ENTRIES: usize = 1_000_000;
/// In one system.
pub const MOST_BODIES: usize = 200;
const MOST_HEIGHT_LY: f64 = 1e5;

/// A name for a star or a body. It may be anything else's, since the user's own come first.
pub fn atlas_name(name: &str) -> Result<String> {
    let name = typeable_name(name)?;
    let is_id = name.parse::<SectorId>().is_ok() || name.parse::<StarId>().is_ok();
    ensure!(!is_id, "{name:?} reads as a sector or a star's id");
    Ok(name)
}

pub fn check_position(galaxy: &Galaxy, position_ly: DVec3) -> Result<()> {
    let [x, z] = galaxy.extent_ly();
    let is_inside = (0.0..=x).contains(&position_ly.x) && (0.0..=z).contains(&position_ly.z);
    ensure!(
        is_inside && position_ly.y.abs() <= MOST_HEIGHT_LY,
        "{position_ly} is outside the galaxy: x runs from 0 to {x} ly, z from 0 to {z}, and y is the height, up to {MOST_HEIGHT_LY}"
    );
    Ok(())
}

pub fn check_figures(figures: &Figures) -> Result<()> {
    figures.nature.as_deref().map(str::parse::<Nature>).transpose()?;
    let ranges = [
        ("orbit in km", figures.orbit_km, 100.0, 1e12),
        ("mass in Earths", figures.mass_earths, 1e-8, 25_000.0),
        ("radius in km", figures.radius_km, 5.0, 200_000.0),
        ("gravity in g", figures.gravity_g, 0.001, 100.0),
        ("temperature in K", figures.temperature_k, 3.0, 5000.0),
    ];
    for (what, value, least, most) in ranges {
        value.map(|value| Error::check_range(what, value, least, most)).transpose()?;
    }
    Ok(())
}

impl Entry {
    pub fn check(&self) -> Result<()> {
        let bodies = self.bodies();
        ensure!(bodies.len() <= MOST_BODIES, "a system has at most {MOST_BODIES} bodies of yours");
        ensure!(self.position_ly.abs().max_element() < 1e7, "its position is out of range");
        let is_whole = !self.id.is_own() || (self.name.is_some() && self.class.is_some());
        ensure!(is_whole, "a star of your own needs a name and a class");
        let is_on_track = |kind, magnitude: f32| {
            kind != crate::galaxy::Kind::BrownDwarf && magnitude.abs() < 50.0
        };
        ensure!(
            self.drawn.is_none_or(|drawn| is_on_track(drawn.0, drawn.1)),
            "no generated star is like that"
        );
        bodies.iter().try_for_each(|body| check_figures(&body.figures))
    }
}

impl Atlas {
    /// For one that someone else has made.
    pub(in crate::logbook) fn check(&self) -> Result<()> {
        self.entries()
            .try_for_each(|entry| entry.check().with_context(|| format!("star {}", entry.id)))
    }
}
