//! What can be wrong with a request, each said in one line.

use super::{MAX_BALL_STARS, MAX_SECTOR_STARS, MAX_SIDE, StarId};

/// Why a galaxy could not be built or a question not answered.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum Error {
    #[error("a grid of {columns} x {rows} sectors is out of range: each side is 1 to {MAX_SIDE}")]
    GridSize { columns: u64, rows: u64 },

    #[error("{given} densities do not fill a grid of {expected} sectors")]
    DensityCount { given: usize, expected: usize },

    #[error("the picture is all black or transparent, so it holds no stars")]
    AllBlack,

    #[error("the {what} must be a number from {least} to {most}, not {value:?}")]
    OutOfRange { what: &'static str, value: f64, least: f64, most: f64 },

    #[error(
        "the fullest sector would hold {stars:.0} stars, and a sector can name \
         {MAX_SECTOR_STARS}: ask for fewer stars or a wider galaxy"
    )]
    SectorTooFull { stars: f64 },

    #[error("sector {x},{y} is off the grid, which runs from 0,0 to {},{}", size[0] - 1, size[1] - 1)]
    OffGrid { x: i64, y: i64, size: [u32; 2] },

    #[error("there is no star {id}: sector {} holds {count} invented stars, numbered from 0", id.sector)]
    NoSuchNumber { id: StarId, count: u32 },

    #[error("{text:?} is not of the form {form}, in whole numbers")]
    BadId { text: String, form: &'static str },

    #[error("no star is named {text:?}{}", advice(suggestions))]
    UnknownName { text: String, suggestions: Vec<String> },

    #[error(
        "{text:?} is not a star's full name, which is its own name and then its sector's, \
         nor an id X,Y,N"
    )]
    NotAFullName { text: String },

    #[error("there is no body {text:?} at {}; there are {}", bodies[0], bodies.join(", "))]
    NoSuchBody { text: String, bodies: Vec<String> },

    #[error("{text:?} is a sector, not a star: give a star's full name or an id X,Y,N")]
    SectorNotStar { text: String },

    #[error("{text:?} is not a spectral class: try G, G2V, KIII, giant, white dwarf or black hole")]
    UnknownClass { text: String },

    #[error(
        "a star cannot be given the class {text:?}: use O, B, A, F, G, K, M, L, T, Y, D, Q or X"
    )]
    ClassNotOffered { text: String },

    #[error("{text:?} is not a type of world: try {}", types.join(", "))]
    UnknownWorldType { text: String, types: Vec<String> },

    #[error("no faction is named {text:?}{}", advice(suggestions))]
    UnknownFaction { text: String, suggestions: Vec<String> },

    #[error("no lane is of the kind {text:?}{}", advice(suggestions))]
    UnknownLaneKind { text: String, suggestions: Vec<String> },

    #[error("{text:?} is the name of a body at {}: give its star", stars.join(" and at "))]
    AmbiguousBody { text: String, stars: Vec<String> },

    #[error("no sector is named {text:?}{}", advice(suggestions))]
    UnknownSector { text: String, suggestions: Vec<String> },

    #[error("no nebula or cluster is named {text:?}{}", advice(suggestions))]
    UnknownDeepSky { text: String, suggestions: Vec<String> },

    #[error(
        "no nebula, cluster or galaxy is named {text:?}, so if it is real it is missing from the catalogue{}",
        advice(suggestions)
    )]
    MissingDeepSky { text: String, suggestions: Vec<String> },

    #[error(
        "nothing is named {text:?}, so if it is real it is missing from the catalogue{}",
        advice(suggestions)
    )]
    UnknownThing { text: String, suggestions: Vec<String> },

    #[error(
        "no star is named {text:?}, so if it is real it is missing from the catalogue{}",
        advice(suggestions)
    )]
    UnknownStar { text: String, suggestions: Vec<String> },

    #[error("{text:?} is missing from the catalogue")]
    NotInCatalogue { text: String },

    #[error("{text:?} may be {}: add its body", places.join(" or "))]
    AmbiguousFeature { text: String, places: Vec<String> },

    #[error("{text:?} is no site on {body}: {cause}")]
    BadSite { text: String, body: String, cause: String },

    #[error(
        "a ball of {radius_ly:?} ly here would hold more than {MAX_BALL_STARS} stars: \
         ask for a smaller radius"
    )]
    BallTooFull { radius_ly: f64 },
}

impl Error {
    /// Passes `value` if it is in `least..=most`, which NaN never is.
    pub fn check_range(what: &'static str, value: f64, least: f64, most: f64) -> Result<f64, Self> {
        if (least..=most).contains(&value) {
            Ok(value)
        } else {
            Err(Self::OutOfRange { what, value, least, most })
        }
    }
}

fn advice(suggestions: &[String]) -> String {
    if suggestions.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", suggestions.join(" or "))
    }
}
