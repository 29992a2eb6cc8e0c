//! What an author does to an atlas, whether from the window, a command or a file.

mod checks;
mod territory;

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, ensure};
pub use checks::{MOST_BODIES, MOST_ENTRIES, atlas_name, check_figures, check_position};
use glam::DVec3;
pub use territory::{Territory, proposed_lanes};

use crate::galaxy::atlas::{
    Atlas, BodyEntry, Entry, Faction, Keyed, Lane, NameKey, OWN_NUMBERS, OwnClass, is_same_name,
    put,
};
use crate::galaxy::{Ball, Galaxy, Star, StarId};
use crate::system::light_for;
use crate::system::units::AU_KM;

/// For a star whose class is not given: those that stories are set at.
const USUAL_CLASSES: [&str; 8] = ["F7V", "G0V", "G2V", "G5V", "G8V", "K1V", "K4V", "M1V"];

impl Atlas {
    /// The entry for `fresh`'s star. One that lost its star to a repainting takes this one.
    pub fn entry_or(&mut self, fresh: Entry) -> &mut Entry {
        let entry =
            Arc::make_mut(self.stars.entry(fresh.key()).or_insert_with(|| fresh.clone().into()));
        if entry.stamp.take().is_some() {
            (entry.position_ly, entry.drawn) = (fresh.position_ly, fresh.drawn);
        }
        entry
    }

    /// Changes an entry if it is there, and drops it if nothing is left of it.
    pub fn revise(&mut self, id: StarId, change: impl FnOnce(&mut Entry)) {
        let Some(entry) = self.stars.get_mut(&id.key()).map(Arc::make_mut) else { return };
        change(entry);
        entry.named_turn *= u32::from(entry.name.is_some());
        entry.noted_turn *= u32::from(entry.note.is_some());
        if entry.is_blank() && !self.referred_to().contains(&id.key()) {
            self.stars.remove(&id.key());
        }
    }

    /// Drops the entries that say nothing, and that no lane or faction refers to.
    pub fn tidy(&mut self) {
        let referred_to = self.referred_to();
        self.stars.retain(|key, entry| !entry.is_blank() || referred_to.contains(key));
    }

    fn referred_to(&self) -> HashSet<StarId> {
        let ends = self.lanes.keys().flat_map(|(ends, _)| *ends);
        ends.chain(self.factions.values().filter_map(|it| Some(it.capital?.key()))).collect()
    }

    /// Without what would only tell of the rest: the order in which things were written, and the entries
    /// that are left empty. One that keeps a star through a repainting stays, since the star must.
    pub fn for_others(mut self, galaxy: &Galaxy) -> Self {
        let (referred_to, galaxy) = (self.referred_to(), galaxy.without_atlas());
        self.stars.retain(|key, entry| {
            !entry.is_blank() || referred_to.contains(key) || entry.outlives_its_star(&galaxy)
        });
        for entry in self.stars.values_mut().filter(|it| it.named_turn.max(it.noted_turn) > 0) {
            let entry = Arc::make_mut(entry);
            (entry.named_turn, entry.noted_turn) = (0, 0);
        }
        self
    }

    /// Its number is a hash of its name, so the numbers of the stars that the players see have no gaps to
    /// notice, and do not depend on the secret ones.
    pub fn add_star(
        &mut self,
        galaxy: &Galaxy,
        name: &str,
        position_ly: DVec3,
        number: Option<u32>,
    ) -> Result<&mut Entry> {
        check_position(galaxy, position_ly)?;
        ensure!(self.stars.len() < MOST_ENTRIES, "an atlas holds at most {MOST_ENTRIES} stars");
        let (key, sector) = (NameKey::of(name).0, galaxy.sector_nearest(position_ly).id());
        let hashed = (0..).map(|step| {
            OWN_NUMBERS.start + (key.wrapping_add(step) % OWN_NUMBERS.len() as u64) as u32
        });
        let mut ids = number.into_iter().chain(hashed).map(|number| StarId { sector, number });
        let id = ids.find(|&id| self.entry(id).is_none()).unwrap_or_default();
        let class = USUAL_CLASSES[(key >> 32) as usize % USUAL_CLASSES.len()].parse().ok();
        Ok(self.entry_or(Entry {
            id,
            position_ly,
            name: Some(name.to_owned()),
            class,
            ..Entry::default()
        }))
    }

    /// A star of the user's own goes, with its lanes. Any other is as it was, but keeps its bookmark.
    pub fn remove_star(&mut self, id: StarId) {
        if id.is_own() {
            self.stars.remove(&id.key());
            self.lanes.retain(|(ends, _), _| !ends.contains(&id.key()));
            for faction in self
                .factions
                .values_mut()
                .filter(|it| it.capital.map(StarId::key) == Some(id.key()))
            {
                Arc::make_mut(faction).capital = None;
            }
        }
        self.revise(id, |entry| {
            *entry =
                Entry { note: entry.note.take(), noted_turn: entry.noted_turn, ..entry.blank() }
        });
    }

    pub fn lanes_between(&self, one: StarId, other: StarId) -> impl Iterator<Item = &Lane> {
        let first = Lane { from: one, to: other, ..Lane::default() }.key();
        let ends = first.0;
        self.lanes.range(first..).take_while(move |(key, _)| key.0 == ends).map(|(_, lane)| &**lane)
    }

    /// It replaces any lane of the same kind between the same stars.
    pub fn add_lane(&mut self, ends: [&Star; 2], lane: Lane) -> Result<()> {
        ensure!(!ends[0].id.is_same_star(ends[1].id), "a lane needs two different stars");
        ends.iter().for_each(|star| _ = self.entry_or(Entry::of(star)));
        put(&mut self.lanes, Lane { from: ends[0].id, to: ends[1].id, ..lane });
        Ok(())
    }

    /// With no faction, they leave theirs.
    pub fn enlist(&mut self, stars: &[Star], faction: Option<&str>) {
        for star in stars {
            self.entry_or(Entry::of(star)).faction = faction.map(str::to_owned);
        }
        self.tidy();
    }

    /// The stars within reach of a capital join its faction, unless they have another.
    pub fn claim(
        &mut self,
        galaxy: &Galaxy,
        faction: &str,
        capital: &Star,
        reach_ly: f64,
    ) -> Result<()> {
        let (galaxy, ball) = (
            galaxy.with_atlas(self.clone()),
            Ball { centre_ly: capital.position_ly, radius_ly: reach_ly },
        );
        let is_in_limit = |count: f64| count + (self.stars.len() as f64) < MOST_ENTRIES as f64;
        ensure!(
            is_in_limit(galaxy.expected_stars_in(ball)),
            "that would pass the atlas's {MOST_ENTRIES} stars: use a shorter reach"
        );
        let mut stars = galaxy.nearest_first(ball)?;
        stars.retain(|star| self.entry(star.id).is_none_or(|entry| entry.faction.is_none()));
        stars.push(*capital);
        let listed = self
            .faction(faction)
            .cloned()
            .unwrap_or(Faction { name: faction.to_owned(), ..Faction::default() });
        self.enlist(&stars, Some(&listed.name));
        put(&mut self.factions, Faction { capital: Some(capital.id), ..listed });
        Ok(())
    }

    /// Joins a faction's stars by the lanes that they lack, and returns how many that is. The lanes of a
    /// secret faction are secret, and the others are chosen as if there were no secret stars.
    pub fn propose_lanes(&mut self, galaxy: &Galaxy, faction: &str, kind: &str) -> Result<usize> {
        let galaxy = galaxy.with_atlas(self.clone());
        let roster = galaxy.faction_named(faction)?;
        let all: Vec<Star> = roster.members.iter().filter_map(|&id| galaxy.star(id).ok()).collect();
        let is_secret =
            |star: &Star| galaxy.atlas().entry(star.id).is_some_and(|entry| entry.secret);
        let public: Vec<Star> = all.iter().copied().filter(|star| !is_secret(star)).collect();
        let to_secret = if public.len() < all.len() { proposed_lanes(&all) } else { Vec::new() };
        let to_secret = to_secret.into_iter().filter(|ends| ends.iter().any(is_secret));
        let before = self.lanes.len();
        for [from, to] in proposed_lanes(&public).into_iter().chain(to_secret) {
            if self.lanes_between(from.id, to.id).next().is_none() {
                let lane = Lane {
                    kind: kind.to_owned(),
                    secret: roster.faction.secret,
                    ..Lane::default()
                };
                self.add_lane([&from, &to], lane)?;
            }
        }
        Ok(self.lanes.len() - before)
    }

    /// With None it is disbanded. Its members follow a change of name.
    pub fn replace_faction(&mut self, name: &str, faction: Option<Faction>) {
        self.factions.retain(|_, old| !is_same_name(&old.name, name));
        let new_name = faction.as_ref().map(|faction| faction.name.clone());
        for entry in self.stars.values_mut() {
            if entry.faction != new_name && entry.faction.iter().any(|its| is_same_name(its, name))
            {
                Arc::make_mut(entry).faction.clone_from(&new_name);
            }
        }
        faction.into_iter().for_each(|faction| put(&mut self.factions, faction));
        self.tidy();
    }
}

impl Entry {
    /// Whether it keeps a generated star that the picture, as it is now painted, does not give.
    pub(super) fn outlives_its_star(&self, galaxy: &Galaxy) -> bool {
        let is_as_drawn = |star: Star| Self::of(&star) == self.blank();
        self.drawn.is_some() && !galaxy.star(self.id).is_ok_and(is_as_drawn)
    }

    /// The dwarf in whose light its first planet of a given type and orbit is at home.
    pub(super) fn class_to_suit(&self) -> Option<OwnClass> {
        let wanted_suns =
            self.planets.iter().filter(|planet| !planet.secret).find_map(|planet| {
                Some(light_for(&planet.figures)? * (planet.figures.orbit_km? / AU_KM).powi(2))
            })?;
        let dwarfs = "AFGKM"
            .chars()
            .flat_map(|letter| (0..10).map(move |digit| format!("{letter}{digit}V")));
        let miss =
            |class: &OwnClass| libm::log(class.physique().luminosity_suns() / wanted_suns).abs();
        dwarfs.filter_map(|name| name.parse().ok()).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }
}

impl BodyEntry {
    /// A body of the user's own, with an id that follows from `seed` and that none of `siblings` has.
    pub fn new(seed: &str, siblings: &[Self]) -> Self {
        let mut ids = (NameKey::of(seed).0 as u32..).map(|number| format!("#{number:08x}"));
        let id = ids.find(|id| siblings.iter().all(|sibling| sibling.id != *id));
        Self { id: id.unwrap_or_default(), ..Self::default() }
    }
}
