// For `bench`: one picture over the whole target, which is the least that a frame can be.

import package::lib::frame::fullscreen_corner;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = fullscreen_corner(index);
    return Varyings(vec4f(corner, 0.0, 1.0), 0.5 * corner + 0.5);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return textureSample(picture, bilinear, in.uv);
}
