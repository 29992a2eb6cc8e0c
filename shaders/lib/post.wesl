// What the passes that read a whole image share. Light is linear radiance.

import package::lib::frame::fullscreen_corner;

// `PostUniform` in Rust. `Exposure` there explains the last three.
struct Post {
    // From the target's texture coordinates to the image's.
    scale: vec2f,
    shift: vec2f,
    // What the pass multiplies by: a gain, a weight, or the share of the way to adapt.
    factor: f32,
    longest: f32,
    key: f32,
    compensation: f32,
}

@group(0) @binding(1) var<uniform> post: Post;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

fn cover_target(index: u32) -> Varyings {
    let corner = fullscreen_corner(index);
    return Varyings(vec4f(corner, 0.0, 1.0), (vec2f(0.5, -0.5) * corner + 0.5) * post.scale + post.shift);
}

// It keeps an overflow of the half floats from spreading.
fn finite(texel: vec4f) -> vec4f {
    return clamp(texel, vec4f(0.0), vec4f(3e4));
}

fn image_at(uv: vec2f) -> vec4f {
    return finite(textureSampleLevel(image, bilinear, uv, 0.0));
}

// The image under a texel of an `Overlay`.
fn overlaid(uv: vec2f, overlay: vec4f) -> vec4f {
    return finite(overlay) + image_at(uv) * post.factor * saturate(1.0 - overlay.a);
}
