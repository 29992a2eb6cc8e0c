// Adds each star's light to the cell that it falls in. Light adds, so the order does not matter, and one
// 32-bit atomic is all that a star needs.

@group(0) @binding(1) var<storage, read_write> sums: array<atomic<u32>>;
@group(1) @binding(0) var<storage> stars: array<vec2u>;

@compute @workgroup_size(WORKGROUP_STARS)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&stars) {
        return;
    }
    // As `FarStar` packs it.
    let star = stars[id.x];
    let place = vec3u(star.x >> 12u, (star.x & 0xfffu) << 4u | (star.y >> 8u & 0xfu), star.y >> 12u);
    let projected = starlight.to_cells * vec4f(vec3f(place), 1.0);
    let nearness = 1.0 / projected.w;
    let cell = floor(projected.xy * nearness) - vec2f(starlight.first_cell);
    if projected.w > starlight.near && all(cell >= vec2f(0.0)) && all(cell < vec2f(starlight.cells)) {
        let light = f32(star.y >> 1u & 0x7fu) * min(nearness * nearness, 1.0);
        atomicAdd(&sums[2u * index_of(vec2u(cell)) + (star.y & 1u)], u32(light * STEPS_PER_LIGHT + 0.5));
    }
}
