//! Systems, routes and the user's atlas, as much of it as the map shows. Private notes are never given.

use std::ops::ControlFlow;

use mlua::{IntoLua, Lua, Result, Table, Value};

use super::galaxy::{Described, INSTRUCTIONS_PER_STAR, MOST_LISTED_STARS, find};
use super::{Device, Text, Whole, or_message};
use crate::galaxy::atlas::{Lane, Lore, Roster};
use crate::galaxy::{RouteRules, Star};
use crate::system::{Date, System};

/// A route reports its progress after about this much work.
const INSTRUCTIONS_PER_REPORT: u64 = 500_000;

pub(super) fn define(device: &Device<'_>) -> Result<()> {
    device.add("system", |hardware, Text(text)| {
        let star = find(hardware, |galaxy| galaxy.find_star(&text))?;
        let system = star.map(|star| System::of(&hardware.map.galaxy, &star));
        hardware.meter.charge(
            system.as_ref().map_or(0, |it| it.bodies.len() as u64) * INSTRUCTIONS_PER_STAR,
        )?;
        Ok(or_message(system.map(Bodies)))
    })?;
    type Request = (Vec<Text>, Option<f64>, Option<Vec<String>>, Vec<String>);
    device.add("route", |hardware, (stops, jump_ly, lanes, avoid): Request| {
        hardware.meter.charge(stops.len() as u64 * INSTRUCTIONS_PER_STAR)?;
        let stops =
            find(hardware, |galaxy| stops.iter().map(|stop| galaxy.find_star(&stop.0)).collect())?;
        let (galaxy, meter) = (&hardware.map.galaxy, &hardware.meter);
        meter.charge((galaxy.atlas().stars.len() + galaxy.atlas().lanes.len()) as u64 * 50)?;
        let progress = |_| match meter.charge(INSTRUCTIONS_PER_REPORT) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let plan = |stops: Vec<Star>| {
            galaxy.route_by(&stops, &RouteRules { jump_ly, lanes, avoid }, progress)
        };
        let route = stops.map_err(Into::into).and_then(plan);
        meter.charge(
            route.as_ref().map_or(0, |route| route.stars.len() as u64) * INSTRUCTIONS_PER_STAR,
        )?;
        let described =
            |stars: Vec<Star>| stars.into_iter().map(|star| Described::new(hardware, star));
        Ok(or_message(route.map(|route| described(route.stars).collect::<Vec<_>>())))
    })?;
    device.add("atlas", |hardware, Whole(limit)| {
        let (galaxy, limit) = (&hardware.map.galaxy, limit.clamp(0, MOST_LISTED_STARS) as usize);
        let stars = galaxy.authored_stars().take(limit);
        let stars: Vec<_> = stars.map(|star| Described::new(hardware, star)).collect();
        let with_ids = |(lane, [from, to]): (&Lane, [Star; 2])| {
            Listed(Lane { from: from.id, to: to.id, ..lane.clone() })
        };
        let lanes: Vec<_> = galaxy.lanes().take(limit).map(with_ids).collect();
        let factions: Vec<_> = galaxy.factions().iter().cloned().map(Listed).collect();
        let work = (stars.len() + lanes.len()) as u64 * INSTRUCTIONS_PER_STAR
            + galaxy.atlas().stars.len() as u64;
        hardware.meter.charge(work)?;
        Ok((galaxy.atlas().title.clone(), stars, factions, lanes))
    })
}

pub(super) fn set_lore(table: &Table, is_secret: bool, lore: &Lore) -> Result<()> {
    table.set("secret", is_secret.then_some(true))?;
    table.set("text", Some(&*lore.text).filter(|text| !text.is_empty()))?;
    table.set("secret_text", Some(&*lore.secret_text).filter(|text| !text.is_empty()))?;
    table.set("fields", Some(lore.fields.clone()).filter(|fields| !fields.is_empty()))
}

/// Their fields are those of the command line's JSON.
struct Bodies(System);

impl IntoLua for Bodies {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let (system, list) = (&self.0, lua.create_table()?);
        for (index, body) in system.major_bodies().iter().enumerate() {
            let (table, ellipse) = (lua.create_table()?, body.ellipse(Date::J2000));
            table.set("name", &*body.name)?;
            table.set("kind", body.kind_name())?;
            table.set("type", body.type_name())?;
            table.set("parent", body.parent.map(|parent| &*system.bodies[parent].name))?;
            table.set("mass_kg", body.mass_kg)?;
            table.set("radius_km", body.radius_km)?;
            table.set("gravity_m_s2", body.gravity_m_s2())?;
            table.set("temperature_k", body.temperature_k)?;
            table.set("semi_major_axis_km", ellipse.map(|it| it.axis_km))?;
            table.set("period_s", ellipse.map(|it| it.period_s))?;
            table.set("atmosphere", body.atmosphere.map(|air| air.gases))?;
            table.set("landable", body.is_landable())?;
            table.set("habitable_zone", system.is_in_habitable_zone(index))?;
            body.authored.iter().try_for_each(|it| set_lore(&table, it.is_secret, &it.lore))?;
            list.push(table)?;
        }
        Ok(Value::Table(list))
    }
}

struct Listed<T>(T);

impl IntoLua for Listed<Lane> {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let Lane { from, to, kind, secret, lore } = self.0;
        let table = lua.create_table_from([
            ("from", from.to_string()),
            ("to", to.to_string()),
            ("kind", kind),
        ])?;
        set_lore(&table, secret, &lore).map(|()| Value::Table(table))
    }
}

impl IntoLua for Listed<Roster> {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let (Roster { faction, colour: [red, green, blue], members }, table) =
            (self.0, lua.create_table()?);
        table.set("name", faction.name)?;
        table.set("colour", u32::from_be_bytes([0, red, green, blue]))?;
        table.set("capital", faction.capital.map(|id| id.to_string()))?;
        table.set("count", members.len())?;
        set_lore(&table, faction.secret, &faction.lore).map(|()| Value::Table(table))
    }
}
