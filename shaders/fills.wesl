// Flat translucent triangles, which tint an area. Colours are sRGB.

import package::lib::coverage::uncovered;
import package::lib::frame::frame;

// `Fill` in Rust.
struct Fill {
    @location(0) first: vec3f,
    @location(1) second: vec3f,
    @location(2) third: vec3f,
    @location(3) colour: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, fill: Fill) -> Varyings {
    let corner = select(select(fill.third, fill.second, index == 1u), fill.first, index == 0u);
    return Varyings(frame.view_projection * vec4f(corner, 1.0), fill.colour);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.colour.rgb, 1.0) * (in.colour.a * uncovered(in.clip));
}
