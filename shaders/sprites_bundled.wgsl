// An instance is four sprites, one in each lane of these vectors.

struct Bundle {
    @location(0) x: vec4f,
    @location(1) y: vec4f,
    @location(2) z: vec4f,
    @location(3) radius_pt: vec4f,
    @location(4) colour: vec4u,
    @location(5) shape: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, bundle: Bundle) -> Varyings {
    let lane = index / 3u;
    let position = vec3f(bundle.x[lane], bundle.y[lane], bundle.z[lane]);
    let colour = unpack4x8unorm(bundle.colour[lane]);
    return corner(Sprite(position, bundle.radius_pt[lane], colour, bundle.shape[lane]), index % 3u);
}
