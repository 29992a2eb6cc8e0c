//! How the user's names are compared, and an index of them.

use unicode_normalization::UnicodeNormalization;

use super::Atlas;
use crate::galaxy::fingerprint::Hash;
use crate::galaxy::{StarId, fold_typed};

/// The name with its case folded. Accents are kept, since in many scripts they make another word.
pub fn caseless(name: &str) -> impl Iterator<Item = char> {
    name.trim().nfkc().flat_map(char::to_lowercase)
}

/// The name with its case folded and its accents removed, as it is often typed.
pub fn unaccented(name: &str) -> String {
    let folded = fold_typed(name);
    if folded.is_ascii() { folded } else { folded.replace(['‘', '’'], "'") }
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    match one.is_ascii() && other.is_ascii() {
        true => one.trim().eq_ignore_ascii_case(other.trim()),
        false => caseless(one).eq(caseless(other)),
    }
}

/// A hash of a name or a value, which letter case, accents and extra spaces do not change. It is the same
/// in every release, since the user's stars and bodies are seeded by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NameKey(pub u64);

impl NameKey {
    pub fn of(text: &str) -> Self {
        let mut hash = Hash(0);
        hash.add_text(&unaccented(text));
        Self(hash.0)
    }
}

/// The stars that have each name, or that have a body of that name.
#[derive(Debug)]
pub(super) struct NameIndex(Vec<(NameKey, StarId)>);

impl NameIndex {
    pub fn of_stars(atlas: &Atlas) -> Self {
        Self::new(atlas.entries().filter_map(|entry| Some((entry.name.as_deref()?, entry.id))))
    }

    pub fn of_bodies(atlas: &Atlas) -> Self {
        Self::new(atlas.entries().flat_map(|entry| {
            let bodies = entry.bodies().into_iter().filter(|body| !body.hidden);
            bodies.filter_map(|body| Some((body.name.as_deref()?, entry.id)))
        }))
    }

    fn new<'a>(names: impl Iterator<Item = (&'a str, StarId)>) -> Self {
        let mut rows: Vec<_> = names.map(|(name, id)| (NameKey::of(name), id)).collect();
        rows.sort_unstable();
        rows.dedup();
        Self(rows)
    }

    /// Accents aside.
    pub fn find(&self, text: &str) -> impl Iterator<Item = StarId> + Clone + use<'_> {
        let key = (!self.0.is_empty()).then(|| NameKey::of(text));
        let first = self.0.partition_point(|(row, _)| Some(*row) < key);
        self.0[first..].iter().take_while(move |(row, _)| Some(*row) == key).map(|&(_, id)| id)
    }
}
