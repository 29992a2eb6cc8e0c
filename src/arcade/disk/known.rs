//! The games that have been played, by the keys that their saves are under.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::identity::{Evidence, Identity};
use crate::arcade::host::FileSystem;

/// A key is the path where its game was first seen, with a number in front if that key was taken. It
/// never changes, so a game can be moved while it runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct KnownGames {
    pub games: BTreeMap<String, KnownGame>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownGame {
    #[serde(flatten)]
    identity: Identity,
    /// Its saves have been copied to a similar game. They are not copied again to one at another path.
    has_heir: bool,
}

#[derive(Debug)]
pub struct Claim {
    pub key: String,
    pub origin: Origin,
}

#[derive(Debug)]
pub enum Origin {
    Known,
    /// It resembles the game with this key, but is not the same file. It gets a copy of that game's
    /// saves, and the originals are kept in case that game turns up again.
    HeirOf(String),
    /// With the key of any other game that was last at its path.
    New {
        displaced: Option<String>,
    },
}

impl KnownGames {
    /// Finds a game's key, or gives it one, and records its current identity.
    pub fn claim(&mut self, identity: Identity, files: &dyn FileSystem) -> Claim {
        let ranked = self.games.iter().filter_map(|(key, game)| {
            let old = &game.identity;
            let evidence = identity.evidence(old, files)?;
            let has_gone = || {
                !old.may_be_in_place(files)
                    || self.last_at(old.path()).is_some_and(|last| last != key)
            };
            let likeness = (identity.shares_code_with(old), identity.has_name_of(old));
            (evidence >= Evidence::CodeAndPath || (!game.has_heir && has_gone()))
                .then(|| (evidence, likeness, old.seen_ns(), key.clone()))
        });
        let claim = match ranked.max() {
            Some((Evidence::File, .., key)) => Claim { key, origin: Origin::Known },
            Some((.., old)) => {
                self.games.entry(old.clone()).and_modify(|game| game.has_heir = true);
                Claim { key: self.free_key(identity.path()), origin: Origin::HeirOf(old) }
            }
            None => Claim {
                key: self.free_key(identity.path()),
                origin: Origin::New { displaced: self.last_at(identity.path()).cloned() },
            },
        };
        self.insert(claim.key.clone(), identity);
        claim
    }

    pub fn insert(&mut self, key: String, identity: Identity) {
        self.games.insert(key, KnownGame { identity, has_heir: false });
    }

    /// The key that the game at a path most likely has, found without reading the game.
    pub fn likely_key(&self, path: &Path, files: &dyn FileSystem) -> String {
        let last =
            self.last_at(path).filter(|&key| self.games[key].identity.may_be_in_place(files));
        last.cloned().unwrap_or_else(|| self.free_key(path))
    }

    fn last_at(&self, path: &Path) -> Option<&String> {
        let there = self.games.iter().filter(|(_, game)| game.identity.path() == path);
        there.max_by_key(|(_, game)| game.identity.seen_ns()).map(|(key, _)| key)
    }

    fn free_key(&self, path: &Path) -> String {
        let numbered = (2..).map(|number| format!("{number}:{}", path.display()));
        let mut keys = std::iter::once(path.display().to_string()).chain(numbered);
        keys.find(|key| !self.games.contains_key(key)).unwrap_or_default()
    }
}
