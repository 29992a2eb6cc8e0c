// A globe's atmosphere: single scattering in air that thins exponentially with height. It is several
// times as deep as real air, so that its rim shows.

const SCALE_HEIGHT = 0.0062;
const AIR_STEPS = 4;

struct Haze {
    // For white sunlight.
    light: vec3f,
    // The share of what is behind it that shows.
    clear: vec3f,
}

// The share of sunlight that reaches a height, with the sun this high above the horizon there.
fn through_air(height: f32, height_of_sun: f32) -> vec3f {
    let thinning = exp(-height / SCALE_HEIGHT);
    // Below the horizon the light has passed lower, through denser air, and then the ground stops it.
    let dip = max(-height_of_sun, 0.0);
    let columns = exp(min(0.5 * dip * dip / SCALE_HEIGHT, 12.0)) / (max(height_of_sun, 0.0) + 0.11);
    return exp(-globe.air * 0.6 * thinning * columns) * (1.0 - smoothstep(-0.004, 0.012, 0.5 * dip * dip - height));
}

// `nearest` is where the ray passes nearest the centre, `miss` from it.
fn scatter(nearest: vec3f, ray: vec3f, miss: f32, half_chord: f32) -> Haze {
    let top = sqrt(AIR_TOP * AIR_TOP - miss * miss);
    // A ray that misses the ground passes out through as much air again.
    let hits = miss < 1.0;
    var haze = Haze(vec3f(0.0), vec3f(1.0));
    var from_nearest = -top;
    for (var step = 1; step <= AIR_STEPS; step++) {
        let progress = f32(step) / f32(AIR_STEPS);
        let centred = 2.0 * progress - 1.0;
        // The steps are shortest where the air is densest.
        let next = select(top * centred * mix(abs(centred), 1.0, 0.4), -half_chord - (top - half_chord) * (1.0 - progress) * (1.0 - progress), hits);
        let point = nearest + ray * 0.5 * (from_nearest + next);
        let height = max(length(point) - 1.0, 0.0);
        let passed = exp(-globe.air * exp(-height / SCALE_HEIGHT) * (next - from_nearest) / SCALE_HEIGHT);
        let height_of_sun = dot(point, globe.to_light) / (1.0 + height);
        // Air this deep would stay lit far into the night.
        let dusk = smoothstep(-0.16, 0.3, height_of_sun + 0.25 * f32(!hits));
        haze.light += haze.clear * (1.0 - passed) * through_air(height, height_of_sun) * dusk;
        haze.clear *= passed;
        from_nearest = next;
    }
    // Seen against the sun, haze throws light forwards.
    let towards_sun = dot(ray, globe.to_light);
    let tint = mix(globe.air / max(globe.air.r, globe.air.b), vec3f(1.0), 0.35);
    haze.light *= tint * (0.3 + 0.12 * towards_sun * towards_sun + 1.2 * pow(saturate(towards_sun), 10.0));
    haze.light *= 1.0 - smoothstep(AIR_TOP - 0.02, AIR_TOP, miss);
    return haze;
}
