//! Craters, struck one by one: a few great ones, and ever more as they get smaller.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use rand_pcg::Pcg32;

use super::{Sheet, direction};
use crate::galaxy::random::unit;
use crate::view::curves::smoothstep;

/// Radii, in the body's own.
const GREATEST: f32 = 0.2;
const MOST_CRATERS: f32 = 22_000.0;
/// How far the rim's outer slope and a young crater's bright debris reach, in the crater's radii.
const RIM_REACH: f32 = 1.7;
const DEBRIS_REACH: f32 = 4.5;

pub fn strike(sheet: &mut Sheet, seed: u64, share: f32) {
    let mut generator = Pcg32::new(seed, 1);
    let texel = TAU / sheet.width as f32;
    for rank in 0..(MOST_CRATERS * share) as u32 {
        // The number above a size goes as its inverse square, so every scale looks alike.
        let radius = GREATEST / (1.0 + 0.3 * rank as f32 / share).sqrt();
        if radius < texel {
            break;
        }
        let [across, up, age] = [(); 3].map(|()| unit(&mut generator) as f32);
        strike_one(sheet, [across * TAU, (2.0 * up - 1.0).acos()], radius, age);
    }
}

fn strike_one(sheet: &mut Sheet, [from_west, from_pole]: [f32; 2], radius: f32, age: f32) {
    let (width, texel) = (sheet.width, TAU / sheet.width as f32);
    let centre = (glam::Vec2::from_angle(from_west - PI) * from_pole.sin()).extend(from_pole.cos());
    let is_young = age < 0.05 && radius < 0.06;
    let reach = radius * if is_young { DEBRIS_REACH } else { RIM_REACH };
    let half_span = if from_pole.min(PI - from_pole) > reach {
        (reach.sin() / from_pole.sin()).asin()
    } else {
        PI
    };
    // Large craters are shallow for their size, and old ones worn down.
    let depth = radius * 0.22 * (1.0 - 0.75 * age) / (1.0 + 14.0 * radius);
    let (east, north) = centre.any_orthonormal_pair();

    let columns = (2.0 * half_span / texel) as usize;
    let first_column = ((from_west - half_span + TAU) / texel) as usize;
    for y in ((from_pole - reach) / texel) as usize
        ..(((from_pole + reach) / texel) as usize + 1).min(width / 2)
    {
        for x in (first_column..=first_column + columns.min(width - 1)).map(|x| x % width) {
            let offset = direction(width, x, y) - centre;
            let bearing = offset.dot(east).atan2(offset.dot(north));
            let away = offset.length() / radius
                * (1.0
                    + 0.025 * (5.0 * bearing + 40.0 * age).sin()
                    + 0.015 * (9.0 * bearing - 70.0 * age).sin());
            let bowl = -smoothstep(1.0, 0.55, away);
            let rim = 0.35 * smoothstep(0.6, 1.0, away) * smoothstep(RIM_REACH, 0.95, away).powi(2);
            let peak = 0.45 * smoothstep(0.22, 0.0, away) * smoothstep(0.02, 0.05, radius);
            let spot = &mut sheet.spots[y * width + x];
            spot.height += depth * (bowl + rim + peak);
            spot.colour *= 1.0 + (0.07 * bowl + 0.22 * rim) * (1.0 - age);
            if is_young {
                let rays = 0.6
                    + 0.25 * (11.0 * bearing + 900.0 * age).sin()
                    + 0.15 * (23.0 * bearing).sin();
                spot.colour = spot.colour.lerp(
                    Vec3::splat(0.92),
                    0.5 * smoothstep(DEBRIS_REACH * rays, 0.5, away).powi(2),
                );
            }
        }
    }
}
