// A globe's rings. They follow Saturn's: a thin inner ring, a dense one, a gap, and an outer one.

fn ring_noise(place: f32) -> f32 {
    let cell = vec2u(vec2i(i32(place), i32(place) + 1)) + u32(globe.rings.z * 4096.0);
    var bits = cell * 747796405u + 2891336453u;
    bits = ((bits >> vec2u(15u)) ^ bits) * 277803737u;
    let values = vec2f(bits >> vec2u(8u)) / 8388608.0 - 1.0;
    return mix(values.x, values.y, smoothstep(0.0, 1.0, fract(place)));
}

// From 0 at the inner edge to 1 at the outer.
fn ring_place(radius: f32) -> f32 {
    return (radius - globe.rings.x) / (globe.rings.y - globe.rings.x);
}

// Ringlets, each fading out as it grows too fine to see. `blur` is in the same units as `place`.
fn ringlets(place: f32, blur: f32) -> f32 {
    var sum = 0.0;
    var frequency = 14.0;
    for (var octave = 0; octave < 4; octave++) {
        sum += ring_noise((place + 1.0) * frequency) * saturate(1.5 - 2.0 * blur * frequency) * (0.4 - 0.05 * f32(octave));
        frequency *= 3.1;
    }
    return sum;
}

// The share of a ray that the rings stop, where it crosses them at this steepness.
fn ring_cover(radius: f32, footprint: f32, steepness: f32) -> f32 {
    let place = ring_place(radius);
    let blur = max(footprint / (globe.rings.y - globe.rings.x), 0.002);
    if place < -blur || place > 1.0 + blur {
        return 0.0;
    }
    let gap = globe.rings.z;
    let edges = saturate(place / blur) * saturate((1.0 - place) / blur);
    let dense = smoothstep(-0.02 - blur, 0.03 + blur, place - 0.385 * gap);
    let in_gap = 1.0 - smoothstep(-blur, blur, abs(place - gap) - 0.034);
    let in_slit = (1.0 - smoothstep(0.0, 0.003 + blur, abs(place - 0.948))) * saturate(0.006 / blur);
    let depth = mix(0.11, select(1.5, 0.55, place > gap), dense) * mix(1.0, 0.07, max(in_gap, in_slit));
    return edges * (1.0 - exp(-globe.rings.w * depth * exp(1.3 * ringlets(place, blur)) / max(steepness, 0.1)));
}

fn ring_at(point: vec3f, ray: vec3f, footprint: f32) -> vec4f {
    let radius = length(point.xy);
    // Seen at a slant, a pixel spans more of the radius in front and behind than at the sides.
    let radial = dot(point.xy, ray.xy) / radius / max(abs(ray.z), 0.01);
    let width = footprint * sqrt(1.0 + radial * radial);
    let cover = ring_cover(radius, width, abs(ray.z));
    let place = ring_place(radius);
    let grain = ringlets(place + 0.37, width / (globe.rings.y - globe.rings.x));
    let tone = (0.5 + 0.5 * smoothstep(0.2, 0.5, place) - 0.2 * smoothstep(0.0, 0.1, place - globe.rings.z)) * (1.0 + 0.42 * grain);

    // From the unlit side, only what gets through shows.
    let is_lit_side = ray.z * globe.to_light.z < 0.0;
    let lit = (0.5 + 0.6 * sqrt(abs(globe.to_light.z))) * select(0.1 + 0.6 * (1.0 - cover), 1.0, is_lit_side);
    let shadow = past_sphere(-point, mix(1.0, globe.roundness, 0.4));
    return vec4f(globe.ring_colour * tone * (globe.light * lit * shadow + 2.0 * AMBIENT), cover);
}
