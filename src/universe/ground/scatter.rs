//! The boulders and plants on a node of ground. They are dressing: a ship passes through them.
//!
//! Each of several levels adds its own, so there are more the nearer the eye is, and none moves.

use std::ops::Range;

use glam::{DVec2, DVec3, FloatExt, Vec3};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::galaxy::random::unit;
use crate::render::{Prop, PropKind};
use crate::system::Terrain;
use crate::universe::curves::smoothstep;
use crate::universe::surface::{Plants, Spot};

const TREE_KM: f32 = 0.02;
const GRASS_KM: f32 = 0.0005;
/// Of the largest boulder, over its node's size.
const BOULDER_SHARE: f32 = 0.004;

/// For a place, its node's size, and two random shares.
type Dresser = fn(&Site, f64, [f32; 2]) -> Candidate;

/// Each with the sizes of the nodes that have it, in kilometres, and how many places are tried in one.
const LAYERS: [(Dresser, Range<f64>, usize); 4] = [
    (tree, 0.2..1.6, 1800),
    (boulder, 0.0..0.7, 420),
    (grass, 0.0..0.08, 2000),
    (pebble, 0.0..0.05, 900),
];

struct Candidate {
    kind: PropKind,
    chance: f32,
    height_km: f32,
    colour: Vec3,
}

/// One place on a node.
pub struct Site {
    pub direction: DVec3,
    pub spot: Spot,
    pub slope: f32,
}

/// `site_at` takes a place from 0 to 1 across the node.
pub fn props(
    terrain: &Terrain,
    (seed, size_km, origin_km): (u64, f64, DVec3),
    site_at: impl Fn(DVec2) -> Site,
) -> Vec<Prop> {
    let mut generator = Pcg32::new(seed, 0);
    let prop = |dress: Dresser| {
        let [x, y, luck, growth, shade] = [(); 5].map(|()| unit(&mut generator) as f32);
        let seed = generator.next_u32() as u16;
        let site @ Site { direction, spot, .. } = site_at(DVec2::new(x.into(), y.into()));
        // Where anything grows, a glow is a city's and not lava's.
        let is_molten = spot.glow >= 0.2 && spot.plants.leaves == Vec3::ZERO;
        let open = (1.0 - spot.wetness) * smoothstep(0.6, 0.3, spot.snow) * f32::from(!is_molten);
        let Candidate { kind, chance, height_km, colour } = dress(&site, size_km, [growth, shade]);
        (luck < chance * open).then(|| Prop {
            foot: (direction * terrain.surface_km(direction) - origin_km).as_vec3(),
            height: height_km,
            colour: colour.extend(1.0).to_array().map(|value| (255.0 * value) as u8),
            kind,
            seed,
        })
    };
    let layers = LAYERS.into_iter().filter(|(_, sizes_km, _)| sizes_km.contains(&size_km));
    let places = layers.flat_map(|(dress, _, count)| std::iter::repeat_n(dress, count));
    let mut props: Vec<Prop> = places.filter_map(prop).collect();
    props.shrink_to_fit();
    props
}

fn tree(site: &Site, _: f64, [growth, shade]: [f32; 2]) -> Candidate {
    let Plants { woods, leaves, conifers, palms, parasols, .. } = site.spot.plants;
    let kind = match (17.0 * shade).fract() {
        _ if shade < conifers => PropKind::Conifer,
        choice if choice < palms => PropKind::Palm,
        choice if choice > 1.0 - parasols => PropKind::Parasol,
        _ => PropKind::Broadleaf,
    };
    // Out in the open there are mostly bushes.
    let stature = if matches!(kind, PropKind::Parasol | PropKind::Palm) { 0.6_f32 } else { 0.3 };
    Candidate {
        kind,
        chance: woods * smoothstep(1.1, 0.7, site.slope),
        height_km: TREE_KM
            * 0.45.lerp(1.2, growth)
            * stature.lerp(1.0, smoothstep(0.0, 0.3, woods)),
        colour: leaves * (0.8 + 0.45 * growth) * Vec3::new(0.85 + 0.4 * shade, 1.0, 0.9),
    }
}

fn boulder(Site { spot, .. }: &Site, size_km: f64, [growth, shade]: [f32; 2]) -> Candidate {
    let colour = spot.colour.lerp(Vec3::splat(0.5), (1.0 - spot.stones).max(0.1));
    Candidate {
        kind: PropKind::Boulder,
        chance: spot.stones,
        height_km: BOULDER_SHARE * size_km as f32 * (0.14 + 0.86 * growth.powi(10)),
        colour: colour * (0.8 + 0.3 * shade),
    }
}

fn pebble(site: &Site, size_km: f64, shares @ [growth, _]: [f32; 2]) -> Candidate {
    let stone = boulder(site, size_km, shares);
    Candidate {
        chance: stone.chance * stone.chance,
        height_km: BOULDER_SHARE * size_km as f32 * (0.08 + 0.3 * growth.powi(3)),
        ..stone
    }
}

fn grass(Site { spot, slope, .. }: &Site, _: f64, [growth, shade]: [f32; 2]) -> Candidate {
    Candidate {
        kind: PropKind::Grass,
        chance: spot.plants.grass * smoothstep(0.8, 0.55, *slope),
        height_km: GRASS_KM * 0.55.lerp(1.2, growth * growth),
        colour: spot.colour * Vec3::new(0.9 + 0.3 * shade, 1.0 + 0.15 * shade, 0.95),
    }
}
