//! Whether a real star's system is still the one that a stored ship or view refers to.
//!
//! A better catalogue can replace its bodies. What is stored now says which system it meant. What release
//! 0.1.0 stored does not, so this file remembers the systems that it had.

use super::{BodyKind, System, invent};
use crate::galaxy::asset::{Asset, asset};
use crate::galaxy::atlas::Entry;
use crate::galaxy::{Galaxy, Star};

/// Each real star's N, and the [`System::layout`] that release 0.1.0 gave it with seed 0. It is never rewritten.
const FIRST_LAYOUTS: Asset = asset!("assets/catalogue/first_edition_layouts.csv");

impl System {
    /// A hash of which body has which index: FNV-1a over each one's parent, and each world's mass and
    /// radius. None where that is as it was first generated, at an invented star or at Sol.
    pub(crate) fn layout(&self, galaxy: &Galaxy) -> Option<u32> {
        let is_changed = |entry: &Entry| entry.class.is_some() || entry.changes_system();
        let is_authored = galaxy.atlas().entry(self.star.id).is_some_and(is_changed);
        let can_change = is_authored || (self.star.is_real() && !self.star.is_sol());
        can_change.then(|| self.hash_of_bodies())
    }

    pub(crate) fn hash_of_bodies(&self) -> u32 {
        let bytes = self.bodies[1..].iter().flat_map(|body| {
            let is_star = body.kind() == BodyKind::Star;
            let size = if is_star { [0.0; 2] } else { [body.mass_kg, body.radius_km] };
            let size = size.into_iter().flat_map(|figure| (figure as f32).to_le_bytes());
            std::iter::once(body.parent.unwrap_or(0) as u8).chain(size)
        });
        bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    /// Whether its bodies are those that release 0.1.0 gave it. They differ by seed, but a change that
    /// shows with one seed is taken to hold for all.
    pub(crate) fn is_as_first_released(&self) -> bool {
        let Some(observed) = self.star.observed().filter(|_| !self.star.is_sol()) else {
            return true;
        };
        let name = self.bodies[0].name.clone();
        let usual = invent::observed::system(0, &self.star, name, &observed).with_stations();
        let row = format!("{},{:08x}", self.star.id.number, usual.hash_of_bodies());
        str::from_utf8(FIRST_LAYOUTS.bytes()).expect("it is text").lines().any(|line| line == row)
    }

    /// The body that had this index in release 0.1.0, if it was real or orbited a real one other than
    /// the first star. A moon or a station that is gone gives way to its planet, and then the flag is false.
    pub(crate) fn successor_of_first(
        &self,
        galaxy: &Galaxy,
        index: usize,
    ) -> Option<(usize, bool)> {
        let old = Self::invented(galaxy.seed(), &self.star.first_profile()?);
        let branch = old.branch_of(Some(index).filter(|&index| index < old.bodies.len())?)?;
        let mut lineage = old.lineage(index).take_while(|&index| index > 0);
        let same = lineage
            .find_map(|at| Some((self.once_named(galaxy, &old.bodies[at].name)?, at == index)));
        same.filter(|_| old.bodies[branch].is_real)
    }

    /// The body with a stored name. A real star may have been renamed since, and its bodies with it.
    pub(crate) fn once_named(&self, galaxy: &Galaxy, name: &str) -> Option<usize> {
        let exactly = |name: &str| {
            self.bodies.iter().position(|body| body.name == name || body.former_name() == name)
        };
        exactly(name).or_else(|| {
            let star = &self.bodies.first().filter(|star| star.is_real)?.name;
            let mut endings = name.match_indices(' ').map(|(space, _)| &name[space..]);
            endings
                .find_map(|ending| exactly(&format!("{star}{ending}")))
                .or_else(|| self.find(galaxy, name))
        })
    }

    /// Whether a body is a real planet, or orbits one, where release 0.1.0 had invented planets.
    pub(crate) fn replaces_invented(&self, index: usize) -> bool {
        let is_real_planet = |index: usize| {
            self.bodies[index].is_real && self.bodies[index].kind() == BodyKind::Planet
        };
        had_invented_planets(&self.star) && self.lineage(index).any(is_real_planet)
    }
}

fn had_invented_planets(star: &Star) -> bool {
    let known = star.first_profile().and_then(|profile| profile.known);
    star.is_in_first_edition()
        && !star.is_sol()
        && known.is_none_or(|known| known.planets.is_empty())
}
