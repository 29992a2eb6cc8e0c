//! Merges a file's records into an atlas: all of them, or none.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::DVec3;

use super::bodies::Bodies;
use super::located::{locate, read};
use super::records::{FactionRecord, LaneRecord, StarRecord, Text};
use super::{Import, line_at};
use crate::galaxy::atlas::{Atlas, Entry, Faction, Keyed, Lane, caseless, is_same_name, put};
use crate::galaxy::{Galaxy, Place, Star, StarId};
use crate::logbook::counts::counted;
use crate::logbook::names::checked_name;
use crate::logbook::{Change, atlas_name, check_position};
use crate::system::{BodyKind, System};

/// A spreadsheet may round an exported position by this much.
const SAME_PLACE_LY: f64 = 0.01;
const MOST_REMARKS: usize = 10;

pub struct Imported {
    pub change: Change,
    /// What was taken as it was given, but may not be what was meant.
    pub remarks: Vec<String>,
}

impl Imported {
    pub fn summary(&self) -> String {
        let parts = self
            .change
            .counts()
            .into_iter()
            .zip(["star", "faction", "lane"])
            .filter(|(count, _)| *count > 0);
        let parts: Vec<_> = parts.map(|(count, what)| counted(count as u64, what)).collect();
        match (self.change.is_empty(), parts.is_empty()) {
            (true, _) => "The atlas had all of that already".to_owned(),
            (_, true) => "Changed the title".to_owned(),
            _ => format!("Added or changed {}", parts.join(", ")),
        }
    }
}

impl Import {
    /// Leaves the atlas as it was if it fails.
    pub fn merge_into(&self, atlas: &mut Atlas, galaxy: &Galaxy) -> Result<Imported> {
        let named =
            atlas.entries().filter_map(|entry| Some((key_of(entry.name.as_ref()?), entry.id)));
        let mut importer = Importer {
            text: &self.text,
            galaxy: galaxy.without_atlas(),
            names: named.collect(),
            turn: atlas.next_turn(),
            atlas: atlas.clone(),
            places: HashMap::new(),
        };
        importer.take(self).with_context(|| format!("cannot import {}", self.name))?;
        let change = Change::between(atlas, &importer.atlas);
        let remarks = importer.remarks(atlas, &change);
        *atlas = importer.atlas;
        Ok(Imported { change, remarks })
    }
}

struct Importer<'a> {
    text: &'a str,
    /// With no atlas.
    galaxy: Galaxy,
    atlas: Atlas,
    /// By [`key_of`].
    names: HashMap<String, StarId>,
    /// Where in the file each star was first met.
    places: HashMap<StarId, usize>,
    turn: u32,
}

fn key_of(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { caseless(name).collect() }
}

impl Importer<'_> {
    fn take(&mut self, Import { file, text, .. }: &Import) -> Result<()> {
        file.title.iter().for_each(|title| title.trim().clone_into(&mut self.atlas.title));
        // The secret ones come last, so that none takes a number from one that the players see.
        let mut stars: Vec<_> = file.star.iter().collect();
        stars.sort_by_key(|star| star.get_ref().secret == Some(true));
        for star in stars {
            locate(text, star, self.take_star(star.get_ref(), star.span().start))?;
        }
        for faction in &file.faction {
            locate(text, faction, self.take_faction(faction.get_ref()))?;
        }
        let old_lanes = Atlas { lanes: self.atlas.lanes.clone(), ..Atlas::default() };
        let mut taken = Atlas::default();
        for lane in &file.lane {
            locate(text, lane, self.take_lane(lane.get_ref(), &old_lanes, &mut taken))?;
        }
        self.atlas.tidy();
        Ok(())
    }

    fn take_star(&mut self, record: &StarRecord, offset: usize) -> Result<()> {
        let (text, name) = (self.text, read(self.text, &record.name, |name| atlas_name(name))?);
        let (id, is_new) = self.identify(record, name.as_deref())?;
        if let Some(first) = self.places.insert(id.key(), offset) {
            bail!("this star is on line {} too", line_at(text, first));
        }
        let mut entry = self.atlas.entry(id).cloned().context("the star is gone")?;
        read(text, &record.position_ly, |&given| self.place(&mut entry, given.into()))?;
        self.rename(&mut entry, name)?;
        if let Some(faction) = read(text, &record.faction, |name| optional_name(name))? {
            entry.faction = faction;
        }
        if let Some(name) = entry.faction.clone().filter(|_| record.secret_faction) {
            let known = self.atlas.faction(&name).cloned();
            let faction = known.unwrap_or(Faction { name, ..Faction::default() });
            put(&mut self.atlas.factions, Faction { secret: true, ..faction });
        }
        entry.hidden = record.hidden.unwrap_or(entry.hidden);
        record.write_in(&mut entry.secret, &mut entry.lore)?;
        if record.note.is_some() {
            entry.noted_turn = if entry.note.is_none() { self.turn } else { entry.noted_turn };
            entry.note.clone_from(&record.note);
        }
        let is_first_system = entry.id.is_own() && entry.planets.is_empty();
        let lists_own = record
            .planet
            .iter()
            .any(|it| it.get_ref().id.as_ref().is_none_or(|id| id.get_ref().starts_with('#')));
        let implied = entry.own_system || (is_first_system && lists_own);
        entry.own_system = record.generated_planets.map_or(implied, |generated| !generated);
        read(text, &record.class, |class| self.reclassify(&mut entry, class, record.secret))?;
        if !record.planet.is_empty() {
            let system = self.generated_system(&entry)?;
            let mut planets = std::mem::take(&mut entry.planets);
            Bodies { text, system: &system }.take(
                &record.planet,
                &mut planets,
                BodyKind::Planet,
                &Vec::new(),
            )?;
            entry.planets = planets;
        }
        if is_new && record.class.is_none() {
            entry.class = entry.class_to_suit().or(entry.class);
        }
        entry.check()?;
        put(&mut self.atlas.stars, entry);
        Ok(())
    }

    /// Finds or makes the record's entry. True if it is a star that was not there.
    fn identify(&mut self, record: &StarRecord, name: Option<&str>) -> Result<(StarId, bool)> {
        let position_ly = record.position_ly.as_ref().map(|given| DVec3::from(*given.get_ref()));
        let id = record.id.as_ref().and_then(|id| id.get_ref().parse::<StarId>().ok());
        let by_name = name.and_then(|name| self.names.get(&key_of(name))).copied();
        let known = match id {
            Some(id) if self.atlas.entry(id).is_some() => Some(id),
            _ if record.id.is_none() || id.is_some_and(StarId::is_own) => by_name,
            _ => None,
        };
        if let Some(id) = known {
            return Ok((id, false));
        }
        let star = match (id, position_ly, record.drawn, name) {
            (Some(id), Some(position_ly), drawn @ Some(_), _) if id.number < crate::galaxy::FIRST_REAL_NUMBER => {
                self.atlas.entry_or(Entry { id, position_ly, drawn, ..Entry::default() });
                return Ok((id, false));
            }
            (_, Some(position_ly), _, Some(name)) if record.id.is_none() || id.is_some_and(StarId::is_own) => {
                let added = self.atlas.add_star(&self.galaxy, name, position_ly, id.map(|id| id.number));
                let added = added.map(|entry| entry.id);
                let id = read(self.text, &record.position_ly, |_| added)?.unwrap_or_default();
                return Ok((id, true));
            }
            _ if record.id.is_some() => self.star(&record.id)?,
            (.., None) => bail!("a star needs a name or an id"),
            (.., Some(name)) => self.star(&record.name).map_err(|_| {
                anyhow!("no star is named {name:?} yet: give its position to add it, or the id of the star that it is")
            })?,
        };
        Ok((self.atlas.entry_or(Entry::of(&star)).id, false))
    }

    /// By an id, a name of the user's or any other name.
    fn star(&self, name: &Text) -> Result<Star> {
        let find = |text: &String| {
            let own = self.names.get(&key_of(&checked_name(text)?)).copied();
            match own.or(text.parse().ok()).and_then(|id| self.atlas.entry(id)) {
                Some(entry) => Ok(self.galaxy_with(entry.clone()).star(entry.id)?),
                None => Ok(self.galaxy.find_star(text)?),
            }
        };
        read(self.text, name, find)?.context("a star's name is missing")
    }

    fn galaxy_with(&self, entry: Entry) -> Galaxy {
        self.galaxy.with_atlas(Atlas {
            stars: [(entry.key(), Arc::new(entry))].into(),
            ..Atlas::default()
        })
    }

    fn generated_system(&self, entry: &Entry) -> Result<System> {
        let galaxy = self.galaxy_with(Entry { planets: Vec::new(), ..entry.clone() });
        Ok(System::of(&galaxy, &galaxy.star(entry.id)?))
    }

    fn place(&self, entry: &mut Entry, position_ly: DVec3) -> Result<()> {
        if entry.id.is_own() {
            check_position(&self.galaxy, position_ly)?;
            entry.position_ly = position_ly;
            entry.id.sector = self.galaxy.sector_nearest(position_ly).id();
        }
        ensure!(
            entry.position_ly.distance(position_ly) < SAME_PLACE_LY,
            "the star {} is at {:.2}, and only a star of your own can move: hide it and add one",
            entry.id,
            entry.position_ly
        );
        Ok(())
    }

    fn rename(&mut self, entry: &mut Entry, name: Option<String>) -> Result<()> {
        let is_generated_name = |name: &String| {
            let named = self.galaxy.exact_place(name).ok().flatten();
            !entry.id.is_own()
                && matches!(named, Some(Place::Star(star)) if star.id.is_same_star(entry.id) && is_same_name(&self.galaxy.name(&star).to_string(), name))
                || (entry.drawn.is_some() && *name == self.galaxy.name_of_entry(entry))
        };
        let Some(name) = name.filter(|name| !is_generated_name(name)) else { return Ok(()) };
        entry.name.iter().for_each(|old| _ = self.names.remove(&key_of(old)));
        if let Some(other) = self.names.insert(key_of(&name), entry.id) {
            let line = self
                .places
                .get(&other.key())
                .map(|&at| format!(", on line {}", line_at(self.text, at)));
            bail!("{name:?} is already the name of the star {other}{}", line.unwrap_or_default());
        }
        entry.named_turn = if entry.named_turn == 0 && entry.name.is_none() {
            self.turn
        } else {
            entry.named_turn
        };
        entry.name = Some(name);
        Ok(())
    }

    fn reclassify(&self, entry: &mut Entry, class: &str, secret: Option<bool>) -> Result<()> {
        if !entry.id.is_own() {
            let star = self.galaxy_with(entry.blank()).star(entry.id)?;
            if is_same_name(&star.physique().class.to_string(), class) {
                // The players' exports have this class in place of a secret one.
                entry.class.take_if(|_| !entry.secret || secret.is_some());
                return Ok(());
            }
            ensure!(
                !star.is_real(),
                "a real star keeps its class: hide it and add one of your own"
            );
        }
        entry.class = Some(class.parse()?);
        Ok(())
    }

    fn take_faction(&mut self, record: &FactionRecord) -> Result<()> {
        let name = read(self.text, &record.name, |name| checked_name(name))?
            .context("a faction needs a name")?;
        let mut faction =
            self.atlas.faction(&name).cloned().unwrap_or(Faction { name, ..Faction::default() });
        let colour = |text: &String| {
            let parsed = csscolorparser::parse(text).map(|colour| colour.to_rgba8());
            let [red, green, blue, _] = parsed.or(Err(anyhow!(
                "{text:?} is not a colour: write it as \"#c04040\" or \"teal\""
            )))?;
            Ok([red, green, blue])
        };
        faction.colour = read(self.text, &record.colour, colour)?.or(faction.colour);
        record.write_in(&mut faction.secret, &mut faction.lore)?;
        let capital = record.capital.is_some().then(|| self.star(&record.capital)).transpose()?;
        faction.capital =
            capital.map(|star| self.atlas.entry_or(Entry::of(&star)).id).or(faction.capital);
        let name = faction.name.clone();
        put(&mut self.atlas.factions, faction);
        let claim = |&reach_ly: &f64| {
            self.atlas.claim(
                &self.galaxy,
                &name,
                &capital.context("a reach needs a capital")?,
                reach_ly,
            )
        };
        read(self.text, &record.reach_ly, claim).map(drop)
    }

    /// `taken` has the file's lanes so far. Two stars may have lanes of several kinds, but if they had one and
    /// the file gives another kind, it is the same lane.
    fn take_lane(&mut self, record: &LaneRecord, old: &Atlas, taken: &mut Atlas) -> Result<()> {
        ensure!(record.from.is_some() && record.to.is_some(), "a lane needs `from` and `to`");
        let (from, to) = (self.star(&record.from)?, self.star(&record.to)?);
        let kind =
            record.kind.as_deref().map(optional_name).transpose()?.map(Option::unwrap_or_default);
        let is_of_kind =
            |lane: &&Lane| kind.as_ref().is_none_or(|kind| is_same_name(kind, &lane.kind));
        let same = self.atlas.lanes_between(from.id, to.id).find(is_of_kind);
        let is_only = old.lanes_between(from.id, to.id).count() == 1
            && taken.lanes_between(from.id, to.id).next().is_none();
        let only = old
            .lanes_between(from.id, to.id)
            .find(|lane| is_only && lane.secret == record.secret.unwrap_or(false));
        let mut lane = same.or(only).cloned().unwrap_or_default();
        if same.or(only).is_some() {
            self.atlas.lanes.remove(&lane.key());
        }
        lane.kind = kind.unwrap_or(lane.kind);
        record.write_in(&mut lane.secret, &mut lane.lore)?;
        taken.add_lane([&from, &to], lane.clone())?;
        self.atlas.add_lane([&from, &to], lane)
    }

    fn remarks(&self, old: &Atlas, change: &Change) -> Vec<String> {
        let spot = |entry: &Entry| entry.position_ly.to_array().map(f64::to_bits);
        let unmet =
            old.entries().filter(|it| it.id.is_own() && !self.places.contains_key(&it.key()));
        let unmet: HashMap<_, _> = unmet.map(|entry| (spot(entry), entry.id)).collect();
        let galaxy = self.galaxy.with_atlas(self.atlas.clone());
        let of_star = |entry: &Entry| {
            let twin = unmet.get(&spot(entry)).filter(|_| old.entry(entry.id).is_none());
            let mut remarks = Vec::from_iter(twin.map(|id| {
                format!("this new star is just where the star {id} is: to rename that, give its id")
            }));
            if let Some((name, Ok(Some(place)))) =
                entry.name.as_ref().map(|name| (name, self.galaxy.exact_place(name)))
            {
                let other = match place {
                    Place::Star(star) => format!("the star {}", star.id),
                    Place::Sector(id) => format!("sector {id}"),
                };
                remarks.push(format!("{name:?} now means your star, and not {other}"));
            }
            let star = galaxy.star(entry.id).ok().filter(|_| entry.changes_system());
            for body in star.iter().flat_map(|star| System::of(&galaxy, star).bodies) {
                let misfits = body.authored.iter().flat_map(|authored| &authored.misfits);
                remarks.extend(misfits.map(|misfit| format!("{} {misfit}", body.name)));
            }
            let offset = self.places.get(&entry.key()).copied().unwrap_or(0);
            remarks
                .into_iter()
                .map(move |remark| format!("line {}: {remark}", line_at(self.text, offset)))
        };
        change.stars().flat_map(of_star).take(MOST_REMARKS).collect()
    }
}

/// None for an empty one.
fn optional_name(name: &str) -> Result<Option<String>> {
    (!name.trim().is_empty()).then(|| checked_name(name)).transpose()
}
