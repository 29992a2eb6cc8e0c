// egui's triangles. Positions are in points from the top left of the whole picture, and colours are
// sRGB with premultiplied alpha.

import package::lib::frame::frame;

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn vertex(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Varyings {
    let offset = 2.0 * point * frame.px_per_point / frame.size_px;
    let top_left = (vec2f(-1.0, 1.0) - frame.tile_centre) / frame.tile_scale;
    return Varyings(vec4f(top_left + vec2f(offset.x, -offset.y), 0.0, 1.0), uv, colour);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return in.colour * textureSample(image, bilinear, in.uv);
}
