//! What sets one body's looks apart from another's of its nature.

use glam::{FloatExt, Vec3};
use rand_pcg::Pcg32;

use crate::galaxy::random::unit;
use crate::render::Colour;
use crate::system::{Body, Nature, SmallBodyClass};
use crate::universe::curves::smoothstep;

pub const ROCK_FACE: Vec3 = Vec3::new(0.43, 0.39, 0.35);

/// 0xRRGGBB: dark, usual, light, and one for markings.
type Palette = [u32; 4];

const ROCK: &[Palette] = &[
    [0x4a4744, 0x8a857e, 0xb5b0a8, 0xd8d4cc],
    [0x4d3f35, 0x8c7663, 0xb39d88, 0xd6c8b6],
    [0x3a3c42, 0x74777e, 0xa2a5ab, 0xcfd2d8],
];
const ICE: &[Palette] = &[
    [0x93a9bd, 0xcddbe6, 0xf4f8fb, 0x3f7ba6],
    [0xa99a88, 0xd9d2c6, 0xf5f3ee, 0x8d4f30],
    [0x8fb0b8, 0xc9e0e2, 0xf2fafa, 0x2f7784],
];
const DESERT: &[Palette] = &[
    [0x7a4e2c, 0xc89758, 0xe8c88e, 0x53351f],
    [0x6e3b26, 0xbb6d3f, 0xdfa470, 0x47281d],
    [0x857049, 0xcdb27e, 0xeee0b6, 0x5c4a33],
];
/// In these palettes the four are the sea, forest, dry land and shallows.
const SEAS: &[Palette] = &[
    [0x081e40, 0x365424, 0xb7a070, 0x1c6f8e],
    [0x07243e, 0x46602a, 0xb08d5c, 0x1f8590],
    [0x0a1a44, 0x2c5038, 0xa89878, 0x2568a0],
    [0x0a2040, 0x6a3428, 0xb89a74, 0x207c8c],
    [0x0c1c46, 0x443658, 0xa4947c, 0x2a70a0],
];
const COLD_GIANT: &[Palette] = &[
    [0x8f5f3e, 0xd0ad84, 0xf2e8d6, 0xb8502c],
    [0x7d6248, 0xc4aa7c, 0xeadfc0, 0xf6f0e4],
    [0x6f4a48, 0xbf9484, 0xecdccc, 0x8c3a30],
    [0x4f6672, 0xa8b4ac, 0xeae4d0, 0xb06a3c],
];
const WARM_GIANT: &[Palette] =
    &[[0x3e5f92, 0x93b0d2, 0xeef2f6, 0xffffff], [0x86806e, 0xcfcab6, 0xf6f4ea, 0x6c8cae]];
const HOT_GIANT: &[Palette] =
    &[[0x241a26, 0x5c3a3c, 0xa06a52, 0xd08a50], [0x141c3c, 0x2a4078, 0x6682b4, 0xa8bcd8]];
const ICE_GIANT: &[Palette] = &[
    [0x2c50a8, 0x4678d0, 0x86b0ea, 0xe6f0fa],
    [0x4f9aa8, 0x84c6ce, 0xc0e8e8, 0xf0fafa],
    [0x44609c, 0x7896c8, 0xb4c8e6, 0x2c3c74],
];
const MINI_NEPTUNE: &[Palette] = &[
    [0x5a8c94, 0x8cb8b8, 0xc8e0d8, 0xeef6f0],
    [0x8c7c9c, 0xb8a8c0, 0xe0d6e2, 0xf6f0f4],
    [0x9c8c68, 0xc8bc94, 0xe8e2c4, 0xf6f2e0],
];
const GREENHOUSE: &[Palette] = &[[0xcbb283, 0xe6d5ab, 0xf6edd2, 0xd9c294]];
const HAZE: &[Palette] = &[[0xb07a2c, 0xd09c42, 0xe0b45c, 0xc08a38]];
const LAVA: &[Palette] = &[[0x171312, 0x352b28, 0x5a4a42, 0x8a2a0c]];
const SULPHUR: &[Palette] = &[[0xb8762e, 0xdcc662, 0xf0ecc8, 0x2a1e18]];

/// The Solar System's own: a palette, and the contrast as in [`Look`].
#[rustfmt::skip]
const KNOWN: [(&str, Palette, f32); 23] = [
    ("Mercury",   [0x55504b, 0x8c867e, 0xaaa49b, 0xd4d0c8], 0.4),
    ("Venus",     GREENHOUSE[0],                            0.5),
    ("Earth",     [0x081c3a, 0x4f86c6, 0xb7a070, 0x1c6f8e], 0.5),
    ("Mars",      [0x5f4334, 0xb56f44, 0xd49a68, 0x43342e], 0.8),
    ("Jupiter",   [0x96664a, 0xcdb193, 0xefe8da, 0xc0603a], 1.0),
    ("Saturn",    [0xb0966a, 0xd8c296, 0xece0be, 0xd8c296], 0.42),
    ("Uranus",    [0x96c4cc, 0xabd6dc, 0xc8e8ea, 0xabd6dc], 0.2),
    ("Neptune",   [0x3c66b8, 0x5486d6, 0x86b0e8, 0x2a4690], 0.45),
    ("Pluto",     [0x5a3626, 0xc4a486, 0xf0e6d6, 0xb08c6c], 0.15),
    ("Europa",    [0xb09c80, 0xdcd4c2, 0xf4f2ea, 0x8d5234], 1.0),
    ("Ganymede",  [0x62574c, 0x9a9082, 0xc8c4bc, 0xd8d6d2], 0.4),
    ("Callisto",  [0x403830, 0x645a4e, 0x8a8072, 0xdcd8d0], 0.0),
    ("Enceladus", [0xd0dce6, 0xeaf0f4, 0xfcfdfe, 0x6ea6c4], 0.7),
    ("Iapetus",   [0x33261c, 0xb8b0a4, 0xe4e0d8, 0xe4e0d8], 0.0),
    ("Triton",    [0xb09c94, 0xd8c8c0, 0xf2eae4, 0x8aa098], 0.5),
    ("Ceres",     [0x45433f, 0x6c6965, 0x87847f, 0xe0e0dc], 0.2),
    ("Vesta",     [0x625e56, 0x9c978c, 0xbdb8ac, 0xdcd8d0], 0.4),
    ("Eris",      [0xd4d2cc, 0xecebe6, 0xfafaf8, 0xdedad2], 0.1),
    ("Makemake",  [0xa07a60, 0xdcbca0, 0xf2e2d0, 0xc09878], 0.1),
    ("Quaoar",    [0x5c3e30, 0x94705a, 0xb89c88, 0xd0c4bc], 0.1),
    ("Gonggong",  [0x5a3024, 0x985c44, 0xb88468, 0xd0b8a8], 0.1),
    ("Sedna",     [0x6a3424, 0xb0603f, 0xcc8c68, 0xe0bca4], 0.1),
    ("Arrokoth",  [0x502e22, 0x8c5840, 0xb08064, 0xd0b49c], 0.0),
];

pub struct Look {
    /// sRGB, from 0 to 1.
    pub colours: [Vec3; 4],
    /// From 0 to 1: of a giant's bands, of cracks in ice, or of dark plains.
    pub contrast: f32,
    /// Of bare rock, where that is not just the ground's own colour.
    pub cliff: Option<Vec3>,
    /// Its ground never shows from space.
    pub is_overcast: bool,
    /// How far from a pole its ice reaches, as the sine of that latitude; over 1 for none.
    pub ice_line: f32,
    pub cloudiness: f32,
    /// The colour of the light that it emits.
    pub emissive: Vec3,
}

impl Look {
    pub fn of(body: &Body) -> Self {
        let mut generator = Pcg32::new(body.seed, 0);
        let [choice, contrast, age] = [(); 3].map(|()| unit(&mut generator) as f32);
        let (temperature_k, pressure_bar) =
            (body.temperature_k as f32, body.atmosphere.map_or(0.0, |air| air.pressure_bar as f32));
        let (palettes, contrast) = match body.nature {
            Nature::GasGiant if temperature_k > 800.0 => (HOT_GIANT, 0.7),
            Nature::GasGiant if temperature_k > 260.0 => (WARM_GIANT, 0.8),
            Nature::GasGiant => (COLD_GIANT, 0.6.lerp(1.0, contrast)),
            Nature::IceGiant => (ICE_GIANT, 0.35.lerp(0.7, contrast)),
            Nature::MiniNeptune => (MINI_NEPTUNE, 0.4.lerp(0.7, contrast)),
            Nature::Greenhouse => (GREENHOUSE, 0.6),
            Nature::Hazy => (HAZE, 0.25),
            Nature::Terran | Nature::Ocean => (SEAS, contrast),
            Nature::Desert => (DESERT, contrast),
            _ if body.small_body().is_some_and(|small| small.class == SmallBodyClass::Comet) => {
                (&[[0x2e2b29, 0x55504b, 0x77716a, 0xa8a8a8]][..], 0.3)
            }
            Nature::Ice if body.is_real && body.radius_km < 1000.0 => {
                (&[[0xa09c98, 0xc4c2be, 0xe6e6e4, 0xf4f6f8]][..], 0.3)
            }
            Nature::Ice => (ICE, 1.0 - 0.6 * age),
            Nature::Lava => (LAVA, contrast),
            Nature::Volcanic => (SULPHUR, contrast),
            Nature::Star => (&[[0xffffff; 4]][..], 0.0),
            Nature::BlackHole => (&[[0; 4]][..], 0.0),
            Nature::Station => (&[[0x8cf0c8; 4]][..], 0.0),
            _ => (ROCK, contrast),
        };
        let known = KNOWN.iter().find(|(name, ..)| body.real_name() == Some(name));
        let chosen = palettes[(choice * palettes.len() as f32) as usize % palettes.len()];
        let (palette, contrast) = known.map_or((chosen, contrast), |known| (known.1, known.2));
        let colours = palette.map(from_hex);
        Self {
            colours,
            contrast,
            cliff: match body.nature {
                Nature::Terran | Nature::Ocean => Some(ROCK_FACE),
                Nature::Ice => Some(colours[0]),
                _ => None,
            },
            is_overcast: matches!(body.nature, Nature::Hazy | Nature::Greenhouse),
            ice_line: if body.nature == Nature::Desert {
                0.955 + smoothstep(240.0, 300.0, temperature_k)
            } else {
                0.62 + 0.011 * (temperature_k - 262.0)
            },
            cloudiness: match body.nature {
                Nature::Terran | Nature::Ocean => 1.0,
                Nature::Desert => 0.3 * smoothstep(0.05, 1.0, pressure_bar),
                _ => 0.0,
            },
            emissive: emissive(body),
        }
    }

    /// Its usual colour, bright enough to see as a dot.
    pub fn marker(&self) -> Colour {
        let colour = (self.colours[1] / self.colours[1].max_element().max(0.01))
            .lerp(Vec3::ONE, 0.2)
            * 235.0;
        Colour::rgb(colour.x as u8, colour.y as u8, colour.z as u8)
    }
}

pub fn linear(colour: Vec3) -> Vec3 {
    colour.powf(2.2)
}

/// From 0xRRGGBB.
pub fn from_hex(rgb: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| f32::from((rgb >> shift) as u8))) / 255.0
}

fn emissive(body: &Body) -> Vec3 {
    match body.nature {
        Nature::Terran => Vec3::new(1.5, 0.95, 0.42),
        Nature::Lava | Nature::Volcanic => Vec3::new(2.6, 0.42, 0.04),
        // A giant that is hot enough glows on its night side.
        _ => Vec3::new(0.5, 0.06, 0.01) * smoothstep(900.0, 2200.0, body.temperature_k as f32),
    }
}
