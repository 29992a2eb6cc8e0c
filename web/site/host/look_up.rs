//! What a browser with no WebGPU gets: a name in, and tables out.

use anyhow::Result;
use serde::Serialize;
use tauceti::galaxy::{Ball, Star};
use tauceti::logbook::{GalaxySource, NameIndex, Named, OpenGalaxy, PlaceLink};
use tauceti::state::format;
use tauceti::system::{Date, System};
use wasm_bindgen::prelude::*;

use crate::{js_error, storage};

const MOST_STARS: usize = 12;
const NEIGHBOURS_LY: f64 = 15.0;

#[derive(Serialize)]
struct Found {
    name: String,
    summary: String,
    tables: Vec<Table>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Table {
    caption: &'static str,
    columns: [&'static str; 4],
    rows: Vec<[String; 4]>,
    /// Whether the first column's names can be looked up.
    has_links: bool,
}

/// Takes an address, or what was typed.
#[wasm_bindgen(js_name = lookUp)]
pub fn look_up(text: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&find(&PlaceLink::target_of(text)).map_err(js_error)?)?)
}

fn find(text: &str) -> Result<Found> {
    let logbook = storage::logbook();
    let link = PlaceLink::is_in(text).then(|| text.parse::<PlaceLink>()).transpose()?;
    let OpenGalaxy { galaxy, .. } = &match &link {
        Some(link) => link.open(&logbook)?,
        None => GalaxySource::default().open(&logbook)?,
    };
    let named = match link {
        Some(link) => link.view.place(galaxy).into(),
        None => NameIndex::default().find(galaxy, text)?,
    };
    let stars = |caption, stars: &[Star], last, value: &dyn Fn(&Star) -> String| {
        let row = |star: &Star| {
            [
                galaxy.name(star).to_string(),
                star.physique().class.to_string(),
                star.kind.to_string(),
                value(star),
            ]
        };
        let rows = stars.iter().take(MOST_STARS).map(row).collect();
        Table { caption, columns: ["Star", "Class", "Kind", last], rows, has_links: true }
    };
    let name = named.name(galaxy);
    if let Named::Sector(id) = named {
        let sector = galaxy.sector(id)?;
        let magnitude =
            |star: &Star| star.abs_mag().map(|it| format!("{it:.1}")).unwrap_or_default();
        let table = stars("Its brightest", &sector.brightest(MOST_STARS), "Magnitude", &magnitude);
        let summary = format!("Sector {id}, with {}", format::stars(sector.count().into()));
        return Ok(Found { name, summary, tables: vec![table] });
    }

    let star = named.star(galaxy)?;
    let from_sol = galaxy
        .sol()
        .map(|sol| format!(", {} ly from Sol", format::rounded(sol.distance_ly(&star))));
    let what = format!(
        "{} {}{}. Its id is {}.",
        star.physique().class,
        star.kind,
        from_sol.unwrap_or_default(),
        star.id
    );
    let summary = match named {
        Named::Star(_) => what,
        _ => format!("It is {}. {}: {what}", named.describe(galaxy), galaxy.name(&star)),
    };
    let near =
        galaxy.nearest_first(Ball { centre_ly: star.position_ly, radius_ly: NEIGHBOURS_LY })?;
    let away = |other: &Star| format!("{:.2} ly", other.distance_ly(&star));
    let neighbours = stars("Nearest stars", near.get(1..).unwrap_or_default(), "Distance", &away);
    Ok(Found { name, summary, tables: vec![bodies(&System::of(galaxy, &star)), neighbours] })
}

fn bodies(system: &System) -> Table {
    let rows = system.major_bodies().iter().map(|body| {
        let orbit = body.ellipse(Date::J2000).map(|ellipse| format::length(ellipse.axis_km));
        [
            body.name.clone(),
            body.type_name(),
            format::length(body.radius_km),
            orbit.unwrap_or_default(),
        ]
    });
    Table {
        caption: "System",
        columns: ["Body", "Type", "Radius", "Orbit"],
        rows: rows.collect(),
        has_links: false,
    }
}
