//! The difference between two atlases. It is what an editor saves, and reversed it is the undo.
//!
//! It is applied by a three-way merge, field by field, so it undoes nothing that another writer has stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::three_way::merge;
use crate::galaxy::atlas::{Atlas, Entry, Faction, Keyed, Lane};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    title: Option<[String; 2]>,
    stars: Vec<Step<Entry>>,
    factions: Vec<Step<Faction>>,
    lanes: Vec<Step<Lane>>,
}

/// Before, and after.
type Step<T> = [Option<Arc<T>>; 2];
type Table<T> = BTreeMap<<T as Keyed>::Key, Arc<T>>;

impl Change {
    pub fn between(old: &Atlas, new: &Atlas) -> Self {
        Self {
            title: (old.title != new.title).then(|| [old.title.clone(), new.title.clone()]),
            stars: steps(&old.stars, &new.stars),
            factions: steps(&old.factions, &new.factions),
            lanes: steps(&old.lanes, &new.lanes),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// How many stars, factions and lanes it adds, changes or removes.
    pub fn counts(&self) -> [usize; 3] {
        [self.stars.len(), self.factions.len(), self.lanes.len()]
    }

    pub fn stars(&self) -> impl Iterator<Item = &Entry> {
        self.stars.iter().filter_map(|[_, after]| after.as_deref())
    }

    pub fn reversed(mut self) -> Self {
        self.title.iter_mut().for_each(|step| step.reverse());
        self.stars.iter_mut().for_each(|step| step.reverse());
        self.factions.iter_mut().for_each(|step| step.reverse());
        self.lanes.iter_mut().for_each(|step| step.reverse());
        self
    }

    pub fn apply_to(&self, atlas: &mut Atlas) {
        self.title.iter().for_each(|[_, after]| atlas.title.clone_from(after));
        // A generated star is still there without its entry, and so may be someone else's note on it.
        apply(&self.stars, &mut atlas.stars, |entry| (!entry.id.is_own()).then(|| entry.blank()));
        apply(&self.factions, &mut atlas.factions, |_| None);
        apply(&self.lanes, &mut atlas.lanes, |_| None);
    }
}

fn steps<T: Keyed + PartialEq>(old: &Table<T>, new: &Table<T>) -> Vec<Step<T>> {
    let changed = new.iter().filter_map(|(key, after)| {
        let before = old.get(key);
        let is_same = before.is_some_and(|before| Arc::ptr_eq(before, after) || before == after);
        (!is_same).then(|| [before.cloned(), Some(Arc::clone(after))])
    });
    let removed = old.iter().filter(|(key, _)| !new.contains_key(key));
    changed.chain(removed.map(|(_, before)| [Some(Arc::clone(before)), None])).collect()
}

/// `blank` gives what is left of an item that is removed, if anything is.
fn apply<T>(steps: &[Step<T>], table: &mut Table<T>, blank: fn(&T) -> Option<T>)
where
    T: Keyed + PartialEq + Serialize + DeserializeOwned,
{
    let json = |item: Option<&T>| serde_json::to_value(item).unwrap_or_default();
    for [before, after] in steps {
        let Some(key) = after.as_ref().or(before.as_ref()).map(|item| item.key()) else { continue };
        let result = match table.remove(&key) {
            Some(stored) if Some(&stored) != before.as_ref() && Some(&stored) != after.as_ref() => {
                let left = before.as_deref().filter(|_| after.is_none()).and_then(blank);
                let merged = after.as_deref().or(left.as_ref()).and_then(|after| {
                    let all = merge(
                        "",
                        &json(before.as_deref()),
                        &json(Some(after)),
                        &json(Some(&stored)),
                    );
                    serde_json::from_value(all).ok()
                });
                merged.or(Some(stored))
            }
            _ => after.clone(),
        };
        table.extend(result.map(|item| (key, item)));
    }
}
