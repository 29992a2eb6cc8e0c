//! Ground and sea.

use glam::{FloatExt, Vec3};

use super::gas::clouds;
use super::{Look, Noise, Spot};
use crate::view::curves::smoothstep;

const FINEST: f32 = 400.0;
const SNOW: Vec3 = Vec3::new(0.93, 0.95, 0.97);

/// Dark at -1, usual at 0 and light at 1.
fn shaded([dark, usual, light, _]: [Vec3; 4], tone: f32) -> Vec3 {
    if tone < 0.0 {
        usual.lerp(dark, smoothstep(0.0, -1.0, tone))
    } else {
        usual.lerp(light, smoothstep(0.0, 1.0, tone))
    }
}

pub fn rock(look: &Look, noise: &Noise, place: Vec3) -> Spot {
    let plains = smoothstep(0.12, 0.3, noise.fractal(place, 0, [1.1, 30.0], 0.5)) * look.contrast;
    let rubble = noise.fractal(place, 1, [3.0, FINEST], 0.62);
    Spot {
        colour: shaded(look.colours, 0.25 + 0.9 * rubble - 1.1 * plains),
        height: 0.004 * rubble * (1.0 - 0.7 * plains),
        ..Spot::default()
    }
}

pub fn ice(look: &Look, noise: &Noise, place: Vec3) -> Spot {
    let (region, frost) =
        (noise.fractal(place, 0, [1.0, 40.0], 0.55), noise.fractal(place, 1, [6.0, FINEST], 0.7));
    // A crack is where a smooth noise crosses zero. Each set is stretched its own way, so they cross.
    let bent = noise.warp(place, 2, 9.0, 0.006) + 0.004 * frost;
    let crack = |(set, (frequency, width)): (u8, (f32, f32))| {
        let along =
            Vec3::from([0.0, 2.1, 4.2].map(|phase: f32| (phase + 1.7 * f32::from(set)).cos()))
                .normalize();
        let stretched = bent - along * bent.dot(along) * 0.8;
        smoothstep(width, 0.0, noise.at(stretched * frequency, 10 + set).abs())
            * smoothstep(-0.6, 0.3, noise.at(place * 1.5, 20 + set))
    };
    let cracks = (0..)
        .zip([(1.1, 0.03), (1.7, 0.03), (2.8, 0.04), (4.5, 0.05), (8.0, 0.07)])
        .map(crack)
        .fold(0.0, f32::max)
        * look.contrast;
    let colour =
        shaded(look.colours, 0.3 + 1.7 * region + 0.6 * frost).lerp(look.colours[3], 0.8 * cracks);
    Spot { colour, height: 0.0016 * frost + 0.0008 * cracks, gloss: 0.25, ..Spot::default() }
}

pub fn desert(look: &Look, noise: &Noise, place: Vec3) -> Spot {
    let drifted = noise.warp(place, 0, 1.5, 0.06);
    let region = noise.fractal(drifted, 3, [1.2, FINEST], 0.62);
    let highland = smoothstep(0.0, -0.35, region);
    let crags = noise.ridges(drifted, 4, [5.0, FINEST], 0.55);
    let dunes =
        noise.fractal(drifted * Vec3::new(1.0, 1.0, 4.0), 5, [10.0, 120.0], 0.7) * (1.0 - highland);
    let canyon = smoothstep(0.035, 0.0, (region + 0.12).abs())
        * smoothstep(0.1, 0.5, noise.at(place * 1.3, 6));
    let colour =
        shaded(look.colours, 0.15 + 1.9 * region + 0.45 * dunes + 1.2 * (crags - 0.5) * highland)
            .lerp(look.colours[3], 0.6 * canyon);
    let cap = smoothstep(
        -0.004,
        0.004,
        place.z.abs() + 0.035 * region + 0.03 * (crags - 0.5) - look.ice_line,
    );
    Spot {
        colour: colour.lerp(SNOW, cap),
        height: 0.009 * (crags - 0.4) * highland + 0.0006 * dunes - 0.002 * canyon,
        cloud: clouds(noise, place, look.cloudiness),
        ..Spot::default()
    }
}

pub fn seas(look: &Look, noise: &Noise, place: Vec3) -> Spot {
    let [deep, forest, dry, shallow] = look.colours;
    let drifted = noise.warp(place, 0, 1.2, 0.09);
    let land = noise.fractal(drifted, 3, [1.0, FINEST], 0.54) - (-0.08).lerp(0.5, look.contrast);
    let cloud = clouds(noise, place, look.cloudiness);
    let chill = place.z.abs() + 0.07 * noise.fractal(place, 4, [3.0, 100.0], 0.6) - look.ice_line;
    if land < 0.0 {
        let floe = smoothstep(0.03, 0.045, chill);
        let water =
            (deep * (1.15 + 0.4 * land)).lerp(shallow, smoothstep(-0.13, 0.02, land).powi(2));
        return Spot {
            colour: water.lerp(SNOW, floe),
            gloss: 1.0 - floe,
            cloud,
            ..Spot::default()
        };
    }
    let mountains = noise.ridges(drifted, 5, [5.0, FINEST], 0.55) * smoothstep(0.03, 0.4, land);
    let dryness = noise.fractal(drifted, 6, [2.0, 200.0], 0.6) + 0.8 * land
        - 0.25
        - 0.22 * (place.z * 8.0).cos();
    let colour = forest
        .lerp(dry, smoothstep(-0.25, 0.3, dryness))
        .lerp(Vec3::new(0.45, 0.4, 0.35), smoothstep(0.35, 0.6, mountains));
    Spot {
        colour: colour.lerp(SNOW, smoothstep(0.0, 0.05, chill + 0.5 * mountains.powi(3))),
        height: 0.008 * mountains,
        cloud,
        ..Spot::default()
    }
}

pub fn lava(look: &Look, noise: &Noise, place: Vec3) -> Spot {
    let drifted = noise.warp(place, 0, 3.0, 0.08);
    let (level, crust) = (
        noise.fractal(drifted, 3, [1.5, 150.0], 0.55),
        noise.ridges(drifted, 4, [4.0, FINEST], 0.6),
    );
    let lake = smoothstep(-0.22, -0.36, level + 0.1 * (1.0 - look.contrast));
    let molten =
        (lake * (0.45 + 0.7 * crust)).max(0.9 * smoothstep(0.62, 0.9, crust - 0.25 * level));
    Spot {
        colour: shaded(look.colours, 2.0 * level).lerp(look.colours[3], molten),
        height: -0.006 * crust * (1.0 - lake),
        glow: molten,
        ..Spot::default()
    }
}

pub fn sulphur(look: &Look, noise: &Noise, place: Vec3) -> Spot {
    let fields = noise.fractal(noise.warp(place, 0, 3.0, 0.08), 3, [1.8, FINEST], 0.64);
    let vents = noise.fractal(place, 4, [6.0, 90.0], 0.42);
    let colour = shaded(look.colours, 2.4 * fields + 0.25 - 0.9 * place.z.powi(4))
        .lerp(Vec3::new(0.76, 0.36, 0.16), 0.7 * smoothstep(0.42, 0.62, vents));
    Spot {
        colour: colour.lerp(look.colours[3], smoothstep(0.64, 0.7, vents)),
        height: 0.002 * fields,
        glow: 0.7 * smoothstep(0.76, 0.9, vents),
        ..Spot::default()
    }
}
