// The air above the horizon, worked out at the vertices of a dome. Its rows crowd at the horizon and its
// columns at the sun. SKY_COLUMNS and SKY_ROWS come from Rust.

const PI = 3.14159265;
// The first row hangs this far below the horizon, behind any low ground.
const HEM = 0.06;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) light: vec3f,
    @location(1) clear: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let column = f32(index % (SKY_COLUMNS + 1u)) / f32(SKY_COLUMNS) * 2.0 - 1.0;
    let row = index / (SKY_COLUMNS + 1u);
    let radius = length(world.eye);
    let up = world.eye / radius;
    let sunward = normalize(world.to_sun - up * dot(world.to_sun, up) + 1e-5 * world.orientation[0]);
    let bearing = PI * column * mix(abs(column), 1.0, 0.35);
    let level = sunward * cos(bearing) + cross(up, sunward) * sin(bearing);

    // As angles from straight down.
    let top = world.radius + world.air_top;
    let horizon = asin(min(world.radius / radius, 1.0));
    let highest = select(PI, asin(min(top / radius, 1.0)), radius > top);
    let share = f32(max(row, 1u) - 1u) / f32(SKY_ROWS - 1u);
    let angle = mix(horizon, highest, pow(share, select(2.4, 1.4, radius > top)));
    let air = air_along(level * sin(angle) - up * cos(angle), 1e9, 6);

    let drawn = angle - f32(row == 0u) * min(HEM, 0.3 * (highest - horizon));
    let ray = stretched(level * sin(drawn) - up * cos(drawn), 1.0 / world.stretch);
    return Varyings(clip_with_depth(ray * 1e6), air.light, air.clear.g);
}

@fragment
fn fragment(in: Varyings) -> Shaded {
    // Noise of under one level hides the bands in a smooth gradient.
    let dither = fract(dot(in.clip.xy, vec2f(0.7549, 0.5698))) - 0.5;
    let light = encode(max(in.light, vec3f(0.0)));
    let cover = max(1.0 - sqrt(in.clear), light.g);
    return shaded(saturate(vec4f(light + dither / 255.0, cover)) * world.opacity, in.clip);
}
