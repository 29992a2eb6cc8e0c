// Enlarges the volume to the screen, and lays the sharp picture over it where the disc is seen from
// far enough, and steeply enough, to look flat.

@group(2) @binding(0) var volume: texture_2d<f32>;

// Of the light where the picture is at its sharpest. The rest is the volume's haze.
const MOST_SHARP = 0.85;

// Of the darkest ink. A label must still be legible on it.
const MOST_INK = 0.72;

fn in_picture(corner: vec2f) -> vec2f {
    return corner * frame.tile_scale + frame.tile_centre;
}

// Dark for light, in the same hue.
fn as_ink(colour: vec3f) -> vec3f {
    let extremes = max(colour.r, max(colour.g, colour.b)) + min(colour.r, min(colour.g, colour.b));
    return 1.0 + MOST_INK * (colour - extremes);
}

fn encode_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308));
}

// Jimenez's interleaved gradient noise, to break up bands in the dark.
fn dither(pixel: vec2f) -> f32 {
    return (fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5) / 255.0;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var light = textureSampleLevel(volume, smoothly, in.uv, 0.0).rgb;

    let ray = normalize(in.ray);
    let slope = abs(ray.y);
    let distance = abs(glow.eye.y) / max(slope, 1e-3);
    let sharpness = MOST_SHARP * f32(glow.eye.y * ray.y < 0.0)
        * smoothstep(0.05, 0.3, slope)
        * smoothstep(0.3, 2.0, abs(glow.eye.y) / glow.thickness)
        * smoothstep(30.0, 200.0, distance / glow.texel);
    if sharpness > 0.0 {
        let pixel = 2.0 * length(glow.up) * frame.tile_scale.y / frame.size_px.y * distance;
        let sharp = light_at(glow.eye.xz + ray.xz * distance, 0.7 * pixel * inverseSqrt(slope));
        light = mix(light, sharp * compressed(1.0 / slope), sharpness);
    }

    light *= glow.gain;
    light /= 1.0 + luminance(light) / glow.ceiling;
    let encoded = encode_srgb(saturate(light));
    return vec4f(mix(encoded + dither(in.clip.xy), as_ink(encoded), frame.paper), 1.0);
}
