//! The games that have been played, by the keys that their saves are under.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::identity::{Evidence, Identity};

/// A key is the path where its game was first seen, after a number if that key was taken. It never
/// changes, so a game can be moved while it runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct KnownGames {
    pub games: BTreeMap<String, KnownGame>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownGame {
    #[serde(flatten)]
    identity: Identity,
    /// Another game has been given a copy of its saves, so no further one elsewhere is.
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
    /// Only its likeness says that it is this other game. So it is to get a copy of that one's saves,
    /// which stay whole in case the real one turns up.
    HeirOf(String),
    /// With the key of any other game that was last at its path.
    New {
        displaced: Option<String>,
    },
}

impl KnownGames {
    /// Finds a game's key, or gives it one, and notes how the game is now.
    pub fn claim(&mut self, identity: Identity) -> Claim {
        let ranked = self.games.iter().filter_map(|(key, game)| {
            let old = &game.identity;
            let evidence = identity.evidence(old)?;
            let has_gone = || {
                !old.may_be_in_place() || self.last_at(old.path()).is_some_and(|last| last != key)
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
    pub fn likely_key(&self, path: &Path) -> String {
        let last = self.last_at(path).filter(|&key| self.games[key].identity.may_be_in_place());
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
