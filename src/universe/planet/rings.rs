//! A ring system's albedo and opacity, from its inner edge out. Saturn's are measured, but for the ringlets.

use glam::{FloatExt, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::render::{MipChain, RingProfile};
use crate::system::{Body, Rings};
use crate::universe::curves::smoothstep;
use crate::universe::surface::{Look, Noise};

const TEXELS: u32 = 4096;
/// sRGB. Thin rings are dusty and grey, and thick ones are cleaner ice.
const ICE: [Vec3; 2] = [Vec3::new(0.5, 0.47, 0.44), Vec3::new(0.84, 0.75, 0.62)];
const ROCK: [Vec3; 2] = [Vec3::new(0.36, 0.33, 0.31), Vec3::new(0.56, 0.5, 0.44)];

/// From NASA's Ring-Moon Systems Node: the radii in km, and the optical depth at each. A later row lies
/// over an earlier one.
#[rustfmt::skip]
const SATURN: [([f32; 2], [f32; 2]); 19] = [
    ([74_491.0, 91_975.0], [0.05, 0.16]),    // C Ring
    ([77_748.0, 77_926.0], [0.0, 0.0]),      // Colombo Gap
    ([77_867.0, 77_890.0], [4.0, 4.0]),      // Titan Ringlet
    ([87_343.0, 87_610.0], [0.0, 0.0]),      // Maxwell Gap
    ([87_480.0, 87_539.0], [2.0, 2.0]),      // Maxwell Ringlet
    ([91_975.0, 99_000.0], [0.9, 1.5]),      // B1
    ([99_000.0, 104_000.0], [1.8, 2.8]),     // B2
    ([104_000.0, 110_000.0], [4.5, 4.5]),    // B3
    ([110_000.0, 116_500.0], [2.8, 2.0]),    // B4
    ([116_500.0, 117_500.0], [1.5, 2.5]),    // B5
    ([117_500.0, 122_050.0], [0.07, 0.16]),  // Cassini Division
    ([117_500.0, 117_930.0], [0.0, 0.0]),    // Huygens Gap
    ([119_845.0, 120_086.0], [0.0, 0.0]),    // Laplace Gap
    ([122_050.0, 125_000.0], [1.0, 0.6]),    // A Ring
    ([125_000.0, 136_770.0], [0.6, 0.45]),
    ([133_423.0, 133_745.0], [0.0, 0.0]),    // Encke Gap
    ([136_487.0, 136_522.0], [0.0, 0.0]),    // Keeler Gap
    ([139_826.0, 140_612.0], [0.01, 0.01]),  // F Ring
    ([140_190.0, 140_250.0], [0.2, 0.2]),
];

pub fn profile(body: &Body, rings: &Rings) -> RingProfile {
    let is_saturn = body.real_name() == Some("Saturn");
    let outer_km = if is_saturn { SATURN[17].0[1] } else { rings.outer_km as f32 };
    let span = Vec2::new(rings.inner_km as f32, outer_km);
    let (noise, colours) =
        (Noise::new(body.seed, f32::MAX), if rings.are_icy { ICE } else { ROCK });
    let tint = Look::of(body).colours[2];
    let texel = |x: u32, _| {
        let share = (x as f32 + 0.5) / TEXELS as f32;
        let place = Vec3::new(0.37, 0.61, share);
        let (broad, ringlets) = match is_saturn {
            true => (saturns_depth(span.x.lerp(span.y, share)), 0.5),
            false => (invented_depth(&noise, place), 1.2),
        };
        let opacity =
            1.0 - (-broad * (ringlets * noise.fbm(place, 1, [30.0, 1500.0], 0.8)).exp()).exp();
        let colour = colours[0].lerp(colours[1].lerp(tint, 0.1), smoothstep(0.0, 1.1, opacity))
            * (1.0 + 0.42 * noise.fbm(place, 2, [14.0, 1500.0], 0.85));
        Rgba(colour.extend(opacity).to_array().map(|value| (255.0 * value + 0.5) as u8))
    };
    RingProfile { span, texels: MipChain::new(RgbaImage::from_fn(TEXELS, 1, texel)) }
}

fn saturns_depth(radius_km: f32) -> f32 {
    let band = SATURN.iter().rfind(|([inner, outer], _)| (*inner..*outer).contains(&radius_km));
    band.map_or(0.0, |([inner, outer], depths)| {
        radius_km.remap(*inner, *outer, depths[0], depths[1])
    })
}

/// Broad bands, with gaps where a smooth noise crosses zero.
fn invented_depth(noise: &Noise, place: Vec3) -> f32 {
    let bands = 0.7 * (2.6 * noise.fbm(place, 3, [1.5, 12.0], 0.55)).exp();
    let gaps = smoothstep(0.04, 0.09, noise.at(place * 2.2, 4).abs());
    bands * gaps * smoothstep(0.0, 0.2, place.z) * smoothstep(1.0, 0.98, place.z)
}
