//! The parts of an atlas that others may see.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Atlas, BodyEntry, Entry, Faction, Keyed, Lane, Lore, caseless};
use crate::galaxy::StarId;

impl Atlas {
    /// Without its secrets. A faction is secret if all its members are, and a lane if either end is. What
    /// is hidden stays so, and all that was written of it is secret.
    pub fn for_players(&self) -> Self {
        let is_secret = |id: StarId| self.entry(id).is_some_and(Entry::is_withheld);
        let mut atlas = self.clone();
        let secret_factions = self.secret_factions();
        atlas.factions.retain(|key, _| !secret_factions.contains(key));
        for faction in atlas.factions.values_mut() {
            let capital = faction.capital.filter(|&id| !is_secret(id));
            *faction =
                Arc::new(Faction { capital, lore: faction.lore.public(), ..(**faction).clone() });
        }
        atlas.lanes.retain(|_, lane| !(lane.secret || is_secret(lane.from) || is_secret(lane.to)));
        for lane in atlas.lanes.values_mut().filter(|lane| lane.lore.count_secrets() > 0) {
            *lane = Arc::new(Lane { lore: lane.lore.public(), ..(**lane).clone() });
        }
        atlas.stars.retain(|id, entry| !(entry.is_withheld() && id.is_own()));
        for entry in atlas.stars.values_mut() {
            let is_in_secret =
                |name: &String| secret_factions.contains(&caseless(name).collect::<String>());
            let has_secret_faction =
                !secret_factions.is_empty() && entry.faction.iter().any(is_in_secret);
            if has_secret_faction || entry.count_secrets() > 0 {
                let entry = Arc::make_mut(entry);
                entry.faction.take_if(|_| has_secret_faction);
                *entry = entry.public();
            }
        }
        atlas
    }

    /// How many stars, bodies, factions, lanes and texts [`Self::for_players`] leaves out.
    pub fn count_secrets(&self) -> usize {
        let count = |secret: bool, lore: &Lore| usize::from(secret) + lore.count_secrets();
        let factions = self.factions.values().map(|faction| count(faction.secret, &faction.lore));
        let lanes = self.lanes.values().map(|lane| count(lane.secret, &lane.lore));
        self.entries().map(Entry::count_secrets).chain(factions).chain(lanes).sum()
    }

    /// Without its bookmarks and their private notes.
    pub fn without_notes(mut self) -> Self {
        for entry in self.stars.values_mut().filter(|entry| entry.note.is_some()) {
            let entry = Arc::make_mut(entry);
            (entry.note, entry.noted_turn) = (None, 0);
        }
        self
    }

    /// The same stars and systems, with nothing written about them. The user's own stars keep the only
    /// names that they have.
    pub fn without_writing(self) -> Self {
        let mut atlas = Self { stars: self.without_notes().stars, ..Self::default() };
        for entry in atlas.stars.values_mut().map(Arc::make_mut) {
            entry.name.take_if(|_| !entry.id.is_own());
            (entry.faction, entry.lore) = Default::default();
            entry.planets.iter_mut().for_each(BodyEntry::clear_lore);
        }
        atlas
    }

    /// By their keys.
    fn secret_factions(&self) -> HashSet<String> {
        let is_secret = |faction: &Faction| {
            let key = faction.key();
            let is_its = |name: &String| caseless(name).eq(key.chars());
            let mut members =
                self.entries().filter(|entry| entry.faction.iter().any(is_its)).peekable();
            faction.secret || (members.peek().is_some() && members.all(Entry::is_withheld))
        };
        self.factions.values().filter(|faction| is_secret(faction)).map(|it| it.key()).collect()
    }
}

impl Entry {
    pub fn is_withheld(&self) -> bool {
        self.secret || self.hidden
    }

    fn count_secrets(&self) -> usize {
        let of_body = |body: &BodyEntry| {
            let has_more = body.hidden && (body.is_own() || *body != body.only_hidden());
            usize::from(body.secret || has_more) + body.lore.count_secrets()
        };
        let of_bodies: usize = self.bodies().into_iter().map(of_body).sum();
        let has_more = self.hidden && *self != self.public();
        usize::from(self.secret || has_more) + self.lore.count_secrets() + of_bodies
    }

    fn public(&self) -> Self {
        let (hidden, noted_turn) = (!self.secret, self.noted_turn);
        match self.is_withheld() {
            true => Self { note: self.note.clone(), noted_turn, hidden, ..self.blank() },
            false => {
                Self { lore: self.lore.public(), planets: public(&self.planets), ..self.clone() }
            }
        }
    }
}

fn public(bodies: &[BodyEntry]) -> Vec<BodyEntry> {
    let without_secrets = |body: &BodyEntry| match body.hidden {
        true => body.only_hidden(),
        false => BodyEntry {
            lore: body.lore.public(),
            moons: public(&body.moons),
            stations: public(&body.stations),
            ..body.clone()
        },
    };
    // An entry that held only a secret would show where that is.
    let says_something = |body: &BodyEntry| match body.is_own() {
        true => !body.hidden,
        false => *body != BodyEntry { id: body.id.clone(), ..BodyEntry::default() },
    };
    bodies.iter().filter(|body| !body.secret).map(without_secrets).filter(says_something).collect()
}

impl BodyEntry {
    fn only_hidden(&self) -> Self {
        Self { id: self.id.clone(), hidden: true, ..Self::default() }
    }

    fn clear_lore(&mut self) {
        self.lore = Lore::default();
        self.moons.iter_mut().chain(&mut self.stations).for_each(Self::clear_lore);
    }
}

impl Lore {
    fn count_secrets(&self) -> usize {
        usize::from(!self.secret_text.is_empty())
    }

    fn public(&self) -> Self {
        Self { secret_text: String::new(), ..self.clone() }
    }
}
