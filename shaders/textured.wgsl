// A picture over the whole screen: the least that a frame can be, for `bench` to measure against.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Varyings(vec4f(uv * 2.0 - 1.0, 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return textureSample(picture, smoothly, in.uv);
}
