// The galaxy's unresolved light: a picture extruded into a disc, and ray-marched with the
// emission-absorption model of Max (1995), "Optical Models for Direct Volume Rendering". The disc
// swells where the picture is bright, and has a thin layer of dust at its midplane.
//
// `march` fills a small texture. `upsample` enlarges it, and `upsample_sharp` also blends in one
// full-resolution sample of the picture.
//
// The picture lies in the plane y = 0, from the origin to `extent`. Light is linear. Notation:
//   height    distance from the midplane, in thicknesses of the disc
//   column    column density along a ray, where a ray straight through the disc has 1

import constants::{MAX_HEIGHT, SHARP_HEIGHT};
import package::lib::colour::{decode_srgb, encode_srgb, luminance};
import package::lib::frame::{frame, fullscreen_corner};

// `GlowUniform` in Rust. `Glow` there explains the controls.
struct Glow {
    eye: vec3f,
    thickness: f32,
    // The ray through (x, y) in the whole picture's NDC is forward + x * right + y * up.
    forward: vec3f,
    gain: f32,
    right: vec3f,
    ceiling: f32,
    up: vec3f,
    texel_width: f32,
    extent: vec2f,
    depth_compression: f32,
    mottling: f32,
    // 1 if `upsample_sharp` will follow the march.
    is_sharp: f32,
}

@group(0) @binding(1) var<uniform> glow: Glow;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var trilinear: sampler;
@group(2) @binding(0) var marched: texture_2d<f32>;

const MIN_STEPS = 10.0;
const MAX_STEPS = 24.0;
const DUST_SCALE_HEIGHT = 0.04;
// Dust reddens: it absorbs more blue than red.
const DUST_EXTINCTION = vec3f(0.30, 0.42, 0.58);
// Where the picture is this bright, the disc counts in full towards a ray's column.
const OPAQUE_BRIGHTNESS = 0.25;
// Keeps the lattices of the noise's octaves from lining up.
const OCTAVE_ROTATION = mat3x3f(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
// The darkest ink on paper, on which a label must still be legible.
const MAX_INK = 0.72;
// The sharp picture's largest share of the light. The rest is the volume's.
const MAX_SHARPNESS = 0.85;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    @location(1) uv: vec2f,
}

fn varyings(corner: vec2f, in_picture: vec2f) -> Varyings {
    let ray = glow.forward + in_picture.x * glow.right + in_picture.y * glow.up;
    return Varyings(vec4f(corner, 0.0, 1.0), ray, vec2f(0.5, -0.5) * in_picture + 0.5);
}

// The march covers the whole picture, whatever the tile, so that tiles meet with no seam.
@vertex
fn whole_picture(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = fullscreen_corner(index);
    return varyings(corner, corner);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = fullscreen_corner(index);
    return varyings(corner, corner * frame.tile_scale + frame.tile_centre);
}

// The picture's light at a point of the plane, prefiltered over a footprint.
fn emission_at(point: vec2f, footprint: f32) -> vec3f {
    let uv = point / glow.extent;
    let mip_level = log2(max(footprint / glow.texel_width, 1.0));
    let is_inside = all(uv == saturate(uv));
    let light = decode_srgb(textureSampleLevel(picture, trilinear, uv, mip_level).rgb) * f32(is_inside);
    // Pictures of galaxies are tone-mapped flat. This gives the arms and the core some contrast back.
    return light * (0.25 + 1.2 * sqrt(luminance(light)));
}

// Keeps a ray that grazes the disc from being many times as bright as one from above.
fn compress_column(column: f32) -> f32 {
    return column * pow(max(column, 1.0), -glow.depth_compression);
}

// Reinhard's curve on luminance, to sRGB. On paper the lightness is inverted, and the hue kept.
fn tone_map(light: vec3f) -> vec3f {
    let exposed = light * glow.gain;
    let colour = encode_srgb(saturate(exposed / (1.0 + luminance(exposed) / glow.ceiling)));
    let extremes = max(colour.r, max(colour.g, colour.b)) + min(colour.r, min(colour.g, colour.b));
    return mix(colour, 1.0 + MAX_INK * (colour - extremes), frame.paper);
}

// ---- The march ----

// The share of a layer between two heights, given in its scale heights. This is a difference of its
// cumulative distribution, so each step is exact and a layer thinner than a step leaves no bands.
fn layer_share(heights: vec2f) -> f32 {
    let cumulative = 0.5 * heights * inverseSqrt(1.0 + heights * heights);
    return abs(cumulative.y - cumulative.x);
}

// An integer hash, since a float one would turn each driver's rounding into different clouds.
fn hash(cell: vec3f) -> vec2f {
    let spread = vec3u(vec3i(cell)) * vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    var bits = spread.x ^ spread.y ^ spread.z;
    bits = (bits ^ (bits >> 15u)) * 0x27d4eb2fu;
    bits = (bits ^ (bits >> 13u)) * 0x165667b1u;
    return vec2f(vec2u(bits >> 22u, (bits >> 12u) & 1023u)) / 1023.0;
}

// Two independent channels, each from -1 to 1.
fn value_noise(point: vec3f) -> vec2f {
    let cell = floor(point);
    let t = smoothstep(vec3f(0.0), vec3f(1.0), point - cell);
    let o = vec2f(0.0, 1.0);
    let near = mix(mix(hash(cell), hash(cell + o.yxx), t.x), mix(hash(cell + o.xyx), hash(cell + o.yyx), t.x), t.y);
    let far = mix(mix(hash(cell + o.xxy), hash(cell + o.yxy), t.x), mix(hash(cell + o.xyy), hash(cell + o.yyy), t.x), t.y);
    return 2.0 * mix(near, far, t.z) - 1.0;
}

// Fractal noise on a shell round the eye, a thickness away, so the clouds change as the eye travels.
// x warps the dust lane, and y is the logarithm of its density.
fn clouds(ray: vec3f) -> vec2f {
    var point = OCTAVE_ROTATION * (ray * vec3f(1.0, 1.7, 1.0) + glow.eye / glow.thickness) * 4.5;
    var sum = vec2f(0.0);
    var amplitude = 0.5;
    for (var octave = 0; octave < 5 && glow.mottling * length(ray) > 0.0; octave++) {
        sum += amplitude * value_noise(point);
        point = OCTAVE_ROTATION * point * 2.3 + 7.1;
        amplitude *= 0.68;
    }
    return sum * glow.mottling;
}

// Unless the sharp picture is to be blended in, it is far cheaper to tone-map at this resolution.
fn march_output(light: vec3f) -> vec4f {
    return vec4f(select(tone_map(light), light, glow.is_sharp > 0.0), 1.0);
}

@fragment
fn march(in: Varyings) -> @location(0) vec4f {
    let unit_ray = normalize(in.ray);
    // The slab test against the disc's box, with no division by zero.
    let ray = select(unit_ray, vec3f(1e-3), abs(unit_ray) < vec3f(1e-3));
    let top = MAX_HEIGHT * glow.thickness;
    let to_low = (vec3f(0.0, -top, 0.0) - glow.eye) / ray;
    let to_high = (vec3f(glow.extent.x, top, glow.extent.y) - glow.eye) / ray;
    let entries = min(to_low, to_high);
    let exits = max(to_low, to_high);
    let entry = max(max(entries.x, entries.y), max(entries.z, 0.0));
    let span = min(exits.x, min(exits.y, exits.z)) - entry;
    if span <= 0.0 {
        return march_output(vec3f(0.0));
    }

    let cloud = clouds(unit_ray);
    // Seen from within the disc, near clouds stand off the plane and make the dust lane ragged.
    let within_disc = 1.0 - smoothstep(0.05, 0.4, abs(glow.eye.y) / glow.thickness);
    let warped_slope = unit_ray.y + 0.13 * cloud.x * within_disc;
    let dust_slope = select(warped_slope, 1e-3, abs(warped_slope) < 1e-3);
    let dust_density = exp(2.6 * cloud.y) * (1.0 + 1.5 * glow.mottling);

    // From inside, near things are large on screen, so the steps go from even to quadratic.
    let quadratic = span / (span + 4.0 * entry);
    // From afar a ray needs fewer steps. The count is fractional, or its changes would show as contours.
    let steps = clamp(10.0 * quadratic * MAX_STEPS, MIN_STEPS, MAX_STEPS);
    var light = vec3f(0.0);
    var transmittance = vec3f(1.0);
    var column = 0.0;
    var start = entry;
    for (var index = 0.0; index < steps; index += 1.0) {
        let progress = min((index + 1.0) / steps, 1.0);
        let end = entry + span * progress * mix(1.0, progress, quadratic);
        let middle = glow.eye + ray * (0.5 * (start + end));
        let footprint = max((end - start) * length(ray.xz), 0.12 * glow.thickness);
        let emission = emission_at(middle.xz, footprint);
        let brightness = luminance(emission);

        let heights = (glow.eye.y + ray.y * vec2f(start, end)) / glow.thickness;
        // Brings the density to zero at the top, or the box would show from the side.
        let window = 1.0 - smoothstep(0.0, top, abs(middle.y));
        let step_column = window * window * layer_share(heights / (0.2 + 0.9 * brightness * brightness)) / abs(ray.y);
        let dust_heights = (glow.eye.y + dust_slope * vec2f(start, end)) / glow.thickness;
        let dust_column = layer_share(dust_heights / DUST_SCALE_HEIGHT) / abs(dust_slope) * min(brightness, 0.15) * dust_density;
        let step_transmittance = exp(-DUST_EXTINCTION * dust_column);
        // Only bright matter counts towards the compression, or the dark rim would dim the core.
        let bright_column = step_column * saturate(brightness / OPAQUE_BRIGHTNESS) + 1e-3;
        let weight = step_column * (compress_column(column + bright_column) - compress_column(column)) / bright_column;
        light += emission * weight * transmittance * (0.5 + 0.5 * step_transmittance);
        transmittance *= step_transmittance;
        column += bright_column;
        start = end;
    }
    // The eye sees more contrast in the Milky Way's band than a camera does.
    let contrast = pow(max(luminance(light), 1e-4), 0.55 * glow.mottling);
    return march_output(light * contrast * exp(-0.7 * cloud.y));
}

// ---- Upsampling ----

// Interleaved gradient noise (Jimenez, 2014) hides banding in the dark.
fn dither(colour: vec3f, pixel: vec2f) -> vec4f {
    let noise = fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5;
    return vec4f(colour + noise / 255.0 * (1.0 - frame.paper), 1.0);
}

// For an eye within the disc. The march is already tone-mapped.
@fragment
fn upsample(in: Varyings) -> @location(0) vec4f {
    return dither(textureSampleLevel(marched, trilinear, in.uv, 0.0).rgb, in.clip.xy);
}

// Blends in the picture where the disc is far enough off, and seen steeply enough, to look flat.
@fragment
fn upsample_sharp(in: Varyings) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let slope = max(abs(ray.y), 1e-3);
    let distance = abs(glow.eye.y) / slope;
    let sharpness = MAX_SHARPNESS * f32(glow.eye.y * ray.y < 0.0)
        * smoothstep(0.05, 0.3, slope)
        * smoothstep(SHARP_HEIGHT, 2.0, abs(glow.eye.y) / glow.thickness)
        * smoothstep(30.0, 200.0, distance / glow.texel_width);
    let footprint = 2.0 * length(glow.up) * frame.tile_scale.y / frame.size_px.y * distance;
    let sharp = emission_at(glow.eye.xz + ray.xz * distance, 0.7 * footprint * inverseSqrt(slope));
    let volume = textureSampleLevel(marched, trilinear, in.uv, 0.0).rgb;
    return dither(tone_map(mix(volume, sharp * compress_column(1.0 / slope), sharpness)), in.clip.xy);
}
