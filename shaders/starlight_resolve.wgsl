// Lays the sums of starlight over the picture.

@group(0) @binding(1) var<storage> sums: array<vec2u>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let place = (pixel.xy + starlight.origin_px) / starlight.cell_px;
    let sum = vec2f(sums[index_of(vec2u(vec2i(place) - starlight.first_cell))]);
    // On a poster a cell is large enough to show its corners.
    let round = saturate(0.5 + starlight.cell_px * (0.5 - length(fract(place) - 0.5)));
    let light = (sum.x * starlight.blue + sum.y * starlight.red) * starlight.gain / (FULL_LIGHT * STEPS_PER_LIGHT);
    let shown = light / (1.0 + max(light.r, light.b)) * round;
    return vec4f(shown, shown.g);
}
