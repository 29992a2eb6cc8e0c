// Lays the sharp picture over the volume where the disc is seen from far enough, and steeply enough, to
// look flat. SHARP_ABOVE comes from Rust.

// Of the light where the picture is at its sharpest. The rest is the volume's haze.
const MOST_SHARP = 0.85;

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let slope = max(abs(ray.y), 1e-3);
    let distance = abs(glow.eye.y) / slope;
    let sharpness = MOST_SHARP * f32(glow.eye.y * ray.y < 0.0)
        * smoothstep(0.05, 0.3, slope)
        * smoothstep(SHARP_ABOVE, 2.0, abs(glow.eye.y) / glow.thickness)
        * smoothstep(30.0, 200.0, distance / glow.texel);
    let pixel = 2.0 * length(glow.up) * frame.tile_scale.y / frame.size_px.y * distance;
    let sharp = light_at(glow.eye.xz + ray.xz * distance, 0.7 * pixel * inverseSqrt(slope));
    let haze = textureSampleLevel(volume, smoothly, in.uv, 0.0).rgb;
    return dithered(exposed(mix(haze, sharp * compressed(1.0 / slope), sharpness)), in.clip.xy);
}
