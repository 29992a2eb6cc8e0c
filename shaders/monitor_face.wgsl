// The monitor's face: the bezel, and the picture behind its glass.

const GLASS_RADIUS = 9.0;
const LAMP_COLOUR = vec3f(0.43, 0.95, 0.6);

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    // A little larger than the case, so that its edge can be smoothed.
    let point = CASE_MIDDLE + quad_corner(index) * (case_half() + 2.0);
    return Varyings(frame.view_projection * vec4f(position_of(point, 0.0), 1.0), point);
}

// Negative inside.
fn from_rounded_box(point: vec2f, half: vec2f, radius: f32) -> f32 {
    let beyond = abs(point) - half + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

fn colour_at(texel: vec2f) -> vec3f {
    return textureSampleLevel(picture, smoothly, texel / monitor.size, 0.0).rgb;
}

// `footprint` is how many texels a pixel of the window spans.
fn glass(texel: vec2f, footprint: vec2f) -> vec3f {
    // Texels blend only within a pixel of their seams: exact at whole scales, and smooth at any other.
    let seam = round(texel);
    let crisp = seam + clamp((texel - seam) / min(footprint, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    let inside = saturate(min(texel, monitor.size - texel) / footprint + 0.5);
    var colour = colour_at(crisp);
    // Seen small, as on the dashboard, one sample would miss most of each letter.
    if footprint.y > 1.2 {
        let step = 0.25 * footprint;
        colour = 0.25 * (colour_at(texel + step) + colour_at(texel - step) + colour_at(texel + vec2f(step.x, -step.y)) + colour_at(texel + vec2f(-step.x, step.y)));
    }
    colour *= inside.x * inside.y;
    if monitor.crt * footprint.y == 0.0 {
        return colour;
    }

    // A line a texel high where there are pixels enough for that, and else one every two.
    let rows = select(2.0, 1.0, footprint.y < 0.55);
    let depth = select(0.10, 0.24, footprint.y < 0.55) * saturate(2.2 - footprint.y);
    let line = 0.5 + 0.5 * sin(radians(360.0) * texel.y / rows);
    let halo = 0.5 * (colour_at(texel + vec2f(1.5, 0.5)) + colour_at(texel - vec2f(1.5, 0.5)));
    let offset = texel / monitor.size - 0.5;
    let vignette = 1.0 - 0.28 * dot(offset, offset);
    let phosphor = vec3f(0.022, 0.042, 0.036) * (1.0 - 1.2 * dot(offset, offset));
    return (max(colour, 0.2 * halo * inside.x * inside.y) * 1.06 + phosphor) * (1.0 - depth * line) * vignette;
}

fn bezel(point: vec2f, from_case: f32, from_glass: f32, pixel: f32) -> vec3f {
    // Lit from above: its outer edge rolls off, and its inner one slopes down to the glass.
    let height = -point.y / case_half().y;
    let facing_up = clamp(-point.y / glass_half().y, -1.0, 1.0);
    let rim = smoothstep(-4.0, 0.0, from_case);
    let slope = 1.0 - smoothstep(5.0, 6.5, from_glass);
    var colour = CASE_COLOUR * (0.9 + 0.16 * height + rim * 0.45 * facing_up) * (1.0 - slope * (0.42 + 0.22 * facing_up));

    let foot = vec2f(abs(point.x) - glass_half().x, point.y - glass_half().y - 0.5 * (BEZEL + CHIN) - 2.0);
    if point.x > 0.0 {
        let from_lamp = length(foot + vec2f(14.0, 0.0));
        colour = mix(colour + LAMP_COLOUR * 0.3 * exp(-0.25 * from_lamp), LAMP_COLOUR, saturate((3.0 - from_lamp) / pixel + 0.5));
    } else {
        let slot = foot.x - 7.0 * clamp(round(foot.x / 7.0), -12.0, -2.0);
        colour *= 1.0 - 0.7 * saturate(0.5 - from_rounded_box(vec2f(slot, foot.y), vec2f(1.5, 7.0), 1.5) / pixel);
    }
    return colour;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let span = fwidth(in.point);
    let pixel = max(span.x, span.y);
    let from_case = from_rounded_box(in.point - CASE_MIDDLE, case_half(), CASE_RADIUS);
    let from_glass = from_rounded_box(in.point, glass_half(), GLASS_RADIUS);

    let bezel_share = saturate(from_glass / pixel + 0.5);
    var colour = vec3f(0.0);
    if bezel_share < 1.0 {
        colour += (1.0 - bezel_share) * glass(texel_at(in.point), span * monitor.case_scale);
    }
    if bezel_share > 0.0 {
        colour += bezel_share * bezel(in.point, from_case, from_glass, pixel);
    }
    return vec4f(colour, 1.0) * saturate(0.5 - from_case / pixel);
}
