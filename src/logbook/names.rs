//! The names that the user gives: to stars above all, and to routes, views and galaxies.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Edit, Log, NotedStar};
use crate::galaxy::{Error, Galaxy, Place, Star, StarId, fold_typed};

pub const MOST_NAME_LETTERS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnName {
    pub star: NotedStar,
    pub name: String,
}

/// What the user wrote about a star.
#[derive(Clone, Debug, Default)]
pub struct Annotation {
    pub own_name: Option<String>,
    /// Empty for a bookmark with no note.
    pub note: Option<String>,
}

pub type Annotations = HashMap<StarId, Annotation>;

impl Edit {
    /// Refuses a name that would hide another star.
    pub fn name(galaxy: &Galaxy, star: &Star, name: &str) -> Result<Self> {
        let name = checked_name(name)?;
        match galaxy.exact_place(&name) {
            Ok(Some(Place::Star(other))) if other.id != star.id => {
                bail!("{name:?} already means the star {}", galaxy.name(&other))
            }
            _ if name.parse::<crate::galaxy::SectorId>().is_ok() => {
                bail!("{name:?} reads as a sector")
            }
            _ => Ok(Self::Name(OwnName { star: NotedStar::new(galaxy, star), name })),
        }
    }
}

impl Log {
    /// Those with a bookmark, and those with a name.
    pub fn noted_stars(&self) -> impl Iterator<Item = &NotedStar> {
        self.bookmarks
            .iter()
            .map(|bookmark| &bookmark.star)
            .chain(self.names.iter().map(|own| &own.star))
    }

    pub fn annotations(&self) -> Annotations {
        let mut all = Annotations::new();
        for own in &self.names {
            all.entry(own.star.id).or_default().own_name = Some(own.name.clone());
        }
        for bookmark in &self.bookmarks {
            all.entry(bookmark.star.id).or_default().note = Some(bookmark.note.clone());
        }
        all
    }

    /// As [`Galaxy::find_star`], with the user's own names too.
    pub fn find_star(&self, galaxy: &Galaxy, text: &str) -> Result<Star, Error> {
        self.star_named(galaxy, text).unwrap_or_else(|| galaxy.find_star(text))
    }

    pub fn find_place(&self, galaxy: &Galaxy, text: &str) -> Result<Place, Error> {
        self.star_named(galaxy, text)
            .map_or_else(|| galaxy.find_place(text), |star| star.map(Place::Star))
    }

    pub fn is_a_star(&self, galaxy: &Galaxy, text: &str) -> bool {
        matches!(galaxy.exact_place(text), Ok(Some(Place::Star(_))))
            || self.star_named(galaxy, text).is_some()
    }

    /// A star's id, even if the log alone remembers the star.
    pub fn find_id(&self, galaxy: &Galaxy, text: &str) -> Result<StarId, Error> {
        let own = find_named(&self.names, text, |own| &own.name).map(|own| &own.star);
        let (folded, id) = (fold_typed(text), text.parse().ok());
        let mut noted = self.noted_stars();
        let known = own
            .or_else(|| noted.find(|star| Some(star.id) == id || fold_typed(&star.name) == folded));
        known.map_or_else(|| Ok(galaxy.find_star(text)?.id), |star| Ok(star.id))
    }

    fn star_named(&self, galaxy: &Galaxy, text: &str) -> Option<Result<Star, Error>> {
        if matches!(galaxy.exact_place(text), Ok(Some(Place::Star(_)))) {
            return None;
        }
        find_named(&self.names, text, |own| &own.name).map(|own| galaxy.star(own.star.id))
    }
}

/// With single spaces, on one line.
pub(super) fn checked_name(name: &str) -> Result<String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!(!fold_typed(&name).is_empty(), "a name cannot be empty");
    ensure!(!name.contains(char::is_control), "a name cannot hold control characters");
    ensure!(
        name.chars().count() <= MOST_NAME_LETTERS,
        "a name has at most {MOST_NAME_LETTERS} letters"
    );
    Ok(name)
}

/// Letter case aside. Accents count, since in many scripts they make another word.
pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    let letters = |name| str::trim(name).nfkc().flat_map(char::to_lowercase);
    letters(one).eq(letters(other))
}

/// By its name as it is written or, if that leaves no doubt, without its accents.
pub fn find_named<'a, T>(
    items: &'a [T],
    text: &str,
    name: impl Fn(&T) -> &String,
) -> Option<&'a T> {
    items.iter().find(|item| is_same_name(name(item), text)).or_else(|| {
        let plain = |text| fold_typed(text).replace(['‘', '’'], "'");
        let wanted = plain(text);
        let mut alike = items.iter().filter(|item| plain(name(item)) == wanted);
        alike.next().filter(|_| alike.next().is_none())
    })
}
