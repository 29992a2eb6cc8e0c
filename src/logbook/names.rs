//! The rules for names that the user gives: to stars above all, and to routes, views and galaxies.

use anyhow::{Result, bail, ensure};

use super::{Edit, NameIndex, Named, NotedStar, PlaceLink, SavedView, Viewpoint};
use crate::galaxy::atlas::{is_same_name, unaccented};
use crate::galaxy::{Error, Galaxy, Star, fold_typed, split_designation};

pub const MOST_NAME_LETTERS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct OwnName {
    pub star: NotedStar,
    pub name: String,
}

impl OwnName {
    /// Refuses a name that already means something else in the galaxy.
    pub fn new(galaxy: &Galaxy, star: &Star, name: &str) -> Result<Self> {
        let name =
            unclaimed(galaxy, name, |named| matches!(named, Named::Star(it) if it.id == star.id))?;
        Ok(Self { star: NotedStar::new(galaxy, star), name })
    }
}

impl Edit {
    pub fn name(galaxy: &Galaxy, star: &Star, name: &str) -> Result<Self> {
        OwnName::new(galaxy, star, name).map(Self::Name)
    }

    /// Refuses a name that already means something in the galaxy, unless that is the view's own subject.
    pub fn save_view(galaxy: &Galaxy, name: &str, view: Viewpoint) -> Result<Self> {
        let name = unclaimed(galaxy, name, |named| view.is_of(named))?;
        Ok(Self::SaveView(SavedView::new(galaxy, &name, view)))
    }
}

fn unclaimed(galaxy: &Galaxy, name: &str, may_share: impl Fn(&Named) -> bool) -> Result<String> {
    let name = typeable_name(name)?;
    match NameIndex::default().exact(&galaxy.without_atlas(), &name) {
        Ok(Some(named)) if !may_share(&named) && !named.yields_its_name() => {
            bail!("{name:?} already means {}: choose another name", named.describe(galaxy))
        }
        Err(Error::OffGrid { .. } | Error::NoSuchNumber { .. }) => {
            bail!("{name:?} reads as a sector or a star's id")
        }
        _ => Ok(name),
    }
}

/// As [`checked_name`], for a name that commands will take in place of a star.
pub(super) fn typeable_name(name: &str) -> Result<String> {
    let name = checked_name(name)?;
    ensure!(name != "-", "\"-\" already means standard input");
    ensure!(!PlaceLink::is_in(&name), "{name:?} reads as a copied place");
    Ok(name)
}

/// Validates a name, and collapses its white space to single spaces.
pub fn checked_name(name: &str) -> Result<String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!(!fold_typed(&name).is_empty(), "a name cannot be empty");
    ensure!(!name.contains(char::is_control), "a name cannot hold control characters");
    ensure!(
        name.chars().count() <= MOST_NAME_LETTERS,
        "a name has at most {MOST_NAME_LETTERS} letters"
    );
    Ok(name)
}

/// As "Haven b" does of "Haven".
pub(super) fn reads_as_body_of(name: &str, star_name: &str) -> bool {
    split_designation(&unaccented(name)).is_some_and(|(star, _)| star == unaccented(star_name))
}

/// Finds an item by name, ignoring case. Failing that it ignores accents too, if only one item then matches.
pub fn find_named<'a, T>(
    items: &'a [T],
    text: &str,
    name: impl Fn(&T) -> &String,
) -> Option<&'a T> {
    items.iter().find(|item| is_same_name(name(item), text)).or_else(|| {
        let wanted = unaccented(text);
        let mut alike = items.iter().filter(|item| unaccented(name(item)) == wanted);
        alike.next().filter(|_| alike.next().is_none())
    })
}
