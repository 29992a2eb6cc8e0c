//! The colours of ground and sea. Here a spot's `cloud` is the place's mean cover, not yet a cloud.

use glam::Vec3;

use super::look::ROCK_FACE;
use super::{Look, Noise, Spot};
use crate::system::Ground;
use crate::universe::curves::smoothstep;

const FINEST: f32 = 1500.0;
const SNOW: Vec3 = Vec3::new(0.93, 0.95, 0.97);
const SAND: Vec3 = Vec3::new(0.76, 0.7, 0.55);

/// Dark at -1, usual at 0 and light at 1.
fn shaded([dark, usual, light, _]: [Vec3; 4], tone: f32) -> Vec3 {
    if tone < 0.0 {
        usual.lerp(dark, smoothstep(0.0, -1.0, tone))
    } else {
        usual.lerp(light, smoothstep(0.0, 1.0, tone))
    }
}

pub fn rock(look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    let plains = smoothstep(-0.12, -0.3, ground.region as f32) * look.contrast;
    let rubble = noise.fbm(place, 1, [3.0, FINEST], 0.62);
    Spot { colour: shaded(look.colours, 0.25 + 0.9 * rubble - 1.1 * plains), ..Spot::default() }
}

pub fn ice(look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    let frost = noise.fbm(place, 1, [6.0, FINEST], 0.7);
    // A crack is where a smooth noise crosses zero. Each set is stretched its own way, so they cross.
    let bent = noise.warp(place, 2, 9.0, 0.006) + 0.004 * frost;
    let crack = |(set, (frequency, width)): (u8, (f32, f32))| {
        let along =
            Vec3::from([0.0, 2.1, 4.2].map(|phase: f32| (phase + 1.7 * f32::from(set)).cos()))
                .normalize();
        let stretched = bent - along * bent.dot(along) * 0.8;
        let depth = smoothstep(width, 0.0, noise.at(stretched * frequency, 10 + set).abs());
        if depth > 0.0 {
            depth * smoothstep(-0.6, 0.3, noise.at(place * 1.5, 20 + set))
        } else {
            0.0
        }
    };
    let cracks = (0..)
        .zip([(1.1, 0.03), (1.7, 0.03), (2.8, 0.04), (4.5, 0.05), (8.0, 0.07)])
        .map(crack)
        .fold(0.0, f32::max)
        * look.contrast;
    let tone = 0.3 + 1.7 * ground.region as f32 + frost - 0.9 * ground.mountains as f32
        + 0.3 * ground.grain as f32;
    Spot {
        colour: shaded(look.colours, tone).lerp(look.colours[3], 0.8 * cracks),
        gloss: 0.25,
        ..Spot::default()
    }
}

pub fn desert(look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    let (region, mountains) = (ground.region as f32, ground.mountains as f32);
    let dunes = noise.fbm(place * Vec3::new(1.0, 1.0, 3.0), 5, [8.0, FINEST], 0.7);
    let tone = 0.15 - 1.6 * region + 0.6 * dunes * (1.0 - mountains) - 0.3 * mountains
        + 0.35 * ground.grain as f32;
    let cap =
        smoothstep(-0.004, 0.004, place.z.abs() + 0.035 * region + 0.02 * dunes - look.ice_line);
    Spot {
        colour: shaded(look.colours, tone).lerp(SNOW, cap),
        cloud: look.cloudiness,
        ..Spot::default()
    }
}

pub fn seas(look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    let [_, forest, dry, _] = look.colours;
    let chill = place.z.abs() + 0.07 * noise.fbm(place, 4, [3.0, 400.0], 0.6) - look.ice_line;
    if ground.depth_km > 0.0 {
        let floe = smoothstep(0.03, 0.045, chill);
        return Spot {
            colour: water(look, ground).lerp(SNOW, floe),
            gloss: 1.0 - floe,
            cloud: look.cloudiness,
            ..Spot::default()
        };
    }
    let dryness = noise.fbm(place, 6, [2.0, FINEST], 0.6)
        + 0.8 * ground.region as f32
        + 0.16 * ground.grain as f32
        - 0.25
        - 0.22 * (place.z * 8.0).cos();
    let lowland = forest.lerp(dry, smoothstep(-0.25, 0.3, dryness));
    Spot {
        colour: by_height(lowland, ground).lerp(SNOW, smoothstep(0.0, 0.05, chill)),
        cloud: look.cloudiness,
        ..Spot::default()
    }
}

pub fn water(look: &Look, ground: &Ground) -> Vec3 {
    let [deep, _, _, shallow] = look.colours;
    deep.lerp(shallow, smoothstep(0.14, -0.02, ground.depth_km as f32).powi(2))
}

/// Beaches, then the lowland's own colour, bare rock, and snow.
pub fn by_height(lowland: Vec3, ground: &Ground) -> Vec3 {
    let height_km = ground.height_km as f32;
    let ragged_km = height_km + 0.5 * ground.grain as f32;
    SAND.lerp(lowland, smoothstep(0.001, 0.004, height_km))
        .lerp(ROCK_FACE, 0.8 * smoothstep(2.6, 4.2, ragged_km))
        .lerp(SNOW, smoothstep(4.7, 5.2, ragged_km))
}

pub fn lava(look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    let crust = noise.ridged(noise.warp(place, 0, 3.0, 0.08), 4, [4.0, FINEST], 0.6);
    let veins = smoothstep(0.12, 0.0, ground.grain.abs() as f32);
    let molten = if ground.depth_km > 0.0 {
        0.3 + 0.6 * crust + 0.25 * veins
    } else {
        0.9 * smoothstep(0.62, 0.9, crust - 0.25 * ground.region as f32) * (0.5 + 0.5 * veins)
    };
    Spot {
        colour: shaded(look.colours, 2.0 * ground.region as f32).lerp(look.colours[3], molten),
        glow: molten,
        ..Spot::default()
    }
}

pub fn sulphur(look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    let fields = noise.fbm(noise.warp(place, 0, 3.0, 0.08), 3, [1.8, FINEST], 0.64);
    let vents = noise.fbm(place, 4, [6.0, 90.0], 0.42);
    let colour = shaded(
        look.colours,
        2.4 * fields + 0.25 - 0.9 * place.z.powi(4) + 0.5 * ground.grain as f32,
    )
    .lerp(Vec3::new(0.76, 0.36, 0.16), 0.7 * smoothstep(0.42, 0.62, vents));
    Spot {
        colour: colour.lerp(look.colours[3], smoothstep(0.64, 0.7, vents)),
        glow: 0.7 * smoothstep(0.76, 0.9, vents),
        ..Spot::default()
    }
}

/// Under cloud that never breaks: dark rock, and any lakes darker still.
pub fn murk(look: &Look, noise: &Noise, place: Vec3, ground: &Ground) -> Spot {
    if ground.depth_km > 0.0 {
        return Spot { colour: ROCK_FACE * 0.2, gloss: 1.0, ..Spot::default() };
    }
    let tone = noise.fbm(place, 1, [3.0, FINEST], 0.65) + 0.5 * ground.grain as f32;
    Spot { colour: ROCK_FACE.lerp(look.colours[0], smoothstep(-0.7, 1.3, tone)), ..Spot::default() }
}
