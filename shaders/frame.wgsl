// Goes before every shader: what is the same for all of a frame.
//
// No shader branches on uniforms alone. Lavapipe 22 would copy the shader to fold them in, in every
// frame, and never free the copy. So such a test is multiplied by something that varies.

struct Frame {
    // From camera-relative world space, with reversed infinite depth.
    view_projection: mat4x4f,
    // Of the target, which may be one tile of a larger picture.
    size_px: vec2f,
    px_per_point: f32,
    // 1 for ink on paper, 0 for light on black.
    paper: f32,
    // From the tile's clip space to the whole picture's.
    tile_scale: vec2f,
    tile_centre: vec2f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// The corners of a quad drawn as a strip of four, from (-1, -1) to (1, 1).
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

fn moved_on_screen(clip: vec4f, offset_px: vec2f) -> vec4f {
    return vec4f(clip.xy + offset_px * 2.0 / frame.size_px * clip.w, clip.zw);
}
