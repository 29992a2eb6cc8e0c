// Each draw call is a sprite: the plain way, for `bench` to measure against.

@group(1) @binding(0) var<uniform> sprite: Sprite;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    return billboard(index, sprite);
}
