// A light meter. `survey` reads a grid of zones, and `adapt` moves the eye's level towards their
// centre-weighted mean. The level is log2 of a luminance, in a whole part and a rest, since one half float
// is too coarse for its steps.

import constants::ZONES;
import package::lib::colour::luminance;
import package::lib::post::{Varyings, bilinear, cover_target, image, overlaid, post};

// For `survey` the overlay, and for `adapt` the last level.
@group(2) @binding(0) var second: texture_2d<f32>;

const TAPS = 4u;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    return cover_target(index);
}

// The brightest tap is left out, or the reading would jump whenever a star crossed one.
@fragment
fn survey(in: Varyings) -> @location(0) vec4f {
    var sum = 0.0;
    var brightest = 0.0;
    for (var tap = 0u; tap < TAPS * TAPS; tap++) {
        let within = (vec2f(vec2u(tap % TAPS, tap / TAPS)) + 0.5) / f32(TAPS) - 0.5;
        let place = (in.clip.xy + within) / f32(ZONES);
        let light = luminance(overlaid(place * post.scale + post.shift, textureSampleLevel(second, bilinear, place, 0.0)).rgb);
        sum += light;
        brightest = max(brightest, light);
    }
    return vec4f((sum - brightest) / f32(TAPS * TAPS - 1u));
}

@fragment
fn adapt() -> @location(0) vec4f {
    var sums = vec2f(0.0);
    for (var index = 0u; index < ZONES * ZONES; index++) {
        let zone = vec2u(index % ZONES, index / ZONES);
        let from_centre = (vec2f(zone) + 0.5) / f32(ZONES) - 0.5;
        sums += exp(-3.0 * dot(from_centre, from_centre)) * vec2f(textureLoad(image, zone, 0).r, 1.0);
    }
    // Far below the key, darkness changes nothing, and would only slow the return to light.
    let reading = log2(max(sums.x / sums.y, 0.1 * post.key / post.longest));
    let last = textureLoad(second, vec2u(0u), 0);
    let level = mix(last.x + last.y, reading, post.factor);
    return vec4f(round(level), level - round(level), 0.0, 0.0);
}
