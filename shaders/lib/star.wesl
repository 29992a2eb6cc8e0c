// A star's point-spread function: a bright core in a halo. It is shaped by eye, in sRGB-encoded
// values. Lengths are in pixels from the star's centre.

// The light has fallen to nothing at `reach_px`.
fn point_spread(tint: vec3f, distance_px: f32, radius_px: f32, reach_px: f32) -> vec3f {
    let r2 = distance_px * distance_px / (radius_px * radius_px);
    let core = 1.5 / (1.0 + 1.5 * r2 * r2 * r2 + r2);
    let window = saturate(1.0 - distance_px / reach_px);
    let halo = 0.6 * window * window;
    // An overexposed centre clips to white, as it does in a photograph.
    let overexposure = 0.55 * saturate(core - 0.8) * smoothstep(1.0, 3.0, radius_px);
    return saturate(tint * min(core * saturate(window * 4.0) + halo, 1.0) + overexposure);
}
