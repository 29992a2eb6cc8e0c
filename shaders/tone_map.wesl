// From linear radiance to the display, once for everything physical: antialiasing, bloom, exposure, the
// tone curve, sRGB and a dither.

import constants::{HAS_EFFECTS, HAS_OVERLAY};
import package::lib::colour::{encode_srgb, luminance};
import package::lib::frame::{frame, fullscreen_corner};
import package::lib::post::{bilinear, cover_target, image, image_at, overlaid, post};

// It is of the whole picture, whatever the tile. meter.wesl has its form.
@group(2) @binding(0) var eye_level: texture_2d<f32>;
// The whole picture's bloom, or the tile's overlay.
@group(3) @binding(0) var added: texture_2d<f32>;

// The share of all light that is scattered into the halo.
const BLOOM = 0.11;
// Adaptation is partial, so a brighter place still looks brighter: by this power of its light.
const UNADAPTED = 0.35;
// The darkest ink on paper, on which a label must still be legible.
const MAX_INK = 0.72;
// They reach about 30 pixels along an edge.
const EDGE_STEPS = 9;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) in_picture: vec2f,
    @location(2) @interpolate(flat, either) exposure: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let level = textureLoad(eye_level, vec2u(0u), 0);
    let excess = exp2(level.x + level.y) * post.longest / post.key;
    let exposure = post.compensation * post.longest * pow(1.0 + excess * excess, 0.5 * (UNADAPTED - 1.0));
    let in_picture = fullscreen_corner(index) * frame.tile_scale + frame.tile_centre;
    let covered = cover_target(index);
    return Varyings(covered.clip, covered.uv, vec2f(0.5, -0.5) * in_picture + 0.5, exposure);
}

// Linear in the mid-tones, with a short toe and a long shoulder. Each channel rolls off alone and
// bleeds a little into the others, so whatever is overexposed turns white.
fn tone_curve(exposed: vec3f) -> vec3f {
    let light = exposed + 0.04 * luminance(exposed) * saturate(0.25 * luminance(exposed));
    return light * light / (light + 0.0015) * inverseSqrt(1.0 + light * light);
}

fn lightness(texel: vec4f, exposure: f32) -> f32 {
    let light = luminance(texel.rgb) * exposure;
    return sqrt(light / (1.0 + light));
}

// How many pixels an edge runs one way, and how the lightness changes there. `edge.x` is its lightness, and
// `edge.y` the change that ends it.
fn edge_end(start: vec2f, along: vec2f, edge: vec2f, exposure: f32, steps: i32) -> vec2f {
    var end = vec2f(0.0);
    for (var index = 0; index < steps && abs(end.y) < edge.y; index++) {
        end.x += 1.0 + 0.3 * end.x;
        end.y = lightness(image_at(start + along * end.x), exposure) - edge.x;
    }
    return end;
}

// FXAA (Lottes 2009). It follows an edge both ways to the ends of its stair, and blends across the edge by
// the pixel's place on that stair. A speck is softened too.
fn antialiased(uv: vec2f, centre: vec4f, exposure: f32) -> vec4f {
    let texel = 1.0 / vec2f(textureDimensions(image));
    let own = lightness(centre, exposure);
    let before = vec2f(lightness(image_at(uv - vec2f(texel.x, 0.0)), exposure), lightness(image_at(uv - vec2f(0.0, texel.y)), exposure));
    let after = vec2f(lightness(image_at(uv + vec2f(texel.x, 0.0)), exposure), lightness(image_at(uv + vec2f(0.0, texel.y)), exposure));
    let highest = max(own, max(max(before.x, before.y), max(after.x, after.y)));
    let range = highest - min(own, min(min(before.x, before.y), min(after.x, after.y)));
    let is_edge = range > max(0.04, 0.15 * highest);

    // At the corner of a stair both axes have a step, and the pixels two away tell which is the edge's.
    let wide = abs(vec2f(
        lightness(image_at(uv + vec2f(1.5 * texel.x, 0.0)), exposure) - lightness(image_at(uv - vec2f(1.5 * texel.x, 0.0)), exposure),
        lightness(image_at(uv + vec2f(0.0, 1.5 * texel.y)), exposure) - lightness(image_at(uv - vec2f(0.0, 1.5 * texel.y)), exposure),
    ));
    let bends = abs(before + after - 2.0 * own) + wide;
    let axis = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), bends.y >= bends.x);
    let steps = vec2f(dot(before, axis), dot(after, axis)) - own;
    let is_after = abs(steps.y) > abs(steps.x);
    let contrast = select(steps.x, steps.y, is_after);
    let across = select(-axis, axis, is_after) * texel;

    let start = uv + 0.5 * across;
    let edge = vec2f(lightness(image_at(start), exposure), 0.25 * abs(contrast));
    let back = edge_end(start, -axis.yx * texel, edge, exposure, select(0, EDGE_STEPS, is_edge));
    let forth = edge_end(start, axis.yx * texel, edge, exposure, select(0, EDGE_STEPS, is_edge));
    let nearer = select(back, forth, forth.x < back.x);
    let on_stair = (0.5 - (nearer.x - 0.5) / max(back.x + forth.x - 1.0, 1.0)) * f32(nearer.y * contrast > 0.0);
    let speck = smoothstep(0.15, 0.8, abs(0.25 * dot(before + after, vec2f(1.0)) - own) / max(range, 1e-4));
    return image_at(uv + across * max(on_stair, 0.5 * speck) * f32(is_edge));
}

// Of under one level, from the R2 sequence. Black stays black.
fn dithered(colour: vec3f, pixel: vec2f) -> vec3f {
    return colour + (fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var texel: vec4f;
    if HAS_OVERLAY {
        texel = overlaid(in.uv, textureLoad(added, vec2u(in.clip.xy), 0));
    } else {
        texel = image_at(in.uv);
    }
    var radiance = texel.rgb;
    if HAS_EFFECTS {
        // Only bodies have edges to smooth, and stars stay sharp.
        let step = 1.0 / vec2f(textureDimensions(image));
        if image_at(in.uv - 0.5 * step).a + image_at(in.uv + 0.5 * step).a > 0.2 && post.factor * in.exposure > 0.0 {
            texel = antialiased(in.uv, texel, in.exposure);
        }
        radiance = mix(texel.rgb, textureSampleLevel(added, bilinear, in.in_picture, 0.0).rgb, BLOOM);
    }
    let colour = encode_srgb(tone_curve(radiance * in.exposure));
    // On paper the sky's lightness is inverted, and its hue kept.
    let extremes = max(colour.r, max(colour.g, colour.b)) + min(colour.r, min(colour.g, colour.b));
    let inked = mix(colour, 1.0 + MAX_INK * (colour - extremes), frame.paper * (1.0 - saturate(texel.a)));
    return vec4f(dithered(inked, in.clip.xy), 1.0);
}
