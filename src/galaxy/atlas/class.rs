//! The spectral classes that the user can give a star, each with a magnitude that suits it.

use std::collections::HashMap;
use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;
use std::sync::LazyLock;

use super::Drawn;
use crate::galaxy::kinds::{dwarf_magnitude, magnitudes_where};
use crate::galaxy::{ClassPattern, Error, Evidence, Kind, Physique};

/// Each with how much brighter than the dwarf of its type it is, and the faintest that it may be.
const LUMINOSITY_CLASSES: [(&str, f64, f64); 9] = [
    ("VI", -1.2, 99.0),
    ("V", 0.0, 99.0),
    ("IV", 0.6, 3.2),
    ("III", 1.0, 0.6),
    ("II", 1.3, -2.3),
    ("Ib", 1.5, -4.5),
    ("Iab", 1.7, -6.0),
    ("I", 1.7, -6.0),
    ("Ia", 2.0, -7.3),
];

/// A place in [`CLASSES`], from 1. Two bytes fit in the padding of a [`Star`](crate::galaxy::Star).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnClass(NonZeroU16);

/// Each name, and its magnitude unless the name alone implies one.
static CLASSES: LazyLock<Vec<(String, Option<f64>)>> = LazyLock::new(|| {
    let mut classes = vec![("Q".to_owned(), None), ("X".to_owned(), None)];
    for subclass in 0..10 {
        // The brown dwarfs' sequence ends at Y4.
        let letters = if subclass <= 4 { "LTY" } else { "LT" };
        classes.extend(letters.chars().map(|letter| (format!("{letter}{subclass}"), None)));
        for (tens, letter) in (0..).zip("OBAFGKM".chars()) {
            let dwarf = dwarf_magnitude(f64::from(10 * tens + subclass));
            classes.extend(LUMINOSITY_CLASSES.map(|(numeral, excess, faintest)| {
                (format!("{letter}{subclass}{numeral}"), Some((dwarf - excess).min(faintest)))
            }));
        }
    }
    for subclass in 2..10 {
        let is_it = |kind, physique: &Physique| {
            kind == Kind::WhiteDwarf && physique.class.subclass() == Some(subclass)
        };
        let range = magnitudes_where(is_it).pop().map(|(_, range)| range.into_inner());
        let magnitude = range.map(|(brightest, faintest)| brightest.midpoint(faintest).into());
        let letters = ["DA", "DB", "DC", "DO", "DQ", "DZ"];
        classes.extend(letters.map(|letter| (format!("{letter}{subclass}"), magnitude)));
    }
    classes
});

static BY_NAME: LazyLock<HashMap<&str, OwnClass>> = LazyLock::new(|| {
    let places = (1..).filter_map(NonZeroU16::new).map(OwnClass);
    CLASSES.iter().map(|(name, _)| name.as_str()).zip(places).collect()
});

impl OwnClass {
    pub(super) fn drawn(self) -> Drawn {
        let evidence = self.evidence();
        Drawn(evidence.kind(), evidence.magnitude() as f32)
    }

    pub fn physique(self) -> Physique {
        self.evidence().physique()
    }

    fn evidence(self) -> Evidence {
        let (spectrum, abs_mag) = &CLASSES[usize::from(self.0.get()) - 1];
        Evidence { spectrum, abs_mag: *abs_mag, ..Evidence::default() }
    }
}

/// Takes what a [`ClassPattern`] does, and fills in what that leaves out.
impl FromStr for OwnClass {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(&class) = BY_NAME.get(text) {
            return Ok(class);
        }
        // Catalogues have "M5.5Ve".
        let whole = match text.split_once('.') {
            Some((start, rest)) => [start, rest.trim_start_matches(char::is_numeric)].concat(),
            None => text.to_owned(),
        };
        let bare = whole.trim().trim_end_matches(['e', 'n', 'p']);
        let pattern = whole.parse::<ClassPattern>().or_else(|error| bare.parse().or(Err(error)))?;
        let class = BY_NAME.get(pattern.completed().as_str()).copied();
        class.ok_or_else(|| Error::ClassNotOffered { text: crate::galaxy::echo(text) })
    }
}

impl fmt::Display for OwnClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.evidence().spectrum)
    }
}

#[cfg(feature = "serde")]
crate::galaxy::id::serde_as_text!(OwnClass);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_has_the_very_class_that_it_was_given() {
        let is_wrong = |(name, class): &(&&str, &OwnClass)| {
            let physique = class.physique();
            physique.class.to_string() != **name
                || !(physique.mass_suns * physique.radius_suns).is_normal()
        };
        let wrong: Vec<_> = BY_NAME.iter().filter(is_wrong).map(|(name, _)| name).collect();
        assert!(wrong.is_empty(), "{wrong:?}");
        let sun = "G2V".parse::<OwnClass>().unwrap().physique();
        assert!((sun.luminosity_suns() - 1.0).abs() < 0.05 && (sun.mass_suns - 1.0).abs() < 0.02);
    }

    #[test]
    fn classes_are_read_as_people_write_them() {
        let read = |text: &str| text.parse::<OwnClass>().unwrap().to_string();
        let typed =
            ["g2 v", "K", "M5.5Ve", "red giant", "white dwarf", "black hole", "brown dwarf"];
        assert_eq!(typed.map(read), ["G2V", "K2V", "M5V", "M2III", "DA5", "X", "T2"]);
    }
}
