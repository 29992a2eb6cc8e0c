// Where the clouds are. One function of cover serves the flat deck that is seen from afar, the volume
// that is marched nearby, and the shadows of both. The volume is shaped as in Schneider and Vos (2015),
// "The Real-time Volumetric Cloudscapes of Horizon: Zero Dawn". lib/planet.wesl has the units.

import constants::VOLUME_REACH_KM;
import package::lib::planet::{billows, clamped, cloud_map, crossings, height_of, planet, repeating};

// The periods of the noise: for weather systems, for fields of cloud, and for single clouds.
const SYSTEMS_KM = 610.0;
const FIELDS_KM = 83.0;
const CLOUDS_KM = 13.0;
// How sharply the mist thins with height, and its extinction per kilometre.
const MIST_SCALE_KM = 0.3;
const MIST_EXTINCTION = 0.3;
// It keeps this far from the eye, so that the foreground stays sharp.
const MIST_CLEARS_KM = 3.0;

// The whole layer turns with the wind.
fn drifted(point: vec3f) -> vec3f {
    let drift = planet.clouds.drift;
    return vec3f(drift.x * point.x + drift.y * point.y, drift.x * point.y - drift.y * point.x, point.z);
}

// From 0 to 1. It gives way to its mean as a pixel's footprint nears the size of its billows.
fn billow(place: vec3f, period: f32, footprint: f32) -> f32 {
    return mix(textureSampleLevel(billows, repeating, place / period, 0.0).r, 0.5, saturate(24.0 * footprint / period - 0.4));
}

// sRGB colour, and the cover from 0 to 1. `has_fields` adds the finer noise.
fn cloud_cover(point: vec3f, footprint: f32, has_fields: bool) -> vec4f {
    let place = drifted(point);
    let texel_size = 1.57 * planet.radius / f32(textureDimensions(cloud_map).x);
    let mapped = textureSampleLevel(cloud_map, clamped, place, log2(footprint / texel_size));
    let systems = billow(place, SYSTEMS_KM, 0.6 * footprint) - 0.5;
    // From afar the map has all the detail that can be seen, and more would be a crust on it.
    var noise = mix(0.62, 0.25, saturate(4.0 * footprint / texel_size - 1.0)) * systems - 0.12 * mapped.a;
    var scattered = 0.0;
    if has_fields {
        let fields = billow(place.yzx, FIELDS_KM, footprint) - 0.5;
        noise += 0.55 * fields;
        // Fair-weather cloud, which is too small for the map.
        scattered = 2.4 * (fields + 0.8 * systems - 0.13) * saturate(0.6 + 8.0 * mapped.a);
    }
    let cover = mapped.a + noise * planet.clouds.is_broken * saturate(0.25 + 4.0 * mapped.a);
    return vec4f(mapped.rgb, saturate(max(cover, min(scattered, 0.85) * planet.clouds.is_broken)));
}

// The cover of a deck that is seen from low orbit, where single clouds show and the gaps between them.
fn frayed(point: vec3f, cover: f32, footprint: f32) -> f32 {
    let place = drifted(point);
    let cells = billow(place.zxy, 0.37 * FIELDS_KM, 0.35 * footprint) + 0.7 * billow(place, 0.8 * CLOUDS_KM, 0.3 * footprint) - 0.85;
    return saturate(cover + 2.5 * cells * sqrt(cover) * (1.05 - cover) * planet.clouds.is_broken);
}

fn deck_opacity(cover: f32) -> f32 {
    return smoothstep(0.06, 1.0, cover);
}

// How far the volume stands in for the deck, at a distance from the eye.
fn volume_share(distance: f32) -> f32 {
    return planet.clouds.is_broken * (1.0 - smoothstep(0.4 * VOLUME_REACH_KM, VOLUME_REACH_KM, distance));
}

// A factor on the deck's sRGB colour. Thick cloud is high, so it is bright where it thins towards the sun.
fn deck_relief(point: vec3f, up: vec3f, footprint: f32, has_fields: bool) -> f32 {
    let sunward = planet.sun.direction - up * dot(up, planet.sun.direction);
    let step = sunward * inverseSqrt(length(sunward) + 0.05) * max(1.2 * footprint, 2.0);
    let own = cloud_cover(point, footprint, has_fields).a;
    let slope = own - cloud_cover(point + step, footprint, has_fields).a;
    return mix(1.0, 0.88 + 0.14 * own + clamp(1.1 * slope, -0.3, 0.16), planet.clouds.is_broken);
}

// The opacity of the mist that lies in the valleys of a high range, between the eye and a point.
fn valley_mist(point: vec3f, distance: f32) -> f32 {
    // The clouds' base follows the higher ground, so over a plain this is underground.
    let level = planet.clouds.base - 0.4 * planet.air.scale_height;
    let depths = (level - vec2f(height_of(point), height_of(planet.eye))) / MIST_SCALE_KM;
    // A softplus is the integral of the density, which is a logistic curve of the depth.
    let columns = max(depths, vec2f(0.0)) + log(1.0 + exp(-abs(depths)));
    let apart = depths.x - depths.y;
    let density = select((columns.x - columns.y) / apart, 1.0 / (1.0 + exp(-depths.x)), abs(apart) < 0.01);
    return 0.7 * (1.0 - exp(-MIST_EXTINCTION * density * max(distance - MIST_CLEARS_KM, 0.0))) * volume_share(distance) * planet.clouds.volume_opacity;
}

// The deck between the eye and a point of the ground: its sRGB colour and its opacity.
fn deck_over(point: vec3f, up: vec3f, ray: vec3f, distance: f32, footprint: f32, has_fields: bool) -> vec4f {
    let back = min(planet.clouds.base / max(-dot(ray, up), 0.1), distance);
    let cover = cloud_cover(point - ray * back, footprint, has_fields);
    var seen = cover.a;
    if has_fields {
        seen = frayed(point - ray * back, seen, footprint);
    }
    return vec4f(cover.rgb, deck_opacity(seen) * planet.clouds.deck_opacity * (1.0 - volume_share(distance) * min(planet.near.cloud_steps, 1.0)));
}

// A factor on the cover. So many clouds lie along a level ray that a setting sun would never be seen.
fn sunset_gap(point: vec3f) -> f32 {
    let up = normalize(planet.eye);
    let miss = normalize(point - planet.eye) - planet.sun.direction;
    // Long and low, as a break in a bank of cloud is.
    let from_sun = length(0.25 * miss + 0.5 * up * dot(miss, up));
    let is_high = smoothstep(0.07, 0.16, dot(up, planet.sun.direction));
    // In a near cloud it would be a porthole.
    let is_near = 1.0 - smoothstep(2.0, 9.0, distance(point, planet.eye));
    return max(smoothstep(0.004, 0.1, from_sun), max(is_high, is_near));
}

// Near the eye it is never quite clear nor overcast, so that there is something to see.
fn local_cover(point: vec3f) -> f32 {
    let cover = cloud_cover(point, 0.1, true).a;
    let fair = 0.2 + 0.3 * cover + 0.45 * (billow(drifted(point).zxy, 0.7 * FIELDS_KM, 0.0) - 0.5);
    return mix(fair, max(fair, cover), smoothstep(20.0, 130.0, distance(point, planet.eye))) * planet.clouds.volume_opacity * sunset_gap(point);
}

// From 0 at the clouds' base to 1 at their top.
fn cloud_rise(point: vec3f) -> f32 {
    return (height_of(point) - planet.clouds.base) / (planet.clouds.top - planet.clouds.base);
}

// It is positive within a cloud, and grows with the depth. A cloud has a level base, and narrows as it rises.
fn cloud_shape(point: vec3f, cover: f32) -> f32 {
    let rise = cloud_rise(point);
    let threshold = mix(0.8, 0.18, cover) + 0.3 * rise * (0.8 + rise) + saturate(0.2 - cover) * 3.0;
    // The noise is drawn out upwards, so that clouds stand on the base and few float free of it.
    let lowered = point - normalize(point) * 0.4 * rise * (planet.clouds.top - planet.clouds.base);
    return min(billow(drifted(lowered), CLOUDS_KM, 0.0) - threshold, min(0.07 + 2.6 * rise, 3.0 - 3.0 * rise));
}

// The share of sunlight that gets through the clouds to a point below them.
fn cloud_shadow(point: vec3f, distance: f32, footprint: f32) -> f32 {
    let height = mix(planet.clouds.base, planet.clouds.top, 0.15);
    let cloud = point + planet.sun.direction * max(crossings(point, planet.sun.direction, height).y, 0.0);
    let afar = deck_opacity(cloud_cover(cloud, footprint, true).a) * planet.clouds.deck_opacity;
    let nearby = smoothstep(0.04, 0.16, cloud_shape(cloud, local_cover(cloud)));
    return 1.0 - 0.82 * mix(afar, nearby, volume_share(distance)) * planet.clouds.is_broken * saturate(2.0 * (height - height_of(point)));
}
