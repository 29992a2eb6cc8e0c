// Goes before both stages of starlight. The screen is a grid of cells, each with a sum of blue light and
// one of red. FULL_LIGHT and STEPS_PER_LIGHT come from Rust.

struct Starlight {
    // From a star's packed place to (x * depth, y * depth, 0, depth), in cells of the whole picture.
    to_cells: mat4x4f,
    // The part of the grid that is on this tile.
    first_cell: vec2i,
    cells: vec2u,
    origin_px: vec2f,
    cell_px: f32,
    gain: f32,
    blue: vec3f,
    // Depths are in the distance within which a star has its full light.
    near: f32,
    red: vec3f,
}

@group(0) @binding(0) var<uniform> starlight: Starlight;

fn index_of(cell: vec2u) -> u32 {
    return cell.y * starlight.cells.x + cell.x;
}
