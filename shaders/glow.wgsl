// Goes before both stages of the glow: a picture lying in the plane y = 0, from the origin to
// `extent`, and a ray through each pixel.

struct Glow {
    eye: vec3f,
    thickness: f32,
    // The ray through (x, y) in clip space is forward + x * right + y * up.
    forward: vec3f,
    gain: f32,
    right: vec3f,
    ceiling: f32,
    up: vec3f,
    texel: f32,
    extent: vec2f,
    depth_compression: f32,
    mottling: f32,
    is_sharp: f32,
}

@group(1) @binding(0) var<uniform> glow: Glow;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var smoothly: sampler;

// Of the darkest ink. A label must still be legible on it.
const MOST_INK = 0.72;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    @location(1) uv: vec2f,
}

// One triangle that covers the screen.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = quad_corner(index) * 2.0 + 1.0;
    let place = in_picture(corner);
    let ray = glow.forward + place.x * glow.right + place.y * glow.up;
    return Varyings(vec4f(corner, 0.0, 1.0), ray, vec2f(0.5, -0.5) * place + 0.5);
}

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}

// The picture's linear light at a point of the plane, averaged over a footprint.
fn light_at(point: vec2f, footprint: f32) -> vec3f {
    let uv = point / glow.extent;
    let level = log2(max(footprint / glow.texel, 1.0));
    let inside = all(uv == saturate(uv));
    let light = decode_srgb(textureSampleLevel(picture, smoothly, uv, level).rgb) * f32(inside);
    // Pictures of galaxies are tone-mapped flat; this gives the arms and core some contrast back.
    return light * (0.25 + 1.2 * sqrt(luminance(light)));
}

// `columns` is how many times the disc's thickness a ray passes through.
fn compressed(columns: f32) -> f32 {
    return columns * pow(max(columns, 1.0), -glow.depth_compression);
}

// From light to what is shown. On paper that is dark for light, in the same hue.
fn exposed(light: vec3f) -> vec3f {
    let gained = light * glow.gain;
    let colour = encode_srgb(saturate(gained / (1.0 + luminance(gained) / glow.ceiling)));
    let extremes = max(colour.r, max(colour.g, colour.b)) + min(colour.r, min(colour.g, colour.b));
    return mix(colour, 1.0 + MOST_INK * (colour - extremes), frame.paper);
}
