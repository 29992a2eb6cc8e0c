//! The galaxy, and the map's selection.

use std::sync::Arc;

use mlua::{IntoLua, Lua, Result, Value};

use super::{Device, Text, Whole, or_message, require};
use crate::arcade::event::Event;
use crate::arcade::opencomputers::hardware::Hardware;
use crate::galaxy::atlas::Entry;
use crate::galaxy::{Error, Galaxy, Place, Star};

pub(super) const MOST_LISTED_STARS: i64 = 20_000;
pub(super) const INSTRUCTIONS_PER_STAR: u64 = 500;
/// Costly, since an unknown name starts a search for similar ones.
const INSTRUCTIONS_PER_MISS: u64 = 5_000_000;

pub(super) fn define(device: &Device<'_>) -> Result<()> {
    device.add("star", |hardware, Text(text)| {
        let found = find(hardware, |galaxy| galaxy.find_star(&text))?;
        Ok(or_message(found.map(|star| Described::new(hardware, star))))
    })?;
    device.add("sector", |hardware, (text, Whole(limit)): (Option<Text>, Whole)| {
        require(
            (0..=MOST_LISTED_STARS).contains(&limit),
            &format!("the limit must be 0 to {MOST_LISTED_STARS}"),
        )?;
        let place = match text {
            Some(Text(text)) => find(hardware, |galaxy| galaxy.find_place(&text))?,
            None => Ok(Place::Sector(hardware.map.sector)),
        };
        let sector = place.and_then(|place| match place {
            Place::Sector(id) => hardware.map.galaxy.sector(id),
            Place::Star(star) => hardware.map.galaxy.sector(star.id.sector),
        });
        hardware.meter.charge(limit as u64 * INSTRUCTIONS_PER_STAR)?;
        Ok(or_message(sector.map(|sector| {
            Listing {
                name: sector.name().to_string(),
                place: [sector.id().x, sector.id().y],
                count: sector.count(),
                side_ly: hardware.map.galaxy.sector_ly(),
                stars: sector
                    .brightest(limit as usize)
                    .into_iter()
                    .map(|star| Described::new(hardware, star))
                    .collect(),
            }
        })))
    })?;
    super::atlas::define(device)?;
    device.add("selection", |hardware, ()| {
        Ok(hardware.map.selection.map(|star| Described::new(hardware, star)))
    })?;
    device.add("select", |hardware, text: Option<Text>| {
        let found =
            find(hardware, |galaxy| text.map(|Text(text)| galaxy.find_star(&text)).transpose())?;
        if let Ok(selection) = found {
            hardware.map.selection = selection;
            hardware.map.sector = selection.map_or(hardware.map.sector, |star| star.id.sector);
            hardware.events.retain(|event| !matches!(event, Event::Select(_)));
            hardware.events.push(Event::Select(selection));
        }
        Ok(or_message(found.map(|_| true)))
    })
}

pub(super) fn find<T>(
    hardware: &Hardware,
    search: impl FnOnce(&Galaxy) -> std::result::Result<T, Error>,
) -> Result<std::result::Result<T, Error>> {
    let found = search(&hardware.map.galaxy);
    hardware.meter.charge(if found.is_ok() {
        INSTRUCTIONS_PER_STAR
    } else {
        INSTRUCTIONS_PER_MISS
    })?;
    Ok(found)
}

/// A star with its name and its entry. Its fields are those of the command line's JSON.
pub(super) struct Described(Star, String, Option<Arc<Entry>>);

impl Described {
    pub fn new(hardware: &Hardware, star: Star) -> Self {
        let galaxy = &hardware.map.galaxy;
        Self(
            star,
            galaxy.name(&star).to_string(),
            galaxy.atlas().stars.get(&star.id.key()).cloned(),
        )
    }
}

impl IntoLua for Described {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let Self(star, name, entry) = self;
        let physique = star.physique();
        let table = lua.create_table()?;
        table.set("id", star.id.to_string())?;
        table.set("name", name)?;
        table.set("sector", [star.id.sector.x, star.id.sector.y])?;
        table.set("position_ly", star.position_ly.to_array())?;
        table.set("class", physique.class.to_string())?;
        table.set("kind", star.kind.to_string())?;
        table.set("abs_mag", star.abs_mag())?;
        table.set("temperature_k", physique.temperature_k)?;
        table.set("mass_suns", physique.mass_suns)?;
        table.set("radius_suns", physique.radius_suns)?;
        if let Some(entry) = entry {
            table.set("own_name", entry.name.as_deref().filter(|_| !star.id.is_own()))?;
            table.set("faction", entry.faction.as_deref())?;
            super::atlas::set_lore(&table, entry.secret, &entry.lore)?;
        }
        Ok(Value::Table(table))
    }
}

struct Listing {
    name: String,
    place: [u32; 2],
    count: u32,
    side_ly: f64,
    stars: Vec<Described>,
}

impl IntoLua for Listing {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let table = lua.create_table()?;
        table.set("name", self.name)?;
        table.set("sector", self.place)?;
        table.set("count", self.count)?;
        table.set("side_ly", self.side_ly)?;
        table.set("stars", self.stars)?;
        Ok(Value::Table(table))
    }
}
