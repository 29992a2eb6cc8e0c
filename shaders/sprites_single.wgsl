// The benchmark's baseline, in which a draw call is one sprite.

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Varyings {
    return corner(sprite, index);
}
