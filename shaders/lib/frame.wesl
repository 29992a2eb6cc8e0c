// What is the same for every draw of a frame, and the shapes that vertex shaders make from an index.
//
// World space is relative to the camera. `_px` is in pixels of the target, and `_pt` in points.
// Group 0 is the renderer's: binding 0 is `frame`, and binding 1 is the primitive's own uniform.
//
// No shader may branch on uniforms alone. Lavapipe 22 then specialises the shader for their values
// in every frame, and never frees the copy. So each such test is multiplied by a value that varies.

// `FrameUniform` in Rust.
struct Frame {
    // From world space to the tile's clip space, with reversed-Z and an infinite far plane.
    view_projection: mat4x4f,
    // Of the target, which may be one tile of a larger picture.
    size_px: vec2f,
    px_per_point: f32,
    // 1 for ink on paper, 0 for light on black.
    paper: f32,
    // From the tile's normalised device coordinates (NDC) to the whole picture's.
    tile_scale: vec2f,
    tile_centre: vec2f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// A quad from (-1, -1) to (1, 1), as a strip of four vertices.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

// One triangle that covers the target, in NDC.
fn fullscreen_corner(vertex: u32) -> vec2f {
    return quad_corner(vertex) * 2.0 + 1.0;
}

// Moves a clip-space position by some pixels on screen, whatever its depth.
fn offset_on_screen(clip: vec4f, offset_px: vec2f) -> vec4f {
    return vec4f(clip.xy + offset_px * 2.0 / frame.size_px * clip.w, clip.zw);
}

// Interleaved gradient noise, after Jimenez (2014), from 0 to 1.
fn gradient_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}
