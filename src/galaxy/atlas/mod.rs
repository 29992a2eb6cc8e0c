//! The atlas: all that the user has written about one galaxy, as plain data. [`Galaxy::with_atlas`] lays it
//! over the galaxy as a star layer.
//!
//! Secrets are kept by leaving them out: a galaxy that is given [`Atlas::for_players`] has none to leak.
//!
//! [`Galaxy::with_atlas`]: super::Galaxy::with_atlas

mod class;
mod disclosure;
mod entry;
mod factions;
mod layer;
mod names;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use class::OwnClass;
pub use entry::{BodyEntry, Drawn, Entry, Faction, Figures, Lane, Lore};
pub use factions::Roster;
pub(super) use layer::AtlasLayer;
pub use names::{NameKey, caseless, is_same_name, unaccented};

use super::{FIRST_LAYER_NUMBER, SectorId, StarId};

/// The range of N of the stars that the user adds.
pub const OWN_NUMBERS: Range<u32> = 30_000_000..100_000_000;

/// Its entries are shared, so a copy costs little, and two copies are quick to compare.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Atlas {
    pub title: String,
    #[cfg_attr(feature = "serde", serde(with = "as_list"))]
    pub stars: BTreeMap<StarId, Arc<Entry>>,
    /// A star may also name a faction that is not listed here.
    #[cfg_attr(feature = "serde", serde(with = "as_list"))]
    pub factions: BTreeMap<String, Arc<Faction>>,
    #[cfg_attr(feature = "serde", serde(with = "as_list"))]
    pub lanes: BTreeMap<LaneKey, Arc<Lane>>,
}

/// Its ends, the lesser first, and its kind.
pub type LaneKey = ([StarId; 2], String);

/// What one of the atlas's tables holds.
pub trait Keyed {
    type Key: Ord + Clone;

    fn key(&self) -> Self::Key;
}

impl Keyed for Entry {
    type Key = StarId;

    fn key(&self) -> StarId {
        self.id.key()
    }
}

impl Keyed for Faction {
    type Key = String;

    fn key(&self) -> String {
        caseless(&self.name).collect()
    }
}

impl Keyed for Lane {
    type Key = LaneKey;

    fn key(&self) -> LaneKey {
        let [from, to] = [self.from.key(), self.to.key()];
        ([from.min(to), from.max(to)], caseless(&self.kind).collect())
    }
}

impl StarId {
    /// The same for every id of one star: a listed star is known by its number alone.
    #[doc(hidden)]
    pub fn key(self) -> Self {
        let is_listed = self.number >= FIRST_LAYER_NUMBER;
        Self { sector: if is_listed { SectorId::default() } else { self.sector }, ..self }
    }

    /// Whether it is of a star that the user added.
    #[doc(hidden)]
    pub fn is_own(self) -> bool {
        OWN_NUMBERS.contains(&self.number)
    }
}

/// Replaces any item with the same key.
pub fn put<T: Keyed>(table: &mut BTreeMap<T::Key, Arc<T>>, item: T) {
    table.insert(item.key(), Arc::new(item));
}

impl Atlas {
    pub fn entry(&self, id: StarId) -> Option<&Entry> {
        self.stars.get(&id.key()).map(|entry| &**entry)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.stars.values().map(|entry| &**entry)
    }

    pub fn faction(&self, name: &str) -> Option<&Faction> {
        self.factions.get(&caseless(name).collect::<String>()).map(|faction| &**faction)
    }

    /// The oldest first.
    pub fn bookmarks(&self) -> Vec<Arc<Entry>> {
        self.in_turn(|entry| entry.note.as_ref().map(|_| entry.noted_turn))
    }

    /// The stars that have a name of the user's, the oldest first.
    pub fn named(&self) -> Vec<Arc<Entry>> {
        self.in_turn(|entry| entry.name.as_ref().map(|_| entry.named_turn))
    }

    /// Later than that of any name or bookmark.
    pub fn next_turn(&self) -> u32 {
        let latest = self.entries().map(|entry| entry.named_turn.max(entry.noted_turn)).max();
        latest.unwrap_or(0).saturating_add(1)
    }

    fn in_turn(&self, turn: impl Fn(&Entry) -> Option<u32>) -> Vec<Arc<Entry>> {
        let mut entries: Vec<_> =
            self.stars.values().filter_map(|entry| Some((turn(entry)?, entry))).collect();
        entries.sort_by_key(|&(turn, _)| turn);
        entries.into_iter().map(|(_, entry)| Arc::clone(entry)).collect()
    }
}

/// A table is stored without its keys, which follow from its items.
#[cfg(feature = "serde")]
mod as_list {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Arc, BTreeMap, Keyed};

    pub fn serialize<T: Keyed + Serialize, S: Serializer>(
        table: &BTreeMap<T::Key, Arc<T>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(table.values())
    }

    pub fn deserialize<'de, T: Keyed + Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<BTreeMap<T::Key, Arc<T>>, D::Error> {
        let items = Vec::<Arc<T>>::deserialize(deserializer)?;
        Ok(items.into_iter().map(|item| (item.key(), item)).collect())
    }
}
