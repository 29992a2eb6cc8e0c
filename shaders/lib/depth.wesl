// Depth for the near phase, whose positions are in kilometres from the camera.
//
// It is reversed-Z with an infinite far plane: NEAR_KM / distance, so 1 at the near plane and 0 at
// infinity. A float buffer then serves a dashboard and a horizon at once.

import constants::NEAR_KM;
import package::lib::frame::frame;

fn to_clip(position_km: vec3f) -> vec4f {
    let clip = frame.view_projection * vec4f(position_km, 0.0);
    return vec4f(clip.xy, NEAR_KM, clip.w);
}

@if(!OPENGL)
struct Fragment {
    @location(0) colour: vec4f,
}

@if(!OPENGL)
fn fragment_at(pixel: vec4f, colour: vec4f) -> Fragment {
    return Fragment(colour);
}

// OpenGL's clip-space depth runs from -1 to 1, which throws away the precision that reversed-Z
// relies on. So there the shader writes the depth itself, at the cost of the early depth test.
@if(OPENGL)
struct Fragment {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@if(OPENGL)
fn fragment_at(pixel: vec4f, colour: vec4f) -> Fragment {
    return Fragment(colour, NEAR_KM * pixel.w);
}
