//! What the pilot has flown to, orbited and landed on, and the firsts and records among those.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Log;
use crate::galaxy::StarId;
use crate::system::{Body, Date, System};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feat {
    Reached,
    Orbited,
    Landed,
    Docked,
}

/// The figures are as they were on the day, whatever an atlas or a catalogue says later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discovery {
    pub feat: Feat,
    pub star: StarId,
    /// The body's. It tells one body from another, even after either is renamed.
    seed: u64,
    pub name: String,
    /// As [`Body::type_name`].
    pub kind: String,
    /// By the ship's clock, in days from J2000.
    pub day: f64,
    pub from_home_ly: f64,
    pub gravity_g: f64,
    pub temperature_k: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    Farthest,
    Heaviest,
    Lightest,
    Hottest,
    Coldest,
}

impl Feat {
    /// Before a body's name.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Reached => "Flew to",
            Self::Orbited => "Orbited",
            Self::Landed => "Landed on",
            Self::Docked => "Docked at",
        }
    }
}

impl Discovery {
    pub fn new(feat: Feat, system: &System, index: usize, date: Date, from_home_ly: f64) -> Self {
        let body = &system.bodies[index];
        Self {
            feat,
            star: system.star.id,
            seed: body.seed,
            name: body.name.clone(),
            kind: body.type_name(),
            day: date.days_since_j2000(),
            from_home_ly,
            gravity_g: body.gravity_m_s2() / Body::STANDARD_GRAVITY_M_S2,
            temperature_k: body.temperature_k,
        }
    }

    /// None if it is gone.
    pub fn body_in(&self, system: &System) -> Option<usize> {
        system.bodies.iter().position(|body| body.seed == self.seed)
    }

    pub fn repeats(&self, other: &Self) -> bool {
        self.key() == other.key()
    }

    fn key(&self) -> (Feat, StarId, u64) {
        (self.feat, self.star.key(), self.seed)
    }
}

impl Record {
    pub const ALL: [Self; 5] =
        [Self::Farthest, Self::Heaviest, Self::Lightest, Self::Hottest, Self::Coldest];

    pub fn title(self) -> &'static str {
        match self {
            Self::Farthest => "Farthest from home",
            Self::Heaviest => "Strongest gravity",
            Self::Lightest => "Weakest gravity",
            Self::Hottest => "Hottest ground",
            Self::Coldest => "Coldest ground",
        }
    }

    /// With its unit.
    pub fn figure(self, discovery: &Discovery) -> (f64, &'static str) {
        match self {
            Self::Farthest => (discovery.from_home_ly, "ly"),
            Self::Heaviest | Self::Lightest => (discovery.gravity_g, "g"),
            Self::Hottest | Self::Coldest => (discovery.temperature_k, "K"),
        }
    }

    /// The place in the list of the first to set it.
    pub fn holder(self, discoveries: &[Discovery]) -> Option<usize> {
        let sign = if matches!(self, Self::Lightest | Self::Coldest) { 1.0 } else { -1.0 };
        let counts = |it: &Discovery| match self {
            Self::Farthest => it.from_home_ly > 0.0,
            _ => it.feat == Feat::Landed,
        };
        let rank = |place: &usize| sign * self.figure(&discoveries[*place]).0;
        let entrants = (0..discoveries.len()).filter(|&place| counts(&discoveries[place]));
        entrants.min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}

impl Log {
    /// For each discovery, whether it was the first of its feat at that kind of body.
    pub fn firsts(&self) -> Vec<bool> {
        let mut seen = HashSet::new();
        self.discoveries.iter().map(|it| seen.insert((it.feat, &it.kind))).collect()
    }

    /// Of two that repeat one another, the earlier is kept.
    pub(super) fn add_discoveries(&mut self, new: impl IntoIterator<Item = Discovery>) {
        self.discoveries.extend(new);
        self.discoveries.sort_by(|a, b| a.day.total_cmp(&b.day));
        let mut seen = HashSet::new();
        self.discoveries.retain(|it| seen.insert(it.key()));
    }

    /// Whether its star, or any body there, is secret. Its name or its figures might tell of that.
    pub(super) fn is_secret_discovery(&self, discovery: &Discovery) -> bool {
        self.atlas.entry(discovery.star).is_some_and(|entry| {
            entry.is_withheld() || entry.bodies().iter().any(|body| body.secret || body.hidden)
        })
    }
}
