//! The stars as the tables have described them so far.

use std::collections::HashMap;

use glam::DVec3;
pub use tauceti::galaxy::LY_PER_PARSEC;

use crate::designation::key;
use crate::names::{Rank, split_label, tidied};

pub const ARCSEC_PER_RADIAN: f64 = 206_264.806;

/// Stars are referred to by their places in `stars`.
#[derive(Default)]
pub struct Sky {
    pub stars: Vec<Star>,
    pub by_hip: HashMap<u32, usize>,
    pub by_hd: HashMap<u32, usize>,
    by_name: HashMap<String, usize>,
    /// For each star of the map, its companions. One that orbits another comes after it.
    companions: HashMap<usize, Vec<usize>>,
}

#[derive(Default)]
pub struct Star {
    pub hip: Option<u32>,
    pub hd: Option<u32>,
    pub names: Vec<(Rank, String)>,
    /// In equatorial axes.
    pub direction: DVec3,
    /// A star with none is left out, unless it is a companion.
    pub distance_pc: Option<f64>,
    pub has_rough_distance: bool,
    pub v_mag: Option<f64>,
    pub b_v: Option<f64>,
    pub spectrum: String,
    /// Temperature in kelvin, and mass and radius in Suns.
    pub physique: [Option<f64>; 3],
    pub is_in_first_edition: bool,
    pub is_in_census: bool,
    pub link: Option<Link>,
    pub planets: Vec<Planet>,
}

/// What ties a companion to its system.
#[derive(Default)]
pub struct Link {
    pub primary: usize,
    /// The star that it orbits.
    pub parent: usize,
    /// Such as "B" or "Ab".
    pub label: String,
    pub separation_arcsec: Option<f64>,
    pub orbit: Orbit,
}

/// In the order of `packed.rs`: period in days, axis in AU, eccentricity, then inclination, node and
/// argument of periastron in degrees, and the Julian day of periastron.
pub type Orbit = [Option<f64>; 7];

pub struct Planet {
    /// As the archive gives them. The first is the one shown if it has no letter.
    pub names: Vec<String>,
    pub letter: Option<char>,
    pub orbit: Orbit,
    pub mass_earths: Option<f64>,
    pub is_minimum_mass: bool,
    pub radius_earths: Option<f64>,
    pub method: String,
    pub year: Option<u32>,
}

impl Sky {
    pub fn add(&mut self, star: Star) -> usize {
        let place = self.stars.len();
        self.by_hip.extend(star.hip.map(|hip| (hip, place)));
        if let Some(hd) = star.hd {
            self.by_hd.entry(hd).or_insert(place);
        }
        self.stars.push(star);
        place
    }

    pub fn name(&mut self, star: usize, rank: Rank, name: &str) {
        if !name.is_empty() {
            let name = tidied(name);
            let (base, label) = split_label(&name);
            self.by_name.entry(key(&name)).or_insert(star);
            if label.starts_with('A') {
                self.by_name.entry(key(base)).or_insert(star);
            }
            self.stars[star].names.push((rank, name));
        }
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        let key = key(&tidied(name));
        let numbered = |prefix, index: &HashMap<u32, usize>| {
            index.get(&key.strip_prefix(prefix)?.parse().ok()?).copied()
        };
        let named = self.by_name.get(&key).copied();
        named.or_else(|| numbered("hip", &self.by_hip)).or_else(|| numbered("hd", &self.by_hd))
    }

    pub fn primary_of(&self, star: usize) -> usize {
        self.stars[star].link.as_ref().map_or(star, |link| link.primary)
    }

    pub fn companions(&self, primary: usize) -> &[usize] {
        self.companions.get(&primary).map_or(&[], Vec::as_slice)
    }

    pub fn labelled(&self, primary: usize, label: &str) -> Option<usize> {
        self.companions(primary).iter().copied().find(|&star| self.link(star).label == label)
    }

    pub fn link(&self, companion: usize) -> &Link {
        self.stars[companion].link.as_ref().expect("a companion has a link")
    }

    pub fn link_mut(&mut self, companion: usize) -> &mut Link {
        self.stars[companion].link.as_mut().expect("a companion has a link")
    }

    /// Makes a star a companion of `parent`. If its label is empty or taken, it gets the first free one.
    pub fn attach(&mut self, star: usize, parent: usize, label: &str, apart_arcsec: f64) {
        /// Tables give an unresolved pair one position, give or take their rounding.
        const RESOLVED_ARCSEC: f64 = 0.05;
        let primary = self.primary_of(parent);
        if let Some(companions) = self.companions.get_mut(&self.primary_of(star)) {
            companions.retain(|&other| other != star);
        }
        let is_free = |label: &&str| {
            let mut others = self.companions(primary).iter();
            !label.is_empty() && !others.any(|&other| self.link(other).label.starts_with(label))
        };
        let label = [label, "B", "C", "D", "E", "F"].into_iter().find(is_free).unwrap_or("G");
        self.stars[star].link = Some(Link {
            primary,
            parent,
            label: label.to_owned(),
            separation_arcsec: Some(apart_arcsec).filter(|&arcsec| arcsec > RESOLVED_ARCSEC),
            orbit: Orbit::default(),
        });
        self.companions.entry(primary).or_default().push(star);
    }

    pub fn apart_arcsec(&self, one: usize, other: usize) -> f64 {
        arcsec_between(self.stars[one].direction, self.stars[other].direction)
    }

    /// Those that have a distance, and are no companions.
    pub fn map_stars(&self) -> impl Iterator<Item = usize> {
        let is_on_map = |star: &Star| star.distance_pc.is_some() && star.link.is_none();
        (0..self.stars.len()).filter(move |&star| is_on_map(&self.stars[star]))
    }
}

impl Star {
    /// Keeps the figures that the better table lacks.
    pub fn improve_physique(&mut self, better: [Option<f64>; 3]) {
        self.physique = [0, 1, 2].map(|figure| better[figure].or(self.physique[figure]));
    }
}

/// For small angles.
pub fn arcsec_between(one: DVec3, other: DVec3) -> f64 {
    one.distance(other) * ARCSEC_PER_RADIAN
}
