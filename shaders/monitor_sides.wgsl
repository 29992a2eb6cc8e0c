// The sides of the monitor's case: a strip round its outline. CORNER_STEPS comes from Rust.

const DEPTH = 110.0;
// The back is this much smaller all round.
const TAPER = 14.0;
const LIGHT = vec2f(-0.45, -0.89);

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) outwards: vec2f,
    @location(1) behind: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let step = (index / 2u) % (4u * CORNER_STEPS);
    let quarter = f32(step / CORNER_STEPS);
    let angle = radians(90.0) * (quarter + f32(step % CORNER_STEPS) / f32(CORNER_STEPS - 1u));
    let diagonal = radians(90.0) * (quarter + 0.5);
    let outwards = vec2f(cos(angle), sin(angle));
    let pivot = sign(vec2f(cos(diagonal), sin(diagonal))) * (case_half() - CASE_RADIUS);

    // In this order the outside faces front.
    let behind = f32(1u - (index & 1u));
    let point = CASE_MIDDLE + pivot + outwards * (CASE_RADIUS - 0.5 - TAPER * behind);
    return Varyings(frame.view_projection * vec4f(position_of(point, DEPTH * behind), 1.0), outwards, behind);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) is_outside: bool) -> @location(0) vec4f {
    let lit = 0.62 + 0.38 * dot(in.outwards, LIGHT);
    // Cooling ribs run round the back half.
    let rib = abs(fract(in.behind * 12.0) - 0.5);
    let groove = (1.0 - smoothstep(0.1, 0.2, rib)) * step(0.33, in.behind) * step(in.behind, 0.92);
    let colour = CASE_COLOUR * lit * (1.0 - 0.4 * in.behind) * (1.0 - 0.5 * groove);
    return vec4f(colour, 1.0) * f32(is_outside);
}
