//! What the atlas says of a system's bodies, and how an editor refers to one.

use super::{Body, BodyKind, Nature, System};
use crate::galaxy::atlas::{BodyEntry, Lore};
use crate::galaxy::{Error, echo, fold_typed};

/// What the user has written of a body.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Authored {
    /// As in [`BodyEntry`].
    pub id: String,
    /// Of a generated or a real body.
    pub former_name: Option<String>,
    pub lore: Lore,
    pub is_secret: bool,
    /// How what was said of it goes against physics.
    pub misfits: Vec<String>,
}

/// The way to a body's entry from its star's: the kind and the id of each body of its lineage.
#[doc(hidden)]
pub type BodyPath = Vec<(BodyKind, String)>;

#[doc(hidden)]
impl Body {
    /// Its name before the user gave it, or its parent, another.
    pub fn former_name(&self) -> &str {
        self.authored.as_ref().and_then(|it| it.former_name.as_deref()).unwrap_or(&self.name)
    }

    /// The name by which the tables of real bodies know it.
    pub fn real_name(&self) -> Option<&str> {
        self.is_real.then(|| self.former_name())
    }

    pub fn is_own(&self) -> bool {
        self.authored.as_ref().is_some_and(|authored| authored.id.starts_with('#'))
    }
}

#[doc(hidden)]
impl System {
    /// Empty for the first star. A companion's entry, and those of its planets, are among the planets'.
    pub fn path_of(&self, index: usize) -> BodyPath {
        let mut path = Vec::new();
        for index in self.lineage(index).take_while(|&index| index > 0) {
            let kind = self.bodies[index].kind();
            let is_outermost = matches!(kind, BodyKind::Star | BodyKind::Planet);
            path.insert(0, (if is_outermost { BodyKind::Planet } else { kind }, self.id_of(index)));
            if is_outermost {
                break;
            }
        }
        path
    }

    pub fn index_at(&self, path: &[(BodyKind, String)]) -> Option<usize> {
        (0..self.bodies.len()).find(|&index| self.path_of(index) == path)
    }

    pub(super) fn id_of(&self, index: usize) -> String {
        let body = &self.bodies[index];
        if let Some(authored) = body.authored.as_ref().filter(|authored| !authored.id.is_empty()) {
            return authored.id.clone();
        }
        let is_satellite = matches!(body.kind(), BodyKind::Moon | BodyKind::Station);
        let parent = &self.bodies[body.parent.filter(|_| is_satellite).unwrap_or(0)].former_name();
        // A generated star's bodies take only the first word of its name.
        let stems = [parent, parent.split(' ').next().unwrap_or_default()];
        let ending = |stem: &str| body.former_name().strip_prefix(stem)?.strip_prefix(' ');
        stems.into_iter().find_map(ending).unwrap_or(body.former_name()).to_owned()
    }
}

/// The entry at the end of a path, which is made if it is missing. None for an empty path.
#[doc(hidden)]
pub fn entry_at<'a>(
    planets: &'a mut Vec<BodyEntry>,
    path: &[(BodyKind, String)],
) -> Option<&'a mut BodyEntry> {
    let ((_, id), rest) = path.split_first()?;
    let place = planets.iter().position(|entry| entry.id == *id).unwrap_or_else(|| {
        planets.push(BodyEntry { id: id.clone(), ..BodyEntry::default() });
        planets.len() - 1
    });
    let entry = &mut planets[place];
    match rest.first() {
        None => Some(entry),
        Some((BodyKind::Station, _)) => entry_at(&mut entry.stations, rest),
        Some(_) => entry_at(&mut entry.moons, rest),
    }
}

impl Nature {
    /// Those that a planet or a moon can have.
    pub const OF_WORLDS: [Self; 12] = [
        Self::Terran,
        Self::Ocean,
        Self::Desert,
        Self::Ice,
        Self::Barren,
        Self::Hazy,
        Self::Greenhouse,
        Self::Volcanic,
        Self::Lava,
        Self::GasGiant,
        Self::IceGiant,
        Self::MiniNeptune,
    ];
}

/// A world's type as it is displayed, with or without its last word: "Earth-like world", "ocean".
impl std::str::FromStr for Nature {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let key = |text: &str| {
            let letters = fold_typed(text).replace([' ', '-', '_'], "");
            let bare =
                ["world", "planet", "moon"].iter().find_map(|word| letters.strip_suffix(word));
            bare.unwrap_or(&letters).to_owned()
        };
        let wanted = match key(text).as_str() {
            "terran" | "earth" | "garden" => key("earth-like"),
            "water" => key("ocean"),
            "rock" | "rocky" => key("barren"),
            "icy" => key("ice"),
            other => other.to_owned(),
        };
        let found = Self::OF_WORLDS.into_iter().find(|nature| key(&nature.to_string()) == wanted);
        found.ok_or_else(|| Error::UnknownWorldType {
            text: echo(text),
            types: Self::OF_WORLDS.map(|nature| nature.to_string().replace(" world", "")).into(),
        })
    }
}
