//! An atlas as TOML, from which an import makes the same one.

use anyhow::Result;
use toml::Spanned;

use super::records::{AtlasFile, BodyRecord, FactionRecord, LaneRecord, StarRecord, Text};
use crate::galaxy::atlas::{Atlas, BodyEntry, Entry};
use crate::galaxy::{Galaxy, StarId};
use crate::system::units::AU_KM;

/// `atlas` must hold only what may be seen.
pub fn to_toml(atlas: Atlas, galaxy: &Galaxy) -> Result<String> {
    let (atlas, galaxy) = (atlas.for_others(galaxy), galaxy.without_atlas());
    let name_of = |id: StarId| {
        text(atlas.entry(id).and_then(|entry| entry.name.clone()).unwrap_or(id.to_string()))
    };
    let mut entries: Vec<&Entry> =
        atlas.entries().filter(|it| !it.is_blank() || it.outlives_its_star(&galaxy)).collect();
    entries.sort_by_key(|entry| (entry.name.is_none(), &entry.name));
    let factions = atlas.factions.values().map(|faction| FactionRecord {
        name: text(&faction.name),
        colour: faction
            .colour
            .and_then(|[red, green, blue]| text(format!("#{red:02x}{green:02x}{blue:02x}"))),
        capital: faction.capital.and_then(name_of),
        ..FactionRecord::with(faction.secret, &faction.lore)
    });
    let lanes = atlas.lanes.values().map(|lane| LaneRecord {
        from: name_of(lane.from),
        to: name_of(lane.to),
        kind: Some(lane.kind.clone()),
        ..LaneRecord::with(lane.secret, &lane.lore)
    });
    Ok(toml::to_string(&AtlasFile {
        title: Some(atlas.title.clone()).filter(|title| !title.is_empty()),
        star: entries.into_iter().map(|entry| spanned(star(entry, &galaxy))).collect(),
        faction: factions.map(spanned).collect(),
        lane: lanes.map(spanned).collect(),
    })?)
}

fn star(entry: &Entry, galaxy: &Galaxy) -> StarRecord {
    let drawn = entry.drawn.filter(|_| entry.outlives_its_star(galaxy));
    let is_implied =
        entry.own_system == (entry.id.is_own() && entry.planets.iter().any(BodyEntry::is_own));
    StarRecord {
        name: entry.name.as_ref().and_then(text),
        id: text(entry.id),
        position_ly: (entry.id.is_own() || drawn.is_some())
            .then(|| spanned(entry.position_ly.into())),
        class: entry.class.and_then(text),
        faction: entry.faction.as_ref().and_then(text),
        hidden: entry.hidden.then_some(true),
        note: entry.note.clone(),
        generated_planets: (!is_implied).then_some(!entry.own_system),
        drawn,
        planet: bodies(&entry.planets, true),
        ..StarRecord::with(entry.secret, &entry.lore)
    }
}

fn bodies(entries: &[BodyEntry], are_planets: bool) -> Vec<Spanned<BodyRecord>> {
    let record = |entry: &BodyEntry| {
        let figures = &entry.figures;
        // In AU only if that reads back exactly.
        let short_au = |km: f64| {
            Some((km / AU_KM * 1e9).round() / 1e9).filter(|au| are_planets && au * AU_KM == km)
        };
        let orbit_au = figures.orbit_km.and_then(short_au);
        BodyRecord {
            name: entry.name.as_ref().and_then(text),
            id: text(&entry.id),
            r#type: figures.nature.as_ref().and_then(text),
            orbit_au: orbit_au.map(spanned),
            orbit_km: figures.orbit_km.filter(|_| orbit_au.is_none()).map(spanned),
            mass_earths: figures.mass_earths.map(spanned),
            radius_km: figures.radius_km.map(spanned),
            gravity_g: figures.gravity_g.map(spanned),
            temperature_k: figures.temperature_k.map(spanned),
            rings: figures.rings,
            hidden: entry.hidden.then_some(true),
            moon: bodies(&entry.moons, false),
            station: bodies(&entry.stations, false),
            ..BodyRecord::with(entry.secret, &entry.lore)
        }
    };
    entries.iter().map(record).map(spanned).collect()
}

fn spanned<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}

fn text(value: impl ToString) -> Text {
    Some(spanned(value.to_string()))
}
