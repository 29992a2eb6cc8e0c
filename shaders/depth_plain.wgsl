// How the pass that has a depth buffer hands back a pixel.

struct Shaded {
    @location(0) colour: vec4f,
}

fn shaded(colour: vec4f, pixel: vec4f) -> Shaded {
    return Shaded(colour);
}
