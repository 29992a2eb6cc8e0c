// Each instance is a sprite.

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) radius_pt: f32,
    @location(2) colour: u32,
    @location(3) shape: u32,
) -> Varyings {
    return billboard(index, Sprite(position, radius_pt, colour, shape));
}
