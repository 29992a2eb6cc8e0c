// Goes before every shader that lights a surface.

// Starlight: enough to show that the night side is there.
const AMBIENT = vec3f(0.0035, 0.0042, 0.0062);

fn encode(linear: vec3f) -> vec3f {
    // Highlights roll off rather than clip.
    let root = sqrt(max(linear, vec3f(0.0)) * inverseSqrt(1.0 + 0.3 * linear * linear));
    // Close to a gamma of 2.2, and far cheaper without a GPU.
    return 0.88 * root + 0.12 * sqrt(root);
}

// Like pow(cosine, 220), for the sun on water.
fn glint_of(cosine: f32) -> f32 {
    let spread = 1.0 + 55.0 * (1.0 - cosine);
    return 1.0 / (spread * spread * spread * spread);
}

// Dust throws light back to where it came from, which is why the full Moon looks flat.
fn dusty(lambert: f32, facing: f32) -> f32 {
    return mix(lambert, 1.3 * lambert / (lambert + facing + 0.15), 0.55);
}

// For the pass that has a depth buffer, where a position is in kilometres. NEAR_KM comes from Rust.
fn clip_with_depth(position: vec3f) -> vec4f {
    let clip = frame.view_projection * vec4f(position, 0.0);
    return vec4f(clip.xy, NEAR_KM, clip.w);
}
