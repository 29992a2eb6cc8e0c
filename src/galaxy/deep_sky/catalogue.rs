//! The real nebulae, clusters and galaxies, from `assets/sky/deep_sky.csv`, and an index of their names.
//!
//! `examples/make_deep_sky.rs` makes the table. No two of its rows share a name, and no field has a comma.

use glam::DVec3;

use super::{DeepSkyId, DeepSkyKind, DeepSkyObject, Observation};
use crate::galaxy::LY_PER_PARSEC;
use crate::galaxy::random::mix;
use crate::galaxy::{EQUATORIAL_TO_GALAXY, Galaxy, SOL_LY, fold_typed};

const TABLE: &str = include_str!("../../../assets/sky/deep_sky.csv");

/// The names of catalogues as they are typed, and as the table has them.
const CATALOGUE_NAMES: [(&str, &str); 9] = [
    ("messier", "m"),
    ("caldwell", "c"),
    ("barnard", "b"),
    ("melotte", "mel"),
    ("collinder", "cr"),
    ("sharpless2", "sh2"),
    ("sharpless", "sh2"),
    ("pal", "palomar"),
    ("ter", "terzan"),
];
/// From α, with a final sigma.
const GREEK_LETTERS: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi \
    omicron pi rho sigma sigma tau upsilon phi chi psi omega";

pub(super) struct Catalogue {
    objects: Vec<DeepSkyObject>,
    /// Each name's [`key`] with its object's place, sorted.
    keys: Vec<(String, usize)>,
}

impl Catalogue {
    pub fn new(galaxy: &Galaxy) -> Self {
        let read =
            |(id, row)| object(galaxy, DeepSkyId(id), row).expect("the table is well formed");
        let objects: Vec<_> = (0..).zip(TABLE.lines().skip(1)).map(read).collect();
        let mut keys = Vec::new();
        for (place, object) in objects.iter().enumerate() {
            keys.push((key(&object.name), place));
            keys.extend(object.other_names().map(|name| (key(name), place)));
        }
        keys.sort_unstable();
        Self { objects, keys }
    }

    pub fn objects(&self) -> &[DeepSkyObject] {
        &self.objects
    }

    /// The keys that start with another, in order, so an equal one is first.
    pub fn starting(&self, start: &str) -> impl Iterator<Item = (&str, &DeepSkyObject)> {
        let first = self.keys.partition_point(|(key, _)| key.as_str() < start);
        let keys = self.keys[first..].iter().take_while(move |(key, _)| key.starts_with(start));
        keys.map(|(key, place)| (key.as_str(), &self.objects[*place]))
    }
}

/// A name's letters and digits, in one spelling: "the Messier 042" and "M42" are both "m42".
pub(super) fn key(name: &str) -> String {
    let folded = if name.is_ascii() { name.trim().to_ascii_lowercase() } else { fold_typed(name) };
    let mut key = String::with_capacity(folded.len());
    for letter in folded.strip_prefix("the ").unwrap_or(&folded).chars() {
        match letter {
            'α'..='ω' => key.extend(GREEK_LETTERS.split(' ').nth(letter as usize - 'α' as usize)),
            '0' if key.ends_with(char::is_alphabetic) => {}
            _ if letter.is_alphanumeric() => key.push(letter),
            _ => {}
        }
    }
    let respelt = CATALOGUE_NAMES.iter().find_map(|(typed, listed)| {
        let number = key.strip_prefix(typed).filter(|rest| rest.starts_with(char::is_numeric))?;
        Some([listed, number].concat())
    });
    respelt.unwrap_or(key)
}

fn object(galaxy: &Galaxy, id: DeepSkyId, row: &'static str) -> Option<DeepSkyObject> {
    let mut fields = row.split(',');
    let (names, kind, morphology) = (fields.next()?, kind(fields.next()?)?, fields.next()?);
    let [ra, dec, parsecs, major, minor, position_angle, magnitude, abs_magnitude, half_light_pc] =
        std::array::from_fn(|_| fields.next()?.parse::<f64>().ok());

    let [(sin_ra, cos_ra), (sin_dec, cos_dec), (sin_angle, cos_angle)] =
        [ra?, dec?, position_angle.unwrap_or(90.0)]
            .map(|degrees| libm::sincos(degrees.to_radians()));
    let direction = EQUATORIAL_TO_GALAXY * DVec3::new(cos_dec * cos_ra, cos_dec * sin_ra, sin_dec);
    let east = EQUATORIAL_TO_GALAXY * DVec3::new(-sin_ra, cos_ra, 0.0);
    let north = direction.cross(east);

    let (distance_ly, major) = (parsecs? * LY_PER_PARSEC, major?);
    let minor = minor.unwrap_or(major).min(major);
    let diameter_ly = distance_ly * (major / 60.0).to_radians();
    let centre_ly = SOL_LY + direction * distance_ly;
    let name = names.split(';').next()?;
    Some(DeepSkyObject {
        id,
        name: name.to_owned(),
        kind,
        sector: galaxy.sector_nearest_id(centre_ly),
        centre_ly,
        radius_ly: 0.5 * diameter_ly * ball_over_size(kind, minor / major),
        facing: -direction,
        seed: name.bytes().fold(0, |seed, byte| mix(seed ^ u64::from(byte))),
        observation: Some(Box::new(Observation {
            magnitude: magnitude.map(|value| value as f32),
            abs_magnitude: abs_magnitude.map(|value| value as f32),
            size_arcmin: [major as f32, minor as f32],
            diameter_ly,
            major_axis: north * cos_angle + east * sin_angle,
            half_light_radius_ly: half_light_pc.map(|parsecs| parsecs * LY_PER_PARSEC),
            morphology: Some(morphology).filter(|text| !text.is_empty()),
            names,
        })),
    })
}

fn kind(field: &str) -> Option<DeepSkyKind> {
    Some(match field {
        "nebula" => DeepSkyKind::Emission,
        "reflection_nebula" => DeepSkyKind::Reflection,
        "dark_nebula" => DeepSkyKind::Dark,
        "planetary_nebula" => DeepSkyKind::Planetary,
        "supernova_remnant" => DeepSkyKind::SupernovaRemnant,
        "open_cluster" => DeepSkyKind::OpenCluster,
        "globular_cluster" => DeepSkyKind::GlobularCluster,
        "asterism" => DeepSkyKind::Asterism,
        "galaxy" => DeepSkyKind::Galaxy,
        "home_galaxy" => DeepSkyKind::HomeGalaxy,
        "galaxy_group" => DeepSkyKind::GalaxyGroup,
        _ => return None,
    })
}

/// The ball has room for the faint outskirts. A nebula is drawn round, so it is given its true area.
fn ball_over_size(kind: DeepSkyKind, axis_ratio: f64) -> f64 {
    match kind {
        DeepSkyKind::GlobularCluster | DeepSkyKind::Asterism => 1.0,
        _ if kind.is_region() => 1.0,
        DeepSkyKind::OpenCluster | DeepSkyKind::Galaxy => 1.25,
        DeepSkyKind::Planetary => 1.7 * axis_ratio.sqrt(),
        _ => 1.35 * axis_ratio.sqrt(),
    }
}
