//! The difference between two atlases. It is what an editor saves, and reversed it is the undo.
//!
//! It is applied by a three-way merge, field by field, so it undoes nothing that another writer has stored.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Draft;
use crate::galaxy::atlas::{Atlas, Entry, Faction, Keyed, Lane, caseless};

/// Where two writers have changed one of these, both texts are kept.
const PROSE: [&str; 3] = ["text", "secret_text", "note"];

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

    /// Adds another logbook's atlas. Where the two disagree ours stands, but both texts are kept, and a name
    /// that cannot be goes into the star's note. Doing it again changes nothing.
    pub(super) fn absorb(ours: &mut Atlas, mut theirs: Atlas) {
        let key = |name: &String| caseless(name).collect::<String>();
        let taken: HashSet<String> =
            ours.entries().filter_map(|it| it.name.as_ref()).map(key).collect();
        let last_turn = ours.next_turn() - 1;
        for entry in theirs.stars.values_mut().map(Arc::make_mut) {
            let here = ours.entry(entry.id).and_then(|here| here.name.as_ref());
            if let Some(name) = entry.name.clone().filter(|name| Some(name) != here)
                && (here.is_some() || taken.contains(&key(&name)))
            {
                let remark = Draft { original: None, edited: Some(format!("Also named {name}")) };
                entry.noted_turn =
                    entry.note.as_ref().map_or(entry.named_turn, |_| entry.noted_turn);
                entry.note = remark.merged_into(entry.note.as_deref());
                entry.name = entry.id.is_own().then(|| format!("{name} {}", entry.id.number));
            }
            // Theirs come after ours, in the lists and within a note.
            let here = ours.stars.get_mut(&entry.id.key()).map(Arc::make_mut);
            let (was_named, was_noted) =
                here.as_ref().map_or((false, false), |it| (it.name.is_some(), it.note.is_some()));
            let after = |is_new: bool, turn: u32| if is_new { last_turn + turn.max(1) } else { 0 };
            entry.named_turn = after(entry.name.is_some() && !was_named, entry.named_turn);
            entry.noted_turn = after(entry.note.is_some() && !was_noted, entry.noted_turn);
            if let Some(here) = here.filter(|_| was_noted) {
                let added = Draft { original: None, edited: entry.note.take() };
                here.note = added.merged_into(here.note.as_deref());
            }
        }
        Self::between(&Atlas::default(), ours).apply_to(&mut theirs);
        *ours = theirs;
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

/// Null stands for what is absent.
fn merge(key: &str, original: &Value, edited: &Value, stored: &Value) -> Value {
    if edited == original || edited == stored {
        return stored.clone();
    }
    if stored == original {
        return edited.clone();
    }
    if PROSE.contains(&key) {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        return Draft { original: text(original), edited: text(edited) }
            .merged_into(stored.as_str())
            .into();
    }
    let is_list = [edited, stored].iter().any(|value| value[0]["id"].is_string());
    if !(is_list || edited.is_object() || stored.is_object()) {
        return edited.clone();
    }
    let [original, edited, stored] = [original, edited, stored].map(members);
    let find = |all: &[(String, Value)], key: &str| {
        all.iter().find(|(its, _)| its == key).map(|(_, value)| value.clone())
    };
    let added = edited.iter().filter(|(key, _)| find(&stored, key).is_none());
    let merged = stored.iter().chain(added).filter_map(|(key, _)| {
        let [original, edited, stored] =
            [&original, &edited, &stored].map(|all| find(all, key).unwrap_or_default());
        // Part of a body would be no body, so one that either writer has kept stays whole.
        let value = match is_list
            && (edited.is_null() || stored.is_null())
            && edited != original
            && stored != original
        {
            true if edited.is_null() => stored,
            true => edited,
            false => merge(key, &original, &edited, &stored),
        };
        (!value.is_null()).then(|| (key.clone(), value))
    });
    if is_list {
        merged.map(|(_, body)| body).collect()
    } else {
        merged.collect::<Map<_, _>>().into()
    }
}

/// An object's, or those of a list of bodies by their ids.
fn members(value: &Value) -> Vec<(String, Value)> {
    let by_id = |body: &Value| Some((body["id"].as_str()?.to_owned(), body.clone()));
    match value {
        Value::Array(bodies) => bodies.iter().filter_map(by_id).collect(),
        Value::Object(members) => members.clone().into_iter().collect(),
        _ => Vec::new(),
    }
}
