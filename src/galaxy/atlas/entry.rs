//! What the atlas holds of a star, a body, a faction and a lane.

use std::collections::BTreeMap;

use glam::DVec3;

use super::OwnClass;
use crate::galaxy::{FIRST_LAYER_NUMBER, Kind, Star, StarId};

/// A struct that is stored without the fields that have their defaults.
macro_rules! sparse {
    ($(#[$outer:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)+ }) => {
        $(#[$outer])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
        pub struct $name {
            $($(#[$doc])*
            #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_default"))]
            pub $field: $type,)+
        }
    };
}

#[cfg(feature = "serde")]
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

sparse! {
    /// A star of the user's own, or what they have changed of one that was there.
    Entry {
        id: StarId,
        position_ly: DVec3,
        /// Of a generated star. With the position, it keeps the star as it is through any repainting.
        drawn: Option<Drawn>,
        /// Logbook format 1 kept only this hash of the star's sector, in place of `drawn`.
        stamp: Option<String>,
        name: Option<String>,
        class: Option<OwnClass>,
        faction: Option<String>,
        hidden: bool,
        /// Players see the star as it was, or not at all if it is the user's own.
        secret: bool,
        lore: Lore,
        /// A bookmark's private note, which may be empty.
        note: Option<String>,
        /// These order the lists of names and of bookmarks.
        named_turn: u32,
        noted_turn: u32,
        /// It has no generated planets, companions or belts.
        own_system: bool,
        planets: Vec<BodyEntry>,
    }
}

/// What the generator drew for a star, besides its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Drawn(pub Kind, pub f32);

sparse! {
    /// What can be said of anything.
    Lore {
        text: String,
        secret_text: String,
        fields: BTreeMap<String, String>,
    }
}

sparse! {
    /// A planet, a moon or a station of the user's own, or a change to a body that was there.
    BodyEntry {
        /// What follows its parent's name in a generated body's: "c", "II". That of a body of the user's
        /// own starts with `#`, and seeds it.
        id: String,
        name: Option<String>,
        figures: Figures,
        hidden: bool,
        secret: bool,
        lore: Lore,
        moons: Vec<BodyEntry>,
        stations: Vec<BodyEntry>,
    }
}

sparse! {
    /// What is left out is worked out to suit.
    Figures {
        /// As a [`Nature`](crate::system::Nature) is written.
        nature: Option<String>,
        orbit_km: Option<f64>,
        mass_earths: Option<f64>,
        radius_km: Option<f64>,
        gravity_g: Option<f64>,
        temperature_k: Option<f64>,
        rings: Option<bool>,
    }
}

sparse! {
    Faction {
        name: String,
        /// sRGB.
        colour: Option<[u8; 3]>,
        capital: Option<StarId>,
        secret: bool,
        lore: Lore,
    }
}

sparse! {
    Lane {
        from: StarId,
        to: StarId,
        kind: String,
        secret: bool,
        lore: Lore,
    }
}

impl Drawn {
    /// None unless the star is a generated one.
    pub fn of(star: &Star) -> Option<Self> {
        (star.id.number < FIRST_LAYER_NUMBER).then_some(Self(star.kind, star.magnitude))
    }
}

impl Entry {
    /// With nothing written yet.
    pub fn of(star: &Star) -> Self {
        Self {
            id: star.id,
            position_ly: star.position_ly,
            drawn: Drawn::of(star),
            ..Self::default()
        }
    }

    /// With only what keeps the star in its place.
    pub fn blank(&self) -> Self {
        let Self { id, position_ly, drawn, ref stamp, .. } = *self;
        Self { id, position_ly, drawn, stamp: stamp.clone(), ..Self::default() }
    }

    pub fn is_blank(&self) -> bool {
        let Self { named_turn, noted_turn, .. } = *self;
        self.name.is_none() && *self == Self { named_turn, noted_turn, ..self.blank() }
    }

    /// Whether it has nothing but a bookmark, if that.
    pub fn is_only_noted(&self) -> bool {
        self.name.is_none() && Self { note: None, ..self.clone() }.is_blank()
    }

    /// Whether its star was painted over before release 0.1.0's log could keep it, so that its id may now
    /// be another star's.
    pub fn is_repainted(&self) -> bool {
        self.stamp.is_some()
    }

    pub fn changes_system(&self) -> bool {
        self.own_system || !self.planets.is_empty()
    }

    /// Its planets, and all their moons and stations.
    pub fn bodies(&self) -> Vec<&BodyEntry> {
        let mut bodies: Vec<&BodyEntry> = self.planets.iter().collect();
        let mut place = 0;
        while let Some(&body) = bodies.get(place) {
            bodies.extend(body.moons.iter().chain(&body.stations));
            place += 1;
        }
        bodies
    }

    /// None for a real star, and for one that is known only by its stamp.
    pub(super) fn star(&self) -> Option<Star> {
        let own = self.class.filter(|_| self.id.is_own() || self.drawn.is_some());
        let Drawn(kind, magnitude) = own.map(OwnClass::drawn).or(self.drawn)?;
        let (id, position_ly) = (self.id, self.position_ly);
        Some(Star { id, position_ly, kind, magnitude, row: None, class: own })
    }
}

impl BodyEntry {
    pub fn is_own(&self) -> bool {
        self.id.starts_with('#')
    }
}
