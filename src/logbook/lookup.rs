//! From what someone typed to what it names. Where things share a name, the user's own comes first, then
//! stars and sectors, planets and moons, the deep sky, constellations, small bodies, and places on a body.

use super::{Log, Named, SavedView, find_named, guesses};
use crate::galaxy::atlas::is_same_name;
use crate::galaxy::{Error, Galaxy, Member, Place, echo, fold_typed};
use crate::system::Feature;

const SOLS_BELTS: [&str; 4] = ["asteroid belt", "main belt", "main asteroid belt", "kuiper belt"];

/// Turns text into things. The galaxy has the user's names for stars and bodies, and this has their views'.
#[derive(Debug, Default)]
pub struct NameIndex {
    views: Vec<SavedView>,
}

impl NameIndex {
    pub fn new(log: &Log) -> Self {
        Self { views: log.views.clone() }
    }

    /// The saved view of this name, unless one of the user's names for stars matches at least as closely.
    pub fn view(&self, galaxy: &Galaxy, text: &str) -> Option<&SavedView> {
        let view = find_named(&self.views, text, |view| &view.name)?;
        let star = galaxy.own_name(text).and_then(|entry| entry.name.as_ref());
        let is_closer = |star: &String| is_same_name(&view.name, text) && !is_same_name(star, text);
        star.is_none_or(is_closer).then_some(view)
    }

    /// An unknown name's error suggests the closest ones.
    pub fn find(&self, galaxy: &Galaxy, text: &str) -> Result<Named, Error> {
        if let Some(named) = self.exact(galaxy, text)? {
            return Ok(named);
        }
        match guesses::unknown(galaxy, text).map_or_else(|| galaxy.find_place(text), Err) {
            Err(Error::UnknownSector { text, suggestions }) if galaxy.sol().is_some() => {
                Err(Error::UnknownThing { text, suggestions })
            }
            Err(Error::UnknownName { text, suggestions }) if galaxy.sol().is_some() => {
                Err(Error::UnknownStar { text, suggestions })
            }
            place => place.map(Named::from),
        }
    }

    /// An unknown name gives `None`, with no search for suggestions. It is an error to name a body that its
    /// star does not have.
    pub fn exact(&self, galaxy: &Galaxy, text: &str) -> Result<Option<Named>, Error> {
        if let Some(own) = galaxy.own_name(text) {
            return Ok(Some(Named::Star(galaxy.star(own.id)?)));
        }
        if let Some((system, index)) = galaxy.own_body(text)? {
            return Ok(Some(Named::in_system(&system, index)));
        }
        if let Some((place, Member::Primary)) = galaxy.exact_member(text)?
            && galaxy.host_of_namesake(text).is_none()
        {
            // A few sectors happen to be named as Eris and Dimidium are, and the real thing is meant.
            let may_be_real =
                matches!(place, Place::Sector(_)) && text.contains(char::is_alphabetic);
            let real = may_be_real.then(|| Self::body(galaxy, text).ok()?).flatten();
            return Ok(Some(real.filter(is_newly_named).unwrap_or_else(|| place.into())));
        }
        let body = Self::body(galaxy, text);
        if matches!(&body, Ok(Some(body)) if !body.is_small_body()) {
            return body;
        }
        let deep_sky = || galaxy.deep_sky_named(text).cloned().map(Named::DeepSky);
        let constellation = || Named::constellation(galaxy, galaxy.constellation_named(text)?);
        match deep_sky().or_else(constellation).or_else(|| self.system(galaxy, text)) {
            Some(named) => Ok(Some(named)),
            None => body?.map_or_else(|| feature(galaxy, text), |small| Ok(Some(small))),
        }
    }

    fn body(galaxy: &Galaxy, text: &str) -> Result<Option<Named>, Error> {
        Ok(galaxy.find_body(text)?.map(|(system, index)| Named::in_system(&system, index)))
    }

    /// "the Solar System", "Tau Ceti system". A belt of Sol's stands for its system.
    fn system(&self, galaxy: &Galaxy, text: &str) -> Option<Named> {
        let folded = fold_typed(text);
        let name = folded.trim_start_matches("the ").trim_start_matches("our ");
        let star = if SOLS_BELTS.contains(&name) { "sol" } else { name.strip_suffix(" system")? };
        match self.exact(galaxy, if star == "solar" { "sol" } else { star }) {
            Ok(Some(Named::Star(star))) => Some(Named::System(star)),
            _ => None,
        }
    }
}

/// The planets and moons of Sol have always given way to a sector of the same name.
fn is_newly_named(named: &Named) -> bool {
    named.is_small_body() || named.body().is_some_and(|body| !body.star.is_sol())
}

/// Many craters are named for towns, and the town is meant. Nor does "Apophis" alone mean a crater.
fn feature(galaxy: &Galaxy, text: &str) -> Result<Option<Named>, Error> {
    let features =
        if guesses::is_missing(galaxy, text) { Vec::new() } else { Feature::all_named(text) };
    let Some(named) = features.first().and_then(|&first| Named::feature(galaxy, first)) else {
        return Ok(None);
    };
    if features.len() > 1 && features[0].body != "Earth" {
        let places = features.iter().map(|feature| format!("{:?}", feature.full_name())).collect();
        return Err(Error::AmbiguousFeature { text: echo(text), places });
    }
    Ok(Some(named))
}
