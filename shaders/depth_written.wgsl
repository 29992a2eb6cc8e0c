// As `depth_plain.wgsl`, for GL. Its depths run from -1, where a float cannot tell one kilometre from a
// thousand, so the true depth is written instead. That costs the early depth test.

struct Shaded {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn shaded(colour: vec4f, pixel: vec4f) -> Shaded {
    return Shaded(colour, NEAR_KM * pixel.w);
}
