//! Addresses of sectors and stars.

use std::fmt;
use std::str::FromStr;

use super::{Error, FIRST_LAYER_NUMBER};

/// A sector's place on the grid, written `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectorId {
    /// The picture's column.
    pub x: u32,
    /// The picture's row.
    pub y: u32,
}

/// A star's address, written `X,Y,N`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StarId {
    /// The sector that holds it.
    pub sector: SectorId,
    /// Its number there, from 0. Low numbers are the brighter tiers.
    pub number: u32,
}

impl StarId {
    /// Whether the two are of one star. A real star's number alone says so, since a better distance can
    /// move it to another sector.
    pub fn is_same_star(self, other: Self) -> bool {
        self.number == other.number
            && (self.sector == other.sector || self.number >= FIRST_LAYER_NUMBER)
    }
}

impl fmt::Display for SectorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for StarId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.sector, self.number)
    }
}

impl FromStr for SectorId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match integers(text).as_deref() {
            Some(&[x, y]) => Ok(Self { x, y }),
            _ => Err(Error::BadId { text: text.to_owned(), form: "X,Y" }),
        }
    }
}

impl FromStr for StarId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match integers(text).as_deref() {
            Some(&[x, y, number]) => Ok(Self { sector: SectorId { x, y }, number }),
            _ => Err(Error::BadId { text: text.to_owned(), form: "X,Y,N" }),
        }
    }
}

#[cfg(feature = "serde")]
macro_rules! serde_as_text {
    ($id:ty) => {
        impl serde::Serialize for $id {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $id {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
#[cfg(feature = "serde")]
pub(super) use serde_as_text;
#[cfg(feature = "serde")]
serde_as_text!(SectorId);
#[cfg(feature = "serde")]
serde_as_text!(StarId);

/// Reads integers set apart by commas, semicolons or spaces, with or without brackets round them.
pub(super) fn integers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    if bare.contains([',', ';']) {
        bare.split([',', ';']).map(|part| part.trim().parse().ok()).collect()
    } else {
        bare.split_whitespace().map(|part| part.parse().ok()).collect()
    }
}
