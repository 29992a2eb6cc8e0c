// Copies the cached scenery to the target, pixel for pixel.

import package::lib::frame::fullscreen_corner;

@group(1) @binding(0) var scenery: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(index), 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(scenery, vec2u(pixel.xy), 0);
}
