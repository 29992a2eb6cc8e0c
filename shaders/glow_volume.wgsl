// Marches through the picture given depth: a disc that swells where it is bright, with a thin
// layer of dust. It is smooth, so it is drawn small. TOP comes from Rust.

const LEAST_STEPS = 10.0;
const MOST_STEPS = 24.0;
// In thicknesses, as is TOP.
const DUST_HEIGHT = 0.04;
const OPAQUE_BRIGHTNESS = 0.25;
// Dust reddens: it stops more blue than red.
const DUST_OPACITY = vec3f(0.30, 0.42, 0.58);
const TURN = mat3x3f(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);

// The volume is of the whole picture, so that tiles meet with no seam.
fn in_picture(corner: vec2f) -> vec2f {
    return corner;
}

// The share of a layer that lies below a height. Differences of this integrate each step exactly,
// so a layer thinner than a step leaves no bands.
fn share_below(heights: vec2f) -> vec2f {
    return 0.5 * heights * inverseSqrt(1.0 + heights * heights);
}

fn share_between(heights: vec2f) -> f32 {
    let shares = share_below(heights);
    return abs(shares.y - shares.x);
}

// In whole numbers: one of floats would turn each driver's rounding into other clouds, with seams.
fn hash(cell: vec3f) -> vec2f {
    let spread = vec3u(vec3i(cell)) * vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    var bits = spread.x ^ spread.y ^ spread.z;
    bits = (bits ^ (bits >> 15u)) * 0x27d4eb2fu;
    bits = (bits ^ (bits >> 13u)) * 0x165667b1u;
    return vec2f(vec2u(bits >> 22u, (bits >> 12u) & 1023u)) / 1023.0;
}

// Two unrelated noises, each from -1 to 1.
fn noise(point: vec3f) -> vec2f {
    let cell = floor(point);
    let t = smoothstep(vec3f(0.0), vec3f(1.0), point - cell);
    let step = vec2f(0.0, 1.0);
    let near = mix(mix(hash(cell), hash(cell + step.yxx), t.x), mix(hash(cell + step.xyx), hash(cell + step.yyx), t.x), t.y);
    let far = mix(mix(hash(cell + step.xxy), hash(cell + step.yxy), t.x), mix(hash(cell + step.xyy), hash(cell + step.yyy), t.x), t.y);
    return 2.0 * mix(near, far, t.z) - 1.0;
}

// They lie some thousands of light years off, so they change from one part of the galaxy to another.
fn clouds(ray: vec3f) -> vec2f {
    var point = TURN * (ray * vec3f(1.0, 1.7, 1.0) + glow.eye / glow.thickness) * 4.5;
    var sum = vec2f(0.0);
    var strength = 0.5;
    for (var octave = 0; octave < 5 && glow.mottling * length(ray) > 0.0; octave++) {
        sum += strength * noise(point);
        // Turned, or the octaves' cells would line up.
        point = TURN * point * 2.3 + 7.1;
        strength *= 0.68;
    }
    return sum * glow.mottling;
}

// With no sharp picture to be mixed in, it is far cheaper to expose it here.
fn stored(light: vec3f) -> vec4f {
    return vec4f(select(exposed(light), light, glow.is_sharp > 0.0), 1.0);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let unit_ray = normalize(in.ray);
    let ray = select(unit_ray, vec3f(1e-3), abs(unit_ray) < vec3f(1e-3));
    let top = TOP * glow.thickness;
    let to_low = (vec3f(0.0, -top, 0.0) - glow.eye) / ray;
    let to_high = (vec3f(glow.extent.x, top, glow.extent.y) - glow.eye) / ray;
    let entries = min(to_low, to_high);
    let exits = max(to_low, to_high);
    let enter = max(max(entries.x, entries.y), max(entries.z, 0.0));
    let span = min(exits.x, min(exits.y, exits.z)) - enter;
    if span <= 0.0 {
        return stored(vec3f(0.0));
    }

    let cloud = clouds(unit_ray);
    // Near clouds of dust stand off the plane, and make its lane ragged.
    let is_among_them = 1.0 - smoothstep(0.05, 0.4, abs(glow.eye.y) / glow.thickness);
    let dust_slope = unit_ray.y + 0.13 * cloud.x * is_among_them;
    let dust_rise = select(dust_slope, 1e-3, abs(dust_slope) < 1e-3);
    let dustiness = exp(2.6 * cloud.y) * (1.0 + 1.5 * glow.mottling);

    // From inside, near things are large on screen and need the shorter steps.
    let bunching = span / (span + 4.0 * enter);
    // From afar a ray crosses little of the picture. The count is not whole, or it would draw contours.
    let steps = clamp(10.0 * bunching * MOST_STEPS, LEAST_STEPS, MOST_STEPS);
    var light = vec3f(0.0);
    var clear = vec3f(1.0);
    var columns = 0.0;
    var near = enter;
    for (var step = 0.0; step < steps; step += 1.0) {
        let progress = min((step + 1.0) / steps, 1.0);
        let far = enter + span * progress * mix(1.0, progress, bunching);
        let middle = glow.eye + ray * (0.5 * (near + far));
        let footprint = max((far - near) * length(ray.xz), 0.12 * glow.thickness);
        let here = light_at(middle.xz, footprint);
        let brightness = luminance(here);

        let heights = (glow.eye.y + ray.y * vec2f(near, far)) / glow.thickness;
        // The tails thin out to nothing at the top, or the box would show from the side.
        let tail = 1.0 - smoothstep(0.0, top, abs(middle.y));
        let column = tail * tail * share_between(heights / (0.2 + 0.9 * brightness * brightness)) / abs(ray.y);
        let dust_heights = (glow.eye.y + dust_rise * vec2f(near, far)) / glow.thickness;
        let dust = share_between(dust_heights / DUST_HEIGHT) / abs(dust_rise) * min(brightness, 0.15) * dustiness;
        let passed = exp(-DUST_OPACITY * dust);
        // Only what shines can hide what is behind it, or the dark rim would dim the core.
        let matter = column * saturate(brightness / OPAQUE_BRIGHTNESS) + 1e-3;
        let seen = column * (compressed(columns + matter) - compressed(columns)) / matter;
        light += here * seen * clear * (0.5 + 0.5 * passed);
        clear *= passed;
        columns += matter;
        near = far;
    }
    // The eye makes more of the band's contrast than a camera does.
    let contrast = pow(max(luminance(light), 1e-4), 0.55 * glow.mottling);
    return stored(light * contrast * exp(-0.7 * cloud.y));
}
