// Goes before both ways of enlarging the volume to the screen.

@group(2) @binding(0) var volume: texture_2d<f32>;

fn in_picture(corner: vec2f) -> vec2f {
    return corner * frame.tile_scale + frame.tile_centre;
}

// Jimenez's interleaved gradient noise breaks up bands in the dark.
fn dithered(colour: vec3f, pixel: vec2f) -> vec4f {
    let noise = fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5;
    return vec4f(colour + noise / 255.0 * (1.0 - frame.paper), 1.0);
}
