// A screen in a case. The sides are a strip round the case's outline. The face is one quad, on which
// the bezel and the glass are drawn from signed distance functions.
//
// The case is measured in points from the middle of the picture, with y down. Colours are sRGB.

import constants::CORNER_STEPS;
import package::lib::frame::{frame, quad_corner};

// `MonitorUniform` in Rust.
struct Monitor {
    // The picture's top left corner in world space. `right` and `down` step from texel to texel.
    corner: vec3f,
    // Texels per point.
    case_scale: f32,
    right: vec3f,
    // 1 for scanlines and phosphor, or else 0.
    crt: f32,
    down: vec3f,
    // In texels.
    size: vec2f,
}

@group(0) @binding(1) var<uniform> monitor: Monitor;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

const GLASS_MARGIN = 12.0;
const BEZEL = 26.0;
// The bezel's extra height at the foot, for the lamp and the speaker.
const CHIN = 16.0;
const CASE_RADIUS = 22.0;
const CASE_COLOUR = vec3f(0.20, 0.225, 0.255);

fn glass_half_size() -> vec2f {
    return 0.5 * monitor.size / monitor.case_scale + GLASS_MARGIN;
}

const CASE_MIDDLE = vec2f(0.0, 0.5 * CHIN);

fn case_half_size() -> vec2f {
    return glass_half_size() + BEZEL + CASE_MIDDLE;
}

fn texel_at(point: vec2f) -> vec2f {
    return point * monitor.case_scale + 0.5 * monitor.size;
}

// In world space, a point of the case at some depth behind its face.
fn position_of(point: vec2f, behind: f32) -> vec3f {
    let texel = texel_at(point);
    let back = cross(normalize(monitor.right), monitor.down) * monitor.case_scale;
    return monitor.corner + monitor.right * texel.x + monitor.down * texel.y + back * behind;
}

// ---- The sides ----

const CASE_DEPTH = 110.0;
// The back is this much smaller all round.
const TAPER = 14.0;
const TO_LIGHT = vec2f(-0.45, -0.89);

struct SideVaryings {
    @builtin(position) clip: vec4f,
    @location(0) outwards: vec2f,
    @location(1) behind: f32,
}

@vertex
fn side_vertex(@builtin(vertex_index) index: u32) -> SideVaryings {
    let place = (index / 2u) % (4u * CORNER_STEPS);
    let quarter = f32(place / CORNER_STEPS);
    let angle = radians(90.0) * (quarter + f32(place % CORNER_STEPS) / f32(CORNER_STEPS - 1u));
    let diagonal = radians(90.0) * (quarter + 0.5);
    let outwards = vec2f(cos(angle), sin(angle));
    let pivot = sign(vec2f(cos(diagonal), sin(diagonal))) * (case_half_size() - CASE_RADIUS);

    // In this order the outside faces front.
    let behind = f32(1u - (index & 1u));
    let point = CASE_MIDDLE + pivot + outwards * (CASE_RADIUS - 0.5 - TAPER * behind);
    return SideVaryings(frame.view_projection * vec4f(position_of(point, CASE_DEPTH * behind), 1.0), outwards, behind);
}

@fragment
fn side_fragment(in: SideVaryings, @builtin(front_facing) is_outside: bool) -> @location(0) vec4f {
    let shade = 0.62 + 0.38 * dot(in.outwards, TO_LIGHT);
    // Cooling ribs run round the back half.
    let rib = abs(fract(in.behind * 12.0) - 0.5);
    let groove = (1.0 - smoothstep(0.1, 0.2, rib)) * step(0.33, in.behind) * step(in.behind, 0.92);
    let colour = CASE_COLOUR * shade * (1.0 - 0.4 * in.behind) * (1.0 - 0.5 * groove);
    return vec4f(colour, 1.0) * f32(is_outside);
}

// ---- The face ----

const GLASS_RADIUS = 9.0;
const LAMP_COLOUR = vec3f(0.43, 0.95, 0.6);

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    // A little larger than the case, so that its edge can be antialiased.
    let point = CASE_MIDDLE + quad_corner(index) * (case_half_size() + 2.0);
    return Varyings(frame.view_projection * vec4f(position_of(point, 0.0), 1.0), point);
}

// A signed distance: negative inside.
fn rounded_box_distance(point: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let beyond = abs(point) - half_size + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

fn colour_at(texel: vec2f) -> vec3f {
    return textureSampleLevel(picture, bilinear, texel / monitor.size, 0.0).rgb;
}

// `footprint` is how many texels a pixel of the window spans.
fn glass(texel: vec2f, footprint: vec2f) -> vec3f {
    // Sharp bilinear filtering: texels blend only within a pixel of their seams, so the picture is exact
    // at whole scales and smooth at any other.
    let seam = round(texel);
    let crisp = seam + clamp((texel - seam) / min(footprint, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    let inside = saturate(min(texel, monitor.size - texel) / footprint + 0.5);
    var colour = colour_at(crisp);
    // Supersampled when minified, as on the dashboard, or most of each letter would be missed.
    if footprint.y > 1.2 {
        let tap = 0.25 * footprint;
        colour = 0.25 * (colour_at(texel + tap) + colour_at(texel - tap) + colour_at(texel + vec2f(tap.x, -tap.y)) + colour_at(texel + vec2f(-tap.x, tap.y)));
    }
    colour *= inside.x * inside.y;
    if monitor.crt * footprint.y == 0.0 {
        return colour;
    }

    // One scanline for each texel where there are pixels enough for that, and else one for every two.
    let period = select(2.0, 1.0, footprint.y < 0.55);
    let contrast = select(0.10, 0.24, footprint.y < 0.55) * saturate(2.2 - footprint.y);
    let scanline = 0.5 + 0.5 * sin(radians(360.0) * texel.y / period);
    let halation = 0.5 * (colour_at(texel + vec2f(1.5, 0.5)) + colour_at(texel - vec2f(1.5, 0.5)));
    let offset = texel / monitor.size - 0.5;
    let vignette = 1.0 - 0.28 * dot(offset, offset);
    let phosphor = vec3f(0.022, 0.042, 0.036) * (1.0 - 1.2 * dot(offset, offset));
    return (max(colour, 0.2 * halation * inside.x * inside.y) * 1.06 + phosphor) * (1.0 - contrast * scanline) * vignette;
}

fn bezel(point: vec2f, case_distance: f32, glass_distance: f32, pixel: f32) -> vec3f {
    // Lit from above: its outer edge rolls off, and its inner one slopes down to the glass.
    let height = -point.y / case_half_size().y;
    let facing_up = clamp(-point.y / glass_half_size().y, -1.0, 1.0);
    let rim = smoothstep(-4.0, 0.0, case_distance);
    let slope = 1.0 - smoothstep(5.0, 6.5, glass_distance);
    var colour = CASE_COLOUR * (0.9 + 0.16 * height + rim * 0.45 * facing_up) * (1.0 - slope * (0.42 + 0.22 * facing_up));

    let foot = vec2f(abs(point.x) - glass_half_size().x, point.y - glass_half_size().y - 0.5 * (BEZEL + CHIN) - 2.0);
    if point.x > 0.0 {
        let lamp_distance = length(foot + vec2f(14.0, 0.0));
        colour = mix(colour + LAMP_COLOUR * 0.3 * exp(-0.25 * lamp_distance), LAMP_COLOUR, saturate((3.0 - lamp_distance) / pixel + 0.5));
    } else {
        let slot = foot.x - 7.0 * clamp(round(foot.x / 7.0), -12.0, -2.0);
        colour *= 1.0 - 0.7 * saturate(0.5 - rounded_box_distance(vec2f(slot, foot.y), vec2f(1.5, 7.0), 1.5) / pixel);
    }
    return colour;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let span = fwidth(in.point);
    let pixel = max(span.x, span.y);
    let case_distance = rounded_box_distance(in.point - CASE_MIDDLE, case_half_size(), CASE_RADIUS);
    let glass_distance = rounded_box_distance(in.point, glass_half_size(), GLASS_RADIUS);

    let bezel_coverage = saturate(glass_distance / pixel + 0.5);
    var colour = vec3f(0.0);
    if bezel_coverage < 1.0 {
        colour += (1.0 - bezel_coverage) * glass(texel_at(in.point), span * monitor.case_scale);
    }
    if bezel_coverage > 0.0 {
        colour += bezel_coverage * bezel(in.point, case_distance, glass_distance, pixel);
    }
    return vec4f(colour, 1.0) * saturate(0.5 - case_distance / pixel);
}
