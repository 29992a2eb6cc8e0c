// A star up close, as a ray-traced impostor with no texture. The photosphere is cellular noise under a
// law of limb darkening, with spots and faculae. What lies above it is shaded once for each ray, at the
// ray's nearest point to the centre, which is where most of a thin atmosphere's light comes from.
// A compact star has a smooth surface instead, and may have a pulsar's beams and field lines.
//
// The frame is the star's own: z is its pole, and lengths are in its radii. Light is linear radiance.
//   impact       how near a ray's line comes to the centre
//   mu           the cosine of the angle between the surface's normal and the way to the eye
//   intensity    brightness, as a share of that at the middle of the disc
//   footprint    a pixel's width at the point being shaded

import constants::{ACTIVE_REGIONS, CORONA_EDGE, IS_COMPACT};
import package::lib::impostor::{clip_of_ray, impostor_ray};
import package::lib::plasma::{fbm, resolved, value_noise, worley};
import package::lib::reflectance::PI;

// `ActiveRegion` in Rust.
struct ActiveRegion {
    spot_centre: vec3f,
    spot_radius: f32,
    loop_centre: vec3f,
    loop_radius: f32,
}

// `SunUniform` in Rust. `Sun` there explains the fields.
struct Sun {
    bounds: mat3x3f,
    world_to_body: mat3x3f,
    eye: vec3f,
    pixel_angle: f32,
    hue: vec3f,
    radiance: f32,
    transmittance: vec3f,
    corona: f32,
    drift: vec3f,
    phase: f32,
    cells_per_radius: f32,
    cell_contrast: f32,
    limb_darkening: f32,
    limb_depth: f32,
    beam_axis: vec3f,
    beam_length: f32,
    beam_radiance: f32,
    chromosphere: f32,
    opacity: f32,
    regions: array<ActiveRegion, ACTIVE_REGIONS>,
}

@group(0) @binding(1) var<uniform> sun: Sun;

// Hydrogen's Balmer lines together.
const HYDROGEN_RED = vec3f(1.0, 0.11, 0.06);
// Of the tallest prominence, with its wisps.
const PROMINENCE_TOP = 1.45;
// Of the haze round a giant.
const ENVELOPE_TOP = 1.9;
// `limb_depth` for a dwarf and for a red supergiant, as in `universe/bodies/photosphere.rs`.
const LIMB_DEPTHS = vec2f(0.002, 0.075);
// A supergiant's cells are enlarged until about five face the eye.
const GIANT_CELL_SCALE = 0.8;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let ray = impostor_ray(sun.bounds, index);
    return Varyings(clip_of_ray(ray), sun.world_to_body * ray);
}

// Dimmer gas has a deeper hue. For a cool star that is Wien's law, since dimmer is cooler.
fn glowing(intensity: f32) -> vec3f {
    return intensity * pow(sun.hue, vec3f(clamp(1.12 - 0.55 * log(max(intensity, 1e-4)), 0.4, 2.4)));
}

fn bell(x: f32) -> f32 {
    return exp(-x * x);
}

// From 0 for a dwarf to 1 for a red supergiant.
fn bloat() -> f32 {
    return saturate((sun.limb_depth - LIMB_DEPTHS.x) / (LIMB_DEPTHS.y - LIMB_DEPTHS.x));
}

// ---- The photosphere ----

// Convection: hot gas wells up in each cell, and sinks in the dark lanes between. Its mean is about 0.
// `flatness` runs from rounded granules to broad plateaus between deep lanes.
fn convection(point: vec3f, footprint: f32, phase: f32, flatness: f32) -> f32 {
    if resolved(1.3 * footprint) == 0.0 {
        return 0.0;
    }
    let distances = worley(point, phase);
    let gap = distances.y - distances.x;
    let granule = 0.9 * smoothstep(-0.08, 0.42, gap) - 1.15 * distances.x * distances.x - 0.02;
    let plateau = 1.0 - 2.4 * exp(-length(vec2f(gap, 0.04)) / 0.14) - 0.9 * distances.x * distances.x;
    return resolved(1.3 * footprint) * mix(granule, plateau, flatness);
}

struct Activity {
    // From the middle of the nearest spot, in its radii.
    from_spot: vec3f,
    spot_radius: f32,
}

fn nearest_spot(point: vec3f) -> Activity {
    var nearest = Activity(vec3f(100.0), 1.0);
    for (var index = 0u; index < ACTIVE_REGIONS; index++) {
        let radius = max(sun.regions[index].spot_radius, 1e-6);
        let offset = (point - sun.regions[index].spot_centre) / radius;
        if dot(offset, offset) < dot(nearest.from_spot, nearest.from_spot) {
            nearest = Activity(offset, radius);
        }
    }
    return nearest;
}

// A dark umbra, in a penumbra of radial filaments.
fn spotted(intensity: f32, spot: Activity, raggedness: f32, footprint: f32) -> f32 {
    let distance = length(spot.from_spot) * (1.0 + 0.22 * raggedness);
    if distance > 1.3 {
        return intensity;
    }
    let blur = footprint / spot.spot_radius;
    let filaments = fbm(normalize(spot.from_spot) * 9.0 + 0.7 * distance + sun.drift, 9.0 * blur, 3, 0.7).x;
    let penumbra = mix(0.035, 0.36 + 0.15 * filaments, smoothstep(0.42 - blur, 0.58 + blur, distance + 0.06 * filaments));
    return mix(penumbra, intensity, smoothstep(0.9 - blur, 1.06 + blur, distance + 0.07 * filaments));
}

fn photosphere(up: vec3f, mu: f32, footprint: f32) -> f32 {
    let cells_per_radius = sun.cells_per_radius * mix(1.0, GIANT_CELL_SCALE, bloat());
    let point = up * cells_per_radius + sun.drift;
    let width = footprint * cells_per_radius;
    let eddies = fbm(1.6 * point, 1.6 * width, 7, mix(0.55, 0.62, bloat()));
    let warped = point + mix(0.17, 0.1, bloat()) * eddies;
    let granules = convection(warped, width, sun.phase, bloat() * bloat()) + 0.36 * convection(4.3 * warped, 4.3 * width, 3.0 * sun.phase, 0.0);
    let mottling = fbm(up * 7.0 + sun.drift, 7.0 * footprint, 4, 0.75);
    var intensity = exp(sun.cell_contrast * (granules * (0.85 + 0.25 * mottling.z) + 0.2 * eddies.x) + (0.06 + 0.2 * sun.cell_contrast) * (1.0 - 0.5 * bloat()) * mottling.x);

    let spot = nearest_spot(up + 0.012 * mottling);
    // Faculae are the hot walls of magnetic pits, so they show best towards the limb.
    let plage = 1.15 - smoothstep(1.0, 5.5, length(spot.from_spot));
    let network = pow(saturate(1.0 - 2.2 * abs(mottling.y + 0.3 * eddies.y)), 3.0);
    intensity *= 1.0 + plage * network * (0.3 + 3.0 * (1.0 - mu) * (1.0 - mu)) * saturate(sun.cells_per_radius / 20.0 - 0.2);
    return spotted(intensity, spot, mottling.z + 0.35 * eddies.z, footprint);
}

// ---- Above the limb ----

// Arches of cool gas, each where a small sphere about an active region cuts the plane of the sky.
fn prominences(nearest: vec3f, footprint: f32) -> f32 {
    let wisps = fbm(nearest * 13.0 + 2.0 * sun.drift, 13.0 * footprint, 6, 0.58);
    var sum = 0.0;
    for (var index = 0u; index < ACTIVE_REGIONS; index++) {
        let radius = max(sun.regions[index].loop_radius, 1e-6);
        let distance = length(nearest + 0.09 * radius * wisps - sun.regions[index].loop_centre) / radius;
        let across = saturate(1.0 - abs(distance - 0.72) / 0.36);
        let strands = abs(2.0 * fract(6.0 * distance + 0.35 * wisps.y) - 1.0);
        sum += across * across * mix(0.4, 0.12 + strands * strands * strands, resolved(6.0 * footprint / radius));
    }
    return sum * saturate(0.7 + 0.7 * wisps.x) * 2.0;
}

// The chromosphere, with its fringe of spicules.
fn chromosphere(up: vec3f, height: f32, footprint: f32) -> f32 {
    let spicules = fbm(up * 70.0 + 3.0 * sun.drift, 70.0 * footprint, 4, 0.7).x;
    return exp(-height / (0.006 * exp(0.7 * spicules)));
}

// Streamers are noise that depends on direction alone. They lean towards the equator as they rise, and a
// slow ripple runs out along them.
fn corona(up: vec3f, impact: f32) -> f32 {
    let leaning = normalize(up * vec3f(1.0, 1.0, 1.6 - 0.6 / impact));
    let broad = value_noise(2.6 * leaning + 0.1 * sun.drift);
    let fine = fbm(9.0 * leaning + 0.5 * broad + 0.2 * sun.drift, 0.0, 3, 0.62).x;
    let streamer = smoothstep(-0.5, 0.7, broad.x + 0.35 - 0.9 * leaning.z * leaning.z);
    let ripple = 1.0 + 0.1 * sin(2.0 * PI * (1.2 * impact - 2.0 * sun.phase + 1.5 * fine));
    let window = saturate((CORONA_EDGE - impact) / (CORONA_EDGE - 1.0));
    return window * window * (0.55 * pow(impact, -16.0) + 0.45 * pow(impact, mix(-8.0, -3.0, streamer)) * exp(0.6 * fine) * ripple);
}

// The cool gas and dust that a giant sheds in plumes.
fn envelope(impact: f32, plumes: vec3f) -> vec3f {
    let scale_height = 0.14 * exp(0.5 * plumes.x);
    let window = saturate((ENVELOPE_TOP - impact) / (ENVELOPE_TOP - 1.0));
    return glowing(0.075 * window * exp(0.45 * plumes.y - max(impact - 0.95, 0.0) / scale_height));
}

fn above_limb(nearest: vec3f, impact: f32, footprint: f32) -> vec3f {
    let up = nearest / impact;
    let height = max(impact - 1.0, 0.0);
    var radiance = (1.0 - 0.85 * bloat()) * sun.corona * corona(up, 1.0 + height) * pow(sun.hue, vec3f(1.25));
    if sun.chromosphere * (PROMINENCE_TOP - impact) > 0.0 {
        let gas = prominences(nearest, footprint) + chromosphere(up, height, footprint);
        radiance += sun.chromosphere * gas * mix(HYDROGEN_RED, sun.hue, 0.3 * saturate(gas));
    }
    return radiance;
}

// ---- A pulsar ----

// The length over which a beam's hot core dims by e.
const BEAM_COOLING = 3.5;

// The light along a ray through two opposite cones, each with a Gaussian profile.
fn beams(nearest: vec3f, ray: vec3f, footprint: f32, coverage: f32) -> vec3f {
    let cosine = dot(ray, sun.beam_axis);
    let sine_squared = max(1.0 - cosine * cosine, 0.01);
    // The ray's nearest point to the axis.
    let beyond = cosine * dot(nearest, sun.beam_axis) / sine_squared;
    let point = nearest + ray * beyond;
    let height = dot(point, sun.beam_axis);
    let along = abs(height);
    let width = 0.22 + 0.1 * along + footprint;
    let across = (point - height * sun.beam_axis) / width;

    let streaks = fbm(1.9 * across + sun.beam_axis * sign(height) * 0.8 * log(along + 1.0) + sun.drift, 2.0 * footprint / width, 3, 0.65).x;
    let spread = length(across);
    let reach = saturate(1.0 - length(nearest) / sun.beam_length);
    let falloff = reach * reach * reach * smoothstep(0.6, 1.3, along) / (0.25 + 4.0 * along / sun.beam_length);
    let is_in_sight = (1.0 - coverage * f32(beyond > 0.0)) * f32(beyond > dot(sun.eye, ray));
    // It is white-hot where it leaves the star, and cools to blue.
    let heat = exp(-along / BEAM_COOLING);
    let core = (1.0 * bell(5.5 * spread) + 9.0 * heat * bell(2.4 * spread)) * exp(0.5 * streaks) * mix(sun.hue, vec3f(1.0), 0.25 + 0.6 * heat);
    let sheath = (0.3 * bell(spread) * exp(1.3 * streaks) + 0.035 * bell(0.35 * spread)) * pow(sun.hue, vec3f(1.5));
    return (core + sheath) * falloff * is_in_sight * inverseSqrt(sine_squared);
}

const FIELD_PLANES = 4;

// A dipole's field lines are r = L sin²(colatitude). A few values of L are lit, in a few planes through
// the axis. `plasma` is noise, which lights them in patches.
fn field_lines(nearest: vec3f, ray: vec3f, footprint: f32, coverage: f32, plasma: vec3f) -> f32 {
    let east = normalize(cross(sun.beam_axis, vec3f(0.0, 1.0, 0.0)));
    let north = cross(sun.beam_axis, east);
    var sum = 0.0;
    for (var plane = 0; plane < FIELD_PLANES; plane++) {
        let angle = PI * f32(plane) / f32(FIELD_PLANES);
        let normal = east * cos(angle) + north * sin(angle);
        let facing = dot(ray, normal);
        let beyond = -dot(nearest, normal) * facing / max(facing * facing, 1e-6);
        let point = nearest + ray * beyond;
        let radius = length(point);
        let sine = max(length(cross(point, sun.beam_axis)) / max(radius, 1e-3), 1e-3);
        let shell = 1.3 * log2(max(radius, 1e-3) / (sine * sine)) + 0.37 * f32(plane);
        // The distance to the nearest line, from the gradient of `shell`.
        let gap = abs(fract(shell) - 0.5) * radius * sine / (1.9 * sqrt(4.0 - 3.0 * min(sine * sine, 1.0)));
        let width = 0.006 * radius + 0.7 * footprint / max(abs(facing), 0.05);
        let line = (bell(gap / width) * 0.006 * radius / width + 0.16 * bell(gap / (0.06 * radius + width))) * smoothstep(0.05, 0.35, abs(facing));
        // Each line is lit along a different part of its length.
        let wave = fract(0.618 * floor(shell) + 0.29 * f32(plane) + 0.45 * dot(point, sun.beam_axis) / radius + 0.25 * plasma.y);
        let lit = saturate(1.0 - 2.1 * abs(wave - 0.5));
        sum += line * lit * lit * (1.0 - smoothstep(2.0, 5.4, shell)) * step(1.0, radius) / (1.0 + radius) * (1.0 - coverage * f32(beyond > 0.0));
    }
    return sum * resolved(footprint) * exp(plasma.z);
}

// A veil of glare, combed into rays, that is bright enough to hide the limb.
fn pulsar_glare(nearest: vec3f, impact: f32, footprint: f32) -> vec3f {
    let rays = exp(0.3 * resolved(19.0 * footprint / impact) * saturate(0.4 * impact - 0.4) * value_noise(19.0 * nearest / impact + sun.drift).x);
    let falloff = 1.0 / max(impact, 1.0);
    let reach = saturate(1.0 - impact / sun.beam_length);
    let white = 5.0 * falloff * falloff * falloff * falloff * mix(sun.hue, vec3f(1.0), 0.5);
    return (white + 2.2 * falloff * falloff * pow(sun.hue, vec3f(1.3))) * (rays * reach * reach);
}

fn pulsar(nearest: vec3f, ray: vec3f, impact: f32, footprint: f32, coverage: f32) -> vec3f {
    let plasma = value_noise(3.0 * nearest * inverseSqrt(impact + 1.0) + sun.drift);
    let filaments = field_lines(nearest, ray, footprint, coverage, plasma) * 3.2 * sun.hue;
    return beams(nearest, ray, footprint, coverage) + filaments + pulsar_glare(nearest, impact, footprint);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let to_nearest = max(-dot(sun.eye, ray), 0.0);
    let nearest = sun.eye + ray * to_nearest;
    let impact = max(length(nearest), 1e-6);
    let footprint = sun.pixel_angle * max(to_nearest, 0.01);

    // A giant's gravity is so weak that its limb is deep, and heaves with its largest cells.
    var plumes = vec3f(0.0);
    if !IS_COMPACT && impact < mix(PROMINENCE_TOP, ENVELOPE_TOP, sqrt(bloat())) {
        plumes = fbm(2.2 * nearest + sun.drift, 2.2 * footprint, 5, 0.56);
    }
    let radius = 1.0 + 0.7 * sun.limb_depth * plumes.x;
    let depth = sun.limb_depth * (1.0 + bloat()) + 0.7 * footprint;
    let coverage = 1.0 - smoothstep(radius - depth, radius + depth, impact);
    let outer = radius + depth;
    let mu = sqrt(max(1.0 - impact * impact / (outer * outer), 0.0));

    var radiance = vec3f(0.0);
    if coverage > 0.0 {
        // The linear law: towards the limb only higher and cooler gas is seen.
        var intensity = 1.0 - sun.limb_darkening * (1.0 - mu);
        if !IS_COMPACT {
            let surface_footprint = sun.pixel_angle * max(to_nearest - mu, 0.01) * inverseSqrt(max(mu, 0.05));
            let surface = photosphere(normalize(nearest - ray * mu * outer), mu, surface_footprint);
            // A giant's cells sink into its haze towards the limb.
            let haze = bloat() * (1.0 - smoothstep(0.4, 0.95, mu));
            intensity *= mix(surface, 0.15, haze);
        }
        radiance = coverage * sun.radiance * glowing(intensity);
    }
    if IS_COMPACT {
        let window = saturate((CORONA_EDGE - impact) / (CORONA_EDGE - 1.0));
        radiance += (1.0 - coverage) * sun.corona * window * window * pow(max(impact, 1.0), -5.0) * sun.hue * sun.hue;
        if sun.beam_radiance * (sun.beam_length - impact) > 0.0 {
            radiance += sun.beam_radiance * pulsar(nearest, ray, impact, footprint, coverage);
        }
    } else if coverage < 1.0 && impact < CORONA_EDGE {
        radiance += (1.0 - coverage) * (above_limb(nearest, impact, footprint) + bloat() * sun.radiance * envelope(impact, plumes));
    }
    return vec4f(radiance * sun.transmittance, coverage * sun.opacity);
}
