// The panels' triangles, in points of the whole picture. Colours are sRGB, with their opacity multiplied in.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn vertex(@location(0) point: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Varyings {
    let across = 2.0 * point * frame.px_per_point / frame.size_px;
    let corner = (vec2f(-1.0, 1.0) - frame.tile_centre) / frame.tile_scale;
    return Varyings(vec4f(corner + vec2f(across.x, -across.y), 0.0, 1.0), uv, colour);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return in.colour * textureSample(picture, smoothly, in.uv);
}
