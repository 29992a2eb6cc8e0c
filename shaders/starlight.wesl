// Far stars, by point splatting in a compute shader, after Schütz, Kerbl and Wimmer (2021),
// "Rendering Point Clouds with Compute Shaders and Vertex Order Optimization". Light adds, so no
// depth test is needed, and a star costs one 32-bit atomic.
//
// The screen is a grid of cells about a point wide. Each has two fixed-point sums, of blue light and
// of red. Depths are in units of the distance within which a star has its full light.

import constants::{FULL_LIGHT, STEPS_PER_LIGHT, WORKGROUP_STARS};
import package::lib::frame::fullscreen_corner;

// `StarlightUniform` in Rust.
struct Starlight {
    // From a star's quantised position to (x * depth, y * depth, 0, depth), in cells of the whole picture.
    to_cells: mat4x4f,
    // The part of the grid that is on this tile.
    first_cell: vec2i,
    cells: vec2u,
    tile_origin_px: vec2f,
    cell_px: f32,
    gain: f32,
    blue: vec3f,
    near: f32,
    red: vec3f,
}

@group(0) @binding(1) var<uniform> starlight: Starlight;
// One buffer, as `splat` writes it and as `fragment` reads it.
@group(1) @binding(0) var<storage, read_write> atomic_sums: array<atomic<u32>>;
@group(1) @binding(0) var<storage> sums: array<vec2u>;
@group(2) @binding(0) var<storage> stars: array<vec2u>;

struct Star {
    position: vec3u,
    light: u32,
    // 0 for blue, 1 for red.
    channel: u32,
}

// The inverse of `FarStar::new`.
fn unpack_star(bits: vec2u) -> Star {
    let y = ((bits.x & 0xfffu) << 4u) | ((bits.y >> 8u) & 0xfu);
    return Star(vec3u(bits.x >> 12u, y, bits.y >> 12u), (bits.y >> 1u) & 0x7fu, bits.y & 1u);
}

fn cell_index(cell: vec2u) -> u32 {
    return cell.y * starlight.cells.x + cell.x;
}

@compute @workgroup_size(WORKGROUP_STARS)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&stars) {
        return;
    }
    let star = unpack_star(stars[id.x]);
    let projected = starlight.to_cells * vec4f(vec3f(star.position), 1.0);
    let inverse_depth = 1.0 / projected.w;
    let cell = floor(projected.xy * inverse_depth) - vec2f(starlight.first_cell);
    if projected.w > starlight.near && all(cell >= vec2f(0.0)) && all(cell < vec2f(starlight.cells)) {
        let light = f32(star.light) * min(inverse_depth * inverse_depth, 1.0);
        atomicAdd(&atomic_sums[2u * cell_index(vec2u(cell)) + star.channel], u32(light * STEPS_PER_LIGHT + 0.5));
    }
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(index), 0.0, 1.0);
}

// Resolves the sums with Reinhard's tone curve, and blends them over the target.
@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let in_grid = (pixel.xy + starlight.tile_origin_px) / starlight.cell_px;
    let sum = vec2f(sums[cell_index(vec2u(vec2i(in_grid) - starlight.first_cell))]);
    // On a poster a cell is many pixels wide, so it is drawn as a disc.
    let coverage = saturate(0.5 + starlight.cell_px * (0.5 - length(fract(in_grid) - 0.5)));
    let light = (sum.x * starlight.blue + sum.y * starlight.red) * starlight.gain / (FULL_LIGHT * STEPS_PER_LIGHT);
    let colour = light / (1.0 + max(light.r, light.b)) * coverage;
    return vec4f(colour, colour.g);
}
